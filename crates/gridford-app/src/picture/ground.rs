//! The cells: the theme where it reaches, and elsewhere what the grid holds.

use gridford::Jump;

use super::canvas::*;
use super::patches::{PatchKind, PatchMap};
use super::regions::{Regions, borders};
use super::relief;
use super::scale::{Scale, draw_bands};
use super::theme::{Subject, Theme, value_at};
use super::view::View;
use crate::prelude::*;

/// A pixel that covers many cells is the mean of at most this many across and down.
const MOST_SAMPLES: f64 = 4.0;

/// From this many pixels, a cell has room for its number.
const NUMBERED: f64 = 34.0;

/// What the grid holds.
pub(super) enum Backdrop<'g> {
    Heights,
    Ground(Box<Jump<'g>>),
    Friction,
    Numbers,
}

/// A cell that is on no scale. The legend has them in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Blank {
    Patch(PatchKind),
    Sea,
    Dry,
    Ground,
    LongDetour,
    Beyond,
    Unreached,
    Gap,
    Barrier,
    NoData,
    /// These two are for last safe moments, of which the second is infinity.
    TooLate,
    Endless,
}

impl Blank {
    pub fn name(self) -> &'static str {
        match self {
            Self::Patch(kind) => kind.name_and_colour().0,
            Self::Sea => "under water at level 0",
            Self::Dry => "dry",
            Self::Ground => "ground",
            Self::LongDetour => "longer detours",
            Self::Beyond => "beyond the last level",
            Self::Unreached => "not reached",
            Self::Gap => "gap",
            Self::Barrier => "barrier",
            Self::NoData => "NoData",
            Self::TooLate => "too late",
            Self::Endless => "no limit",
        }
    }

    /// NoData is hatched, so that no one takes it for a value.
    pub fn colour(self, x: usize, y: usize) -> Colour {
        match self {
            Self::Patch(kind) => kind.name_and_colour().1,
            Self::Sea => [216, 230, 240],
            Self::Dry | Self::Ground | Self::LongDetour | Self::Beyond => [218, 211, 194],
            Self::Unreached | Self::TooLate => [186, 184, 180],
            Self::Endless => [250, 226, 204],
            Self::Gap => [236, 238, 243],
            Self::Barrier => [38, 38, 42],
            Self::NoData if (x + y).is_multiple_of(7) => [196, 200, 208],
            Self::NoData => WHITE,
        }
    }
}

type Look = Result<Colour, Blank>;

pub(super) struct Basemap<'g> {
    raster: &'g Raster<'g>,
    grid: &'g Grid<'g>,
    backdrop: Backdrop<'g>,
    theme: Theme<'g>,
    view: View,
    scale: Option<Scale>,
    regions: Option<Regions>,
    patches: Option<PatchMap>,
    /// Whether values are taken between the cells' centres, as contours are.
    is_smooth: bool,
}

impl<'g> Basemap<'g> {
    pub fn new(raster: &'g Raster<'g>, backdrop: Backdrop<'g>, theme: Theme<'g>, view: View) -> Self {
        let is_smooth = raster.is_map() && view.side() > 1.0 && !view.has_tiles() && !theme.counts();
        let (scale, regions) = (Scale::of(&theme, view), Regions::new(&theme, view));
        // A flood stops at a dike, however high the land is behind it.
        let is_smooth = is_smooth && !theme.has_sea();
        let patches = theme.patches.map(|graph| PatchMap::new(graph, view));
        Self { raster, grid: &raster.grid, backdrop, theme, view, scale, regions, patches, is_smooth }
    }

    pub fn place_at(&mut self, corner: Pixel) -> View {
        self.view.corner = corner;
        self.view
    }

    fn value(&self, position: [f64; 2]) -> f64 {
        let own = self.theme.value(self.view.cell_at(position));
        let finite = |cell| Some(self.theme.value(cell)).filter(|value| value.is_finite());
        if self.is_smooth && own.is_finite() { self.view.interpolated(position, finite) } else { own }
    }

    /// How far a band lies on the way from the first to the last.
    fn share_of(&self, band: usize) -> f64 {
        band as f64 / self.theme.levels.len().saturating_sub(1).max(1) as f64
    }

