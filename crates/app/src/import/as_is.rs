//! Brings files in as they are, without making moves of them.

use std::path::PathBuf;

use vscc_core::sources::IfDifferent;
use vscc_core::{Character, Problem, Refusal};
use vscc_project::as_is::{self, Imported, Transfer};
use vscc_widgets::Host;

use crate::context::Context;
use crate::draft::Spot;
use crate::progress::with_progress;

/// Each file fills one slot, and a lone sound goes on `frame` too. It is one undo step; nothing is written before Save.
pub fn import_as_is(cx: &mut Context, paths: Vec<PathBuf>, transfer: Transfer, frame: Option<Spot>) {
    start(cx, paths, (transfer, IfDifferent::Ask), frame);
}

fn start(cx: &mut Context, paths: Vec<PathBuf>, how: (Transfer, IfDifferent), frame: Option<Spot>) {
    let chosen = paths.clone();
    let (mut character, names) = (cx.character().clone(), cx.files.free_names(cx.character()));
    let work = move |progress: &_| Ok((as_is::import(&mut character, &paths, how, names, progress)?, character));
    with_progress(cx, "Importing", work, move |outcome, cx| match outcome {
        Ok((imported, mut character)) => {
            if let (Some(spot), &[sound]) = (frame, &imported.sounds[..]) {
                character.amend(spot.current_move, |edited| {
                    edited.frames.get_mut(spot.frame).into_iter().for_each(|frame| frame.sound = Some(sound));
                });
            }
            arrive(cx, &imported, character);
        }
        Err(Refusal::Different(source)) => {
            crate::different_source::ask(cx, &source, None, move |answer, cx| {
                start(cx, chosen, (how.0, answer), frame)
            });
        }
        Err(Refusal::Cancelled) => cx.say("Nothing was imported."),
        Err(refusal) => cx.alert("Nothing was imported", format!("{refusal}.")),
    });
}

fn arrive(cx: &mut Context, imported: &Imported, with_files: Character) {
    cx.edit("Import", |character| *character = with_files);
    let summary = format!("Imported: {}.", imported.summary());
    let renamed = imported.renamed.iter().map(|(old, new)| format!("{old} is now {new}"));
    let notes: Vec<String> =
        imported.skipped.iter().chain(&imported.spared).map(Problem::to_string).chain(renamed).collect();
    if !notes.is_empty() {
        cx.alert("Import", format!("{summary}\n\n{}.", notes.join(".\n")));
    }
    cx.say(summary);
}
