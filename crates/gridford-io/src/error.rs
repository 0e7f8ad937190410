//! What can be wrong with a file.

use std::{fmt, io};

use gridford::internal::soft::{self, Shortage};

use crate::words::{Mention, Message, in_bytes, message, printable};

/// Why a file could not be read or written. It displays as a whole message: where, what, and what to do next.
#[derive(Debug)]
pub struct Error {
    message: Message,
    is_out_of_memory: bool,
}

impl Error {
    pub(crate) fn new(message: impl Into<Message>) -> Self {
        Self { message: message.into(), is_out_of_memory: false }
    }

    #[doc(hidden)]
    pub fn message(&self) -> &Message {
        &self.message
    }

    /// Whether there is too little memory, where the file itself may be sound.
    pub fn is_out_of_memory(&self) -> bool {
        self.is_out_of_memory
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message.in_rust())
    }
}

impl std::error::Error for Error {}

pub(crate) type Result<T, E = ParseError> = std::result::Result<T, E>;

/// Returns a [`ParseError`], worded as by [`message!`].
macro_rules! bail {
    ($($words:tt)*) => {
        return Err($crate::error::ParseError::new($crate::message!($($words)*)))
    };
}

/// As [`bail!`], at a line of text.
macro_rules! bail_at {
    ($line:expr, $($words:tt)*) => {
        return Err($line.fault($crate::message!($($words)*)))
    };
}
pub(crate) use {bail, bail_at};

/// Why input is refused that an option may make readable.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ambiguity {
    /// A value may stand for NoData.
    NoData,
    /// Text could be a grid of either of two shapes.
    Shape,
    /// A number might be read if its decimal mark were known.
    DecimalMark,
}

/// An error that does not yet name its file.
#[derive(Debug, Default)]
pub(crate) struct ParseError {
    line: Option<usize>,
    cause: Message,
    ambiguity: Option<Ambiguity>,
    is_out_of_memory: bool,
}

impl ParseError {
    pub fn new(cause: impl Into<Message>) -> Self {
        Self { cause: cause.into(), ..Self::default() }
    }

    pub fn at(line: usize, cause: impl Into<Message>) -> Self {
        Self { line: Some(line), ..Self::new(cause) }
    }

    pub fn out_of_memory(cause: impl Into<Message>) -> Self {
        Self { is_out_of_memory: true, ..Self::new(cause) }
    }

    pub fn with_advice(self, advice: impl Into<Message>) -> Self {
        Self { cause: message!("{}; {}", self.cause, advice), ..self }
    }

    pub fn of(self, ambiguity: Ambiguity) -> Self {
        Self { ambiguity: Some(ambiguity), ..self }
    }

    /// For a cause that gives two readings of a grid's shape, which the `first` and the `second` choose.
    pub fn with_either(self, first: impl Into<Message>, second: impl Into<Message>) -> Self {
        self.with_advice(message!("give {} for the first, or {} for the second", first, second))
            .of(Ambiguity::Shape)
    }

    pub fn is_of(&self, ambiguity: Ambiguity) -> bool {
        self.ambiguity == Some(ambiguity)
    }

    pub fn shows(&self, symbol: char) -> bool {
        self.cause.in_rust().contains(symbol)
    }

    pub fn mentions(&self) -> impl Iterator<Item = &Mention> {
        self.cause.mentions()
    }

    pub fn names(&self, option: &str) -> bool {
        self.mentions().any(|mention| mention.name == option)
    }

    /// For the value of an option, which has no lines.
    pub fn in_option(self, option: Mention) -> Error {
        Error { message: message!("{}: {}", option, self.cause), is_out_of_memory: self.is_out_of_memory }
    }

    pub fn in_file(self, name: &str) -> Error {
        let name = printable(name);
        let message = match self.line {
            Some(line) => message!("{name}, line {line}: {}", self.cause),
            None => message!("{name}: {}", self.cause),
        };
        Error { message, is_out_of_memory: self.is_out_of_memory }
    }
}

/// Runs a reader. Its error, or its want of memory, names the file.
pub(crate) fn reading<T>(name: &str, read: impl FnOnce() -> Result<T>) -> Result<T, Error> {
    soft::catch(read).unwrap_or_else(|shortage| Err(shortage.into())).map_err(|fault| fault.in_file(name))
}

impl<T: Into<Message>> From<T> for ParseError {
    fn from(cause: T) -> Self {
        Self::new(cause)
    }
}

impl From<Shortage> for ParseError {
    fn from(shortage: Shortage) -> Self {
        let more = in_bytes(shortage.bytes as u64);
        Self::out_of_memory(format!("there is not enough memory to read it, for a further {more}"))
    }
}

impl From<io::Error> for ParseError {
    fn from(error: io::Error) -> Self {
        let text = error.to_string();
        let cause = text.split(" (os error").next().unwrap_or(&text);
        Self::new(printable(cause).to_lowercase())
    }
}

impl From<serde_json::Error> for ParseError {
    fn from(error: serde_json::Error) -> Self {
        /// `serde_json` stops at this depth, and GeoJSON itself needs eight.
        const DEEPEST: usize = 127;

        let text = printable(&error.to_string());
        let cause = match text.split(" at line ").next().unwrap_or(&text) {
            "recursion limit exceeded" => format!("it nests more than {DEEPEST} deep, which is the limit"),
            _ if error.is_eof() => "the file is cut short: a bracket is not closed".to_owned(),
            cause => format!("this is not valid JSON at column {}: {cause}", error.column()),
        };
        Self::at(error.line(), cause)
    }
}

impl From<gridford::Error> for ParseError {
    fn from(error: gridford::Error) -> Self {
        Self::new(error.to_string())
    }
}
