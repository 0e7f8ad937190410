//! The last safe moment of each cell, by Dijkstra's method backwards from the goals, with the latest time first.
//!
//! Time is O(cells × log cells).

use super::dijkstra;
use super::tide::closing_times;
use crate::cell::{Cell, Shape};
use crate::grid::{Corners, Lengths};
use crate::rules::{Arrival, Definition, Task, Tide};

/// The task starts from the goals. A time is +∞ where a way out never closes, and NaN where time 0 is too late.
pub(crate) fn last_safe(rule: &Tide, task: &Task) -> Vec<f64> {
    dijkstra::states(&StepsBack { rule, lengths: rule.lengths(), closes: closing_times(rule) }, task)
}

/// The steps of [`LastSafe`](crate::rules::LastSafe), with each cell's closing time worked out only once.
struct StepsBack<'r> {
    rule: &'r Tide<'r>,
    lengths: &'r Lengths,
    closes: Vec<f64>,
}

impl Definition for StepsBack<'_> {
    fn shape(&self) -> Shape {
        self.rule.grid.shape()
    }

    fn is_better(&self, value: f64, than: f64) -> bool {
        value > than
    }

    fn start(&self, goal: usize) -> Option<Arrival> {
        (self.closes[goal] >= 0.0).then(|| (goal, self.closes[goal] + 0.0))
    }

    #[inline(always)]
    fn steps(&self, (cell, last): Arrival, mut visit: impl FnMut(Arrival)) {
        let (Self { rule, lengths, closes }, shape) = (self, self.shape());
        let to = shape.cell(cell);
        for (by, &(down, right)) in rule.moves.offsets().iter().enumerate() {
            let Some(from) = shape.shifted(to, (-down, -right)) else { continue };
            let mut end = last.min(closes[shape.index(from)]);
            if down != 0 && right != 0 && rule.corners != Corners::Any {
                let [one, other] = [Cell { col: to.col, ..from }, Cell { row: to.row, ..from }]
                    .map(|side| closes[shape.index(side)]);
                end = end.min(if rule.corners == Corners::Both { one.min(other) } else { one.max(other) });
            }
            let duration = lengths.of_move(from, by) / rule.speed.unwrap_or(1.0);
            if let Some(leave) = Tide::latest_beginning(end, duration) {
                visit((shape.index(from), leave + 0.0));
            }
        }
    }
}
