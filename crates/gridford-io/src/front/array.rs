//! Rasters whose cells are already in memory.

use gridford::{Cell, Grid, Values};
use serde::{Deserialize, Serialize};

use crate::lengths::{Spelling, Survey, System};
use crate::raster::Whole;
use crate::{Crs, Format, Georeference, HeightUnit, Raster, ReadOptions};

/// All that a raster has beside its cells.
pub struct Placement(Raster<'static>);

fn no_cells() -> Grid<'static> {
    Grid::new(0, 0, Vec::<u8>::new()).expect("no cells need no values")
}

/// Makes a raster's cells a part of the grid of this `size` that it describes, below so many of its rows.
pub fn as_part_of(raster: Raster, size: (usize, usize), rows_above: usize) -> Raster {
    Raster { whole: Some(Whole { size, rows_above }), ..raster }
}

impl Placement {
    /// For an array that says nothing of where it lies.
    pub fn plain() -> Self {
        Self(Raster::new(no_cells(), Format::Npy, "", Vec::new()))
    }

    /// For an array with coordinates: GDAL's six numbers, or `None` if they are not evenly spaced.
    pub fn of_coordinates(transform: Option<[f64; 6]>, system: Option<&str>) -> Self {
        let Self(mut raster) = Self::plain();
        raster.georeference = transform.map(|transform| Georeference { transform, epsg: None });
        raster.survey.is_uneven = transform.is_none();
        match system.map(str::parse::<Crs>) {
            Some(Ok(crs)) => crs.assign(&mut raster),
            Some(Err(_)) => raster.survey.doubt = Some("its coordinate system cannot be made out".into()),
            None => {}
        }
        Self(raster)
    }

    #[must_use]
    pub fn with_heights_in(self, unit: Option<HeightUnit>) -> Self {
        Self(Raster { height_unit: unit.or(self.0.height_unit), ..self.0 })
    }

    /// That of its file, or nothing.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Splits a raster into this, its numbers, and those among them that are NoData.
    pub fn split(mut raster: Raster<'static>) -> (Self, Values<'static>, Vec<f64>) {
        let (values, nodata) = std::mem::replace(&mut raster.grid, no_cells()).into_values();
        raster.notes.clear();
        (Self(raster), values, nodata)
    }

    /// A raster of `grid`, with the options' `crs` and `cell_size`. `name` counts unless it came from a file.
    pub fn raster<'g>(&self, grid: Grid<'g>, name: &str, options: &ReadOptions) -> Raster<'g> {
        let name = if self.0.name.is_empty() { name } else { &self.0.name };
        Raster { grid, ..self.0.clone() }.told(name, options)
    }
}

/// A placement as a pickle holds it. Users may store those, so a field that is added needs a default.
#[derive(Serialize, Deserialize)]
struct Packed {
    name: String,
    format: String,
    place: Option<([u64; 6], Option<u32>)>,
    height_unit: Option<String>,
    starts_and_goals: [Vec<(usize, usize)>; 2],
    system: Option<System>,
    spelling: Option<Spelling>,
    doubt: Option<String>,
    is_uneven: bool,
    points_down: bool,
    cell_size: Option<String>,
}

impl Placement {
    pub fn pack(&self) -> String {
        let Raster { name, format, georeference, height_unit, starts, goals, survey, .. } = &self.0;
        let packed = Packed {
            name: name.clone(),
            format: format.to_string(),
            place: georeference.as_ref().map(|place| (place.transform.map(f64::to_bits), place.epsg)),
            height_unit: height_unit.map(|unit| unit.to_string()),
            starts_and_goals: [starts, goals]
                .map(|cells| cells.iter().map(|cell| (cell.row, cell.col)).collect()),
            system: survey.system,
            spelling: survey.spelling.clone(),
            doubt: survey.doubt.clone(),
            is_uneven: survey.is_uneven,
            points_down: survey.points_down,
            cell_size: survey.cell_size.map(|size| size.text()),
        };
        serde_json::to_string(&packed).expect("every key is text")
    }

    pub fn unpack(text: &str) -> Option<Self> {
        let packed: Packed = serde_json::from_str(text).ok()?;
        let [starts, goals] =
            packed.starts_and_goals.map(|cells| cells.into_iter().map(Cell::from).collect());
        let cell_size = packed.cell_size.map(|size| size.parse()).transpose().ok()?;
        Some(Self(Raster {
            name: packed.name,
            format: packed.format.parse().ok()?,
            georeference: packed
                .place
                .map(|(bits, epsg)| Georeference { transform: bits.map(f64::from_bits), epsg }),
            height_unit: packed.height_unit.map(|unit| unit.parse()).transpose().ok()?,
            starts,
            goals,
            survey: Survey {
                system: packed.system,
                spelling: packed.spelling,
                doubt: packed.doubt,
                is_uneven: packed.is_uneven,
                points_down: packed.points_down,
                cell_size,
            },
            ..Self::plain().0
        }))
    }
}
