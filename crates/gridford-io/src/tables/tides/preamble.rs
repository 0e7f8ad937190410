//! What the lines around a table say of its unit, its zone and its datum.

use super::names::{has_word, height_units, unit_named, words};
use super::zone::StatedZone;
use crate::crs::datum_opening;
use crate::formats::text::{Line, left_out_note};
use crate::prelude::*;

/// A longer line is no title, and a longer value no name.
const LONGEST_LINE: usize = 1000;
const LONGEST_DATUM: usize = 60;

#[derive(Default)]
pub(super) struct Preamble {
    /// Each unit that is named for the levels, once.
    pub units: Vec<HeightUnit>,
    /// The first two zones that differ.
    pub zones: Vec<StatedZone>,
    pub datum: Option<String>,
    pub notes: Vec<Message>,
}

fn trimmed(text: &str) -> &str {
    text.trim_matches(|symbol: char| symbol.is_whitespace() || "#%\",;".contains(symbol))
}

/// The entries of `TZ: GMT    Units: metres`. Spaces that only pad a value part nothing.
fn between_wide_spaces(text: &str) -> Vec<&str> {
    let parts = Vec::from_iter(text.split("  ").filter(|part| part.contains(": ")));
    if parts.len() > 1 { parts } else { vec![text] }
}

impl Preamble {
    pub fn read(lines: &[Line]) -> Self {
        let mut preamble = Self::default();
        for line in lines.iter().filter(|line| line.text.len() <= LONGEST_LINE) {
            let text = trimmed(line.text);
            // A line may hold several entries, and a spreadsheet puts a key and its value in two cells.
            let has_many = text.matches(": ").count() > 1;
            let entries = text.split(|symbol| has_many && ",;|\t".contains(symbol));
            for entry in entries.flat_map(between_wide_spaces) {
                if let Some((key, value)) = entry.split_once([':', '=', ',', ';', '\t']) {
                    preamble.take(key, trimmed(value));
                }
            }
            text.split([';', ',', '.']).for_each(|clause| preamble.take_sentence(clause));
        }
        // A preamble that was understood needs no note, but a line that might have been a row does.
        let is_understood =
            !preamble.units.is_empty() || !preamble.zones.is_empty() || preamble.datum.is_some();
        let is_odd = |line: &Line| !is_understood || trimmed(line.text).starts_with(char::is_numeric);
        preamble.notes.extend(left_out_note(&Vec::from_iter(lines.iter().copied().filter(is_odd))));
        preamble
    }

    /// Takes an entry such as `Units: Feet`.
    pub fn take(&mut self, key: &str, value: &str) {
        match &*simplified(key) {
            _ if value.is_empty() => {}
            "unit" | "units" | "heightunit" | "heightunits" | "levelunit" | "levelunits" => {
                match &*simplified(value) {
                    // These are the names of NOAA's two choices.
                    "metric" => self.add_unit(HeightUnit::Metre),
                    "english" => self.add_unit(HeightUnit::Foot),
                    _ => height_units(value).into_iter().for_each(|unit| self.add_unit(unit)),
                }
            }
            "timezone" | "tz" => self.add_zone(StatedZone::named(value)),
            "datum" | "verticaldatum" | "tidaldatum" | "chartdatum" | "referencelevel" | "heightdatum"
                // In German and Dutch, it is a date.
                if value.contains(char::is_alphabetic) => {
                self.datum = Some(printable(&String::from_iter(value.chars().take(LONGEST_DATUM))));
            }
            _ => {}
        }
    }

    /// Takes `Heights in feet above chart datum` or `All times are GMT`.
    fn take_sentence(&mut self, clause: &str) {
        if has_word(clause, "heights levels predictions tides") {
            let words = words(clause);
            let after_in = words.windows(2).filter(|pair| pair[0] == "in");
            after_in.filter_map(|pair| unit_named(&pair[1])).for_each(|unit| self.add_unit(unit));
            let clause = clause.to_ascii_lowercase();
            let mut tails = [" above ", " to "].iter().flat_map(|words| clause.split(words).skip(1));
            self.datum = self.datum.take().or(tails.find_map(datum_opening).map(str::to_owned));
        }
        if let Some(at) = clause.to_ascii_lowercase().find("times ") {
            StatedZone::within(&clause[at..]).into_iter().for_each(|zone| self.add_zone(zone));
        }
    }

    fn add_unit(&mut self, unit: HeightUnit) {
        if !self.units.contains(&unit) {
            self.units.push(unit);
        }
    }

    fn add_zone(&mut self, zone: StatedZone) {
        if self.zones.len() < 2 && !self.zones.iter().any(|other| other.agrees_with(&zone)) {
            self.zones.push(zone);
        }
    }
}
