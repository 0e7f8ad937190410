//! A robot's map as ROS saves it: a few lines of YAML that name an image, place it, and say which pixels are free.
//!
//! No YAML library reads it. The head of any text is searched for its keys, where a library would parse the
//! whole of a grid, and give values without their lines.

use std::path::{Path, PathBuf};

use crate::crs::{Crs, System};
use crate::encoding::{self, Encoding};
use crate::formats::folder::Folder;
use crate::formats::pixels::{Pixels, pgm, png};
use crate::formats::text::{KeyValues, Line, OPENING_LINES, lines};
use crate::prelude::*;
use crate::raster::grid_of;

/// Longer than any path, so that the rows of a grid are not searched for keys.
const LONGEST_LINE: usize = 5000;

/// What the cells hold that are not free.
const BLOCKED: u8 = 0;

/// How occupied the grey 205 is, which ROS saves for unknown cells. Nav2's usual threshold takes it for free.
const UNKNOWN: f64 = 50.0 / 255.0;

pub(crate) fn has_header(text: &str) -> bool {
    ["image", "resolution"].into_iter().all(|key| keys_of(text).get(key).is_some())
}

/// The image that a file names, if it is a ROS map.
pub fn image_of(path: &Path, encoding: Option<Encoding>) -> Option<PathBuf> {
    /// A map's own file is a few lines.
    const LARGEST: u64 = 1 << 16;

    path.metadata().ok().filter(|file| file.is_file() && file.len() <= LARGEST)?;
    let bytes = std::fs::read(path).ok()?;
    Some(path.parent()?.join(keys_of(&encoding::decode(&bytes, encoding)).get("image")?.text))
}

/// `path` is that of the YAML file, in its `folder`.
pub(crate) fn read(
    text: &str,
    folder: &Folder,
    path: &Path,
    options: &ReadOptions,
) -> Result<Raster<'static>> {
    let keys = keys_of(text);
    let size = keys.number(&["resolution"], "a number above 0", |size| size > 0.0)?;
    let ([left, bottom, yaw], thresholds) = (origin(text, &keys)?, Thresholds::of(&keys)?);
    let (_, image) = keys.require(&["image"])?;
    image.refuse_undecoded()?;
    if matches!(folder, Folder::Absent) {
        bail!("a ROS map names its image by a path, so give it as a file");
    }
    let pixels =
        folder.bytes(&path.with_file_name(image.text), options).and_then(|bytes| decode(bytes, options));
    let pixels = pixels.map_err(|fault| {
        let error = fault.in_file(&format!("its image {}", image.text));
        if error.is_out_of_memory() {
            ParseError::out_of_memory(error.message())
        } else {
            image.fault(error.message())
        }
    })?;

    let nodata = options.nodata_beside(Some(BLOCKED.into()));
    let mut cells = soft::with_capacity(pixels.shape.0 * pixels.shape.1);
    cells.extend(pixels.cells().map(|cell| u8::from(thresholds.is_passable(&pixels, cell))));
    let grid = grid_of(pixels.shape, cells, &nodata)?;
    // The map turns anticlockwise about its lower left corner.
    let (east, north, rows) = (size * libm::cos(yaw), size * libm::sin(yaw), pixels.shape.0 as f64);
    let transform = [left - rows * north, east, north, bottom + rows * east, north, -east];
    if !transform.iter().all(|number| number.is_finite()) {
        bail!("its origin and resolution put the map at infinity");
    }
    let mut raster = Raster::new(grid, Format::Ros, "uint8", nodata);
    raster.georeference = Some(Georeference { transform, epsg: None });
    Crs::unnamed(System::plane(1.0)).assign(&mut raster);
    let blocked = if options.ignore_file_nodata { "0" } else { "NoData" };
    let image = printable(image.text);
    let free = if thresholds.is_scale { "free and partly occupied" } else { "free" };
    let note = format!("read the {free} cells of {image} as 1, and the occupied and unknown as {blocked}");
    raster.messages.push(note.into());
    Ok(raster)
}

/// What a map's shades stand for.
struct Thresholds {
    white_is_occupied: bool,
    free_below: f64,
    occupied_above: f64,
    /// Whether the shades between the two are partly occupied, and not unknown.
    is_scale: bool,
}

