//! Where the files beside a grid are looked for: on disk, or in the zip file that holds it.

use std::cell::RefCell;
use std::io::{Error as IoError, ErrorKind};
use std::path::{Path, PathBuf};

use crate::encoding::decode;
use crate::formats::load::OpenFile;
use crate::formats::text::{admit_records, read_text};
use crate::formats::zip::{Archive, Member};
use crate::prelude::*;

pub(crate) enum Folder {
    Disk,
    Zip(RefCell<Archive>),
    /// A stream has nothing beside it.
    Absent,
}

impl Folder {
    /// Whether there is a plain file. Opening a pipe could wait for ever.
    pub fn has(&self, path: &Path) -> bool {
        match self {
            Self::Disk => path.is_file(),
            Self::Zip(archive) => member(&archive.borrow(), path).is_ok(),
            Self::Absent => false,
        }
    }

    /// The first file there is that has the name of `path` with another ending, in lower or upper case.
    pub fn sibling(&self, path: &Path, endings: &[&str]) -> Option<PathBuf> {
        let endings = endings.iter().flat_map(|ending| [ending.to_lowercase(), ending.to_uppercase()]);
        endings.map(|ending| path.with_extension(ending)).find(|side| side != path && self.has(side))
    }

    pub fn bytes(&self, path: &Path, options: &ReadOptions) -> Result<Vec<u8>> {
        if let Self::Zip(archive) = self {
            let member = member(&archive.borrow(), path)?;
            return archive.borrow_mut().unpack(&member, options);
        }
        if !path.metadata()?.is_file() {
            bail!("this is not a plain file");
        }
        OpenFile::new(path)?.whole(&|_| Ok(()), options)
    }

    pub fn text(&self, path: &Path, options: &ReadOptions) -> Result<String> {
        let Self::Zip(_) = self else { return read_text(path, options.encoding) };
        let bytes = self.bytes(path, options)?;
        let text = decode(&bytes, options.encoding);
        admit_records(&text).map(|()| text.into_owned())
    }
}

fn member(archive: &Archive, path: &Path) -> Result<Member> {
    let name = path.to_string_lossy().replace('\\', "/").replace("/./", "/");
    Ok(archive
        .find(name.trim_start_matches("./"))
        .ok_or(IoError::new(ErrorKind::NotFound, "no such member"))?)
}

/// A fault in another file than the one that was given. `name` stands for that file, as in "its mask a.msk".
pub(crate) fn within(name: &str, fault: ParseError) -> ParseError {
    let error = fault.in_file(name);
    if error.is_out_of_memory() { ParseError::out_of_memory(error.message()) } else { error.message().into() }
}
