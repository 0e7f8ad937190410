//! Lists the members of a zip file, and unpacks one into memory. Nothing is written to disk.
//!
//! The directory states each member's size, so too large a member is refused before any of it is unpacked. One that
//! outgrows its stated size is cut off there. Its checksum must hold.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::Path;

use zip::read::Config;
use zip::result::ZipError;
use zip::unstable::read::ZipIterable;
use zip::{CompressionMethod, ZipArchive};

use crate::formats::gzip::HIGHEST_RATIO;
use crate::limits::{HEAD_BYTES, LARGEST_STREAM, Usage, reserve};
use crate::prelude::*;

/// The most that the first version of the format can list.
const MOST_MEMBERS: usize = 65_535;

/// More than the library keeps for a member, beside its name.
const BYTES_PER_MEMBER: usize = 512;

const UNPACK: &str = "unpack it first";

/// The second signature is that of a zip with no members.
pub(crate) fn is_zip(head: &[u8]) -> bool {
    head.starts_with(b"PK\x03\x04") || head.starts_with(b"PK\x05\x06")
}

trait Seekable: Read + Seek {}
impl<T: Read + Seek> Seekable for T {}

/// A file in a zip.
#[derive(Clone, Debug)]
pub(crate) struct Member {
    /// With `/` after each folder.
    pub name: String,
    /// Unpacked, as the directory states it.
    pub size: u64,
    index: usize,
}

pub(crate) struct Archive {
    zip: ZipArchive<Box<dyn Seekable>>,
    /// The size of the whole file.
    size: u64,
    members: Vec<Member>,
}

impl Archive {
    pub fn open(path: &Path) -> Result<Self> {
        Self::new(Box::new(BufReader::new(File::open(path)?)))
    }

    pub fn of_bytes(bytes: Vec<u8>) -> Result<Self> {
        Self::new(Box::new(Cursor::new(bytes)))
    }

    fn new(mut input: Box<dyn Seekable>) -> Result<Self> {
        let size = input.seek(io::SeekFrom::End(0))?;
        let count = ZipIterable::try_new(&mut input, Config::default())?.len();
        if count > MOST_MEMBERS {
            bail!("this zip file has {count} members, but the limit is {MOST_MEMBERS}; {UNPACK}");
        }
        soft::catch(|| soft::expect(count * BYTES_PER_MEMBER))?;
        let zip = ZipArchive::new(input)?;
        let mut members = Vec::new();
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index)?;
            let name = entry.name()?.replace('\\', "/");
            if entry.is_file() && !is_clutter(&name) {
                members.push(Member { name, size: entry.size(), index });
            }
        }
        Ok(Self { zip, size, members })
    }

    /// Its files, without folders, links, and what macOS and Windows add unasked.
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    /// The member of this name, or else one whose name differs only in case, as `A.PRJ` beside `A.shp` may.
    pub fn find(&self, name: &str) -> Option<Member> {
        let exact = self.members.iter().find(|member| member.name == name);
        exact.or_else(|| self.members.iter().find(|member| member.name.eq_ignore_ascii_case(name))).cloned()
    }

    /// As many of a member's first bytes as show its format.
    pub fn head(&mut self, member: &Member) -> Result<Vec<u8>> {
        let mut head = Vec::new();
        self.read(member, HEAD_BYTES as u64, &mut head)?;
        Ok(head)
    }

    /// An error does not name the member.
    pub fn unpack(&mut self, member: &Member, options: &ReadOptions) -> Result<Vec<u8>> {
        let (size, limit) = (in_bytes(member.size), in_bytes(LARGEST_STREAM));
        if member.size > LARGEST_STREAM {
            bail!("it unpacks to {size}, but the limit for a member of a zip file is {limit}; {UNPACK}");
        }
        self.head(member)?;
        let packed = self.zip.by_index_data(member.index)?.compressed_size().min(self.size);
        if member.size > packed.saturating_mul(HIGHEST_RATIO) {
            return Err(damaged(&format!("{} cannot unpack to {size}", in_bytes(packed))));
        }
        options.admit(Usage { scratch: member.size, ..Usage::default() })?;
        let mut bytes = Vec::new();
        // Asking for a byte more shows whether it ends there, and makes the library test the checksum.
        reserve(&mut bytes, member.size as usize + 1)?;
        self.read(member, member.size + 1, &mut bytes)?;
        if bytes.len() as u64 != member.size {
            return Err(damaged(&format!("its data do not unpack to the {size} that it states")));
        }
        Ok(bytes)
    }

    fn read(&mut self, member: &Member, most: u64, bytes: &mut Vec<u8>) -> Result<()> {
        let method = self.zip.by_index_data(member.index)?.compression();
        // The method of an encrypted member may be that of its cipher.
        if !matches!(method, CompressionMethod::Stored | CompressionMethod::Deflated) {
            bail!("it is encrypted, or packed otherwise than by Deflate; {UNPACK}");
        }
        let read = self.zip.by_index(member.index)?.take(most).read_to_end(bytes);
        read.map(drop).map_err(|error| damaged(&error.to_string().to_lowercase()))
    }
}

fn is_clutter(name: &str) -> bool {
    let last = name.rsplit('/').next().unwrap_or(name);
    name.starts_with("__MACOSX/") || last.starts_with("._") || [".DS_Store", "Thumbs.db"].contains(&last)
}

fn damaged(cause: &str) -> ParseError {
    ParseError::new(format!("this zip file is damaged or cut short: {}", printable(cause)))
}

impl From<ZipError> for ParseError {
    fn from(error: ZipError) -> Self {
        let unread = |what: &str| Self::new(format!("{what}; {UNPACK}"));
        match error {
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => unread("it needs a password"),
            ZipError::UnsupportedArchive(why) => unread(&why.to_lowercase()),
            ZipError::InvalidArchive(why) if why.contains("EOCD") => damaged("its directory cannot be found"),
            ZipError::InvalidArchive(why) => damaged(&why.to_lowercase()),
            other => damaged(&other.to_string()),
        }
    }
}
