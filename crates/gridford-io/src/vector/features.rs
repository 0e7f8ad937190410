//! The features of one layer, whatever its format: their corners, and the few attributes that are asked for.
//!
//! A reader calls [`Features::begin`] for each feature, and then [`Features::part`] for each of its parts. The limits
//! are kept here, so they are the same for every format.

use std::fmt::Display;
use std::ops::Range;
use std::sync::Arc;

use super::ids::IdColumns;
use super::point::{Axes, NAME_KEYS};
use crate::crs::Crs;
use crate::encoding::{UNDECODED, advised};
use crate::prelude::*;

pub(crate) const MOST_FEATURES: usize = 10_000_000;
const MOST_CORNERS: usize = 100_000_000;

/// No place is this far from an origin, even in micrometres. Differences of less cannot overflow.
const FARTHEST: f64 = 1e15;

/// Each point of a feature gets a copy of its name.
const LONGEST_ATTRIBUTE: usize = 256;

/// Of a layer's columns, or a file's layers, in a message.
const MOST_LISTED: usize = 20;

pub(crate) type Xy = [f64; 2];

/// What is wanted of a file.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub layer: Option<String>,
    /// A column, and what it must hold.
    pub filter: Option<(String, String)>,
    /// Only the outlines of its polygons.
    pub is_outline: bool,
    /// Whether they are starts or goals, each of which has a number and may have a name.
    pub are_ends: bool,
    /// The column of those names, if it is not one of the usual.
    pub name: Option<String>,
    /// A column whose values are wanted.
    pub value: Option<String>,
    /// Whether `=VALUE` followed, so that a filter may have been taken for a layer and that value.
    pub is_burnt: bool,
}

/// What a layer's coordinates are.
pub(crate) enum LayerSystem {
    /// As a table's header says.
    Axes(Axes),
    Crs(Box<Crs>),
    /// The grid's own, as the user knows.
    OfGrid,
    /// Its file names none.
    Unstated,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PartKind {
    Points,
    Line,
    /// The first ring of a polygon. A ring need not repeat its first corner.
    Shell,
    /// A further ring of that polygon. What lies within an odd number of its rings is inside.
    Ring,
}

pub(crate) struct Feature {
    /// That of its line in a table, and else its place in the layer, from 1.
    pub number: usize,
    /// As the file has them, so not yet safe to print.
    pub name: Option<String>,
    pub value: Option<String>,
    /// Among all those of its file.
    pub index: usize,
    parts: Range<usize>,
}

pub(crate) struct Features<'s> {
    pub selection: &'s Selection,
    pub system: LayerSystem,
    /// What a [`Feature::number`] counts.
    pub noun: &'static str,
    pub notes: Vec<Message>,
    pub all: Vec<Feature>,
    parts: Vec<(PartKind, Range<usize>)>,
    pub corners: Vec<Xy>,
    /// With those that the filter leaves out.
    count: usize,
    /// The first few that were seen, and those that are asked for.
    columns: Vec<String>,
    /// The first few values that the filter left out.
    unwanted: Vec<String>,
    ids: IdColumns,
}

impl<'s> Features<'s> {
    pub fn new(selection: &'s Selection, system: LayerSystem) -> Self {
        let (notes, all, parts, corners, columns, unwanted, ids) = Default::default();
        Self {
            selection,
            system,
            noun: "feature",
            notes,
            all,
            parts,
            corners,
            count: 0,
            columns,
            unwanted,
            ids,
        }
    }

