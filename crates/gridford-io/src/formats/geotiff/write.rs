//! Fields as tiled GeoTIFF, with a predictor if they are compressed (TIFF 6.0, and OGC GeoTIFF 1.1).
//!
//! `tiff-writer` lays out the file. The tiles are compressed here, so that threads can share them, and
//! predicted here, since its own predictors make further copies of each.

use std::io::{self, Seek, Write};

use gridford::internal::memory::Pool;
use tiff_reader::constants::Predictor;
use tiff_reader::{Tag, TagValue};
use tiff_writer::{ImageBuilder, TiffWriter, WriteOptions};

use super::compression::{Compression, TileCompressor};
use super::predictor::{predict_counts, predict_floats};
use super::tags::{
    GDAL_METADATA, GDAL_NODATA, GEO_ASCII_PARAMS, GEO_DOUBLE_PARAMS, GEO_KEY_DIRECTORY, MODEL_PIXEL_SCALE,
    MODEL_TIEPOINT, MODEL_TRANSFORMATION,
};
use crate::crs::GeoKeys;
use crate::formats::field_view::{FieldSlice, FieldView, Workers};
use crate::prelude::*;

/// The usual side of a tile.
const SIDE: usize = 256;

/// What one thread keeps from tile to tile.
struct TileEncoder {
    tile: Vec<u8>,
    /// Room for the predictor to work on one line.
    planes: Vec<u8>,
    compressor: TileCompressor,
}

/// The file is BigTIFF only if it turns out too long for the classic form.
pub(crate) fn write(
    out: &mut (impl Write + Seek),
    field: FieldView,
    transform: Option<[f64; 6]>,
    keys: Option<&GeoKeys>,
    unit: Option<HeightUnit>,
    compression: Compression,
    workers: Workers,
) -> io::Result<()> {
    let tags = [transform.map(transform_tags), keys.map(key_tags), unit.map(unit_tags)];
    let image = tags.into_iter().flatten().flatten().fold(image_of(field, compression)?, ImageBuilder::tag);
    let mut file = TiffWriter::new(out, WriteOptions::auto()).map_err(as_io_error)?;
    let image = file.add_image(image).map_err(as_io_error)?;

    let (height, width) = tile_shape(field);
    let across = field.cols.div_ceil(width);
    let encoders = Pool::default();
    let encode = |tile: usize| {
        let corner = (tile / across * height, tile % across * width);
        encoders.lend(|| TileEncoder::new(field), |encoder| encoder.encode(field, corner, compression))
    };
    let mut index = 0;
    workers.stream(field, field.rows.div_ceil(height) * across, encode, |tile| {
        // The directory, which follows the tiles, must begin at an even position.
        let padding = &[0][..tile.len() % 2];
        file.write_block_raw_segmented(&image, index, &[], tile, padding).map_err(as_io_error)?;
        index += 1;
        Ok(())
    })?;
    file.finish().map(drop).map_err(as_io_error)
}

fn as_io_error(error: tiff_writer::Error) -> io::Error {
    if let tiff_writer::Error::Io(error) = error { error } else { io::Error::other(error) }
}

fn image_of(field: FieldView, compression: Compression) -> io::Result<ImageBuilder> {
    let side = |cells: usize| u32::try_from(cells).map_err(io::Error::other);
    let (height, width) = tile_shape(field);
    let image = ImageBuilder::new(side(field.cols)?, side(field.rows)?)
        .tiles(side(width)?, side(height)?)
        .compression(compression.into());
    let (image, predictor, nodata) = match field.cells {
        FieldSlice::I32(_) => (image.sample_type::<i32>(), Predictor::Horizontal, "-1"),
        FieldSlice::F32(_) => (image.sample_type::<f32>(), Predictor::FloatingPoint, "nan"),
        FieldSlice::F64(_) => (image.sample_type::<f64>(), Predictor::FloatingPoint, "nan"),
    };
    let image = if compression == Compression::None { image } else { image.predictor(predictor) };
    Ok(image.tag(Tag::new(GDAL_NODATA, TagValue::Ascii(nodata.into()))))
}

/// A tile's rows and columns, which must be multiples of 16. A thin grid gets thin tiles, which need less padding.
fn tile_shape(FieldView { rows, cols, .. }: FieldView) -> (usize, usize) {
    let fit = |cells: usize, most: usize| cells.min(most).next_multiple_of(16);
    (fit(rows, SIDE * SIDE / fit(cols, SIDE)), fit(cols, SIDE * SIDE / fit(rows, SIDE)))
}

