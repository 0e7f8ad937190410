//! The command `gridford`.

fn main() -> std::process::ExitCode {
    gridford_cli::run(std::env::args_os()).into()
}
