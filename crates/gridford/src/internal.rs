//! What gridford's own command line and Python package need beyond the library's interface.
//!
//! None of it is promised: it may change in any release.

use std::sync::Arc;

use crate::cell::Shape;
use crate::{Cell, Error, Grid, Mask, Passage, Prepared, Query, Route};

pub use crate::grid::{Parallelogram, Vantage, runs};
pub use crate::patches::{GroundRun, PatchGap, PatchGraph};
pub use crate::place::NamedCell;
pub use crate::query::burn::burnt;
pub use crate::query::point::{PointPlace, no_usable_cell};
pub use crate::query::workload::share_searched;
pub use crate::rules::Ledges;
pub use crate::runtime::parallel::SPACE_PER_THREAD;

/// Kernels for a grid that is held in chunks.
pub mod chunk {
    pub use crate::chunk::{Chunk, ChunkRule, Join, Seed, Setting, marked};
    pub use crate::query::corridor::with_allowance;
    pub use crate::solve::WindowClaims;
}

/// Large buffers on huge pages, which fail softly too, and their reuse.
pub mod memory {
    pub use crate::runtime::memory::{Pool, with_room, zeros};
}

/// Allocations that fail with [`Error::OutOfMemory`].
pub mod soft {
    pub use crate::runtime::soft::{
        Grow, Shortage, catch, collect, consult, copy, expect, filled, reserve_exact, resume, with_capacity,
        zeros,
    };
}

/// The length of the move from a cell by so many rows and columns, if there is such a move.
pub fn step_length(grid: &Grid, from: Cell, offset: (isize, isize)) -> Option<f64> {
    grid.lengths().of_step(from, offset)
}

/// The least value and the greatest, unless all is NoData. It is far quicker than [`Grid::summary`].
///
/// ```
/// use gridford::internal::extremes;
///
/// let grid = gridford::Grid::new(1, 3, vec![3, -9999, 5])?;
/// assert_eq!(extremes(&grid), Some((-9999.0, 5.0)));
/// assert_eq!(extremes(&grid.with_nodata(-9999.0)), Some((3.0, 5.0)));
/// # Ok::<(), gridford::Error>(())
/// ```
pub fn extremes(grid: &Grid) -> Option<(f64, f64)> {
    grid.extremes()
}

/// The first cell that holds less than 0, and its value.
pub fn first_negative(grid: &Grid) -> Option<(Cell, f64)> {
    grid.first_negative()
}

/// The `cells` of one line or polygon of a `layer`, which ascend.
///
/// As a start it is numbered as a point is. It need have no usable cell, if another of its layer has.
pub fn site_mask(name: String, layer: Arc<str>, (rows, cols): (usize, usize), cells: Vec<u32>) -> Mask {
    Mask::of_site(name, layer, Shape::new(rows, cols), cells)
}

/// The spacing that a grid was given.
pub fn spacing<'g>(grid: &'g Grid) -> Option<&'g crate::Spacing> {
    grid.spacing()
}

/// The metres on the ellipsoid between two longitudes and latitudes.
pub fn geodesic([lon, lat]: [f64; 2], [other_lon, other_lat]: [f64; 2]) -> f64 {
    crate::grid::geodesic::metres(lat, other_lat, (other_lon - lon).abs())
}

/// The area of a cell, and how many cells in a row have it, beginning with that one.
pub fn area_from(grid: &Grid, cell: Cell) -> (f64, usize) {
    grid.lengths().area_from(cell)
}

/// The spacing of these `rows` of a grid, from this column on.
pub fn part_of(whole: &crate::Spacing, rows: std::ops::Range<usize>, first_col: usize) -> crate::Spacing {
    whole.of_part(rows, first_col)
}

/// The patches of a rule that jumps, and the gaps between them.
pub fn patch_graph(prepared: &Prepared) -> Result<PatchGraph, Error> {
    prepared.patch_graph()
}

/// The indices of the cells of some walls, in any order.
pub fn wall_cells(rule: &crate::Jump) -> Result<Vec<usize>, Error> {
    crate::query::locate::all_cells(rule, &rule.wall_places, crate::Role::Wall)
}

