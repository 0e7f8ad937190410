//! The fewest jumps, one count at a time, on blocks of bits.
//!
//! The cells of one count are the frontier. The next frontier is the unreached ground in reach of it, and all
//! that can be walked to from there. Only the blocks near the frontier are touched. `near` finds the landings
//! of short jumps, and `far` those of long ones at a cost that does not grow with the gap.
//!
//! Time is O(cells) for any gap: a block takes part in a few counts for each cell that it holds, at worst.

mod blocks;
mod far;
mod footprint;
mod front;
mod near;
mod route;

use fearless_simd::{Simd, dispatch};

use super::{Solver, UNREACHED, max_count, vector};
use crate::answer::{FieldValues, Route};
use crate::rules::{Jump, Task};
use blocks::{Bits, Layout, Plane};
use far::Far;
use footprint::Footprint;
use front::Front;
use near::Near;

/// A search that is over.
struct Counted {
    layout: Layout,
    counts: Vec<i32>,
    /// The starts, and the cells that are in reach of one with a lower count.
    landed: Plane,
    /// The count of the first goal reached.
    at_goal: Option<i32>,
}

impl Solver for Jump<'_> {
    fn whole_field(&self, task: &Task) -> FieldValues {
        FieldValues::I32(count(self, task, &[]).counts)
    }

    fn best_value(&self, task: &Task, goals: &[usize]) -> Option<f64> {
        count(self, task, goals).at_goal.map(f64::from)
    }

    fn best_route(&self, task: &Task, goals: &[usize]) -> Route {
        route::trace(self, &count(self, task, goals), goals)
    }
}

fn count(rule: &Jump, task: &Task, goals: &[usize]) -> Counted {
    dispatch!(vector::level(), simd => count_with(simd, rule, task, goals))
}

#[inline(always)]
fn count_with<S: Simd>(simd: S, rule: &Jump, task: &Task, goals: &[usize]) -> Counted {
    let shape = rule.grid.shape();
    let layout = Layout::new(shape);
    let footprint = Footprint::new(rule);
    let mut near = Near::new(layout, &footprint);
    let mut far: Vec<Far> = match near {
        Some(_) => Vec::new(),
        None => footprint.convex_parts().iter().map(|part| Far::new(layout, part)).collect(),
    };
    let goals = Plane::of_cells(layout, goals);
    let mut front = Front::new(layout, rule);
    let mut counted =
        Counted { layout, counts: vec![UNREACHED; shape.cells()], landed: Plane::new(layout), at_goal: None };

    let mut landings: Vec<(usize, Bits)> = Plane::of_cells(layout, &task.starts).blocks_in_use();
    for count in 0..=max_count(task) {
        front.advance(simd, &landings);
        for (block, bits) in landings.drain(..) {
            counted.landed.add(block, &bits);
        }
        for &block in front.blocks() {
            let fresh = front.fresh().block(block);
            layout.write(simd, block, fresh, count, &mut counted.counts);
            if goals.meets(block, fresh) {
                counted.at_goal = Some(count);
            }
        }
        if counted.at_goal.is_some() || front.blocks().is_empty() {
            break;
        }
        if let Some(near) = &mut near {
            near.find_landings(simd, &front, &mut landings);
        }
        for far in &mut far {
            far.find_landings(simd, &front, &mut landings);
        }
    }
    counted
}
