//! Lines, with their numbers.

use crate::encoding::{self, UNDECODED};
use crate::error::ParseError;
use crate::words::{Message, quoted};

/// A line of text, or a part of one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    pub fn part(&self, text: &'a str) -> Self {
        Self { text, ..*self }
    }

    pub fn words(self) -> impl Iterator<Item = Self> {
        self.text.split_ascii_whitespace().map(move |word| self.part(word))
    }

    /// Where this begins in `whole`, of which it is a part.
    pub fn offset_in(&self, whole: &str) -> usize {
        self.text.as_ptr().addr() - whole.as_ptr().addr()
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim_ascii().is_empty()
    }

    /// Whether this opens or closes a block of code copied from Markdown.
    pub fn is_fence(&self) -> bool {
        self.text.starts_with("```")
    }

    /// An error here. One that shows bytes which were not decoded says how to decode them.
    pub fn fault(&self, cause: impl Into<Message>) -> ParseError {
        let cause = cause.into();
        let is_garbled = cause.in_rust().contains(UNDECODED);
        let error = ParseError::at(self.number, cause);
        if is_garbled { error.with_advice(encoding::advice()) } else { error }
    }

    /// For a name that matters. A title that is skipped may be in any encoding.
    pub fn refuse_undecoded(&self) -> Result<(), ParseError> {
        if !self.text.contains(UNDECODED) {
            return Ok(());
        }
        let cause = format!("{} has bytes that cannot be decoded", quoted(self.text));
        Err(ParseError::at(self.number, cause).with_advice(encoding::advice()))
    }
}

/// The lines of `text`, which may end in LF, CRLF or CR.
pub(crate) fn lines(mut text: &str) -> impl Iterator<Item = Line<'_>> {
    (1..).map_while(move |number| {
        if text.is_empty() {
            return None;
        }
        let (line, rest) =
            text.split_at(memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len()));
        text = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default();
        Some(Line { number, text: line })
    })
}
