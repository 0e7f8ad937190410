//! Grids in plain text: numbers, digits, drawings, JSON and XYZ. Also the lines and fields of any other text.

mod digits;
mod drawing;
mod edge;
mod fields;
mod file;
mod grid;
pub(crate) mod json;
mod key_values;
mod labels;
mod line;
mod matrix;
mod number;
mod number_reader;
mod parsed;
mod parts;
mod records;
mod size_line;
mod title;
mod write;
pub(crate) mod xyz;

pub(crate) use drawing::unknown_symbol;
pub(crate) use fields::Separator;
pub(crate) use file::{admit_lines, admit_records, is_text, not_text, read_text};
pub(crate) use grid::read;
pub(crate) use key_values::KeyValues;
pub(crate) use line::{Line, OPENING_LINES, below_comments, content, left_out_note, lines, title_note};
pub(crate) use number::{Number, beyond_exact, is_name, is_numeric, is_total, not_a_number};
pub(crate) use number_reader::{Commas, NumberReader, RESAVE_ADVICE};
pub(crate) use parts::{in_pieces, read_in_parts};
pub(crate) use records::{LISTED_NAMES, Record, records, usual_separator};
pub(crate) use write::{RowStyle, write_csv, write_rows};
