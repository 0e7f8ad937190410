//! A map of open cells as rows of bits, in which a straight run ends after one look (Harabor and Grastien 2014).
//!
//! A run must stop at a barrier, and wherever a barrier beside it makes a turn worth taking. Those stops are
//! marked once for each of the four ways, so a run is a count of zeros. At most steps of a diagonal run, the straight
//! runs that it sends out find nothing. The other steps are marked too, so those are passed over.

use std::sync::OnceLock;

use fearless_simd::dispatch;

use crate::cell::{Cell, Offset};
use crate::grid::{Corners, Grid, NEIGHBOURS, number_of};
use crate::runtime::{soft, vector};

pub(super) const WORD: usize = u64::BITS as usize;
/// The bits that a look at eight bytes sees, wherever in the first byte it begins.
const LOOK: usize = WORD - 7;

/// A long row of bits, with a word to spare at each end.
struct BitString(Vec<u8>);

impl BitString {
    fn of(words: impl Iterator<Item = u64>) -> Self {
        Self(soft::collect(words.map(u64::to_le_bytes)).into_flattened())
    }

    fn copy(&self) -> Self {
        Self(soft::copy(&self.0))
    }

    fn words(&self) -> impl Iterator<Item = u64> {
        self.0.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes))
    }

    #[inline(always)]
    fn eight_bytes(&self, first: usize) -> u64 {
        u64::from_le_bytes(self.0[first..first + 8].try_into().expect("the range is eight long"))
    }

    /// The bit at `at` comes lowest.
    #[inline(always)]
    fn onwards(&self, at: usize) -> u64 {
        self.eight_bytes(at / 8) >> (at % 8)
    }

    /// The bit at `at` comes highest.
    #[inline(always)]
    fn up_to(&self, at: usize) -> u64 {
        self.eight_bytes(at / 8 - 7) << (7 - at % 8)
    }
}

/// The rows of the map, or its columns, end to end, with closed cells all around.
pub(super) struct BitLines {
    /// The bits from one line to the next.
    pub stride: usize,
    open: BitString,
    /// Where runs stop that go forwards, and backwards.
    stops: [BitString; 2],
}

impl BitLines {
    /// The words for a line of so many cells, with at least one closed cell after it.
    fn words(cells: usize) -> usize {
        cells / WORD + 1
    }

    /// `open` has two empty lines before the first and after the last.
    fn new(open: &[u64], words: usize, corners: Corners) -> Self {
        let word = |at: usize| open.get(at).copied().unwrap_or(0);
        let before = |at: usize| word(at) << 1 | word(at.wrapping_sub(1)) >> (WORD - 1);
        let after = |at: usize| word(at) >> 1 | word(at.wrapping_add(1)) << (WORD - 1);
        let stops = |behind: &dyn Fn(usize) -> u64, ahead: &dyn Fn(usize) -> u64| {
            // With corners uncut, one turns after a barrier beside the run has ended. Otherwise, as it ends.
            let turns = |side| {
                if corners == Corners::Both { word(side) & !behind(side) } else { !word(side) & ahead(side) }
            };
            BitString::of(
                (0..open.len()).map(|at| !word(at) | turns(at.wrapping_sub(words)) | turns(at + words)),
            )
        };
        let stops = [stops(&before, &after), stops(&after, &before)];
        Self { stride: words * WORD, open: BitString::of(open.iter().copied()), stops }
    }

    /// The same lines, with stops at the barriers, and at every cell in which a shortest way may have to turn.
    pub fn stopping_at_corners(&self, corners: Corners) -> Self {
        let (words, open) = (self.stride / WORD, soft::collect(self.open.words()));
        let word = |at: usize| open.get(at).copied().unwrap_or(0);
        let beside = |at: usize| {
            let [before, after] = [at.wrapping_sub(1), at.wrapping_add(1)].map(word);
            [word(at) << 1 | before >> (WORD - 1), word(at) >> 1 | after << (WORD - 1)]
        };
        let turn = |one: u64, other: u64, diagonal: u64| match corners {
            Corners::Both => one & other & !diagonal,
            Corners::One => (one ^ other) & diagonal,
            Corners::Any => !(one & other) & diagonal,
        };
        let turns = |at: usize, line: usize| {
            let (sides, diagonals) = (beside(at), beside(line));
            turn(word(line), sides[0], diagonals[0]) | turn(word(line), sides[1], diagonals[1])
        };
        let stop = |at: usize| !word(at) | turns(at, at.wrapping_sub(words)) | turns(at, at + words);
        let stops = BitString::of((0..open.len()).map(stop));
        Self { stride: self.stride, open: self.open.copy(), stops: [stops.copy(), stops] }
    }

