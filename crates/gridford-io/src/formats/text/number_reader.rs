//! Reads the numbers of one file, and sees that they agree on a decimal mark.
//!
//! `1,300` is 1.3 in Berlin and 1300 in London. Only the file's other numbers can tell which.

use super::line::Line;
use super::number::{Number, beyond_exact, is_formula_error, is_numeric, not_a_number, small_integer};
use crate::error::Ambiguity;
use crate::options::DecimalMark;
use crate::prelude::*;

/// For a table to which the option `decimal` does not apply.
pub(crate) const RESAVE_ADVICE: &str =
    "save the table with commas between its fields, decimal points, and no thousands separators";

/// For a table to which it does.
pub(super) fn decimal_advice() -> Message {
    let [point, comma] = [DecimalMark::Point, DecimalMark::Comma].map(DecimalMark::mention);
    message!("say which mark is the decimal one, with {} or {}", point, comma)
}

/// What a comma within a number is taken for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Commas {
    /// A decimal mark, as is the custom in this kind of file.
    Decimal,
    /// A decimal mark, if some number shows that it does not group thousands.
    DecimalIfProven,
    /// An error, since it might also split two numbers.
    Refused,
}

/// The numbers in which a point, or a comma, has been seen.
#[derive(Default)]
struct MarkUse<'a> {
    first: Option<Line<'a>>,
    /// Whether it stood anywhere that a thousands mark could not.
    is_decimal: bool,
}

impl<'a> MarkUse<'a> {
    fn see(&mut self, word: Line<'a>, mark: char) {
        if !self.is_decimal && word.text.contains(mark) {
            self.first.get_or_insert(word);
            self.is_decimal = !groups_thousands(word.text, mark);
        }
    }

    fn join(&mut self, later: Self) {
        self.first = self.first.or(later.first);
        self.is_decimal |= later.is_decimal;
    }
}

pub(crate) struct NumberReader<'a> {
    nodata: &'a [f64],
    commas: Commas,
    /// The mark that the user has named.
    decimal: Option<DecimalMark>,
    point: MarkUse<'a>,
    comma: MarkUse<'a>,
    /// Reused for numbers that must be spelled anew.
    respelled: String,
}

impl<'a> NumberReader<'a> {
    pub fn new(nodata: &'a [f64], commas: Commas) -> Self {
        let (point, comma) = Default::default();
        Self { nodata, commas, decimal: None, point, comma, respelled: String::new() }
    }

    pub fn marked_by(self, decimal: Option<DecimalMark>) -> Self {
        Self { decimal, ..self }
    }

    /// The value of a word, with NaN for a missing one.
    #[inline]
    pub fn read(&mut self, word: Line<'a>) -> Result<f64> {
        small_integer(word.text).map_or_else(|| self.read_other(word), |value| Ok(value.into()))
    }

    /// As [`Self::read`], with NaN for a word that is no number too.
    pub fn read_or_nan(&mut self, word: Line<'a>) -> Result<f64> {
        if is_numeric(word.text) { self.read(word) } else { Ok(f64::NAN) }
    }

    fn read_other(&mut self, word: Line<'a>) -> Result<f64> {
        let number = match self.decimal {
            None => self.parse_by_either_mark(word),
            Some(DecimalMark::Point) => self.parse_by_marks(word.text, '.', ','),
            Some(DecimalMark::Comma) => self.parse_by_marks(word.text, ',', '.'),
        };
        match number {
            // NoData is taken out here, since it is often the one value that would not fit an `i32`.
            Number::Exact(value) | Number::Inexact(value) if self.nodata.contains(&value) => Ok(f64::NAN),
            Number::Exact(value) => Ok(value),
            Number::Inexact(_) => Err(word.fault(beyond_exact(word.text)).of(Ambiguity::NoData)),
            Number::Invalid => Err(invalid(word)),
        }
    }

    #[inline]
    fn parse_by_either_mark(&mut self, word: Line<'a>) -> Number {
        let mut number = Number::parse(word.text);
        if number == Number::Invalid && self.commas != Commas::Refused {
            number = self.parse_respelled(word.text.chars());
            self.comma.see(word, ',');
        }
        self.point.see(word, '.');
        number
    }

