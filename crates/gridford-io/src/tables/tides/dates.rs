//! The spellings of a date and a time of day.
//!
//! The words of a text are sorted into a date, a time of day and a zone, so these may come in any order and
//! with any punctuation. `strptime` then reads the first two, by a list of patterns.

use jiff::civil::{Date, Time};
use jiff::fmt::strtime;
use jiff::tz::Offset;

use super::duration::{DAY, HOUR};
use super::names::is_among;
use super::options::DateOrder;
use super::zone::{is_abbreviation, is_utc, offset_in};
use crate::words::{Message, message, option};

const PLAIN_DATES: [&str; 6] = ["%Y/%m/%d", "%Y/%b/%d", "%d/%b/%Y", "%b/%d/%Y", "%d/%b/%y", "%b/%d/%y"];
const DAY_FIRST: [&str; 2] = ["%d/%m/%Y", "%d/%m/%y"];
const MONTH_FIRST: [&str; 2] = ["%m/%d/%Y", "%m/%d/%y"];
const TIMES_OF_DAY: [&str; 5] = ["%H:%M", "%H:%M:%S%.f", "%H%M", "%H%M%S%.f", "%H"];

const MONTHS: &str = "january february march april may june july august september october november december";
const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";
const FILLERS: &str = "t at of st nd rd th";
const SIGNS: [char; 3] = ['+', '-', '\u{2212}'];

pub(super) const NOT_A_TIME: &str = "is not a date and time such as 2017-01-31 06:30";

/// A date as it was written.
#[derive(Clone, Copy)]
pub(super) struct WrittenDate {
    /// What it is if the day comes before the month, and if after, where the calendar has such a day.
    readings: [Option<Date>; 2],
    /// The year that two digits were taken for. As in POSIX, it is from 1969 to 2068.
    pub short_year: Option<i16>,
}

impl WrittenDate {
    fn parse(words: &[&str]) -> Option<Self> {
        let text = &words.join("/");
        // A pattern that cannot fit is not tried, since `strptime` is slow to fail.
        let may_fit = |(field, word): (&[u8], &&str)| match field[1] {
            b'b' => word.len() == 3,
            b'Y' => word.len() == 4,
            _ => word.len() <= 2,
        };
        let fit = |pattern: &&str| {
            pattern.as_bytes().chunks(3).zip(words).all(may_fit).then_some(())?;
            let fields = strtime::parse(pattern, text).ok().filter(|fields| fields.year() >= Some(1000))?;
            Some((fields.to_date().ok(), fields.year().filter(|_| pattern.ends_with('y'))))
        };
        let fits = match PLAIN_DATES.iter().find_map(fit) {
            None => [DAY_FIRST, MONTH_FIRST].map(|patterns| patterns.iter().find_map(fit)),
            plain => [plain; 2],
        };
        Some(Self { readings: fits.map(|fit| fit?.0), short_year: fits[0].or(fits[1])?.1 })
    }

    /// The order that this date shows by itself. `13/01/17` shows none, since it might open with its year.
    pub fn proven_order(self) -> Option<DateOrder> {
        match self.readings {
            [None, Some(_)] => Some(DateOrder::MonthFirst),
            [Some(_), None] if self.short_year.is_none() => Some(DateOrder::DayFirst),
            _ => None,
        }
    }

    fn in_order(self, order: Option<DateOrder>) -> Result<Date, Message> {
        let setting = option("date_order");
        match (self.readings, order.or(self.proven_order())) {
            ([None, None], _) => Err("is not a day of the calendar".into()),
            ([Some(date), _], Some(DateOrder::DayFirst)) | ([_, Some(date)], Some(DateOrder::MonthFirst)) => {
                Ok(date)
            }
            ([Some(date), other], None) if other == Some(date) => Ok(date),
            (_, None) => {
                Err(message!("could be day-first or month-first; give {} or mdy", setting.word("dmy")))
            }
            ([None, _], _) => Err(message!("is no date if the day comes first; see {}", setting)),
            _ => Err(message!("is no date if the month comes first; see {}", setting)),
        }
    }
}

/// What some text says of a moment. Any part may be absent.
#[derive(Default)]
pub(super) struct WrittenTime {
    pub date: Option<WrittenDate>,
    /// Seconds since midnight.
    pub time: Option<f64>,
    pub offset: Option<Offset>,
    /// Such as `PST`, which does not tell an offset: several stand for more than one.
    pub abbreviation: Option<String>,
}

impl WrittenTime {
    /// A word that has no place, or comes twice, makes it no time at all.
    pub fn parse(text: &str) -> Option<Self> {
        Self::parse_after(text, &mut Default::default())
    }

