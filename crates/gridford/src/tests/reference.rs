//! The reference solver: it steps from each state that improves, until none does.
//!
//! It has no heap and never takes a value for final, so it is right in any order. It scans for the best state only to
//! finish sooner. Time is O(states² + steps), which suits the small grids of tests.

use crate::rules::{Arrival, Cost, Definition, Task};

/// The best value of each state.
pub fn solve(definition: &impl Definition, task: &Task) -> Vec<Option<f64>> {
    let mut best = vec![None; definition.states()];
    let mut waiting: Vec<Arrival> = Vec::new();
    let mut offer = |(state, value): Arrival, waiting: &mut Vec<Arrival>| {
        if value <= task.max && best[state].is_none_or(|than| definition.is_better(value, than)) {
            best[state] = Some(value);
            waiting.retain(|&(other, _)| other != state);
            waiting.push((state, value));
        }
    };
    task.starts
        .iter()
        .filter_map(|&cell| definition.start(cell))
        .for_each(|start| offer(start, &mut waiting));
    while !waiting.is_empty() {
        let better =
            |a: usize, b: usize| if definition.is_better(waiting[b].1, waiting[a].1) { b } else { a };
        let from = waiting.swap_remove((0..waiting.len()).fold(0, better));
        definition.steps(from, |arrival| offer(arrival, &mut waiting));
    }
    best
}

/// The same at any angle, where a cell that improves may improve each neighbour by a ray too.
pub fn solve_with_rays(rule: &Cost, task: &Task) -> Vec<Option<f64>> {
    let mut best: Vec<Option<f64>> = vec![None; rule.states()];
    let mut waiting = Vec::from_iter(task.starts.iter().filter_map(|&cell| rule.start(cell)));
    while let Some(first) = (0..waiting.len()).min_by(|&a, &b| waiting[a].1.total_cmp(&waiting[b].1)) {
        let (cell, value) = waiting.swap_remove(first);
        if value <= task.max && best[cell].is_none_or(|than| value < than) {
            best[cell] = Some(value);
            rule.steps((cell, value), |arrival| waiting.push(arrival));
            for next in rule.shape().around(cell, rule.moves.offsets()) {
                waiting.extend(rule.best_ray(next, |cell| best[cell]).map(|ray| (next, ray.value)));
            }
            waiting.retain(|&(cell, value)| best[cell].is_none_or(|than| value < than));
        }
    }
    best
}

/// The least value among the states of each cell.
pub fn of_cells(definition: &impl Definition, of_states: &[Option<f64>]) -> Vec<Option<f64>> {
    let in_cell = |cell| (0..of_states.len()).filter(move |&state| definition.cell(state) == cell);
    let least = |cell| in_cell(cell).filter_map(|state| of_states[state]).reduce(f64::min);
    (0..definition.shape().cells()).map(least).collect()
}
