//! Teleports of a given number of cells. Time is O(cells).

use std::collections::VecDeque;

use super::Searched;
use crate::grid::Grid;
use crate::solve::UNREACHED;
use crate::solve::cell_set::CellSet;

pub(super) struct Search {
    counts: Vec<i32>,
    came_from: Vec<u32>,
    goal: Option<usize>,
}

pub(super) fn search(grid: &Grid, starts: &[usize], max: i32, goals: &[usize]) -> Search {
    let shape = grid.shape();
    let goals = CellSet::new(shape, goals);
    let mut search =
        Search { counts: vec![UNREACHED; shape.cells()], came_from: vec![0; shape.cells()], goal: None };
    let mut queue: VecDeque<usize> = starts.iter().copied().filter(|_| max >= 0).collect();
    queue.iter().for_each(|&start| search.counts[start] = 0);
    while let Some(cell) = queue.pop_front() {
        if goals.contains(cell) {
            search.goal = Some(cell);
            break;
        }
        let count = search.counts[cell];
        if count == max {
            continue;
        }
        // A negative number becomes 0, which leads to the cell itself and so nowhere new.
        let k = grid.value(cell) as usize;
        let (row, col) = (cell / shape.cols, cell % shape.cols);
        let ends = [
            (k <= row).then(|| cell - k * shape.cols),
            (k <= col).then(|| cell - k),
            (k < shape.cols - col).then(|| cell + k),
            (k < shape.rows - row).then(|| cell + k * shape.cols),
        ];
        for next in ends.into_iter().flatten() {
            if search.counts[next] == UNREACHED && !grid.value(next).is_nan() {
                search.counts[next] = count + 1;
                search.came_from[next] = cell as u32;
                queue.push_back(next);
            }
        }
    }
    search
}

impl Searched for Search {
    fn counts(self) -> Vec<i32> {
        self.counts
    }

    fn at_goal(&self) -> Option<i32> {
        self.goal.map(|goal| self.counts[goal])
    }

    fn back_from_goal(&self) -> Option<Vec<usize>> {
        let before = |&cell: &usize| (self.counts[cell] > 0).then(|| self.came_from[cell] as usize);
        Some(std::iter::successors(Some(self.goal?), before).collect())
    }
}
