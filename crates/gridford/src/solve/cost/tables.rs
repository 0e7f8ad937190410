//! A rule, with the tables that its searches share.

use std::sync::OnceLock;

use super::pinches::pinches;
use super::steep::steep_steps;
use crate::cell::{Cell, Shape};
use crate::grid::Moves;
use crate::rules::Cost;
use crate::runtime::soft;
use crate::solve::sweep::{ClosedSteps, Pinches, TILE_SIDE, layout_of};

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

/// A table for each tile, which is made when a search first comes to it.
struct PerTile<T> {
    layout: Shape,
    tiles: Vec<OnceLock<Option<Box<T>>>>,
}

impl<T: Clone + Default + PartialEq> PerTile<T> {
    fn new(shape: Shape) -> Self {
        let layout = layout_of(shape);
        Self { layout, tiles: soft::filled(layout.cells(), OnceLock::new()) }
    }

    /// The table of the tile that holds `cell`, unless it is blank. `make` is given the tile's first cell.
    #[inline(always)]
    fn around(&self, cell: Cell, make: impl FnOnce(Cell) -> T) -> Option<&T> {
        let tile = Cell { row: cell.row / TILE_SIDE, col: cell.col / TILE_SIDE };
        let boxed = || {
            let table = make(Cell { row: tile.row * TILE_SIDE, col: tile.col * TILE_SIDE });
            (table != T::default()).then(|| {
                soft::expect(size_of::<T>());
                Box::new(table)
            })
        };
        self.tiles[self.layout.index(tile)].get_or_init(boxed).as_deref()
    }
}
