//! The `llwright` command.

fn main() -> std::process::ExitCode {
    llwright::cli::main(std::env::args_os().collect()).into()
}
