//! Levels as Tiled and LDtk save them.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};
use gridford::{Cell, Grid};
use gridford_io::{Format, ReadOptions, read};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use crate::properties::{changed, seeded};
use crate::support::{input, shared_data, shown};

/// The encoding and the compression.
type Packing = (&'static str, &'static str);

const CSV: Packing = ("csv", "");
const PACKINGS: [Packing; 6] =
    [("", ""), CSV, ("base64", ""), ("base64", "zlib"), ("base64", "gzip"), ("base64", "zstd")];

fn in_base64(tiles: &[u32], compression: &str) -> String {
    let (bytes, mut packed) = (Vec::from_iter(tiles.iter().flat_map(|tile| tile.to_le_bytes())), Vec::new());
    match compression {
        "zlib" => drop(ZlibEncoder::new(&bytes[..], Compression::fast()).read_to_end(&mut packed)),
        "gzip" => drop(GzEncoder::new(&bytes[..], Compression::fast()).read_to_end(&mut packed)),
        "zstd" => {
            let mut zstd = zstd::bulk::Compressor::new(1).unwrap();
            packed = zstd.include_checksum(true).and_then(|()| zstd.compress(&bytes)).unwrap();
        }
        _ => packed = bytes,
    }
    STANDARD.encode(packed)
}

fn in_xml(tiles: &[u32], (encoding, compression): Packing) -> String {
    let element = |&tile: &u32| if tile == 0 { "<tile/>".into() } else { format!("<tile gid='{tile}'/>") };
    match encoding {
        "" => tiles.iter().map(element).collect(),
        "csv" => format!("\n{}\n", Vec::from_iter(tiles.iter().map(u32::to_string)).join(",\n")),
        _ => format!("\n   {}\n  ", in_base64(tiles, compression)),
    }
}

fn in_json(tiles: &[u32], (encoding, compression): Packing) -> Value {
    if encoding == "base64" { in_base64(tiles, compression).into() } else { tiles.into() }
}

fn layer(name: &str, (rows, cols): (usize, usize), (encoding, compression): Packing, data: &str) -> String {
    let data = format!("<data encoding='{encoding}' compression='{compression}'>{data}</data>");
    format!("<layer name='{name}' width='{cols}' height='{rows}'>{data}</layer>")
}

fn map((rows, cols): (usize, usize), attributes: &str, layers: &str) -> String {
    let opening = format!("<?xml version='1.0'?>\n<map width='{cols}' height='{rows}' {attributes}>");
    format!("{opening}<tileset firstgid='1' source='absent.tsx'/>{layers}</map>")
}

/// A layer of one row of two tiles.
fn pair(name: &str, tiles: &str) -> String {
    layer(name, (1, 2), CSV, tiles)
}

fn of_pairs(layers: &str) -> String {
    map((1, 2), "", layers)
}

fn infinite(chunks: &[(i64, i64, &str)]) -> String {
    let chunk = |(x, y, tiles): &_| format!("<chunk x='{x}' y='{y}' width='2' height='1'>{tiles}</chunk>");
    map((9, 9), "infinite='1'", &layer("a", (9, 9), CSV, &String::from_iter(chunks.iter().map(chunk))))
}

fn ldtk_level(name: &str, cols: usize, cells: &[u32]) -> Value {
    let layer = |name, kind, cells: &[u32]| {
        let rows = cells.len().div_ceil(cols);
        json!({"__identifier": name, "__type": kind, "__cWid": cols, "__cHei": rows, "intGridCsv": cells})
    };
    let layers = [layer("Things", "Entities", &[]), layer("Walls", "IntGrid", cells)];
    json!({"identifier": name, "externalRelPath": null, "layerInstances": layers})
}

fn plain(cols: usize, tiles: &[u32]) -> String {
    let numbers = Vec::from_iter(tiles.iter().map(|tile| f64::from(tile % (1 << 28))));
    shown(&Grid::new(tiles.len() / cols, cols, numbers).unwrap())
}

