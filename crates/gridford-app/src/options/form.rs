//! From the fields of a struct to their declarations, and from a front end's values back into those fields.

use gridford::internal::soft::Grow;
use gridford_io::internal::Message;

use super::declaration::{Arity, Declaration, Kind, Section};
use super::manifest::{Destination, LayerSource, Manifest};
use super::value::Value;

/// Declares a group of options, as a struct whose doc comments are the help.
///
/// A field is a `bool`, an `Option` or a `Vec` of a [`FromValue`], one with a default, or another group. `#[option]`
/// sets the fields of its [`Declaration`].
macro_rules! options {
    (
        $(#[$meta:meta])*
        $visibility:vis struct $group:ident in $section:ident {$(
            $(#[doc = $help:literal])*
            $(#[option($($key:ident = $setting:expr),*)])?
            $name:ident: $type:ty $(= $default:expr)?,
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
                use $crate::options::{Declaration, Section};
                $(form.offer(&mut self.$name, const {
                    &Declaration {
                        $($($key: $setting,)*)?
                        ..Declaration::of::<$type>(stringify!($name), concat!($($help),*), Section::$section)
                    }
                });)*
            }
        }

        impl $crate::options::Slot for $group {
            fn fill(&mut self, _: &'static $crate::options::Declaration, form: &mut $crate::options::Form) {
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
}

/// Gives the option on offer a value, or says why that will not do.
pub type Give<'g> = &'g mut dyn FnMut(Value) -> Result<(), Message>;

/// Options as they are being filled in.
pub struct Form<'f> {
    front_end: &'f mut dyn FnMut(&'static Declaration, Give),
    manifest: &'f mut Manifest,
}

/// Offers each option to `front_end`, until that fails.
pub fn fill<E>(
    groups: &mut [&mut dyn Options],
    mut front_end: impl FnMut(&'static Declaration, Give) -> Result<(), E>,
) -> Result<Manifest, E> {
    let (mut manifest, mut outcome) = (Manifest::default(), Ok(()));
    let front_end = &mut |declaration, give: Give| {
        if outcome.is_ok() {
            outcome = front_end(declaration, give);
        }
    };
    let mut form = Form { front_end, manifest: &mut manifest };
    groups.iter_mut().for_each(|group| group.offer(&mut form));
    outcome.map(|()| manifest)
}

impl Form<'_> {
    pub(crate) fn offer(&mut self, slot: &mut impl Slot, declaration: &'static Declaration) {
        slot.fill(declaration, self);
    }

    fn take<T: FromValue>(&mut self, declaration: &'static Declaration, mut keep: impl FnMut(T)) {
        (self.front_end)(declaration, &mut |value| {
            if !matches!(value, Value::Switch(false)) && !self.manifest.has(declaration.name) {
                self.manifest.given.push(declaration);
            }
            let value = T::from_value(value)?;
            value.enlist(declaration, self.manifest);
            keep(value);
            Ok(())
        });
    }
}

/// The type of an option's value.
pub trait FromValue: Sized {
    const KIND: Kind = Kind::Scalar;
    const CHOICES: &[&str] = &[];

    fn from_value(value: Value) -> Result<Self, Message>;

    /// Adds any file, layer or output that it names.
    fn enlist(&self, _: &Declaration, _: &mut Manifest) {}
}

/// The type of a field in a group.
pub trait Slot {
    const USUAL: Declaration = Declaration::holding::<bool>(Arity::One);

    fn fill(&mut self, declaration: &'static Declaration, form: &mut Form);
}

impl<T: FromValue> Slot for T {
    const USUAL: Declaration = Declaration::holding::<T>(Arity::One);

    fn fill(&mut self, declaration: &'static Declaration, form: &mut Form) {
        form.take(declaration, |value| *self = value);
    }
}

impl<T: FromValue> Slot for Option<T> {
    const USUAL: Declaration = Declaration::holding::<T>(Arity::Optional);

    fn fill(&mut self, declaration: &'static Declaration, form: &mut Form) {
        form.take(declaration, |value| *self = Some(value));
    }
}

impl<T: FromValue> Slot for Vec<T> {
    const USUAL: Declaration = Declaration::holding::<T>(Arity::Many);

    fn fill(&mut self, declaration: &'static Declaration, form: &mut Form) {
        form.take(declaration, |value| self.soft_push(value));
    }
}

impl Declaration {
    const fn holding<T: FromValue>(arity: Arity) -> Self {
        Self {
            name: "",
            help: "",
            section: Section::Rule,
            kind: T::KIND,
            arity,
            takes: match T::KIND {
                Kind::Place => "PLACE",
                Kind::Layer => "GRID",
                Kind::Output => "OUT",
                Kind::Pairs | Kind::Table => "FILE",
                _ => "VALUE",
            },
            choices: T::CHOICES,
            signed: false,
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

impl FromValue for LayerSource {
    const KIND: Kind = Kind::Layer;

    fn from_value(value: Value) -> Result<Self, Message> {
        if let Value::Array(index) = value {
            Ok(Self::Array(index))
        } else {
            value.into_path().map(Self::File)
        }
    }

    fn enlist(&self, declaration: &Declaration, manifest: &mut Manifest) {
        if let Self::File(path) = self {
            manifest.inputs.push(path.clone());
        }
        manifest.layers.push((declaration.name, self.clone()));
    }
}

impl FromValue for Destination {
    const KIND: Kind = Kind::Output;

    fn from_value(value: Value) -> Result<Self, Message> {
        if let Value::Switch(true) = value { Ok(Self::Report) } else { value.into_path().map(Self::File) }
    }

    fn enlist(&self, declaration: &Declaration, manifest: &mut Manifest) {
        manifest.outputs.extend(declaration.gives.map(|output| (output, self.clone())));
    }
}
