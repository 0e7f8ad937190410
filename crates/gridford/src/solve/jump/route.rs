//! A route, traced from its start along the counts and the steps of walking that are left.

use super::cache::JumpCache;
use super::footprint::Footprint;
use super::search::count;
use super::walked::{WalkSearch, Walking};
use crate::answer::Route;
use crate::cell::Cell;
use crate::rules::{Jump, Task};
use crate::runtime::interrupt::Meter;
use crate::runtime::soft::Grow;

/// Where it makes no odds, it walks before it jumps, and takes the shortest jump.
pub(super) fn find(rule: &Jump, cache: &JumpCache, task: &Task, goals: &[usize], walking: Walking) -> Route {
    cache.keep_ground();
    let counted = count(rule, cache, task, &[], goals, true);
    let Some(jumps) = counted.at_goal else { return Route::default() };
    let (start, walked) = WalkSearch::new(rule, cache, &counted).run(&task.starts, (goals, jumps), walking);

    let (layout, shape, gates) = (counted.layout, rule.grid.shape(), &cache.barriers(rule).gates);
    let (footprint, mut meter) = (Footprint::widest(rule, shape), Meter::default());
    let label = |cell: Cell| (counted.counts[shape.index(cell)], walked.marks[shape.index(cell)]);
    let (mut route, mut here) = (Route::bare(Some(f64::from(jumps))), shape.cell(start));
    loop {
        meter.count(1);
        let (count, mark) = label(here);
        route.cells.soft_push(here);
        route.values.soft_push(f64::from(count));
        let by_link = walked.links.get(&shape.index(here)).map(|&next| shape.cell(next));
        route.by_link.soft_extend(by_link.map(|_| route.cells.len() - 1));
        let moves = rule.moves.offsets().iter().enumerate();
        let open =
            moves.filter(|&(by, _)| mark > 1 && gates.get(by).is_none_or(|gate| gate.1.has(layout, here)));
        let mut steps = open.filter_map(|(_, &offset)| shape.shifted(here, offset));
        here = match by_link.or_else(|| steps.find(|&next| label(next) == (count, mark - 1))) {
            Some(next) => next,
            None if count == jumps => return route,
            None => {
                nearest_landing(rule, &footprint, here, |cell| label(cell) == (count + 1, mark), &mut meter)
            }
        };
    }
}

fn nearest_landing(
    rule: &Jump,
    footprint: &Footprint,
    takeoff: Cell,
    leads_on: impl Fn(Cell) -> bool,
    meter: &mut Meter,
) -> Cell {
    let (shape, mut nearest) = (rule.grid.shape(), None);
    let around = |at: usize, cells: usize, count: usize| at.saturating_sub(cells)..count.min(at + cells + 1);
    for row in around(takeoff.row, footprint.rows(), shape.rows) {
        let cols = around(takeoff.col, footprint.half_widths[row.abs_diff(takeoff.row)], shape.cols);
        meter.count(cols.len());
        for cell in cols.map(|col| Cell { row, col }).filter(|&cell| leads_on(cell)) {
            let squared = row.abs_diff(takeoff.row).pow(2) + cell.col.abs_diff(takeoff.col).pow(2);
            if nearest.is_none_or(|(least, _)| squared < least) && rule.can_jump(takeoff, cell) {
                nearest = Some((squared, cell));
            }
        }
    }
    nearest.expect("a takeoff was marked from its landing").1
}
