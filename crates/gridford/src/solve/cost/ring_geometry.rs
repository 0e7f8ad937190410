//! The triangles and the lengths around a cell, in the lanes of its neighbours.

use crate::cell::{Cell, Offset};
use crate::grid::{NEIGHBOURS, number_of};
use crate::rules::Cost;

/// For each neighbour, the third cell of each of the two triangles that it has with the cell in the middle.
pub(super) const PARTNERS: [[usize; 8]; 2] = [[1, 0, 0, 1, 0, 0, 3, 3], [2, 3, 3, 2, 1, 2, 1, 2]];

/// For each of those triangles, the diagonal neighbour on its side of the cell.
pub(super) const QUADRANTS: [[usize; 8]; 2] = [[4, 4, 5, 6, 4, 5, 6, 7], [5, 6, 7, 7, 4, 5, 6, 7]];

/// The move from each neighbour to its partner.
pub(super) const TO_PARTNERS: [[usize; 8]; 2] = {
    let (mut moves, mut at) = ([[0; 8]; 2], 0);
    while at < 16 {
        let (from, to) = (NEIGHBOURS[at % 8], NEIGHBOURS[PARTNERS[at / 8][at % 8]]);
        moves[at / 8][at % 8] = number_of((to.0 - from.0, to.1 - from.1));
        at += 1;
    }
    moves
};

/// The lanes of the diagonal neighbours.
pub(super) const DIAGONALS: u64 = 0xf0;

#[derive(Clone, Copy, Default)]
pub(super) struct RingGeometry {
    measured_for_zone: Option<u64>,
    /// To the neighbours.
    pub moves: [f64; 8],
    /// From each neighbour to its two partners.
    pub partners: [[f64; 8]; 2],
    /// What a toll is for each unit of friction, at the corner towards each diagonal neighbour.
    pub tolls: [f64; 8],
}

impl RingGeometry {
    #[inline(always)]
    pub fn measure(&mut self, rule: &Cost, cell: Cell) {
        let zone = rule.grid.lengths().zone(cell, 1);
        if zone.is_none() || zone != self.measured_for_zone {
            self.measured_for_zone = zone;
            self.measure_afresh(rule, cell, zone.is_some());
        }
    }

    /// Around a cell that `is_even`, lengths do not change along a row.
    #[inline(never)]
    fn measure_afresh(&mut self, rule: &Cost, cell: Cell, is_even: bool) {
        let lengths = rule.grid.lengths();
        let beside = |(down, right): Offset| Cell {
            row: cell.row.saturating_add_signed(down),
            col: cell.col.wrapping_add_signed(right),
        };
        let shape = (is_even && lengths.vary_by_col()).then(|| lengths.shape(cell, (0, 0))).flatten();
        for (by, length) in self.moves.iter_mut().enumerate() {
            *length = shape.map_or_else(|| lengths.of_move(cell, by), |shape| shape.length(NEIGHBOURS[by]));
        }
        for (partners, moves) in self.partners.iter_mut().zip(&TO_PARTNERS) {
            for ((length, &by), &offset) in partners.iter_mut().zip(moves).zip(&NEIGHBOURS) {
                *length = if shape.is_some() { self.moves[by] } else { lengths.of_move(beside(offset), by) };
            }
        }
        if rule.slowdown.is_some() || !rule.is_a_walk() {
            let tolls = |right| [-1, 0].map(|down| rule.span_of_a_toll(beside((down, right))));
            let after = tolls(0);
            let before = if is_even { after } else { tolls(-1) };
            self.tolls = [0.0, 0.0, 0.0, 0.0, before[0], after[0], before[1], after[1]];
        }
    }
}
