//! Writes a field as `.npy`, version 1.

use std::io::{self, Write};

use super::SIGNATURE;
use crate::formats::field_view::{FieldSlice, FieldView};

/// The format pads its header to a multiple of this, so that the numbers can be mapped into memory.
const ALIGNMENT: usize = 64;

pub(crate) fn write(out: &mut impl Write, FieldView { rows, cols, cells }: FieldView) -> io::Result<()> {
    let code = format!("{}{}", if let FieldSlice::I32(_) = cells { 'i' } else { 'f' }, cells.width());
    let order = if cfg!(target_endian = "little") { '<' } else { '>' };
    let literal =
        format!("{{'descr': '{order}{code}', 'fortran_order': False, 'shape': ({rows}, {cols}), }}");
    let opening = SIGNATURE.len() + 4;
    let length = (opening + literal.len() + 1).next_multiple_of(ALIGNMENT) - opening;
    let padded = format!("{literal:<width$}\n", width = length - 1);
    out.write_all(&[SIGNATURE, &[1, 0], &(length as u16).to_le_bytes(), padded.as_bytes()].concat())?;
    out.write_all(cells.bytes())
}
