//! The whole-field jobs, each as gridford does it and as the textbook does.

use std::num::NonZeroUsize;

use anyhow::Result;
use gridford::{
    Answer, Cost, Field, Flood, Grid, Jump, Moves, Place, Query, Reach, Rule, Spacing, Teleport, Tide,
};

use crate::textbook::{self, Size};

/// The side of a walker's cells.
const METRES: f64 = 30.0;

/// A grid in the type that its users would hold.
pub struct Input {
    pub size: Size,
    numbers: Numbers,
    lowest_cell: (usize, usize),
}

enum Numbers {
    Ground(Vec<u8>),
    Heights(Vec<f32>),
    Room(Vec<i32>),
}

#[derive(Clone, Copy)]
pub enum Job {
    Jump(usize, Reach),
    /// With the heights multiplied by this.
    Tide(f64),
    Fill,
    FloodFromCorner,
    FloodFromLowest,
    Teleport,
    Cost(Friction),
    Knights,
    Walk,
}

/// How a grid of heights is made one of friction.
#[derive(Clone, Copy, PartialEq)]
pub enum Friction {
    /// From 1 at the lowest height to 11 at the highest.
    Usual,
    /// The given frictions, below and above the middle of the range of heights.
    Either(f32, f32),
}

impl Friction {
    fn of(self, heights: Vec<f64>) -> Vec<f32> {
        let low = heights.iter().copied().fold(f64::INFINITY, f64::min);
        let high = heights.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        let friction = |height: f64| match (self, (height - low) / (high - low).max(f64::MIN_POSITIVE)) {
            (_, share) if share.is_nan() => f32::NAN,
            (Self::Usual, share) => (1.0 + 10.0 * share) as f32,
            (Self::Either(below, above), share) => {
                if share < 0.5 {
                    below
                } else {
                    above
                }
            }
        };
        heights.into_iter().map(friction).collect()
    }
}

impl Input {
    /// The first cell that is not NoData.
    pub fn first_cell(&self) -> (usize, usize) {
        let Numbers::Heights(values) = &self.numbers else { return (0, 0) };
        let index = values.iter().position(|value| value.is_finite()).unwrap_or(0);
        (index / self.size.1, index % self.size.1)
    }

    /// NumPy's name for the type, and the numbers as they lie in memory.
    pub fn bytes(&self) -> (&'static str, Vec<u8>) {
        match &self.numbers {
            Numbers::Ground(ground) => ("uint8", ground.clone()),
            Numbers::Heights(heights) => {
                ("float32", heights.iter().flat_map(|height| height.to_ne_bytes()).collect())
            }
            Numbers::Room(room) => ("int32", room.iter().flat_map(|number| number.to_ne_bytes()).collect()),
        }
    }

    /// The reverse of [`Input::bytes`], for a square grid.
    pub fn of_bytes(dtype: &str, bytes: &[u8]) -> Self {
        let words = bytes.as_chunks().0.iter().copied();
        let (cells, numbers) = match dtype {
            "uint8" => (bytes.len(), Numbers::Ground(bytes.to_vec())),
            "float32" => (words.len(), Numbers::Heights(words.map(f32::from_ne_bytes).collect())),
            _ => (words.len(), Numbers::Room(words.map(i32::from_ne_bytes).collect())),
        };
        Self { size: (cells.isqrt(), cells.isqrt()), numbers, lowest_cell: (0, 0) }
    }

    pub fn grid(&self) -> Result<Grid<'_>> {
        Ok(match &self.numbers {
            Numbers::Ground(ground) => Grid::new(self.size.0, self.size.1, &ground[..]),
            Numbers::Heights(heights) => Grid::new(self.size.0, self.size.1, &heights[..]),
            Numbers::Room(room) => Grid::new(self.size.0, self.size.1, &room[..]),
        }?)
    }
}

impl Job {
    pub fn name(self, grid: &str) -> String {
        match self {
            Self::Jump(gap, Reach::Diamond) => format!("jump, gap {gap}, {grid}"),
            Self::Jump(gap, reach) => {
                format!("jump, gap {gap}, {}, {grid}", format!("{reach:?}").to_lowercase())
            }
            Self::Tide(1.0) => format!("tide, {grid}"),
            Self::Tide(scale) => format!("tide, {grid} × {scale}"),
            Self::Fill => format!("flood from the edge, {grid}"),
            Self::FloodFromCorner => format!("flood from a corner, {grid}"),
            Self::FloodFromLowest => format!("flood from the lowest cell, {grid}"),
            Self::Knights => format!("cost, 16 moves, {grid}"),
            Self::Walk => format!("walk, {grid}"),
            Self::Teleport => format!("teleport, {grid}"),
            Self::Cost(Friction::Usual) => format!("cost, {grid}"),
            Self::Cost(Friction::Either(below, above)) => format!("cost, {grid} as {below:?} or {above:?}"),
        }
    }

