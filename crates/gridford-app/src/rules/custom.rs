//! The rule `custom`: steps of the user's own. It takes an array for each move, so it has no command.

use gridford::{Combine, Custom};

use super::prelude::*;

pub const ENTRY: RuleEntry = RuleEntry {
    name: "custom",
    about: "The best route by steps of your own",
    examples: &[],
    common: &[],
    settings: || Box::new(CustomSettings::default()),
};

options! {
    struct CustomSettings in Rule {
        /// Each move, with a grid of its cost from each cell
        steps: Vec<MoveCosts>,
        /// How the costs of a route's steps make its value [default: sum]
        combine: Combine as "HOW" = Combine::Sum,
        linking: Linking,
    }
}

/// The search for a route lists the cells that it enters, each with a value and the one before it.
const ROUTE: u64 = 1 + 16 + 4;

impl RuleSettings for CustomSettings {
    fn bytes(&self) -> Bytes {
        Bytes { search: 8 + ROUTE, field: 8, kept: 0, proof: 1 }
    }

    fn settle(&mut self, inputs: &mut Inputs, diagnostics: &dyn Diagnostics) -> RunResult {
        // Costs belong to their cells, so they are never resampled.
        for costs in self.steps.iter().map(|step| &inputs.arrays[step.array]) {
            inputs.raster.check_aligned(costs)?;
            refuse_greatest_float_in_layer(costs)?;
        }
        inputs.read_links(&self.linking, diagnostics)
    }

    fn semantics(&self, _: &Inputs) -> Semantics {
        let quantity = if self.combine == Combine::Sum { "Cost" } else { "Dearest step" };
        Semantics::new(Contents::Friction, Measure::Total, quantity)
    }

    fn engine<'i>(&'i self, inputs: &'i Inputs) -> EngineRule<'i> {
        let rule = Custom::new(&inputs.raster.grid)
            .combine(self.combine)
            .links(inputs.links())
            .avoid(inputs.avoid.clone());
        Box::new(self.steps.iter().fold(rule, |rule, it| rule.step(it.offset, &inputs.arrays[it.array].grid)))
    }

    fn result(&self, value: f64) -> String {
        let noun = if self.combine == Combine::Sum { "Cost" } else { "A dearest step of" };
        format!("{noun} {}", rounded(value))
    }
}

struct MoveCosts {
    offset: (isize, isize),
    /// Among the request's arrays.
    array: usize,
}

impl FromValue for MoveCosts {
    const KIND: Kind = Kind::Step;

    fn from_value(value: Value) -> Result<Self, Message> {
        let Value::Step(offset, array) = value else { return Err("this is no move with its costs".into()) };
        Ok(Self { offset, array })
    }
}
