//! PNG images, decoded by the `png` crate with none of its conversions.

use std::io::Cursor;

use png::{ColorType, Decoder, DecodingError, Info, Limits};

use super::{Pixels, Transparency};
use crate::formats::cells::cell_count;
use crate::formats::gzip::HIGHEST_RATIO;
use crate::limits::Usage;
use crate::prelude::*;

pub(crate) const SIGNATURE: &[u8] = b"\x89PNG";

fn damaged(cause: &str) -> ParseError {
    ParseError::new(format!("this PNG is damaged or cut short: {cause}"))
}

impl From<DecodingError> for ParseError {
    fn from(error: DecodingError) -> Self {
        damaged(printable(&error.to_string()).trim_end_matches('.'))
    }
}

pub(crate) fn decode(file: &[u8], options: &ReadOptions) -> Result<Pixels> {
    let mut decoder = Decoder::new(Cursor::new(file));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info()?;
    let (rows, cols) = (u64::from(header.height), u64::from(header.width));
    let (channels, depth) = (header.color_type.samples(), header.bit_depth as usize);
    let cells = cell_count(rows, cols)?;
    let row_bytes = (cols * (channels * depth) as u64).div_ceil(8);
    if rows * row_bytes > HIGHEST_RATIO * file.len() as u64 {
        return Err(damaged(&format!("its {} bytes cannot hold {rows} by {cols} pixels", file.len())));
    }
    let (cell_bytes, scratch) = (depth.div_ceil(8), rows * row_bytes);
    options.admit(Usage { cells, cell_bytes, held: file.len(), scratch })?;
    // The decoder's own allowance must cover a row, however wide.
    decoder.set_limits(Limits { bytes: Limits::default().bytes + row_bytes as usize });

    let mut reader = decoder.read_info()?;
    let mut bytes = soft::zeros((rows * row_bytes) as usize);
    let frame = reader.next_frame(&mut bytes)?;
    if (u64::from(frame.height), u64::from(frame.width)) != (rows, cols) {
        return Err(damaged("its first frame does not fill the image"));
    }
    reader.finish()?;
    let info = reader.info();
    let palette = info.palette.as_deref().filter(|_| info.color_type == ColorType::Indexed);
    let is_animated = info.animation_control.is_some_and(|animation| animation.num_frames > 1);
    Ok(Pixels {
        format: Format::Png,
        shape: (rows as usize, cols as usize),
        channels,
        depth,
        white: u16::MAX >> (16 - depth),
        bytes,
        palette: palette.unwrap_or_default().as_chunks().0.to_vec(),
        transparency: transparency(info),
        notes: Vec::from_iter(is_animated.then(|| "read the first image of its animation".into())),
    })
}

fn transparency(info: &Info) -> Transparency {
    let channels = info.color_type.samples();
    match (info.color_type, info.trns.as_deref()) {
        (ColorType::GrayscaleAlpha | ColorType::Rgba, _) => Transparency::Alpha,
        (_, None) => Transparency::None,
        (ColorType::Indexed, Some(alphas)) => Transparency::Entries(alphas.to_vec()),
        (_, Some(colour)) => {
            // Below 16 bits, the decoder keeps one byte of each sample.
            let samples = colour.chunks_exact(if colour.len() == channels { 1 } else { 2 }).take(channels);
            let value = |bytes: &[u8]| bytes.iter().fold(0, |high, &low| high << 8 | u16::from(low));
            Transparency::Colour(samples.map(value).collect())
        }
    }
}
