//! Files of journeys: Moving AI scenarios, and tables. A table of links is one of those.

mod links;
mod pair;
mod scenario;
mod table;

use std::path::Path;

use gridford::Link;

use super::table::with_notes;
use crate::formats::text::read_text;
use crate::prelude::*;

pub use pair::Pair;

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

/// Reads journeys across `raster` from a Moving AI `.scen` file, or from a table of cells or coordinates, such as
/// `name,from_lon,from_lat,to_lon,to_lat`. The content tells which it is.
///
/// # Errors
/// If the file cannot be read, holds no journeys, leaves its columns in doubt, is for a map of another size, or has
/// coordinates that `raster` cannot place.
pub fn read_pairs(path: impl AsRef<Path>, raster: &Raster) -> Result<Pairs, Error> {
    let path = path.as_ref();
    named(&path.to_string_lossy(), || {
        let text = read_text(path, raster.encoding)?;
        let read = if scenario::is_one(&text) { scenario::read } else { table::read };
        let (journeys, messages) = read(&text, raster)?;
        if journeys.is_empty() {
            bail!("the file holds no journeys; write each on a line, as from_row,from_col,to_row,to_col");
        }
        Ok((journeys, messages))
    })
}

/// The journeys of a table that is in memory, as CSV. There may be none.
pub fn pairs_of_table(name: &str, csv: &str, raster: &Raster) -> Result<Pairs, Error> {
    named(name, || table::read(csv, raster))
}

/// The links in a table's file, of which there may be none, and any notes.
pub fn read_links(path: &Path, raster: &Raster) -> Result<(Vec<Link>, Vec<Message>), Error> {
    with_notes(&path.to_string_lossy(), || links::read(&read_text(path, raster.encoding)?, raster))
}

/// The same for a table that is in memory, as CSV.
pub fn links_of_table(name: &str, csv: &str, raster: &Raster) -> Result<(Vec<Link>, Vec<Message>), Error> {
    with_notes(name, || links::read(csv, raster))
}

fn named(name: &str, read: impl FnOnce() -> Result<(Vec<Pair>, Vec<Message>)>) -> Result<Pairs, Error> {
    let (journeys, messages) = with_notes(name, read)?;
    Ok(Pairs { journeys, notes: messages.iter().map(Message::in_rust).collect(), messages })
}
