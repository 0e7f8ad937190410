//! Between a grid's coordinates, and longitude and latitude.

use std::fmt;

use proj4rs::errors::Error::ProjectionNotFound;
use proj4rs::transform::transform;

use super::datum::{shift_at, with_shift};
use super::definition::CrsSource;
use super::proj::Proj;
use super::system::{METRES_PER_DEGREE, System};
use crate::words::{printable, quoted};

/// The parameters that `proj4rs` obeys. It would pass over any other in silence.
const OBEYED: &str = "proj datum ellps a b rf f R R_A towgs84 pm axis zone south lat_0 lat_1 lat_2 lat_ts \
                      lon_0 lonc alpha gamma no_uoff guam hyperbolic k_0 x_0 y_0";

/// The parameters that move no place, or that are dealt with here.
const SPARE: &str =
    "units to_meter no_defs type wktext vunits vto_meter geoidgrids nadgrids lon_wrap over datum_of";

/// Far from its middle a projection gives nonsense, which does not lead back to within this many metres.
const ROUND_TRIP: f64 = 2.0;

/// Converts between a grid's coordinates and longitude and latitude on WGS 84, in degrees.
///
/// A datum gets the shift that the EPSG registry gives for the middle of the grid, which is usually good to a few metres.
///
/// ```
/// use gridford_io::{ReadOptions, read_bytes};
///
/// let mut options = ReadOptions::default();
/// options.crs = Some("EPSG:32633".parse()?);
/// let text = "ncols 1\nnrows 1\nxllcorner 500000\nyllcorner 0\ncellsize 10\n7";
/// let projection = read_bytes(text.into(), "utm.asc", &options)?.projection()?;
/// let [lon, lat] = projection.to_lonlat([500_000.0, 0.0]).unwrap();
/// assert!((lon - 15.0).abs() < 1e-9 && lat.abs() < 1e-9);
/// # Ok::<(), gridford_io::Error>(())
/// ```
#[derive(Clone)]
pub struct Projection {
    /// The grid's system and WGS 84, unless the grid is in angles on WGS 84 already.
    between: Option<Box<[proj4rs::Proj; 2]>>,
    system: System,
    /// The `x` of the middle of the grid.
    middle: f64,
    /// The `+towgs84` that the registry gave.
    pub(crate) shift: Option<String>,
}

impl fmt::Debug for Projection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Projection").field("system", &self.system).finish_non_exhaustive()
    }
}

/// Why there is no projection.
pub(crate) enum ProjectionError {
    Datum,
    Other(String),
}

impl Projection {
    /// `middle` is that of the grid. The datum's shift is chosen for there, or for the longitude and latitude `around`.
    pub(crate) fn new(
        source: &CrsSource,
        system: System,
        middle: [f64; 2],
        around: Option<[f64; 2]>,
    ) -> Result<Self, ProjectionError> {
        let mut text = source.as_proj().map_err(ProjectionError::Other)?;
        let engine = |text: &str| engine_for(Proj(text), system).map_err(ProjectionError::Other);
        let mut own = engine(&text)?;
        let (major, minor) = own.ellipse_parameters();
        let place = around.or_else(|| Self::onto("+ellps=WGS84", own.clone(), system).inverse(middle));
        let shift = shift_at(Proj(&text), major, place.unwrap_or_default());
        if shift.is_some() {
            text = with_shift(Proj(&text), shift.as_deref());
            own = engine(&text)?;
        }
        let given = Proj(&text);
        // Datums on the ellipsoids of satellites agree to a metre or two, and data on a sphere keep their latitudes.
        let is_modern = (major - 6_378_137.0).abs() < 1.0 && (minor - 6_356_752.3).abs() < 1.0;
        let is_sphere = major == minor && (6.35e6..6.39e6).contains(&major);
        let is_tied = match given.get("nadgrids") {
            _ if given.get("towgs84").is_some() || given.get("datum").is_some_and(|it| it != "NAD27") => true,
            Some(grids) => grids == "@null",
            None => is_modern || is_sphere,
        };
        let is_unmoved = given.get("towgs84").map_or(given.get("datum") == Some("WGS84"), is_nothing);
        if own.is_latlong() && is_modern && is_unmoved && own.from_greenwich() == 0.0 {
            return Ok(Self { between: None, system, middle: middle[0], shift });
        }
        is_tied
            .then(|| Self { middle: middle[0], shift, ..Self::onto("+datum=WGS84", own, system) })
            .ok_or(ProjectionError::Datum)
    }

    /// One that leaves the datum as it is, which moves no length. An error is a clause on why there is none.
    pub(crate) fn for_lengths(source: &CrsSource, system: System) -> Result<Self, String> {
        let text = source.as_proj()?.replace("+misplaced", "");
        Ok(Self::onto("+ellps=WGS84", engine_for(Proj(&text), system)?, system))
    }

    /// `proj4rs` shifts no datum if the `globe` is only an ellipsoid.
    fn onto(globe: &str, own: proj4rs::Proj, system: System) -> Self {
        let world =
            proj4rs::Proj::from_proj_string(&format!("+proj=longlat {globe}")).expect("it is a system");
        Self { between: Some(Box::new([own, world])), system, middle: 0.0, shift: None }
    }

    /// Whether `x` gives the longitude in proportion, and `y` alone the latitude.
    pub(crate) fn is_cylindrical(&self) -> bool {
        self.between.as_ref().is_some_and(|it| ["eqc", "cea", "mill"].contains(&it[0].projname()))
    }

