//! Pulls a route of eight moves taut.
//!
//! Each change replaces one corner by none, by the corners of the obstacles that hold it out, or by a point nearby, or it
//! bends a long segment in the middle. It is kept only if the line stays legal and gets no dearer. Among barriers on even
//! ground, the end is the shortest line that passes each on the same side. Elsewhere it is one that no such change improves.
//!
//! Corners are dropped in alternate turns, so segments double, and time is O(length × log length).

use super::hull::hull;
use crate::answer::Route;
use crate::cell::Cell;
use crate::rules::Cost;
use crate::rules::any_angle::{HALF, Segment, UNIT, Vertex, centre_of};
use crate::runtime::interrupt::Meter;
use crate::runtime::soft::{self, Grow};

/// The share by which the same cost can differ, if it is summed in other parts.
const ROUNDING: f64 = 1e-12;
/// A corner is moved only to gain this share of what its two segments cost.
const WORTH_A_MOVE: f64 = 1e-4;
/// How far a corner is moved at a time, and how often at most.
const MOVES: [(i64, usize); 3] = [(2 * UNIT, 8), (HALF, 3), (UNIT / 8, 3)];
/// Each change lets those beside it go further. Few lines need more than five rounds of them.
const ROUNDS: usize = 24;
/// A shorter segment than this is not bent.
const WORTH_A_SPLIT: i64 = 16 * UNIT;

#[derive(Clone, Copy)]
enum Change {
    Drop,
    Wrap,
    Move,
}

#[derive(Clone, Copy)]
struct Bend {
    at: Vertex,
    /// Of the segment that ends here.
    price: f64,
    /// Whether each change has been tried, since the corner or one beside it last changed.
    is_tried: [bool; 3],
}

impl Bend {
    fn new(at: Vertex, price: f64) -> Self {
        Self { at, price, is_tried: [false; 3] }
    }
}

impl Cost<'_> {
    /// The line that a route of eight moves makes, if it is pulled taut. There is none if its cost overflows.
    pub(crate) fn pulled_taut(&self, cells: &[Cell]) -> Option<Route> {
        self.route_along(&pulled(self, &centres(self, cells)))
    }

    /// The field may favour the wrong side of an obstacle by a little, so the route of eight moves is tried too.
    pub(super) fn best_line(&self, traced: &Route, by_eight_moves: &Route) -> Route {
        let others = (by_eight_moves.cells != traced.cells).then_some(by_eight_moves);
        let lines = [traced].into_iter().chain(others).filter_map(|route| self.pulled_taut(&route.cells));
        lines.reduce(|best, other| if other.value < best.value { other } else { best }).unwrap_or_default()
    }
}

/// The centres of a route's cells, with the columns counted on past any seam.
fn centres(rule: &Cost, cells: &[Cell]) -> Vec<Vertex> {
    let mut at = cells.first().map_or([0; 2], |&start| centre_of(start));
    let further = cells.windows(2).map(|step| {
        // On a narrow grid that wraps, several moves join the same two cells.
        let moves = rule
            .moves
            .offsets()
            .iter()
            .filter(|&&offset| rule.grid.shape().shifted(step[0], offset) == Some(step[1]));
        let price = |&offset| {
            rule.step(step[0], offset).map_or(f64::INFINITY, |it| it.1 + rule.toll(step[0], offset))
        };
        let (down, right) =
            *moves.min_by(|a, b| price(*a).total_cmp(&price(*b))).expect("a route is made of moves");
        at = [at[0] + down as i64 * UNIT, at[1] + right as i64 * UNIT];
        at
    });
    soft::collect(cells.first().map(|&start| centre_of(start)).into_iter().chain(further))
}

/// A line between the same two ends, which is legal if this one is, and no dearer.
fn pulled(rule: &Cost, corners: &[Vertex]) -> Vec<Vertex> {
    let mut puller = Puller { rule, meter: Meter::default() };
    let price = |at: usize| puller.price(corners[at.saturating_sub(1)], corners[at]);
    let mut line = soft::collect(
        corners.iter().zip((0..corners.len()).map(price)).map(|(&at, price)| Bend::new(at, price)),
    );
    for _ in 0..ROUNDS {
        let turns = 2 * line.len().max(1).ilog2() + 2;
        (0..turns).find(|_| !puller.pass(&mut line, Change::Drop));
        if !puller.pass(&mut line, Change::Wrap)
            && !puller.pass(&mut line, Change::Move)
            && !puller.split(&mut line)
        {
            break;
        }
    }
    soft::collect(line.iter().map(|bend| bend.at))
}

struct Puller<'p> {
    rule: &'p Cost<'p>,
    meter: Meter,
}

