//! A field's file, in the format that its name asks for.

use std::fs;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use gridford::Field;

use super::output_path::{Draft, OutputPath, format_of, is_same_file};
use crate::crs::GeoKeys;
use crate::formats::field_view::{FieldView, Workers};
use crate::formats::geotiff::{self, Compression};
use crate::formats::{asc, npy, text};
use crate::prelude::*;

const ENDINGS: [(&str, Format); 5] = [
    ("tif", Format::GeoTiff),
    ("tiff", Format::GeoTiff),
    ("asc", Format::Asc),
    ("csv", Format::Numbers),
    ("npy", Format::Npy),
];

/// The file to which a field will be written, whole or not at all.
///
/// Its name picks the format: `.tif`, `.asc`, `.csv` or `.npy`.
///
/// ```
/// use gridford::{Flood, Place, Rule};
/// use gridford_io::{FieldFile, ReadOptions, read};
///
/// # let folder = tempfile::tempdir()?;
/// # let (input, output) = (folder.path().join("dem.asc"), &folder.path().join("filled.tif"));
/// # let input = input.as_path();
/// # std::fs::write(input, "ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 10\n7 8")?;
/// let dem = read(input, &ReadOptions::default())?;
/// let file = FieldFile::prepare(output, [input])?.over(&dem)?;
/// let filled = Flood::new(&dem.grid).field(Place::Edge)?;
/// file.write(&filled)?;
/// assert_eq!(read(output, &ReadOptions::default())?.georeference, dem.georeference);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct FieldFile {
    #[doc(hidden)]
    pub target: OutputPath,
    format: Format,
    inputs: Vec<PathBuf>,
    threads: Option<NonZeroUsize>,
    compression: Compression,
    /// The rows and columns of the raster that it lies over.
    shape: Option<(usize, usize)>,
    transform: Option<[f64; 6]>,
    keys: Option<GeoKeys>,
    prj: Option<(OutputPath, String)>,
}

/// What a field's values are, as far as a file can say.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Quantity {
    /// For heights and depths.
    pub unit: Option<HeightUnit>,
    /// Whether the raster's vertical system may apply. A GIS would take seconds under one for heights.
    pub is_on_the_datum: bool,
}

impl Quantity {
    pub const UNKNOWN: Self = Self { unit: None, is_on_the_datum: true };
}

/// Why compression cannot be asked for, if no GeoTIFF is written.
pub fn only_for_geotiff() -> Message {
    message!("{} is only for a GeoTIFF; name a .tif file, or leave it out", option("compress"))
}

