//! How a run ends.

use gridford::Answer;
use gridford_app::{Cause, RunError};

/// The exit status.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// There is an answer.
    #[default]
    Answer = 0,
    /// The answer is that there is no route.
    NoRoute = 1,
    /// The input is bad, memory ran out, or a write failed.
    BadInput = 2,
    /// The checker refused the answer.
    Unproven = 3,
}

impl Status {
    pub(crate) fn of(answer: &Answer) -> Self {
        let is_cut_off = answer.route.as_ref().is_some_and(|route| !route.is_reachable());
        if is_cut_off { Self::NoRoute } else { Self::Answer }
    }

    pub(crate) fn of_error(error: &RunError) -> Self {
        if error.cause == Cause::Unproven { Self::Unproven } else { Self::BadInput }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_proof_exits_with_3() {
        let error = RunError::of_engine(gridford::Error::Unproven("cell 0,1 is too low".into()), "dem.tif");
        assert_eq!(Status::of_error(&error) as u8, 3);
        assert!(
            error.message.in_rust().starts_with("dem.tif: the answer failed its proof: cell 0,1 is too low")
        );
    }
}
