//! Why there is no route, for programs.

use gridford::Obstacle;
use gridford_io::internal::Time;
use serde::Serialize;

use crate::prelude::*;
use crate::tide_table::TideReport;

/// The key `needs` of the JSON, and `Route.needs` in Python.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum NeedsRecord<N> {
    Gap(usize),
    GapMetres(N),
    Max(N),
    MaxSlope(N),
    WiderModel(bool),
    Crossing {
        from: [usize; 2],
        to: [usize; 2],
        over: &'static str,
    },
    DryStart {
        cell: [usize; 2],
        depth: N,
    },
    Draft(N),
    Wade(N),
    Level(N),
    LongerTable(bool),
    ArriveBy(Time),
    Depart(Time),
    WayBack {
        from: [usize; 2],
        to: [usize; 2],
    },
    /// One key, or both.
    #[serde(untagged)]
    Ledges {
        #[serde(skip_serializing_if = "Option::is_none")]
        climb: Option<N>,
        #[serde(skip_serializing_if = "Option::is_none")]
        drop: Option<N>,
    },
}

impl<N> NeedsRecord<N> {
    pub fn of(needs: Needs, tide: Option<&TideReport>, number: impl Fn(f64) -> N) -> Option<Self> {
        let tide = tide.and_then(|tide| tide.table.as_ref());
        Some(match needs {
            Needs::Gap { gap, .. } => Self::Gap(gap),
            Needs::GapMetres { metres, .. } => Self::GapMetres(number(metres)),
            Needs::Max { value, .. } => tide
                .and_then(|tide| tide.arrival_offered(value))
                .map_or(Self::Max(number(value)), Self::ArriveBy),
            Needs::Depart { depart, .. } => Self::Depart(Time::exactly(tide?.clock(), depart)),
            Needs::Draft { draft, .. } => Self::Draft(number(draft)),
            Needs::Wade { wade, .. } => Self::Wade(number(wade)),
            Needs::Level { level, .. } => Self::Level(number(level)),
            Needs::LongerTable { .. } => Self::LongerTable(true),
            Needs::MaxSlope { degrees, .. } => Self::MaxSlope(number(degrees)),
            Needs::WiderModel { .. } => Self::WiderModel(true),
            Needs::Crossing { from, to, over, .. } => {
                let over = match over {
                    Obstacle::Avoided => "avoid",
                    Obstacle::Barrier => "barrier",
                    Obstacle::NoData | Obstacle::NoHeight => "nodata",
                    Obstacle::Wall => "wall",
                    _ => "clearance",
                };
                Self::Crossing { from: [from.row, from.col], to: [to.row, to.col], over }
            }
            Needs::Ledges { climb, drop, .. } => {
                Self::Ledges { climb: climb.map(&number), drop: drop.map(&number) }
            }
            Needs::WayBack { from, to, .. } => {
                Self::WayBack { from: [from.row, from.col], to: [to.row, to.col] }
            }
            Needs::DryStart { cell, depth, .. } => {
                Self::DryStart { cell: [cell.row, cell.col], depth: number(depth) }
            }
            _ => return None,
        })
    }

    /// Names a legend's walls, which to the engine are only NoData.
    pub fn on(mut self, raster: &Raster) -> Self {
        if let Self::Crossing { from, to, over } = &mut self
            && *over == "nodata"
            && marks_between((from[0], from[1]).into(), (to[0], to[1]).into(), raster) == Some(Obstacle::Wall)
        {
            *over = "wall";
        }
        self
    }
}

/// What a legend calls the NoData between two cells, if it has marked all of that: walls, or else gaps.
pub(super) fn marks_between(from: Cell, to: Cell, Raster { grid, marks, .. }: &Raster) -> Option<Obstacle> {
    if marks.walls.is_empty() && marks.gaps.is_empty() {
        return None;
    }
    let span = |one: usize, other: usize| one.min(other)..=one.max(other);
    let cells =
        span(from.row, to.row).flat_map(|row| span(from.col, to.col).map(move |col| Cell { row, col }));
    let mut found = None;
    for cell in cells.filter(|&cell| grid.get(cell).is_none()) {
        found = match cell {
            _ if marks.is_a_wall(cell) => Some(Obstacle::Wall),
            _ if marks.is_a_gap(cell) => found.or(Some(Obstacle::NotGround)),
            _ => return None,
        };
    }
    found
}
