//! Levels: the words of a legend, and the files of editors.

use crate::run::{gridford, gridford_in, repository, shared};

const WORDS: &str = "--legend '#=wall,~=gap,@=start,$=goal,a=portal,b=portal'";

#[track_caller]
fn value(arguments: &str, level: &str) -> Option<f64> {
    gridford(&format!("{arguments} --json --verify"), level).json()["value"].as_f64()
}

fn tiled(attributes: &str, names: &[&str], tiles: &str) -> String {
    let layer = |name| {
        format!("<layer name='{name}' width='3' height='1'><data encoding='csv'>{tiles}</data></layer>")
    };
    format!("<map width='3' height='1' {attributes}>{}</map>", String::from_iter(names.iter().map(layer)))
}

#[test]
fn a_jump_clears_a_gap_but_not_a_wall() {
    let jump = format!("jump - {WORDS}");
    assert_eq!([value(&jump, "$~@."), value(&jump, "$#@.")], [Some(1.0), None]);
    assert_eq!(value(&format!("{jump} --walls 0,1"), "$~@#."), None);
    assert_eq!(value(&format!("cost - {WORDS}"), "$~@."), None);
}

#[test]
fn portals_of_one_symbol_are_linked_each_to_each() {
    let cost = format!("cost - {WORDS}");
    assert_eq!(value(&cost, "@a#a#a#a$"), Some(3.0));
    assert_eq!(value(&cost, "@a#b$"), None);
    assert_eq!(value(&format!("jump - {WORDS}"), "@a#ab#b$"), Some(2.0));
}

#[test]
fn portals_are_refused_where_they_would_be_ignored_or_are_too_many() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, level, cause) in [
        ("flood -", "@a#a$".into(), "flood takes no links"),
        ("jump - --patches p.csv", "@a#a$".into(), "--patches"),
        ("jump -", "a".repeat(2001), "the limit is 2,000,000"),
    ] {
        let run = gridford_in(folder.path(), &format!("{arguments} {WORDS}"), &level);
        assert!(run.status == 2 && run.stderr.contains(cause), "{}", run.stderr);
    }
}

#[test]
fn an_empty_tile_is_a_gap_unless_it_is_given_a_meaning() {
    let level = tiled("", &["a"], "1,0,1");
    assert_eq!([value("jump -", &level), value("cost -", &level)], [Some(1.0), None]);
    assert_eq!(value("jump - --ground 0,1", &level), Some(0.0));
    assert_eq!(value("cost - --friction 0=3,1=1", &level), Some(4.0));
    assert_eq!(value("cost - --legend 0=3,1=0", &level), Some(3.0));
    assert_eq!(value("cost - --legend 1=0", &level), None);
}

#[test]
fn a_hexagonal_map_can_be_looked_at_but_not_solved_as_squares() {
    let level = tiled("orientation='hexagonal'", &["a"], "1,1,1");
    assert_eq!(gridford("info -", &level).status, 0);
    let run = gridford("jump -", &level);
    assert!(run.status == 2 && run.stderr.contains("its orientation is 'hexagonal'"), "{}", run.stderr);
}

#[test]
fn the_layer_that_is_offered_can_be_pasted_into_a_shell() {
    let run = gridford("jump -", &tiled("", &["Tile Layer 1", "b"], "1,1,1"));
    assert!(run.stderr.ends_with("as in --layer 'Tile Layer 1'\n"), "{}", run.stderr);
}

#[test]
fn a_layer_is_a_place() {
    let jumps = |walls| {
        let arguments = format!("jump examples/keep.tmx:Floor {walls} --json");
        gridford_in(&repository(), &arguments, "").json()["value"].as_f64()
    };
    assert_eq!([jumps(""), jumps("--walls examples/keep.tmx:Walls")], [Some(1.0), Some(3.0)]);
}

#[test]
fn a_real_level_is_walked_between_its_walls() {
    let Some(folder) = shared("levels") else { return };
    let arguments = "cost tile_based_game.ldtk:Level_2 --legend 0=1,1=wall --moves 4 --json";
    assert_eq!(gridford_in(&folder, arguments, "").json()["value"], 48);
}

#[test]
fn walls_gaps_and_portals_are_called_so_under_every_rule() {
    for (arguments, level, words) in [
        ("cost -", "@#$", "Walls seal the goal off"),
        ("flood - --json", "@#~$", r#""over":"wall""#),
        ("cost -", "@~$", "Gaps cut the goal off"),
        ("flood - --to 0,1", "@#$", "--to 0,1 is a wall"),
        ("jump - --to 0,1", "@~$", "--to 0,1 is a gap"),
        ("cost -", "@$#", "W wall"),
        ("cost - --field f.csv", "@~#", "- unreached, ~ gap\nW wall"),
        ("cost - --moves any", "@a#a$", "a portal needs steps from cell to cell"),
        ("jump - --walls 0,1", "@a#a$", "the portal at 0,1 is a wall"),
    ] {
        let run = gridford_in(tempfile::tempdir().unwrap().path(), &format!("{arguments} {WORDS}"), level);
        assert!(run.stdout.contains(words) || run.stderr.contains(words), "{}{}", run.stdout, run.stderr);
    }
}

#[test]
fn walls_make_no_edge() {
    let cost = format!("cost - --moves 4 --to edge {WORDS}");
    assert_eq!(value(&cost, "#####\n#@..#\n###.#\n"), Some(3.0));
    assert_eq!(value(&cost, "#####\n#@.~#\n###.#\n"), Some(1.0));
}

#[test]
fn a_tiled_level_gives_its_walls_and_portals_to_a_rule_in_rust() {
    use gridford::{Grid, Jump, Rule};

    let mut options = gridford_io::ReadOptions::default();
    options.legend = Some("7=wall,9=portal".parse().unwrap());
    let jumps = |tiles, heights: [u8; 3]| {
        let level = gridford_io::read_bytes(tiled("", &["a"], tiles).into(), "level", &options).unwrap();
        let heights = Grid::new(1, 3, heights.to_vec()).unwrap();
        let jump = Jump::new(&level.grid).walls(level.walls().unwrap()).links(level.portals().unwrap());
        jump.heights(&heights).climb(1.0).route((0, 0), (0, 2)).unwrap().value()
    };
    assert_eq!([jumps("1,0,1", [0, 0, 1]), jumps("1,0,1", [0, 0, 2])], [Some(1.0), None]);
    assert_eq!([jumps("1,7,1", [0, 0, 0]), jumps("9,7,9", [0, 0, 2])], [None, Some(1.0)]);
}

#[test]
fn info_counts_walls_and_gaps_apart_from_nodata() {
    let words = gridford("info - --legend '#=wall,~=gap,x=nodata'", "S##~\n.x#G\n").stdout;
    assert!(words.contains("NoData        1 cell\nwalls         3 cells\ngaps          1 cell\n"), "{words}");
}
