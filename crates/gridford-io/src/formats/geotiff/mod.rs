//! TIFF and GeoTIFF, read as GDAL reads them. No other module knows the crate that decodes them.
//!
//! `geotiff-reader` refuses a TIFF without a georeference. So its own decoder, `tiff-reader`, opens the file,
//! and it interprets the georeference.

mod aux_xml;
mod blocks;
mod compression;
mod direct;
mod error;
mod georeference;
mod huffman;
mod image;
mod predictor;
mod tags;
mod write;

use std::path::Path;
use std::sync::Arc;

use tiff_reader::source::{BytesSource, FileSource, SharedSource};
use tiff_reader::{ExtraSample, Ifd, OpenOptions, TiffFile};

use crate::formats::guard::catch_panic;
use crate::formats::pixels::in_colour;
use crate::prelude::*;
use crate::raster::{Scaling, cells_of, hide, zeros_of};
pub(crate) use aux_xml::AuxXml;
pub use compression::Compression;
use error::damaged;
pub(crate) use georeference::{leave_unwarped, place};
use georeference::{locate, vertical_scaling};
use image::Image;
use tags::{MASK, OVERVIEW, orientation_note, own_nodata, own_scaling, subfile_type};
pub(crate) use write::write;

/// What `aux` says of a TIFF counts before its own tags.
pub(crate) fn read_path(path: &Path, aux: &AuxXml, options: &ReadOptions) -> Result<Raster<'static>> {
    read(Arc::new(FileSource::open(path)?), aux, options)
}

pub(crate) fn read_bytes(file: Vec<u8>, aux: &AuxXml, options: &ReadOptions) -> Result<Raster<'static>> {
    read(Arc::new(BytesSource::new(file)), aux, options)
}

fn read(source: SharedSource, aux: &AuxXml, options: &ReadOptions) -> Result<Raster<'static>> {
    // Each block is read once, so none is cached. One block may be the whole of the largest grid.
    let decode_output_bytes = Grid::MAX_CELLS.saturating_mul(size_of::<f64>());
    let limits = OpenOptions { block_cache_bytes: 0, decode_output_bytes, ..OpenOptions::default() };
    catch_panic(|| decode(&TiffFile::from_source_with_options(source, limits)?, aux, options), damaged)
}

fn decode(file: &TiffFile, aux: &AuxXml, options: &ReadOptions) -> Result<Raster<'static>> {
    let is_full_image = |ifd: &&Ifd| subfile_type(ifd) & (OVERVIEW | MASK) == 0;
    let ifd = file.ifds().iter().find(is_full_image).map_or_else(|| file.ifd(0), Ok)?;
    blocks::check_whole(file)?;
    let bands = ifd.raster_layout()?.samples_per_pixel;
    let band = options.band_among(bands)?;
    let mut image = Image::new(file, ifd, band, options)?;
    let own_nodata = aux.nodata.map_or_else(|| own_nodata(ifd), |aux| Ok(Some(aux)))?;
    let nodata = options.nodata_beside(own_nodata);
    image.filler = own_nodata.and_then(|value| image.number_type.encode(value));
    let scaling =
        aux.scaling.or(own_scaling(ifd, band)?).unwrap_or(vertical_scaling(ifd, bands)?).checked()?;
    let grid = image.grid(&nodata, scaling)?;

    let mut raster = Raster::new(grid, Format::GeoTiff, image.number_type.name, nodata);
    raster.band.scaling = scaling;
    locate(ifd, band, aux, &mut raster)?;
    raster.messages.extend(orientation_note(ifd));
    let images = file.ifds().iter().filter(is_full_image).count();
    if images > 1 {
        raster.messages.push(message!("read the first of its {images} images"));
    }
    if bands > 1 && options.band.is_none() {
        raster.messages.push(message!("read band 1 of its {bands} bands; {} picks another", option("band")));
        let is_like_the_first = |band| -> Result<bool> {
            let mut other = Image::new(file, ifd, band, options)?;
            other.filler.clone_from(&image.filler);
            let other = other.grid(&raster.nodata, scaling)?;
            Ok(cells_of(&other).all(|cell| other.get(cell) == raster.grid.get(cell)))
        };
        if is_in_colour(ifd, bands) && !(is_like_the_first(1)? && is_like_the_first(2)?) {
            raster.band.ambiguity = Some(in_colour());
        }
    }
    let zeros = |ifd, band| Image::new(file, ifd, band, options)?.grid(&[], Scaling::NONE).map(zeros_of);
    if let Some(mask) = mask_of(file, ifd).filter(|_| !options.ignore_file_nodata) {
        hide(&mut raster, &zeros(mask, 0)?, "masked", options)?;
    }
    let has_no_nodata = own_nodata.is_none() && !options.ignore_file_nodata;
    if let Some(alpha) = alpha_band(ifd, bands).filter(|&alpha| alpha != band && has_no_nodata) {
        match bands {
            2 => hide(&mut raster, &zeros(ifd, alpha)?, "transparent", options)?,
            _ => doubt_the_alpha(&mut raster, &zeros(ifd, alpha)?, options),
        }
    }
    let sparse = image.blocks.iter().filter(|block| block.is_sparse()).count();
    if sparse > 0 && image.filler.is_none() && !raster.nodata.contains(&0.0) {
        let note =
            format!("read {} as 0, since the file has no NoData value", counted(sparse, "unwritten block"));
        let advice = options.on_nodata(message!("{} makes them NoData", option("nodata").number(0.0)));
        raster.messages.push(message!("{note}; {}", advice));
    }
    Ok(raster)
}

/// The mask of an image follows it, before the next image does.
fn mask_of<'a>(file: &'a TiffFile, image: &Ifd) -> Option<&'a Ifd> {
    let later = file.ifds().iter().skip_while(|ifd| ifd.offset() != image.offset()).skip(1);
    let mut own = later.take_while(|ifd| subfile_type(ifd) & (OVERVIEW | MASK) != 0);
    let size = |ifd: &Ifd| (ifd.height(), ifd.width());
    own.find(|ifd| subfile_type(ifd) & MASK != 0 && size(ifd) == size(image))
}

/// GDAL takes it from the last band of two or four.
fn alpha_band(ifd: &Ifd, bands: usize) -> Option<usize> {
    let last = ifd.extra_samples().ok()?.pop()?;
    let is_alpha = matches!(last, ExtraSample::AssociatedAlpha | ExtraSample::UnassociatedAlpha);
    (is_alpha && matches!(bands, 2 | 4)).then(|| bands - 1)
}

/// Writers call any fourth band alpha, though it may be infrared. So it hides no cell, as in GDAL's plain reading.
fn doubt_the_alpha(raster: &mut Raster, transparent: &[bool], options: &ReadOptions) {
    let count =
        raster.values().zip(transparent).filter(|&(value, &is_hidden)| is_hidden && !value.is_nan()).count();
    if count > 0 {
        let doubt = format!("its alpha band hides {}", counted(count, "cell"));
        let advice =
            options.on_nodata(message!("if they are missing, give their value as {}", option("nodata")));
        raster.messages.push(message!("{doubt}, read here as values; {}", &advice));
        let none = option("nodata").word("none");
        raster.band.ambiguity.get_or_insert(message!("{doubt}; {}, and if not, give {}", advice, none));
    }
}

fn is_in_colour(ifd: &Ifd, bands: usize) -> bool {
    /// Values of the photometric interpretation: RGB, CMYK and YCbCr.
    const COLOURS: [u16; 3] = [2, 5, 6];
    bands >= 3 && ifd.photometric_interpretation().is_some_and(|code| COLOURS.contains(&code))
}
