//! `gridford judge`

use gridford::{Error, Flood, Grid, Jump, Place, Query, Rule, Teleport, Tide};
use gridford_io::internal::Failure;

use crate::report::number::plain;
use crate::status::{Outcome, Status};
use crate::terminal;

const STDIN: &str = "stdin";

#[derive(clap::Args)]
pub struct Arguments {
    problem: Problem,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Problem {
    /// 'r c d', then r×c of 0 or 1: the fewest jumps, or -1
    Lava,
    /// 'M N', then M×N values: yes or no
    Escape,
    /// 'r c', then r×c heights: the earliest arrival
    Boat,
    /// 'r c', then r×c heights: the lowest possible highest cell
    Peak,
}

pub fn run(arguments: Arguments) -> Outcome {
    let answer = match arguments.problem {
        Problem::Lava => {
            let (grid, [gap]) = read()?;
            refuse_all_but_0_and_1(&grid)?;
            let gap = usize::try_from(gap).unwrap_or(usize::MAX);
            plain(corner_to_corner(&Jump::new(&grid).gap(gap))?.unwrap_or(-1.0))
        }
        Problem::Escape => {
            let way_out = corner_to_corner(&Teleport::new(&read::<0>()?.0))?;
            if way_out.is_some() { "yes" } else { "no" }.to_owned()
        }
        // Heights have no NoData here, so only an empty grid has no route.
        Problem::Boat => in_full(corner_to_corner(&Tide::new(&read::<0>()?.0))?.unwrap_or(0.0)),
        Problem::Peak => in_full(corner_to_corner(&Flood::new(&read::<0>()?.0))?.unwrap_or(0.0)),
    };
    terminal::print_plain(&(answer + "\n"))?;
    Ok(Status::Answer)
}

/// A judge compares digits, so none is left out.
fn in_full(value: f64) -> String {
    value.to_string()
}

fn read<const N: usize>() -> Result<(Grid<'static>, [u64; N]), Failure> {
    Ok(gridford_io::internal::read_contest(std::io::stdin().lock(), STDIN)?)
}

/// `None` also if the grid is empty, or a corner cannot be stood on.
fn corner_to_corner(rule: &dyn Rule) -> Result<Option<f64>, Failure> {
    match rule.solve(&Query::new(Place::TopLeft).to(Place::BottomRight).no_route(true)) {
        Ok(answer) => Ok(answer.route.and_then(|route| route.value())),
        Err(Error::EmptyGrid | Error::Unusable { .. }) => Ok(None),
        Err(error) => Err(Failure::new(format!("{STDIN}: {error}"))),
    }
}

fn refuse_all_but_0_and_1(grid: &Grid) -> Result<(), Failure> {
    for row in 0..grid.rows() {
        for col in 0..grid.cols() {
            if let Some(value) = grid.get((row, col)).filter(|&value| value != 0.0 && value != 1.0) {
                let cause = format!("cell {row},{col} holds {}, but lava is 0 and ground is 1", plain(value));
                return Err(Failure::new(format!("{STDIN}: {cause}")));
            }
        }
    }
    Ok(())
}
