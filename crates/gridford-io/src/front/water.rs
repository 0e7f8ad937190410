//! A tide table on the grid's own datum and unit, with the times that the user named.

use gridford::{Curve, TideTable};

use super::{Failure, Notice, TableSettings, TableSource};
use crate::tides::tides_of_rows;
use crate::wording::{counted, quoted};
use crate::{HeightUnit, Tides, read_tides};

/// More warnings than these would bury the answer.
const LISTED_GAPS: usize = 3;

/// All times are on the table's own scale.
pub struct Water {
    /// As it was read.
    pub(crate) tides: Tides,
    pub(crate) table: TideTable,
    pub(crate) curve: Curve,
    /// That of the grid's heights, and so of `table` and `offset`.
    pub(crate) unit: HeightUnit,
    /// The height of the table's zero above the grid's.
    pub(crate) offset: f64,
    /// No one leaves before this.
    pub(crate) earliest: f64,
    /// Values count from here. It is `earliest`, until a later departure is found.
    pub(crate) depart: f64,
    pub(crate) arrive_by: Option<f64>,
}

impl Water {
    /// `None` without a table. `unit` is that of the grid's heights.
    pub(super) fn new(
        settings: &TableSettings,
        unit: HeightUnit,
        tell: &mut dyn FnMut(Notice),
    ) -> Result<Option<Self>, Failure> {
        let mut tides = match &settings.source {
            None => return Ok(None),
            Some(TableSource::File(path)) => read_tides(path, &settings.reading)?,
            Some(TableSource::Rows { times, levels, kind }) => {
                tides_of_rows("table", times.clone(), levels.clone(), *kind, &settings.reading)?
            }
        };
        tides.notes.drain(..).map(Notice::Note).for_each(tell);
        let offset = settings.datum_offset.map_or(0.0, |offset| offset.in_units_of(unit.metres()));
        if !offset.is_finite() {
            return Err(Failure::new(format!("--datum-offset must be finite, not {offset}")));
        }
        let scale = tides.unit.metres() / unit.metres();
        let levels = tides.levels.iter().map(|level| level * scale + offset).collect();
        let curve =
            settings.curve.unwrap_or(if tides.are_highs_and_lows { Curve::Cosine } else { Curve::Linear });
        let table = TideTable::new(tides.times.clone(), levels, curve)
            .map_err(|error| Failure::new(format!("{}: {error}", tides.name)))?;

        let moment = |flag, text: &Option<String>| {
            text.as_deref().map(|text| moment(flag, text, &tides, table.span())).transpose()
        };
        let earliest = moment("--depart", &settings.depart)?.unwrap_or(table.span().0);
        let arrive_by = moment("--arrive-by", &settings.arrive_by)?;
        if arrive_by.is_some_and(|arrive_by| arrive_by < earliest) {
            return Err(Failure::new("--arrive-by is earlier than --depart"));
        }
        Ok(Some(Self { tides, table, curve, unit, offset, earliest, depart: earliest, arrive_by }))
    }

    pub(crate) fn end(&self) -> f64 {
        self.table.span().1
    }

    /// Warns of the gaps on which an answer rests that used the table `during` this span.
    pub(crate) fn warn_of_gaps(&self, during: (f64, f64), tell: &mut dyn FnMut(Notice)) {
        let Tides { name, clock, gaps, .. } = &self.tides;
        let mut gaps = gaps.iter().filter(|gap| gap.0 < during.1 && gap.1 > during.0);
        for gap in gaps.by_ref().take(LISTED_GAPS) {
            let [from, until] = [gap.0, gap.1].map(|time| clock.show(time));
            tell(Notice::Warning(format!(
                "{name}: it has no levels between {from} and {until}, so the answer rests on a guess there"
            )));
        }
        if let more @ 1.. = gaps.count() {
            tell(Notice::Warning(format!("{name}: it has {} in the time in use", counted(more, "more gap"))));
        }
    }
}

fn moment(flag: &str, text: &str, tides: &Tides, (first, last): (f64, f64)) -> Result<f64, Failure> {
    let Tides { name, clock, .. } = tides;
    let time = clock.parse(text).map_err(|error| Failure::new(format!("{flag} {error}")))?;
    if !(first..=last).contains(&time) {
        let [first, last] = [first, last].map(|time| clock.show(time));
        let span = format!("which runs from {first} to {last}");
        return Err(Failure::new(format!("{name}: {flag} {} is outside the table, {span}", quoted(text))));
    }
    Ok(time)
}
