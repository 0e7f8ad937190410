//! The straight parts of a line, in whole numbers, so that there is no doubt which cells they pass through.

use crate::cell::Cell;

/// A cell's side. A corner of a line is given in thousandths of it.
pub(crate) const UNIT: i64 = 1000;
pub(crate) const HALF: i64 = UNIT / 2;

/// A row and a column, in thousandths. On a grid that wraps, columns count on past its sides.
pub(crate) type Vertex = [i64; 2];

pub(crate) fn centre_of(cell: Cell) -> Vertex {
    [cell.row as i64 * UNIT, cell.col as i64 * UNIT]
}

pub(crate) fn cell_holding(vertex: Vertex) -> [i64; 2] {
    vertex.map(|at| (at + HALF).div_euclid(UNIT))
}

#[derive(Clone, Copy)]
pub(crate) struct Segment {
    pub from: Vertex,
    pub to: Vertex,
}

impl Segment {
    pub fn delta(self) -> [i64; 2] {
        [self.to[0] - self.from[0], self.to[1] - self.from[1]]
    }

    /// The point at this share of its length, in cells from the centre of `origin`.
    pub fn point(self, share: f64, origin: [i64; 2]) -> [f64; 2] {
        let delta = self.delta();
        let along = |axis: usize| (self.from[axis] - origin[axis] * UNIT) as f64 + share * delta[axis] as f64;
        [along(0) / UNIT as f64, along(1) / UNIT as f64]
    }

    /// The cells that it passes through, each with the share of its length at which it leaves.
    pub fn cells(self) -> impl Iterator<Item = ([i64; 2], f64)> {
        self.squares(HALF)
    }

    /// The same for the squares between four centres, each of which is named by its top left one.
    pub fn quads(self) -> impl Iterator<Item = ([i64; 2], f64)> {
        self.squares(0)
    }

    /// After Amanatides and Woo (1987). Through a point where four squares meet, it goes diagonally.
    fn squares(self, shift: i64) -> impl Iterator<Item = ([i64; 2], f64)> {
        let (delta, mut square, mut to_next) = (self.delta(), [0; 2], [0; 2]);
        for axis in [0, 1] {
            let at = self.from[axis] + shift;
            square[axis] = (at - i64::from(delta[axis] < 0)).div_euclid(UNIT);
            let within = at - square[axis] * UNIT;
            to_next[axis] = if delta[axis] < 0 { within } else { UNIT - within };
        }
        let (whole, mut is_over) = (delta.map(i64::abs), false);
        std::iter::from_fn(move || {
            let (left, mut share) = ((!is_over).then_some(square)?, 1.0);
            let order = (to_next[0] * whole[1]).cmp(&(to_next[1] * whole[0]));
            is_over = true;
            for (axis, is_first) in [(0, order.is_le()), (1, order.is_ge())] {
                if is_first && to_next[axis] < whole[axis] {
                    (share, is_over) = (to_next[axis] as f64 / whole[axis] as f64, false);
                    square[axis] += delta[axis].signum();
                    to_next[axis] += UNIT;
                }
            }
            Some((left, share))
        })
    }

    /// Where it crosses the diagonals on which `row + lean * col` is whole: each such number, and the share.
    pub fn diagonals(self, lean: i64) -> impl Iterator<Item = (i64, f64)> {
        let [first, last] = [self.from, self.to].map(|[row, col]| row + lean * col);
        let [from, to] = [first, last].map(|sum| sum.div_euclid(UNIT));
        (0..(to - from).abs()).map(move |crossed| {
            let sum = if to > from { from + crossed + 1 } else { from - crossed };
            (sum, (sum * UNIT - first) as f64 / (last - first) as f64)
        })
    }
}
