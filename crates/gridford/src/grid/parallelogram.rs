//! A cell's shape on the ground, which fixes the length of every direction near it.

use super::moves::SHORTEST;
use crate::cell::Offset;

/// The bits that [`Parallelogram::rounded`] keeps of each number. They hold it to 0.006%.
const BITS: u32 = 13;

/// A cell, turned so that its row runs along `x`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parallelogram {
    /// The metres from one column to the next.
    pub width: f64,
    /// The columns by which a row leads sideways.
    pub shear: f64,
    /// The metres by which it leads across.
    pub depth: f64,
}

impl Parallelogram {
    /// From how far one column and one row lead in `[x, y]`.
    pub fn new([[a, b], [c, d]]: [[f64; 2]; 2]) -> Self {
        let width = libm::hypot(a, b);
        Self { width, shear: (a * c + b * d) / width / width, depth: (a * d - b * c).abs() / width }
    }

    /// How far one column and one row lead in `[x, y]`.
    pub fn sides(self) -> [[f64; 2]; 2] {
        [[self.width, 0.0], [self.shear * self.width, self.depth]]
    }

    /// Without the last bits, in which the sines of two platforms differ. It is `None` if it is no cell.
    pub fn rounded(self) -> Option<Self> {
        let to_share_of = |number: f64, scale: f64| {
            let grain = f64::from_bits(scale.to_bits() >> 52 << 52) / f64::from(1 << BITS);
            (number / grain).round() * grain + 0.0
        };
        let [width, depth] = [self.width, self.depth].map(|side| to_share_of(side, side));
        let shear = to_share_of(self.shear, depth / width);
        let is_sound =
            [width, depth].iter().all(|side| (SHORTEST..1e30).contains(side)) && shear.abs() < 1e30;
        is_sound.then_some(Self { width, shear, depth })
    }

    /// In square metres.
    pub fn area(self) -> f64 {
        self.width * self.depth
    }

    /// The greatest share by which a length in any direction is off from that in the `truth`.
    pub fn error_of_lengths(self, truth: Self) -> f64 {
        let (along, across) = (self.width / truth.width, self.depth / truth.depth);
        let aside = self.width * (self.shear - truth.shear) / truth.depth;
        // The scales of the map from one to the other are the sum and the difference of these.
        let [mean, spread] =
            [along + across, along - across].map(|it| 0.5 * (it * it + aside * aside).sqrt());
        (mean - 1.0).abs() + spread
    }

    /// The same, or that of the area if it is greater.
    pub fn error(self, truth: Self) -> f64 {
        self.error_of_lengths(truth).max((self.area() / truth.area() - 1.0).abs())
    }

    #[inline(always)]
    fn length_squared(self, down: f64, right: f64) -> f64 {
        let (x, y) = (self.width * (right + self.shear * down), self.depth * down);
        x * x + y * y
    }

    #[inline(always)]
    pub(crate) fn length(self, (down, right): Offset) -> f64 {
        self.length_squared(down as f64, right as f64).sqrt().max(SHORTEST)
    }

    /// The square of the metres between the nearest edges of a cell and of any in a block, given the offsets
    /// to that block's first cell and to its last.
    pub(crate) fn gap_squared(self, first: Offset, last: Offset) -> f64 {
        let [[top, bottom], [left, right]] =
            [[first.0 - 1, last.0 + 1], [first.1 - 1, last.1 + 1]].map(|ends| ends.map(|end| end as f64));
        if (top..=bottom).contains(&0.0) && (left..=right).contains(&0.0) {
            return 0.0;
        }
        let rows_per_col = -self.width * self.width * self.shear / self.length_squared(1.0, 0.0);
        let to_a_row = |row: f64| self.length_squared(row, (-self.shear * row).clamp(left, right));
        let to_a_col = |col: f64| self.length_squared((rows_per_col * col).clamp(top, bottom), col);
        to_a_row(top).min(to_a_row(bottom)).min(to_a_col(left).min(to_a_col(right)))
    }

    /// The rows and the columns that a length can span.
    pub(crate) fn span_of(self, metres: f64) -> [f64; 2] {
        [metres / self.depth, metres * self.length_squared(1.0, 0.0).sqrt() / self.area()]
    }

    /// Each number is the `pick` of two.
    #[inline(always)]
    pub fn zip(self, other: Self, pick: impl Fn(f64, f64) -> f64) -> Self {
        Self {
            width: pick(self.width, other.width),
            shear: pick(self.shear, other.shear),
            depth: pick(self.depth, other.depth),
        }
    }
}

/// The parallelograms whose numbers lie between those of two.
#[derive(Clone, Copy, Debug)]
pub(super) struct SizeBounds {
    least: Parallelogram,
    greatest: Parallelogram,
}

impl SizeBounds {
    /// More than rounding can move a length by.
    const MARGIN: f64 = 1e-9;

    pub fn of(cell: Parallelogram) -> Self {
        Self { least: cell, greatest: cell }
    }

    pub fn with(self, cell: Parallelogram) -> Self {
        Self { least: self.least.zip(cell, f64::min), greatest: self.greatest.zip(cell, f64::max) }
    }

    /// None has a shorter move.
    pub fn shortest(self, (down, right): Offset) -> f64 {
        let straightest = if down == 0 { 0.0 } else { -right as f64 / down as f64 };
        let shear = straightest.clamp(self.least.shear, self.greatest.shear);
        Parallelogram { shear, ..self.least }.length((down, right)) * (1.0 - Self::MARGIN)
    }

    /// The width and the height of a rectangle in which no length is longer, and of one in which none is
    /// shorter.
    pub fn rectangles(self) -> [(f64, f64); 2] {
        let Self { least, greatest } = self;
        let aside = greatest.width * greatest.shear.max(-least.shear);
        // That of the angle between a row and a column.
        let cosine = aside / libm::hypot(aside, least.depth);
        let less = (1.0 - cosine).sqrt() * (1.0 - Self::MARGIN);
        let more = (1.0 + cosine).sqrt() * (1.0 + Self::MARGIN);
        [
            ((less * least.width).max(SHORTEST), (less * least.depth).max(SHORTEST)),
            (more * greatest.width, more * libm::hypot(aside, greatest.depth)),
        ]
    }
}
