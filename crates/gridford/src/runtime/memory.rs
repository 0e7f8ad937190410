//! Large buffers, and their reuse.

use std::sync::Mutex;

use bytemuck::Pod;

use super::{interrupt, parallel, soft};

const HUGE_PAGE: usize = 2 << 20;

/// An empty `Vec` that is about to be filled with `len` items.
pub fn with_room<T>(len: usize) -> Vec<T> {
    // With room to spare, a large buffer's end lies on a huge page too.
    let items_in_a_page = HUGE_PAGE / size_of::<T>();
    let mut buffer = soft::with_capacity(if len < 2 * items_in_a_page { len } else { len + items_in_a_page });
    ask_for_huge_pages(buffer.spare_capacity_mut());
    buffer
}

/// Zeros, of which a large number are not written: each page is made by the thread that first uses it.
pub fn zeros<T: Pod>(len: usize) -> Vec<T> {
    let items_in_a_page = HUGE_PAGE / size_of::<T>();
    let mut buffer = soft::zeros(if len < 2 * items_in_a_page { len } else { len + items_in_a_page });
    ask_for_huge_pages(&mut buffer);
    buffer.truncate(len);
    buffer
}

pub(crate) fn filled<T: Pod + Send + Sync>(len: usize, value: T) -> Vec<T> {
    let mut buffer = zeros(len);
    parallel::map(parallel::for_cells(len), buffer.chunks_mut(HUGE_PAGE / size_of::<T>()), |piece| {
        interrupt::poll();
        piece.fill(value);
    });
    buffer
}

/// A buffer of zeros, and the index from which it has `len` of them that begin a cache line, or a huge page.
pub(crate) fn aligned_zeros(len: usize) -> (Vec<u32>, usize) {
    const CACHE_LINE: usize = 64;

    let alignment = if len * size_of::<u32>() < HUGE_PAGE / 2 { CACHE_LINE } else { HUGE_PAGE };
    let unit = alignment / size_of::<u32>();
    // `vec![0; _]` may write its zeros, and so fault its pages in, before huge ones can be asked for.
    let mut buffer: Vec<u32> = soft::with_capacity(len.next_multiple_of(unit) + unit);
    ask_for_huge_pages(buffer.spare_capacity_mut());
    let first = buffer.as_ptr().align_offset(alignment).min(unit);
    buffer.resize(first + len, 0);
    (buffer, first)
}

/// Faulting a field in, 4 KiB at a time, takes as long as solving it. NumPy asks the same for its arrays.
#[cfg(target_os = "linux")]
#[expect(unsafe_code)]
fn ask_for_huge_pages<T>(buffer: &mut [T]) {
    let first = buffer.as_mut_ptr().cast::<u8>();
    let skipped = first.align_offset(HUGE_PAGE);
    let length = size_of_val(buffer).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: the range lies within `buffer`, and this advice changes neither its contents nor its
        // protection. If the kernel declines, nothing changes.
        unsafe { libc::madvise(first.wrapping_add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
fn ask_for_huge_pages<T>(_: &mut [T]) {}

/// Things to work with, of which each thread borrows its own.
pub struct Pool<T>(Mutex<Vec<T>>);

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Pool<T> {
    /// Takes an idle one away.
    pub(crate) fn take(&self) -> Option<T> {
        parallel::lock(&self.0).pop()
    }

    pub(crate) fn put(&self, idle: T) {
        parallel::lock(&self.0).push(idle);
    }

    /// Runs `work` on an idle one, or on a new one if there is none.
    #[inline(always)]
    pub fn lend<R>(&self, new: impl FnOnce() -> T, work: impl FnOnce(&mut T) -> R) -> R {
        let mut lent = self.take().unwrap_or_else(new);
        let result = work(&mut lent);
        self.put(lent);
        result
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::ops::Range;

    use super::*;

    /// The addresses for which the kernel has taken the advice, or `None` if it has no huge pages.
    fn advised() -> Option<Vec<Range<usize>>> {
        std::fs::metadata("/sys/kernel/mm/transparent_hugepage").ok()?;
        let (mut ranges, mut mapping) = (Vec::new(), 0..0);
        for line in std::fs::read_to_string("/proc/self/smaps").ok()?.lines() {
            let mut words = line.split(' ');
            if let Some((first, end)) = words.next()?.split_once('-') {
                let address = |hex| usize::from_str_radix(hex, 16).unwrap();
                mapping = address(first)..address(end);
            } else if words.any(|flag| flag == "hg") {
                ranges.push(mapping.clone());
            }
        }
        Some(ranges)
    }

    #[test]
    fn advice_covers_the_whole_huge_pages_of_a_buffer_and_nothing_beside_them() {
        const PAGE: usize = HUGE_PAGE / size_of::<u32>();
        for (slice, whole) in [(1..2 * PAGE - 1, 0..0), (1..3 * PAGE - 1, 1..2), (PAGE..3 * PAGE, 1..3)] {
            let mut buffer = vec![7_u32; 5 * PAGE];
            let first = buffer.as_ptr().align_offset(HUGE_PAGE);
            let pages = &mut buffer[first..first + 4 * PAGE];
            // The allocator may hand out memory that was advised in an earlier life.
            let before = advised();
            ask_for_huge_pages(&mut pages[slice]);
            assert!(pages.iter().step_by(256).all(|&item| item == 7));

            let Some((before, after)) = before.zip(advised()) else {
                return eprintln!("skipped: this kernel has no huge pages");
            };
            for at in (0..pages.len()).step_by(1024) {
                let address = std::ptr::from_ref(&pages[at]).addr();
                let [was, is] = [&before, &after].map(|ranges| ranges.iter().any(|it| it.contains(&address)));
                assert_eq!(is, was || whole.contains(&(at / PAGE)), "item {at}");
            }
        }
    }

    #[test]
    fn buffers_large_enough_for_advice_hold_what_they_promise() {
        let len = HUGE_PAGE / 2 + 3;
        assert!(zeros::<u32>(len) == vec![0; len]);
        assert!(filled(len, u32::MAX) == vec![u32::MAX; len]);

        let room = with_room::<u32>(len);
        assert!(room.is_empty() && room.capacity() >= len);

        let (buffer, first) = aligned_zeros(len);
        assert!(buffer[first..] == vec![0; len] && buffer[first..].as_ptr().addr().is_multiple_of(HUGE_PAGE));
    }
}
