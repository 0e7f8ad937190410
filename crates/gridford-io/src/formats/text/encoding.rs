//! From bytes to text: UTF-8, UTF-16, or failing those Windows-1252.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use gridford::internal::soft;

use crate::limits::HEAD_BYTES;

/// Old DOS programs end a file with it.
const END_OF_FILE: u8 = 0x1a;

pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    if let Some(encoding) = marked_encoding(bytes) {
        return converted(bytes, encoding);
    }
    let bytes = bytes.strip_suffix(&[END_OF_FILE]).unwrap_or(bytes);
    str::from_utf8(bytes).map_or_else(|_| converted(bytes, WINDOWS_1252), Cow::Borrowed)
}

fn converted<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> Cow<'a, str> {
    // One byte may become three. Sound UTF-8 is only borrowed.
    if encoding != UTF_8 || str::from_utf8(bytes).is_err() {
        soft::expect(3 * bytes.len());
    }
    encoding.decode(bytes).0
}

/// Whether the bytes open with a byte order mark, or as UTF-16 does.
pub(crate) fn has_marked_encoding(bytes: &[u8]) -> bool {
    marked_encoding(bytes).is_some()
}

fn marked_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [b'\t'..=b'~', 0, b'\t'..=b'~', 0, ..] => Some(UTF_16LE),
        [0, b'\t'..=b'~', 0, b'\t'..=b'~', ..] => Some(UTF_16BE),
        _ => Encoding::for_bom(bytes).map(|(encoding, _)| encoding),
    }
}

/// Whether a file that opens with `bytes` is text: its head has none of the lowest control codes.
pub(crate) fn is_text(bytes: &[u8]) -> bool {
    !decode(&bytes[..bytes.len().min(HEAD_BYTES)]).contains(|symbol| symbol < '\x07')
}
