//! Which options for areas go together.

use crate::options::{Manifest, Output};
use crate::prelude::*;
use crate::problem::Inputs;

/// Whether patches are wanted, and nothing that has a start.
pub(crate) fn needs_no_search(given: &Manifest) -> bool {
    let has_no_start = |output| matches!(output, Output::Patches | Output::Gaps | Output::Picture);
    given.wants_patches()
        && given.outputs.iter().all(|wanted| has_no_start(wanted.0))
        && given.first_of(&["start", "goal", "network"]).is_none()
}

/// It needs no grid.
pub(crate) fn check(given: &Manifest) -> Result<(), Message> {
    let (levels, contours) = (option("levels"), option("contours").on());
    if given.has("levels") && !given.wants_any(&[Output::Contours, Output::Picture]) {
        return Err(message!("{} needs {} or {} to show them", levels, contours, option("picture").on()));
    }
    if given.wants(Output::Contours) && given.first_of(&["levels", "max", "nearest"]).is_none() {
        return Err(message!("{} needs {}, the values at which to cut the field", contours, levels));
    }
    match given.first_of(&["max", "levels", "verify", "snap", "no_route"]).filter(|_| needs_no_search(given))
    {
        Some(stray) => Err(message!("{} is for a journey or a field, and has no bearing on patches", stray)),
        None => Ok(()),
    }
}

/// A contour beyond the limit would only be that of the limit, under a wrong level.
pub(crate) fn check_levels(inputs: &Inputs) -> Result<(), Message> {
    match inputs.levels().last().zip(inputs.max()).filter(|&(&level, max)| level > max) {
        Some((&level, max)) => {
            let (levels, max) = (option("levels"), option("max").number(max));
            Err(message!("{} go up to {}, but nothing is reached beyond {}", levels, plain(level), max))
        }
        None => Ok(()),
    }
}
