//! Rasters whose cells are already in memory.

use gridford::{Grid, Values};

use crate::crs::vertical_in;
use crate::raster::{ParentGrid, no_cells, widened_from_f32};
use crate::{Crs, Format, Georeference, Raster, ReadOptions};

/// All that a raster has beside its cells.
pub struct Placement(pub(super) Raster<'static>);

/// What an array's coordinates and attributes say.
pub struct ArrayMetadata<'a> {
    pub transform: Option<[f64; 6]>,
    pub system: Option<&'a str>,
    /// The metres in the unit that its axes name.
    pub axis_metres: Option<f64>,
    /// A clause on why its lengths are not known. Without a transform, its coordinates make none.
    pub doubt: Option<&'a str>,
    pub height_unit: &'a str,
    pub positive_down: Option<bool>,
    pub has_nodata: bool,
}

/// Makes a raster's cells a part of the grid of this `size` that it describes, from the cell `corner` on.
pub fn as_part_of(raster: Raster, size: (usize, usize), corner: (usize, usize)) -> Raster {
    Raster { whole: Some(ParentGrid { size, corner: corner.into() }), ..raster }
}

impl Placement {
    /// For an array that says nothing of where it lies.
    pub fn plain() -> Self {
        Self(Raster::new(no_cells(), Format::Npy, "", Vec::new()))
    }

    pub fn of_array(array: ArrayMetadata) -> Self {
        let (Self(mut raster), transform) = (Self::plain(), array.transform);
        raster.georeference = transform.map(|transform| Georeference { transform, epsg: None });
        raster.srs.axis_metres = array.axis_metres;
        match array.system.map(str::parse::<Crs>) {
            Some(Ok(crs)) if transform.is_some() => crs.assign(&mut raster),
            // Without coordinates, only its vertical part describes the array.
            Some(Ok(crs)) => crs.vertical.iter().for_each(|vertical| raster.set_vertical(vertical)),
            Some(Err(_)) => {
                raster.srs.doubt = transform.map(|_| "its coordinate system cannot be made out".into());
                array.system.and_then(vertical_in).inspect(|vertical| raster.set_vertical(vertical));
            }
            None => {}
        }
        raster.srs.doubt = array.doubt.map(str::to_owned).or(raster.srs.doubt);
        raster.srs.is_uneven = array.doubt.is_some() && transform.is_none();
        // The array's own word on its unit and its direction counts before that of its system.
        raster.name_the_unit(array.height_unit);
        raster.band.has_own_direction = array.positive_down.is_some();
        raster.band.points_down = array.positive_down.unwrap_or(raster.band.points_down);
        raster.band.declares_nodata = array.has_nodata;
        Self(raster)
    }

    /// That of its file, or nothing.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Splits a raster into this, its numbers, and those among them that are NoData.
    pub fn split(mut raster: Raster<'static>) -> (Self, Values<'static>, Vec<f64>) {
        let (values, nodata) = raster.take_grid().into_values();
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
