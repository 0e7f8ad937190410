//! The options that say how to read the grid.

use std::num::NonZeroUsize;

use gridford_io::internal::Message;
use gridford_io::{CellSize, Crs, DecimalMark, Encoding, Format, Labels, Legend, ReadOptions};

use super::declaration::Kind;
use super::form::{FromValue, options};
use super::value::Value;

options! {
    pub struct Reading in Reading {
        /// A further value that cannot be stood on; 'none' drops the file's own, and its mask. May be repeated
        #[option(signed = true)]
        nodata: Vec<NoData>,
        /// numbers, digits, drawing, json, npy, asc, geotiff, hgt, png, pgm, movingai or ros
        /// [default: told from the content]
        #[option(takes = "FORMAT")]
        format: Option<Format>,
        /// The band of a TIFF or the channel of a PNG, from 1 [default: 1]
        #[option(takes = "N")]
        band: Option<NonZeroUsize>,
        /// Whether text opens with a 'rows cols' line
        #[option(kind = Kind::YesOrNo, takes = "yes|no")]
        header: Option<bool>,
        /// What has labels to skip, in a table of numbers [default: told from the content]
        #[option(takes = "rows|columns|both|none")]
        labels: Option<Labels>,
        /// What marks decimals, in a table of numbers; the other mark may group thousands
        /// [default: told from the content]
        #[option(takes = "point|comma")]
        decimal: Option<DecimalMark>,
        /// What the symbols of a drawing stand for, as in '#=1,.=0,~=nodata'
        #[option(takes = "LEGEND", signed = true)]
        legend: Option<Legend>,
        /// The encoding of each text file that has no byte order mark, as in windows-1252 or shift_jis [default: utf-8]
        #[option(takes = "NAME")]
        encoding: Option<Encoding>,
        /// The coordinate system, as in EPSG:4326, where the file has none or a wrong one
        #[option(takes = "SYSTEM")]
        crs: Option<Crs>,
        /// A cell's side, or its width and height, as in 30m or 10x20ft, where the file has none or a wrong one
        #[option(takes = "SIZE", signed = true)]
        cell_size: Option<CellSize>,
    }
}

impl Reading {
    pub fn options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.format = self.format;
        options.band = self.band;
        options.header = self.header;
        options.labels = self.labels;
        options.decimal = self.decimal;
        options.legend = self.legend.clone();
        options.encoding = self.encoding;
        options.crs = self.crs.clone();
        options.cell_size = self.cell_size;
        for nodata in &self.nodata {
            match *nodata {
                NoData::Also(value) => options.nodata.push(value),
                NoData::NotTheFiles => options.ignore_file_nodata = true,
            }
        }
        options
    }
}

pub enum NoData {
    Also(f64),
    NotTheFiles,
}

impl FromValue for NoData {
    fn from_value(value: Value) -> Result<Self, Message> {
        let nodata = match value {
            Value::Number(value) => Some(Self::Also(value)),
            Value::Text(text) if text.eq_ignore_ascii_case("none") => Some(Self::NotTheFiles),
            Value::Text(text) => text.trim().parse().ok().map(Self::Also),
            _ => None,
        };
        nodata.ok_or_else(|| "this is neither a number nor 'none'".into())
    }
}
