//! How steep the ground is under a walker. Slopes are the rise over the run.
//!
//! A step is as steep as the worst that it meets: its own slope, the face under either end, and the ground that it
//! passes over. Cells to avoid keep their heights, since they hold up the ground around them all the same.

use super::Cost;
use crate::cell::{Cell, Offset};
use crate::grid::Corners;

impl Cost<'_> {
    /// Whether any step can be too steep.
    pub(crate) fn limits_slopes(&self) -> bool {
        self.is_a_walk() && self.max_slope < f64::INFINITY
    }

    pub(super) fn height(&self, cell: Cell, offset: Offset) -> Option<f64> {
        let shape = self.grid.shape();
        Some(self.grid.value_even_if_avoided(shape.index(shape.shifted(cell, offset)?)))
            .filter(|height| !height.is_nan())
    }

    /// The slope of a step, which is negative downhill.
    fn slope(&self, from: Cell, offset: Offset) -> Option<f64> {
        let rise = self.height(from, offset)? - self.height(from, (0, 0))?;
        Some(rise * self.height_unit / self.grid.lengths().of_step(from, offset)?)
    }

    /// The least limit under which a route can be walked, in degrees.
    pub(crate) fn steepest_slope(&self, route: &[Cell]) -> f64 {
        let steepness = |step: &[Cell]| {
            // On a narrow grid that wraps, several moves join the same two cells.
            let moves = self.moves.offsets().iter();
            let moves = moves.filter(|&&offset| self.grid.shape().shifted(step[0], offset) == Some(step[1]));
            moves.filter_map(|&offset| self.steepness(step[0], offset)).reduce(f64::min)
        };
        libm::atan(route.windows(2).filter_map(steepness).fold(0.0, f64::max)).to_degrees()
    }

    /// The metres up and down along a route, as one travels it.
    pub(crate) fn up_and_down(&self, route: &[Cell]) -> Option<[f64; 2]> {
        let rises = route.windows(2).filter_map(|step| self.rise(step[0], step[1]));
        let sums = rises.fold([0.0; 2], |[up, down], rise| [up + rise.max(0.0), down - rise.min(0.0)]);
        self.as_travelled(sums.map(|sum| sum * self.height_unit))
    }

    /// Swaps the metres up and down if the rule is reversed. It is `None` unless this is a walk.
    pub(super) fn as_travelled(&self, [up, down]: [f64; 2]) -> Option<[f64; 2]> {
        self.is_a_walk().then_some(if self.reverse { [down, up] } else { [up, down] })
    }

    /// The slope of the face that a cell is on. The foot of a cliff, its top and the floor of a canyon are on none.
    pub(crate) fn face(&self, cell: Cell) -> f64 {
        let [down, across] = [(1, 0), (0, 1)].map(|axis| self.face_along(cell, axis).unwrap_or(0.0));
        (down * down + across * across).sqrt()
    }

    /// The lesser of the slopes on the two sides, if the ground rises on one and falls on the other.
    fn face_along(&self, cell: Cell, (down, right): Offset) -> Option<f64> {
        match [(down, right), (-down, -right)].map(|side| self.slope(cell, side)) {
            [Some(ahead), Some(behind)] => Some(lesser_if_alike(ahead, -behind)),
            [Some(_), None] => self.face_at_an_edge(cell, (down, right)),
            [None, _] => self.face_at_an_edge(cell, (-down, -right)),
        }
    }

    /// Where the data ends, a face is taken to go on if it comes down to this cell and to those beside it. The mouth
    /// of a diagonal valley is on none.
    fn face_at_an_edge(&self, cell: Cell, inwards: Offset) -> Option<f64> {
        let shape = self.grid.shape();
        let face_from = |cell: Cell| {
            Some(lesser_if_alike(
                self.slope(cell, inwards)?,
                self.slope(shape.shifted(cell, inwards)?, inwards)?,
            ))
        };
        let beside = [1, -1].map(|side| shape.shifted(cell, (side * inwards.1, side * inwards.0)));
        Some(beside.into_iter().flatten().filter_map(face_from).fold(face_from(cell)?, f64::min))
    }

    /// The least limit on slopes under which a step can be taken.
    pub(crate) fn steepness(&self, from: Cell, (down, right): Offset) -> Option<f64> {
        let to = self.grid.shape().shifted(from, (down, right))?;
        let passed = match (down.abs(), right.abs()) {
            (1, 1) => self.past_corners(from, (down, right))?,
            (1, 2) => self.by_side_steps(from, &[(0, right / 2), (down, 0), (0, right / 2)])?,
            (2, 1) => self.by_side_steps(from, &[(down / 2, 0), (0, right), (down / 2, 0)])?,
            _ => 0.0,
        };
        Some(self.slope(from, (down, right))?.abs().max(self.face(from)).max(self.face(to)).max(passed))
    }

    fn by_side_steps(&self, mut cell: Cell, steps: &[Offset]) -> Option<f64> {
        steps.iter().try_fold(0.0_f64, |steepest, &step| {
            let steepness = self.steepness(cell, step)?;
            cell = self.grid.shape().shifted(cell, step)?;
            Some(steepest.max(steepness))
        })
    }

    /// A diagonal step is as steep as the easier way round by a corner, so what stops side steps stops it too.
    fn past_corners(&self, from: Cell, (down, right): Offset) -> Option<f64> {
        let ways = [[(down, 0), (0, right)], [(0, right), (down, 0)]];
        let has_no_corners = ways.iter().all(|way| self.height(from, way[0]).is_none());
        if has_no_corners || self.follows_a_line(from, (down, right)) == Some(true) {
            return Some(0.0);
        }
        let is_open = |corner| {
            self.corners == Corners::Any
                || self.grid.shape().shifted(from, corner).is_some_and(|cell| self.friction(cell).is_some())
        };
        let open = ways.iter().filter(|way| is_open(way[0]));
        open.filter_map(|way| self.by_side_steps(from, way)).reduce(f64::min)
    }

    /// Whether a diagonal step runs along a valley or a crest that is one cell wide.
    ///
    /// Both corners are then above both ends, or both below. But so they are where the step crosses a diagonal wall
    /// or trench. In a valley, most of the twelve cells around those four are like the corners, and at least one corner
    /// is part of a bank: the two cells behind it are like it too.
    fn follows_a_line(&self, from: Cell, (down, right): Offset) -> Option<bool> {
        let height = |(rows, cols): Offset| self.height(from, (rows * down, cols * right));
        let (ends, corners) = ([height((0, 0))?, height((1, 1))?], [height((0, 1))?, height((1, 0))?]);
        let upwards = if corners[0] > ends[0] { 1.0 } else { -1.0 };
        if !corners.iter().all(|corner| ends.iter().all(|end| upwards * corner > upwards * end)) {
            return Some(false);
        }
        // Heights count from the step's own line, since a valley may slope.
        let above_the_step = |(rows, cols): Offset| {
            let on_the_line =
                ends[0].midpoint(ends[1]) + 0.5 * (ends[1] - ends[0]) * (rows + cols - 1) as f64;
            Some(upwards * (height((rows, cols))? - on_the_line))
        };
        let halfway = 0.5 * above_the_step((0, 1))?.min(above_the_step((1, 0))?);
        let is_like_a_corner = |cell: &Offset| above_the_step(*cell).map(|height| height > halfway);

        let block = (-1..=2).flat_map(|rows| (-1..=2).map(move |cols| (rows, cols)));
        let ring = block.filter(|&(rows, cols)| [rows, cols].iter().any(|&at| at == -1 || at == 2));
        let votes: i32 =
            ring.filter_map(|cell| is_like_a_corner(&cell)).map(|it| if it { 1 } else { -1 }).sum();
        let is_a_bank = |behind: [Offset; 2]| behind.iter().filter_map(is_like_a_corner).all(|it| it);
        Some(votes > 0 && (is_a_bank([(-1, 1), (0, 2)]) || is_a_bank([(1, -1), (2, 0)])))
    }
}

/// The size of the lesser of two slopes, or 0 if their signs differ.
fn lesser_if_alike(one: f64, other: f64) -> f64 {
    if one.is_sign_positive() == other.is_sign_positive() { one.abs().min(other.abs()) } else { 0.0 }
}
