//! What this program does for other processes of the benchmark. Grids are passed as files of bare numbers.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, bail};
use gridford::{FieldValues, Reach};

use crate::callers;
use crate::grids::Grids;
use crate::jobs::{Input, Job};

#[derive(clap::Subcommand)]
pub enum Service {
    /// Write a square grid as float32, unless it is a real one whose folder is absent
    #[command(hide = true)]
    Save { name: String, side: usize, path: PathBuf },
    /// Run a textbook method when told to, as `peers/worker.py` runs a peer
    #[command(hide = true)]
    Textbook,
    /// Call gridford when told to, as `calls.py` does
    #[command(hide = true)]
    Calls { path: PathBuf, dtype: String, call: String, times: usize },
}

impl Service {
    pub fn give(&self, grids: &Grids) -> Result<()> {
        match self {
            Self::Save { name, side, path } => {
                let Some(values) = grids.get(name, *side)? else { return Ok(()) };
                let values = Vec::from_iter(values.into_iter().map(|value| value as f32));
                Ok(std::fs::write(path, bytemuck::cast_slice(&values))?)
            }
            Self::Textbook => run_the_textbook(),
            Self::Calls { path, dtype, call, times } => callers::serve(path, dtype, call, *times),
        }
    }
}

fn run_the_textbook() -> Result<()> {
    let (mut loaded, mut field) = (None, None);
    for order in std::io::stdin().lines() {
        match Vec::from_iter(order?.split('\t'))[..] {
            ["load", job, dtype, path] => {
                let job = match job.strip_prefix("jump") {
                    Some(gap) => Job::Jump(gap.parse()?, Reach::Diamond),
                    None => Job::Tide(1.0),
                };
                loaded = Some((job, Input::of_bytes(dtype, &std::fs::read(path)?)));
                println!();
            }
            ["call"] => {
                let (job, input) = loaded.as_ref().context("no grid is loaded")?;
                drop(field.take());
                let began = Instant::now();
                field = Some(job.textbook(input)?);
                println!("{}", began.elapsed().as_secs_f64());
            }
            ["save", path] => save(&field.take().context("nothing is solved")?, Path::new(path))?,
            _ => bail!("there is no such order"),
        }
    }
    Ok(())
}

/// It answers with NumPy's name for the type.
fn save(field: &FieldValues, path: &Path) -> Result<()> {
    let (dtype, bytes) = match field {
        FieldValues::I32(counts) => ("int32", bytemuck::cast_slice(counts)),
        FieldValues::F64(times) => ("float64", bytemuck::cast_slice(times)),
        _ => bail!("jump and tide have no such field"),
    };
    std::fs::write(path, bytes)?;
    println!("{dtype}");
    Ok(())
}
