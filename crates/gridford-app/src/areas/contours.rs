//! The polygon of all that a field reaches within a level: marching squares, with a label for each nearest start.
//!
//! An outline crosses the line between two cells' centres where the field has the level, and halfway between two
//! catchments. It keeps clear of the centres themselves. So rings never touch, each polygon is valid, and it holds the
//! centres of just those cells that are within its level. Catchments meet with no gap and no overlap.

use gridford::Field;
use gridford_io::internal::FieldSlice;

use super::ground_area::GroundArea;
use super::rings::{Index, LabelGrid, NO_REGION, OFF_THE_GRID, RingPoint, RingStyle, corner_of};
use crate::prelude::*;
use crate::problem::{Measure, Problem};

/// The share of a cell by which an outline keeps clear of a centre. It outlasts any rounding of coordinates.
const CLEAR: f64 = 0.01;

pub(super) struct Contour {
    /// The number of its nearest start, or 0.
    pub site: u32,
    pub polygons: Vec<Vec<Vec<RingPoint>>>,
    pub square_metres: f64,
}

/// One for each site that reaches a cell within the level, in the order of their numbers.
pub(super) fn contours(
    problem: &Problem,
    field: FieldView,
    nearest: Option<&Field>,
    level: f64,
) -> Vec<Contour> {
    let style = Smooth::new(problem, field, nearest.map(|map| FieldView::from(map).cells), level);
    let (ground, mut sums) = (GroundArea::of(problem.raster()), Vec::<[f64; 2]>::new());
    let regions = style.labels.regions(&style, |region, row, cols| {
        sums.soft_extend((region == sums.len()).then_some([0.0; 2]));
        sums[region][0] += cols.len() as f64;
        sums[region][1] += ground.of_run(row, cols);
    });
    let mut regions = soft::collect(regions.into_iter().zip(sums).enumerate());
    regions.sort_unstable_by_key(|(order, (region, _))| (region.label, *order));
    let mut contours = Vec::<Contour>::new();
    for (_, (region, [cells, square_metres])) in regions {
        if contours.last().is_none_or(|last| last.site != region.label) {
            contours.soft_push(Contour { site: region.label, polygons: Vec::new(), square_metres: 0.0 });
        }
        let contour = contours.last_mut().expect("one has just been added");
        contour.square_metres += region.area() * (square_metres / cells);
        contour.polygons.soft_push(region.rings);
    }
    contours
}

struct Smooth<'p> {
    labels: LabelGrid,
    problem: &'p Problem<'p>,
    field: FieldView<'p>,
    level: f64,
}

impl<'p> Smooth<'p> {
    fn new(problem: &'p Problem, field: FieldView<'p>, nearest: Option<FieldSlice>, level: f64) -> Self {
        // A level is matched as the field's type holds it, as a limit is.
        let level = if let FieldSlice::F32(_) = field.cells { f64::from(level as f32) } else { level };
        let is_a_ridge = problem.inputs.is_a_ridge();
        let is_within =
            |value: f64| if is_a_ridge && level.is_finite() { value >= level } else { value <= level };
        let label = |cell| match is_within(field.cells.get(cell)) {
            true => nearest.map_or(0, |sites| sites.get(cell) as u32),
            false => NO_REGION,
        };
        let labels = soft::collect((0..field.cells.len()).map(label));
        Self { labels: LabelGrid { rows: field.rows, cols: field.cols, labels }, problem, field, level }
    }

    fn value(&self, cell @ [row, col]: Index) -> Option<f64> {
        let index =
            (self.labels.get(cell) != OFF_THE_GRID).then(|| row as usize * self.field.cols + col as usize)?;
        Some(self.field.cells.get(index)).filter(|value| !value.is_nan())
    }

    fn ground(&self, [row, col]: Index) -> Option<f64> {
        self.problem.raster().grid.get((row as usize, col as usize))
    }

