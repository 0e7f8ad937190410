//! The shapes of cells that vary all over a grid, as on a map of a continent.
//!
//! A step is measured at its midpoint, so it is as long one way as the other. Midpoints lie on a lattice of
//! half cells. A quadtree over the whole grid cuts that into *facets*, in each of which the shape is bilinear
//! to within a tolerance. A facet is cut into *zones* in which it is constant, so that searches seldom have
//! to measure again.
//!
//! Time and memory grow with how much the shapes vary, not with the cells. A part of a grid grows only those
//! branches that come near its rows, and they are the same to the bit as in the whole.

use std::fmt;
use std::ops::Range;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::moves::{MoveLengths, NEIGHBOURS};
use super::parallelogram::{Parallelogram, SizeBounds};
use crate::cell::{Cell, Offset, Shape};
use crate::runtime::interrupt::Meter;
use crate::runtime::soft::Grow;

/// The shares by which a facet may be off, and a zone from its facet. With rounding they stay well within
/// 0.5%.
const FACET_ERROR: f64 = 0.001;
const ZONE_ERROR: f64 = 0.002;

/// The whole grid is halved so many times in any case, since a few samples could fit by chance. Tests leave
/// that out, so that tiles lie within zones on their small grids too.
const FIRST_CUTS: u32 = if cfg!(test) { 0 } else { 3 };
/// At the edge of the world, fewer samples than this say too little of a facet.
const FEWEST_SAMPLES: usize = 4;

/// A row and a column, in half cells from the centre of the whole grid's first cell.
type Position = [usize; 2];

type Sampler = dyn Fn([f64; 2]) -> Option<[[f64; 2]; 2]> + Send + Sync + RefUnwindSafe;

/// What a lattice is made from.
#[derive(Clone)]
pub(super) struct CurvedSurface {
    pub sampler: Arc<Sampler>,
    pub whole: Shape,
    /// The rows that the grid at hand has of the whole, and its first column.
    pub rows: Range<usize>,
    pub first_col: usize,
    /// A part may have any number of columns.
    pub is_a_part: bool,
}

impl fmt::Debug for CurvedSurface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CurvedSurface").field("rows", &self.rows).finish_non_exhaustive()
    }
}

impl PartialEq for CurvedSurface {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.sampler, &other.sampler)
            && (&self.rows, self.first_col) == (&other.rows, other.first_col)
    }
}

impl CurvedSurface {
    fn sample(&self, half_cells: [f64; 2]) -> Option<Parallelogram> {
        Parallelogram::new((self.sampler)(half_cells.map(|at| 0.5 * at))?).rounded()
    }

    /// Without a lattice. It is `None` off the world.
    pub fn shape_of(&self, cell: Cell) -> Option<Parallelogram> {
        self.sample([self.rows.start + cell.row, self.first_col + cell.col].map(|at| 2.0 * at as f64))
    }
}

#[derive(Clone, Copy, Debug)]
struct Facet {
    /// Top left, top right, bottom left and bottom right.
    corners: [Parallelogram; 4],
    /// Its side is 2 to the power of the first, and a zone's to that of the second.
    level: u32,
    zone_level: u32,
}

impl Facet {
    fn even(shape: Parallelogram, level: u32) -> Self {
        Self { corners: [shape; 4], level, zone_level: level }
    }

    fn bilinear(corners: [Parallelogram; 4], level: u32) -> Self {
        let [a, b, c, d] = corners;
        let (mut error, mut zone_level) = (0.5 * a.error(d).max(b.error(c)), level);
        while error > ZONE_ERROR && zone_level > 0 {
            (error, zone_level) = (0.5 * error, zone_level - 1);
        }
        Self { corners, level, zone_level }
    }

    #[inline(always)]
    fn at_shares(&self, [down, right]: [f64; 2]) -> Parallelogram {
        let [a, b, c, d] = self.corners;
        let mix = |share: f64| move |one: f64, other: f64| one + share * (other - one);
        a.zip(b, mix(right)).zip(c.zip(d, mix(right)), mix(down))
    }

    /// That in the middle of the zone.
    #[inline(always)]
    fn at(&self, position: Position) -> Parallelogram {
        let (within, in_zone) = ((1 << self.level) - 1, (1 << self.zone_level) - 1);
        let per_quarter_cell = f64::from_bits((1022 - u64::from(self.level)) << 52);
        self.at_shares(
            position.map(|at| (2 * (at & within & !in_zone) + in_zone) as i64 as f64 * per_quarter_cell),
        )
    }
}

