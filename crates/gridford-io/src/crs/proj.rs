//! PROJ strings, such as `+proj=utm +zone=33 +units=m`.

use super::mercator::{Ellipsoid, Mercator};
use super::system::System;
use super::vertical::Vertical;
use crate::units::{YARD, metres_in};
use crate::words::quoted;

/// The projections beside Mercator's. Any other name may be a slip for `longlat` or `merc`.
#[rustfmt::skip]
const MAPS: [&str; 32] = [
    "utm", "tmerc", "etmerc", "lcc", "aea", "laea", "aeqd", "eqdc", "stere", "sterea", "ups", "cass",
    "omerc", "somerc", "krovak", "poly", "labrd", "nzmg", "bonne", "ortho",
    "eqc", "cea", "mill", "gall", "robin", "sinu", "moll", "eqearth", "natearth", "eck4", "eck6", "vandg",
];

/// By the names of `+ellps` and `+datum`. Only Mercator needs one.
const ELLIPSOIDS: [(&[&str], Ellipsoid); 7] = [
    (&["WGS84"], Ellipsoid::WGS_84),
    (&["GRS80", "NAD83"], Ellipsoid::new(6_378_137.0, 298.257_222_101)),
    (&["clrk66", "NAD27"], Ellipsoid::new(6_378_206.4, 294.978_698_214)),
    (&["bessel", "potsdam"], Ellipsoid::new(6_377_397.155, 299.152_812_8)),
    (&["krass"], Ellipsoid::new(6_378_245.0, 298.3)),
    (&["intl"], Ellipsoid::new(6_378_388.0, 297.0)),
    (&["sphere"], Ellipsoid::new(6_370_997.0, 0.0)),
];

/// Its errors are clauses that follow the name of the system.
#[derive(Clone, Copy)]
pub(super) struct Proj<'a>(pub &'a str);

impl<'a> Proj<'a> {
    pub fn get(self, key: &str) -> Option<&'a str> {
        let mut pairs =
            self.0.split_whitespace().filter_map(|word| word.trim_start_matches('+').split_once('='));
        pairs.find(|pair| pair.0 == key).map(|pair| pair.1)
    }

    pub fn number(self, key: &str) -> Result<Option<f64>, String> {
        let parse = |text: &str| {
            let number = text.parse().ok().filter(|number: &f64| number.is_finite());
            number.ok_or_else(|| format!("has +{key} {}, which is not a number", quoted(text)))
        };
        self.get(key).map(parse).transpose()
    }

    pub fn system(self) -> Result<System, String> {
        match self.get("proj").ok_or("has no +proj")? {
            "longlat" | "latlong" | "lonlat" | "latlon" => Ok(System::DEGREES),
            "merc" => self.mercator(self.ellipsoid()?),
            "webmerc" => self.mercator(self.ellipsoid()?.as_sphere()),
            name if MAPS.contains(&name) => Ok(System::plane(self.unit()?)),
            name => Err(format!("has +proj {}, which is no map that gridford knows", quoted(name))),
        }
    }

    pub fn vertical(self) -> Option<Vertical> {
        let unit = self.number("vto_meter").ok()?.or_else(|| metres_in(self.get("vunits")?));
        let points_down = self.get("axis").is_some_and(|axes| axes.ends_with('d'));
        (unit.is_some() || points_down).then_some(Vertical { datum: None, unit, points_down })
    }

    fn unit(self) -> Result<f64, String> {
        match (self.number("to_meter")?, self.get("units")) {
            (Some(metres), _) if metres > 0.0 => Ok(metres),
            (Some(_), _) => Err("has a +to_meter that is not above 0".into()),
            (None, None) => Ok(1.0),
            (None, Some("link")) => Ok(0.201_168),
            (None, Some("yd")) => Ok(YARD),
            (None, Some(name)) => {
                metres_in(name).ok_or_else(|| format!("has +units {}, which is not known", quoted(name)))
            }
        }
    }

    pub fn ellipsoid(self) -> Result<Ellipsoid, String> {
        if let Some(radius) = self.number("R")? {
            return Ok(Ellipsoid::new(radius, 0.0));
        }
        if let Some(radius) = self.number("a")? {
            return Ok(match (self.number("b")?, self.number("f")?) {
                (Some(minor), _) => Ellipsoid::with_axes(radius, minor),
                (None, Some(flattening)) => Ellipsoid { radius, flattening },
                (None, None) => Ellipsoid::new(radius, self.number("rf")?.unwrap_or(0.0)),
            });
        }
        let name = self.get("ellps").or(self.get("datum")).unwrap_or("GRS80");
        let known = ELLIPSOIDS.iter().find(|known| known.0.iter().any(|its| its.eq_ignore_ascii_case(name)));
        known
            .map(|known| known.1)
            .ok_or_else(|| format!("needs +a and +rf for the ellipsoid {}", quoted(name)))
    }

    fn mercator(self, ellipsoid: Ellipsoid) -> Result<System, String> {
        let parallel = self.number("lat_ts")?.unwrap_or(0.0);
        let scale = self.number("k_0")?.or(self.number("k")?).unwrap_or(1.0);
        let projection = Mercator::new(ellipsoid, parallel, scale, self.number("y_0")?.unwrap_or(0.0))
            .ok_or("has numbers that make no Mercator map")?;
        Ok(System::Mercator { metres: self.unit()?, projection })
    }
}
