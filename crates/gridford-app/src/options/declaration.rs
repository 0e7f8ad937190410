//! All that a front end knows of an option.

use gridford_io::internal::{Mention, Message, option};

use super::value::Value;

#[derive(Clone, Copy)]
pub struct Declaration {
    /// Python's keyword. [`flag_of`](super::flag_of) gives the command's flag.
    pub name: &'static str,
    pub help: &'static str,
    pub section: Section,
    pub kind: Kind,
    pub arity: Arity,
    /// What the help calls its value.
    pub takes: &'static str,
    /// The words among which it chooses, if it does.
    pub choices: &'static [&'static str],
    /// Whether its value may begin with a minus.
    pub signed: bool,
    /// For a switch that the grid sets by default, the help of the one that turns it off.
    pub opposite: Option<&'static str>,
    pub gives: Option<Output>,
    pub excludes: &'static [&'static str],
    pub requires: &'static [&'static str],
    /// Refuses a bad value, before there is a request to take it.
    pub check: fn(Value) -> Result<(), Message>,
}

/// The parts of the help that follow the common options, in their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    Rule,
    TideTable,
    Journey,
    Output,
    Reading,
}

/// What sort of [`Value`] an option takes, beside text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Switch,
    YesOrNo,
    /// A number or a word.
    Scalar,
    /// A number, which may have a sign and a unit.
    Quantity,
    Numbers,
    Time,
    Place,
    /// A place with a value.
    Burn,
    Classes,
    Model,
    Pairs,
    Links,
    Table,
    Layer,
    /// A move, with an array of its costs.
    Step,
    Output,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arity {
    /// It has a value even if none is given.
    One,
    Optional,
    Many,
}

/// In the order in which they are written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Output {
    Field,
    Nearest,
    Contours,
    Patches,
    Gaps,
    Corridor,
    Directions,
    Depth,
    LastSafe,
    Matrix,
    Density,
    Route,
    Picture,
}

impl Declaration {
    pub(crate) fn mention(&self) -> Mention {
        let name = option(self.name);
        if matches!(self.kind, Kind::Switch | Kind::Output) { name.on() } else { name }
    }
}

impl Kind {
    pub fn is_a_path(self) -> bool {
        matches!(self, Self::Layer | Self::Links | Self::Model | Self::Output | Self::Pairs | Self::Table)
    }
}

impl Section {
    pub fn heading(self) -> &'static str {
        match self {
            Self::Rule => "More on the rule",
            Self::TideTable => "More on the tide table",
            Self::Journey => "More on the journey",
            Self::Output => "More output",
            Self::Reading => "Reading the grid",
        }
    }
}

impl Output {
    /// The name of the option that asks for it, and what it is called in a sentence.
    pub(crate) fn option_and_noun(self) -> (&'static str, &'static str) {
        match self {
            Self::Field => ("field", "field"),
            Self::Nearest => ("nearest", "map of nearest starts"),
            Self::Contours => ("contours", "layer of contours"),
            Self::Patches => ("patches", "layer of patches"),
            Self::Gaps => ("gaps", "layer of gaps"),
            Self::Corridor => ("corridor", "corridor"),
            Self::Directions => ("directions", "map of directions"),
            Self::Depth => ("depth", "depth"),
            Self::LastSafe => ("last_safe", "map of last safe moments"),
            Self::Matrix => ("matrix", "matrix"),
            Self::Density => ("density", "density"),
            Self::Route => ("route", "route"),
            Self::Picture => ("picture", "picture"),
        }
    }
}
