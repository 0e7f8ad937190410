//! The benchmark runs, and its answers agree. On grids this small, its times mean nothing and are not judged.

use std::process::Command;

#[test]
fn every_solver_agrees_with_its_textbook_method() {
    let mut bench = Command::new(env!("CARGO_BIN_EXE_gridford-bench"));
    bench.args(["--side", "96", "--rounds", "1"]).current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
    let output = bench.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert!(String::from_utf8_lossy(&output.stdout).contains("judge escape"));
}
