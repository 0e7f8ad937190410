//! What is said to people.

mod message;
pub mod number;
mod phrases;

pub(crate) use crate::message;
pub(crate) use message::name_the_messages;
pub use message::{Composer, Literal, Mention, Message, option};
pub use phrases::*;