    fn parse_by_marks(&mut self, word: &str, decimal: char, thousands: char) -> Number {
        let (whole, fraction) = word.split_once(decimal).unwrap_or((word, ""));
        if fraction.contains(thousands) || (whole.contains(thousands) && !groups_thousands(whole, thousands))
        {
            return Number::Invalid;
        }
        self.parse_respelled(word.chars().filter(|&symbol| symbol != thousands))
    }

    /// Takes a comma for a point.
    fn parse_respelled(&mut self, symbols: impl Iterator<Item = char>) -> Number {
        self.respelled.clear();
        self.respelled.extend(symbols.map(|symbol| if symbol == ',' { '.' } else { symbol }));
        Number::parse(&self.respelled)
    }

    /// Takes over what another reader saw further down in the same file.
    pub fn join(&mut self, later: Self) {
        self.point.join(later.point);
        self.comma.join(later.comma);
    }

    /// Checks the decimal marks, and gives a note if they could be taken otherwise.
    pub fn finish(self) -> Result<Option<Message>> {
        self.settle(false, "write decimal points, and no thousands separators".into())
    }

    /// As [`Self::finish`], for numbers that may be in the thousands. A mark with two readings is refused.
    pub fn finish_beyond_doubt(self, advice: impl Into<Message>) -> Result<Option<Message>> {
        self.settle(true, advice.into())
    }

    fn settle(self, may_be_large: bool, advice: Message) -> Result<Option<Message>> {
        let (mark, word) = match (self.comma.first, self.point.first) {
            (Some(comma), Some(point)) => {
                let (ours, theirs, number) = (comma.quoted(), point.quoted(), point.number);
                let error =
                    comma.fault(format!("{ours} has a comma, but {theirs} on line {number} has a point"));
                let advice = "write all with one decimal mark, and no thousands separators";
                return Err(error.with_advice(advice).of(Ambiguity::DecimalMark));
            }
            (Some(word), _) if !self.comma.is_decimal => ("comma", word),
            // Where commas mark decimals, points group thousands.
            (_, Some(word)) if !self.point.is_decimal && self.commas == Commas::Decimal => ("point", word),
            _ => return Ok(None),
        };
        let (shown, number) = (word.quoted(), word.number);
        if self.commas == Commas::DecimalIfProven || (mark == "point" && may_be_large) {
            bail_at!(word, "the {mark} in {shown} may mark decimals or thousands; {}", advice);
        }
        Ok(Some(message!("took the mark in {shown} on line {number} for decimals, not thousands")))
    }
}

/// Whether a word looks like `1,300` or `-12,345,678`, with this mark.
pub(super) fn groups_thousands(word: &str, mark: char) -> bool {
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    word.trim_start_matches(['-', '+', '\u{2212}']).split_once(mark).is_some_and(|(first, rest)| {
        (1..=3).contains(&first.len())
            && is_digits(first)
            && !first.starts_with('0')
            && rest.split(mark).all(|group| group.len() == 3 && is_digits(group))
    })
}

fn invalid(word: Line) -> ParseError {
    let (text, error) = (word.text, word.fault(not_a_number(word.text)));
    let unsigned =
        |symbol: char| symbol.is_ascii_digit() || symbol.is_whitespace() || ",.;'".contains(symbol);
    if error.names("encoding") {
        error
    } else if is_formula_error(text) {
        error.with_advice("it is a spreadsheet's error, so mend that cell, or write NA in it")
    } else if text.contains(|symbol: char| symbol.is_numeric() && !symbol.is_ascii()) {
        error.with_advice("write it with the digits 0 to 9")
    } else if !text.contains(|symbol: char| symbol.is_ascii_digit()) {
        let legend = option("legend");
        error.with_advice(message!("write a missing value as NA, or give {} if this is a drawing", legend))
    } else if text.trim_matches(['(', ')']).trim_end_matches('-').chars().all(unsigned)
        && text.ends_with([')', '-'])
    {
        error.with_advice("write a negative number with its minus sign first")
    } else if text.chars().all(|symbol| unsigned(symbol) || symbol == '-') {
        let advice = "use one kind of separator between values, a decimal point within them, and no thousands separators";
        error.with_advice(advice).of(Ambiguity::DecimalMark)
    } else {
        error.with_advice("a cell holds a bare number, or NA if it is missing")
    }
}
