//! Errors in users' words, with the option that would help.

use gridford::internal::soft;
use gridford::{Cell, Error, Obstacle, Place, Role};
use gridford_io::Raster;
use gridford_io::internal::{Locator, Mention, Message, is_free, is_typo, message, option, plain, ran_out};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    BadInput,
    /// A place is not on the grid.
    Outside,
    OutOfMemory,
    Unproven,
}

#[derive(Debug)]
pub struct RunError {
    pub cause: Cause,
    pub message: Message,
}

impl Cause {
    fn of(error: &Error) -> Self {
        match error {
            Error::OutOfMemory { .. } => Self::OutOfMemory,
            Error::Unproven(_) => Self::Unproven,
            Error::Unusable { obstacle: Obstacle::Outside, .. } => Self::Outside,
            _ => Self::BadInput,
        }
    }
}

impl RunError {
    pub fn new(message: impl Into<Message>) -> Self {
        Self { cause: Cause::BadInput, message: message.into() }
    }

    /// A refusal of `raster`.
    pub(crate) fn about(raster: &Raster, cause: impl Into<Message>) -> Self {
        Self::new(message!("{}: {}", &*raster.name, cause))
    }

    /// Runs a whole job, or ends it where its memory runs out.
    pub fn of_memory_during<T>(job: impl FnOnce() -> T) -> Result<T, Self> {
        soft::consult(is_free);
        soft::catch(job).map_err(|shortage| Self::of_pair(shortage.into()))
    }

    /// An error of the engine about the grid in `file`.
    pub fn of_engine(error: Error, file: &str) -> Self {
        Self::with_hint(error, file, None)
    }

    /// The same, with what may have been meant by a place outside `raster`.
    pub fn on(raster: &Raster, error: Error) -> Self {
        let hint = if let Error::Unusable { place, .. } = &error { advice_for(place, raster) } else { None };
        // No snap would move such a place, so none is offered.
        if let (Error::Unusable { role, place, .. }, Some(advice)) = (&error, &hint)
            && let Some(refusal) = Self::of_mistyped(raster, *role, place, advice)
        {
            return refusal;
        }
        Self::with_hint(error, &raster.name, hint)
    }

    /// For a place so far outside that it was surely meant as the `advice` has it.
    pub(crate) fn of_mistyped(raster: &Raster, role: Role, place: &Place, advice: &str) -> Option<Self> {
        let cause = message!("{} {place} {}; {advice}", option_of(role), Obstacle::Outside.to_string());
        is_typo(place, advice, raster).then(|| Self { cause: Cause::Outside, ..Self::about(raster, cause) })
    }

    /// `hint` says what may have been meant by an unusable place.
    fn with_hint(error: Error, file: &str, hint: Option<String>) -> Self {
        let cause = Cause::of(&error);
        let message = match error {
            Error::NoCellSize { option: name, .. } => message!("{file}: {}", needs_cell_size(option(name))),
            Error::BadOption { option: name, problem, .. } => message!("{} {problem}", option(name)),
            Error::ClassesLeftOut { classes, and_more, .. } => message!(
                "{file}: {} leaves out the {} {}{}; give each a friction, or inf for a barrier",
                option("friction"),
                if classes.len() == 1 { "class" } else { "classes" },
                Vec::from_iter(classes.into_iter().map(plain)).join(", "),
                and_more.then_some(" and more"),
            ),
            Error::BadValue { cell, value, need, .. } => message!(
                "{file}: cell {cell} holds {}, but {need} ({} leaves such cells out)",
                plain(value),
                option("nodata").number(value)
            ),
            Error::Unusable { role, place, obstacle, nearest, .. } => message!(
                "{file}: {} {place} {obstacle}{}{}",
                option_of(role),
                hint.map(|hint| format!("; {hint}")),
                remedy(role, obstacle, nearest)
            ),
            _ => message!("{file}: {}", Self::of_pair(error).message),
        };
        Self { cause, message }
    }

    /// An error about one journey among many.
    pub(crate) fn of_pair(error: Error) -> Self {
        let cause = Cause::of(&error);
        let message = match error {
            Error::Unusable { role, place, obstacle, nearest, .. } => {
                message!("the {role} {place} {obstacle}{}", remedy(role, obstacle, nearest))
            }
            Error::Unproven(_) => message!("{error}. This is a bug in gridford; please report it"),
            Error::OutOfMemory { bytes, .. } => ran_out(bytes).into(),
            _ => message!("{error}"),
        };
        Self { cause, message }
    }
}

impl From<gridford_io::Error> for RunError {
    fn from(error: gridford_io::Error) -> Self {
        let cause = if error.is_out_of_memory() { Cause::OutOfMemory } else { Cause::BadInput };
        Self { cause, message: error.message().clone() }
    }
}

impl From<Message> for RunError {
    fn from(message: Message) -> Self {
        Self::new(message)
    }
}

pub(crate) fn needs_cell_size(what: impl Into<Message>) -> Message {
    let example = option("cell_size").word("30m");
    message!("{} needs the size of a cell, which is not known; give it, as in {}", what, example)
}

/// What may have been meant by a place outside the grid.
pub fn advice_for(place: &Place, raster: &Raster) -> Option<String> {
    match *place {
        Place::At(row, col) => Locator::new(raster).advice_for_cell(row, col),
        Place::Named(ref named) => named.advice.clone(),
        _ => None,
    }
}

fn remedy(role: Role, obstacle: Obstacle, nearest: Option<Cell>) -> Message {
    let mut remedy = match (nearest, obstacle) {
        (Some(cell), _) => {
            let verb = if role == Role::Start { "starts" } else { "ends" };
            message!("; the nearest usable cell is {cell} ({} {verb} there)", option("snap").on())
        }
        _ if obstacle == Obstacle::NoUsableCell || role == Role::Avoid => Message::default(),
        (None, Obstacle::NotGround) => {
            message!(", and no other cell is ({} says which are)", option("ground"))
        }
        (None, _) => ", and the grid has no usable cell".into(),
    };
    if obstacle == Obstacle::TooSteep {
        remedy.push(message!("; {} allows a steeper one", option("max_slope")));
    }
    remedy
}

pub(crate) fn option_of(role: Role) -> Mention {
    option(match role {
        Role::Start => "start",
        Role::Avoid => "avoid",
        _ => "goal",
    })
}
