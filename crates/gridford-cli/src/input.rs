//! The grid argument, and the flags that say how to read it.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use gridford_io::internal::{self, Failure, LABELS, Settings};
use gridford_io::{CellSize, Crs, DecimalMark, Format, Labels, Legend, Raster, ReadOptions};

use crate::terminal;
use crate::values::{self, one_of};

const HEADING: &str = "Reading the grid";

#[derive(clap::Args)]
pub struct Input {
    /// Numbers, digits or a drawing, or JSON, .npy, .asc, GeoTIFF, .hgt, PNG, PGM, or a Moving AI or ROS map.
    /// Any may be in gzip; - is stdin
    grid: PathBuf,
    /// A further value that cannot be stood on; 'none' drops the file's own, and its mask. May be repeated
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true, value_parser = nodata, help_heading = HEADING)]
    nodata: Vec<NoData>,
    /// numbers, digits, drawing, json, npy, asc, geotiff, hgt, png, pgm, movingai or ros
    /// [default: told from the content]
    #[arg(long, help_heading = HEADING)]
    format: Option<Format>,
    /// The band of a TIFF or the channel of a PNG, from 1 [default: 1]
    #[arg(long, value_name = "N", value_parser = values::band, help_heading = HEADING)]
    band: Option<NonZeroUsize>,
    /// Whether text opens with a 'rows cols' line
    #[arg(long, value_name = "yes|no", value_parser = one_of(&[("yes", true), ("no", false)]),
        hide_possible_values = true, help_heading = HEADING)]
    header: Option<bool>,
    /// What has labels to skip, in a table of numbers [default: told from the content]
    #[arg(long, value_name = "rows|columns|both|none", value_parser = one_of(LABELS),
        hide_possible_values = true, help_heading = HEADING)]
    labels: Option<Labels>,
    /// What marks decimals, in a table of numbers; the other mark may group thousands
    /// [default: told from the content]
    #[arg(long, value_name = "point|comma", help_heading = HEADING)]
    decimal: Option<DecimalMark>,
    /// What the symbols of a drawing stand for, as in '#=1,.=0,~=nodata'
    #[arg(long, allow_hyphen_values = true, help_heading = HEADING)]
    legend: Option<Legend>,
    /// The coordinate system, as in EPSG:4326, where the file has none or a wrong one
    #[arg(long, value_name = "SYSTEM", help_heading = HEADING)]
    crs: Option<Crs>,
    /// A cell's side, or its width and height, as in 30m or 10x20ft, where the file has none or a wrong one
    #[arg(long, value_name = "SIZE", allow_hyphen_values = true, help_heading = HEADING)]
    cell_size: Option<CellSize>,
}

#[derive(Clone, Copy)]
enum NoData {
    Also(f64),
    NotTheFiles,
}

fn nodata(text: &str) -> Result<NoData, &'static str> {
    if text.eq_ignore_ascii_case("none") {
        return Ok(NoData::NotTheFiles);
    }
    text.trim().parse().map(NoData::Also).map_err(|_| "this is neither a number nor 'none'")
}

impl Input {
    /// `None` for stdin.
    pub fn path(&self) -> Option<&Path> {
        Some(self.grid.as_path()).filter(|path| path.as_os_str() != "-")
    }

    /// Reads the grid, and passes on what the reader has to say.
    pub fn read(&self) -> Result<Raster<'static>, Failure> {
        self.read_as(&self.options())
    }

    /// As [`Input::read`], on at most `threads`. It refuses a grid on which the rule's search would not fit.
    pub fn read_with(
        &self,
        threads: Option<NonZeroUsize>,
        settings: &Settings,
    ) -> Result<Raster<'static>, Failure> {
        let mut options = self.options();
        options.threads = threads;
        internal::budget_for(settings.rule(), &mut options);
        self.read_as(&options)
    }

    fn read_as(&self, options: &ReadOptions) -> Result<Raster<'static>, Failure> {
        let raster = match self.path() {
            Some(path) => gridford_io::read(path, options)?,
            None => gridford_io::read_stream(std::io::stdin().lock(), "stdin", options)?,
        };
        raster.messages.iter().map(gridford_io::internal::with_flags).for_each(|note| terminal::note(&note));
        Ok(raster)
    }

    fn options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.format = self.format;
        options.band = self.band;
        options.header = self.header;
        options.labels = self.labels;
        options.decimal = self.decimal;
        options.legend = self.legend.clone();
        options.crs = self.crs.clone();
        options.cell_size = self.cell_size;
        for &nodata in &self.nodata {
            match nodata {
                NoData::Also(value) => options.nodata.push(value),
                NoData::NotTheFiles => options.ignore_file_nodata = true,
            }
        }
        options
    }
}
