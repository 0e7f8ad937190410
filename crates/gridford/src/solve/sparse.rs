//! What a search knows of each cell, in time and memory that grow with the search and not with the grid.

use std::ops::{Index, IndexMut};

use crate::runtime::soft::{self, Grow};

/// The cells of a page. Smaller pages waste less, and need a larger table.
const PAGE: usize = 32;

/// An array that begins blank. A page is made when it is first written, next to those before it.
pub(crate) struct SparseArray<T> {
    /// For each run of cells, the number of its page. Page 0 stays blank.
    table: Vec<u32>,
    pages: Vec<[T; PAGE]>,
    /// The runs that have a page.
    written: Vec<u32>,
}

impl<T: Copy> SparseArray<T> {
    pub fn new(len: usize, blank: T) -> Self {
        Self { table: soft::zeros(len.div_ceil(PAGE)), pages: vec![[blank; PAGE]], written: Vec::new() }
    }

    /// The size of its pages, without the table.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.pages[..])
    }

    pub fn clear(&mut self) {
        self.written.drain(..).for_each(|run| self.table[run as usize] = 0);
        self.pages.truncate(1);
    }

    #[inline(never)]
    fn add_page(&mut self, run: usize) {
        self.table[run] = self.pages.len() as u32;
        self.written.soft_push(run as u32);
        self.pages.soft_push(self.pages[0]);
    }
}

impl<T> Index<usize> for SparseArray<T> {
    type Output = T;

    #[inline]
    fn index(&self, at: usize) -> &T {
        &self.pages[self.table[at / PAGE] as usize][at % PAGE]
    }
}

impl<T: Copy> IndexMut<usize> for SparseArray<T> {
    #[inline]
    fn index_mut(&mut self, at: usize) -> &mut T {
        if self.table[at / PAGE] == 0 {
            self.add_page(at / PAGE);
        }
        &mut self.pages[self.table[at / PAGE] as usize][at % PAGE]
    }
}

/// Which cells of a plain array a search has written, as long as they are few. After that it is as quick to clear all.
pub(super) struct WrittenCells {
    cells: Vec<u32>,
    most: usize,
}

impl WrittenCells {
    pub fn new(cells: usize) -> Self {
        Self { cells: Vec::new(), most: cells / if cfg!(test) { 2 } else { 64 } }
    }

    #[inline]
    pub fn note(&mut self, cell: usize) {
        if self.are_few() {
            self.cells.soft_push(cell as u32);
        }
    }

    /// Whether it still lists them all.
    pub fn are_few(&self) -> bool {
        self.cells.len() <= self.most
    }

    /// Has each one cleared, and forgets them. Tells whether those were all.
    pub fn clear(&mut self, mut clear: impl FnMut(usize)) -> bool {
        let are_all = self.are_few();
        self.cells.drain(..).filter(|_| are_all).for_each(|cell| clear(cell as usize));
        are_all
    }
}
