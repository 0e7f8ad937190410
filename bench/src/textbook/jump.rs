//! 0-1 breadth-first search over every offset in a diamond's reach.

use std::collections::VecDeque;

use super::{Padded, Size};

/// No count improves on this, so one comparison tests both for ground and for a gain.
const GAP: i32 = -1;

/// The fewest jumps from the top left.
pub fn field(size: Size, ground: &[u8], gap: usize) -> Vec<i32> {
    search(Padded { size, margin: gap + 1 }, ground, gap, (0, 0), |_, _| (), |_, ()| true)
}

/// The fewest jumps from a cell, with a test of sight for each jump that would gain. No wall is ground.
pub fn among_walls(size: Size, [ground, walls]: [&[u8]; 2], gap: usize, start: (usize, usize)) -> Vec<i32> {
    let layout = Padded { size, margin: gap + 1 };
    let walls = layout.pad(walls, false, |wall| wall != 0);
    let line_of = |down, right| sight_line(layout, down, right);
    search(layout, ground, gap, start, line_of, |cell, line| {
        let is_wall = |offset| walls[cell.wrapping_add_signed(offset)];
        !line.iter().any(|&[one, other]| is_wall(one) && is_wall(other))
    })
}

/// The pairs of cells that stop a jump if both are walls. A cell that its line enters is paired with itself.
fn sight_line(layout: Padded, down: isize, right: isize) -> Vec<[isize; 2]> {
    let offset = |rows: isize, cols: isize| layout.offset(rows * down.signum(), cols * right.signum());
    let (mut pairs, mut rows, mut cols) = (Vec::new(), 0, 0);
    while (rows, cols) != (down.abs(), right.abs()) {
        pairs.extend((rows + cols > 0).then(|| [offset(rows, cols); 2]));
        let order = ((2 * rows + 1) * right.abs()).cmp(&((2 * cols + 1) * down.abs()));
        pairs.extend(order.is_eq().then(|| [offset(rows + 1, cols), offset(rows, cols + 1)]));
        (rows, cols) = (rows + isize::from(order.is_le()), cols + isize::from(order.is_ge()));
    }
    pairs
}

/// `line_of` is given how far down and to the right a jump goes, and `is_clear` a cell and that line.
fn search<Line>(
    layout: Padded,
    ground: &[u8],
    gap: usize,
    (row, col): (usize, usize),
    line_of: impl Fn(isize, isize) -> Line,
    is_clear: impl Fn(usize, &Line) -> bool,
) -> Vec<i32> {
    let range = gap as isize + 1;
    let square = (-range..=range).flat_map(|down| (-range..=range).map(move |right| (down, right)));
    let diamond = square.filter(|(down, right)| (2..=range).contains(&(down.abs() + right.abs())));
    let jumps =
        Vec::from_iter(diamond.map(|(down, right)| (layout.offset(down, right), line_of(down, right))));

    let mut counts = layout.pad(ground, GAP, |ground| if ground == 0 { GAP } else { i32::MAX });
    let mut queue = VecDeque::from([(layout.index(row, col) as u32, 0)]);
    counts[layout.index(row, col)] = 0;
    while let Some((cell, count)) = queue.pop_front() {
        let cell = cell as usize;
        if count > counts[cell] {
            continue;
        }
        for next in layout.sides().map(|offset| cell.wrapping_add_signed(offset)) {
            if count < counts[next] {
                counts[next] = count;
                queue.push_front((next as u32, count));
            }
        }
        for (offset, line) in &jumps {
            let next = cell.wrapping_add_signed(*offset);
            if count + 1 < counts[next] && is_clear(cell, line) {
                counts[next] = count + 1;
                queue.push_back((next as u32, count + 1));
            }
        }
    }
    layout.unpad(&counts, |count| if count == i32::MAX { -1 } else { count })
}
