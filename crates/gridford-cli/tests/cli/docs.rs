//! Runs the commands in the `console` blocks of the README and the manual, and compares what they print.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::run::{finish, repository};

/// `cargo run --release --` stands for the command, which is already built.
const PREAMBLE: &str = r#"exec 2>&1; gridford() { "$GRIDFORD" "$@"; }; cargo() { shift 3; gridford "$@"; }"#;

fn pages() -> Vec<PathBuf> {
    let manual = fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let manual = manual.filter(|path| path.is_file());
    manual.chain([repository().join("README.md")]).collect()
}

/// Each command of a page, with the output that is shown for it.
fn examples(page: &Path) -> Vec<(String, String)> {
    let text = fs::read_to_string(page).unwrap();
    let blocks = text.split("```console").skip(1).map(|rest| rest.split_once("\n```").unwrap().0);
    let examples = blocks.flat_map(|block| block.split("\n$ ").skip(1));
    let parts = examples.map(|example| example.split_once('\n').unwrap_or((example, "")));
    parts.map(|(command, output)| (command.to_owned(), output.trim_end().to_owned())).collect()
}

#[test]
fn the_commands_in_the_docs_print_what_the_docs_show() {
    let mut commands = 0;
    for page in pages() {
        let folder = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink(repository().join("examples"), folder.path().join("examples")).unwrap();
        for (command, shown) in examples(&page) {
            let mut shell = Command::new("sh");
            shell.args(["-c", &format!("{PREAMBLE}; {command}")]).current_dir(&folder);
            shell.env("GRIDFORD", env!("CARGO_BIN_EXE_gridford")).env("NO_COLOR", "1");
            assert_eq!(finish(&mut shell, "").stdout.trim_end(), shown, "{}: {command}", page.display());
            commands += 1;
        }
    }
    assert!(commands >= 10);
}

#[test]
fn the_manual_names_every_flag() {
    let manual: String = pages().iter().map(|page| fs::read_to_string(page).unwrap()).collect();
    for command in ["jump", "teleport", "tide", "flood", "cost", "info"] {
        let help = crate::run::gridford(&format!("{command} --help"), "").stdout;
        for flag in help.lines().filter_map(|line| line.strip_prefix("      --")?.split(' ').next()) {
            assert!(manual.contains(&format!("`--{flag}")), "{command} --{flag}");
        }
    }
}
