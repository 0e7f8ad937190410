//! NumPy's `.npy`.

use half::f16;

use crate::support::{input, is_stored_as};

fn with_header(version: u8, header: &str, data: &[u8]) -> Vec<u8> {
    let length = (header.len() as u32).to_le_bytes();
    [b"\x93NUMPY", &[version, 0][..], &length[..if version == 1 { 2 } else { 4 }], header.as_bytes(), data]
        .concat()
}

pub fn npy(descr: &str, fortran_order: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if fortran_order { "True" } else { "False" };
    with_header(1, &format!("{{'descr': '{descr}', 'fortran_order': {order}, 'shape': {shape}, }}\n"), data)
}

/// The little-endian bytes of a whole number in the type with this code.
fn encoded(code: &str, value: i64) -> Vec<u8> {
    match code {
        "f2" => f16::from_f64(value as f64).to_le_bytes().to_vec(),
        "f4" => (value as f32).to_le_bytes().to_vec(),
        "f8" => (value as f64).to_le_bytes().to_vec(),
        _ => value.to_le_bytes()[..code[1..].parse().unwrap()].to_vec(),
    }
}

#[test]
fn every_numeric_type_is_read_in_both_byte_orders_and_both_layouts() {
    for (code, name, storage, extreme) in [
        ("b1", "bool", "U8", 1),
        ("u1", "uint8", "U8", 255),
        ("i1", "int8", "I16", -128),
        ("u2", "uint16", "U16", 65534),
        ("i2", "int16", "I16", -32768),
        ("u4", "uint32", "F64", 4_294_967_294),
        ("i4", "int32", "I32", -2_147_483_648),
        ("u8", "uint64", "F64", 1 << 53),
        ("i8", "int64", "F64", -(1 << 53)),
        ("i8", "int64", "I32", -7),
        ("f2", "float16", "F32", -2048),
        ("f4", "float32", "F32", -(1 << 24)),
        ("f8", "float64", "F64", (1 << 53) - 1),
    ] {
        for (order, fortran) in [('<', false), ('<', true), ('>', false), ('>', true)] {
            let values = if fortran { [0, 1, extreme, 1, 0, 0] } else { [0, extreme, 0, 1, 1, 0] };
            let mut numbers = values.map(|value| encoded(code, value));
            if order == '>' {
                numbers.iter_mut().for_each(|bytes| bytes.reverse());
            }
            let file = input(npy(&format!("{order}{code}"), fortran, "(2, 3)", &numbers.concat()));
            file.gives(&format!("0 {extreme} 0 / 1 1 0"));
            assert_eq!(file.raster().number_type, name);
            assert!(is_stored_as(&file.raster().grid, storage), "{name}");
        }
    }
}

#[test]
fn a_grid_of_many_pieces_keeps_its_order() {
    let (rows, cols) = (1300, 17);
    for fortran in [false, true] {
        let value = |at: i32| if fortran { at % rows * cols + at / rows } else { at };
        let data = Vec::from_iter((0..rows * cols).flat_map(|at| value(at).to_be_bytes()));
        let grid = input(npy(">i4", fortran, "(1300, 17)", &data)).raster().grid;
        assert!((0..1300 * 17).all(|at| grid.get((at / 17, at % 17)) == Some(at as f64)));
    }
}

#[test]
fn all_three_header_versions_and_python_2_are_read() {
    for version in 1..=3 {
        let header = r#"{"shape": (1L, 2L), "fortran_order": False, "descr": "|u1"}"#;
        input(with_header(version, header, &[5, 6])).gives("5 6");
    }
    input(with_header(4, "{}", &[])).fails("g: this is .npy version 4.0; versions 1 to 3 are read");
}

#[test]
fn spare_axes_of_length_one_are_dropped() {
    for (shape, cells) in
        [("(2,)", "5 6"), ("(1, 2, 1)", "5 / 6"), ("(2, 1, 1)", "5 / 6"), ("(1, 1, 2)", "5 6")]
    {
        input(npy("|u1", false, shape, &[5, 6])).gives(cells);
    }
    input(npy("|u1", false, "()", &[5])).gives("5");
}

#[test]
fn endless_axes_are_an_error_and_no_hang() {
    let header = format!("{{'descr': '|u1', 'fortran_order': False, 'shape': ({})}}", "1,".repeat(500_000));
    input(with_header(2, &header, &[5])).fails("g: the header is damaged: it has no valid 'shape'");
}

#[test]
fn an_integer_beyond_2_to_the_53_is_an_error_unless_it_is_nodata() {
    input(npy("<i8", false, "(1, 1)", &encoded("i8", (1 << 53) + 1))).fails(
        "g: the integer 9007199254740993 is beyond 2^53, so it cannot be held exactly; \
         if it marks missing cells, give it as nodata",
    );
    input(npy("<u8", false, "(1, 1)", &[0xff; 8])).nodata(u64::MAX as f64).gives("_");
}

#[test]
fn nodata_is_rounded_as_the_cells_were() {
    input(npy("<f2", false, "(1, 1)", &encoded("f2", -9999))).nodata(-9999.0).gives("_");
    input(npy("<f4", false, "(1, 1)", &0.1_f32.to_le_bytes())).nodata(0.1).gives("_");
    input(npy("<f4", false, "(1, 1)", &f32::MIN.to_le_bytes())).nodata(-3.40282e38).gives("_");
}

#[test]
fn bytes_after_the_array_get_a_note() {
    input(npy("|u1", false, "(1, 1)", &[5, 6])).gives_with_note("5", "g: skipped 1 byte after the array");
}

#[test]
fn an_array_that_is_no_grid_says_why() {
    for (descr, shape, cause) in [
        ("<c8", "(1, 1)", "this array ('<c8') holds complex numbers; save its real part or its size"),
        ("|O", "(1, 1)", "this array ('|O') holds Python objects; save it with astype(float)"),
        ("|u1", "(2, 2, 3)", "this array is 2 by 2 by 3, but a grid has two axes; save one layer"),
        (
            "|u1",
            "(50000, 50000)",
            "a grid of 50000 by 50000 is too large; the limit is 2000000000 cells, or chunks of that size from Python (see docs/dask.md)",
        ),
        (
            "<f8",
            "(40000, 40000)",
            "the file is cut short: 40000 by 40000 values of float64 need 12800000000 bytes, but there are 8",
        ),
    ] {
        input(npy(descr, false, shape, &[0; 8])).fails(&format!("g: {cause}"));
    }
}