fn tiles(count: usize) -> impl Strategy<Value = Vec<u32>> {
    vec(prop_oneof![0..3_u32, any::<u32>()], count)
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn a_saved_level_reads_back(cols in 1..5_usize, tiles in tiles(12), packing in select(&PACKINGS[..])) {
        let (shape, cells) = ((12 / cols, cols), plain(cols, &tiles));
        input(map(shape, "", &layer("a", shape, packing, &in_xml(&tiles, packing)))).gives(&cells);

        let data = in_json(&tiles, packing);
        let layer = json!({"type": "tilelayer", "width": cols, "height": shape.0, "compression": packing.1, "data": data});
        let layers = json!([{"type": "objectgroup", "objects": []}, {"type": "group", "layers": [layer]}]);
        input(json!({"width": cols, "height": shape.0, "layers": layers}).to_string()).gives(&cells);

        let level = ldtk_level("L", cols, &Vec::from_iter(tiles.iter().map(|tile| tile % (1 << 28))));
        for file in [json!({"levels": [level], "worlds": []}), json!({"worlds": [{"levels": [level]}]}), level] {
            input(file.to_string()).gives(&cells);
        }
    }

    #[test]
    fn the_layers_of_an_infinite_map_lie_upon_each_other(
        chunks in proptest::collection::btree_map((-2..3_i64, -2..3_i64), (tiles(6), 0..2_usize), 1..5),
        packing in select(&PACKINGS[..]),
    ) {
        // Each chunk is 3 wide and 2 high, and in one of two layers.
        let (mut xml, mut json) = ([String::new(), String::new()], [Vec::new(), Vec::new()]);
        for ((across, down), (tiles, layer)) in &chunks {
            let (x, y) = (3 * across, 2 * down);
            xml[*layer] += &format!("<chunk x='{x}' y='{y}' width='3' height='2'>{}</chunk>", in_xml(tiles, packing));
            json[*layer].push(json!({"x": x, "y": y, "width": 3, "height": 2, "data": in_json(tiles, packing)}));
        }
        let layers = layer("a", (7, 7), packing, &xml[0]) + &layer("b", (7, 7), packing, &xml[1]);
        let of = |name, chunks| json!({"type": "tilelayer", "name": name, "compression": packing.1, "chunks": chunks});
        let tmj = json!({"infinite": true, "width": 7, "height": 7, "layers": [of("a", &json[0]), of("b", &json[1])]});

        let span = |axis: fn(&(i64, i64)) -> i64, side| {
            side * chunks.keys().map(axis).min().unwrap()..side * (chunks.keys().map(axis).max().unwrap() + 1)
        };
        let (xs, ys) = (span(|key| key.0, 3), span(|key| key.1, 2));
        let tile = |x: i64, y: i64| match chunks.get(&(x.div_euclid(3), y.div_euclid(2))) {
            Some((tiles, 1)) => tiles[(3 * y.rem_euclid(2) + x.rem_euclid(3)) as usize],
            _ => 0,
        };
        let tiles = Vec::from_iter(ys.clone().flat_map(|y| xs.clone().map(move |x| tile(x, y))));
        let note = match (xs.start, ys.start) {
            (0, 0) => String::new(),
            (x, y) => format!("g: cell 0,0 is the tile at x {x}, y {y} of this infinite map"),
        };
        for file in [map((7, 7), "infinite='1'", &layers), tmj.to_string()] {
            input(file).layer("b").gives_with_note(&plain(xs.clone().count(), &tiles), &note);
        }
    }
}

fn samples() -> Vec<String> {
    let tiles = [1, 1, 1, 1, 0, 1 << 31 | 2];
    let saved = |packing| map((2, 3), "", &layer("a", (2, 3), packing, &in_xml(&tiles, packing)));
    let layer =
        json!({"type": "tilelayer", "chunks": [{"x": -2, "y": 0, "width": 2, "height": 1, "data": [1, 2]}]});
    let others = [
        infinite(&[(-2, 0, "1,2"), (0, 1, "3,4")]),
        json!({"infinite": true, "width": 2, "height": 1, "layers": [layer]}).to_string(),
        ldtk_level("L", 2, &[0, 1]).to_string(),
    ];
    PACKINGS.map(saved).into_iter().chain(others).collect()
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_changed_level_gets_a_plain_answer(file in changed(&Vec::from_iter(samples().iter().map(String::as_bytes)))) {
        let said = input(file).memory_limit(1 << 24).result().map_or_else(|error| vec![error], |raster| raster.notes);
        prop_assert!(said.iter().all(|it| it.starts_with('g') && !it.contains(char::is_control)), "{said:?}");
    }

    #[test]
    fn changed_packed_tiles_never_panic(packing in select(&PACKINGS[3..]), at: prop::sample::Index, byte: u8) {
        let tiles = Vec::from_iter((0..64).map(|index| index * index % 7));
        let mut packed = STANDARD.decode(in_base64(&tiles, packing.1))?;
        *at.get_mut(&mut packed) = byte;
        if let Ok(raster) = input(map((8, 8), "", &layer("a", (8, 8), packing, &STANDARD.encode(packed)))).result() {
            prop_assert_eq!(shown(&raster.grid), plain(8, &tiles));
        }
    }
}

