//! Output files.

use std::fs;
use std::path::Path;

use gridford::{Field, FieldValues};
use gridford_io::{Compression, FieldFile};
use tempfile::tempdir;

use crate::support::input;

fn write_seven(path: &Path) {
    FieldFile::prepare(path, None)
        .unwrap()
        .write(&Field::new(1, 1, FieldValues::I32(vec![7])).unwrap())
        .unwrap();
}

#[track_caller]
fn assert_refused(path: &Path, input: Option<&Path>, cause: &str) {
    assert_eq!(
        FieldFile::prepare(path, input).unwrap_err().to_string(),
        format!("{}: {cause}", path.display())
    );
}

#[test]
#[cfg(target_endian = "little")]
fn the_header_is_numpys_and_is_aligned() {
    let folder = tempdir().unwrap();
    write_seven(&folder.path().join("f.npy"));
    let literal = "{'descr': '<i4', 'fortran_order': False, 'shape': (1, 1), }";
    let expected =
        [&b"\x93NUMPY\x01\0\x76\0"[..], format!("{literal:117}\n").as_bytes(), &[7, 0, 0, 0]].concat();
    assert_eq!(fs::read(folder.path().join("f.npy")).unwrap(), expected);
}

#[test]
fn only_a_geotiff_takes_a_compression() {
    let folder = tempdir().unwrap();
    let prepare = |name, how| FieldFile::prepare(folder.path().join(name), None).unwrap().compress(how);
    let field = Field::new(64, 64, FieldValues::I32(vec![7; 64 * 64])).unwrap();
    let size = |how| {
        prepare("f.tif", how).unwrap().write(&field).unwrap();
        fs::metadata(folder.path().join("f.tif")).unwrap().len()
    };
    assert!(size(Compression::Zstd) < 999 && size(Compression::None) > 4 * 64 * 64);
    let error = prepare("f.asc", Compression::None).unwrap_err().to_string();
    assert!(error.ends_with("f.asc: compress is only for a GeoTIFF; name a .tif file, or leave it out"));
}

#[test]
fn preparing_leaves_nothing_on_disk() {
    let folder = tempdir().unwrap();
    let _file = FieldFile::prepare(folder.path().join("f.npy"), None).unwrap();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn a_failed_write_leaves_the_old_file_and_no_draft() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("f.npy");
    fs::write(&path, "old").unwrap();
    let raster = gridford_io::read_bytes("1,2,3".into(), "g", &Default::default()).unwrap();
    let field = Field::new(2, 2, FieldValues::F32(vec![0.0; 4])).unwrap();
    let error = FieldFile::prepare(&path, None).unwrap().over(&raster).unwrap().write(&field).unwrap_err();
    assert!(
        error
            .to_string()
            .ends_with("f.npy: a field of 2 by 2 cannot lie over a grid of 1 by 3; nothing was written")
    );
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn the_values_of_a_field_must_fill_it() {
    let error = Field::new(2, 2, FieldValues::F64(vec![0.0; 3])).unwrap_err();
    assert_eq!(error.to_string(), "3 values do not make a grid of 2 by 2");
}

#[test]
fn a_bad_path_is_refused_before_any_work() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    assert_refused(folder, None, "this is a folder; name a .tif, .tiff, .asc, .csv or .npy file in it");
    assert_refused(
        &folder.join("f.txt"),
        None,
        "the name of a field's file must end in .tif, .tiff, .asc, .csv or .npy",
    );
    let absent = folder.join("absent");
    assert_refused(&absent.join("f.npy"), None, &format!("there is no folder {}", absent.display()));
}

#[test]
fn the_input_is_never_overwritten_under_any_name() {
    let folder = tempdir().unwrap();
    let (grid, link) = (folder.path().join("grid.npy"), folder.path().join("link.npy"));
    write_seven(&grid);
    fs::hard_link(&grid, &link).unwrap();
    for path in [&grid, &link] {
        assert_refused(
            path,
            Some(&grid),
            "this is the input, which is never overwritten; choose another name",
        );
    }
}

#[test]
#[cfg(unix)]
fn a_symbolic_link_is_followed_and_kept() {
    let folder = tempdir().unwrap();
    let (link, circle) = (folder.path().join("link.npy"), folder.path().join("circle.npy"));
    std::os::unix::fs::symlink("real.npy", &link).unwrap();
    write_seven(&link);
    assert!(link.is_symlink());
    input(fs::read(folder.path().join("real.npy")).unwrap()).gives("7");
    std::os::unix::fs::symlink("circle.npy", &circle).unwrap();
    assert_refused(&circle, None, "this symbolic link leads in a circle");
}

#[test]
#[cfg(unix)]
fn permissions_are_the_usual_ones_or_those_of_the_old_file() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempdir().unwrap();
    let (path, usual) = (folder.path().join("f.npy"), folder.path().join("usual"));
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    fs::write(&usual, "").unwrap();
    write_seven(&path);
    assert_eq!(mode(&path), mode(&usual));
    fs::set_permissions(&path, PermissionsExt::from_mode(0o640)).unwrap();
    write_seven(&path);
    assert_eq!(mode(&path), 0o640);
    fs::set_permissions(&path, PermissionsExt::from_mode(0o444)).unwrap();
    assert_refused(&path, None, "this file is read-only");
}
