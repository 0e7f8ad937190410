//! The tags that say what an image is for, and what its numbers mean.

use tiff_reader::{Ifd, constants};

use crate::formats::text::Number;
use crate::prelude::*;
use crate::raster::Scaling;

const ORIENTATION: u16 = 274;
pub(super) const MODEL_PIXEL_SCALE: u16 = 33550;
pub(super) const MODEL_TIEPOINT: u16 = 33922;
pub(super) const MODEL_TRANSFORMATION: u16 = 34264;
pub(super) const GEO_KEY_DIRECTORY: u16 = 34735;
pub(super) const GEO_DOUBLE_PARAMS: u16 = 34736;
pub(super) const GEO_ASCII_PARAMS: u16 = 34737;
pub(super) const GDAL_METADATA: u16 = 42112;
pub(super) const GDAL_NODATA: u16 = 42113;
pub(super) const RPC_COEFFICIENTS: u16 = 50844;

/// Bits of the subfile type.
pub(super) const OVERVIEW: u64 = 1;
pub(super) const MASK: u64 = 4;

pub(super) fn subfile_type(ifd: &Ifd) -> u64 {
    ifd.tag(constants::TAG_NEW_SUBFILE_TYPE).and_then(|tag| tag.value.as_u64()).unwrap_or(0)
}

/// GDAL does not turn such an image, but a viewer of pictures does.
pub(super) fn orientation_note(ifd: &Ifd) -> Option<Message> {
    let code = ifd.tag(ORIENTATION)?.value.as_u64().filter(|code| (2..=8).contains(code))?;
    Some(message!("read its rows as they are stored, though its orientation, {code}, flips or turns them"))
}

pub(super) fn text_tag(ifd: &Ifd, code: u16) -> Option<&str> {
    ifd.tag(code)?.value.as_str()
}

pub(super) fn numbers_tag(ifd: &Ifd, code: u16) -> Vec<f64> {
    ifd.tag(code).and_then(|tag| tag.value.as_f64_vec()).unwrap_or_default()
}

pub(super) fn own_nodata(ifd: &Ifd) -> Result<Option<f64>> {
    let text = text_tag(ifd, GDAL_NODATA).map(str::trim).filter(|text| !text.is_empty());
    text.map(|text| parse_number(text, "NoData value")).transpose()
}

/// What GDAL notes about a band, from 0, as in `<Item name="SCALE" sample="0" role="scale">0.1</Item>`.
pub(super) fn item_of_band<'a>(ifd: &'a Ifd, band: usize, role: &str) -> Option<&'a str> {
    let wanted = [format!(r#" sample="{band}""#), format!(r#" role="{role}""#)];
    let items = text_tag(ifd, GDAL_METADATA)?.split("<Item");
    let mut items = items.filter_map(|item| item.split_once("</Item>")?.0.split_once('>'));
    items.find(|(attributes, _)| wanted.iter().all(|pair| attributes.contains(pair))).map(|(_, text)| text)
}

pub(super) fn parse_number(text: &str, what: &str) -> Result<f64> {
    // Some writers use their locale's decimal comma, which GDAL accepts.
    let word = text.trim().replace(',', ".");
    match spelled_by_windows(&word).map_or_else(|| Number::parse(&word), Number::Exact) {
        Number::Exact(value) | Number::Inexact(value) => Ok(value),
        Number::Invalid => bail!("its {what}, {}, is not a number", quoted(text)),
    }
}

/// Its older C library prints `-1.#INF`, `1.#QNAN` and `-1.#IND`, and may pad them with zeros and an exponent.
fn spelled_by_windows(word: &str) -> Option<f64> {
    let name = word.trim_start_matches(['-', '+']).strip_prefix("1.#")?.to_ascii_uppercase();
    if name.starts_with("INF") {
        return Some(if word.starts_with('-') { f64::NEG_INFINITY } else { f64::INFINITY });
    }
    ["QNAN", "SNAN", "IND"].iter().any(|nan| name.starts_with(nan)).then_some(f64::NAN)
}

/// If the band has a scale or an offset.
pub(super) fn own_scaling(ifd: &Ifd, band: usize) -> Result<Option<Scaling>> {
    let item = |role| item_of_band(ifd, band, role).map(|text| parse_number(text, role)).transpose();
    Ok(Scaling::given(item("scale")?, item("offset")?))
}
