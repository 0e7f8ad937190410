//! Where the benchmark's grids come from.

use std::path::PathBuf;

use anyhow::{Context, Result};
use gridford::Grid;

use crate::generate;

#[derive(clap::Args)]
pub struct Grids {
    /// A folder with real/ (nrw_dom1.tif, cairns.tif, zion_srtm.tif, zion_nlcd2011.tif), movingai/ and tides/
    #[arg(long, global = true, value_name = "DIR", default_value = "../shared/data")]
    data: PathBuf,
}

impl Grids {
    /// A file of the public data, unless its folder is absent.
    pub fn public(&self, name: &str) -> Option<PathBuf> {
        self.data.exists().then(|| self.data.join(name))
    }

    /// A square grid, with NaN for NoData. It is `None` for a real grid whose folder is absent.
    pub fn get(&self, name: &str, side: usize) -> Result<Option<Vec<f64>>> {
        if !name.ends_with(".tif") {
            return generate::by_name(name, side).map(Some).context("no such grid");
        }
        let Some(file) = self.public(&format!("real/{name}")) else { return Ok(None) };
        Ok(Some(mirrored(&gridford_io::read(&file, &Default::default())?.grid, side)))
    }
}

/// Repeats a grid in mirror images, so that it has no seams.
fn mirrored(grid: &Grid, side: usize) -> Vec<f64> {
    let fold = |index: usize, count: usize| (index % (2 * count)).min(2 * count - 1 - index % (2 * count));
    let cell = |index: usize| (fold(index / side, grid.rows()), fold(index % side, grid.cols()));
    (0..side * side).map(|index| grid.get(cell(index)).unwrap_or(f64::NAN)).collect()
}
