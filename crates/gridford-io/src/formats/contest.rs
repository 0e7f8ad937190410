//! Contest input: numbers split by any white space, with the grid's size first.
//!
//! A judge's whole run is mostly this parse. So the input streams through one small buffer, and a number of up
//! to seven digits is converted in one 64-bit word, with no branch for each digit.

use std::io::Read;

use gridford::Grid;

use crate::error::{Error, ParseError};
use crate::formats::cells::{Widening, cell_count};
use crate::formats::load::drain;
use crate::formats::text::{self, Number};
use crate::limits::Need;
use crate::options::ReadOptions;
use crate::words::{counted, quoted};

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
    let (header, cells, lines) = (Vec::new(), Widening::new(), LineCount::default());
    let mut contest = ContestReader { header, header_length: 2 + N, needed: 0, cells, lines };
    let read = contest.read(&mut input).and_then(|()| contest.finish());
    let (grid, header) = read.map_err(|fault| fault.in_file(name))?;
    Ok((grid, std::array::from_fn(|index| header[2 + index])))
}

struct ContestReader {
    header: Vec<u64>,
    header_length: usize,
    /// 0 until the header is whole.
    needed: usize,
    cells: Widening,
    lines: LineCount,
}

impl ContestReader {
    fn read(&mut self, input: &mut dyn Read) -> Result<(), ParseError> {
        let mut buffer = Vec::with_capacity(2 * BUFFER_BYTES as usize);
        input.take(BUFFER_BYTES).read_to_end(&mut buffer)?;
        if encoding_rs::Encoding::for_bom(&buffer).is_some() {
            let whole = drain(&mut buffer.chain(input), &|_| Ok(()), &ReadOptions::default())?;
            return self.take_piece(text::decode(&whole, None).as_bytes());
        }
        // Pieces end at white space, so that no number is split between two.
        while let Some(last_space) = buffer.iter().rposition(u8::is_ascii_whitespace) {
            self.take_piece(&buffer[..=last_space])?;
            buffer.drain(..=last_space);
            input.take(BUFFER_BYTES).read_to_end(&mut buffer)?;
        }
        if buffer.len() as u64 >= BUFFER_BYTES {
            let cause = text::not_a_number(&text::decode(&buffer, None));
            return Err(ParseError::at(self.lines.line(), cause));
        }
        self.take_piece(&buffer)
    }

    fn take_piece(&mut self, piece: &[u8]) -> Result<(), ParseError> {
        self.cells.make_room((self.needed - self.cells.len()).min(piece.len()))?;
        let mut at = 0;
        while at < piece.len() {
            at = self.take_short_numbers(piece, at);
            let length = piece[at..].iter().take_while(|byte| !byte.is_ascii_whitespace()).count();
            if length > 0 {
                self.take_word(&piece[at..at + length], |lines| lines.after(&piece[..at]).line())?;
            }
            at += length + 1;
        }
        self.lines = self.lines.after(piece);
        Ok(())
    }

    /// Takes cells from `at` on while they are short, and returns where it stopped.
    fn take_short_numbers(&mut self, piece: &[u8], mut at: usize) -> usize {
        for _ in self.cells.len()..self.needed {
            let Some((value, length)) = piece[at..].first_chunk().and_then(short_number) else { break };
            self.cells.push_small(value);
            at += length + 1;
        }
        at
    }

    /// Lines are counted only if there is an error.
    fn take_word(&mut self, word: &[u8], line: impl Fn(LineCount) -> usize) -> Result<(), ParseError> {
        let lines = self.lines;
        let fault = |cause: String| ParseError::at(line(lines), cause);
        let word = str::from_utf8(word).map_err(|_| fault(text::not_a_number(&text::decode(word, None))))?;
        if self.header.len() < self.header_length {
            let number =
                word.parse().map_err(|_| fault(format!("{}, not {}", self.opening(), quoted(word))))?;
            self.header.push(number);
            if self.header.len() == self.header_length {
                self.needed = cell_count(self.header[0], self.header[1]).map_err(fault)?;
                let need = Need { cells: self.needed, cell_bytes: 4, ..Need::default() };
                ReadOptions::default().admit(need)?;
                self.cells = Widening::with_room(self.needed.min(TRUSTED_CELLS))?;
            }
            return Ok(());
        }
        if self.cells.len() == self.needed {
            return Err(fault(format!("{}, but more follow, from {} on", self.need(), quoted(word))));
        }
        match Number::parse(word) {
            Number::Exact(value) if value.is_finite() => self.cells.push(value),
            Number::Inexact(_) => Err(fault(text::beyond_exact(word))),
            _ => Err(fault(text::not_a_number(word))),
        }
    }

    fn finish(self) -> Result<(Grid<'static>, Vec<u64>), ParseError> {
        if self.header.len() < self.header_length {
            let found = if self.header.is_empty() { "is empty" } else { "ends too soon" };
            return Err(ParseError::new(format!("{}, but it {found}", self.opening())));
        }
        if self.cells.len() < self.needed {
            let cause = format!("{}, but the input ends after {}", self.need(), self.cells.len());
            return Err(ParseError::new(cause));
        }
        Ok((self.cells.into_grid((self.header[0] as usize, self.header[1] as usize), &[])?, self.header))
    }

    fn opening(&self) -> String {
        let count = self.header_length;
        format!("the input must open with {count} whole numbers from 0 up, rows and columns first")
    }

    fn need(&self) -> String {
        format!("a grid of {} by {} needs {}", self.header[0], self.header[1], counted(self.needed, "value"))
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

/// The line ends seen so far. Carriage returns count only in input that has no line feeds.
#[derive(Clone, Copy, Default)]
struct LineCount {
    feeds: usize,
    returns: usize,
}

impl LineCount {
    fn after(self, bytes: &[u8]) -> Self {
        let feeds = self.feeds + memchr::memchr_iter(b'\n', bytes).count();
        let returns = if feeds == 0 { self.returns + memchr::memchr_iter(b'\r', bytes).count() } else { 0 };
        Self { feeds, returns }
    }

    fn line(self) -> usize {
        1 + self.feeds + self.returns
    }
}
