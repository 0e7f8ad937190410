//! Finds the labels of rows and columns, as pandas, R and spreadsheets write them.
//!
//! An edge of a table is skipped if it cannot be cells, or if the corner or the names above say that it is labels.
//! One that only looks like labels has two readings, and is refused.

use super::edge::{Edge, stem};
use super::fields::Separator;
use super::line::Line;
use super::number::{is_label, is_name, is_numeric, is_total, is_word};
use super::parsed::Body;
use crate::options::Labels;
use crate::prelude::*;

/// What people and programs call a column of labels, simplified.
const INDEX_NAMES: [&str; 16] = [
    "index", "idx", "id", "unnamed0", "level0", "row", "rows", "rowid", "rowname", "rownames", "label",
    "name", "yx", "lat", "latitude", "latlon",
];

/// Which of the first line and the first column hold labels.
pub(super) fn find(Body { title, lines: rows, options }: Body, separator: Separator) -> Result<Labels> {
    use Labels::{Both, Columns, None, Rows};

    let edges = Edges::new(title, rows, separator);
    let has_named_rows = edges.column.are(is_label) && (rows.len() > 1 || !title.is_empty());
    let may_be_labels = (edges.may_label_columns() && options.header != Some(false), edges.may_label_rows());
    let (cause, [first, second]) = match may_be_labels {
        _ if edges.width < 2 => return Ok(None),
        _ if edges.has_both() => return Ok(Both),
        _ if has_named_rows && edges.may_head_named_rows() => {
            ("this line may be a row, or the labels of the columns", [Rows, Both])
        }
        _ if has_named_rows || edges.names_an_index() => return Ok(Rows),
        _ if edges.may_have_an_empty_corner() => {
            ("the empty corner may be NoData, or stand between labels", [None, Both])
        }
        (true, true) => ("this line and the first column may be cells, or labels", [None, Both]),
        (true, false) => ("this line may be cells, or the labels of the columns", [None, Columns]),
        (false, true) => ("the first column may be cells, or the labels of the rows", [None, Rows]),
        (false, false) => return Ok(None),
    };
    Err(rows[0].fault(cause).with_either(first.mention(), second.mention()))
}

/// Sums would pass for the last row or column of cells. `names` is the line above the `rows`.
pub fn possible_totals(names: Option<&Line>, rows: &[Line], separator: Separator) -> Option<ParseError> {
    // Between spaces, a title may have a word for each column by chance.
    let names = names.filter(|_| separator != Separator::Space);
    let names = names.filter(|names| separator.width(**names) == separator.width(rows[0]));
    let (line, what) = match (names, rows) {
        (_, [_, .., last]) if is_total(separator.first(*last)) => (last, "this row"),
        (Some(names), _) if separator.filled(*names).last().is_some_and(is_total) => {
            (names, "the last column")
        }
        _ => return None,
    };
    Some(line.fault(format!("{what} may be cells, or their totals")))
}

/// Whether a line is `0,1,2...`, which pandas writes unless it is told not to.
pub(super) fn numbers_the_columns(line: Line) -> bool {
    let separator = Separator::of(&line);
    separator != Separator::Space && Edge::along(line, separator, 0).count_from(0)
}

/// The parts of a table in which labels may stand.
struct Edges<'a> {
    separator: Separator,
    width: usize,
    /// The last line of the title that has several fields.
    names: Edge<'a>,
    /// The first two rows, and the first column.
    row: Edge<'a>,
    second_row: Edge<'a>,
    column: Edge<'a>,
}

impl<'a> Edges<'a> {
    fn new(title: &[Line<'a>], rows: &[Line<'a>], separator: Separator) -> Self {
        let above = title.iter().rfind(|line| separator.reach(line.uncommented()) > 1).or(title.last());
        let last = rows[rows.len() - 1];
        // Some programs end every line with a separator.
        let reach =
            [rows[0], last].iter().chain(above).map(|line| separator.reach(*line)).fold(2, usize::max);
        let width = reach.min(separator.width(last));
        let along = |line: &Line<'a>| Edge::along(*line, separator, width);
        // R leaves the corner out, but it writes no comment.
        let names = above.map(|line| along(&line.uncommented()));
        let names = names.filter(|names| names.length == width || !above.is_some_and(Line::is_comment));
        let filled = rows.iter().filter(|row| !row.is_bare());
        Self {
            separator,
            width,
            names: names.unwrap_or_default(),
            row: along(&rows[0]),
            second_row: filled.clone().nth(1).map(along).unwrap_or_default(),
            column: Edge::down(filled.copied(), separator),
        }
    }

