//! The latest moment at which a walker can leave each cell, and still reach a goal.

use crate::answer::FieldValues;
use crate::error::{Error, bad_option};
use crate::proof::check_field;
use crate::rules::{Cost, Flood, Jump, Passage, Retreat, Task, Teleport, Tide};
use crate::runtime::soft;
use crate::solve;

pub(super) trait LastSafe {
    fn last_safe(&self, _goals: &[usize], _verify: bool) -> Result<FieldValues, Error> {
        refused()
    }
}

fn refused() -> Result<FieldValues, Error> {
    bad_option("last_safe", "is for a walker on rising water only")
}

impl LastSafe for Cost<'_> {}
impl LastSafe for Flood<'_> {}
impl LastSafe for Jump<'_> {}
impl LastSafe for Passage<'_> {}
impl LastSafe for Teleport<'_> {}

impl LastSafe for Tide<'_> {
    fn last_safe(&self, goals: &[usize], verify: bool) -> Result<FieldValues, Error> {
        if !self.on_foot {
            return refused();
        }
        let times = FieldValues::F64(solve::last_safe(self, goals));
        if verify {
            let task = Task { starts: soft::copy(goals), max: f64::INFINITY };
            check_field(&Retreat(self), &task, |cell| times.get(cell), |_| None)?;
        }
        Ok(times)
    }
}
