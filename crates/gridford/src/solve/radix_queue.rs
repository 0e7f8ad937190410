//! A priority queue for keys that never go back (after Ahuja, Mehlhorn, Orlin and Tarjan 1990).
//!
//! An item is filed under the highest base-64 digit in which its key differs from the current one. Near keys
//! so get a bucket each, and far ones share a bucket until it is their turn to be split. An item is moved at
//! most once for each digit, however far apart the keys are.

/// With six bits to a digit, one `u64` tells which of a tier's buckets are in use.
const DIGIT_BITS: u32 = 6;
const DIGITS: usize = 1 << DIGIT_BITS;
const TIERS: usize = u64::BITS.div_ceil(DIGIT_BITS) as usize;

pub(super) struct RadixQueue<T> {
    current: u64,
    buckets: Vec<Vec<(u64, T)>>,
    in_use: [u64; TIERS],
}

impl<T: Copy> RadixQueue<T> {
    pub fn new() -> Self {
        Self { current: 0, buckets: vec![Vec::new(); TIERS * DIGITS], in_use: [0; TIERS] }
    }

    /// `key` must be no less than the last one taken.
    #[inline(always)]
    pub fn push(&mut self, key: u64, item: T) {
        debug_assert!(key >= self.current);
        let tier = ((key ^ self.current) | 1).ilog2() / DIGIT_BITS;
        let digit = (key >> (tier * DIGIT_BITS)) as usize % DIGITS;
        self.in_use[tier as usize] |= 1 << digit;
        self.buckets[tier as usize * DIGITS + digit].push((key, item));
    }

    /// Replaces the contents of `batch` by all the items with the least key, and returns that key.
    pub fn take_least(&mut self, batch: &mut Vec<(u64, T)>) -> Option<u64> {
        loop {
            let tier = self.in_use.iter().position(|&in_use| in_use != 0)?;
            let digit = self.in_use[tier].trailing_zeros() as usize;
            self.in_use[tier] &= !(1 << digit);
            let bucket = &mut self.buckets[tier * DIGITS + digit];
            if tier == 0 || bucket.len() == 1 {
                batch.clear();
                std::mem::swap(batch, bucket);
                self.current = batch[0].0;
                return Some(self.current);
            }
            let mut items = std::mem::take(bucket);
            self.current = items.iter().map(|&(key, _)| key).min()?;
            items.drain(..).for_each(|(key, item)| self.push(key, item));
            // A small bucket keeps its memory, since it is soon filled again.
            if items.capacity() <= DIGITS {
                self.buckets[tier * DIGITS + digit] = items;
            }
        }
    }
}
