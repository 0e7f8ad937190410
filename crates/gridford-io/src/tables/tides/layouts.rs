//! The known layouts of a file. Each is told by words in its opening, and is turned into plain columns.
//!
//! To add an agency's, give it an entry in [`LAYOUTS`]. Nothing else knows of it.

use super::options::DateOrder;
use super::preamble::with_plain_spaces;
use super::series::RowPlace;
use super::table::PlainTable;
use super::{json, text};
use crate::formats::text::{Commas, Line, OPENING_LINES, Separator, content, left_out_note};
use crate::prelude::*;
use crate::tables::table::ROW_BYTES;

struct Layout {
    /// A file has this layout if its opening, [simplified], holds each of these.
    signs: &'static [&'static str],
    /// What holds for all such files, in the words of a preamble.
    implies: &'static str,
    order: Option<DateOrder>,
    read: fn(&str) -> Result<PlainTable>,
}

const DAY_FIRST: Option<DateOrder> = Some(DateOrder::DayFirst);

/// The first that fits and finds a row is read, since plain columns may stand under an agency's title. The last fits
/// any file, and NOAA's are among those that it reads.
const LAYOUTS: [Layout; 6] = [
    Layout { signs: &["stdordaylighttime"], implies: "Datum: chart datum", order: None, read: linz },
    Layout { signs: &["datenart", "pegelnr"], implies: "", order: DAY_FIRST, read: bsh },
    // Liverpool's, and other ports' from the same program: `PORT    TZ: UT(GMT)/BST    Units: METRES    Datum: ...`.
    Layout { signs: &["tzutgmt", "units", "datum"], implies: "", order: DAY_FIRST, read: plain },
    Layout {
        signs: &["eventtype", "isapproximate"],
        implies: "Units: m; Time zone: UTC; Datum: chart datum",
        order: None,
        read: ukho,
    },
    Layout { signs: &["cycledatetimeaslv"], implies: "Units: m; Time zone: UTC", order: None, read: bodc },
    Layout { signs: &[], implies: "", order: None, read: plain },
];

/// Signs stand this near the start of a line, which in JSON may be the whole file.
const OPENING_SYMBOLS: usize = 1000;

/// The columns that the readers below fill. A 1 under `F` marks a level that its agency doubts.
const COLUMNS: [&str; 4] = ["time", "level", "type", "F"];

pub(super) fn read(file: &str) -> Result<PlainTable> {
    // A row is a line, or a list or an object of JSON.
    let rows = content(file).count() + memchr::memchr2_iter(b'[', b'{', file.as_bytes()).count();
    soft::expect(rows.saturating_mul(ROW_BYTES));
    let opening = content(file).take(OPENING_LINES).flat_map(|line| line.text.chars().take(OPENING_SYMBOLS));
    let opening = simplified(&String::from_iter(opening));
    let fits = |layout: &&Layout| layout.signs.iter().all(|sign| opening.contains(sign));
    for layout in LAYOUTS.iter().filter(fits) {
        let mut table = (layout.read)(file)?;
        if !table.places.is_empty() {
            table.preamble.take_line(layout.implies);
            return Ok(PlainTable { order: layout.order, ..table });
        }
    }
    bail!("it has no row of a time and a level")
}

fn plain(file: &str) -> Result<PlainTable> {
    if json::fits(file) { json::read(file) } else { text::read(file) }
}

/// Land Information New Zealand has a day on each line: `1,Fr,1,2016,00:59,3.0,06:48,0.8`. It is on
/// `Local Std or Daylight Time`, so only the port's place tells the zone: `070,Auckland,36°51'S,174°46'E`.
fn linz(file: &str) -> Result<PlainTable> {
    let mut zone = "local time";
    let mut table = by_line(file, |line| {
        let cells = cells(line);
        let [day, _, month, year] = first(&cells);
        match (month.get(..2).unwrap_or_default(), year.chars().last()) {
            (south, Some('E')) if ("34"..="78").contains(&south) => zone = "Pacific/Auckland",
            ("43" | "44", Some('W')) => zone = "Pacific/Chatham",
            _ => {}
        }
        let tide = |[time, level]: [&str; 2]| row(format!("{year}-{month}-{day} {time}"), level, "", false);
        let tides = cells.get(4..).unwrap_or(&[""]).chunks(2).map(first).filter(|it| *it != [""; 2]);
        let is_day =
            day.starts_with(char::is_numeric) && day.len() < "1/2/17".len() && line.text.contains(':');
        is_day.then(|| tides.map(tide).collect())
    })?;
    table.preamble.take("time zone", zone);
    Ok(table)
}