    pub fn input(self, size: Size, values: Vec<f64>) -> Input {
        let usable = (0..values.len()).filter(|&cell| !values[cell].is_nan());
        let lowest = usable.min_by(|&a, &b| values[a].total_cmp(&values[b])).unwrap_or(0);
        let values = values.into_iter();
        let numbers = match self {
            // Where the grid is one of heights, its walls are the gaps.
            Self::Jump(..) => {
                let is_ground = |(cell, value): (usize, f64)| cell == 0 || (value > 0.0 && value < 500.0);
                Numbers::Ground(values.enumerate().map(is_ground).map(u8::from).collect())
            }
            Self::Tide(scale) => Numbers::Heights(values.map(|height| (height * scale) as f32).collect()),
            Self::Fill | Self::FloodFromCorner | Self::FloodFromLowest | Self::Walk => {
                Numbers::Heights(values.map(|height| height as f32).collect())
            }
            Self::Teleport => Numbers::Room(values.map(|number| number as i32).collect()),
            Self::Cost(friction) => Numbers::Heights(friction.of(values.collect())),
            Self::Knights => Numbers::Heights(Friction::Usual.of(values.collect())),
        };
        Input { size, numbers, lowest_cell: (lowest / size.1, lowest % size.1) }
    }

    /// The field from gridford, through its public interface.
    pub fn solve(self, input: &Input, verify: bool) -> Result<Field> {
        let mut grid = input.grid()?;
        if let Self::Walk = self {
            grid = grid.with_spacing(&Spacing::metres(METRES, METRES))?;
        }
        let flood = Flood::new(&grid).moves(Moves::Eight);
        let (rule, start): (&dyn Rule, Place) = match self {
            Self::Jump(gap, reach) => (&Jump::new(&grid).gap(gap).reach(reach), Place::TopLeft),
            Self::Tide(_) => (&Tide::new(&grid), Place::TopLeft),
            Self::Fill => (&flood, Place::Edge),
            Self::FloodFromLowest => (&flood, input.lowest_cell.into()),
            Self::FloodFromCorner => (&Flood::new(&grid), Place::TopLeft),
            Self::Teleport => (&Teleport::new(&grid), Place::TopLeft),
            Self::Cost(_) => (&Cost::new(&grid), input.first_cell().into()),
            Self::Knights => (&Cost::new(&grid).moves(Moves::Sixteen), input.first_cell().into()),
            // The textbook knows no limit on slopes.
            Self::Walk => (&Cost::new(&grid).walk(true).max_slope(90.0), input.first_cell().into()),
        };
        Ok(on_one_thread(rule, &Query::new(start).verify(verify))?.field.expect("there is no goal"))
    }

    /// How far the textbook's values may be from ours, as a share. On a walk, the two compute `exp` differently.
    pub fn tolerance(self) -> f64 {
        if let Self::Walk = self { 1e-12 } else { 0.0 }
    }

    pub fn textbook(self, input: &Input) -> Result<gridford::FieldValues> {
        use gridford::FieldValues::{F32, F64, I32};
        Ok(match (self, &input.numbers) {
            (Self::Jump(gap, Reach::Diamond), Numbers::Ground(ground)) => {
                I32(textbook::jump::field(input.size, ground, gap))
            }
            (Self::Tide(_), Numbers::Heights(heights)) => F64(textbook::tide::field(input.size, heights)),
            (Self::Fill, Numbers::Heights(heights)) => F32(textbook::flood::field(input.size, heights, None)),
            (Self::FloodFromLowest, Numbers::Heights(heights)) => {
                F32(textbook::flood::field(input.size, heights, Some(input.lowest_cell)))
            }
            (Self::Knights, Numbers::Heights(friction)) => {
                F64(textbook::cost::field::<true>(input.size, friction, input.first_cell()))
            }
            (Self::Walk, Numbers::Heights(heights)) => {
                F64(textbook::cost::walk(input.size, heights, input.first_cell(), METRES))
            }
            (Self::Teleport, Numbers::Room(room)) => I32(textbook::teleport::field(input.size, room)),
            (Self::Cost(_), Numbers::Heights(friction)) => {
                F64(textbook::cost::field::<false>(input.size, friction, input.first_cell()))
            }
            _ => anyhow::bail!("this job has no textbook method"),
        })
    }
}

pub fn on_one_thread(rule: &dyn Rule, query: &Query) -> Result<Answer> {
    Ok(rule.prepare_on(Some(NonZeroUsize::MIN))?.solve(query)?)
}
