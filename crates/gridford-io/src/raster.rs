//! What was read.

use gridford::{Cell, Grid};

use crate::format::Format;

/// A grid, and all else that its file says.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Raster {
    /// The cells, with NoData marked, and any scale and offset applied.
    pub grid: Grid<'static>,
    /// The format in which the file was read.
    pub format: Format,
    /// The type of the file's numbers, by NumPy's name, such as `"float32"`. Text has `"text"`.
    pub number_type: &'static str,
    /// The NoData values in force, as the file and the user gave them. One may be NaN.
    pub nodata: Vec<f64>,
    /// Where the grid lies, if the file says.
    pub georeference: Option<Georeference>,
    /// The cells marked `S` in a drawing.
    pub starts: Vec<Cell>,
    /// The cells marked `G` in a drawing.
    pub goals: Vec<Cell>,
    /// What the user should be told: which of two readings was taken, and what was skipped. Each names the file.
    pub notes: Vec<String>,
}

impl Raster {
    pub(crate) fn new(
        grid: Grid<'static>,
        format: Format,
        number_type: &'static str,
        nodata: Vec<f64>,
    ) -> Self {
        Self {
            grid,
            format,
            number_type,
            nodata,
            georeference: None,
            starts: Vec::new(),
            goals: Vec::new(),
            notes: Vec::new(),
        }
    }
}

/// Where a grid lies.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Georeference {
    /// GDAL's six numbers `t`. The outer corner of cell `(row, col)` is at
    /// `x = t[0] + col * t[1] + row * t[2]` and `y = t[3] + col * t[4] + row * t[5]`.
    pub transform: [f64; 6],
    /// The EPSG code of the horizontal coordinate system, if it has one.
    pub epsg: Option<u32>,
}
