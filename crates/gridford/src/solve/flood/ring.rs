//! What the ring of eight cells around a cell says about it.
//!
//! The lower cells of the ring fall into groups that touch each other. Cells of one group are joined below the
//! centre already, so one link from the centre to each group keeps every level right. With no group the centre
//! is a pit, with one it is a slope, and with more it is a saddle.

use crate::cell::Offset;
use crate::grid::Moves;

/// The ring, in the order of a mask's bits. That is also the order of preference for draining: first the
/// cells that come earlier in the grid, whose basin may be known by then.
pub(super) const RING: [Offset; 8] = [(-1, 0), (-1, -1), (-1, 1), (0, -1), (1, 0), (1, 1), (1, -1), (0, 1)];

/// For each mask of lower cells, a mask with one neighbour from each group.
pub(super) fn outlets(moves: Moves) -> &'static [u8; 256] {
    match moves {
        Moves::Four => &const { table(false) },
        _ => &const { table(true) },
    }
}

/// The number of outlets for a mask of lower cells, by arithmetic that vector code can do (Yokoi and others 1975).
#[inline(always)]
pub(super) fn groups<const DIAGONALS: bool>(lower: u8) -> u8 {
    /// The bits of the ring in the order of a walk round it, from a side.
    const ROUND: [usize; 8] = [0, 2, 7, 5, 4, 6, 3, 1];

    let is_lower = |place: usize| lower & 1 << ROUND[place % ROUND.len()] != 0;
    let (mut ends, mut any) = (0, false);
    for side in [0, 2, 4, 6] {
        let [here, corner, next] = [side, side + 1, side + 2].map(is_lower);
        ends += u8::from(if DIAGONALS { !here & (corner | next) } else { here & !(corner & next) });
        any |= here;
    }
    // A group that goes all the way round has no end.
    ends.max(u8::from(any))
}

const fn table(diagonals: bool) -> [u8; 256] {
    let mut table = [0; 256];
    let mut lower = 0;
    while lower < 256 {
        let mut left = lower as u8;
        let mut candidates = left & touching((0, 0), diagonals);
        while candidates != 0 {
            let outlet = 1 << candidates.trailing_zeros();
            table[lower] |= outlet;
            left &= !group(outlet, left, diagonals);
            candidates &= left;
        }
        lower += 1;
    }
    table
}

/// The cells of `among` that are joined to `seed` within the ring.
const fn group(seed: u8, among: u8, diagonals: bool) -> u8 {
    let (mut group, mut done) = (seed, 0);
    while group != done {
        let next = (group & !done).trailing_zeros();
        done |= 1 << next;
        group |= among & touching(RING[next as usize], diagonals);
    }
    group
}

/// The cells of the ring that are one move from `cell`.
const fn touching(cell: Offset, diagonals: bool) -> u8 {
    let (mut mask, mut bit) = (0, 0);
    while bit < RING.len() {
        let (rows, cols) = (RING[bit].0.abs_diff(cell.0), RING[bit].1.abs_diff(cell.1));
        if rows + cols == 1 || (diagonals && rows == 1 && cols == 1) {
            mask |= 1 << bit;
        }
        bit += 1;
    }
    mask
}

#[test]
fn the_count_of_groups_is_that_of_the_outlets() {
    for lower in 0..=u8::MAX {
        let counted =
            [Moves::Four, Moves::Eight].map(|moves| outlets(moves)[usize::from(lower)].count_ones() as u8);
        assert_eq!([groups::<false>(lower), groups::<true>(lower)], counted, "{lower:08b}");
    }
}
