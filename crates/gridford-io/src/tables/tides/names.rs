//! What the name of a column says of it.

use crate::units::{HeightUnit, metres_in, seconds_in};

const TIME_WORDS: &str = "time times t date datetime timestamp elapsed epoch";
const LEVEL_WORDS: &str =
    "level levels waterlevel sealevel wl height heights tide tides elevation v value observed";
const DATUMS: &str = "MLLW MLW MTL MSL MHW MHHW NAVD NAVD88 IGLD LWD CRD STND LAT CD ODN NAP";

/// Lengths that a column may name, but that are not read. The first spelling is for messages.
const UNREAD_UNITS: [&str; 4] =
    ["inches inch ins", "fm fms", "yards yard yd yds", "kilometres kilometre kilometers kilometer km"];

/// Whether a word is in a list that has spaces between its own, in any case. A number is spared the search.
pub(super) fn is_among(list: &str, word: &str) -> bool {
    word.starts_with(char::is_alphabetic) && list.split(' ').any(|other| other.eq_ignore_ascii_case(word))
}

/// In lower case. `Pred(Ft)`, `pred_ft` and `predFt` have the same two.
pub(super) fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut last) = (String::new(), ' ');
    for symbol in name.chars() {
        if !symbol.is_alphanumeric() || (last.is_lowercase() && symbol.is_uppercase()) {
            spaced.push(' ');
        }
        spaced.extend(symbol.to_lowercase().filter(|symbol| symbol.is_alphanumeric()));
        last = symbol;
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

pub(super) fn has_word(name: &str, list: &str) -> bool {
    words(name).iter().any(|word| is_among(list, word))
}

pub(super) fn is_time(name: &str) -> bool {
    has_word(name, TIME_WORDS)
}

pub(super) fn is_level(name: &str) -> bool {
    has_word(name, LEVEL_WORDS) || !height_units(name).is_empty()
}

pub(super) fn is_prediction(name: &str) -> bool {
    words(name).iter().any(|word| word.starts_with("pred"))
}

/// In seconds. What follows the unit, as in `hour of day` or `hours since day 1`, does not count.
pub(super) fn time_unit(name: &str) -> Option<f64> {
    let words = words(name);
    let own = words.iter().take_while(|word| !is_among("of since after from", word));
    own.filter_map(|word| seconds_in(word)).last()
}

/// A column in kilometres is a distance, and no level.
pub(super) fn unit_named(word: &str) -> Option<HeightUnit> {
    metres_in(word).and_then(HeightUnit::of_size).filter(|&unit| unit != HeightUnit::Kilometre)
}

/// The units of height that some text names. Metres per second are none.
pub(super) fn height_units(text: &str) -> Vec<HeightUnit> {
    let mut units = Vec::from_iter(words(text).iter().filter_map(|word| unit_named(word)));
    units.dedup();
    if text.contains("/s") { Vec::new() } else { units }
}

/// A unit in a column's name for which no other may be taken.
pub(super) fn unread_unit(name: &str) -> Option<&'static str> {
    // Beside a unit that is read, a word such as `yard` is more likely part of a place's name.
    if !height_units(name).is_empty() {
        return None;
    }
    // `in` is a unit only where it leads to nothing but a datum.
    let ends_in_inches =
        words(name).iter().rfind(|word| !is_among(DATUMS, word)).is_some_and(|word| word == "in");
    if ends_in_inches || ["(in)", "[in]"].iter().any(|unit| name.to_ascii_lowercase().contains(unit)) {
        return Some("inches");
    }
    UNREAD_UNITS.iter().find(|spellings| has_word(name, spellings))?.split(' ').next()
}

/// Only capitals count, since `lat` is a latitude.
pub(super) fn datum(name: &str) -> Option<String> {
    let mut words = name.split(|symbol: char| !symbol.is_alphanumeric());
    words.find(|&word| DATUMS.split(' ').any(|datum| datum == word)).map(str::to_owned)
}
