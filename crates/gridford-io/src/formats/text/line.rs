//! Lines, with their numbers, and the kinds of line that hold no data.

use super::number::Number;
use crate::encoding::{self, UNDECODED};
use crate::prelude::*;

/// Enough lines to get past any title, to a header or a row.
pub(crate) const OPENING_LINES: usize = 32;

/// A line of text, or a part of one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    pub fn part<'b>(&self, text: &'b str) -> Line<'b> {
        Line { number: self.number, text }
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

    /// Whether this holds nothing but separators.
    pub fn is_bare(&self) -> bool {
        self.text.bytes().all(|byte| byte.is_ascii_whitespace() || b",;\"".contains(&byte))
    }

    /// Whether a table skips this with no note. A spreadsheet may be told the separator by a line of `sep=;`.
    pub fn is_filler(&self) -> bool {
        self.is_bare() || self.is_fence() || self.text.starts_with("sep=")
    }

    /// A spreadsheet's `#N/A`, `#REF!` or `#NAME?` is a cell, and no comment.
    pub fn is_comment(&self) -> bool {
        let text = self.text.trim_ascii_start();
        let opening = || text.split([',', ';', '\t', ' ']).next().unwrap_or(text);
        let is_cell = || opening().ends_with(['!', '?']) || Number::parse(opening()) != Number::Invalid;
        text.starts_with("sep=") || text.starts_with("//") || (text.starts_with(['#', '%']) && !is_cell())
    }

    pub fn uncommented(self) -> Self {
        let remark = self.text.trim_ascii_start().trim_start_matches(['#', '%', '/']);
        if self.is_comment() { self.part(remark) } else { self }
    }

    /// For a message.
    pub fn quoted(&self) -> String {
        quoted(self.text.trim_ascii())
    }

    /// The error for a value, which `what` names, that is not as `wanted`.
    pub fn must_be(&self, what: &str, wanted: &str) -> ParseError {
        self.fault(format!("{what} must be {wanted}, not {}", self.quoted()))
    }

    pub fn fault(&self, cause: impl Into<Message>) -> ParseError {
        encoding::advised(ParseError::at(self.number, cause))
    }

    /// For a name that matters. A title that is skipped may be in any encoding.
    pub fn refuse_undecoded(&self) -> Result<()> {
        let cause = || format!("{} has bytes that cannot be decoded", self.quoted());
        let error = || ParseError::at(self.number, cause()).with_advice(encoding::advice());
        if self.text.contains(UNDECODED) { Err(error()) } else { Ok(()) }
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

/// The lines that are neither blank nor a fence.
pub(crate) fn content(text: &str) -> impl Iterator<Item = Line<'_>> {
    lines(text).filter(|line| !line.is_blank() && !line.is_fence())
}

/// The [`content`] from the first line on that is no comment.
pub(crate) fn below_comments(text: &str) -> impl Iterator<Item = Line<'_>> {
    content(text).skip_while(Line::is_comment)
}

/// What the user should know of the lines above a grid.
pub(crate) fn title_note(title: &[Line]) -> Option<Message> {
    let opening = title.first()?.quoted();
    Some(Message::from(match title {
        [line] => format!("skipped line {}, above the grid: {opening}", line.number),
        _ => format!("skipped {} above the grid, from {opening} on", counted(title.len(), "line")),
    }))
}

/// Likewise of the lines that were left out of a table.
pub(crate) fn left_out_note(skipped: &[Line]) -> Option<Message> {
    let first = skipped.iter().min_by_key(|line| line.number)?;
    let more = if skipped.len() > 1 { format!(", and {} more", skipped.len() - 1) } else { String::new() };
    Some(format!("skipped line {}, {}{more}", first.number, first.quoted()).into())
}
