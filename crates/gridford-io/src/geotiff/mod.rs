//! TIFF and GeoTIFF, read as GDAL reads them. No other module knows the crates that decode them.
//!
//! `geotiff-reader` refuses a TIFF without a georeference. So its own decoder, `tiff-reader`, opens the file,
//! and it interprets the georeference.

mod blocks;
mod georeference;
mod image;
mod system;
mod tags;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use gridford::Grid;
use tiff_reader::{Ifd, OpenOptions, TiffError, TiffFile};

use crate::error::Fault;
use crate::format::Format;
use crate::options::ReadOptions;
use crate::raster::Raster;
use crate::wording::{counted, printable};
use georeference::locate;
use image::Image;
use tags::{MASK, OVERVIEW, Scaling, own_nodata, subfile_type};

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
    let image = Image::new(file, ifd)?;
    let own_nodata = own_nodata(ifd)?;
    let nodata = options.nodata_beside(own_nodata);
    let filler = own_nodata.and_then(|value| image.number_type.encode(value));
    let grid = image.grid(&nodata, filler.as_deref(), Scaling::of(ifd)?)?;

    let mut raster = Raster::new(grid, Format::GeoTiff, image.number_type.name(), nodata);
    locate(ifd, &mut raster)?;
    let images = file.ifds().iter().filter(is_full_image).count();
    if images > 1 {
        raster.notes.push(format!("read the first of its {images} images"));
    }
    if image.layout.samples_per_pixel > 1 {
        raster.notes.push(format!("read band 1 of its {} bands", image.layout.samples_per_pixel));
    }
    if file.ifds().iter().any(|ifd| subfile_type(ifd) & MASK != 0) {
        raster.notes.push("skipped its mask; only a NoData value marks cells as missing".to_owned());
    }
    let sparse = image.blocks.iter().filter(|block| block.is_sparse()).count();
    if sparse > 0 && filler.is_none() && !raster.nodata.contains(&0.0) {
        raster.notes.push(format!(
            "read {} as 0, since the file has no NoData value; --nodata 0 makes them NoData",
            counted(sparse, "unwritten block")
        ));
    }
    Ok(raster)
}
