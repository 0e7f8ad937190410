//! Contest problems: the input as a judge gives it, and the bare answer.

use std::io::Read;

use gridford::{Error, Flood, Jump, Rule, Teleport, Tide};
use gridford_io::internal::read_contest;

use crate::options::choices;
use crate::prelude::*;

#[derive(Clone, Copy)]
pub enum Contest {
    Lava,
    Escape,
    Boat,
    Peak,
}

choices!(Contest: "lava" => Self::Lava, "escape" => Self::Escape, "boat" => Self::Boat, "peak" => Self::Peak);

impl Contest {
    /// Its input, and its answer.
    pub fn about(self) -> &'static str {
        match self {
            Self::Lava => "'r c d', then r×c of 0 or 1: the fewest jumps, or -1",
            Self::Escape => "'M N', then M×N values: yes or no",
            Self::Boat => "'r c', then r×c heights: the earliest arrival",
            Self::Peak => "'r c', then r×c heights: the lowest possible highest cell",
        }
    }

    /// The answer, with no line end. `name` stands for the input in messages.
    pub fn answer(self, input: impl Read, name: &str) -> RunResult<String> {
        let solve = |rule: &dyn Rule| corner_to_corner(rule, name);
        Ok(match self {
            Self::Lava => {
                let (grid, [gap]) = read_contest(input, name)?;
                refuse_all_but_0_and_1(&grid, name)?;
                let gap = usize::try_from(gap).unwrap_or(usize::MAX);
                plain(solve(&Jump::new(&grid).gap(gap))?.unwrap_or(-1.0))
            }
            Self::Escape => {
                let way_out = solve(&Teleport::new(&read_contest::<0>(input, name)?.0))?;
                if way_out.is_some() { "yes" } else { "no" }.to_owned()
            }
            // Heights have no NoData here, so only an empty grid has no route.
            Self::Boat => in_full(solve(&Tide::new(&read_contest::<0>(input, name)?.0))?.unwrap_or(0.0)),
            Self::Peak => in_full(solve(&Flood::new(&read_contest::<0>(input, name)?.0))?.unwrap_or(0.0)),
        })
    }
}

/// A judge compares digits, so none is left out.
fn in_full(value: f64) -> String {
    value.to_string()
}

/// `None` also if the grid is empty, or a corner cannot be stood on.
fn corner_to_corner(rule: &dyn Rule, name: &str) -> RunResult<Option<f64>> {
    match rule.solve(&Query::new(Place::TopLeft).to(Place::BottomRight).no_route(true)) {
        Ok(answer) => Ok(answer.route.and_then(|route| route.value())),
        Err(Error::EmptyGrid | Error::Unusable { .. }) => Ok(None),
        Err(error @ Error::OutOfMemory { .. }) => Err(RunError::of_engine(error, name)),
        Err(error) => Err(RunError::new(format!("{name}: {error}"))),
    }
}

fn refuse_all_but_0_and_1(grid: &Grid, name: &str) -> RunResult {
    let stray = |cell| Some((cell, grid.get(cell).filter(|&value| value != 0.0 && value != 1.0)?));
    let Some((cell, value)) = cells_of(grid.rows(), grid.cols()).find_map(stray) else { return Ok(()) };
    Err(message!("{name}: cell {cell} holds {}, but lava is 0 and ground is 1", plain(value)).into())
}
