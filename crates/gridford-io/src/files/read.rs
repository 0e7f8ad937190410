//! From a path, a stream or bytes to the reader of their format.

use std::cell::RefCell;
use std::io::{Cursor, Read, Seek};
use std::path::Path;

use super::archive::{self, ChosenMember};
use super::recognise::{Content, ending_of, is_raw, recognise, refuse_folder, screen, text_format};
use super::sidecars;
use crate::encoding::decode;
use crate::error::Ambiguity;
use crate::formats::folder::{Folder, within};
use crate::formats::geotiff::AuxXml;
use crate::formats::load::{OpenFile, drain};
use crate::formats::pixels::{pgm, png};
use crate::formats::zip::{self, Archive};
use crate::formats::{asc, geotiff, gzip, hgt, levels, movingai, netcdf, npy, raw, ros, text};
use crate::limits::HEAD_BYTES;
use crate::prelude::*;

/// Reads the grid in a file, which may be a pipe, and any header, `.aux.xml`, `.prj`, world file or mask beside it.
///
/// If no file has the name `FILE:LAYER`, that is the [`layer`](ReadOptions::layer) of `FILE`.
///
/// # Errors
/// If the file cannot be read, holds no grid in a known [`Format`], or holds one that memory cannot.
pub fn read(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Raster<'static>, Error> {
    let path = path.as_ref();
    if let Some((file, layer)) = file_and_layer(path).filter(|_| options.layer.is_none()) {
        return read(file, &ReadOptions { layer: Some(layer.into()), ..options.clone() });
    }
    let name = path.to_string_lossy();
    let opened =
        refuse_folder(path).and_then(|()| OpenFile::new(path)).map_err(|fault| fault.in_file(&name))?;
    let may_be_raw =
        || sidecars::raw_header(&Folder::Disk, path).is_some() && is_raw(&opened.head, &name, options);
    if zip::is_zip(&opened.head) && !may_be_raw() {
        let archive = match opened.size {
            Some(_) => Archive::open(path),
            None => opened.whole(&|_| Ok(()), options).and_then(Archive::of_bytes),
        };
        return from_archive(archive, &name, options);
    }
    finish(
        || GridFile::in_folder(&Folder::Disk, path, options, |file| file.read_opened(opened)),
        &name,
        options,
    )
}

/// Reads the grid in a file's bytes. `name` stands for the file in messages, and places an SRTM tile.
///
/// # Errors
/// As [`read`].
pub fn read_bytes(bytes: Vec<u8>, name: &str, options: &ReadOptions) -> Result<Raster<'static>, Error> {
    if zip::is_zip(&bytes) {
        return from_archive(Archive::of_bytes(bytes), name, options);
    }
    let read = |file: &GridFile| file.read_bytes(bytes, name);
    finish(|| GridFile::in_folder(&Folder::Absent, Path::new(name), options, read), name, options)
}

/// Reads the grid in a stream, such as standard input, to its end.
///
/// # Errors
/// As [`read`], and if the stream has more than 4 GB.
pub fn read_stream(input: impl Read, name: &str, options: &ReadOptions) -> Result<Raster<'static>, Error> {
    let bytes = drain(input, &screen(name, options), options);
    read_bytes(bytes.map_err(|fault| fault.in_file(name))?, name, options)
}

/// A member of a zip file may have a layer too, as in `a.zip:b.nc:depth`.
fn file_and_layer(path: &Path) -> Option<(&Path, &str)> {
    let name = path.to_str().filter(|name| name.contains(':') && !path.exists())?;
    let mut splits = name.match_indices(':').map(|(at, _)| (Path::new(&name[..at]), &name[at + 1..]));
    splits.find(|(file, _)| file.is_file())
}

/// The grid is named as a file in a folder that has the name of the zip file.
fn from_archive(
    archive: Result<Archive>,
    name: &str,
    options: &ReadOptions,
) -> Result<Raster<'static>, Error> {
    let chosen = archive.and_then(|mut archive| Ok((archive::choose(&mut archive, options)?, archive)));
    let (ChosenMember { member, layer, note }, mut archive) = chosen.map_err(|fault| fault.in_file(name))?;
    let (options, path) = (&ReadOptions { layer, ..options.clone() }, Path::new(&member.name));
    let head = archive.head(&member);
    let folder = Folder::Zip(RefCell::new(archive));
    let read = |file: &GridFile| {
        file.content(&head?, Some(member.size), &member.name)?;
        let mut raster = file.read_bytes(folder.bytes(path, options)?, &member.name)?;
        raster.messages.extend(note);
        Ok(raster)
    };
    finish(|| GridFile::in_folder(&folder, path, options, read), &format!("{name}/{}", member.name), options)
}

/// A grid's file, among those beside it.
struct GridFile<'a> {
    folder: &'a Folder,
    path: &'a Path,
    aux: AuxXml,
    options: &'a ReadOptions,
}

