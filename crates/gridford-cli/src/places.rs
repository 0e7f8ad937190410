//! Places as they are typed, of which some are files.

use gridford::Places;
use gridford_io::Raster;
use gridford_io::internal::Failure;
pub use gridford_io::internal::GivenPlace;

use crate::terminal;

pub fn parse(text: &str) -> Result<GivenPlace, String> {
    text.parse()
}

/// Finds them on `raster`, and passes on what their readers have to say.
pub fn read(given: &[GivenPlace], raster: &Raster) -> Result<Places, Failure> {
    let mut places = Vec::new();
    for given in given {
        places.extend(given.on(raster, &mut terminal::notice)?);
    }
    Ok(places.into())
}
