//! A snapshot is a sorted file with one line for each promise.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

pub type Lines = BTreeSet<String>;

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

#[track_caller]
pub fn compare(name: &str, found: &Lines) {
    let path = repository().join("interface").join(name);
    if std::env::var("RENEW_INTERFACE").is_ok_and(|value| value == "1") {
        return fs::write(path, String::from_iter(found.iter().map(|line| format!("{line}\n")))).unwrap();
    }
    let promised = Lines::from_iter(fs::read_to_string(path).unwrap().lines().map(str::to_owned));
    let gone = promised.difference(found).map(|line| format!("- {line}\n"));
    let changes =
        String::from_iter(gone.chain(found.difference(&promised).map(|line| format!("+ {line}\n"))));
    assert!(
        changes.is_empty(),
        "the interface differs from interface/{name}:\n{changes}\
         A line with - is a promise that is gone, which may break users: see docs/interface.md.\n\
         To record a change that breaks no one, run RENEW_INTERFACE=1 ./check"
    );
}
