//! Reads long text in parts, on several threads.
//!
//! The cuts depend on the text alone, and the parts are joined in order. So the cells, the notes and the first
//! error are the same for any number of threads.

use super::line::Line;
use crate::limits::threads::for_each_in_order;
use crate::prelude::*;

/// Some milliseconds of work, which is worth a thread.
const PART_BYTES: usize = 1 << 20;

/// Only this many parts are held beside the grid.
const PARTS_AT_ONCE: usize = 16;

/// Gives `read` a run of lines at a time, and `join` each run with what was read from it, in order.
pub(crate) fn read_in_parts<'a, R: Send>(
    mut lines: impl Iterator<Item = Line<'a>>,
    options: &ReadOptions,
    read: impl Fn(&[Line<'a>]) -> R + Sync,
    mut join: impl FnMut(&[Line<'a>], R) -> Result<()>,
) -> Result<()> {
    let parts = std::iter::from_fn(|| {
        let (mut part, mut bytes) = (Vec::new(), 0);
        while bytes < PART_BYTES
            && let Some(line) = lines.next()
        {
            // Counting the line's own record keeps a part of short lines small too.
            bytes += line.text.len() + size_of::<Line>();
            part.push(line);
        }
        Some(part).filter(|part| !part.is_empty())
    });
    let work = |part: Vec<Line<'a>>| (read(&part), part);
    for_each_in_order(options.threads, parts, PARTS_AT_ONCE, work, |(result, part)| join(&part, result))
}

/// Cuts a line at white space, so that one long line makes many parts.
pub(crate) fn in_pieces(line: Line<'_>) -> impl Iterator<Item = Line<'_>> {
    let mut rest = line.text;
    std::iter::from_fn(move || {
        let beyond = rest.as_bytes().get(PART_BYTES..).unwrap_or_default();
        let cut = beyond.iter().position(u8::is_ascii_whitespace).map_or(rest.len(), |at| PART_BYTES + at);
        let piece;
        (piece, rest) = rest.split_at(cut);
        (!piece.is_empty()).then(|| line.part(piece))
    })
}
