//! `vscc open`, as a program that Windows starts with no console.

#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    vscc::cli::editor_main()
}
