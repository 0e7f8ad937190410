//! The patches of ground, and the shortest jump between each two that are in reach of each other.
//!
//! All works on runs, which are the stretches of ground within a row. Runs that touch are united into patches. Each
//! run then looks along the rows below it, as far as a jump goes. Where the reach is upright and there are no walls, the shortest jump between
//! two runs is that between their nearest columns. Elsewhere all their cells are tried.
//!
//! Time is O(cells + the pairs of runs that are in reach).

use std::ops::Range;

use super::blocks::{BlockLayout, WIDTH};
use super::footprint::Footprint;
use super::ground;
use crate::cell::Cell;
use crate::grid::Moves;
use crate::patches::{GroundRun, PatchGap, PatchGraph};
use crate::rules::{Jump, JumpGap, Reach};
use crate::runtime::interrupt::{self, Meter};
use crate::runtime::soft::{self, Grow};

pub(crate) fn patch_graph(rule: &Jump) -> PatchGraph {
    let mut ground = IndexedRuns::of(rule);
    let parts = ground.components(0, |_, _| true);
    let is_open = |upper: GroundRun, lower: GroundRun| {
        let [from, to] = upper.nearest_cells(lower);
        rule.is_clear(from, to)
    };
    let patches = if rule.moves == Moves::Four { soft::copy(&parts) } else { ground.components(1, is_open) };
    for ((run, part), patch) in ground.runs.iter_mut().zip(parts).zip(patches) {
        (run.part, run.patch) = (part, patch);
    }
    let mut runs = soft::copy(&ground.runs);
    runs.sort_unstable_by_key(|run| (run.patch, run.row, run.start));
    let patches = runs.last().map_or(0, |run| run.patch as usize + 1);
    let gaps = gaps(rule, &ground, &runs, patches);
    PatchGraph::new(patches, runs, gaps, matches!(rule.gap, JumpGap::Metres(_)))
}

/// The runs in reading order.
pub(super) struct IndexedRuns {
    pub runs: Vec<GroundRun>,
    /// For each row and strip of columns, the first run that does not end before the strip.
    index: Vec<u32>,
    strips: usize,
}

impl IndexedRuns {
    pub fn of(rule: &Jump) -> Self {
        let (plane, layout) = (ground::plane(rule), BlockLayout::new(rule.grid.shape()));
        // A further strip, which is empty, ends each row's last run.
        let strips = layout.strips + 1;
        let (mut runs, mut index) = (Vec::new(), soft::with_capacity(layout.shape.rows * strips));
        for row in 0..layout.shape.rows {
            interrupt::poll_over(row * layout.shape.cols, layout.shape.cols);
            let mut start = None;
            for strip in 0..strips {
                index.push(runs.len() as u32);
                let word = plane.words()[layout.word(strip, row)];
                let mut changes = word ^ (word << 1 | u32::from(start.is_some()));
                while changes != 0 {
                    let col = (strip * WIDTH) as u32 + changes.trailing_zeros();
                    match start.take() {
                        Some(start) => {
                            runs.soft_push(GroundRun { patch: 0, part: 0, row: row as u32, start, end: col })
                        }
                        None => start = Some(col),
                    }
                    changes &= changes - 1;
                }
            }
        }
        Self { runs, index, strips }
    }

    /// The numbers of the runs in `row` that have a cell within so many columns of `run`.
    pub fn near(&self, run: GroundRun, row: usize, cols: usize) -> Range<usize> {
        let (left, right) = ((run.start as usize).saturating_sub(cols), run.end as usize + cols);
        let Some(&first) = self.index.get(row * self.strips + left / WIDTH) else { return 0..0 };
        let onwards = |from: usize| self.runs[from..].iter().take_while(|it| it.row as usize == row);
        let first = first as usize + onwards(first as usize).take_while(|it| it.end as usize <= left).count();
        first..first + onwards(first).take_while(|it| (it.start as usize) < right).count()
    }

