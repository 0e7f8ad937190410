//! The cells: the field where it reaches, and elsewhere what the grid holds.

use gridford::Jump;

use super::canvas::*;
use super::relief;
use super::scale::Scale;
use super::view::View;
use crate::prelude::*;

/// A pixel that covers many cells is the mean of at most this many across and down.
const MOST_SAMPLES: f64 = 4.0;

/// From this many pixels, a cell has room for its number.
const NUMBERED: f64 = 34.0;

/// What the grid holds.
pub(super) enum Backdrop<'g> {
    Heights,
    /// Heights, under a map of last safe moments.
    Escape,
    Ground(Box<Jump<'g>>),
    Friction,
    Numbers,
}

/// A cell that has no value in the field.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Blank {
    Unreached,
    Gap,
    Barrier,
    NoData,
    /// These two are for last safe moments, of which the second is infinity.
    TooLate,
    Endless,
}

impl Blank {
    pub const ALL: [Self; 6] =
        [Self::Unreached, Self::Gap, Self::Barrier, Self::NoData, Self::TooLate, Self::Endless];

    pub fn name(self) -> &'static str {
        ["not reached", "gap", "barrier", "NoData", "too late", "no limit"][self as usize]
    }

    /// NoData is hatched, so that no one takes it for a value.
    pub fn colour(self, x: usize, y: usize) -> Colour {
        match self {
            Self::Unreached | Self::TooLate => [186, 184, 180],
            Self::Endless => [250, 226, 204],
            Self::Gap => [236, 238, 243],
            Self::Barrier => [38, 38, 42],
            Self::NoData if (x + y).is_multiple_of(7) => [196, 200, 208],
            Self::NoData => WHITE,
        }
    }
}

pub(super) struct Basemap<'g> {
    pub grid: &'g Grid<'g>,
    pub backdrop: Backdrop<'g>,
    pub field: FieldView<'g>,
    pub scale: Option<Scale>,
}

impl Basemap<'_> {
    fn look(&self, cell: Cell) -> Result<Colour, Blank> {
        let value = self.field.cells.get(cell.row * self.field.cols + cell.col);
        if value == f64::INFINITY {
            return Err(Blank::Endless);
        }
        if let Some(scale) = self.scale.as_ref().filter(|_| !value.is_nan()) {
            return Ok(scale.colour(value));
        }
        Err(match (self.grid.get(cell), &self.backdrop) {
            (None, _) => Blank::NoData,
            (_, Backdrop::Ground(rule)) if !rule.is_ground(cell) => Blank::Gap,
            (Some(f64::INFINITY), Backdrop::Friction) => Blank::Barrier,
            (_, Backdrop::Escape) => Blank::TooLate,
            _ => Blank::Unreached,
        })
    }

    /// Returns the kinds of blank cell that show.
    pub fn draw(&self, canvas: &mut Canvas, view: View, has_numbers: bool) -> Vec<Blank> {
        let is_shaded = matches!(self.backdrop, Backdrop::Heights | Backdrop::Escape) && !has_numbers;
        let light = if is_shaded { relief::light(view, self.grid) } else { Vec::new() };
        let [width, height] = view.size.map(|length| length as usize);
        // Where cells are a few pixels wide, samples even out their widths.
        let fewest = if view.has_tiles() { 1.0 } else { 2.0 };
        let [across, down] = view.cell().map(|cell| cell.recip().ceil().clamp(fewest, MOST_SAMPLES) as usize);
        let mut shows = [false; Blank::ALL.len()];
        for (x, y) in block(0..width, 0..height) {
            let (mut sum, mut has_data) = ([0; 3], false);
            for (right, below) in block(0..across, 0..down) {
                let within = |sample: usize, of: usize| (sample as f64 + 0.5) / of as f64;
                let point = [x as f64 + within(right, across), y as f64 + within(below, down)];
                let look = self.look(view.cell_at(view.position(point)));
                look.err().into_iter().for_each(|blank| shows[blank as usize] = true);
                has_data |= look != Err(Blank::NoData);
                let colour = look.unwrap_or_else(|blank| blank.colour(x, y));
                sum = [0, 1, 2].map(|at| sum[at] + usize::from(colour[at]));
            }
            let colour = sum.map(|sum| (sum / (across * down)) as u8);
            let colour = match light.get(y * width + x).filter(|_| has_data) {
                Some(&light) if light > 0.0 => mixed(colour, WHITE, 0.7 * light),
                Some(&light) => mixed(colour, [0, 0, 16], -light),
                None => colour,
            };
            let [left, top] = view.corner.map(|at| at as i64);
            canvas.blend(left + x as i64, top + y as i64, colour, 1.0);
        }
        if view.has_tiles() {
            draw_joints(canvas, view);
        }
        Blank::ALL.into_iter().filter(|&blank| shows[blank as usize]).collect()
    }

    /// The text of each cell, if all have room for theirs.
    pub fn numbers(&self, view: View) -> Vec<(Cell, String)> {
        if view.side() < NUMBERED || matches!(self.backdrop, Backdrop::Ground(_)) {
            return Vec::new();
        }
        let numbers = Vec::from_iter(cells_of(view.rows, view.cols).filter_map(|cell| {
            let value = self.grid.get(cell).filter(|value| value.is_finite())?;
            let short = if value.abs() < 100.0 { format!("{value:.2e}") } else { format!("{value:.0}") };
            Some((cell, plain(short.parse().ok()?).replace('-', "−")))
        }));
        let fits = |(_, text): &(Cell, String)| width_of(text, number_size(view)) <= view.cell()[0] - 6.0;
        let say_something = numbers.iter().any(|number| number.1 != "1");
        if say_something && numbers.iter().all(fits) { numbers } else { Vec::new() }
    }

    /// Each stands in its cell's corner, on a patch that hides any route there.
    pub fn draw_numbers(&self, canvas: &mut Canvas, view: View, numbers: &[(Cell, String)]) {
        let ([width, height], size) = (view.cell(), number_size(view));
        for (cell, text) in numbers {
            let patch = self.look(*cell).unwrap_or_else(|blank| blank.colour(1, 0));
            let [red, green, blue] = patch.map(u32::from);
            let ink = if 3 * red + 6 * green + blue < 1400 { WHITE } else { INK };
            let [x, y] = view.centre(*cell);
            let [left, top] = [x - width / 2.0, y - height / 2.0];
            canvas.rectangle([left + 3.0, top + 3.0], [width_of(text, size) + 2.0, size - 1.0], patch);
            canvas.write(text, [left + 4.0, top + size], 0.0, size, ink);
        }
    }
}

fn number_size(view: View) -> f64 {
    (view.side() / 4.0).clamp(12.0, 16.0).round()
}

fn draw_joints(canvas: &mut Canvas, view: View) {
    let [[left, top], [width, height], [across, down]] =
        [view.corner, view.size, view.cell()].map(|pixel| pixel.map(|length| length as i64));
    for (x, y) in block(0..width, 0..height) {
        if (x > 0 && x % across == 0) || (y > 0 && y % down == 0) {
            canvas.blend(left + x, top + y, [214; 3], 0.45);
        }
    }
}
