//! A raster's coordinate system: who gives it, and the projection that it makes.

use super::Raster;
use crate::crs::{Crs, CrsSource, Projection, ProjectionError, Reprojection, System, same_datum};
use crate::prelude::*;

const CRS: Mention = option("crs");

const UNTIED: &str = "nothing says how far its datum lies from WGS 84 (+towgs84)";

/// Axes in `ft` do not contradict a system in US survey feet.
const SAME_AXIS_UNIT: f64 = 1e-5;

/// In metres. Geokeys round the parameters of a projection.
pub(super) const SAME_PLACE: f64 = 25.0;

/// In metres. Two spellings of one system differ by less, in the digits of their numbers.
const SAME_SYSTEM: f64 = 1e-3;

impl Crs {
    /// Gives the raster this system, as its file's own.
    pub(crate) fn assign(&self, raster: &mut Raster) {
        if let Some(georeference) = &mut raster.georeference {
            georeference.epsg = self.epsg;
        }
        raster.srs.system = Some(self.system);
        raster.srs.source = self.source.clone();
        raster.srs.doubt = None;
        self.vertical.iter().for_each(|vertical| raster.set_vertical(vertical));
        // The system's code and text do not describe axes that have another unit.
        if let Some((metres, own)) = raster.srs.axis_metres.zip(self.system.metres())
            && (own / metres - 1.0).abs() > SAME_AXIS_UNIT
        {
            raster.srs.system = Some(self.system.in_unit(metres));
            raster.srs.source = self.source.as_ref().and_then(|it| it.as_proj().ok()).map(CrsSource::Proj);
            raster.georeference.iter_mut().for_each(|place| place.epsg = None);
        }
    }

    /// Gives the raster this system, as the user's, with a note if its file has another.
    pub(crate) fn impose(&self, raster: &mut Raster) {
        let own_code = raster.georeference.as_ref().and_then(|georeference| georeference.epsg);
        let own = match (own_code, raster.srs.system) {
            (Some(code), _) if self.epsg.is_some_and(|epsg| epsg != code) => Some(format!("in EPSG:{code}")),
            (_, Some(system)) if !system.is_like(self.system) => Some(system.in_words()),
            _ => None,
        };
        let datums = raster.datum().zip(self.vertical.as_ref().and_then(|it| it.datum.as_deref()));
        let datum = datums.filter(|(own, given)| !same_datum(own, given));
        let claims = [
            own.map(|own| format!("coordinates are {own}")),
            datum.map(|(own, _)| format!("datum is {own}")),
        ];
        for claim in claims.into_iter().flatten() {
            let origin = raster.origin();
            raster.messages.push(message!("took {}, though {origin} says that its {claim}", CRS));
        }
        self.displace_unit(raster);
        self.assign(raster);
    }

    /// Makes way for its own unit of height, if it has one.
    pub(crate) fn displace_unit(&self, raster: &mut Raster) {
        if self.vertical.as_ref().is_some_and(|vertical| vertical.unit.is_some()) {
            (raster.height_unit, raster.band.unknown_unit) = (None, None);
        }
    }
}

