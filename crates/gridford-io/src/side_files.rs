//! The files that lie beside a grid and say more about it.

use std::path::{Path, PathBuf};

use crate::error::Fault;
use crate::format::Format;
use crate::holes::{hide, zeros_of};
use crate::lengths::{Spelling, parse_prj};
use crate::options::ReadOptions;
use crate::raster::Raster;
use crate::text::{lines, read_text};
use crate::wording::{printable, quoted};
use crate::{geotiff, gzip, ros};

const REWRITE: &str = "gdal_translate writes it into a GeoTIFF";

/// Adds what the files beside `path` say to the raster that was read from it.
pub(crate) fn read(path: &Path, raster: &mut Raster<'static>, options: &ReadOptions) -> Result<(), Fault> {
    let path = path.to_str().map_or(path, |name| Path::new(gzip::inner_name(name)));
    if !matches!(raster.format, Format::Asc | Format::GeoTiff | Format::Png | Format::Pgm) {
        return Ok(());
    }
    if raster.georeference.is_none() {
        read_world_file(path, raster)?;
    }
    if raster.georeference.is_some() && raster.survey.system.is_none() {
        read_prj(path, raster);
    }
    if let Some(side) = with_suffix(path, ".msk").filter(|_| !options.ignore_file_nodata) {
        read_mask(&side, raster, options)?;
    }
    raster.notes.extend(auxiliary_notes(path, options));
    let map = path.with_extension("yaml");
    if matches!(raster.format, Format::Png | Format::Pgm)
        && text_of(&map).is_some_and(|text| ros::has_header(&text))
    {
        raster.notes.push(format!("read its bare pixels; give {} to read it as a ROS map", named(&map)));
    }
    Ok(())
}

fn named(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

fn text_of(path: &Path) -> Option<String> {
    path.is_file().then(|| read_text(path).ok()).flatten()
}

fn with_suffix(path: &Path, suffix: &str) -> Option<PathBuf> {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    Some(PathBuf::from(name)).filter(|side| side.is_file())
}

/// Gives the raster the system in the `.prj` file beside `path`, if there is one.
///
/// A bad one is no error, since most rules need no lengths. Measuring warns of it.
fn read_prj(path: &Path, raster: &mut Raster) {
    let mut sides = ["prj", "PRJ"].into_iter().map(|extension| path.with_extension(extension));
    let Some(side) = sides.find(|side| side != path && side.is_file()) else { return };
    let text = read_text(&side).unwrap_or_default();
    match parse_prj(text.trim()) {
        Some(crs) => crs.assign(raster),
        None => {
            let name = named(&side);
            raster.survey.doubt = Some(format!("the coordinate system in {name} cannot be made out"));
        }
    }
    if raster.survey.spelling.is_none() && !text.trim().is_empty() {
        raster.survey.spelling = Some(Spelling::Prj(text));
    }
}

/// `a.tif` may have `a.tfw`, `a.tifw` or `a.wld`.
fn world_file(path: &Path) -> Option<PathBuf> {
    let own = path.extension().unwrap_or_default().to_string_lossy();
    let short = String::from_iter(own.chars().take(1).chain(own.chars().last())) + "w";
    let extensions = [short, format!("{own}w"), "wld".to_owned()].into_iter();
    let extensions = extensions.flat_map(|extension| [extension.to_lowercase(), extension.to_uppercase()]);
    extensions.map(|extension| path.with_extension(extension)).find(|side| side != path && side.is_file())
}

fn read_world_file(path: &Path, raster: &mut Raster) -> Result<(), Fault> {
    let Some(side) = world_file(path) else { return Ok(()) };
    let transform = read_text(&side).and_then(|text| world_transform(&text));
    let transform = transform.map_err(|fault| within("world file", &side, fault))?;
    geotiff::place(raster, transform);
    Ok(())
}

/// Its six numbers are the steps in x and y along a row, those down a column, and the first cell's centre.
fn world_transform(text: &str) -> Result<[f64; 6], Fault> {
    let numbers = lines(text).flat_map(|line| line.words()).take(7).map(|word| {
        let number = word.text.replace(',', ".").parse::<f64>();
        number.map_err(|_| word.fault(format!("{} is not a number", quoted(word.text))))
    });
    let [x_per_col, y_per_col, x_per_row, y_per_row, x, y] = numbers.collect::<Result<Vec<_>, _>>()?[..]
    else {
        return Err(Fault::new("it must hold six numbers"));
    };
    let (left, top) = (x - 0.5 * x_per_col - 0.5 * x_per_row, y - 0.5 * y_per_col - 0.5 * y_per_row);
    let area = x_per_col * y_per_row - x_per_row * y_per_col;
    if !(area.is_normal() && left.is_finite() && top.is_finite()) {
        return Err(Fault::new("its numbers give the cells no size or no place"));
    }
    Ok([left, x_per_col, x_per_row, top, y_per_col, y_per_row])
}

fn read_mask(side: &Path, raster: &mut Raster<'static>, options: &ReadOptions) -> Result<(), Fault> {
    let plain = ReadOptions {
        threads: options.threads,
        memory_limit: options.memory_limit,
        ..ReadOptions::default()
    };
    let mask = geotiff::read_path(side, &plain).map_err(|fault| within("mask", side, fault))?;
    if (mask.grid.rows(), mask.grid.cols()) != (raster.grid.rows(), raster.grid.cols()) {
        return Err(within("mask", side, Fault::new("it has another size than the grid")));
    }
    hide(raster, &zeros_of(&mask.grid), "masked", options)
}

fn within(kind: &str, side: &Path, fault: Fault) -> Fault {
    Fault::new(format!("its {kind} {}; mend or remove that file", fault.in_file(&side.to_string_lossy())))
}

/// Most such files hold only statistics, and need no word.
fn auxiliary_notes(path: &Path, options: &ReadOptions) -> Vec<String> {
    let Some(side) = with_suffix(path, ".aux.xml") else { return Vec::new() };
    let text = text_of(&side).unwrap_or_default();
    // GDAL prefers these to the grid's own.
    let entries = [
        ("<NoDataValue", "a NoData value", options.on_nodata("give it as --nodata")),
        ("<SRS", "a coordinate system", "give it as --crs"),
        ("<GeoTransform", "a georeference", REWRITE),
        ("<Scale>", "a scale", REWRITE),
        ("<Offset>", "an offset", REWRITE),
    ];
    let held = entries.into_iter().filter(|(tag, ..)| text.contains(tag));
    held.map(|(_, what, advice)| format!("skipped {what} in {}; {advice}", named(&side))).collect()
}
