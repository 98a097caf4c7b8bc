//! The changes that the panels' controls ask for. Frame and hit edits apply to every selected frame.

use serde::Serialize;
use vscc_core::attribute::{Attribute, Declared, Kind, Value};
use vscc_core::{Character, Frame, Hit, Move, Point, SoundId};

use super::counters;
use super::effects::Shows;
use crate::context::Context;

/// What has attributes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Frame,
    Hit,
    Move,
    Fighter,
    /// By its place among the current frame's effects.
    Effect(usize),
    /// By its place among the current frame's counter changes.
    Change(usize),
    /// By its place among the fighter's counters.
    Counter(usize),
}

impl Owner {
    pub fn attributes(self) -> &'static [Attribute] {
        match self {
            Self::Frame => Frame::attributes(),
            Self::Hit => Hit::attributes(),
            Self::Move => Move::attributes(),
            Self::Fighter => Character::attributes(),
            Self::Effect(_) => Self::Frame.attribute("effects").inner(),
            Self::Change(_) => Self::Frame.attribute("counters").inner(),
            Self::Counter(_) => Self::Fighter.attribute("counters").inner(),
        }
    }

    pub fn attribute(self, key: &str) -> &'static Attribute {
        self.attributes().iter().find(|attribute| attribute.key == key).expect("the editor names only declared keys")
    }
}

/// A new value for an attribute, or for a part of one.
#[derive(Clone, Debug)]
pub struct Edit {
    owner: Owner,
    attribute: &'static Attribute,
    pointer: String,
    value: Value,
    /// In place of the value: an effect, which the fighter may have to be given first.
    shows: Option<Shows>,
}

impl Edit {
    /// `path` is a key, or a key and a way into its value, such as `offset/0`.
    pub fn new(owner: Owner, path: &str, value: impl Serialize) -> Self {
        let attribute = owner.attribute(path.split('/').next().unwrap_or(path));
        let pointer = match owner {
            Owner::Effect(place) => format!("/effects/{place}/{path}"),
            Owner::Change(place) | Owner::Counter(place) => format!("/counters/{place}/{path}"),
            _ => format!("/{path}"),
        };
        Self { owner, attribute, pointer, value: serde_json::to_value(value).unwrap_or_default(), shows: None }
    }

    pub fn showing(owner: Owner, key: &str, shows: Option<Shows>) -> Self {
        Self { shows, ..Self::new(owner, key, Value::Null) }
    }

    pub fn apply(&self, selected: &[usize], cx: &mut Context) {
        if let Some(shows) = self.shows {
            let Some(id) = shows.in_fighter(cx) else { return };
            return Self { value: id.0.into(), shows: None, ..self.clone() }.apply(selected, cx);
        }
        let (label, key) = (&*self.attribute.label, &*self.attribute.key);
        let (character, current) = (cx.character().clone(), cx.draft.spot().current_move);
        match (self.owner, key) {
            (Owner::Frame, _) => {
                let change = |frame: &mut Frame| match serde_json::from_value(self.value.clone()) {
                    Ok(picture) if key == "picture" => vscc_import::give_picture(&character, frame, picture),
                    _ => self.change(frame),
                };
                edit_frames(label, selected, change, cx);
            }
            (Owner::Hit, _) => {
                cx.edit_move(label, |edited, _| selected.iter().for_each(|&at| self.change_hit(edited, at)))
            }
            // Neither changes how the move plays, so neither counts as amending it.
            (Owner::Move, "pinned" | "flags") => {
                cx.edit(label, |character| character.moves.get_mut(current).into_iter().for_each(|to| self.change(to)));
            }
            (Owner::Move, _) => cx.edit_move(label, |edited, _| self.change(edited)),
            (Owner::Effect(_) | Owner::Change(_), _) => {
                cx.edit_move(label, |edited, &mut at| each_frame(edited, &[at], |frame| self.change(frame)));
            }
            (Owner::Counter(place), "name") => counters::rename(place, self.value.as_str().unwrap_or_default(), cx),
            (Owner::Counter(_), _) => cx.edit(label, |character| self.change(character)),
            (Owner::Fighter, "name") if self.value == "" => {}
            (Owner::Fighter, _) => cx.edit("Fighter settings", |character| self.change(character)),
        }
        if let (Kind::Sound, Some(slot)) = (&self.attribute.kind, self.value.as_u64()) {
            cx.play_slot(SoundId(slot as u16));
        }
    }

    fn change<T: Declared>(&self, owner: &mut T) {
        if let Some(changed) = owner.with(&self.pointer, self.value.clone()) {
            *owner = changed;
        }
    }

    fn change_hit(&self, edited: &mut Move, frame: usize) {
        let (before, mut hit) = (edited.hit_of(frame), edited.hit_of(frame));
        self.change(&mut hit);
        if self.attribute.key == "weight" {
            (hit.hit_stun, hit.block_stun, hit.freeze) = (None, None, None);
        }
        if hit != before && edited.hit_run(frame).is_some() {
            edited.set_hit(frame, hit);
        }
    }
}

pub fn each_frame(edited: &mut Move, selected: &[usize], mut change: impl FnMut(&mut Frame)) {
    for &index in selected {
        edited.frames.get_mut(index).map(&mut change);
    }
}

/// Changes these frames of the current move. If that moves the pictures of several, their boxes may go along.
pub fn edit_frames(label: &str, selected: &[usize], mut change: impl FnMut(&mut Frame), cx: &mut Context) {
    let boxes_follow = cx.boxes_follow && selected.len() > 1;
    let change = |frame: &mut Frame| {
        let was = frame.offset;
        change(frame);
        if boxes_follow {
            carry_boxes(frame, was);
        }
    };
    cx.edit_move(label, |edited, _| each_frame(edited, selected, change));
}

/// Moves a frame's boxes and points as far as its picture has moved from the offset that it `was` at.
pub fn carry_boxes(frame: &mut Frame, was: Point) {
    let (right, up) = (i32::from(frame.offset.x) - i32::from(was.x), i32::from(frame.offset.y) - i32::from(was.y));
    frame.targets.iter_mut().chain(&mut frame.boxes).for_each(|hitbox| *hitbox = hitbox.shifted(right, up));
    let effects = frame.effects.iter_mut().map(|effect| &mut effect.offset);
    for point in frame.spawn.iter_mut().map(|spawn| &mut spawn.offset).chain(&mut frame.hold).chain(effects) {
        *point = Point::clamped(i32::from(point.x) + right, i32::from(point.y) + up);
    }
}
