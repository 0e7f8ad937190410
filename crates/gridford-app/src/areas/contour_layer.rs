//! A field's contours at all their levels, as a layer and in words.

use gridford::Field;
use gridford_io::internal::number::area;
use gridford_io::internal::{Attribute, AttributeType, GeometryKind, VectorLayer};

use super::contours::{Contour, contours};
use crate::prelude::*;
use crate::problem::Problem;

pub(crate) struct ContourLayer {
    pub layer: VectorLayer,
    /// Each level, ascending, and the square metres within it. Those are NaN if cells have no size.
    pub totals: Vec<(f64, f64)>,
}

impl ContourLayer {
    /// `names` are those of the starts, by their numbers. With no levels, there is one of all that is reached.
    pub fn new(
        problem: &Problem,
        answer: &Answer,
        names: &[Option<String>],
        is_stopped: &dyn Fn() -> bool,
    ) -> RunResult<Self> {
        let field = answer.field.as_ref().expect("the query kept the field");
        let mut levels = problem.inputs.levels_from_best();
        levels.extend(levels.is_empty().then(|| problem.inputs.max().unwrap_or(f64::INFINITY)));
        // A GIS draws in order, so the widest comes first.
        levels.reverse();
        let sites = SiteColumns::new(answer.nearest.as_ref(), names);
        let columns =
            [sites.columns(), &[("level", AttributeType::Real), ("square_metres", AttributeType::Real)]];
        let mut layer =
            VectorLayer::new("contours", GeometryKind::Polygons, &columns.concat(), problem.raster());
        let (mut totals, nothing) = (Vec::new(), problem.raster().cell_areas().map_or(f64::NAN, |_| 0.0));
        for level in levels {
            if is_stopped() {
                return Err(RunError::new("interrupted; nothing was written"));
            }
            let mut found = contours(problem, field.into(), answer.nearest.as_ref(), level);
            if found.is_empty() && answer.nearest.is_none() {
                found.push(Contour { site: 0, polygons: Vec::new(), square_metres: nothing });
            }
            totals.push((level, found.iter().fold(nothing, |sum, contour| sum + contour.square_metres)));
            for Contour { site, polygons, square_metres } in found {
                layer.add_polygons(
                    polygons,
                    [sites.of(site), vec![level.into(), square_metres.into()]].concat(),
                );
            }
        }
        totals.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(Self { layer, totals })
    }

    /// As in "The contours hold 12 km² at 1 h and 50 km² at 2 h.", if cells have a size and there are levels.
    pub fn in_words(&self, problem: &Problem) -> Option<String> {
        let told = self.totals.iter().filter(|(level, size)| level.is_finite() && size.is_finite());
        let told = told.map(|&(level, size)| format!("{} at {}", area(size), problem.level_in_words(level)));
        match &Vec::from_iter(told)[..] {
            [] => None,
            [only] => Some(format!("The contour holds {only}.")),
            all => Some(format!("The contours hold {}.", joined_by_and(all))),
        }
    }
}

/// What says whose catchment a polygon is.
enum SiteColumns<'n> {
    None,
    Number,
    /// The number is kept beside the name, since the map of nearest starts holds it.
    Name(&'n [Option<String>]),
}

impl<'n> SiteColumns<'n> {
    fn new(nearest: Option<&Field>, names: &'n [Option<String>]) -> Self {
        match nearest {
            None => Self::None,
            Some(_) if names.iter().all(Option::is_none) => Self::Number,
            Some(_) => Self::Name(names),
        }
    }

    fn columns(&self) -> &'static [(&'static str, AttributeType)] {
        match self {
            Self::None => &[],
            Self::Number => &[("site", AttributeType::Integer)],
            Self::Name(_) => &[("site", AttributeType::Text), ("nearest", AttributeType::Integer)],
        }
    }

    fn of(&self, site: u32) -> Vec<Attribute> {
        let number = site as usize;
        match self {
            Self::None => Vec::new(),
            Self::Number => vec![number.into()],
            Self::Name(names) => {
                let name = names.get(number).cloned().flatten().unwrap_or_else(|| number.to_string());
                vec![name.as_str().into(), number.into()]
            }
        }
    }
}