/// Germany's BSH: `VB2#DE__506P# #H#Mo# 1. 1.2024# 3:59# 6.78 # #  1#+ 1:00#...`, under lines such as
/// `C05#EinheitHöhe:# m#`. Each row has its offset, so there is no doubt about summer time. A flag after the
/// level marks it as uncertain, or as an outlier. A record `VB1` has no level.
fn bsh(file: &str) -> Result<PlainTable> {
    let fields = |line: Line| first(&Vec::from_iter(line.text.split('#'))).map(|it| it.replace(' ', ""));
    let mut table = by_line(file, |line| {
        let [record, _, _, kind, _, date, time, level, flag, _, offset] = fields(line);
        // Niedrigwasser is low water. Any other kind is a point on the curve.
        let mark = if kind == "N" { "L" } else { kind.trim_matches(|letter| letter != 'H') };
        let time = format!("{date} {time}{offset}");
        record.starts_with("VB").then(|| vec![row(time, &level, mark, !flag.is_empty())])
    })?;
    if !file.contains("VB2#") && file.contains("VB1#") {
        bail!("it has the times of the tides, but no heights; take the table of a gauge that has both");
    }
    let entry = |code| content(file).map(fields).find(|it| it[0] == code).map(|it| it[2].clone());
    let [unit, datum, zero] = ["C05", "C03", "D01"].map(|code| entry(code).unwrap_or_default());
    table.preamble.take_line(&format!("Units: {unit}; Datum: {datum}"));
    if datum == "PNP" && !zero.is_empty() {
        let zero = format!("PNP, the gauge's zero, which is at {} m on NHN", printable(&zero));
        table.preamble.notes.push(message!("its levels count from {zero}; see {}", option("datum_offset")));
    }
    Ok(table)
}

/// The events of the UK Hydrographic Office's API. Their `Date` is only the day, and one may lack its time or height.
fn ukho(file: &str) -> Result<PlainTable> {
    let (events, mut table) = (plain(file)?, PlainTable::new(COLUMNS.map(String::from), Commas::Refused)?);
    let names = ["DateTime", "Height", "EventType", "IsApproximateTime", "IsApproximateHeight"];
    let columns = names.map(|name| events.columns.iter().find(|it| simplified(&it.name) == simplified(name)));
    let mut approximate = 0;
    for (row, &place) in events.places.iter().enumerate() {
        let [time, level, kind, doubts @ ..] = columns.map(|column| column.map_or("", |it| &it.cells[row]));
        approximate += usize::from(doubts.iter().any(|doubt| doubt.eq_ignore_ascii_case("true")));
        // The events on either side of one that is left out are of one kind, which makes a gap.
        if !time.is_empty() {
            table.push(place, &[time, level, kind])?;
        }
    }
    let note = || message!("it calls {} approximate", counted(approximate, "event"));
    table.preamble.notes.extend((approximate > 0).then(note));
    Ok(table)
}

/// The British Oceanographic Data Centre's gauges: `1) 2020/08/01 00:00:00  5.354M  0.265M`, with the residual last.
/// A letter after a value is a flag: `N` for none, `M` for improbable and `T` for interpolated.
fn bodc(file: &str) -> Result<PlainTable> {
    let mut table = by_line(file, |line| {
        let [cycle, date, time, level, next] = first(&cells(line));
        let letters = [time, level, if next.len() == 1 { next } else { "" }].concat();
        let [time, level] = [time, level].map(|value| value.trim_end_matches(char::is_alphabetic));
        let level = if letters.contains('N') { "" } else { level };
        let (time, is_flagged) =
            (format!("{date} {}", time.replace('.', ":")), letters.contains(char::is_alphabetic));
        cycle.starts_with(char::is_numeric).then(|| vec![row(time, level, "", is_flagged)])
    })?;
    let mut opening = content(file).take(OPENING_LINES).map(|line| with_plain_spaces(line.text));
    let datum =
        opening.find_map(|line| Some(line.split_once("The data refer to ")?.1.replace("Admiralty ", "")));
    table.preamble.take("datum", datum.unwrap_or_default().trim());
    Ok(table)
}

/// `rows_of` gives the [`COLUMNS`] of each tide on a line, or `None` for a line of the preamble.
fn by_line(file: &str, mut rows_of: impl FnMut(Line) -> Option<Vec<[String; 4]>>) -> Result<PlainTable> {
    let mut table = PlainTable::new(COLUMNS.map(String::from), Commas::DecimalIfProven)?;
    let mut strays = Vec::new();
    for line in content(file) {
        match rows_of(line) {
            Some(rows) => rows.iter().try_for_each(|row| table.push(RowPlace::Line(line.number), row))?,
            None if table.places.is_empty() => table.preamble.take_line(line.text),
            None => strays.extend(line.text.contains(char::is_numeric).then_some(line)),
        }
    }
    table.preamble.notes.extend(left_out_note(&strays));
    Ok(table)
}

/// An empty cell keeps its place, but a margin or a run of tabs holds none.
fn cells(line: Line<'_>) -> Vec<&str> {
    let separator = Separator::of(&line);
    let cells = separator.split(line).map(|cell| cell.text).skip_while(|cell| cell.is_empty());
    cells.filter(|cell| separator != Separator::Tab || !cell.is_empty()).collect()
}

/// Those that are lacking are empty.
fn first<'a, const N: usize>(cells: &[&'a str]) -> [&'a str; N] {
    std::array::from_fn(|at| *cells.get(at).unwrap_or(&""))
}

fn row(time: String, level: &str, mark: &str, is_flagged: bool) -> [String; 4] {
    [time, level.into(), mark.into(), u8::from(is_flagged).to_string()]
}