impl<'a> GridFile<'a> {
    /// Reads the file by `read`, and then its side files.
    fn in_folder(
        folder: &'a Folder,
        path: &'a Path,
        options: &'a ReadOptions,
        read: impl FnOnce(&Self) -> Result<Raster<'static>>,
    ) -> Result<Raster<'static>> {
        let file = Self { folder, path, aux: sidecars::read_aux_xml(folder, path, options)?, options };
        let mut raster = read(&file)?;
        sidecars::read(folder, path, &file.aux, &mut raster, options).map(|()| raster)
    }

    fn content(&self, head: &[u8], size: Option<u64>, name: &str) -> Result<Content> {
        if sidecars::raw_header(self.folder, self.path).is_some() && is_raw(head, name, self.options) {
            self.options.refuse_labels().and_then(|()| self.options.refuse_layer())?;
            return Ok(Content::Binary(Format::Raw));
        }
        recognise(head, size, name, self.options)
    }

    fn read_opened(&self, mut opened: OpenFile) -> Result<Raster<'static>> {
        let (name, options) = (&*self.path.to_string_lossy(), self.options);
        if let Some(size) = opened.size {
            // These are read in pieces, so that their bytes are never held beside the grid.
            match self.content(&opened.head, Some(size), name)? {
                Content::Binary(Format::Npy) => {
                    opened.file.rewind()?;
                    return npy::read(opened.file, options);
                }
                Content::Binary(Format::GeoTiff) => return geotiff::read_path(self.path, &self.aux, options),
                Content::Binary(Format::NetCdf) => return netcdf::read_path(self.path, options),
                Content::Binary(Format::Raw) => return self.read_raw(opened.file, name),
                Content::Text => {
                    asc::admit_by_header(&decode(&opened.head, options.encoding), size, options)?
                }
                _ => {}
            }
        }
        let bytes = opened.whole(&|head| self.content(head, None, name).map(drop), options)?;
        self.read_bytes(bytes, name)
    }

    fn read_bytes(&self, bytes: Vec<u8>, name: &str) -> Result<Raster<'static>> {
        let options = self.options;
        match self.content(&bytes[..bytes.len().min(HEAD_BYTES)], Some(bytes.len() as u64), name)? {
            Content::Gzip => {
                let name = gzip::inner_name(name);
                let inner = gzip::unpack(&bytes, &|head| self.content(head, None, name).map(drop), options)?;
                drop(bytes);
                self.read_bytes(inner, name)
            }
            Content::Zip => bail!("this zip file is packed in another file; unpack that first"),
            Content::Binary(Format::Npy) => npy::read(Cursor::new(bytes), options),
            Content::Binary(Format::GeoTiff) => geotiff::read_bytes(bytes, &self.aux, options),
            Content::Binary(Format::NetCdf) => netcdf::read_bytes(bytes, options),
            Content::Binary(Format::Raw) => self.read_raw(Cursor::new(bytes), name),
            Content::Binary(Format::Png) => png::decode(&bytes, options)?.into_raster(options),
            Content::Binary(Format::Pgm) => pgm::decode(bytes, options)?.into_raster(options),
            Content::Binary(Format::Hgt) => hgt::read(&bytes, name, options),
            _ => self.read_text(&decode(&bytes, options.encoding), name),
        }
    }

    fn read_text(&self, text: &str, name: &str) -> Result<Raster<'static>> {
        let options = self.options;
        match text_format(text, name, options)? {
            Some(Format::Asc) => asc::read(text, options),
            Some(Format::MovingAi) => movingai::read(text, options),
            Some(Format::Ros) => ros::read(text, self.folder, self.path, options),
            Some(Format::Tiled) => levels::read_tiled(text, options),
            Some(Format::Ldtk) => levels::read_ldtk(text, options),
            Some(Format::Json) => text::json::read(text, options),
            Some(Format::Xyz) => text::xyz::read(text, options),
            _ => text::read(text, options),
        }
    }

    fn read_raw(&self, input: impl Read + Seek, name: &str) -> Result<Raster<'static>> {
        let side = sidecars::raw_header(self.folder, self.path).ok_or("its .hdr file is gone")?;
        let text = self.folder.text(&side, self.options);
        let header = text.and_then(|text| raw::parse_header(&text, &ending_of(name), self.options));
        let header = header.map_err(|fault| within(&format!("its header {}", side.display()), fault))?;
        let mut raster = raw::read(input, &header, self.options)?;
        sidecars::take_aux_values(&self.aux, header.scaling, &mut raster, self.options)?;
        if let Some(system) = header.system.filter(|_| raster.georeference.is_some()) {
            sidecars::take_system(system, &sidecars::named(&side), &mut raster);
        }
        Ok(raster)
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
