//! What was read, and where on the Earth it lies.

mod aligned;
mod budget;
mod distortion;
mod export;
mod georeference;
mod heights;
mod lengths;
mod level;
#[doc(hidden)]
mod marks;
mod measure;
mod metadata;
mod nodata;
mod overlay;
#[doc(hidden)]
mod placement;
mod resample;
mod scaling;
#[doc(hidden)]
mod stored;
mod system;

pub use budget::{admit_job, admit_search};
pub(crate) use export::LayerCrs;
pub use georeference::Georeference;
pub use lengths::{length_of, length_on, metres_apart, whole_spacing};
pub use marks::LevelMarks;
pub(crate) use marks::MarkedCells;
pub use measure::Measured;
pub(crate) use metadata::{BandMetadata, SpatialReference};
pub(crate) use nodata::{f32_limit_near, grid_of, hide, widened_from_f32, zeros_of};
pub use placement::{ArrayMetadata, Placement, as_part_of};
pub use resample::{Resampled, Resampling};
pub(crate) use scaling::Scaling;

use std::num::NonZeroUsize;
use std::sync::Arc;

use crate::encoding::Encoding;
use crate::prelude::*;
use crate::words::name_the_messages;

/// A grid, and all else that its file says.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Raster<'g> {
    /// The file's name, safe to print.
    pub name: String,
    /// The cells, with NoData marked, and any scale and offset applied.
    pub grid: Grid<'g>,
    /// The format in which the file was read.
    pub format: Format,
    /// The type of the file's numbers, by NumPy's name, such as `"float32"`. Text has `"text"`.
    pub number_type: &'static str,
    /// The NoData values in force, as the file and the user gave them. One may be NaN.
    pub nodata: Vec<f64>,
    /// Where the grid lies, if the file says.
    pub georeference: Option<Georeference>,
    /// The unit of the values as heights, if the file says.
    pub height_unit: Option<HeightUnit>,
    /// The cells marked `S` in a drawing, or `start` by a legend.
    pub starts: Vec<Cell>,
    /// The cells marked `G` in a drawing, or `goal` by a legend.
    pub goals: Vec<Cell>,
    #[doc(hidden)]
    pub marks: Arc<LevelMarks>,
    /// What the user should be told: which of two readings was taken, and what was skipped. Each names the file.
    pub notes: Vec<String>,
    #[doc(hidden)]
    pub messages: Vec<Message>,
    pub(crate) srs: SpatialReference,
    #[doc(hidden)]
    pub band: BandMetadata,
    /// Those with which it was read. The grids that go with it are read with as many.
    pub(crate) threads: Option<NonZeroUsize>,
    /// Likewise for the text files that go with it.
    #[doc(hidden)]
    pub encoding: Option<Encoding>,
    /// Whether its cells were given in memory, and come from no file.
    pub(crate) is_array: bool,
    /// If the grid is only a part of the one that all else here describes.
    pub(crate) whole: Option<ParentGrid>,
}

/// A grid that is held in chunks, as one of them sees it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ParentGrid {
    pub size: (usize, usize),
    /// Where that chunk's first cell lies in it.
    pub corner: Cell,
}

impl<'g> Raster<'g> {
    pub(crate) fn new(grid: Grid<'g>, format: Format, number_type: &'static str, nodata: Vec<f64>) -> Self {
        Self {
            name: String::new(),
            grid,
            format,
            number_type,
            nodata,
            georeference: None,
            height_unit: None,
            starts: Vec::new(),
            goals: Vec::new(),
            marks: Arc::default(),
            notes: Vec::new(),
            messages: Vec::new(),
            srs: SpatialReference::default(),
            band: BandMetadata::default(),
            threads: None,
            encoding: None,
            is_array: false,
            whole: None,
        }
    }

    /// Leaves it with no cells.
    fn take_grid(&mut self) -> Grid<'g> {
        std::mem::replace(&mut self.grid, no_cells())
    }

    pub(crate) fn with_marks(self, MarkedCells { starts, goals, marks }: MarkedCells) -> Self {
        Self { starts, goals, marks: marks.into(), ..self }
    }

    /// Whether its file, or the user, has named the system of its coordinates.
    #[doc(hidden)]
    pub fn has_system(&self) -> bool {
        self.srs.system.is_some()
    }

    /// Whether its cells are only a part of the grid that it describes.
    #[doc(hidden)]
    pub fn is_a_chunk(&self) -> bool {
        self.whole.is_some()
    }

    /// The rows and columns over which its coordinates run.
    #[doc(hidden)]
    pub fn size(&self) -> (usize, usize) {
        self.whole.map_or((self.grid.rows(), self.grid.cols()), |whole| whole.size)
    }

    /// That of a place that is one cell of the grid.
    #[doc(hidden)]
    pub fn cell_of(&self, place: &gridford::Place) -> Option<Cell> {
        let (rows, cols) = self.size();
        let (row, col) = place.cell_in(rows, cols)?;
        Some(Cell { row: row.try_into().ok()?, col: col.try_into().ok()? })
            .filter(|cell| cell.row < rows && cell.col < cols)
    }

    /// What messages call the source of all that it says.
    pub(crate) fn origin(&self) -> &'static str {
        if self.is_array { "the array" } else { "the file" }
    }

    /// Whether any of its NoData values is not one of the user's.
    pub(crate) fn has_own_nodata(&self, options: &ReadOptions) -> bool {
        !self.nodata.iter().all(|value| options.nodata.iter().any(|told| told.total_cmp(value).is_eq()))
    }

    /// Adds what the user says about lengths and NoData, and names the file in all that is said about it.
    pub(crate) fn with_options(mut self, name: &str, options: &ReadOptions) -> Self {
        if let Some(crs) = &options.crs {
            crs.impose(&mut self);
        }
        self.srs.cell_size = options.cell_size.or(self.srs.cell_size);
        self.band.declares_nodata |= self.has_own_nodata(options);
        self.band.has_no_marks |= options.ignore_file_nodata;
        (self.threads, self.encoding) = (options.threads, options.encoding);
        self.name = printable(name);
        self.notes = name_the_messages(&mut self.messages, name);
        self
    }
}

fn no_cells() -> Grid<'static> {
    Grid::new(0, 0, Vec::<u8>::new()).expect("no cells need no values")
}

/// Row after row.
pub(crate) fn cells_of(grid: &Grid) -> impl Iterator<Item = (usize, usize)> + use<> {
    let cols = grid.cols();
    (0..grid.rows()).flat_map(move |row| (0..cols).map(move |col| (row, col)))
}
