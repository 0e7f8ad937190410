//! The route, its ends, its jumps and its pass. They differ in shape as well as in colour.

use super::canvas::*;
use super::labels::{OF_A_MARK, Occupancy};
use super::regions::borders;
use super::view::View;
use crate::prelude::*;

pub(super) const RED: Colour = [226, 36, 46];
pub(super) const ORANGE: Colour = [255, 159, 28];
pub(super) const GREEN: Colour = [38, 150, 92];
const BLUE: Colour = [20, 110, 235];
const BRICK: Colour = [66, 44, 38];
const OCHRE: Colour = [176, 96, 20];
const MAGENTA: Colour = [214, 64, 196];

/// More places than the first get smaller marks, and more than the second are drawn as dots.
const MOST_FULL_MARKERS: usize = 24;
pub(super) const MOST_MARKERS: usize = 120;

/// More leaps than this would hide the map, so only their landings are drawn.
const MOST_LEAPS: usize = 400;

/// A leap shorter than this many pixels is drawn as a dot.
const SHORTEST_ARC: f64 = 14.0;

/// More routes than this are drawn thinner.
const MOST_BOLD_ROUTES: usize = 60;

const GAP_WIDTH: f64 = 1.4;

/// An area is veiled with this share of its mark's fill.
const VEIL: f64 = 0.5;

