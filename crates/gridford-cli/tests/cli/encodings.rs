//! `--encoding` reaches every text file that a run reads.

use std::fs;

use crate::run::{Run, gridford_in};

const GRID: (&str, &str) = ("grid.csv", "1,2,3\n4,5,6\n");

/// Runs, each with the file that it reads as `f`.
const RUNS: [(&str, &str); 8] = [
    ("cost f", "Höhe\n1,2,3\n4,5,6\n"),
    ("cost f", "ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 2\n"),
    ("cost f --legend ü=2", "Sü\n.G\n"),
    ("cost grid.csv --to f", "name,row,col\nMühle,1,1\n"),
    ("cost grid.csv --to f", "Mühle\n0,0,0\n0,1,0\n"),
    ("cost grid.csv --pairs f", "Brücken\nr0,c0,r1,c1\n0,0,1,1\n"),
    ("cost grid.csv --friction f", "Klasse,Friction für Räder\n1,1\n2,1\n3,1\n4,9\n5,1\n6,2\n"),
    (
        "tide grid.csv --cell-size 60m --speed 1m/s --draft 1 --depart 2026-06-01T00:00 --table f \
         --table-column Höhe",
        "time,Höhe (m),Güte\n2026-06-01 00:00,9,1\n2026-06-01 02:00,8,1\n2026-06-01 04:00,9,1\n",
    ),
];

fn utf_16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// It is the same as Windows-1252 for these letters.
fn latin_1(text: &str) -> Vec<u8> {
    text.chars().map(|symbol| u8::try_from(symbol).unwrap()).collect()
}

fn run(arguments: &str, file: &str, encode: fn(&str) -> Vec<u8>) -> Run {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [GRID, ("f", file)] {
        fs::write(folder.path().join(name), encode(text)).unwrap();
    }
    gridford_in(folder.path(), arguments, "")
}

#[test]
fn every_text_file_reads_in_the_named_encoding_as_it_does_in_utf_8() {
    for (arguments, file) in RUNS {
        let clean = run(arguments, file, |text| text.into());
        assert_eq!(clean.status, 0, "{arguments}: {}", clean.stderr);
        for (label, encode) in [("windows-1252", latin_1 as fn(&str) -> _), ("UTF-16LE", utf_16)] {
            let other = run(&format!("{arguments} --encoding {label}"), file, encode);
            assert_eq!(
                [&other.stdout, &other.stderr],
                [&clean.stdout, &clean.stderr],
                "{arguments}, {label}"
            );
        }
    }
}

#[test]
fn a_byte_order_mark_counts_before_the_flag() {
    for (arguments, file) in RUNS {
        let marked = |text: &str| utf_16(&format!("\u{feff}{text}"));
        let found = run(&format!("{arguments} --encoding shift_jis"), file, marked);
        assert_eq!(found.stdout, run(arguments, file, |text| text.into()).stdout, "{}", found.stderr);
    }
}

#[test]
fn without_the_flag_a_file_gives_the_same_answer_or_names_the_flag() {
    for (arguments, file) in RUNS {
        let clean = run(arguments, file, |text| text.into());
        for found in [run(arguments, file, latin_1), run(arguments, file, utf_16)] {
            let names_the_flag = found.status == 2 && found.stderr.contains("--encoding");
            assert!(names_the_flag || found.stdout == clean.stdout, "{arguments}: {}", found.stderr);
        }
    }
}
