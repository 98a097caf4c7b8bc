//! Export to M.U.G.E.N and Ikemen GO.

use std::path::{Path, PathBuf};

use vscc_core::{Character, Progress, Refusal};
use vscc_mugen::export::{self, Extras, Report};
use vscc_project::Directory;
use vscc_widgets::Host;

use crate::browser::Browser;
use crate::context::{Command, Context, Question};
use crate::progress::with_progress;

pub const EXPORT: Command =
    Command { caption: "Export", keys: &[], help: "Write a character for M.U.G.E.N and Ikemen GO.", run: ask_where };

/// For the window and the command line.
pub fn write(character: &Character, folder: &Path, progress: &Progress) -> Result<Report, Refusal> {
    let extras = Extras {
        win_quotes: vscc_core::scene::win_quotes(character),
        combos: vscc_arena::combos::of(character, progress),
    };
    export::export(character, folder, &extras, progress)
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
    let browser = match last.and_then(|folder| Some((folder.parent()?, folder.file_name()?.to_str()?))) {
        Some((parent, name)) => Browser::new_folder("Export to a folder", name, start).starting_in(parent),
        None => Browser::new_folder("Export to a folder", suggestion, start),
    };
    cx.open(browser.confirm("Export"));
}

fn start(folder: PathBuf, cx: &mut Context) {
    let (character, into) = (cx.character().clone(), folder.clone());
    with_progress(
        cx,
        "Exporting",
        move |progress| write(&character, &into, progress),
        |outcome, cx| match outcome {
            Ok(report) => {
                cx.exported = Some((own_name(cx), folder));
                cx.alert("Exported", report);
            }
            Err(Refusal::Cancelled) => cx.say("The export was cancelled. Nothing was written."),
            Err(refusal) => {
                let problems = with_file_names(refusal, cx.files.directory()).problems();
                let causes: String = problems.iter().map(|problem| format!("\n\n{problem}.")).collect();
                cx.open(Question::new("Not exported", format!("Nothing was written.{causes}")).cancel("OK"));
            }
        },
    );
}
