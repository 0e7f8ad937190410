//! The kernels of one chunk. See [`Chunk`] for what each does.

use std::num::NonZeroUsize;

use gridford::internal::chunk::{self, Chunk, Seed, Setting};
use gridford::{Error, Obstacle};
use gridford_app::Request;
use gridford_app::problem::Problem;
use numpy::{Element, IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::types::PySet;

use crate::answer::{self, PyGrid, PyRecord};
use crate::caller::Caller;
use crate::prelude::*;
use crate::request::with_request;

type Indices<'py> = PyReadonlyArray1<'py, usize>;
pub type Floats<'py> = PyReadonlyArray1<'py, f64>;
pub type Flat<'py, T> = PyResult<Bound<'py, PyArray1<T>>>;

/// What may be wrong with a cell, by the code with which that travels between workers.
pub const OBSTACLES: [Option<Obstacle>; 6] = {
    use Obstacle::{Avoided, Barrier, NoData, NotGround, TooSteep};
    [None, Some(NoData), Some(NotGround), Some(Avoided), Some(Barrier), Some(TooSteep)]
};

/// Hands `work` the problem. What its loading would warn of goes to the `caller`.
pub fn with_problem<T>(
    py: Python,
    rule: &str,
    grid: &Source,
    given: &Keywords,
    caller: &Caller,
    work: impl FnOnce(&Problem) -> PyResult<T>,
) -> PyResult<T> {
    let load = |request: Request| work(&py.detach(|| gridford_app::load(request, caller)).map_err(raised)?);
    politely(|| with_request(rule, grid, given, load))
}

pub fn chunk_of<'p>(problem: &'p Problem, grid: &Source, avoided: &[usize]) -> PyResult<Chunk<'p>> {
    let rule = problem.in_chunks().ok_or_else(|| PyValueError::new_err("this rule cannot run in chunks"))?;
    let setting = Setting {
        corner: grid.corner.into(),
        cols: grid.size().1,
        max: problem.inputs.max(),
        // Dask gives each core a task of its own.
        threads: problem.inputs.journey.threads.unwrap_or(NonZeroUsize::MIN),
    };
    Ok(Chunk::new(rule, avoided, setting))
}

#[pyfunction]
pub fn marked<'py>(py: Python<'py>, mask: Source) -> Flat<'py, usize> {
    politely(|| mask.mask().map(|mask| py.detach(|| chunk::marked(&mask.grid)).into_pyarray(py)))
}

#[pyclass(frozen, module = "gridford._native")]
pub struct Kernels {
    rule: String,
    grid: Py<PyAny>,
    keywords: Py<PyAny>,
    avoided: Vec<usize>,
    /// What the kernels that have run would warn of.
    #[pyo3(get)]
    notes: Py<PySet>,
}

impl Kernels {
    /// Runs a kernel without the GIL.
    fn run<T: Send>(
        &self,
        py: Python,
        kernel: impl FnOnce(&Chunk) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let (grid, given, caller) = (self.grid.extract(py)?, self.keywords.extract(py)?, Caller::default());
        let found = with_problem(py, &self.rule, &grid, &given, &caller, |problem| {
            let chunk = chunk_of(problem, &grid, &self.avoided)?;
            py.detach(|| kernel(&chunk)).map_err(|error| raised(problem.refusal(error)))
        });
        caller.into_notes().iter().try_for_each(|note| self.notes.bind(py).add(note))?;
        found
    }
}

fn paired((cells, values): (Indices, Floats)) -> PyResult<Vec<Seed>> {
    politely(|| Ok(soft::collect(cells.as_slice()?.iter().copied().zip(values.as_slice()?.iter().copied()))))
}

fn copied<T: Element + Clone>(array: PyReadonlyArray1<T>) -> PyResult<Vec<T>> {
    politely(|| Ok(soft::copy(array.as_slice()?)))
}

#[pymethods]
impl Kernels {
    #[new]
    fn new(
        py: Python,
        rule: String,
        grid: Py<PyAny>,
        keywords: Py<PyAny>,
        avoided: Indices,
    ) -> PyResult<Self> {
        Ok(Self { rule, grid, keywords, avoided: copied(avoided)?, notes: PySet::empty(py)?.unbind() })
    }

