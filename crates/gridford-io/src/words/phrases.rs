//! The parts of messages: users' text, counts, sizes and values.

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
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((cut, _)) => format!("'{}...'", printable(&text[..cut])),
        None => format!("'{}'", printable(text)),
    }
}

/// The first few items, with commas between them. More than `most` would bury a message.
pub(crate) fn listed(mut items: impl Iterator<Item = String>, most: usize) -> String {
    Vec::from_iter(items.by_ref().take(most)).join(", ") + items.next().map_or("", |_| ", ...")
}

/// "a, b or c".
pub(crate) fn one_of(choices: &[impl std::borrow::Borrow<str>]) -> String {
    match choices {
        [others @ .., last] if !others.is_empty() => format!("{} or {}", others.join(", "), last.borrow()),
        _ => choices.concat(),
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

/// A name's letters and digits in lower case, so that `From Row` equals `from_row`.
pub(crate) fn simplified(name: &str) -> String {
    name.chars().filter(|symbol| symbol.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Outside this range, a number is shorter with an exponent.
const WITHOUT_EXPONENT: std::ops::Range<f64> = 1e-5..1e16;

/// A longer number that `f32` holds exactly was hardly typed that way.
const LONGEST_TYPED: usize = 12;

/// The shortest text for a cell's value. One that came from an `f32` shows as 0.7, not 0.699999988079071.
pub fn plain(value: f64) -> String {
    let narrow = value as f32;
    let is_narrow = f64::from(narrow) == value;
    if value != 0.0 && !WITHOUT_EXPONENT.contains(&value.abs()) {
        if is_narrow { format!("{narrow:e}") } else { format!("{value:e}") }
    } else if is_narrow && value.fract() != 0.0 && value.to_string().len() > LONGEST_TYPED {
        narrow.to_string()
    } else {
        value.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_shows_as_its_file_would_show_it() {
        let values = [0.7_f32.into(), 0.1 + 0.2, 2147483648.0, 1048576.125, f32::MIN.into(), f64::INFINITY];
        let texts = ["0.7", "0.30000000000000004", "2147483648", "1048576.125", "-3.4028235e38", "inf"];
        assert_eq!(values.map(plain), texts);
    }
}
