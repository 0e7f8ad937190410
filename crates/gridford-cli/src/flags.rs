//! From the declarations of options to flags, and from the flags that were typed to the options' values.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser, ValueParser};
use clap::{Arg, ArgAction, ArgMatches, ValueHint};
use gridford_app::options::{Arity, Declaration, Give, Kind, Value, flag_of, with_flags};
use gridford_app::{GridSource, RunResult};

pub fn grid() -> Arg {
    Arg::new("grid").value_name("GRID").required(true).value_parser(PathBufValueParser::new()).help(
        "GeoTIFF, NetCDF, .asc, .bil, XYZ, .hgt, .npy, PNG, PGM, JSON, numbers or a drawing in text, a Moving AI or \
         ROS map, or a Tiled or LDtk level. Any may be in gzip or zip; - is stdin",
    )
}

pub fn grid_in(matches: &ArgMatches) -> GridSource<'static> {
    let path = matches.get_one::<PathBuf>("grid").filter(|path| path.as_os_str() != "-");
    path.cloned().map_or(GridSource::Stdin, GridSource::File)
}

pub fn json(help: &'static str) -> Arg {
    Arg::new("json").long("json").action(ArgAction::SetTrue).help(help)
}

/// Its flag, and any opposite.
pub fn of(option: &'static Declaration) -> impl Iterator<Item = Arg> {
    let named =
        |id: String, help| Arg::new(&id).long(flag_of(&id)).help(help).help_heading(option.section.heading());
    let flag = named(option.name.into(), option.help).conflicts_with_all(option.excludes);
    let flag = option.requires.iter().fold(flag, Arg::requires);
    let flag = match option.kind {
        Kind::Switch => flag.action(ArgAction::SetTrue),
        _ => flag
            .action(if option.arity == Arity::Many { ArgAction::Append } else { ArgAction::Set })
            .value_name(option.takes)
            .value_parser(parser(option))
            .value_hint(if option.kind.is_a_path() { ValueHint::AnyPath } else { ValueHint::Unknown })
            .allow_hyphen_values(option.signed)
            .hide_possible_values(option.takes.contains('|')),
    };
    let opposite =
        |help| named(opposite_of(option), help).action(ArgAction::SetTrue).conflicts_with(option.name);
    [flag].into_iter().chain(option.opposite.map(opposite))
}

fn opposite_of(option: &Declaration) -> String {
    format!("no_{}", option.name)
}

fn parser(option: &'static Declaration) -> ValueParser {
    match option.kind {
        Kind::YesOrNo => {
            PossibleValuesParser::new(["yes", "no"]).map(|word| Value::Switch(word == "yes")).into()
        }
        kind if kind.is_a_path() => PathBufValueParser::new().map(Value::Path).into(),
        _ if !option.choices.is_empty() => PossibleValuesParser::new(option.choices).map(Value::Text).into(),
        _ => ValueParser::new(|text: &str| {
            let value = Value::Text(text.into());
            (option.check)(value.clone()).map(|()| value).map_err(|problem| with_flags(&problem))
        }),
    }
}

/// Gives an option all that was typed for it.
pub fn give(matches: &ArgMatches, option: &Declaration, give: Give) -> RunResult {
    Ok(match option.kind {
        Kind::Switch if matches.get_flag(option.name) => give(Value::Switch(true)),
        Kind::Switch if option.opposite.is_some() && matches.get_flag(&opposite_of(option)) => {
            give(Value::Switch(false))
        }
        Kind::Switch => Ok(()),
        _ => matches.get_many::<Value>(option.name).into_iter().flatten().cloned().try_for_each(give),
    }?)
}
