//! The spellings of a date and a time of day.
//!
//! Text is read piece by piece, so the pieces may come in any order. Anything left over makes it no stamp at all.

use jiff::civil::Date;
use jiff::tz::Offset;

use super::DateOrder;
use super::duration::{DAY, HOUR};
use super::zone::{is_abbreviation, is_utc, offset_in};

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

/// As in POSIX, a year of two digits from this one on is in the 1900s.
const CENTURY_PIVOT: u32 = 69;

/// A date as it was written, which the calendar may not have.
#[derive(Clone, Copy, Debug)]
pub(super) struct Day {
    pub year: u32,
    pub has_short_year: bool,
    /// The month and the day, or where `is_open` the two numbers in their written order.
    pair: (u32, u32),
    is_open: bool,
}

impl Day {
    /// The order that this date shows by itself. `13/01/17` shows none, since it might open with its year.
    pub fn proven_order(self) -> Option<DateOrder> {
        match self.pair {
            (..=12, 13..) if self.is_open => Some(DateOrder::MonthFirst),
            (13.., ..=12) if self.is_open && !self.has_short_year => Some(DateOrder::DayFirst),
            _ => None,
        }
    }

    /// Its midnight, in seconds since 1970. The error is words that follow the date.
    pub fn midnight(self, order: Option<DateOrder>) -> Result<f64, &'static str> {
        let (first, second) = self.pair;
        let (month, day) = match order.or(self.proven_order()).filter(|_| self.is_open) {
            Some(DateOrder::DayFirst) => (second, first),
            None if self.is_open && first != second && first.min(second) <= 12 => {
                return Err("could be day-first or month-first; give --date-order dmy or mdy");
            }
            _ => (first, second),
        };
        let date = Date::new(self.year as i16, month as i8, day as i8).map_err(|_| match order {
            Some(DateOrder::DayFirst) if self.is_open => {
                "is no date if the day comes first; see --date-order"
            }
            Some(DateOrder::MonthFirst) if self.is_open => {
                "is no date if the month comes first; see --date-order"
            }
            _ => "is not a day of the calendar",
        })?;
        Ok(date.duration_since(Date::constant(1970, 1, 1)).as_secs() as f64)
    }
}

/// What some text says of a moment. Any part may be absent.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stamp<'a> {
    pub day: Option<Day>,
    /// Seconds since midnight.
    pub time: Option<f64>,
    pub offset: Option<Offset>,
    /// Such as `PST`, which does not tell an offset: several stand for more than one.
    pub abbreviation: Option<&'a str>,
}

impl<'a> Stamp<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        Self::of_parts([text])
    }

    /// From the cells that hold its parts.
    pub fn of_parts(parts: impl IntoIterator<Item = &'a str>) -> Option<Self> {
        let mut scanner = Scanner::default();
        for part in parts {
            scanner.rest = part;
            while !scanner.rest.is_empty() {
                scanner.piece()?;
            }
        }
        scanner.finish()
    }
}

pub(super) fn is_half_of_day(word: &str) -> bool {
    Scanner { rest: word, ..Scanner::default() }.half_of_day().is_some_and(|(_, rest)| rest.is_empty())
}

/// The place of a name, or of its first three or more letters.
fn position_among(names: &[&str], word: &str) -> Option<usize> {
    let opens = |name: &&str| name.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    names.iter().position(opens).filter(|_| word.len() >= 3)
}

#[derive(Default)]
struct Scanner<'a> {
    rest: &'a str,
    stamp: Stamp<'a>,
    /// The date's numbers, of which `count` have been seen.
    numbers: [&'a str; 3],
    count: usize,
    month: Option<u32>,
    is_afternoon: Option<bool>,
}

/// Fills a slot, unless it is full already.
fn fill<T>(slot: &mut Option<T>, value: T) -> Option<()> {
    slot.replace(value).is_none().then_some(())
}

