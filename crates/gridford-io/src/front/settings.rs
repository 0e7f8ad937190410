//! Each rule's options, in users' units.

use std::fmt;
use std::str::FromStr;

use gridford::{Corners, Ground, Leads, Moves, Places, Query, Reach};

use super::{Failure, Slope, TideSettings};
use crate::options::Labels;
use crate::units::{Distance, HeightUnit};

/// The words for the values of an option.
pub type Choices<T> = &'static [(&'static str, T)];

pub const MOVES: Choices<Moves> = &[("4", Moves::Four), ("8", Moves::Eight)];
pub const MOVES_OF_COST: Choices<Moves> = &[("4", Moves::Four), ("8", Moves::Eight), ("16", Moves::Sixteen)];
pub const CORNERS: Choices<Corners> =
    &[("any", Corners::Any), ("one", Corners::One), ("both", Corners::Both)];
pub const LABELS: Choices<Labels> =
    &[("rows", Labels::Rows), ("columns", Labels::Columns), ("both", Labels::Both), ("none", Labels::None)];
pub const LEADS: Choices<Leads> = &[("factor", Leads::Factor), ("step", Leads::Step)];
pub const REACHES: Choices<Reach> =
    &[("diamond", Reach::Diamond), ("disc", Reach::Disc), ("square", Reach::Square), ("line", Reach::Line)];

pub enum Settings {
    Jump(JumpSettings),
    Teleport(Leads),
    Tide(TideSettings),
    Flood(FloodSettings),
    Cost(CostSettings),
}

pub struct JumpSettings {
    pub gap: Gap,
    pub reach: Option<Reach>,
    pub ground: Option<Ground>,
    pub moves: Option<Moves>,
}

pub struct FloodSettings {
    pub ridge: bool,
    /// Whether a start [`is_a_fill`](super::is_a_fill).
    pub fills: bool,
    pub moves: Option<Moves>,
    pub wrap: Option<bool>,
}

pub struct CostSettings {
    pub moves: Moves,
    pub corners: Option<Corners>,
    pub wrap: Option<bool>,
    /// As [`read_friction`](crate::tables::friction::read_friction) takes it.
    pub friction: Option<String>,
    pub walk: bool,
    pub height_unit: Option<HeightUnit>,
    pub max_slope: Option<Slope>,
    pub reverse: bool,
    pub no_heuristic: bool,
}

/// The options that all the queries of one run or call share.
#[derive(Clone, Copy)]
pub struct QuerySettings {
    pub snap: bool,
    pub no_route: bool,
    pub verify: bool,
    pub max: Option<f64>,
}

impl QuerySettings {
    pub fn query(self, starts: Places) -> Query {
        let Self { snap, no_route, verify, max } = self;
        let query = Query::new(starts).snap(snap).no_route(no_route).explain(!no_route).verify(verify);
        max.into_iter().fold(query, Query::max)
    }
}

impl Settings {
    /// The rule's name, as its command has it.
    pub fn rule(&self) -> &'static str {
        match self {
            Self::Jump(_) => "jump",
            Self::Teleport(_) => "teleport",
            Self::Tide(_) => "tide",
            Self::Flood(_) => "flood",
            Self::Cost(_) => "cost",
        }
    }

    pub(crate) fn is_in_seconds(&self) -> bool {
        matches!(
            self,
            Self::Cost(CostSettings { walk: true, .. }) | Self::Tide(TideSettings { speed: Some(_), .. })
        )
    }

    /// Refuses the questions of a tide table that cannot be put with pairs, or without a route.
    pub fn check_manner(&self, has_pairs: bool, no_route: bool) -> Result<(), Failure> {
        let Self::Tide(TideSettings { table, .. }) = self else { return Ok(()) };
        Err(Failure::new(if has_pairs && table.arrive_by.is_some() {
            "--arrive-by is for one journey, so it takes no --pairs"
        } else if no_route && table.windows {
            "--windows needs the route, so it takes no --no-route"
        } else {
            return Ok(());
        }))
    }

    /// Refuses options that do not go together. That needs no grid, so it can come before one is read.
    pub fn check(&self, has_slowdown: bool) -> Result<(), Failure> {
        let problem = match self {
            Self::Jump(JumpSettings { gap: Gap::Distance(gap), reach: Some(_), .. }) => {
                &format!("a gap of {gap} is a distance in any direction, so it takes no --reach")
            }
            Self::Tide(tide) => return tide.check(),
            Self::Cost(CostSettings { walk: false, .. }) if has_slowdown => {
                "--slowdown is for a walk, so it needs --walk"
            }
            Self::Cost(CostSettings { walk: false, height_unit: Some(_), .. }) => {
                "--height-unit is for a walk, so it needs --walk"
            }
            Self::Cost(CostSettings { walk: false, max_slope: Some(_), .. }) => {
                "--max-slope is for a walk, so it needs --walk"
            }
            Self::Cost(CostSettings { walk: true, friction: Some(_), .. }) if !has_slowdown => {
                "with --walk the grid holds heights, so --friction needs a grid of classes in --slowdown"
            }
            _ => return Ok(()),
        };
        Err(Failure::new(problem))
    }
}

#[derive(Clone, Copy)]
pub enum Gap {
    Cells(usize),
    Distance(Distance),
}

impl FromStr for Gap {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let distance = || text.parse().ok().filter(|gap: &Distance| gap.unit.is_some() && gap.number >= 0.0);
        let gap = text.trim().parse().ok().map(Self::Cells).or_else(|| distance().map(Self::Distance));
        gap.ok_or("a gap is a whole number of cells, from 0 up, or a distance such as 150m or 500ft")
    }
}

impl fmt::Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cells(cells) => cells.fmt(f),
            Self::Distance(distance) => distance.fmt(f),
        }
    }
}
