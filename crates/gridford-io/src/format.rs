//! The formats, and their names.

use std::fmt;
use std::str::FromStr;

use crate::error::Error;
use crate::words::{Mention, option, quoted};

/// A way in which a grid is written down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Rows of numbers, split by white space, commas or semicolons.
    Numbers,
    /// Rows of digits, one for each cell.
    Digits,
    /// Rows of symbols such as `#` and `.`, one for each cell.
    Drawing,
    /// NumPy's `.npy`.
    Npy,
    /// An ESRI ASCII grid.
    Asc,
    /// A TIFF, with or without a georeference.
    GeoTiff,
    /// A map of the Moving AI benchmarks.
    MovingAi,
    /// A JSON array of arrays.
    Json,
    /// A PNG image.
    Png,
    /// A grey Netpbm image, in text or in bytes.
    Pgm,
    /// An SRTM tile.
    Hgt,
    /// The YAML file of a robot's map, as ROS saves it.
    Ros,
}

impl Format {
    pub(crate) fn mention(self) -> Mention {
        option("format").word(self)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Numbers => "numbers",
            Self::Digits => "digits",
            Self::Drawing => "drawing",
            Self::Npy => "npy",
            Self::Asc => "asc",
            Self::GeoTiff => "geotiff",
            Self::MovingAi => "movingai",
            Self::Json => "json",
            Self::Png => "png",
            Self::Pgm => "pgm",
            Self::Hgt => "hgt",
            Self::Ros => "ros",
        })
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name.to_ascii_lowercase().as_str() {
            "numbers" | "csv" => Ok(Self::Numbers),
            "digits" => Ok(Self::Digits),
            "drawing" => Ok(Self::Drawing),
            "npy" => Ok(Self::Npy),
            "asc" => Ok(Self::Asc),
            "geotiff" | "tif" | "tiff" => Ok(Self::GeoTiff),
            "movingai" | "map" => Ok(Self::MovingAi),
            "json" => Ok(Self::Json),
            "png" => Ok(Self::Png),
            "pgm" => Ok(Self::Pgm),
            "hgt" => Ok(Self::Hgt),
            "ros" => Ok(Self::Ros),
            _ => Err(Error::new(format!(
                "{} is not a format; choose numbers, digits, drawing, json, npy, asc, geotiff, hgt, png, pgm, \
                 movingai or ros",
                quoted(name)
            ))),
        }
    }
}
