//! Where an image lies.

use geotiff_reader::crs::CrsInfo;
use geotiff_reader::geokeys::{GEODETIC_CRS_TYPE, GeoKeyDirectory, PROJECTED_CRS_TYPE};
use geotiff_reader::transform::GeoTransform;
use tiff_reader::Ifd;

use super::damaged;
use super::tags::{numbers_tag, text_tag};
use crate::error::Fault;
use crate::raster::Georeference;

const MODEL_PIXEL_SCALE: u16 = 33550;
const MODEL_TIEPOINT: u16 = 33922;
const MODEL_TRANSFORMATION: u16 = 34264;
const GEO_KEY_DIRECTORY: u16 = 34735;
const GEO_DOUBLE_PARAMS: u16 = 34736;
const GEO_ASCII_PARAMS: u16 = 34737;

/// A geokey from here on is user-defined or private, and no EPSG code.
const USER_DEFINED: u16 = 32767;

pub(super) fn georeference(ifd: &Ifd) -> Result<Option<Georeference>, Fault> {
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
