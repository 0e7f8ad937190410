//! NetCDF, classic and 4, by the CF conventions: which variable is the grid, and what its numbers stand for.
//!
//! The attributes mean what they do to a DataArray in Python's `_attributes.py`.

mod axes;
mod bearing;
mod centres;
mod file;
pub(crate) mod grid_mapping;

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use netcdf_reader::{BytesStorage, DynStorage, FileStorage};

use crate::formats::cells::cell_count;
use crate::formats::guard::catch_panic;
use crate::prelude::*;
use crate::raster::{ArrayMetadata, Placement, Scaling, hide};
use axes::{Described, Dimension};
use bearing::Bearing;
use file::{NetcdfFile, Plane, Variable, damaged};

/// Classic, with 64-bit offsets, with 64-bit data, and HDF5.
pub(crate) const SIGNATURES: [&[u8]; 4] = [b"CDF\x01", b"CDF\x02", b"CDF\x05", b"\x89HDF\r\n\x1a\n"];

const NODATA: [&str; 4] = ["_FillValue", "missing_value", "fill_value", "nodata"];

/// Each slows the reading of every cell.
const MOST_NODATA: usize = 16;

pub(crate) fn read_path(path: &Path, options: &ReadOptions) -> Result<Raster<'static>> {
    read(Arc::new(FileStorage::open(path)?), options)
}

pub(crate) fn read_bytes(bytes: Vec<u8>, options: &ReadOptions) -> Result<Raster<'static>> {
    read(Arc::new(BytesStorage::new(bytes)), options)
}

fn read(storage: DynStorage, options: &ReadOptions) -> Result<Raster<'static>> {
    catch_panic(|| decode(&NetcdfFile::open(storage)?, options), damaged)
}

fn decode(file: &NetcdfFile, options: &ReadOptions) -> Result<Raster<'static>> {
    let all = file.variables()?;
    let variable = chosen(&all, options)?;
    let (described, name) = (Described { file, all: &all, variable }, quoted(&variable.path()));
    let dimensions = described.dimensions();
    if let Some(empty) = dimensions.iter().find(|dimension| dimension.size == 0) {
        bail!("its variable {name} has no cells, since {} has the length 0", quoted(empty.name));
    }
    let [y, x] = grid_axes(&dimensions);
    let (rows, cols) = (dimensions[y].size, dimensions[x].size);
    let number_type = file.admit(variable, cell_count(rows, cols)?, options)?;

    // As in GDAL, the bands count through the other dimensions, the last one fastest.
    let others =
        Vec::from_iter((0..dimensions.len()).filter(|&at| at != y && at != x && dimensions[at].size > 1));
    let bands = others.iter().fold(1_u64, |bands, &at| bands.saturating_mul(dimensions[at].size));
    let mut band = options.band_among(usize::try_from(bands).unwrap_or(usize::MAX))? as u64;
    let mut indices = Vec::from_iter((0..dimensions.len()).map(|at| (at != y && at != x).then_some(0)));
    for &at in others.iter().rev() {
        (indices[at], band) = (Some(band % dimensions[at].size), band / dimensions[at].size);
    }
    let mut plane =
        Plane { indices, shape: (rows as usize, cols as usize), is_transposed: x < y, ..Plane::default() };
    let location = described.locate([&dimensions[y], &dimensions[x]], &mut plane, options)?;

    let own =
        Vec::from_iter(NODATA.iter().flat_map(|key| variable.numbers(key)).map(|it| as_stored(it, variable)));
    if own.len() > MOST_NODATA {
        bail!(
            "its variable {name} has {}, but the limit is {MOST_NODATA}",
            counted(own.len(), "missing value")
        );
    }
    let nodata = options.nodata_beside(own);
    let unwritten =
        variable.default_fill().filter(|_| !variable.has("_FillValue") && !options.ignore_file_nodata);
    let marks = Vec::from_iter(nodata.iter().copied().chain(unwritten.map(|fill| as_stored(fill, variable))));
    let grid = file.grid(variable, &plane, &marks, options)?;

    // Where it places nothing, a system may still say what the heights are.
    let system = if location.transform.is_some() { location.system } else { described.spelled_system() };
    let placement = Placement::of_array(ArrayMetadata {
        transform: location.transform,
        system: system.as_deref(),
        axis_metres: location.axis_metres,
        doubt: location.doubt.as_deref(),
        height_unit: &variable.text("units").unwrap_or_default(),
        positive_down: positive_down(variable),
        has_nodata: false,
    });
    let placed = placement.raster(grid, "", &ReadOptions::default());
    let mut raster =
        Raster { format: Format::NetCdf, number_type: number_type.name, nodata, is_array: false, ..placed };
    let first = |key| variable.numbers(key).first().copied();
    let scaling = Scaling::given(first("scale_factor"), first("add_offset")).unwrap_or_default().checked()?;
    if !options.ignore_file_nodata {
        hide_invalid(&mut raster, variable, scaling, options)?;
    }
    if scaling != Scaling::NONE {
        raster.scale(scaling, options)?;
    }
    if bands > 1 && options.band.is_none() {
        let along = Vec::from_iter(others.iter().map(|&at| quoted(dimensions[at].name))).join(" and ");
        let cause = format!("its variable {name} has {bands} bands, along {along}");
        raster.messages.push(message!("{cause}; read the first, and {} picks another", option("band")));
        raster.band.ambiguity = Some(message!("{cause}; pick one with {}", option("band")));
    }
    Ok(raster)
}

