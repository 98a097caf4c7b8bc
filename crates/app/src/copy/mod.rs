//! Copying frames and moves: within a fighter, between fighters, and between windows.

pub mod clip;
mod inputs;
mod offer;
mod slots;
mod transplant;

use std::sync::Arc;

use vscc_core::wording::counted;
use vscc_core::{Character, Frame, MoveId, Progress, Refusal};
use vscc_widgets::Host;

pub use self::offer::offer;
pub use self::transplant::{OnClash, paste};
use crate::context::{Context, Question};
use crate::files::clipboard::Clip;
use crate::progress::with_progress;

/// In a question, any more are only counted.
const MOST_NAMED: usize = 4;
/// More sentences than this do not fit the help line.
const BRIEF_NEWS: usize = 2;
const NOTHING_COPIED: &str = "Nothing has been copied yet.";

pub fn copy_moves(chosen: &[MoveId], cx: &mut Context) {
    let what = match chosen {
        [] => return,
        [only] => cx.character().moves.get(*only).map(|found| found.name.clone()).unwrap_or_default(),
        _ => counted(chosen.len(), "move"),
    };
    put(clip::of_moves(cx.character(), chosen), &what, cx);
}

pub fn copy_frames(frames: Vec<Frame>, cx: &mut Context) {
    let what = counted(frames.len(), "frame");
    put(clip::of_frames(cx.character(), frames), &what, cx);
}

fn put(clip: Clip, what: &str, cx: &mut Context) {
    cx.say(format!("{what} on the clipboard."));
    if let Some(share) = cx.files.copy(clip, cx.draft.id()) {
        cx.in_background(share, |outcome, cx| {
            _ = outcome.map_err(|problem| cx.say(format!("Only this window can paste that. {problem}.")));
        });
    }
}

/// For a screen that has no place for frames.
pub fn paste_moves(cx: &mut Context) {
    match cx.files.clip(cx.draft.id()) {
        Some((clip, _)) if clip.manifest.is_frames => cx.say("The clipboard has frames. Paste them in the editor."),
        Some((clip, is_home)) => bring_moves(clip, is_home, cx),
        None => cx.say(NOTHING_COPIED),
    }
}

/// Pastes moves, or gives the fighter what the clipboard's frames need and has `insert` put them in. Either is one undo
/// step.
pub fn paste_either(cx: &mut Context, insert: impl FnOnce(Vec<Frame>, &mut Context)) {
    let Some((clip, is_home)) = cx.files.clip(cx.draft.id()) else { return cx.say(NOTHING_COPIED) };
    if !clip.manifest.is_frames {
        return bring_moves(clip, is_home, cx);
    }
    if cx.draft.current_move().is_none() {
        return cx.say("Frames need a move to go into. Ctrl+M makes one.");
    }
    let (mut character, names) = (cx.character().clone(), cx.files.free_names(cx.character()));
    match paste(&mut character, &clip, (is_home, OnClash::KeepBoth), names, &Progress::default()) {
        Ok(pasted) => {
            arrive(character, None, &pasted.news, cx);
            insert(pasted.frames, cx);
        }
        Err(refusal) => refuse(&refusal, cx),
    }
}

/// Asks first, if the fighter has moves with the same inputs or roles.
fn bring_moves(clip: Arc<Clip>, is_home: bool, cx: &mut Context) {
    let rivals = transplant::rivals(cx.character(), &clip);
    if rivals.is_empty() || is_home {
        return start(clip, (is_home, OnClash::KeepBoth), cx);
    }
    let named =
        rivals.iter().take(MOST_NAMED).map(|old| format!("{} ({})", old.name, crate::finding::trigger_words(old)));
    let more = rivals.len().checked_sub(MOST_NAMED).filter(|more| *more > 0).map(|more| format!("{more} more"));
    let text = format!(
        "{} has the same input or role already: {}.\n\nIf you keep both, a new move gets a free input.",
        cx.character().name,
        named.chain(more).collect::<Vec<_>>().join(", "),
    );
    let answer = |on_clash| {
        let clip = clip.clone();
        move |cx: &mut Context| start(clip, (false, on_clash), cx)
    };
    let question = Question::new("Add moves", text).answer("Keep both", answer(OnClash::KeepBoth));
    cx.open(question.answer("Replace", answer(OnClash::Replace)).cancel("Cancel"));
}

fn start(clip: Arc<Clip>, how: (bool, OnClash), cx: &mut Context) {
    let (mut character, names) = (cx.character().clone(), cx.files.free_names(cx.character()));
    let work = move |progress: &_| Ok((paste(&mut character, &clip, how, names, progress)?, character));
    with_progress(cx, "Adding moves", work, |outcome, cx| match outcome {
        Ok((pasted, character)) => arrive(character, pasted.moves.first().copied(), &pasted.news, cx),
        Err(refusal) => refuse(&refusal, cx),
    });
}

fn arrive(pasted: Character, first: Option<MoveId>, news: &[String], cx: &mut Context) {
    cx.edit_and_go("Paste", |character, spot| {
        *character = pasted;
        first.into_iter().for_each(|id| (spot.current_move, spot.frame) = (id, 0));
    });
    if news.len() > BRIEF_NEWS {
        cx.alert("Added", news.join("\n"));
    }
    cx.say(news[..news.len().min(BRIEF_NEWS)].join(" "));
}

fn refuse(refusal: &Refusal, cx: &mut Context) {
    match refusal {
        Refusal::Cancelled => cx.say("Nothing was added."),
        _ => cx.alert("Nothing was added", format!("{refusal}.")),
    }
}
