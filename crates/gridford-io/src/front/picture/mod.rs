//! An answer as a picture. From the top: its words, the map, the legend, the scales, and any tide.
//!
//! Each part is drawn at a `y` and returns the `y` below it. The size does not grow with the grid.

mod canvas;
mod ground;
mod marks;
mod relief;
mod scale;
mod tide_chart;
mod view;

use gridford::{Answer, Cell, Jump, Needs, Route};

use super::report::{Story, Voyage, cells_reached};
use crate::error::Error;
use crate::formats::sheet::Sheet;
use crate::front::{CostSettings, Settings};
use crate::raster::Raster;
use crate::words::number::{counted, grouped};
use canvas::{Canvas, FAINT_INK, INK, Point};
use ground::{Backdrop, Blank, Ground};
use marks::{Mark, Pen};
use scale::Scale;
use view::View;

/// Sizes of text, in pixels.
const TITLE: f64 = 27.0;
const TEXT: f64 = 17.0;
const SMALL: f64 = 15.0;

const MARGIN: f64 = 28.0;

/// The words and the scales need this width, however narrow the map.
const NARROWEST: f64 = 720.0;

/// A longer name of a file is left out.
const LONGEST_NAME: usize = 48;

pub(super) struct Picture<'p> {
    raster: &'p Raster<'p>,
    ground: Ground<'p>,
    /// A field may come without.
    told: Option<(Story<'p>, &'p Answer)>,
}

impl<'p> Picture<'p> {
    pub fn of_answer(story: Story<'p>, raster: &'p Raster<'p>, answer: &'p Answer, field: Sheet<'p>) -> Self {
        let grid = &raster.grid;
        let backdrop = match story.settings {
            Settings::Jump(jump) => {
                Backdrop::Ground(Box::new(jump.ground.iter().cloned().fold(Jump::new(grid), Jump::ground)))
            }
            Settings::Teleport(_) => Backdrop::Numbers,
            Settings::Cost(CostSettings { walk: false, .. }) => Backdrop::Friction,
            _ if answer.field.is_none() => Backdrop::Escape,
            _ => Backdrop::Heights,
        };
        let mut scale = Scale::of(field);
        if let Some(level) = story.max.filter(|_| answer.depth.is_some()) {
            scale = scale.map(|scale| scale.of_depths(level));
        }
        Self { raster, ground: Ground { grid, backdrop, field, scale }, told: Some((story, answer)) }
    }

    pub fn of_field(raster: &'p Raster<'p>, field: Sheet<'p>) -> Self {
        let ground =
            Ground { grid: &raster.grid, backdrop: Backdrop::Heights, field, scale: Scale::of(field) };
        Self { raster, ground, told: None }
    }

    pub fn png(&self) -> Result<Vec<u8>, Error> {
        let (Ground { grid, field, .. }, mut view) = (&self.ground, View::new(self.raster));
        if (field.rows, field.cols) != (grid.rows(), grid.cols()) || field.cells.len() == 0 {
            return Err(Error::new("a picture needs a field that has cells, and as many as its grid"));
        }
        let left = MARGIN + 12.0 + Canvas::new(0).width_of(&(view.rows - 1).to_string(), SMALL).ceil();
        let width = view.size[0].max(NARROWEST);
        let canvas = &mut Canvas::new((left + width + MARGIN) as usize);

        let numbers = self.ground.numbers(canvas, view);
        let (title, rest) = self.words(canvas, !numbers.is_empty());
        let y = canvas.paragraph(&title, [left, MARGIN - 8.0], width, TITLE, INK);
        view.corner = [left, canvas.paragraph(&rest, [left, y + 2.0], width, TEXT, FAINT_INK) + 16.0];

        let blanks = self.ground.draw(canvas, view, !numbers.is_empty());
        let y = view.draw_frame(canvas);
        let mut pen = Pen { canvas, view, used: Vec::new() };
        self.told.into_iter().for_each(|(story, answer)| draw_journey(&mut pen, story, answer));
        let marks = pen.used;
        self.ground.draw_numbers(canvas, view, &numbers);

        let y = draw_legend(canvas, [left, y + 10.0], width, &marks, &blanks) + 6.0;
        view.draw_ruler(canvas, [left + view.size[0].max(NARROWEST - 40.0), y]);
        let (quantity, in_seconds) = match self.told {
            None => ("Value", false),
            Some((_, Answer { depth: Some(_), .. })) => ("Depth of water", false),
            Some((story, _)) if self.is_of_escape() => ("Last safe moment", story.is_in_seconds()),
            Some((story, _)) => (story.quantity(), story.is_in_seconds()),
        };
        let bar = self
            .ground
            .scale
            .as_ref()
            .map(|scale| scale.draw(canvas, [left, y], 440.0, quantity, in_seconds));
        let mut y = bar.unwrap_or(y + 40.0);
        if let Some(voyage) = self.told.and_then(|(story, _)| story.voyage) {
            let (below, marks) = tide_chart::draw(canvas, voyage, [left, y + 12.0], width);
            y = draw_legend(canvas, [left, below + 4.0], width, &marks, &[]);
            y = canvas.paragraph(&small_print(canvas, voyage), [left, y], width, SMALL, FAINT_INK);
        }
        std::mem::replace(canvas, Canvas::new(0)).png((y + MARGIN - 8.0) as usize)
    }

