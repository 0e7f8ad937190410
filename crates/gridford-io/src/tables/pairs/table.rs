//! Journeys as the rows of a table.

use gridford::Place;
use gridford::internal::soft;

use super::{Pair, Pairs, columns, whole};
use crate::error::ParseError;
use crate::formats::text::{NumberReader, RESAVE_ADVICE, Record};
use crate::raster::Raster;
use crate::tables::table::{Records, header_line};
use crate::words::{counted, quoted};

const NAMES: [&str; 4] = ["from_row", "from_col", "to_row", "to_col"];

pub(super) fn read(text: &str, raster: &Raster) -> Result<Pairs, ParseError> {
    let table = Records::read_below(text, header_line(text, columns::name_a_journey))?;
    let Records { header, rows, .. } = &table;
    let (columns, names) = match header {
        Some(header) if !rows.is_empty() || columns::name_a_journey(header) => {
            let columns = columns::find(header, raster)?;
            (columns, columns.map(|column| quoted(header.get(column).text)))
        }
        _ => ([0, 1, 2, 3], NAMES.map(String::from)),
    };
    table.refuse_lost_rows(&columns)?;
    if let (None, [first, _, ..]) = (header, &rows[..]) {
        refuse_column_numbers(first)?;
    }
    let mut numbers = NumberReader::new(&[], table.commas);
    let mut journeys = soft::with_capacity(rows.len());
    for row in rows {
        if header.is_none() && row.fields().len() != NAMES.len() {
            return Err(row.fault(format!(
                "this row has {}, but a journey is {}; any further columns need a header that names these",
                counted(row.fields().len(), "value"),
                NAMES.join(",")
            )));
        }
        let mut index = |which: usize| whole(row.get(columns[which]), &names[which], &mut numbers);
        let (start, goal) = (Place::At(index(0)?, index(1)?), Place::At(index(2)?, index(3)?));
        journeys.push(Pair { start, goal, published: None });
    }
    let mut notes = table.notes;
    notes.extend(numbers.finish_beyond_doubt(RESAVE_ADVICE)?);
    Ok(Pairs { journeys, notes, messages: Vec::new() })
}

fn refuse_column_numbers(first: &Record) -> Result<(), ParseError> {
    if first.fields().iter().map(|field| field.text).ne(["0", "1", "2", "3"]) {
        return Ok(());
    }
    Err(first.fault(format!(
        "this line may be a journey, or number the columns as pandas does; write {} above it for the first, \
         or in its place for the second",
        NAMES.join(",")
    )))
}
