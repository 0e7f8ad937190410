//! A Deflate encoder that looks for no repeats but runs of one byte (RFC 1951, in the wrapping of RFC 1950).
//!
//! After the predictor, the high bytes of a field are mostly runs, and its low bytes are noise. A general encoder
//! spends most of its time in searching that noise for repeats. This one writes a single block, with one Huffman
//! code that it makes from a sample.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The 256 bytes, the end of the block, and 29 ranges of lengths.
const SYMBOLS: usize = 286;
const END: usize = 256;

/// Four codes of this many bits fit in 64, beside the 7 that may be left over.
const LONGEST_CODE: u8 = 14;

const LONGEST_RUN: usize = 258;

/// Room for the block's header, the checksum, and the 8 bytes that are stored at a time.
const OVERHEAD: usize = 192;

/// The most bytes that [`HuffmanCode::encode`] needs for so many.
pub(super) fn room_for(bytes: usize) -> usize {
    bytes.div_ceil(8) * usize::from(LONGEST_CODE) + OVERHEAD
}

/// A code for every symbol, whether the sample had it or not.
pub(super) struct HuffmanCode {
    bits: [u16; SYMBOLS],
    lengths: [u8; SYMBOLS],
}

impl HuffmanCode {
    pub fn for_sample<'s>(sample: impl Iterator<Item = &'s [u8]>) -> Self {
        let mut counts = [0; SYMBOLS];
        sample.for_each(|bytes| scan(bytes, &mut counts));
        // No symbol is taken to be rarer than this. The higher it is, the shorter the longest code.
        let mut floor = (counts.iter().sum::<u32>() >> (LONGEST_CODE - 1)).max(1);
        let lengths = loop {
            let lengths = code_lengths(counts.map(|count| count.max(floor)));
            if lengths.iter().all(|&length| length <= LONGEST_CODE) {
                break lengths;
            }
            floor *= 2;
        };
        Self { bits: canonical_codes(&lengths), lengths }
    }

    /// Writes a zlib stream to the start of `out`, and gives its length.
    pub fn encode(&self, bytes: &[u8], out: &mut [u8]) -> usize {
        let mut writer = BitWriter { code: self, out, written: 0, pending: 0, count: 0 };
        writer.header();
        scan(bytes, &mut writer);
        writer.symbol(END);
        writer.put(0, (8 - writer.count) % 8);
        writer.put(libdeflater::adler32(bytes).swap_bytes().into(), 32);
        writer.written
    }
}

/// What bytes are taken apart into.
trait Tokens {
    fn literals<const N: usize>(&mut self, bytes: [u8; N]);

    /// The last byte again, from 8 to 258 times.
    fn repeat(&mut self, times: usize);
}

/// Goes eight bytes at a time, so noise takes one test for each eight. A run begins where all eight repeat the last.
#[inline(always)]
fn scan(bytes: &[u8], tokens: &mut impl Tokens) {
    let Some((&(mut last), mut rest)) = bytes.split_first() else { return };
    tokens.literals([last]);
    while let Some((&word, after)) = rest.split_first_chunk::<8>() {
        let repeated = u64::from(last) * u64::from_le_bytes([1; 8]);
        if u64::from_le_bytes(word) != repeated {
            let [a, b, c, d, e, f, g, h] = word;
            tokens.literals([a, b, c, d]);
            tokens.literals([e, f, g, h]);
            (rest, last) = (after, h);
            continue;
        }
        let mut run = 0;
        for &word in rest.as_chunks().0.iter().take(LONGEST_RUN.div_ceil(8)) {
            let changes = u64::from_le_bytes(word) ^ repeated;
            if changes != 0 {
                run += changes.trailing_zeros() as usize / 8;
                break;
            }
            run += 8;
        }
        run = run.min(LONGEST_RUN);
        tokens.repeat(run);
        rest = &rest[run..];
    }
    rest.iter().for_each(|&byte| tokens.literals([byte]));
}

/// The symbol for a run's length, and the value and number of the bits that follow it.
fn length_symbol(length: usize) -> (usize, u64, u32) {
    if length == LONGEST_RUN {
        return (SYMBOLS - 1, 0, 0);
    }
    let above = length - 3;
    let extra = above.ilog2() - 2;
    (END + 1 + 4 * extra as usize + (above >> extra), (above % (1 << extra)) as u64, extra)
}

impl Tokens for [u32; SYMBOLS] {
    fn literals<const N: usize>(&mut self, bytes: [u8; N]) {
        bytes.into_iter().for_each(|byte| self[usize::from(byte)] += 1);
    }

    fn repeat(&mut self, times: usize) {
        self[length_symbol(times).0] += 1;
    }
}

