//! Pictures and sounds that are dropped on a pane, or between two.

use std::path::PathBuf;

use vscc_core::sources::IfDifferent;
use vscc_core::wording::counted;
use vscc_core::{Character, Frame, Picture, Point as Origin, Refusal, rules};
use vscc_import::give_picture;
use vscc_media::Kind;
use vscc_project::as_is::{self, Imported, Transfer};
use vscc_project::intake::between_the_feet;
use vscc_widgets::{Host, Point};

use super::Editor;
use super::frames::has_room_for;
use super::layout::Layout;
use crate::browser::Accept;
use crate::context::{Context, Question};
use crate::dropped;
use crate::progress::with_progress;

/// A picture that is more times the fighter's height than this, either way, may be a sheet.
const LARGEST_POSE: i32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Frame(usize),
    /// Before this frame.
    Gap(usize),
}

impl Target {
    pub fn at(at: Point, editor: &Editor, cx: &Context) -> Option<Self> {
        let layout = Layout::of(editor, cx);
        let current = layout.pane.contains(at).then_some(Self::Frame(cx.draft.spot().frame));
        current.or_else(|| layout.film?.target_at(at, cx))
    }
}

/// Anything that has no use at `target` is opened or imported.
pub fn take(target: Option<Target>, paths: Vec<PathBuf>, cx: &mut Context) {
    let are_all = |kind| paths.iter().all(|path| path.is_file() && Accept::kinds([kind]).takes(path));
    let is_a_sound = paths.len() == 1 && are_all(Kind::Sound) && matches!(target, Some(Target::Frame(_)));
    let Some(target) = target.filter(|_| cx.draft.current_move().is_some() && (is_a_sound || are_all(Kind::Picture)))
    else {
        return dropped::take(cx, paths);
    };
    let (mut character, names, files) = (cx.character().clone(), cx.files.free_names(cx.character()), paths.clone());
    let work = move |progress: &_| {
        let height = rules::build(&character).height;
        let imported = as_is::import(&mut character, &files, (Transfer::Copy, IfDifferent::Add), names, progress)?;
        let is_plain = match imported.pictures[..] {
            [] => true,
            [only] => character.pictures.get(only).is_some_and(|picture| is_one_pose(picture, height)),
            _ => false,
        };
        Ok((imported, character, is_plain))
    };
    with_progress(cx, "Importing", work, move |outcome, cx| match outcome {
        Ok((imported, character, true)) => use_at(target, &imported, character, cx),
        Ok((imported, character, false)) => {
            let text = match imported.pictures.len() {
                1 => "This looks like more than one pose. Import it and make moves, or use it here as it is?".into(),
                count => format!("Import these {count} pictures and make moves, or use them here, as frames?"),
            };
            let question = Question::new("Dropped pictures", text).answer("Import", |cx| dropped::take(cx, paths));
            cx.open(question.answer("Use here", move |cx| use_at(target, &imported, character, cx)).cancel("Cancel"));
        }
        Err(Refusal::Cancelled) => cx.say("Nothing was imported."),
        Err(refusal) => cx.alert("Nothing was imported", format!("{refusal}.")),
    });
}

/// A sheet is large, or has clear lines with figures on both sides.
fn is_one_pose(picture: &Picture, fighters_height: i32) -> bool {
    let Ok(sprite) = picture.sprite() else { return true };
    let (width, height) = (usize::from(sprite.width), usize::from(sprite.height));
    let count_figures = |length: usize, across: usize, at: &dyn Fn(usize, usize) -> usize| {
        let filled = |line| (0..across).filter(|&along| sprite.pixels[at(line, along)] != 0).count();
        let lines: Vec<usize> = (0..length).map(filled).collect();
        let runs: Vec<usize> = lines.split(|&filled| filled == 0).map(|run| run.iter().sum()).collect();
        // A spark or a thrown hat beside the fighter is much smaller.
        runs.iter().filter(|&&run| runs.iter().all(|&other| 2 * run > other)).count()
    };
    width.max(height) as i32 <= LARGEST_POSE * fighters_height
        && count_figures(width, height, &|column, row| row * width + column) <= 1
        && count_figures(height, width, &|row, column| row * width + column) <= 1
        && !picture.contents.bytes().is_ok_and(|bytes| vscc_media::is_animated(&bytes))
}

/// The origin with which `new` stands where `old` did. Art of the same size is taken to be a repainting of it.
fn origin_in_place_of(old: &Picture, new: &Picture) -> Option<Origin> {
    let (was, now) = (old.sprite().ok()?, new.sprite().ok()?);
    if (was.canvas_width, was.canvas_height) == (now.canvas_width, now.canvas_height) {
        return Some(old.origin);
    }
    let (from, to) = (between_the_feet(&was)?, between_the_feet(&now)?);
    let carried = |origin: i16, from: i16, to: i16| i32::from(origin) - i32::from(from) + i32::from(to);
    Some(Origin::clamped(carried(old.origin.x, from.x, to.x), carried(old.origin.y, from.y, to.y)))
}

/// On a frame, the first picture replaces its own, and any others follow as new frames.
fn use_at(target: Target, imported: &Imported, mut with_files: Character, cx: &mut Context) {
    if !has_room_for(imported.pictures.len(), cx) {
        return;
    }
    // A batch has an origin in common, and a picture that the fighter knows has its own.
    if let (Target::Frame(index), &[id], 1) = (target, &imported.pictures[..], imported.new_pictures)
        && let Some(old) = cx.draft.frames().get(index).and_then(|frame| cx.character().pictures.get(frame.picture?))
        && let Some(new) = with_files.pictures.get_mut(id)
    {
        new.origin = origin_in_place_of(old, new).unwrap_or(new.origin);
    }
    let (shown, mut pictures) = (with_files.clone(), imported.pictures.iter().copied());
    cx.edit_and_go("Drop", |character, spot| {
        *character = with_files;
        character.amend(spot.current_move, |edited| {
            let (Target::Frame(index) | Target::Gap(index)) = target;
            let beside = edited.frames.get(index).or(edited.frames.last());
            let (ticks, mut gap) = (beside.map_or(Frame::default().ticks, |frame| frame.ticks), index);
            if let Some(frame) = edited.frames.get_mut(index).filter(|_| target == Target::Frame(index)) {
                pictures.next().into_iter().for_each(|id| give_picture(&shown, frame, id));
                frame.sound = imported.sounds.first().copied().or(frame.sound);
                gap += 1;
            }
            let new = pictures.map(|id| {
                let mut frame = Frame { ticks, ..Frame::default() };
                give_picture(&shown, &mut frame, id);
                frame
            });
            edited.insert_frames(gap, new.collect());
            spot.frame = index;
        });
    });
    imported.sounds.iter().for_each(|&id| cx.play_slot(id));
    let what = if imported.sounds.is_empty() { counted(imported.pictures.len(), "picture") } else { "a sound".into() };
    cx.say(format!("Put {what} on frame {}. L lines pictures up; Ctrl+Z undoes.", cx.draft.spot().frame + 1));
}