/// The place of a node's first child, or with [`LEAF`] set, that of its facet.
type NodeLink = usize;
const LEAF: NodeLink = 1 << (NodeLink::BITS - 1);

#[derive(Clone, Debug)]
pub(super) struct Lattice {
    nodes: Vec<NodeLink>,
    facets: Vec<Facet>,
    levels: u32,
    /// That of the grid's first cell.
    origin: Position,
    /// The half cells along a row of the whole grid, after which its columns wrap.
    period: usize,
    /// No move on the grid is shorter.
    pub shortest: MoveLengths,
    pub bounds: Option<SizeBounds>,
}

impl Lattice {
    pub fn new(surface: &CurvedSurface) -> Self {
        let Shape { rows, cols, .. } = surface.whole;
        let levels = (2 * rows.max(cols).max(1)).next_power_of_two().ilog2();
        let mut lattice = Self {
            nodes: vec![0],
            facets: Vec::new(),
            levels,
            origin: [2 * surface.rows.start, 2 * surface.first_col],
            period: 2 * cols.max(1),
            shortest: [f64::MAX; NEIGHBOURS.len()],
            bounds: None,
        };
        let side = (1_usize << levels) as f64;
        let corners = [[0.0, 0.0], [0.0, side], [side, 0.0], [side, side]].map(|at| surface.sample(at));
        let nearby = surface.sample([rows as f64, cols as f64]);
        let nearby = nearby.unwrap_or(Parallelogram { width: 1.0, shear: 0.0, depth: 1.0 });
        lattice.grow(
            surface,
            0,
            Square { first: [0, 0], level: levels, corners, nearby },
            &mut Meter::default(),
        );
        lattice
    }

    fn grow(&mut self, surface: &CurvedSurface, node: usize, square: Square, meter: &mut Meter) {
        let Square { first: [top, left], level, corners, nearby } = square;
        if top >= 2 * surface.rows.end || top + (1 << level) <= self.origin[0] || left >= self.period {
            return self.add(node, Facet::even(nearby, level));
        }
        meter.count(64);
        let facet = if level == 0 {
            Facet::even(corners.into_iter().flatten().next().unwrap_or(nearby), level)
        } else {
            let samples = square.samples(surface);
            let fitted = (level + FIRST_CUTS <= self.levels).then(|| square.fitted(surface, &samples));
            let Some(facet) = fitted.flatten() else {
                let first = self.nodes.len();
                self.nodes[node] = first;
                self.nodes.soft_extend([0; 4]);
                return (0..4)
                    .for_each(|at| self.grow(surface, first + at, square.quarter(at, &samples), meter));
            };
            facet
        };
        let bounds = facet.corners.into_iter().fold(SizeBounds::of(facet.corners[0]), SizeBounds::with);
        self.shortest = std::array::from_fn(|by| self.shortest[by].min(bounds.shortest(NEIGHBOURS[by])));
        self.bounds = Some(facet.corners.into_iter().fold(self.bounds.unwrap_or(bounds), SizeBounds::with));
        self.add(node, facet);
    }

    fn add(&mut self, node: usize, facet: Facet) {
        self.nodes[node] = LEAF | self.facets.len();
        self.facets.soft_push(facet);
    }

    /// Halfway from a cell to the one at `offset`. A row or a column before the first is a number that has
    /// wrapped.
    #[inline(always)]
    fn halfway(&self, from: Cell, (down, right): Offset) -> Position {
        let row = (self.origin[0] as isize + 2 * from.row as isize + down).clamp(0, (1 << self.levels) - 1);
        let (col, period) = (self.origin[1] as isize + 2 * from.col as isize + right, self.period as isize);
        [row as usize, if (0..period).contains(&col) { col } else { col.rem_euclid(period) } as usize]
    }

    #[inline(always)]
    fn facet_at(&self, [row, col]: Position) -> &Facet {
        let (mut node, mut level) = (self.nodes[0], self.levels);
        while node < LEAF {
            level -= 1;
            node = self.nodes[node + 2 * (row >> level & 1) + (col >> level & 1)];
        }
        &self.facets[node - LEAF]
    }

    /// The shape halfway from a cell to the one at `offset`.
    #[inline(never)]
    pub fn shape(&self, from: Cell, offset: Offset) -> Parallelogram {
        let position = self.halfway(from, offset);
        self.facet_at(position).at(position)
    }

