//! From a path or bytes to the reader of their format.

use std::fs::File;
use std::io::{Cursor, Read, Seek};
use std::path::Path;

use crate::error::{Error, Fault};
use crate::format::Format;
use crate::options::ReadOptions;
use crate::raster::Raster;
use crate::recognise::{HEAD_BYTES, Kind, recognise};
use crate::{asc, geotiff, lengths, movingai, npy, text};

/// Reads the grid in a file, which may be a pipe. An ESRI ASCII grid takes its system from a `.prj` file beside it.
///
/// # Errors
/// If the file cannot be read, or holds no grid in a known [`Format`].
pub fn read(path: &Path, options: &ReadOptions) -> Result<Raster<'static>, Error> {
    let name = path.to_string_lossy();
    finish(from_path(path, &name, options), &name, options)
}

/// Reads the grid in a file's bytes. `name` stands for the file in messages.
///
/// # Errors
/// If the bytes hold no grid in a known [`Format`].
pub fn read_bytes(bytes: Vec<u8>, name: &str, options: &ReadOptions) -> Result<Raster<'static>, Error> {
    finish(from_bytes(bytes, name, options), name, options)
}

/// The whole of a file that can only be text.
pub(crate) fn read_text(path: &Path) -> Result<String, Fault> {
    let (mut file, mut bytes) = open(path)?;
    if !text::is_text(&bytes) {
        return Err(Fault::new("this is not text; save it as .csv"));
    }
    file.read_to_end(&mut bytes)?;
    Ok(text::decode(&bytes).into_owned())
}

/// The file, and its first bytes.
fn open(path: &Path) -> Result<(File, Vec<u8>), Fault> {
    if path.is_dir() {
        return Err(Fault::new("this is a folder, not a file"));
    }
    let mut file = File::open(path)?;
    let mut head = Vec::new();
    file.by_ref().take(HEAD_BYTES as u64).read_to_end(&mut head)?;
    Ok((file, head))
}

fn from_path(path: &Path, name: &str, options: &ReadOptions) -> Result<Raster<'static>, Fault> {
    let (mut file, mut bytes) = open(path)?;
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
            let mut raster = from_bytes(bytes, name, options)?;
            if raster.format == Format::Asc {
                lengths::read_beside(path, &mut raster);
            }
            Ok(raster)
        }
    }
}

fn from_bytes(bytes: Vec<u8>, name: &str, options: &ReadOptions) -> Result<Raster<'static>, Fault> {
    match recognise(&bytes[..bytes.len().min(HEAD_BYTES)], name, options)? {
        Kind::Npy => npy::read(Cursor::new(bytes), options),
        Kind::Tiff => geotiff::read_bytes(bytes, options),
        Kind::Text => {
            let text = text::decode(&bytes);
            match options.format {
                Some(Format::Asc) => asc::read(&text, options),
                Some(Format::MovingAi) => movingai::read(&text, options),
                None if asc::has_header(&text) => asc::read(&text, options),
                None if movingai::has_header(&text) => movingai::read(&text, options),
                _ => text::read(&text, options),
            }
        }
    }
}

fn finish(
    result: Result<Raster<'static>, Fault>,
    name: &str,
    options: &ReadOptions,
) -> Result<Raster<'static>, Error> {
    result.map(|raster| raster.told(name, options)).map_err(|fault| fault.in_file(name))
}
