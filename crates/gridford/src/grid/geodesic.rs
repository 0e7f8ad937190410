//! Distances on the WGS 84 ellipsoid (Vincenty 1975).
//!
//! A library would use the platform's sine and cosine, whose last bits differ between machines. Fields must not,
//! so this uses `libm`. A test holds it to GeographicLib.

use libm::{atan, atan2, hypot, sincos, tan};

pub(super) const EQUATOR: f64 = 6_378_137.0;
pub(super) const FLATTENING: f64 = 1.0 / 298.257_223_563;
const POLE: f64 = EQUATOR * (1.0 - FLATTENING);
/// From pole to pole. Points so nearly opposite that the iteration fails are this far apart, to within 0.4%.
const HALF_MERIDIAN: f64 = 20_003_931.458_6;
const MOST_ROUNDS: usize = 100;

/// The shortest way between two latitudes that are `longitude` apart. All are in degrees.
pub(crate) fn metres(first: f64, second: f64, longitude: f64) -> f64 {
    let reduced = |latitude: f64| sincos(atan((1.0 - FLATTENING) * tan(latitude.to_radians())));
    let ((sin_a, cos_a), (sin_b, cos_b)) = (reduced(first), reduced(second));
    let longitude = (longitude % 360.0).min(360.0 - longitude % 360.0).to_radians();

    let mut on_sphere = longitude;
    for _ in 0..MOST_ROUNDS {
        let (sin_lon, cos_lon) = sincos(on_sphere);
        let sin_arc = hypot(cos_b * sin_lon, cos_a * sin_b - sin_a * cos_b * cos_lon);
        let cos_arc = sin_a * sin_b + cos_a * cos_b * cos_lon;
        let arc = atan2(sin_arc, cos_arc);
        let sin_azimuth = if sin_arc == 0.0 { 0.0 } else { cos_a * cos_b * sin_lon / sin_arc };
        let cos2_azimuth = 1.0 - sin_azimuth * sin_azimuth;
        let cos_middle = if cos2_azimuth <= 0.0 { 0.0 } else { cos_arc - 2.0 * sin_a * sin_b / cos2_azimuth };
        let bend = cos_arc * (2.0 * cos_middle * cos_middle - 1.0);

        let c = FLATTENING / 16.0 * cos2_azimuth * (4.0 + FLATTENING * (4.0 - 3.0 * cos2_azimuth));
        let next =
            longitude + (1.0 - c) * FLATTENING * sin_azimuth * (arc + c * sin_arc * (cos_middle + c * bend));
        if (next - on_sphere).abs() <= 1e-14 * next {
            let u2 = cos2_azimuth * (EQUATOR * EQUATOR - POLE * POLE) / (POLE * POLE);
            let a = 1.0 + u2 / 16384.0 * (4096.0 + u2 * (u2 * (320.0 - 175.0 * u2) - 768.0));
            let b = u2 / 1024.0 * (256.0 + u2 * (u2 * (74.0 - 47.0 * u2) - 128.0));
            let last = b / 6.0
                * cos_middle
                * (4.0 * sin_arc * sin_arc - 3.0)
                * (4.0 * cos_middle * cos_middle - 3.0);
            return POLE * a * (arc - b * sin_arc * (cos_middle + b / 4.0 * (bend - last)));
        }
        on_sphere = next;
    }
    HALF_MERIDIAN
}

#[cfg(test)]
mod tests {
    use geographiclib_rs::{Geodesic, InverseGeodesic};

    #[test]
    fn distances_are_those_of_geographiclib() {
        for latitude in [-90.0, -89.99, -60.0, -0.5, 0.0, 1e-4, 37.2, 45.0, 88.0] {
            for cell in [1e-6, 1.0 / 3600.0, 0.25, 1.0, 30.0, 90.0, 120.0, 180.0] {
                for (rows, cols) in [(0.0, 1.0), (1.0, 0.0), (1.0, 1.0), (1.0, 2.0), (2.0, 1.0)] {
                    let other = f64::min(latitude + rows * cell, 90.0);
                    let expected: f64 = Geodesic::wgs84().inverse(latitude, 0.0, other, cols * cell);
                    let allowed = if expected > 19.9e6 { 4e-3 * expected } else { 1e-8 + 1e-9 * expected };
                    let found = super::metres(latitude, other, cols * cell);
                    assert!(
                        (found - expected).abs() <= allowed,
                        "{latitude} {other} {cell}: {found} {expected}"
                    );
                }
            }
        }
    }
}
