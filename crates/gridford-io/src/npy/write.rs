//! Writes a field as `.npy`, version 1.

use std::io::{self, Write};

use bytemuck::cast_slice;
use gridford::FieldValues;

use super::SIGNATURE;

/// The format pads its header to a multiple of this, so that the numbers can be mapped into memory.
const ALIGNMENT: usize = 64;

pub(crate) fn write(out: &mut impl Write, rows: usize, cols: usize, values: &FieldValues) -> io::Result<()> {
    let (code, count, bytes): (_, _, &[u8]) = match values {
        FieldValues::I32(values) => ("i4", values.len(), cast_slice(values)),
        FieldValues::F32(values) => ("f4", values.len(), cast_slice(values)),
        FieldValues::F64(values) => ("f8", values.len(), cast_slice(values)),
        _ => return Err(io::Error::other("this type of field cannot be written")),
    };
    if rows.checked_mul(cols) != Some(count) {
        return Err(io::Error::other(format!("a field of {rows} by {cols} cannot hold {count} values")));
    }
    let order = if cfg!(target_endian = "little") { '<' } else { '>' };
    let literal =
        format!("{{'descr': '{order}{code}', 'fortran_order': False, 'shape': ({rows}, {cols}), }}");
    let opening = SIGNATURE.len() + 4;
    let length = (opening + literal.len() + 1).next_multiple_of(ALIGNMENT) - opening;
    let padded = format!("{literal:<width$}\n", width = length - 1);
    out.write_all(&[SIGNATURE, &[1, 0], &(length as u16).to_le_bytes(), padded.as_bytes()].concat())?;
    out.write_all(bytes)
}
