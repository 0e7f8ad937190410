//! Where the frontier can jump to, by whichever method suits the gap.

use fearless_simd::Simd;

use super::blocks::{Bits, Layout};
use super::far::Far;
use super::footprint::Footprint;
use super::front::Front;
use super::near::Near;
use crate::rules::Jump;

pub(super) struct Landings {
    near: Option<Near>,
    far: Vec<Far>,
    /// A block may be listed more than once.
    pub found: Vec<(usize, Bits)>,
}

impl Landings {
    pub fn new(layout: Layout, rule: &Jump) -> Self {
        let footprint = Footprint::new(rule);
        let near = Near::new(layout, &footprint);
        let parts = if near.is_some() { Vec::new() } else { footprint.convex_parts() };
        Self { near, far: parts.iter().map(|part| Far::new(layout, part)).collect(), found: Vec::new() }
    }

    /// Replaces those found by the open cells in reach of the frontier.
    #[inline(always)]
    pub fn find<S: Simd>(&mut self, simd: S, front: &Front) {
        self.found.clear();
        if let Some(near) = &mut self.near {
            near.find_landings(simd, front, &mut self.found);
        }
        for far in &mut self.far {
            far.find_landings(simd, front, &mut self.found);
        }
    }
}