    /// The same, and for how many cells in a row it holds, beginning with `from`.
    pub fn run(&self, from: Cell, offset: Offset) -> (Parallelogram, usize) {
        let position = self.halfway(from, offset);
        let facet = self.facet_at(position);
        let last = (position[1] | ((1 << facet.zone_level) - 1)).min(self.period - 1);
        (facet.at(position), 1 + (last - position[1]) / 2)
    }

    /// The number of the zone, if one holds the whole square from a cell before `first` to so many `after`
    /// it.
    #[inline(never)]
    pub fn zone(&self, first: Cell, after: isize) -> Option<u64> {
        let [from, to] = [-2, 2 * after].map(|half_cells| self.halfway(first, (half_cells, half_cells)));
        let level = self.facet_at(from).zone_level;
        let [row, col] = from.map(|at| (at >> level << level) as u64);
        let is_inside = from.map(|at| at >> level) == to.map(|at| at >> level)
            && to[1] == from[1] + 2 * (after as usize + 1);
        is_inside.then_some(row << 32 | col)
    }
}

/// A node of the quadtree, while that is grown.
#[derive(Clone, Copy)]
struct Square {
    first: Position,
    level: u32,
    corners: [Option<Parallelogram>; 4],
    /// The nearest that is known. It stands in off the world.
    nearby: Parallelogram,
}

/// At a square's corners, the middles of its sides and its centre.
type Samples = [[Option<Parallelogram>; 3]; 3];

impl Square {
    /// At so many half sides from its first corner.
    fn sample(&self, surface: &CurvedSurface, (down, right): Offset) -> Option<Parallelogram> {
        let half = (1_usize << (self.level - 1)) as f64;
        surface
            .sample([self.first[0] as f64 + down as f64 * half, self.first[1] as f64 + right as f64 * half])
    }

    fn samples(&self, surface: &CurvedSurface) -> Samples {
        let sample = |row: usize, col: usize| match (row % 2, col % 2) {
            (0, 0) => self.corners[row + col / 2],
            _ => self.sample(surface, (row as isize, col as isize)),
        };
        std::array::from_fn(|row| std::array::from_fn(|col| sample(row, col)))
    }

    fn quarter(&self, number: usize, samples: &Samples) -> Self {
        let (row, col, level) = (number / 2, number % 2, self.level - 1);
        let corners = std::array::from_fn(|at| samples[row + at / 2][col + at % 2]);
        let mut known = corners.iter().chain(samples.as_flattened()).flatten();
        let first = [self.first[0] + (row << level), self.first[1] + (col << level)];
        Self { first, level, corners, nearby: *known.next().unwrap_or(&self.nearby) }
    }

    /// `None` if no one facet is close enough.
    fn fitted(&self, surface: &CurvedSurface, samples: &Samples) -> Option<Facet> {
        let samples = samples.as_flattened();
        let ([Some(a), Some(b), Some(c), Some(d)], false) = (self.corners, samples.contains(&None)) else {
            return self.at_the_edge(surface, samples);
        };
        let facet = Facet::bilinear([a, b, c, d], self.level);
        let fits = |(at, &truth): (usize, &Parallelogram)| {
            facet.at_shares([at / 3, at % 3].map(|halves| 0.5 * halves as f64)).error(truth) <= FACET_ERROR
        };
        samples.iter().flatten().enumerate().all(fits).then_some(facet)
    }

    /// Where some of it is off the world, it must be even. A ring of samples around it finds a sliver between
    /// its own.
    fn at_the_edge(&self, surface: &CurvedSurface, samples: &[Option<Parallelogram>]) -> Option<Facet> {
        let ring = [-1, 3]
            .into_iter()
            .flat_map(|far| (-1..=3).map(move |col| (far, col)).chain((0..=2).map(move |row| (row, far))));
        let around = ring.map(|offset| self.sample(surface, offset));
        let mut known = samples[4..].iter().chain(&samples[..4]).copied().chain(around).flatten();
        let Some(shape) = known.next() else { return Some(Facet::even(self.nearby, self.level)) };
        let fits = |truth| shape.error(truth) <= FACET_ERROR + ZONE_ERROR;
        let count = known.try_fold(1, |count, truth| fits(truth).then_some(count + 1))?;
        (count >= FEWEST_SAMPLES).then(|| Facet::even(shape, self.level))
    }
}
