//! Pulls a track of many legs into one of few.
//!
//! A change drops a waypoint, moves it so that its two legs are shorter, or puts one in the place of two. It is kept if
//! the traveller is still in time at the next waypoint. At first, that means no later than before, which gives a taut
//! track. Then it means in time for a slightly later arrival, which is spent on having fewer legs.
//!
//! Waypoints are dropped in alternate turns, so legs double, and time is O(length × log length × tides).

use super::timing::{Deadline, Halt, ROUNDING, TimedLeg, Track};
use crate::cell::{Cell, Offset};
use crate::grid::Moves;
use crate::rules::LegRule;
use crate::runtime::interrupt;
use crate::runtime::soft;

/// Each change lets those beside it go further. Few tracks gain from more rounds of them than this.
const ROUNDS: usize = 8;
/// By how many cells a waypoint is moved at a time, and how often at most.
const STRIDES: [isize; 4] = [8, 4, 2, 1];
const MOST_STRIDES: usize = 4;
/// A waypoint that replaces two is sought within this many cells of where it would be best.
const NEARBY: isize = 2;
/// The two legs that replace three may be longer than those by this share.
const DETOUR: f64 = 0.05;

#[derive(Clone, Copy)]
enum Edit {
    Drop,
    Move,
    Merge,
}

/// The result arrives no later than `track`, but for rounding. To save legs, it may be later than the taut track by a
/// `share` of the time under way.
pub(super) fn pulled(rule: &LegRule, mut track: Track, share: f64) -> Track {
    let in_steps = track.arrives;
    // No leg is saved by lying aground at the start until a later tide.
    track.moorings.truncate(track.first_mooring().map_or(usize::MAX, |first| first + 1));
    improve(rule, &mut track, None, Edit::Move);
    let under_way: f64 = track.legs.iter().map(|leg| leg.duration).sum();
    let by = (track.arrives + share * under_way).min(in_steps).max(track.arrives);
    improve(rule, &mut track, Some(by), Edit::Merge);
    improve(rule, &mut track, None, Edit::Move);
    track
}

fn improve(rule: &LegRule, track: &mut Track, by: Option<f64>, change: Edit) {
    for _ in 0..ROUNDS {
        let turns = 2 * track.legs.len().max(1).ilog2() + 2;
        (0..turns).find(|_| !pass(rule, track, by, Edit::Drop));
        if !pass(rule, track, by, change) {
            break;
        }
    }
}

/// Tries one change at each waypoint, and tells whether it made any. The track must then arrive `by` that time, or else
/// be nowhere later than it is.
fn pass(rule: &LegRule, track: &mut Track, by: Option<f64>, change: Edit) -> bool {
    let limit = by.unwrap_or(0.0).max(track.arrives);
    let (Some(deadlines), [first, _, ..]) = (track.deadlines(&track.moorings, limit), &track.legs[..]) else {
        return false;
    };
    let mut here =
        Standpoint { rule, from: track.start, halts: track.moorings.clone(), has_slack: by.is_some() };
    let (mut legs, mut has_changed) = (soft::with_capacity(track.legs.len()), false);
    // The leg in hand ends at the waypoint of this number, where the leg of that number begins.
    let (mut in_hand, mut at) = (Some(first.clone()), 1);
    while let Some(leg) = in_hand {
        interrupt::poll_at(at);
        let ahead = |count: usize| Some((track.legs.get(at + count)?.to, deadlines[at + count + 1]));
        let changed = match (change, ahead(0), ahead(1)) {
            (Edit::Drop, Some(end), _) => here.straight_to(end).map(|leg| (leg, None, 1)),
            (Edit::Move, Some(end), _) => here.moved(leg.to, end).map(|[one, other]| (one, Some(other), 1)),
            (Edit::Merge, Some((next, _)), Some(end)) => {
                here.merged([leg.to, next], end).map(|[one, other]| (one, Some(other), 2))
            }
            _ => None,
        };
        has_changed |= changed.is_some();
        let (done, next, replaced) = changed.unwrap_or((leg, None, 0));
        at += replaced;
        in_hand = next.or_else(|| {
            at += 1;
            track.legs.get(at - 1).cloned()
        });
        (here.from, here.halts) = (done.to, done.after(&here.halts));
        legs.push(done);
    }
    // Where a cell closes at the very moment, rounding can undo a change.
    let changed = has_changed.then(|| Track::new(track.start, track.moorings.clone(), legs)).flatten();
    changed.filter(|it| it.arrives <= limit * (1.0 + 4.0 * ROUNDING)).map(|it| *track = it).is_some()
}

