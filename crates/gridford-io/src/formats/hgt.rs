//! SRTM tiles: bare big-endian heights in metres, north first. The size gives the shape, and the name the place.

use std::path::Path;

use crate::crs::Crs;
use crate::limits::Usage;
use crate::prelude::*;
use crate::raster::grid_of;

/// Three arc seconds, one, and one by two as beyond 50° of latitude.
const SHAPES: [(usize, usize); 3] = [(1201, 1201), (3601, 3601), (3601, 1801)];

const VOID: f64 = -32768.0;
const WGS_84: u32 = 4326;

pub(crate) fn shape_of(bytes: u64) -> Option<(usize, usize)> {
    SHAPES.into_iter().find(|(rows, cols)| (2 * rows * cols) as u64 == bytes)
}

pub(crate) fn wrong_size(bytes: Option<u64>) -> ParseError {
    let [small, large, middle] = SHAPES.map(|(rows, cols)| 2 * rows * cols);
    let found = bytes.map_or("more".to_owned(), |bytes| bytes.to_string());
    let cause = format!("an SRTM tile has {small}, {middle} or {large} bytes, but this has {found}");
    ParseError::new(cause).with_advice("it may be damaged")
}

pub(crate) fn read(bytes: &[u8], name: &str, options: &ReadOptions) -> Result<Raster<'static>> {
    let size = bytes.len() as u64;
    let (rows, cols) = shape_of(size).ok_or_else(|| wrong_size(Some(size)))?;
    options.admit(Usage { cells: rows * cols, cell_bytes: 2, held: bytes.len(), scratch: 0 })?;
    let heights = Vec::from_iter(bytes.as_chunks().0.iter().copied().map(i16::from_be_bytes));
    let nodata = options.nodata_beside(Some(VOID));
    let mut raster = Raster::new(grid_of((rows, cols), heights, &nodata)?, Format::Hgt, "int16", nodata);
    raster.height_unit = Some(HeightUnit::Metre);
    let Some([west, south]) = corner_in(name) else {
        let advice = "a name such as N57E011.hgt says where it lies";
        raster.messages.push(message!("read as an SRTM tile with no georeference; {advice}"));
        raster.srs.doubt = Some(format!("the size of its cells depends on its latitude; {advice}"));
        return Ok(raster);
    };
    // The outer cells are centred on the whole degrees.
    let (width, height) = (1.0 / (cols - 1) as f64, 1.0 / (rows - 1) as f64);
    let transform = [west - 0.5 * width, width, 0.0, south + 1.0 + 0.5 * height, 0.0, -height];
    raster.georeference = Some(Georeference { transform, epsg: None });
    Crs::with_code(WGS_84).inspect(|crs| crs.assign(&mut raster));
    Ok(raster)
}

/// The longitude and latitude that a name such as `S09W078.SRTMGL1.hgt` opens with.
fn corner_in(name: &str) -> Option<[f64; 2]> {
    let name = Path::new(name).file_name()?.to_str()?.to_ascii_uppercase();
    let degrees = |text: &str, up: char, down: char| {
        let digits = text.strip_prefix([up, down]).filter(|rest| rest.bytes().all(|b| b.is_ascii_digit()))?;
        digits.parse().ok().map(|size: f64| if text.starts_with(up) { size } else { -size })
    };
    let (south, west) = (degrees(name.get(..3)?, 'N', 'S')?, degrees(name.get(3..7)?, 'E', 'W')?);
    ((-90.0..90.0).contains(&south) && west.abs() <= 180.0).then_some([west, south])
}