    fn look(&self, position: [f64; 2]) -> Look {
        let (theme, cell, value) = (&self.theme, self.view.cell_at(position), self.value(position));
        let is_beyond = theme.is_beyond(value);
        match (&self.regions, theme.nearest, &self.scale) {
            _ if value.is_nan() => Err(self.blank(cell)),
            _ if theme.is_sea(cell) => Err(Blank::Sea),
            _ if value == f64::INFINITY => Err(Blank::Endless),
            _ if is_beyond && theme.subject == Subject::Corridor => Err(Blank::LongDetour),
            _ if is_beyond => Err(if theme.has_sea() { Blank::Dry } else { Blank::Beyond }),
            (Some(regions), Some(nearest), _) => {
                Ok(regions.colour(value_at(nearest, cell) as i32, self.share_of(theme.band(value))))
            }
            _ if !theme.levels.is_empty() => Ok(theme.ramp().colour(self.share_of(theme.band(value)))),
            (.., scale) => scale.as_ref().map(|scale| scale.colour(value)).ok_or(Blank::Unreached),
        }
    }

    /// Why a cell has no value.
    fn blank(&self, cell: Cell) -> Blank {
        if let Some(kind) = self.patches.as_ref().and_then(|patches| patches.kind_at(cell)) {
            return Blank::Patch(kind);
        }
        match (self.grid.get(cell), &self.backdrop, self.theme.subject) {
            (None, ..) if self.raster.marks.is_a_gap(cell) => Blank::Gap,
            (None, ..) => Blank::NoData,
            (_, Backdrop::Ground(rule), _) if !rule.is_ground(cell) => Blank::Gap,
            (Some(f64::INFINITY), Backdrop::Friction, _) => Blank::Barrier,
            _ if self.theme.values.is_none() => Blank::Ground,
            (.., Subject::LastSafe) => Blank::TooLate,
            (.., subject) if subject == Subject::Depth || self.theme.has_sea() => Blank::Dry,
            _ => Blank::Unreached,
        }
    }

    /// Friction would muddle a scale of colours, so it shows only where there is none.
    pub fn shows_friction(&self) -> bool {
        let has_room = self.theme.values.is_none() || self.theme.limit.is_some() || self.regions.is_some();
        let mut frictions =
            self.view.cells().filter_map(|cell| self.grid.get(cell)).filter(|it| it.is_finite());
        matches!(self.backdrop, Backdrop::Friction)
            && has_room
            && frictions.next().is_some_and(|first| frictions.any(|other| other != first))
    }

    /// Returns the kinds of blank cell that show.
    pub fn draw(&self, canvas: &mut Canvas, has_numbers: bool) -> Vec<Blank> {
        let (view, theme) = (self.view, &self.theme);
        let light = match self.backdrop {
            _ if has_numbers => Vec::new(),
            Backdrop::Heights => {
                relief::of_heights(view, |it| self.grid.get(it).filter(|_| !theme.is_sea(it)))
            }
            _ if self.shows_friction() => relief::of_friction(view, self.grid),
            _ => Vec::new(),
        };
        let keeps_colours =
            theme.has_sea() || (matches!(self.backdrop, Backdrop::Friction) && self.regions.is_none());
        // Where cells are a few pixels wide, samples even out their widths.
        let fewest = if view.has_tiles() { 1.0 } else { 2.0 };
        let [across, down] = view.cell().map(|cell| cell.recip().ceil().clamp(fewest, MOST_SAMPLES) as usize);
        let (mut blanks, mut looks) = (Vec::new(), Vec::new());
        for (at, (x, y)) in view.pixels().enumerate() {
            let within = |sample: usize, of: usize| (sample as f64 + 0.5) / of as f64;
            let point = |(right, below)| [x as f64 + within(right, across), y as f64 + within(below, down)];
            looks.clear();
            looks.extend(block(0..across, 0..down).map(|sample| self.look(view.position(point(sample)))));
            for blank in looks.iter().filter_map(|look| look.err()) {
                blanks.extend((!blanks.contains(&blank)).then_some(blank));
            }
            let is_coloured = looks.iter().any(Look::is_ok);
            if is_coloured && theme.has_sea() {
                // A flooded shore that is thinner than a pixel must not fade.
                looks.retain(Look::is_ok);
            }
            let colours = looks.iter().map(|look| look.unwrap_or_else(|blank| blank.colour(x, y)));
            let sum =
                colours.fold([0; 3], |sum, colour| [0, 1, 2].map(|at| sum[at] + usize::from(colour[at])));
            let colour = sum.map(|sum| (sum / looks.len()) as u8);
            let is_flat = looks.iter().all(|look| matches!(look, Err(Blank::NoData | Blank::Sea)));
            let colour = match light.get(at).filter(|_| !(is_flat || (is_coloured && keeps_colours))) {
                Some(&light) if light > 0.0 => mixed(colour, WHITE, 0.7 * light),
                Some(&light) => mixed(colour, [0, 0, 16], -light),
                None => colour,
            };
            canvas.tint(view.corner, (x, y), colour, 1.0);
        }
        drop(light);
        self.draw_lines(canvas);
        // Where all is ground, that goes without saying.
        blanks.retain(|&blank| blank != Blank::Ground || matches!(self.backdrop, Backdrop::Ground(_)));
        blanks.retain(|&blank| blank != Blank::NoData || !self.raster.has_only_marked_nodata());
        blanks.sort_unstable();
        blanks
    }