impl Raster<'_> {
    /// Leaves it with coordinates in no system. What is known of its heights stays.
    pub(crate) fn forget_system(&mut self) {
        self.georeference.iter_mut().for_each(|place| place.epsg = None);
        (self.srs.system, self.srs.source) = (None, None);
    }

    /// What converts between its coordinates and longitude and latitude.
    ///
    /// # Errors
    /// If it has no georeference, or a coordinate system that is missing or cannot be tied to WGS 84.
    pub fn projection(&self) -> Result<Projection, Error> {
        let refusal = |why: &str, advice: Message| {
            let cause = format!("it has no longitude and latitude, since {why}");
            ParseError::new(cause).with_advice(advice).in_file(&self.name)
        };
        let Some(georeference) = &self.georeference else {
            let advice = message!("use a GeoTIFF, or an .asc file with its .prj or {}", CRS);
            return Err(refusal("it does not say where it lies", advice));
        };
        let (Some(system), Some(source)) = (self.srs.system, &self.srs.source) else {
            let why = self.srs.doubt.as_deref().unwrap_or("it names no coordinate system");
            let advice =
                message!("give the system with {}, as in {} for degrees", CRS, CRS.word("EPSG:4326"));
            return Err(refusal(why, advice));
        };
        let middle = georeference.middle_of(self.size());
        let give = |what: &str| message!("give {} {what}, or reproject the grid", CRS);
        let projection = Projection::new(source, system, middle, None).map_err(|why| match why {
            ProjectionError::Datum => refusal(UNTIED, give("a PROJ string that does")),
            ProjectionError::Other(why) => refusal(&why, give("an EPSG code or a PROJ string")),
        })?;
        if rival_distance(source, system, &projection, middle).is_some_and(|metres| metres > SAME_PLACE) {
            let why = "its geokeys spell out another projection than that of their EPSG code";
            return Err(refusal(why, message!("give the right one with {}", CRS)));
        }
        Ok(projection)
    }

    /// What takes coordinates in `crs` to its own. They are those of the file `name`, and `near` is one of them.
    ///
    /// It is the identity if the systems are the same, however they are spelled, and even if they cannot be tied to
    /// the Earth.
    pub(crate) fn reprojection_from(
        &self,
        crs: &Crs,
        name: &str,
        near: [f64; 2],
    ) -> Result<Reprojection, Error> {
        let (place, (rows, cols)) = (self.georeference.as_ref(), self.size());
        let middle = place.map_or(near, |place| place.middle_of((rows, cols)));
        let same = Reprojection::Same { system: crs.system, middles: [near[0], middle[0]] };
        let has_its_code = crs.epsg.is_some() && crs.epsg == place.and_then(|place| place.epsg);
        if self.srs.system.is_some_and(|own| own.is_like(crs.system))
            && (has_its_code || crs.source == self.srs.source)
        {
            return Ok(same);
        }
        let refusal = |why: &str| {
            let cause = format!("it cannot be projected to the system of {}, since {why}", self.name);
            ParseError::new(cause).with_advice("reproject it").in_file(name)
        };
        let source = crs.source.as_ref().ok_or_else(|| refusal("its own is not spelled out"))?;
        let own = self.projection()?;
        let from =
            Projection::new(source, crs.system, near, own.to_lonlat(middle)).map_err(|why| match why {
                ProjectionError::Datum => refusal(UNTIED),
                ProjectionError::Other(why) => refusal(&why),
            })?;
        let between = Reprojection::Between(Box::new([from, own]));
        let stays = |xy: [f64; 2]| {
            let moved = between.apply(xy).map(|[x, y]| libm::hypot(x - xy[0], y - xy[1]));
            moved.is_some_and(|moved| moved * crs.system.rough_metres() < SAME_SYSTEM)
        };
        let shares = [[0.25, 0.25], [0.25, 0.75], [0.75, 0.5]];
        let probes =
            shares.map(|[down, right]| place.map(|it| it.xy_of([down * rows as f64, right * cols as f64])));
        Ok(if probes.into_iter().flatten().all(stays) { same } else { between })
    }
}

/// The metres between the point `xy`, and the same place in any projection that geokeys spell out beside their code.
fn rival_distance(source: &CrsSource, system: System, own: &Projection, xy: [f64; 2]) -> Option<f64> {
    // Geokeys have no way to spell Web Mercator, so writers put the other Mercator beside its code.
    let (CrsSource::Keys(keys), System::Plane { metres }) = (source, system) else { return None };
    let rival = Projection::new(&keys.spelled_beside_code()?, system, xy, None).ok()?;
    let there = rival.to_xy(own.to_lonlat(xy)?);
    Some(there.map_or(f64::INFINITY, |[x, y]| libm::hypot(x - xy[0], y - xy[1]) * metres))
}
