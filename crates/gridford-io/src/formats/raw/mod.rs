//! Bare binary numbers, which an ESRI or ENVI `.hdr` file beside them describes.
//!
//! Either header comes down to a [`RawHeader`]. Its claims are held to the file's size before anything is allocated,
//! and the one band is then read a row at a time.

mod envi;
mod esri;
mod header;

use std::io::{BufReader, Read, Seek, SeekFrom};

pub(crate) use header::RawHeader;

use crate::formats::cells::cell_count;
use crate::limits::Usage;
use crate::prelude::*;

/// The endings that no other format has.
pub(crate) const ENDINGS: [&str; 4] = ["bil", "bip", "bsq", "flt"];

/// `ending` is that of the file of numbers.
pub(crate) fn parse_header(text: &str, ending: &str, options: &ReadOptions) -> Result<RawHeader> {
    if envi::is_header(text) { envi::parse(text, options) } else { esri::parse(text, ending == "flt") }
}

/// The header's scale and system are left to the caller, since a side file may give others.
pub(crate) fn read(
    input: impl Read + Seek,
    header: &RawHeader,
    options: &ReadOptions,
) -> Result<Raster<'static>> {
    let RawHeader { rows, cols, bands, number_type, strides, .. } = *header;
    let (cells, band) = (cell_count(rows, cols)?, options.band_among(bands as usize)?);
    let mut input = BufReader::new(input);
    let (found, needed) = (input.seek(SeekFrom::End(0))?, header.file_bytes());
    let claim = format!("{} of {rows} by {cols} in {}", counted(bands as usize, "band"), number_type.name);
    if found < needed {
        bail!(
            "the file is cut short: its header gives {claim}, which is {needed} bytes, but there are {found}"
        );
    }
    // Twice the bytes would be read as noise, without a sign of it.
    if found - header.skipped >= 2 * (needed - header.skipped) {
        bail!("its header gives {claim}, which is {needed} bytes, but there are {found}; mend the header");
    }
    let (size, step) = (number_type.bytes, strides.col as usize);
    let row_bytes = (cols as usize - 1) * step + size;
    let scratch = row_bytes as u64;
    options.admit(Usage { cells, cell_bytes: number_type.stored_bytes(), held: 0, scratch })?;

    let (shape, nodata) = ((rows as usize, cols as usize), options.nodata_beside(header.nodata));
    let grid = number_type.decode(shape, &nodata, &mut |sink| {
        let mut row = soft::zeros(row_bytes);
        input.seek(SeekFrom::Start(header.skipped + band as u64 * strides.band))?;
        for at in 0..rows {
            // Only the padding between rows is known to lie within the file.
            if at > 0 {
                input.seek_relative((strides.row - row_bytes as u64) as i64)?;
            }
            input.read_exact(&mut row)?;
            if step > size {
                (1..shape.1).for_each(|col| row.copy_within(col * step..col * step + size, col * size));
            }
            let numbers = &mut row[..shape.1 * size];
            if header.is_big_endian != cfg!(target_endian = "big") {
                numbers.chunks_exact_mut(size).for_each(<[u8]>::reverse);
            }
            sink(numbers)?;
        }
        Ok(())
    })?;

    let mut raster = Raster::new(grid, Format::Raw, number_type.name, nodata);
    raster.georeference = header.transform.map(|transform| Georeference { transform, epsg: None });
    if bands > 1 && options.band.is_none() {
        raster.messages.push(message!("read band 1 of its {bands} bands; {} picks another", option("band")));
    }
    if found > needed {
        let spare = counted((found - needed) as usize, "byte");
        raster.messages.push(message!("skipped {spare} after the cells"));
    }
    Ok(raster)
}
