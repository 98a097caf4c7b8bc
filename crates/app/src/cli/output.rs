//! What commands print: results on standard output, and complaints and progress on standard error.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use vscc_core::Progress;
use vscc_project::{Refreshed, Saved};

use super::Outcome;

const REDRAW: Duration = Duration::from_millis(100);

/// Prints `text` and a line end. A reader that has gone, as `head` does, is no error.
pub fn print(text: impl Display) -> Outcome {
    let mut out = io::stdout().lock();
    written(out.write_all(inert(text).as_bytes()).and_then(|()| writeln!(out)))
}

/// For JSON on one line. JSON must escape only the first 32 control codes, and a terminal obeys the others too.
pub fn print_json(json: &str) -> Outcome {
    let mut escaped = String::with_capacity(json.len());
    for symbol in json.chars() {
        match symbol.is_control() {
            true => escaped += &format!("\\u{:04x}", u32::from(symbol)),
            false => escaped.push(symbol),
        }
    }
    print(escaped)
}

/// What came of writing to standard output.
pub(super) fn written(outcome: io::Result<()>) -> Outcome {
    match outcome {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("the output cannot be written ({error}); send it elsewhere").into())
        }
        _ => Ok(()),
    }
}

/// Something that the user should know although the work goes on.
pub fn warn(text: impl Display) {
    complain("warning", text);
}

pub(super) fn complain(kind: &str, text: impl Display) {
    let lines: String = inert(text).lines().map(|line| format!("{kind}: {line}\n")).collect();
    let _ = io::stderr().write_all(lines.as_bytes());
}

/// Names come from other people's files, and their control codes must not reach the terminal.
pub(super) fn inert(text: impl Display) -> String {
    text.to_string().replace(|symbol: char| symbol.is_control() && !matches!(symbol, '\n' | '\t'), "\u{fffd}")
}

pub fn warn_of_foreign_files(report: &Refreshed) {
    report.foreign.iter().for_each(warn);
}

pub fn warn_after_save(saved: &Saved) {
    saved.warnings.iter().for_each(warn);
}

/// Does `work`, with a progress bar if it takes a while and there is a terminal to show one.
pub fn with_progress<T>(label: &str, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::default();
    if !io::stderr().is_terminal() {
        return work(progress);
    }
    std::thread::scope(|scope| {
        let (_working, done) = mpsc::channel::<()>();
        scope.spawn(move || {
            let style = ProgressStyle::with_template("{msg:12} [{bar:40}] {percent:>3}%");
            let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> ");
            let bar = ProgressBar::new(100).with_style(style);
            while done.recv_timeout(REDRAW) == Err(RecvTimeoutError::Timeout) {
                bar.set_message(progress.stage().map_or(label, |stage| stage.title()).to_owned());
                bar.set_position(progress.percent().into());
            }
            bar.finish_and_clear();
        });
        work(progress)
    })
}
