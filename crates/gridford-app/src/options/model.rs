//! A walk's model of slopes: one that has a name, a table's file, or rows that are in memory.

use std::path::PathBuf;

use gridford::{Error, SlopeModel, SlopeTable, WalkUnit};
use gridford_io::Encoding;
use gridford_io::internal::{PerSlope, SlopeRows, read_slopes};

use super::{FromValue, Kind, Value};
use crate::prelude::*;

#[derive(Default)]
pub struct Model {
    /// That of a table is known only once it is loaded.
    pub chosen: SlopeModel,
    file: Option<PathBuf>,
    rows: Option<SlopeRows>,
}

impl Model {
    /// `steepest` is the walk's limit, as the rise over the run.
    pub(crate) fn load(
        &mut self,
        steepest: f64,
        encoding: Option<Encoding>,
        diagnostics: &dyn Diagnostics,
    ) -> RunResult {
        if let Some(path) = &self.file {
            let (rows, notes) = read_slopes(path, encoding)?;
            diagnostics.notes(notes);
            self.rows = Some(rows);
        }
        if let Some(rows) = &self.rows {
            self.chosen = SlopeModel::Table(
                table_of(rows, steepest).map_err(|error| RunError::of_engine(error, "model"))?,
            );
        }
        Ok(())
    }

    pub(crate) fn rows_of_its_file(&self) -> Option<SlopeRows> {
        self.file.as_ref().and_then(|_| self.rows.clone())
    }

    pub(crate) fn why_no_route(&self) -> String {
        let cause = format!("Every way has a slope that {} does not allow.", self.name());
        // A table may close slopes within its range too.
        let Some(range) = self.chosen.range().filter(|_| self.rows.is_none()) else { return cause };
        let (per_cent, degrees) = (100.0 * range.end(), libm::atan(*range.end()).to_degrees());
        format!("{cause} It covers slopes of up to {per_cent:.0}%, or {degrees:.0}°.")
    }

    /// As a sentence has it.
    pub(crate) fn name(&self) -> String {
        let named = SlopeModel::NAMED.iter().find(|named| named.1 == self.chosen);
        named.map_or("the model".into(), |named| format!("the model {}", named.0))
    }
}

fn table_of(SlopeRows { holds, rows }: &SlopeRows, steepest: f64) -> Result<SlopeTable, Error> {
    // A function is sampled at every slope, but need make sense only on those that can be walked.
    let is_idle = |slope: f64, cost: f64| slope.abs() > steepest.next_up() && (cost < 0.0 || cost.is_nan());
    let costs =
        rows.iter().map(|&(slope, cost)| (slope, if is_idle(slope, cost) { f64::INFINITY } else { cost }));
    let of_costs = |unit| SlopeTable::of_costs(&Vec::from_iter(costs), unit);
    match holds {
        PerSlope::MetresPerSecond => SlopeTable::of_speeds(rows),
        PerSlope::Seconds => of_costs(WalkUnit::Seconds),
        PerSlope::JoulesPerKilogram => of_costs(WalkUnit::JoulesPerKilogram),
        PerSlope::Cost => of_costs(WalkUnit::Unnamed),
    }
}

impl FromValue for Model {
    const KIND: Kind = Kind::Model;

    fn from_value(value: Value) -> Result<Self, Message> {
        if let Value::Slopes(rows) = value {
            return Ok(Self { rows: Some(rows), ..Self::default() });
        }
        let path = value.path()?;
        match SlopeModel::NAMED.iter().find(|named| path.as_os_str().eq_ignore_ascii_case(named.0)) {
            Some((_, model)) => Ok(Self { chosen: model.clone(), ..Self::default() }),
            None if path.exists() => Ok(Self { file: Some(path), ..Self::default() }),
            None => {
                let names = Vec::from_iter(SlopeModel::NAMED.iter().map(|named| named.0)).join(", ");
                Err(format!("there is no such file, and the models are {names}").into())
            }
        }
    }
}
