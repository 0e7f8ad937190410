//! Allocations that fail softly.
//!
//! Whatever grows with a grid, a route or a list of places is allocated here. A failure unwinds to [`catch`], as an
//! interruption does, so that no solver needs an early way out.
//!
//! Small allocations are left to the standard library, which aborts if one fails. So that none does, the soft ones
//! leave a margin: one that would take the last of the memory fails too.

use std::cell::Cell;
use std::collections::{BinaryHeap, TryReserveError, VecDeque};
use std::hint::black_box;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::OnceLock;

use bytemuck::Zeroable;

/// What is left for small allocations.
const MARGIN: usize = 4 << 20;
/// The margin is tested once in so many bytes, since that may take a system call. A small solve never gets there.
const BETWEEN_TESTS: usize = 256 << 10;

// The bytes that this thread has taken since its last test. It is `None` outside `catch`.
thread_local!(static UNTESTED: Cell<Option<usize>> = const { Cell::new(None) });

static IS_FREE: OnceLock<fn(usize) -> bool> = OnceLock::new();

/// An allocation that failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortage {
    /// Its size.
    pub bytes: usize,
}

/// Runs `work`, unless memory runs out.
pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Shortage> {
    let outer = UNTESTED.replace(UNTESTED.get().or(Some(0)));
    let result = catch_unwind(AssertUnwindSafe(work));
    UNTESTED.set(outer.and(UNTESTED.get()));
    result.map_err(|cause| *cause.downcast().unwrap_or_else(|other| resume_unwind(other)))
}

/// Passes on, in this thread, what [`catch`] gave in another.
pub fn resume<T>(caught: Result<T, Shortage>) -> T {
    caught.unwrap_or_else(|shortage| fail(shortage.bytes))
}

#[cold]
fn fail(bytes: usize) -> ! {
    assert!(UNTESTED.get().is_some(), "there is not enough memory for a further {bytes} bytes");
    // Among many journeys the next one begins at once, and must not live on the margin.
    UNTESTED.set(Some(BETWEEN_TESTS));
    resume_unwind(Box::new(Shortage { bytes }))
}

/// Has `is_free` asked about each large allocation of the process.
///
/// Linux grants more than a machine or a container has, and kills the process that then uses it.
pub fn consult(is_free: fn(usize) -> bool) {
    IS_FREE.get_or_init(|| is_free);
}

/// Counts so many bytes as taken, and tells whether a test is due.
fn count(bytes: usize) -> bool {
    let Some(before) = UNTESTED.get() else { return false };
    let is_due = before.saturating_add(bytes) >= BETWEEN_TESTS;
    UNTESTED.set(Some(if is_due { 0 } else { before + bytes }));
    is_due
}

/// Address space, of which no page is used.
pub(crate) fn set_aside(bytes: usize) -> Option<Vec<u8>> {
    let mut space = Vec::new();
    space.try_reserve_exact(bytes).ok()?;
    // The optimiser would take an allocation that is never used for one that succeeds.
    Some(black_box(space))
}

fn leaving_a_margin<T>(bytes: usize, attempt: impl FnOnce() -> Option<T>) -> Option<T> {
    let _margin = set_aside(MARGIN)?;
    IS_FREE.get().is_none_or(|is_free| is_free(bytes)).then(attempt)?
}

fn allocate<T>(bytes: usize, attempt: impl FnOnce() -> Option<T>) -> T {
    if count(bytes) { leaving_a_margin(bytes, attempt) } else { attempt() }.unwrap_or_else(|| fail(bytes))
}

/// Fails unless so many bytes can be had. It goes before code that allocates in the ordinary way, as libraries do.
pub fn expect(bytes: usize) {
    if count(bytes) && leaving_a_margin(bytes, || set_aside(bytes)).is_none() {
        fail(bytes);
    }
}

/// As [`Vec::reserve_exact`], for a `Vec` that is about full.
pub fn reserve_exact<T>(items: &mut Vec<T>, more: usize) {
    allocate(more.saturating_mul(size_of::<T>()), || items.try_reserve_exact(more).ok());
}

/// As [`Vec::with_capacity`].
pub fn with_capacity<T>(len: usize) -> Vec<T> {
    let mut items = Vec::new();
    reserve_exact(&mut items, len);
    items
}

