//! Finds the places that users give on the grid, and burns values into them.

use gridford::Mask;
use gridford::internal::{burnt, sites_of_mask};
use gridford_io::ReadOptions;
use gridford_io::internal::{Locator, NamedSite, PlaceFile, Placement, Selection, quoted, read_place_file};

use super::inputs::{DueBurns, Inputs};
use super::named_sites::Site;
use crate::error::advice_for;
use crate::options::{Burn, BurnValue, GivenPlace};
use crate::prelude::*;

impl Inputs<'_> {
    /// Finds starts or goals, with their names. Each feature of a file gives a site, so that each has its own number.
    pub(crate) fn sites(&self, given: &[GivenPlace], diagnostics: &dyn Diagnostics) -> RunResult<Vec<Site>> {
        let wanted = Selection { are_ends: true, name: self.journey.name.clone(), ..Selection::default() };
        let mut sites = Vec::new();
        for given in given {
            let found = self.find_one(given, &wanted, diagnostics)?;
            let has_numbers =
                found.len() > 1 || matches!(given, GivenPlace::Geometries(_) | GivenPlace::Mask(_));
            let numbered = (sites.len()..).zip(found);
            sites.soft_extend(numbered.map(|(number, site)| Site::new(site, has_numbers.then_some(number))));
        }
        Ok(sites)
    }

    /// As they are found, with the runs that stand for lines and polygons on a grid in chunks.
    pub fn named_sites(
        &self,
        given: &[GivenPlace],
        are_ends: bool,
        diagnostics: &dyn Diagnostics,
    ) -> RunResult<Vec<NamedSite>> {
        let name = self.journey.name.clone().filter(|_| are_ends);
        let (wanted, mut sites) = (Selection { are_ends, name, ..Selection::default() }, Vec::new());
        for given in given {
            sites.soft_extend(self.find_one(given, &wanted, diagnostics)?);
        }
        Ok(sites)
    }

    /// Finds places that are not gone to. Those features of a file that lie outside the grid are left out.
    pub(crate) fn find_closed(
        &self,
        all: &[GivenPlace],
        diagnostics: &dyn Diagnostics,
    ) -> RunResult<Vec<Place>> {
        Ok(soft::collect(self.named_sites(all, false, diagnostics)?.into_iter().map(|site| site.place)))
    }

    fn find_one(
        &self,
        given: &GivenPlace,
        wanted: &Selection,
        diagnostics: &dyn Diagnostics,
    ) -> RunResult<Vec<NamedSite>> {
        let raster = &self.raster;
        let noted = |(sites, notes): (_, Vec<Message>)| {
            diagnostics.notes(notes);
            Ok(sites)
        };
        let place = match given {
            GivenPlace::Place(place) => place.clone(),
            GivenPlace::Nowhere => return Ok(Vec::new()),
            &GivenPlace::Point(at) => Locator::new(raster).place(at, at.to_string())?,
            GivenPlace::Geometries(geometries) => return noted(geometries.sites(wanted, raster)?),
            GivenPlace::Mask(index) => self.marked_by_array(*index, diagnostics)?,
            GivenPlace::File(path, chosen) => {
                let Selection { are_ends, name, value, .. } = wanted.clone();
                let selection = Selection { are_ends, name, value, ..(**chosen).clone() };
                match read_place_file(path, &selection, raster)? {
                    PlaceFile::Sites(sites, notes) => return noted((sites, notes)),
                    PlaceFile::Mask(mask) => {
                        self.marked_by_file(*mask, chosen.filter.as_ref(), diagnostics)?
                    }
                }
            }
        };
        Ok(vec![place.into()])
    }

    /// Burns values into the grid, or else into the `layer` of this name, which holds 1 elsewhere if it was not given.
    pub(crate) fn burn(
        &mut self,
        burns: &[Burn],
        layer: Option<&'static str>,
        diagnostics: &dyn Diagnostics,
    ) -> RunResult {
        let mut sites = Vec::new();
        for Burn { place, value } in burns {
            let column = if let BurnValue::Column(column) = value { Some(column.clone()) } else { None };
            let wanted = Selection { value: column, ..Selection::default() };
            for site in self.find_one(place, &wanted, diagnostics)? {
                let value = self.value_of(&site, value)?;
                sites.soft_push((site, value));
            }
        }
        if self.raster.is_a_chunk() {
            self.due_burns = DueBurns { sites, layer };
        } else if !burns.is_empty() {
            let places = soft::collect(sites.into_iter().map(|(site, value)| (site.place, value)));
            self.burn_places(&places, layer)?;
        }
        Ok(())
    }

    /// Gives the cells of a chunk that hold 1 in `numbers` the first of the `values`, and so on.
    pub fn burn_chunk(&mut self, numbers: &Grid, values: &[f64]) -> RunResult {
        let sites = sites_of_mask(&Mask::new(numbers, "burn")).into_iter();
        let places = soft::collect(sites.map(|(number, mask)| (mask.into(), values[number as usize - 1])));
        self.burn_places(&places, self.due_burns.layer)
    }

    fn burn_places(&mut self, places: &[(Place, f64)], layer: Option<&'static str>) -> RunResult {
        let (rows, cols) = (self.raster.grid.rows(), self.raster.grid.cols());
        let name = self.raster.name.clone();
        let refusal = |error| RunError::of_engine(error, &name);
        if let Some(layer) = layer.filter(|layer| self.layer(layer).is_none()) {
            let ones = Grid::new(rows, cols, soft::filled(rows * cols, 1_u8)).map_err(refusal)?;
            self.layers.push((layer, Placement::plain().raster(ones, layer, &ReadOptions::default())));
        }
        let values = layer.and_then(|layer| self.layer(layer)).unwrap_or(&self.raster);
        let grid = burnt(&values.grid, &self.raster.grid, places).map_err(refusal)?;
        self.layer_or_grid(layer.unwrap_or_default()).grid = grid;
        Ok(())
    }

    /// That which is burnt into a site, which must be on the grid.
    fn value_of(
        &self,
        NamedSite { place, value: held, .. }: &NamedSite,
        value: &BurnValue,
    ) -> RunResult<f64> {
        let ((rows, cols), burn) = (self.raster.size(), option("burn"));
        if place.cell_in(rows, cols).is_some() && self.raster.cell_of(place).is_none() {
            let advice = advice_for(place, &self.raster).map(|advice| format!("; {advice}"));
            let refusal =
                RunError::about(&self.raster, message!("{} {place} is outside the grid{}", burn, advice));
            return Err(RunError { cause: crate::error::Cause::Outside, ..refusal });
        }
        match value {
            BurnValue::Number(number) => Ok(*number),
            BurnValue::Column(column) => {
                held.as_deref().and_then(BurnValue::number_in).and_then(Result::ok).ok_or_else(|| {
                    let (held, column) = (held.as_deref().map_or("nothing".into(), quoted), quoted(column));
                    message!("{} {place} has {held} in {column}, but {}", burn, BurnValue::NEED).into()
                })
            }
        }
    }
}
