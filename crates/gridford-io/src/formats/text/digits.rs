//! Rows of digits, one for each cell.

use super::line::Line;
use super::matrix::uneven_row;
use super::number::Number;
use super::{Reading, room_for};
use crate::error::ParseError;
use crate::format::Format;
use crate::formats::cells::Widening;
use crate::words::quoted;

pub(super) fn read(lines: &[Line]) -> Result<Reading, ParseError> {
    let cols = runs(lines).next().ok_or_else(|| ParseError::new("there are no digits"))?.text.len();
    let mut cells = Widening::with_room(room_for(lines, cols))?;
    for run in runs(lines) {
        if let Some(other) = run.text.chars().find(|symbol| !symbol.is_ascii_digit()) {
            let cause = format!("{} is not a digit", quoted(&other.to_string()));
            return Err(run
                .fault(cause)
                .with_advice("--format numbers reads whole numbers, and --legend a drawing"));
        }
        if run.text.len() != cols {
            let fault = uneven_row(&run, run.text.len(), cols, "digit");
            return Err(fault.with_advice("--format numbers reads each line as one number"));
        }
        run.text.bytes().for_each(|digit| cells.push_small((digit - b'0').into()));
    }
    Ok(Reading { format: Format::Digits, shape: (cells.len() / cols, cols), cells, notes: Vec::new() })
}

/// Whether the lines are runs of digits that are equally long, or that nobody would write as numbers.
pub(super) fn look_like_rows(lines: &[Line]) -> bool {
    let Some(first) = runs(lines).next() else { return false };
    let is_even = || runs(lines).all(|run| run.text.len() == first.text.len());
    let has_leading_zero = || runs(lines).any(|run| run.text.starts_with('0'));
    are_long_runs(lines) && (is_even() || has_leading_zero() || !could_be_numbers(lines))
}

/// The one line that keeps three or more runs of digits from being equally long.
pub(super) fn odd_one_out<'a>(lines: &[Line<'a>]) -> Option<Line<'a>> {
    let mut lengths = Vec::from_iter(runs(lines).take(3).map(|run| run.text.len()));
    lengths.sort_unstable();
    let [_, usual, _] = lengths[..] else { return None };
    let mut odd = runs(lines).filter(|run| run.text.len() != usual);
    odd.next().filter(|_| odd.next().is_none() && are_long_runs(lines))
}

pub(super) fn could_be_numbers(lines: &[Line]) -> bool {
    runs(lines).all(|run| matches!(Number::parse(run.text), Number::Exact(_)))
}

fn are_long_runs(lines: &[Line]) -> bool {
    runs(lines).all(|run| run.text.len() >= 2 && run.text.bytes().all(|byte| byte.is_ascii_digit()))
}

/// A spreadsheet may have put each line in quotes, or a separator after it.
fn runs<'a>(lines: &[Line<'a>]) -> impl Iterator<Item = Line<'a>> {
    let bare = |text: &'a str| text.trim_ascii().trim_end_matches([',', ';']).trim_matches('"');
    lines.iter().map(move |line| line.part(bare(line.text))).filter(|run| !run.text.is_empty())
}
