//! From text to a drawing, or to the numbers or digits below any title. Where that fails, it finds the option that
//! would help, by trying it.

use super::fields::Separator;
use super::file::admit_lines;
use super::line::{Line, lines, title_note};
use super::number::{has_word, is_formula_error, is_label, is_numeric, not_a_number};
use super::parsed::{Body, TextGrid, room_for};
use super::{digits, drawing, records, size_line, title};
use crate::error::Ambiguity;
use crate::limits::Usage;
use crate::options::{DecimalMark, Labels};
use crate::prelude::*;

/// A longer run of digits is a row of cells.
const LONGEST_NUMBER: usize = 16;

/// Those that settle how text is read.
const OPTIONS: [&str; 5] = ["labels", "header", "format", "legend", "decimal"];

pub(crate) fn read(text: &str, options: &ReadOptions) -> Result<Raster<'static>> {
    read_grid(text, options).map_err(|error| match options.as_layer {
        Some(layer) if OPTIONS.iter().any(|name| error.names(name)) => error.with_advice(layer.text_advice),
        _ => error,
    })
}

fn read_grid(text: &str, options: &ReadOptions) -> Result<Raster<'static>> {
    admit_lines(text, options)?;
    // A row of spaces is a row of cells if the legend gives the space a value.
    let spaces_count = options.legend.as_ref().is_some_and(|legend| legend.knows(' '));
    let is_content =
        |line: &Line| !line.is_fence() && line.text.bytes().any(|byte| byte != b' ' || spaces_count);
    let mut lines = soft::collect(lines(text).filter(is_content));
    if lines.iter().all(Line::is_blank) && (lines.is_empty() || !spaces_count) {
        bail!("the file is empty, but for blank lines");
    }
    let is_drawing = options.legend.is_some()
        || options.format.map_or_else(|| drawing::looks_drawn(&lines), |format| format == Format::Drawing);
    admit_cells(text, &lines, is_drawing, options)?;
    if is_drawing {
        return drawing::read(&lines, options);
    }
    refuse_markup(text)?;
    records::join_quoted_breaks(text, &mut lines);
    let grid = match read_numbers(&lines, options) {
        Err(error) if error.is_of(Ambiguity::Shape) => settled(&error, &lines, options).ok_or(error),
        result => result.map_err(|error| advised(error, &lines, options)),
    };
    grid?.into_raster(options)
}

/// Refuses a grid that memory cannot hold. Its size is judged by the middle line, which is no title.
fn admit_cells(text: &str, lines: &[Line], is_drawing: bool, options: &ReadOptions) -> Result<()> {
    let row = lines[lines.len() / 2];
    let is_dense = is_drawing || digits::look_like_rows(&[row]) && row.text.len() > LONGEST_NUMBER;
    let cells = room_for(lines, if is_dense { row.text.len() } else { Separator::of(&row).width(row) });
    let cell_bytes = if !is_dense && row.text.contains('.') { 8 } else { 4 };
    options.admit(Usage { cells, cell_bytes, held: text.len() + size_of_val(lines), scratch: 0 })
}

fn refuse_markup(text: &str) -> Result<()> {
    let unread = |what, advice| message!("this is {what}, which gridford does not read; {advice}");
    let opening = String::from_iter(text.chars().filter(|symbol| !symbol.is_whitespace()).take(2));
    let has_features = || ["\"coordinates\"", "<kml", "<gpx"].iter().any(|mark| text.contains(mark));
    Err(ParseError::new(match opening.as_str() {
        "{\"" | "<?" | "<k" | "<g" if has_features() => {
            "this holds points, lines or polygons; give it as a place, or make a grid of it with gdal_rasterize".into()
        }
        "[[" => message!("this file's format is json; leave out {}", option("format")),
        "[{" | "{\"" => unread("a JSON object", "save the grid as an array of arrays"),
        "<V" => unread("a VRT or other XML file", "convert it to GeoTIFF with gdal_translate"),
        "<?" | "<!" | "<h" => unread("XML or HTML", "save the grid as .csv or .npy"),
        _ => return Ok(()),
    }))
}

