//! Brings a file's bytes into memory, as far as the limits allow.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::limits::{HEAD_BYTES, LARGEST_STREAM, Usage, reserve};
use crate::prelude::*;

/// A stream's room doubles between these sizes, and then grows evenly, so that little is asked for in vain.
const SMALLEST_STEP: usize = 1 << 16;
const LARGEST_STEP: usize = 1 << 26;

/// A stream no longer than this may be an SRTM tile, which only its whole length gives away.
const UNSCREENED_BYTES: usize = 2 * 3601 * 3601;

/// Refuses a long stream by its first bytes, before the rest is read.
pub(crate) type Screen<'a> = &'a dyn Fn(&[u8]) -> Result<()>;

/// A file of which only the first bytes have been read.
pub(crate) struct OpenFile {
    pub file: File,
    pub head: Vec<u8>,
    /// `None` for a pipe or a device.
    pub size: Option<u64>,
}

impl OpenFile {
    pub fn new(path: &Path) -> Result<Self> {
        if path.is_dir() {
            bail!("this is a folder, not a file");
        }
        let mut file = File::open(path)?;
        let mut head = Vec::new();
        file.by_ref().take(HEAD_BYTES as u64).read_to_end(&mut head)?;
        let size = Some(file.metadata()?).filter(|about| about.is_file()).map(|about| about.len());
        Ok(Self { file, head, size })
    }

    pub fn whole(mut self, screen: Screen, options: &ReadOptions) -> Result<Vec<u8>> {
        let Some(size) = self.size else { return drain(self.head.chain(self.file), screen, options) };
        options.admit(Usage { scratch: size, ..Usage::default() })?;
        let rest = (size as usize).saturating_sub(self.head.len());
        reserve(&mut self.head, rest)?;
        self.file.read_to_end(&mut self.head)?;
        Ok(self.head)
    }
}

pub(crate) fn is_gzip(head: &[u8]) -> bool {
    head.starts_with(b"\x1f\x8b\x08")
}

/// All the bytes of a stream.
pub(crate) fn drain(mut input: impl Read, screen: Screen, options: &ReadOptions) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    while read_more(&mut input, &mut bytes, screen, options)? {}
    Ok(bytes)
}

/// Takes the next stretch of a stream, and says whether more may follow.
pub(crate) fn read_more(
    input: &mut dyn Read,
    bytes: &mut Vec<u8>,
    screen: Screen,
    options: &ReadOptions,
) -> Result<bool> {
    let held = bytes.len();
    if held > UNSCREENED_BYTES && !is_gzip(bytes) {
        screen(&bytes[..HEAD_BYTES])?;
    }
    if held as u64 > LARGEST_STREAM {
        let limit = in_bytes(LARGEST_STREAM);
        bail!("it has more than {limit}, the limit for a pipe or gzip; give it as a plain file");
    }
    let step = held.clamp(SMALLEST_STEP, LARGEST_STEP);
    let total = (held + step) as u64;
    options.require(total, held as u64, || format!("reading it needs {} or more", in_bytes(total)))?;
    reserve(bytes, step)?;
    let has_more = input.take(step as u64).read_to_end(bytes)? == step;
    if !has_more {
        bytes.shrink_to_fit();
    }
    Ok(has_more)
}
