//! What one search leaves for the next.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use super::adjacency::PatchAdjacency;
use super::barriers::Barriers;
use super::blocks::BitPlane;
use super::footprint::Footprint;
use super::ground;
use crate::rules::Jump;
use crate::runtime::soft;

/// It holds for any gap, and any links.
#[derive(Default)]
pub(crate) struct JumpCache {
    was_asked: AtomicBool,
    ground: OnceLock<BitPlane>,
    barriers: OnceLock<Barriers>,
    /// The short journeys that no window has settled.
    misses: AtomicUsize,
    /// With the half widths of the one reach that it holds for. `None` if it would be too large.
    patches: OnceLock<Option<(Vec<usize>, PatchAdjacency)>>,
}

impl JumpCache {
    /// The cells that are ground. A search uses its plane up, so one is kept only from the second search on.
    pub(super) fn ground(&self, rule: &Jump) -> BitPlane {
        let find = || ground::plane(rule);
        if self.was_asked.swap(true, Ordering::Relaxed) {
            self.ground.get_or_init(find).clone()
        } else {
            find()
        }
    }

    /// For a caller that is about to search twice.
    pub(super) fn keep_ground(&self) {
        self.was_asked.store(true, Ordering::Relaxed);
    }

    /// Makes the map of patches once the searches that it would have spared have taken about as long. No answer changes.
    pub(super) fn note_a_miss(&self, rule: &Jump, footprint: &Footprint) {
        let repaid = if cfg!(test) { 0 } else { 4 + footprint.rows() * footprint.cols() };
        if self.misses.fetch_add(1, Ordering::Relaxed) == repaid {
            let map = soft::catch(|| {
                Some((soft::copy(&footprint.half_widths), PatchAdjacency::new(rule, footprint)?))
            });
            self.patches.get_or_init(|| map.ok()?);
        }
    }

    pub(super) fn patches(&self, footprint: &Footprint) -> Option<&PatchAdjacency> {
        self.patches.get()?.as_ref().filter(|made| made.0 == footprint.half_widths).map(|made| &made.1)
    }

    pub(super) fn barriers(&self, rule: &Jump) -> &Barriers {
        self.barriers.get_or_init(|| Barriers::new(rule))
    }
}
