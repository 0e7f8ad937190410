//! Contest input: numbers split by any white space, with the grid's size first.
//!
//! A judge's whole run is mostly this parse. So the input streams through one small buffer, and a number of up
//! to seven digits is converted in one 64-bit word, with no branch for each digit.

use std::borrow::Cow;
use std::io::{Chain, Cursor, Read};
use std::ops::Range;
use std::path::Path;

use crate::encoding::decode;
use crate::formats::cells::{Widening, cell_count};
use crate::formats::load::{OpenFile, drain};
use crate::formats::text::{self, Number};
use crate::limits::Usage;
use crate::prelude::*;

/// Fits the second-level cache, and takes all that a pipe holds.
const BUFFER_BYTES: u64 = 1 << 16;

/// Room for more cells than this is made only as they arrive, since the header may be wrong.
const TRUSTED_CELLS: usize = 1 << 22;

/// Reads `rows cols`, then `N` more whole numbers, then exactly `rows * cols` numbers.
///
/// Any white space splits them, so all may be on one line. The grid may be empty. `name` stands for the input
/// in messages.
///
/// ```
/// let (grid, [gap]) = gridford_io::internal::read_contest("2 3 1\n1 0 1\n0 0 1\n".as_bytes(), "stdin")?;
/// assert_eq!((grid.rows(), grid.cols(), gap), (2, 3, 1));
/// # Ok::<(), gridford_io::Error>(())
/// ```
///
/// # Errors
/// If the input cannot be read, holds anything but numbers, or holds too few or too many.
pub fn read_contest<const N: usize>(
    mut input: impl Read,
    name: &str,
) -> Result<(Grid<'static>, [u64; N]), Error> {
    let (grid, header) = read(&mut input, 2 + N).map_err(|error| error.in_file(name))?;
    Ok((grid, std::array::from_fn(|index| header[2 + index])))
}

/// A file of such input, which may be a pipe.
pub fn open_contest(path: &Path) -> Result<impl Read + use<>, Error> {
    let opened = OpenFile::new(path).map_err(|fault| fault.in_file(&path.to_string_lossy()))?;
    Ok(Cursor::new(opened.head).chain(opened.file))
}

fn read(input: &mut dyn Read, length: usize) -> Result<(Grid<'static>, Vec<u64>)> {
    let (mut scanner, mut header) = (Scanner::new(input)?, Vec::new());
    let opening =
        format!("the input must open with {length} whole numbers from 0 up, rows and columns first");
    while header.len() < length {
        if !scanner.advance()? {
            let found = if header.is_empty() { "is empty" } else { "ends too soon" };
            bail!("{opening}, but it {found}");
        }
        let word = scanner.word();
        header.push(word.parse().map_err(|_| scanner.fault(format!("{opening}, not {}", quoted(&word))))?);
    }
    let (rows, cols) = (header[0], header[1]);
    let needed = cell_count(rows, cols).map_err(|cause| scanner.fault(cause))?;
    ReadOptions::default().admit(Usage { cells: needed, cell_bytes: 4, ..Usage::default() })?;
    let mut cells = Widening::with_room(needed.min(TRUSTED_CELLS))?;
    let need = format!("a grid of {rows} by {cols} needs {}", counted(needed, "value"));
    while scanner.take_short_numbers(&mut cells, needed).and_then(|()| scanner.advance())? {
        let word = scanner.word();
        let value = match Number::parse(&word) {
            _ if cells.len() == needed => Err(format!("{need}, but more follow, from {} on", quoted(&word))),
            Number::Exact(value) if value.is_finite() => Ok(value),
            Number::Inexact(_) => Err(text::beyond_exact(&word)),
            _ => Err(text::not_a_number(&word)),
        };
        cells.push(value.map_err(|cause| scanner.fault(cause))?)?;
    }
    if cells.len() < needed {
        bail!("{need}, but the input ends after {}", cells.len().to_string());
    }
    Ok((cells.into_grid((rows as usize, cols as usize), &[])?, header))
}