    /// Opens a feature, and says whether it is wanted. An attribute that has no value is empty.
    pub fn begin<'a>(
        &mut self,
        number: usize,
        attributes: impl IntoIterator<Item = (&'a str, impl Display)>,
    ) -> Result<bool> {
        self.count += 1;
        if self.count > MOST_FEATURES {
            bail!("it has more than {MOST_FEATURES} features, which is the limit; crop it to the grid");
        }
        let Selection { filter, are_ends, name, value, .. } = self.selection;
        let asked = [filter.as_ref().map(|filter| &filter.0), name.as_ref(), value.as_ref()];
        // For each of those, the best column so far, by its rank, and what it holds.
        let mut found: [Option<(usize, String)>; 3] = Default::default();
        for (column, held) in attributes {
            let mut ranks = asked.map(|asked| {
                asked.filter(|it| it.eq_ignore_ascii_case(column)).map(|it| usize::from(it != column))
            });
            let is_listed = self.columns.len() <= MOST_LISTED || ranks.iter().any(Option::is_some);
            if is_listed && !self.columns.iter().any(|seen| seen.eq_ignore_ascii_case(column)) {
                self.columns.push(column.to_owned());
            }
            if *are_ends && name.is_none() {
                ranks[1] = NAME_KEYS.iter().position(|key| key.eq_ignore_ascii_case(column));
                self.ids
                    .add(self.count - 1, column, || without_zero_decimals(held.to_string().trim()).into());
            }
            for (rank, best) in ranks.into_iter().zip(&mut found) {
                let Some(rank) = rank.filter(|&rank| best.as_ref().is_none_or(|best| rank < best.0)) else {
                    continue;
                };
                let text = String::from_iter(held.to_string().trim().chars().take(LONGEST_ATTRIBUTE));
                if text.contains(UNDECODED) {
                    let cause = format!("{} {number} has {} in {}", self.noun, quoted(&text), quoted(column));
                    return Err(advised(ParseError::new(cause)));
                }
                soft::expect(text.len() + size_of::<String>());
                *best = (!text.is_empty()).then_some((rank, text)).or(best.take());
            }
        }
        let [held, name, value] = found.map(|found| found.map(|found| found.1));
        let held = held.unwrap_or_default();
        if filter.as_ref().is_some_and(|(_, wanted)| !are_equal(&held, wanted)) {
            if self.unwanted.len() <= MOST_LISTED && !self.unwanted.contains(&held) {
                self.unwanted.push(held);
            }
            return Ok(false);
        }
        let (index, parts) = (self.count - 1, self.parts.len()..self.parts.len());
        self.all.soft_push(Feature { number, name, value, index, parts });
        Ok(true)
    }

    /// Where several features have no name, any column that stands in for those, with its value at each [`Feature::index`].
    pub fn ids(&self) -> Option<&(Arc<str>, Vec<String>)> {
        (self.count > 1 && self.all.iter().all(|feature| feature.name.is_none())).then_some(())?;
        self.ids.best(self.count, self.selection.filter.as_ref().map(|filter| filter.0.as_str()))
    }

    /// Adds a part to the last feature. [`Features::corner`] may add to it.
    pub fn part(&mut self, kind: PartKind, corners: impl IntoIterator<Item = Xy>) -> Result<()> {
        // A part with no corners takes no room, so that the limit on corners is one on parts too.
        let is_lost_shell = self.drop_empty_part() == Some(PartKind::Shell) && kind == PartKind::Ring;
        let kind = if is_lost_shell { PartKind::Shell } else { kind };
        self.parts.soft_push((kind, self.corners.len()..self.corners.len()));
        self.all.last_mut().expect("a feature was begun").parts.end = self.parts.len();
        corners.into_iter().try_for_each(|corner| self.corner(corner))
    }

    fn drop_empty_part(&mut self) -> Option<PartKind> {
        let is_own = self.all.last().is_some_and(|feature| !feature.parts.is_empty());
        self.parts.pop_if(|part| is_own && part.1.is_empty()).map(|part| part.0)
    }

    pub fn corner(&mut self, corner: Xy) -> Result<()> {
        if !corner.iter().all(|number| number.abs() < FARTHEST) {
            let [x, y] = corner.map(plain);
            return Err(self.fault(format!("has a corner at {x},{y}, which is no place")));
        }
        if self.corners.len() == MOST_CORNERS {
            bail!("it has more than {MOST_CORNERS} corners, which is the limit; crop it to the grid");
        }
        self.corners.soft_push(corner);
        self.parts.last_mut().expect("a part was begun").1.end = self.corners.len();
        Ok(())
    }

