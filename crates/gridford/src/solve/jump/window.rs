//! A short journey on a large grid, solved in a window around its ends.
//!
//! The window's rim is as wide as a jump, so a route that leaves must stand on it. Such a route needs as many jumps as it
//! takes to reach the rim from the start, and from the goal, together. If that is no fewer than the window's own route
//! has, and it would also walk further, then the window's route is the very one that the whole grid gives.
//!
//! Between patches that both reach the rim, that shows nothing. There the `adjacency` bounds the jumps instead.

use std::ops::Range;

use super::cache::JumpCache;
use super::footprint::Footprint;
use super::route;
use super::search::count;
use super::walked::Walking;
use crate::answer::Route;
use crate::cell::{Cell, Shape};
use crate::grid::{Float, Grid, Values};
use crate::rules::{Jump, JumpGap, Task};
use crate::runtime::soft;
use crate::solve::{UNREACHED, max_count};

/// The rows and columns from an end to the first window's rim, beside one jump.
const FIRST_MARGIN: usize = if cfg!(test) { 1 } else { 16 };
/// Ends that are further apart than this are seldom settled in a window.
const FARTHEST: usize = 64;
/// A window takes several times as long for a cell as the whole grid does, so it must be so many times smaller.
const SMALLER: usize = if cfg!(test) { 1 } else { 16 };

struct JumpWindow {
    rows: Range<usize>,
    cols: Range<usize>,
    /// What the rim leaves of the window, in its own rows and columns. There is none along the grid's sides.
    inner: [Range<usize>; 2],
}

/// `None` unless a window settles it.
pub(super) fn journey(
    rule: &Jump,
    cache: &JumpCache,
    task: &Task,
    goals: &[usize],
    wants_cells: bool,
) -> Option<Route> {
    let (shape, &[start], &[goal]) = (rule.grid.shape(), &task.starts[..], goals) else { return None };
    let ends @ [start, goal] = [start, goal].map(|cell| shape.cell(cell));
    let is_alike_all_over = rule.walls.is_none()
        && rule.ledges.limited().is_none()
        && rule.links.is_empty()
        && (matches!(rule.gap, JumpGap::Cells(_)) || rule.grid.lengths().everywhere(0).is_some());
    if !is_alike_all_over || start.row.abs_diff(goal.row).max(start.col.abs_diff(goal.col)) > FARTHEST {
        return None;
    }
    let footprint = Footprint::widest(rule, shape);
    let reach = footprint.rows().max(footprint.cols()).max(1);
    let patches = cache.patches(&footprint);
    let mut margin = FIRST_MARGIN + reach;
    loop {
        let window = JumpWindow::around(shape, ends, margin, reach);
        if window.shape().cells() * SMALLER >= shape.cells() {
            if margin > FIRST_MARGIN + reach {
                cache.note_a_miss(rule, &footprint);
            }
            return None;
        }
        let grid = if rule.grid.fits_f32() { window.cut::<f32>(rule) } else { window.cut::<f64>(rule) };
        let (within, cache) = (Jump { grid, ..rule.clone() }, JumpCache::default());
        let [from, to] = ends.map(|end| window.index(end));
        let task = Task { starts: vec![from], max: task.max };
        let mut route = match wants_cells {
            true => route::find(&within, &cache, &task, &[to], Walking::Least),
            false => Route::bare(count(&within, &cache, &task, &[], &[to], false).at_goal.map(f64::from)),
        };

        // No route that leaves may have fewer jumps than this.
        let jumps = route.value.map_or(i64::from(max_count(&task)) + 1, |jumps| jumps as i64);
        let is_least = || {
            patches.is_some_and(|patches| patches.rules_out_fewer(ends, jumps)) || {
                let out = window.jumps_to_the_rim(&within, &cache, from, jumps);
                out + window.jumps_to_the_rim(&within, &cache, to, jumps - out) >= jumps
            }
        };
        // No step or jump of a route goes further than this, in all. One that leaves goes twice the margin.
        let covered = route.cells.len() + route.value.map_or(0, |jumps| jumps as usize * (reach - 1));
        if (!wants_cells || covered <= 2 * margin) && (jumps == 0 || is_least()) {
            for cell in &mut route.cells {
                *cell = Cell { row: cell.row + window.rows.start, col: cell.col + window.cols.start };
            }
            return Some(route);
        }
        margin *= 2;
    }
}

impl JumpWindow {
    fn around(shape: Shape, [one, other]: [Cell; 2], margin: usize, reach: usize) -> Self {
        let along = |one: usize, other: usize, count: usize| {
            let whole =
                one.min(other).saturating_sub(margin + reach)..count.min(one.max(other) + margin + reach + 1);
            let rims = [whole.start > 0, whole.end < count].map(|is_cut| usize::from(is_cut) * reach);
            (whole.clone(), rims[0]..whole.len() - rims[1])
        };
        let (rows, cols) = (along(one.row, other.row, shape.rows), along(one.col, other.col, shape.cols));
        Self { rows: rows.0, cols: cols.0, inner: [rows.1, cols.1] }
    }

    fn shape(&self) -> Shape {
        Shape::new(self.rows.len(), self.cols.len())
    }

    fn index(&self, cell: Cell) -> usize {
        self.shape().index(Cell { row: cell.row - self.rows.start, col: cell.col - self.cols.start })
    }

    fn cut<F: Float>(&self, rule: &Jump) -> Grid<'static>
    where
        Values<'static>: From<Vec<F>>,
    {
        let firsts = self.rows.clone().map(|row| row * rule.grid.cols() + self.cols.start);
        firsts.clone().for_each(|first| rule.grid.prefetch(first..first + self.cols.len()));
        let mut values = soft::filled(self.shape().cells(), F::NAN);
        firsts.zip(values.chunks_mut(self.cols.len())).for_each(|(first, line)| rule.grid.read(first, line));
        let grid = Grid::new(self.rows.len(), self.cols.len(), values).expect("it is smaller than the whole");
        match rule.grid.spacing().filter(|_| matches!(rule.gap, JumpGap::Metres(_))) {
            Some(spacing) => grid
                .with_spacing(&spacing.of_part(self.rows.clone(), self.cols.start))
                .expect("it suits the whole"),
            None => grid,
        }
    }

    /// The fewest from a cell, or `most` if that is less.
    fn jumps_to_the_rim(&self, rule: &Jump, cache: &JumpCache, from: usize, most: i64) -> i64 {
        if most <= 0 {
            return 0;
        }
        let task = Task { starts: vec![from], max: (most - 1) as f64 };
        let (counts, [rows, cols]) = (count(rule, cache, &task, &[], &[], true).counts, &self.inner);
        // As a number with no sign, "unreached" is greater than any count.
        let least_of =
            |counts: &[i32]| counts.iter().fold(UNREACHED as u32, |least, &count| least.min(count as u32));
        let on_the_rim =
            counts.chunks(self.cols.len()).enumerate().map(|(row, line)| match rows.contains(&row) {
                true => least_of(&line[..cols.start]).min(least_of(&line[cols.end..])),
                false => least_of(line),
            });
        on_the_rim.map(i64::from).fold(most, i64::min)
    }
}
