//! From a path, a stream or bytes to the reader of their format.

use std::io::{Cursor, Read, Seek};
use std::path::Path;

use super::recognise::{Content, recognise, screen, text_format};
use super::sidecars;
use crate::error::{Ambiguity, Error, Result};
use crate::formats::geotiff::AuxXml;
use crate::formats::load::{OpenFile, drain};
use crate::formats::pixels::{pgm, png};
use crate::formats::{asc, geotiff, gzip, hgt, movingai, npy, ros, text};
use crate::limits::HEAD_BYTES;
use crate::prelude::*;

/// Reads the grid in a file, which may be a pipe, and any `.aux.xml`, `.prj`, world file or mask beside it.
///
/// # Errors
/// If the file cannot be read, holds no grid in a known [`Format`], or holds one that memory cannot.
pub fn read(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Raster<'static>, Error> {
    let path = path.as_ref();
    let name = path.to_string_lossy();
    let with_side_files = || {
        let aux = sidecars::read_aux_xml(path, options)?;
        let mut raster = from_path(path, &name, &aux, options)?;
        sidecars::read(path, &aux, &mut raster, options).map(|()| raster)
    };
    finish(with_side_files, &name, options)
}

/// Reads the grid in a file's bytes. `name` stands for the file in messages, and places an SRTM tile.
///
/// # Errors
/// As [`read`].
pub fn read_bytes(bytes: Vec<u8>, name: &str, options: &ReadOptions) -> Result<Raster<'static>, Error> {
    finish(|| from_bytes(bytes, name, None, &AuxXml::default(), options), name, options)
}

/// Reads the grid in a stream, such as standard input, to its end.
///
/// # Errors
/// As [`read`], and if the stream has more than 4 GB.
pub fn read_stream(input: impl Read, name: &str, options: &ReadOptions) -> Result<Raster<'static>, Error> {
    let bytes = drain(input, &screen(name, options), options);
    read_bytes(bytes.map_err(|fault| fault.in_file(name))?, name, options)
}

fn from_path(path: &Path, name: &str, aux: &AuxXml, options: &ReadOptions) -> Result<Raster<'static>> {
    let mut opened = OpenFile::new(path)?;
    if let Some(size) = opened.size {
        // These are read in pieces, so that their bytes are never held beside the grid.
        match recognise(&opened.head, Some(size), name, options)? {
            Content::Binary(Format::Npy) => {
                opened.file.rewind()?;
                return npy::read(opened.file, options);
            }
            Content::Binary(Format::GeoTiff) => return geotiff::read_path(path, aux, options),
            Content::Text => {
                asc::admit_by_header(&text::decode(&opened.head, options.encoding), size, options)?
            }
            _ => {}
        }
    }
    let bytes = opened.whole(&screen(name, options), options)?;
    from_bytes(bytes, name, path.parent(), aux, options)
}

fn from_bytes(
    bytes: Vec<u8>,
    name: &str,
    folder: Option<&Path>,
    aux: &AuxXml,
    options: &ReadOptions,
) -> Result<Raster<'static>> {
    match recognise(&bytes[..bytes.len().min(HEAD_BYTES)], Some(bytes.len() as u64), name, options)? {
        Content::Gzip => {
            let name = gzip::inner_name(name);
            let inner = gzip::unpack(&bytes, &screen(name, options), options)?;
            drop(bytes);
            from_bytes(inner, name, folder, aux, options)
        }
        Content::Binary(Format::Npy) => npy::read(Cursor::new(bytes), options),
        Content::Binary(Format::GeoTiff) => geotiff::read_bytes(bytes, aux, options),
        Content::Binary(Format::Png) => png::decode(&bytes, options)?.into_raster(options),
        Content::Binary(Format::Pgm) => pgm::decode(bytes, options)?.into_raster(options),
        Content::Binary(Format::Hgt) => hgt::read(&bytes, name, options),
        _ => from_text(&text::decode(&bytes, options.encoding), folder, options),
    }
}

fn from_text(text: &str, folder: Option<&Path>, options: &ReadOptions) -> Result<Raster<'static>> {
    match text_format(text, options)? {
        Some(Format::Asc) => asc::read(text, options),
        Some(Format::MovingAi) => movingai::read(text, options),
        Some(Format::Ros) => ros::read(text, folder, options),
        Some(Format::Json) => text::json::read(text, options),
        _ => text::read(text, options),
    }
}

fn finish(
    read: impl FnOnce() -> Result<Raster<'static>>,
    name: &str,
    options: &ReadOptions,
) -> Result<Raster<'static>, Error> {
    let advice = options.on_nodata(message!("if it marks missing cells, give it as {}", option("nodata")));
    soft::catch(read)
        .unwrap_or_else(|shortage| Err(shortage.into()))
        .map(|raster| raster.with_options(name, options))
        .map_err(|error| if error.is_of(Ambiguity::NoData) { error.with_advice(advice) } else { error })
        .map_err(|error| error.in_file(name))
}
