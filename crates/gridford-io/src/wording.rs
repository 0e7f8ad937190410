//! The parts of messages that come from the user.

/// Enough to find a value in its file, and short enough to keep a message on one line or two.
const LONGEST_QUOTE: usize = 40;

/// Makes a user's text safe to print on a terminal, by escaping control codes and invisible marks.
///
/// ```
/// assert_eq!(gridford_io::internal::printable("höhe\x1b[2J.csv"), r"höhe\u{1b}[2J.csv");
/// ```
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for symbol in text.chars() {
        if symbol.is_control() || is_invisible(symbol) {
            safe.extend(symbol.escape_default());
        } else {
            safe.push(symbol);
        }
    }
    safe
}

/// Marks that hide in a value, break the line, or reorder the text around them.
fn is_invisible(symbol: char) -> bool {
    matches!(
        symbol,
        '\u{a0}' | '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}'
            | '\u{2066}'..='\u{2069}' | '\u{feff}'
    )
}

/// A value in quotes, printable, and cut if it is long.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((cut, _)) => format!("'{}...'", printable(&text[..cut])),
        None => format!("'{}'", printable(text)),
    }
}

/// "1 value", "2 values".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A size to three digits: "512 bytes", "1.50 MB", "24.0 GB".
pub(crate) fn in_bytes(bytes: u64) -> String {
    let units = [(1e12, "TB"), (1e9, "GB"), (1e6, "MB"), (1e3, "kB")];
    let Some((size, unit)) = units.into_iter().find(|unit| bytes as f64 >= unit.0) else {
        return counted(bytes as usize, "byte");
    };
    let count = bytes as f64 / size;
    let decimals = usize::from(count < 100.0) + usize::from(count < 10.0);
    format!("{count:.decimals$} {unit}")
}

pub(crate) fn name_the_notes(notes: &mut [String], name: &str) {
    for note in notes {
        *note = format!("{}: {note}", printable(name));
    }
}

/// A name's letters and digits in lower case, so that `From Row` equals `from_row`.
pub(crate) fn simplified(name: &str) -> String {
    name.chars().filter(|symbol| symbol.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
