//! The kernels of one chunk. See [`Chunk`] for what each does.

use std::num::NonZeroUsize;

use gridford::internal::chunk::{self, Chunk, Seed, Setting, WindowClaims};
use gridford::{Error, Obstacle};
use gridford_app::Request;
use gridford_app::problem::Problem;
use numpy::{Element, IntoPyArray, PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::types::PySet;

use super::held_field::HeldField;
use crate::answer::{self, PyGrid, PyRecord, record};
use crate::caller::Caller;
use crate::prelude::*;
use crate::request::with_request;

type Indices<'py> = PyReadonlyArray1<'py, usize>;
type PackedClaims<'py> = PyReadonlyArray1<'py, u64>;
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
    work: impl FnOnce(&mut Problem) -> PyResult<T>,
) -> PyResult<T> {
    let load =
        |request: Request| work(&mut py.detach(|| gridford_app::load(request, caller)).map_err(raised)?);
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

/// `count` cells that hold 0, but for those of each run, which hold its number. Later runs win.
#[pyfunction]
pub fn painted<'py>(
    py: Python<'py>,
    count: usize,
    firsts: Indices,
    ends: Indices,
    numbers: PyReadonlyArray1<i32>,
) -> Flat<'py, i32> {
    politely(|| {
        let mut cells = soft::zeros(count);
        for ((&first, &end), &number) in
            firsts.as_slice()?.iter().zip(ends.as_slice()?).zip(numbers.as_slice()?)
        {
            cells[first..end].fill(number);
        }
        Ok(cells.into_pyarray(py))
    })
}

/// Whether this machine can spare so many bytes, as far as is known.
#[pyfunction]
pub fn is_free(bytes: usize) -> bool {
    gridford_io::internal::is_free(bytes)
}

#[pyclass(frozen, module = "gridford._native")]
pub struct Kernels {
    rule: String,
    grid: Py<PyAny>,
    keywords: Py<PyAny>,
    avoided: Vec<usize>,
    /// A grid that numbers the cells to be burnt from 1, and the value for each number.
    burnt: Option<(Py<PyAny>, Py<PyArray1<f64>>)>,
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
            if let Some((numbers, values)) = &self.burnt {
                let (numbers, values): (Source, _) = (numbers.extract(py)?, values.bind(py).try_readonly()?);
                let numbers = numbers.raster("burn", &Default::default())?;
                problem.inputs.burn_chunk(&numbers.grid, values.as_slice()?).map_err(raised)?;
            }
            let problem = &*problem;
            let chunk = chunk_of(problem, &grid, &self.avoided)?;
            py.detach(|| kernel(&chunk)).map_err(|error| raised(problem.refusal(error)))
        });
        caller.into_notes().iter().try_for_each(|note| self.notes.bind(py).add(note))?;
        found
    }
}

fn paired<T: Element + Copy>((cells, values): (Indices, PyReadonlyArray1<T>)) -> PyResult<Vec<(usize, T)>> {
    politely(|| Ok(soft::collect(cells.as_slice()?.iter().copied().zip(values.as_slice()?.iter().copied()))))
}

fn unpaired<A: Copy, B: Copy>(pairs: &[(A, B)]) -> (Vec<A>, Vec<B>) {
    (soft::collect(pairs.iter().map(|pair| pair.0)), soft::collect(pairs.iter().map(|pair| pair.1)))
}

fn copied<T: Element + Clone>(array: PyReadonlyArray1<T>) -> PyResult<Vec<T>> {
    politely(|| Ok(soft::copy(array.as_slice()?)))
}

