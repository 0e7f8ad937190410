//! Finds the labels of rows and columns, as pandas, R and spreadsheets write them.
//!
//! Labels that are numbers look like cells. So this takes the likelier reading, and its note names the other.

use std::collections::HashSet;

use super::fields::Separator;
use super::line::Line;
use super::number::{is_label, is_name, is_numeric, is_word};
use super::title::{is_bare, is_comment, uncommented};
use crate::options::Labels;
use crate::wording::simplified;

/// Enough labels to tell an index from cells.
const SAMPLE: usize = 1000;

/// What people and programs call a column of labels, simplified.
const INDEX_NAMES: [&str; 16] = [
    "index", "idx", "id", "unnamed0", "level0", "row", "rows", "rowid", "rowname", "rownames", "label",
    "name", "yx", "lat", "latitude", "latlon",
];

/// Which of the first row and column hold labels, and the note to give. `above` is the last line of the title.
pub(super) fn guess(above: Option<&Line>, rows: &[Line], separator: Separator) -> (Labels, Option<String>) {
    let edges = Edges::new(above, rows, separator);
    let line = rows[0].number;
    let (labels, note) = if edges.width < 2 {
        return (Labels::None, None);
    } else if edges.has_both() {
        let other = if edges.left_below().are_named() {
            "--labels rows reads that line as cells"
        } else {
            "--labels none reads them as cells"
        };
        (Labels::Both, format!("skipped line {line} and the first column, which look like labels; {other}"))
    } else if edges.left.are_named() && (rows.len() > 1 || above.is_some()) {
        let mut note = "skipped the first column, which holds labels".to_owned();
        if edges.names.len() + 1 < edges.width && edges.top_right().are_in_order() {
            note += &format!("; if line {line} labels the columns, give --labels both");
        }
        (Labels::Rows, note)
    } else if edges.has_index() {
        let note = "skipped the first column, which looks like labels; --labels none reads it as cells";
        (Labels::Rows, note.to_owned())
    } else if edges.only_top_is_quoted() {
        let note = format!("skipped line {line}, which looks like labels; --labels none reads it as cells");
        (Labels::Columns, note)
    } else if edges.may_have_index() {
        (Labels::None, "read the first column as cells; if it labels the rows, give --labels rows".to_owned())
    } else {
        return (Labels::None, None);
    };
    (labels, Some(note))
}

/// The parts of a table in which labels may stand.
struct Edges<'a> {
    separator: Separator,
    /// The fields of the last row, up to [`SAMPLE`].
    width: usize,
    has_title: bool,
    /// The fields of the title's last line.
    names: Vec<Field<'a>>,
    top: Vec<Field<'a>>,
    second: Vec<Field<'a>>,
    left: Run<Vec<Field<'a>>>,
}

