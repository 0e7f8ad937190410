//! A grid's values as heights: their datum and unit, which are voids, and how depths become heights.

use gridford::Values;
use gridford::internal::extremes;

use super::{cells_of, grid_of};
use crate::crs::{CellSize, System, Vertical};
use crate::prelude::*;

const USUAL_VOID: f64 = -9999.0;

/// The least numbers of 16 bits. A grid with a scale has them as it is stored.
const INTEGER_VOIDS: [f64; 2] = [-32767.0, -32768.0];

/// Writers round the limits of `f32` in many ways, and all lie beyond this.
const FLOAT_VOID: f64 = 1e38;

/// Each slows the reading of every cell. A grid with more has been resampled with its voids in it.
const MOST_VOIDS: usize = 8;

impl Raster<'_> {
    /// The zero from which its heights or depths count, such as `MSL` or `NAVD88`, if its system names one.
    ///
    /// A datum that is known only by the code of its system is named so, as in `EPSG:5759`.
    pub fn datum(&self) -> Option<&str> {
        self.band.datum.as_deref()
    }

    /// Whether its vertical system says that its values count downwards.
    pub fn positive_down(&self) -> bool {
        self.band.points_down
    }

    /// Gives its values the unit of this name, in place of any other. A blank or a word such as "unknown" says nothing.
    pub(crate) fn name_the_unit(&mut self, name: &str) {
        if !["", "unknown", "unspecified", "undefined", "none"].contains(&&*simplified(name)) {
            self.height_unit = HeightUnit::in_label(name);
            self.band.unknown_unit = self.height_unit.is_none().then(|| name.trim().to_owned());
        }
    }

    /// Gives its values a vertical system. A unit that they have already counts before that of the system.
    pub(crate) fn set_vertical(&mut self, vertical: &Vertical) {
        if !self.band.has_own_direction {
            self.band.points_down = vertical.points_down;
        }
        self.band.datum = vertical.datum.clone().or(self.band.datum.take());
        if let (Some(metres), None, None) = (vertical.unit, self.height_unit, &self.band.unknown_unit) {
            self.height_unit = HeightUnit::of_size(metres);
            self.band.unknown_unit = self.height_unit.is_none().then(|| format!("{metres} m"));
        }
    }

    /// The values in it that no height has, if it is a map that declares no NoData: -9999, -32767, -32768, and those
    /// beyond ±1e38. There are none under [`ignore_file_nodata`](crate::ReadOptions::ignore_file_nodata).
    pub fn voids(&self) -> Vec<f64> {
        if !self.is_map() || self.band.declares_nodata || self.band.has_no_marks {
            return Vec::new();
        }
        self.usual_voids()
    }

    /// The same on any grid, whatever it declares.
    #[doc(hidden)]
    pub fn usual_voids(&self) -> Vec<f64> {
        let scaled = INTEGER_VOIDS.map(|void| self.band.scaling.apply(void));
        let mut known = [&[USUAL_VOID][..], &INTEGER_VOIDS, &scaled].concat();
        known.extend(scaled.map(|void| f64::from(void as f32)));
        let is_void = |value: &f64| known.contains(value) || value.abs() >= FLOAT_VOID;
        let may_have_any = |(least, greatest): (f64, f64)| {
            is_void(&least) || is_void(&greatest) || known.iter().any(|void| (least..greatest).contains(void))
        };
        let mut voids = Vec::new();
        if extremes(&self.grid).is_some_and(may_have_any) {
            for void in self.values().filter(is_void) {
                if voids.len() < MOST_VOIDS && !voids.contains(&void) {
                    voids.push(void);
                }
            }
        }
        voids
    }

    /// Row after row, with NaN for NoData.
    pub(crate) fn values(&self) -> impl Iterator<Item = f64> {
        cells_of(&self.grid).map(|cell| self.grid.get(cell).unwrap_or(f64::NAN))
    }

    #[doc(hidden)]
    pub fn add_nodata(&mut self, value: f64) {
        self.grid = self.take_grid().with_nodata(value);
        self.nodata.push(value);
    }

    /// The number that its file holds for a value, which is the one to give as NoData.
    #[doc(hidden)]
    pub fn as_stored(&self, value: f64) -> f64 {
        self.band.scaling.undo(value)
    }

    /// The unit of its heights, which are metres if nothing casts doubt on that. An error is a clause on what does.
    #[doc(hidden)]
    pub fn unit_of_heights(&self) -> Result<HeightUnit, String> {
        match (self.height_unit, &self.band.unknown_unit) {
            (Some(unit), _) => Ok(unit),
            (None, Some(unit)) => {
                Err(format!("its unit, {}, is no unit of height that gridford knows", quoted(unit)))
            }
            (None, None) if self.is_in_feet() => {
                Err("its cells are measured in feet, and its heights may be feet or metres".into())
            }
            (None, None) => Ok(HeightUnit::Metre),
        }
    }

    pub(super) fn is_in_feet(&self) -> bool {
        self.srs.system.is_some_and(System::is_in_feet)
            || self.srs.cell_size.is_some_and(CellSize::is_in_feet)
    }

    /// Turns depths into heights, and leaves heights as they are. The grid must not have been measured yet.
    #[doc(hidden)]
    pub fn count_upwards(&mut self) -> Result<(), Error> {
        if !self.positive_down() {
            return Ok(());
        }
        let shape = (self.grid.rows(), self.grid.cols());
        let (depths, nodata) = self.take_grid().into_values();
        // The type depends on that of the depths alone, so that it is the same in every chunk.
        let refusal = |fault: ParseError| fault.in_file(&self.name);
        let heights: Values = match depths {
            Values::U8(depths) => negated(&depths, &nodata, |height| height as f32).into(),
            Values::I16(depths) => negated(&depths, &nodata, |height| height as f32).into(),
            Values::U16(depths) => negated(&depths, &nodata, |height| height as f32).into(),
            Values::F32(depths) => negated(&depths, &nodata, |height| height as f32).into(),
            Values::I32(depths) => negated(&depths, &nodata, |height| height).into(),
            Values::F64(depths) => negated(&depths, &nodata, |height| height).into(),
            _ => return Err(refusal(ParseError::new("its type of number cannot be turned into heights"))),
        };
        self.grid = grid_of(shape, heights, &[]).map_err(refusal)?;
        self.srs.source = self.srs.source.as_ref().map(|it| it.without_vertical_system());
        self.band.points_down = false;
        Ok(())
    }
}

fn negated<T: Copy + Into<f64>, F>(depths: &[T], nodata: &[f64], stored: impl Fn(f64) -> F) -> Vec<F> {
    let height = |depth: f64| match depth {
        _ if nodata.contains(&depth) => f64::NAN,
        // An infinity is an error, which must quote the value that the file holds.
        _ if depth.is_infinite() => depth,
        _ => 0.0 - depth,
    };
    soft::collect(depths.iter().map(|&depth| stored(height(depth.into()))))
}
