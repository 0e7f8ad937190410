//! XYZ: a line for each cell, with the x and y of its centre and its value, in any order of lines.
//!
//! The distinct values of x, and those of y, must each lie on an even scale, which gives the columns and the rows.
//! Scattered points do that too, on the scale to which they were rounded. So most points must also have a neighbour.
//!
//! Time is that of sorting the coordinates. The grid has at most a fixed number of cells for each point.

mod scale;
mod table;

use super::file::admit_lines;
use crate::formats::cells::{Widening, cell_count};
use crate::limits::Usage;
use crate::prelude::*;
use scale::EvenScale;
use table::XyzTable;
pub(crate) use table::has_header;

/// A river's bed may fill so little of its box. A small grid is taken however empty it is.
const CELLS_PER_POINT: usize = 1000;
const SMALL_GRID: usize = 1 << 20;

pub(crate) fn read(text: &str, options: &ReadOptions) -> Result<Raster<'static>> {
    admit_lines(text, options)?;
    let table = XyzTable::of(text, options)?;
    let count = table.rows().count();
    if count == 0 {
        bail!("it has no points");
    }
    // Three numbers for each point, and a copy of one to sort.
    options.admit(Usage { held: text.len(), scratch: 32 * count as u64, ..Usage::default() })?;
    let nodata = options.nodata_beside(None);
    let (points, mut messages) = table.points(count, &nodata, options)?;

    let line_of = |index| table.rows().nth(index).expect("each point has a line");
    let scale = |axis: usize, name: &str| {
        EvenScale::through(soft::collect(points.iter().map(|point| point[axis]))).map_err(
            |[before, odd, usual]| {
                let line = line_of(points.iter().position(|point| point[axis] == odd).unwrap_or(0));
                let (before, usual) = (plain(before), rounded(usual));
                let cause =
                    format!("{name} steps from {before} to {}, but its usual step is {usual}", plain(odd));
                line.fault(cause).with_advice(for_scattered())
            },
        )
    };
    let (x, y) = (scale(0, "x")?, scale(1, "y")?);
    let (x, y) = (x.or_like(y)?, y.or_like(x)?);
    let (rows, cols) = (y.count, x.count);
    if rows.saturating_mul(cols) > SMALL_GRID.max(count.saturating_mul(CELLS_PER_POINT)) {
        bail!("its {count} points would fill a grid of {rows} by {cols} too thinly; {}", for_scattered());
    }
    let cells = cell_count(rows as u64, cols as u64)?;
    let held = text.len() + size_of_val(&points[..]);
    options.admit(Usage { cells, cell_bytes: 8, held, scratch: 9 * cells as u64 })?;

    let (mut values, mut is_listed) = (soft::filled(cells, f64::NAN), soft::zeros::<bool>(cells));
    for (index, point) in points.iter().enumerate() {
        let cell = (rows - 1 - y.index_of(point[1])) * cols + x.index_of(point[0]);
        if is_listed[cell] && values[cell] != point[2] && !(values[cell].is_nan() && point[2].is_nan()) {
            let (earlier, later) = (plain(values[cell]), plain(point[2]));
            bail_at!(line_of(index), "this point has the value {later}, but a line above gives it {earlier}");
        }
        (values[cell], is_listed[cell]) = (point[2], true);
    }
    drop(points);
    let listed = is_listed.iter().filter(|&&is_listed| is_listed).count();
    if 2 * lone_cells(&is_listed, cols) > listed {
        let steps = format!("{} by {}", rounded(x.step), rounded(y.step));
        bail!("on the grid of {steps} that fits its points, most have no neighbour; {}", for_scattered());
    }
    if listed < cells {
        messages.push(message!("read {} that it does not list as NoData", counted(cells - listed, "cell")));
    }
    let mut narrowed = Widening::with_room(cells)?;
    values.into_iter().try_for_each(|value| narrowed.push(value))?;
    let top = y.first + (rows as f64 - 0.5) * y.step;
    let transform = [x.first - 0.5 * x.step, x.step, 0.0, top, 0.0, -y.step];
    if !transform.iter().all(|number| number.is_finite()) {
        bail!("its coordinates put the grid at infinity");
    }
    let (grid, georeference) =
        (narrowed.into_grid((rows, cols), &nodata)?, Some(Georeference { transform, epsg: None }));
    Ok(Raster { georeference, messages, ..Raster::new(grid, Format::Xyz, "text", nodata) })
}

fn for_scattered() -> Message {
    let advice = "gdal_grid makes a grid of scattered points";
    message!("{advice}, and {} reads the lines as rows of cells", Format::Numbers.mention())
}

/// A step for a message, without the noise of its subtraction.
fn rounded(step: f64) -> String {
    plain(format!("{step:.5e}").parse().unwrap_or(step))
}

/// How many of the listed cells share a side with no other.
fn lone_cells(is_listed: &[bool], cols: usize) -> usize {
    let at = |cell: usize| is_listed.get(cell) == Some(&true);
    let is_joined = |cell: usize| {
        let col = cell % cols;
        (col > 0 && at(cell - 1))
            || (col + 1 < cols && at(cell + 1))
            || at(cell.wrapping_sub(cols))
            || at(cell + cols)
    };
    (0..is_listed.len()).filter(|&cell| is_listed[cell] && !is_joined(cell)).count()
}