impl FieldFile {
    /// Checks, before any work is done, that a field can be written to `path`. It leaves nothing on disk.
    ///
    /// # Errors
    /// If the name has no known ending, the folder is missing or cannot be written, or the path leads to
    /// a folder, a read-only file, or one of the `inputs`.
    pub fn prepare<'i>(
        path: impl AsRef<Path>,
        inputs: impl IntoIterator<Item = &'i Path>,
    ) -> Result<Self, Error> {
        let path = path.as_ref();
        let inputs = Vec::from_iter(inputs.into_iter().map(Path::to_owned));
        let (format, target) =
            (format_of(path, "a field's file", &ENDINGS)?, OutputPath::check(path, &inputs)?);
        let (threads, compression, shape, transform, keys, prj) = Default::default();
        Ok(Self { target, format, inputs, threads, compression, shape, transform, keys, prj })
    }

    /// Makes the field lie over `raster`, with its transform and its coordinate system, if the format has room
    /// for them. An ESRI ASCII grid gets a `.prj` file.
    ///
    /// # Errors
    /// If an ESRI ASCII grid cannot lie so, the system cannot be put into the format, or a `.prj` file is in the way.
    pub fn over(mut self, raster: &Raster) -> Result<Self, Error> {
        self.shape = Some((raster.grid.rows(), raster.grid.cols()));
        self.transform = raster.georeference.as_ref().map(|place| place.transform);
        let (name, target) = (&raster.name, &self.target);
        let refusal = |why, other| {
            let cause = format!("the coordinate system of {name} cannot be written to it, since {why}");
            let advice = message!("name a {other} file, or give the system with {}", option("crs"));
            target.refusal(message!("{cause}; {}", advice))
        };
        match self.format {
            Format::GeoTiff | Format::Asc if raster.srs.is_uneven => {
                let cause = format!("the coordinates of {name} are not evenly spaced, as this format needs");
                return Err(target.refusal(cause + "; resample it"));
            }
            Format::GeoTiff => self.keys = raster.as_geokeys().map_err(|why| refusal(why, ".asc"))?,
            Format::Asc if !self.transform.is_none_or(asc::can_hold) => {
                let cause = format!("{name} is rotated or mirrored, which an ESRI ASCII grid cannot be");
                return Err(target.refusal(cause + "; name a .tif file"));
            }
            Format::Asc => self.prj = self.sidecar(raster.as_prj().map_err(|why| refusal(why, ".tif"))?)?,
            _ => {}
        }
        Ok(self)
    }

    /// Sets the most threads to encode with. The default is one for each core. No byte depends on it.
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Sets how a GeoTIFF is compressed. The default is Deflate.
    ///
    /// # Errors
    /// If the file is of another format.
    pub fn compress(self, compression: Compression) -> Result<Self, Error> {
        if !self.is_a_geotiff() {
            return Err(self.target.refusal(only_for_geotiff()));
        }
        Ok(Self { compression, ..self })
    }

    /// Writes a field. A file that is replaced passes on its permissions.
    ///
    /// # Errors
    /// If the write fails, or the field is not the size of the raster. An existing file then stays as it was.
    pub fn write(self, field: &Field) -> Result<(), Error> {
        let workers = Workers { threads: self.threads, is_stopped: &|| false };
        self.drafts(field.into(), Quantity::UNKNOWN, workers)?.into_iter().try_for_each(Draft::commit)
    }

    /// Refuses, before any work is done, a format that could not hold the infinite values to come.
    #[doc(hidden)]
    pub fn with_infinity(self) -> Result<Self, Error> {
        if self.format == Format::Asc { Err(self.target.refusal(asc::NO_INFINITY)) } else { Ok(self) }
    }

    #[doc(hidden)]
    pub fn is_a_geotiff(&self) -> bool {
        self.format == Format::GeoTiff
    }

    #[doc(hidden)]
    pub fn drafts(&self, field: FieldView, of: Quantity, workers: Workers) -> Result<Vec<Draft<'_>>, Error> {
        let FieldView { rows, cols, cells } = field;
        let refusal = |cause| Err(io::Error::other(format!("a field of {rows} by {cols} {cause}")));
        let main = self.target.draft(|out| {
            if rows.checked_mul(cols) != Some(cells.len()) {
                return refusal(format!("cannot hold {} values", cells.len()));
            }
            if let Some((its_rows, its_cols)) = self.shape.filter(|&shape| shape != (rows, cols)) {
                return refusal(format!("cannot lie over a grid of {its_rows} by {its_cols}"));
            }
            match self.format {
                Format::Npy => npy::write(out, field),
                _ if cells.is_empty() => Err(io::Error::other("the field has no cells")),
                Format::GeoTiff => {
                    let flat = self.keys.as_ref().map(GeoKeys::without_vertical_system);
                    let keys = if of.is_on_the_datum { &self.keys } else { &flat };
                    let Self { transform, compression, .. } = *self;
                    geotiff::write(out, field, transform, keys.as_ref(), of.unit, compression, workers)
                }
                Format::Asc => asc::write(out, field, self.transform, workers),
                _ => text::write_csv(out, field, workers),
            }
        });
        let side = self.prj.iter().map(|(target, text)| target.draft(|out| out.write_all(text.as_bytes())));
        std::iter::once(main).chain(side).collect()
    }

    /// The `.prj` file to write, unless it is there already or there is no system.
    fn sidecar(&self, text: Option<String>) -> Result<Option<(OutputPath, String)>, Error> {
        let path = self.target.given.with_extension("prj");
        let name = printable(&path.to_string_lossy());
        let holds = |text: &str| {
            path.is_file() && fs::read_to_string(&path).is_ok_and(|old| old.trim() == text.trim())
        };
        let is_shared = |input: &PathBuf| is_same_file(&input.with_extension("prj"), &path);
        Err(self.target.refusal(match text {
            Some(text) if holds(&text) => return Ok(None),
            _ if self.inputs.iter().any(is_shared) => {
                message!("it would share {name} with an input; choose another name")
            }
            Some(_) if path.exists() && !self.target.given.exists() => {
                message!("it would replace {name}, which is another file's; choose another name")
            }
            Some(text) => return Ok(Some((OutputPath::check(&path, &self.inputs)?, text))),
            None if path.exists() => message!(
                "{name} would give it a coordinate system that the grid lacks; remove that, or give {}",
                option("crs")
            ),
            None => return Ok(None),
        }))
    }
}
