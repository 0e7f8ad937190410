//! Places as users give them: cells, names, coordinates, and files of points or masks.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use gridford::internal::soft;
use gridford::{Mask, Place};

use super::beside::{aligned, options_beside, refuse_ambiguous};
use super::{Failure, Notice, hide_voids_of_mask};
use crate::error::{Error, ParseError};
use crate::formats::text::admit_records;
use crate::formats::{asc, geojson, gzip, text};
use crate::load::{Opened, is_gzip};
use crate::tables::points as table;
use crate::vector::{Listed, Locator, Point, Points};
use crate::words::{name_the_notes, printable, quoted};
use crate::{Format, Raster, ReadOptions, read, read_bytes};

/// A place that has not yet been found on a grid.
#[derive(Clone, Debug)]
pub enum GivenPlace {
    Place(Place),
    Point(Point),
    File(PathBuf),
}

impl FromStr for GivenPlace {
    type Err = String;

    /// A name such as `left` is a place even if a file has it. `./left` is the file.
    fn from_str(text: &str) -> Result<Self, String> {
        let error = match (text.parse(), Point::parse(text)) {
            (Ok(place), _) => return Ok(Self::Place(place)),
            (_, Some(point)) => return point.map(Self::Point).map_err(String::from),
            (Err(_), None) if Path::new(text).exists() => return Ok(Self::File(text.into())),
            (Err(error), None) => error,
        };
        let is_number = |text: &str| text.trim().parse::<f64>().is_ok();
        Err(if text.split_once(',').is_some_and(|(first, second)| is_number(first) && is_number(second)) {
            "a row and a column are whole numbers; write coordinates as lonlat:LON,LAT or xy:X,Y".to_owned()
        } else {
            format!("{error}, or lonlat:LON,LAT, or xy:X,Y, or a file, but there is no such file")
        })
    }
}

impl GivenPlace {
    pub fn path(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    /// Finds it on `raster`. A file of points gives a place for each, so that each has its own number.
    pub fn on(&self, raster: &Raster, tell: &mut dyn FnMut(Notice)) -> Result<Vec<Place>, Failure> {
        match self {
            Self::Place(place) => Ok(vec![place.clone()]),
            Self::Point(point) => Ok(vec![Locator::new(raster).place(*point, point.to_string())?]),
            Self::File(path) => in_file(path, raster, tell),
        }
    }
}

fn in_file(path: &Path, raster: &Raster, tell: &mut dyn FnMut(Notice)) -> Result<Vec<Place>, Failure> {
    let name = path.to_string_lossy();
    let options = options_beside(raster);
    let bytes = text_or_stream(path, &options).map_err(|fault| fault.in_file(&name))?;
    let text = bytes
        .as_deref()
        .filter(|bytes| text::is_text(bytes, options.encoding))
        .map(|bytes| text::decode(bytes, options.encoding))
        .unwrap_or_default();
    if geojson::is_object(&text) || table::has_header(&text) {
        return Ok(points(&text, &name, raster, tell)?);
    }
    let in_chunks = || {
        let refusal = "beside a grid in chunks, a mask must be an array; open it as the grid was";
        Err(ParseError::new(refusal).in_file(&name).into())
    };
    // Other text must be read, to tell it from two bare columns of points.
    if raster.whole.is_some() && text.is_empty() {
        return in_chunks();
    }
    let mask = match &bytes {
        // A pipe cannot be read again.
        Some(bytes) if !path.is_file() => read_bytes(soft::copy(bytes), &name, &options),
        _ => read(path, &options),
    }?;
    if mask.format == Format::Numbers && mask.grid.cols() == 2 && mask.size() != raster.size() {
        return Ok(points(&text, &name, raster, tell)?);
    }
    if raster.whole.is_some() {
        return in_chunks();
    }
    if mask.format == Format::Drawing {
        let refusal = "as a place, a drawing may mean the cells that are marked #, or all the others; \
                       write it in digits, with 1 for the cells that count and 0 for the rest";
        return Err(ParseError::new(refusal).in_file(&name).into());
    }
    let mut mask = aligned(mask, raster, tell)?;
    refuse_ambiguous(&mask)?;
    hide_voids_of_mask(&mut mask, tell);
    Ok(vec![Mask::new(&mask.grid, mask.name).into()])
}

/// The unpacked bytes of a file that may hold points.
fn text_or_stream(path: &Path, options: &ReadOptions) -> Result<Option<Vec<u8>>, ParseError> {
    let opened = Opened::new(path)?;
    let is_packed = is_gzip(&opened.head);
    let is_a_grid = !text::is_text(&opened.head, options.encoding)
        || asc::has_header(&text::decode(&opened.head, options.encoding));
    if opened.size.is_some() && !is_packed && is_a_grid {
        return Ok(None);
    }
    let screen = |head: &[u8]| crate::files::recognise::recognise(head, None, "", options).map(drop);
    let bytes = opened.whole(&screen, options)?;
    if is_packed { gzip::unpack(&bytes, &screen, options).map(Some) } else { Ok(Some(bytes)) }
}

fn points(
    text: &str,
    file: &str,
    raster: &Raster,
    tell: &mut dyn FnMut(Notice),
) -> Result<Vec<Place>, Error> {
    let read = if geojson::is_object(text) { geojson::read } else { table::read };
    let Points { listed, mut notes } =
        admit_records(text).and_then(|()| read(text, raster)).map_err(|fault| fault.in_file(file))?;
    name_the_notes(&mut notes, file);
    notes.into_iter().map(Notice::Note).for_each(tell);
    let (locator, file) = (Locator::new(raster), printable(file));
    let place = |Listed { point, position, name }| {
        let name = name.map(|name: String| format!(", {}", quoted(&name))).unwrap_or_default();
        locator.place(point, format!("{point} ({file}, {position}{name})"))
    };
    listed.into_iter().map(place).collect()
}