    /// How far from a cell within the level towards one beyond it the level is met, if the values tell.
    fn share(&self, inside: Index, outside: Index) -> Option<f64> {
        let between = |near: f64, far: f64| {
            Some((self.level - near) / (far - near)).filter(|it| (0.0..=1.0).contains(it))
        };
        match self.problem.semantics.measure {
            Measure::Leaps(_) => None,
            // A shore lies where the ground has the level, whatever the sill that let the water in.
            Measure::Height => between(self.ground(inside)?, self.ground(outside)?),
            Measure::Total => {
                let near = self.value(inside)?;
                if let Some(far) = self.value(outside) {
                    return between(near, far);
                }
                // The field is carried on as it rises. Unless the limit has cut it off, a barrier begins halfway.
                let far = 2.0 * near - self.value([0, 1].map(|axis| 2 * inside[axis] - outside[axis]))?;
                // That is a guess, which may fall a little short of the limit.
                let is_cut_off = self.problem.inputs.max().is_some_and(|max| far + 0.5 * (far - near) > max)
                    && self.ground(outside).is_some_and(f64::is_finite);
                let share = (far > near).then(|| (self.level - near) / (far - near));
                share.filter(|&share| is_cut_off || share < 0.5)
            }
        }
    }

    /// Where the outline passes between two cells of different labels. Both their rings get the same point.
    fn crossing(&self, a: Index, b: Index) -> RingPoint {
        let (from, to, share) = match [a, b].map(|cell| self.labels.get(cell)) {
            [_, NO_REGION] => (a, b, self.share(a, b)),
            [NO_REGION, _] => (b, a, self.share(b, a)),
            _ => (a, b, None),
        };
        let share = share.map_or(0.5, |share| share.clamp(CLEAR, 1.0 - CLEAR));
        [0, 1].map(|axis| from[axis] as f64 + share * (to[axis] - from[axis]) as f64)
    }

    /// Among four cells, there is a point on the grid's border, and where three outlines meet.
    fn junction(&self, cells: [Index; 4], labels: [u32; 4]) -> Option<RingPoint> {
        let corner = corner_of(cells);
        let changes = || (0..4).map(|side| [side, (side + 1) % 4]).filter(|&[a, b]| labels[a] != labels[b]);
        let crossing = |[a, b]: [usize; 2]| self.crossing(cells[a], cells[b]);
        if labels.contains(&OFF_THE_GRID) {
            let side = changes().find(|side| side.iter().all(|&end| labels[end] != OFF_THE_GRID));
            return Some(side.map_or(corner, |side @ [a, b]| {
                [0, 1].map(
                    |axis| if cells[a][axis] == cells[b][axis] { corner[axis] } else { crossing(side)[axis] },
                )
            }));
        }
        if labels[0] == labels[2] || labels[1] == labels[3] || changes().count() < 3 {
            return None;
        }
        let mut outer =
            changes().filter(|side| side.iter().any(|&end| labels[end] == NO_REGION)).map(crossing);
        Some(outer.next().zip(outer.next()).map_or(corner, |(a, b)| midpoint(a, b)))
    }
}

impl RingStyle for Smooth<'_> {
    /// Of two catchments that cross at a corner, only one can pass.
    fn joins(&self, label: u32, others: [u32; 2]) -> bool {
        match others {
            [NO_REGION, NO_REGION] => self.problem.semantics.has_diagonals(),
            [one, other] => one != other || label < one,
        }
    }

    fn on_side(&self, inside: Index, outside: Index) -> Option<RingPoint> {
        Some(self.crossing(inside, outside))
    }

    fn at_corner(&self, cells: [Index; 4]) -> [Option<RingPoint>; 2] {
        let [inside, outside, across, ahead] = cells;
        match cells.map(|cell| self.labels.get(cell)) {
            // Two catchments share the neck that would join them, were they one.
            [own, NO_REGION, other, NO_REGION]
                if ![own, NO_REGION].contains(&other) && self.problem.semantics.has_diagonals() =>
            {
                [outside, ahead]
                    .map(|it| Some(midpoint(self.crossing(inside, it), self.crossing(across, it))))
            }
            labels => [self.junction(cells, labels), None],
        }
    }
}

fn midpoint(a: RingPoint, b: RingPoint) -> RingPoint {
    [0, 1].map(|axis| a[axis].midpoint(b[axis]))
}