    /// `last` is the date of the row above, with its text. Most rows repeat it, and `strptime` is slow.
    pub fn parse_after(text: &str, last: &mut (String, Option<WrittenDate>)) -> Option<Self> {
        // RFC 9557 names the zone after the offset, which is enough by itself.
        let (mut rest, zone) = text.split_once('[').filter(|_| text.ends_with(']')).unwrap_or((text, ""));
        let (mut found, mut date) = (Self::default(), Vec::new());
        let (mut time, mut is_afternoon) = (None, None);
        while !rest.is_empty() {
            let is_offset = time.is_some() && date.len() % 3 == 0 && rest.starts_with(SIGNS);
            let word = first_word(rest, is_offset);
            rest = &rest[word.len()..];
            let digits = word.bytes().take_while(u8::is_ascii_digit).count();
            match digits {
                // `20170131`, with any time of day packed after it.
                8 | 12 | 14 if date.is_empty() && ("18".."22").contains(&word) => {
                    date.extend([&word[..4], &word[4..6], &word[6..8]]);
                    if word.len() > 8 {
                        fill(&mut time, &word[8..])?;
                    }
                }
                1 | 2 if digits < word.len() => fill(&mut time, word)?,
                4 | 6 if date.len() == 3 => fill(&mut time, word)?,
                1 | 2 | 4 => date.push(word),
                1.. => return None,
                _ if is_offset => fill(&mut found.offset, offset_in(word)?)?,
                _ if word.chars().all(|mark| mark.is_whitespace() || "-/.,_()年月日".contains(mark)) => {}
                _ if is_among(FILLERS, word) || is_short_for(WEEKDAYS, word) => {}
                _ if is_short_for(MONTHS, word) => date.push(&word[..3]),
                _ if is_half_of_day(word) => {
                    fill(&mut is_afternoon, word.starts_with(['p', 'P']))?;
                    // The hour of `6pm` was taken for a part of the date.
                    time = Some(time.or_else(|| date.pop())?);
                }
                _ if time.is_none() => return None,
                _ if is_utc(word) && rest.starts_with(SIGNS) => {}
                _ if is_utc(word) && found.offset.is_none_or(Offset::is_zero) => {
                    found.offset = Some(Offset::UTC)
                }
                _ if is_abbreviation(word) && !is_utc(word) => {
                    fill(&mut found.abbreviation, word.to_owned())?
                }
                _ => return None,
            }
        }
        if !date.is_empty() {
            if !last.0.split('/').eq(date.iter().copied()) {
                *last = (date.join("/"), WrittenDate::parse(&date));
            }
            found.date = Some(last.1?);
        }
        found.time = if let Some(time) = time { Some(time_of_day(time, is_afternoon)?) } else { None };
        (zone.is_empty() || found.offset.is_some()).then_some(found)
    }

    /// Seconds since 1970 on the wall clock. The error is words that follow the text.
    pub fn wall(&self, order: Option<DateOrder>) -> Result<f64, Message> {
        let date = self.date.ok_or(NOT_A_TIME)?.in_order(order)?;
        Ok(date.duration_since(Date::constant(1970, 1, 1)).as_secs_f64() + self.time.unwrap_or(0.0))
    }
}

/// Letters, a number, a time of day, an offset, or else one mark.
fn first_word(text: &str, is_offset: bool) -> &str {
    let first = text.chars().next().map_or(0, char::len_utf8);
    let run = |from: usize, belongs: fn(&u8) -> bool| from + text[from..].bytes().take_while(belongs).count();
    if text.starts_with(|first: char| first.is_ascii_alphabetic()) {
        let is_dotted = text.get(..3).is_some_and(|word| is_among("a.m p.m", word));
        return &text[..if is_dotted { 3 } else { run(0, u8::is_ascii_alphabetic) }];
    }
    if !(text.starts_with(|first: char| first.is_ascii_digit()) || is_offset) {
        return &text[..first];
    }
    let end = run(first, |byte| byte.is_ascii_digit() || b":h".contains(byte));
    let has_seconds = || matches!(end, 6 | 14) || text[..end].matches([':', 'h']).count() == 2;
    let has_fraction = text[end..].starts_with(['.', ',']) && has_seconds();
    if has_fraction {
        text[..run(end + 1, u8::is_ascii_digit)].trim_end_matches(['.', ','])
    } else {
        &text[..end]
    }
}

fn time_of_day(text: &str, is_afternoon: Option<bool>) -> Option<f64> {
    // `strptime` takes neither `24:00` nor more than nanoseconds, but would take a time that is cut short.
    let (whole_day, hours, rest) = text.strip_prefix("24").map_or((0.0, "", text), |rest| (DAY, "00", rest));
    let mut text = hours.to_owned() + &rest.replace('h', ":").replace(',', ".");
    text.truncate(text.find('.').map_or(text.len(), |point| point + 10));
    text.split(':').skip(1).all(|part| part.len() >= 2 && part < "60").then_some(())?;

    let mut patterns = TIMES_OF_DAY.iter().filter(|it| it.matches(':').count() == text.matches(':').count());
    let time = patterns.find_map(|pattern| Time::strptime(pattern, &text).ok())?;
    let time = whole_day + time.duration_since(Time::MIN).as_secs_f64();
    match is_afternoon {
        None => (time <= DAY).then_some(time),
        Some(false) => (time < 13.0 * HOUR).then_some(time % (12.0 * HOUR)),
        Some(true) => (HOUR..13.0 * HOUR).contains(&time).then_some(time % (12.0 * HOUR) + 12.0 * HOUR),
    }
}

pub(super) fn is_half_of_day(word: &str) -> bool {
    is_among("am pm a.m p.m", word.trim_end_matches('.'))
}

/// Whether this is one of the names, or its first three or more letters.
fn is_short_for(names: &str, word: &str) -> bool {
    let opens = |name: &str| name.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    word.len() >= 3 && names.split(' ').any(opens)
}

/// Fills a slot, unless it is full already.
fn fill<T>(slot: &mut Option<T>, value: T) -> Option<()> {
    slot.replace(value).is_none().then_some(())
}
