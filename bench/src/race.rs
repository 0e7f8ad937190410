//! Times two pieces of work in turn, and prints the result as a row of a Markdown table.

use std::time::{Duration, Instant};

use anyhow::Result;

/// After this long, a row has its last round.
const PATIENCE: Duration = Duration::from_millis(2500);
/// A best time of few rounds may be off by this much on a busy machine.
const NOISE: f64 = 1.15;
/// A row that does not clear its bound by so much gets further rounds for this long.
const PATIENCE_IN_DOUBT: Duration = Duration::from_secs(12);

/// What the ratio of the other time to ours is held to.
#[derive(Clone, Copy)]
pub enum Must {
    AtLeast(f64),
    AtMost(f64),
    /// Not the ratio, but the other time itself, in milliseconds.
    SecondUnder(f64),
    Nothing,
}

impl Must {
    /// Luck cannot end a row early with a narrow pass.
    fn is_clearly_met(self, [first_ms, second_ms]: [f64; 2]) -> bool {
        match self {
            Self::AtLeast(bound) => second_ms / first_ms > bound * NOISE,
            Self::AtMost(bound) => second_ms / first_ms < bound / NOISE,
            Self::SecondUnder(bound) => second_ms < bound / NOISE,
            Self::Nothing => true,
        }
    }
}

#[derive(clap::Args)]
pub struct Race {
    /// Run only the rows whose name has this text
    #[arg(long, value_name = "TEXT", default_value = "")]
    only: String,
    /// How often to run each side of a row, unless it is slow or in doubt; the best time counts
    #[arg(long, value_name = "N", default_value_t = 7, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    #[arg(skip)]
    heading: Option<String>,
    #[arg(skip)]
    pub missed: Vec<String>,
}

impl Race {
    /// Begins a table. It is printed with its first row.
    pub fn table(&mut self, name: &str, first: &str, second: &str) {
        self.heading = Some(format!(
            "\n## {name}\n\n| job | {first}, ms | {second}, ms | ratio | must |\n|---|--:|--:|--:|---|"
        ));
    }

    pub fn wants(&self, name: &str) -> bool {
        name.contains(&self.only)
    }

    pub fn skip(&self, name: &str) {
        eprintln!("skipped: {name}, since the folder of public data is absent (see --data)");
    }

    /// Prints a row, and returns the last result of each side.
    pub fn run<A, B>(
        &mut self,
        name: &str,
        must: Must,
        mut first: impl FnMut() -> Result<A>,
        mut second: impl FnMut() -> Result<B>,
    ) -> Result<(A, B)> {
        let (mut best_ms, mut rounds, began) = ([f64::INFINITY; 2], 0, Instant::now());
        let results = loop {
            let results = (timed(&mut best_ms[0], &mut first)?, timed(&mut best_ms[1], &mut second)?);
            rounds += 1;
            let is_short = rounds < self.rounds && (rounds < 3 || began.elapsed() < PATIENCE);
            if !(is_short || (!must.is_clearly_met(best_ms) && began.elapsed() < PATIENCE_IN_DOUBT)) {
                break results;
            }
        };

        let [first_ms, second_ms] = best_ms;
        let ratio = second_ms / first_ms;
        let (bound, holds) = match must {
            Must::AtLeast(bound) => (format!("≥ {}×", (bound * 100.0).round() / 100.0), ratio >= bound),
            Must::AtMost(bound) => (format!("≤ {bound}×"), ratio <= bound),
            Must::SecondUnder(bound) => (format!("< {bound} ms"), second_ms < bound),
            Must::Nothing => (String::new(), true),
        };
        if !holds {
            self.missed.push(name.to_owned());
        }
        self.heading.take().inspect(|heading| println!("{heading}"));
        let verdict = if holds { "" } else { " MISSED" };
        println!(
            "| {name} | {first_ms:.1} | {second_ms:.1} | {ratio:.*}× | {bound}{verdict} |",
            if ratio < 2.0 { 2 } else { 1 }
        );
        Ok(results)
    }
}

fn timed<T>(best_ms: &mut f64, work: impl FnOnce() -> T) -> T {
    let began = Instant::now();
    let result = std::hint::black_box(work());
    *best_ms = best_ms.min(began.elapsed().as_secs_f64() * 1e3);
    result
}
