//! Nearest starts at any angle, from a field that is solved.
//!
//! Cells are taken from the lowest value up, and each hands its claim on by every step and ray that is exact. Time is
//! O(cells × log cells), for the sort.

use std::cmp::Reverse;

use fearless_simd::{Simd, dispatch, f64x8, prelude::*};

use super::ring::RingSteps;
use super::ring_geometry::{DIAGONALS, PARTNERS};
use super::tables::{TabledCost, TileTables};
use crate::grid::NEIGHBOURS;
use crate::rules::any_angle::Claim;
use crate::rules::{Cost, NumberedStart};
use crate::runtime::interrupt::{self, Meter};
use crate::runtime::soft::{self, Grow};
use crate::runtime::vector;
use crate::solve::ones;
use crate::solve::sweep::BATCH;

/// The two halves of a value's bits, by which values are ordered, and its cell.
type Reached = [u32; 3];

/// A sort cannot be interrupted, so none is of more cells than this.
const LONGEST_SORT: usize = if cfg!(test) { 50 } else { 1 << 20 };

struct Allocation<'a> {
    cost: TabledCost<'a>,
    field: &'a [f64],
    claims: Vec<Claim>,
    is_final: Vec<bool>,
    /// Cells of the present value that are still to be taken.
    stack: Vec<u32>,
    around: Option<Surroundings>,
}

/// What a window of a grid in chunks adds: cells whose claims come from outside, and are not to be changed.
struct Surroundings {
    is_given: Vec<bool>,
    /// Whether a cell hands its claim on to one that is not given.
    is_used: Vec<bool>,
    /// Whether an exact step stays within the present level.
    is_on_a_plateau: bool,
    plateaus: Vec<(f64, u64)>,
}

/// The claims of a window, and what they depend on.
pub struct WindowClaims {
    /// For each cell, the number of its start in the high half, or -1. Lower claims come first.
    pub claims: Vec<u64>,
    /// For each claim that was given, whether any other follows from it.
    pub are_used: Vec<bool>,
    /// At any angle, the value of each plateau, and a digest of the claims that enter it from starts and lower values.
    pub plateaus: Vec<(f64, u64)>,
}

pub(super) fn nearest(cost: TabledCost, starts: &[NumberedStart], field: &[f64]) -> Vec<i32> {
    let mut all = Allocation::new(cost, starts, field);
    all.run();
    soft::collect(all.claims.into_iter().map(|claim| claim.number))
}

/// Nearest starts where some cells' claims are `given`. One that is not yet known is [`Claim::NONE`].
pub(crate) fn claims_in_window(
    rule: &Cost,
    starts: &[NumberedStart],
    given: &[(usize, u64)],
    field: &[f64],
) -> WindowClaims {
    let tables = TileTables::default();
    let mut all = Allocation::new(TabledCost::new(rule, &tables), starts, field);
    let (mut is_given, is_used) = (soft::zeros(field.len()), soft::zeros(field.len()));
    for &(cell, claim) in given {
        (all.claims[cell], is_given[cell]) = (Claim::unpacked(claim), true);
    }
    all.around = Some(Surroundings { is_given, is_used, is_on_a_plateau: false, plateaus: Vec::new() });
    all.run();
    let Surroundings { is_used, plateaus, .. } = all.around.expect("it was just set");
    WindowClaims {
        claims: soft::collect(all.claims.into_iter().map(Claim::packed)),
        are_used: soft::collect(given.iter().map(|&(cell, _)| is_used[cell])),
        plateaus,
    }
}

impl Surroundings {
    /// It does not depend on the order of the cells.
    fn digest(&self, level: &[Reached], claims: &[Claim]) -> u64 {
        let mixed = |bits: u64| (bits ^ bits >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let cells = level.iter().map(|reached| reached[2] as usize).filter(|&cell| !self.is_given[cell]);
        cells.map(|cell| mixed(mixed(mixed(claims[cell].packed()) ^ cell as u64))).fold(0, u64::wrapping_add)
    }
}

impl<'a> Allocation<'a> {
    fn new(cost: TabledCost<'a>, starts: &[NumberedStart], field: &'a [f64]) -> Self {
        let (mut claims, is_final) = (soft::filled(field.len(), Claim::NONE), soft::zeros(field.len()));
        for start in starts.iter().rev().filter(|start| !field[start.cell].is_nan()) {
            claims[start.cell] = Claim::of_start(start.number);
        }
        Self { cost, field, claims, is_final, stack: Vec::new(), around: None }
    }

