//! The header of a `.npy` file: a Python literal such as
//! `{'descr': '<f4', 'fortran_order': False, 'shape': (3, 4), }`.
//!
//! `npyz` cannot take its place. It refuses the `(3L, 4L)` of Python 2, which NumPy still reads. Its time doubles
//! with each nested bracket, it allocates whatever length a header claims, and a large shape overflows in it.
//! To write one line of text, it would bring 16 more crates.

use std::io::Read;

use super::SIGNATURE;
use crate::formats::cells::cell_count;
use crate::formats::samples::NumberType;
use crate::prelude::*;

/// A grid's header has about 128 bytes. Only records with thousands of fields have more than this.
const LONGEST_HEADER: u32 = 1 << 20;

/// NumPy's own limit.
const MOST_AXES: usize = 64;

pub(super) struct Header {
    pub number_type: NumberType,
    /// Whether the byte order is not this machine's.
    pub swapped: bool,
    pub column_major: bool,
    pub rows: usize,
    pub cols: usize,
}

impl Header {
    /// Leaves `input` at the first number.
    pub fn read(input: &mut impl Read) -> Result<Self> {
        let text = read_text(input)?;
        let damaged = |key| ParseError::new(format!("the header is damaged: it has no valid '{key}'"));
        let descr = after_key(&text, "descr").ok_or_else(|| damaged("descr"))?;
        if descr.starts_with('[') {
            bail!("this array holds records with named fields; save one field of it");
        }
        let code = descr.strip_prefix('\'').and_then(|rest| rest.split_once('\''));
        let (number_type, swapped) = parse_type(code.ok_or_else(|| damaged("descr"))?.0)?;
        let order = after_key(&text, "fortran_order").unwrap_or_default();
        let column_major = order.starts_with("True");
        if !column_major && !order.starts_with("False") {
            return Err(damaged("fortran_order"));
        }
        let axes = after_key(&text, "shape").and_then(tuple_at);
        let axes = axes.filter(|axes| axes.len() <= MOST_AXES).ok_or_else(|| damaged("shape"))?;
        let (rows, cols) = rows_and_cols(&axes)?;
        cell_count(rows, cols)?;
        Ok(Self { number_type, swapped, column_major, rows: rows as usize, cols: cols as usize })
    }
}

fn read_text(input: &mut impl Read) -> Result<String> {
    let mut fill = |bytes: &mut [u8]| {
        input.read_exact(bytes).map_err(|_| ParseError::new("the file ends within its header"))
    };
    let mut opening = [0; SIGNATURE.len() + 2];
    fill(&mut opening)?;
    let mut length = [0; 4];
    match opening {
        [.., 1, _] => fill(&mut length[..2])?,
        [.., 2 | 3, _] => fill(&mut length)?,
        [.., major, minor] => bail!("this is .npy version {major}.{minor}; versions 1 to 3 are read"),
    }
    let length = u32::from_le_bytes(length);
    if length > LONGEST_HEADER {
        bail!("the header is damaged: it claims to have {length} bytes");
    }
    let mut text = vec![0; length as usize];
    fill(&mut text)?;
    Ok(String::from_utf8_lossy(&text).replace('"', "'"))
}

fn after_key<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let (_, rest) = text.split_once(&format!("'{key}'"))?;
    Some(rest.trim_start().strip_prefix(':')?.trim_start())
}

fn tuple_at(text: &str) -> Option<Vec<u64>> {
    let (items, _) = text.strip_prefix('(')?.split_once(')')?;
    // Python 2 wrote `(3L, 4L)`.
    items.trim().split_terminator(',').map(|item| item.trim().trim_end_matches('L').parse().ok()).collect()
}

fn parse_type(descr: &str) -> Result<(NumberType, bool)> {
    let swapped = descr.starts_with(if cfg!(target_endian = "little") { '>' } else { '<' });
    let mut code = descr.trim_start_matches(['<', '>', '|', '=']).chars();
    let kind = code.next().unwrap_or(' ');
    if let Some(number_type) = code.as_str().parse().ok().and_then(|bytes| NumberType::of(kind, bytes)) {
        return Ok((number_type, swapped));
    }
    let (what, advice) = match kind {
        'c' => ("complex numbers", "save its real part or its size"),
        // The same code means 80 bits on x86 and 128 on ARM, and the file does not say where it was made.
        'f' if matches!(code.as_str(), "12" | "16") => {
            ("long doubles, whose layout differs between machines", "save it with astype(float)")
        }
        'O' => ("Python objects", "save it with astype(float)"),
        'U' | 'S' => ("strings", "save it as numbers"),
        'M' | 'm' => ("dates or durations", "save it as numbers"),
        _ => ("values of an unknown type", "save it as numbers"),
    };
    Err(ParseError::new(format!("this array ({}) holds {what}; {advice}", quoted(descr))))
}

fn rows_and_cols(axes: &[u64]) -> Result<(u64, u64)> {
    let mut kept = axes.to_vec();
    while kept.len() > 2 {
        // `(1, rows, cols)` is one band of a raster, and `(rows, cols, 1)` one channel of an image.
        let spare = if kept[0] == 1 { Some(0) } else { kept.iter().rposition(|&length| length == 1) };
        let Some(spare) = spare else {
            let lengths = Vec::from_iter(axes.iter().map(u64::to_string)).join(" by ");
            bail!("this array is {lengths}, but a grid has two axes; save one layer");
        };
        kept.remove(spare);
    }
    Ok(match kept[..] {
        [rows, cols] => (rows, cols),
        [cols] => (1, cols),
        _ => (1, 1),
    })
}
