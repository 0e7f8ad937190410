//! Last safe moments with no journey. Every query has starts, so the goals stand in for them.

use gridford::{Answer, Error, Places, Query, Role};

use super::{Failure, QuerySettings};

impl QuerySettings {
    /// Its answer must go through [`without_journey`].
    pub fn escape_query(self, goals: Places) -> Result<Query, Failure> {
        if self.max.is_some() {
            return Err(Failure::new("--max limits a journey, and has no bearing on --last-safe"));
        }
        Ok(self.query(goals.clone()).to(goals).max(0.0).explain(false).last_safe(true))
    }
}

/// Takes out all that speaks of the stand-ins.
pub fn without_journey(mut outcome: Result<Answer, Error>) -> Result<Answer, Error> {
    match &mut outcome {
        Ok(answer) => {
            (answer.route, answer.field) = (None, None);
            answer.starts.clear();
            answer.snaps.retain(|snap| snap.role != Role::Start);
        }
        Err(Error::Unusable { role: role @ Role::Start, .. } | Error::NoPlace(role)) => *role = Role::Goal,
        Err(_) => {}
    }
    outcome
}
