//! The spellings of a moment: a date, with any time of day and zone.
//!
//! The words of the first two are rid of their punctuation, and `strptime` reads them by a list of patterns.

use jiff::civil::{Date, Time};
use jiff::fmt::strtime;
use jiff::tz::Offset;

use super::names::is_among;
use super::options::DateOrder;
use super::zone::{is_abbreviation, offset_named};
use crate::prelude::*;
use crate::units::{DAY, HOUR};

const PLAIN_DATES: [&str; 6] = ["%Y/%m/%d", "%Y/%b/%d", "%d/%b/%Y", "%b/%d/%Y", "%d/%b/%y", "%b/%d/%y"];
const DAY_FIRST: [&str; 2] = ["%d/%m/%Y", "%d/%m/%y"];
const MONTH_FIRST: [&str; 2] = ["%m/%d/%Y", "%m/%d/%y"];

const MONTHS: &str = "january february march april may june july august september october november december";
const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";
const MARKS: [char; 10] = ['-', '/', '.', ',', '_', '(', ')', '年', '月', '日'];
const FILLERS: &str = "t at of st nd rd th";

pub(super) const NOT_A_TIME: &str = "is not a date and time such as 2017-01-31 06:30";

/// What some text says of a moment.
#[derive(Default)]
pub(super) struct WrittenTime {
    /// The date if the day comes before the month, and if after, where the calendar has such a day.
    dates: [Option<Date>; 2],
    /// The year that two digits were taken for. As in POSIX, it is from 1969 to 2068.
    pub short_year: Option<i16>,
    /// Seconds since midnight.
    pub time: Option<f64>,
    pub offset: Option<Offset>,
    /// Such as `PST`, which does not tell an offset: several stand for more than one.
    pub abbreviation: Option<String>,
}

impl WrittenTime {
    pub fn parse(text: &str) -> Option<Self> {
        Self::of_date_then_time(text).or_else(|| Self::of_date_then_time(&with_time_last(text)?))
    }

    fn of_date_then_time(text: &str) -> Option<Self> {
        let (words, rest) = split_date(text)?;
        let (mut found, rest) = (Self::of_date(words)?, past_fillers(rest));
        if !rest.is_empty() {
            let (time, zone) = split_time(rest)?;
            // RFC 9557 and JavaScript name the zone after the offset, which is enough by itself.
            found.offset = offset_named(zone.split(['[', '(']).next()?);
            found.abbreviation = (found.offset.is_none() && is_abbreviation(zone)).then(|| zone.to_owned());
            found.time = Some(time);
            (zone.is_empty() || found.offset.is_some() || found.abbreviation.is_some()).then_some(())?;
        }
        Some(found)
    }

    fn of_date(words: [&str; 3]) -> Option<Self> {
        // `strptime` would take `17` for the year 17, and is slow to fail.
        let may_fit = |(field, word): (&[u8], &str)| match field[1] {
            b'b' => word.len() == 3,
            b'Y' => word.len() == 4,
            _ => word.len() <= 2,
        };
        let fit = |pattern: &&str| {
            pattern.as_bytes().chunks(3).zip(words).all(may_fit).then_some(())?;
            let fields =
                strtime::parse(pattern, words.join("/")).ok().filter(|it| it.year() >= Some(1000))?;
            Some((fields.to_date().ok(), fields.year().filter(|_| pattern.ends_with('y'))))
        };
        let fits = match PLAIN_DATES.iter().find_map(fit) {
            None => [DAY_FIRST, MONTH_FIRST].map(|patterns| patterns.iter().find_map(fit)),
            plain => [plain; 2],
        };
        Some(Self { dates: fits.map(|fit| fit?.0), short_year: fits[0].or(fits[1])?.1, ..Self::default() })
    }

    /// The order that this date shows by itself. `13/01/17` shows none, since it might open with its year.
    pub fn proven_order(&self) -> Option<DateOrder> {
        match self.dates {
            [None, Some(_)] => Some(DateOrder::MonthFirst),
            [Some(_), None] if self.short_year.is_none() => Some(DateOrder::DayFirst),
            _ => None,
        }
    }

    /// Seconds since 1970 on the wall clock. The error is words that follow the text.
    pub fn wall(&self, order: Option<DateOrder>) -> Result<f64, Message> {
        let setting = option("date_order");
        let date = match (self.dates, order.or(self.proven_order())) {
            ([None, None], _) => Err("is not a day of the calendar".into()),
            ([Some(date), other], _) if other == Some(date) => Ok(date),
            (_, None) => {
                Err(message!("could be day-first or month-first; give {} or mdy", setting.word("dmy")))
            }
            ([date, _], Some(DateOrder::DayFirst)) => {
                date.ok_or_else(|| message!("is no date if the day comes first; see {}", setting))
            }
            ([_, date], _) => {
                date.ok_or_else(|| message!("is no date if the month comes first; see {}", setting))
            }
        };
        Ok(date?.duration_since(Date::constant(1970, 1, 1)).as_secs_f64() + self.time.unwrap_or(0.0))
    }
}

