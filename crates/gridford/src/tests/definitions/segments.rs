//! The squares that a straight segment passes through.

use crate::Cell;
use crate::rules::any_angle::{Segment, cell_holding, centre_of};

#[test]
fn a_vertex_is_in_thousandths_of_a_cell_from_the_first_centre() {
    assert_eq!(centre_of(Cell { row: 2, col: 3 }), [2000, 3000]);
    assert_eq!([[499, 501], [-499, -501], [2000, 3499]].map(cell_holding), [[0, 1], [0, -1], [2, 3]]);
    assert_eq!(Segment { from: [1000, 5000], to: [3000, 2000] }.point(0.25, [2, 3]), [-0.5, 1.25]);
}

#[test]
fn a_segment_leaves_each_cell_at_its_side_and_goes_diagonally_through_a_corner() {
    let cells = |from, to| Vec::from_iter(Segment { from, to }.cells());
    assert_eq!(
        cells([2000, 3000], [3000, 5000]),
        [([2, 3], 0.25), ([2, 4], 0.5), ([3, 4], 0.75), ([3, 5], 1.0)]
    );
    assert_eq!(cells([0, 0], [2000, -2000]), [([0, 0], 0.25), ([1, -1], 0.75), ([2, -2], 1.0)]);
    assert_eq!(cells([250, 100], [-750, 100]), [([0, 0], 0.75), ([-1, 0], 1.0)]);
    assert_eq!(cells([100, 100], [100, 100]), [([0, 0], 1.0)]);
}

#[test]
fn a_segment_is_in_no_quad_that_it_only_touches_with_an_end() {
    let quads = |from, to| Vec::from_iter(Segment { from, to }.quads());
    assert_eq!(quads([0, 0], [1000, 2000]), [([0, 0], 0.5), ([0, 1], 1.0)]);
    assert_eq!(quads([1000, 2000], [0, 0]), [([0, 1], 0.5), ([0, 0], 1.0)]);
    assert_eq!(quads([1000, 2000], [1000, 0]), [([1, 1], 0.5), ([1, 0], 1.0)]);
}

#[test]
fn a_segment_crosses_each_diagonal_between_its_ends() {
    let crossed = |from, to, lean| Vec::from_iter(Segment { from, to }.diagonals(lean));
    assert_eq!(crossed([1500, 1000], [2500, 2000], 1), [(3, 0.25), (4, 0.75)]);
    assert_eq!(crossed([2500, 2000], [1500, 1000], 1), [(4, 0.25), (3, 0.75)]);
    assert_eq!(crossed([1500, 3000], [2500, 2000], -1), [(-1, 0.25), (0, 0.75)]);
    assert_eq!(crossed([1500, 1000], [2500, 2000], -1), []);
}
