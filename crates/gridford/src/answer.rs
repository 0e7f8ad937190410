//! What a rule answers.

/// The best value of every cell, row after row, in the type that suits the rule.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum FieldValues {
    /// Counts, with -1 where unreached.
    I32(Vec<i32>),
    /// Levels, with NaN where unreached.
    F32(Vec<f32>),
    /// Levels or times, with NaN where unreached.
    F64(Vec<f64>),
}
