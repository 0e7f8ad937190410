//! Teleports to every cell of a product, with no factorising.
//!
//! All the cells of one product are reached together, so the search runs over products. A counting sort groups
//! the cells, each with its number beside it, so that a visit to a product reads memory in two places only.
//!
//! Time is O(cells).

use std::sync::OnceLock;

use super::Searched;
use crate::grid::Grid;
use crate::solve::{UNREACHED, memory};

/// Stands for the cell of an entry that is NoData.
const NODATA: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
struct Entry {
    cell: u32,
    /// The product that the cell leads to, or 0 for none.
    leads_to: u32,
}

/// The cells, by product.
pub(crate) struct Groups {
    /// Where each product's entries begin.
    firsts: Vec<u32>,
    entries: Vec<Entry>,
}

/// A teleport that the search took.
#[derive(Clone, Copy)]
struct Hop {
    from: u32,
    to_product: u32,
    /// The hop that reached `from`, unless that is a start.
    after: Option<u32>,
    count: i32,
}

pub(super) struct Search<'a> {
    grid: &'a Grid<'a>,
    starts: &'a [usize],
    /// In the order taken. It is also the search's queue.
    hops: Vec<Hop>,
    goal: Option<(usize, Option<u32>)>,
}

pub(super) fn search<'a>(
    grid: &'a Grid,
    groups: &OnceLock<Groups>,
    starts: &'a [usize],
    max: i32,
    is_goal: impl Fn(usize) -> bool,
) -> Search<'a> {
    let starts = if max < 0 { &[] } else { starts };
    let goal = starts.iter().find(|&&start| is_goal(start)).map(|&start| (start, None));
    let mut search = Search { grid, starts, hops: Vec::new(), goal };
    if goal.is_none() && max > 0 {
        search.goal = search.run(groups.get_or_init(|| group_by_product(grid)), max, is_goal);
    }
    search
}

impl Search<'_> {
    fn run(
        &mut self,
        groups: &Groups,
        max: i32,
        is_goal: impl Fn(usize) -> bool,
    ) -> Option<(usize, Option<u32>)> {
        let Groups { firsts, entries } = groups;
        // One bit for each product, which stays in the cache.
        let mut reached = vec![0_u8; firsts.len().div_ceil(8)];
        let hops = &mut self.hops;
        let mut take = |hop: Hop, hops: &mut Vec<Hop>| {
            let (byte, bit) = (&mut reached[hop.to_product as usize / 8], 1 << (hop.to_product % 8));
            if *byte & bit == 0 {
                *byte |= bit;
                hops.push(hop);
            }
        };
        for &start in self.starts {
            let to_product = as_product(self.grid.value(start), entries.len());
            take(Hop { from: start as u32, to_product, after: None, count: 1 }, hops);
        }
        let mut next = 0;
        while let Some(&Hop { to_product, count, .. }) = hops.get(next) {
            let [first, end] = [to_product, to_product + 1].map(|product| firsts[product as usize]);
            let after = Some(next as u32);
            for entry in entries[first as usize..end as usize].iter().filter(|entry| entry.cell != NODATA) {
                if is_goal(entry.cell as usize) {
                    return Some((entry.cell as usize, after));
                }
                if count < max {
                    let hop = Hop { from: entry.cell, to_product: entry.leads_to, after, count: count + 1 };
                    take(hop, hops);
                }
            }
            next += 1;
        }
        None
    }
}

/// Product 0 has no cells, so it serves for every number that leads nowhere.
#[inline(always)]
fn as_product(number: f64, cells: usize) -> u32 {
    let product = number as u32;
    if product as usize <= cells { product } else { 0 }
}

fn group_by_product(grid: &Grid) -> Groups {
    let shape = grid.shape();
    let mut firsts = memory::filled(shape.cells() + 2, 0_u32);
    for row in 1..=shape.rows {
        firsts[row..].iter_mut().step_by(row).take(shape.cols).for_each(|size| *size += 1);
    }
    // Each word now becomes its group's end, and is counted down to its beginning as the group fills.
    let mut total = 0;
    for first in &mut firsts {
        total += *first;
        *first = total;
    }
    let mut entries = memory::filled(shape.cells(), Entry::default());
    let mut numbers = vec![0.0_f64; shape.cols];
    for row in 0..shape.rows {
        grid.read(row * shape.cols, &mut numbers);
        for (col, &number) in numbers.iter().enumerate() {
            let first = &mut firsts[(row + 1) * (col + 1)];
            *first -= 1;
            let cell = if number.is_nan() { NODATA } else { (row * shape.cols + col) as u32 };
            entries[*first as usize] = Entry { cell, leads_to: as_product(number, shape.cells()) };
        }
    }
    Groups { firsts, entries }
}

impl Searched for Search<'_> {
    fn counts(self) -> Vec<i32> {
        let shape = self.grid.shape();
        let mut of_product = memory::filled(shape.cells() + 1, UNREACHED);
        self.hops.iter().for_each(|hop| of_product[hop.to_product as usize] = hop.count);
        let mut counts = memory::with_room(shape.cells());
        let mut numbers = vec![0.0_f64; shape.cols];
        for row in 0..shape.rows {
            self.grid.read(row * shape.cols, &mut numbers);
            let in_row = numbers.iter().zip(of_product[row + 1..].iter().step_by(row + 1));
            counts.extend(in_row.map(|(number, &count)| if number.is_nan() { UNREACHED } else { count }));
        }
        self.starts.iter().for_each(|&start| counts[start] = 0);
        counts
    }

    fn back_from_goal(&self) -> Option<Vec<usize>> {
        let before = |&(_, hop): &(usize, Option<u32>)| {
            let hop = self.hops[hop? as usize];
            Some((hop.from as usize, hop.after))
        };
        Some(std::iter::successors(Some(self.goal?), before).map(|(cell, _)| cell).collect())
    }
}
