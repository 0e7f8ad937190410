//! Tables of numbers, digits, drawings and JSON. The first two bytes pick the flags.

#![no_main]

use gridford_fuzz::{check_reading, options};
use gridford_io::{DecimalMark, Format, Labels, read_bytes};

const FORMATS: [Format; 4] = [Format::Numbers, Format::Digits, Format::Drawing, Format::Json];
const LABELS: [Labels; 4] = [Labels::Rows, Labels::Columns, Labels::Both, Labels::None];
const MARKS: [DecimalMark; 2] = [DecimalMark::Point, DecimalMark::Comma];
const ENCODINGS: [&str; 2] = ["windows-1252", "utf-16le"];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&[flags, more], file)) = data.split_first_chunk::<2>() else { return };
    let mut options = options();
    options.format = usize::from(flags & 7).checked_sub(4).map(|index| FORMATS[index]);
    options.header = (flags & 8 != 0).then_some(flags & 16 != 0);
    options.legend = (flags & 32 != 0).then(|| " =1,1=2,é=nodata,#=wall,a=portal".parse().unwrap());
    options.nodata.extend((flags & 64 != 0).then_some(1.0));
    options.labels = (flags & 128 != 0).then(|| LABELS[usize::from(flags & 3)]);
    options.decimal = (more & 2 != 0).then(|| MARKS[usize::from(more & 1)]);
    options.encoding = (more & 4 != 0).then(|| ENCODINGS[usize::from(more >> 3 & 1)].parse().unwrap());
    check_reading(read_bytes(file.to_vec(), "g", &options));
});
