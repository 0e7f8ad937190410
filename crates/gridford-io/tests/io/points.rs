//! Places as coordinates, and files of points.

use gridford::{Place, Rule};
use gridford_app::options::Value;
use gridford_app::{Collected, GridSource, Request, RunError, rules};
use gridford_io::Raster;
use gridford_io::internal::Message;

use crate::gzip::packed;
use crate::support::{asc_text, input, said_of_file};

/// 3 by 4 cells of one degree, from 10° to 14° east and from 50° to 47° north.
pub fn in_degrees() -> Raster<'static> {
    input(asc_text((3, 4), 10.0, 50.0, 1.0)).crs("4326").raster()
}

/// 3 by 4 cells of 100 m, whose left side is the meridian of 15° and whose bottom is the equator.
fn in_utm() -> Raster<'static> {
    input(asc_text((3, 4), 500_000.0, 300.0, 100.0)).crs("32633").raster()
}

fn plain() -> Raster<'static> {
    input("1 1 1 1\n".repeat(3)).raster()
}

/// As the starts of a rule that takes any grid.
fn places(given: Value, raster: &Raster, notes: &Collected) -> Result<Vec<Place>, RunError> {
    let mut request = Request::new(rules::named("teleport").unwrap(), |option, give| {
        if option.name == "start" { give(given.clone()) } else { Ok(()) }
    })?;
    request.grid = GridSource::Array(Box::new(raster.clone()));
    let inputs = gridford_app::load(request, &Collected::default())?.inputs;
    Ok(inputs.named_sites(&inputs.journey.start, true, notes)?.into_iter().map(|site| site.place).collect())
}

/// Any notes and then the cells, each with any advice, or else the error.
fn found(given: Value, raster: &Raster) -> String {
    let notes = Collected::default();
    let places = places(given, raster, &notes);
    let mut said = Vec::from_iter(notes.into_messages().iter().map(Message::in_rust));
    let shown = |place: Place| match place {
        Place::Named(cell) => format!("{},{} {}", cell.row, cell.col, cell.advice.as_deref().unwrap_or("")),
        other => other.to_string(),
    };
    match places {
        Ok(places) => said.extend(places.into_iter().map(|place| shown(place).trim().to_owned())),
        Err(error) => said.push(error.message.in_rust()),
    }
    said.join(" / ")
}

pub fn typed(text: &str, raster: &Raster) -> String {
    found(Value::Text(text.into()), raster)
}

pub fn in_file(bytes: impl AsRef<[u8]>, raster: &Raster) -> String {
    said_of_file(bytes, |path| found(Value::Path(path.into()), raster))
}

#[test]
fn a_point_is_in_the_cell_that_covers_it() {
    assert_eq!(typed("xy:500250,50", &in_utm()), "2,2");
    assert_eq!(typed("LonLat: 15.0015, 0.0025", &in_utm()), "0,1");
    assert_eq!(typed("xy:499999,301", &in_utm()), "-1,-1");
}

#[test]
fn the_outer_edges_are_inside() {
    assert_eq!(["lonlat:10,50", "lonlat:14,47"].map(|text| typed(text, &in_degrees())), ["0,0", "2,3"]);
}

#[test]
fn a_western_longitude_finds_a_grid_that_counts_to_360() {
    let raster = input(asc_text((3, 4), 202.0, 22.0, 1.0)).crs("4326").raster();
    assert_eq!(typed("lonlat:-156.5,20.9", &raster), "1,1");
}

#[test]
fn a_point_outside_says_what_would_be_inside() {
    let swapped = "with its two numbers swapped it would be inside, as ";
    assert_eq!(typed("lonlat:48.5,11.5", &in_degrees()), format!("38,38 {swapped}lonlat:11.5,48.5"));
    assert!(typed("xy:50,500250", &in_utm()).ends_with(&format!("{swapped}xy:500250,50")));
    assert!(typed("xy:15.001,0.001", &in_utm()).ends_with("it would be inside, as lonlat:15.001,0.001"));
    assert_eq!(
        typed("lonlat:500250,50", &in_utm()),
        "g: lonlat:500250,50 is outside the grid, and nowhere on its map; \
         in the grid's own coordinates it would be inside, as xy:500250,50"
    );
}

#[test]
fn coordinates_need_a_grid_that_has_them() {
    assert_eq!(
        typed("xy:1,2", &plain()),
        "g: it has no coordinates, so xy:1,2 cannot be found on it; give ROW,COL"
    );
    assert!(typed("lonlat:11,48", &input(asc_text((3, 4), 10.0, 50.0, 1.0)).raster()).contains("crs"));
}

#[test]
fn a_mistyped_point_is_shown_its_form() {
    for (text, advice) in [
        ("xy:1,5,2,5", "write xy:X,Y"),
        ("lonlat:nan,1", "write lonlat:LON,LAT"),
        ("latlon:48,11", "give the longitude first"),
        ("11.5,48.5", "write coordinates as lonlat:LON,LAT or xy:X,Y"),
    ] {
        assert!(typed(text, &in_degrees()).contains(advice), "{text}");
    }
}