/// The waypoint from which changes are tried, and the halts there.
struct Standpoint<'p> {
    rule: &'p LegRule<'p>,
    from: Cell,
    halts: Vec<Halt>,
    has_slack: bool,
}

impl Standpoint<'_> {
    fn is_in_time(&self, halts: &[Halt], Deadline { halt, latest }: Deadline) -> bool {
        let by = (1.0 + ROUNDING) * if self.has_slack { latest } else { halt.arrives };
        halts.iter().any(|it| it.closes == halt.closes && it.arrives <= by)
    }

    fn straight_to(&self, (to, deadline): (Cell, Deadline)) -> Option<TimedLeg> {
        TimedLeg::new(self.rule, [self.from, to])
            .filter(|leg| self.is_in_time(&leg.after(&self.halts), deadline))
    }

    fn by_way_of(&self, waypoint: Cell, (to, deadline): (Cell, Deadline)) -> Option<[TimedLeg; 2]> {
        let legs =
            [TimedLeg::new(self.rule, [self.from, waypoint])?, TimedLeg::new(self.rule, [waypoint, to])?];
        self.is_in_time(&legs[1].after(&legs[0].after(&self.halts)), deadline).then_some(legs)
    }

    /// The rough length of the legs through these waypoints.
    fn length(&self, waypoints: &[Cell]) -> f64 {
        let starts = std::iter::once(&self.from).chain(waypoints);
        starts.zip(waypoints).map(|(&from, &to)| self.rule.length([from, to], self.from)).sum()
    }

    /// The shortest way by one of `cells` that is shorter than `most`, and in time.
    fn shortest(
        &self,
        cells: impl Iterator<Item = Cell>,
        end: (Cell, Deadline),
        most: f64,
    ) -> Option<[TimedLeg; 2]> {
        let mut ways =
            Vec::from_iter(cells.map(|cell| (self.length(&[cell, end.0]), cell)).filter(|it| it.0 < most));
        ways.sort_by(|a, b| a.0.total_cmp(&b.0));
        ways.dedup();
        ways.into_iter().find_map(|(_, cell)| self.by_way_of(cell, end))
    }

    /// A compass search (Kolda, Lewis and Torczon 2003).
    fn moved(&self, mut waypoint: Cell, end: (Cell, Deadline)) -> Option<[TimedLeg; 2]> {
        let (shape, mut best) = (self.rule.grid.shape(), None);
        for stride in STRIDES {
            for _ in 0..MOST_STRIDES {
                let around = Moves::Eight.offsets().iter();
                let around = around
                    .filter_map(|(down, right)| shape.shifted(waypoint, (down * stride, right * stride)));
                let most = self.length(&[waypoint, end.0]) * (1.0 - ROUNDING);
                let Some(legs) = self.shortest(around, end, most) else { break };
                (waypoint, best) = (legs[0].to, Some(legs));
            }
        }
        best
    }

    /// Round a headland, the place is where the outer legs would meet. Elsewhere it is between the two.
    fn merged(&self, [one, other]: [Cell; 2], end: (Cell, Deadline)) -> Option<[TimedLeg; 2]> {
        let from_here =
            |cell: Cell| [cell.row as f64 - self.from.row as f64, cell.col as f64 - self.from.col as f64];
        let [first, second, last] = [one, other, end.0].map(from_here);
        let across = |[down, right]: [f64; 2]| down * (last[1] - second[1]) - right * (last[0] - second[0]);
        let meeting = first.map(|at| at * across(second) / across(first));
        let centres = [meeting, first, second, [0, 1].map(|axis| first[axis].midpoint(second[axis]))];
        let nearby = |[down, right]: [f64; 2]| {
            let span =
                |at: f64| (-NEARBY..=NEARBY).map(move |more| (at.round() as isize).saturating_add(more));
            span(down).flat_map(move |down| span(right).map(move |right| -> Offset { (down, right) }))
        };
        let cells = centres
            .into_iter()
            .flat_map(nearby)
            .filter_map(|it| self.rule.grid.shape().shifted(self.from, it));
        self.shortest(cells, end, (1.0 + DETOUR) * self.length(&[one, other, end.0]))
    }
}
