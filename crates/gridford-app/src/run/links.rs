//! Keeps what the outputs need of many routes.

use gridford::{Field, FieldValues};

use crate::options::Output;
use crate::prelude::*;
use crate::problem::{Connections, NetworkLink, Problem};
use crate::report::Finding;

pub(super) struct LinkKeeper<'p> {
    problem: &'p Problem<'p>,
    links: Vec<NetworkLink>,
    /// For each cell, the routes through it.
    density: Option<Vec<i32>>,
}

impl<'p> LinkKeeper<'p> {
    pub fn new(problem: &'p Problem<'p>) -> Self {
        let (grid, wants_density) = (&problem.raster().grid, problem.inputs.manifest.wants(Output::Density));
        let none = |cell| if grid.get(cell).is_some() { 0 } else { -1 };
        let density = wants_density.then(|| {
            let mut counts = soft::with_capacity(grid.rows() * grid.cols());
            counts.extend(cells_of(grid.rows(), grid.cols()).map(none));
            counts
        });
        Self { problem, links: Vec::new(), density }
    }

    /// Adds a route to the density. It counts once in a cell to which it comes back.
    pub fn count(&mut self, route: &Route) {
        let Some(counts) = &mut self.density else { return };
        let cols = self.problem.raster().grid.cols();
        let mut cells = soft::collect(route.cells().iter().map(|cell| cell.row * cols + cell.col));
        cells.sort_unstable();
        cells.dedup();
        cells.into_iter().for_each(|cell| counts[cell] = counts[cell].max(0).saturating_add(1));
    }

    /// Gives `link` what was found for it, if anything was.
    pub fn keep(&mut self, mut link: NetworkLink, finding: Option<&Finding>) {
        soft::expect(link.ends.iter().chain(&link.name).map(|text| text.len() + size_of::<String>()).sum());
        if let Some(Finding { answer: Answer { route: Some(route), .. }, tide, .. }) = finding {
            let has_cells = !route.cells().is_empty();
            (link.value, link.metres) =
                (route.value(), has_cells.then(|| self.problem.length(route)).flatten());
            if self.problem.inputs.manifest.wants_any(&[Output::Route, Output::Picture]) {
                soft::expect(2 * size_of_val(route.cells()));
                (link.route, link.stamps) =
                    (route.clone(), tide.as_ref().and_then(|tide| tide.stamps(route)));
            }
        }
        self.links.soft_push(link);
    }

    pub fn finish(self) -> Connections {
        let (rows, cols) = self.problem.raster().size();
        let field = |counts| Field::new(rows, cols, FieldValues::I32(counts)).expect("each cell has a count");
        Connections { matrix: None, links: self.links, density: self.density.map(field) }
    }
}

/// How many cells a journey's route is likely to have.
pub(super) fn likely_cells(problem: &Problem) -> usize {
    let (rows, cols) = problem.raster().size();
    if problem.inputs.journey.no_route { 0 } else { rows.max(cols) }
}
