//! Reads a `.npy` file in pieces.

use std::io::{Read, Seek, SeekFrom};

use super::header::Header;
use crate::formats::samples::Sink;
use crate::limits::Usage;
use crate::prelude::*;

/// Stays in the cache while it is converted. It is a multiple of every number's size.
const PIECE_BYTES: usize = 1 << 16;

/// A column-major file is turned in bands of rows. This much of each column is worth a seek.
const COLUMN_PIECE_BYTES: usize = 2048;

pub(crate) fn read(mut input: impl Read + Seek, options: &ReadOptions) -> Result<Raster<'static>> {
    let header = Header::read(&mut input)?;
    let Header { rows, cols, number_type, .. } = header;
    let start = input.stream_position()?;
    let found = input.seek(SeekFrom::End(0))?.saturating_sub(start);
    let needed = (rows * cols) as u64 * number_type.bytes as u64;
    let name = number_type.name;
    if found < needed {
        let claim = format!("{rows} by {cols} values of {name} need {needed} bytes");
        bail!("the file is cut short: {claim}, but there are {found}");
    }
    input.seek(SeekFrom::Start(start))?;
    let band_bytes = if header.column_major { needed.min((COLUMN_PIECE_BYTES * cols) as u64) } else { 0 };
    let cell_bytes = number_type.stored_bytes();
    options.admit(Usage { cells: rows * cols, cell_bytes, held: 0, scratch: band_bytes })?;

    let nodata = options.nodata_beside(None);
    let is_turned = header.column_major && rows > 1 && cols > 1;
    let read = if is_turned { read_by_columns } else { read_by_rows };
    let grid = number_type.decode((rows, cols), &nodata, &mut |sink| read(&mut input, &header, sink))?;
    let spare = (found > needed).then(|| counted((found - needed) as usize, "byte"));
    let messages = Vec::from_iter(spare.map(|spare| message!("skipped {spare} after the array")));
    Ok(Raster { messages, ..Raster::new(grid, Format::Npy, name, nodata) })
}

fn read_by_rows(input: &mut impl Read, header: &Header, sink: Sink) -> Result<()> {
    let total = header.rows * header.cols * header.number_type.bytes;
    let mut buffer = soft::zeros(PIECE_BYTES.min(total));
    for done in (0..total).step_by(PIECE_BYTES) {
        let piece = &mut buffer[..PIECE_BYTES.min(total - done)];
        input.read_exact(piece)?;
        to_native_order(piece, header);
        sink(piece)?;
    }
    Ok(())
}

fn read_by_columns(input: &mut (impl Read + Seek), header: &Header, sink: Sink) -> Result<()> {
    let size = header.number_type.bytes;
    let start = input.stream_position()?;
    let column_bytes = header.rows * size;
    let mut band = soft::with_capacity(COLUMN_PIECE_BYTES.min(column_bytes) * header.cols);
    let mut row = soft::with_capacity(header.cols * size);
    for top in (0..column_bytes).step_by(COLUMN_PIECE_BYTES) {
        let piece_bytes = COLUMN_PIECE_BYTES.min(column_bytes - top);
        band.resize(piece_bytes * header.cols, 0);
        if piece_bytes == column_bytes {
            input.read_exact(&mut band)?;
        } else {
            for (col, piece) in band.chunks_exact_mut(piece_bytes).enumerate() {
                input.seek(SeekFrom::Start(start + (col * column_bytes + top) as u64))?;
                input.read_exact(piece)?;
            }
        }
        to_native_order(&mut band, header);
        for offset in (0..piece_bytes).step_by(size) {
            row.clear();
            band.chunks_exact(piece_bytes)
                .for_each(|piece| row.extend_from_slice(&piece[offset..offset + size]));
            sink(&row)?;
        }
    }
    Ok(())
}

fn to_native_order(bytes: &mut [u8], header: &Header) {
    if header.swapped {
        bytes.chunks_exact_mut(header.number_type.bytes).for_each(<[u8]>::reverse);
    }
}
