//! What a map's colours stand for. It follows from what was asked.

use gridford::internal::PatchGraph;
use gridford_io::HeightUnit;
use gridford_io::internal::FieldSlice;

use super::ramp::Ramp;
use super::round_numbers::{round_step, unit_of_time};
use crate::prelude::*;
use crate::problem::{Measure, Problem};
use crate::report::Finding;

/// With no limit of the user's, a corridor holds the detours that add at least this share to the journey.
const CORRIDOR: f64 = 0.04;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Subject {
    #[default]
    Field,
    Depth,
    Corridor,
    LastSafe,
    Patches,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Theme<'f> {
    pub subject: Subject,
    /// Without any, only the ground is drawn.
    pub values: Option<FieldView<'f>>,
    pub quantity: &'static str,
    pub is_in_seconds: bool,
    /// That of the values, if they are heights.
    pub height_unit: Option<HeightUnit>,
    /// Over a sea, the level to which it has risen.
    pub rise: Option<f64>,
    /// Values beyond it are not coloured.
    pub limit: Option<f64>,
    /// They cut the values into bands, from the best to the worst.
    pub levels: &'f [f64],
    /// Whether higher values are better, as they are along a ridge.
    pub descends: bool,
    pub patches: Option<&'f PatchGraph>,
    /// The numbers of the nearest starts, which then give the colours.
    pub nearest: Option<FieldView<'f>>,
    /// The field of a flood that rises from a sea, which is what lies under water at level 0.
    sea: Option<FieldView<'f>>,
}

pub(super) fn value_at(map: FieldView, cell: Cell) -> f64 {
    map.cells.get(cell.row * map.cols + cell.col)
}

impl<'f> Theme<'f> {
    pub fn of_field(field: FieldView<'f>, quantity: &'static str) -> Self {
        Self { values: Some(field), quantity, ..Self::default() }
    }

    pub fn of_finding(
        problem: &Problem,
        Finding { answer, areas, .. }: &'f Finding,
        levels: &'f [f64],
    ) -> Self {
        let theme = Self::of_answer(problem, answer, levels);
        let has_own_colours =
            theme.subject == Subject::Corridor || theme.nearest.is_some() || !levels.is_empty();
        match areas.stones.as_ref().filter(|_| !has_own_colours) {
            Some(stones) => Self { subject: Subject::Patches, patches: Some(&stones.0), ..Self::default() },
            None => theme,
        }
    }

    fn of_answer(problem: &Problem, answer: &'f Answer, levels: &'f [f64]) -> Self {
        let [field, depth, corridor, last_safe, nearest] =
            [&answer.field, &answer.depth, &answer.corridor, &answer.last_safe, &answer.nearest]
                .map(|map| map.as_ref().map(FieldView::from));
        let is_in_seconds = problem.rule.is_in_seconds();
        let of =
            |subject, values, quantity| Self { subject, values, quantity, is_in_seconds, ..Self::default() };
        let (best, max) = (answer.route.as_ref().and_then(Route::value), problem.inputs.max());
        if let Some(best) = best.filter(|_| corridor.is_some()) {
            let limit = (max.is_none() && best > 0.0).then(|| widest_detour(best, is_in_seconds));
            return Self { limit, ..of(Subject::Corridor, corridor, "What a detour through a cell adds") };
        }
        let theme = match (depth, field) {
            (Some(_), _) if levels.is_empty() => of(Subject::Depth, depth, "Depth of water"),
            (_, Some(_)) => {
                let limit = levels.last().copied();
                Self { levels, limit, nearest, ..of(Subject::Field, field, problem.semantics.quantity) }
            }
            _ => of(Subject::LastSafe, last_safe, "Last safe moment"),
        };
        let are_heights = problem.semantics.measure == Measure::Height;
        let descends = problem.inputs.is_a_ridge();
        let is_flood = are_heights && !descends;
        // Behind a journey, the sea bed is the point.
        let rises = depth.is_some() || (answer.route.is_none() && max.or(theme.limit).is_some());
        let has_land = |field: &FieldView| {
            let limit = theme.limit.unwrap_or(f64::MAX);
            (0..field.cells.len()).map(|at| field.cells.get(at)).any(|level| level > 0.0 && level <= limit)
        };
        let sea = field.filter(|_| is_flood && rises).filter(has_land);
        Self {
            sea,
            descends,
            rise: sea.and(max),
            height_unit: problem.raster().height_unit.filter(|_| are_heights),
            ..theme
        }
    }

    pub fn ramp(&self) -> Ramp {
        match self.subject {
            Subject::Depth => Ramp::Water,
            Subject::Corridor => Ramp::Fading,
            _ if self.has_sea() => Ramp::Shallowing,
            _ if self.levels.is_empty() => Ramp::Viridis,
            _ => Ramp::Fading,
        }
    }

    pub fn counts(&self) -> bool {
        self.values.is_some_and(|map| matches!(map.cells, FieldSlice::I32(_)))
    }

    pub fn has_sea(&self) -> bool {
        self.sea.is_some()
    }

    pub fn is_sea(&self, cell: Cell) -> bool {
        self.sea.is_some_and(|levels| value_at(levels, cell) <= 0.0)
    }

    /// NaN where there is none.
    pub fn value(&self, cell: Cell) -> f64 {
        self.values.map_or(f64::NAN, |map| value_at(map, cell))
    }

    /// That of a cell that is on the scale.
    pub fn shown(&self, cell: Cell) -> Option<f64> {
        Some(self.value(cell))
            .filter(|&value| value <= f64::MAX && !self.is_beyond(value) && !self.is_sea(cell))
    }

    fn is_worse(&self, value: f64, than: f64) -> bool {
        if self.descends { value < than } else { value > than }
    }

    pub fn is_beyond(&self, value: f64) -> bool {
        self.limit.is_some_and(|limit| self.is_worse(value, limit))
    }

    pub fn is_coloured(&self, cell: Cell) -> bool {
        self.value(cell) == f64::INFINITY || self.shown(cell).is_some()
    }

    /// How many levels a value lies beyond.
    pub fn band(&self, value: f64) -> usize {
        self.levels.partition_point(|&level| self.is_worse(value, level))
    }
}

/// A round number, in the unit in which the scale shows it.
fn widest_detour(best: f64, in_seconds: bool) -> f64 {
    let rough = CORRIDOR * best;
    let unit = if in_seconds { unit_of_time(rough).0 } else { 1.0 };
    round_step(rough / unit) * unit
}
