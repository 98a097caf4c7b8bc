//! Export to M.U.G.E.N and Ikemen GO.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use vscc_core::{Character, Progress, Refusal};
use vscc_mugen::export::{self, Extras, Package, Report};
use vscc_mugen::patch;
use vscc_project::Directory;
use vscc_widgets::{Button, Colour, Host, Screen, TextStyle, TextView, Ui, button_row};

use crate::browser::Browser;
use crate::context::{Command, Context, Question};
use crate::progress::with_progress;

pub const EXPORT: Command =
    Command { caption: "Export", keys: &[], help: "Write a character for M.U.G.E.N and Ikemen GO.", run: ask_where };

/// For the window and the command line. A converted fighter is patched, unless it is to be rebuilt.
pub fn package(character: &Character, folder: &Path, rebuild: bool, progress: &Progress) -> Result<Package, Refusal> {
    let patched = if rebuild { None } else { patch::package(character, progress)? };
    let package = match patched {
        Some(package) => package,
        None => {
            let extras = Extras {
                win_quotes: vscc_core::scene::win_quotes(character),
                combos: vscc_arena::combos::of(character, progress),
            };
            export::package(character, &export::name_of(folder)?, &extras, progress)?
        }
    };
    progress.go_on()?;
    Ok(package)
}

/// Adds the names of the text files to each problem, since only the directory knows them.
pub fn with_file_names(mut refusal: Refusal, directory: Option<&Directory>) -> Refusal {
    if let (Refusal::Problems(problems), Some(directory)) = (&mut refusal, directory) {
        directory.name_files(problems);
    }
    refusal
}

/// The folder's name if there is one. A fighter and its copy share a name, and must not share an export.
fn own_name(cx: &Context) -> String {
    cx.files.directory().map_or_else(|| cx.character().name.clone(), Directory::name)
}

fn ask_where(cx: &mut Context) {
    let suggestion = format!("{}-mugen", export::plain_name(&own_name(cx)));
    let last = cx.exported.as_ref().filter(|(of, _)| *of == own_name(cx)).map(|(_, folder)| folder);
    let rebuild = Rc::new(Cell::new(false));
    let is_ticked = rebuild.clone();
    let start = move |folder, cx: &mut Context| start(folder, is_ticked.get(), cx);
    let mut browser = match last.and_then(|folder| Some((folder.parent()?, folder.file_name()?.to_str()?))) {
        Some((parent, name)) => Browser::new_folder("Export to a folder", name, start).starting_in(parent),
        None => Browser::new_folder("Export to a folder", suggestion, start),
    };
    if patch::has_original(cx.character()) {
        browser = browser.switch("Rebuild", "Write every file anew, without the author's code.", rebuild);
    }
    cx.open(browser.confirm("Export"));
}

fn start(folder: PathBuf, rebuild: bool, cx: &mut Context) {
    let (character, into) = (cx.character().clone(), folder.clone());
    let work = move |progress: &_| package(&character, &into, rebuild, progress);
    with_progress(cx, "Exporting", work, |outcome, cx| match outcome {
        Ok(package) if package.diff.is_empty() => write(package, folder, cx),
        Ok(package) => cx.open(Changes { package: Some(package), folder }),
        Err(refusal) => refuse(refusal, cx),
    });
}

fn write(package: Package, folder: PathBuf, cx: &mut Context) {
    let into = folder.clone();
    let work = move |_: &_| package.write(&into);
    with_progress(cx, "Exporting", work, |outcome: Result<Report, Refusal>, cx| match outcome {
        Ok(report) => {
            cx.exported = Some((own_name(cx), folder));
            cx.alert("Exported", report);
        }
        Err(refusal) => refuse(refusal, cx),
    });
}

fn refuse(refusal: Refusal, cx: &mut Context) {
    if matches!(refusal, Refusal::Cancelled) {
        return cx.say("The export was cancelled. Nothing was written.");
    }
    let problems = with_file_names(refusal, cx.files.directory()).problems();
    let causes: String = problems.iter().map(|problem| format!("\n\n{problem}.")).collect();
    cx.open(Question::new("Not exported", format!("Nothing was written.{causes}")).cancel("OK"));
}

/// How a patched export differs from the author's files, before it is written.
struct Changes {
    package: Option<Package>,
    folder: PathBuf,
}

impl Screen<Context> for Changes {
    /// Whether to write it.
    type Action = bool;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, bool>, cx: &'a Context) {
        let mut room = ui.dialog("Changes to the author's files", cx.wider(560), cx.taller(400));
        button_row(ui, &mut room, [Button::new("Write", true).default(), Button::new("Cancel", false).cancel()]);
        let Some(Package { summary, notes, diff, .. }) = &self.package else { return };
        let summary: Vec<String> = summary.iter().cloned().chain(notes.iter().map(ToString::to_string)).collect();
        ui.add(room.cut_top(cx.mode.pick(56, 34)), TextView::new("Summary", summary.join("\n")));
        room.cut_top(3);
        let view = diff.iter().fold(TextView::new("Diff", ""), |view, line| {
            let colour = match line.chars().next() {
                Some('+') => Colour::LIGHT_GREEN,
                Some('-') => Colour::ORANGE,
                Some(' ') => Colour::MIST,
                _ => Colour::YELLOW,
            };
            view.styled(&**line, TextStyle::narrow(colour))
        });
        ui.add(room, view.steered().help("A line that begins with - goes, and one that begins with + comes."));
    }

    fn act(&mut self, writes: bool, cx: &mut Context) {
        cx.close();
        match self.package.take().filter(|_| writes) {
            Some(package) => write(package, self.folder.clone(), cx),
            None => refuse(Refusal::Cancelled, cx),
        }
    }
}