    fn has_names(&self) -> bool {
        self.names.length == self.width && self.names.rest().are_names()
    }

    /// The first field of a first line that could label every column.
    fn corner(&self) -> Option<&'a str> {
        let fits = self.row.length == self.width && self.column.length > 1 && self.row.rest().are_distinct();
        (fits && !self.has_names()).then(|| self.row.first())
    }

    /// Whether the corner is one of a series with the label below it, as `a` is above `b`.
    fn corner_labels_its_row(&self) -> bool {
        stem(self.row.first()).is_some_and(|own| Some(own) == stem(self.second_row.first()))
    }

    fn has_both(&self) -> bool {
        let (top, left) = (self.row.rest(), self.column.rest());
        if self.row.length + 1 == self.width {
            // The corner is left out, so the first line cannot be a row.
            return left.are_distinct()
                && (self.row.are_quoted() || (self.width > 3 && self.row.count_from(0)));
        }
        match self.corner() {
            Some("") => top.count_up() || top.are(is_label) || left.are(is_label),
            Some(_) if self.corner_labels_its_row() => false,
            Some(corner) if is_index_name(corner) => true,
            Some(corner) if left.are(is_numeric) => {
                corner.eq_ignore_ascii_case("y")
                    || (top.count_up() && (is_word(corner) || (is_name(corner) && left.count_up())))
            }
            _ => false,
        }
    }

    /// Whether the names above the columns show that the first is an index.
    fn names_an_index(&self) -> bool {
        let (names, rest) = (&self.names, self.names.rest());
        if names.length + 1 == self.width {
            return names.series().is_some() || (names.are_quoted() && self.row.has_only_its_first_quoted());
        }
        // Between spaces, a title may have a word for each column by chance.
        let is_no_title = self.separator != Separator::Space || names.are_quoted() || rest.series().is_some();
        names.length == self.width
            && rest.are(|name| !name.is_empty())
            && (names.first().is_empty() || (is_index_name(names.first()) && is_no_title))
    }

    /// `site,2020,2021` may head the rows `north` and `south`, or be one of them.
    fn may_head_named_rows(&self) -> bool {
        let (top, left) = (self.row.rest(), self.column.rest());
        self.corner().is_some_and(is_name)
            && !self.corner_labels_its_row()
            && (top.could_be_an_axis() || !left.are(is_name))
    }

    fn may_have_an_empty_corner(&self) -> bool {
        let left = self.column.rest();
        self.row.first().is_empty() && (left.count_up() || (self.corner().is_some() && left.are_distinct()))
    }

    fn may_label_columns(&self) -> bool {
        let is_numbered = self.separator != Separator::Space && self.row.count_from(0);
        let is_quoted = self.row.are_quoted() && self.second_row.are_bare();
        self.corner().is_some() && (is_numbered || is_quoted)
    }

    fn may_label_rows(&self) -> bool {
        if self.second_row.has_only_its_first_quoted() && self.column.are_quoted() {
            return true;
        }
        if self.has_names() {
            let is_odd = |series| stem(self.names.first()) != Some(series);
            return is_index_name(self.names.first()) || self.names.rest().series().is_some_and(is_odd);
        }
        if self.names.length + 1 == self.width && self.names.length > 1 && self.column.count_up() {
            return self.names.are_names();
        }
        // Two cells that are 0 and 1 are too common to raise a doubt.
        self.separator != Separator::Space && self.column.length > 2 && self.column.count_from(0)
    }
}

fn is_index_name(name: &str) -> bool {
    INDEX_NAMES.contains(&&*simplified(name))
}
