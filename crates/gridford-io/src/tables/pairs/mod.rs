//! Files of journeys: Moving AI scenarios, and tables.

mod columns;
mod scenario;
mod table;

use std::path::Path;

use gridford::Place;
use gridford::internal::soft;

use crate::error::{Error, ParseError};
use crate::formats::text::{Line, NumberReader, is_numeric, read_text};
use crate::raster::Raster;
use crate::words::{Message, name_the_messages, quoted};

/// One journey.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pair {
    /// The cell where it starts, which may lie outside the grid.
    pub start: Place,
    /// The cell where it ends, which may lie outside the grid.
    pub goal: Place,
    /// The best length as a scenario gives it, which is rounded.
    pub published: Option<f64>,
}

/// The journeys in a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pairs {
    /// In the file's order. There is at least one.
    pub journeys: Vec<Pair>,
    /// What the user should be told. Each names the file.
    pub notes: Vec<String>,
    #[doc(hidden)]
    pub messages: Vec<Message>,
}

/// Reads journeys across `raster` from a Moving AI `.scen` file, or from a table of
/// `from_row,from_col,to_row,to_col`. The content tells which it is.
///
/// # Errors
/// If the file cannot be read, holds no journeys, leaves its columns in doubt, or is for a map of another size.
pub fn read_pairs(path: impl AsRef<Path>, raster: &Raster) -> Result<Pairs, Error> {
    let path = path.as_ref();
    let name = path.to_string_lossy();
    let mut pairs = soft::catch(|| from_path(path, raster))
        .unwrap_or_else(|shortage| Err(shortage.into()))
        .map_err(|fault| fault.in_file(&name))?;
    name_the_messages(&mut pairs.messages, &mut pairs.notes, &name);
    Ok(pairs)
}

fn from_path(path: &Path, raster: &Raster) -> Result<Pairs, ParseError> {
    let text = read_text(path, raster.encoding)?;
    let pairs =
        if scenario::is_one(&text) { scenario::read(&text, raster) } else { table::read(&text, raster) }?;
    if pairs.journeys.is_empty() {
        return Err(ParseError::new(
            "the file holds no journeys; write each on a line, as from_row,from_col,to_row,to_col",
        ));
    }
    Ok(pairs)
}

/// A whole number, which may be written as `3.0`. `what` names it in an error.
fn whole<'a>(field: Line<'a>, what: &str, numbers: &mut NumberReader<'a>) -> Result<i64, ParseError> {
    let value = if is_numeric(field.text) { numbers.read(field)? } else { f64::NAN };
    if value.fract() == 0.0 {
        Ok(value as i64)
    } else if field.text.is_empty() {
        Err(field.fault(format!("{what} is missing")))
    } else {
        let fault = field.fault(format!("{what} must be a whole number, not {}", quoted(field.text)));
        Err(if value.is_finite() { fault.with_advice("give cells, not map coordinates") } else { fault })
    }
}
