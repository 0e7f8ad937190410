//! A raster's coordinate system in the forms that outputs hold. It stays as it was spelled, where it can.

use super::Raster;
use crate::crs::{CrsSource, GeoKeys, System, is_compound, proj_as_wkt};

const MODEL_TYPE: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const CITATION: u16 = 1026;
const GEODETIC_SYSTEM: u16 = 2048;
const PROJECTED_SYSTEM: u16 = 3072;
const PROJECTED_CITATION: u16 = 3073;
const ASCII_TAG: u16 = 34737;

const PIXEL_IS_AREA: u16 = 1;
const USER_DEFINED: u16 = 32767;

/// GeoTIFF asks for a citation beside a model that is user-defined.
const OWN_MODEL: &str = "The system is in the projected citation|";

/// GDAL reads no more of a cited WKT than this.
const LONGEST_CITATION: usize = 2300;

/// Errors are clauses on why the system cannot be put so.
impl Raster<'_> {
    /// The text of a `.prj` file, if there is a system.
    pub(crate) fn as_prj(&self) -> Result<Option<String>, String> {
        let is_first_version =
            |wkt: &str| ["PROJCS", "GEOGCS", "LOCAL_CS", "COMPD_CS"].iter().any(|it| wkt.starts_with(it));
        match self.spelling().as_ref() {
            None => Ok(None),
            Some(CrsSource::Prj(text)) => Ok(Some(text.clone())),
            Some(CrsSource::Wkt(text)) if is_first_version(text) => Ok(Some(text.clone())),
            Some(CrsSource::Keys(_)) if self.survey.system.is_none() && self.survey.doubt.is_none() => {
                Ok(None)
            }
            Some(spelling @ CrsSource::Keys(keys)) => {
                match keys.cited_wkt().filter(|wkt| is_first_version(wkt)) {
                    Some(cited) if self.code().is_none() => Ok(Some(cited)),
                    _ => self.as_wkt(spelling).map(Some),
                }
            }
            Some(spelling) => self.as_wkt(spelling).map(Some),
        }
    }

    /// Geokeys for a transform that gives the corners of cells, if there is a system.
    pub(crate) fn as_geokeys(&self) -> Result<Option<GeoKeys>, String> {
        let Some(ref spelling) = self.spelling() else { return Ok(None) };
        if let CrsSource::Keys(keys) = spelling {
            let mut keys = keys.clone();
            for key in keys.directory.chunks_exact_mut(4).skip(1).filter(|key| key[0] == RASTER_TYPE) {
                key.copy_from_slice(&[RASTER_TYPE, 0, 1, PIXEL_IS_AREA]);
            }
            return Ok(Some(keys));
        }
        let code = self.code().and_then(|code| u16::try_from(code).ok()).filter(|&code| code < USER_DEFINED);
        let (model, keys, text) = match (code, self.survey.system) {
            (Some(code), Some(System::Angles { .. })) => {
                (2, vec![[GEODETIC_SYSTEM, 0, 1, code]], String::new())
            }
            (Some(code), _) => (1, vec![[PROJECTED_SYSTEM, 0, 1, code]], String::new()),
            (None, _) => {
                let wkt = match spelling {
                    CrsSource::Wkt(text) if text.len() <= LONGEST_CITATION => text.clone(),
                    _ => self.as_wkt(spelling)?,
                };
                // This is how ArcGIS and GDAL store a system as WKT. A bar ends a geokey's text.
                let wkt = wkt.replace(|symbol: char| symbol == '|' || !(' '..='~').contains(&symbol), " ");
                let text = format!("ESRI PE String = {wkt}|");
                let length = u16::try_from(text.len()).map_err(|_| "it is too long")?;
                let before = OWN_MODEL.len() as u16;
                let keys =
                    vec![[CITATION, ASCII_TAG, before, 0], [PROJECTED_CITATION, ASCII_TAG, length, before]];
                (USER_DEFINED, keys, format!("{OWN_MODEL}{text}"))
            }
        };
        let header = [1, 1, 0, 2 + keys.len() as u16];
        let opening = [header, [MODEL_TYPE, 0, 1, model], [RASTER_TYPE, 0, 1, PIXEL_IS_AREA]];
        let directory = [opening.concat(), keys.concat()].concat();
        Ok(Some(GeoKeys { directory, doubles: Vec::new(), text }))
    }

    /// A system without a transform places nothing. No field counts downwards, so none may say that it does.
    fn spelling(&self) -> Option<CrsSource> {
        let spelling = self.georeference.as_ref().and(self.survey.spelling.as_ref())?;
        Some(if self.holds_depths() { spelling.without_vertical_system() } else { spelling.clone() })
    }

    /// A code that has a vertical part too cannot stand for the map alone.
    fn code(&self) -> Option<u32> {
        self.georeference.as_ref()?.epsg.filter(|&code| !is_compound(code))
    }

    fn as_wkt(&self, spelling: &CrsSource) -> Result<String, String> {
        let system = self.survey.system.ok_or_else(|| self.survey.doubt.clone().unwrap_or_default())?;
        proj_as_wkt(&spelling.as_proj()?, system, self.code())
    }
}
