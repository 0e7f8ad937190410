//! A layer's file, in the format that its name asks for.

use std::io;
use std::path::{Path, PathBuf};

use super::output_path::{Draft, OutputPath, format_of};
use crate::crs::Projection;
use crate::formats::{geojson, geopackage};
use crate::prelude::*;
use crate::raster::LayerCrs;
use crate::tables::attributes;
use crate::vector::{ToWgs84, VectorLayer};

#[derive(Clone, Copy, PartialEq)]
enum LayerFormat {
    GeoPackage,
    GeoJson,
    Csv,
}

const ENDINGS: [(&str, LayerFormat); 4] = [
    ("gpkg", LayerFormat::GeoPackage),
    ("geojson", LayerFormat::GeoJson),
    ("json", LayerFormat::GeoJson),
    ("csv", LayerFormat::Csv),
];

/// It is prepared before the grid is read, put [over](Self::over) that before the solve, and drafted after.
pub struct LayerFile {
    pub target: OutputPath,
    format: LayerFormat,
    crs: Option<LayerCrs>,
    projection: Option<Projection>,
}

impl LayerFile {
    pub fn prepare(path: &Path, inputs: &[PathBuf]) -> Result<Self, Error> {
        let format = format_of(path, "a file of features", &ENDINGS)?;
        let target = OutputPath::check(path, inputs)?;
        if format == LayerFormat::GeoPackage && has_a_log(&target.resolved) {
            return Err(target.refusal("another program has it open; close it there, or choose another name"));
        }
        Ok(Self { target, format, crs: None, projection: None })
    }

    /// Checks that it can say where `raster` lies.
    pub fn over(mut self, raster: &Raster) -> Result<Self, Error> {
        match self.format {
            LayerFormat::GeoPackage => {
                self.crs = raster.as_layer_crs().map_err(|why| {
                    let cause = format!("it cannot state the grid's coordinate system, since {why}");
                    self.target.refusal(message!("{cause}; give the system with {}", option("crs")))
                })?;
            }
            LayerFormat::GeoJson => self.projection = Some(self.target.projection_of(raster)?),
            LayerFormat::Csv => {}
        }
        Ok(self)
    }

    /// Whether it holds more than the attributes.
    pub fn has_geometry(&self) -> bool {
        self.format != LayerFormat::Csv
    }

    pub fn draft(&self, layer: &VectorLayer) -> Result<Draft<'_>, Error> {
        match self.format {
            LayerFormat::GeoPackage => self.target.draft_with(|file| {
                geopackage::write(file.path(), layer, self.crs.as_ref()).map_err(io::Error::other)
            }),
            LayerFormat::GeoJson => {
                let projection = self.projection.as_ref().expect("it has been put over its grid");
                self.target.draft(|out| geojson::write_layer(out, layer, &ToWgs84::new(layer, projection)))
            }
            LayerFormat::Csv => self.target.draft(|out| attributes::write(out, layer)),
        }
    }
}

/// SQLite would play the old file's log into the new one, and ruin it.
fn has_a_log(path: &Path) -> bool {
    ["-wal", "-journal"].into_iter().any(|ending| {
        let mut log = path.as_os_str().to_owned();
        log.push(ending);
        Path::new(&log).metadata().is_ok_and(|about| about.len() > 0)
    })
}
