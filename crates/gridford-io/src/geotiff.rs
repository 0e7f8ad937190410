//! TIFF and GeoTIFF, read as GDAL reads them. No other file knows the crates that decode them.
//!
//! `geotiff-reader` refuses a TIFF without a georeference. So its own decoder, `tiff-reader`, opens the file,
//! and it interprets the georeference.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use geotiff_reader::crs::CrsInfo;
use geotiff_reader::geokeys::{GEODETIC_CRS_TYPE, GeoKeyDirectory, PROJECTED_CRS_TYPE};
use geotiff_reader::transform::GeoTransform;
use gridford::{Grid, Values};
use tiff_reader::{Ifd, OpenOptions, RasterLayout, TiffError, TiffFile};

use crate::cells::{cell_count, grid_of, reserve};
use crate::error::Fault;
use crate::format::Format;
use crate::options::ReadOptions;
use crate::raster::{Georeference, Raster};
use crate::samples::{NumberType, Samples};
use crate::wording::{counted, printable, quoted};

const NEW_SUBFILE_TYPE: u16 = 254;
const MODEL_PIXEL_SCALE: u16 = 33550;
const MODEL_TIEPOINT: u16 = 33922;
const MODEL_TRANSFORMATION: u16 = 34264;
const GEO_KEY_DIRECTORY: u16 = 34735;
const GEO_DOUBLE_PARAMS: u16 = 34736;
const GEO_ASCII_PARAMS: u16 = 34737;
const GDAL_METADATA: u16 = 42112;
const GDAL_NODATA: u16 = 42113;

/// Bits of the subfile type.
const OVERVIEW: u64 = 1;
const MASK: u64 = 4;

/// A geokey from here on is user-defined or private, and no EPSG code.
const USER_DEFINED: u16 = 32767;

/// Thin strips are decoded this many cells at a time, to spread the cost of a call.
const WINDOW_CELLS: usize = 1 << 18;

/// Deflate and LZW cannot shrink a block this many times, and other codecs do so only if it is all but constant.
const SUSPECT_RATIO: u64 = 4096;

/// With an offset of up to this many steps of the scale, `f32` holds 16-bit values to a hundredth of a step.
const LARGEST_F32_OFFSET: f64 = 100_000.0;

pub(crate) fn read_path(path: &Path, options: &ReadOptions) -> Result<Raster, Fault> {
    guarded(|| read(&TiffFile::open_with_options(path, open_options())?, options))
}

pub(crate) fn read_bytes(bytes: Vec<u8>, options: &ReadOptions) -> Result<Raster, Fault> {
    guarded(|| read(&TiffFile::from_bytes_with_options(bytes, open_options())?, options))
}

/// A codec that panics on damaged data must not take the caller down.
fn guarded(read: impl FnOnce() -> Result<Raster, Fault>) -> Result<Raster, Fault> {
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
                Self::new(format!("this TIFF cannot be read: {cause}"))
            }
            _ => damaged(&cause),
        }
    }
}

fn read(file: &TiffFile, options: &ReadOptions) -> Result<Raster, Fault> {
    let is_full_image = |ifd: &&Ifd| subfile_type(ifd) & (OVERVIEW | MASK) == 0;
    let ifd = file.ifds().iter().find(is_full_image).map_or_else(|| file.ifd(0), Ok)?;
    let image = Image::new(file, ifd)?;
    let own_nodata = own_nodata(ifd)?;
    let nodata = options.nodata_beside(own_nodata);
    let filler = own_nodata.and_then(|value| image.number_type.encode(value));
    let georeference = georeference(ifd)?;
    let grid = image.grid(&nodata, filler.as_deref(), Scaling::of(ifd)?)?;

    let mut raster =
        Raster { georeference, ..Raster::new(grid, Format::GeoTiff, image.number_type.name(), nodata) };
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

fn subfile_type(ifd: &Ifd) -> u64 {
    ifd.tag(NEW_SUBFILE_TYPE).and_then(|tag| tag.value.as_u64()).unwrap_or(0)
}

fn text_tag(ifd: &Ifd, code: u16) -> Option<&str> {
    ifd.tag(code)?.value.as_str()
}

fn numbers_tag(ifd: &Ifd, code: u16) -> Vec<f64> {
    ifd.tag(code).and_then(|tag| tag.value.as_f64_vec()).unwrap_or_default()
}

/// A strip or tile of band 1.
struct Block {
    rows: Range<usize>,
    cols: Range<usize>,
    stored_bytes: u64,
}

impl Block {
    fn is_sparse(&self) -> bool {
        self.stored_bytes == 0
    }
}

/// Band 1 of an image whose blocks all lie within the file.
struct Image<'a> {
    file: &'a TiffFile,
    ifd: &'a Ifd,
    layout: RasterLayout,
    number_type: NumberType,
    /// Row after row.
    blocks: Vec<Block>,
}