    /// An error about the last feature. `cause` begins with a verb.
    pub fn fault(&self, cause: impl Display) -> ParseError {
        let number = self.all.last().map_or(1, |feature| feature.number);
        ParseError::new(format!("{} {number} {cause}", self.noun))
    }

    /// Those that have corners.
    pub fn parts_of(&self, feature: &Feature) -> impl Iterator<Item = (PartKind, &[Xy])> {
        let parts = self.parts[feature.parts.clone()].iter().filter(|part| !part.1.is_empty());
        parts.map(|(kind, corners)| (*kind, &self.corners[corners.clone()]))
    }

    /// Refuses a layer that lacks what was asked for.
    pub fn check(&self) -> Result<()> {
        let Selection { filter, name, value, .. } = self.selection;
        let is_missing = |asked: &&String| !self.columns.iter().any(|it| it.eq_ignore_ascii_case(asked));
        let mut asked = filter.iter().map(|filter| &filter.0).chain(name).chain(value);
        if let Some(column) = asked.find(is_missing).filter(|_| self.count > 0) {
            match &self.columns[..] {
                [] => bail!("it has no column {}, and no other", quoted(column)),
                all => bail!("it has no column {}; its columns are {}", quoted(column), in_quotes(all)),
            }
        }
        match filter {
            Some((column, wanted)) if self.all.is_empty() && self.count > 0 => {
                let (column, wanted, others) = (quoted(column), quoted(wanted), in_quotes(&self.unwanted));
                bail!("no {} has {wanted} in {column}, which holds {others}", self.noun)
            }
            _ if self.corners.is_empty() => bail!("it holds no points, lines or polygons"),
            _ => Ok(()),
        }
    }
}

/// Formats differ in whether a whole number has decimals.
fn are_equal(held: &str, wanted: &str) -> bool {
    without_zero_decimals(held) == without_zero_decimals(wanted)
}

fn without_zero_decimals(text: &str) -> &str {
    let is_decimal = text.contains('.') && !text.contains(['e', 'E']) && text.parse::<f64>().is_ok();
    if is_decimal { text.trim_end_matches('0').trim_end_matches('.') } else { text }
}

fn in_quotes(names: &[impl AsRef<str>]) -> String {
    listed(names.iter().map(|name| quoted(name.as_ref())), MOST_LISTED)
}

impl Selection {
    /// Which of a file's layers is meant. Without a name, there must be only one.
    pub(crate) fn layer_among(&self, names: &[impl AsRef<str>]) -> Result<usize> {
        let position = |test: &dyn Fn(&str) -> bool| names.iter().position(|name| test(name.as_ref()));
        let advice = match (self.is_burnt && self.filter.is_none(), names.is_empty()) {
            (true, _) => "; FILE:COLUMN=VALUE=0.5 burns 0.5 into the features that it chooses",
            (false, true) => "; FILE:COLUMN=VALUE chooses features",
            (false, false) => "",
        };
        match (&self.layer, names) {
            (None, [_]) => Ok(0),
            (None, []) => bail!("it has no layer of points, lines or polygons"),
            (None, _) => bail!("it has the layers {}; choose one, as in FILE:LAYER", in_quotes(names)),
            (Some(asked), []) => {
                bail!("it has no layer {}, and no other{advice}", quoted(asked))
            }
            (Some(asked), _) => position(&|name| name == asked)
                .or_else(|| position(&|name| name.eq_ignore_ascii_case(asked)))
                .ok_or_else(|| {
                    format!("it has no layer {}, only {}{advice}", quoted(asked), in_quotes(names)).into()
                }),
        }
    }

    /// For a format that has no layers.
    pub(crate) fn refuse_layer(&self) -> Result<()> {
        self.layer.as_ref().map_or(Ok(()), |_| self.layer_among(&[""; 0]).map(drop))
    }
}
