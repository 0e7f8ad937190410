//! The grid argument, and the flags that say how to read it.

use std::io::Read;
use std::path::{Path, PathBuf};

use gridford_io::{Format, Legend, Raster, ReadOptions, printable};

use crate::failure::Failure;
use crate::terminal;
use crate::values::one_of;

const HEADING: &str = "Reading the grid";

#[derive(clap::Args)]
pub struct Input {
    /// A file of numbers, digits or a drawing, or .npy, .asc or GeoTIFF; - is stdin
    grid: PathBuf,
    /// A further value that cannot be stood on; 'none' drops the file's own. May be repeated
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true, value_parser = nodata, help_heading = HEADING)]
    nodata: Vec<NoData>,
    /// numbers, digits, drawing, npy, asc or geotiff [default: told from the content]
    #[arg(long, help_heading = HEADING)]
    format: Option<Format>,
    /// Whether text opens with a 'rows cols' line
    #[arg(long, value_name = "yes|no", value_parser = one_of(&[("yes", true), ("no", false)]),
        hide_possible_values = true, help_heading = HEADING)]
    header: Option<bool>,
    /// What the symbols of a drawing stand for, as in '#=1,.=0,~=nodata'
    #[arg(long, allow_hyphen_values = true, help_heading = HEADING)]
    legend: Option<Legend>,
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

    /// What messages call the file.
    pub fn name(&self) -> String {
        self.path().map_or("stdin".into(), |path| printable(&path.to_string_lossy()))
    }

    /// Reads the grid, and passes on what the reader has to say.
    pub fn read(&self) -> Result<Raster, Failure> {
        let raster = match self.path() {
            Some(path) => gridford_io::read(path, &self.options())?,
            None => {
                let mut bytes = Vec::new();
                let read = std::io::stdin().read_to_end(&mut bytes);
                read.map_err(|error| Failure::new(format!("stdin: {error}")))?;
                gridford_io::read_bytes(bytes, "stdin", &self.options())?
            }
        };
        raster.notes.iter().for_each(|note| terminal::note(note));
        Ok(raster)
    }

    fn options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.format = self.format;
        options.header = self.header;
        options.legend = self.legend.clone();
        for &nodata in &self.nodata {
            match nodata {
                NoData::Also(value) => options.nodata.push(value),
                NoData::NotTheFiles => options.ignore_file_nodata = true,
            }
        }
        options
    }
}