/// The parts of an answer that take memory in line with the grid.
#[expect(missing_docs)]
#[derive(Clone, Copy, Default)]
pub struct Asked {
    pub journey: bool,
    pub field: bool,
    pub ends: bool,
    pub proof: bool,
    pub nearest: bool,
    pub corridor: bool,
    pub directions: bool,
    pub depth: bool,
    pub last_safe: bool,
}

/// What a query asks for.
pub fn asked_by(query: &Query) -> Asked {
    Asked {
        journey: query.starts.is_some() && query.goals.is_some(),
        field: query.solves_the_field(),
        ends: query.keep_ends,
        proof: query.verify,
        nearest: query.nearest,
        corridor: query.corridor,
        directions: query.directions,
        depth: query.depth,
        last_safe: query.last_safe,
    }
}

/// Makes a rule call `announce` each time that a solve is done and its proof begins.
pub fn before_proof(prepared: Prepared, announce: impl Fn() + Send + Sync + 'static) -> Prepared {
    prepared.before_proof(announce)
}

/// As [`Passage::latest_passage`], where `prepare` gives each trial its threads and its interruption. Only legs come
/// with their route.
pub fn latest_departure(
    rule: &Passage,
    query: &Query,
    arrive_by: f64,
    prepare: impl for<'p> Fn(&'p Passage<'p>) -> Result<Prepared<'p>, Error>,
) -> Result<Option<(f64, Option<Route>)>, Error> {
    rule.latest_departure_by(query, arrive_by, &prepare)
}

/// Makes a rule keep to the legs of a route that it gave for the same places, and only time them anew.
pub fn along<'g>(rule: Passage<'g>, route: &Route) -> Passage<'g> {
    rule.along(route)
}

/// Lets a field that is kept beside a journey stop at the journey's value, or at `least` if that is more. It is
/// only drawn, so it is not proven.
pub fn with_a_backdrop(mut query: Query, least: f64) -> Query {
    query.backdrop = Some(least);
    query
}

/// Says that a query is one of so many `journeys` with the same starts. Where that is quicker, neighbours among those of
/// [`Prepared::solve_all`] then share a search.
pub fn in_company(mut query: Query, journeys: usize) -> Query {
    query.company = journeys;
    query
}

/// Says that a query is among journeys whose searches, unaided, would cover the grid about `workload` times. The rule then
/// prepares as much as they repay. All the queries of one [`Prepared`] must give the same number.
pub fn among(mut query: Query, workload: f64) -> Query {
    query.workload = Some(workload);
    query
}

/// The sites of a grid's mask, one for each of its values, in ascending order. A line or polygon has none.
pub fn sites_of_mask(mask: &Mask) -> Vec<(f64, Mask)> {
    let mut entries = soft::collect(mask.entries().filter(|_| mask.layer().is_none()));
    entries.sort_unstable_by(|a, b| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0)));
    let layer = Arc::<str>::from(mask.to_string());
    soft::collect(entries.chunk_by(|a, b| a.1 == b.1).map(|entries| {
        let (value, cells) = (entries[0].1, soft::collect(entries.iter().map(|entry| entry.0 as u32)));
        soft::expect(size_of::<Query>() + layer.len());
        (value, Mask::of_site(format!("{layer} (value {value})"), layer.clone(), mask.shape(), cells))
    }))
}

/// Whether a cell is one of a mask's.
pub fn mask_holds(mask: &Mask, cell: Cell) -> bool {
    mask.shape().contains(cell) && mask.holds(mask.shape().index(cell))
}

/// Row by row.
pub fn cells_of_mask(mask: &Mask) -> impl Iterator<Item = Cell> {
    mask.cells().map(|cell| mask.shape().cell(cell))
}

/// The cell of a mask that is nearest to its centroid.
pub fn middle_of(mask: &Mask) -> Option<Cell> {
    crate::query::between_sites::middle(mask.shape(), &soft::collect(mask.cells()))
}

/// Whether a query that is [`in_company`] is answered by a search that it shares.
pub fn shares_a_search(rule: &Prepared, query: &Query) -> bool {
    rule.shares_a_search(query)
}
