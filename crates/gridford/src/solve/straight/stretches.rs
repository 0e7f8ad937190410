//! Replaces the even stretches of a route by digital straight lines.
//!
//! A stretch is *even* if it is free, or if it is made of two neighbouring moves that each keep their price. The line
//! between its ends has the same moves in another order, so it is as good if none of its steps costs more. Where one
//! does, the stretch is cut at the first place where the route touches an obstacle, as a string would bend there.
//!
//! A line is given up at its first bad step, and a turn round an obstacle is told by one look. So time is near
//! O(length).

use super::line::{DigitalLine, moved, offset_of};
use crate::cell::{Cell, Offset, Shape};
use crate::grid::Moves;
use crate::runtime::interrupt::Meter;
use crate::runtime::soft::{self, Grow};

/// A price is known only as the difference of two values, so it is in doubt by this share of them.
const ROUNDING: f64 = 2.0 * f64::EPSILON;

pub(in crate::solve) struct Steps<A> {
    pub shape: Shape,
    pub moves: Moves,
    /// The value after the move of some number, from a cell and its value, if the move can be made.
    pub arrival: A,
}

/// The numbers of the moves to take from `start`, in place of the `old`. `value` gives that after so many of those.
pub(in crate::solve) fn straight_moves(
    steps: &Steps<impl Fn(Cell, usize, f64) -> Option<f64>>,
    start: Cell,
    old: &[u8],
    value: impl Fn(usize) -> f64,
) -> Vec<u8> {
    let here = Waypoint { at: 0, place: (start.row as isize, start.col as isize) };
    let new = soft::with_capacity(old.len());
    let mut straightener = Straightener { steps, old, value, here, new, meter: Meter::default() };
    while straightener.here.at < old.len() {
        straightener.next_stretch();
    }
    straightener.new
}

/// A cell of the old route. On a grid that wraps, its column counts on past the sides.
#[derive(Clone, Copy)]
struct Waypoint {
    at: usize,
    place: Offset,
}

struct EvenStretch {
    end: Waypoint,
    /// Where its last run of one move begins.
    last_turn: usize,
    moves: [u8; 2],
    prices: [f64; 2],
}

impl EvenStretch {
    #[inline(always)]
    fn price_of(&self, by: u8) -> f64 {
        self.prices[usize::from(by != self.moves[0])]
    }
}

struct Straightener<'s, A, V> {
    steps: &'s Steps<A>,
    old: &'s [u8],
    value: V,
    /// The `new` moves lead this far.
    here: Waypoint,
    new: Vec<u8>,
    meter: Meter,
}

