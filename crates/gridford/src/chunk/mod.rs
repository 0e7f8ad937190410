//! Kernels for a grid that is held in chunks. The Python package builds Dask's graphs of them.
//!
//! Cells are indices into the chunk, and must lie within it.

mod join;
mod nearest;
mod proof;

pub use join::Join;

use crate::answer::{Field, FieldValues, Route};
use crate::cell::{Cell, Offset, Shape};
use crate::error::{Error, Obstacle, bad_option};
use crate::grid::{Grid, Moves};
use crate::mask::Mask;
use crate::proof::Flaw;
use crate::query::depth::depths;
use crate::query::edge;
use crate::query::shore::with_shore;
use crate::rules::{Cost, Flood, Jump, NumberedStart, RuleSpec, Task, limit};
use crate::runtime::{parallel, soft};
use crate::solve::Seeded;

/// A cell, and a value with which it can be reached.
pub type Seed = (usize, f64);

/// A cell, and its number as a start.
type Numbered = (usize, i32);

/// A rule that can run in chunks.
pub enum ChunkRule<'g> {
    /// Borders are exchanged.
    Cost(Cost<'g>),
    /// Outlines are joined, or for a route, borders exchanged.
    Flood(Flood<'g>),
    /// Borders are exchanged.
    Jump(Jump<'g>),
}

/// Evaluates `$body` with the chunk's rule in its own type.
macro_rules! with_rule {
    ($of:expr, $rule:ident => $body:expr) => {
        match $of {
            ChunkRule::Cost($rule) => $body,
            ChunkRule::Flood($rule) => $body,
            ChunkRule::Jump($rule) => $body,
        }
    };
}
use with_rule;

/// What all the kernels of one chunk share.
pub struct Setting {
    /// Where its first cell lies in the whole grid. Errors name cells by that.
    pub corner: Cell,
    /// The columns of the whole grid, past which a chunk with its neighbours' borders may wrap.
    pub cols: usize,
    /// As [`Query::max`](crate::Query::max).
    pub max: Option<f64>,
    /// The most that a kernel uses.
    pub threads: std::num::NonZeroUsize,
}

/// A rule over one chunk, perhaps with its neighbours' borders around it.
pub struct Chunk<'g> {
    rule: ChunkRule<'g>,
    setting: Setting,
}

/// The cells of a mask.
pub fn marked(grid: &Grid) -> Vec<usize> {
    soft::collect(Mask::new(grid, "").cells())
}

impl<'g> Chunk<'g> {
    /// No one stands on the `avoided` cells. The rule's own places to avoid, and its `wrap`, count for nothing.
    pub fn new(mut rule: ChunkRule<'g>, avoided: &[usize], setting: Setting) -> Self {
        with_rule!(&mut rule, rule => {
            rule.grid = rule.grid.clone().wrapped(false);
            rule.grid.avoid(avoided);
        });
        Self { rule, setting }
    }

    fn grid(&self) -> &Grid<'_> {
        with_rule!(&self.rule, rule => rule.grid())
    }

    fn neighbours(&self) -> Moves {
        with_rule!(&self.rule, rule => rule.neighbours())
    }

    fn in_whole(&self, cell: Cell) -> Cell {
        let Setting { corner, cols, .. } = self.setting;
        Cell { row: corner.row + cell.row, col: (corner.col + cell.col) % cols }
    }

    /// Checks the options and the cells, and then does `work` from those of `starts` that can be stood on.
    fn run<T>(&self, starts: &[usize], work: impl FnOnce(&Task) -> Result<T, Error>) -> Result<T, Error> {
        parallel::with_threads(Some(self.setting.threads), || {
            self.refuse_what_needs_the_whole()?;
            with_rule!(&self.rule, rule => rule.validate()).map_err(|mut error| {
                if let Error::BadValue { cell, .. } = &mut error {
                    *cell = self.in_whole(*cell);
                }
                error
            })?;
            let starts = soft::collect(starts.iter().copied().filter(|&cell| self.obstacle(cell).is_none()));
            work(&Task { starts, max: with_rule!(&self.rule, rule => limit(rule, self.setting.max))? })
        })
    }

    fn refuse_what_needs_the_whole(&self) -> Result<(), Error> {
        let option = match &self.rule {
            ChunkRule::Cost(cost) => cost.further_option(),
            ChunkRule::Jump(jump) if !jump.wall_places.0.is_empty() => Some("walls"),
            ChunkRule::Jump(jump) if !jump.links.is_empty() => Some("links"),
            ChunkRule::Jump(jump) => jump.ledges.heights.map(|_| "heights"),
            ChunkRule::Flood(_) => None,
        };
        option.map_or(Ok(()), |option| bad_option(option, "cannot run on a grid in chunks"))
    }

    /// Those that can be stood on, with the lowest numbers first.
    fn numbered(&self, starts: &[Numbered]) -> Vec<NumberedStart> {
        let usable = starts.iter().filter(|&&(cell, _)| self.obstacle(cell).is_none());
        let mut starts = soft::collect(usable.map(|&(cell, number)| NumberedStart { number, cell }));
        starts.sort_unstable_by_key(|start| start.number);
        starts
    }

    fn as_field(&self, values: FieldValues) -> Field {
        Field { shape: self.grid().shape(), values }
    }

    fn flood(&self) -> Result<&Flood<'g>, Error> {
        let ChunkRule::Flood(flood) = &self.rule else { return bad_option("a level", "is for flood only") };
        Ok(flood)
    }

    /// The most rows and columns that one step spans, on a whole grid of this size.
    ///
    /// For a gap in metres, this chunk must have all the rows.
    pub fn reach(&self, rows: usize, cols: usize) -> Result<(usize, usize), Error> {
        self.run(&[], |_| {
            Ok(match &self.rule {
                ChunkRule::Cost(cost) if cost.moves == Moves::Sixteen => (2, 2),
                ChunkRule::Jump(jump) => {
                    let (down, across) = jump.widest_reach(Shape::new(rows, cols));
                    (down.max(1), across.max(1))
                }
                _ => (1, 1),
            })
        })
    }

    /// How far beyond a step's ends the cells decide how steep it is, or whether it crosses a thin line.
    pub fn margin(&self) -> usize {
        if matches!(&self.rule, ChunkRule::Cost(cost) if cost.is_a_walk() || cost.moves == Moves::Any) {
            2
        } else {
            0
        }
    }

    /// The least value and the greatest, unless all is NoData.
    pub fn extremes(&self) -> Option<(f64, f64)> {
        self.grid().avoiding_nothing().extremes()
    }

    /// Why a cell cannot be a start or a goal.
    pub fn obstacle(&self, cell: usize) -> Option<Obstacle> {
        with_rule!(&self.rule, rule => rule.obstacle(cell))
    }

    /// The cells one move from NoData, or from beyond a side that `is_outer`: the top, bottom, left and right.
    pub fn edge(&self, is_outer: [bool; 4]) -> Vec<usize> {
        let (grid, moves) = (self.grid().avoiding_nothing(), self.neighbours());
        let shape = grid.shape();
        let is_missing = |cell: Cell, (down, right): Offset| match shape.shifted(cell, (down, right)) {
            Some(next) => grid.get(next).is_none(),
            None => {
                let (row, col) = (cell.row as isize + down, cell.col as isize + right);
                let is_beyond = [row < 0, row >= shape.rows as isize, col < 0, col >= shape.cols as isize];
                is_beyond.into_iter().zip(is_outer).any(|(is_beyond, is_outer)| is_beyond && is_outer)
            }
        };
        let offsets = moves.offsets().iter().take(Moves::Eight.offsets().len());
        edge::cells(&grid, moves, |cell| offsets.clone().any(|&offset| is_missing(shape.cell(cell), offset)))
    }

    /// The cells that a mask stands for as a start or a goal, with their values.
    pub fn with_shore(&self, mask: &Grid) -> Vec<(usize, f64)> {
        soft::collect(with_shore(&Mask::new(mask, ""), self.grid(), self.neighbours()).entries())
    }

    /// The field from the starts and the seeds, which can be stood on.
    pub fn field(&self, starts: &[usize], seeds: &[Seed]) -> Result<Field, Error> {
        self.run(starts, |task| {
            Ok(self.as_field(with_rule!(&self.rule, rule => rule.field_from(task, seeds))))
        })
    }

    /// The same, with less work where the rule can go on from an `earlier` field of these starts.
    ///
    /// No step may improve that one, but for those from the `woken` cells, and its seeds must have been no better.
    pub fn resumed(
        &self,
        earlier: Field,
        starts: &[usize],
        seeds: &[Seed],
        woken: &[usize],
    ) -> Result<Field, Error> {
        match (&self.rule, earlier.values) {
            (ChunkRule::Cost(cost), FieldValues::F64(field)) if earlier.shape == self.grid().shape() => {
                self.run(&[], |task| {
                    Ok(self.as_field(FieldValues::F64(cost.resumed(task, field, seeds, woken))))
                })
            }
            _ => self.field(starts, seeds),
        }
    }

    /// The straightened route through these cells, whose first has `value`.
    pub fn straight(&self, cells: &[usize], value: f64) -> Result<Route, Error> {
        let refusal = || bad_option("a route to straighten", "must be one of cost");
        let ChunkRule::Cost(cost) = &self.rule else { return refusal() };
        let cells = soft::collect(cells.iter().map(|&cell| self.grid().shape().cell(cell)));
        self.run(&[], |_| cost.straightened_from(cells, value).map_or_else(refusal, Ok))
    }

    /// The fewest steps to each cell, over those that a flood covers at this `level`.
    pub fn steps_below(&self, level: f64, starts: &[usize], seeds: &[Seed]) -> Result<Field, Error> {
        let flood = self.flood()?;
        self.run(starts, |task| {
            Ok(self.as_field(FieldValues::F64(flood.steps_below(level, &task.starts, seeds))))
        })
    }

    /// A best route to `end` from a start or a seed: by [`Chunk::steps_below`] if there is a `level`, or else by cost.
    pub fn leg(
        &self,
        level: Option<f64>,
        starts: &[usize],
        seeds: &[Seed],
        end: usize,
    ) -> Result<Route, Error> {
        self.run(starts, |task| match (&self.rule, level) {
            (ChunkRule::Cost(cost), None) => Ok(cost.leg(task, seeds, end)),
            (ChunkRule::Flood(flood), Some(level)) => Ok(flood.leg_below(level, &task.starts, seeds, end)),
            _ => bad_option("a route in chunks", "is for cost, and for flood at a known level"),
        })
    }

    /// The route along the line that these cells make, if they are pulled taut. The definition prices it and checks it.
    pub fn taut(&self, cells: &[usize]) -> Result<Route, Error> {
        let ChunkRule::Cost(cost) = &self.rule else { return bad_option("a line", "is for cost only") };
        let cells = soft::collect(cells.iter().map(|&cell| self.grid().shape().cell(cell)));
        self.run(&[], |_| Ok(cost.pulled_taut(&cells).ok_or(Flaw::IllegalLine)?))
    }

    /// What a [`Join`] needs to know of this chunk's flood.
    pub fn outline(&self, starts: &[usize]) -> Result<Vec<f64>, Error> {
        let flood = self.flood()?;
        self.run(starts, |task| Ok(flood.outline(&task.starts).packed()))
    }

    /// The flood's field, or its depth, from the levels that a [`Join`] found on the rim.
    pub fn finish(&self, starts: &[usize], on_rim: &[f64], as_depth: bool) -> Result<Field, Error> {
        let flood = self.flood()?;
        self.run(starts, |task| {
            let levels = flood.field_from(task, &flood.seeds_on_rim(on_rim));
            Ok(self.as_field(if as_depth { depths(&flood.grid, &levels, task.max) } else { levels }))
        })
    }
}
