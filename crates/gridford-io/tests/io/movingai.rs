//! Moving AI maps.

use gridford_io::{Format, ReadOptions, read, read_pairs};

use crate::support::{input, is_stored_as, shared_data};

const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\n.G@T\nSWO.\n";

#[test]
fn a_map_is_bytes_and_marks_no_journey() {
    input(MAP).gives("1 1 _ _ / 1 _ _ 1");
    let raster = input(MAP.replace('\n', " \r\n")).raster();
    assert_eq!((raster.format.to_string(), raster.format), ("movingai".into(), "movingai".parse().unwrap()));
    assert!(is_stored_as(&raster.grid, "U8") && raster.starts.is_empty() && raster.goals.is_empty());
}

#[test]
fn a_legend_overrides_some_symbols() {
    input(MAP).legend("W=0,S=3").gives("1 1 _ _ / 3 0 _ 1");
    input(MAP).format(Format::MovingAi).legend("W=255,T=2.5,G=nodata").gives("1 _ _ 2.5 / 1 255 _ 1");
}

#[test]
fn a_symbol_that_the_format_lacks_is_no_obstacle() {
    let map = MAP.replace('W', "B");
    assert!(input(&map).result().unwrap_err().starts_with("g, line 6: 'B' has no value"));
    input(&map).legend("B=2").gives("1 1 _ _ / 1 2 _ 1");
}

#[test]
fn a_wrong_header_is_an_error_with_its_line() {
    for (right, wrong, message) in [
        ("width 4", "width 5", "g, line 5: this row has 4 symbols, but the width is 5"),
        ("height 2", "height 1", "g, line 2: the height is 1, but the map has 2 rows"),
        ("height 2", "height 99999999", "g, line 2: the height is 99999999, but the map has 2 rows"),
        ("height 2", "height 0", "g, line 2: height must be a whole number from 1 up, not '0'"),
        ("width 4", "", "g: the Moving AI header has no width"),
        ("map", "", "g: a Moving AI map needs the line 'map' above its rows"),
    ] {
        input(MAP.replace(right, wrong)).fails(message);
    }
}

#[test]
fn every_public_scenario_starts_and_ends_on_open_ground() {
    let Some(folder) = shared_data("movingai") else { return };
    for name in ["16room_000", "Berlin_0_256", "arena2", "den520d", "maze512-4-0", "random512-25-0"] {
        let raster = read(folder.join(format!("{name}.map")), &ReadOptions::default()).unwrap();
        let pairs = read_pairs(folder.join(format!("{name}.map.scen")), &raster).unwrap();
        assert!(pairs.notes.is_empty() && pairs.journeys.len() > 800, "{name}");
        for place in pairs.journeys.iter().flat_map(|pair| [&pair.start, &pair.goal]) {
            let &gridford::Place::At(row, col) = place else { panic!("{place:?}") };
            assert_eq!(raster.grid.get((row as usize, col as usize)), Some(1.0), "{name}");
        }
    }
}
