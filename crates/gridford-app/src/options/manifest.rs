//! What a request names, whatever its rule: the options that were given, and the files and arrays behind them.

use std::path::PathBuf;

use gridford_io::internal::Mention;

use super::declaration::{Declaration, Output};

#[derive(Default)]
pub struct Manifest {
    /// A switch that is off does not count.
    pub given: Vec<&'static Declaration>,
    /// No output may replace one of these.
    pub inputs: Vec<PathBuf>,
    pub layers: Vec<(&'static str, LayerSource)>,
    pub outputs: Vec<(Output, Destination)>,
}

impl Manifest {
    pub fn has(&self, name: &str) -> bool {
        self.given.iter().any(|option| option.name == name)
    }

    /// The first of these that is given.
    pub fn first_of(&self, names: &[&str]) -> Option<Mention> {
        names
            .iter()
            .find_map(|&name| self.given.iter().find(|option| option.name == name))
            .map(|it| it.mention())
    }

    pub fn wants(&self, output: Output) -> bool {
        self.outputs.iter().any(|wanted| wanted.0 == output)
    }
}

/// A further grid, which lies over the first.
#[derive(Clone)]
pub enum LayerSource {
    File(PathBuf),
    Array(usize),
}

#[derive(Clone)]
pub enum Destination {
    File(PathBuf),
    /// It is handed back, in the report.
    Report,
}
