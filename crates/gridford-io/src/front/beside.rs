//! A second grid, which lies over the first. The flags for reading do not apply to it.

use std::path::Path;

use super::{Failure, Notice};
use crate::{Raster, ReadOptions, read};

pub fn read_beside(
    raster: &Raster,
    path: &Path,
    tell: &mut dyn FnMut(Notice),
) -> Result<Raster<'static>, Failure> {
    aligned(read(path, &options_beside(raster))?, raster, tell)
}

/// Makes a reader give this advice wherever it would name `--nodata`.
pub fn advise_instead_of_nodata(advice: &'static str, options: &mut ReadOptions) {
    options.instead_of_nodata = Some(advice);
}

pub(super) fn options_beside(raster: &Raster) -> ReadOptions {
    let instead_of_nodata = Some("only the file itself can set this grid's NoData");
    ReadOptions { threads: raster.threads, instead_of_nodata, ..ReadOptions::default() }
}

pub(super) fn aligned(
    second: Raster<'static>,
    raster: &Raster,
    tell: &mut dyn FnMut(Notice),
) -> Result<Raster<'static>, Failure> {
    second.notes.iter().cloned().map(Notice::Note).for_each(tell);
    raster.check_aligned(&second)?;
    Ok(second)
}
