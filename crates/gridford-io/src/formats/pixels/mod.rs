//! PNG and PGM images. A cell is a pixel's stored number, with no gamma and no scaling.

pub(crate) mod pgm;
pub(crate) mod png;

use gridford::Values;

use crate::prelude::*;
use crate::raster::{grid_of, hide};

/// More of a palette than this would bury a note.
const LISTED_COLOURS: usize = 4;

/// Why such an image is no grid as it stands.
pub(crate) fn in_colour() -> Message {
    let cause = "it is in colour, which is no one number for each cell";
    message!("{cause}; make it grey, or pick red, green or blue with {} 1, 2 or 3", option("band"))
}

/// A decoded image.
pub(crate) struct Pixels {
    format: Format,
    pub shape: (usize, usize),
    /// Grey or red, green and blue, and then any alpha.
    channels: usize,
    /// The bits of a sample: 1, 2, 4, 8 or 16.
    depth: usize,
    /// The highest sample.
    white: u16,
    /// Row after row, each from a whole byte on, with the highest bits first.
    bytes: Vec<u8>,
    /// Empty unless the samples number its entries.
    palette: Vec<[u8; 3]>,
    transparency: Transparency,
    notes: Vec<Message>,
}

enum Transparency {
    None,
    /// The last channel is the opacity.
    Alpha,
    /// Pixels with these samples are transparent.
    Colour(Vec<u16>),
    /// The opacity of the palette's first entries.
    Entries(Vec<u8>),
}

impl Pixels {
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let (rows, cols) = self.shape;
        (0..rows).flat_map(move |row| (0..cols).map(move |col| (row, col)))
    }

    #[inline]
    fn sample(&self, (row, col): (usize, usize), channel: usize) -> u16 {
        let row_bytes = (self.shape.1 * self.channels * self.depth).div_ceil(8);
        let bit = (col * self.channels + channel) * self.depth;
        let at = row * row_bytes + bit / 8;
        match self.depth {
            16 => u16::from_be_bytes([self.bytes[at], self.bytes[at + 1]]),
            depth => (u16::from(self.bytes[at]) >> (8 - depth - bit % 8)) & ((1 << depth) - 1),
        }
    }

    fn colours(&self) -> usize {
        if self.channels < 3 { 1 } else { 3 }
    }

    /// An index past the palette's end is black, as browsers show it.
    fn entry(&self, index: u16) -> [u8; 3] {
        self.palette.get(usize::from(index)).copied().unwrap_or_default()
    }

    /// The mean of a pixel's colours, from 0 to 1.
    pub fn brightness(&self, cell: (usize, usize)) -> f64 {
        if !self.palette.is_empty() {
            return self.entry(self.sample(cell, 0)).map(f64::from).iter().sum::<f64>() / (3.0 * 255.0);
        }
        let sum: f64 = (0..self.colours()).map(|channel| f64::from(self.sample(cell, channel))).sum();
        sum / (self.colours() as f64 * f64::from(self.white))
    }

    pub fn is_transparent(&self, cell: (usize, usize)) -> bool {
        match &self.transparency {
            Transparency::None => false,
            Transparency::Alpha => self.sample(cell, self.channels - 1) == 0,
            Transparency::Colour(samples) => {
                samples.iter().zip(0..).all(|(&s, at)| s == self.sample(cell, at))
            }
            Transparency::Entries(alphas) => alphas.get(usize::from(self.sample(cell, 0))) == Some(&0),
        }
    }

    pub fn has_transparency(&self) -> bool {
        !matches!(self.transparency, Transparency::None)
    }

    pub fn is_opaque(&self, cell: (usize, usize)) -> bool {
        match &self.transparency {
            Transparency::Alpha => self.sample(cell, self.channels - 1) == self.white,
            Transparency::Entries(alphas) => {
                alphas.get(usize::from(self.sample(cell, 0))).is_none_or(|&alpha| alpha == u8::MAX)
            }
            _ => !self.is_transparent(cell),
        }
    }

    pub fn into_raster(mut self, options: &ReadOptions) -> Result<Raster<'static>> {
        let band = options.band_among(self.channels)?;
        let hides = self.has_transparency() && !options.ignore_file_nodata;
        let hidden = (hides && band < self.colours())
            .then(|| soft::collect(self.cells().map(|cell| self.is_transparent(cell))));
        // Programs that shrink a grey image give it a palette, in an order of their own.
        let is_grey = |colour: &[u8; 3]| *colour == [colour[0]; 3];
        let as_greys = options.band.is_none() && !self.palette.is_empty() && self.palette.iter().all(is_grey);
        let colour_note = (options.band.is_none() && !as_greys).then(|| self.colour_note()).flatten();
        let is_ambiguous = colour_note.is_some() && self.palette.is_empty();
        self.notes.extend(colour_note);
        let nodata = options.nodata_beside(None);
        let grid = match (self.depth, self.channels) {
            _ if as_greys => self.grid(&nodata, |cell| self.entry(self.sample(cell, 0))[0]),
            (8, 1) => grid_of(self.shape, std::mem::take(&mut self.bytes), &nodata),
            (16, _) => self.grid(&nodata, |cell| self.sample(cell, band)),
            _ => self.grid(&nodata, |cell| self.sample(cell, band) as u8),
        }?;
        let number_type = if self.depth == 16 { "uint16" } else { "uint8" };
        let mut raster =
            Raster { messages: self.notes, ..Raster::new(grid, self.format, number_type, nodata) };
        raster.band.ambiguity = is_ambiguous.then(in_colour);
        drop(self.bytes);
        hide(&mut raster, &hidden.unwrap_or_default(), "transparent", options)?;
        Ok(raster)
    }

    fn grid<T>(&self, nodata: &[f64], value: impl Fn((usize, usize)) -> T) -> Result<Grid<'static>>
    where
        Vec<T>: Into<Values<'static>>,
    {
        let mut values = soft::with_capacity(self.shape.0 * self.shape.1);
        self.cells().for_each(|cell| values.push(value(cell)));
        grid_of(self.shape, values, nodata)
    }

    /// Says how colours became numbers, unless the image is all grey.
    fn colour_note(&self) -> Option<Message> {
        if !self.palette.is_empty() {
            let entry = |(index, [r, g, b]): (_, &[u8; 3])| format!("{index} is #{r:02x}{g:02x}{b:02x}");
            let entries = listed(self.palette.iter().enumerate().map(entry), LISTED_COLOURS);
            return Some(message!("read the numbers of its palette: {entries}"));
        }
        let is_coloured = |cell| (1..3).any(|channel| self.sample(cell, channel) != self.sample(cell, 0));
        let [green, blue] = [2.0, 3.0].map(|band| option("band").number(band));
        (self.colours() == 3 && self.cells().any(is_coloured))
            .then(|| message!("read only the red of its colours; {} is green, and {} is blue", green, blue))
    }
}