    /// For each word, the open cells at which a run forwards stops.
    pub fn open_stops(&self) -> impl Iterator<Item = u64> {
        self.open.words().zip(self.stops[0].words()).map(|(open, stops)| open & stops)
    }

    /// The line and the place.
    pub fn cell_at(&self, at: usize) -> Cell {
        Cell { row: at / self.stride - 2, col: at % self.stride }
    }

    /// Either may be -1, wrapped.
    #[inline(always)]
    pub fn at(&self, line: usize, place: usize) -> usize {
        (line.wrapping_add(2) * self.stride).wrapping_add(place)
    }

    #[inline(always)]
    pub fn is_open(&self, at: usize) -> bool {
        self.open.0[at / 8] >> (at % 8) & 1 == 1
    }

    /// The steps from `at` to the next stop. If those are more than `most`, it may give any number that is.
    #[inline(always)]
    pub fn run(&self, at: usize, backwards: bool, most: usize) -> usize {
        let mut steps = 1;
        loop {
            let zeros = match backwards {
                false => self.stops[0].onwards(at + steps).trailing_zeros(),
                true => self.stops[1].up_to(at - steps).leading_zeros(),
            };
            if (zeros as usize) < WORD {
                return steps + zeros as usize;
            }
            steps += LOOK;
            if steps > most {
                return steps;
            }
        }
    }
}

pub(super) struct OpenCells {
    pub rows: BitLines,
    pub cols: BitLines,
    /// For each diagonal move, the cells at which its run may find something or end. They lie as in `rows`.
    eventful: [Vec<u64>; 4],
    onward: &'static Onward,
}

/// For each move that entered a cell, or none, and each pattern of open cells around it: the moves on.
type Onward = [[u8; 512]; 9];

impl OpenCells {
    /// Stands for the move that enters a start.
    pub const NO_MOVE: usize = 8;

    pub fn new(friction: &Grid, corners: Corners) -> Self {
        /// Making one takes longer than a search on a small map.
        static ONWARD: [OnceLock<Onward>; 3] = [const { OnceLock::new() }; 3];

        let (by_row, by_col) = dispatch!(vector::level(), _ => open_cells(friction));
        let rows = BitLines::new(&by_row, BitLines::words(friction.cols()), corners);
        Self {
            eventful: [4, 5, 6, 7].map(|by| eventful(&by_row, &rows, NEIGHBOURS[by], corners)),
            rows,
            cols: BitLines::new(&by_col, BitLines::words(friction.rows()), corners),
            onward: ONWARD[corners as usize].get_or_init(|| {
                std::array::from_fn(|entered| std::array::from_fn(|open| onward(entered, open, corners)))
            }),
        }
    }

    /// The steps that a diagonal run takes from `cell` until something may happen, or `most`.
    #[inline(always)]
    pub fn glide(&self, cell: Cell, by: usize, most: usize) -> usize {
        let ((down, right), eventful) = (NEIGHBOURS[by], &self.eventful[by - 4][..]);
        let (mut at, mut steps) = (self.rows.at(cell.row, cell.col), 0);
        loop {
            (at, steps) = (at.wrapping_add_signed(down * self.rows.stride as isize + right), steps + 1);
            if eventful[at / WORD] >> (at % WORD) & 1 == 1 || steps >= most {
                return steps;
            }
        }
    }

    /// One bit for each legal move from `cell` that no other way would make as cheaply.
    #[inline(always)]
    pub fn moves_on(&self, cell: Cell, entered: usize) -> u8 {
        let first = self.rows.at(cell.row, cell.col) - self.rows.stride - 1;
        let line = |down: usize| {
            (self.rows.open.onwards(first + down * self.rows.stride) as usize & 7) << (3 * down)
        };
        self.onward[entered][line(0) | line(1) | line(2)]
    }
}