#[test]
fn a_level_cut_anywhere_is_an_error() {
    for file in samples() {
        assert!(input(&file).result().is_ok(), "{file}");
        assert!((0..file.len()).all(|length| input(&file[..length]).result().is_err()), "{file}");
    }
}

#[test]
fn a_layer_is_picked_by_as_much_of_its_name_as_tells_it_apart() {
    let group = |name: &str, layers: String| format!("<group name='{name}'>{layers}</group>");
    let cellar = group("Cellar", pair("Floor", "1,1") + &group("Deep", pair("Walls", "2,2")));
    let file =
        of_pairs(&(cellar + &group("Roof", pair("Floor", "3,3")) + &pair("x", "4,4") + &pair("x", "5,5")));
    for (name, cells) in [("Cellar/Floor", "1 1"), ("Walls", "2 2"), ("Roof", "3 3"), ("x#2", "5 5")] {
        input(&file).layer(name).gives(cells);
    }
    let all = "'Cellar/Floor', 'Cellar/Deep/Walls', 'Roof/Floor', 'x#1', 'x#2'";
    input(&file).fails(&format!("g: it holds 5 grids: {all}; pick one, as in layer=Cellar/Floor"));
    input(&file).layer("Wall").fails(&format!("g: it holds no grid named 'Wall'; it has {all}"));
    input(&file).layer("x").fails("g: it holds 2 grids: 'x#1', 'x#2'; pick one, as in layer=x#1");
    let project = json!({"levels": [ldtk_level("One", 2, &[0, 1]), ldtk_level("Two", 1, &[2, 0])]});
    input(project.to_string()).layer("Two").gives("2 / 0");
}

#[test]
fn a_legend_names_tiles_by_their_numbers() {
    let file = map((1, 6), "", &layer("a", (1, 6), CSV, "0,46,2147483694,7,9,30"));
    let level = input(&file).legend("46=wall, 7=0,30=start");
    level.gives("_ _ _ 0 9 1");
    let raster = level.raster();
    assert_eq!((&raster.marks.walls[..], raster.starts), (&[(0, 1), (0, 2)][..], vec![Cell::from((0, 5))]));
    input(&file).legend("0=1").gives("1 46 46 7 9 30");
    input(&file).legend("#=1").fails("g: legend names '#', but a level's tiles are numbers, as in '46=wall'");
}

#[test]
fn an_old_map_that_names_a_dtd_is_read_but_none_that_declares_entities() {
    let with = |doctype: &str| of_pairs(&pair("a", "1,2")).replace("<map", &format!("{doctype}<map"));
    input(with("<!-- <b> --><!DOCTYPE map SYSTEM 'map.dtd'>\n")).gives("1 2");
    assert!(input(with("<!DOCTYPE map [<!ENTITY a 'b'>]>")).format(Format::Tiled).result().is_err());
}

#[test]
fn an_offset_gets_a_note() {
    let file = of_pairs(&format!("<group name='g' offsetx='16'>{}</group>", pair("a", "1,2")));
    input(file).gives_with_note("1 2", "g: layer 'g/a' has an offset of 16, 0 pixels, which is ignored");
}

