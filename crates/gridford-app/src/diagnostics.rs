//! What the user should be told, beside the answer.

use std::sync::{Mutex, PoisonError};

use gridford_io::internal::Message;

#[derive(Clone, Copy, PartialEq)]
pub enum Level {
    Note,
    /// The answer holds, but rests on something that the user may want to mend.
    Warning,
}

pub struct Diagnostic {
    pub level: Level,
    pub message: Message,
    /// Among pairs, the journey that it is about.
    pub subject: Option<String>,
}

/// Takes each diagnostic as it arises.
pub trait Diagnostics: Sync {
    fn emit(&self, diagnostic: Diagnostic);

    /// Whether the snap of a place that was given as a cell gets a note. That of coordinates always does.
    fn notes_snaps_of_cells(&self) -> bool {
        true
    }
}

impl dyn Diagnostics + '_ {
    pub fn note(&self, message: impl Into<Message>) {
        self.emit(Diagnostic { level: Level::Note, message: message.into(), subject: None });
    }

    pub fn notes<M: Into<Message>>(&self, messages: impl IntoIterator<Item = M>) {
        messages.into_iter().for_each(|message| self.note(message));
    }

    pub fn warn(&self, message: impl Into<Message>) {
        self.emit(Diagnostic { level: Level::Warning, message: message.into(), subject: None });
    }
}

/// Keeps the messages until the run is over.
#[derive(Default)]
pub struct Collected(Mutex<Vec<Message>>);

impl Collected {
    pub fn into_messages(self) -> Vec<Message> {
        self.0.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Diagnostics for Collected {
    fn emit(&self, diagnostic: Diagnostic) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(diagnostic.message);
    }
}
