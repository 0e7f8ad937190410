//! What can be read from either search, once it is over.

pub(super) trait FinishedSearch {
    fn counts(&self) -> Vec<i32>;

    fn at_goal(&self) -> Option<i32>;

    /// The cells from the goal that it found back to a start.
    fn back_from_goal(&self) -> Option<Vec<usize>>;
}
