//! Places, snapping and refusals, through the public interface.

use gridford::{Cell, Error, Flood, Grid, Jump, Moves, Obstacle, Place, Query, Role, Rule, Teleport, Tide};

/// `#` is NoData, and a digit is itself.
fn drawn(rows: &[&str]) -> Grid<'static> {
    let value = |symbol: char| symbol.to_digit(10).map_or(f64::NAN, f64::from);
    let values: Vec<_> = rows.iter().flat_map(|row| row.chars().map(value)).collect();
    Grid::new(rows.len(), rows[0].len(), values).unwrap()
}

/// The cells of a place, which are those that a boat has reached at time 0.
fn cells_of(place: Place, grid: &Grid, moves: Moves) -> Vec<String> {
    let field = Tide::new(grid).moves(moves).field(place).unwrap();
    let mark = |row, col| if field.get((row, col)) == Some(0.0) { 'x' } else { '.' };
    (0..grid.rows()).map(|row| (0..grid.cols()).map(|col| mark(row, col)).collect()).collect()
}

#[test]
fn a_side_is_its_usable_cells() {
    let grid = drawn(&["1#1", "111", "#11"]);
    assert_eq!(cells_of(Place::Top, &grid, Moves::Four), ["x.x", "...", "..."]);
    assert_eq!(cells_of(Place::Left, &grid, Moves::Four), ["x..", "x..", "..."]);
    assert_eq!(cells_of(Place::Right, &grid, Moves::Four), ["..x", "..x", "..x"]);
    assert_eq!(cells_of(Place::Bottom, &grid, Moves::Four), ["...", "...", ".xx"]);
    assert_eq!(cells_of(Place::TopRight, &grid, Moves::Four), ["..x", "...", "..."]);
}

#[test]
fn the_edge_includes_the_cells_one_move_from_nodata() {
    let grid = drawn(&["111111", "111111", "11#111", "111111", "111111"]);
    assert_eq!(cells_of(Place::Edge, &grid, Moves::Four), ["xxxxxx", "x.x..x", "xx.x.x", "x.x..x", "xxxxxx"]);
    assert_eq!(
        cells_of(Place::Edge, &grid, Moves::Eight),
        ["xxxxxx", "xxxx.x", "xx.x.x", "xxxx.x", "xxxxxx"]
    );
}

#[test]
fn snapping_finds_the_nearest_cell_from_anywhere() {
    let mut random = 7_u32;
    for _ in 0..50 {
        let mut draw = |_| {
            random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            u8::from(random >> 29 == 0)
        };
        let grid = Grid::new(6, 9, (0..54).map(&mut draw).collect::<Vec<_>>()).unwrap();
        let rule = Jump::new(&grid);
        for (row, col) in (-3..9).flat_map(|row| (-3..12).map(move |col| (row, col))) {
            let ground =
                (0..54).map(|index| Cell { row: index / 9, col: index % 9 }).filter(|&c| rule.is_ground(c));
            let nearest =
                ground.min_by_key(|cell| (cell.row as i64 - row).pow(2) + (cell.col as i64 - col).pow(2));
            let query = Query::new(Place::At(row, col)).to(Place::At(row, col)).snap(true);
            let found = rule.solve(&query).ok().map(|answer| answer.route.unwrap().cells()[0]);
            assert_eq!(found, nearest);
        }
    }
}

#[test]
fn a_place_far_outside_is_refused_with_the_nearest_cell() {
    let error = Flood::new(&drawn(&["12", "34"])).route((0, 0), Place::At(i64::MAX, i64::MIN)).unwrap_err();
    let Error::Unusable { role, obstacle, nearest, .. } = error else { panic!("{error}") };
    assert_eq!((role, obstacle, nearest), (Role::Goal, Obstacle::Outside, Some((1, 0).into())));
}

#[test]
fn an_empty_grid_and_an_empty_list_are_errors() {
    let empty = Grid::new(0, 3, Vec::<u8>::new()).unwrap();
    let rules: [&dyn Rule; 4] =
        [&Jump::new(&empty), &Teleport::new(&empty), &Tide::new(&empty), &Flood::new(&empty)];
    for rule in rules {
        assert_eq!(rule.solve(&Query::new(Place::Edge)).unwrap_err(), Error::EmptyGrid);
    }
    let no_start = Flood::new(&drawn(&["1"])).field(Vec::<Place>::new());
    assert_eq!(no_start.unwrap_err(), Error::NoPlace(Role::Start));
}

#[test]
fn values_must_fill_the_grid() {
    assert!(matches!(Grid::new(2, 2, vec![1, 2, 3]), Err(Error::WrongLength { found: 3, .. })));
    assert!(matches!(Grid::new(usize::MAX, 2, vec![1]), Err(Error::TooLarge { .. })));
}

#[test]
fn a_place_parses_from_what_it_displays() {
    for text in ["12,40", "-1,0", "top-left", "bottom", "edge"] {
        assert_eq!(text.parse::<Place>().unwrap().to_string(), text);
    }
    assert!(["", "1", "1,2,3", "1.5,2", "middle"].iter().all(|text| text.parse::<Place>().is_err()));
}
