//! Fields as tiled GeoTIFF, with Deflate and a predictor (TIFF 6.0, Technical Note 3, and OGC GeoTIFF 1.1).
//!
//! This is our own writer because it must pass an input's geokeys on untouched, compress tiles on the threads that
//! it is given, and pick BigTIFF by the size that the file turns out to have. `geotiff-writer` does its own
//! compressing, and writes geokeys anew.

use std::io::{self, Seek, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;
use gridford::internal::soft;

use super::ifd::{self, HEADER_BYTES, Value};
use crate::crs::GeoKeys;
use crate::formats::sheet::{Cells, Effort, Sheet};
use crate::units::HeightUnit;

/// The usual side of a tile.
const SIDE: usize = 256;

/// Higher levels take longer, and gain little on numbers that went through a predictor.
const LEVEL: u32 = 2;

pub fn write(
    out: &mut (impl Write + Seek),
    sheet: Sheet,
    transform: Option<[f64; 6]>,
    keys: Option<&GeoKeys>,
    unit: Option<HeightUnit>,
    effort: Effort,
) -> io::Result<()> {
    let mut tags = geo_tags(transform, keys);
    let item = |unit| {
        format!(
            r#"<GDALMetadata><Item name="UNITTYPE" sample="0" role="unittype">{unit}</Item></GDALMetadata>"#
        )
    };
    tags.extend(unit.map(|unit| (42112, Value::Text(item(unit)))));
    write_within(u32::MAX.into(), out, sheet, tags, effort)
}

fn write_within(
    classic_limit: u64,
    out: &mut (impl Write + Seek),
    sheet: Sheet,
    geo_tags: Vec<(u16, Value)>,
    effort: Effort,
) -> io::Result<()> {
    let (height, width) = tile_shape(sheet);
    let across = sheet.cols.div_ceil(width);
    let (mut offsets, mut lengths, mut end) = (Vec::new(), Vec::new(), HEADER_BYTES);
    out.write_all(&[0; HEADER_BYTES as usize])?;
    let encode =
        |tile: usize| encode_tile(sheet, (tile / across * height, tile % across * width), (height, width));
    effort.stream(sheet, sheet.rows.div_ceil(height) * across, encode, |tile| {
        offsets.push(end);
        lengths.push(tile.len() as u64);
        end += tile.len() as u64;
        out.write_all(tile)
    })?;

    let long = |number: usize| u32::try_from(number).map(Value::Long).map_err(io::Error::other);
    let short = |number| Value::Shorts(vec![number]);
    let (predictor, sample_format, nodata) =
        if let Cells::I32(_) = sheet.cells { (2, 2, "-1") } else { (3, 3, "nan") };
    let mut tags = vec![
        (256, long(sheet.cols)?),
        (257, long(sheet.rows)?),
        (258, short(8 * sheet.cells.width() as u16)), // bits per sample
        (259, short(8)),                              // Deflate
        (262, short(1)),                              // black is zero
        (277, short(1)),                              // one band
        (284, short(1)),                              // not planar
        (317, short(predictor)),
        (322, long(width)?),
        (323, long(height)?),
        (324, Value::Offsets(offsets)),
        (325, Value::Offsets(lengths)),
        (339, short(sample_format)),
    ];
    tags.extend(geo_tags);
    tags.push((42113, Value::Text(nodata.into())));
    let (header, directory) = ifd::encode(&tags, end.next_multiple_of(2), classic_limit);
    out.write_all(&[0][..end as usize % 2])?;
    out.write_all(&directory)?;
    out.rewind()?;
    out.write_all(&header)
}

/// A tile's rows and columns, which must be multiples of 16. A thin grid gets thin tiles, which need less padding.
fn tile_shape(Sheet { rows, cols, .. }: Sheet) -> (usize, usize) {
    let fit = |cells: usize, most: usize| cells.min(most).next_multiple_of(16);
    (fit(rows, SIDE * SIDE / fit(cols, SIDE)), fit(cols, SIDE * SIDE / fit(rows, SIDE)))
}

fn encode_tile(
    sheet: Sheet,
    (top, left): (usize, usize),
    (height, width): (usize, usize),
) -> io::Result<Vec<u8>> {
    let mut tile = soft::zeros(height * width * sheet.cells.width());
    for (row, line) in (top..sheet.rows).zip(tile.chunks_mut(width * sheet.cells.width())) {
        let part = row * sheet.cols + left..row * sheet.cols + sheet.cols.min(left + width);
        match sheet.cells {
            Cells::I32(counts) => predict_counts(&counts[part], line),
            Cells::F32(values) => predict_floats(values[part].iter().map(|value| value.to_be_bytes()), line),
            Cells::F64(values) => predict_floats(values[part].iter().map(|value| value.to_be_bytes()), line),
        }
    }
    // Noise does not shrink, and the buffer that takes it doubles.
    soft::expect(2 * tile.len());
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(LEVEL));
    encoder.write_all(&tile)?;
    encoder.finish()
}

