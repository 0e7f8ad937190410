//! The way that a string would take round the obstacles within one of its bends.

use crate::rules::Cost;
use crate::rules::any_angle::{HALF, Segment, UNIT, Vertex, cell_holding};
use crate::runtime::soft::{self, Grow};

/// A cell is in the way if it is so many times dearer than the one at the bend.
const DEARER: f64 = 1.2;

/// The corners of the convex hull of `from`, `to` and the obstacles in the triangle, on the side of `corner`.
///
/// It looks only near the two segments, since a route is traced within a cell or two of where it belongs.
pub(super) fn hull(rule: &Cost, [from, corner, to]: [Vertex; 3]) -> Vec<Vertex> {
    let friction = |cell| rule.cell_at(cell).and_then(|cell| rule.friction(cell));
    let (turn, bearable) =
        (area(from, corner, to).signum(), DEARER * friction(cell_holding(corner)).unwrap_or(0.0));
    if turn == 0 || rule.is_a_walk() {
        return Vec::new();
    }
    let is_open = |cell| friction(cell).is_some_and(|friction| friction <= bearable);
    let mut near = Vec::new();
    for segment in [Segment { from, to: corner }, Segment { from: corner, to }] {
        // Each cell's own corners, and the next ones across the segment.
        let [rows, cols] = if segment.delta()[0].abs() > segment.delta()[1].abs() { [0, 1] } else { [1, 0] };
        for ([row, col], _) in segment.cells() {
            let quads = (row - 1 - rows..=row + rows)
                .flat_map(|row| (col - 1 - cols..=col + cols).map(move |col| [row, col]));
            let is_inside = |quad: &[i64; 2]| {
                let middle = quad.map(|at| at * UNIT + HALF);
                [[from, corner], [corner, to], [to, from]]
                    .iter()
                    .all(|&[a, b]| turn * area(a, b, middle) >= 0)
            };
            near.soft_extend(quads.filter(is_inside));
        }
    }
    near.sort_unstable();
    near.dedup();
    let tips = soft::collect(near.into_iter().filter_map(|quad| beside_a_tip(quad, is_open)));
    let mut way = Vec::new();
    quickhull(from, to, &tips, turn, &mut way);
    way
}

/// If just one of the four cells of `quad` is in the way, the nearest point to it in the cell opposite.
fn beside_a_tip(quad: [i64; 2], is_open: impl Fn([i64; 2]) -> bool) -> Option<Vertex> {
    let mut closed = [[0, 0], [0, 1], [1, 0], [1, 1]]
        .into_iter()
        .filter(|[down, right]| !is_open([quad[0] + down, quad[1] + right]));
    let tip = closed.next().filter(|_| closed.next().is_none())?;
    Some([0, 1].map(|axis| quad[axis] * UNIT + HALF + 1 - 2 * tip[axis]))
}

/// After Barber, Dobkin and Huhdanpaa (1996). It adds the corners between `from` and `to`, in their order.
fn quickhull(from: Vertex, to: Vertex, points: &[Vertex], turn: i128, way: &mut Vec<Vertex>) {
    let height = |point: &Vertex| turn * area(from, *point, to);
    let outside = soft::collect(points.iter().copied().filter(|point| height(point) > 0));
    if let Some(farthest) = outside.iter().copied().max_by_key(height) {
        quickhull(from, farthest, &outside, turn, way);
        way.soft_push(farthest);
        quickhull(farthest, to, &outside, turn, way);
    }
}

/// Twice the triangle's area. Its sign tells which way it turns.
fn area(a: Vertex, b: Vertex, c: Vertex) -> i128 {
    i128::from(b[0] - a[0]) * i128::from(c[1] - a[1]) - i128::from(b[1] - a[1]) * i128::from(c[0] - a[0])
}