    /// Those between tiles, between bands and between regions.
    fn draw_lines(&self, canvas: &mut Canvas) {
        let (view, theme) = (self.view, &self.theme);
        if view.has_tiles() {
            draw_joints(canvas, view);
        }
        // They would hide a narrow shore.
        if !theme.levels.is_empty() && !theme.has_sea() {
            let band =
                |value: f64| if value.is_nan() { theme.levels.len() } else { theme.band(value) } as u32;
            let bands = soft::collect(view.pixels().map(|pixel| band(self.value(view.position_of(pixel)))));
            for (pixels, [first, second]) in borders(view, &bands) {
                canvas.tint(view.corner, pixels[usize::from(second < first)], INK, 0.3);
            }
        }
        self.regions.iter().for_each(|regions| regions.draw_borders(canvas, view));
    }

    /// Draws what the colours mean, and returns the `y` below that.
    pub fn draw_key(&self, canvas: &mut Canvas, [left, top]: Pixel) -> Option<f64> {
        let (theme, scale) = (&self.theme, self.scale.as_ref()?);
        let colour_of = |band| match self.regions {
            Some(_) => Regions::paled(FAINT_INK, self.share_of(band)),
            None => theme.ramp().colour(self.share_of(band)),
        };
        if !theme.levels.is_empty() {
            return Some(draw_bands(canvas, [left, top], theme, colour_of));
        }
        if self.regions.is_some() {
            canvas.write("Cells have the colour of their nearest start.", [left, top + TEXT], 0.0, TEXT, INK);
            return None;
        }
        Some(scale.draw(canvas, [left, top], theme))
    }

    /// The text of each cell, if all have room for theirs.
    pub fn numbers(&self) -> Vec<(Cell, String)> {
        let view = self.view;
        if view.side() < NUMBERED || matches!(self.backdrop, Backdrop::Ground(_)) {
            return Vec::new();
        }
        let numbers = Vec::from_iter(view.cells().filter_map(|cell| {
            let value = self.grid.get(cell).filter(|value| value.is_finite())?;
            let short = if value.abs() < 100.0 { format!("{value:.2e}") } else { format!("{value:.0}") };
            Some((cell, plain(short.parse().ok()?).replace('-', "−")))
        }));
        let fits = |(_, text): &(Cell, String)| width_of(text, number_size(view)) <= view.cell()[0] - 6.0;
        let say_something = numbers.iter().any(|number| number.1 != "1");
        if say_something && numbers.iter().all(fits) { numbers } else { Vec::new() }
    }

    /// Each stands in its cell's corner, on a patch that hides any route there.
    pub fn draw_numbers(&self, canvas: &mut Canvas, numbers: &[(Cell, String)]) {
        let view = self.view;
        let ([width, height], size) = (view.cell(), number_size(view));
        for (cell, text) in numbers {
            let patch = self
                .look([cell.row, cell.col].map(|at| at as f64 + 0.5))
                .unwrap_or_else(|blank| blank.colour(1, 0));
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