impl Puller<'_> {
    fn price(&mut self, from: Vertex, to: Vertex) -> f64 {
        let segment = Segment { from, to };
        self.meter
            .count(1 + segment.delta().map(|delta| (delta.abs() / UNIT) as usize).iter().sum::<usize>());
        self.rule.price_of(segment)
    }

    /// Tries one change at each corner, and tells whether it made any.
    fn pass(&mut self, line: &mut Vec<Bend>, change: Change) -> bool {
        let old = std::mem::replace(line, soft::with_capacity(line.len()));
        let (mut rest, mut has_changed) = (old.into_iter().peekable(), false);
        line.extend(rest.next());
        while let Some(mut bend) = rest.next() {
            let is_due = !std::mem::replace(&mut bend.is_tried[change as usize], true);
            let ends = line.last_mut().zip(rest.peek_mut()).filter(|_| is_due);
            let Some((before, after)) = ends else {
                line.soft_push(bend);
                continue;
            };
            let Some(mut bends) =
                self.changed(change, [before.at, bend.at, after.at], bend.price + after.price)
            else {
                line.soft_push(bend);
                continue;
            };
            (has_changed, before.is_tried) = (true, [false; 3]);
            *after = bends.pop().expect("the last is the far end");
            line.soft_extend(bends);
            if matches!(change, Change::Drop) {
                line.soft_extend(rest.next());
            }
        }
        has_changed
    }

    /// What follows `from` in place of `corner` and `to`, which now cost `price`.
    fn changed(&mut self, change: Change, [from, corner, to]: [Vertex; 3], price: f64) -> Option<Vec<Bend>> {
        match change {
            Change::Drop => self.by_way_of(from, &[to], price * (1.0 + ROUNDING)),
            Change::Wrap => {
                let mut way = hull(self.rule, [from, corner, to]);
                (!way.is_empty() && way != [corner]).then_some(())?;
                way.push(to);
                self.by_way_of(from, &way, price * (1.0 - ROUNDING))
            }
            Change::Move => self.moved([from, corner, to], price),
        }
    }

    /// Bends each long segment that a bend makes cheaper, as it does near a pole, and tells whether there was any.
    fn split(&mut self, line: &mut Vec<Bend>) -> bool {
        let old = std::mem::replace(line, soft::with_capacity(line.len()));
        line.extend(old.first().copied());
        for pair in old.windows(2) {
            let (from, to) = (pair[0].at, pair[1].at);
            let delta = Segment { from, to }.delta();
            let is_long = delta.iter().any(|delta| delta.abs() >= WORTH_A_SPLIT);
            // Any line may turn at a cell's centre.
            let middle = [0, 1].map(|axis| (from[axis] + delta[axis] / 2 + HALF).div_euclid(UNIT) * UNIT);
            match is_long.then(|| self.moved([from, middle, to], pair[1].price)).flatten() {
                Some(halves) => line.soft_extend(halves),
                None => line.soft_push(pair[1]),
            }
        }
        line.len() > old.len()
    }

    /// The line from `from` through `way`, if it is legal and costs no more than `most`.
    fn by_way_of(&mut self, from: Vertex, way: &[Vertex], most: f64) -> Option<Vec<Bend>> {
        let segments = || std::iter::once(&from).chain(way).zip(way).map(|(&from, &to)| Segment { from, to });
        way.iter().all(|&corner| self.rule.can_turn_at(corner)).then_some(())?;
        let (mut bends, mut sum) = (Vec::new(), 0.0);
        for Segment { from, to } in segments() {
            bends.soft_push(Bend::new(to, self.price(from, to)));
            sum += bends[bends.len() - 1].price;
            (sum <= most && sum.is_finite()).then_some(())?;
        }
        segments().all(|segment| self.rule.allows(segment)).then_some(bends)
    }

    /// A compass search (Kolda, Lewis and Torczon 2003) along rows and columns, as the borders of cells run.
    fn moved(&mut self, [from, mut corner, to]: [Vertex; 3], mut price: f64) -> Option<Vec<Bend>> {
        let mut best = None;
        for (length, most) in MOVES {
            for axis in [0, 1] {
                for way in [length, -length] {
                    let before = price;
                    for _ in 0..most {
                        let mut next = corner;
                        next[axis] += way;
                        // It stops short of a border.
                        next[axis] -= way.signum() * i64::from(next[axis].rem_euclid(UNIT) == HALF);
                        let bends = self.by_way_of(from, &[next, to], price * (1.0 - WORTH_A_MOVE));
                        let Some(bends) = bends.filter(|_| price > 0.0) else { break };
                        (corner, price) = (next, bends[0].price + bends[1].price);
                        best = Some(bends);
                    }
                    if price < before {
                        break;
                    }
                }
            }
        }
        best
    }
}
