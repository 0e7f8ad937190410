//! Every option, declared once: its name, its help, its type and what it excludes.
//!
//! `options!` declares a group of them. A front end is offered each [`Declaration`] in turn, and gives the
//! [`Value`]s that it has for it. The command builds its flags from the same offer. Each rule's own options are in
//! its file, in [`rules`](crate::rules).

mod declaration;
mod fixtures;
mod flags;
mod form;
mod journey;
mod limits;
mod manifest;
mod model;
mod places;
mod quantities;
mod reading;
mod value;
mod words;

pub use declaration::{Arity, Declaration, Kind, Output, Section};
pub(crate) use fixtures::{Climbing, Linking};
pub use flags::{flag_of, with_flags};
pub use form::{Form, FromValue, Give, Options};
pub(crate) use form::{Slot, options};
pub use journey::Journey;
pub(crate) use journey::{Clearing, Nearest, Wrap};
pub use limits::{Levels, Limit};
pub use manifest::{Manifest, fill};
pub use model::Model;
pub use places::{Burn, BurnValue, GivenPlace};
pub(crate) use quantities::doubt_of_speed;
pub use quantities::{Gap, Slope};
pub use reading::Reading;
pub use value::{
    Destination, FileOr, HeldLinks, HeldPairs, HeldRows, LayerSource, PairsSource, TableRows, Value,
};
pub use words::MovesRecord;
pub(crate) use words::{MovesOfCost, choices, word_for};