#[test]
fn a_bad_map_says_what_is_wrong_and_where() {
    let packed = |packing, data: &str| of_pairs(&layer("a", (1, 2), packing, data));
    let does_not_fit = "it reaches beyond the map, or overlaps another chunk";
    for (file, message) in [
        (of_pairs("<objectgroup/>"), "g: this map has no layer of tiles"),
        (of_pairs(&pair("a", "1")), "g: layer 'a': it has 1 tile, but its size needs 2"),
        (of_pairs(&pair("a", "1,-1")), "g: layer 'a': '-1' is not the number of a tile"),
        (of_pairs("\n<layer/>"), "g, line 3: this layer has no data"),
        (
            of_pairs(&pair("a", "1,2")).replacen("'2'", "'x'", 1),
            "g, line 2: the width of a map cannot be 'x'",
        ),
        (of_pairs(&layer("a", (2, 1), CSV, "1,2")), &format!("g: layer 'a': {does_not_fit}")),
        (packed(("base64", ""), "!"), "g: layer 'a': its data is not valid base64"),
        (packed(("base64", ""), "AAAA"), "g: layer 'a': its data ends within a tile"),
        (packed(("base64", "zlib"), "AAAA"), "g: layer 'a': its zlib data is damaged or cut short"),
        (
            packed(("base64", "xz"), "AAAA"),
            "g: layer 'a': its compression is 'xz', and not gzip, zlib or zstd",
        ),
        (packed(("hex", ""), "00"), "g: layer 'a': its encoding is 'hex', and not csv or base64"),
        (infinite(&[]), "g: this map has no tiles"),
        (
            infinite(&[(0, 0, "1,2"), (1, 0, "3,4"), (0, 1, "0,0")]),
            &format!("g: layer 'a', chunk at x 1, y 0: {does_not_fit}"),
        ),
    ] {
        input(file).fails(message);
    }
}

#[test]
fn a_bad_project_says_what_is_wrong() {
    let level = ldtk_level("L", 2, &[0, 1]).to_string();
    for (from, to, message) in [
        ("[0,1]", "[0]", "g: layer 'L/Walls' has 1 value, but its size is 1 by 2"),
        ("[0,1]", "null", "g: layer 'L/Walls' has no intGridCsv; save the project with LDtk 0.8 or later"),
        ("\"IntGrid\"", "\"Tiles\"", "g: it has no IntGrid layer, and no other kind is read"),
    ] {
        input(level.replace(from, to)).fails(message);
    }
    input(json!({"levels": [{"layerInstances": null, "externalRelPath": "game/One.ldtkl"}]}).to_string())
        .fails("g: its levels are saved in files of their own; give one of those, such as 'game/One.ldtkl'");
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let refusal = |file: String| input(file).memory_limit(1 << 26).result().map(drop).unwrap_err();
    assert!(
        refusal(infinite(&[(i32::MIN.into(), 0, "1,1"), (i32::MAX.into(), 0, "1,1")])).contains("too large")
    );
    assert!(refusal(infinite(&[(0, 0, "1,1"), (9999, 9999, "1,1")])).contains("of memory"));
    let nested = "<group>".repeat(300) + &"</group>".repeat(300);
    assert!(refusal(of_pairs(&nested)).ends_with("has more than 250 bytes, which is the limit"));
    for packing in &PACKINGS[3..] {
        let file = of_pairs(&layer("a", (1, 2), *packing, &in_xml(&[0; 20_000], *packing)));
        assert_eq!(refusal(file), "g: layer 'a': it has more than the 2 tiles of its size");
    }
}

/// The figures are from Python's own `xml`, `zlib` and `json`.
#[test]
fn real_levels_have_the_tiles_that_another_reader_finds() {
    let Some(folder) = shared_data("levels") else { return };
    for (name, shape, sum) in [
        ("desert.tmx", (40, 40), 47054.0),
        ("island.tmx:Ground", (47, 58), 504927.0),
        ("island.tmx:Fringe", (47, 58), 41483.0),
        ("island.tmx:Over", (47, 58), 40929.0),
        ("tile_based_game.ldtk:Level_0", (11, 17), 132.0),
        ("tile_based_game.ldtk:Level_3/Walls", (13, 20), 92.0),
    ] {
        let grid = read(folder.join(name), &ReadOptions::default()).unwrap().grid;
        assert_eq!(((grid.rows(), grid.cols()), grid.summary().sum), (shape, sum), "{name}");
    }
}