impl<'a> Image<'a> {
    fn new(file: &'a TiffFile, ifd: &'a Ifd) -> Result<Self, Fault> {
        let layout = ifd.raster_layout()?;
        cell_count(layout.height as u64, layout.width as u64).map_err(Fault::new)?;
        let kind = match layout.sample_format {
            1 => 'u',
            2 => 'i',
            3 => 'f',
            other => return Err(TiffError::UnsupportedSampleFormat(other).into()),
        };
        let number_type = NumberType::of(kind, layout.bytes_per_sample)
            .ok_or(TiffError::UnsupportedBitsPerSample(layout.bits_per_sample))?;
        let image = Self { file, ifd, layout, number_type, blocks: blocks(file, ifd, &layout)? };
        image.try_suspect_block()?;
        Ok(image)
    }

    /// Decodes one block that claims many cells for its bytes, before memory is spent on the whole claim.
    fn try_suspect_block(&self) -> Result<(), Fault> {
        let is_suspect = |block: &&Block| {
            let cells = (block.rows.len() * block.cols.len()) as u64;
            !block.is_sparse() && cells / SUSPECT_RATIO > block.stored_bytes
        };
        if let Some(Block { rows, cols, .. }) = self.blocks.iter().find(is_suspect) {
            self.file.read_band_window_bytes_from_ifd(self.ifd, 0, rows.start, cols.start, 1, 1)?;
        }
        Ok(())
    }

    /// `filler` is the value, as bytes, of the cells in sparse blocks.
    fn grid(&self, nodata: &[f64], filler: Option<&[u8]>, scaling: Scaling) -> Result<Grid<'static>, Fault> {
        if scaling == Scaling::NONE {
            let mut samples =
                Samples::with_room(self.layout.height * self.layout.width, self.number_type, nodata)?;
            self.for_each_window(filler, |bytes| samples.extend(bytes))?;
            samples.into_grid((self.layout.height, self.layout.width))
        } else if self.number_type.fits_f32()
            && scaling.offset.abs() <= LARGEST_F32_OFFSET * scaling.scale.abs()
        {
            self.scaled_grid(nodata, filler, |value| scaling.apply(value) as f32)
        } else {
            self.scaled_grid(nodata, filler, |value| scaling.apply(value))
        }
    }

    fn scaled_grid<F>(
        &self,
        nodata: &[f64],
        filler: Option<&[u8]>,
        scale: impl Fn(f64) -> F,
    ) -> Result<Grid<'static>, Fault>
    where
        Vec<F>: Into<Values<'static>>,
    {
        let mut values = Vec::new();
        reserve(&mut values, self.layout.height * self.layout.width)?;
        self.for_each_window(filler, |bytes| {
            let count = bytes.len() / self.number_type.bytes();
            let mut samples = Samples::with_room(count, self.number_type, nodata)?;
            samples.extend(bytes)?;
            let stored = samples.into_grid((1, count))?;
            values.extend((0..count).map(|col| scale(stored.get((0, col)).unwrap_or(f64::NAN))));
            Ok(())
        })?;
        grid_of((self.layout.height, self.layout.width), values, &[])
    }

    /// Decodes a few whole rows of blocks at a time, so that the band's bytes are never held beside the grid.
    fn for_each_window(
        &self,
        filler: Option<&[u8]>,
        mut take: impl FnMut(&[u8]) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let (width, size) = (self.layout.width, self.number_type.bytes());
        let Some(first) = self.blocks.first() else { return Ok(()) };
        let block_rows = WINDOW_CELLS.div_ceil(first.rows.len() * width);
        for blocks in self.blocks.chunks(block_rows * width.div_ceil(first.cols.len())) {
            let (top, bottom) = (blocks[0].rows.start, blocks[blocks.len() - 1].rows.end);
            let mut bytes =
                self.file.read_band_window_bytes_from_ifd(self.ifd, 0, top, 0, bottom - top, width)?;
            if let Some(filler) = filler {
                for block in blocks.iter().filter(|block| block.is_sparse()) {
                    for row in block.rows.clone() {
                        let left = ((row - top) * width + block.cols.start) * size;
                        let cells = &mut bytes[left..left + block.cols.len() * size];
                        cells.chunks_exact_mut(size).for_each(|cell| cell.copy_from_slice(filler));
                    }
                }
            }
            take(&bytes)?;
        }
        Ok(())
    }
}

/// Band 1 has the first blocks, whether the bands are interleaved or apart.
fn blocks(file: &TiffFile, ifd: &Ifd, layout: &RasterLayout) -> Result<Vec<Block>, Fault> {
    let (height, width, offsets, counts) = if ifd.is_tiled() {
        (
            ifd.tile_height().unwrap_or(0),
            ifd.tile_width().unwrap_or(0),
            ifd.tile_offsets(),
            ifd.tile_byte_counts(),
        )
    } else {
        (ifd.rows_per_strip(), ifd.width(), ifd.strip_offsets(), ifd.strip_byte_counts())
    };
    let (height, width) = (height as usize, width as usize);
    if height == 0 || width == 0 {
        return Err(damaged("its blocks have no size"));
    }
    let across = layout.width.div_ceil(width);
    let needed = layout.height.div_ceil(height) * across;
    let places = offsets.unwrap_or_default().into_iter().zip(counts.unwrap_or_default());
    if places.len() < needed {
        let needed = counted(needed, "block");
        return Err(damaged(&format!("its size calls for {needed}, but it lists {}", places.len())));
    }
    let file_bytes = file.source().len();
    let block = |(index, (offset, count)): (usize, (u64, u64))| {
        if offset.saturating_add(count) > file_bytes {
            return Err(damaged(&format!(
                "it has {file_bytes} bytes, and block {} ends beyond them",
                index + 1
            )));
        }
        let (top, left) = (index / across * height, index % across * width);
        Ok(Block {
            rows: top..(top + height).min(layout.height),
            cols: left..(left + width).min(layout.width),
            stored_bytes: if offset == 0 { 0 } else { count },
        })
    };
    places.take(needed).enumerate().map(block).collect()
}

