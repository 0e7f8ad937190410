//! Large buffers, and their reuse.

use std::sync::Mutex;

use bytemuck::Pod;

use crate::{crew, interrupt};

const HUGE_PAGE: usize = 2 << 20;

/// An empty `Vec` that is about to be filled with `len` items.
pub(super) fn with_room<T>(len: usize) -> Vec<T> {
    // With room to spare, a large buffer's end lies on a huge page too.
    let items_in_a_page = HUGE_PAGE / size_of::<T>();
    let mut buffer = Vec::with_capacity(if len < 2 * items_in_a_page { len } else { len + items_in_a_page });
    ask_for_huge_pages(buffer.spare_capacity_mut());
    buffer
}

/// Zeros, of which a large number are not written: each page is made by the thread that first uses it.
pub(crate) fn zeros<T: Pod>(len: usize) -> Vec<T> {
    let items_in_a_page = HUGE_PAGE / size_of::<T>();
    let mut buffer =
        bytemuck::zeroed_vec(if len < 2 * items_in_a_page { len } else { len + items_in_a_page });
    ask_for_huge_pages(&mut buffer);
    buffer.truncate(len);
    buffer
}

pub(super) fn filled<T: Pod + Send + Sync>(len: usize, value: T) -> Vec<T> {
    let mut buffer = zeros(len);
    crew::map(crew::for_cells(len), buffer.chunks_mut(HUGE_PAGE / size_of::<T>()), |piece| {
        interrupt::poll();
        piece.fill(value);
    });
    buffer
}

/// A buffer of zeros, and the index from which it has `len` of them that begin a cache line, or a huge page.
pub(super) fn aligned_zeros(len: usize) -> (Vec<u32>, usize) {
    const CACHE_LINE: usize = 64;

    let alignment = if len * size_of::<u32>() < HUGE_PAGE / 2 { CACHE_LINE } else { HUGE_PAGE };
    let unit = alignment / size_of::<u32>();
    // `vec![0; _]` may write its zeros, and so fault its pages in, before huge ones can be asked for.
    let mut buffer: Vec<u32> = Vec::with_capacity(len.next_multiple_of(unit) + unit);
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
pub(crate) struct Pool<T>(Mutex<Vec<T>>);

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Pool<T> {
    /// Runs `work` on an idle one, or on a new one if there is none.
    #[inline(always)]
    pub(super) fn lend<R>(&self, new: impl FnOnce() -> T, work: impl FnOnce(&mut T) -> R) -> R {
        let idle = || crew::lock(&self.0);
        let found = idle().pop();
        let mut lent = found.unwrap_or_else(new);
        let result = work(&mut lent);
        idle().push(lent);
        result
    }
}
