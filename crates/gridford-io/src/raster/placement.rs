//! Rasters whose cells are already in memory.

use gridford::{Grid, Values};

use crate::crs::vertical_in;
use crate::raster::{ParentGrid, no_cells, widened_from_f32};
use crate::{Crs, Format, Georeference, Raster, ReadOptions};

/// All that a raster has beside its cells.
pub struct Placement(pub(super) Raster<'static>);

/// Makes a raster's cells a part of the grid of this `size` that it describes, below so many of its rows.
pub fn as_part_of(raster: Raster, size: (usize, usize), rows_above: usize) -> Raster {
    Raster { whole: Some(ParentGrid { size, rows_above }), ..raster }
}

impl Placement {
    /// For an array that says nothing of where it lies.
    pub fn plain() -> Self {
        Self(Raster::new(no_cells(), Format::Npy, "", Vec::new()))
    }

    /// For an array with coordinates: GDAL's six numbers, its system, and the metres in the unit that its axes name.
    pub fn of_coordinates(
        transform: Option<[f64; 6]>,
        system: Option<&str>,
        axis_metres: Option<f64>,
    ) -> Self {
        let Self(mut raster) = Self::plain();
        raster.georeference = transform.map(|transform| Georeference { transform, epsg: None });
        raster.srs.axis_metres = axis_metres;
        let Some(system) = system else { return Self(raster) };
        match system.parse::<Crs>() {
            Ok(crs) if transform.is_some() => crs.assign(&mut raster),
            // Without coordinates, only its vertical part describes the array.
            Ok(crs) => crs.vertical.iter().for_each(|vertical| raster.set_vertical(vertical)),
            Err(_) => {
                raster.srs.doubt = transform.map(|_| "its coordinate system cannot be made out".into());
                vertical_in(system).inspect(|vertical| raster.set_vertical(vertical));
            }
        }
        Self(raster)
    }

    /// The array's own word on its unit and its direction counts before that of its system.
    #[must_use]
    pub fn with_heights(mut self, unit: &str, points_down: Option<bool>) -> Self {
        self.0.name_the_unit(unit);
        self.0.band.has_own_direction = points_down.is_some();
        self.0.band.points_down = points_down.unwrap_or(self.0.band.points_down);
        self
    }

    /// `doubt` is a clause on why its lengths are not known. Without a transform, its coordinates make none.
    #[must_use]
    pub fn doubted(mut self, doubt: &str) -> Self {
        self.0.srs.doubt = Some(doubt.into());
        self.0.srs.is_uneven = self.0.georeference.is_none();
        self
    }

    /// For an array that has a NoData value of its own.
    #[must_use]
    pub fn with_own_nodata(mut self) -> Self {
        self.0.band.declares_nodata = true;
        self
    }

    /// That of its file, or nothing.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Splits a raster into this, its numbers, and those among them that are NoData.
    pub fn split(mut raster: Raster<'static>) -> (Self, Values<'static>, Vec<f64>) {
        let (values, nodata) = std::mem::replace(&mut raster.grid, no_cells()).into_values();
        raster.notes.clear();
        raster.messages.clear();
        raster.nodata.clear();
        (Self(raster), values, nodata)
    }

    /// Marks an array's NoData. It may be of `f64`, and have been of `f32` when the values were chosen.
    pub fn marked<'g>(grid: Grid<'g>, nodata: &[f64]) -> Grid<'g> {
        // Whole numbers that `f32` would round may be true cells of an array of integers.
        let is_no_integer = |value: &&f64| value.fract() != 0.0 || value.abs() > i32::MAX as f64 + 1.0;
        let widened = nodata.iter().filter(is_no_integer).filter_map(|&value| widened_from_f32(value));
        nodata.iter().copied().chain(widened).fold(grid, Grid::with_nodata)
    }

    /// A raster of `grid`, with the options' `crs` and `cell_size`. `name` counts unless it came from a file.
    pub fn raster<'g>(&self, grid: Grid<'g>, name: &str, options: &ReadOptions) -> Raster<'g> {
        let is_array = self.0.name.is_empty();
        Raster { grid, is_array, ..self.0.clone() }
            .with_options(if is_array { name } else { &self.0.name }, options)
    }
}