/// As `vec![0; len]`, which writes no page of a large buffer.
pub fn zeros<T: Zeroable>(len: usize) -> Vec<T> {
    allocate(len.saturating_mul(size_of::<T>()), || bytemuck::allocation::try_zeroed_vec(len).ok())
}

/// As `vec![value; len]`.
pub fn filled<T: Clone>(len: usize, value: T) -> Vec<T> {
    let mut items = with_capacity(len);
    items.resize(len, value);
    items
}

/// As `to_vec`.
pub fn copy<T: Clone>(items: &[T]) -> Vec<T> {
    let mut copy = with_capacity(items.len());
    copy.extend_from_slice(items);
    copy
}

/// As [`Vec::from_iter`].
#[inline(always)]
pub fn collect<T>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let items = items.into_iter();
    let mut all = with_capacity(items.size_hint().0);
    all.soft_extend(items);
    all
}

/// A collection that grows softly.
pub trait Grow<T>: Extend<T> {
    /// Makes room for `more` items.
    fn soft_reserve(&mut self, more: usize);

    /// As `push`, or `push_back`. It makes the same test for room, so it costs no more.
    fn soft_push(&mut self, item: T);

    /// As `extend`.
    #[inline(always)]
    fn soft_extend(&mut self, items: impl IntoIterator<Item = T>) {
        let items = items.into_iter();
        let (least, most) = items.size_hint();
        self.soft_reserve(least);
        if most == Some(least) { self.extend(items) } else { items.for_each(|item| self.soft_push(item)) }
    }
}

/// A collection at least doubles.
#[cold]
#[inline(never)]
fn grow<T>(capacity: usize, more: usize, reserve: impl FnOnce() -> Result<(), TryReserveError>) {
    allocate(capacity.max(more).saturating_mul(size_of::<T>()), || reserve().ok());
}

macro_rules! grows_softly {
    ($collection:ident, $push:ident $(, $bound:ident)?) => {
        impl<T $(: $bound)?> Grow<T> for $collection<T> {
            #[inline(always)]
            fn soft_reserve(&mut self, more: usize) {
                if self.capacity() - self.len() < more {
                    grow::<T>(self.capacity(), more, || self.try_reserve(more));
                }
            }

            #[inline(always)]
            fn soft_push(&mut self, item: T) {
                if self.len() == self.capacity() {
                    grow::<T>(self.capacity(), 1, || self.try_reserve(1));
                }
                self.$push(item);
            }
        }
    };
}
grows_softly!(Vec, push);
grows_softly!(VecDeque, push_back);
grows_softly!(BinaryHeap, push, Ord);

#[cfg(test)]
mod tests {
    use super::*;

    /// More than any address space holds.
    const TOO_MANY: usize = isize::MAX as usize / 16;

    #[test]
    fn each_kind_of_allocation_fails_as_an_error_that_gives_its_size() {
        let attempts: [fn(); 6] = [
            || drop(black_box(zeros::<u64>(TOO_MANY))),
            || drop(black_box(filled(TOO_MANY, 1_u64))),
            || drop(black_box(collect(0..TOO_MANY as u64))),
            || black_box(&mut VecDeque::from([1_u64])).soft_reserve(TOO_MANY),
            || black_box(&mut BinaryHeap::new()).soft_extend(0..TOO_MANY as u64),
            || expect(8 * TOO_MANY),
        ];
        for attempt in attempts {
            assert_eq!(catch(attempt), Err(Shortage { bytes: 8 * TOO_MANY }));
        }
    }

    #[test]
    fn the_allocation_after_a_failure_tests_the_margin() {
        let is_tested = catch(|| {
            assert!(!count(8) && catch(|| expect(8 * TOO_MANY)).is_err());
            [count(8), count(8)]
        });
        assert_eq!(is_tested, Ok([true, false]));
    }

    #[test]
    #[should_panic = "there is not enough memory"]
    fn a_failure_that_nothing_catches_says_what_it_is() {
        assert_eq!(catch(|| ()), Ok(()));
        black_box(zeros::<u64>(TOO_MANY));
    }

    #[test]
    fn items_of_an_unknown_number_are_all_collected() {
        assert_eq!(collect((0..10).filter(|number| number % 3 == 0)), [0, 3, 6, 9]);
    }
}
