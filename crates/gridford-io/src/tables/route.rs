//! A route as CSV: a line for each cell.

use std::io::{self, Write};

use crate::vector::{RouteView, Stop};

pub(crate) fn write(
    out: &mut impl Write,
    route: RouteView,
    stops: &[Stop],
    has_xy: bool,
    has_lonlat: bool,
) -> io::Result<()> {
    let others = [(has_xy, ",x,y"), (has_lonlat, ",lon,lat"), (route.stamps.is_some(), ",time,wait")];
    let others = others.into_iter().filter_map(|(has, names)| has.then_some(names));
    writeln!(out, "row,col,value{}", String::from_iter(others))?;
    for stop in stops {
        write!(out, "{},{}", stop.cell, stop.value)?;
        for (point, is_wanted) in [(stop.xy, has_xy), (stop.lonlat, has_lonlat)] {
            match point {
                Some([x, y]) => write!(out, ",{x},{y}")?,
                None if is_wanted => write!(out, ",,")?,
                None => {}
            }
        }
        if let Some(stamp) = stop.stamp {
            write!(out, ",{},{}", stamp.time, stamp.wait)?;
        }
        writeln!(out)?;
    }
    Ok(())
}