    /// Whether the coordinates are angles on WGS 84 already.
    pub(crate) fn is_identity(&self) -> bool {
        self.between.is_none()
    }

    /// As [`System::longitude_across`].
    pub(crate) fn longitude_across(&self, x: f64) -> Option<f64> {
        self.system.longitude_across(x)
    }

    /// The `[longitude, latitude]` of a point, with the longitude from -180 to 180.
    ///
    /// It is `None` for a point that is not on the Earth.
    pub fn to_lonlat(&self, xy: [f64; 2]) -> Option<[f64; 2]> {
        let lonlat = self.inverse(xy)?;
        let Some(metres) = self.system.metres() else { return Some(lonlat) };
        let [x, y] = self.forward(lonlat, xy[0])?;
        (libm::hypot(x - xy[0], y - xy[1]) * metres < ROUND_TRIP).then_some(lonlat)
    }

    /// The `[x, y]` of a longitude and latitude. Of longitudes 360° apart, it takes the one nearest to the grid.
    ///
    /// It is `None` for a place that the map cannot show.
    pub fn to_xy(&self, [lon, lat]: [f64; 2]) -> Option<[f64; 2]> {
        if !(lon.abs() <= 360.0 && lat.abs() <= 90.0) {
            return None;
        }
        let xy = self.forward([lon, lat], self.middle)?;
        let back = self.inverse(xy)?;
        let east = within_half_a_turn(back[0] - lon) * libm::cos(lat.to_radians());
        (libm::hypot(east, back[1] - lat) * METRES_PER_DEGREE < ROUND_TRIP).then_some(xy)
    }

    /// The degrees in a unit of the coordinates, if they are angles.
    fn degrees(&self) -> Option<f64> {
        self.system.longitude_across(1.0).filter(|_| self.system.metres().is_none())
    }

    /// As [`Projection::to_lonlat`], but it may give nonsense for a point that is not on the Earth.
    pub(crate) fn inverse(&self, xy: [f64; 2]) -> Option<[f64; 2]> {
        let mut point = xy.map(|number| number * self.degrees().unwrap_or(1.0));
        if let Some([own, world]) = self.between.as_deref() {
            point = converted(own, world, point)?;
        }
        (point[0].is_finite() && point[1].abs() <= 90.0 + 1e-9)
            .then(|| [within_half_a_turn(point[0]), point[1].clamp(-90.0, 90.0)])
    }

    /// Where the map repeats from west to east, this takes the `x` nearest to `near`.
    fn forward(&self, mut point: [f64; 2], near: f64) -> Option<[f64; 2]> {
        if let Some([own, world]) = self.between.as_deref() {
            point = converted(world, own, point)?;
        }
        let [x, y] = point.map(|number| number / self.degrees().unwrap_or(1.0));
        Some([self.system.nearest_turn(x, near), y])
    }
}

pub(super) fn is_nothing(shift: &str) -> bool {
    shift.split(',').all(|number| number.parse() == Ok(0.0))
}

fn within_half_a_turn(degrees: f64) -> f64 {
    if degrees.abs() <= 180.0 { degrees } else { (degrees + 180.0).rem_euclid(360.0) - 180.0 }
}

/// As [`transform`], but with angles in degrees.
fn converted(from: &proj4rs::Proj, to: &proj4rs::Proj, point: [f64; 2]) -> Option<[f64; 2]> {
    let finite = |point: [f64; 2]| point.iter().all(|number| number.is_finite()).then_some(point);
    let [x, y] = finite(point)?;
    let (x, y) =
        if from.is_latlong() { (within_half_a_turn(x).to_radians(), y.to_radians()) } else { (x, y) };
    let mut point = (x, y, 0.0);
    transform(from, to, &mut point).ok()?;
    finite([point.0, point.1].map(|number| if to.is_latlong() { number.to_degrees() } else { number }))
}

/// An error is a clause on why `proj4rs` cannot follow the system.
pub(super) fn engine_for(given: Proj, system: System) -> Result<proj4rs::Proj, String> {
    let is_in = |list: &str, key| list.split(' ').any(|known| known == key);
    let mut words = Vec::new();
    for word in given.0.split_whitespace().map(|word| word.trim_start_matches('+')) {
        match word.split_once('=').unwrap_or((word, "")) {
            ("misplaced", _) => return Err("gridford has no sound definition of its system".into()),
            ("k", scale) => words.push(format!("+k_0={scale}")),
            // Its own definition of this datum needs grids of shifts, which are not at hand.
            ("datum", "NAD27") => words.push("+ellps=clrk66".into()),
            // A shift of nothing would still turn the latitudes of a sphere into those of an ellipsoid.
            ("towgs84", shift)
                if is_nothing(shift) && given.ellipsoid().is_ok_and(|shape| shape.flattening == 0.0) => {}
            (key, _) if is_in(SPARE, key) => {}
            (key, _) if is_in(OBEYED, key) && word.is_ascii() => words.push(format!("+{word}")),
            _ => return Err(format!("its parameter {} is not known", quoted(word))),
        }
    }
    words.extend(system.metres().map(|metres| format!("+to_meter={metres}")));
    let name = quoted(given.get("proj").unwrap_or_default());
    let engine = proj4rs::Proj::from_proj_string(&words.join(" ")).map_err(|error| match error {
        ProjectionNotFound => format!("gridford cannot compute its projection, {name}"),
        error => format!("its system cannot be computed ({})", printable(&error.to_string()).to_lowercase()),
    })?;
    let fits = engine.is_latlong() == system.metres().is_none();
    if fits { Ok(engine) } else { Err("its system is said to be both a map and angles".into()) }
}
