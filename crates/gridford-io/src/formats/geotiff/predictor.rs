//! The predictors, which turn a smooth row of numbers into small differences (TIFF 6.0, and Technical Note 3).
//!
//! For floats, a row becomes planes: the highest bytes of all its values, then the next bytes, and so on. Each byte
//! is then stored less the one before. A block's row may be longer than the image's part of it.

use std::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16};

/// The values that are taken at a time, and so the bytes of one plane that fill a vector.
const LANES: usize = 16;

/// Each count less the one before.
pub(super) fn predict_counts(counts: &[i32], line: &mut [u8]) {
    let (cells, padding) = line.as_chunks_mut().0.split_at_mut(counts.len());
    cells[0] = counts[0].to_le_bytes();
    for (bytes, pair) in cells[1..].iter_mut().zip(counts.windows(2)) {
        *bytes = pair[1].wrapping_sub(pair[0]).to_le_bytes();
    }
    padding.fill([0; 4]);
}

/// `cells` are floats of `N` bytes, in this machine's order. `planes` is room to work in, as long as `line`.
pub(super) fn predict_floats<const N: usize>(cells: &[u8], planes: &mut [u8], line: &mut [u8]) {
    let (width, groups) = (line.len() / N, cells.chunks_exact(N * LANES));
    if cells.len() < line.len() {
        planes.fill(0);
    }
    for at in groups.len() * N * LANES..cells.len() {
        planes[plane_of::<N>(at % N) * width + at / N] = cells[at];
    }
    dispatch!(Level::new(), simd => for (group, bytes) in groups.enumerate() {
        let values: [_; N] = from_fn(|part| u8x16::from_slice(simd, &bytes[part * LANES..][..LANES]));
        for (byte, part) in transpose(values, LANES).into_iter().enumerate() {
            part.store_slice(&mut planes[plane_of::<N>(byte) * width + group * LANES..][..LANES]);
        }
    });
    line[0] = planes[0];
    for ((step, byte), before) in line[1..].iter_mut().zip(&planes[1..]).zip(&*planes) {
        *step = byte.wrapping_sub(*before);
    }
}

/// The plane of each byte of a value, as this machine keeps it.
const fn plane_of<const N: usize>(byte: usize) -> usize {
    if cfg!(target_endian = "little") { N - 1 - byte } else { byte }
}

/// Transposes a table of bytes with so many `rows`, which is a power of two.
///
/// Riffling its two halves moves the highest bit of each byte's index to the lowest place. So one riffle for each
/// bit of the row's number puts that behind the column's.
#[inline(always)]
fn transpose<S: Simd, const N: usize>(mut table: [u8x16<S>; N], rows: usize) -> [u8x16<S>; N] {
    for _ in 0..rows.ilog2() {
        let before = table;
        for part in 0..N / 2 {
            (table[2 * part], table[2 * part + 1]) = before[part].interleave(before[part + N / 2]);
        }
    }
    table
}

/// Turns a block's row, which it may spoil, into as many of its first numbers as the second slice holds.
pub(super) type RowRestorer = fn(&mut [u8], &mut [u8]);

/// For a predictor's code, and numbers of so many bytes in a file that has this machine's byte order.
pub(super) fn restorer(predictor: u16, bytes: usize) -> Option<RowRestorer> {
    macro_rules! sums {
        ($type:ty) => {
            |line, cells| {
                let mut sum: $type = 0;
                for (cell, step) in cells.as_chunks_mut().0.iter_mut().zip(line.as_chunks().0) {
                    sum = sum.wrapping_add(<$type>::from_ne_bytes(*step));
                    *cell = sum.to_ne_bytes();
                }
            }
        };
    }
    Some(match (predictor, bytes) {
        (1, _) => |line, cells| cells.copy_from_slice(&line[..cells.len()]),
        (2, 1) => sums!(u8),
        (2, 2) => sums!(u16),
        (2, 4) => sums!(u32),
        (2, 8) => sums!(u64),
        (3, 4) => restore_floats::<4>,
        (3, 8) => restore_floats::<8>,
        _ => return None,
    })
}

fn restore_floats<const N: usize>(planes: &mut [u8], cells: &mut [u8]) {
    let width = planes.len() / N;
    dispatch!(Level::new(), simd => {
        add_up(simd, planes);
        for (group, bytes) in cells.chunks_exact_mut(N * LANES).enumerate() {
            let part = |byte| &planes[plane_of::<N>(byte) * width + group * LANES..][..LANES];
            let parts: [_; N] = from_fn(|byte| u8x16::from_slice(simd, part(byte)));
            for (values, bytes) in transpose(parts, N).into_iter().zip(bytes.chunks_exact_mut(LANES)) {
                values.store_slice(bytes);
            }
        }
    });
    for at in cells.len() / (N * LANES) * N * LANES..cells.len() {
        cells[at] = planes[plane_of::<N>(at % N) * width + at / N];
    }
}

/// Each byte becomes the sum of itself and all before it. Within a vector, that takes four doubling steps.
#[inline(always)]
fn add_up<S: Simd>(simd: S, bytes: &mut [u8]) {
    let (groups, tail) = bytes.as_chunks_mut::<LANES>();
    // Indexing a lane would make the compiler load each vector byte by byte.
    let (zeros, last_lane) = (u8x16::splat(simd, 0), u8x16::splat(simd, LANES as u8 - 1));
    let mut before = zeros;
    for group in &mut *groups {
        let mut sums = u8x16::from_slice(simd, group);
        sums += zeros.slide::<{ LANES - 1 }>(sums);
        sums += zeros.slide::<{ LANES - 2 }>(sums);
        sums += zeros.slide::<{ LANES - 4 }>(sums);
        sums += zeros.slide::<{ LANES - 8 }>(sums);
        (sums + before).store_slice(group);
        before += sums.swizzle_dyn(last_lane);
    }
    let mut sum = groups.last().map_or(0, |group| group[LANES - 1]);
    for byte in tail {
        sum = sum.wrapping_add(*byte);
        *byte = sum;
    }
}
