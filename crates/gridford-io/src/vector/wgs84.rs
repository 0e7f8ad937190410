//! Geometries from a grid's coordinates into longitude and latitude, as RFC 7946 wants them.

use super::clip::between;
use super::features::Xy;
use super::layer::{Geometry, VectorLayer, orient};
use super::route::rounded_degrees;
use super::seams::cut;
use crate::crs::Projection;
use crate::prelude::*;

pub(crate) struct ToWgs84<'p> {
    projection: &'p Projection,
    georeference: Georeference,
    /// The `x` and the longitude of the grid's middle.
    middle: [f64; 2],
}

/// Errors are clauses on why a geometry has no such form.
type Converted<T> = Result<T, &'static str>;

impl<'p> ToWgs84<'p> {
    pub fn new(layer: &VectorLayer, projection: &'p Projection) -> Self {
        let georeference = layer.georeference();
        let middle = georeference.middle_of(layer.size);
        let longitude = projection.to_lonlat(middle).unwrap_or_default()[0];
        Self { projection, georeference, middle: [middle[0], longitude] }
    }

    pub fn geometry(&self, geometry: &Geometry) -> Converted<Option<Geometry>> {
        let lines = match geometry {
            Geometry::MultiPolygon(polygons) => {
                return Ok(Some(Geometry::MultiPolygon(self.polygons(polygons)?)));
            }
            Geometry::LineString(line) => std::slice::from_ref(line),
            Geometry::MultiLineString(lines) => lines,
        };
        let mut parts = Vec::new();
        for line in lines {
            parts.soft_extend(cut_at_the_antimeridian(self.line(line)?));
        }
        Ok(Geometry::of_lines(parts))
    }

    fn lonlat(&self, xy: Xy) -> Converted<Xy> {
        let off_the_earth = "by the grid's coordinate system, a part of it is not on the Earth";
        Ok(self.projection.to_lonlat(xy).ok_or(off_the_earth)?.map(rounded_degrees))
    }

    fn position(&self, xy: Xy) -> [f64; 2] {
        self.georeference.position_of(xy).unwrap_or_default()
    }

    fn line(&self, line: &[Xy]) -> Converted<Vec<Xy>> {
        let (mut points, lonlat) = (Vec::new(), |at| self.lonlat(self.georeference.xy_of(at)).ok());
        for (index, &corner) in line.iter().enumerate() {
            let ends = [line[index.saturating_sub(1)], corner].map(|xy| self.position(xy));
            add_curve(ends, &lonlat, &mut points);
            points.soft_push(self.lonlat(corner)?);
        }
        Ok(points)
    }

    /// A polygon that lies across the antimeridian stays whole, and its longitudes run on past 180°.
    fn polygons(&self, polygons: &[Vec<Vec<Xy>>]) -> Converted<Vec<Vec<Vec<Xy>>>> {
        let mut all = soft::with_capacity(polygons.len());
        for polygon in polygons {
            let mut rings = soft::with_capacity(polygon.len());
            for ring in polygon {
                rings.push(self.ring(ring)?);
            }
            orient(&mut rings);
            all.push(rings);
        }
        // Parts that were moved apart could meet along the seam of a grid that spans the globe.
        let longitudes = || all.iter().flatten().flatten().map(|corner| corner[0]);
        let side = [1.0, -1.0].into_iter().find(|side| longitudes().all(|lon| lon * side >= 180.0));
        if let Some(side) = side {
            all.iter_mut().flatten().flatten().for_each(|it| it[0] = rounded_degrees(it[0] - 360.0 * side));
        }
        Ok(all)
    }

    /// A long side gets a corner for each cell, lest its chord cross a ring that lies close to it.
    fn ring(&self, ring: &[Xy]) -> Converted<Vec<Xy>> {
        let (mut corners, is_straight) = (Vec::<Xy>::new(), self.projection.is_identity());
        for (index, &corner) in ring.iter().enumerate() {
            let last = ring[index.saturating_sub(1)];
            let [from, to] = [last, corner].map(|xy| self.position(xy));
            let steps = if is_straight { 1.0 } else { libm::hypot(to[0] - from[0], to[1] - from[1]).round() };
            for xy in
                (1..steps as usize).map(|step| between(last, corner, step as f64 / steps)).chain([corner])
            {
                let [lon, lat] = self.lonlat(xy)?;
                let across = self.projection.longitude_across(xy[0] - self.middle[0]);
                let lon = nearest_turn(lon, self.middle[1] + across.unwrap_or(0.0));
                if across.is_none() && corners.last().is_some_and(|last| (lon - last[0]).abs() > 180.0) {
                    return Err("a polygon lies around a pole or beyond it");
                }
                corners.soft_push([lon, lat]);
            }
        }
        Ok(corners)
    }
}

fn nearest_turn(longitude: f64, near: f64) -> f64 {
    rounded_degrees(longitude + 360.0 * ((near - longitude) / 360.0).round())
}

/// The line in parts, none of which crosses the antimeridian. Each step goes the short way round.
pub(crate) fn cut_at_the_antimeridian(points: impl IntoIterator<Item = Xy>) -> Vec<Vec<Xy>> {
    let unwound = points.into_iter().scan(None, |last: &mut Option<f64>, [lon, lat]| {
        Some([*last.insert(last.map_or(lon, |last| nearest_turn(lon, last))), lat])
    });
    let mut parts = cut(unwound, 180.0);
    parts.iter_mut().flatten().for_each(|point| *point = point.map(rounded_degrees));
    parts
}

/// Halves a segment until its parts are straight in longitude and latitude, to a tenth of a cell.
pub(crate) fn add_curve(
    [from, to]: [[f64; 2]; 2],
    lonlat: &impl Fn([f64; 2]) -> Option<[f64; 2]>,
    points: &mut Vec<[f64; 2]>,
) {
    let (cells, middle) =
        (libm::hypot(to[0] - from[0], to[1] - from[1]), [0, 1].map(|axis| from[axis].midpoint(to[axis])));
    let [Some(first), Some(between), Some(last)] = [from, middle, to].map(lonlat) else { return };
    // Programs take the short way round.
    let from_first =
        |[lon, lat]: [f64; 2]| [(lon - first[0] + 180.0).rem_euclid(360.0) - 180.0, lat - first[1]];
    let (half, whole) = (from_first(between), from_first(last));
    let stray = libm::hypot(half[0] - 0.5 * whole[0], half[1] - 0.5 * whole[1]);
    if cells > 2.0 && stray * cells > 0.1 * libm::hypot(whole[0], whole[1]) {
        add_curve([from, middle], lonlat, points);
        points.soft_push(between);
        add_curve([middle, to], lonlat, points);
    }
}