impl<'a> Edges<'a> {
    fn new(above: Option<&Line<'a>>, rows: &[Line<'a>], separator: Separator) -> Self {
        let split = |line: Line<'a>| separator.split(line).map(move |field| Field::within(line, field));
        let (top, last) = (rows[0], rows[rows.len() - 1]);
        // Some programs end every line with a separator.
        let reach = separator.reach(top).max(separator.reach(last)).max(2);
        let padded = separator.split(last).count();
        let width = reach.max(above.map_or(0, |line| separator.reach(*line))).min(padded);
        // Of a long line, the opening is enough, so long as the lines still differ in length as they did.
        let left_out = width.saturating_sub(SAMPLE);
        let fields = |line: Line<'a>| {
            let count = separator.reach(line).max(width).min(separator.split(line).count());
            Vec::from_iter(split(line).take(count.min(width + 1).saturating_sub(left_out)))
        };
        let width = width - left_out;
        let mut names = above.map_or_else(Vec::new, |line| fields(uncommented(line)));
        // R leaves the corner out, but it writes no comment.
        if above.is_some_and(is_comment) && names.len() != width {
            names.clear();
        }
        let filled = rows.iter().filter(|row| !is_bare(row));
        Self {
            separator,
            width,
            has_title: above.is_some(),
            names,
            top: fields(top),
            second: filled.clone().nth(1).map_or_else(Vec::new, |row| fields(*row)),
            left: Run(filled.take(SAMPLE).filter_map(|row| split(*row).next()).collect()),
        }
    }

    fn top_right(&self) -> Run<&[Field<'a>]> {
        Run(self.top.get(1..).unwrap_or_default())
    }

    fn left_below(&self) -> Run<&[Field<'a>]> {
        Run(self.left.0.get(1..).unwrap_or_default())
    }

    /// Whether the first row labels the columns, and the first column the rows.
    fn has_both(&self) -> bool {
        let (top, left) = (self.top_right(), self.left_below());
        let (Some(corner), Some(below)) = (self.top.first(), left.0.first()) else { return false };
        let is_index = left.count_up() || left.are_named() || only_first_is_quoted(&self.second);
        if self.top.len() + 1 == self.width {
            let top = Run(&self.top);
            let is_numbered = self.top.len() > 2 && top.count_up();
            return (is_numbered && (is_index || left.are_consecutive())) || (top.are_quoted() && is_index);
        }
        let has_names_above = self.names.len() == self.width && Run(&self.names[1..]).are_names();
        if self.top.len() != self.width || has_names_above || !top.are_distinct() {
            return false;
        }
        // Cells count up from 1 more often than from 0.
        let is_from_pandas = top.0.len() > 1 && top.count_from(0) && left.are_distinct();
        let are_coordinates = top.are_in_order() && left.are_in_order();
        if corner.text.is_empty() {
            let is_sure = left.are_named() || top.are_named() || top.are_quoted();
            return is_sure
                || is_from_pandas
                || are_coordinates
                || (is_index && (top.count_up() || left.0.len() > 1));
        }
        if is_index_name(corner.text) && stem(corner.text).is_none_or(|own| Some(own) != stem(below.text)) {
            return top.count_up() || top.are_in_order() || top.are_named();
        }
        // Any other name may be a slip of the hand, or the first row's own label.
        let is_first_label = stem(corner.text).is_some() && stem(corner.text) == stem(below.text);
        is_name(corner.text)
            && !is_first_label
            && ((top.count_up() && is_index)
                || (is_from_pandas && is_word(corner.text))
                || (are_coordinates && corner.text.eq_ignore_ascii_case("y")))
    }

    /// Whether a first column of numbers is likelier to be labels than cells.
    fn has_index(&self) -> bool {
        let (left, is_long) = (&self.left, self.left.0.len() > 1);
        if left.are_quoted() && only_first_is_quoted(&self.top) {
            return left.are_distinct() && (is_long || self.has_title || left.count_from(1));
        }
        if self.names.len() + 1 == self.width {
            let names = Run(&self.names);
            let is_series = names.shared_stem().is_some() || (self.names.len() > 1 && names.are_quoted());
            return names.are_distinct()
                && ((is_long && left.count_up()) || (is_series && left.are_distinct() && left.are_whole()));
        }
        let [corner, names @ ..] = &self.names[..] else { return false };
        let names = Run(names);
        if self.names.len() != self.width {
            false
        } else if corner.text.is_empty() {
            names.are_filled()
        } else if let Some(shared) = names.shared_stem() {
            is_index_name(corner.text) || (stem(corner.text) != Some(shared) && left.are_in_order())
        } else if self.separator == Separator::Space && !corner.is_quoted {
            // A title may have a word for each column by chance.
            is_index_name(corner.text) && left.are_in_order()
        } else {
            is_index_name(corner.text) || (names.are_names() && left.0.len() > 2 && left.count_up())
        }
    }

    fn may_have_index(&self) -> bool {
        let left = &self.left;
        let is_counted = left.0.len() > 1 && left.count_up();
        if self.names.len() + 1 == self.width && Run(&self.names).are_names() {
            left.are_consecutive() || (left.0.len() > 2 && left.are_in_order() && left.are_whole())
        } else if self.names.len() == self.width && Run(&self.names).are_names() {
            is_counted || (left.0.len() > 2 && left.are_consecutive())
        } else {
            is_counted && left.0.len() > 2 && (self.has_title || self.separator != Separator::Space)
        }
    }

    /// R quotes the names of columns, even if they are numbers.
    fn only_top_is_quoted(&self) -> bool {
        let top = Run(&self.top);
        self.second.len() == self.top.len()
            && top.are_quoted()
            && top.are_distinct()
            && self.second.iter().all(|field| !field.is_quoted)
    }
}

