//! Files that hold text and no grid: tables of records, and side files.

use std::path::Path;

use super::admit_lines;
use crate::encoding::{Encoding, decode};
use crate::error::ParseError;
use crate::formats::gzip;
use crate::limits::{HEAD_BYTES, Need};
use crate::load::{Opened, is_gzip};
use crate::options::ReadOptions;

/// A table of records takes about this many times its size, once it is split into fields.
const RECORDS_PER_BYTE: u64 = 16;

/// Whether a file that opens with `bytes` is text: its head has none of the lowest control codes.
pub(crate) fn is_text(bytes: &[u8], encoding: Option<Encoding>) -> bool {
    !decode(&bytes[..bytes.len().min(HEAD_BYTES)], encoding).contains(|symbol| symbol < '\x07')
}

/// The whole of a file that can only be text, such as a table of records.
pub(crate) fn read_text(path: &Path, encoding: Option<Encoding>) -> Result<String, ParseError> {
    let options = ReadOptions::default();
    let screen = |head: &[u8]| {
        if is_text(head, encoding) {
            Ok(())
        } else {
            Err(ParseError::new("this is not text; save it as .csv"))
        }
    };
    let opened = Opened::new(path)?;
    let bytes = if is_gzip(&opened.head) {
        gzip::unpack(&opened.whole(&screen, &options)?, &screen, &options)?
    } else {
        screen(&opened.head)?;
        opened.whole(&screen, &options)?
    };
    screen(&bytes)?;
    let text = decode(&bytes, encoding);
    admit_records(&text)?;
    Ok(text.into_owned())
}

/// Refuses a table of records that is past a limit.
pub(crate) fn admit_records(text: &str) -> Result<(), ParseError> {
    let options = ReadOptions::default();
    admit_lines(text, &options)?;
    options.admit(Need { held: text.len(), scratch: text.len() as u64 * RECORDS_PER_BYTE, ..Need::default() })
}
