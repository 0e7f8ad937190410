//! A matrix or a network in words.

use gridford::{Matrix, Network};
use gridford_io::internal::number::distance;

use crate::options::with_flags;
use crate::prelude::*;
use crate::problem::{Measure, NetworkLink, Problem, in_a_sentence};

/// More links, groups or names than these would bury the answer. The JSON has them all.
const MOST_LISTED: usize = 20;

impl Problem<'_> {
    /// The first sentence on its matrix or network, without its full stop.
    pub(crate) fn network_summary(&self) -> Option<String> {
        let (matrix, links) = (self.connections.matrix.as_ref()?, &self.connections.links);
        let sites = match self.sites.goals.len() {
            0 => format!("between {}", counted(self.sites.starts.len(), "site")),
            goals => format!("from {} to {}", counted(self.sites.starts.len(), "site"), grouped(goals)),
        };
        let Some(network) = self.inputs.journey.network else {
            return Some(self.matrix_summary(matrix, &sites));
        };
        let kind = match network {
            Network::Tree if links.len() + 1 == self.sites.starts.len() => "tree",
            _ => "network",
        };
        let total = self.total().map(|total| format!(". {} in all", self.rule.result(total)));
        let metres = links.iter().map(|link| link.metres).sum::<Option<f64>>().filter(|&metres| metres > 0.0);
        let length = metres.filter(|_| total.is_some()).map(|metres| format!(", over {}", distance(metres)));
        let (count, total) = (counted(links.len(), "link"), total.unwrap_or_default());
        Some(format!("A {kind} of {count} {sites}{total}{}", length.unwrap_or_default()))
    }

    /// The sum of the links' values, where that means something.
    pub(crate) fn total(&self) -> Option<f64> {
        let values = self.connections.links.iter().filter_map(|link| link.value);
        values.reduce(|sum, value| sum + value).filter(|_| self.semantics.measure != Measure::Height)
    }

    /// Whether a network leaves some sites with no way to the others.
    pub fn is_split(&self) -> bool {
        let Some(matrix) = self.connections.matrix.as_ref() else { return false };
        self.inputs.journey.network.is_some()
            && (matrix.groups().len() > 1 || cut_off(matrix).next().is_some())
    }

    fn matrix_summary(&self, matrix: &Matrix, sites: &str) -> String {
        let (rows, cols, has_same_sites) =
            (matrix.starts.len(), matrix.goals.len(), self.sites.goals.is_empty());
        let journeys = cells_of(rows, cols).filter(|it| !(has_same_sites && it.row == it.col));
        let missing = journeys.filter(|it| matrix.get(it.row, it.col).is_none()).count();
        let all = counted(rows * cols - if has_same_sites { rows } else { 0 }, "journey");
        match missing {
            0 => format!("A matrix of {all} {sites}"),
            _ => {
                format!("A matrix of {all} {sites}, with no route{} for {}", self.within(), grouped(missing))
            }
        }
    }

    fn within(&self) -> String {
        let within = |max| format!(" within the limit of {}", self.level_in_words(max));
        self.inputs.max().map(within).unwrap_or_default()
    }

    /// Its summary, its links and its groups.
    pub(super) fn network_lines(&self) -> Vec<String> {
        let Some(matrix) = &self.connections.matrix else { return Vec::new() };
        let mut lines = Vec::from_iter(self.network_summary().map(|summary| summary + "."));
        let links = self.connections.links.iter().map(|link| self.link_in_words(link));
        lines.extend(some_of(links).map(|link| format!("  {link}.")));
        let groups = self.sites.groups(matrix);
        if groups.len() > 1 {
            let count = grouped(groups.len());
            lines.push(format!("The sites fall into {count} groups that cannot be joined{}:", self.within()));
            lines.extend(some_of(groups.iter().map(|group| listed(group))).map(|group| format!("  {group}")));
        }
        let cut_off = soft::collect(cut_off(matrix).map(|from| &*self.sites.starts[from].label));
        if groups.is_empty() && !cut_off.is_empty() {
            lines.push(format!("No goal is reached{} from {}.", self.within(), listed(&cut_off)));
        }
        lines.extend(self.sites.numbering().as_ref().map(with_flags));
        lines
    }

    fn link_in_words(&self, NetworkLink { ends, value, .. }: &NetworkLink) -> String {
        let result = value.map_or("No route".into(), |value| self.rule.result(value));
        format!("{result} from {} to {}", in_a_sentence(&ends[0]), in_a_sentence(&ends[1]))
    }

    /// What the checker has shown of them, if it ran.
    pub(super) fn network_proven(&self) -> Option<String> {
        self.connections.matrix.as_ref().filter(|matrix| matrix.verified)?;
        let has_routes = !(self.connections.links.is_empty() || self.inputs.journey.no_route);
        let routes =
            if has_routes { ", and every link's route is legal and has the value that is said" } else { "" };
        Some(format!("Verified: every value between two sites is the best in a proven field{routes}."))
    }
}

/// The starts from which no goal is reached.
fn cut_off(matrix: &Matrix) -> impl Iterator<Item = usize> {
    (0..matrix.starts.len()).filter(|&from| (0..matrix.goals.len()).all(|to| matrix.get(from, to).is_none()))
}

fn some_of(items: impl ExactSizeIterator<Item = String>) -> impl Iterator<Item = String> {
    let more = items.len().saturating_sub(MOST_LISTED);
    items.take(MOST_LISTED).chain((more > 0).then(|| format!("and {} more", grouped(more))))
}

/// A name may hold a comma, as a cell does.
fn listed(labels: &[&str]) -> String {
    Vec::from_iter(some_of(labels.iter().map(|label| in_a_sentence(label)))).join("; ")
}
