//! The kernels of one chunk. See [`Chunk`] for what each does.

use std::num::NonZeroUsize;

use gridford::Error;
use gridford::internal::chunk::{Chunk, Seed, Setting};
use gridford::internal::soft;
use gridford_app::problem::Problem;
use numpy::{Element, IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PySet};

use crate::answer::{self, RouteParts};
use crate::keywords::Keywords;
use crate::request::with_request;
use crate::source::{Part, Source};
use crate::wording::{Warnings, politely, raised};

type Cells<'py> = PyReadonlyArray1<'py, usize>;
type Numbers<'py> = PyReadonlyArray1<'py, f64>;

/// Hands `work` the problem. What its loading would warn of goes to `warnings`.
pub fn with_problem<'py, T>(
    rule: &str,
    grid: &Bound<'py, PyAny>,
    given: &Keywords<'py>,
    warnings: &Warnings,
    work: impl FnOnce(&Problem) -> PyResult<T>,
) -> PyResult<T> {
    with_request(rule, grid, given, |request| {
        work(&grid.py().detach(|| gridford_app::load(request, warnings)).map_err(raised)?)
    })
}

pub fn chunk_of<'p>(problem: &'p Problem, part: Part, avoided: &[usize]) -> PyResult<Chunk<'p>> {
    let rule = problem.in_chunks().ok_or_else(|| PyValueError::new_err("this rule cannot run in chunks"))?;
    let setting = Setting {
        corner: part.0.into(),
        cols: part.1.1,
        max: problem.inputs.max(),
        // Dask gives each core a task of its own.
        threads: problem.inputs.journey.threads.unwrap_or(NonZeroUsize::MIN),
    };
    Ok(Chunk::new(rule, avoided, setting))
}

#[pyfunction]
pub fn marked<'py>(mask: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray1<usize>>> {
    politely(|| {
        let source = Source::new(mask)?;
        let raster = source.mask("mask")?;
        Ok(mask.py().detach(|| gridford::internal::chunk::marked(&raster.grid)).into_pyarray(mask.py()))
    })
}

#[pyclass(frozen, module = "gridford._native")]
pub struct Kernels {
    rule: String,
    keywords: Py<PyDict>,
    grid: Py<PyAny>,
    avoided: Vec<usize>,
    /// What the kernels that have run would warn of.
    #[pyo3(get)]
    notes: Py<PySet>,
}

impl Kernels {
    /// Runs a kernel without the GIL.
    fn run<T: Send>(
        &self,
        py: Python<'_>,
        kernel: impl FnOnce(&Chunk) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let (given, grid) = (Keywords::new(self.keywords.bind(py))?, self.grid.bind(py));
        let part = grid.get_item(3)?.extract()?;
        let warnings = Warnings::default();
        let found = politely(|| {
            with_problem(&self.rule, grid, &given, &warnings, |problem| {
                let chunk = chunk_of(problem, part, &self.avoided)?;
                py.detach(|| kernel(&chunk)).map_err(|error| raised(problem.refusal(error)))
            })
        });
        warnings.into_texts().iter().try_for_each(|note| self.notes.bind(py).add(note))?;
        found
    }
}

fn paired((cells, values): (Cells, Numbers)) -> PyResult<Vec<Seed>> {
    politely(|| Ok(soft::collect(cells.as_slice()?.iter().copied().zip(values.as_slice()?.iter().copied()))))
}

fn copied<T: Element + Clone>(array: PyReadonlyArray1<T>) -> PyResult<Vec<T>> {
    politely(|| Ok(soft::copy(array.as_slice()?)))
}

#[pymethods]
impl Kernels {
    #[new]
    fn new(
        rule: String,
        keywords: Bound<'_, PyDict>,
        grid: Py<PyAny>,
        slowdown: Option<Py<PyAny>>,
        avoided: Cells,
    ) -> PyResult<Self> {
        let keywords = keywords.copy()?;
        keywords.set_item("slowdown", slowdown)?;
        let notes = PySet::empty(keywords.py())?.unbind();
        Ok(Self { rule, keywords: keywords.unbind(), grid, avoided: copied(avoided)?, notes })
    }

    fn usable<'py>(&self, py: Python<'py>, cells: Cells) -> PyResult<Bound<'py, PyArray1<bool>>> {
        let cells = cells.as_slice()?;
        let usable =
            self.run(py, |chunk| Ok(soft::collect(cells.iter().map(|&cell| chunk.obstacle(cell).is_none()))));
        Ok(usable?.into_pyarray(py))
    }

    /// In words, such as "is NoData".
    fn obstacles(&self, py: Python<'_>, cells: Cells) -> PyResult<Vec<Option<String>>> {
        let cells = cells.as_slice()?;
        self.run(py, |chunk| Ok(cells.iter().map(|&cell| Some(chunk.obstacle(cell)?.to_string())).collect()))
    }

    fn edge<'py>(&self, py: Python<'py>, is_outer: [bool; 4]) -> PyResult<Bound<'py, PyArray1<usize>>> {
        Ok(self.run(py, |chunk| Ok(chunk.edge(is_outer)))?.into_pyarray(py))
    }

    fn with_shore<'py>(&self, mask: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray1<usize>>> {
        politely(|| {
            let (py, source) = (mask.py(), Source::new(mask)?);
            let mask = source.mask("mask")?;
            Ok(self.run(py, |chunk| Ok(chunk.with_shore(&mask.grid)))?.into_pyarray(py))
        })
    }

    fn extremes(&self, py: Python<'_>) -> PyResult<Option<(f64, f64)>> {
        self.run(py, |chunk| Ok(chunk.extremes()))
    }

    /// With a `level`, the steps below it.
    fn field<'py>(
        &self,
        py: Python<'py>,
        level: Option<f64>,
        starts: Cells,
        seeds: (Cells, Numbers),
    ) -> PyResult<Bound<'py, PyAny>> {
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
        starts: Cells,
        seeds: (Cells, Numbers),
        end: usize,
    ) -> PyResult<RouteParts<'py>> {
        let (starts, seeds) = (starts.as_slice()?, paired(seeds)?);
        answer::route(py, self.run(py, |chunk| chunk.leg(level, starts, &seeds, end))?, None, false, None)
    }

    fn outline<'py>(&self, py: Python<'py>, starts: Cells) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let starts = starts.as_slice()?;
        Ok(self.run(py, |chunk| chunk.outline(starts))?.into_pyarray(py))
    }

    fn finish<'py>(
        &self,
        py: Python<'py>,
        starts: Cells,
        on_rim: Numbers,
        as_depth: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (starts, on_rim) = (starts.as_slice()?, on_rim.as_slice()?);
        answer::field(py, self.run(py, |chunk| chunk.finish(starts, on_rim, as_depth))?)
    }

    fn doubts<'py>(
        &self,
        py: Python<'py>,
        starts: Cells,
        field: Numbers,
    ) -> PyResult<Bound<'py, PyArray1<bool>>> {
        let (starts, field) = (starts.as_slice()?, field.as_slice()?);
        Ok(self.run(py, |chunk| chunk.doubts(starts, field))?.into_pyarray(py))
    }

    fn dispel<'py>(
        &self,
        py: Python<'py>,
        field: Numbers,
        origins: Cells,
        doubts: PyReadonlyArray1<bool>,
    ) -> PyResult<Bound<'py, PyArray1<bool>>> {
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
