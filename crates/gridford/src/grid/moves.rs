//! Which neighbours a step may go to.

use crate::cell::Offset;

/// The neighbours of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Moves {
    /// The four cells that share a side.
    Four,
    /// Those, and the four diagonal ones.
    Eight,
}

/// Sides come first, so that a search prefers them among equals.
const NEIGHBOURS: [Offset; 8] = [(-1, 0), (0, -1), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)];

impl Moves {
    #[inline(always)]
    pub(crate) fn offsets(self) -> &'static [Offset] {
        match self {
            Self::Four => &NEIGHBOURS[..4],
            Self::Eight => &NEIGHBOURS,
        }
    }
}

/// How many of the two cells beside a diagonal step must not be barriers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Corners {
    /// Neither: a step may squeeze between two barriers.
    Any,
    /// At least one, so that a diagonal wall one cell thick holds.
    One,
    /// Both: no corner is cut.
    Both,
}
