//! Each rule's keywords.

use gridford_io::front::{
    CORNERS, CostSettings, FloodSettings, JumpSettings, LEADS, MOVES, MOVES_OF_COST, QuerySettings, REACHES,
    Settings, TideSettings,
};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::keywords::{Keywords, required};

pub fn of_queries(given: &Keywords) -> PyResult<QuerySettings> {
    Ok(QuerySettings {
        snap: given.switch("snap")?,
        no_route: given.switch("no_route")?,
        verify: given.switch("verify")?,
        max: given.parsed("max")?,
    })
}

pub fn of_rule(rule: &str, given: &Keywords) -> PyResult<Settings> {
    let moves = |choices| required("moves", given.choice("moves", choices)?);
    Ok(match rule {
        "jump" => Settings::Jump(JumpSettings {
            gap: required("gap", given.parsed("gap")?)?,
            reach: given.choice("reach", REACHES)?,
            ground: given.parsed("ground")?,
            moves: moves(MOVES)?,
        }),
        "teleport" => Settings::Teleport(required("leads", given.choice("leads", LEADS)?)?),
        "tide" => Settings::Tide(TideSettings {
            level: required("level", given.parsed("level")?)?,
            rise: given.parsed("rise")?,
            speed: given.parsed("speed")?,
            draft: given.parsed("draft")?,
            on_foot: given.switch("on_foot")?,
            wade: given.parsed("wade")?,
            height_unit: given.parsed("height_unit")?,
            moves: moves(MOVES)?,
            corners: given.choice("corners", CORNERS)?,
            no_heuristic: given.switch("no_heuristic")?,
        }),
        "flood" => Settings::Flood(FloodSettings {
            ridge: given.switch("ridge")?,
            moves: moves(MOVES)?,
            wrap: given.switch("wrap")?,
        }),
        "cost" => Settings::Cost(CostSettings {
            moves: moves(MOVES_OF_COST)?,
            corners: given.choice("corners", CORNERS)?,
            wrap: given.switch("wrap")?,
            friction: given.text("friction")?,
            walk: given.switch("walk")?,
            height_unit: given.parsed("height_unit")?,
            reverse: given.switch("reverse")?,
            no_heuristic: given.switch("no_heuristic")?,
        }),
        _ => return Err(PyValueError::new_err(format!("{rule} is not a rule"))),
    })
}
