//! How far lengths on a grid's map are from those on the ground.

use super::Raster;
use crate::crs::{Projection, System};

/// The share by which a map of the whole world may be off, as it is near its equator.
const MOST_ON_A_WORLD_MAP: f64 = 0.02;

/// The share by which any other may be off. The usual maps of continents and poles stay within it.
const MOST_ON_A_REGIONAL_MAP: f64 = 0.1;

/// A grid is tried at so many places along each side.
const PLACES: usize = 5;

/// The steps that are tried, in metres on the map. Only a diagonal one shows shear.
const STEPS: [[f64; 2]; 4] = [[100.0, 0.0], [0.0, 100.0], [70.0, 70.0], [70.0, -70.0]];

/// The mean one, in metres. A sphere is within 0.6% of the ellipsoid.
const EARTH_RADIUS: f64 = 6_371_000.0;

impl Raster<'_> {
    /// A clause on why its lengths under `system` would be far from true, if they would.
    pub(super) fn distortion(&self, system: System) -> Option<String> {
        let System::Plane { metres, stretches } = system else {
            let radius = self.srs.source.as_ref()?.radius()?;
            let is_the_earth = (radius / EARTH_RADIUS - 1.0).abs() < MOST_ON_A_WORLD_MAP;
            return (!is_the_earth).then(|| format!("its globe, of radius {radius:.0} m, is not the Earth"));
        };
        let most = if stretches { MOST_ON_A_WORLD_MAP } else { MOST_ON_A_REGIONAL_MAP };
        match self.greatest_error(metres) {
            Some(error) => (error > most)
                .then(|| format!("its projection makes lengths on its map up to {:.0}% off", 100.0 * error)),
            None => stretches.then(|| "its projection stretches much of the world".into()),
        }
    }

    /// As a share of the length on the ground. It is `None` if no place of the grid can be found on the Earth.
    fn greatest_error(&self, metres: f64) -> Option<f64> {
        let (projection, georeference) = (self.projection().ok()?, self.georeference.as_ref()?);
        let (rows, cols) = self.size();
        let along =
            |cells: usize| (0..PLACES).map(move |at| (at as f64 + 0.5) / PLACES as f64 * cells as f64);
        let places = along(rows).flat_map(|row| along(cols).map(move |col| georeference.xy_of([row, col])));
        let error = |[x, y]: [f64; 2], [east, north]: [f64; 2]| {
            let ground = metres_between(&projection, [x, y], [x + east / metres, y + north / metres])?;
            Some((libm::hypot(east, north) / ground - 1.0).abs())
        };
        places.flat_map(|place| STEPS.map(|step| error(place, step))).flatten().reduce(f64::max)
    }
}

/// For points that are close together.
fn metres_between(projection: &Projection, from: [f64; 2], to: [f64; 2]) -> Option<f64> {
    let in_space = |xy| {
        let [(sin_lon, cos_lon), (sin_lat, cos_lat)] =
            projection.to_lonlat(xy)?.map(|degrees| libm::sincos(degrees.to_radians()));
        Some([cos_lat * cos_lon, cos_lat * sin_lon, sin_lat])
    };
    let (a, b) = (in_space(from)?, in_space(to)?);
    Some(EARTH_RADIUS * libm::hypot(libm::hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]))
}
