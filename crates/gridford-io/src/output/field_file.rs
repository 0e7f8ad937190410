//! Output files, written whole or not at all.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use gridford::FieldValues;
use tempfile::NamedTempFile;

use crate::error::{Error, Fault};
use crate::npy;
use crate::wording::printable;

/// Linux gives up on a chain of symbolic links here too.
const MOST_LINKS: usize = 40;

/// The file to which a field will be written, whole or not at all. Two are equal if they lead to one place.
#[derive(Debug)]
pub struct FieldFile {
    name: String,
    /// Where the path leads, past any symbolic links.
    target: PathBuf,
}

impl PartialEq for FieldFile {
    fn eq(&self, other: &Self) -> bool {
        self.target == other.target
    }
}

impl FieldFile {
    /// Checks, before any work is done, that a field can be written to `path`. It leaves nothing on disk.
    ///
    /// # Errors
    /// If the name does not end in `.npy`, the folder is missing or cannot be written, or the path leads to
    /// a folder, a read-only file, or one of the `inputs`.
    pub fn prepare<'i>(path: &Path, inputs: impl IntoIterator<Item = &'i Path>) -> Result<Self, Error> {
        let name = path.to_string_lossy().into_owned();
        match checked_target(path, &Vec::from_iter(inputs)) {
            Ok(target) => Ok(Self { name, target }),
            Err(fault) => Err(fault.in_file(&name)),
        }
    }

    /// Writes a field, given row after row. A file that is replaced passes on its permissions.
    ///
    /// # Errors
    /// If the write fails, or there are not `rows * cols` values. An existing file then stays as it was.
    pub fn write(self, rows: usize, cols: usize, values: &FieldValues) -> Result<(), Error> {
        let replace = || {
            let mut draft = draft_beside(&self.target)?;
            if let Ok(existing) = fs::metadata(&self.target) {
                draft.as_file().set_permissions(existing.permissions())?;
            }
            npy::write(draft.as_file_mut(), rows, cols, values)?;
            draft.as_file().sync_all()?;
            draft.persist(&self.target).map_err(|failure| failure.error)?;
            Ok(())
        };
        replace().map_err(|fault: Fault| fault.with_advice("nothing was written").in_file(&self.name))
    }
}

fn checked_target(path: &Path, inputs: &[&Path]) -> Result<PathBuf, Fault> {
    if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(Fault::new("this is a folder; name a .npy file in it"));
    }
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("npy")) {
        return Err(Fault::new("a field is written as .npy, so its name must end in .npy"));
    }
    let target = follow_links(path)?;
    let folder = folder_of(&target);
    if !folder.is_dir() {
        return Err(Fault::new(format!("there is no folder {}", printable(&folder.to_string_lossy()))));
    }
    match fs::metadata(&target) {
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        Err(error) => return Err(error.into()),
        Ok(existing) if !existing.is_file() => return Err(Fault::new("this is not an ordinary file")),
        Ok(_) if inputs.iter().any(|input| is_same_file(input, &target)) => {
            return Err(Fault::new("this is the input, which is never overwritten; choose another name"));
        }
        Ok(existing) if existing.permissions().readonly() => {
            return Err(Fault::new("this file is read-only"));
        }
        Ok(_) => {}
    }
    tempfile::tempfile_in(folder)
        .map_err(|error| Fault::from(error).with_advice("its folder cannot be written"))?;
    Ok(folder.canonicalize()?.join(target.file_name().unwrap_or_default()))
}

fn is_same_file(input: &Path, target: &Path) -> bool {
    // The comparison opens both, which would disturb a pipe.
    input.is_file() && same_file::is_same_file(input, target).unwrap_or(false)
}

/// Unlike `canonicalize`, this follows a link to a file that does not exist yet.
fn follow_links(path: &Path) -> Result<PathBuf, Fault> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(next) => path = folder_of(&path).join(next),
            Err(_) => return Ok(path),
        }
    }
    Err(Fault::new("this symbolic link leads in a circle"))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A rename is atomic only within one file system, so the draft shares the target's folder.
fn draft_beside(target: &Path) -> std::io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    // A temporary file would be private. This leaves the choice to the umask, as for any new file.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    builder.prefix(".gridford-").tempfile_in(folder_of(target))
}
