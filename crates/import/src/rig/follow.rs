//! Brings a move that the user has edited up to date with its art. Each frame stays with its pose.

use vscc_core::wording::counted;
use vscc_core::{Frame, Hit, Loop, Move, PictureId};

use super::pairing::Pairing;

/// One animation's poses, at the last import and now.
#[derive(Default)]
pub struct Poses {
    pub old: Vec<PictureId>,
    pub new: Vec<PictureId>,
    pub pairing: Pairing,
    pub redrawn: usize,
}

/// A frame, with what must hold for it wherever it ends up.
struct Tracked {
    frame: Frame,
    /// Its place in `Poses::new`.
    pose: Option<usize>,
    /// Its place in the move before, unless it is new.
    was_at: Option<usize>,
    /// The hit that it is part of, and the frame on which that began.
    hit: Option<(Hit, usize)>,
}

/// `fresh` is the move as the art alone would make it. Returns what has changed, in words.
pub fn follow(edited: &mut Move, poses: &Poses, fresh: &Move) -> Vec<String> {
    let (mut frames, removed) = surviving(edited, poses);
    let is_reordered = poses.pairing.is_reordered();
    if is_reordered {
        // A frame of the user's own stays behind the pose that it followed.
        let mut last = None;
        let mut keyed: Vec<_> = frames.drain(..).map(|it| (*last.insert(it.pose.or(last.flatten())), it)).collect();
        keyed.sort_by_key(|(pose, _)| *pose);
        frames.extend(keyed.into_iter().map(|(_, tracked)| tracked));
    }
    let mut added = Vec::new();
    for (pose, &picture) in poses.new.iter().enumerate().filter(|(pose, _)| poses.pairing.is_inserted(*pose)) {
        let Some(model) = fresh.frames.iter().find(|frame| frame.picture == Some(picture)) else { continue };
        let before = frames.iter().enumerate().filter_map(|(at, it)| Some((it.pose.filter(|&own| own < pose)?, at)));
        let at = before.max().map_or(0, |(_, at)| at + 1);
        let plain =
            Frame { picture: model.picture, ticks: model.ticks, targets: model.targets.clone(), ..Frame::default() };
        let mut new = Tracked { frame: plain, pose: Some(pose), was_at: None, hit: None };
        // A gap in the middle of a hit would make two hits of it.
        if let Some([one, other]) = at.checked_sub(1).and_then(|before| frames.get(before..=at))
            && one.hit.is_some()
            && one.hit == other.hit
        {
            let Frame { contact, ref boxes, cancel, hold, .. } = one.frame;
            new.frame = Frame { contact, boxes: boxes.clone(), cancel, hold, ..new.frame };
        }
        frames.insert(at, new);
        added.push(pose);
    }
    if frames.is_empty() {
        return Vec::new();
    }

    let added = (1..).zip(&frames).filter(|(_, it)| it.pose.is_some_and(|pose| added.contains(&pose)));
    let mut changes: Vec<String> = added.map(|(number, _)| format!("frame {number} is a new pose")).collect();
    changes.extend(removed);
    changes.extend(is_reordered.then(|| "the frames are in the art's new order".to_owned()));
    changes.extend((poses.redrawn > 0).then(|| format!("{} redrawn", counted(poses.redrawn, "pose"))));
    if !frames.iter().map(|tracked| tracked.was_at).eq((0..edited.frames.len()).map(Some)) {
        move_spans(edited, &frames);
    }
    let hits: Vec<_> = frames.iter().map(|tracked| tracked.hit).collect();
    edited.frames = frames.into_iter().map(|tracked| tracked.frame).collect();
    for (at, (hit, began)) in hits.iter().enumerate().filter_map(|(at, hit)| Some((at, (*hit)?))) {
        // Two hits that have lost the pose between them are still two.
        let previous = at.checked_sub(1).and_then(|before| hits[before]);
        if previous.is_some_and(|(_, other)| other != began) && edited.hit_run(at).is_some_and(|run| run.start != at) {
            edited.frames[at].new_hit = true;
        }
        if edited.hit_of(at) != hit {
            edited.set_hit(at, hit);
        }
    }
    changes
}

