//! Where an image lies.

use geotiff_reader::crs::CrsInfo;
use geotiff_reader::geokeys::GeoKeyDirectory;
use geotiff_reader::transform::GeoTransform;
use tiff_reader::Ifd;

use super::aux_xml::AuxXml;
use super::error::damaged;
use super::tags::{
    GEO_ASCII_PARAMS, GEO_DOUBLE_PARAMS, GEO_KEY_DIRECTORY, MODEL_PIXEL_SCALE, MODEL_TIEPOINT,
    MODEL_TRANSFORMATION, RPC_COEFFICIENTS, item_of_band, numbers_tag, text_tag,
};
use crate::crs::{CrsSource, GeoKeys, Keys};
use crate::prelude::*;
use crate::raster::Scaling;

/// A tiepoint is a pixel's three coordinates, and then its place's.
const TIEPOINT_NUMBERS: usize = 6;

fn stored_keys(ifd: &Ifd) -> Option<GeoKeys> {
    Some(GeoKeys {
        directory: ifd.tag(GEO_KEY_DIRECTORY)?.value.as_u16_slice()?.to_vec(),
        doubles: numbers_tag(ifd, GEO_DOUBLE_PARAMS),
        // Keys find their text by its offset, so a byte that is not UTF-8 must stay one byte.
        text: text_tag(ifd, GEO_ASCII_PARAMS).unwrap_or_default().replace(char::REPLACEMENT_CHARACTER, "?"),
    })
}

fn keys(ifd: &Ifd) -> Result<Keys> {
    let parsed = stored_keys(ifd).map_or(Some(Keys(GeoKeyDirectory::new())), |stored| stored.parsed());
    parsed.ok_or_else(|| damaged("its geokeys cannot be read"))
}

/// The third axis of the georeference. GDAL keeps a lone band's scale and offset there if it has a vertical system.
pub(super) fn vertical_scaling(ifd: &Ifd, bands: usize) -> Result<Scaling> {
    let has_heights = bands == 1 && keys(ifd)?.has_vertical_system();
    Ok(match (&numbers_tag(ifd, MODEL_PIXEL_SCALE)[..], &numbers_tag(ifd, MODEL_TIEPOINT)[..]) {
        (&[_, _, scale, ..], &[_, _, stored, _, _, height, ..]) if has_heights && scale != 0.0 => {
            Scaling { scale, offset: height - stored * scale }
        }
        _ => Scaling::NONE,
    })
}

/// Gives the raster its transform, its coordinate system and its unit of height, where the image has them.
pub(super) fn locate(ifd: &Ifd, band: usize, aux: &AuxXml, raster: &mut Raster) -> Result<()> {
    let keys = keys(ifd)?;
    let transform = if aux.transform.is_some() { aux.transform } else { transform(ifd, &keys.0)? };
    keys.unknown_vertical_unit().inspect(|code| raster.name_the_unit(&format!("EPSG:{code}")));
    item_of_band(ifd, band, "unittype").inspect(|unit| raster.name_the_unit(unit));
    keys.vertical().inspect(|vertical| raster.set_vertical(vertical));
    raster.srs.source = stored_keys(ifd).map(CrsSource::Keys);
    let Some(transform) = transform else {
        unwarped_by(ifd).inspect(|what| leave_unwarped(raster, what));
        return Ok(());
    };
    let has_tiepoint = numbers_tag(ifd, MODEL_TIEPOINT).len() >= TIEPOINT_NUMBERS && aux.transform.is_none();
    if has_tiepoint && numbers_tag(ifd, MODEL_PIXEL_SCALE).get(1).is_some_and(|&height| height < 0.0) {
        let note = "read it as north-up, as GDAL does, though its negative pixel scale says south-up";
        raster.messages.push(note.into());
    }
    place(raster, transform);
    Ok(())
}

/// Gives a raster its transform, and with that the system of any geokeys that it has.
pub(crate) fn place(raster: &mut Raster, transform: [f64; 6]) {
    let source = raster.srs.source.take();
    let keys = if let Some(CrsSource::Keys(stored)) = &source { stored.parsed() } else { None };
    raster.georeference = Some(Georeference { transform, epsg: keys.as_ref().and_then(Keys::epsg) });
    let crs = keys.map_or(Ok(None), |keys| keys.crs());
    crs.iter().flatten().for_each(|crs| crs.assign(raster));
    raster.srs.doubt = crs.err();
    raster.srs.source = source;
}

/// Control points and a camera's model bend an image, which no transform can do.
pub(crate) fn leave_unwarped(raster: &mut Raster, what: &str) {
    const WARP: &str = "gdalwarp makes a GeoTIFF that keeps its place";
    raster.messages.push(message!("did not place the grid by its {what}; {WARP}"));
    raster.srs.doubt = Some(format!("only its {what} could give the size of its cells; {WARP}"));
}

fn unwarped_by(ifd: &Ifd) -> Option<String> {
    match numbers_tag(ifd, MODEL_TIEPOINT).len() / TIEPOINT_NUMBERS {
        0 => ifd.tag(RPC_COEFFICIENTS).map(|_| "RPC model".to_owned()),
        points => Some(counted(points, "control point")),
    }
}

fn transform(ifd: &Ifd, keys: &GeoKeyDirectory) -> Result<Option<[f64; 6]>> {
    let raster_type = CrsInfo::from_geokeys(keys).raster_type_enum();
    let (scale, tiepoints) = (numbers_tag(ifd, MODEL_PIXEL_SCALE), numbers_tag(ifd, MODEL_TIEPOINT));
    let matrix = numbers_tag(ifd, MODEL_TRANSFORMATION);
    let found = match (&scale[..], tiepoints.first_chunk(), matrix.first_chunk()) {
        // GDAL takes a grid with a negative height to be north-up all the same.
        (&[width, height, ..], Some(tiepoint), _) if width != 0.0 && height != 0.0 => {
            let scale = [width, height.abs(), 0.0];
            GeoTransform::from_tiepoint_and_scale_with_raster_type(tiepoint, &scale, raster_type)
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
    Ok(Some(transform))
}
