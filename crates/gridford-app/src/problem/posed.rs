//! A rule, and the inputs that it has settled.

use gridford::internal::chunk::ChunkRule;
use gridford::internal::spacing;
use gridford::{Error, Jump};
use gridford_io::Raster;
use gridford_io::internal::{admit_search, plain};

use super::inputs::Inputs;
use super::rule::{Contents, RuleEntry, RuleSettings, Semantics};
use crate::diagnostics::Diagnostics;
use crate::error::RunError;

pub struct Problem<'g> {
    pub entry: &'static RuleEntry,
    pub inputs: Inputs<'g>,
    pub semantics: Semantics,
    pub(crate) rule: Box<dyn RuleSettings>,
}

impl<'g> Problem<'g> {
    pub(crate) fn new(
        entry: &'static RuleEntry,
        mut rule: Box<dyn RuleSettings>,
        mut inputs: Inputs<'g>,
        diagnostics: &dyn Diagnostics,
    ) -> Result<Self, RunError> {
        admit_search(&inputs.raster, rule.bytes().search)?;
        rule.settle(&mut inputs, diagnostics)?;
        // A snap needs lengths under any rule. If they are in doubt, `check_snaps` says so once one is made.
        if inputs.raster.is_map() && spacing(&inputs.raster.grid).is_none() {
            inputs.raster.measure().ok();
        }
        Ok(Self { entry, semantics: rule.semantics(&inputs), inputs, rule })
    }

    pub fn raster(&self) -> &Raster<'g> {
        &self.inputs.raster
    }

    /// `None` if the rule cannot run in chunks.
    pub fn in_chunks(&self) -> Option<ChunkRule<'_>> {
        self.rule.in_chunks(&self.inputs)
    }

    /// Under a rule that tells ground from gaps, one that says which cells are ground.
    pub(crate) fn ground(&self) -> Option<Jump<'_>> {
        let Contents::Ground(ground) = &self.semantics.contents else { return None };
        Some(ground.iter().cloned().fold(Jump::new(&self.raster().grid), Jump::ground))
    }

    /// An error of the engine, in users' words.
    pub fn refusal(&self, error: Error) -> RunError {
        if let Error::BadValue { option: Some(name), cell, value, need, .. } = &error
            && let Some(layer) = self.inputs.layer(name)
        {
            return RunError::about(layer, format!("cell {cell} holds {}, but {need}", plain(*value)));
        }
        let advice = self.rule.advice_on(&error);
        let mut refusal = RunError::on(self.raster(), error);
        refusal.message.push(advice);
        refusal
    }
}
