//! Output files, written whole or not at all: first as a draft beside the target, which then takes its place.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::crs::Projection;
use crate::formats::ros;
use crate::prelude::*;

/// Linux gives up on a chain of symbolic links here too.
const MOST_LINKS: usize = 40;

type Writer<'f> = BufWriter<&'f File>;

/// A path that is known to be writable. Two are equal if they lead to one place.
#[derive(Debug)]
pub struct OutputPath {
    pub given: PathBuf,
    /// Where the path leads, past any symbolic links.
    pub(super) resolved: PathBuf,
    /// What a GIS may have noted of the file that is replaced. It would show that one's values in place of ours.
    outdated: Vec<PathBuf>,
}

impl PartialEq for OutputPath {
    fn eq(&self, other: &Self) -> bool {
        self.resolved == other.resolved
    }
}

/// The format that a name's extension asks for. `what` is the thing to be written, as in "a route".
pub fn format_of<F: Copy>(path: &Path, what: &str, formats: &[(&str, F)]) -> Result<F, Error> {
    let endings = one_of(&Vec::from_iter(formats.iter().map(|format| format!(".{}", format.0))));
    let name = path.to_string_lossy();
    if path.is_dir() || name.ends_with(std::path::is_separator) {
        return Err(ParseError::new(format!("this is a folder; name a {endings} file in it")).in_file(&name));
    }
    let found =
        formats.iter().find(|format| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(format.0)));
    let refusal = || ParseError::new(format!("the name of {what} must end in {endings}")).in_file(&name);
    found.map(|format| format.1).ok_or_else(refusal)
}

impl OutputPath {
    /// It leaves nothing on disk.
    pub fn check(path: &Path, inputs: &[PathBuf]) -> Result<Self, Error> {
        let resolved = resolve(path, inputs).map_err(|fault| fault.in_file(&path.to_string_lossy()))?;
        let mut outdated =
            Vec::from(["aux.xml", "ovr", "msk"].map(|ending| path.with_added_extension(ending)));
        outdated.retain(|file| file.is_file() && !is_an_input(file, inputs));
        Ok(Self { given: path.to_owned(), resolved, outdated })
    }

    pub fn refusal(&self, cause: impl Into<Message>) -> Error {
        self.named(ParseError::new(cause))
    }

    /// For a format that holds only longitudes and latitudes.
    pub(super) fn projection_of(&self, raster: &Raster) -> Result<Projection, Error> {
        raster.projection().map_err(|error| {
            let cause = "this format needs longitude and latitude, though .gpkg and .csv do not";
            self.refusal(message!("{cause}. {}", error.message()))
        })
    }

    fn named(&self, error: ParseError) -> Error {
        error.in_file(&self.given.to_string_lossy())
    }

    /// A file that will be replaced passes on its permissions.
    pub fn draft(&self, fill: impl FnOnce(&mut Writer) -> io::Result<()>) -> Result<Draft<'_>, Error> {
        self.draft_with(|file| {
            let mut out = BufWriter::new(file.as_file());
            fill(&mut out)?;
            out.flush()
        })
    }

    /// For a library that opens the draft by itself.
    pub(crate) fn draft_with(
        &self,
        fill: impl FnOnce(&NamedTempFile) -> io::Result<()>,
    ) -> Result<Draft<'_>, Error> {
        let write = || {
            let file = draft_beside(&self.resolved)?;
            if let Ok(existing) = fs::metadata(&self.resolved) {
                file.as_file().set_permissions(existing.permissions())?;
            }
            fill(&file)?;
            file.as_file().sync_all()?;
            Ok(Draft { file, target: self })
        };
        write().map_err(|error| self.named(ParseError::with_advice(error, "nothing was written")))
    }
}

/// A whole file that is not yet in its place. Dropping it removes it.
pub struct Draft<'t> {
    file: NamedTempFile,
    target: &'t OutputPath,
}

impl Draft<'_> {
    pub fn commit(self) -> Result<(), Error> {
        let Self { file, target } = self;
        file.persist(&target.resolved).map_err(|failure| target.named(failure.error.into()))?;
        let advice = "it describes the file that was replaced; remove it";
        target.outdated.iter().try_for_each(|file| match fs::remove_file(file) {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                Err(ParseError::from(error).with_advice(advice).in_file(&file.to_string_lossy()))
            }
            _ => Ok(()),
        })
    }
}

fn is_an_input(path: &Path, inputs: &[PathBuf]) -> bool {
    let is_it = |input: &PathBuf| is_same_file(input, path);
    inputs.iter().any(|input| is_it(input) || ros::image_of(input, None).as_ref().is_some_and(is_it))
}

fn resolve(path: &Path, inputs: &[PathBuf]) -> Result<PathBuf> {
    let target = follow_links(path)?;
    let folder = folder_of(&target);
    if !folder.is_dir() {
        bail!("there is no folder {}", printable(&folder.to_string_lossy()));
    }
    match fs::metadata(&target) {
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        Err(error) => return Err(error.into()),
        Ok(existing) if !existing.is_file() => bail!("this is not an ordinary file"),
        Ok(_) if is_an_input(&target, inputs) => {
            bail!("this is the input, which is never overwritten; choose another name")
        }
        Ok(existing) if existing.permissions().readonly() => bail!("this file is read-only"),
        Ok(_) => {}
    }
    tempfile::tempfile_in(folder)
        .map_err(|error| ParseError::from(error).with_advice("its folder cannot be written"))?;
    Ok(folder.canonicalize()?.join(target.file_name().unwrap_or_default()))
}

pub(crate) fn is_same_file(input: &Path, target: &Path) -> bool {
    // The comparison opens both, which would disturb a pipe.
    input.is_file() && target.is_file() && same_file::is_same_file(input, target).unwrap_or(false)
}

/// Unlike `canonicalize`, this follows a link to a file that does not exist yet.
fn follow_links(path: &Path) -> Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(next) => path = folder_of(&path).join(next),
            Err(_) => return Ok(path),
        }
    }
    bail!("this symbolic link leads in a circle")
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A rename is atomic only within one file system, so the draft shares the target's folder.
fn draft_beside(target: &Path) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    // A temporary file would be private. This leaves the choice to the umask, as for any new file.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    builder.prefix(".gridford-").tempfile_in(folder_of(target))
}
