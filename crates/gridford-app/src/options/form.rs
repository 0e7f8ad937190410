//! From the fields of a struct to their declarations, and from a front end's values back into those fields.

use super::{Arity, Declaration, FileOr, HeldLinks, HeldPairs, Kind, Section, TableRows, Value};
use crate::prelude::*;

/// Declares a group of options, as a struct whose doc comments are the help.
///
/// A field is a `bool`, an `Option` or a `Vec` of a [`FromValue`], one with a default, or another group.
/// `as` gives what the help calls its value, and `#[option]` sets other fields of its [`Declaration`].
macro_rules! options {
    (
        $(#[$meta:meta])*
        $visibility:vis struct $group:ident in $section:ident {$(
            $(#[doc = $help:literal])*
            $(#[option($($key:ident = $setting:expr),*)])?
            $name:ident: $type:ty $(as $takes:literal)? $(= $default:expr)?,
        )*}
    ) => {
        $(#[$meta])*
        $visibility struct $group {
            $(pub $name: $type,)*
        }

        impl Default for $group {
            fn default() -> Self {
                Self { $($name: $crate::options::options!(@default $($default)?),)* }
            }
        }

        impl $crate::options::Options for $group {
            fn offer(&mut self, form: &mut $crate::options::Form) {
                use $crate::options::{Declaration, Section, Slot};
                $(Slot::fill(&mut self.$name, form, const {
                    &Declaration {
                        $(takes: $takes,)?
                        $($($key: $setting,)*)?
                        ..Declaration::of::<$type>(stringify!($name), concat!($($help),*), Section::$section)
                    }
                });)*
            }
        }

        impl $crate::options::Slot for $group {
            fn fill(&mut self, form: &mut $crate::options::Form, _: &'static $crate::options::Declaration) {
                $crate::options::Options::offer(self, form);
            }
        }
    };
    (@default) => { Default::default() };
    (@default $default:expr) => { $default };
}
pub(crate) use options;

pub trait Options {
    /// Offers each option to the front end, in the order of the help.
    fn offer(&mut self, form: &mut Form);

    fn declarations(&mut self) -> Vec<&'static Declaration> {
        let mut all = Vec::new();
        self.offer(&mut |option, _| all.push(option));
        all
    }
}

/// Gives the option on offer a value, or says why that will not do.
pub type Give<'g> = &'g mut dyn FnMut(Value) -> Result<(), Message>;

/// Takes each option on offer.
pub type Form<'f> = dyn FnMut(&'static Declaration, Give) + 'f;

/// The type of an option's value.
pub trait FromValue: Sized {
    const KIND: Kind = Kind::Scalar;
    const CHOICES: &[&str] = &[];

    fn from_value(value: Value) -> Result<Self, Message>;
}

/// The type of a field in a group.
pub trait Slot {
    const USUAL: Declaration = Declaration::holding::<bool>(Arity::One);

    fn fill(&mut self, form: &mut Form, declaration: &'static Declaration);
}

impl<T: FromValue> Slot for T {
    const USUAL: Declaration = Declaration::holding::<T>(Arity::One);

    fn fill(&mut self, form: &mut Form, declaration: &'static Declaration) {
        form(declaration, &mut |value| T::from_value(value).map(|value| *self = value));
    }
}

impl<T: FromValue> Slot for Option<T> {
    const USUAL: Declaration = Declaration::holding::<T>(Arity::Optional);

    fn fill(&mut self, form: &mut Form, declaration: &'static Declaration) {
        form(declaration, &mut |value| T::from_value(value).map(|value| *self = Some(value)));
    }
}

impl<T: FromValue> Slot for Vec<T> {
    const USUAL: Declaration = Declaration::holding::<T>(Arity::Many);

    fn fill(&mut self, form: &mut Form, declaration: &'static Declaration) {
        form(declaration, &mut |value| T::from_value(value).map(|value| self.soft_push(value)));
    }
}

impl Declaration {
    const fn holding<T: FromValue>(arity: Arity) -> Self {
        let kind = T::KIND;
        Self {
            name: "",
            help: "",
            section: Section::Rule,
            kind,
            arity,
            takes: match kind {
                Kind::Place => "PLACE",
                Kind::Layer => "GRID",
                Kind::Output => "OUT",
                Kind::Links | Kind::Pairs | Kind::Table => "FILE",
                _ => "VALUE",
            },
            choices: T::CHOICES,
            signed: matches!(
                kind,
                Kind::Quantity | Kind::Numbers | Kind::Time | Kind::Place | Kind::Burn | Kind::Classes
            ),
            opposite: None,
            gives: None,
            excludes: &[],
            requires: &[],
            check: |value| T::from_value(value).map(drop),
        }
    }

    pub(crate) const fn of<S: Slot>(name: &'static str, help: &'static str, section: Section) -> Self {
        let section = if matches!(S::USUAL.kind, Kind::Output) { Section::Output } else { section };
        Self { name, help: help.trim_ascii(), section, ..S::USUAL }
    }
}

impl FromValue for bool {
    const KIND: Kind = Kind::Switch;

    fn from_value(value: Value) -> Result<Self, Message> {
        if let Value::Switch(is_on) = value { Ok(is_on) } else { Err("this is neither yes nor no".into()) }
    }
}

/// Each kind of option that names a file, with the value that Python may give in its place.
macro_rules! file_or {
    ($($kind:ident: $variant:ident($held:ty)),*) => {$(
        impl FromValue for FileOr<$held> {
            const KIND: Kind = Kind::$kind;

            fn from_value(value: Value) -> Result<Self, Message> {
                let Value::$variant(held) = value else { return value.path().map(Self::File) };
                Ok(Self::Held(held))
            }
        }
    )*};
}
file_or!(Layer: Array(usize), Output: Switch(bool));
file_or!(Links: Links(HeldLinks), Pairs: Pairs(HeldPairs), Table: Table(TableRows));
