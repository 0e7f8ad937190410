//! Journeys as the rows of a table.

use gridford::Place;

use super::{Pair, Pairs, columns, whole};
use crate::error::Fault;
use crate::raster::Raster;
use crate::text::{NumberReader, Record, Records};
use crate::wording::{counted, quoted};

const NAMES: [&str; 4] = ["from_row", "from_col", "to_row", "to_col"];

pub(super) fn read(text: &str, raster: &Raster) -> Result<Pairs, Fault> {
    let Records { header, rows, commas, mut notes } = Records::read(text)?;
    let (columns, names) = match &header {
        Some(header) if !rows.is_empty() => {
            let columns = columns::find(header, raster)?;
            (columns, columns.map(|column| quoted(header.get(column).text)))
        }
        _ => ([0, 1, 2, 3], NAMES.map(String::from)),
    };
    let mut numbers = NumberReader::new(&[], commas);
    let mut journeys = Vec::with_capacity(rows.len());
    for row in &rows {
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
    notes.extend(numbers.finish()?);
    let is_count = |row: &&Record| row.fields().iter().map(|field| field.text).eq(["0", "1", "2", "3"]);
    if let Some(row) = rows.first().filter(|row| header.is_none() && rows.len() > 1 && is_count(row)) {
        let line = row.get(0).number;
        notes.push(format!(
            "read line {line} as a journey, though pandas writes such a line above its columns"
        ));
    }
    Ok(Pairs { journeys, notes })
}
