//! `gridford info`

use clap::{ArgMatches, Command};
use gridford::Summary;
use gridford_app::options::{Options, Reading, fill};
use gridford_app::report::json::{self, JsonNumber};
use gridford_app::{Diagnostics, RunResult};
use gridford_io::internal::number::{counted, grouped, plain, roughly};
use gridford_io::internal::span_of;
use gridford_io::{Georeference, Raster};
use serde::Serialize;

use crate::flags;
use crate::terminal::Stderr;

pub fn command() -> Command {
    Command::new("info")
        .about("Show what is read from a file: size, type, range, NoData and georeference")
        .args([flags::json("Print one JSON object, and nothing else"), flags::grid()])
        .args(Reading::default().declarations().into_iter().flat_map(flags::of))
}

pub fn describe(matches: &ArgMatches) -> RunResult<String> {
    let (mut reading, diagnostics): (_, &dyn Diagnostics) = (Reading::default(), &Stderr);
    fill(&mut [&mut reading], |option, give| flags::give(matches, option, give))?;
    let raster = flags::grid_in(matches).read(&reading.options(), diagnostics)?;
    for void in raster.voids().into_iter().map(plain) {
        let consequence = format!("flood, tide and walks read its {void} as NoData");
        diagnostics.note(format!("{}: it declares no NoData value, so {consequence}", raster.name));
    }
    let summary = raster.grid.summary();
    Ok(if matches.get_flag("json") { as_json(&raster, summary) } else { in_words(&raster, summary) })
}

#[derive(Serialize)]
struct Info {
    rows: usize,
    cols: usize,
    valid: usize,
    min: Option<JsonNumber>,
    max: Option<JsonNumber>,
    sum: JsonNumber,
    epsg: Option<u32>,
    transform: Option<[JsonNumber; 6]>,
    format: String,
    r#type: &'static str,
    nodata: Vec<JsonNumber>,
    height_unit: Option<String>,
    datum: Option<String>,
    positive_down: bool,
}

fn as_json(raster: &Raster, summary: Summary) -> String {
    json::line(&Info {
        rows: raster.grid.rows(),
        cols: raster.grid.cols(),
        valid: summary.valid,
        min: summary.min.map(JsonNumber),
        max: summary.max.map(JsonNumber),
        sum: JsonNumber(summary.sum),
        epsg: raster.georeference.as_ref().and_then(|place| place.epsg),
        transform: raster.georeference.as_ref().map(|place| place.transform.map(JsonNumber)),
        format: raster.format.to_string(),
        r#type: raster.number_type,
        nodata: raster.nodata.iter().copied().filter(|value| !value.is_nan()).map(JsonNumber).collect(),
        height_unit: raster.height_unit.map(|unit| unit.to_string()),
        datum: raster.datum().map(str::to_owned),
        positive_down: raster.positive_down(),
    })
}

fn in_words(raster: &Raster, summary: Summary) -> String {
    let (rows, cols) = (raster.grid.rows(), raster.grid.cols());
    let range = summary.min.zip(summary.max).map(|(min, max)| format!("{} to {}", plain(min), plain(max)));
    // A legend's walls and gaps have no value either, but go by those names.
    let marked = [("walls", raster.marks.walls.len()), ("gaps", raster.marks.gaps.len())];
    let mut nodata = counted((rows * cols).saturating_sub(summary.valid + marked[0].1 + marked[1].1), "cell");
    if !raster.nodata.is_empty() {
        let marks: Vec<_> = raster.nodata.iter().map(|&value| plain(value)).collect();
        nodata += &format!(", marked by {}", marks.join(" or "));
    }
    let mut lines = vec![
        ("size", format!("{} by {}", counted(rows, "row"), counted(cols, "column"))),
        ("format", format!("{}, {}", raster.format, raster.number_type)),
        ("valid cells", grouped(summary.valid)),
        ("range", range.unwrap_or("none".into())),
        ("NoData", nodata),
    ];
    lines
        .extend(marked.into_iter().filter(|it| it.1 > 0).map(|(name, count)| (name, counted(count, "cell"))));
    lines.extend(raster.height_unit.map(|unit| ("height unit", unit.to_string())));
    lines.extend(raster.datum().map(|datum| ("datum", datum.into())));
    lines.extend(raster.positive_down().then(|| ("values", "depths, which count downwards".into())));
    match &raster.georeference {
        Some(georeference) => lines.extend(georeference_lines(georeference, raster.has_system())),
        None => lines.push(("georeference", "none".into())),
    }
    lines.extend(raster.size_on_the_ground().map(|[width, height]| {
        ("on the ground", format!("{} by {} m, in the middle", roughly(width), roughly(height)))
    }));
    lines.extend(span_of(raster).map(|span| ("on the Earth", span)));
    lines.iter().map(|(name, value)| format!("{name:14}{value}\n")).collect()
}

fn georeference_lines(georeference: &Georeference, has_system: bool) -> [(&'static str, String); 3] {
    let [x, x_per_col, x_per_row, y, y_per_col, y_per_row] = georeference.transform;
    let (width, height) = (x_per_col.hypot(y_per_col), x_per_row.hypot(y_per_row));
    let turned = if x_per_row != 0.0 || y_per_col != 0.0 { ", rotated" } else { "" };
    let system = match georeference.epsg {
        Some(code) => format!("EPSG:{code}"),
        None if has_system => "no EPSG code".into(),
        None => "not known; --crs gives it, as in --crs EPSG:4326 for degrees".into(),
    };
    [
        ("system", system),
        ("first corner", format!("x {x}, y {y}")),
        ("cell size", format!("{width} by {height}{turned}")),
    ]
}
