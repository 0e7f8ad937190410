//! Turns a map of classes into a grid of values.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Grid;
use crate::error::Error;
use crate::runtime::soft;

/// The byte of a NoData cell. The others number the classes.
const NODATA: u8 = u8::MAX;
/// A grid with more classes left out than this is no map of classes, and listing them would help no one.
const MOST_LISTED: usize = 60;

impl Grid<'_> {
    /// A grid in which each cell has the value of its class, given as `(class, value)`. NoData stays.
    ///
    /// With fewer than 256 classes it takes one byte for each cell. Of a class given twice, the last counts.
    ///
    /// ```
    /// use gridford::Grid;
    ///
    /// let cover = Grid::new(1, 3, vec![11, 41, 41])?;
    /// let friction = cover.reclassed(&[(11.0, f64::INFINITY), (41.0, 2.5)])?;
    /// assert_eq!(friction.get((0, 2)), Some(2.5));
    /// # Ok::<(), gridford::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the grid holds a class that is not given, or memory runs out.
    pub fn reclassed(&self, classes: &[(f64, f64)]) -> Result<Grid<'static>, Error> {
        // Adding zero turns -0 into 0, so that equal classes have equal bits.
        let by_bits = classes.iter().map(|&(class, value)| ((self.as_stored(class) + 0.0).to_bits(), value));
        let (classes, values): (Vec<u64>, Vec<f64>) = BTreeMap::from_iter(by_bits).into_iter().unzip();

        let grid = if classes.len() <= usize::from(NODATA) {
            let numbers = self.map_classes(&classes, NODATA, |number| number as u8)?;
            let table = std::array::from_fn(|number| values.get(number).copied().unwrap_or(f64::NAN));
            Grid { classes: Some(Arc::new(table)), ..Grid::new(self.rows(), self.cols(), numbers)? }
        } else {
            Grid::new(
                self.rows(),
                self.cols(),
                self.map_classes(&classes, f64::NAN, |number| values[number])?,
            )?
        };
        Ok(Grid { spacing: self.spacing.clone(), ..grid })
    }

    /// For each cell, what `convert` makes of its class's place in `classes`.
    fn map_classes<T: Copy>(
        &self,
        classes: &[u64],
        nodata: T,
        convert: impl Fn(usize) -> T,
    ) -> Result<Vec<T>, Error> {
        let mut cells = soft::catch(|| soft::with_capacity(self.shape.cells()))?;
        let mut left_out = Vec::new();
        let too_many = self.scan(|_, chunk| {
            // Classes come in patches, so one search serves a run of cells.
            for run in chunk.chunk_by(|a, b| a.to_bits() == b.to_bits()) {
                let class = run[0] + 0.0;
                let number = classes.binary_search(&class.to_bits()).ok().filter(|_| !class.is_nan());
                if number.is_none() && !class.is_nan() && !left_out.contains(&class) {
                    if left_out.len() == MOST_LISTED {
                        return Some(());
                    }
                    left_out.push(class);
                }
                cells.resize(cells.len() + run.len(), number.map_or(nodata, &convert));
            }
            None
        });
        left_out.sort_by(f64::total_cmp);
        match left_out.is_empty() {
            true => Ok(cells),
            false => Err(Error::ClassesLeftOut { classes: left_out, and_more: too_many.is_some() }),
        }
    }
}
