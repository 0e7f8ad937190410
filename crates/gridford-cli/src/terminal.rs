//! The two output streams. Colour is dropped wherever it is not wanted.

use std::io::{ErrorKind, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anstyle::AnsiColor;
use gridford_app::options::with_flags;
use gridford_app::{Diagnostic, Diagnostics, Level, RunError, RunResult};

use crate::progress;

static IS_CLOSED: AtomicBool = AtomicBool::new(false);

/// Whether stdout's reader has left, so that more results would be wasted.
pub fn is_closed() -> bool {
    IS_CLOSED.load(Ordering::Relaxed)
}

/// Prints results, which may hold colour.
pub fn print(text: &str) -> RunResult {
    write_all(anstream::stdout(), text)
}

/// Prints results that hold no colour, and may be long.
pub fn print_plain(text: &str) -> RunResult {
    write_all(std::io::stdout(), text)
}

fn write_all(mut stdout: impl Write, text: &str) -> RunResult {
    match progress::aside(|| stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush())) {
        // A reader such as `head` has seen all that it wants.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => IS_CLOSED.store(true, Ordering::Relaxed),
        Err(error) => Err(RunError::new(format!("the answer could not be written to stdout: {error}")))?,
        Ok(()) => {}
    }
    Ok(())
}

pub struct Stderr;

impl Diagnostics for Stderr {
    fn emit(&self, Diagnostic { level, message, subject }: Diagnostic) {
        let text = subject.map(|subject| subject + ": ").unwrap_or_default() + &with_flags(&message);
        match level {
            Level::Note => tell("note", AnsiColor::Cyan, &text),
            Level::Warning => tell("warning", AnsiColor::Yellow, &text),
        }
    }
}

pub fn error(message: &str) {
    tell("error", AnsiColor::Red, message);
}

fn tell(kind: &str, colour: AnsiColor, message: &str) {
    let style = colour.on_default().bold();
    // There is nowhere left to report that stderr failed.
    let _ = progress::aside(|| writeln!(anstream::stderr(), "{style}{kind}:{style:#} {message}"));
}
