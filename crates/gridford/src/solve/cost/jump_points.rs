//! The shortest way over even ground, by jump point search (Harabor and Grastien 2011).
//!
//! It is A* over the `successors` of each jump point. Those do not depend on the goal, so they are kept for later
//! searches. Lengths are whole numbers and ties go by the cell, so a way does not depend on what is kept.
//!
//! Runs cross all the open ground that they meet. So a short journey is first tried under a low limit, which cuts them
//! short and changes nothing else.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use fearless_simd::dispatch;

use super::bit_rows::OpenCells;
use super::octile::{MoveRun, octile_length, runs_between};
use super::successors::Fan;
use crate::cell::{Cell, Shape};
use crate::runtime::interrupt::Meter;
use crate::runtime::soft::Grow;
use crate::runtime::vector;
use crate::solve::sparse::SparseArray;

/// Their quotient is √2 to 18 places, and the longest route on the largest grid fits a `u64` twice over.
const SIDE: u64 = 1_311_738_121;
const DIAGONAL: u64 = 1_855_077_841;

/// The first limit is the straight distance and so many steps, unless that is too many for it to save much.
const SPARE_STEPS: u64 = if cfg!(test) { 1 } else { 8 };
const MOST_STEPS_OF_A_TRIAL: usize = 128;
/// A trial that fails is wasted, so its runs must be so many times shorter than the grid's longer side.
const SIDE_PER_TRIAL: usize = if cfg!(test) { 1 } else { 12 };

/// Jump points are kept between searches up to so many bytes, which fit the processor's cache.
const MOST_KEPT: usize = if cfg!(test) { 1 << 13 } else { 1 << 20 };
const _: () = assert!(MOST_KEPT / size_of::<Expansion>() < u16::MAX as usize);

struct JumpPoint {
    cell: [u32; 2],
    /// The length so far, the point that the way came from, its last move, and the search that wrote these.
    length: u64,
    before: u32,
    entered: u8,
    search: u16,
    /// For each side move that may enter it, one more than the number of its expansion, if that is kept.
    kept: [u16; 4],
}

#[derive(Clone)]
struct Expansion {
    fan: Fan,
    successors: Range<u32>,
}

#[derive(Clone, Copy)]
struct Successor {
    point: u32,
    last_move: u8,
    distance: u64,
}

/// The jump points that searches have met.
pub(super) struct Nodes {
    shape: Shape,
    /// For each cell, one more than the number of its point.
    numbers: SparseArray<u32>,
    points: Vec<JumpPoint>,
    expansions: Vec<Expansion>,
    /// Those of the kept expansions, and then of the latest one.
    successors: Vec<Successor>,
    searches: u16,
    /// An entry is the length with what is left, then the cell, then the number of its point.
    heap: BinaryHeap<Reverse<u128>>,
    /// Entries that are as good as the one last taken, and so skip the heap.
    on_course: Vec<u128>,
}

impl JumpPoint {
    #[inline(always)]
    fn cell(&self) -> Cell {
        Cell { row: self.cell[0] as usize, col: self.cell[1] as usize }
    }
}

#[inline(always)]
fn distance(from: Cell, to: Cell) -> u64 {
    octile_length(from, to, SIDE, DIAGONAL)
}

