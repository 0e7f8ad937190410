//! The Mercator projection, inverted.
//!
//! Its rows are parallels, so each has a latitude, and lengths can be taken on the globe. On the map itself they
//! would be twice too long at 60°.

/// Each round shrinks the error by the eccentricity squared, 1/150, so these reach the last bit.
const ROUNDS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ellipsoid {
    /// At the equator, in metres.
    pub radius: f64,
    pub flattening: f64,
}

impl Ellipsoid {
    pub const WGS_84: Self = Self::new(6_378_137.0, 298.257_223_563);

    /// A sphere's inverse flattening is written as 0.
    pub const fn new(radius: f64, inverse_flattening: f64) -> Self {
        Self { radius, flattening: if inverse_flattening == 0.0 { 0.0 } else { 1.0 / inverse_flattening } }
    }

    pub fn with_axes(major: f64, minor: f64) -> Self {
        Self { radius: major, flattening: 1.0 - minor / major }
    }

    /// Web Mercator takes the ellipsoid's latitudes through the formulas for a sphere.
    pub fn as_sphere(self) -> Self {
        Self { flattening: 0.0, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mercator {
    pub metres_per_radian: f64,
    pub eccentricity: f64,
    pub false_northing: f64,
}

impl Mercator {
    /// The scale is true at the latitude `parallel`, in degrees. If that is 0, it is `scale` at the equator.
    /// Gives `None` for numbers that make no map.
    pub fn new(ellipsoid: Ellipsoid, parallel: f64, scale: f64, false_northing: f64) -> Option<Self> {
        let squared = ellipsoid.flattening * (2.0 - ellipsoid.flattening);
        let (sin, cos) = libm::sincos(parallel.to_radians());
        let scale = if parallel == 0.0 { scale } else { cos / (1.0 - squared * sin * sin).sqrt() };
        let metres_per_radian = ellipsoid.radius * scale;
        let is_sound = (0.0..0.01).contains(&ellipsoid.flattening)
            && parallel.abs() < 90.0
            && (f64::MIN_POSITIVE..f64::INFINITY).contains(&metres_per_radian)
            && false_northing.is_finite();
        is_sound.then(|| Self { metres_per_radian, eccentricity: squared.sqrt(), false_northing })
    }

    pub(super) fn longitude_across(self, metres: f64) -> f64 {
        (metres / self.metres_per_radian).to_degrees()
    }

    pub(super) fn latitude_at(self, northing: f64) -> f64 {
        let isometric = (northing - self.false_northing) / self.metres_per_radian;
        let e = self.eccentricity;
        let improved =
            |latitude, _| libm::atan(libm::sinh(isometric + e * libm::atanh(e * libm::sin(latitude))));
        (0..=ROUNDS).fold(0.0, improved).to_degrees()
    }
}
