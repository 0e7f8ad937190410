//! The whole-field jobs, each as gridford does it and as the textbook does.

use anyhow::Result;
use gridford::{Cost, Field, Flood, Grid, Jump, Moves, Place, Query, Reach, Rule, Teleport, Tide};

use crate::textbook;

/// A square grid in the type that its users would hold.
pub struct Input {
    pub side: usize,
    numbers: Numbers,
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
    Teleport,
    Cost(Friction),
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
        let friction = |height: f64| match (self, (height - low) / (high - low)) {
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
        (index / self.side, index % self.side)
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

    /// The reverse of [`Input::bytes`].
    pub fn of_bytes(dtype: &str, bytes: &[u8]) -> Self {
        let words = bytes.as_chunks().0.iter().copied();
        let (cells, numbers) = match dtype {
            "uint8" => (bytes.len(), Numbers::Ground(bytes.to_vec())),
            "float32" => (words.len(), Numbers::Heights(words.map(f32::from_ne_bytes).collect())),
            _ => (words.len(), Numbers::Room(words.map(i32::from_ne_bytes).collect())),
        };
        Self { side: cells.isqrt(), numbers }
    }

    pub fn grid(&self) -> Result<Grid<'_>> {
        Ok(match &self.numbers {
            Numbers::Ground(ground) => Grid::new(self.side, self.side, &ground[..]),
            Numbers::Heights(heights) => Grid::new(self.side, self.side, &heights[..]),
            Numbers::Room(room) => Grid::new(self.side, self.side, &room[..]),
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
            Self::Teleport => format!("teleport, {grid}"),
            Self::Cost(Friction::Usual) => format!("cost, {grid}"),
            Self::Cost(Friction::Either(below, above)) => format!("cost, {grid} as {below:?} or {above:?}"),
        }
    }

    pub fn input(self, side: usize, values: Vec<f64>) -> Input {
        let values = values.into_iter();
        let numbers = match self {
            // Where the grid is one of heights, its walls are the gaps.
            Self::Jump(..) => {
                Numbers::Ground(values.map(|value| u8::from(value > 0.0 && value < 500.0)).collect())
            }
            Self::Tide(scale) => Numbers::Heights(values.map(|height| (height * scale) as f32).collect()),
            Self::Fill | Self::FloodFromCorner => {
                Numbers::Heights(values.map(|height| height as f32).collect())
            }
            Self::Teleport => Numbers::Room(values.map(|number| number as i32).collect()),
            Self::Cost(friction) => Numbers::Heights(friction.of(values.collect())),
        };
        Input { side, numbers }
    }

    /// The field from gridford, through its public interface.
    pub fn solve(self, input: &Input, verify: bool) -> Result<Field> {
        let grid = input.grid()?;
        let from = |place: Place| Query::new(place).verify(verify);
        let answer = match self {
            Self::Jump(gap, reach) => Jump::new(&grid).gap(gap).reach(reach).solve(&from(Place::TopLeft)),
            Self::Tide(_) => Tide::new(&grid).solve(&from(Place::TopLeft)),
            Self::Fill => Flood::new(&grid).moves(Moves::Eight).solve(&from(Place::Edge)),
            Self::FloodFromCorner => Flood::new(&grid).solve(&from(Place::TopLeft)),
            Self::Teleport => Teleport::new(&grid).solve(&from(Place::TopLeft)),
            Self::Cost(_) => Cost::new(&grid).solve(&from(input.first_cell().into())),
        }?;
        Ok(answer.field.expect("there is no goal"))
    }

    pub fn textbook(self, input: &Input) -> Result<gridford::FieldValues> {
        use gridford::FieldValues::{F32, F64, I32};
        Ok(match (self, &input.numbers) {
            (Self::Jump(gap, Reach::Diamond), Numbers::Ground(ground)) => {
                I32(textbook::jump::field(input.side, ground, gap))
            }
            (Self::Tide(_), Numbers::Heights(heights)) => F64(textbook::tide::field(input.side, heights)),
            (Self::Fill, Numbers::Heights(heights)) => F32(textbook::flood::fill(input.side, heights)),
            (Self::Teleport, Numbers::Room(room)) => I32(textbook::teleport::field(input.side, room)),
            (Self::Cost(_), Numbers::Heights(friction)) => {
                F64(textbook::cost::field(input.side, friction, input.first_cell()))
            }
            _ => anyhow::bail!("this job has no textbook method"),
        })
    }
}