    fn is_of_escape(&self) -> bool {
        matches!(self.ground.backdrop, Backdrop::Escape)
    }

    /// The title, and the sentences under it.
    fn words(&self, canvas: &Canvas, has_numbers: bool) -> (String, String) {
        let journey = self.told.and_then(|(story, answer)| Some(story.in_two(answer.route.as_ref()?)));
        let summary = || match self.told {
            None => cells_reached(self.ground.field),
            Some((story, Answer { depth: Some(_), .. })) => story.flooded(self.ground.field),
            Some(_) if self.is_of_escape() => Story::escapes(self.ground.field),
            Some((story, _)) => story.reached(self.ground.field),
        };
        let (title, rest) = journey.unwrap_or_else(|| (summary(), String::new()));
        let ends = self.told.and_then(|(story, _)| story.voyage?.ends()).unwrap_or_default();
        let name = self.raster.name.rsplit(std::path::is_separator).next().unwrap_or_default();
        let is_shown = name.contains('.') && name.chars().count() <= LONGEST_NAME && canvas.can_write(name);
        let name = if is_shown { name } else { "The grid" };
        let (rows, cols) = (counted(self.ground.field.rows, "row"), grouped(self.ground.field.cols));
        let numbers = if has_numbers { ", and each cell shows its number" } else { "" };
        let cells = if self.ground.field.cols == 1 { "cell" } else { "cells" };
        (title, format!("{ends} {rest} {name} has {rows} of {cols} {cells}{numbers}."))
    }
}

/// A picture travels without the manual. The name of a datum may have letters that the font lacks.
fn small_print(canvas: &Canvas, voyage: &Voyage) -> String {
    let shown = |symbol: char| if canvas.can_write(symbol.encode_utf8(&mut [0; 4])) { symbol } else { '?' };
    String::from_iter(voyage.assumptions().chars().map(shown)) + " A planning aid, not for navigation."
}

fn draw_journey(pen: &mut Pen, story: Story, answer: &Answer) {
    let no_route = Route::default();
    let route = answer.route.as_ref().unwrap_or(&no_route);
    let leap = matches!(story.settings, Settings::Jump(_) | Settings::Teleport(_)).then(|| story.rule());
    let wraps = story.settings.wraps(story.raster);
    pen.route(route.cells(), route.values(), leap, wraps);
    let [mut starts, mut goals]: [&[Cell]; 2] = match route.cells() {
        [] => [&answer.starts, &answer.goals],
        cells => [&cells[..1], &cells[cells.len() - 1..]],
    };
    if story.is_reversed() {
        (starts, goals) = (goals, starts);
    }
    if let Some(pass) = route.pass() {
        pen.pass(pass, starts.contains(&pass) || goals.contains(&pass));
    }
    pen.places(Mark::Start, starts);
    pen.places(Mark::Goal, goals);
    if let Some(plan) = story.voyage.and_then(|voyage| voyage.plan.as_ref()) {
        pen.places(Mark::Wait, &Vec::from_iter(plan.waits.iter().map(|wait| wait.cell)));
        plan.least_clearance.iter().for_each(|least| pen.point_at(Mark::Least, least.cell));
    }
    if let Some(Needs::Crossing { from, to, .. }) = route.needs() {
        pen.crossing([from, to], wraps);
    }
}

fn draw_legend(canvas: &mut Canvas, [left, top]: Point, width: f64, marks: &[Mark], blanks: &[Blank]) -> f64 {
    const LINE: f64 = 30.0;
    let [mut x, mut y] = [left, top];
    // Writes the name, and returns the centre of the room for its symbol.
    let mut entry = |canvas: &mut Canvas, name: &str| {
        let length = 32.0 + canvas.width_of(name, TEXT).ceil();
        if x + length > left + width {
            [x, y] = [left, y + LINE];
        }
        canvas.write(name, [x + 32.0, y + 16.0], 0.0, TEXT, INK);
        x += length + 22.0;
        [x - length - 10.0, y + 10.0]
    };
    for mark in marks {
        let centre = entry(canvas, mark.name());
        mark.draw(canvas, centre, 7.0);
    }
    for blank in blanks {
        let [x, y] = entry(canvas, blank.name());
        for (right, down) in (0..14).flat_map(|down| (0..22).map(move |right| (right, down))) {
            canvas.rectangle(
                [x - 11.0 + right as f64, y - 7.0 + down as f64],
                [1.0; 2],
                blank.colour(right, down),
            );
        }
        canvas.border([x - 11.0, y - 7.0], [22.0, 14.0], FAINT_INK);
    }
    if marks.is_empty() && blanks.is_empty() { top } else { y + LINE }
}