/// The words of a stream, one at a time.
struct Scanner<'a> {
    /// With a space after it, so that the last word ends as any other does.
    input: Chain<&'a mut dyn Read, &'static [u8]>,
    buffer: Vec<u8>,
    /// Where the latest word is in the buffer.
    word: Range<usize>,
    /// The line feeds and the carriage returns before the buffer.
    line_ends: [usize; 2],
}

impl<'a> Scanner<'a> {
    fn new(input: &'a mut dyn Read) -> Result<Self> {
        let mut buffer = Vec::with_capacity(2 * BUFFER_BYTES as usize);
        input.take(BUFFER_BYTES).read_to_end(&mut buffer)?;
        if encoding_rs::Encoding::for_bom(&buffer).is_some() {
            let whole = drain(buffer.chain(&mut *input), &|_| Ok(()), &ReadOptions::default())?;
            buffer = decode(&whole, None).into_owned().into_bytes();
        }
        Ok(Self { input: input.chain(&b" "[..]), buffer, word: 0..0, line_ends: [0, 0] })
    }

    /// Moves to the next word, if there is one.
    fn advance(&mut self) -> Result<bool> {
        loop {
            let rest = self.buffer[self.word.end..].trim_ascii_start();
            let (start, length) =
                (self.buffer.len() - rest.len(), rest.iter().position(u8::is_ascii_whitespace));
            self.word = start..start + length.unwrap_or(rest.len());
            if length.is_some() {
                return Ok(true);
            }
            if self.word.len() as u64 >= BUFFER_BYTES {
                return Err(self.fault(text::not_a_number(&self.word())));
            }
            // The buffer may end within the word.
            (self.line_ends, self.word) = (self.line_ends_so_far(), 0..0);
            self.buffer.drain(..start);
            if (&mut self.input).take(BUFFER_BYTES).read_to_end(&mut self.buffer)? == 0 {
                return Ok(false);
            }
        }
    }

    fn word(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.buffer[self.word.clone()])
    }

    /// Adds to `cells` while the words are short numbers, until there are as many as `needed`.
    fn take_short_numbers(&mut self, cells: &mut Widening, needed: usize) -> Result<()> {
        let (mut rest, mut left) = (&self.buffer[self.word.end..], needed - cells.len());
        cells.make_room(left.min(rest.len()))?;
        while let (1.., Some(bytes)) = (left, rest.first_chunk()) {
            let length = match short_number(bytes) {
                Some((value, length)) => {
                    cells.push_small(value);
                    left -= 1;
                    length
                }
                None if bytes[0].is_ascii_whitespace() => 0,
                None => break,
            };
            rest = &rest[length + 1..];
        }
        self.word.end = self.buffer.len() - rest.len();
        Ok(())
    }

    /// Carriage returns count only in input that has no line feeds.
    fn line_ends_so_far(&self) -> [usize; 2] {
        let count = |end| memchr::memchr_iter(end, &self.buffer[..self.word.start]).count();
        let feeds = self.line_ends[0] + count(b'\n');
        [feeds, if feeds == 0 { self.line_ends[1] + count(b'\r') } else { 0 }]
    }

    fn fault(&self, cause: String) -> ParseError {
        ParseError::at(1 + self.line_ends_so_far().iter().sum::<usize>(), cause)
    }
}

/// The value and length of the one to seven digits that open `bytes`, if white space follows them.
#[inline]
fn short_number(bytes: &[u8; 8]) -> Option<(i32, usize)> {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    // Digits become 0 to 9. Any other byte then has a high bit, or gains one when 6 is added.
    let word = u64::from_le_bytes(*bytes) ^ (EACH_BYTE * u64::from(b'0'));
    let others = (word | word.wrapping_add(EACH_BYTE * 6)) & (EACH_BYTE * 0xf0);
    let length = others.trailing_zeros() as usize / 8;
    if length == 0 || !bytes.get(length)?.is_ascii_whitespace() {
        return None;
    }
    // The shift pads with leading zeros. Each product then joins neighbours: into 2, 4 and 8 digits.
    let digits = word << (64 - 8 * length);
    let pairs = (digits.wrapping_mul(1 + (10 << 8)) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(1 + (100 << 16)) >> 16) & 0x0000_ffff_0000_ffff;
    Some(((fours.wrapping_mul(1 + (10_000 << 32)) >> 32) as i32, length))
}
