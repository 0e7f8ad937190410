//! The starts and goals of a run, with their names.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use gridford::internal::{mask_holds, middle_of, sites_of_mask};
use gridford::{Matrix, Places, Role, Snap};
use gridford_io::internal::{NamedSite, quoted, without_control_codes};

use crate::prelude::*;

/// A site's words and its entry among the labels, beside the letters.
const LABEL_BYTES: usize = 128;

/// One point, line or polygon of a file, one place that was typed, or between many sites one value of a mask.
#[derive(Clone)]
pub struct Site {
    /// After any snap.
    pub place: Place,
    /// That which its file gives it. It has no control codes.
    pub name: Option<String>,
    /// Its name, or else the place as it was typed, or its number. Between many sites, no two have the same.
    pub label: String,
    source: LabelSource,
}

#[derive(Clone, PartialEq)]
enum LabelSource {
    /// A name, or a place as it was typed.
    Given,
    /// That of a mask's cells.
    Value,
    /// A column of ids that was not asked for.
    Column(Arc<str>),
    Order,
}

/// Those that the user gave.
#[derive(Default)]
pub struct Sites {
    pub starts: Vec<Site>,
    /// Between many sites, none means the same as the starts.
    pub goals: Vec<Site>,
}

impl Site {
    pub(crate) fn new(NamedSite { place, name, id_column, .. }: NamedSite, number: Option<usize>) -> Self {
        soft::expect(LABEL_BYTES + 3 * name.as_ref().map_or(0, String::len));
        let name =
            name.map(|name| without_control_codes(&name).trim().to_owned()).filter(|it| !it.is_empty());
        let unnamed = || number.map_or_else(|| place.to_string(), |number| number.to_string());
        let usual = if name.is_none() && number.is_some() { LabelSource::Order } else { LabelSource::Given };
        let source = id_column.map_or(usual, LabelSource::Column);
        Self { label: name.clone().unwrap_or_else(unnamed), name, place, source }
    }

    /// Its cell, or the one of its own that is nearest to its middle. A side of the grid has none.
    pub fn cell(&self, raster: &Raster) -> Option<Cell> {
        if let Place::Mask(mask) = &self.place { middle_of(mask) } else { raster.cell_of(&self.place) }
    }

    fn holds(&self, cell: Cell, raster: &Raster) -> bool {
        match &self.place {
            Place::Mask(mask) => mask_holds(mask, cell),
            _ => self.cell(raster) == Some(cell),
        }
    }

    /// Itself, or one for each value of a mask that has several.
    fn by_value(&self) -> Vec<Self> {
        let parts = if let Place::Mask(mask) = &self.place { sites_of_mask(mask) } else { Vec::new() };
        if parts.len() < 2 {
            return vec![self.clone()];
        }
        soft::collect(parts.into_iter().map(|(value, mask)| {
            soft::expect(LABEL_BYTES);
            Self {
                place: mask.into(),
                name: Some(plain(value)),
                label: plain(value),
                source: LabelSource::Value,
            }
        }))
    }
}

/// A site's name or label in a sentence, where a bare number would be taken for a value.
pub(crate) fn in_a_sentence(name: &str) -> String {
    if name.parse().is_ok_and(f64::is_finite) { format!("site {name}") } else { name.into() }
}

pub(crate) fn places_of(sites: &[Site]) -> Option<Places> {
    (!sites.is_empty()).then(|| sites.iter().map(|site| site.place.clone()).collect())
}

impl Sites {
    /// The sites of a matrix's columns.
    pub fn columns(&self) -> &[Site] {
        if self.goals.is_empty() { &self.starts } else { &self.goals }
    }

    /// The labels of a matrix's rows, and those of its columns.
    pub fn labels(&self) -> [Vec<&str>; 2] {
        [&self.starts[..], self.columns()].map(|sites| soft::collect(sites.iter().map(|site| &*site.label)))
    }

    /// A sentence on what their numbers are, where the user has not chosen them.
    pub(crate) fn numbering(&self) -> Option<Message> {
        let mut sources = Vec::new();
        for site in self.starts.iter().chain(&self.goals) {
            if matches!(site.source, LabelSource::Column(_) | LabelSource::Order)
                && !sources.contains(&&site.source)
            {
                sources.push(&site.source);
            }
        }
        let ways = Vec::from_iter(sources.into_iter().map(|source| match source {
            LabelSource::Column(column) => quoted(column),
            _ => "their order, from 0".into(),
        }));
        let name = option("name");
        (!ways.is_empty()).then(|| message!("Sites go by {}; {} picks a column.", ways.join(" or "), name))
    }

    /// A sentence for a map of nearest starts whose numbers could be taken for the starts' names.
    pub(crate) fn numbering_of_nearest(&self) -> Option<String> {
        // The parts of a mask carry its values.
        let counted = self.starts.iter().take_while(|site| site.source != LabelSource::Value);
        let is_other =
            |(number, site): &(usize, &Site)| site.label.parse().is_ok_and(|it: usize| it != *number);
        let (number, site) = counted.enumerate().find(is_other)?;
        Some(format!("The map of nearest starts counts them from 0, so its {number} is site {}.", site.label))
    }

    /// The names of the sites at a route's first and last cell. Without cells, only the name of a lone site is known.
    pub fn names_of(&self, route: &Route, raster: &Raster) -> [Option<&str>; 2] {
        [(&self.starts, route.cells().first()), (&self.goals, route.cells().last())].map(|(sites, end)| {
            match &sites[..] {
                [only] => only.name.as_deref(),
                _ => sites.iter().find(|site| end.is_some_and(|&it| site.holds(it, raster)))?.name.as_deref(),
            }
        })
    }

    /// Splits masks by their values, and gives each site a label of its own.
    pub(crate) fn told_apart(&self) -> Self {
        let [starts, goals] = [&self.starts, &self.goals].map(|sites| {
            let mut sites = soft::collect(sites.iter().flat_map(Site::by_value));
            number_namesakes(&mut sites);
            sites
        });
        Self { starts, goals }
    }

    /// `snaps` are in the order of the sites.
    pub(crate) fn follow(&mut self, snaps: &[Snap]) {
        for (sites, role) in [(&mut self.starts, Role::Start), (&mut self.goals, Role::Goal)] {
            let mut snaps = snaps.iter().filter(|snap| snap.role == role).peekable();
            for site in sites {
                if let Some(snap) = snaps.next_if(|snap| snap.place == site.place) {
                    site.place = snap.cell.into();
                }
            }
        }
    }

    /// The labels of each of a matrix's groups.
    pub fn groups(&self, matrix: &Matrix) -> Vec<Vec<&str>> {
        let labels = |group: Vec<usize>| soft::collect(group.into_iter().map(|it| &*self.starts[it].label));
        soft::collect(matrix.groups().into_iter().map(labels))
    }
}

/// The second "Hut" becomes "Hut (2)", unless another is called so.
fn number_namesakes(sites: &mut [Site]) {
    soft::expect(sites.iter().map(|site| 2 * (LABEL_BYTES + site.label.len())).sum());
    let given = HashSet::<String>::from_iter(sites.iter().map(|site| site.label.clone()));
    let mut counts = HashMap::new();
    for site in sites {
        let count = counts.entry(site.label.clone()).or_insert(0_usize);
        *count += 1;
        if *count > 1 {
            let numbered = |count: &usize| format!("{} ({count})", site.label);
            *count = (*count..).find(|count| !given.contains(&numbered(count))).expect("some number is free");
            site.label = numbered(count);
        }
    }
}
