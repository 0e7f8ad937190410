//! Tells from a file's first bytes, and then its name, what kind of file it is.

use std::path::Path;

use crate::formats::load::is_gzip;
use crate::formats::pixels::{pgm, png};
use crate::formats::{asc, hgt, levels, movingai, netcdf, npy, raw, ros, text, zip};
use crate::prelude::*;

const TIFF_SIGNATURES: [&[u8]; 4] = [b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"];

const TAR_SIGNATURE_AT: usize = 257;

const UNKNOWN: &str =
    "this is in no format that gridford reads, and has no .hdr file beside it to describe it";
pub(super) const CONVERT: &str = "convert it to GeoTIFF with gdal_translate";
const NO_HEADER: &str = "a raw grid needs its .hdr file beside it, or with it in a zip file";
const TO_PNG: &str = "convert it to PNG";
const UNPACK: &str = "unpack it first";

/// The signature of each format that is not read, what to call it, and what to do about it.
const UNREAD: [(&[u8], &str, &str); 36] = [
    (b"\xff\xd8\xff", "a JPEG image", TO_PNG),
    (b"GIF8", "a GIF image", TO_PNG),
    (b"\0\0\0\x0cjP", "a JPEG 2000 image", CONVERT),
    (b"BZh", "a bzip2 file", UNPACK),
    (b"\xfd7zXZ", "an xz file", UNPACK),
    (b"\x28\xb5\x2f\xfd", "a Zstandard file", UNPACK),
    (b"7z\xbc\xaf", "a 7-Zip archive", UNPACK),
    (b"Rar!\x1a", "a RAR archive", UNPACK),
    (b"\xd0\xcf\x11\xe0", "an Excel or other Office file", "save the grid as .csv"),
    (b"\x0e\x03\x13\x01", "an HDF4 file", CONVERT),
    (b"GRIB\0", "a GRIB file", CONVERT),
    (b"EHFA_HEADER_TAG", "an ERDAS Imagine file", CONVERT),
    (b"GRID1.2", "an ArcInfo binary grid", CONVERT),
    (b"<VRTDataset", "a GDAL virtual raster", CONVERT),
    (b"msid\x04", "a MrSID image", CONVERT),
    (b"RUU CROSS SYSTEM", "a PCRaster map", CONVERT),
    (b"PAR1\x15", "a Parquet file", "save the grid as .csv"),
    (b"UHL1", "a DTED tile", CONVERT),
    (b"DSBB", "a Surfer grid", CONVERT),
    (b"DSRB", "a Surfer grid", CONVERT),
    (b"DatasetHeader Begin", "an ER Mapper grid", CONVERT),
    (b"NAME\t= ", "the header of a SAGA grid", "convert its .sdat file to GeoTIFF with gdal_translate"),
    (b"[general]", "the header of a grid of R's", CONVERT),
    (b"PCIDSK  ", "a PCIDSK file", CONVERT),
    (b"NITF0", "a NITF image", CONVERT),
    (b"binterr", "a Binary Terrain file", CONVERT),
    (b"!table", "a MapInfo table", "convert it with ogr2ogr, or with gdal_translate if it is a raster"),
    (b"LASF", "a cloud of lidar points", "make a grid of it with PDAL or LAStools"),
    (b"\0\0\x27\x0a\xff\xff", "an ArcInfo binary grid", CONVERT),
    (b"\0\0\x27\x0a", "a shapefile", "give it as a place, or make a grid of it with gdal_rasterize"),
    (
        b"SQLite format",
        "a GeoPackage or other SQLite file",
        "give its vectors as a place, or convert its tiles to GeoTIFF with gdal_translate",
    ),
    (b"%PDF", "a PDF", "save the grid as .csv"),
    (b"DSAA", "a Surfer grid", CONVERT),
    (b"north:", "a GRASS ASCII grid", CONVERT),
    (b"\xff\xfe\0\0", "UTF-32 text", "save it as UTF-8"),
    (b"version https://git-lfs", "a Git LFS pointer", "fetch the file with git lfs pull"),
];

/// Those of ArcInfo, ECW, R, Idrisi and SAGA, whose cells have no signature.
const UNREAD_ENDINGS: [&str; 5] = ["adf", "ecw", "gri", "rst", "sdat"];

const BINARY: [Format; 6] =
    [Format::Npy, Format::GeoTiff, Format::Png, Format::Pgm, Format::Hgt, Format::NetCdf];

/// Files with these endings are text, even beside a `.hdr` file.
const TEXT_ENDINGS: [&str; 10] = ["asc", "csv", "tsv", "txt", "xyz", "json", "map", "yaml", "grd", "prj"];

/// The text formats are told apart later, once the text is decoded.
#[derive(PartialEq)]
pub enum Content {
    Gzip,
    Zip,
    Binary(Format),
    Text,
}

/// Refuses a long stream by its first bytes.
pub(crate) fn screen(name: &str, options: &ReadOptions) -> impl Fn(&[u8]) -> Result<()> {
    move |head| recognise(head, None, name, options).map(drop)
}

/// Advises on the grids that are folders.
pub(super) fn refuse_folder(path: &Path) -> Result<()> {
    let what = match &*ending_of(&path.to_string_lossy()) {
        _ if !path.is_dir() => return Ok(()),
        "zarr" => "a Zarr store",
        "gdb" => "a geodatabase",
        _ if path.join("hdr.adf").exists() => "an ArcInfo binary grid",
        _ => return Ok(()),
    };
    bail!("this is {what}, which gridford does not read; {CONVERT}")
}

/// In lower case, and without its dot.
pub(crate) fn ending_of(name: &str) -> String {
    Path::new(name).extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// Whether a file that has a `.hdr` file beside it holds the bare numbers that this describes.
///
/// Bytes may look like text, or like a signature. But a header may also be left over from the file that this one
/// was made from.
pub(crate) fn is_raw(head: &[u8], name: &str, options: &ReadOptions) -> bool {
    let ending = ending_of(name);
    let is_another = || {
        signed_format(head).is_some()
            || zip::is_zip(head)
            || unread_format(head).is_some()
            || ending == "hgt"
            || (TEXT_ENDINGS.contains(&&*ending) && text::is_text(head, options.encoding))
    };
    let by_itself = || options.legend.is_none() && (raw::ENDINGS.contains(&&*ending) || !is_another());
    !is_gzip(head) && options.format.map_or_else(by_itself, |format| format == Format::Raw)
}

/// `size` is that of the whole file, unless it is a long stream.
pub fn recognise(head: &[u8], size: Option<u64>, name: &str, options: &ReadOptions) -> Result<Content> {
    if head.is_empty() {
        bail!("the file is empty");
    }
    let extension = ending_of(name);
    let asked = asked_format(options)?;
    let is_called_a_tile = asked.map_or(extension == "hgt", |(format, _)| format == Format::Hgt);
    let has_a_tiles_size = size.and_then(hgt::shape_of).is_some();
    // A tile has no signature, but its first heights may spell one.
    let found = if is_called_a_tile && has_a_tiles_size { Some(Format::Hgt) } else { signed_format(head) };
    if found.is_none() {
        if is_gzip(head) {
            return Ok(Content::Gzip);
        }
        if zip::is_zip(head) {
            return Ok(Content::Zip);
        }
        if let Some((what, advice)) = unread_format(head) {
            let as_what = if advice.contains("as a place") { " as a grid" } else { "" };
            bail!("this is {what}, which gridford does not read{as_what}; {advice}");
        }
    }
    let content = match (found, asked) {
        (Some(found), Some((asked, by))) if found != asked => {
            bail!("this file's format is {found}, not {asked}; leave out {}", option(by))
        }
        (Some(found), _) => Content::Binary(found),
        (None, _) if is_called_a_tile => return Err(hgt::wrong_size(size)),
        (None, Some((asked, by))) if BINARY.contains(&asked) => {
            bail!("this does not begin as a {asked} file does; leave out {}", option(by))
        }
        (None, Some((Format::Raw, _))) => bail!("{NO_HEADER}"),
        (None, None) if raw::ENDINGS.contains(&&*extension) => bail!("{NO_HEADER}"),
        (None, None) if extension == "hdr" => {
            bail!("this is the header of a raw grid; give the file beside it that holds the cells")
        }
        // Its header has no signature, but numbers with Fortran's exponents.
        (None, None) if extension == "dem" && memchr::memmem::find(head, b"000D+0").is_some() => {
            bail!("this is a USGS or Canadian DEM, which gridford does not read; {CONVERT}")
        }
        (None, _) if text::is_text(head, options.encoding) => Content::Text,
        (None, None) if has_a_tiles_size => Content::Binary(Format::Hgt),
        (None, _) if ["npy", "tif", "tiff", "png", "pgm", "gz", "nc", "zip"].contains(&&*extension) => {
            bail!("this does not begin as a .{extension} file does; it may be damaged")
        }
        (None, _) if UNREAD_ENDINGS.contains(&&*extension) => {
            bail!("gridford does not read .{extension} files; {CONVERT}")
        }
        (None, _) => return Err(text::not_text(UNKNOWN)),
    };
    if matches!(content, Content::Binary(Format::Npy | Format::Pgm | Format::Hgt)) {
        options.band_among(1)?;
    }
    if !matches!(content, Content::Binary(Format::NetCdf) | Content::Text) {
        options.refuse_layer()?;
    }
    if content != Content::Text {
        options.refuse_labels()?;
    }
    Ok(content)
}

/// `None` for numbers, digits or a drawing that no option names, which only their reader can tell apart.
pub(crate) fn text_format(text: &str, name: &str, options: &ReadOptions) -> Result<Option<Format>> {
    let format = match options.format.or_else(|| levels::format_of(text)) {
        None if asc::has_header(text) => Some(Format::Asc),
        None if movingai::has_header(text) => Some(Format::MovingAi),
        None if ros::has_header(text) => Some(Format::Ros),
        None if options.legend.is_none() && text::json::is_array(text) => Some(Format::Json),
        None if options.legend.is_none() && (ending_of(name) == "xyz" || text::xyz::has_header(text)) => {
            Some(Format::Xyz)
        }
        format => format,
    };
    if !format.is_some_and(Format::is_a_level) {
        options.refuse_layer()?;
    }
    if format != Some(Format::Xyz) {
        options.band_among(1)?;
    }
    if !matches!(format, None | Some(Format::Numbers | Format::Digits)) {
        options.refuse_labels()?;
    }
    Ok(format)
}

fn signed_format(head: &[u8]) -> Option<Format> {
    if head.starts_with(npy::SIGNATURE) {
        Some(Format::Npy)
    } else if head.starts_with(png::SIGNATURE) {
        Some(Format::Png)
    } else if pgm::is_pgm(head) {
        Some(Format::Pgm)
    } else if netcdf::SIGNATURES.iter().any(|signature| head.starts_with(signature)) {
        Some(Format::NetCdf)
    } else {
        TIFF_SIGNATURES.iter().any(|signature| head.starts_with(signature)).then_some(Format::GeoTiff)
    }
}

/// The format that the options ask for, and the name of the one that asks for it.
fn asked_format(options: &ReadOptions) -> Result<Option<(Format, &'static str)>> {
    match (options.format, &options.legend) {
        (None | Some(Format::Drawing), Some(_)) => Ok(Some((Format::Drawing, "legend"))),
        (Some(format), Some(_)) if format != Format::MovingAi && !format.is_a_level() => {
            bail!("{} is for drawings, not {}", option("legend"), format.mention())
        }
        (format, _) => Ok(format.map(|format| (format, "format"))),
    }
}

fn unread_format(head: &[u8]) -> Option<(&'static str, &'static str)> {
    if pgm::netpbm_kind(head).is_some() {
        Some(("a PBM or PPM image", TO_PNG))
    } else if head.get(TAR_SIGNATURE_AT..).is_some_and(|rest| rest.starts_with(b"ustar")) {
        Some(("a tar archive", UNPACK))
    } else {
        UNREAD.iter().find(|format| head.starts_with(format.0)).map(|format| (format.1, format.2))
    }
}