/// The loop and the branches keep their frames. One that has lost them all goes too.
fn move_spans(edited: &mut Move, frames: &[Tracked]) {
    let span = |first: usize, last: usize| {
        let is_in = |tracked: &Tracked| tracked.was_at.is_some_and(|at| (first..=last).contains(&at));
        frames.iter().position(is_in).zip(frames.iter().rposition(is_in))
    };
    edited.looping = edited.looping.and_then(|old| {
        let is_whole = old.first == 0 && old.last + 1 >= edited.frames.len();
        let (first, last) = if is_whole { (0, frames.len() - 1) } else { span(old.first, old.last)? };
        Some(Loop { first, last, ..old })
    });
    edited.branches.retain_mut(|branch| {
        let now = span(branch.first as usize, branch.last.map_or(usize::MAX, |last| last as usize));
        let Some((first, last)) = now else { return false };
        // One that is open from the start, or to the end, stays so.
        (branch.first, branch.last) =
            (if branch.first == 0 { 0 } else { first as u32 }, branch.last.and(Some(last as u32)));
        true
    });
}

/// The frames whose poses the art still has, and a note on each of the others.
fn surviving(edited: &Move, poses: &Poses) -> (Vec<Tracked>, Vec<String>) {
    let shows = |pose: usize, at: usize| edited.frames[at].picture == Some(poses.old[pose]);
    let mut pose_of = Pairing::of_equals(poses.old.len(), edited.frames.len(), shows).old_of;
    for at in 1..pose_of.len() {
        // The user may have split a pose into several frames.
        pose_of[at] = pose_of[at].or(pose_of[at - 1].filter(|&pose| shows(pose, at)));
    }
    let (mut frames, mut notes, mut gone) = (Vec::<Tracked>::new(), Vec::new(), Vec::new());
    for (at, (frame, old)) in edited.frames.iter().zip(pose_of).enumerate() {
        let pose = old.and_then(|old| poses.pairing.new_of[old]);
        if old.is_some_and(|old| poses.pairing.is_removed(old)) {
            let boxes = if frame.strikes() { ", and its attack box with it" } else { "" };
            notes.push(format!("the old frame {} is gone from the art{boxes}", at + 1));
            gone.push((frames.len(), frame));
            continue;
        }
        frames.push(Tracked {
            frame: Frame { picture: pose.map(|pose| poses.new[pose]).or(frame.picture), ..frame.clone() },
            pose,
            was_at: Some(at),
            hit: edited.hit_run(at).map(|run| (edited.hit_of(at), run.start)),
        });
    }
    for (next, frame) in gone.into_iter().rev() {
        if let Some(previous) = next.checked_sub(1) {
            frames[previous].frame.ends_move |= frame.ends_move;
        }
        let heir = next.min(frames.len().saturating_sub(1));
        frames.get_mut(heir).into_iter().for_each(|heir| inherit(&mut heir.frame, frame));
    }
    (frames, notes)
}

/// A walk must still move, and a shot still fire, without the pose on which that began.
fn inherit(heir: &mut Frame, gone: &Frame) {
    (heir.sound, heir.spawn) = (heir.sound.or(gone.sound), heir.spawn.or(gone.spawn));
    heir.counters.extend_from_slice(&gone.counters);
    heir.turn ^= gone.turn;
    if !heir.zero_x {
        (heir.zero_x, heir.speed_change.x.0) = (gone.zero_x, heir.speed_change.x.0 + gone.speed_change.x.0);
    }
    if !heir.zero_y {
        (heir.zero_y, heir.speed_change.y.0) = (gone.zero_y, heir.speed_change.y.0 + gone.speed_change.y.0);
    }
}
