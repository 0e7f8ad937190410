//! What a request names, whatever its rule: the options that were given, and the files and arrays behind them.

use std::path::PathBuf;

use gridford_io::internal::{Mention, Message, message};

use super::{
    Burn, Declaration, Form, FromValue, Give, GivenPlace, Kind, LayerSource, Options, Output, Value,
};

#[derive(Default)]
pub struct Manifest {
    /// A switch that is off does not count.
    pub given: Vec<&'static Declaration>,
    /// No output may replace one of these.
    pub inputs: Vec<PathBuf>,
    pub layers: Vec<(&'static str, LayerSource)>,
    /// One that has no file is handed back, in the report.
    pub outputs: Vec<(Output, Option<PathBuf>)>,
}

/// Offers each option to `front_end`, until that fails.
pub fn fill<E>(
    groups: &mut [&mut dyn Options],
    mut front_end: impl FnMut(&'static Declaration, Give) -> Result<(), E>,
) -> Result<Manifest, E> {
    let (mut manifest, mut outcome) = (Manifest::default(), Ok(()));
    let form: &mut Form = &mut |option, give| {
        if outcome.is_ok() {
            outcome = front_end(option, &mut |value| {
                manifest.enlist(option, &value);
                give(value)
            });
        }
    };
    groups.iter_mut().for_each(|group| group.offer(form));
    outcome.map(|()| manifest)
}

impl Manifest {
    fn enlist(&mut self, option: &'static Declaration, value: &Value) {
        if !matches!(value, Value::Switch(false)) && !self.has(option.name) {
            self.given.push(option);
        }
        let file = || value.as_path().map(PathBuf::from);
        match option.kind {
            Kind::Layer => {
                self.inputs.extend(file());
                self.layers.extend(LayerSource::from_value(value.clone()).map(|layer| (option.name, layer)));
            }
            Kind::Burn => {
                self.inputs.extend(Burn::from_value(value.clone()).ok().and_then(|it| it.place.file()))
            }
            Kind::Place => {
                self.inputs.extend(GivenPlace::from_value(value.clone()).ok().and_then(|it| it.file()))
            }
            Kind::Classes | Kind::Links | Kind::Model | Kind::Pairs | Kind::Table => {
                self.inputs.extend(file())
            }
            _ => self.outputs.extend(option.gives.map(|output| (output, file()))),
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.given.iter().any(|option| option.name == name)
    }

    /// The first of these that is given.
    pub fn first_of(&self, names: &[&str]) -> Option<Mention> {
        let given = |&name: &&str| self.given.iter().find(|option| option.name == name);
        names.iter().find_map(given).map(|option| option.mention())
    }

    /// Refuses these options, which are for a `purpose`, unless the one that they need is given.
    pub fn only_for(&self, purpose: &str, needed: Mention, names: &[&str]) -> Result<(), Message> {
        let Some(stray) = self.first_of(names).filter(|_| !self.has(needed.name)) else { return Ok(()) };
        Err(message!("{} is for {purpose}, so it needs {}", stray, needed))
    }

    pub fn wants(&self, output: Output) -> bool {
        self.wants_any(&[output])
    }

    pub(crate) fn wants_any(&self, outputs: &[Output]) -> bool {
        self.outputs.iter().any(|wanted| outputs.contains(&wanted.0))
    }

    /// The gaps are those between patches.
    pub(crate) fn wants_patches(&self) -> bool {
        self.wants_any(&[Output::Patches, Output::Gaps])
    }
}
