//! A rule, with the tables that its searches share.

use std::sync::OnceLock;

use super::patch::PerTile;
use super::pinches::pinches;
use super::steep::steep_steps;
use crate::cell::Cell;
use crate::grid::Moves;
use crate::rules::Cost;
use crate::solve::sweep::{ClosedSteps, Pinches};

#[derive(Default)]
pub(super) struct TileTables {
    steep: OnceLock<PerTile<ClosedSteps>>,
    pinches: OnceLock<PerTile<Pinches>>,
}

#[derive(Clone, Copy)]
pub(super) struct TabledCost<'r> {
    pub rule: &'r Cost<'r>,
    /// `None` if any slope will do.
    steep: Option<&'r PerTile<ClosedSteps>>,
    /// `None` if no step can have a toll.
    pinches: Option<&'r PerTile<Pinches>>,
}

impl<'r> TabledCost<'r> {
    pub fn new(rule: &'r Cost<'r>, tables: &'r TileTables) -> Self {
        let shape = rule.grid.shape();
        let frictions =
            if rule.is_a_walk() { rule.slowdown.map(|slowdown| slowdown.grid) } else { Some(&rule.grid) };
        let has_tolls = rule.moves == Moves::Any
            && frictions.is_some_and(|grid| grid.value_range().least < grid.value_range().greatest_finite);
        Self {
            rule,
            steep: rule.limits_slopes().then(|| tables.steep.get_or_init(|| PerTile::new(shape))),
            pinches: has_tolls.then(|| tables.pinches.get_or_init(|| PerTile::new(shape))),
        }
    }

    #[inline(always)]
    pub fn closed_steps(self, cell: Cell) -> Option<&'r ClosedSteps> {
        self.steep?.around(cell, |corner| steep_steps(self.rule, corner))
    }

    #[inline(always)]
    pub fn pinches(self, cell: Cell) -> Option<&'r Pinches> {
        self.pinches?.around(cell, |corner| pinches(self.rule, corner))
    }
}
