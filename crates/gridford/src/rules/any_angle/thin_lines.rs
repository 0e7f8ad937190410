//! Dear lines that are one cell thick.
//!
//! Where such a line runs diagonally, its cells touch only at their corners, and a diagonal step would pass between
//! them for nothing. Yet those four cells look the same where a cheap line, such as a road, runs the other way. The
//! twelve cells around them tell which it is: most are cheap beside a river, and dear beside a road.

use crate::cell::{Cell, Offset};
use crate::grid::{EAST, Moves, SOUTH};
use crate::rules::Cost;

impl Cost<'_> {
    /// What a step pays beside its price, if it slips through a dear line: the line's excess, for one cell's width.
    pub(crate) fn toll(&self, from: Cell, (down, right): Offset) -> f64 {
        if self.moves != Moves::Any || down == 0 || right == 0 {
            return 0.0;
        }
        let toll = || {
            let excess = self.excess_of_a_line(from, (down, right))?;
            Some(excess * self.span_of_a_toll(self.grid.shape().shifted(from, (down.min(0), right.min(0)))?))
        };
        toll().unwrap_or(0.0)
    }

    /// For the point at which this cell touches the one below and right of it.
    pub(crate) fn span_of_a_toll(&self, cell: Cell) -> f64 {
        let lengths = self.grid.lengths();
        self.span(0.5 * (lengths.of_move(cell, EAST) + lengths.of_move(cell, SOUTH)), 0.0)
    }

    /// How much dearer than both ends of a diagonal step the cells beside it are, if they are part of a line.
    fn excess_of_a_line(&self, from: Cell, (down, right): Offset) -> Option<f64> {
        let cell_at = |(rows, cols): Offset| self.grid.shape().shifted(from, (rows * down, cols * right));
        let friction = |offset| self.friction(cell_at(offset)?);
        let ends = friction((0, 0))?.max(friction((1, 1))?);
        // Whether one may pass between two barriers is for `corners` to say.
        let sides = [(0, 1), (1, 0)].into_iter().filter_map(friction).reduce(f64::min)?;
        if sides <= ends {
            return None;
        }
        // 1 for a cell that is nearer to the ends in ratio, -1 for one nearer to the sides, and 0 for a barrier.
        let vote = |offset| match cell_at(offset).and_then(|cell| self.friction_even_if_avoided(cell)) {
            Some(friction) if friction * friction <= ends * sides => 1,
            Some(_) => -1,
            None => 0,
        };
        let votes_of_ring = |out: isize| -> i32 {
            let block = (-out..=1 + out).flat_map(|rows| (-out..=1 + out).map(move |cols| (rows, cols)));
            block
                .filter(|&(rows, cols)| [rows, cols].iter().any(|&at| at == -out || at == 1 + out))
                .map(vote)
                .sum()
        };
        let all_vote = |behind: [[Offset; 2]; 2], how| behind.iter().any(|cells| cells.map(vote) == [how; 2]);
        let is_a_line = match votes_of_ring(1) {
            // A river leaves a lake, and one side stands alone. Or a road leaves a plain, and one end does.
            0 if all_vote([[(-1, 1), (0, 2)], [(1, -1), (2, 0)]], 1) => true,
            0 if all_vote([[(-1, 0), (0, -1)], [(1, 2), (2, 1)]], -1) => false,
            // At the tip of a hairpin, it takes a wider look.
            0 => votes_of_ring(2) > 0,
            votes => votes > 0,
        };
        is_a_line.then_some(sides - ends)
    }

    fn friction_even_if_avoided(&self, cell: Cell) -> Option<f64> {
        let own = || self.grid.value_even_if_avoided(self.grid.shape().index(cell));
        Some(self.slowdown.map_or_else(own, |slowdown| slowdown.get(cell))).filter(|it| it.is_finite())
    }
}