fn own_nodata(ifd: &Ifd) -> Result<Option<f64>, Fault> {
    let text = text_tag(ifd, GDAL_NODATA).map(str::trim).filter(|text| !text.is_empty());
    text.map(|text| parse_number(text, "NoData value")).transpose()
}

fn parse_number(text: &str, what: &str) -> Result<f64, Fault> {
    // Some writers use their locale's decimal comma, which GDAL accepts.
    let number = text.trim().replace(',', ".").parse();
    number.map_err(|_| Fault::new(format!("its {what}, {}, is not a number", quoted(text))))
}

/// What turns the stored numbers into the values that they stand for.
#[derive(Clone, Copy, PartialEq)]
struct Scaling {
    scale: f64,
    offset: f64,
}

impl Scaling {
    const NONE: Self = Self { scale: 1.0, offset: 0.0 };

    /// GDAL writes them as `<Item name="SCALE" sample="0" role="scale">0.1</Item>`.
    fn of(ifd: &Ifd) -> Result<Self, Fault> {
        let metadata = text_tag(ifd, GDAL_METADATA).unwrap_or_default();
        let item = |role: &str, default: f64| {
            let wanted = [r#" sample="0""#.to_owned(), format!(r#" role="{role}""#)];
            let mut items =
                metadata.split("<Item").filter_map(|item| item.split_once("</Item>")?.0.split_once('>'));
            let found = items.find(|(attributes, _)| wanted.iter().all(|pair| attributes.contains(pair)));
            found.map_or(Ok(default), |(_, text)| parse_number(text, role))
        };
        Ok(Self { scale: item("scale", 1.0)?, offset: item("offset", 0.0)? })
    }

    fn apply(self, stored: f64) -> f64 {
        stored * self.scale + self.offset
    }
}

fn georeference(ifd: &Ifd) -> Result<Option<Georeference>, Fault> {
    let keys = match ifd.tag(GEO_KEY_DIRECTORY).and_then(|tag| tag.value.as_u16_slice()) {
        Some(directory) => {
            let text = text_tag(ifd, GEO_ASCII_PARAMS).unwrap_or_default();
            GeoKeyDirectory::parse(directory, &numbers_tag(ifd, GEO_DOUBLE_PARAMS), text)
                .ok_or_else(|| damaged("its geokeys cannot be read"))?
        }
        None => GeoKeyDirectory::new(),
    };
    let raster_type = CrsInfo::from_geokeys(&keys).raster_type_enum();
    let (scale, tiepoints) = (numbers_tag(ifd, MODEL_PIXEL_SCALE), numbers_tag(ifd, MODEL_TIEPOINT));
    let matrix = numbers_tag(ifd, MODEL_TRANSFORMATION);
    let found = match (&scale[..], tiepoints.first_chunk(), matrix.first_chunk()) {
        // GDAL takes a grid with a negative height to be north-up all the same.
        (&[width, height, ..], Some(tiepoint), _) if width != 0.0 && height != 0.0 => {
            GeoTransform::from_tiepoint_and_scale_with_raster_type(
                tiepoint,
                &[width, height.abs(), 0.0],
                raster_type,
            )
        }
        (_, _, Some(matrix)) => {
            GeoTransform::from_transformation_matrix_with_raster_type(matrix, raster_type)
        }
        _ => return Ok(None),
    };
    let transform =
        [found.origin_x, found.pixel_width, found.skew_x, found.origin_y, found.skew_y, found.pixel_height];
    if !transform.iter().all(|number| number.is_finite()) {
        return Err(damaged("its georeference is not finite"));
    }
    Ok(Some(Georeference { transform, epsg: horizontal_epsg(&keys) }))
}

/// A projection without a code must not pass for the degrees on which it is based.
fn horizontal_epsg(keys: &GeoKeyDirectory) -> Option<u32> {
    const PROJECTED: u16 = 1;
    const GEOGRAPHIC: u16 = 2;
    let code = match CrsInfo::from_geokeys(keys).model_type {
        PROJECTED => keys.get_short(PROJECTED_CRS_TYPE),
        GEOGRAPHIC => keys.get_short(GEODETIC_CRS_TYPE),
        _ => keys.get_short(PROJECTED_CRS_TYPE).or(keys.get_short(GEODETIC_CRS_TYPE)),
    };
    code.filter(|code| (1..USER_DEFINED).contains(code)).map(u32::from)
}
