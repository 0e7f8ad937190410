//! What the chunks have found, judged and worded as in a call in memory.

use std::cell::LazyCell;
use std::collections::HashMap;
use std::ops::Range;

use gridford::internal::{PointPlace, Vantage, runs};
use gridford::{Cell, Error, Place, Role};
use gridford_app::problem::{check_snaps, note_snaps};
use gridford_app::{RunError, rules};
use gridford_io::internal::whole_spacing;
use numpy::PyReadonlyArray2;

use super::kernels::OBSTACLES;
use crate::answer::{PyRecord, record};
use crate::caller::Caller;
use crate::prelude::*;

/// A grid in chunks, without its cells.
#[pyclass(frozen, module = "gridford._native")]
pub struct WholeGrid {
    pub raster: Raster<'static>,
    pub starts: Vec<Place>,
    pub goals: Vec<Place>,
    pub snap: bool,
}

#[pymethods]
impl WholeGrid {
    /// The cells on which the starts and the goals that are points stand.
    ///
    /// `obstacles` has what the kernel of that name found. `cuts` are the rows and the columns that bound the
    /// chunks. `usable_in` flags the cells of a chunk, by its number, on which one can stand.
    fn stand<'py>(
        &self,
        obstacles: HashMap<(usize, usize), usize>,
        cuts: [Vec<usize>; 2],
        usable_in: &Bound<'py, PyAny>,
    ) -> PyRecord<'py> {
        let (py, raster, caller, mut snaps) = (usable_in.py(), &self.raster, Caller::default(), Vec::new());
        let obstacle = |cell: Cell| obstacles.get(&(cell.row, cell.col)).and_then(|&code| OBSTACLES[code]);
        // As in memory, lengths that are in doubt are refused only once a snap is made.
        let spacing = LazyCell::new(|| whole_spacing(raster).ok().flatten());
        let chunks = LazyCell::new(|| chunks_between(&cuts));
        let runs_in = |number: usize| {
            let usable: PyReadonlyArray2<bool> = usable_in.call1((number,))?.extract()?;
            let (usable, left) = (usable.as_array(), chunks[number][1].start);
            PyResult::Ok(soft::collect(usable.rows().into_iter().map(|row| runs(left, row.iter().copied()))))
        };
        let mut stand = |point: PointPlace| {
            let mut search = Ok(None);
            let cell = point.stand(self.snap.then_some(&mut snaps), obstacle, |from| {
                search =
                    Vantage::new(spacing.as_ref(), raster.size(), from).nearest_in_chunks(&chunks, runs_in);
                Ok::<_, Error>(*search.as_ref().unwrap_or(&None))
            });
            // What went wrong in a chunk counts before the refusal that follows from it.
            search?;
            cell.map(|cell| (cell.row, cell.col)).map_err(|error| raised(RunError::on(raster, error)))
        };
        let mut stand_all = |places: &[Place], role| -> PyResult<Vec<_>> {
            places.iter().filter_map(|it| PointPlace::new(it, role, raster.size())).map(&mut stand).collect()
        };
        let (start, goal) =
            politely(|| Ok((stand_all(&self.starts, Role::Start)?, stand_all(&self.goals, Role::Goal)?)))?;
        check_snaps(&snaps, raster).map_err(raised)?;
        note_snaps(&snaps, raster, &caller);
        record!(py, { start: start, goal: goal, notes: caller.into_notes() })
    }

    /// Refuses a map for `jump` with no `ground`, if these extremes of its values show that it holds classes.
    fn check_classes(&self, least: f64, greatest: f64) -> PyResult<()> {
        rules::check_classes(&self.raster, (least, greatest)).map_err(raised)
    }

    /// Refuses the slowdown of a map, if [`range_of_codes`] gave this range for all its chunks together.
    fn check_codes(&self, least: f64, greatest: f64) -> PyResult<()> {
        if !self.raster.is_map() {
            return Ok(());
        }
        rules::refuse_codes("slowdown", (least, greatest)).map_err(raised)
    }
}

/// The least and the greatest value in a chunk of a slowdown, if all could be the codes of classes.
#[pyfunction]
pub fn range_of_codes(py: Python, slowdown: Source) -> PyResult<Option<(f64, f64)>> {
    let slowdown = slowdown.raster("slowdown", &Default::default())?;
    Ok(py.detach(|| rules::range_of_codes(&slowdown.grid)))
}

/// The rows and the columns of each, row after row.
fn chunks_between([rows, cols]: &[Vec<usize>; 2]) -> Vec<[Range<usize>; 2]> {
    let chunk = |down: &[usize], across: &[usize]| [down[0]..down[1], across[0]..across[1]];
    soft::collect(rows.windows(2).flat_map(|down| cols.windows(2).map(move |across| chunk(down, across))))
}
