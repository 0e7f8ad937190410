//! The file of a place: features, a table of points, or a mask.

use std::path::Path;

use super::features;
use super::layers::options_beside;
use super::read::{read, read_bytes};
use super::recognise::{ending_of, screen};
use crate::encoding::decode;
use crate::formats::load::{OpenFile, is_gzip};
use crate::formats::text::admit_records;
use crate::formats::zip::{Archive, Member, is_zip};
use crate::formats::{asc, gzip, levels, text};
use crate::prelude::*;
use crate::tables::points as table;
use crate::vector::{Features, NamedSite, Selection, sites_of};

pub enum PlaceFile {
    /// With the notes of their reader.
    Sites(Vec<NamedSite>, Vec<Message>),
    Mask(Box<Raster<'static>>),
}

pub fn read_place_file(path: &Path, selection: &Selection, raster: &Raster) -> Result<PlaceFile, Error> {
    let name = path.to_string_lossy();
    let options = options_beside(raster);
    let of_member = Selection { layer: None, ..selection.clone() };
    let sites = |features: Result<Features>| {
        let layer = selection.layer.as_ref().map_or(name.to_string(), |layer| format!("{name}:{layer}"));
        let (sites, notes) = sites_of(&features.map_err(|fault| fault.in_file(&name))?, &layer, raster)?;
        Ok(PlaceFile::Sites(sites, notes))
    };
    let bytes = match open(path, &options).map_err(|fault| fault.in_file(&name))? {
        Opened::Features => return sites(features::from_path(path, selection, &options)),
        Opened::Zip(archive, members) => {
            return sites(features::from_zip(*archive, members, [selection, &of_member], &options));
        }
        Opened::Bytes(bytes) => Some(bytes),
        Opened::Grid => None,
    };
    let text = bytes.as_deref().filter(|bytes| text::is_text(bytes, options.encoding));
    let text = text.map(|bytes| decode(bytes, options.encoding)).unwrap_or_default();
    // A level is XML or JSON too, but it is a mask.
    let text = if levels::format_of(&text).is_some() { "".into() } else { text };
    if let Some(bytes) = bytes.as_ref().filter(|bytes| features::is_binary(bytes) || features::is_text(&text))
    {
        return sites(features::from_bytes(bytes, selection, &options));
    }
    let points = || admit_records(&text).and_then(|()| table::read(&text, raster, selection));
    if table::has_header(&text) {
        return sites(points());
    }
    let refuse = |cause| Err(ParseError::new(cause).in_file(&name));
    let in_chunks = || refuse("beside a grid in chunks, a mask must be an array; open it as the grid was");
    // Other text must be read, to tell it from bare columns of points.
    if raster.whole.is_some() && text.is_empty() {
        return in_chunks();
    }
    let options = ReadOptions { layer: selection.layer.clone(), ..options.clone() };
    let mask = match &bytes {
        // A pipe cannot be read again.
        Some(bytes) if !path.is_file() => read_bytes(soft::copy(bytes), &name, &options),
        _ => read(path, &options),
    };
    let (rows, cols) = raster.size();
    match &mask {
        Ok(mask) if mask.format != Format::Numbers || mask.size() == (rows, cols) => {}
        Ok(mask) if mask.grid.cols() == 2 && !text.is_empty() => return sites(points()),
        Ok(mask) if table::could_be_bare_points(&text, cols) => {
            let (its_rows, its_cols) = mask.size();
            let as_a_mask = format!("as a mask, it has {its_rows} by {its_cols} cells, not {rows} by {cols}");
            return sites(points().map_err(|fault| fault.with_advice(as_a_mask)));
        }
        Err(_) if table::could_be_bare_points(&text, cols) => return sites(points()),
        _ => {}
    }
    let mask = mask?;
    if raster.whole.is_some() {
        return in_chunks();
    }
    if selection.is_outline || selection.value.is_some() {
        return refuse("this is a grid, so it has no columns or polygons to choose from");
    }
    Ok(PlaceFile::Mask(Box::new(mask)))
}

/// What the head of a place's file shows.
enum Opened {
    /// It is read from its path.
    Grid,
    /// A GeoPackage or a shapefile, which is read from its path too.
    Features,
    /// With its members that hold features, of which there is at least one.
    Zip(Box<Archive>, Vec<Member>),
    /// Those of text or of a stream, unpacked.
    Bytes(Vec<u8>),
}

fn open(path: &Path, options: &ReadOptions) -> Result<Opened> {
    features::refuse_ending(&path.to_string_lossy())?;
    let opened = OpenFile::new(path)?;
    let (head, is_packed) = (&opened.head, is_gzip(&opened.head));
    if opened.size.is_some() && !is_packed {
        if features::is_binary(head) {
            return Ok(Opened::Features);
        } else if is_zip(head) {
            return Ok(in_archive(Archive::open(path)?, options)?.unwrap_or(Opened::Grid));
        } else if !text::is_text(head, options.encoding) || asc::has_header(&decode(head, options.encoding)) {
            return Ok(Opened::Grid);
        }
    }
    let of_grids = screen("", options);
    let screen =
        |head: &[u8]| if features::is_binary(head) || is_zip(head) { Ok(()) } else { of_grids(head) };
    let mut bytes = opened.whole(&screen, options)?;
    if is_packed {
        bytes = gzip::unpack(&bytes, &screen, options)?;
    }
    let archive = is_zip(&bytes).then(|| Archive::of_bytes(soft::copy(&bytes))).transpose()?;
    let within = archive.map(|archive| in_archive(archive, options)).transpose()?;
    Ok(within.flatten().unwrap_or(Opened::Bytes(bytes)))
}

/// Its features, or its only member if that may be a table of points. It is `None` if it can only hold a grid.
fn in_archive(mut archive: Archive, options: &ReadOptions) -> Result<Option<Opened>> {
    let members = features::members_of(&archive);
    if !members.is_empty() {
        return Ok(Some(Opened::Zip(archive.into(), members)));
    }
    match archive.members().to_vec().as_slice() {
        [only] if ["csv", "tsv", "txt"].contains(&&*ending_of(&only.name)) => {
            Ok(Some(Opened::Bytes(archive.unpack(only, options)?)))
        }
        all => {
            let of_a_geodatabase = all.iter().find(|member| ending_of(&member.name) == "gdbtable");
            of_a_geodatabase.map_or(Ok(()), |member| features::refuse_ending(&member.name)).map(|()| None)
        }
    }
}
