//! The coordinate system and the unit of height, from the geokeys.

mod to_proj;

use geotiff_reader::geokeys::{
    GEODETIC_CRS_TYPE, GEOG_ANGULAR_UNITS, GT_CITATION, GT_MODEL_TYPE, GeoKeyDirectory, PROJ_CITATION,
    PROJ_COORD_TRANS, PROJ_LINEAR_UNITS, PROJECTED_CRS_TYPE, PROJECTION, VERTICAL_CITATION, VERTICAL_CS_TYPE,
    VERTICAL_DATUM, VERTICAL_UNITS,
};

use super::definition::Crs;
use super::epsg::definition;
use super::mercator::{Ellipsoid, Mercator};
use super::proj::Proj;
use super::system::System;
use super::vertical::{Vertical, datum_of};
use super::wkt::{read_wkt, vertical_in};
use crate::units::{FATHOM, FOOT, MILE, NAUTICAL_MILE, US_FOOT, YARD};
use crate::words::simplified;

const ANGULAR_UNIT_SIZE: u16 = 2055;
const SEMI_MAJOR_AXIS: u16 = 2057;
const SEMI_MINOR_AXIS: u16 = 2058;
const INVERSE_FLATTENING: u16 = 2059;
const LINEAR_UNIT_SIZE: u16 = 3077;
const STANDARD_PARALLEL: u16 = 3078;
const ORIGIN_LATITUDE: u16 = 3081;
const FALSE_NORTHING: u16 = 3083;
const SCALE_AT_ORIGIN: u16 = 3092;

/// A geokey from here on is user-defined or private, and no EPSG code.
const USER_DEFINED: u16 = 32767;

/// Values of the model type.
const PROJECTED: u16 = 1;
const GEOGRAPHIC: u16 = 2;

/// A value of the coordinate transformation.
const MERCATOR: u16 = 7;
/// Laborde's projection, and the New Zealand Map Grid.
const NATIONAL_GRIDS: [u16; 2] = [4, 26];
/// Values of the projection: the zones of the State Plane systems.
const STATE_PLANES: std::ops::RangeInclusive<u16> = 10101..=15499;

/// EPSG codes of projections apart from any datum.
const WORLD_MERCATOR: u16 = 19883;
const PSEUDO_MERCATOR: u16 = 3856;

/// EPSG codes, and metres.
const LINEAR_UNITS: [(u16, f64); 11] = [
    (1025, 0.001),
    (1033, 0.01),
    (9001, 1.0),
    (9002, FOOT),
    (9003, US_FOOT),
    (9005, 0.304_797_265_4),
    (9014, FATHOM),
    (9030, NAUTICAL_MILE),
    (9036, 1000.0),
    (9093, MILE),
    (9096, YARD),
];

pub(crate) struct Keys(pub GeoKeyDirectory);

impl Keys {
    fn code(&self, key: u16) -> Option<u16> {
        self.0.get_short(key).filter(|code| (1..USER_DEFINED).contains(code))
    }

    fn number(&self, key: u16) -> Option<f64> {
        self.0.get_double(key)?.first().copied()
    }

    fn size(&self, key: u16) -> Option<f64> {
        self.number(key).filter(|&size| size.is_normal() && size > 0.0)
    }

    fn citations(&self) -> impl Iterator<Item = &str> {
        [PROJ_CITATION, GT_CITATION].into_iter().filter_map(|key| self.0.get_ascii(key))
    }

    fn is_geographic(&self) -> bool {
        let has = |key| self.0.get(key).is_some();
        let of_a_map = [PROJECTED_CRS_TYPE, PROJECTION, PROJ_COORD_TRANS, PROJ_LINEAR_UNITS];
        match self.0.get_short(GT_MODEL_TYPE) {
            Some(PROJECTED) => false,
            Some(GEOGRAPHIC) => true,
            _ => has(GEODETIC_CRS_TYPE) && !of_a_map.into_iter().any(has),
        }
    }

    /// A projection without a code must not pass for the degrees on which it is based.
    pub fn epsg(&self) -> Option<u32> {
        self.code(if self.is_geographic() { GEODETIC_CRS_TYPE } else { PROJECTED_CRS_TYPE }).map(u32::from)
    }

    /// The system, if the keys give one. An error is a clause on why it cannot be made out.
    pub fn crs(&self) -> Result<Option<Crs>, String> {
        let epsg = self.epsg();
        let known = epsg.and_then(Crs::with_code);
        if self.is_geographic() {
            let system = self.angles().or(known.map(|known| known.system)).unwrap_or(System::DEGREES);
            return Ok(Some(Crs { epsg, ..Crs::unnamed(system) }));
        }
        let unit = self.code(PROJ_LINEAR_UNITS);
        let metres = self.metres();
        let is_mercator = |system| matches!(system, System::Mercator { .. });
        if let (Some(known), Some(code), true) = (&known, epsg, self.code(PROJ_COORD_TRANS).is_some())
            && self.map(1.0).is_ok_and(|spelled| is_mercator(spelled) != is_mercator(known.system))
        {
            return Err(format!("its geokeys name EPSG:{code}, but spell out another projection"));
        }
        let cited = || read_wkt(self.cited_wkt()?);
        if let Some(crs) = known.map(|known| known.in_unit(metres)).or_else(cited) {
            return Ok(Some(crs));
        }
        let is_spelled_out = self.code(PROJ_COORD_TRANS).or(self.code(PROJECTION)).is_some();
        match (metres, unit, epsg) {
            (None, Some(unit), _) => Err(format!("its linear unit, EPSG:{unit}, is not known")),
            (None, None, Some(code)) => Err(format!("its system, EPSG:{code}, is not known")),
            (None, None, None) if !is_spelled_out => Ok(None),
            _ => Ok(Some(Crs { epsg, ..Crs::unnamed(self.map(metres.unwrap_or(1.0))?) })),
        }
    }

