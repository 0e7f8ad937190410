//! Tells from a file's first bytes, and then its name, what kind of file it is.

use std::path::Path;

use crate::error::Fault;
use crate::format::Format;
use crate::options::ReadOptions;
use crate::{npy, text};

/// Holds every signature, and enough of a binary file to show that it is not text.
pub(crate) const HEAD_BYTES: usize = 1024;

const TIFF_SIGNATURES: [&[u8]; 4] = [b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"];

const CONVERT: &str = "convert it to GeoTIFF or .npy";
const UNPACK: &str = "unpack it first";

/// The signature of each format that is not read, what to call it, and what to do about it.
const UNREAD: [(&[u8], &str, &str); 19] = [
    (b"\x89PNG", "a PNG image", CONVERT),
    (b"\xff\xd8\xff", "a JPEG image", CONVERT),
    (b"GIF8", "a GIF image", CONVERT),
    (b"\0\0\0\x0cjP", "a JPEG 2000 image", CONVERT),
    (b"\x1f\x8b", "a gzip file", UNPACK),
    (b"BZh", "a bzip2 file", UNPACK),
    (b"\xfd7zXZ", "an xz file", UNPACK),
    (b"\x28\xb5\x2f\xfd", "a Zstandard file", UNPACK),
    (b"PK\x03\x04", "a zip file, as .npz and .xlsx are", "save the grid as .npy or .csv"),
    (b"\xd0\xcf\x11\xe0", "an Excel or other Office file", "save the grid as .csv"),
    (b"\x89HDF", "an HDF5 or NetCDF file", CONVERT),
    (b"CDF\x01", "a NetCDF file", CONVERT),
    (b"CDF\x02", "a NetCDF file", CONVERT),
    (b"SQLite format", "a GeoPackage or other SQLite file", CONVERT),
    (b"%PDF", "a PDF", "save the grid as .csv"),
    (b"DSAA", "a Surfer grid", CONVERT),
    (b"north:", "a GRASS ASCII grid", CONVERT),
    (b"\xff\xfe\0\0", "UTF-32 text", "save it as UTF-8"),
    (b"version https://git-lfs", "a Git LFS pointer", "fetch the file with git lfs pull"),
];

/// The text formats are told apart later, once the text is decoded.
pub(crate) enum Kind {
    Npy,
    Tiff,
    Text,
}

pub(crate) fn recognise(head: &[u8], name: &str, options: &ReadOptions) -> Result<Kind, Fault> {
    if head.is_empty() {
        return Err(Fault::new("the file is empty"));
    }
    let extension = Path::new(name).extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let signed = if head.starts_with(npy::SIGNATURE) {
        Some(Format::Npy)
    } else {
        TIFF_SIGNATURES.iter().any(|signature| head.starts_with(signature)).then_some(Format::GeoTiff)
    };
    if let (None, Some((what, advice))) = (signed, unread_format(head, &extension)) {
        return Err(Fault::new(format!("this is {what}, which gridford does not read; {advice}")));
    }
    match (signed, asked_format(options)?) {
        (Some(found), Some((asked, flag))) if found != asked => {
            Err(Fault::new(format!("this file's format is {found}, not {asked}; leave out {flag}")))
        }
        (Some(Format::Npy), _) => Ok(Kind::Npy),
        (Some(_), _) => Ok(Kind::Tiff),
        (None, Some((asked @ (Format::Npy | Format::GeoTiff), flag))) => {
            Err(Fault::new(format!("this does not begin as a {asked} file does; leave out {flag}")))
        }
        (None, _) if text::is_text(head) => Ok(Kind::Text),
        (None, _) => Err(Fault::new(match extension.as_str() {
            "npy" | "tif" | "tiff" => {
                format!("this does not begin as a .{extension} file does; it may be damaged")
            }
            _ => "this is not text, .npy or TIFF, which are what gridford reads".to_owned(),
        })),
    }
}

/// The format that the options ask for, and the flag that asks for it.
fn asked_format(options: &ReadOptions) -> Result<Option<(Format, &'static str)>, Fault> {
    match (options.format, &options.legend) {
        (None | Some(Format::Drawing), Some(_)) => Ok(Some((Format::Drawing, "--legend"))),
        (Some(format), Some(_)) if format != Format::MovingAi => {
            Err(Fault::new(format!("--legend is for drawings, not --format {format}")))
        }
        (format, _) => Ok(format.map(|format| (format, "--format"))),
    }
}

fn unread_format(head: &[u8], extension: &str) -> Option<(&'static str, &'static str)> {
    match head {
        // A size or a comment follows, as it does not in column names such as "P1 P2".
        [b'P', b'1'..=b'6', b'\n' | b'\r' | b' ', rest @ ..]
            if matches!(rest.trim_ascii_start(), [b'0'..=b'9' | b'#', ..]) =>
        {
            Some(("a PGM, PBM or PPM image", CONVERT))
        }
        // It is bare numbers, with no signature.
        _ if extension == "hgt" => Some(("an SRTM .hgt tile", CONVERT)),
        _ => UNREAD.iter().find(|format| head.starts_with(format.0)).map(|format| (format.1, format.2)),
    }
}
