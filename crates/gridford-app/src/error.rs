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

pub type RunResult<T = ()> = Result<T, RunError>;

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
        soft::catch(job).map_err(|shortage| Self::of_any(shortage.into()))
    }

    /// An error of the engine about `raster`, with what may have been meant by a place outside it.
    pub fn on(raster: &Raster, error: Error) -> Self {
        let Error::Unusable { role, ref place, obstacle, nearest, .. } = error else {
            return Self::of_engine(error, &raster.name);
        };
        let hint = advice_for(place, raster).map(|hint| format!("; {hint}"));
        let remedy = remedy(role, obstacle, nearest);
        let cell = raster.cell_of(place);
        let named = match role {
            Role::Link if cell.is_some_and(|cell| raster.marks.is_a_portal(cell)) => {
                message!("the portal at {place}")
            }
            Role::Link => message!("{} has an end at {place}, which", option_of(role)),
            _ => message!("{} {place}", option_of(role)),
        };
        let cause = message!("{} {}{}{}", named, in_words(obstacle, place, raster), hint, remedy);
        let refusal = Self { cause: Cause::of(&error), ..Self::about(raster, cause) };
        // No snap would move a mistyped place, so none is offered.
        Self::of_mistyped(raster, role, place).unwrap_or(refusal)
    }

    /// For a place so far outside that it was surely meant otherwise.
    pub(crate) fn of_mistyped(raster: &Raster, role: Role, place: &Place) -> Option<Self> {
        let advice = advice_for(place, raster).filter(|advice| is_typo(place, advice, raster))?;
        let cause = message!("{} {place} {}; {advice}", option_of(role), Obstacle::Outside.to_string());
        Some(Self { cause: Cause::Outside, ..Self::about(raster, cause) })
    }

    /// An error of the engine about the values in `file`, where no place is at fault.
    pub fn of_engine(error: Error, file: &str) -> Self {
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
            _ => message!("{file}: {}", Self::of_any(error).message),
        };
        Self { cause, message }
    }

    /// An error about one journey among many.
    pub(crate) fn of_pair(error: Error, raster: &Raster) -> Self {
        let Error::Unusable { role, ref place, obstacle, nearest, .. } = error else {
            return Self::of_any(error);
        };
        let (what, remedy) = (in_words(obstacle, place, raster), remedy(role, obstacle, nearest));
        Self { cause: Cause::of(&error), message: message!("the {role} {place} {what}{}", remedy) }
    }

    fn of_any(error: Error) -> Self {
        let cause = Cause::of(&error);
        let message = match error {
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
pub(crate) fn advice_for(place: &Place, raster: &Raster) -> Option<String> {
    match *place {
        Place::At(row, col) => Locator::new(raster).advice_for_cell(row, col),
        Place::Named(ref named) => named.advice.clone(),
        _ => None,
    }
}

/// To the engine, a legend's walls and gaps are only NoData.
fn in_words(obstacle: Obstacle, place: &Place, raster: &Raster) -> String {
    match raster.cell_of(place).filter(|_| obstacle == Obstacle::NoData) {
        Some(cell) if raster.marks.is_a_wall(cell) => Obstacle::Wall.to_string(),
        Some(cell) if raster.marks.is_a_gap(cell) => "is a gap".into(),
        _ => obstacle.to_string(),
    }
}

fn remedy(role: Role, obstacle: Obstacle, nearest: Option<Cell>) -> Message {
    let remedy = match (nearest, obstacle) {
        (Some(cell), _) if role == Role::Link => message!("; the nearest usable cell is {cell}"),
        (Some(cell), _) => {
            let verb = if role == Role::Start { "starts" } else { "ends" };
            message!("; the nearest usable cell is {cell} ({} {verb} there)", option("snap").on())
        }
        _ if obstacle == Obstacle::NoUsableCell || matches!(role, Role::Avoid | Role::Wall) => {
            Message::default()
        }
        (_, Obstacle::NotGround) => message!(", and no other cell is ({} says which are)", option("ground")),
        (None, _) => ", and the grid has no usable cell".into(),
    };
    let steeper = message!("; {} allows a steeper one", option("max_slope"));
    message!("{}{}", remedy, (obstacle == Obstacle::TooSteep).then_some(steeper))
}

pub(crate) fn option_of(role: Role) -> Mention {
    option(match role {
        Role::Start => "start",
        Role::Avoid => "avoid",
        Role::Wall => "walls",
        Role::Link => "links",
        _ => "goal",
    })
}
