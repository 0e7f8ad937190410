//! GDAL's six numbers that place a grid, as headers and side files give them.

use crate::formats::text::lines;
use crate::prelude::*;

/// What GDAL stores for a grid that does not say where it lies.
pub(crate) const NOWHERE: [f64; 6] = [0.0, 1.0, 0.0, 0.0, 0.0, 1.0];

pub(crate) fn checked(transform: [f64; 6]) -> Result<[f64; 6]> {
    let area = transform[1] * transform[5] - transform[2] * transform[4];
    if !(area.is_normal() && transform.iter().all(|number| number.is_finite())) {
        bail!("its numbers give the cells no size or no place");
    }
    Ok(transform)
}

/// Its six numbers are the steps in x and y along a row, those down a column, and the first cell's centre.
pub(crate) fn of_world_file(text: &str) -> Result<[f64; 6]> {
    let numbers = lines(text).flat_map(|line| line.words()).take(7).map(|word| {
        let number = word.text.replace(',', ".").parse::<f64>();
        number.map_err(|_| word.fault(format!("{} is not a number", quoted(word.text))))
    });
    let [x_per_col, y_per_col, x_per_row, y_per_row, x, y] = numbers.collect::<Result<Vec<_>, _>>()?[..]
    else {
        bail!("it must hold six numbers");
    };
    let (left, top) = (x - 0.5 * x_per_col - 0.5 * x_per_row, y - 0.5 * y_per_col - 0.5 * y_per_row);
    checked([left, x_per_col, x_per_row, top, y_per_col, y_per_row])
}
