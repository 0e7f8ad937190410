//! Which of a variable's dimensions are x and y, and where their coordinates put the grid.
//!
//! The rules are those of `_axes.py` and `_coordinates.py` for a DataArray, and tests hold the two together. But a
//! file's grid is turned so that north is up and east is right, as GDAL turns it.

use super::bearing::Bearing;
use super::centres::{Centres, SLACK};
use super::file::{NetcdfFile, Plane, Variable};
use super::grid_mapping::{grid_mapping_as_proj, metres_in_axis_unit};
use crate::formats::transform::NOWHERE;
use crate::limits::Usage;
use crate::prelude::*;

const NO_UNITS: [&str; 7] = ["1", "none", "unknown", "count", "index", "pixel", "pixels"];

/// A dimension of the grid's variable.
pub(super) struct Dimension<'f> {
    pub name: &'f str,
    pub size: u64,
    pub bearing: Option<Bearing>,
    coordinate: Option<Variable<'f>>,
}

/// With neither a transform nor a doubt, the grid is plain.
#[derive(Default)]
pub(super) struct Location {
    pub transform: Option<[f64; 6]>,
    pub system: Option<String>,
    /// Why lengths cannot be told.
    pub doubt: Option<String>,
    /// The unit of the axes, if it is not the metre.
    pub axis_metres: Option<f64>,
}

/// A variable, among the others that describe it.
pub(super) struct Described<'f> {
    pub file: &'f NetcdfFile,
    pub all: &'f [Variable<'f>],
    pub variable: &'f Variable<'f>,
}

impl<'f> Described<'f> {
    /// The variable of this name in the same group, or in the nearest one above it.
    fn find(&self, name: &str) -> Option<&'f Variable<'f>> {
        let is_in_reach = |other: &&Variable| match name.strip_prefix('/') {
            Some(path) => other.path() == path,
            None => other.about.name == name && self.variable.group.starts_with(&other.group),
        };
        self.all.iter().filter(is_in_reach).max_by_key(|other| other.group.len())
    }

    /// Those with numbers that its attribute `coordinates` lists.
    fn listed(&self) -> Vec<&'f Variable<'f>> {
        /// More than any file has reason to list.
        const MOST: usize = 32;

        let names = self.variable.text("coordinates").unwrap_or_default();
        let found = names.split_whitespace().take(MOST).filter_map(|name| self.find(name));
        found.filter(|other| other.number_type().is_some()).collect()
    }

