//! Import: choosing files, and bringing them in as they are or by way of the preview.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use vscc_core::{Character, Problem, Refusal};
use vscc_media::Kind;
use vscc_project::as_is::{self, Imported, Transfer};

use super::leaving::leave;
use super::opening::take_up;
use super::{Accept, Browser, Start, with_progress};
use crate::context::Context;
use crate::draft::Spot;

/// With a `frame`, one sound that is chosen alone goes on it.
pub(super) fn open(cx: &mut Context, frame: Option<Spot>) {
    let accept = Accept::kinds([Kind::Picture, Kind::Sound, Kind::Palette]);
    let accept = accept.and(["txt", "scn", "def", "ase", "aseprite", "json"]);
    let (as_is, moving) = (Rc::new(Cell::new(false)), Rc::new(Cell::new(false)));
    let chosen = {
        let (as_is, moving) = (as_is.clone(), moving.clone());
        move |paths: Vec<PathBuf>, cx: &mut Context| {
            if !as_is.get() && crate::convert::take(cx, &paths) {
                return;
            }
            let frame = frame.filter(|_| matches!(&paths[..], [path] if is_sound(path)));
            match (moving.get(), as_is.get() || frame.is_some()) {
                (true, _) => import_for(cx, paths, Transfer::Move, frame),
                (_, true) => import_for(cx, paths, Transfer::Copy, frame),
                _ => crate::preview::open(cx, paths),
            }
        }
    };
    let browser = Browser::several("Import", accept, chosen).confirm("Import");
    let browser = browser.tick("As is", "Only fill picture and sound slots, and make no moves.", as_is);
    cx.open(browser.tick("Move", "As is, and remove the originals once the fighter is saved.", moving));
}

fn is_sound(path: &Path) -> bool {
    Accept::kinds([Kind::Sound]).takes(path)
}

/// Leaves the open fighter, with a question if it is unsaved, for a blank one.
pub(crate) fn start_blank(cx: &mut Context, name: String, then: impl FnOnce(&mut Context) + 'static) {
    leave(cx, move |cx| {
        take_up(cx, Start::homeless(Character::blank(name)));
        then(cx);
    });
}

/// Each file fills one slot. It is one undo step, and nothing is written before Save.
pub fn import_as_is(cx: &mut Context, paths: Vec<PathBuf>, transfer: Transfer) {
    import_for(cx, paths, transfer, None);
}

fn import_for(cx: &mut Context, paths: Vec<PathBuf>, transfer: Transfer, frame: Option<Spot>) {
    let (mut character, names) = (cx.character().clone(), cx.files.free_names(cx.character()));
    let work = move |progress: &_| Ok((as_is::import(&mut character, &paths, transfer, names, progress)?, character));
    with_progress(cx, "Importing", work, move |outcome, cx| match outcome {
        Ok((imported, mut character)) => {
            if let (Some(spot), &[sound]) = (frame, &imported.sounds[..]) {
                character.amend(spot.current_move, |edited| {
                    edited.frames.get_mut(spot.frame).into_iter().for_each(|frame| frame.sound = Some(sound));
                });
            }
            arrive(cx, &imported, character);
        }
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