/// Each symbol's depth in the tree that joins the two rarest, again and again (Huffman 1952).
fn code_lengths(counts: [u32; SYMBOLS]) -> [u8; SYMBOLS] {
    const NODES: usize = 2 * SYMBOLS - 1;
    let mut rarest = BinaryHeap::from_iter(counts.into_iter().zip(0..).map(Reverse));
    let mut parents = [0; NODES];
    for parent in SYMBOLS..NODES {
        let mut sum = 0;
        for Reverse((count, node)) in [rarest.pop(), rarest.pop()].into_iter().flatten() {
            (parents[node], sum) = (parent, sum + count);
        }
        rarest.push(Reverse((sum, parent)));
    }
    let mut depths = [0; NODES];
    for node in (0..NODES - 1).rev() {
        depths[node] = depths[parents[node]] + 1;
    }
    std::array::from_fn(|symbol| depths[symbol])
}

/// The codes that a reader derives from their lengths, backwards, since their highest bits are sent first.
fn canonical_codes(lengths: &[u8; SYMBOLS]) -> [u16; SYMBOLS] {
    let (mut codes, mut next) = ([0; SYMBOLS], 0_u16);
    for length in 1..=LONGEST_CODE {
        next *= 2;
        for (code, _) in codes.iter_mut().zip(lengths).filter(|&(_, &its)| its == length) {
            *code = next.reverse_bits() >> (16 - length);
            next += 1;
        }
    }
    codes
}

struct BitWriter<'w> {
    code: &'w HuffmanCode,
    out: &'w mut [u8],
    written: usize,
    /// The `count` bits that do not yet fill a byte.
    pending: u64,
    count: u32,
}

impl BitWriter<'_> {
    /// Up to 56 bits. All 8 bytes are stored each time, which spares a branch.
    #[inline(always)]
    fn put(&mut self, bits: u64, count: u32) {
        let (pending, count) = (self.pending | bits << self.count, self.count + count);
        self.out[self.written..self.written + 8].copy_from_slice(&pending.to_le_bytes());
        self.written += count as usize / 8;
        (self.pending, self.count) = (pending >> (count & !7), count % 8);
    }

    #[inline(always)]
    fn symbol(&mut self, symbol: usize) {
        self.put(self.code.bits[symbol].into(), self.code.lengths[symbol].into());
    }

    #[inline(always)]
    fn header(&mut self) {
        // zlib's mark for Deflate at its quickest, and the last block, which brings its own code.
        self.put(0x0178, 16);
        self.put(0b101, 3);
        // There are codes for all symbols, for two distances, and for all 19 ways to state a code's length.
        self.put((SYMBOLS - 257) as u64, 5);
        self.put(2 - 1, 5);
        self.put(19 - 4, 4);
        // The three ways that repeat a length go unused, so that each of the 16 lengths is its own four bits.
        for way in 0..19 {
            self.put(if way < 3 { 0 } else { 4 }, 3);
        }
        for length in self.code.lengths.into_iter().chain([1, 1]) {
            self.put((length.reverse_bits() >> 4).into(), 4);
        }
    }
}

impl Tokens for BitWriter<'_> {
    #[inline(always)]
    fn literals<const N: usize>(&mut self, bytes: [u8; N]) {
        let (mut bits, mut count) = (0, 0);
        for symbol in bytes.map(usize::from) {
            bits |= u64::from(self.code.bits[symbol]) << count;
            count += u32::from(self.code.lengths[symbol]);
        }
        self.put(bits, count);
    }

    #[inline(always)]
    fn repeat(&mut self, times: usize) {
        let (symbol, extra, count) = length_symbol(times);
        self.symbol(symbol);
        // One more bit, of 0, is the code for a distance of 1.
        self.put(extra, count + 1);
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    /// zlib reads it, which is stricter about codes than libdeflate.
    fn survives(sample: &[u8], bytes: &[u8]) -> bool {
        let (mut packed, mut unpacked) = (vec![0; room_for(bytes.len())], Vec::new());
        let length = HuffmanCode::for_sample([sample].into_iter()).encode(bytes, &mut packed);
        flate2::read::ZlibDecoder::new(&packed[..length]).read_to_end(&mut unpacked).unwrap();
        unpacked == bytes
    }

    #[test]
    fn a_run_of_any_length_survives_at_any_place() {
        for length in 0..2 * LONGEST_RUN + 20 {
            let (before, byte) = (Vec::from_iter(1..(length % 11) as u8), (length % 3 * 127) as u8);
            let bytes = [before, vec![byte; length], vec![9; length % 5]].concat();
            assert!(survives(&bytes, &bytes), "{length}");
        }
    }

    #[test]
    fn bytes_that_the_sample_lacks_fit_in_their_room() {
        // Counts that double give the deepest tree.
        let doubling = (0..18).flat_map(|byte| [byte, byte + 18].repeat(1 << byte));
        let bytes = Vec::from_iter((0..9999).map(|at| 36 + (at * 7 % 220) as u8));
        for sample in [Vec::new(), vec![0; 99_999], Vec::from_iter(doubling)] {
            assert!(survives(&sample, &bytes));
        }
    }
}
