//! Gives the cells of places new values.

use super::locate::all_cells;
use crate::error::Error;
use crate::grid::{Float, Grid, Values};
use crate::place::{Place, Role};
use crate::rules::Cost;
use crate::runtime::soft;

/// A copy of `values` in which the cells of each place have its value, even if they were NoData. Later ones win.
///
/// The places are found on `grid`, which has the same size.
pub fn burnt(values: &Grid, grid: &Grid, burns: &[(Place, f64)]) -> Result<Grid<'static>, Error> {
    let fits_f32 = values.fits_f32() && burns.iter().all(|&(_, value)| f64::from(value as f32) == value);
    let numbers: Values = if fits_f32 {
        numbers::<f32>(values, grid, burns)?.into()
    } else {
        numbers::<f64>(values, grid, burns)?.into()
    };
    let copy = Grid::new(grid.rows(), grid.cols(), numbers)?;
    values.spacing().into_iter().try_fold(copy, Grid::with_spacing)
}

fn numbers<F: Float>(values: &Grid, grid: &Grid, burns: &[(Place, f64)]) -> Result<Vec<F>, Error> {
    let (mut numbers, rule) = (soft::zeros::<F>(grid.shape().cells()), Cost::new(grid));
    values.read(0, &mut numbers);
    for (place, value) in burns {
        let mut set = |cell: usize| numbers[cell] = F::from_number(*value);
        match place {
            // A mask may be large, so its cells are not listed again.
            Place::Mask(mask) if mask.shape() == grid.shape() => mask.cells().for_each(&mut set),
            _ => all_cells(&rule, &place.clone().into(), Role::Avoid)?.into_iter().for_each(&mut set),
        }
    }
    Ok(numbers)
}
