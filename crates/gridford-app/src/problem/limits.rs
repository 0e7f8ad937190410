//! Puts the limit and the levels of contours into the rule's own unit, or refuses theirs.

use gridford_io::internal::Mention;
use gridford_io::internal::number::duration;

use super::{Inputs, Problem, RuleSettings};
use crate::options::{Journey, Limit};
use crate::prelude::*;

impl Journey {
    /// The first of `max` and `levels` that has such a value.
    fn first_with(&self, is_such: impl Fn(&Limit) -> bool) -> Option<Mention> {
        let levels = self.levels.iter().flat_map(|levels| &levels.0).map(|level| ("levels", level));
        self.max.iter().map(|max| ("max", max)).chain(levels).find(|it| is_such(it.1)).map(|it| option(it.0))
    }

    pub(crate) fn first_duration(&self) -> Option<Mention> {
        self.first_with(|limit| limit.is_duration)
    }

    fn first_height(&self) -> Option<Mention> {
        self.first_with(|limit| limit.height.is_some())
    }

    pub(crate) fn check_units(&self, rule: &dyn RuleSettings) -> RunResult {
        if let Some(limit) = self.first_duration().filter(|_| !rule.is_in_seconds()) {
            let only = "values are seconds only for a walk whose model is timed, or for tide with a speed";
            return Err(message!("{} is a duration, but {only}", limit).into());
        }
        let Some(limit) = self.first_height().filter(|_| !rule.is_in_heights()) else { return Ok(()) };
        let advice =
            if rule.is_in_seconds() { "minutes are written as in 90min" } else { "give a bare number" };
        Err(message!("{} is a length, but values are heights only for flood; {advice}", limit).into())
    }
}

impl Inputs<'_> {
    /// Puts those that are heights into the unit of the grid's.
    pub(crate) fn settle_heights(&mut self) -> RunResult {
        let Some(limit) = self.journey.first_height() else { return Ok(()) };
        let unit = self.raster.unit_of_heights().map_err(|doubt| {
            RunError::about(
                &self.raster,
                message!("{doubt}; give {} as a bare number, in the grid's own unit", limit),
            )
        })?;
        let Journey { max, levels, .. } = &mut self.journey;
        let limits = max.iter_mut().chain(levels.iter_mut().flat_map(|levels| &mut levels.0));
        limits.for_each(|limit| limit.settle(unit.metres()));
        Ok(())
    }

    /// In the unit of the rule's values, ascending, and each once. There are none unless they were given.
    pub(crate) fn levels(&self) -> Vec<f64> {
        let mut levels = Vec::from_iter(self.journey.levels.iter().flat_map(|it| &it.0).map(|it| it.value));
        levels.sort_by(f64::total_cmp);
        levels.dedup();
        levels
    }

    /// Whether higher values are better.
    pub(crate) fn is_a_ridge(&self) -> bool {
        self.manifest.has("ridge")
    }

    /// The levels, from the one that holds least to the one that holds most.
    pub(crate) fn levels_from_best(&self) -> Vec<f64> {
        let mut levels = self.levels();
        if self.is_a_ridge() {
            levels.reverse();
        }
        levels
    }
}

impl Problem<'_> {
    /// One of the levels, with the unit that it was given. A bare number of seconds may have been meant as hours.
    pub(crate) fn level_in_words(&self, level: f64) -> String {
        let Journey { levels, max, .. } = &self.inputs.journey;
        match levels.iter().flat_map(|levels| &levels.0).chain(max).find(|limit| limit.value == level) {
            Some(Limit { is_duration: true, .. }) => {
                duration(level).trim_end_matches(" 0 min").trim_end_matches(" 0 s").into()
            }
            Some(Limit { height: Some(height), .. }) => height.to_string(),
            _ if self.rule.is_in_seconds() => format!("{} s", plain(level)),
            _ => plain(level),
        }
    }
}