impl TileEncoder {
    fn new(field: FieldView) -> Self {
        let (height, width) = tile_shape(field);
        let line = width * field.cells.width();
        Self {
            tile: soft::zeros(height * line),
            planes: soft::zeros(line),
            compressor: TileCompressor::default(),
        }
    }

    fn encode(
        &mut self,
        field: FieldView,
        (top, left): (usize, usize),
        compression: Compression,
    ) -> io::Result<Vec<u8>> {
        let (size, line_bytes) = (field.cells.width(), self.planes.len());
        let used = self.tile.len().min((field.rows - top) * line_bytes);
        let (lines, padding) = self.tile.split_at_mut(used);
        padding.fill(0);
        for (row, line) in (top..).zip(lines.chunks_exact_mut(line_bytes)) {
            let part = row * field.cols + left..row * field.cols + field.cols.min(left + line_bytes / size);
            let bytes = &field.cells.bytes()[part.start * size..part.end * size];
            match field.cells {
                _ if compression == Compression::None => copy_as_little_endian(bytes, size, line),
                FieldSlice::I32(counts) => predict_counts(&counts[part], line),
                FieldSlice::F32(_) => predict_floats::<4>(bytes, &mut self.planes, line),
                FieldSlice::F64(_) => predict_floats::<8>(bytes, &mut self.planes, line),
            }
        }
        self.compressor.compress(compression, &self.tile, used, line_bytes)
    }
}

fn copy_as_little_endian(numbers: &[u8], size: usize, line: &mut [u8]) {
    let (cells, padding) = line.split_at_mut(numbers.len());
    cells.copy_from_slice(numbers);
    if cfg!(target_endian = "big") {
        cells.chunks_exact_mut(size).for_each(<[u8]>::reverse);
    }
    padding.fill(0);
}

fn transform_tags(transform: [f64; 6]) -> Vec<Tag> {
    let doubles = |code, numbers: &[f64]| Tag::new(code, TagValue::Double(numbers.into()));
    match transform {
        // A scale and a tiepoint, which every reader knows, can only say north-up.
        [x, width, 0.0, y, 0.0, height] if width > 0.0 && height < 0.0 => vec![
            doubles(MODEL_PIXEL_SCALE, &[width, -height, 0.0]),
            doubles(MODEL_TIEPOINT, &[0.0, 0.0, 0.0, x, y, 0.0]),
        ],
        t => {
            let matrix = [[t[1], t[2], 0.0, t[0]], [t[4], t[5], 0.0, t[3]], [0.0; 4], [0.0, 0.0, 0.0, 1.0]];
            vec![doubles(MODEL_TRANSFORMATION, matrix.as_flattened())]
        }
    }
}

fn key_tags(keys: &GeoKeys) -> Vec<Tag> {
    let GeoKeys { directory, doubles, text } = keys.clone();
    let mut tags = vec![Tag::new(GEO_KEY_DIRECTORY, TagValue::Short(directory))];
    tags.extend((!doubles.is_empty()).then(|| Tag::new(GEO_DOUBLE_PARAMS, TagValue::Double(doubles))));
    tags.extend((!text.is_empty()).then(|| Tag::new(GEO_ASCII_PARAMS, TagValue::Ascii(text))));
    tags
}

fn unit_tags(unit: HeightUnit) -> Vec<Tag> {
    let item = format!(r#"<Item name="UNITTYPE" sample="0" role="unittype">{unit}</Item>"#);
    vec![Tag::new(GDAL_METADATA, TagValue::Ascii(format!("<GDALMetadata>{item}</GDALMetadata>")))]
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::FileExt;

    use super::*;

    #[test]
    fn a_file_that_outgrows_classic_tiff_is_bigtiff() {
        let values = Vec::from_iter((0..300 * 300).map(f64::from));
        let field = FieldView { rows: 300, cols: 300, cells: FieldSlice::F64(&values) };
        let (transform, workers) =
            ([5.0, 2.0, 0.0, 9.0, 0.0, -2.0], Workers { threads: None, is_stopped: &|| false });
        // Tiles go to the end of the file, past a hole that takes no room on the disk.
        for (hole, version) in [(0, 42), (u32::MAX.into(), 43)] {
            let mut file = tempfile::NamedTempFile::new().unwrap();
            file.as_file().set_len(hole).unwrap();
            write(&mut file, field, Some(transform), None, None, Compression::Deflate, workers).unwrap();
            let mut opening = [0; 3];
            file.as_file().read_exact_at(&mut opening, 0).unwrap();
            assert_eq!(opening[2], version);
            let raster = crate::read(file.path(), &Default::default()).unwrap();
            assert_eq!(raster.grid.get((299, 298)), Some(89998.0));
            assert_eq!(raster.georeference.unwrap().transform, transform);
        }
    }
}
