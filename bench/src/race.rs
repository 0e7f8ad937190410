//! Times pieces of work in turn, and prints each figure as a line of `results.csv`.
//!
//! Every contender gets the same number of rounds, whatever it shows in them.

use std::time::Instant;

use anyhow::Result;

const COLUMNS: &str =
    "row,unit,first,first_median,first_spread,second,second_median,second_spread,figure,must,verdict";

/// What a figure is held to. Where there are two contenders, the figure is the second's median over the first's.
#[derive(Clone, Copy)]
pub enum Must {
    AtLeast(f64),
    AtMost(f64),
    Nothing,
}

#[derive(clap::Args)]
pub struct Race {
    /// Run only the rows whose name has this text
    #[arg(long, value_name = "TEXT", default_value = "")]
    only: String,
    /// How often to run each contender of a row; the median counts
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    #[arg(skip)]
    names: [String; 2],
    #[arg(skip)]
    is_judged: bool,
    #[arg(skip)]
    pub missed: Vec<String>,
}

impl Race {
    pub fn begin(&mut self, is_judged: bool) {
        self.is_judged = is_judged;
        println!("{COLUMNS}");
    }

    /// Names the contenders of the rows that follow.
    pub fn between(&mut self, first: &str, second: &str) {
        self.names = [first, second].map(str::to_owned);
    }

    pub fn wants(&self, name: &str) -> bool {
        name.contains(&self.only)
    }

    pub fn skip(&self, name: &str) {
        eprintln!("skipped: {name}, since the folder of public data is absent (see --data)");
    }

    /// Prints a row, and returns the last result of each contender.
    pub fn run<A, B>(
        &mut self,
        name: &str,
        must: Must,
        first: impl FnMut() -> Result<A>,
        second: impl FnMut() -> Result<B>,
    ) -> Result<(A, B)> {
        self.run_often(name, must, 1, first, second)
    }

    /// For a must that is finer than the machine's drift. A round is the mean of so many `turns` of each contender.
    pub fn run_often<A, B>(
        &mut self,
        name: &str,
        must: Must,
        turns: usize,
        first: impl FnMut() -> Result<A>,
        second: impl FnMut() -> Result<B>,
    ) -> Result<(A, B)> {
        let (results, [first, second]) = self.in_turn(turns, first, second)?;
        let [one, other] = &self.names;
        let readings = format!("ms,\"{one}\",{first},\"{other}\",{second}");
        self.print(name, &readings, second.median / first.median, must);
        Ok(results)
    }

    /// A row with no peer, for work that does something a thousand times. Its figure is the time of one.
    pub fn run_thousand<A>(&mut self, name: &str, must: Must, work: impl FnMut() -> Result<A>) -> Result<A> {
        let ((result, ()), [reading, _]) = self.in_turn(1, work, || Ok(()))?;
        self.print(name, &format!("µs,gridford,{reading},,,"), reading.median, must);
        Ok(result)
    }

    /// A row that is not a time.
    pub fn count(&mut self, name: &str, unit: &str, count: usize, must: Must) {
        self.print(name, &format!("{unit},gridford,{count},,,,"), count as f64, must);
    }

    fn in_turn<A, B>(
        &self,
        turns: usize,
        mut first: impl FnMut() -> Result<A>,
        mut second: impl FnMut() -> Result<B>,
    ) -> Result<((A, B), [Reading; 2])> {
        let mut times = [Vec::new(), Vec::new()];
        let mut turn = || anyhow::Ok((timed(&mut times[0], &mut first)?, timed(&mut times[1], &mut second)?));
        for _ in 1..self.rounds as usize * turns {
            turn()?;
        }
        let mean = |round: &[f64]| round.iter().sum::<f64>() / turns as f64;
        Ok((turn()?, times.map(|times| Reading::of(times.chunks(turns).map(mean).collect()))))
    }

    fn print(&mut self, name: &str, readings: &str, figure: f64, must: Must) {
        let (sign, bound, holds) = match must {
            Must::AtLeast(bound) if self.is_judged => ('≥', bound, figure >= bound),
            Must::AtMost(bound) if self.is_judged => ('≤', bound, figure <= bound),
            _ => return println!("\"{name}\",{readings},{figure:.3},,"),
        };
        self.missed.extend((!holds).then(|| name.to_owned()));
        let (bound, verdict) = ((bound * 100.0).round() / 100.0, if holds { "met" } else { "MISSED" });
        println!("\"{name}\",{readings},{figure:.3},{sign} {bound},{verdict}");
    }
}

struct Reading {
    median: f64,
    /// Half of the range, as a share of the median.
    spread: f64,
}

impl Reading {
    fn of(mut times: Vec<f64>) -> Self {
        times.sort_unstable_by(f64::total_cmp);
        let last = times.len() - 1;
        let median = times[last / 2].midpoint(times[last.div_ceil(2)]);
        Self { median, spread: (times[last] - times[0]) / 2.0 / median }
    }
}

impl std::fmt::Display for Reading {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{:.3},{:.3}", self.median, self.spread)
    }
}

fn timed<T>(milliseconds: &mut Vec<f64>, work: impl FnOnce() -> T) -> T {
    let began = Instant::now();
    let result = std::hint::black_box(work());
    milliseconds.push(began.elapsed().as_secs_f64() * 1e3);
    result
}
