//! A matrix, by one search for each row, side by side.
//!
//! A search ends when its sites are known. Where the way back is as good as the way there, a row leaves out the sites
//! that have had their turn, and is mirrored. The outermost go first, so that those that remain lie ever closer together.
//!
//! Memory is one search for each thread, and the matrix.

use super::Query;
use super::hooks::RuleHooks;
use super::locate::PlaceFinder;
use crate::cell::{Cell, Shape};
use crate::error::Error;
use crate::matrix::Matrix;
use crate::place::Role;
use crate::proof::matrix::check_row;
use crate::rules::{Definition, Symmetry, Task, limit};
use crate::runtime::{interrupt, parallel, soft};

pub(super) fn matrix<R: RuleHooks>(
    rule: &R,
    cache: &R::Cache,
    mut finder: PlaceFinder<R>,
    query: &Query,
    before_proof: &dyn Fn(),
) -> Result<Matrix, Error> {
    let (shape, max) = (rule.grid().shape(), limit(rule, query.max)?);
    let places = query.starts.as_ref().ok_or(Error::NoPlace(Role::Start))?;
    let starts = finder.locate(places, Role::Start)?;
    let goals = match &query.goals {
        Some(goals) => finder.locate(goals, Role::Goal)?,
        // The user has been told of those snaps.
        None => finder.with_own_snaps().locate(places, Role::Goal)?,
    };
    let (starts, goals) = (starts.sites(), goals.sites());
    let middles = |sites: &[&[usize]]| soft::collect(sites.iter().map(|cells| middle(shape, cells)));
    let (start_cells, width) = (middles(&starts), goals.len());
    let is_mirrored = rule.symmetry() == Symmetry::Exact && starts == goals;
    let turns = if is_mirrored { outermost_first(&start_cells) } else { soft::collect(0..starts.len()) };
    let task = |row: usize| Task { starts: soft::copy(starts[row]), max };
    let threads = parallel::up_to(starts.len());

    let mut values = soft::filled(starts.len().saturating_mul(width), f64::NAN);
    let mut rows = soft::collect(values.chunks_mut(width));
    let in_turn = turns.iter().enumerate().map(|(turn, &row)| (turn, row, std::mem::take(&mut rows[row])));
    parallel::map(threads, in_turn.filter(|&(_, row, _)| !starts[row].is_empty()), |(turn, row, values)| {
        interrupt::poll();
        let columns = if is_mirrored { soft::copy(&turns[turn..]) } else { soft::collect(0..width) };
        let sites = soft::collect(columns.iter().map(|&column| goals[column]));
        for (column, value) in columns.into_iter().zip(rule.values_at(cache, &task(row), &sites)) {
            values[column] = value.unwrap_or(f64::NAN);
        }
    });
    for (turn, &row) in turns.iter().enumerate().filter(|_| is_mirrored) {
        turns[turn..].iter().for_each(|&other| values[other * width + row] = values[row * width + other]);
    }

    if query.verify {
        before_proof();
        let proofs = parallel::map(threads, values.chunks(width).enumerate(), |(row, values)| {
            let task = task(row);
            if task.starts.is_empty() {
                return check_row(&rule.definition(), max, |_| None, &goals, values);
            }
            let field = rule.whole_field(cache, &task);
            rule.prove(&task, &field, None)?;
            check_row(&rule.definition(), max, |cell| field.get(cell), &goals, values)
        });
        proofs.into_iter().collect::<Result<(), _>>()?;
    }
    Ok(Matrix {
        starts: start_cells,
        goals: middles(&goals),
        verified: query.verify,
        snaps: finder.into_snaps(),
        values,
        has_same_sites: query.goals.is_none(),
        symmetry: rule.symmetry(),
        higher_is_better: rule.definition().is_better(1.0, 0.0),
    })
}

fn outermost_first(sites: &[Option<Cell>]) -> Vec<usize> {
    let squared = squared_from_the_centroid(sites.iter().flatten().copied());
    let distance = |site: usize| sites[site].map_or(0.0, &squared);
    let mut turns = soft::collect(0..sites.len());
    turns.sort_unstable_by(|&a, &b| distance(b).total_cmp(&distance(a)).then(a.cmp(&b)));
    turns
}

/// The one of `cells` that is nearest to their centroid.
pub(crate) fn middle(shape: Shape, cells: &[usize]) -> Option<Cell> {
    let cells = cells.iter().map(|&cell| shape.cell(cell));
    let squared = squared_from_the_centroid(cells.clone());
    cells.min_by(|&a, &b| squared(a).total_cmp(&squared(b)))
}

fn squared_from_the_centroid(cells: impl Iterator<Item = Cell>) -> impl Fn(Cell) -> f64 {
    let add = |[rows, cols, count]: [f64; 3], cell: Cell| {
        [rows + cell.row as f64, cols + cell.col as f64, count + 1.0]
    };
    let [rows, cols, count] = cells.fold([0.0; 3], add);
    move |cell| {
        let (down, right) = (cell.row as f64 - rows / count, cell.col as f64 - cols / count);
        down * down + right * right
    }
}