impl<A: Fn(Cell, usize, f64) -> Option<f64>, V: Fn(usize) -> f64> Straightener<'_, A, V> {
    /// It leaves what it has not changed of the last run, which may be part of the stretch that follows too.
    fn next_stretch(&mut self) {
        let stretch = self.even_stretch();
        if stretch.last_turn == self.here.at {
            return self.keep_until(stretch.end.at);
        }
        let (mut turn, mut contact) = (self.here, None);
        while self.here.at < stretch.last_turn {
            if turn.at <= self.here.at {
                let run = self.old[self.here.at..].iter().take_while(|&&by| by == self.old[self.here.at]);
                turn = self.stop(self.here.at + run.count());
                if self.is_tight(&stretch, turn) {
                    self.keep_until(turn.at);
                    continue;
                }
            }
            contact = contact.filter(|contact: &Waypoint| contact.at > self.here.at);
            self.next_line(&stretch, turn.at, &mut contact);
        }
        while self.here.at > stretch.last_turn
            && let Some(by) = self.new.pop_if(|by| *by == self.old[stretch.last_turn])
        {
            self.here = Waypoint { at: self.here.at - 1, place: moved(self.here.place, by, -1) };
        }
    }

    fn even_stretch(&mut self) -> EvenStretch {
        let (first, price) = (self.old[self.here.at], self.price(self.here.at));
        let mut stretch =
            EvenStretch { end: self.here, last_turn: self.here.at, moves: [first; 2], prices: [price; 2] };
        let (is_free, mut last) = (price == 0.0, first);
        for (at, &by) in self.old.iter().enumerate().skip(self.here.at) {
            self.meter.count(1);
            if !is_free && !stretch.moves.contains(&by) {
                if stretch.moves[1] != first || !DigitalLine::mixes(self.steps.moves, first, by) {
                    break;
                }
                (stretch.moves[1], stretch.prices[1]) = (by, self.price(at));
            }
            if (self.price(at) - stretch.price_of(by)).abs() > ROUNDING * (self.value)(at + 1) {
                break;
            }
            if std::mem::replace(&mut last, by) != by {
                stretch.last_turn = at;
            }
            stretch.end = Waypoint { at: at + 1, place: moved(stretch.end.place, by, 1) };
        }
        let doubt = ROUNDING * (self.value)(stretch.end.at);
        EvenStretch { prices: stretch.prices.map(|price| price + doubt), ..stretch }
    }

    /// Whether the two moves at a turn cannot change places.
    fn is_tight(&self, stretch: &EvenStretch, turn: Waypoint) -> bool {
        let (before, after) = (self.old[turn.at - 1], self.old[turn.at]);
        DigitalLine::mixes(self.steps.moves, before, after)
            && self.step(stretch, moved(turn.place, before, -1), after, (self.value)(turn.at - 1)).is_none()
    }

    /// Goes straight to the stretch's end, or else to the next `contact`, or else as far as the line got. Up to the
    /// `turn`, the old route is straight.
    fn next_line(&mut self, stretch: &EvenStretch, turn: usize, contact: &mut Option<Waypoint>) {
        let mut end = stretch.end;
        while end.at > turn {
            let line = DigitalLine::new(self.steps.moves, between(self.here.place, end.place));
            let Err(taken) = self.take(stretch, line) else { return self.here = end };
            end = match *contact.get_or_insert_with(|| self.first_contact(stretch, line)) {
                contact if contact.at < end.at => contact,
                // A door is entered squarely.
                contact if contact.at <= end.at + 1 && contact.at < stretch.end.at => self.stop(end.at - 1),
                // Each try is shorter by a quarter, so that all take no longer than four of the first.
                _ => self.stop(self.here.at + (taken + 1).min((end.at - self.here.at) * 3 / 4)),
            };
        }
        self.keep_until(end.at);
    }

    /// Adds the line's moves, or tells how many could be made.
    fn take(&mut self, stretch: &EvenStretch, line: DigitalLine) -> Result<(), usize> {
        let (before, mut place, mut value) = (self.new.len(), self.here.place, (self.value)(self.here.at));
        for (taken, by) in line.steps().enumerate() {
            self.meter.count(1);
            let Some(next) = self.step(stretch, place, by, value) else {
                self.new.truncate(before);
                return Err(taken);
            };
            (place, value) = (moved(place, by, 1), next);
            self.new.soft_push(by);
        }
        Ok(())
    }

    /// The first stop ahead that has an obstacle on the side of the `line` to the stretch's end, or else that end.
    /// Along a wall that leads away from the line, it is the last.
    fn first_contact(&mut self, stretch: &EvenStretch, line: DigitalLine) -> Waypoint {
        let whole = between(self.here.place, stretch.end.place);
        let aside = |(down, right): Offset| whole.0 as i64 * right as i64 - whole.1 as i64 * down as i64;
        let (mut stop, mut contact, mut farthest) = (self.stop(self.here.at + 1), None, -1);
        while stop.at < stretch.end.at {
            self.meter.count(1);
            let ([one, other], off) = (line.moves, aside(between(self.here.place, stop.place)));
            let (outward, inward) =
                if (aside(offset_of(one)) > 0) == (off > 0) { (one, other) } else { (other, one) };
            let next = Waypoint { at: stop.at + 1, place: moved(stop.place, self.old[stop.at], 1) };
            // The move that the route does not make here, into it or out of it on that side.
            let (from, by) = match self.old[stop.at] == inward {
                true => (moved(next.place, outward, -1), outward),
                false => (stop.place, inward),
            };
            if off.abs() > farthest && self.step(stretch, from, by, (self.value)(stop.at)).is_none() {
                (contact, farthest) = (Some(stop), off.abs());
            } else if contact.is_some() {
                break;
            }
            stop = next;
        }
        contact.unwrap_or(stop)
    }

    /// The value after a step, if it costs no more than its move does in the stretch.
    #[inline(always)]
    fn step(&self, stretch: &EvenStretch, from: Offset, by: u8, value: f64) -> Option<f64> {
        let from = self.steps.shape.shifted(Cell { row: 0, col: 0 }, from)?;
        let next = (self.steps.arrival)(from, by.into(), value)?;
        (next - value <= stretch.price_of(by)).then_some(next)
    }

    #[inline(always)]
    fn price(&self, at: usize) -> f64 {
        (self.value)(at + 1) - (self.value)(at)
    }

    fn stop(&self, at: usize) -> Waypoint {
        Waypoint {
            at,
            place: self.old[self.here.at..at].iter().fold(self.here.place, |place, &by| moved(place, by, 1)),
        }
    }

    fn keep_until(&mut self, at: usize) {
        self.new.soft_reserve(at - self.here.at);
        self.new.extend_from_slice(&self.old[self.here.at..at]);
        self.here = self.stop(at);
    }
}

fn between(from: Offset, to: Offset) -> Offset {
    (to.0 - from.0, to.1 - from.1)
}