impl<'a> Scanner<'a> {
    fn take(&mut self, belongs: impl Fn(&u8) -> bool) -> &'a str {
        let (taken, rest) = self.rest.split_at(self.rest.bytes().take_while(belongs).count());
        self.rest = rest;
        taken
    }

    /// The digits after `mark`, if both are next.
    fn digits_after(&mut self, mark: &[char]) -> Option<&'a str> {
        self.rest =
            self.rest.strip_prefix(mark).filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))?;
        Some(self.take(u8::is_ascii_digit))
    }

    fn has_date(&self) -> bool {
        self.count + usize::from(self.month.is_some()) == 3
    }

    fn piece(&mut self) -> Option<()> {
        let next = self.rest.chars().next()?;
        let is_amid_date = !self.has_date() && (self.count > 0 || self.month.is_some());
        match next {
            '0'..='9' => return self.number(),
            'a'..='z' | 'A'..='Z' => return self.word(),
            '+' | '-' | '\u{2212}' if self.stamp.time.is_some() && !is_amid_date => return self.offset(),
            // RFC 9557 names the zone after the offset, which is enough by itself.
            '[' if self.stamp.offset.is_some() && self.rest.ends_with(']') => self.rest = "",
            '-' | '/' | '.' | ',' | '_' | '(' | ')' | '年' | '月' | '日' => {
                self.rest = &self.rest[next.len_utf8()..]
            }
            _ if next.is_whitespace() => self.rest = self.rest.trim_start(),
            _ => return None,
        }
        Some(())
    }

    fn number(&mut self) -> Option<()> {
        let digits = self.take(u8::is_ascii_digit);
        if let Some(minutes) = self.digits_after(&[':', 'h']) {
            let seconds = self.digits_after(&[':']);
            return self.time(digits, minutes, seconds);
        }
        match digits.len() {
            1 | 2 if self.half_of_day().is_some() => self.time(digits, "00", None),
            4 | 6 if self.has_date() => self.packed_time(digits),
            8 | 12 | 14 if self.count == 0 && matches!(&digits[..2], "18" | "19" | "20" | "21") => {
                (self.numbers, self.count) = ([&digits[..4], &digits[4..6], &digits[6..8]], 3);
                if digits.len() > 8 { self.packed_time(&digits[8..]) } else { Some(()) }
            }
            1 | 2 | 4 if !self.has_date() => {
                *self.numbers.get_mut(self.count)? = digits;
                self.count += 1;
                Some(())
            }
            _ => None,
        }
    }

    fn packed_time(&mut self, digits: &str) -> Option<()> {
        self.time(&digits[..2], &digits[2..4], Some(&digits[4..]).filter(|seconds| !seconds.is_empty()))
    }

    fn time(&mut self, hours: &str, minutes: &str, seconds: Option<&str>) -> Option<()> {
        let below = |digits: &str, limit: f64| digits.parse().ok().filter(|value: &f64| *value < limit);
        let sixtieths = |digits: &str| below(digits, 60.0).filter(|_| digits.len() == 2);
        let mut time = below(hours, 25.0)? * HOUR + sixtieths(minutes)? * 60.0;
        if let Some(seconds) = seconds {
            time += sixtieths(seconds)?;
            if let Some(fraction) = self.digits_after(&['.', ',']) {
                let fraction = &fraction[..fraction.len().min(9)];
                time += fraction.parse::<f64>().ok()? / 10_f64.powi(fraction.len() as i32);
            }
        }
        fill(&mut self.stamp.time, time).filter(|()| time <= DAY)
    }

    /// Whether `PM` is next, as opposed to `AM`, and what follows it.
    fn half_of_day(&self) -> Option<(bool, &'a str)> {
        let rest = self.rest.trim_start();
        let tail = rest.strip_prefix(['a', 'A', 'p', 'P'])?;
        let tail = tail.strip_prefix('.').unwrap_or(tail).strip_prefix(['m', 'M'])?;
        let tail = tail.strip_prefix('.').unwrap_or(tail);
        (!tail.starts_with(char::is_alphabetic)).then_some((rest.starts_with(['p', 'P']), tail))
    }

    fn word(&mut self) -> Option<()> {
        if let Some((is_afternoon, rest)) = self.half_of_day() {
            self.rest = rest;
            return fill(&mut self.is_afternoon, is_afternoon);
        }
        let word = self.take(u8::is_ascii_alphabetic);
        let is_filler = |filler: &&str| filler.eq_ignore_ascii_case(word);
        if ["t", "at", "of", "st", "nd", "rd", "th"].iter().any(is_filler)
            || position_among(&WEEKDAYS, word).is_some()
        {
            Some(())
        } else if let Some(month) = position_among(&MONTHS, word) {
            fill(&mut self.month, month as u32 + 1)
        } else if self.stamp.time.is_none() {
            None
        } else if is_utc(word) && self.rest.starts_with(['+', '-', '\u{2212}']) {
            self.offset()
        } else if is_utc(word) {
            (*self.stamp.offset.get_or_insert(Offset::UTC) == Offset::UTC).then_some(())
        } else {
            fill(&mut self.stamp.abbreviation, word).filter(|()| is_abbreviation(word))
        }
    }

    fn offset(&mut self) -> Option<()> {
        let sign = self.rest.chars().next()?.len_utf8();
        let size =
            self.rest[sign..].bytes().take_while(|byte| byte.is_ascii_digit() || *byte == b':').count();
        let (offset, rest) = self.rest.split_at(sign + size);
        self.rest = rest;
        fill(&mut self.stamp.offset, offset_in(offset)?)
    }

    fn finish(mut self) -> Option<Stamp<'a>> {
        if let Some(is_afternoon) = self.is_afternoon {
            let time =
                self.stamp.time.filter(|&time| time < 13.0 * HOUR && (time >= HOUR || !is_afternoon))?;
            self.stamp.time = Some(time % (DAY / 2.0) + if is_afternoon { DAY / 2.0 } else { 0.0 });
        }
        if self.count > 0 || self.month.is_some() {
            self.stamp.day = Some(self.day()?);
        }
        Some(self.stamp)
    }

    fn day(&self) -> Option<Day> {
        let small = |digits: &str| digits.parse::<u32>().ok().filter(|_| digits.len() <= 2);
        let (year, pair, is_open) = match (self.month, &self.numbers[..self.count]) {
            (Some(month), &[year, day]) if year.len() == 4 => (year, (month, small(day)?), false),
            (Some(month), &[day, year]) => (year, (month, small(day)?), false),
            (None, &[year, month, day]) if year.len() == 4 => (year, (small(month)?, small(day)?), false),
            (None, &[first, second, year]) => (year, (small(first)?, small(second)?), true),
            _ => return None,
        };
        let has_short_year = year.len() == 2;
        let year = match year.parse().ok()? {
            year @ CENTURY_PIVOT.. if has_short_year => 1900 + year,
            year if has_short_year => 2000 + year,
            year @ 1000.. => year,
            _ => return None,
        };
        Some(Day { year, has_short_year, pair, is_open })
    }
}
