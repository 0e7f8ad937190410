//! Lines, with their numbers.

use crate::error::ParseError;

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

    pub fn fault(&self, cause: impl Into<crate::words::Message>) -> ParseError {
        ParseError::at(self.number, cause)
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
