//! Places as they are typed, of which some are files.

use std::path::{Path, PathBuf};

use gridford::{Mask, Place, Places};
use gridford_io::front::Failure;
use gridford_io::{Format, Raster};

use crate::input::read_beside;
use crate::terminal;

#[derive(Clone)]
pub enum GivenPlace {
    Place(Place),
    File(PathBuf),
}

/// A name such as `left` is a place even if a file has it. `./left` is the file.
pub fn parse(text: &str) -> Result<GivenPlace, String> {
    match text.parse() {
        Ok(place) => Ok(GivenPlace::Place(place)),
        Err(_) if Path::new(text).exists() => Ok(GivenPlace::File(text.into())),
        Err(error) => Err(format!("{error}, or a grid's file, but there is no such file")),
    }
}

impl GivenPlace {
    pub fn path(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }
}

/// Reads the masks among them, which must lie over `raster`.
pub fn read(given: &[GivenPlace], raster: &Raster) -> Result<Places, Failure> {
    let place = |given: &GivenPlace| match given {
        GivenPlace::Place(place) => Ok(place.clone()),
        GivenPlace::File(path) => {
            let mask = read_beside(raster, path)?;
            if mask.format == Format::Drawing {
                terminal::note(&format!(
                    "{}: as a place, a drawing is all its cells but those marked #",
                    mask.name
                ));
            }
            Ok(Mask::new(&mask.grid, mask.name).into())
        }
    };
    given.iter().map(place).collect::<Result<Vec<Place>, _>>().map(Places::from)
}
