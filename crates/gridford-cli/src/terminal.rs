//! The two output streams. Colour is dropped wherever it is not wanted.

use std::io::{ErrorKind, Write};

use anstyle::{AnsiColor, Style};
use gridford_io::front::{Failure, Notice};

/// Prints results, which may hold colour.
pub fn print(text: &str) -> Result<(), Failure> {
    write_all(anstream::stdout(), text)
}

/// Prints results that hold no colour, and may be long.
pub fn print_plain(text: &str) -> Result<(), Failure> {
    write_all(std::io::stdout(), text)
}

fn write_all(mut stdout: impl Write, text: &str) -> Result<(), Failure> {
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        // A reader such as `head` has seen all that it wants.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::new(format!("the answer could not be written to stdout: {error}")))
        }
        _ => Ok(()),
    }
}

pub fn note(message: &str) {
    tell("note", AnsiColor::Cyan, message);
}

pub fn notice(notice: Notice) {
    match notice {
        Notice::Note(message) => note(&message),
        Notice::Warning(message) => tell("warning", AnsiColor::Yellow, &message),
    }
}

pub fn error(message: &str) {
    tell("error", AnsiColor::Red, message);
}

fn tell(kind: &str, colour: AnsiColor, message: &str) {
    let style: Style = colour.on_default().bold();
    // There is nowhere left to report that stderr failed.
    let _ = writeln!(anstream::stderr(), "{style}{kind}:{style:#} {message}");
}
