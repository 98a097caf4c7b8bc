//! Import: choosing files, and bringing them in as they are.

use std::cell::Cell;
use std::path::PathBuf;
use std::rc::Rc;

use vscc_core::as_is::{self, Imported, Transfer};
use vscc_core::{Character, Problem, Refusal};
use vscc_media::Kind;

use super::{Accept, Browser, with_progress};
use crate::context::Context;

pub(super) fn open(cx: &mut Context) {
    let accept = Accept::kinds([Kind::Picture, Kind::Sound, Kind::Palette]).and(["txt", "scn", "def"]);
    let moving = Rc::new(Cell::new(false));
    let chosen = {
        let moving = moving.clone();
        move |paths: Vec<PathBuf>, cx: &mut Context| {
            if crate::convert::take(cx, &paths) {
                return;
            }
            import_as_is(cx, paths, if moving.get() { Transfer::Move } else { Transfer::Copy })
        }
    };
    let browser = Browser::several("Import", accept, chosen).confirm("Import");
    cx.open(browser.tick("Move", "Remove the originals once the fighter is saved. Otherwise they are copied.", moving));
}

/// Each file fills one slot. It is one undo step, and nothing is written before Save.
pub fn import_as_is(cx: &mut Context, paths: Vec<PathBuf>, transfer: Transfer) {
    let (mut character, names) = (cx.character().clone(), cx.files.free_names(cx.character()));
    let work = move |progress: &_| Ok((as_is::import(&mut character, &paths, transfer, names, progress)?, character));
    with_progress(cx, "Importing", work, |outcome, cx| match outcome {
        Ok((imported, character)) => arrive(cx, &imported, character),
        Err(Refusal::Cancelled) => cx.say("Nothing was imported."),
        Err(refusal) => cx.alert("Nothing was imported", format!("{refusal}.")),
    });
}

fn arrive(cx: &mut Context, imported: &Imported, with_files: Character) {
    cx.edit("Import", |character| *character = with_files);
    let summary = format!("Imported: {}.", imported.summary());
    let renamed = imported.renamed.iter().map(|(old, new)| format!("{old} is now {new}"));
    let notes: Vec<String> = imported.skipped.iter().map(Problem::to_string).chain(renamed).collect();
    if !notes.is_empty() {
        cx.alert("Import", format!("{summary}\n\n{}.", notes.join(".\n")));
    }
    cx.say(summary);
}
