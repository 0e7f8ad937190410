//! ESRI's header, for `.bil`, `.bip`, `.bsq` and `.flt`: a key and its value on each line. Other lines are comments.

use super::header::{Interleave, RawHeader, Strides, choice, count, is_big_endian};
use crate::formats::samples::NumberType;
use crate::formats::text::{KeyValues, lines};
use crate::formats::transform;
use crate::prelude::*;
use crate::raster::Scaling;

const OF_CELLS: &str = "nrows ncols nbands nbits pixeltype byteorder layout skipbytes bandrowbytes totalrowbytes \
                        bandgapbytes nodata nodata_value";
const OF_PLACE: &str = "ulxmap ulymap xdim ydim xllcorner yllcorner xllcenter yllcenter cellsize";
/// Some writers add the lines of an ArcInfo `.prj` file.
const OF_SYSTEM: &str = "projection zone datum units zunits xshift yshift";

const KINDS: [(&str, char); 4] =
    [("signedint", 'i'), ("unsignedint", 'u'), ("float", 'f'), ("floatingpoint", 'f')];
const ORDERS: [(&str, bool); 6] = [
    ("I", false),
    ("M", true),
    ("lsbfirst", false),
    ("msbfirst", true),
    ("intel", false),
    ("motorola", true),
];

pub(super) fn parse(text: &str, is_flt: bool) -> Result<RawHeader> {
    let keys = keys_of(text)?;
    if keys.get("nrows").or(keys.get("ncols")).is_none() {
        bail!("it is neither ESRI's header, which has nrows and ncols, nor ENVI's, which opens with ENVI");
    }
    let (rows, cols) = keys.shape(["nrows", "ncols"])?;
    let bands = count(&keys, "nbands", 1)?.unwrap_or(1);
    let nodata = keys.require(&["nodata", "nodata_value"]).ok();
    let nodata = nodata.map(|(key, _)| keys.number(&[key], "a number", |_| true)).transpose()?;
    let number_type = number_type(&keys, is_flt, nodata)?;
    let interleave = choice(&keys, "layout", &Interleave::NAMES)?.unwrap_or(Interleave::Line);
    let strides = interleave.strides((rows, cols), bands, number_type);
    let orders = "BYTEORDER I for little-endian, or BYTEORDER M for big-endian";
    let of_system = OF_SYSTEM.split(' ').filter_map(|key| Some(format!("{key} {}\n", keys.get(key)?.text)));
    Ok(RawHeader {
        rows,
        cols,
        bands,
        number_type,
        is_big_endian: is_big_endian(choice(&keys, "byteorder", &ORDERS)?, number_type, orders)?,
        skipped: count(&keys, "skipbytes", 0)?.unwrap_or(0),
        strides: padded(strides, interleave, bands, &keys)?,
        nodata,
        scaling: Scaling::NONE,
        transform: transform(&keys, rows as f64)?,
        system: keys.get("projection").map(|_| of_system.collect()),
    })
}

fn keys_of(text: &str) -> Result<KeyValues<'_>> {
    let mut keys = KeyValues { name: "it", entries: Vec::new() };
    for line in lines(text) {
        let mut words = line.words();
        let (Some(word), Some(value)) = (words.next(), words.next()) else { continue };
        let mut known = [OF_CELLS, OF_PLACE, OF_SYSTEM].into_iter().flat_map(|keys| keys.split(' '));
        let Some(key) = known.find(|key| key.eq_ignore_ascii_case(word.text)) else { continue };
        keys.add(key, value)?;
    }
    Ok(keys)
}

fn number_type(keys: &KeyValues, is_flt: bool, nodata: Option<f64>) -> Result<NumberType> {
    // ESRI's default is unsigned, but GTOPO30 and WorldClim show their sign only by their NoData value, and some
    // files their floats. Bytes are given -9999 too, which says nothing of them.
    let implied = match (count(keys, "nbits", 0)?.unwrap_or(8), nodata.unwrap_or(0.0)) {
        _ if is_flt => 'f',
        (32.., nodata) if nodata.is_nan() || nodata.abs() > u64::MAX as f64 => 'f',
        (8, ..-128.0) => 'u',
        (_, ..0.0) => 'i',
        _ => 'u',
    };
    let kind = choice(keys, "pixeltype", &KINDS)?.unwrap_or(implied);
    let widths = [("8", 1), ("16", 2), ("32", 4), ("64", 8)];
    let bytes = choice(keys, "nbits", &widths[if kind == 'f' { 2 } else { 0 }..])?;
    Ok(NumberType::of(kind, bytes.unwrap_or(if kind == 'f' { 4 } else { 1 }))
        .expect("each kind has these widths"))
}

/// Writers fill these keys in even where they do not apply, so they can only lengthen a stride.
fn padded(tight: Strides, interleave: Interleave, bands: u64, keys: &KeyValues) -> Result<Strides> {
    let bytes = |key| count(keys, key, 0).map(Option::unwrap_or_default);
    Ok(match interleave {
        Interleave::Line => {
            let band = tight.band.max(bytes("bandrowbytes")?);
            Strides { band, row: band.saturating_mul(bands).max(bytes("totalrowbytes")?), ..tight }
        }
        Interleave::Pixel => Strides { row: tight.row.max(bytes("totalrowbytes")?), ..tight },
        Interleave::Band => Strides { band: tight.band.saturating_add(bytes("bandgapbytes")?), ..tight },
    })
}

fn transform(keys: &KeyValues, rows: f64) -> Result<Option<[f64; 6]>> {
    if OF_PLACE.split(' ').all(|key| keys.get(key).is_none()) {
        return Ok(None);
    }
    let size = |key| keys.number(&[key, "cellsize"], "above 0", |size| size > 0.0);
    let (width, height) = (size("xdim")?, size("ydim")?);
    // Each key gives a point that lies so many cells from the left or top edge.
    let edge = |points: [(&str, f64); 3], step: f64| {
        let (key, _) = keys.require(&points.map(|point| point.0))?;
        let cells = points.iter().find(|point| point.0 == key).map_or(0.0, |point| point.1);
        keys.number(&[key], "a number", f64::is_finite).map(|at| at - cells * step)
    };
    let left = edge([("ulxmap", 0.5), ("xllcorner", 0.0), ("xllcenter", 0.5)], width)?;
    let top = edge([("ulymap", 0.5), ("yllcorner", rows), ("yllcenter", rows - 0.5)], -height)?;
    transform::checked([left, width, 0.0, top, 0.0, -height]).map(Some)
}
