//! The defaults that depend on the grid. On a plain grid the moves are the rules of a game, but on a map they only
//! stand in for the ground.

use gridford::{Corners, Moves, Place};

use super::{CostSettings, FloodSettings, GivenPlace, Settings, TideSettings};
use crate::{Format, Raster};

impl Settings {
    /// `None` for a rule that has no moves.
    pub fn moves(&self, raster: &Raster) -> Option<Moves> {
        let (told, has_diagonals) = match self {
            Self::Teleport(_) => return None,
            Self::Cost(cost) => return Some(cost.moves),
            Self::Jump(jump) => (jump.moves, true),
            Self::Tide(tide) => (tide.moves, true),
            // Water drains through diagonals, as hydrology has it. But a diagonal dike must hold a flood back.
            Self::Flood(flood) => (flood.moves, flood.ridge || flood.fills),
        };
        told.or(Some(if has_diagonals && raster.is_map() { Moves::Eight } else { Moves::Four }))
    }

    pub(super) fn corners(&self, raster: &Raster) -> Corners {
        match self {
            Self::Cost(CostSettings { corners: Some(told), .. })
            | Self::Tide(TideSettings { corners: Some(told), .. }) => *told,
            Self::Tide(_) if raster.is_map() => Corners::Both,
            _ if raster.format == Format::MovingAi => Corners::Both,
            _ => Corners::One,
        }
    }

    /// Whether the left and right sides are joined.
    pub fn wraps(&self, raster: &Raster) -> bool {
        match self {
            Self::Cost(CostSettings { wrap, .. }) | Self::Flood(FloodSettings { wrap, .. }) => {
                wrap.unwrap_or_else(|| raster.spans_the_globe())
            }
            _ => false,
        }
    }
}

/// Whether a flood from this start fills depressions, and is no water at one level.
pub fn is_a_fill(start: &GivenPlace, has_max: bool) -> bool {
    matches!(start, GivenPlace::Place(Place::Edge)) && !has_max
}

/// The number by which users know some moves.
pub fn count_of(moves: Moves) -> usize {
    match moves {
        Moves::Four => 4,
        Moves::Eight => 8,
        _ => 16,
    }
}
