//! Converting a M.U.G.E.N or Ikemen GO character in the window.

mod flags;
mod report;

use std::path::{Path, PathBuf};

use vscc_core::names::FreeNames;
use vscc_core::sources::IfDifferent;
use vscc_core::{Character, Contents, Progress, Refusal};
use vscc_mugen::Report;
use vscc_widgets::Host;

use crate::browser::{Accept, Browser};
use crate::context::{Command, Context, Question};
use crate::opening::start_blank;
use crate::progress::with_progress;

pub const FLAGS: Command = Command {
    caption: "Flags",
    keys: &[],
    help: "What an import or a conversion guessed or left out, move by move.",
    run: flags::open,
};

/// Converts the character that `paths` name, as one undo step. False if they are something else.
pub fn take(cx: &mut Context, paths: &[PathBuf]) -> bool {
    match vscc_mugen::definition_among(paths) {
        Ok(None) => return false,
        Ok(Some(def)) => start(cx, def, IfDifferent::Ask),
        Err(problem) => refuse(cx, &problem.into()),
    }
    true
}

/// Converts into a copy of the open fighter, as only the result shows whether the character is already in it.
fn start(cx: &mut Context, def: PathBuf, if_different: IfDifferent) {
    start_with(cx, cx.character().clone(), def, if_different);
}

fn start_with(cx: &mut Context, mut character: Character, def: PathBuf, if_different: IfDifferent) {
    let (names, path) = (cx.files.free_names(&character), def.clone());
    let matches = cx.files.settings.tuning_matches();
    let work =
        move |progress: &_| Ok((convert(&mut character, &path, if_different, names, progress, matches)?, character));
    with_progress(cx, "Converting", work, move |outcome, cx| match outcome {
        Ok((report, converted)) if if_different == IfDifferent::Ask && is_someone_else(cx.character(), &converted) => {
            let (file, open) = (def.file_name().unwrap_or_default().display(), &cx.character().name);
            let text = format!("Make a new fighter of {file}, or add its moves and pictures to {open}?");
            let same = def.clone();
            let question = Question::new("Convert", text)
                .answer("New fighter", |cx| start_new_fighter(cx, def))
                .answer("Add to this one", move |cx| arrive(cx, &report, converted, same));
            cx.open(question.cancel("Cancel"));
        }
        Ok((report, converted)) => arrive(cx, &report, converted, def),
        Err(Refusal::Different(source)) => {
            let same = def.clone();
            let as_new = Box::new(|cx: &mut Context| start_new_fighter(cx, same));
            crate::different_source::ask(cx, &source, Some(as_new), |answer, cx| start(cx, def, answer));
        }
        Err(refusal) => refuse(cx, &refusal),
    });
}

/// Whether the `open` fighter has art of its own, and the conversion is of a character that was not yet in it.
fn is_someone_else(open: &Character, converted: &Character) -> bool {
    let mut own = open.clone();
    remove_sample(&mut own);
    let is_new = |from: &String| open.sources().all(|source| source.from != *from);
    let mut written = converted.imports.iter().filter(|receipt| open.receipt(&receipt.from).is_none());
    own.pictures.iter().next().is_some() && written.any(|receipt| is_new(&receipt.from))
}

/// The open fighter is left only once the conversion has succeeded.
fn start_new_fighter(cx: &mut Context, def: PathBuf) {
    let (mut character, path) = (Character::blank(""), def.clone());
    let matches = cx.files.settings.tuning_matches();
    let work = move |progress: &_| {
        Ok((convert(&mut character, &path, IfDifferent::Ask, FreeNames::default(), progress, matches)?, character))
    };
    with_progress(cx, "Converting", work, move |outcome, cx| match outcome {
        Ok((report, converted)) => {
            start_blank(cx, converted.name.clone(), move |cx| arrive(cx, &report, converted, def))
        }
        Err(refusal) => refuse(cx, &refusal),
    });
}

/// Asks for the game's own file of commands, and converts `def` again with it.
fn locate_common_commands(cx: &mut Context, def: PathBuf) {
    cx.open(Browser::file("Locate the game's common.cmd", Accept::extensions(["cmd"]), move |path, cx| {
        let mut character = cx.character().clone();
        match vscc_mugen::keep_common_commands(&mut character, &path) {
            Ok(()) => start_with(cx, character, def, IfDifferent::Ask),
            Err(problem) => refuse(cx, &problem.into()),
        }
    }));
}

fn arrive(cx: &mut Context, report: &Report, converted: Character, def: PathBuf) {
    cx.edit_and_go("Convert", |character, spot| {
        let is_attack = |found: &vscc_core::Move| !found.inputs().is_empty() && found.hit_runs().next().is_some();
        let is_the_same = character.moves.get(spot.current_move).is_some_and(|shown| shown.source.is_some());
        if let Some((id, _)) = converted.moves.iter().find(|(_, found)| is_attack(found)).filter(|_| !is_the_same) {
            (spot.current_move, spot.frame) = (id, 0);
        }
        *character = converted;
    });
    report::open(cx, report, def);
}

fn refuse(cx: &mut Context, refusal: &Refusal) {
    match refusal {
        Refusal::Cancelled => cx.say("Nothing was converted."),
        _ => cx.alert("Nothing was converted", format!("{refusal}.")),
    }
}

/// For the window and the command line alike. On a refusal, discard `character`.
pub fn convert(
    character: &mut Character,
    def: &Path,
    if_different: IfDifferent,
    names: FreeNames,
    progress: &Progress,
    tuning_matches: u32,
) -> Result<Report, Refusal> {
    let replaced = remove_sample(character);
    let before = character.clone();
    let mut report = vscc_mugen::convert(character, def, if_different, names, progress)?;
    vscc_arena::tune::measure_newcomer(&before, character, &vscc_player::SAMPLE, tuning_matches, progress)?;
    report.summary.extend(replaced.then(|| "It takes the place of the sample fighter, who was unedited.".to_owned()));
    Ok(report)
}

/// The editor starts on the sample fighter. Left in place, he would keep every role and input for himself.
fn remove_sample(character: &mut Character) -> bool {
    if character.moves.named(vscc_sample::SHOWCASE_MOVE).is_none() {
        return false;
    }
    let sample = vscc_sample::fighter();
    let same_pictures = || {
        sample.pictures.iter().all(|(id, theirs)| {
            let pixels = |picture: &vscc_core::Picture| {
                picture.sprite().map(|sprite| sprite.to_bitmap().rgba().into_owned()).ok()
            };
            character.pictures.get(id).is_some_and(|own| own.origin == theirs.origin && pixels(own) == pixels(theirs))
        })
    };
    if character.moves != sample.moves || !same_pictures() {
        return false;
    }
    let same = |own: &Contents, theirs: &Contents| own.bytes().ok() == theirs.bytes().ok();
    character.moves = Character::blank("").moves;
    sample.pictures.iter().for_each(|(id, _)| drop(character.pictures.remove(id)));
    character.portrait = None;
    for (id, theirs) in sample.sounds.iter() {
        if character.sounds.get(id).is_some_and(|own| same(&own.contents, &theirs.contents)) {
            character.sounds.remove(id);
        }
    }
    character.documents.retain(|own| !sample.documents.iter().any(|theirs| same(&own.contents, &theirs.contents)));
    true
}