    /// Whether they give a local system, or a projection that serves only a small region.
    pub(super) fn are_true_to_scale(&self) -> bool {
        match (self.code(PROJ_COORD_TRANS), self.code(PROJECTION)) {
            (Some(method), _) => NATIONAL_GRIDS.contains(&method),
            (None, Some(projection)) => STATE_PLANES.contains(&projection),
            (None, None) => self.epsg().is_none(),
        }
    }

    fn metres(&self) -> Option<f64> {
        self.code(PROJ_LINEAR_UNITS).and_then(linear_unit).or(self.size(LINEAR_UNIT_SIZE))
    }

    /// ArcGIS and GDAL cite the WKT of a system that geokeys cannot express.
    fn cited_wkt(&self) -> Option<&str> {
        self.citations().find_map(|text| Some(text.split_once("ESRI PE String = ")?.1))
    }

    fn is_web_mercator(&self) -> bool {
        let is_web_name = |name: String| name.contains("pseudomercator") || name.contains("webmercator");
        self.code(PROJECTION) == Some(PSEUDO_MERCATOR) || self.citations().map(simplified).any(is_web_name)
    }

    fn angles(&self) -> Option<System> {
        let degrees = match self.0.get_short(GEOG_ANGULAR_UNITS)? {
            9101 => return Some(System::angles(1.0)),
            9102 | 9122 => 1.0,
            9103 => 1.0 / 60.0,
            9104 => 1.0 / 3600.0,
            9105 | 9106 => 0.9,
            _ => return self.size(ANGULAR_UNIT_SIZE).map(System::angles),
        };
        Some(System::Angles { degrees })
    }

    fn map(&self, metres: f64) -> Result<System, String> {
        let (method, projection) = (self.code(PROJ_COORD_TRANS), self.code(PROJECTION));
        let is_web = self.is_web_mercator();
        if !(is_web || method == Some(MERCATOR) || projection == Some(WORLD_MERCATOR)) {
            return Ok(System::plane(metres));
        }
        let projection = Mercator::new(
            if is_web { self.ellipsoid().as_sphere() } else { self.ellipsoid() },
            // Older writers put the parallel of true scale where the origin belongs.
            self.number(STANDARD_PARALLEL).or(self.number(ORIGIN_LATITUDE)).unwrap_or(0.0),
            self.number(SCALE_AT_ORIGIN).unwrap_or(1.0),
            self.number(FALSE_NORTHING).unwrap_or(0.0) * metres,
        );
        Ok(System::Mercator { metres, projection: projection.ok_or("its geokeys make no Mercator map")? })
    }

    fn ellipsoid(&self) -> Ellipsoid {
        let given = self.size(SEMI_MAJOR_AXIS).map(|major| match self.size(SEMI_MINOR_AXIS) {
            Some(minor) => Ellipsoid::with_axes(major, minor),
            None => Ellipsoid::new(major, self.number(INVERSE_FLATTENING).unwrap_or(0.0)),
        });
        let coded = || Proj(&definition(self.code(GEODETIC_CRS_TYPE)?.into())?).ellipsoid().ok();
        given.or_else(coded).unwrap_or(Ellipsoid::WGS_84)
    }

    pub fn has_vertical_system(&self) -> bool {
        self.0.get(VERTICAL_CS_TYPE).is_some()
    }

    pub fn vertical(&self) -> Option<Vertical> {
        // GDAL cites a compound system as in `WGS 84 + EGM96 height`, which may outlast its vertical keys.
        let compound = self.0.get_ascii(GT_CITATION).filter(|_| self.has_vertical_system());
        let name = self.0.get_ascii(VERTICAL_CITATION).or_else(|| Some(compound?.split_once(" + ")?.1));
        let name = name.map(|name| name.trim_start_matches("VCS Name = ").split('|').next().unwrap_or(name));
        let unit = self.code(VERTICAL_UNITS).and_then(linear_unit);
        let system = match self.code(VERTICAL_CS_TYPE) {
            Some(code) => Vertical::with_code(code.into(), name),
            None => {
                let named = self.cited_wkt().and_then(vertical_in).or(name.map(Vertical::named));
                let named = named.unwrap_or_default();
                let coded =
                    self.code(VERTICAL_DATUM).map(|code| datum_of(code.into(), named.datum.as_deref()));
                Vertical { datum: coded.or(named.datum), ..named }
            }
        };
        Some(Vertical { unit: unit.or(system.unit), ..system }).filter(|it| *it != Vertical::default())
    }

    /// The code of its unit of height, if that unit is not known.
    pub fn unknown_vertical_unit(&self) -> Option<u16> {
        self.code(VERTICAL_UNITS).filter(|&code| linear_unit(code).is_none())
    }
}

fn linear_unit(code: u16) -> Option<f64> {
    LINEAR_UNITS.iter().find(|unit| unit.0 == code).map(|unit| unit.1)
}
