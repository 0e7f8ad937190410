//! What a rule answers: fields and routes.

use std::ops::Range;

use crate::cell::{Cell, Shape};
use crate::error::{Error, Obstacle};
use crate::place::{Place, Role};
use crate::polyline::Polyline;
use crate::runtime::soft::{self, Grow};

/// Everything that a [`Query`](crate::Query) asked for.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Answer {
    /// The field, if the query had a start, and had no goal or asked to keep it.
    pub field: Option<Field>,
    /// The journey, if the query had a start and a goal.
    pub route: Option<Route>,
    /// For each cell, the number of its nearest start, if [`Query::nearest`](crate::Query::nearest) asked.
    pub nearest: Option<Field>,
    /// For each cell, the cost of a detour through it, if [`Query::corridor`](crate::Query::corridor) asked.
    pub corridor: Option<Field>,
    /// For each cell, the way towards its start, if [`Query::directions`](crate::Query::directions) asked.
    pub directions: Option<Field>,
    /// For each cell under water, the depth, if [`Query::depth`](crate::Query::depth) asked.
    pub depth: Option<Field>,
    /// For each cell, the latest moment to leave, if [`Query::last_safe`](crate::Query::last_safe) asked.
    pub last_safe: Option<Field>,
    /// The cells of the starts, if [`Query::keep_ends`](crate::Query::keep_ends) asked.
    pub starts: Vec<Cell>,
    /// The cells of the goals, likewise.
    pub goals: Vec<Cell>,
    /// Whether the checker proved the answer.
    pub verified: bool,
    /// The places that [`Query::snap`](crate::Query::snap) moved.
    pub snaps: Vec<Snap>,
}

/// A start or goal that was moved to the nearest usable cell.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Snap {
    /// Whether it is a start or a goal.
    pub role: Role,
    /// The place as it was given.
    pub place: Place,
    /// The cell that was used.
    pub cell: Cell,
}

/// The best value with which each cell can be reached.
#[derive(Clone, Debug)]
pub struct Field {
    pub(crate) shape: Shape,
    pub(crate) values: FieldValues,
}

/// The values of a [`Field`], row after row, in the type that suits the rule.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum FieldValues {
    /// Counts, with -1 where unreached.
    I32(Vec<i32>),
    /// Levels, with NaN where unreached.
    F32(Vec<f32>),
    /// Levels, times or costs, with NaN where unreached.
    F64(Vec<f64>),
}

impl FieldValues {
    /// The value at an index, or `None` where unreached.
    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> Option<f64> {
        match self {
            Self::I32(counts) => (counts[index] != -1).then(|| f64::from(counts[index])),
            Self::F32(values) => Some(f64::from(values[index])).filter(|value| !value.is_nan()),
            Self::F64(values) => Some(values[index]).filter(|value| !value.is_nan()),
        }
    }
}

impl Field {
    /// Makes a field of `values`, as to write one that is worked out from others.
    ///
    /// # Errors
    /// If there are not `rows * cols` values.
    pub fn new(rows: usize, cols: usize, values: FieldValues) -> Result<Self, Error> {
        let found = match &values {
            FieldValues::I32(counts) => counts.len(),
            FieldValues::F32(values) => values.len(),
            FieldValues::F64(values) => values.len(),
        };
        if rows.checked_mul(cols) != Some(found) {
            return Err(Error::WrongLength { rows, cols, found });
        }
        Ok(Self { shape: Shape::new(rows, cols), values })
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.shape.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.shape.cols
    }

    /// A cell's value, or `None` if it is unreached or outside the grid.
    pub fn get(&self, cell: impl Into<Cell>) -> Option<f64> {
        let cell = cell.into();
        self.shape.contains(cell).then(|| self.values.get(self.shape.index(cell)))?
    }

    /// How many cells are reached.
    pub fn reached(&self) -> usize {
        (0..self.shape.cells()).filter(|&index| self.values.get(index).is_some()).count()
    }