/// Its two ends, and the cell on which it lands.
type DrawnLeap = ([Pixel; 2], Cell);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    Walk,
    /// A jump or a teleport, by that name.
    Leap(&'static str),
    /// The end of a leap that is not drawn as an arc.
    Landing(&'static str),
    Wall,
    Ledge,
    Link,
    LinkEnd,
    /// A link that a route takes.
    ByLink,
    Start,
    Goal,
    /// One of a network, which is both.
    Site,
    /// One of those three that is a line or a polygon.
    Area(&'static Self),
    /// The shortest jump between two patches, and a critical patch that is too small to be seen.
    Gap,
    Critical,
    Pass,
    Crossing,
    Waypoint,
    Wait,
    Least,
    /// These three are on the tide curve only.
    UnderWay,
    Waiting,
    Window,
}

fn round(x: f64, y: f64) -> f64 {
    distance([x, y], [0.0; 2])
}

impl Mark {
    pub fn name_and_fill(self) -> (&'static str, Colour) {
        match self {
            Self::Walk => ("route", RED),
            Self::Leap(name) | Self::Landing(name) => (name, ORANGE),
            Self::Wall => ("wall", BRICK),
            Self::Ledge => ("ledge", OCHRE),
            Self::Link => ("link", BLUE),
            Self::LinkEnd => ("end of a link", BLUE),
            Self::ByLink => ("link taken", BLUE),
            Self::Start => ("start", WHITE),
            Self::Goal => ("goal", INK),
            Self::Site => ("site", WHITE),
            Self::Area(mark) => mark.name_and_fill(),
            Self::Gap => ("shortest jump", INK),
            Self::Critical => ("small critical patch", CRITICAL),
            Self::Pass => ("pass", ORANGE),
            Self::Crossing => ("where the two sides come closest", RED),
            Self::Waypoint => ("waypoint", RED),
            Self::Wait => ("wait", ORANGE),
            Self::Least => ("least clearance", MAGENTA),
            Self::UnderWay => ("under way", RED),
            Self::Waiting => ("waiting", ORANGE),
            Self::Window => ("times to leave without a stop", GREEN),
        }
    }

    /// Its fill and its outline, which is dark around a light fill.
    fn colours(self) -> (Colour, Colour) {
        let (_, fill) = self.name_and_fill();
        (fill, if matches!(fill, WHITE | ORANGE) { INK } else { WHITE })
    }

    /// As it stands in the legend, or on a cell.
    pub fn draw(self, canvas: &mut Canvas, at: Pixel, radius: f64) {
        let (fill, outline) = self.colours();
        let mut outlined = |radius: f64, norm| {
            canvas.shape(at, radius + (radius / 3.0).min(2.0), norm, outline);
            canvas.shape(at, radius, norm, fill);
        };
        let across = [[at[0] - 11.0, at[1]], [at[0] + 11.0, at[1]]];
        match self {
            Self::Start | Self::Site => outlined(radius, round),
            Self::Goal => outlined(0.9 * radius, |x, y| x.abs().max(y.abs())),
            Self::Pass => outlined(0.85 * radius, |x, y| (x.abs() + y.abs()) * 0.707),
            Self::Landing(_) | Self::Crossing | Self::Waypoint => outlined(0.55 * radius, round),
            Self::Wait | Self::Critical => outlined(0.7 * radius, round),
            Self::LinkEnd => outlined(0.6 * radius, |x, y| (x.abs() + y.abs()) * 0.707),
            Self::Wall => canvas.rectangle([at[0] - 11.0, at[1] - 7.0], [22.0, 14.0], fill),
            Self::Ledge => draw_ledges(canvas, &[[[at[0], at[1] - 13.0], [at[0], at[1] + 9.0]]], 2.5),
            Self::Link => draw_links(canvas, [(across, false)].into_iter(), 0.0),
            Self::ByLink => canvas.stroke(&[across], 3.5, fill),
            Self::Gap => canvas.stroke(&[across], GAP_WIDTH, fill),
            Self::Least => outlined(0.65 * radius, |x, y| (-y).max(0.866 * x.abs() + 0.5 * y)),
            Self::Walk | Self::UnderWay | Self::Waiting => canvas.stroke(&[across], 3.5, fill),
            Self::Area(_) => {
                canvas.rectangle([at[0] - 11.0, at[1] - 7.0], [22.0, 14.0], INK);
                canvas.rectangle([at[0] - 9.0, at[1] - 5.0], [18.0, 10.0], mixed(WHITE, fill, VEIL));
            }
            Self::Window => canvas.rectangle([at[0] - 11.0, at[1] - 3.0], [22.0, 7.0], fill),
            Self::Leap(_) => {
                draw_leaps(canvas, &arc(across.map(|[x, y]| [x, y + 2.0]), [at[0], 0.0], 0.0, 2.0), 2.0)
            }
        }
    }
}

/// Draws marks on a map, and keeps those that it has used, for the legend.
pub(super) struct Pen<'c> {
    pub canvas: &'c mut Canvas,
    pub view: View,
    pub used: Vec<Mark>,
    pub occupancy: Occupancy,
}

impl<'c> Pen<'c> {
    pub fn new(canvas: &'c mut Canvas, view: View) -> Self {
        Self { canvas, view, used: Vec::new(), occupancy: Occupancy::new(view) }
    }

    pub fn note(&mut self, mark: Mark) {
        if self.used.iter().all(|used| used.name_and_fill() != mark.name_and_fill()) {
            self.used.push(mark);
        }
    }

    pub fn radius(&self) -> f64 {
        (self.view.side() / 6.0).clamp(7.0, 11.0)
    }

    fn width(&self) -> f64 {
        (self.view.side() / 12.0).clamp(2.6, 4.5)
    }

    /// Those out of view are left out.
    pub fn places(&mut self, mark: Mark, cells: &[Cell]) {
        let view = self.view;
        let points = cells.iter().filter(|&&cell| view.shows(cell)).map(|&cell| view.centre(cell));
        let count = points.clone().count();
        if count <= MOST_MARKERS || view.has_tiles() {
            let room = match count {
                ..=MOST_FULL_MARKERS => f64::MAX,
                _ if view.has_tiles() => view.side() / 4.0,
                _ => 5.0,
            };
            let radius = self.radius().min(room);
            for point in points {
                mark.draw(self.canvas, point, radius);
                self.occupancy.take(point, [radius; 2], OF_A_MARK);
            }
        } else {
            // Dots that touch make one shape, with one outline.
            let mut pixels = soft::collect(points.map(|point| point.map(|at| at as u32)));
            pixels.sort_unstable();
            pixels.dedup();
            let (fill, outline) = mark.colours();
            for (radius, colour) in [(3.0, outline), (1.8, fill)] {
                for pixel in &pixels {
                    self.canvas.shape(pixel.map(|at| f64::from(at) + 0.5), radius, round, colour);
                }
            }
        }
        if count > 0 {
            self.note(mark);
        }
    }

    /// Veils some areas in the colour of their mark, and draws a line around each.
    pub fn outlines(&mut self, mark: &'static Mark, areas: impl Iterator<Item = impl Iterator<Item = Cell>>) {
        let (view, [width, height]) = (self.view, self.view.size.map(|length| length as usize));
        let mut zones = soft::filled(width * height, 0_u32);
        for (zone, cells) in (1..).zip(areas) {
            for cell in cells.filter(|&cell| view.shows(cell)) {
                let [xs, ys] = view.pixels_of(cell);
                block(xs, ys).for_each(|(x, y)| zones[y * width + x] = zone);
            }
        }
        for (pixel, _) in view.pixels().zip(&zones).filter(|(_, zone)| **zone > 0) {
            self.canvas.tint(view.corner, pixel, mark.name_and_fill().1, VEIL);
        }
        for (pixels, pair) in borders(view, &zones) {
            // The line lies mostly outside, so that a thin site keeps its fill.
            for ((x, y), zone) in pixels.into_iter().zip(pair) {
                self.canvas.tint(view.corner, (x, y), INK, if zone == 0 { 0.9 } else { 0.45 });
                self.occupancy.take_line([[view.corner[0] + x as f64, view.corner[1] + y as f64]; 2]);
            }
        }
        self.note(Mark::Area(mark));
    }

    pub fn gaps(&mut self, lines: &[[Pixel; 2]]) {
        self.canvas.stroke(lines, GAP_WIDTH, INK);
        self.note(Mark::Gap);
    }

    /// It stands above the cell, which may have a mark of its own.
    pub fn point_at(&mut self, mark: Mark, cell: Cell) {
        let ([x, y], radius) = (self.view.centre(cell), self.radius());
        mark.draw(self.canvas, [x, y - 2.2 * radius], radius);
        self.note(mark);
    }

    /// At an end of the route it is larger, so that it shows around that end's own mark.
    pub fn pass(&mut self, cell: Cell, is_an_end: bool) {
        let radius = self.radius() * if is_an_end { 1.9 } else { 1.0 };
        Mark::Pass.draw(self.canvas, self.view.centre(cell), radius);
        self.note(Mark::Pass);
    }

    /// `leap` names the steps in which the value rises, if those are leaps. Where the sides are joined, it `wraps`.
    pub fn routes(&mut self, routes: &[&Route], leap: Option<&'static str>, wraps: bool) {
        let (mut walks, mut leaps) = (Vec::new(), Vec::new());
        for route in routes {
            match route.line() {
                Some(line) => self.trace_line(&line.corners, &mut walks),
                None => self.trace_steps(route, leap.is_some().then_some(&mut leaps), wraps, &mut walks),
            }
        }
        let width = self.width() * if routes.len() > MOST_BOLD_ROUTES { 0.6 } else { 1.0 };
        self.canvas.stroke(&walks, width + width.min(2.6), WHITE);
        self.canvas.stroke(&walks, width, RED);
        walks.iter().for_each(|&line| self.occupancy.take_line(line));
        if !walks.is_empty() {
            self.note(Mark::Walk);
        }
        let ends =
            routes.iter().flat_map(|route| route.by_link().iter().map(|&at| &route.cells()[at..=at + 1]));
        let by_link = soft::collect(ends.map(|ends| [ends[0], ends[1]].map(|cell| self.view.centre(cell))));
        if !by_link.is_empty() {
            self.canvas.stroke(&by_link, width + width.min(2.6), WHITE);
            self.canvas.stroke(&by_link, width, BLUE);
            self.note(Mark::ByLink);
        }
        leap.into_iter().for_each(|name| self.leaps(&mut leaps, name));
    }

    /// A line whose columns run past a side comes in again at the other.
    fn trace_line(&self, corners: &[[f64; 2]], lines: &mut Vec<[Pixel; 2]>) {
        let (view, cols) = (self.view, self.view.whole[1] as f64);
        for ends in corners.windows(2) {
            let [from, to] = [ends[0], ends[1]];
            let laps = [from, to].map(|corner| ((corner[1] + 0.5) / cols).floor() as i64);
            for lap in laps[0].min(laps[1])..=laps[0].max(laps[1]) {
                let left = lap as f64 * cols - 0.5;
                let within = |corner: [f64; 2]| match corner[1].clamp(left, left + cols) {
                    col if col == corner[1] => corner,
                    col => between(from, to, (col - from[1]) / (to[1] - from[1])),
                };
                lines.soft_push(
                    [from, to].map(within).map(|[row, col]| view.pixel([row, col - lap as f64 * cols])),
                );
            }
        }
    }

    /// Without `leaps`, every step is walked. Links are left out.
    fn trace_steps(
        &self,
        route: &Route,
        mut leaps: Option<&mut Vec<DrawnLeap>>,
        wraps: bool,
        walks: &mut Vec<[Pixel; 2]>,
    ) {
        let steps = route.cells().windows(2).zip(route.values().windows(2)).enumerate();
        for (_, (step, values)) in steps.filter(|(at, _)| route.by_link().binary_search(at).is_err()) {
            let [from, to] = [step[0], step[1]].map(|cell| self.view.centre(cell));
            if let Some(leaps) = leaps.as_mut().filter(|_| values[1] > values[0]) {
                leaps.soft_push(([from, to], step[1]));
            } else if wraps && step[0].col.abs_diff(step[1].col) > 2 {
                let shift = self.view.size[0].copysign(from[0] - to[0]);
                walks.soft_push([from, between(from, [to[0] + shift, to[1]], 0.5)]);
                walks.soft_push([between(to, [from[0] - shift, from[1]], 0.5), to]);
            } else {
                // Steps within one pixel make one line.
                match walks.last_mut() {
                    Some(last) if last[1] == from && distance(last[0], to) < 1.5 => last[1] = to,
                    _ => walks.soft_push([from, to]),
                }
            }
        }
    }

    fn leaps(&mut self, leaps: &mut Vec<DrawnLeap>, name: &'static str) {
        let (width, are_few) = (self.width(), leaps.len() <= MOST_LEAPS);
        let is_long = |([from, to], _): &mut DrawnLeap| are_few && distance(*from, *to) >= SHORTEST_ARC;
        let long = Vec::from_iter(leaps.extract_if(.., is_long));
        let middle = [0, 1].map(|axis| self.view.corner[axis] + self.view.size[axis] / 2.0);
        let clearance = if self.view.has_tiles() { self.radius() + 3.0 } else { 0.0 };
        let arcs = Vec::from_iter(long.iter().flat_map(|leap| arc(leap.0, middle, clearance, width)));
        draw_leaps(self.canvas, &arcs, 0.8 * width);
        if !long.is_empty() {
            self.note(Mark::Leap(name));
        }
        self.places(Mark::Landing(name), &soft::collect(leaps.iter().map(|leap| leap.1)));
    }

    /// The two cells, and a ring by which to find them where they are close.
    pub fn crossing(&mut self, ends: [Cell; 2], wraps: bool) {
        if wraps && 2 * ends[0].col.abs_diff(ends[1].col) > self.view.whole[1] {
            return self.places(Mark::Crossing, &ends);
        }
        let [from, to] = ends.map(|cell| self.view.centre(cell));
        if distance(from, to) < 30.0 {
            let [x, y] = between(from, to, 0.5);
            let angle = |step: u32| libm::sincos(f64::from(step) * std::f64::consts::TAU / 48.0);
            let on_ring = |(sin, cos): (f64, f64)| [x + 26.0 * cos, y + 26.0 * sin];
            let ring = Vec::from_iter((0..48).map(|step| [step, step + 1].map(angle).map(on_ring)));
            self.canvas.stroke(&ring, 5.0, WHITE);
            self.canvas.stroke(&ring, 2.5, RED);
        }
        self.canvas.stroke(&Vec::from_iter(dashes([from, to], 12.0)), 2.5, RED);
        self.places(Mark::Crossing, &ends);
    }
}

/// Those of a line, which has one in about every `period` pixels.
fn dashes([from, to]: [Pixel; 2], period: f64) -> impl Iterator<Item = [Pixel; 2]> {
    let count = (distance(from, to) / period).ceil();
    (0..count as u32)
        .map(move |dash| [0.25, 0.75].map(|end| between(from, to, (f64::from(dash) + end) / count)))
}

/// Each step leads down from one cell's centre to another's. As on a map, ticks point from its edge to its foot.
pub(super) fn draw_ledges(canvas: &mut Canvas, steps: &[[Pixel; 2]], width: f64) {
    let lines = steps.iter().flat_map(|&[top, foot]| {
        let ([x, y], [right, down]) = (between(top, foot, 0.5), [foot[0] - top[0], foot[1] - top[1]]);
        let at = |along: f64, out: f64| [x + along * down + out * right, y - along * right + out * down];
        [[at(-0.5, 0.0), at(0.5, 0.0)], [at(-0.25, 0.0), at(-0.25, 0.18)], [at(0.25, 0.0), at(0.25, 0.18)]]
    });
    let lines = soft::collect(lines);
    canvas.stroke(&lines, width + 1.6, WHITE);
    canvas.stroke(&lines, width, OCHRE);
}

/// Dashed lines. One that leads one way has an arrow's head, which stops `clearance` short of its end.
pub(super) fn draw_links(
    canvas: &mut Canvas,
    links: impl Iterator<Item = ([Pixel; 2], bool)>,
    clearance: f64,
) {
    let mut lines = Vec::new();
    for ([from, to], is_one_way) in links {
        let length = distance(from, to);
        lines.soft_extend(dashes([from, to], 11.0));
        if is_one_way && length > 2.0 * clearance {
            let (tip, [x, y]) =
                (between(to, from, clearance / length), [0, 1].map(|it| (from[it] - to[it]) / length));
            let barb = |turn: f64| [tip, [tip[0] + 12.0 * (x - turn * y), tip[1] + 12.0 * (y + turn * x)]];
            lines.soft_extend([0.55, -0.55].map(barb));
        }
    }
    canvas.stroke(&lines, 3.6, WHITE);
    canvas.stroke(&lines, 1.8, BLUE);
}

fn draw_leaps(canvas: &mut Canvas, lines: &[[Pixel; 2]], width: f64) {
    canvas.stroke(lines, width + 2.4, INK);
    canvas.stroke(lines, width, ORANGE);
}

/// An arrow that bends to the side of `towards`, and whose tip stops `clearance` short of the end.
fn arc([from, to]: [Pixel; 2], towards: Pixel, clearance: f64, width: f64) -> Vec<[Pixel; 2]> {
    const PIECES: u32 = 24;
    let length = distance(from, to);
    let [x, y] = between(from, to, 0.5);
    let side = (towards[0] - x) * (to[1] - from[1]) - (towards[1] - y) * (to[0] - from[0]);
    let bend = ((0.25 * length).min(44.0) / length).copysign(side);
    let pull = [x + bend * (to[1] - from[1]), y - bend * (to[0] - from[0])];
    let last = (1.0 - clearance / length).max(0.75);
    let at = |piece: u32| {
        let share = last * f64::from(piece) / f64::from(PIECES);
        between(between(from, pull, share), between(pull, to, share), share)
    };
    let mut lines = Vec::from_iter((0..PIECES).map(|piece| [at(piece), at(piece + 1)]));
    let (tip, before) = (at(PIECES), at(PIECES - 1));
    let [x, y] = [0, 1].map(|axis| (before[axis] - tip[axis]) / distance(tip, before) * 2.6 * width);
    lines.extend([0.55, -0.55].map(|turn| [tip, [tip[0] + x - turn * y, tip[1] + y + turn * x]]));
    lines
}
