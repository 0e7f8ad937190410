//! Unpacks gzip, which may hold any other format.

use std::io::{self, ErrorKind, Read};

use flate2::bufread::MultiGzDecoder;

use crate::formats::load::{Screen, is_gzip, read_more};
use crate::limits::{LARGEST_STREAM, Usage};
use crate::prelude::*;

/// Deflate shrinks no data more times than this: its longest match is 258 bytes, and takes two bits at least.
pub(crate) const HIGHEST_RATIO: u64 = 1032;

/// Terrain packs to a third or so. Data that packs this many times unpacks so fast that measuring it is cheap.
const SUSPECT_RATIO: usize = 30;

/// Less than this is unpacked before a measurement would have saved anything.
const WORTH_MEASURING: usize = 1 << 24;

/// Packed bytes are judged in samples of this many.
const SAMPLE_BYTES: usize = 1024;

/// The name of what is inside.
pub(crate) fn inner_name(name: &str) -> &str {
    name.rsplit_once('.').filter(|(_, end)| end.eq_ignore_ascii_case("gz")).map_or(name, |(stem, _)| stem)
}

pub(crate) fn unpack(packed: &[u8], screen: Screen, options: &ReadOptions) -> Result<Vec<u8>> {
    let mut input = Unpacker(MultiGzDecoder::new(packed));
    let (mut bytes, mut is_measured) = (Vec::new(), false);
    while read_more(&mut input, &mut bytes, screen, options)? {
        let used = packed.len() - input.unread();
        if !is_measured && bytes.len() >= WORTH_MEASURING.max(used.saturating_mul(SUSPECT_RATIO)) {
            admit_by_estimate(packed, bytes.len() / used, bytes.len(), options)?;
            admit_whole(packed, bytes.len(), options)?;
            is_measured = true;
        }
    }
    if is_gzip(&bytes) {
        bail!("this is gzip within gzip, and only one layer is unpacked; unpack it first");
    }
    Ok(bytes)
}

/// Refuses at once what is plainly too large, since even counting gigabytes takes seconds.
///
/// The `ratio` so far holds only for data as monotonous as that. It is not applied to the terrain that may follow
/// a sea of NoData, which packs into bytes that look random.
fn admit_by_estimate(packed: &[u8], ratio: usize, held: usize, options: &ReadOptions) -> Result<()> {
    let monotonous: usize =
        packed.chunks(SAMPLE_BYTES).filter(|run| is_monotonous(run)).map(<[u8]>::len).sum();
    let estimate = monotonous as u64 * ratio as u64;
    let at_least = estimate / 4 * 3;
    if at_least > LARGEST_STREAM {
        return Err(past_the_limit(estimate));
    }
    options.require(at_least, held as u64, || format!("reading it needs about {}", in_bytes(estimate)))
}

/// Whether a sample lacks half of all byte values. Random bytes would lack a handful.
fn is_monotonous(sample: &[u8]) -> bool {
    let mut is_lacking = [true; 256];
    sample.iter().for_each(|&byte| is_lacking[usize::from(byte)] = false);
    is_lacking.into_iter().filter(|&is_lacking| is_lacking).count() > 128
}

fn past_the_limit(estimate: u64) -> ParseError {
    let (size, limit) = (in_bytes(estimate), in_bytes(LARGEST_STREAM));
    ParseError::new(format!("it unpacks to about {size}, but the limit for gzip is {limit}; unpack it first"))
}

/// Counts the bytes without keeping them. The size that gzip stores is no help: it wraps at 4 GiB.
fn admit_whole(packed: &[u8], held: usize, options: &ReadOptions) -> Result<()> {
    let mut input = Unpacker(MultiGzDecoder::new(packed));
    let mut buffer = vec![0; 1 << 18];
    let mut size = 0;
    while size <= LARGEST_STREAM {
        match input.read(&mut buffer)? {
            0 => return options.admit(Usage { held, scratch: size - held as u64, ..Usage::default() }),
            count => size += count as u64,
        }
    }
    let share = (packed.len() - input.unread()) as f64 / packed.len() as f64;
    Err(past_the_limit((size as f64 / share) as u64))
}

/// A decoder whose errors say that the fault is in the gzip.
struct Unpacker<'a>(MultiGzDecoder<&'a [u8]>);

impl Unpacker<'_> {
    fn unread(&self) -> usize {
        self.0.get_ref().len()
    }
}

impl Read for Unpacker<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof => io::Error::other("this gzip file is cut short"),
            _ => io::Error::other(format!("this gzip file is damaged: {}", printable(&error.to_string()))),
        })
    }
}