impl Nodes {
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            numbers: SparseArray::new(shape.cells(), 0),
            points: Vec::new(),
            expansions: Vec::new(),
            successors: Vec::new(),
            searches: 0,
            heap: BinaryHeap::new(),
            on_course: Vec::new(),
        }
    }

    /// The start of a shortest way to `goal`, and its runs, unless it is longer than so many side steps.
    pub fn search(
        &mut self,
        map: &OpenCells,
        starts: &[usize],
        goal: usize,
        most_steps: f64,
    ) -> Option<(Cell, Vec<MoveRun>)> {
        let (shape, goal, longest) = (self.shape, self.shape.cell(goal), (most_steps * SIDE as f64) as u64);
        let straight = starts.iter().map(|&start| distance(shape.cell(start), goal)).min()?;
        let trials = std::iter::successors(Some(straight + SPARE_STEPS * SIDE), |limit| limit.checked_mul(4));
        let most = MOST_STEPS_OF_A_TRIAL.min(shape.rows.max(shape.cols) / SIDE_PER_TRIAL) as u64;
        let trials = trials.take_while(|&limit| limit < longest.min(most * SIDE));
        let last = trials.chain([longest]).find_map(|limit| {
            self.begin();
            // No vectors are used, but the same processors count zeros faster.
            dispatch!(vector::level(), _ => self.last_point(map, starts, goal, limit))
        })?;
        Some(self.runs_to(goal, last))
    }

    fn bytes(&self) -> usize {
        let lists = size_of_val(&self.points[..]) + size_of_val(&self.successors[..]);
        self.numbers.bytes() + lists + size_of_val(&self.expansions[..])
    }

    fn begin(&mut self) {
        if self.bytes() > MOST_KEPT || self.searches == u16::MAX {
            self.numbers.clear();
            self.points.clear();
            self.expansions.clear();
            self.successors.clear();
            self.searches = 0;
        }
        self.searches += 1;
        self.heap.clear();
        self.on_course.clear();
    }

    /// The point from which a shortest way runs to the goal, unless that is longer than `longest`.
    #[inline(always)]
    fn last_point(&mut self, map: &OpenCells, starts: &[usize], goal: Cell, longest: u64) -> Option<u32> {
        for &start in starts {
            let to = self.point_at(self.shape.cell(start));
            self.reach((to, 0), (to, OpenCells::NO_MOVE as u8), 0, goal);
        }
        let mut meter = Meter::default();
        while let Some(entry) = self.on_course.pop().or_else(|| self.heap.pop().map(|entry| entry.0)) {
            meter.count(1);
            let (key, number) = ((entry >> u64::BITS) as u64, entry as u32);
            let (cell, length) = (self.points[number as usize].cell(), self.points[number as usize].length);
            if key > longest {
                break;
            }
            if key != length + distance(cell, goal) {
                continue;
            }
            let Expansion { fan, successors } = self.expand(map, number, longest - length);
            if fan.covers(map, cell, goal) {
                return Some(number);
            }
            for at in successors {
                let Successor { point, last_move, distance } = self.successors[at as usize];
                self.reach((number, key), (point, last_move), length + distance, goal);
            }
        }
        None
    }

    /// It may lack the successors that are further than `length_left`.
    #[inline(always)]
    fn expand(&mut self, map: &OpenCells, number: u32, length_left: u64) -> Expansion {
        let point = &self.points[number as usize];
        let (cell, entered) = (point.cell(), usize::from(point.entered));
        if let Some(kept) = point.kept.get(entered).and_then(|kept| kept.checked_sub(1)) {
            return self.expansions[usize::from(kept)].clone();
        }
        let first = self.expansions.last().map_or(0, |kept| kept.successors.end);
        self.successors.truncate(first as usize);
        let most_steps = (length_left / SIDE).try_into().unwrap_or(usize::MAX);
        let fan = Fan::scan(
            map,
            cell,
            entered,
            most_steps,
            #[inline(always)]
            |there, by| {
                let point = self.point_at(there);
                self.successors.soft_push(Successor {
                    point,
                    last_move: by as u8,
                    distance: distance(cell, there),
                });
            },
        );
        let expansion = Expansion { fan, successors: first..self.successors.len() as u32 };
        let is_whole = most_steps >= self.shape.rows.max(self.shape.cols);
        if is_whole
            && self.bytes() <= MOST_KEPT
            && let Some(kept) = self.points[number as usize].kept.get_mut(entered)
        {
            self.expansions.soft_push(expansion.clone());
            *kept = self.expansions.len() as u16;
        }
        expansion
    }

    #[inline(always)]
    fn point_at(&mut self, cell: Cell) -> u32 {
        let number = &mut self.numbers[self.shape.index(cell)];
        if *number == 0 {
            let (cell, kept) = ([cell.row as u32, cell.col as u32], Default::default());
            self.points.soft_push(JumpPoint { cell, length: 0, before: 0, entered: 0, search: 0, kept });
            *number = self.points.len() as u32;
        }
        *number - 1
    }

    /// Offers a point a way of this `length`. The `key` is that of the point `before` it.
    #[inline(always)]
    fn reach(&mut self, (before, key): (u32, u64), (to, last_move): (u32, u8), length: u64, goal: Cell) {
        let point = &mut self.points[to as usize];
        if point.search != self.searches || length < point.length {
            (point.length, point.before, point.entered, point.search) =
                (length, before, last_move, self.searches);
            let (own_key, index) = (length + distance(point.cell(), goal), self.shape.index(point.cell()));
            let entry = u128::from(own_key) << u64::BITS | (index as u128) << u32::BITS | u128::from(to);
            if own_key == key { self.on_course.soft_push(entry) } else { self.heap.soft_push(Reverse(entry)) }
        }
    }

    fn runs_to(&self, mut cell: Cell, mut before: u32) -> (Cell, Vec<MoveRun>) {
        let mut runs = Vec::new();
        loop {
            let point = &self.points[before as usize];
            runs.soft_extend(runs_between(point.cell(), cell).into_iter().rev());
            if point.before == before {
                runs.reverse();
                return (point.cell(), runs);
            }
            (cell, before) = (point.cell(), point.before);
        }
    }
}

#[test]
fn the_count_of_searches_may_run_out() {
    let grid = crate::Grid::new(2, 3, vec![1.0, f64::INFINITY, 1.0, 1.0, 1.0, 1.0]).unwrap();
    let (map, mut nodes) = (OpenCells::new(&grid, crate::Corners::Both), Nodes::new(grid.shape()));
    for searches in [0, u16::MAX - 1, u16::MAX, u16::MAX] {
        nodes.searches = searches;
        let (_, runs) = nodes.search(&map, &[0], 2, f64::INFINITY).unwrap();
        assert_eq!(runs.iter().map(|run| run.1).sum::<usize>(), 4);
    }
}
