//! The files that lie beside a grid and say more about it.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use crate::crs::{CrsSource, parse_prj};
use crate::formats::folder::{Folder, within};
use crate::formats::geotiff::AuxXml;
use crate::formats::{geotiff, gzip, ros, transform};
use crate::prelude::*;
use crate::raster::{Scaling, hide, zeros_of};

const AUX_XML: &str = "aux.xml";

/// What any `.aux.xml` file beside `path` says. It is read first, since it bears on how a TIFF is decoded.
pub(crate) fn read_aux_xml(folder: &Folder, path: &Path, options: &ReadOptions) -> Result<AuxXml> {
    let Some(side) = sidecar(folder, unpacked(path), AUX_XML) else { return Ok(AuxXml::default()) };
    let band = options.band.map_or(1, NonZeroUsize::get);
    let aux = folder.text(&side, options).and_then(|text| AuxXml::parse(&text, band));
    aux.map_err(|fault| in_side_file("side file", &side, fault))
}

/// Adds what the files beside `path` say to the raster that was read from it.
///
/// As in GDAL, an `.aux.xml` file counts before all that a TIFF says itself, and before the
/// `.prj` file of an image. Otherwise it only fills in.
pub(crate) fn read(
    folder: &Folder,
    path: &Path,
    aux: &AuxXml,
    raster: &mut Raster,
    options: &ReadOptions,
) -> Result<()> {
    let path = unpacked(path);
    match raster.format {
        // These may have a scale of their own, so they took its values as they were read.
        Format::GeoTiff | Format::Raw => {}
        Format::Asc | Format::Png | Format::Pgm | Format::Hgt | Format::Xyz => {
            take_aux_values(aux, Scaling::NONE, raster, options)?
        }
        _ => return Ok(()),
    }
    if raster.georeference.is_none() {
        read_world_file(folder, path, raster, options)?;
    }
    match (&raster.georeference, aux.transform) {
        (None, Some(transform)) => geotiff::place(raster, transform),
        (None, None) if aux.has_control_points => geotiff::leave_unwarped(raster, "control points"),
        _ => {}
    }
    if raster.georeference.is_some() {
        read_system(folder, path, aux, raster, options);
    }
    if raster.format != Format::Hgt {
        aux.unit.iter().for_each(|unit| raster.name_the_unit(unit));
    }
    if let Some(side) = sidecar(folder, path, "msk").filter(|_| !options.ignore_file_nodata) {
        read_mask(folder, &side, raster, options)?;
    }
    let map = path.with_extension("yaml");
    let is_a_ros_map = || folder.text(&map, options).is_ok_and(|text| ros::has_header(&text));
    if matches!(raster.format, Format::Png | Format::Pgm) && folder.has(&map) && is_a_ros_map() {
        raster.messages.push(message!("read its bare pixels; give {} to read it as a ROS map", named(&map)));
    }
    Ok(())
}

fn unpacked(path: &Path) -> &Path {
    path.to_str().map_or(path, |name| Path::new(gzip::inner_name(name)))
}

/// `a.bil` may have `a.bil.hdr` or `a.hdr`.
pub(super) fn raw_header(folder: &Folder, path: &Path) -> Option<PathBuf> {
    let path = unpacked(path);
    sidecar(folder, path, "hdr").or_else(|| folder.sibling(path, &["hdr"]))
}

/// Applies NoData and then a scale to stored numbers. The scale in `aux` takes the place of the file's `own`.
pub(super) fn take_aux_values(
    aux: &AuxXml,
    own: Scaling,
    raster: &mut Raster,
    options: &ReadOptions,
) -> Result<()> {
    if !raster.has_own_nodata(options) && !options.ignore_file_nodata {
        aux.nodata.inspect(|&nodata| raster.add_nodata(nodata));
    }
    let scaling = aux.scaling.unwrap_or(own);
    if scaling == Scaling::NONE { Ok(()) } else { raster.scale(scaling, options) }
}

pub(super) fn named(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

fn sidecar(folder: &Folder, path: &Path, ending: &str) -> Option<PathBuf> {
    Some(path.with_added_extension(ending)).filter(|side| folder.has(side))
}

/// Gives a placed raster the system in its `.aux.xml` file, or that in the `.prj` file beside `path`.
fn read_system(folder: &Folder, path: &Path, aux: &AuxXml, raster: &mut Raster, options: &ReadOptions) {
    let prj = folder.sibling(path, &["prj"]).filter(|_| raster.srs.system.is_none());
    let keeps_its_own = match raster.format {
        Format::Asc | Format::Xyz => prj.is_some(),
        Format::Raw => prj.is_some() || raster.srs.system.is_some(),
        Format::Hgt => raster.srs.system.is_some(),
        _ => false,
    };
    if let Some(text) = aux.system.as_ref().filter(|_| !keeps_its_own) {
        raster.forget_system();
        take_system(text.clone(), &named(&path.with_added_extension(AUX_XML)), raster);
    } else if let Some(side) = prj {
        take_system(folder.text(&side, options).unwrap_or_default(), &named(&side), raster);
    }
}

/// A bad one is no error until it is measured, since most rules need no lengths.
pub(super) fn take_system(text: String, file: &str, raster: &mut Raster) {
    match parse_prj(text.trim()) {
        Some(crs) => {
            if raster.datum().is_some() {
                crs.displace_unit(raster);
            }
            crs.assign(raster);
        }
        None => raster.srs.doubt = Some(format!("the coordinate system in {file} cannot be made out")),
    }
    if raster.srs.source.is_none() && !text.trim().is_empty() {
        raster.srs.source = Some(CrsSource::Prj(text));
    }
}

/// `a.tif` may have `a.tfw`, `a.tifw` or `a.wld`.
fn world_file(folder: &Folder, path: &Path) -> Option<PathBuf> {
    let own = path.extension().unwrap_or_default().to_string_lossy();
    let short = String::from_iter(own.chars().take(1).chain(own.chars().last())) + "w";
    folder.sibling(path, &[&short, &format!("{own}w"), "wld"])
}

fn read_world_file(folder: &Folder, path: &Path, raster: &mut Raster, options: &ReadOptions) -> Result<()> {
    let Some(side) = world_file(folder, path) else { return Ok(()) };
    let transform = folder.text(&side, options).and_then(|text| transform::of_world_file(&text));
    let transform = transform.map_err(|fault| in_side_file("world file", &side, fault))?;
    geotiff::place(raster, transform);
    Ok(())
}

fn read_mask(folder: &Folder, side: &Path, raster: &mut Raster, options: &ReadOptions) -> Result<()> {
    let ReadOptions { threads, memory_limit, .. } = *options;
    let plain = ReadOptions { threads, memory_limit, ..ReadOptions::default() };
    let mask =
        folder.bytes(side, &plain).and_then(|bytes| geotiff::read_bytes(bytes, &AuxXml::default(), &plain));
    let mask = mask.map_err(|fault| in_side_file("mask", side, fault))?;
    if mask.size() != raster.size() {
        return Err(in_side_file("mask", side, ParseError::new("it has another size than the grid")));
    }
    hide(raster, &zeros_of(mask.grid), "masked", options)
}

fn in_side_file(kind: &str, side: &Path, fault: ParseError) -> ParseError {
    within(&format!("its {kind} {}", side.display()), fault).with_advice("mend or remove that file")
}