    /// The number of each run's, in the order of their first cells. Runs touch if they are a row and at most so many columns apart,
    /// and the step between them `is_open`.
    pub fn components(&self, cols: usize, is_open: impl Fn(GroundRun, GroundRun) -> bool) -> Vec<u32> {
        // Each run points at an earlier one of its component, or at itself.
        let mut parents = soft::collect(0..self.runs.len() as u32);
        let root = |parents: &mut [u32], mut run: usize| {
            while parents[run] as usize != run {
                parents[run] = parents[parents[run] as usize];
                run = parents[run] as usize;
            }
            run
        };
        for (upper, &run) in self.runs.iter().enumerate() {
            interrupt::poll_at(upper);
            for lower in
                self.near(run, run.row as usize + 1, cols).filter(|&lower| is_open(run, self.runs[lower]))
            {
                let (a, b) = (root(&mut parents, upper), root(&mut parents, lower));
                parents[a.max(b)] = a.min(b) as u32;
            }
        }
        let (mut numbers, mut count) = (parents, 0);
        for run in 0..numbers.len() {
            let parent = numbers[run] as usize;
            numbers[run] = if parent == run { count } else { numbers[parent] };
            count += u32::from(parent == run);
        }
        numbers
    }
}

/// Of equal gaps, the one whose cells' centres are closest is kept.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Leap {
    /// Square metres, or cells.
    size: f64,
    cells_squared: usize,
    ends: [(usize, usize); 2],
}

/// `by_patch` has the runs in the order of their patches.
fn gaps(rule: &Jump, ground: &IndexedRuns, by_patch: &[GroundRun], patches: usize) -> Vec<PatchGap> {
    let footprint = Footprint::widest(rule, rule.grid.shape());
    let nearest_will_do = rule.is_upright() && rule.jumps_over_anything();
    let (mut shortest, mut neighbours) = (soft::filled(patches, None::<Leap>), Vec::new());
    let (mut found, mut meter) = (Vec::new(), Meter::default());
    for runs in by_patch.chunk_by(|a, b| a.patch == b.patch) {
        for &run in runs {
            for (row, &cols) in (run.row as usize..rule.grid.rows()).zip(&footprint.half_widths) {
                let near = &ground.runs[ground.near(run, row, cols)];
                meter.count(1 + near.len());
                for &other in near.iter().filter(|other| other.patch != run.patch) {
                    let best = &mut shortest[other.patch as usize];
                    let mut offer = |from, to| {
                        let Some(leap) = Leap::between(rule, from, to) else { return };
                        if best.is_none_or(|best| leap < best) && rule.is_clear(from, to) {
                            neighbours.soft_extend(best.replace(leap).is_none().then_some(other.patch));
                        }
                    };
                    if nearest_will_do {
                        let [from, to] = run.nearest_cells(other);
                        offer(from, to);
                        continue;
                    }
                    for from in columns_near(run, other.start..other.end, cols) {
                        meter.count(cols);
                        columns_near(other, from..from + 1, cols)
                            .for_each(|to| offer(run.cell(from), other.cell(to)));
                    }
                }
            }
        }
        for other in neighbours.drain(..) {
            let (own, mut leap) = (runs[0].patch, shortest[other as usize].take().expect("it was offered"));
            if other < own {
                leap.ends.reverse();
            }
            found.soft_push(([own.min(other), own.max(other)], leap));
        }
    }
    // Each of two patches may lie below the other.
    found.sort_unstable_by(|a, b| a.partial_cmp(b).expect("no gap is NaN"));
    found.dedup_by_key(|gap| gap.0);
    soft::collect(found.into_iter().map(|(patches, Leap { size, ends, .. })| {
        let size = if let JumpGap::Metres(_) = rule.gap { size.sqrt() } else { size };
        PatchGap { patches, ends: ends.map(Cell::from), size }
    }))
}

/// Those of a run that lie within so many of the `others`.
fn columns_near(run: GroundRun, others: Range<u32>, cols: usize) -> Range<u32> {
    let cols = cols as u32;
    run.start.max(others.start.saturating_sub(cols))..run.end.min(others.end.saturating_add(cols))
}

impl Leap {
    /// `None` if it is out of reach.
    fn between(rule: &Jump, from: Cell, to: Cell) -> Option<Self> {
        let (rows, cols) = (from.row.abs_diff(to.row), from.col.abs_diff(to.col));
        let cells_squared = rows * rows + cols * cols;
        let size = match (rule.gap, rule.reach) {
            (JumpGap::Metres(gap), _) => Some(rule.gap_squared(from, to)).filter(|&it| it <= gap * gap)?,
            _ if !rule.reaches(from, to) => return None,
            (_, Reach::Diamond | Reach::Line) => (rows + cols - 1) as f64,
            (_, Reach::Disc) => (cells_squared - 1).isqrt() as f64,
            (_, Reach::Square) => (rows.max(cols) - 1) as f64,
        };
        Some(Self { size, cells_squared, ends: [from, to].map(|cell| (cell.row, cell.col)) })
    }
}
