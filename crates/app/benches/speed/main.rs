//! Every speed figure of vscc. `cargo bench` runs all modules, and `cargo bench -- NAME...` those named.

mod canvas;
mod commands;
mod convert;
mod editing;
mod export;
mod fight;
mod generate;
mod import;
mod measure;
mod paint;
mod sample;
mod scenes;
mod screen;
mod table;
#[cfg(target_os = "linux")]
mod window;

use std::process::ExitCode;

const MODULES: &[(&str, fn())] = &[
    ("compile", commands::compile_against_baseline),
    ("commands", commands::at_each_size),
    ("directory", commands::open_and_save),
    ("convert", convert::whole_characters),
    ("fight", fight::all),
    ("export", export::at_each_size),
    ("patch", export::patched),
    ("import", import::all),
    ("stroke", paint::stroke),
    ("editing", editing::at_each_size),
    ("table", table::thousand_moves),
    ("canvas", canvas::painting),
    ("screen", screen::large_windows),
    ("sample", sample::generate),
    ("scenes", scenes::compile),
    #[cfg(target_os = "linux")]
    ("window", window::start_and_rest),
];

fn main() -> ExitCode {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    if let Some(unknown) = wanted.iter().find(|wanted| MODULES.iter().all(|(name, _)| name != wanted)) {
        let names: Vec<&str> = MODULES.iter().map(|(name, _)| *name).collect();
        eprintln!("there is no benchmark \"{unknown}\"; name any of {}", names.join(", "));
        return ExitCode::FAILURE;
    }
    let is_listing = std::env::args().any(|argument| argument == "--list");
    for (name, run) in MODULES.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|it| it == name)) {
        if is_listing {
            println!("{name}: benchmark");
        } else {
            println!("\n== {name} ==");
            run();
        }
    }
    ExitCode::SUCCESS
}
