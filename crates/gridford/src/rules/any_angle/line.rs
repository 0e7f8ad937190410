//! What a line costs, and whether it can be travelled.
//!
//! Each cell is a square of even friction. Heights are taken where the line crosses a row or a column of centres, and
//! are linear between. So a line from one centre to the next costs what that step does.
//!
//! A line is legal if its cells, in their order, are a route of eight moves, and no part of it is too steep.

use super::segment::{HALF, Segment, UNIT, Vertex, cell_holding};
use crate::answer::Route;
use crate::cell::{Cell, Offset};
use crate::polyline::Polyline;
use crate::rules::Cost;
use crate::runtime::interrupt::Meter;
use crate::runtime::soft::Grow;

/// The part of a segment that lies in one cell, and between the same four centres.
struct Stretch {
    /// On a grid that wraps, its column may be past a side.
    cell: [i64; 2],
    /// The share of the segment at which it ends.
    until: f64,
    length: f64,
    slope: f64,
    cost: f64,
}

impl Cost<'_> {
    /// What a segment costs, or +∞ through a barrier. Only [`Cost::allows`] looks at corners and at the limit on slopes.
    pub(crate) fn price_of(&self, segment: Segment) -> f64 {
        let mut price = 0.0;
        let followed = self.follow(segment, |stretch| {
            price += stretch.cost;
            Some(())
        });
        followed.map_or(f64::INFINITY, |()| price)
    }

    pub(crate) fn allows(&self, segment: Segment) -> bool {
        let mut last = cell_holding(segment.from);
        let check = |stretch: Stretch| {
            if let Some(offset) = move_between(last, stretch.cell) {
                self.step(self.cell_at(last)?, offset)?;
            }
            last = stretch.cell;
            (stretch.slope.abs() <= self.max_slope).then_some(())
        };
        self.can_turn_at(segment.from)
            && self.can_turn_at(segment.to)
            && self.follow(segment, check).is_some()
    }

    /// A corner lies within one cell, and on a walk where there is a height.
    pub(crate) fn can_turn_at(&self, vertex: Vertex) -> bool {
        let within = vertex.map(|at| at.rem_euclid(UNIT));
        !within.contains(&HALF) && (within.contains(&0) || !self.is_a_walk())
    }

    /// The route with these corners, if it is legal. A cell's value is that where the line comes nearest its centre.
    pub(crate) fn route_along(&self, corners: &[Vertex]) -> Option<Route> {
        let mut last = cell_holding(*corners.first()?);
        let mut route = Route { cells: vec![self.cell_at(last)?], values: vec![0.0], ..Route::default() };
        let mut line = Polyline::default();
        let (mut value, mut nearest, mut steepest, mut meter) = (0.0, 0.0, 0.0_f64, Meter::default());
        self.add_corner(&mut line, corners[0], value);
        for segment in corners.windows(2).map(|ends| Segment { from: ends[0], to: ends[1] }) {
            self.allows(segment).then_some(())?;
            self.follow(segment, |Stretch { cell, until, length, slope, cost }| {
                meter.count(1);
                if let Some(offset) = move_between(std::mem::replace(&mut last, cell), cell) {
                    if self.is_a_walk() {
                        steepest = steepest.max(self.steepness(*route.cells.last()?, offset)?);
                    }
                    route.cells.soft_push(self.cell_at(cell)?);
                    route.values.soft_push(value);
                    nearest = f64::INFINITY;
                }
                value += cost;
                let [down, right] = segment.point(until, cell);
                if down * down + right * right < nearest {
                    (nearest, *route.values.last_mut()?) = (down * down + right * right, value);
                }
                line.length += length;
                line.ascent += slope.max(0.0) * length;
                line.descent -= slope.min(0.0) * length;
                steepest = steepest.max(slope.abs());
                Some(())
            })?;
            self.add_corner(&mut line, segment.to, value);
        }
        *route.values.last_mut()? = value;
        let steepest_slope = self.is_a_walk().then(|| libm::atan(steepest).to_degrees());
        let climb = self.as_travelled([line.ascent, line.descent]);
        value.is_finite().then_some(Route {
            value: Some(value),
            steepest_slope,
            climb,
            line: Some(line),
            ..route
        })
    }

    fn add_corner(&self, line: &mut Polyline, corner: Vertex, value: f64) {
        line.corners.soft_push(corner.map(|at| at as f64 / UNIT as f64));
        line.values.soft_push(value);
        let quad = corner.map(|at| at.div_euclid(UNIT));
        let point = Segment { from: corner, to: corner }.point(0.0, quad);
        line.heights.soft_extend(self.is_a_walk().then(|| self.height_at(quad, point)));
    }

    pub(crate) fn cell_at(&self, [row, col]: [i64; 2]) -> Option<Cell> {
        self.grid.shape().shifted(Cell { row: 0, col: 0 }, (row as isize, col as isize))
    }

    /// Visits each stretch, until one cannot be travelled at any price, or `visit` gives `None`.
    fn follow(&self, segment: Segment, mut visit: impl FnMut(Stretch) -> Option<()>) -> Option<()> {
        let (mut cells, mut diagonals) =
            (segment.cells(), [1, -1].map(|lean| (lean, segment.diagonals(lean).peekable())));
        let (mut cell, mut leaves_cell) = cells.next()?;
        let (mut at, mut height) = (0.0, None);
        for (quad, leaves_quad) in segment.quads() {
            // Both are for the whole segment, if it were all like this part.
            let (length, mut slope) = (self.length_by(quad, segment, f64::midpoint(at, leaves_quad)), 0.0);
            if self.is_a_walk() && length > 0.0 {
                let height_at = |share| self.height_at(quad, segment.point(share, quad));
                let from = height.unwrap_or_else(|| height_at(at));
                let rise = *height.insert(height_at(leaves_quad)) - from;
                slope = rise * self.height_unit / (length * (leaves_quad - at));
            }
            let span = self.span(length, slope);
            while at < leaves_quad {
                let until = leaves_quad.min(leaves_cell);
                let mut cost = self.friction(self.cell_at(cell)?)? * (span * (until - at));
                for (lean, crossings) in &mut diagonals {
                    while let Some((sum, share)) = crossings.next_if(|crossing| crossing.1 <= until) {
                        cost += self.toll_at(segment.point(share, [0, 0])[0], *lean, sum).unwrap_or(0.0);
                    }
                }
                cost.is_finite().then_some(())?;
                visit(Stretch { cell, until, length: length * (until - at), slope, cost })?;
                at = until;
                if leaves_cell <= at {
                    (cell, leaves_cell) = cells.next().unwrap_or((cell, 1.0));
                }
            }
        }
        Some(())
    }

    /// The toll for crossing a diagonal of [`Segment::diagonals`] in this `row`.
    ///
    /// It is whole at the corner between two cells of a dear line, and falls to nothing at their centres, where a line
    /// pays as much in friction.
    fn toll_at(&self, row: f64, lean: i64, sum: i64) -> Option<f64> {
        let upper = row.floor();
        let from = self.cell_at([upper as i64, lean * (sum - upper as i64 - 1)])?;
        let nearness = 1.0 - (2.0 * (row - upper) - 1.0).abs();
        (nearness > 0.0).then(|| nearness * self.toll(from, (1, lean as isize)))
    }

    /// The length that a segment would have, if cells were everywhere as they are in `quad` at its point at `share`.
    fn length_by(&self, quad: [i64; 2], segment: Segment, share: f64) -> f64 {
        let [down, right] = segment.delta().map(|delta| delta as f64 / UNIT as f64);
        let [below, beside] = segment.point(share, quad);
        let leans_left = down * right < 0.0;
        let of_step = |[rows, cols]: [i64; 2], offset| {
            let from = Cell { row: (quad[0] + rows).max(0) as usize, col: (quad[1] + cols) as usize };
            self.grid.lengths().of_step(from, offset).expect("it is a move")
        };
        let (heights, widths) =
            ([0, 1].map(|cols| of_step([0, cols], (1, 0))), [0, 1].map(|rows| of_step([rows, 0], (0, 1))));
        let at = |[first, last]: [f64; 2], share: f64| first + share * (last - first);
        let diagonal = if leans_left { of_step([0, 1], (1, -1)) } else { of_step([0, 0], (1, 1)) };
        let (height, width) = (at(heights, 0.5), at(widths, 0.5));
        let skew = diagonal * diagonal - height * height - width * width;
        let [along, across] = [down * at(heights, beside), right * at(widths, below)];
        (along * along + across * across + (down * right).abs() * skew).max(0.0).sqrt()
    }

    /// At a point that is so many cells from the top left of `quad`. It is bilinear, among the cells that have one.
    fn height_at(&self, quad: [i64; 2], [down, right]: [f64; 2]) -> f64 {
        let (mut base, mut sum, mut weights) = (None, 0.0, 0.0);
        for (rows, by_row) in [(0, 1.0 - down), (1, down)] {
            for (cols, by_col) in [(0, 1.0 - right), (1, right)] {
                let cell =
                    self.cell_at([quad[0] + rows, quad[1] + cols]).filter(|_| by_row > 0.0 && by_col > 0.0);
                if let Some(height) = cell.and_then(|cell| self.height(cell, (0, 0))) {
                    // Heights count from the first, so that level ground is level to the last bit.
                    sum += by_row * by_col * (height - *base.get_or_insert(height));
                    weights += by_row * by_col;
                }
            }
        }
        base.map_or(f64::NAN, |base| base + sum / weights)
    }
}

fn move_between(from: [i64; 2], to: [i64; 2]) -> Option<Offset> {
    (from != to).then(|| ((to[0] - from[0]) as isize, (to[1] - from[1]) as isize))
}
