//! The grids that an answer is written to.

use std::path::{Path, PathBuf};

use gridford::{Answer, Field};
use gridford_io::front::Failure;
use gridford_io::{FieldFile, printable};

#[derive(Clone, Copy, PartialEq)]
pub enum Map {
    Field,
    Nearest,
    Corridor,
}

impl Map {
    fn flag(self) -> &'static str {
        match self {
            Self::Field => "--field",
            Self::Nearest => "--nearest",
            Self::Corridor => "--corridor",
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Field => "field",
            Self::Nearest => "map of nearest starts",
            Self::Corridor => "corridor",
        }
    }

    fn of(self, answer: &Answer) -> Option<&Field> {
        match self {
            Self::Field => answer.field.as_ref(),
            Self::Nearest => answer.nearest.as_ref(),
            Self::Corridor => answer.corridor.as_ref(),
        }
    }
}

/// Files that are known to be writable.
pub struct Outputs(Vec<(Map, PathBuf, FieldFile)>);

impl Outputs {
    /// None may be one of `inputs`, or the same as another.
    pub fn prepare(wanted: &[(Map, Option<&Path>)], inputs: &[&Path]) -> Result<Self, Failure> {
        let mut outputs = Self(Vec::new());
        for &(map, path) in wanted {
            let Some(path) = path else { continue };
            let file = FieldFile::prepare(path, inputs.iter().copied())?;
            if let Some((other, ..)) = outputs.0.iter().find(|(.., other)| *other == file) {
                return Err(Failure::new(format!("{} and {} name the same file", other.flag(), map.flag())));
            }
            outputs.0.push((map, path.to_owned(), file));
        }
        Ok(outputs)
    }

    pub fn wants(&self, map: Map) -> bool {
        self.0.iter().any(|output| output.0 == map)
    }

    /// Writes them, and returns a sentence for each.
    pub fn write(self, answer: &Answer) -> Result<Vec<String>, Failure> {
        let write = |(map, path, file): (Map, PathBuf, FieldFile)| {
            let field = map.of(answer).expect("the query asked for each output");
            file.write(field.rows(), field.cols(), field.values())?;
            Ok(format!("The {} is in {}.", map.noun(), printable(&path.to_string_lossy())))
        };
        self.0.into_iter().map(write).collect()
    }
}
