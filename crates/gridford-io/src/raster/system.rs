//! A raster's coordinate system: who gives it, and the projection that it makes.

use super::Raster;
use crate::error::{Error, Fault};
use crate::lengths::{Crs, Projection, Why};

impl Crs {
    /// Gives the raster this system, as its file's own.
    pub(crate) fn assign(&self, raster: &mut Raster) {
        if let Some(georeference) = &mut raster.georeference {
            georeference.epsg = self.epsg;
        }
        raster.survey.system = Some(self.system);
        raster.survey.spelling = self.spelling.clone();
        raster.survey.doubt = None;
        raster.height_unit = raster.height_unit.or(self.height_unit);
    }

    /// Gives the raster this system, as the user's, with a note if its file has another.
    pub(crate) fn impose(&self, raster: &mut Raster) {
        let own_code = raster.georeference.as_ref().and_then(|georeference| georeference.epsg);
        let own = match (own_code, raster.survey.system) {
            (Some(code), _) if self.epsg.is_some_and(|epsg| epsg != code) => Some(format!("in EPSG:{code}")),
            (_, Some(system)) if !system.is_like(self.system) => Some(system.in_words()),
            _ => None,
        };
        raster.notes.extend(
            own.map(|own| format!("took --crs, though the file says that its coordinates are {own}")),
        );
        self.assign(raster);
        raster.height_unit = self.height_unit.or(raster.height_unit);
    }
}

impl Raster<'_> {
    /// What converts between its coordinates and longitude and latitude.
    ///
    /// # Errors
    /// If it has no georeference, or a coordinate system that is missing or cannot be tied to WGS 84.
    pub fn projection(&self) -> Result<Projection, Error> {
        let refusal = |why: &str, advice| {
            Fault::new(format!("it has no longitude and latitude, since {why}; {advice}")).in_file(&self.name)
        };
        let Some(georeference) = &self.georeference else {
            let advice = "use a GeoTIFF, or an .asc file with its .prj or --crs";
            return Err(refusal("it does not say where it lies", advice));
        };
        let (Some(system), Some(spelling)) = (self.survey.system, &self.survey.spelling) else {
            let why = self.survey.doubt.as_deref().unwrap_or("it names no coordinate system");
            return Err(refusal(why, "give the system with --crs, as in --crs EPSG:4326 for degrees"));
        };
        let (rows, cols) = self.size();
        let middle = georeference.xy_of([rows as f64 / 2.0, cols as f64 / 2.0])[0];
        let advice = "give --crs a PROJ string that does, or reproject the grid";
        Projection::new(spelling, system, middle).map_err(|why| match why {
            Why::Datum => refusal("nothing says how far its datum lies from WGS 84 (+towgs84)", advice),
            Why::Other(why) => {
                refusal(&why, "give --crs an EPSG code or a PROJ string, or reproject the grid")
            }
        })
    }
}
