//! Errors in users' words, with the flag that would help.

use gridford::internal::soft;
use gridford::{Cell, Error, Obstacle, Place, Role};

use crate::limits::{is_free, ran_out};
use crate::raster::Raster;
use crate::vector::{Locator, is_a_slip};
use crate::words::plain;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    BadInput,
    /// A place is not on the grid.
    Outside,
    OutOfMemory,
    Unproven,
}

#[derive(Debug)]
pub struct Failure {
    pub cause: Cause,
    pub message: String,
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

impl Failure {
    pub fn new(message: impl Into<String>) -> Self {
        Self { cause: Cause::BadInput, message: message.into() }
    }

    /// Runs a whole job, or ends it where its memory runs out.
    pub fn of_memory_during<T>(job: impl FnOnce() -> T) -> Result<T, Self> {
        soft::consult(is_free);
        soft::catch(job).map_err(|shortage| Self::of_pair(shortage.into()))
    }

    /// An error of the engine about the grid in `file`.
    pub fn of_engine(error: Error, file: &str) -> Self {
        Self::with_slip(error, file, None)
    }

    /// The same, with what may have been meant by a place outside `raster`.
    pub fn on(raster: &Raster, error: Error) -> Self {
        let slip = if let Error::Unusable { place, .. } = &error { advice_for(place, raster) } else { None };
        // No snap would move such a place, so none is offered.
        if let (Error::Unusable { role, place, .. }, Some(advice)) = (&error, &slip)
            && let Some(failure) = Self::of_slip(raster, *role, place, advice)
        {
            return failure;
        }
        Self::with_slip(error, &raster.name, slip)
    }

    /// For a place so far outside that it was surely meant as the `advice` has it.
    pub(super) fn of_slip(raster: &Raster, role: Role, place: &Place, advice: &str) -> Option<Self> {
        let message = format!("{}: {} {place} {}; {advice}", raster.name, flag_of(role), Obstacle::Outside);
        is_a_slip(place, advice, raster).then_some(Self { cause: Cause::Outside, message })
    }

    /// `slip` says what may have been meant by an unusable place.
    fn with_slip(error: Error, file: &str, slip: Option<String>) -> Self {
        let cause = Cause::of(&error);
        let message = match error {
            Error::NoCellSize { option, .. } => return Self::no_cell_size(&format!("--{option}"), file),
            Error::BadOption { option, problem, .. } => format!("--{} {problem}", option.replace('_', "-")),
            Error::ClassesLeftOut { classes, and_more, .. } => format!(
                "{file}: --friction leaves out the {} {}{}; give each a friction, or inf for a barrier",
                if classes.len() == 1 { "class" } else { "classes" },
                Vec::from_iter(classes.into_iter().map(plain)).join(", "),
                if and_more { " and more" } else { "" },
            ),
            Error::BadValue { cell, value, need, .. } => format!(
                "{file}: cell {cell} holds {0}, but {need} (--nodata {0} leaves such cells out)",
                plain(value)
            ),
            Error::Unusable { role, place, obstacle, nearest, .. } => {
                let slip = slip.map(|slip| format!("; {slip}")).unwrap_or_default();
                format!(
                    "{file}: {} {place} {obstacle}{slip}{}",
                    flag_of(role),
                    advice(role, obstacle, nearest)
                )
            }
            _ => format!("{file}: {}", Self::of_pair(error).message),
        };
        Self { cause, message }
    }

    /// An error about one journey among many.
    pub fn of_pair(error: Error) -> Self {
        let cause = Cause::of(&error);
        let message = match error {
            Error::Unusable { role, place, obstacle, nearest, .. } => {
                format!("the {role} {place} {obstacle}{}", advice(role, obstacle, nearest))
            }
            Error::Unproven(_) => format!("{error}. This is a bug in gridford; please report it"),
            Error::OutOfMemory { bytes, .. } => ran_out(bytes),
            _ => error.to_string(),
        };
        Self { cause, message }
    }

    pub(super) fn no_cell_size(what: &str, file: &str) -> Self {
        Self::new(format!(
            "{file}: {what} needs the size of a cell, which is not known; give it, as in --cell-size 30m"
        ))
    }
}

/// What may have been meant by a place outside the grid.
pub fn advice_for(place: &Place, raster: &Raster) -> Option<String> {
    match *place {
        Place::At(row, col) => Locator::new(raster).advice_for_cell(row, col),
        Place::Named(ref named) => named.advice.clone(),
        _ => None,
    }
}

fn advice(role: Role, obstacle: Obstacle, nearest: Option<Cell>) -> String {
    let steeper = if obstacle == Obstacle::TooSteep { "; --max-slope allows a steeper one" } else { "" };
    let nearest = match (nearest, obstacle) {
        (Some(cell), _) => {
            let verb = if role == Role::Start { "starts" } else { "ends" };
            format!("; the nearest usable cell is {cell} (--snap {verb} there)")
        }
        _ if obstacle == Obstacle::NoUsableCell || role == Role::Avoid => String::new(),
        (None, Obstacle::NotGround) => ", and no other cell is (--ground says which are)".into(),
        (None, _) => ", and the grid has no usable cell".into(),
    };
    nearest + steeper
}

impl From<crate::Error> for Failure {
    fn from(error: crate::Error) -> Self {
        let cause = if error.is_out_of_memory() { Cause::OutOfMemory } else { Cause::BadInput };
        Self { cause, message: with_flags(error.message()) }
    }
}

pub fn flag_of(role: Role) -> &'static str {
    match role {
        Role::Start => "--from",
        Role::Avoid => "--avoid",
        _ => "--to",
    }
}

pub fn with_flags(message: &crate::words::Message) -> String {
    use crate::words::Literal;
    message.spelled(|mention| {
        let flag = match mention.name {
            "start" => "--from".into(),
            "goal" => "--to".into(),
            name => format!("--{}", name.replace('_', "-")),
        };
        match &mention.value {
            None | Some(Literal::On) => flag,
            Some(Literal::YesOrNo(answer)) => format!("{flag} {}", if *answer { "yes" } else { "no" }),
            Some(Literal::Number(number)) => format!("{flag} {}", plain(*number)),
            Some(Literal::Word(word)) => format!("{flag} {word}"),
        }
    })
}
