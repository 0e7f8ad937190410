//! Points as people have them, typed or in a file.

use std::fmt;

use super::sexagesimal;

/// What a point's two numbers are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Axes {
    RowCol,
    /// The grid's own coordinates.
    Xy,
    /// Degrees on WGS 84.
    LonLat,
}

#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub(crate) axes: Axes,
    pub(crate) numbers: [f64; 2],
}

impl Point {
    pub(crate) fn of_cell((row, col): (i64, i64)) -> Self {
        Self { axes: Axes::RowCol, numbers: [row as f64, col as f64] }
    }

    /// From `xy:X,Y` or `lonlat:LON,LAT`, or from degrees and minutes. It is `None` for other text that has no such prefix.
    pub fn parse(text: &str) -> Option<Result<Self, &'static str>> {
        if let Some(numbers) = sexagesimal::parse(text) {
            return Some(Ok(Self { axes: Axes::LonLat, numbers }));
        }
        let (prefix, pair) = text.split_once(':')?;
        let (axes, form) = match &*prefix.trim().to_ascii_lowercase() {
            "xy" => (Axes::Xy, "write xy:X,Y with decimal points, as in xy:512300,4023150.5"),
            "lonlat" => (
                Axes::LonLat,
                "write lonlat:LON,LAT in decimal degrees, as in lonlat:-84.25,36.6, or with no prefix 36°36.0'N 84°15.0'W",
            ),
            "latlon" | "latlng" | "latlong" => {
                return Some(Err("give the longitude first, as lonlat:LON,LAT"));
            }
            _ => return None,
        };
        let number =
            |text: &str| text.trim().replace('\u{2212}', "-").parse().ok().filter(|n: &f64| n.is_finite());
        let numbers =
            pair.split_once(',').and_then(|(first, second)| Some([number(first)?, number(second)?]));
        Some(numbers.map(|numbers| Self { axes, numbers }).ok_or(form))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prefix = match self.axes {
            Axes::RowCol => "",
            Axes::Xy => "xy:",
            Axes::LonLat => "lonlat:",
        };
        let [first, second] = self.numbers.map(crate::words::plain);
        write!(f, "{prefix}{first},{second}")
    }
}

/// The columns and properties that name a point, the best first.
pub(crate) const NAME_KEYS: [&str; 4] = ["name", "label", "title", "id"];