#[test]
fn the_same_points_are_found_however_they_are_saved() {
    let feature =
        |point| format!(r#"{{"type":"Feature","geometry":{{"type":"Point","coordinates":{point}}}}}"#);
    let features = ["[11.5,48.5,300]", "[13.5,49.5]"].map(feature).join(",");
    for text in [
        "lon,lat\n11.5,48.5\n13.5,49.5\n",
        "\u{feff}Name;Latitude (°N);Longitude (°E)\r\n\"A; B\";48,5;11,5\r\nC;49,5;13,5\r\n",
        "name;lon;lat\n\"Old\nFord\";11.500;48.500\n\"The \"\"Mill\"\"\";13.500;49.500\n",
        ",X,Y\n0,11.5,48.5\n1,13.5,49.5\n",
        "# col row\n1.0e0 1.0e0\n3 0\n",
        &format!(r#"{{"type":"FeatureCollection","features":[{features}]}}"#),
        r#"{"type":"MultiPoint","coordinates":[[11.5,48.5],[13.5,49.5]]}"#,
    ] {
        assert_eq!(in_file(text, &in_degrees()), "1,1 / 0,3", "{text}");
        assert_eq!(in_file(packed(text), &in_degrees()), "1,1 / 0,3", "{text}");
    }
}

#[test]
fn columns_that_could_be_read_otherwise_get_a_note_or_an_error() {
    assert_eq!(
        in_file("x,y\n3,1\n", &plain()),
        "f: read x as the column and y as the row, since g has no coordinates / 1,3"
    );
    for raster in [plain(), in_degrees()] {
        for text in ["1,3\n2,0\n", "0,1\n2,0\n", "1 2\n2 0\n"] {
            assert!(
                in_file(text, &raster).starts_with("f: these points could be cells or coordinates"),
                "{text}"
            );
        }
    }
    let both = "row,col,lon,lat\n1,1,11.5,48.5\n";
    assert_eq!(in_file(both, &in_degrees()), "f: read its points from the columns 'lon' and 'lat' / 1,1");
    assert_eq!(in_file(both, &plain()), "f: read its points from the columns 'row' and 'col' / 1,1");
    assert_eq!(
        in_file("row,col,lon,lat\n0,0,11.5,48.5\n", &in_degrees()),
        "f, line 2: the columns 'lon' and 'lat' give one cell, and 'row' and 'col' another; \
         rename the two that do not count"
    );
    assert_eq!(in_file("x,y,X\n1,1,1\n", &in_utm()), "f, line 1: 'x' and 'X' name the same axis; rename one");
}

#[test]
fn a_name_keeps_its_quotes_separators_and_line_breaks() {
    for (field, name) in
        [(r#""The ""Mill"", ""old""""#, r#"'The "Mill", "old"'"#), ("\"a,\r\nb\"", r"'a,\nb'")]
    {
        let places =
            |path: &std::path::Path| places(Value::Path(path.into()), &plain(), &Collected::default());
        let said =
            said_of_file(format!("name,row,col\n{field},1,1"), |path| places(path).unwrap()[0].to_string());
        assert!(said.ends_with(&format!("(f, line 2, {name})")), "{said}");
    }
}

#[test]
fn a_bad_point_names_its_line() {
    assert_eq!(in_file("lon,lat\n11,48\n12,\n", &in_degrees()), "f, line 3: 'lat' is missing");
    assert_eq!(
        in_file("name;x;y\nFord;500 150,5;1 050\n", &in_utm()),
        "f, line 2: 'x' must be a decimal number, not '500 150,5'"
    );
    assert_eq!(in_file("row,col\n1,1.5\n", &plain()), "f, line 2: 'col' must be a whole number, not '1.5'");
}

#[test]
fn a_first_point_that_is_no_number_does_not_pass_for_a_header() {
    let said = in_file("name,lon,lat\nA,11°30'E,48°30'N\nB,11.5,48.5\n", &in_degrees());
    assert_eq!(said, "f, line 2: 'lon' must be a decimal number, not '11°30'E'");
}

#[test]
fn a_grid_with_lettered_columns_is_a_mask() {
    assert!(in_file("A,B,C,R\n0,0,0,1\n0,0,0,0\n0,0,0,0\n", &plain()).ends_with("'A,B,C,R' / f"));
}

#[test]
fn the_grids_shape_settles_a_mask_with_two_readings() {
    let raster = input("5 5\n5 5").raster();
    let cells = |text: &str| {
        said_of_file(text, |path| {
            let places = places(Value::Path(path.into()), &raster, &Collected::default()).unwrap();
            let field = gridford::Cost::new(&raster.grid).field(places[0].clone()).unwrap();
            format!("{:?}", [(0, 0), (0, 1), (1, 0), (1, 1)].map(|cell| field.get(cell) == Some(0.0)))
        })
    };
    for text in ["0,1\n0,0", "0,1\n0,1\n0,0", "2 2\n0 1\n0 0"] {
        assert_eq!(cells(text), "[false, true, false, false]", "{text}");
    }
    assert!(in_file("0,1,2\n1,1,1", &raster).contains("it has 2 by 3 cells, not 2 by 2"));
}

#[test]
fn a_mask_is_not_sent_to_a_flag_that_does_not_apply() {
    let said = in_file("1x,0,0,0\n0,0,0,0\n0,0,0,1\n0,0,0,0\n", &plain());
    assert!(said.contains("but no option applies to a second grid, so save it as bare rows"), "{said}");
}

#[test]
fn an_undeclared_void_in_a_mask_marks_no_cell() {
    let mask = asc_text((3, 4), 10.0, 50.0, 1.0).replace("\n1 1", "\n1 -9999");
    assert_eq!(in_file(mask, &in_degrees()), "f: read -9999 as NoData, which marks no cell / f");
}