    /// All the values.
    pub fn values(&self) -> &FieldValues {
        &self.values
    }

    /// All the values, with no copy.
    pub fn into_values(self) -> FieldValues {
        self.values
    }
}

/// A best way from a start to a goal, or the finding that there is none.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    pub(crate) value: Option<f64>,
    pub(crate) cells: Vec<Cell>,
    pub(crate) values: Vec<f64>,
    pub(crate) by_link: Vec<usize>,
    pub(crate) line: Option<Polyline>,
    pub(crate) pass: Option<Cell>,
    pub(crate) steepest_slope: Option<f64>,
    /// The metres up and down.
    pub(crate) climb: Option<[f64; 2]>,
    pub(crate) needs: Option<Needs>,
}

/// Why there is no route: what it would take to open one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Needs {
    /// A wider [`Jump::gap`](crate::Jump::gap).
    #[non_exhaustive]
    Gap {
        /// The least that will do.
        gap: usize,
        /// The fewest jumps with it.
        jumps: usize,
    },
    /// A wider [`Jump::gap_metres`](crate::Jump::gap_metres).
    #[non_exhaustive]
    GapMetres {
        /// The least that will do.
        metres: f64,
        /// The fewest jumps with it.
        jumps: usize,
    },
    /// A higher [`Query::max`](crate::Query::max).
    #[non_exhaustive]
    Max {
        /// The value of the best route.
        value: f64,
    },
    /// A higher [`Cost::max_slope`](crate::Cost::max_slope).
    #[non_exhaustive]
    MaxSlope {
        /// The least that will do within any limit, to a tenth of a degree.
        degrees: f64,
    },
    /// A [`Cost::model`](crate::Cost::model) that covers more slopes. Every way has a step that this one closes.
    #[non_exhaustive]
    WiderModel,
    /// A greater climb if that is enough, or else a greater drop, or else both. Each is the least that will do within any
    /// limit, to a thousandth of the heights' unit.
    #[non_exhaustive]
    Ledges {
        /// For [`Jump::climb`](crate::Jump::climb) or [`Cost::climb`](crate::Cost::climb).
        climb: Option<f64>,
        /// For [`Jump::drop`](crate::Jump::drop) or [`Cost::drop`](crate::Cost::drop).
        drop: Option<f64>,
    },
    /// A way back along a link that leads one way. If all links led both ways, a route would take this one backwards.
    #[non_exhaustive]
    WayBack {
        /// Where the link begins.
        from: Cell,
        /// Where it ends.
        to: Cell,
    },
    /// A way over cells that cannot be stood on, which cut the goals off from the starts.
    #[non_exhaustive]
    Crossing {
        /// The cell on the starts' side that is closest, in a straight line, to the goals' side.
        from: Cell,
        /// The cell on the goals' side that is closest to it.
        to: Cell,
        /// The first thing in the way between those two.
        over: Obstacle,
    },
    /// A start that a walker can stand on. At time 0, the water on each is too deep to wade.
    #[non_exhaustive]
    DryStart {
        /// The highest start.
        cell: Cell,
        /// The depth of the water there, in the unit of the heights.
        depth: f64,
    },
    /// A lesser draft.
    #[non_exhaustive]
    Draft {
        /// The greatest that will do within any limit, to a thousandth of the heights' unit.
        draft: f64,
        /// Whether a longer tide table might do instead, since its highest level floats the boat as it is.
        or_longer_table: bool,
    },
    /// A greater depth to wade.
    #[non_exhaustive]
    Wade {
        /// The least that will do within any limit, to a thousandth of the heights' unit.
        wade: f64,
        /// Whether a longer tide table might do instead, since its lowest level can be waded as it is.
        or_longer_table: bool,
    },
    /// A later departure, for a walker whose start is closed before a way opens.
    #[non_exhaustive]
    Depart {
        /// The next that will do, as a time of the table. It is a whole second if one will do.
        depart: f64,
        /// The value of the best route from then.
        value: f64,
    },
    /// A tide table that goes on for longer. With this one, no draft or wading depth will do.
    #[non_exhaustive]
    LongerTable,
    /// Higher water than there ever is. As it is, no draft will do.
    #[non_exhaustive]
    Level {
        /// What the boat needs over the lowest pass, to a thousandth of the heights' unit.
        level: f64,
    },
}