#[derive(Clone, Copy)]
struct Field<'a> {
    text: &'a str,
    /// Quotes that a decimal comma needs do not count.
    is_quoted: bool,
}

impl<'a> Field<'a> {
    fn within(line: Line<'a>, field: Line<'a>) -> Self {
        let before = &line.text[..field.text.as_ptr().addr() - line.text.as_ptr().addr()];
        Self { text: field.text, is_quoted: before.ends_with('"') && !field.text.contains(',') }
    }
}

/// R quotes the names of rows, and no cell.
fn only_first_is_quoted(row: &[Field]) -> bool {
    row.len() > 1 && row[0].is_quoted && row[1..].iter().all(|field| !field.is_quoted)
}

/// Fields along a row, or down a column.
struct Run<F>(F);

impl<'a, F: AsRef<[Field<'a>]>> Run<F> {
    fn all(&self, test: impl Fn(&Field<'a>) -> bool) -> bool {
        !self.0.as_ref().is_empty() && self.0.as_ref().iter().all(test)
    }

    fn are_filled(&self) -> bool {
        self.all(|field| !field.text.is_empty())
    }

    fn are_quoted(&self) -> bool {
        self.all(|field| field.is_quoted)
    }

    fn are_named(&self) -> bool {
        self.all(|field| is_label(field.text))
    }

    fn are_names(&self) -> bool {
        self.all(|field| !field.text.is_empty() && !is_numeric(field.text))
    }

    fn are_whole(&self) -> bool {
        self.all(|field| field.text.parse::<u64>().is_ok())
    }

    fn are_distinct(&self) -> bool {
        let mut seen = HashSet::new();
        self.are_filled() && self.0.as_ref().iter().take(SAMPLE).all(|field| seen.insert(field.text))
    }

    fn count_from(&self, first: usize) -> bool {
        self.are_filled() && counts_from(first, self.0.as_ref().iter().map(|field| field.text))
    }

    fn count_up(&self) -> bool {
        self.count_from(0) || self.count_from(1)
    }

    /// Whether there are steps from each number to the next, and all pass the test.
    fn all_steps(&self, test: impl Fn(f64) -> bool) -> bool {
        let value = |field: &Field| field.text.replace(',', ".").parse().unwrap_or(f64::NAN);
        let fields = self.0.as_ref();
        fields.len() > 1 && fields.windows(2).all(|pair| test(value(&pair[1]) - value(&pair[0])))
    }

    fn are_consecutive(&self) -> bool {
        self.all_steps(|step| step == 1.0)
    }

    fn are_in_order(&self) -> bool {
        self.all_steps(|step| step > 0.0) || self.all_steps(|step| step < 0.0)
    }

    /// What two or more names of one series have in common.
    fn shared_stem(&self) -> Option<&'a str> {
        let [first, _, ..] = self.0.as_ref() else { return None };
        stem(first.text).filter(|&shared| self.all(|field| stem(field.text) == Some(shared)))
    }
}

/// What a name shares with the rest of its series: `V` for `V1`, and nothing for a lone letter.
fn stem(name: &str) -> Option<&str> {
    let stem = name.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
    match name.chars().count() {
        _ if !is_name(name) => None,
        1 => Some(""),
        _ => (stem != name).then_some(stem),
    }
}

fn is_index_name(name: &str) -> bool {
    INDEX_NAMES.contains(&&*simplified(name))
}

pub(super) fn counts_from<'a>(first: usize, fields: impl Iterator<Item = &'a str>) -> bool {
    fields.zip(first..).all(|(field, count)| field.parse() == Ok(count))
}
