//! TIFF and GeoTIFF, read as GDAL reads them. No other module knows the crate that decodes them.
//!
//! `geotiff-reader` refuses a TIFF without a georeference. So its own decoder, `tiff-reader`, opens the file,
//! and it interprets the georeference.

mod blocks;
mod georeference;
mod image;
mod tags;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use gridford::Grid;
use tiff_reader::{ExtraSample, Ifd, OpenOptions, TiffError, TiffFile};

use crate::error::Fault;
use crate::format::Format;
use crate::holes::{hide, zeros_of};
use crate::options::ReadOptions;
use crate::raster::Raster;
use crate::wording::{counted, printable};
pub(crate) use georeference::place;
use georeference::{locate, vertical_scaling};
use image::Image;
use tags::{MASK, OVERVIEW, Scaling, orientation_note, own_nodata, subfile_type};

const REWRITE: &str = "write it anew with Deflate or LZW and a common number type";

pub(crate) fn read_path(path: &Path, options: &ReadOptions) -> Result<Raster<'static>, Fault> {
    guarded(|| read(&TiffFile::open_with_options(path, open_options())?, options))
}

pub(crate) fn read_bytes(bytes: Vec<u8>, options: &ReadOptions) -> Result<Raster<'static>, Fault> {
    guarded(|| read(&TiffFile::from_bytes_with_options(bytes, open_options())?, options))
}

/// A codec that panics on damaged data must not take the caller down.
fn guarded(read: impl FnOnce() -> Result<Raster<'static>, Fault>) -> Result<Raster<'static>, Fault> {
    catch_unwind(AssertUnwindSafe(read)).unwrap_or_else(|_| Err(damaged("its data cannot be decoded")))
}

/// Each block is read once, so none is cached. One block may be the whole of the largest grid.
fn open_options() -> OpenOptions {
    let decode_output_bytes = Grid::MAX_CELLS.saturating_mul(size_of::<f64>());
    OpenOptions { block_cache_bytes: 0, decode_output_bytes, ..OpenOptions::default() }
}

fn damaged(cause: &str) -> Fault {
    Fault::new(format!("this TIFF is damaged or cut short: {cause}"))
}

impl From<TiffError> for Fault {
    fn from(error: TiffError) -> Self {
        let cause = printable(&error.to_string());
        match error {
            TiffError::Io(error, _) => error.into(),
            TiffError::UnsupportedCompression(_)
            | TiffError::UnsupportedPredictor(_)
            | TiffError::UnsupportedBitsPerSample(_)
            | TiffError::UnsupportedSampleFormat(_)
            | TiffError::DecodeOutputTooLarge { .. }
            | TiffError::DecodeOutputAllocationFailed { .. } => {
                Self::new(format!("this TIFF cannot be read: {cause}")).with_advice(REWRITE)
            }
            _ => damaged(&cause),
        }
    }
}

fn read(file: &TiffFile, options: &ReadOptions) -> Result<Raster<'static>, Fault> {
    let is_full_image = |ifd: &&Ifd| subfile_type(ifd) & (OVERVIEW | MASK) == 0;
    let ifd = file.ifds().iter().find(is_full_image).map_or_else(|| file.ifd(0), Ok)?;
    blocks::check_whole(file)?;
    let bands = ifd.raster_layout()?.samples_per_pixel;
    let band = options.band_among(bands)?;
    let image = Image::new(file, ifd, band, options)?;
    let own_nodata = own_nodata(ifd)?;
    let nodata = options.nodata_beside(own_nodata);
    let filler = own_nodata.and_then(|value| image.number_type.encode(value));
    let scaling = Scaling::of(ifd, band, vertical_scaling(ifd, bands)?)?;
    let grid = image.grid(&nodata, filler.as_deref(), scaling)?;

    let mut raster = Raster::new(grid, Format::GeoTiff, image.number_type.name(), nodata);
    locate(ifd, band, &mut raster)?;
    raster.notes.extend(orientation_note(ifd));
    let images = file.ifds().iter().filter(is_full_image).count();
    if images > 1 {
        raster.notes.push(format!("read the first of its {images} images"));
    }
    if bands > 1 && options.band.is_none() {
        raster.notes.push(format!("read band 1 of its {bands} bands; --band picks another"));
    }
    let zeros = |ifd, band| -> Result<Vec<bool>, Fault> {
        Ok(zeros_of(&Image::new(file, ifd, band, options)?.grid(&[], None, Scaling::NONE)?))
    };
    if let Some(mask) = mask_of(file, ifd).filter(|_| !options.ignore_file_nodata) {
        hide(&mut raster, &zeros(mask, 0)?, "masked", options)?;
    }
    if let Some(alpha) = alpha_band(ifd, bands).filter(|&alpha| alpha != band && raster.nodata.is_empty()) {
        raster.notes.extend(alpha_note(&zeros(ifd, alpha)?, options));
    }
    let sparse = image.blocks.iter().filter(|block| block.is_sparse()).count();
    if sparse > 0 && filler.is_none() && !raster.nodata.contains(&0.0) {
        raster.notes.push(format!(
            "read {} as 0, since the file has no NoData value; {}",
            counted(sparse, "unwritten block"),
            options.on_nodata("--nodata 0 makes them NoData")
        ));
    }
    Ok(raster)
}

/// The mask of an image follows it, before the next image does.
fn mask_of<'a>(file: &'a TiffFile, image: &Ifd) -> Option<&'a Ifd> {
    let later = file.ifds().iter().skip_while(|ifd| ifd.offset() != image.offset()).skip(1);
    let mut own = later.take_while(|ifd| subfile_type(ifd) & (OVERVIEW | MASK) != 0);
    own.find(|ifd| {
        subfile_type(ifd) & MASK != 0 && (ifd.height(), ifd.width()) == (image.height(), image.width())
    })
}

/// GDAL takes it from the last band of two or four.
fn alpha_band(ifd: &Ifd, bands: usize) -> Option<usize> {
    let last = ifd.extra_samples().ok()?.pop()?;
    let is_alpha = matches!(last, ExtraSample::AssociatedAlpha | ExtraSample::UnassociatedAlpha);
    (is_alpha && matches!(bands, 2 | 4)).then(|| bands - 1)
}

/// Writers call any fourth band alpha, though it may be infrared. So it hides no cell, as in GDAL's plain reading.
fn alpha_note(transparent: &[bool], options: &ReadOptions) -> Option<String> {
    let count = transparent.iter().filter(|&&is_transparent| is_transparent).count();
    (count > 0).then(|| {
        let cells = counted(count, "cell");
        let advice = options.on_nodata("if they are missing, give their value as --nodata");
        format!("its alpha band hides {cells}, read here as values; {advice}")
    })
}
