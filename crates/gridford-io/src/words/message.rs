//! A message is a list of parts: text, and the options that it mentions. Each front end spells those its own way.

use std::cell::RefCell;
use std::fmt;

use super::phrases::{plain, printable};

/// Words for people. It has no `Display`, so that no `format!` can flatten its options by accident.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Message(Vec<MessagePart>);

#[derive(Clone, Debug, PartialEq)]
enum MessagePart {
    Text(String),
    Option(Mention),
}

/// An option that a message mentions, by its name in `snake_case`.
#[derive(Clone, Debug, PartialEq)]
pub struct Mention {
    pub name: &'static str,
    pub value: Option<Literal>,
}

/// A value that a message shows with its option.
#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    /// A switch that is set.
    On,
    YesOrNo(bool),
    Number(f64),
    Word(String),
}

/// Mentions the option of this name.
pub const fn option(name: &'static str) -> Mention {
    Mention { name, value: None }
}

impl Mention {
    #[must_use]
    pub fn on(self) -> Self {
        Self { value: Some(Literal::On), ..self }
    }

    #[must_use]
    pub fn yes_or_no(self, answer: bool) -> Self {
        Self { value: Some(Literal::YesOrNo(answer)), ..self }
    }

    #[must_use]
    pub fn number(self, number: f64) -> Self {
        Self { value: Some(Literal::Number(number)), ..self }
    }

    #[must_use]
    pub fn word(self, word: impl fmt::Display) -> Self {
        Self { value: Some(Literal::Word(word.to_string())), ..self }
    }
}

impl Message {
    /// The text, with each option as `spell` has it.
    pub fn spelled(&self, spell: impl Fn(&Mention) -> String) -> String {
        let text = |part: &MessagePart| match part {
            MessagePart::Text(text) => text.clone(),
            MessagePart::Option(mention) => spell(mention),
        };
        self.0.iter().map(text).collect()
    }

    /// For programs in Rust, whose options are fields.
    pub fn in_rust(&self) -> String {
        self.spelled(|Mention { name, value }| match value {
            None => name.to_string(),
            Some(Literal::On) => format!("{name}=true"),
            Some(Literal::YesOrNo(answer)) => format!("{name}={answer}"),
            Some(Literal::Number(number)) => format!("{name}={}", plain(*number)),
            Some(Literal::Word(word)) => format!("{name}={word}"),
        })
    }

    pub fn mentions(&self) -> impl Iterator<Item = &Mention> {
        self.0
            .iter()
            .filter_map(|it| if let MessagePart::Option(mention) = it { Some(mention) } else { None })
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn push(&mut self, more: impl Into<Self>) {
        for part in more.into().0 {
            match (self.0.last_mut(), part) {
                (Some(MessagePart::Text(last)), MessagePart::Text(text)) => *last += &text,
                (_, part) => self.0.push(part),
            }
        }
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self(if text.is_empty() { Vec::new() } else { vec![MessagePart::Text(text)] })
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Mention> for Message {
    fn from(mention: Mention) -> Self {
        Self(vec![MessagePart::Option(mention)])
    }
}

impl From<&Message> for Message {
    fn from(message: &Message) -> Self {
        message.clone()
    }
}

/// `None` says nothing.
impl<T: Into<Message>> From<Option<T>> for Message {
    fn from(clause: Option<T>) -> Self {
        clause.map_or_else(Self::default, T::into)
    }
}

/// As `format!`, but each `{}` takes an option or another message, and keeps its parts.
///
/// ```
/// use gridford_io::internal::{message, option};
///
/// let bands = 3;
/// let advice = message!("it has {bands} bands; choose one, as in {}", option("band").number(2.0));
/// assert_eq!(advice.in_rust(), "it has 3 bands; choose one, as in band=2");
/// ```
#[macro_export]
#[doc(hidden)]
macro_rules! message {
    ($template:literal $(, $part:expr)* $(,)?) => {{
        let composer = $crate::internal::Composer::default();
        composer.compose(format_args!($template $(, composer.slot($part))*))
    }};
}

/// The workings of [`message!`]. Formatting goes from left to right, so text and parts arrive in their order.
#[derive(Default)]
pub struct Composer(RefCell<Message>);

impl Composer {
    pub fn slot(&self, part: impl Into<Message>) -> impl fmt::Display {
        let part = part.into();
        fmt::from_fn(move |_| {
            self.0.borrow_mut().push(&part);
            Ok(())
        })
    }

    pub fn compose(&self, template: fmt::Arguments) -> Message {
        fmt::write(&mut &*self, template).expect("no part fails to display");
        self.0.take()
    }
}

impl fmt::Write for &Composer {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.borrow_mut().push(text);
        Ok(())
    }
}

/// Names the file in each of a reader's messages, and gives them as its public `notes`.
pub(crate) fn name_the_messages(messages: &mut [Message], file: &str) -> Vec<String> {
    messages.iter_mut().for_each(|note| *note = message!("{}: {}", printable(file), &*note));
    messages.iter().map(Message::in_rust).collect()
}
