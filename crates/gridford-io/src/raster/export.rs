//! A raster's coordinate system in the forms that outputs hold. It stays as it was spelled, where it can.

use geotiff_reader::geokeys::{
    GEODETIC_CRS_TYPE, GT_CITATION, GT_MODEL_TYPE, GT_RASTER_TYPE, PROJ_CITATION, PROJECTED_CRS_TYPE,
};

use super::Raster;
use crate::crs::{CrsSource, GeoKeys, System, is_compound, proj_as_wkt};

const ASCII_TAG: u16 = 34737;

const PIXEL_IS_AREA: u16 = 1;
const USER_DEFINED: u16 = 32767;

/// GeoTIFF asks for a citation beside a model that is user-defined.
const OWN_MODEL: &str = "The system is in the projected citation|";

/// GDAL reads no more of a cited WKT than this.
const LONGEST_CITATION: usize = 2300;

/// A system as a layer of features states it.
pub(crate) struct LayerCrs {
    pub code: Option<u32>,
    /// Beside a code it may be `undefined`, as a GeoPackage has it.
    pub wkt: String,
}

/// Errors are clauses on why the system cannot be put so.
impl Raster<'_> {
    /// The text of a `.prj` file, if there is a system.
    pub(crate) fn as_prj(&self) -> Result<Option<String>, String> {
        let is_first_version =
            |wkt: &str| ["PROJCS", "GEOGCS", "LOCAL_CS", "COMPD_CS"].iter().any(|it| wkt.starts_with(it));
        let Some(source) = self.source() else { return Ok(None) };
        let verbatim = match &source {
            CrsSource::Prj(text) => Some(text.clone()),
            CrsSource::Wkt(text) => Some(text.clone()).filter(|wkt| is_first_version(wkt)),
            CrsSource::Keys(_) if self.srs.system.is_none() && self.srs.doubt.is_none() => return Ok(None),
            CrsSource::Keys(keys) => {
                keys.cited_wkt().filter(|wkt| is_first_version(wkt) && self.code().is_none())
            }
            CrsSource::Code(_) | CrsSource::Proj(_) => None,
        };
        verbatim.map_or_else(|| self.as_wkt(&source), Ok).map(Some)
    }

    /// If there is a system.
    pub(crate) fn as_layer_crs(&self) -> Result<Option<LayerCrs>, String> {
        let (Some(source), code) = (self.source(), self.code()) else { return Ok(None) };
        let wkt = match (self.as_prj(), &source) {
            (Ok(None), _) => return Ok(None),
            // ArcInfo's `.prj` files are no WKT.
            (Ok(Some(text)), _) if !text.contains('[') => self.as_wkt(&source),
            (Ok(Some(text)), _) => Ok(text),
            (Err(_), CrsSource::Wkt(text)) => Ok(text.clone()),
            (Err(why), _) => Err(why),
        };
        let wkt = wkt.or_else(|why| code.map(|_| "undefined".into()).ok_or(why))?;
        Ok(Some(LayerCrs { code, wkt }))
    }

    /// Geokeys for a transform that gives the corners of cells, if there is a system.
    pub(crate) fn as_geokeys(&self) -> Result<Option<GeoKeys>, String> {
        let Some(ref source) = self.source() else { return Ok(None) };
        if let CrsSource::Keys(keys) = source {
            let mut keys = keys.clone();
            for key in keys.directory.chunks_exact_mut(4).skip(1).filter(|key| key[0] == GT_RASTER_TYPE) {
                key.copy_from_slice(&[GT_RASTER_TYPE, 0, 1, PIXEL_IS_AREA]);
            }
            return Ok(Some(keys));
        }
        let code = self.code().and_then(|code| u16::try_from(code).ok()).filter(|&code| code < USER_DEFINED);
        let coded = |model, key, code| (model, vec![[key, 0, 1, code]], String::new());
        let (model, keys, text) = match (code, self.srs.system) {
            (Some(code), Some(System::Angles { .. })) => coded(2, GEODETIC_CRS_TYPE, code),
            (Some(code), _) => coded(1, PROJECTED_CRS_TYPE, code),
            (None, _) => {
                let wkt = match source {
                    CrsSource::Wkt(text) if text.len() <= LONGEST_CITATION => text.clone(),
                    _ => self.as_wkt(source)?,
                };
                // This is how ArcGIS and GDAL store a system as WKT. A bar ends a geokey's text.
                let wkt = wkt.replace(|symbol: char| symbol == '|' || !(' '..='~').contains(&symbol), " ");
                let text = format!("ESRI PE String = {wkt}|");
                let length = u16::try_from(text.len()).map_err(|_| "it is too long")?;
                let before = OWN_MODEL.len() as u16;
                let keys =
                    vec![[GT_CITATION, ASCII_TAG, before, 0], [PROJ_CITATION, ASCII_TAG, length, before]];
                (USER_DEFINED, keys, format!("{OWN_MODEL}{text}"))
            }
        };
        let header = [1, 1, 0, 2 + keys.len() as u16];
        let opening = [header, [GT_MODEL_TYPE, 0, 1, model], [GT_RASTER_TYPE, 0, 1, PIXEL_IS_AREA]];
        let directory = [opening.concat(), keys.concat()].concat();
        Ok(Some(GeoKeys { directory, doubles: Vec::new(), text }))
    }

    /// A system without a transform places nothing. No field counts downwards, so none may say that it does.
    fn source(&self) -> Option<CrsSource> {
        let source = self.georeference.as_ref().and(self.srs.source.as_ref())?;
        Some(if self.positive_down() { source.without_vertical_system() } else { source.clone() })
    }

    /// A code that has a vertical part too cannot stand for the map alone.
    fn code(&self) -> Option<u32> {
        self.georeference.as_ref()?.epsg.filter(|&code| !is_compound(code))
    }

    fn as_wkt(&self, source: &CrsSource) -> Result<String, String> {
        let system = self.srs.system.ok_or_else(|| self.srs.doubt.clone().unwrap_or_default())?;
        let shift = self.projection().ok().and_then(|it| it.shift);
        proj_as_wkt(&source.as_proj()?, system, self.code(), shift.as_deref())
    }
}
