//! From a path or bytes to the reader of their format.

use std::fs::File;
use std::io::{Cursor, Read, Seek};
use std::path::Path;

use crate::error::{Error, Fault};
use crate::format::Format;
use crate::options::ReadOptions;
use crate::raster::Raster;
use crate::recognise::{HEAD_BYTES, Kind, recognise};
use crate::wording::printable;
use crate::{asc, geotiff, npy, text};

/// Reads the grid in a file, which may be a pipe.
///
/// # Errors
/// If the file cannot be read, or holds no grid in a known [`Format`].
pub fn read(path: &Path, options: &ReadOptions) -> Result<Raster, Error> {
    let name = path.to_string_lossy();
    name_the_file(from_path(path, &name, options), &name)
}

/// Reads the grid in a file's bytes. `name` stands for the file in messages.
///
/// # Errors
/// If the bytes hold no grid in a known [`Format`].
pub fn read_bytes(bytes: Vec<u8>, name: &str, options: &ReadOptions) -> Result<Raster, Error> {
    name_the_file(from_bytes(bytes, name, options), name)
}

fn from_path(path: &Path, name: &str, options: &ReadOptions) -> Result<Raster, Fault> {
    if path.is_dir() {
        return Err(Fault::new("this is a folder, not a file"));
    }
    let mut file = File::open(path)?;
    let mut bytes = Vec::new();
    file.by_ref().take(HEAD_BYTES as u64).read_to_end(&mut bytes)?;
    // Binary files are read in pieces where they can be, so that their bytes are never held beside the grid.
    let can_seek = file.metadata()?.is_file();
    match recognise(&bytes, name, options)? {
        Kind::Npy if can_seek => {
            file.rewind()?;
            npy::read(file, options)
        }
        Kind::Tiff if can_seek => geotiff::read_path(path, options),
        _ => {
            file.read_to_end(&mut bytes)?;
            from_bytes(bytes, name, options)
        }
    }
}

fn from_bytes(bytes: Vec<u8>, name: &str, options: &ReadOptions) -> Result<Raster, Fault> {
    match recognise(&bytes[..bytes.len().min(HEAD_BYTES)], name, options)? {
        Kind::Npy => npy::read(Cursor::new(bytes), options),
        Kind::Tiff => geotiff::read_bytes(bytes, options),
        Kind::Text => {
            let text = text::decode(&bytes);
            let is_asc =
                options.format.map_or_else(|| asc::has_header(&text), |format| format == Format::Asc);
            if is_asc { asc::read(&text, options) } else { text::read(&text, options) }
        }
    }
}

fn name_the_file(result: Result<Raster, Fault>, name: &str) -> Result<Raster, Error> {
    let mut raster = result.map_err(|fault| fault.in_file(name))?;
    for note in &mut raster.notes {
        *note = format!("{}: {note}", printable(name));
    }
    Ok(raster)
}
