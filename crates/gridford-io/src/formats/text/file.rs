//! Whole files of text, and the limits on them.

use std::path::Path;

use super::line::{Line, lines};
use crate::encoding::{Encoding, decode};
use crate::formats::gzip;
use crate::formats::load::{OpenFile, is_gzip};
use crate::limits::{HEAD_BYTES, LONGEST_LINE, Usage};
use crate::prelude::*;

/// A table of records takes about this many times its size, once it is split into fields.
const RECORDS_PER_BYTE: u64 = 16;

/// Whether a file that opens with `bytes` is text: its head has none of the lowest control codes.
pub(crate) fn is_text(bytes: &[u8], encoding: Option<Encoding>) -> bool {
    !decode(&bytes[..bytes.len().min(HEAD_BYTES)], encoding).contains(|symbol| symbol < '\x07')
}

/// UTF-16 with no byte order mark does not pass for text.
pub(crate) fn not_text(cause: &str) -> ParseError {
    ParseError::new(message!("{cause}; for text in UTF-16, give {}", option("encoding").word("utf-16le")))
}

/// The whole of a file that can only be text, such as a table of records.
pub(crate) fn read_text(path: &Path, encoding: Option<Encoding>) -> Result<String> {
    let options = ReadOptions::default();
    let refusal = || not_text("this is not text; save it as .csv");
    let screen = |head: &[u8]| if is_text(head, encoding) { Ok(()) } else { Err(refusal()) };
    let opened = OpenFile::new(path)?;
    let is_packed = is_gzip(&opened.head);
    if !is_packed {
        screen(&opened.head)?;
    }
    let mut bytes = opened.whole(&screen, &options)?;
    if is_packed {
        bytes = gzip::unpack(&bytes, &screen, &options)?;
        screen(&bytes)?;
    }
    let text = decode(&bytes, encoding);
    admit_records(&text)?;
    Ok(text.into_owned())
}

/// Refuses a table of records that is past a limit.
pub(crate) fn admit_records(text: &str) -> Result<()> {
    let options = ReadOptions::default();
    admit_lines(text, &options)?;
    let scratch = text.len() as u64 * RECORDS_PER_BYTE;
    options.admit(Usage { held: text.len(), scratch, ..Usage::default() })
}

/// Refuses text with a line past the limit, or with more lines than memory can list.
pub(crate) fn admit_lines(text: &str, options: &ReadOptions) -> Result<()> {
    let mut count = 0;
    for line in lines(text).filter(|line| !line.text.is_empty()) {
        if line.text.len() > LONGEST_LINE {
            let [found, limit] = [line.text.len(), LONGEST_LINE].map(|length| in_bytes(length as u64));
            bail_at!(line, "this line has {found}, but the limit is {limit}; give each row a line");
        }
        count += 1;
    }
    options.admit(Usage { held: text.len(), scratch: count * size_of::<Line>() as u64, ..Usage::default() })
}
