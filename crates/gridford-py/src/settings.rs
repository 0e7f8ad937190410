//! Each rule's keywords.

use gridford_io::TideOptions;
use gridford_io::internal::{
    CORNERS, CURVES, CostSettings, FloodSettings, GivenPlace, JumpSettings, LEADS, Limit, MOVES,
    MOVES_OF_COST, QuerySettings, REACHES, Scene, Settings, TableSettings, TableSource, TideSettings,
    TimeKind, count_of, is_a_fill,
};
use numpy::PyReadonlyArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::keywords::{Keywords, required};
use crate::wording::raised;

pub fn of_queries(given: &Keywords, settings: &Settings) -> PyResult<QuerySettings> {
    settings.check_manner(given.get("pairs").is_some(), given.switch("no_route")?).map_err(raised)?;
    Ok(QuerySettings {
        snap: given.switch("snap")?,
        no_route: given.switch("no_route")?,
        verify: given.switch("verify")?,
        max: given.parsed("max")?.map(|max: Limit| max.under(settings)).transpose().map_err(raised)?,
    })
}

pub fn of_rule(rule: &str, given: &Keywords) -> PyResult<Settings> {
    Ok(match rule {
        "jump" => Settings::Jump(JumpSettings {
            gap: required("gap", given.parsed("gap")?)?,
            reach: given.choice("reach", REACHES)?,
            ground: given.parsed("ground")?,
            moves: given.choice("moves", MOVES)?,
        }),
        "teleport" => Settings::Teleport(required("leads", given.choice("leads", LEADS)?)?),
        "tide" => Settings::Tide(TideSettings {
            level: given.parsed("level")?,
            rise: given.parsed("rise")?,
            speed: given.parsed("speed")?,
            draft: given.parsed("draft")?,
            on_foot: given.switch("on_foot")?,
            wade: given.parsed("wade")?,
            margin: given.parsed("margin")?,
            positive_down: given.switch("positive_down")?,
            height_unit: given.parsed("height_unit")?,
            moves: given.choice("moves", MOVES)?,
            corners: given.choice("corners", CORNERS)?,
            no_heuristic: given.switch("no_heuristic")?,
            closes: given.get("closes").is_some(),
            last_safe: given.switch("last_safe")?,
            table: Box::new(of_table(given)?),
        }),
        "flood" => Settings::Flood(FloodSettings {
            ridge: given.switch("ridge")?,
            fills: fills(given)?,
            moves: given.choice("moves", MOVES)?,
            wrap: given.optional_switch("wrap")?,
        }),
        "cost" => Settings::Cost(CostSettings {
            moves: required("moves", given.choice("moves", MOVES_OF_COST)?)?,
            corners: given.choice("corners", CORNERS)?,
            wrap: given.optional_switch("wrap")?,
            friction: given.text("friction")?,
            walk: given.switch("walk")?,
            height_unit: given.parsed("height_unit")?,
            max_slope: given.parsed("max_slope")?,
            reverse: given.switch("reverse")?,
            no_heuristic: given.switch("no_heuristic")?,
        }),
        _ => return Err(PyValueError::new_err(format!("{rule} is not a rule"))),
    })
}

fn fills(given: &Keywords) -> PyResult<bool> {
    let starts = given.get("start").map(|starts| starts.try_iter()).transpose()?.into_iter().flatten();
    let mut names =
        starts.filter_map(|start| start.ok()?.cast::<PyString>().ok()?.to_cow().ok()?.parse().ok());
    Ok(names.any(|place| is_a_fill(&GivenPlace::Place(place), given.get("max").is_some())))
}

/// The `moves` and `wrap` that a scene has, whether they were given or depend on its grid.
pub fn settled(Scene { settings, raster, .. }: &Scene) -> Settled {
    Settled { moves: settings.moves(raster).map(count_of), wrap: settings.wraps(raster) }
}

#[derive(IntoPyObject)]
pub struct Settled {
    moves: Option<usize>,
    wrap: bool,
}

fn of_table(given: &Keywords) -> PyResult<TableSettings> {
    let mut reading = TideOptions::default();
    reading.column = given.text("table_column")?;
    reading.unit = given.parsed("table_unit")?;
    reading.date_order = given.parsed("date_order")?;
    reading.time_zone = given.text("time_zone")?;
    Ok(TableSettings {
        source: given.get("table").map(table_source).transpose()?,
        reading,
        curve: given.choice("curve", CURVES)?,
        datum_offset: given.parsed("datum_offset")?,
        depart: given.text("depart")?,
        arrive_by: given.text("arrive_by")?,
        windows: given.switch("windows")?,
    })
}

/// A path, or what `gridford._tables.Rows` holds.
fn table_source(table: &Bound<'_, PyAny>) -> PyResult<TableSource> {
    if table.is_instance_of::<PyString>() {
        return table.extract().map(TableSource::File);
    }
    let (times, levels, kind): (PyReadonlyArray1<f64>, PyReadonlyArray1<f64>, String) = table.extract()?;
    let kind = match kind.as_str() {
        "wall clock" => TimeKind::WallClock,
        "unix" => TimeKind::Unix,
        "mixed offsets" => TimeKind::MixedOffsets,
        _ => TimeKind::Seconds,
    };
    Ok(TableSource::Rows { times: times.as_array().to_vec(), levels: levels.as_array().to_vec(), kind })
}
