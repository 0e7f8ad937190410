//! Proves a row of a matrix against the proven field of its site.

use super::Flaw;
use crate::rules::Definition;

/// Each of `values` must be the field's best at its site, and NaN if the field reaches none of it within `max`.
pub(crate) fn check_row(
    rule: &impl Definition,
    max: f64,
    field: impl Fn(usize) -> Option<f64>,
    sites: &[&[usize]],
    values: &[f64],
) -> Result<(), Flaw> {
    let is_close = |value: f64, right: f64| (value - right).abs() <= rule.tolerance() * right.abs();
    for (site, &claimed) in sites.iter().zip(values) {
        let claimed = Some(claimed).filter(|value| !value.is_nan());
        let best = rule.best_of(site.iter().filter_map(|&cell| field(cell)));
        let is_right = match (claimed, best) {
            (Some(claimed), Some(best)) => is_close(claimed, best),
            // A sum that is mirrored may round to the other side of the limit.
            (Some(value), None) | (None, Some(value)) => rule.tolerance() > 0.0 && is_close(value, max),
            (None, None) => true,
        };
        if !is_right {
            return Err(Flaw::NotBest { claimed, best });
        }
    }
    Ok(())
}
