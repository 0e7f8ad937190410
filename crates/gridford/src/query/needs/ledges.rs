//! The least climb or drop that opens a route. Each route that is found shows a limit that will do, and the limit is
//! narrowed down from there.

use crate::answer::{Needs, Route};
use crate::rules::Ledges;

/// Limits are offered in thousandths of the heights' unit.
const PER_UNIT: f64 = 1000.0;

/// A greater climb if that is enough, or else a greater drop, or else both. `route_with` lists the cells of a route
/// against the way of travel if it `is_reversed`.
pub fn least_limits<'g>(
    ledges: Ledges<'g>,
    is_reversed: bool,
    route_with: impl Fn(Ledges<'g>) -> Route,
) -> Option<Needs> {
    let heights = ledges.limited()?;
    // The greatest rise and the greatest fall of a route.
    let extremes = |climb: f64, drop: f64| {
        let route = Some(route_with(Ledges { climb, drop, ..ledges })).filter(Route::is_reachable)?;
        let rises = route.steps().filter_map(|step| Some(heights.get(step[1])? - heights.get(step[0])?));
        let [up, down] = rises.fold([0.0_f64; 2], |[up, down], rise| [up.max(rise), down.max(-rise)]);
        Some(if is_reversed { [down, up] } else { [up, down] })
    };
    extremes(f64::INFINITY, f64::INFINITY)?;
    let least_climb = |drop| least(ledges.climb, |climb| Some(extremes(climb, drop)?[0]));
    let least_drop = |climb| least(ledges.drop, |drop| Some(extremes(climb, drop)?[1]));
    if let climb @ Some(_) = least_climb(ledges.drop) {
        return Some(Needs::Ledges { climb, drop: None });
    }
    if let drop @ Some(_) = least_drop(ledges.climb) {
        return Some(Needs::Ledges { climb: None, drop });
    }
    let climb = least_climb(f64::INFINITY)?;
    Some(Needs::Ledges { climb: Some(climb), drop: least_drop(climb) })
}

/// `used_within` gives how much of a limit some route uses.
fn least(too_low: f64, used_within: impl Fn(f64) -> Option<f64>) -> Option<f64> {
    let used = too_low.is_finite().then(|| used_within(f64::INFINITY))??;
    let (mut too_low, mut enough) = ((too_low * PER_UNIT).floor(), (used * PER_UNIT).ceil());
    // Among whole heights, what a route uses is often the least already.
    for is_just_under in [true, false].into_iter().cycle() {
        let trial = if is_just_under { enough - 1.0 } else { enough.midpoint(too_low).floor() };
        if trial <= too_low || trial >= enough {
            break;
        }
        match used_within(trial / PER_UNIT) {
            Some(used) => enough = trial.min((used * PER_UNIT).ceil()),
            None => too_low = trial,
        }
    }
    Some(if enough.is_finite() { enough / PER_UNIT } else { used })
}
