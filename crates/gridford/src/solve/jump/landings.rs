//! Where the frontier can jump to, by whichever method suits the gap.

use fearless_simd::Simd;

use super::blocks::{BlockBits, BlockLayout};
use super::far::Far;
use super::footprint::Footprint;
use super::frontier::Frontier;
use super::near::Near;
use super::oblique::Oblique;
use super::parallels::Parallels;
use crate::rules::Jump;

pub(super) struct Landings<'r> {
    near: Option<Near>,
    far: Vec<Far>,
    parallels: Option<Parallels<'r>>,
    oblique: Option<Oblique<'r>>,
    /// A block may be listed more than once.
    pub found: Vec<(usize, BlockBits)>,
}

impl<'r> Landings<'r> {
    pub fn new(layout: BlockLayout, rule: &'r Jump<'r>) -> Self {
        let footprint = Footprint::new(rule);
        let near = Near::new(layout, &footprint);
        let parts = if near.is_some() { Vec::new() } else { footprint.convex_parts() };
        let far = parts.iter().map(|part| Far::new(layout, part)).collect();
        let (parallels, oblique) = (Parallels::new(layout, rule), Oblique::new(layout, rule));
        Self { near, far, parallels, oblique, found: Vec::new() }
    }

    /// Replaces those found by the open cells in reach of the frontier.
    #[inline(always)]
    pub fn find<S: Simd>(&mut self, simd: S, frontier: &Frontier) {
        self.found.clear();
        if let Some(near) = &mut self.near {
            near.find_landings(simd, frontier, &mut self.found);
        }
        for far in &mut self.far {
            far.find_landings(simd, frontier, &mut self.found);
        }
        if let Some(parallels) = &mut self.parallels {
            parallels.find_landings(frontier, &mut self.found);
        }
        if let Some(oblique) = &mut self.oblique {
            oblique.find_landings(frontier, &mut self.found);
        }
    }
}
