//! Sweeps a tile in each heading in turn, and goes on only from what has changed.

use std::ops::BitOrAssign;

use fearless_simd::Simd;

use super::padded_tile::{HEADINGS, PaddedTile};

/// Where a sweep has lowered values: as the sweeps along its own axis count lines, and as those across it do.
#[derive(Clone, Copy, Default)]
pub(super) struct Lowered<C> {
    pub lines: C,
    pub places: C,
}

/// Sweeps, beginning with the heading `first`, until nothing changes. Returns the number of sweeps.
///
/// The `values` are upright and transposed, and agree before and after. `sweep` is given one of them, a heading, and
/// the changes that are `pending` for that heading.
#[inline(always)]
pub(super) fn in_rounds<
    S: Simd,
    C: Copy + Default + PartialEq + BitOrAssign,
    const LINES: usize,
    const PADDING: usize,
>(
    simd: S,
    values: &mut [PaddedTile<LINES, PADDING>; 2],
    (first, mut pending): (usize, [C; 4]),
    mut sweep: impl FnMut(&mut PaddedTile<LINES, PADDING>, usize, C) -> Lowered<C>,
) -> usize {
    // For the upright and the transposed copy: whether the other has changed since it was copied.
    let mut is_stale = [false; 2];
    let (mut turn, mut sweeps) = (0, 0);
    loop {
        let heading = first ^ (turn % HEADINGS.len());
        let is_done = pending == [C::default(); 4];
        let copy = if is_done { usize::from(is_stale[1]) } else { heading / 2 };
        turn += 1;
        if !is_done && pending[heading] == C::default() {
            continue;
        }
        if std::mem::take(&mut is_stale[copy]) {
            let [to, from] = values.get_disjoint_mut([copy, 1 - copy]).expect("there are two");
            from.transpose_tile_into(simd, to);
        }
        if is_done {
            return sweeps;
        }
        let changes = sweep(&mut values[copy], heading, std::mem::take(&mut pending[heading]));
        pending[heading ^ 1] |= changes.lines;
        pending[heading ^ 2] |= changes.places;
        pending[heading ^ 3] |= changes.places;
        is_stale[1 - copy] |= changes.lines != C::default();
        sweeps += 1;
    }
}
