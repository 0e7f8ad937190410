//! Reads well-known binary, which `geozero` parses.
//!
//! No count that it states is trusted: corners are taken one by one, until the bytes end.

use geozero::error::GeozeroError;
use geozero::wkb::Wkb;
use geozero::{GeomProcessor, GeozeroGeometry};

use crate::prelude::*;
use crate::vector::{Features, PartKind};

/// Of collections within collections, for which the parser recurses.
const DEEPEST: usize = 32;

/// Adds the parts to the last feature.
pub(crate) fn read(bytes: &[u8], features: &mut Features) -> Result<()> {
    let mut sink = PartSink { features, next: PartKind::Line, is_compound: false, depth: 0, fault: None };
    let outcome = Wkb(bytes).process_geom(&mut sink);
    outcome.map_err(|_| {
        sink.fault.unwrap_or_else(|| sink.features.fault("has a geometry that is damaged or cut short"))
    })
}

struct PartSink<'f, 's> {
    features: &'f mut Features<'s>,
    /// What the next string of corners is.
    next: PartKind,
    /// Whether strings continue the last part.
    is_compound: bool,
    depth: usize,
    fault: Option<ParseError>,
}

type Step = geozero::error::Result<()>;

impl PartSink<'_, '_> {
    fn kept(&mut self, outcome: Result<()>) -> Step {
        outcome.map_err(|fault| {
            self.fault = Some(fault);
            GeozeroError::GeometryFormat
        })
    }

    fn refuse(&mut self, cause: &str) -> Step {
        self.kept(Err(self.features.fault(cause)))
    }

    fn begin(&mut self, kind: PartKind) -> Step {
        if kind == PartKind::Shell {
            self.next = PartKind::Ring;
        }
        let outcome = self.features.part(kind, []);
        self.kept(outcome)
    }

    fn expect(&mut self, kind: PartKind) -> Step {
        self.next = kind;
        Ok(())
    }
}

impl GeomProcessor for PartSink<'_, '_> {
    fn xy(&mut self, x: f64, y: f64, _: usize) -> Step {
        // That is how an empty point is written.
        let outcome = if x.is_nan() && y.is_nan() { Ok(()) } else { self.features.corner([x, y]) };
        self.kept(outcome)
    }

    fn empty_point(&mut self, _: usize) -> Step {
        Ok(())
    }

    fn point_begin(&mut self, _: usize) -> Step {
        self.begin(PartKind::Points)
    }

    fn multipoint_begin(&mut self, _: usize, _: usize) -> Step {
        self.begin(PartKind::Points)
    }

    fn linestring_begin(&mut self, _: bool, _: usize, _: usize) -> Step {
        if self.is_compound { Ok(()) } else { self.begin(self.next) }
    }

    fn compoundcurve_begin(&mut self, _: usize, _: usize) -> Step {
        self.is_compound = true;
        self.begin(self.next)
    }

    fn compoundcurve_end(&mut self, _: usize) -> Step {
        self.is_compound = false;
        Ok(())
    }

    fn circularstring_begin(&mut self, _: usize, _: usize) -> Step {
        self.refuse("has arcs; make lines of them with ogr2ogr -nlt CONVERT_TO_LINEAR")
    }

    fn polygon_begin(&mut self, _: bool, _: usize, _: usize) -> Step {
        self.expect(PartKind::Shell)
    }

    fn polygon_end(&mut self, _: bool, _: usize) -> Step {
        self.expect(PartKind::Line)
    }

    fn curvepolygon_begin(&mut self, _: usize, _: usize) -> Step {
        self.expect(PartKind::Shell)
    }

    fn curvepolygon_end(&mut self, _: usize) -> Step {
        self.expect(PartKind::Line)
    }

    fn triangle_begin(&mut self, _: bool, _: usize, _: usize) -> Step {
        self.expect(PartKind::Shell)
    }

    fn triangle_end(&mut self, _: bool, _: usize) -> Step {
        self.expect(PartKind::Line)
    }

    fn geometrycollection_begin(&mut self, _: usize, _: usize) -> Step {
        self.depth += 1;
        if self.depth <= DEEPEST {
            return Ok(());
        }
        self.refuse(&format!("nests collections more than {DEEPEST} deep, which is the limit"))
    }

    fn geometrycollection_end(&mut self, _: usize) -> Step {
        self.depth -= 1;
        Ok(())
    }
}