/// The variable that the user names, or else the only one that can be a grid.
fn chosen<'f>(all: &'f [Variable<'f>], options: &ReadOptions) -> Result<&'f Variable<'f>> {
    let can_be_a_grid = |it: &&Variable| it.about.ndim() >= 2 && it.number_type().is_some();
    let pointers = all.iter().flat_map(|it| {
        ["coordinates", "bounds", "climatology", "ancillary_variables"].map(|key| it.text(key))
    });
    let pointers = Vec::from_iter(pointers.flatten());
    let auxiliary: HashSet<&str> = pointers.iter().flat_map(|names| names.split_whitespace()).collect();
    let is_auxiliary = |it: &Variable| {
        let name = &*it.about.name;
        auxiliary.contains(name)
            || name.ends_with("_bnds")
            || Bearing::of("", Some(it)).is_some_and(Bearing::is_angle)
    };
    let grids = Vec::from_iter(all.iter().filter(can_be_a_grid).filter(|it| !is_auxiliary(it)));
    let names = Vec::from_iter(grids.iter().map(|it| it.path()));
    match (&options.layer, &grids[..]) {
        (Some(layer), _) => {
            let layer = layer.trim_start_matches('/');
            let named = Vec::from_iter(all.iter().filter(can_be_a_grid).filter(|it| it.about.name == layer));
            let exact = all.iter().filter(can_be_a_grid).find(|it| it.path() == layer);
            exact
                .or(named.first().copied().filter(|_| named.len() == 1))
                .ok_or_else(|| options.no_such_layer(&names))
        }
        (None, [only]) => Ok(only),
        (None, []) if all.iter().any(|it| it.about.name == "x_range") => {
            bail!("this grid is in GMT's old layout, which is not read; convert it with gdal_translate")
        }
        (None, []) => bail!(
            "it has no variable of numbers with two dimensions; gdal_grid makes a grid of points or a mesh"
        ),
        (None, _) => Err(options.several_layers(&names)),
    }
}

/// The dimensions of the rows and of the columns. Without an x and a y, they are the last two that are longer than 1.
fn grid_axes(dimensions: &[Dimension]) -> [usize; 2] {
    let along =
        |is_x| dimensions.iter().rposition(|it| it.bearing.is_some_and(|bearing| bearing.is_x() == is_x));
    if let Some((y, x)) = along(false).zip(along(true)) {
        return [y, x];
    }
    let mut order = Vec::from_iter(0..dimensions.len());
    order.sort_by_key(|&at| (dimensions[at].size > 1 || dimensions[at].bearing.is_some(), at));
    let [one, other] = *order.last_chunk().expect("a grid has two dimensions");
    [one.min(other), one.max(other)]
}

/// An attribute has the signed type even of numbers that are marked as unsigned.
fn as_stored(number: f64, variable: &Variable) -> f64 {
    let unsigned = variable.number_type().filter(|it| it.name.starts_with('u') && variable.has("_Unsigned"));
    unsigned.filter(|_| number < 0.0).map_or(number, |it| number + (1_u128 << (8 * it.bytes)) as f64)
}

fn positive_down(variable: &Variable) -> Option<bool> {
    match variable.text("positive").map(|way| way.to_lowercase()).as_deref() {
        Some(way @ ("up" | "down")) => Some(way == "down"),
        _ => variable.text("standard_name").filter(|name| name.starts_with("sea_floor_depth")).map(|_| true),
    }
}

/// Makes NoData of the stored numbers that are outside `valid_range`, `valid_min` or `valid_max`.
///
/// By CF the bounds are stored numbers too. But many files that pack their values into integers give the bounds
/// unpacked, as floats.
fn hide_invalid(
    raster: &mut Raster,
    variable: &Variable,
    scaling: Scaling,
    options: &ReadOptions,
) -> Result<()> {
    let keys =
        Vec::from_iter(["valid_range", "valid_min", "valid_max"].into_iter().filter(|key| variable.has(key)));
    if keys.is_empty() {
        return Ok(());
    }
    let named = keys.join(" and ");
    let advice = options.on_nodata(message!("{} reads every value", option("nodata").word("none")));
    let mut bounds = [f64::NEG_INFINITY, f64::INFINITY];
    for &key in &keys {
        match (key, &variable.numbers(key)[..]) {
            ("valid_range", &[low, high]) => bounds = [low, high],
            ("valid_min", &[low]) => bounds[0] = low,
            ("valid_max", &[high]) => bounds[1] = high,
            _ => bounds = [f64::NAN; 2],
        }
    }
    let is_narrow = raster.number_type == "float32";
    let [low, high] = bounds.map(|it| if is_narrow { f64::from(it as f32) } else { as_stored(it, variable) });
    if !(low..=high).contains(&low) {
        bail!("its {named} is no range; {}", advice);
    }
    let is_outside = |stored: f64| stored < low || stored > high;
    // Unpacking rounds, so a bound is moved halfway to the next stored number.
    let (value, slack) = (|stored| scaling.apply(stored), 0.5 * scaling.scale.abs());
    let is_outside_unpacked = |stored: f64| value(stored) < low - slack || value(stored) > high + slack;
    let may_be_unpacked = scaling != Scaling::NONE
        && raster.number_type.contains("int")
        && !keys.iter().all(|key| variable.has_integers_in(key));
    let may_be_packed =
        !may_be_unpacked || [low, high].iter().all(|it| it.is_infinite() || it.fract() == 0.0);
    if may_be_packed && may_be_unpacked && raster.values().any(|it| is_outside(it) != is_outside_unpacked(it))
    {
        bail!("its {named} could count before or after its scale and offset; {}", advice);
    }
    let hidden =
        raster.values().map(|it| if may_be_packed { is_outside(it) } else { is_outside_unpacked(it) });
    let hidden = soft::collect(hidden);
    hide(raster, &hidden, "out-of-range", options)
}
