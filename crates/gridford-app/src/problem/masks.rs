//! Grids as places, whether they come from a file or from memory.

use gridford::{Ground, Jump, Mask};
use gridford_io::internal::{Resampling, quoted};

use super::inputs::{Inputs, LayerMeaning, admit_layer};
use super::sentinels::hide_voids_of_mask;
use crate::diagnostics::Collected;
use crate::prelude::*;

impl Inputs<'_> {
    /// The cells that a file marks, or else those that pass its `filter`. It has the notes of its reader.
    pub(super) fn marked_by_file(
        &self,
        mut mask: Raster,
        filter: Option<&(String, String)>,
        diagnostics: &dyn Diagnostics,
    ) -> RunResult<Place> {
        admit_layer(&mask, diagnostics)?;
        refuse_floor(&mask, "write it in digits, with 1 for the cells that count and 0 for the rest")?;
        hide_voids_of_mask(&mut mask, diagnostics);
        if let Some((column, wanted)) = filter {
            mask.grid = chosen(&mask, column, wanted)?;
        }
        let name = mask.name.clone();
        self.laid_over(mask, name, diagnostics)
    }

    /// Those that one of the request's arrays marks.
    pub(super) fn marked_by_array(&self, index: usize, diagnostics: &dyn Diagnostics) -> RunResult<Place> {
        let mut mask = self.arrays[index].clone();
        refuse_floor(&mask, "read it with a legend that gives 1 to the cells that count, and 0 to the rest")?;
        hide_voids_of_mask(&mut mask, &Collected::default());
        self.laid_over(mask, "mask".into(), diagnostics)
    }

    fn laid_over(&self, mut mask: Raster, name: String, diagnostics: &dyn Diagnostics) -> RunResult<Place> {
        let meaning = LayerMeaning { resampling: Resampling::Marks, uncovered: "not marked" };
        self.align(&mut mask, |_| Ok(meaning), diagnostics)?;
        Ok(Mask::new(&mask.grid, name).into())
    }
}

/// Walls are NoData, so such a mask would mark the floor, and leave out just the cells that may be meant.
fn refuse_floor(mask: &Raster, advice: &str) -> RunResult {
    let doubt = match &*mask.marks {
        marks if !marks.walls.is_empty() => "a level may mean its walls",
        marks if marks.has_usual_floor => "a drawing may mean the cells that are marked #",
        _ => return Ok(()),
    };
    Err(RunError::about(mask, format!("as a place, {doubt}, or all the others; {advice}")))
}

/// 1 where a grid holds the `wanted` values, and 0 elsewhere.
fn chosen(mask: &Raster, column: &str, wanted: &str) -> RunResult<Grid<'static>> {
    let refusal = |cause: String| RunError::about(mask, cause);
    let example = "as in FILE:value=21,22 or 'FILE:value=>100'";
    if !column.eq_ignore_ascii_case("value") {
        return Err(refusal(format!("this is a grid, so it has no columns; choose its cells {example}")));
    }
    let values: Ground = wanted
        .parse()
        .map_err(|_| refusal(format!("{} chooses no values; write them {example}", quoted(wanted))))?;
    let (test, (rows, cols)) = (Jump::new(&mask.grid).ground(values), mask.size());
    let flags = soft::collect(cells_of(rows, cols).map(|cell| u8::from(test.is_ground(cell))));
    if !flags.contains(&1) {
        return Err(refusal(format!("no cell has the value {}", quoted(wanted))));
    }
    Grid::new(rows, cols, flags).map_err(|error| RunError::of_engine(error, &mask.name))
}
