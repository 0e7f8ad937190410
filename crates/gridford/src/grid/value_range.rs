//! The range of some values.

/// Of the cells that are not NoData. Where there are none, the least is +∞ and the greatest are -∞.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ValueRange {
    pub least: f64,
    pub greatest: f64,
    /// The greatest that is not +∞.
    pub greatest_finite: f64,
}

impl ValueRange {
    pub const OF_NOTHING: Self =
        Self { least: f64::INFINITY, greatest: f64::NEG_INFINITY, greatest_finite: f64::NEG_INFINITY };

    /// Adding zero turns -0 into 0, so that the order of the cells does not matter.
    pub fn with(self, other: Self) -> Self {
        Self {
            least: self.least.min(other.least) + 0.0,
            greatest: self.greatest.max(other.greatest) + 0.0,
            greatest_finite: self.greatest_finite.max(other.greatest_finite) + 0.0,
        }
    }
}
