//! Nearest starts at any angle, from a field that is solved.
//!
//! Cells are taken from the lowest value up, and each hands its claim on by every step and ray that is exact. Time is
//! O(cells × log cells), for the sort.

use std::cmp::Reverse;

use fearless_simd::{Simd, dispatch, f64x8, prelude::*};

use super::ring::RingSteps;
use super::ring_geometry::{DIAGONALS, PARTNERS};
use super::tables::TabledCost;
use crate::grid::NEIGHBOURS;
use crate::rules::NumberedStart;
use crate::rules::any_angle::Claim;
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
}

pub(super) fn nearest(cost: TabledCost, starts: &[NumberedStart], field: &[f64]) -> Vec<i32> {
    let (mut claims, is_final) = (soft::filled(field.len(), Claim::NONE), soft::zeros(field.len()));
    for start in starts.iter().rev().filter(|start| !field[start.cell].is_nan()) {
        claims[start.cell] = Claim::of_start(start.number);
    }
    let mut all = Allocation { cost, field, claims, is_final, stack: Vec::new() };
    dispatch!(vector::level(), simd => {
        let (mut steps, mut meter) = (RingSteps::new(simd, cost), Meter::default());
        for level in ascending(field).chunk_by(|a, b| a[..2] == b[..2]) {
            // Free steps hand claims on within a level. With the first claim on top, each cell takes only one.
            all.stack.soft_extend(level.iter().map(|reached| reached[2]));
            all.stack.sort_unstable_by_key(|&cell| Reverse(all.claims[cell as usize].rank()));
            while let Some(cell) = all.stack.pop() {
                meter.count(1);
                if !std::mem::replace(&mut all.is_final[cell as usize], true) {
                    all.hand_on(simd, &mut steps, cell as usize);
                }
            }
        }
    });
    soft::collect(all.claims.into_iter().map(|claim| claim.number))
}

impl Allocation<'_> {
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
            self.offer(own, index, neighbour(lane));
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
                                Claim::mean(claims, ray.shares.map(|it| it[at])),
                                index,
                                neighbour(lane),
                            );
                        }
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn offer(&mut self, claim: Claim, from: usize, to: usize) {
        if claim.rank() < self.claims[to].rank() {
            self.claims[to] = claim;
            self.stack.soft_extend((self.field[to] == self.field[from]).then_some(to as u32));
        }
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
