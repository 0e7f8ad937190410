//! The textbook method for each rule, written for speed: flat arrays, a margin in place of bounds tests, and
//! integer keys in heaps. Each takes a grid and returns a whole field.

pub mod cost;
pub mod flood;
pub mod jump;
pub mod teleport;
pub mod tide;

/// Rows and columns.
pub type Size = (usize, usize);

/// The layout of a grid with a margin on every side.
#[derive(Clone, Copy)]
struct Padded {
    size: Size,
    margin: usize,
}

impl Padded {
    fn stride(self) -> usize {
        self.size.1 + 2 * self.margin
    }

    fn index(self, row: usize, col: usize) -> usize {
        (row + self.margin) * self.stride() + col + self.margin
    }

    fn offset(self, down: isize, right: isize) -> isize {
        down * self.stride() as isize + right
    }

    fn sides(self) -> [isize; 4] {
        [(-1, 0), (0, -1), (0, 1), (1, 0)].map(|(down, right)| self.offset(down, right))
    }

    fn pad<A: Copy, B: Copy>(self, values: &[A], outside: B, convert: impl Fn(A) -> B) -> Vec<B> {
        let mut padded = vec![outside; (self.size.0 + 2 * self.margin) * self.stride()];
        for (row, values) in values.chunks(self.size.1).enumerate() {
            padded[self.index(row, 0)..].iter_mut().zip(values).for_each(|(to, &from)| *to = convert(from));
        }
        padded
    }

    fn unpad<T: Copy>(self, padded: &[T], convert: impl Fn(T) -> T) -> Vec<T> {
        let mut values = Vec::with_capacity(self.size.0 * self.size.1);
        for row in 0..self.size.0 {
            values.extend(padded[self.index(row, 0)..][..self.size.1].iter().map(|&value| convert(value)));
        }
        values
    }
}
