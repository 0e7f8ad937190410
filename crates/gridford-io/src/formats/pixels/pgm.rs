//! Netpbm's grey images: `P2` or `P5`, the width, the height and the highest value, and then the pixels, as
//! text or as bytes.

use super::{Pixels, Transparency};
use crate::formats::cells::cell_count;
use crate::limits::Usage;
use crate::prelude::*;

/// The digit of a Netpbm signature. A size or a comment follows, as it does not in column names such as "P1 P2".
pub(crate) fn netpbm_kind(head: &[u8]) -> Option<u8> {
    let [b'P', kind @ b'1'..=b'6', rest @ ..] = head else { return None };
    let goes_on = matches!(rest.trim_ascii_start(), [b'0'..=b'9' | b'#', ..]);
    (goes_on && !rest[0].is_ascii_digit()).then_some(*kind)
}

pub(crate) fn is_pgm(head: &[u8]) -> bool {
    matches!(netpbm_kind(head), Some(b'2' | b'5'))
}

pub(crate) fn decode(mut file: Vec<u8>, options: &ReadOptions) -> Result<Pixels> {
    let mut words = Words { file: &file, at: 2 };
    let mut header = |what: &str, most: u64| {
        let word = words.next().ok_or_else(|| format!("the PGM header has no {what}"))?;
        number(word).filter(|number| (1..=most).contains(number)).ok_or_else(|| {
            let range = if most == u64::MAX { "up".to_owned() } else { format!("to {most}") };
            words.fault(format!("the {what} must be a whole number from 1 {range}, not {}", shown(word)))
        })
    };
    let (cols, rows) = (header("width", u64::MAX)?, header("height", u64::MAX)?);
    let white = header("highest value", u16::MAX.into())? as u16;
    let cells = cell_count(rows, cols)?;
    let size = if white > 255 { 2 } else { 1 };
    let is_plain = file[1] == b'2';
    let (needed, found) = (cells * if is_plain { 2 } else { size }, file.len() - words.at);
    if found < needed + usize::from(!is_plain) {
        let (least, found) = (if is_plain { "at least " } else { "" }, found.saturating_sub(1));
        let claim = format!("{rows} by {cols} pixels need {least}{needed} bytes");
        bail!("the file is cut short: {claim}, but there are {found}");
    }
    let scratch = if is_plain { (cells * size) as u64 } else { 0 };
    options.admit(Usage { cells, cell_bytes: size, held: file.len(), scratch })?;

    let mut notes = Vec::new();
    let bytes = if is_plain {
        plain_pixels(words, cells, size, white)?
    } else {
        let start = start_of_pixels(&file, words.at, needed)?;
        let spare = &file[start + needed..];
        if !spare.trim_ascii().is_empty() {
            notes.push(message!("skipped {} after the image", counted(spare.len(), "byte")));
        }
        file.truncate(start + needed);
        file.drain(..start);
        file
    };
    Ok(Pixels {
        format: Format::Pgm,
        shape: (rows as usize, cols as usize),
        channels: 1,
        depth: 8 * size,
        white,
        bytes,
        palette: Vec::new(),
        transparency: Transparency::None,
        notes,
    })
}

/// One byte of white space ends the header, since the next may be a pixel. Some Windows programs write two.
fn start_of_pixels(file: &[u8], header_end: usize, needed: usize) -> Result<usize> {
    match &file[header_end..] {
        [b'\r', b'\n', pixels @ ..] if pixels.len() >= needed => Ok(header_end + 2),
        [b'#', ..] => bail!("a comment touches the last number of the PGM header; remove it"),
        _ => Ok(header_end + 1),
    }
}

fn plain_pixels(mut words: Words, cells: usize, size: usize, white: u16) -> Result<Vec<u8>> {
    let need = || format!("the header calls for {}", counted(cells, "pixel"));
    let mut bytes = Vec::with_capacity(cells * size);
    for done in 0..cells {
        let word = words.next().ok_or_else(|| format!("{}, but the file ends after {done}", need()))?;
        let value = number(word).filter(|&value| value <= white.into()).ok_or_else(|| {
            words.fault(format!("a pixel must be a whole number from 0 to {white}, not {}", shown(word)))
        })?;
        bytes.extend(&(value as u16).to_be_bytes()[2 - size..]);
    }
    match words.next() {
        Some(word) => Err(words.fault(format!("{}, but more follow, from {} on", need(), shown(word)))),
        None => Ok(bytes),
    }
}

fn number(word: &[u8]) -> Option<u64> {
    str::from_utf8(word).ok()?.parse().ok()
}

fn shown(word: &[u8]) -> String {
    quoted(&String::from_utf8_lossy(word))
}

/// What stands between white space and comments.
struct Words<'a> {
    file: &'a [u8],
    at: usize,
}

impl Words<'_> {
    /// About the last word that was taken.
    fn fault(&self, cause: String) -> ParseError {
        ParseError::at(1 + memchr::memchr_iter(b'\n', &self.file[..self.at]).count(), cause)
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a [u8];

    fn next(&mut self) -> Option<&'a [u8]> {
        let mut rest = self.file[self.at..].trim_ascii_start();
        while rest.starts_with(b"#") {
            rest = rest[memchr::memchr2(b'\n', b'\r', rest)?..].trim_ascii_start();
        }
        let length = rest.iter().take_while(|&&byte| !byte.is_ascii_whitespace() && byte != b'#').count();
        self.at = self.file.len() - rest.len() + length;
        (length > 0).then(|| &rest[..length])
    }
}