    fn run(&mut self) {
        dispatch!(vector::level(), simd => {
            let (mut steps, mut meter) = (RingSteps::new(simd, self.cost), Meter::default());
            for level in ascending(self.field).chunk_by(|a, b| a[..2] == b[..2]) {
                let digest = self.around.as_ref().map_or(0, |around| around.digest(level, &self.claims));
                // Free steps hand claims on within a level. With the first claim on top, each cell takes only one.
                self.stack.soft_extend(level.iter().map(|reached| reached[2]));
                self.stack.sort_unstable_by_key(|&cell| Reverse(self.claims[cell as usize].rank()));
                while let Some(cell) = self.stack.pop() {
                    meter.count(1);
                    if !std::mem::replace(&mut self.is_final[cell as usize], true) {
                        self.hand_on(simd, &mut steps, cell as usize);
                    }
                }
                if let Some(around) = &mut self.around && std::mem::take(&mut around.is_on_a_plateau) {
                    around.plateaus.soft_push((self.field[level[0][2] as usize], digest));
                }
            }
        });
    }

    #[inline(always)]
    fn hand_on<S: Simd>(&mut self, simd: S, steps: &mut RingSteps<S>, index: usize) {
        let (rule, shape) = (self.cost.rule, self.cost.rule.grid.shape());
        let (cell, own, mut arrivals) = (shape.cell(index), self.claims[index], [[0.0; 8]; BATCH]);
        steps.gather(&[cell], self.field);
        steps.step(&[cell], self.field[index], &mut arrivals);
        let known = steps.labels.around[0];
        let neighbour =
            |lane: usize| shape.index(shape.shifted(cell, NEIGHBOURS[lane]).expect("it is reached"));
        for lane in
            ones(f64x8::load_array(simd, arrivals[0]).simd_eq(f64x8::load_array(simd, known)).to_bitmask())
        {
            self.offer(own, [index; 2], neighbour(lane));
        }
        steps.triangles.price(
            rule,
            #[inline(always)]
            |ids, arrivals, rays| {
                let mut wanted = [f64::NAN; 8];
                wanted.iter_mut().zip(ids).for_each(|(value, id)| *value = known[usize::from(id.place)]);
                for (arrivals, ray) in arrivals.iter().zip(rays) {
                    for at in ones(arrivals.simd_eq(f64x8::load_array(simd, wanted)).to_bitmask()) {
                        let (lane, turn) = (usize::from(ids[at].place), usize::from(ids[at].turn));
                        let partner = neighbour(PARTNERS[turn][lane]);
                        // Otherwise the partner hands it on, in its own turn.
                        if self.is_final[partner] {
                            let mut claims = [own, self.claims[partner]];
                            claims.rotate_left((DIAGONALS >> lane & 1) as usize);
                            self.offer(
                                mean_or_guess(claims, ray.shares.map(|it| it[at])),
                                [index, partner],
                                neighbour(lane),
                            );
                        }
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn offer(&mut self, claim: Claim, [from, partner]: [usize; 2], to: usize) {
        if let Some(around) = &mut self.around {
            around.is_on_a_plateau |= self.field[to] == self.field[from];
            if around.is_given[to] {
                return;
            }
            (around.is_used[from], around.is_used[partner]) = (true, true);
        }
        if claim.rank() < self.claims[to].rank() {
            self.claims[to] = claim;
            self.stack.soft_extend((self.field[to] == self.field[from]).then_some(to as u32));
        }
    }
}

/// Away from the borders between starts, a claim that is not yet known will prove to be the same as the other.
#[inline(always)]
fn mean_or_guess(claims: [Claim; 2], shares: [f64; 2]) -> Claim {
    match claims {
        [unknown, known] | [known, unknown] if unknown.number < 0 => known,
        _ => Claim::mean(claims, shares),
    }
}

#[inline(never)]
fn ascending(field: &[f64]) -> Vec<Reached> {
    let mut reached = soft::with_capacity(field.iter().filter(|value| !value.is_nan()).count());
    let cells = (0..).zip(field).filter(|(_, value)| !value.is_nan());
    reached.extend(
        cells.map(|(cell, value)| [(value.to_bits() >> u32::BITS) as u32, value.to_bits() as u32, cell]),
    );
    sort(&mut reached);
    reached
}

fn sort(reached: &mut [Reached]) {
    let bits = |reached: &Reached| u64::from(reached[0]) << u32::BITS | u64::from(reached[1]);
    interrupt::poll();
    if reached.len() <= LONGEST_SORT {
        return reached.sort_unstable_by_key(bits);
    }
    let (lower, _, higher) = reached.select_nth_unstable_by_key(reached.len() / 2, bits);
    sort(lower);
    sort(higher);
}