    /// The code of each cell's, which is 0 if it has none.
    fn obstacles<'py>(&self, py: Python<'py>, cells: Indices) -> Flat<'py, u8> {
        let cells = cells.as_slice()?;
        let code = |found| OBSTACLES.iter().position(|&it| it == found).expect("a cell has no other") as u8;
        let codes = |chunk: &Chunk| Ok(soft::collect(cells.iter().map(|&cell| code(chunk.obstacle(cell)))));
        Ok(self.run(py, codes)?.into_pyarray(py))
    }

    /// The same for one cell, in words such as "is NoData".
    fn obstacle(&self, py: Python<'_>, cell: usize) -> PyResult<Option<String>> {
        self.run(py, |chunk| Ok(chunk.obstacle(cell).map(|obstacle| obstacle.to_string())))
    }

    fn edge<'py>(&self, py: Python<'py>, is_outer: [bool; 4]) -> Flat<'py, usize> {
        Ok(self.run(py, |chunk| Ok(chunk.edge(is_outer)))?.into_pyarray(py))
    }

    fn with_shore<'py>(&self, py: Python<'py>, mask: Source) -> Flat<'py, usize> {
        let mask = politely(|| mask.mask())?;
        Ok(self.run(py, |chunk| Ok(chunk.with_shore(&mask.grid)))?.into_pyarray(py))
    }

    fn extremes(&self, py: Python<'_>) -> PyResult<Option<(f64, f64)>> {
        self.run(py, |chunk| Ok(chunk.extremes()))
    }

    /// With a `level`, the steps below it.
    fn field<'py>(
        &self,
        py: Python<'py>,
        level: Option<f64>,
        starts: Indices,
        seeds: (Indices, Floats),
    ) -> PyGrid<'py> {
        let (starts, seeds) = (starts.as_slice()?, paired(seeds)?);
        let field = self.run(py, |chunk| match level {
            Some(level) => chunk.steps_below(level, starts, &seeds),
            None => chunk.field(starts, &seeds),
        });
        answer::field(py, field?)
    }

    fn leg<'py>(
        &self,
        py: Python<'py>,
        level: Option<f64>,
        starts: Indices,
        seeds: (Indices, Floats),
        end: usize,
    ) -> PyRecord<'py> {
        let (starts, seeds) = (starts.as_slice()?, paired(seeds)?);
        answer::route(py, self.run(py, |chunk| chunk.leg(level, starts, &seeds, end))?, None, false)
    }

    /// The route along the line that these cells make if they are pulled taut.
    fn taut<'py>(&self, py: Python<'py>, cells: Indices) -> PyRecord<'py> {
        let cells = cells.as_slice()?;
        answer::route(py, self.run(py, |chunk| chunk.taut(cells))?, None, false)
    }

    fn straight<'py>(&self, py: Python<'py>, cells: Indices, value: f64) -> PyRecord<'py> {
        let cells = cells.as_slice()?;
        answer::route(py, self.run(py, |chunk| chunk.straight(cells, value))?, None, false)
    }

    fn outline<'py>(&self, py: Python<'py>, starts: Indices) -> Flat<'py, f64> {
        let starts = starts.as_slice()?;
        Ok(self.run(py, |chunk| chunk.outline(starts))?.into_pyarray(py))
    }

    fn finish<'py>(&self, py: Python<'py>, starts: Indices, on_rim: Floats, as_depth: bool) -> PyGrid<'py> {
        let (starts, on_rim) = (starts.as_slice()?, on_rim.as_slice()?);
        answer::field(py, self.run(py, |chunk| chunk.finish(starts, on_rim, as_depth))?)
    }

    fn doubts<'py>(&self, py: Python<'py>, starts: Indices, field: Floats) -> Flat<'py, bool> {
        let (starts, field) = (starts.as_slice()?, field.as_slice()?);
        Ok(self.run(py, |chunk| chunk.doubts(starts, field))?.into_pyarray(py))
    }

    fn dispel<'py>(
        &self,
        py: Python<'py>,
        field: Floats,
        origins: Indices,
        doubts: PyReadonlyArray1<bool>,
    ) -> Flat<'py, bool> {
        let (field, origins, mut doubts) = (field.as_slice()?, copied(origins)?, copied(doubts)?);
        self.run(py, |chunk| {
            chunk.dispel(field, origins, &mut doubts);
            Ok(())
        })?;
        Ok(doubts.into_pyarray(py))
    }

    fn allows(&self, py: Python<'_>, steps: &Bound<'_, PyAny>) -> PyResult<Vec<bool>> {
        let steps: Vec<(Option<Seed>, Seed)> = politely(|| {
            soft::expect(steps.len()? * 2 * size_of::<(Option<Seed>, Seed)>());
            steps.extract()
        })?;
        self.run(py, |chunk| Ok(steps.into_iter().map(|(from, to)| chunk.allows(from, to)).collect()))
    }
}
