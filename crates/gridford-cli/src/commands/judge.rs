//! `gridford judge`

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use gridford_io::internal::{PROBLEMS, Problem};

use crate::status::{Outcome, Status};
use crate::terminal;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_parser = problem())]
    problem: Problem,
}

fn problem() -> impl TypedValueParser<Value = Problem> {
    let help = |problem| match problem {
        Problem::Lava => "'r c d', then r×c of 0 or 1: the fewest jumps, or -1",
        Problem::Escape => "'M N', then M×N values: yes or no",
        Problem::Boat => "'r c', then r×c heights: the earliest arrival",
        Problem::Peak => "'r c', then r×c heights: the lowest possible highest cell",
    };
    PossibleValuesParser::new(
        PROBLEMS.iter().map(|&(word, problem)| PossibleValue::new(word).help(help(problem))),
    )
    .map(|word| PROBLEMS.iter().find(|choice| choice.0 == word).expect("the word was checked").1)
}

pub fn run(arguments: Arguments) -> Outcome {
    terminal::print_plain(&(arguments.problem.answer(std::io::stdin().lock(), "stdin")? + "\n"))?;
    Ok(Status::Answer)
}