/// The cells where a diagonal run cannot go on, may have to turn, or sends out a straight run that stops in the open.
fn eventful(open: &[u64], rows: &BitLines, (down, right): Offset, corners: Corners) -> Vec<u64> {
    let words = rows.stride / WORD;
    // For each cell of a word, whether the cell at an offset from it is open.
    let is_open = |at: usize, (down, right): Offset| {
        let word = |more: isize| open[at.wrapping_add_signed(down * words as isize + more)];
        match right {
            0 => word(0),
            1 => word(0) >> 1 | word(1) << (WORD - 1),
            _ => word(0) << 1 | word(-1) >> (WORD - 1),
        }
    };
    let inner = 2 * words..open.len() - 2 * words;
    let against = |way: isize| inner.clone().map(move |at| if way < 0 { at } else { open.len() - 1 - at });

    // Up or down a column, a cell finds what the next one finds, unless a run stops there.
    let (mut eventful, mut finds) = (soft::zeros::<u64>(open.len()), soft::zeros::<u64>(open.len()));
    for at in against(down) {
        let turns = |side| match corners {
            Corners::Both => is_open(at, (0, side)) & !is_open(at, (-down, side)),
            _ => !is_open(at, (0, side)) & is_open(at, (down, side)),
        };
        let further = finds[at.wrapping_add_signed(down * words as isize)];
        finds[at] = open[at] & (turns(-1) | turns(1) | further);
        let [one, other] = [(down, 0), (0, right)].map(|side| is_open(at, side));
        let forced = || {
            !is_open(at, (0, -right)) & is_open(at, (down, -right))
                | !is_open(at, (-down, 0)) & is_open(at, (-down, right))
        };
        let passes = match corners {
            Corners::Both => one & other,
            Corners::One => (one | other) & !forced(),
            Corners::Any => !forced(),
        };
        eventful[at] = further | !(passes & is_open(at, (down, right)));
    }
    // Along a row, the carry of a sum runs back from each open stop as far as the stop before it.
    let (turned, mut carry) = (|word: u64| if right < 0 { word } else { word.reverse_bits() }, 0);
    for at in against(right) {
        let stops = turned(rows.stops[usize::from(right < 0)].eight_bytes(8 * at));
        let sum = u128::from(!stops) + (u128::from(stops & turned(open[at])) << 1) + carry;
        eventful[at] |= turned(sum as u64 ^ !stops);
        carry = sum >> WORD;
    }
    eventful
}

/// The pruning rules of jump point search, for each way with corners.
fn onward(entered: usize, pattern: usize, corners: Corners) -> u8 {
    let is_open = |(down, right): Offset| pattern >> (3 * (down + 1) + right + 1) & 1 == 1;
    let bit = |offset: Offset| {
        let beside = [is_open((offset.0, 0)), is_open((0, offset.1))];
        let passes = match corners {
            Corners::Any => true,
            Corners::One => beside[0] || beside[1],
            Corners::Both => beside[0] && beside[1],
        };
        u8::from(is_open(offset) && passes) << number_of(offset)
    };
    let when = |holds: bool, bits: u8| if holds { bits } else { 0 };
    if entered == OpenCells::NO_MOVE {
        return NEIGHBOURS[..8].iter().fold(0, |moves, &offset| moves | bit(offset));
    }
    let (down, right) = NEIGHBOURS[entered];
    let cuts = corners != Corners::Both;
    if down != 0 && right != 0 {
        let forced = when(!is_open((0, -right)), bit((down, -right)))
            | when(!is_open((-down, 0)), bit((-down, right)));
        return bit((down, right)) | bit((down, 0)) | bit((0, right)) | when(cuts, forced);
    }
    [(right, down), (-right, -down)].into_iter().fold(bit((down, right)), |moves, side| {
        let past = bit((side.0 + down, side.1 + right));
        let just_opened = !is_open((side.0 - down, side.1 - right));
        moves | if cuts { when(!is_open(side), past) } else { when(just_opened, bit(side) | past) }
    })
}

/// `friction < f64::INFINITY` would compile to `vcmpneq_oqpd`, which valgrind 3.19 makes true for NaN.
#[inline(always)]
fn open_bit(friction: f64) -> u64 {
    u64::from(friction <= f64::MAX)
}

/// The words of [`BitLines::new`], for the rows and for the columns.
#[inline(always)]
fn open_cells(friction: &Grid) -> (Vec<u64>, Vec<u64>) {
    let (rows, cols) = (friction.rows(), friction.cols());
    let (row_words, col_words) = (BitLines::words(cols), BitLines::words(rows));
    let (mut by_row, mut by_col) = (soft::zeros((rows + 4) * row_words), soft::zeros((cols + 4) * col_words));
    let mut values = soft::filled(row_words * WORD, f64::NAN);
    // Each column's word grows over 64 rows, and is then put in its place.
    let mut growing = soft::zeros::<u64>(cols);
    for row in 0..rows {
        friction.read(row * cols, &mut values[..cols]);
        for (word, values) in by_row[(row + 2) * row_words..].iter_mut().zip(values.as_chunks::<WORD>().0) {
            *word = (0..WORD).fold(0, |word, col| word | open_bit(values[col]) << col);
        }
        for (word, &value) in growing.iter_mut().zip(&values) {
            *word |= open_bit(value) << (row % WORD);
        }
        if (row + 1) % WORD == 0 || row + 1 == rows {
            for (col, word) in growing.iter_mut().enumerate() {
                by_col[(col + 2) * col_words + row / WORD] = std::mem::take(word);
            }
        }
    }
    (by_row, by_col)
}
