//! An answer as a picture. From the top: its words, the map, the legend, the scales, and any tide.
//!
//! Each part is drawn at a `y` and returns the `y` below it. The size does not grow with the grid.

mod axes;
mod canvas;
mod fixtures;
mod foreground;
mod ground;
mod labels;
mod legend;
mod marks;
mod patches;
mod ramp;
mod regions;
mod relief;
mod round_numbers;
mod scale;
mod sites;
mod theme;
mod tide_chart;
mod title;
mod view;

use crate::options::Output;
use crate::prelude::*;
use crate::problem::{Contents, Problem};
use crate::report::{Finding, FixtureMap, cells_reached};
use crate::tide_table::{PICTURED, TableReport, TideReport};
use axes::{MapAxes, draw_ruler};
use canvas::*;
use foreground::Foreground;
use ground::{Backdrop, Basemap};
use marks::Pen;
use theme::{Subject, Theme};
use view::View;

const MARGIN: f64 = 28.0;

/// The words and the scales need this width, however narrow the map.
const NARROWEST: f64 = 720.0;

/// A title shrinks as far as this to fit on one line.
const SMALLEST_TITLE: f64 = 21.0;

/// A longer name of a file is left out.
const LONGEST_NAME: usize = 48;

type Png = RunResult<Vec<u8>>;

/// The PNG of a run whose answer kept its ends. Many routes need no `finding`.
pub fn of_run(problem: &Problem, finding: Option<&Finding>, spell: impl Fn(&Message) -> String) -> Png {
    let levels = problem.inputs.levels_from_best();
    let theme = finding.map(|finding| Theme::of_finding(problem, finding, &levels)).unwrap_or_default();
    let words = title::of(problem, finding, &theme, spell);
    Picture { raster: problem.raster(), theme, words, foreground: Some(Foreground::new(problem, finding)) }
        .png()
}

/// That of a field that comes without its rule.
pub fn of_field(raster: &Raster, field: FieldView) -> Png {
    if (field.rows, field.cols) != raster.size() || field.cells.is_empty() {
        return Err(RunError::new("a picture needs a field that has cells, and as many as its grid"));
    }
    let words = [cells_reached(field), String::new()];
    Picture { raster, theme: Theme::of_field(field, "Value"), words, foreground: None }.png()
}

struct Picture<'p> {
    raster: &'p Raster<'p>,
    theme: Theme<'p>,
    /// The title, and any sentences that follow it.
    words: [String; 2],
    /// A field may come without.
    foreground: Option<Foreground<'p>>,
}

