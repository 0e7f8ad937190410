//! A tide table on the grid's own datum and unit, with the times that the user named.

use gridford::internal::soft;
use gridford::{Curve, TideTable};

use super::{Failure, Notice, TableSettings, TableSource};
use crate::tables::tides::{SLACK, read_unchecked, tides_of_rows};
use crate::words::{counted, quoted};
use crate::{HeightUnit, Tides};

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
    /// Whether it has turned out that no departure arrives by then.
    pub(super) is_too_late: bool,
}

impl Water {
    /// `None` without a table. `unit` is that of the grid's heights.
    pub(super) fn new(
        settings: &TableSettings,
        unit: HeightUnit,
        tell: &mut dyn FnMut(Notice),
    ) -> Result<Option<Self>, Failure> {
        let tides = match &settings.source {
            None => return Ok(None),
            Some(TableSource::File(path)) => read_unchecked(path, &settings.reading)?,
            Some(TableSource::Rows { times, levels, kind }) => {
                tides_of_rows("table", soft::copy(times), soft::copy(levels), *kind, &settings.reading)?
            }
        };
        tides.messages.iter().map(super::with_flags).map(Notice::Note).for_each(tell);
        let offset = settings.datum_offset.map_or(0.0, |offset| offset.in_units_of(unit.metres()));
        if !offset.is_finite() {
            return Err(Failure::new(format!("--datum-offset must be finite, not {offset}")));
        }
        let scale = tides.unit.metres() / unit.metres();
        let levels = soft::collect(tides.levels.iter().map(|level| level * scale + offset));
        let curve = settings.curve.or(tides.curve).ok_or_else(|| unclear_curve(&tides))?;
        let table = TideTable::with_gaps(soft::copy(&tides.times), levels, curve, &tides.gaps)
            .map_err(|error| Failure::new(format!("{}: {error}", tides.name)))?;

        let (first, last) = table.span();
        let moment = |flag, text: &Option<String>, last| {
            text.as_deref().map(|text| moment(flag, text, &tides, (first, last))).transpose()
        };
        let earliest = moment("--depart", &settings.depart, last)?.unwrap_or(first);
        // An arrival that is offered is rounded up.
        let arrive_by = moment("--arrive-by", &settings.arrive_by, tides.clock.round_up(last) + 2.0 * SLACK)?;
        if arrive_by.is_some_and(|arrive_by| arrive_by < earliest) {
            return Err(Failure::new("--arrive-by is earlier than --depart"));
        }
        Ok(Some(Self {
            tides,
            table,
            curve,
            unit,
            offset,
            earliest,
            depart: earliest,
            arrive_by,
            is_too_late: false,
        }))
    }

    pub(crate) fn end(&self) -> f64 {
        self.table.span().1
    }

    /// The time by which to arrive, with room for the rounding of one that was offered.
    pub(super) fn deadline(&self) -> Option<f64> {
        self.arrive_by.map(|arrive_by| arrive_by + 2.0 * SLACK)
    }

    /// Warns of the gaps on which an answer rests that used the table `during` this span.
    pub(crate) fn warn_of_gaps(&self, during: (f64, f64), on_foot: bool, tell: &mut dyn FnMut(Notice)) {
        let Tides { name, clock, gaps, .. } = &self.tides;
        let mut gaps = gaps.iter().filter(|gap| gap.0 < during.1 && gap.1 > during.0);
        for gap in gaps.by_ref().take(LISTED_GAPS) {
            let [from, until] = [gap.0, gap.1].map(|time| clock.show(time));
            let level = self.table.worst_level_at(gap.0.midpoint(gap.1), on_foot).unwrap_or_default();
            tell(Notice::Warning(format!(
                "{name}: it has no levels between {from} and {until}, so the water is taken to be as {} as {} {} there",
                if on_foot { "high" } else { "low" },
                ((level - self.offset) * (self.unit.metres() / self.tides.unit.metres()) * 1e3).round() / 1e3
                    + 0.0,
                self.tides.unit,
            )));
        }
        if let more @ 1.. = gaps.count() {
            tell(Notice::Warning(format!("{name}: it has {} in the time in use", counted(more, "more gap"))));
        }
    }
}

fn unclear_curve(tides: &Tides) -> Failure {
    Failure::new(format!(
        "{}: its rows are hours apart, but are not clearly highs and lows in turn; give --curve cosine if they are \
         highs and lows, or --curve linear if they are plain readings. Highs alone will not do",
        tides.name
    ))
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
