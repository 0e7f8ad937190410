//! From bytes to text.

use std::borrow::Cow;
use std::str::FromStr;

use encoding_rs::UTF_8;

use crate::prelude::*;

/// What stands for bytes that are no text in their file's encoding.
pub(crate) const UNDECODED: char = char::REPLACEMENT_CHARACTER;

/// Old DOS programs end a file with it.
const END_OF_FILE: char = '\x1a';

/// An encoding of text, written as one of its [labels](https://encoding.spec.whatwg.org/#names-and-labels), such as
/// `windows-1252`, `shift_jis` or `utf-16le`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(label: &str) -> Result<Self, Error> {
        let advice = "choose one such as utf-8, windows-1252, latin2, shift_jis or utf-16le";
        let refusal = || Error::new(format!("{} is not an encoding; {advice}", quoted(label)));
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Self).ok_or_else(refusal)
    }
}

/// A byte order mark counts before `encoding`, whose default is UTF-8.
pub(crate) fn decode(bytes: &[u8], encoding: Option<Encoding>) -> Cow<'_, str> {
    let encoding = encoding.map_or(UTF_8, |encoding| encoding.0);
    // One byte may become three. Sound UTF-8 is only borrowed, which takes a pass over it to know.
    let room = soft::catch(|| soft::expect(3 * bytes.len()));
    if room.is_err() && (encoding != UTF_8 || str::from_utf8(bytes).is_err()) {
        soft::resume(room);
    }
    match encoding.decode(bytes).0 {
        Cow::Borrowed(text) => text.trim_end_matches(END_OF_FILE).into(),
        Cow::Owned(mut text) => {
            text.truncate(text.trim_end_matches(END_OF_FILE).len());
            text.into()
        }
    }
}

/// For a message that shows an [`UNDECODED`].
pub(crate) fn advice() -> Message {
    message!("name the file's encoding, as in {}", option("encoding").word("windows-1252"))
}

/// An error that shows bytes which were not decoded says how to decode them.
pub(crate) fn advised(error: ParseError) -> ParseError {
    if error.shows(UNDECODED) && !error.names("encoding") { error.with_advice(advice()) } else { error }
}