    pub fn dimensions(&self) -> Vec<Dimension<'f>> {
        let listed = self.listed();
        let dimensions = self.variable.about.dimensions.iter().map(|dimension| {
            let is_along = |other: &&Variable| {
                matches!(&other.about.dimensions[..], [only] if (&only.name, only.size) == (&dimension.name, dimension.size))
                    && other.number_type().is_some()
            };
            let along = Vec::from_iter(listed.iter().copied().filter(is_along));
            let coordinate = self.find(&dimension.name).filter(is_along).or(along.first().copied().filter(|_| along.len() == 1));
            let (name, size) = (&*dimension.name, dimension.size);
            Dimension { name, size, bearing: Bearing::of(name, coordinate), coordinate: coordinate.cloned() }
        });
        dimensions.collect()
    }

    /// Of several, as in "osgb: x y wgs84: lat lon", the one that is for the axes.
    fn mapping_name(&self) -> Option<String> {
        let named = self.variable.text("grid_mapping")?;
        let mut name = named.split(':').next();
        let first = name;
        for word in named.split_whitespace() {
            match word.strip_suffix(':') {
                Some(next) => name = Some(next),
                None if self.variable.about.dimensions.iter().any(|it| it.name == word) => {
                    return name.map(Into::into);
                }
                None => {}
            }
        }
        first.map(Into::into)
    }

    fn mapping(&self) -> Option<&'f Variable<'f>> {
        self.find(self.mapping_name().as_deref().unwrap_or("spatial_ref"))
    }

    /// The system as WKT, a code or a PROJ string, if it is spelled out so.
    pub fn spelled_system(&self) -> Option<String> {
        let wkt = ["spatial_ref", "crs_wkt"].into_iter().find_map(|key| self.mapping()?.text(key));
        wkt.or_else(|| self.variable.text("crs"))
    }

    /// Places the grid of these rows and columns, and turns its `plane` to fit.
    pub fn locate(
        &self,
        [rows, cols]: [&Dimension; 2],
        plane: &mut Plane,
        options: &ReadOptions,
    ) -> Result<Location> {
        let stored =
            self.mapping().and_then(|mapping| <[f64; 6]>::try_from(mapping.numbers("GeoTransform")).ok());
        let has_system = options.crs.is_some()
            || self.spelled_system().is_some()
            || self.described_system(1.0) != Ok(None);
        let stored =
            stored.filter(|it| it.iter().all(|number| number.is_finite()) && (*it != NOWHERE || has_system));
        let axes = rows.coordinate.as_ref().zip(cols.coordinate.as_ref());
        let axes = axes
            .filter(|_| rows.bearing.is_some_and(|it| !it.is_x()) && cols.bearing.is_some_and(Bearing::is_x));
        let centres =
            axes.map(|(y, x)| Ok::<_, ParseError>([self.centres(y, options)?, self.centres(x, options)?]));
        let centres = centres.transpose()?;
        let units =
            Vec::from_iter([rows, cols].into_iter().filter_map(|it| it.coordinate.as_ref()?.text("units")));
        let units =
            Vec::from_iter(units.into_iter().filter(|unit| !NO_UNITS.contains(&&*unit.to_lowercase())));
        let has_angles = [rows, cols].iter().any(|it| it.bearing.is_some_and(Bearing::is_angle));
        let are_indices =
            units.is_empty() && !has_angles && centres.iter().flatten().all(Centres::are_indices);

        if (are_indices || centres.is_none())
            && stored.is_none()
            && let Some(lonlat) = self.lonlat()
        {
            return self.by_lonlat(lonlat, plane, options);
        }
        let Some([mut y, mut x]) = centres.filter(|_| !are_indices || has_system) else {
            // GDAL writes the last row first, and rioxarray does not.
            plane.is_reversed[0] = self.file.is_by_gdal() && axes.is_none();
            return Ok(stored.map(|stored| self.in_its_system(stored, &[], false)).unwrap_or_default());
        };
        plane.is_reversed = [y.turn_to(-1.0), x.turn_to(1.0)];
        let stored = stored.unwrap_or([f64::NAN; 6]);
        let Some((x, y)) = x.edge_and_step(stored[0], stored[1]).zip(y.edge_and_step(stored[3], stored[5]))
        else {
            return Ok(in_doubt("its coordinates are not evenly spaced"));
        };
        // An axis of one cell has no step of its own, so its cell is taken to be square.
        let side = [x.1.abs(), y.1.abs(), 1.0].into_iter().find(|&side| side != 0.0).unwrap_or(1.0);
        let or_square = |(edge, step): (f64, f64), side: f64| {
            if step == 0.0 { (edge - side / 2.0, side) } else { (edge, step) }
        };
        let ((left, width), (top, height)) = (or_square(x, side), or_square(y, -side));
        Ok(self.in_its_system(
            [left, width, 0.0, top, 0.0, height],
            &units,
            rows.bearing == Some(Bearing::Latitude),
        ))
    }

    fn centres(&self, coordinate: &Variable, options: &ReadOptions) -> Result<Centres> {
        let plane = Plane {
            indices: vec![None],
            shape: (1, coordinate.about.dimensions[0].size as usize),
            ..Plane::default()
        };
        let values = self.values(coordinate, &plane, options)?;
        let largest = values.iter().fold(0.0_f64, |largest, value| largest.max(value.abs()));
        let name = coordinate.number_type().map_or("", |it| it.name);
        let rounding = match name {
            "float32" => f64::from((largest as f32).next_up() - largest as f32),
            _ => largest.next_up() - largest,
        };
        Ok(Centres { values, rounding, are_integers: name.contains("int") })
    }

    /// Unpacked, row after row.
    fn values(&self, coordinate: &Variable, plane: &Plane, options: &ReadOptions) -> Result<Vec<f64>> {
        let grid = self.file.grid(coordinate, plane, &[], options)?;
        let scratch = (grid.rows() * grid.cols() * size_of::<f64>()) as u64;
        options.admit(Usage { scratch, ..Usage::default() })?;
        let number = |key, default| coordinate.numbers(key).first().copied().unwrap_or(default);
        let (scale, offset, cols) = (number("scale_factor", 1.0), number("add_offset", 0.0), grid.cols());
        let value =
            |cell| grid.get((cell / cols, cell % cols)).map_or(f64::NAN, |stored| stored * scale + offset);
        Ok(soft::collect((0..grid.rows() * cols).map(value)))
    }

    /// The longitudes and latitudes of every cell, as a model's output or a swath has them.
    fn lonlat(&self) -> Option<[&'f Variable<'f>; 2]> {
        let listed = self.listed();
        let find = |wanted| {
            let fits = |it: &&Variable| it.about.ndim() == 2 && Bearing::of("", Some(it)) == Some(wanted);
            listed.iter().copied().find(fits)
        };
        Some([find(Bearing::Longitude)?, find(Bearing::Latitude)?])
    }

    fn by_lonlat(&self, lonlat: [&Variable; 2], plane: &Plane, options: &ReadOptions) -> Result<Location> {
        let uneven =
            || in_doubt("it is placed only by the longitudes and latitudes of its cells, which are uneven");
        let own = self.variable.about.dimensions.iter().zip(&plane.indices).filter(|it| it.1.is_none());
        let ((rows, cols), mut transform) = (plane.shape, Vec::new());
        for coordinate in lonlat {
            let its = coordinate.about.dimensions.iter().map(|it| (&it.name, it.size));
            if !own.clone().map(|it| (&it.0.name, it.0.size)).eq(its) {
                return Ok(uneven());
            }
            let centres =
                self.values(coordinate, &Plane { indices: vec![None; 2], ..plane.clone() }, options)?;
            let per = |last: usize, count: usize| (centres[last] - centres[0]) / (count - 1).max(1) as f64;
            let (per_col, per_row) = (per(cols - 1, cols), per((rows - 1) * cols, rows));
            let slack = SLACK * libm::hypot(per_col, per_row);
            let even =
                |cell: usize| centres[0] + per_col * (cell % cols) as f64 + per_row * (cell / cols) as f64;
            let is_near = |(cell, centre): (usize, &f64)| (centre - even(cell)).abs() <= slack;
            if !(slack.is_normal() && centres.iter().enumerate().all(is_near)) {
                return Ok(uneven());
            }
            transform.extend([centres[0] - (per_col + per_row) / 2.0, per_col, per_row]);
        }
        Ok(Location {
            transform: transform.try_into().ok(),
            system: Some("EPSG:4326".into()),
            ..Location::default()
        })
    }

    fn in_its_system(&self, transform: [f64; 6], units: &[String], has_latitude: bool) -> Location {
        let metres = units.first().and_then(|unit| metres_in_axis_unit(unit));
        if let [y, x] = units
            && metres != metres_in_axis_unit(x)
        {
            return in_doubt(&format!("its axes are in different units, {} and {}", quoted(y), quoted(x)));
        }
        let system = self.system(units, metres, has_latitude);
        let axis_metres = metres.filter(|&metres| metres != 1.0);
        Location {
            transform: Some(transform),
            doubt: system.clone().err(),
            system: system.unwrap_or(None),
            axis_metres,
        }
    }

    /// An error is a clause on why it is in doubt.
    fn system(
        &self,
        units: &[String],
        metres: Option<f64>,
        has_latitude: bool,
    ) -> Result<Option<String>, String> {
        if let Some(text) = self.spelled_system() {
            return Ok(Some(text));
        }
        let kind = self.mapping().and_then(|mapping| mapping.text("grid_mapping_name"));
        let is_geographic = kind.is_some_and(|kind| kind == "latitude_longitude");
        if units.iter().all(|unit| unit.to_lowercase().starts_with("deg")) && (is_geographic || has_latitude)
        {
            return if is_geographic { self.described_system(1.0) } else { Ok(Some("EPSG:4326".into())) };
        }
        let described = self.described_system(metres.unwrap_or(1.0))?;
        if let Some(unit) = units.first().filter(|_| is_geographic || metres.is_none()) {
            return Err(format!("its axes are in {}, and no system of it has that unit", quoted(unit)));
        }
        if described.is_none() && metres.is_none() && self.lonlat().is_some() {
            return Err("it has longitudes and latitudes, but its axes have no unit or system".into());
        }
        // A local system has a unit, which is all that lengths need, and claims no place on the Earth.
        Ok(described.or(metres.map(|metres| format!(r#"LOCAL_CS["unknown",UNIT["unknown",{metres}]]"#))))
    }

    /// That which CF's attributes describe, for axes whose unit is so many `metres`.
    fn described_system(&self, metres: f64) -> Result<Option<String>, String> {
        let Some(mapping) = self.mapping() else {
            let lost = |name: String| format!("its grid mapping {} is not in the file", quoted(&name));
            return self.mapping_name().map_or(Ok(None), |name| Err(lost(name)));
        };
        let keys = mapping.about.attributes.iter().map(|attribute| &attribute.name);
        match mapping.text("grid_mapping_name") {
            Some(kind) => {
                let numbers = keys.map(|key| (key.clone(), mapping.numbers(key))).collect();
                grid_mapping_as_proj(&kind, &numbers, metres).map(Some)
            }
            None if keys.clone().all(|key| key == "GeoTransform") => Ok(None),
            None => Err("its grid mapping has neither crs_wkt nor grid_mapping_name".into()),
        }
    }
}

fn in_doubt(doubt: &str) -> Location {
    Location { doubt: Some(doubt.into()), ..Location::default() }
}
