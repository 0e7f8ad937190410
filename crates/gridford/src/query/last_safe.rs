//! The latest moment at which a walker can leave each cell, and still reach a goal.

use crate::answer::FieldValues;
use crate::error::{Error, bad_option};
use crate::proof::check_field;
use crate::rules::{Cost, Flood, Jump, LastSafe, Passage, Task, Teleport, Tide};
use crate::runtime::soft;
use crate::solve;

pub(super) trait HasLastSafe {
    fn last_safe(&self, _goals: &[usize], _verify: bool) -> Result<FieldValues, Error> {
        refused()
    }
}

fn refused() -> Result<FieldValues, Error> {
    bad_option("last_safe", "is for a walker on rising water only")
}

impl HasLastSafe for Cost<'_> {}
impl HasLastSafe for Flood<'_> {}
impl HasLastSafe for Jump<'_> {}
impl HasLastSafe for Passage<'_> {}
impl HasLastSafe for Teleport<'_> {}

impl HasLastSafe for Tide<'_> {
    fn last_safe(&self, goals: &[usize], verify: bool) -> Result<FieldValues, Error> {
        if !self.on_foot {
            return refused();
        }
        let times = FieldValues::F64(solve::last_safe(self, goals));
        if verify {
            let task = Task { starts: soft::copy(goals), max: f64::INFINITY };
            check_field(&LastSafe(self), &task, |cell| times.get(cell), |_| None)?;
        }
        Ok(times)
    }
}
