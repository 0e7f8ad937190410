//! When a cell next opens or closes, in time that grows only with the logarithm of the wait.

use std::cell::Cell;

use crate::rules::LevelSeries;
use crate::runtime::soft;

pub(super) struct LevelTree {
    pub water: LevelSeries,
    /// A binary tree of the lowest and highest level. The turns of the tide are its second half.
    tree: Vec<[f64; 2]>,
    /// For each row, the number of the first turn from there on.
    next_turns: Vec<u32>,
    rows_per_second: f64,
    /// The last height and time that were asked about, and the answer. Each neighbour of a cell asks the same.
    last_opening: Cell<[f64; 3]>,
}

impl LevelTree {
    pub fn new(water: LevelSeries) -> Self {
        let leaves = water.turns.len().next_power_of_two();
        let mut tree = soft::filled(2 * leaves, [f64::INFINITY, f64::NEG_INFINITY]);
        let mut next_turns = soft::with_capacity(water.levels.len());
        for (turn, &row) in water.turns.iter().enumerate() {
            tree[leaves + turn] = [water.levels[row]; 2];
            next_turns.resize(row + 1, turn as u32);
        }
        for node in (1..leaves).rev() {
            let (left, right) = (tree[2 * node], tree[2 * node + 1]);
            tree[node] = [left[0].min(right[0]), left[1].max(right[1])];
        }
        let last = water.times.len() - 1;
        let rows_per_second = last as f64 / (water.times[last] - water.times[0]);
        Self { water, tree, next_turns, rows_per_second, last_opening: Cell::new([f64::NAN; 3]) }
    }

    #[inline(always)]
    pub fn end(&self) -> f64 {
        self.water.times[self.water.times.len() - 1]
    }

    /// The first moment from `time` on at which a cell is open, or +∞. `time` must not be past the end.
    #[inline(always)]
    pub fn opens(&self, height: f64, time: f64) -> f64 {
        match (self.water.never_closes(height), self.water.ever_open(height)) {
            (true, _) => time,
            (_, true) => {
                let [last_height, last_time, opens] = self.last_opening.get();
                if height != last_height || !(last_time..=opens).contains(&time) {
                    self.last_opening.set([height, time, self.opens_on_a_tide(height, time)]);
                }
                self.last_opening.get()[2]
            }
            _ => f64::INFINITY,
        }
    }

    /// The end of the interval in which a cell is open at `time`, and the turn of the tide until which it stays closed.
    #[inline(always)]
    pub fn closes(&self, height: f64, time: f64) -> [f64; 2] {
        let water = &self.water;
        let closed = match self.water.never_closes(height) {
            true => None,
            false => {
                self.first_row(self.row_before(time) + 1, |[lowest, _]| !water.is_enough(lowest, height))
            }
        };
        let Some(row) = closed else { return [self.end(); 2] };
        [water.closing(row - 1, height), water.times[water.turns[self.next_turns[row] as usize]]]
    }

    fn opens_on_a_tide(&self, height: f64, time: f64) -> f64 {
        let (water, row) = (&self.water, self.row_before(time));
        match (water.is_open(row, height), water.is_open(row + 1, height)) {
            (true, true) => time,
            (true, false) if time <= water.closing(row, height) => time,
            _ => {
                let open = self.first_row(row + 1, |[_, highest]| water.is_enough(highest, height));
                open.map_or(f64::INFINITY, |row| water.opening(row - 1, height).max(time))
            }
        }
    }

    /// The last row at or before `time` that has another after it.
    #[inline(always)]
    fn row_before(&self, time: f64) -> usize {
        let times = &self.water.times;
        // Most tables have their rows at even steps.
        let guess = (((time - times[0]) * self.rows_per_second) as u32 as usize).min(times.len() - 2);
        match (times[guess]..times[guess + 1]).contains(&time) {
            true => guess,
            false => times[1..times.len() - 1].partition_point(|&other| other <= time),
        }
    }

    /// The first from `row` on whose level `is_wanted`, which is asked about ranges of levels.
    #[inline(always)]
    fn first_row(&self, row: usize, is_wanted: impl Fn([f64; 2]) -> bool) -> Option<usize> {
        let LevelSeries { levels, turns, .. } = &self.water;
        if is_wanted([levels[row]; 2]) {
            return Some(row);
        }
        // The level only rises, or only falls, from one turn to the next.
        let turn = self.first_turn(self.next_turns[row] as usize, &is_wanted)?;
        let from = row.max(turns[turn - 1]);
        Some(from + levels[from..turns[turn]].partition_point(|&level| !is_wanted([level; 2])))
    }

    #[inline(always)]
    fn first_turn(&self, turn: usize, is_wanted: impl Fn([f64; 2]) -> bool) -> Option<usize> {
        let leaves = self.tree.len() / 2;
        let mut node = leaves + turn;
        while !is_wanted(self.tree[node]) {
            node += 1;
            if node.is_power_of_two() {
                return None;
            }
            node >>= node.trailing_zeros();
        }
        while node < leaves {
            node = 2 * node + usize::from(!is_wanted(self.tree[2 * node]));
        }
        Some(node - leaves)
    }
}