impl Picture<'_> {
    fn png(&self) -> Png {
        let view = self.view();
        let (axes, mut ground) =
            (MapAxes::new(self.raster, view), Basemap::new(self.raster, self.backdrop(), self.theme, view));
        let (left, width) = (MARGIN + axes.gutter(), view.size[0].max(NARROWEST));
        let mut whole = Canvas::new((left + width + MARGIN) as usize);
        let canvas = &mut whole;

        let numbers = ground.numbers();
        let fitting = (TITLE * width / width_of(&self.words[0], TITLE)).floor();
        let size = if (SMALLEST_TITLE..TITLE).contains(&fitting) { fitting } else { TITLE };
        let y = canvas.paragraph(&self.words[0], [left, MARGIN - 8.0], width, size, INK);
        let y = canvas.paragraph(&self.subtitle(), [left, y + 2.0], width, TEXT, FAINT_INK);
        let view = ground.place_at([left, y + 16.0]);

        let blanks = ground.draw(canvas, !numbers.is_empty());
        let y = axes.draw(canvas, view);
        let mut pen = Pen::new(canvas, view);
        self.problem().into_iter().for_each(|problem| fixtures::draw(&FixtureMap::of(problem), &mut pen));
        self.theme.patches.iter().for_each(|graph| patches::draw_marks(graph, &mut pen));
        let unnamed = self.foreground.as_ref().map_or(0, |foreground| foreground.draw(&mut pen));
        let marks = pen.used;
        ground.draw_numbers(canvas, &numbers);

        let y = legend::draw(canvas, [left, y + 10.0], width, &marks, &blanks) + 6.0;
        draw_ruler(canvas, view, [left + view.size[0].max(NARROWEST - 40.0), y]);
        let y = ground.draw_key(canvas, [left, y]).unwrap_or(y + 40.0);
        let notes = [
            Some(self.source(view, !numbers.is_empty())),
            axes.caption,
            ground.shows_friction().then(|| "Darker ground costs more to cross.".into()),
            (unnamed > 0).then(|| format!("There is no room for {}.", counted(unnamed, "name"))),
        ];
        let notes = Vec::from_iter(notes.into_iter().flatten()).join(" ");
        let mut y = canvas.paragraph(&notes, [left, y + 6.0], width, SMALL, FAINT_INK);
        if let Some(TideReport { table: Some(table), plan, .. }) = self.tide() {
            let (below, marks) = tide_chart::draw(canvas, table, plan.as_ref(), [left, y + 12.0], width);
            y = legend::draw(canvas, [left, below + 4.0], width, &marks, &[]);
            y = canvas.paragraph(&self.small_print(table), [left, y], width, SMALL, FAINT_INK);
        }
        whole.png((y + MARGIN - 8.0) as usize)
    }

    fn problem(&self) -> Option<&Problem<'_>> {
        Some(self.foreground.as_ref()?.problem)
    }

    fn tide(&self) -> Option<&TideReport> {
        self.foreground.as_ref()?.finding?.tide.as_ref()
    }

    fn backdrop(&self) -> Backdrop<'_> {
        let Some(problem) = self.problem() else { return Backdrop::Heights };
        match (problem.ground(), &problem.semantics.contents) {
            (Some(rule), _) => Backdrop::Ground(Box::new(rule)),
            (_, Contents::Numbers) => Backdrop::Numbers,
            (_, Contents::Friction) => Backdrop::Friction,
            _ => Backdrop::Heights,
        }
    }

    /// It holds the routes, and all that is coloured unless that is only their backdrop.
    fn view(&self) -> View {
        let (theme, (rows, cols)) = (&self.theme, self.raster.size());
        if theme.patches.is_some() {
            return View::new(self.raster, std::iter::empty());
        }
        let is_backdrop = self.foreground.as_ref().is_some_and(Foreground::has_route)
            && theme.subject == Subject::Field
            && theme.nearest.is_none()
            && theme.levels.is_empty();
        let coloured =
            cells_of(if is_backdrop { 0 } else { rows }, cols).filter(|&cell| theme.is_coloured(cell));
        View::new(self.raster, coloured.chain(self.foreground.iter().flat_map(Foreground::cells)))
    }

    fn subtitle(&self) -> String {
        let ends = self.tide().and_then(TideReport::ends).unwrap_or_default();
        format!("{ends} {}", self.words[1])
    }

    /// A sentence on the grid.
    fn source(&self, view: View, has_numbers: bool) -> String {
        let name = self.raster.name.rsplit(std::path::is_separator).next().unwrap_or_default();
        let is_shown =
            name.contains('.') && name.chars().count() <= LONGEST_NAME && name.chars().all(can_write);
        let [rows, cols] = view.whole;
        let size = format!("{} of {}", counted(rows, "row"), counted(cols, "cell"));
        let numbers = if has_numbers { ", and each cell shows its number" } else { "" };
        match view.is_zoomed() {
            true => {
                format!("This is a part of {}, which has {size}.", if is_shown { name } else { "the grid" })
            }
            false => format!("{} has {size}{numbers}.", if is_shown { name } else { "The grid" }),
        }
    }

    /// A picture travels without the manual.
    fn small_print(&self, table: &TableReport) -> String {
        let assumptions = table.water.assumptions();
        let until = table.value.unwrap_or(0.0).max(PICTURED);
        let stops_short = |(Problem { inputs, .. }, Finding { answer, .. }): (&Problem, &Finding)| {
            let whole = inputs.max().unwrap_or(f64::MAX).min(table.water.table.span().1 - table.water.depart);
            answer.route.is_some() && !inputs.manifest.wants(Output::Field) && until < whole
        };
        let end = self
            .problem()
            .zip(self.foreground.as_ref().and_then(|foreground| foreground.finding))
            .is_some_and(stops_short)
            .then(|| format!(" The colours stop at {}.", table.when(until)));
        format!("{assumptions}{} A planning aid, not for navigation.", end.unwrap_or_default())
    }
}