impl Thresholds {
    fn of(keys: &KeyValues) -> Result<Self> {
        let mode_is = |name| keys.get("mode").is_some_and(|mode| mode.text.eq_ignore_ascii_case(name));
        if let Some(mode) = keys.get("mode").filter(|_| !mode_is("scale") && !mode_is("trinary")) {
            bail_at!(mode, "a map in the mode {} is not read; give its image", mode.quoted());
        }
        let threshold =
            |key| keys.number(&[key], "a number from 0 to 1", |limit| (0.0..=1.0).contains(&limit));
        let has_occupied = mode_is("scale") || keys.get("occupied_thresh").is_some();
        Ok(Self {
            free_below: threshold("free_thresh")?,
            occupied_above: if has_occupied { threshold("occupied_thresh")? } else { 1.0 },
            white_is_occupied: keys.number(&["negate"], "0 or 1", |flag| flag == 0.0 || flag == 1.0)? == 1.0,
            is_scale: mode_is("scale"),
        })
    }

    fn is_passable(&self, pixels: &Pixels, cell: (usize, usize)) -> bool {
        let darkness = 1.0 - pixels.brightness(cell);
        let occupancy = if self.white_is_occupied { pixels.brightness(cell) } else { darkness };
        let is_grey = [darkness, occupancy].iter().any(|shade| (shade - UNKNOWN).abs() < 1e-9);
        if !self.is_scale {
            let is_free = occupancy < self.free_below && occupancy <= self.occupied_above;
            return is_free && !is_grey && !pixels.is_transparent(cell);
        }
        // Nav2 rounds to whole percents, and only a cell of 100 stops a robot.
        let percent = 100.0 * (occupancy - self.free_below) / (self.occupied_above - self.free_below);
        let is_occupied =
            occupancy > self.occupied_above || (occupancy >= self.free_below && percent >= 99.5);
        let is_unknown = if pixels.has_transparency() { !pixels.is_opaque(cell) } else { is_grey };
        !is_occupied && !is_unknown
    }
}

fn decode(bytes: Vec<u8>, options: &ReadOptions) -> Result<Pixels> {
    if bytes.starts_with(png::SIGNATURE) {
        png::decode(&bytes, options)
    } else if pgm::is_pgm(&bytes) {
        pgm::decode(bytes, options)
    } else {
        bail!("this is neither PGM nor PNG; convert it to one of them")
    }
}

/// The lines at the top, without their indents and comments.
fn opening<'a>(text: &'a str) -> impl Iterator<Item = Line<'a>> {
    let bare = |line: Line<'a>| line.part(line.text.split(" #").next().unwrap_or_default().trim_ascii());
    lines(text).take(2 * OPENING_LINES).take_while(|line| line.text.len() <= LONGEST_LINE).map(bare)
}

fn keys_of(text: &str) -> KeyValues<'_> {
    let entries = opening(text).filter_map(|line| {
        let (key, value) = line.text.split_once(':')?;
        Some((key.trim_ascii(), line.part(value.trim_ascii().trim_matches(['"', '\'']))))
    });
    KeyValues { name: "this ROS map", entries: entries.collect() }
}

/// The list stands in brackets, or has a line for each item.
fn origin(text: &str, keys: &KeyValues) -> Result<[f64; 3]> {
    let (_, value) = keys.require(&["origin"])?;
    let items = if value.text.is_empty() {
        let below = opening(text).skip(value.number).filter(|line| !line.is_blank());
        Vec::from_iter(below.map_while(|line| line.text.strip_prefix("- ")))
    } else {
        Vec::from_iter(value.text.trim_matches(['[', ']']).split(',').take(4))
    };
    let number = |item: &&str| item.trim().replace(".nan", "nan").parse::<f64>().ok();
    match Vec::from_iter(items.iter().map(number))[..] {
        // ROS saves the yaw of a map that was never turned as NaN, if its quaternion was left empty.
        [Some(x), Some(y), Some(yaw)] => Ok([x, y, if yaw.is_nan() { 0.0 } else { yaw }]),
        _ => Err(value.fault("origin must be three numbers, as in [-10.0, -10.0, 0.0]")),
    }
}
