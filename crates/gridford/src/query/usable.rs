//! Where starts and goals can be moved to. A row is looked through once, when a snap first needs it.

use std::ops::Range;
use std::sync::OnceLock;

use crate::cell::Cell;
use crate::grid::{Vantage, runs};
use crate::place::Role;
use crate::rules::RuleSpec;
use crate::runtime::soft;

/// The runs of usable cells in each row.
type UsableRuns = Vec<OnceLock<Vec<Range<u32>>>>;

#[derive(Default)]
pub(super) struct UsableCells {
    starts: OnceLock<UsableRuns>,
    goals: OnceLock<UsableRuns>,
}

impl UsableCells {
    /// The nearest on the ground. It must be asked about one rule only.
    pub fn nearest(&self, rule: &impl RuleSpec, role: Role, point: (i64, i64)) -> Option<Cell> {
        let grid = rule.grid();
        let rows = if role == Role::Start { &self.starts } else { &self.goals };
        let rows = rows.get_or_init(|| soft::filled(grid.rows(), OnceLock::new()));
        let look_through = |row: usize| {
            let (first, mut values) = (row * grid.cols(), soft::zeros::<f64>(grid.cols()));
            grid.read(first, &mut values);
            let is_usable =
                |(cell, value): (usize, f64)| !value.is_nan() && rule.obstacle_as(cell, role).is_none();
            runs(0, (first..).zip(values).map(is_usable))
        };
        let vantage = Vantage::new(grid.spacing(), (grid.rows(), grid.cols()), point);
        vantage
            .nearest(0..grid.rows(), |row| rows[row].get_or_init(|| look_through(row)))
            .map(|found| found.1)
    }
}