#[pymethods]
impl Kernels {
    #[new]
    #[pyo3(signature = (rule, grid, keywords, avoided, burnt=None))]
    fn new(
        py: Python,
        rule: String,
        grid: Py<PyAny>,
        keywords: Py<PyAny>,
        avoided: Indices,
        burnt: Option<(Py<PyAny>, Py<PyArray1<f64>>)>,
    ) -> PyResult<Self> {
        Ok(Self { rule, grid, keywords, avoided: copied(avoided)?, burnt, notes: PySet::empty(py)?.unbind() })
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

    fn with_shore<'py>(&self, py: Python<'py>, mask: Source) -> PyRecord<'py> {
        let mask = politely(|| mask.mask())?;
        let (cells, values) = self.run(py, |chunk| Ok(unpaired(&chunk.with_shore(&mask.grid))))?;
        record!(py, { cells: cells.into_pyarray(py), values: values.into_pyarray(py) })
    }

    fn extremes(&self, py: Python<'_>) -> PyResult<Option<(f64, f64)>> {
        self.run(py, |chunk| Ok(chunk.extremes()))
    }

    /// With a `level`, the steps below it. It uses up any `earlier` field, which comes with the cells to wake.
    #[pyo3(signature = (level, starts, seeds, earlier=None))]
    fn field(
        &self,
        py: Python,
        level: Option<f64>,
        starts: Indices,
        seeds: (Indices, Floats),
        earlier: Option<(PyRefMut<HeldField>, Indices)>,
    ) -> PyResult<HeldField> {
        let (starts, seeds) = (starts.as_slice()?, paired(seeds)?);
        let earlier =
            earlier.map(|(mut held, woken)| PyResult::Ok((held.take()?, copied(woken)?))).transpose()?;
        let field = self.run(py, |chunk| match (level, earlier) {
            (Some(level), _) => chunk.steps_below(level, starts, &seeds),
            (None, Some((earlier, woken))) => chunk.resumed(earlier, starts, &seeds, &woken),
            (None, None) => chunk.field(starts, &seeds),
        });
        field.map(HeldField::from)
    }

    fn claims<'py>(
        &self,
        py: Python<'py>,
        field: PyRef<HeldField>,
        starts: (Indices, PyReadonlyArray1<i32>),
        given: (Indices, PackedClaims),
    ) -> PyRecord<'py> {
        let (field, starts, given) = (field.get()?, paired(starts)?, paired(given)?);
        let WindowClaims { claims, are_used, plateaus } =
            self.run(py, |chunk| chunk.claims(field, &starts, &given))?;
        let (levels, digests) = politely(|| Ok(unpaired(&plateaus)))?;
        record!(py, {
            claims: answer::array(py, field.rows(), field.cols(), claims)?,
            are_used: are_used.into_pyarray(py),
            levels: levels.into_pyarray(py),
            digests: digests.into_pyarray(py),
        })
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

    fn finish<'py>(
        &self,
        py: Python<'py>,
        starts: Indices,
        on_perimeter: Floats,
        as_depth: bool,
    ) -> PyGrid<'py> {
        let (starts, on_perimeter) = (starts.as_slice()?, on_perimeter.as_slice()?);
        answer::field(py, self.run(py, |chunk| chunk.finish(starts, on_perimeter, as_depth))?)
    }

    fn doubts<'py>(&self, py: Python<'py>, starts: Indices, field: Floats) -> Flat<'py, bool> {
        let (starts, field) = (starts.as_slice()?, field.as_slice()?);
        Ok(self.run(py, |chunk| chunk.doubts(starts, field))?.into_pyarray(py))
    }

    fn doubted_claims<'py>(
        &self,
        py: Python<'py>,
        starts: (Indices, PyReadonlyArray1<i32>),
        field: Floats,
        claims: PackedClaims,
    ) -> Flat<'py, bool> {
        let (starts, field, claims) = (paired(starts)?, field.as_slice()?, claims.as_slice()?);
        Ok(self.run(py, |chunk| chunk.doubted_claims(&starts, field, claims))?.into_pyarray(py))
    }

    fn dispel<'py>(
        &self,
        py: Python<'py>,
        field: Floats,
        claims: Option<PackedClaims>,
        origins: Indices,
        doubts: PyReadonlyArray1<bool>,
    ) -> Flat<'py, bool> {
        let (field, origins, mut doubts) = (field.as_slice()?, copied(origins)?, copied(doubts)?);
        let claims = claims.as_ref().map(|claims| claims.as_slice()).transpose()?;
        self.run(py, |chunk| {
            chunk.dispel((field, claims), origins, &mut doubts);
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
