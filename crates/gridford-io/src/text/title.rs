//! Finds the lines above a grid of numbers: a title, comments, or the names of its columns.

use super::fields::{Separator, typical_row};
use super::line::Line;
use super::number::{Number, is_name};
use crate::wording::{counted, quoted};

/// Splits the lines into the title and the rest.
pub(super) fn split<'a, 'b>(lines: &'b [Line<'a>]) -> (&'b [Line<'a>], &'b [Line<'a>]) {
    let comments = lines.iter().take_while(|line| is_comment(line)).count();
    let Some(row) = typical_row(&lines[comments..]) else { return (&[], lines) };
    let separator = Separator::of(&row);
    let width = separator.split(row).count();
    let is_title = |line: &Line| is_comment(line) || is_text(line, separator, width);
    let Some(first_row) = lines.iter().position(|line| !is_title(line) && !is_bare(line)) else {
        return (&[], lines);
    };
    lines.split_at(lines[..first_row].iter().rposition(is_title).map_or(0, |last| last + 1))
}

pub(crate) fn skipped_note(title: &[Line]) -> Option<String> {
    let opening = quoted(title.first()?.text.trim_ascii());
    Some(match title {
        [line] => format!("skipped line {}, above the grid: {opening}", line.number),
        _ => format!("skipped {} above the grid, from {opening} on", counted(title.len(), "line")),
    })
}

/// Whether a line holds nothing but separators.
pub(super) fn is_bare(line: &Line) -> bool {
    line.text.bytes().all(|byte| byte.is_ascii_whitespace() || b",;\"".contains(&byte))
}

/// A spreadsheet's `#N/A`, `#REF!` or `#NAME?` is a cell, and no comment.
pub(super) fn is_comment(line: &Line) -> bool {
    let text = line.text.trim_ascii_start();
    let opening = text.split([',', ';', '\t', ' ']).next().unwrap_or(text);
    let is_cell = opening.ends_with(['!', '?']) || Number::parse(opening) != Number::Invalid;
    text.starts_with("sep=") || text.starts_with("//") || (text.starts_with(['#', '%']) && !is_cell)
}

/// A row with a label or a slip of the hand opens with a name too, but numbers fill the rest of it.
fn is_text(line: &Line, separator: Separator, width: usize) -> bool {
    let filled = separator.split(*line).filter(|field| !field.text.is_empty());
    if !filled.clone().next().is_some_and(|field| is_name(field.text)) {
        return false;
    }
    if width == 1 {
        return 2 * line.text.bytes().filter(u8::is_ascii_digit).count() <= line.text.len();
    }
    let numbers = filled.clone().filter(|field| Number::parse(field.text) != Number::Invalid).count();
    let is_as_wide = separator.split(*line).count() == width;
    // Only a sentence, as "Heights in 2024" is, can fill the row and hold a number by chance.
    let is_sentence = separator == Separator::Space && filled.clone().any(|field| is_word(field.text));
    if numbers > 0 && filled.clone().count() == width && !is_sentence {
        return false;
    }
    numbers == 0 || 2 * numbers < filled.count() || (!is_as_wide && numbers + 1 < width)
}

fn is_word(text: &str) -> bool {
    is_name(text) && text.chars().nth(1).is_some()
}