impl Route {
    /// Whether there is a way.
    pub fn is_reachable(&self) -> bool {
        self.value.is_some()
    }

    /// The best value, or `None` if there is no way.
    pub fn value(&self) -> Option<f64> {
        self.value
    }

    /// Every cell stood on, from start to goal. Empty without a way, or if only the value was asked for.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The running value at each of [`Route::cells`].
    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// The positions in [`Route::cells`] from which it takes a [`Link`](crate::Link) to the next cell, in ascending order.
    pub fn by_link(&self) -> &[usize] {
        &self.by_link
    }

    /// Under [`Moves::Any`](crate::Moves::Any), the line that it follows. Its value is what that line costs, and its
    /// cells are those that the line passes through.
    pub fn line(&self) -> Option<&Polyline> {
        self.line.as_ref()
    }

    /// Under [`Flood`](crate::Flood), the first of [`Route::cells`] that is at the route's value.
    ///
    /// Where a tide leaves no route for want of another depth or level, it is the worst cell of the best way: the
    /// shallowest of the deepest for a boat, and the lowest of the highest for a walker.
    pub fn pass(&self) -> Option<Cell> {
        self.pass
    }

    /// On a walk, the steepest step or face that it meets, in degrees: the least
    /// [`Cost::max_slope`](crate::Cost::max_slope) that allows it.
    pub fn steepest_slope(&self) -> Option<f64> {
        self.steepest_slope
    }

    /// On a walk, the metres that one climbs. With [`Cost::reverse`](crate::Cost::reverse), that is on the way from
    /// the last cell to the first.
    pub fn ascent(&self) -> Option<f64> {
        self.climb.map(|[up, _]| up)
    }

    /// Likewise, the metres that one goes down.
    pub fn descent(&self) -> Option<f64> {
        self.climb.map(|[_, down]| down)
    }

    /// What would open a way, if there is none and [`Query::explain`](crate::Query::explain) asked.
    pub fn needs(&self) -> Option<Needs> {
        self.needs.clone()
    }

    /// Gives up [`Route::cells`] and [`Route::values`], with no copy.
    pub fn into_parts(self) -> (Vec<Cell>, Vec<f64>) {
        (self.cells, self.values)
    }
}

/// Making routes inside the engine.
impl Route {
    /// A route through cells that are given by index, each with its running value.
    pub(crate) fn through(shape: Shape, stops: impl IntoIterator<Item = (usize, f64)>) -> Self {
        let stops = stops.into_iter();
        let count = stops.size_hint().0;
        let (mut cells, mut values) = (soft::with_capacity(count), soft::with_capacity(count));
        for (index, value) in stops {
            cells.soft_push(shape.cell(index));
            values.soft_push(value);
        }
        Self { value: values.last().copied(), cells, values, ..Self::default() }
    }

    /// The runs of its cells that lie between links.
    pub(crate) fn stretches(&self) -> impl Iterator<Item = Range<usize>> {
        let cuts = || self.by_link.iter().map(|at| at + 1);
        [0].into_iter().chain(cuts()).zip(cuts().chain([self.cells.len()])).map(|(first, end)| first..end)
    }

    /// The two cells of each step or jump that is not a link.
    pub(crate) fn steps(&self) -> impl Iterator<Item = &[Cell]> {
        self.stretches().flat_map(|stretch| self.cells[stretch].windows(2))
    }

    /// A journey's value, without its cells.
    pub(crate) fn bare(value: Option<f64>) -> Self {
        Self { value, ..Self::default() }
    }
}