/// Moves the time of day and its zone to the end of `18:30 31-01-2017`, or of `Tue Jan 31 18:30:00 UTC 2017`.
fn with_time_last(text: &str) -> Option<String> {
    let mut words = Vec::from_iter(text.split_whitespace().map(|word| word.trim_end_matches(',')));
    let start = words.iter().position(|word| is_time_of_day(word))?;
    let goes_with_it =
        |it: &str| is_afternoon(it).is_some() || is_abbreviation(it) || offset_named(it).is_some();
    let count = 1 + words[start + 1..].iter().take_while(|word| goes_with_it(word)).count();
    words[start..].rotate_left(count);
    // A dash at the end is a missing level, and no punctuation of the date.
    text.ends_with(char::is_alphanumeric).then(|| words.join(" "))
}

/// A run of digits or of letters, and what follows it.
fn split_word(text: &str) -> (&str, &str) {
    let is_number = text.starts_with(|first: char| first.is_ascii_digit());
    let belongs = |byte: &u8| if is_number { byte.is_ascii_digit() } else { byte.is_ascii_alphabetic() };
    text.split_at(text.bytes().take_while(belongs).count())
}

/// Skips punctuation, weekdays, and words such as `at`.
fn past_fillers(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|mark: char| mark.is_whitespace() || MARKS.contains(&mark));
        match split_word(text) {
            (word, rest) if is_among(FILLERS, word) || is_short_for(WEEKDAYS, word) => text = rest,
            _ => return text,
        }
    }
}

/// The three words of a date, and what follows them.
fn split_date(text: &str) -> Option<([&str; 3], &str)> {
    let mut rest = past_fillers(text);
    // `20170131`, with any time of day packed after it.
    if matches!(split_word(rest).0.len(), 8 | 12 | 14) && ("18".."22").contains(&rest) {
        return Some(([&rest[..4], &rest[4..6], &rest[6..8]], &rest[8..]));
    }
    let words = [(); 3].map(|()| {
        let word;
        (word, rest) = split_word(past_fillers(rest));
        if is_short_for(MONTHS, word) { &word[..3] } else { word }
    });
    (!rest.starts_with(':')).then_some((words, rest))
}

/// The seconds since midnight of a time of day, and the zone that follows it.
fn split_time(text: &str) -> Option<(f64, &str)> {
    let rest = text.trim_start_matches(|symbol: char| symbol.is_ascii_digit() || ":h.,".contains(symbol));
    let (digits, rest) = (text[..text.len() - rest.len()].trim_end_matches(['.', ',']), rest.trim_start());
    let half = rest.split(|symbol: char| !symbol.is_alphabetic() && symbol != '.').next()?;
    let (afternoon, zone) = is_afternoon(half).map_or((None, rest), |it| (Some(it), &rest[half.len()..]));

    // `strptime` takes neither `24:00` nor more than nanoseconds, but would take a time that is cut short.
    let (day, hours, digits) = digits.strip_prefix("24").map_or((0.0, "", digits), |rest| (DAY, "00", rest));
    let mut digits = hours.to_owned() + &digits.replace('h', ":").replace(',', ".");
    digits.truncate(digits.find('.').map_or(digits.len(), |point| point + 10));
    digits.split(':').skip(1).all(|part| part.len() >= 2 && part < "60").then_some(())?;
    let pattern = match (digits.matches(':').count(), split_word(&digits).0.len()) {
        (0, 1 | 2) if afternoon.is_some() => "%H",
        (0, 4) => "%H%M",
        (0, 6) => "%H%M%S%.f",
        (1, _) => "%H:%M",
        _ => "%H:%M:%S%.f",
    };
    let time = day + Time::strptime(pattern, &digits).ok()?.duration_since(Time::MIN).as_secs_f64();
    let time = match afternoon {
        None => (time <= DAY).then_some(time),
        Some(false) => (time < 13.0 * HOUR).then_some(time % (12.0 * HOUR)),
        Some(true) => (HOUR..13.0 * HOUR).contains(&time).then_some(time % (12.0 * HOUR) + 12.0 * HOUR),
    };
    Some((time?, zone.trim().trim_matches(['(', ')'])))
}

/// Bare digits are not taken for one.
pub(super) fn is_time_of_day(text: &str) -> bool {
    text.contains([':', 'h', 'm', 'M']) && split_time(text).is_some()
}

/// `None` unless the word is `AM` or `PM`.
pub(super) fn is_afternoon(word: &str) -> Option<bool> {
    is_among("am pm a.m p.m", word.trim_end_matches('.')).then(|| word.starts_with(['p', 'P']))
}

/// Whether this is one of the names, or its first three or more letters.
fn is_short_for(names: &str, word: &str) -> bool {
    let opens = |name: &str| name.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    word.len() >= 3 && word.starts_with(char::is_alphabetic) && names.split(' ').any(opens)
}
