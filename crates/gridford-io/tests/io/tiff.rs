//! Small TIFFs, for what the public files do not show.

use std::collections::BTreeMap;

use crate::support::{Input, input, is_stored_as};

const WIDTH: u16 = 256;
const HEIGHT: u16 = 257;
const STRIP_OFFSETS: u16 = 273;
const STRIP_BYTES: u16 = 279;
pub const METADATA: u16 = 42112;
const NODATA: u16 = 42113;

/// An uncompressed image of 2 by 2, with a strip for each row.
pub struct Tiff {
    cells: Vec<u8>,
    /// The type, count and bytes of each.
    tags: BTreeMap<u16, (u16, usize, Vec<u8>)>,
}

impl Tiff {
    fn new(sample_format: u32, cells: Vec<u8>) -> Self {
        let row = cells.len() as u32 / 2;
        let tags =
            [(WIDTH, 2), (HEIGHT, 2), (258, row * 4), (259, 1), (262, 1), (278, 1), (339, sample_format)];
        let bare = Self { cells, tags: BTreeMap::new() };
        let tiff = tags.into_iter().fold(bare, |tiff, (code, value)| tiff.shorts(code, &[value as u16]));
        tiff.longs(STRIP_OFFSETS, &[8, 8 + row]).longs(STRIP_BYTES, &[row, row])
    }

    pub fn of_bytes(cells: &[u8]) -> Self {
        Self::new(1, cells.to_vec())
    }

    /// Its cells are 1, 2, 3 and -9.
    pub fn small() -> Self {
        Self::new(2, [1, 2, 3, -9].map(i16::to_le_bytes).concat())
    }

    fn tag<T, const N: usize>(
        mut self,
        code: u16,
        kind: u16,
        values: &[T],
        bytes: fn(&T) -> [u8; N],
    ) -> Self {
        self.tags.insert(code, (kind, values.len(), values.iter().flat_map(bytes).collect()));
        self
    }

    pub fn text(self, code: u16, text: &str) -> Self {
        self.tag(code, 2, format!("{text}\0").as_bytes(), |&byte| [byte])
    }

    pub fn shorts(self, code: u16, values: &[u16]) -> Self {
        self.tag(code, 3, values, |value| value.to_le_bytes())
    }

    pub fn longs(self, code: u16, values: &[u32]) -> Self {
        self.tag(code, 4, values, |value| value.to_le_bytes())
    }

    pub fn doubles(self, code: u16, values: &[f64]) -> Self {
        self.tag(code, 12, values, |value| value.to_le_bytes())
    }

