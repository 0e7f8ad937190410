//! The command `gridford`.

fn main() -> std::process::ExitCode {
    gridford_cli::internal::run(std::env::args_os()).into()
}
