//! Writes well-known binary, in little-endian order.

use crate::prelude::*;
use crate::vector::{Geometry, Xy};

const LINE: usize = 2;
const POLYGON: usize = 3;
const MULTI_LINE: usize = 5;
const MULTI_POLYGON: usize = 6;

/// With `is_in_parts`, a lone line is written as a multi-line of one part.
pub(crate) fn append(bytes: &mut Vec<u8>, geometry: &Geometry, is_in_parts: bool) {
    let mut out = WkbBytes(bytes);
    match geometry {
        Geometry::LineString(line) if is_in_parts => out.lines(std::slice::from_ref(line)),
        Geometry::LineString(line) => out.begin(LINE).string(line),
        Geometry::MultiLineString(lines) => out.lines(lines),
        Geometry::MultiPolygon(polygons) => {
            out.begin(MULTI_POLYGON).number(polygons.len());
            for rings in polygons {
                out.begin(POLYGON).number(rings.len());
                rings.iter().for_each(|ring| out.string(ring));
            }
        }
    }
}

struct WkbBytes<'b>(&'b mut Vec<u8>);

impl WkbBytes<'_> {
    fn begin(&mut self, kind: usize) -> &mut Self {
        self.0.soft_push(1);
        self.number(kind)
    }

    fn number(&mut self, number: usize) -> &mut Self {
        self.0.soft_extend((number as u32).to_le_bytes());
        self
    }

    fn points(&mut self, points: &[Xy]) {
        self.0.soft_extend(points.as_flattened().iter().flat_map(|number| number.to_le_bytes()));
    }

    fn string(&mut self, points: &[Xy]) {
        self.number(points.len()).points(points);
    }

    fn lines(&mut self, lines: &[Vec<Xy>]) {
        self.begin(MULTI_LINE).number(lines.len());
        lines.iter().for_each(|line| self.begin(LINE).string(line));
    }
}
