//! The rule `teleport`: each cell's number says where it leads.

use gridford::{Leads, Teleport};

use super::prelude::*;

pub const ENTRY: RuleEntry = RuleEntry {
    name: "teleport",
    about: "The fewest teleports, where each cell's number says where it leads",
    examples: &["room.txt --json"],
    common: &["leads"],
    settings: || Box::new(TeleportSettings::default()),
};

options! {
    struct TeleportSettings in Rule {
        /// Where x leads: by 'factor' to every cell with (row + 1) * (col + 1) = x; by 'step' exactly x cells up,
        /// down, left or right [default: factor]
        leads: Leads as "HOW" = Leads::Factor,
    }
}

/// Products are proven from a list of all cells by product, while the solver's graph of them is kept.
const PROOF_OF_PRODUCTS: u64 = 8 + 12;

/// More cells than this would not fit on a line.
const MOST_LISTED: usize = 8;

impl RuleSettings for TeleportSettings {
    fn bytes(&self) -> Bytes {
        let products = if self.leads == Leads::Factor { PROOF_OF_PRODUCTS } else { 0 };
        Bytes { search: 16, field: 4, kept: 0, proof: 1 + products }
    }

    fn semantics(&self, _: &Inputs) -> Semantics {
        Semantics::new(Contents::Numbers, Measure::Leaps("teleport"), "Teleports")
    }

    fn engine<'i>(&'i self, inputs: &'i Inputs) -> EngineRule<'i> {
        Box::new(Teleport::new(&inputs.raster.grid).leads(self.leads).avoid(inputs.avoid.clone()))
    }

    fn result(&self, value: f64) -> String {
        counted(value as usize, "teleport")
    }

    fn details(&self, _: &Route) -> String {
        String::new()
    }

    /// A drawing cannot show the order of cells that do not touch.
    fn listing(&self, route: &Route) -> String {
        let [_, between @ .., _] = route.cells() else { return String::new() };
        let listed: Vec<_> = between.iter().take(MOST_LISTED).map(ToString::to_string).collect();
        match between.len() - listed.len() {
            _ if listed.is_empty() => String::new(),
            0 => format!(", by way of {}", listed.join(" then ")),
            more => format!(", by way of {} then {}", listed.join(" then "), counted(more, "more cell")),
        }
    }
}
