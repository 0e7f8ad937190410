//! Makes a grid's values those that its rule takes, or refuses them.

use super::beside::refuse_ambiguous;
use super::marks::{hide_voids, refuse_closing_marks, refuse_greatest_float, refuse_marks};
use super::{Failure, Notice, Settings};
use crate::Raster;

/// A rule that takes heights gets them with no voids, and counting upwards.
pub(super) fn ready_values(
    raster: &mut Raster,
    second: Option<&Raster>,
    settings: &Settings,
    tell: &mut dyn FnMut(Notice),
) -> Result<(), Failure> {
    if let Some(ambiguity) = &raster.meaning.ambiguity {
        return Err(Failure::new(format!("{}: {ambiguity}", raster.name)));
    }
    second.into_iter().try_for_each(refuse_ambiguous)?;
    refuse_booleans(raster, second, settings)?;
    match settings {
        // On a plain grid, a flood compares numbers that may be of any kind.
        Settings::Flood(_) if !raster.is_map() => {}
        Settings::Flood(_) => ready_heights(raster, tell)?,
        Settings::Cost(cost) if cost.walk => {
            let advice = "make them NaN or infinite, or declare them as that grid's own NoData value";
            second.into_iter().try_for_each(|slowdown| refuse_greatest_float(slowdown, advice))?;
            ready_heights(raster, tell)?;
        }
        Settings::Tide(tide) if tide.closes => {
            hide_voids(raster, tell);
            second.into_iter().try_for_each(refuse_closing_marks)?;
        }
        Settings::Tide(tide) => {
            raster.meaning.points_down |= tide.positive_down;
            ready_heights(raster, tell)?;
        }
        Settings::Cost(_) | Settings::Jump(_) => {
            return refuse_greatest_float(
                raster,
                "if they do, give that value to --nodata, and if not, --nodata none",
            );
        }
        Settings::Teleport(_) => return Ok(()),
    }
    Ok(raster.count_upwards()?)
}

fn ready_heights(raster: &mut Raster, tell: &mut dyn FnMut(Notice)) -> Result<(), Failure> {
    hide_voids(raster, tell);
    refuse_marks(raster)
}

/// True could be a wall as well as open ground, and False would be free.
fn refuse_booleans(raster: &Raster, second: Option<&Raster>, settings: &Settings) -> Result<(), Failure> {
    const NO_HEIGHTS: &str = "no heights; give them to --avoid, or save numbers";
    const NO_FRICTION: &str =
        "no friction; say what each costs, as in --friction 1=1,0=inf where True is open ground";

    let [own, beside] = match settings {
        Settings::Cost(cost) => {
            let friction = cost.friction.is_none().then_some(NO_FRICTION);
            if cost.walk { [Some(NO_HEIGHTS), friction] } else { [friction, None] }
        }
        Settings::Tide(_) => [Some(NO_HEIGHTS), Some("no times; save seconds")],
        _ => [None, None],
    };
    let mut grids = [(Some(raster), own), (second, beside)].into_iter();
    match grids.find_map(|(grid, why)| grid.filter(|grid| grid.number_type == "bool").zip(why)) {
        Some((grid, why)) => Err(Failure::new(format!("{}: it holds booleans, which are {why}", grid.name))),
        None => Ok(()),
    }
}
