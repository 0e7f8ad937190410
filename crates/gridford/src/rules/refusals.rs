//! The checks of options and values that several rules share.

use crate::error::{Error, bad_option};
use crate::grid::{Grid, Moves};

pub(super) fn refuse_infinite_heights(grid: &Grid) -> Result<(), Error> {
    if grid.is_integral() || grid.extremes().is_none_or(|(low, high)| low.is_finite() && high.is_finite()) {
        return Ok(());
    }
    grid.refuse_values(None, f64::is_infinite, "a height must be finite")
}

pub(crate) fn refuse_unless_zero_or_more<const N: usize>(
    options: [(&'static str, f64); N],
) -> Result<(), Error> {
    match options.into_iter().find(|&(_, value)| !(value.is_finite() && value >= 0.0)) {
        Some((option, value)) if value.is_finite() => {
            bad_option(option, format!("must be 0 or more, not {value}"))
        }
        Some((option, value)) => bad_option(option, format!("must be finite, not {value}")),
        None => Ok(()),
    }
}

pub(super) fn refuse_bad_speed(speed: f64) -> Result<(), Error> {
    if speed.is_finite() && speed > 0.0 {
        Ok(())
    } else {
        bad_option("speed", format!("must be finite and more than 0, not {speed}"))
    }
}

pub(super) fn refuse_moves_of_cost(moves: Moves) -> Result<(), Error> {
    match moves {
        Moves::Four | Moves::Eight => Ok(()),
        Moves::Sixteen => bad_option("moves", "16 is for cost only"),
        Moves::Any => bad_option("moves", "any is for cost and tide only"),
    }
}