    pub fn scaled(self, scale: f64, offset: f64) -> Self {
        let item = |role, value| format!(r#"<Item name="X" sample="0" role="{role}">{value}</Item>"#);
        self.text(METADATA, &(item("scale", scale) + &item("offset", offset)))
    }

    /// With 10 m cells, in a projection on WGS 84.
    pub fn projected(self, code: u16) -> Self {
        self.doubles(33550, &[10.0, 10.0, 0.0])
            .doubles(33922, &[0.0, 0.0, 0.0, 500.0, 900.0, 0.0])
            .shorts(34735, &[1, 1, 0, 3, 1024, 0, 1, 1, 2048, 0, 1, 4326, 3072, 0, 1, code])
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.after([b"II*\0\0\0\0\0", &self.cells[..]].concat(), 4)
    }

    /// With a second image, whose cells are these bytes, as its mask.
    fn masked(&self, cells: [u8; 4]) -> Vec<u8> {
        let file = self.bytes();
        let end = file.len() as u32;
        let mask =
            Self::of_bytes(&cells).longs(254, &[4]).shorts(262, &[4]).longs(STRIP_OFFSETS, &[end, end + 2]);
        mask.after([&file[..], &cells].concat(), file.len() - 4)
    }

    /// Adds its tags to `file`, and their offset at `link`.
    fn after(&self, mut file: Vec<u8>, link: usize) -> Vec<u8> {
        let mut directory = (self.tags.len() as u16).to_le_bytes().to_vec();
        for (code, (kind, count, bytes)) in &self.tags {
            let mut value = bytes.clone();
            if value.len() > 4 {
                value = (file.len() as u32).to_le_bytes().to_vec();
                file.extend(bytes);
            }
            value.resize(4, 0);
            directory.extend([code.to_le_bytes(), kind.to_le_bytes()].concat());
            directory.extend((*count as u32).to_le_bytes().into_iter().chain(value));
        }
        let start = (file.len() as u32).to_le_bytes();
        file[link..link + 4].copy_from_slice(&start);
        [file, directory, vec![0; 4]].concat()
    }

    pub fn input(&self) -> Input {
        input(self.bytes())
    }
}

#[test]
fn a_plain_tiff_has_no_georeference_and_keeps_its_type() {
    let raster = Tiff::small().input().raster();
    assert_eq!((raster.georeference, raster.number_type), (None, "int16"));
    assert!(is_stored_as(&raster.grid, "I16"));
}

#[test]
fn a_projection_without_a_code_does_not_pass_for_degrees() {
    for (code, epsg) in [(32633, Some(32633)), (32767, None)] {
        let found = Tiff::small().projected(code).input().raster().georeference.unwrap();
        assert_eq!((found.epsg, found.transform), (epsg, [500.0, 10.0, 0.0, 900.0, 0.0, -10.0]));
    }
}

#[test]
fn nodata_flags_add_to_the_files_own_or_drop_it() {
    let tiff = Tiff::small().text(NODATA, "-9");
    tiff.input().nodata(1.0).gives("_ 2 / 3 _");
    tiff.input().no_file_nodata().gives("1 2 / 3 -9");
}

#[test]
fn the_lowest_float_is_nodata_however_it_is_rounded() {
    for text in ["-3.40282e+38", "-3.402823e+38", "-3.40282346639e+38"] {
        let cells = [1.0, 2.0, 3.0, f32::MIN].map(f32::to_le_bytes).concat();
        Tiff::new(3, cells).text(NODATA, text).input().gives("1 2 / 3 _");
    }
    let cells = [1.0, 2.0, 3.0, f64::MIN].map(f64::to_le_bytes).concat();
    Tiff::new(3, cells).text(NODATA, "-1.79769313486232e+308").input().gives("1 2 / 3 _");
}

#[test]
fn scale_and_offset_apply_after_nodata_and_in_32_bits() {
    let file = Tiff::small().text(NODATA, "-9").scaled(0.5, -10.0).input();
    file.gives("-9.5 -9 / -8.5 _");
    assert!(is_stored_as(&file.raster().grid, "F32"));
}

#[test]
fn a_scale_that_erases_the_values_is_an_error() {
    for scale in [0.0, f64::NAN] {
        let message = format!("g: its scale of {scale} and offset of 0 would erase its values");
        Tiff::small().scaled(scale, 0.0).input().fails(&message);
    }
}

#[test]
fn an_unwritten_block_is_nodata_or_gets_a_note() {
    let sparse = || Tiff::small().longs(STRIP_BYTES, &[0, 4]);
    sparse().text(NODATA, "-1").input().gives("_ _ / 3 -9");
    sparse().input().gives_with_note(
        "0 0 / 3 -9",
        "g: read 1 unwritten block as 0, since the file has no NoData value; nodata=0 makes them NoData",
    );
}

#[test]
fn a_false_size_takes_no_memory() {
    let damaged = "g: this TIFF is damaged or cut short";
    let tall = Tiff::small().longs(HEIGHT, &[900_000_000]);
    tall.input().fails(&format!("{damaged}: its size calls for 900000000 blocks, but it lists 2"));
    assert!(Tiff::small().longs(WIDTH, &[900_000_000]).input().result().unwrap_err().starts_with(damaged));
    let tiled = Tiff::small().longs(322, &[65536]).longs(323, &[65536]).longs(324, &[0]).longs(325, &[0]);
    tiled.input().fails(&format!("{damaged}: its tiles, of 65536 by 65536, are far larger than its image"));
}

#[test]
fn an_unknown_compression_says_what_to_do() {
    Tiff::small().shorts(259, &[34925]).input().fails(
        "g: this TIFF cannot be read: unsupported compression: unknown (34925); \
         write it anew with Deflate or LZW and a common number type",
    );
}

/// Its bands are 1, 2, 3, 4 and 9, 0, 7, 6.
fn two_bands(apart: bool) -> Tiff {
    let cells = if apart { [1, 2, 3, 4, 9, 0, 7, 6] } else { [1, 9, 2, 0, 3, 7, 4, 6] };
    let tiff = Tiff::of_bytes(&cells).shorts(258, &[8, 8]).shorts(277, &[2]).shorts(338, &[0]);
    if apart {
        tiff.shorts(284, &[2]).longs(STRIP_OFFSETS, &[8, 10, 12, 14]).longs(STRIP_BYTES, &[2; 4])
    } else {
        tiff
    }
}

#[test]
fn a_band_is_found_whether_bands_are_interleaved_or_apart() {
    for tiff in [two_bands(false), two_bands(true)] {
        tiff.input().gives_with_note("1 2 / 3 4", "g: read band 1 of its 2 bands; band picks another");
        tiff.input().band(2).gives("9 0 / 7 6");
        tiff.input().band(3).fails("g: there is no band 3; it has 2 bands");
    }
    input("1 2 3").band(2).fails("g: there is no band 2; it has 1 band");
}

#[test]
fn each_band_has_its_own_scale_and_unwritten_blocks() {
    let tiff = two_bands(true).scaled(2.0, 0.0).text(NODATA, "99").longs(STRIP_BYTES, &[2, 2, 2, 0]);
    tiff.input().band(1).gives("2 4 / 6 8");
    tiff.input().band(2).gives("9 0 / _ _");
}

#[test]
fn a_mask_hides_cells() {
    let note = "g: read 1 masked cell as NoData; nodata=none reads the values beneath";
    let masked = Tiff::small().text(NODATA, "-9").masked([0, 255, 255, 255]);
    input(&masked).gives_with_note("_ 2 / 3 _", note);
    input(&masked).no_file_nodata().gives("1 2 / 3 -9");
}

#[test]
fn an_alpha_band_beside_one_band_hides_cells() {
    let note = "g: read 1 transparent cell as NoData; nodata=none reads the values beneath";
    let with_alpha = || two_bands(false).shorts(338, &[2]).input().band(1);
    with_alpha().gives_with_note("1 _ / 3 4", note);
    with_alpha().no_file_nodata().gives("1 2 / 3 4");
}

#[test]
fn nodata_may_be_spelled_as_windows_spells_it() {
    let nodata = |text| Tiff::small().text(42113, text).input().raster().nodata[0];
    assert_eq!(
        ["-1.#INF", "1.#INF00", "-1.#INF000000000000e+000"].map(nodata),
        [-1.0, 1.0, -1.0].map(|sign| sign * f64::INFINITY)
    );
    assert!(["1.#QNAN", "-1.#IND", "-1.#QNAN0"].map(nodata).iter().all(|value| value.is_nan()));
}

#[test]
fn a_file_that_has_lost_only_another_band_is_still_cut_short() {
    let error = two_bands(true).longs(STRIP_OFFSETS, &[8, 10, 12, 9000]).input().result().unwrap_err();
    assert!(error.ends_with("and block 4 ends beyond them"), "{error}");
}