/// Each count less the one before.
fn predict_counts(counts: &[i32], line: &mut [u8]) {
    let mut before = 0;
    for (&count, bytes) in counts.iter().zip(line.chunks_exact_mut(4)) {
        bytes.copy_from_slice(&count.wrapping_sub(before).to_le_bytes());
        before = count;
    }
}

/// The first bytes of all values, then their second bytes, and so on; and each byte less the one before.
fn predict_floats<const N: usize>(values: impl Iterator<Item = [u8; N]>, line: &mut [u8]) {
    let width = line.len() / N;
    for (col, bytes) in values.enumerate() {
        for (plane, byte) in bytes.into_iter().enumerate() {
            line[plane * width + col] = byte;
        }
    }
    let mut before = 0;
    for byte in line {
        (*byte, before) = (byte.wrapping_sub(before), *byte);
    }
}

fn geo_tags(transform: Option<[f64; 6]>, keys: Option<&GeoKeys>) -> Vec<(u16, Value)> {
    let mut tags = match transform {
        None => Vec::new(),
        // A scale and a tiepoint, which every reader knows, can only say north-up.
        Some([x, width, 0.0, y, 0.0, height]) if width > 0.0 && height < 0.0 => vec![
            (33550, Value::Doubles(vec![width, -height, 0.0])),
            (33922, Value::Doubles(vec![0.0, 0.0, 0.0, x, y, 0.0])),
        ],
        Some(t) => {
            let matrix = [[t[1], t[2], 0.0, t[0]], [t[4], t[5], 0.0, t[3]], [0.0; 4], [0.0, 0.0, 0.0, 1.0]];
            vec![(34264, Value::Doubles(matrix.concat()))]
        }
    };
    if let Some(GeoKeys { directory, doubles, text }) = keys {
        let doubles = Vec::from_iter(doubles.iter().copied().map(f64::from_bits));
        tags.push((34735, Value::Shorts(directory.clone())));
        tags.extend((!doubles.is_empty()).then_some((34736, Value::Doubles(doubles))));
        tags.extend((!text.is_empty()).then(|| (34737, Value::Text(text.clone()))));
    }
    tags
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_outgrows_classic_tiff_is_bigtiff() {
        let values = Vec::from_iter((0..300 * 300).map(f64::from));
        let sheet = Sheet { rows: 300, cols: 300, cells: Cells::F64(&values) };
        let (transform, effort) =
            ([5.0, 2.0, 0.0, 9.0, 0.0, -2.0], Effort { threads: None, is_stopped: &|| false });
        for (limit, version) in [(u32::MAX.into(), 42), (1000, 43)] {
            let mut file = io::Cursor::new(Vec::new());
            write_within(limit, &mut file, sheet, geo_tags(Some(transform), None), effort).unwrap();
            assert_eq!(file.get_ref()[2], version);
            let raster = crate::read_bytes(file.into_inner(), "f", &Default::default()).unwrap();
            assert_eq!(raster.grid.get((299, 298)), Some(89998.0));
            assert_eq!(raster.georeference.unwrap().transform, transform);
        }
    }
}
