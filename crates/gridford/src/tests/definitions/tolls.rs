//! What a diagonal step pays between two dear cells. In each picture, it crosses the middle from the top left.

use std::f64::consts::SQRT_2;

use proptest::prelude::*;
use proptest::sample::select;

use super::{drawn, views};
use crate::rules::any_angle::{CornerCells, FrictionScale, is_a_dear_line};
use crate::tests::cases::config;
use crate::{Cell, Cost, Grid, Moves, SlopeModel, Spacing};

pub const RIVER: &str = ".....# ....#. ...#.. ..#... .#.... #.....";

/// Between frictions of 1 and 256, `c` is the dearest that is cheap, `m` is the middle, `w` is a wood just above that,
/// and `d` is the least that is dear.
pub fn picture(text: &str) -> Grid<'static> {
    let frictions =
        [('.', 1.0), ('c', 4.0), ('m', 16.0), ('w', 17.0), ('d', 64.0), ('#', 256.0), ('X', f64::INFINITY)];
    let values = text.chars().filter_map(|mark| Some(frictions.iter().find(|it| it.0 == mark)?.1));
    Grid::new(6, 6, Vec::from_iter(values)).unwrap()
}

/// Whether the line's excess is paid, which must be alike from every side.
#[track_caller]
fn is_paid(text: &str) -> bool {
    let tolls =
        views(&picture(text)).map(|(grid, from, step)| Cost::new(&grid).moves(Moves::Any).toll(from, step));
    assert!(tolls == [0.0; 8] || tolls == [255.0; 8], "{tolls:?}");
    tolls[0] > 0.0
}

#[test]
fn a_diagonal_river_is_paid_for_and_a_diagonal_road_is_not() {
    assert!(is_paid(RIVER));
    assert!(!is_paid(".##### #.#### ##.### ###.## ####.# #####."));
}

#[test]
fn only_a_diagonal_step_at_any_angle_pays_and_only_between_dearer_cells() {
    let river = picture(RIVER);
    let arrival = |moves, step| Cost::new(&river).moves(moves).arrival(Cell { row: 2, col: 2 }, step, 0.0);
    assert_eq!(
        [Moves::Eight, Moves::Any].map(|moves| arrival(moves, (1, 1))),
        [SQRT_2, 255.0 + SQRT_2].map(Some)
    );
    assert_eq!([(0, 1), (1, 0)].map(|side| arrival(Moves::Any, side)), [Some(128.5); 2]);
    assert!(!is_paid(".....# ....#. ...... ..#... .#.... #....."));
}

#[test]
fn a_line_must_go_on_at_both_ends_by_a_cell_above_the_middle_or_a_barrier() {
    let goes_on_by = |mark| is_paid(&format!("...... ....{mark}. ...#.. ..#... .#.... ......"));
    assert_eq!(['.', 'm', 'w', 'X'].map(goes_on_by), [false, false, true, true]);
}

#[test]
fn ground_that_is_neither_cheap_nor_dear_has_no_say() {
    assert!(is_paid("wwwww# wwww#w ww.#ww ww#.ww w#wwww #wwwww"));
    assert!(!is_paid(".ddddd d.dddd dd.#dd dd#.dd dddd.d ddddd."));
    assert!(is_paid("wwwww# wwww#w ww.#ww ww#..w w#w..w #wwwww"));
    // A quarter of the ring may be dear, and no more.
    assert!(is_paid("wwwww# www##w ww.#ww ww#.ww w#wwww #wwwww"));
    assert!(!is_paid("wwwww# www##w ww.#ww ww#.ww w##www #wwwww"));
    // Such a line is not paid for where a road comes to it from both sides.
    assert!(!is_paid("...... ..w##. .w.#w. .w#.w. .#ww.. ......"));
}

#[test]
fn the_ring_is_counted_in_cheap_cells_against_dear_ones_without_barriers() {
    let with =
        |[cheap, dear]: [char; 2]| is_paid(&format!("###### #{cheap}{dear}w## #w.#w# #w#.w# ##w..# ######"));
    assert_eq!([['c', 'w'], ['c', 'X'], ['c', 'd']].map(with), [true, true, false]);
}

#[test]
fn a_river_leaves_a_lake_and_a_road_leaves_a_plain() {
    assert!(is_paid("###### #...## ##.#.# ###..# ####.# ######"));
    assert!(!is_paid("...... ..##.. .#.#.. .##... .##... ......"));
}

#[test]
fn at_the_tip_of_a_hairpin_the_next_ring_decides() {
    let among = |next: &str| is_paid(&format!("{next} w..##w w..##w w##..w w##..w wwwwww"));
    assert_eq!(
        ["wcwwww", "wwwwww", "wmwwww", "wcdwww", "wcXwww", "..#www"].map(among),
        [true, false, false, false, true, true]
    );
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn a_toll_is_alike_from_every_side(
        mut marks in select(vec![".#", "...#", ".www", "..w#X", ".wwww#"])
            .prop_flat_map(|marks| prop::collection::vec(select(Vec::from_iter(marks.chars())), 36)),
    ) {
        [marks[14], marks[15], marks[20], marks[21]] = ['.', '#', '#', '.'];
        let text = String::from_iter(marks);

        // A solver sees the picture in a mirror as a step that rises.
        let grid = picture(&text);
        let at = |(row, col): (isize, isize)| grid.value((6 * (row + 2) + 3 - col) as usize);
        let those = |passes: fn(f64) -> bool| (0..16).map(|bit| u16::from(passes(at((bit / 4 - 1, bit % 4 - 1)))) << bit).sum();
        let cells = CornerCells {
            up_to_cheap: those(|it| it <= 4.0),
            up_to_middle: those(|it| it <= 16.0),
            from_dear: those(|it| it >= 64.0),
            finite: those(f64::is_finite),
        };
        prop_assert_eq!(is_a_dear_line(cells, false, FrictionScale::new(1.0, 256.0), at), is_paid(&text));
    }
}

#[test]
fn the_scale_is_cut_into_four_equal_ratios() {
    let scale = FrictionScale::new(16.0, 4096.0);
    assert_eq!([scale.cheap, scale.middle, scale.dear], [64.0, 256.0, 1024.0]);
}

#[test]
fn a_toll_is_the_excess_over_the_dearer_end_for_a_cells_mean_side_on_the_flat() {
    let spacing = Spacing::metres(3.0, 5.0);
    let friction = drawn("2 2 2 99 / 2 2 99 2 / 2 90 3 2 / 99 2 2 2");
    let level = Grid::new(4, 4, vec![0; 16]).unwrap().with_spacing(&spacing).unwrap();
    let toll = |rule: Cost| rule.moves(Moves::Any).toll(Cell { row: 1, col: 1 }, (1, 1));
    assert_eq!(toll(Cost::new(&friction.clone().with_spacing(&spacing).unwrap())), 87.0 * 4.0);
    assert_eq!(toll(Cost::new(&level).model(SlopeModel::Minetti).slowdown(&friction)), 87.0 * 4.0 * 2.5);
}
