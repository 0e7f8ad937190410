//! `gridford teleport`

use gridford::Leads;
use gridford_io::internal::{LEADS, Settings};

use crate::journey::{Files, Journey};
use crate::status::Outcome;
use crate::values::one_of;

#[derive(clap::Args)]
pub struct Arguments {
    /// Where x leads: by 'factor' to every cell with (row + 1) * (col + 1) = x; by 'step' exactly x cells up,
    /// down, left or right
    #[arg(long, value_name = "HOW", default_value = "factor",
        value_parser = one_of(LEADS))]
    leads: Leads,
    #[command(flatten)]
    journey: Journey,
}

pub fn run(arguments: Arguments) -> Outcome {
    arguments.journey.answer(Settings::Teleport(arguments.leads), &Files::default())
}
