//! Finds the labels of rows and columns, as pandas, R and spreadsheets write them.

use super::fields::Separator;
use super::line::Line;
use super::number::is_name;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Labels {
    None,
    /// Each row opens with its label. Any names of columns were part of the title.
    Rows,
    /// Also, the first line numbers the columns.
    RowsAndColumns,
}

/// `above` is the last line of the title, which may name the columns.
pub(super) fn find(above: Option<&Line>, rows: &[Line], separator: Separator) -> Labels {
    let [first, rest @ ..] = rows else { return Labels::None };
    let width = separator.split(*rows.last().unwrap_or(first)).count();
    if width < 2 {
        return Labels::None;
    }
    let top = separator.split(*first);
    let corner_is_label =
        top.clone().next().is_some_and(|corner| corner.text.is_empty() || is_name(corner.text));
    let numbers_columns = match top.clone().count() {
        count if count == width => corner_is_label && counts_up(top.skip(1)),
        count => count + 1 == width && count > 2 && counts_up(top),
    };
    if numbers_columns && !rest.is_empty() && (are_numbered(rest, separator) || are_named(rest, separator)) {
        return Labels::RowsAndColumns;
    }
    let names = Vec::from_iter(above.into_iter().flat_map(|line| separator.split(*line)));
    let is_filled = |names: &[Line]| names.iter().all(|name| !name.text.is_empty());
    let corner_is_empty = names.len() == width && names[0].text.is_empty() && is_filled(&names[1..]);
    let corner_is_missing = names.len() + 1 == width && is_filled(&names) && are_numbered(rows, separator);
    let are_all_named = (rows.len() > 1 || above.is_some()) && are_named(rows, separator);
    if corner_is_empty || (corner_is_missing && rows.len() > 1) || are_all_named {
        Labels::Rows
    } else {
        Labels::None
    }
}

/// Whether the fields are 0, 1, 2... or 1, 2, 3...
pub(super) fn counts_up<'a>(fields: impl Iterator<Item = Line<'a>> + Clone) -> bool {
    counts_from(0, fields.clone()) || counts_from(1, fields)
}

pub(super) fn counts_from<'a>(first: usize, fields: impl Iterator<Item = Line<'a>>) -> bool {
    fields.zip(first..).all(|(field, count)| field.text.parse() == Ok(count))
}

pub(super) fn are_numbered(rows: &[Line], separator: Separator) -> bool {
    counts_up(rows.iter().filter_map(|row| separator.split(*row).next()))
}

fn are_named(rows: &[Line], separator: Separator) -> bool {
    rows.iter().filter_map(|row| separator.split(*row).next()).all(|label| is_name(label.text))
}