fn read_numbers(lines: &[Line], options: &ReadOptions) -> Result<TextGrid> {
    let (title, mut body) = title::split(lines);
    let mut notes = Vec::from_iter(title_note(title));
    let labels = options.labels.unwrap_or(Labels::None);
    if labels.of_columns() && !title::names_columns(title, body, labels.of_rows()) {
        let at = body.iter().position(|line| !line.is_bare()).unwrap_or(0);
        let (line, (more, rest)) = (body[at], title::split(&body[at + 1..]));
        if rest.is_empty() {
            bail_at!(line, "this line labels the columns, by {}, and no numbers follow it", option("labels"));
        }
        // Below a title, the user may have meant another line.
        let note = format!("skipped line {}, as the labels of the columns: {}", line.number, line.quoted());
        notes.extend((!title.is_empty()).then(|| note.into()).into_iter().chain(title_note(more)));
        body = rest;
    }
    let mut grid = size_line::read(Body { title, lines: body, options })?;
    grid.notes.splice(..0, notes);
    Ok(grid)
}

/// Of the two readings that `error` offers, the one that has the shape which a layer must have. If neither
/// has, either will do to show that it does not fit.
fn settled(error: &ParseError, lines: &[Line], options: &ReadOptions) -> Option<TextGrid> {
    let shape = options.as_layer?.shape?;
    let read = |offer: &Mention| {
        let all = [Labels::Rows, Labels::Columns, Labels::Both];
        let labels = all.into_iter().find(|labels| labels.mention() == *offer).or(Some(Labels::None));
        let header = Some(*offer == option("header").yes_or_no(true));
        read_numbers(lines, &ReadOptions { labels, header, ..options.clone() }).ok()
    };
    let mut grids = error.mentions().filter_map(read);
    let first = grids.next()?;
    if first.shape == shape { Some(first) } else { grids.find(|grid| grid.shape == shape).or(Some(first)) }
}

/// Adds the option with which the lines can be read, if there is one.
fn advised(error: ParseError, lines: &[Line], options: &ReadOptions) -> ParseError {
    if error.is_of(Ambiguity::DecimalMark) && options.decimal.is_none() {
        let reads =
            |&mark: &_| read_numbers(lines, &ReadOptions { decimal: Some(mark), ..options.clone() }).is_ok();
        if let Some(mark) = [DecimalMark::Point, DecimalMark::Comma].into_iter().find(reads) {
            return error.with_advice(message!("or give {}", mark.mention()));
        }
    }
    if options.labels.is_some() { error } else { advise_labels(error, lines, options) }
}

/// For a first line or column that may well be labels.
fn advise_labels(error: ParseError, lines: &[Line], options: &ReadOptions) -> ParseError {
    let body = title::split(lines).1;
    let (separator, rows) = (Separator::of_grid(body), body.iter().filter(|line| !line.is_bare()));
    let Some(&first @ Line { number, .. }) = rows.clone().next() else { return error };
    let read_with =
        |labels| read_numbers(lines, &ReadOptions { labels: Some(labels), ..options.clone() }).ok();

    let is_labelled = 2 * rows.clone().filter(|row| is_label(separator.first(**row))).count() > rows.count();
    if is_labelled && read_with(Labels::Rows).is_some() {
        let offer = Labels::Rows.mention();
        return error.with_advice(message!("if the first column labels the rows, give {}", offer));
    }
    let Some(odd) = separator.split(first).find(|field| !field.text.is_empty() && !is_numeric(field.text))
    else {
        let is_title = separator.reach(first) == 1
            && size_line::opening_shape(body).is_none()
            && read_with(Labels::Columns)
                .is_some_and(|grid| grid.format == Format::Numbers && grid.shape.1 > 1);
        let advice = message!("if line {number} is a title, {} skips it", Labels::Columns.mention());
        return if is_title { error.with_advice(advice) } else { error };
    };
    let labels = if is_labelled { Labels::Both } else { Labels::Columns };
    if is_formula_error(odd.text) || read_with(labels).is_none() {
        return error;
    }
    // The advice for a mistyped number does not suit a word.
    let error = if has_word(odd.text) { odd.fault(not_a_number(odd.text)) } else { error };
    let offer = labels.mention();
    error.with_advice(message!("if line {number} is a title or labels the columns, {} skips it", offer))
}
