//! Going from picture to picture, adding pictures, and the settings of a slot.

use vscc_core::limits::LimitReached;
use vscc_core::{Character, Frame, PictureId};
use vscc_widgets::Host;

use super::image::Image;
use super::{Painter, slot};
use crate::context::Context;
use crate::draft::Spot;
use crate::files::Files;
use crate::outside;

/// The picture, or a message that says why not.
pub fn read(cx: &mut Context, id: PictureId) -> Option<Image> {
    let picture = cx.character().pictures.get(id)?;
    let read = slot::image_of(picture).map_err(|error| format!("{}: {error}.", picture.file));
    read.map_err(|message| cx.alert("Edit picture", message)).ok()
}

/// Adds a picture and shows it in the current frame, or else in a new frame after that, with the same target boxes.
pub fn add_to_move(
    character: &mut Character,
    files: &Files,
    spot: &mut Spot,
    image: &Image,
    in_this_frame: bool,
) -> Result<PictureId, LimitReached> {
    let name = character.moves.get(spot.current_move).map_or("picture".into(), |found| {
        found.name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "-")
    });
    let id = slot::add(character, files, &name, image)?;
    character.amend(spot.current_move, |found| match found.frames.get_mut(spot.frame) {
        Some(frame) if in_this_frame => frame.picture = Some(id),
        current => {
            let Frame { ticks, flip, offset, targets, .. } = current.cloned().unwrap_or_default();
            spot.frame = (spot.frame + 1).min(found.frames.len());
            found.insert_frames(
                spot.frame,
                vec![Frame { picture: Some(id), ticks, flip, offset, targets, ..Frame::default() }],
            );
        }
    });
    Ok(id)
}

impl Painter {
    /// The current frame, if this is its picture.
    pub(super) fn own_frame<'a>(&self, cx: &'a Context) -> Option<&'a Frame> {
        cx.draft.current_frame().filter(|frame| frame.picture == Some(self.id))
    }

    /// The nearest frame of the move, before or after, that shows another picture. The ends join.
    pub(super) fn neighbour<'a>(&self, by: isize, cx: &'a Context) -> Option<(usize, &'a Frame)> {
        self.own_frame(cx)?;
        let frames = &cx.draft.current_move()?.frames;
        let (current, count) = (cx.draft.spot().frame as isize, frames.len() as isize);
        let is_other = |id: PictureId| id != self.id && cx.character().pictures.get(id).is_some();
        let mut in_turn = (1..count).map(|steps| (current + steps * by).rem_euclid(count) as usize);
        in_turn.find(|&index| frames[index].picture.is_some_and(is_other)).map(|index| (index, &frames[index]))
    }

    /// To the next frame's picture or, failing that, the next slot's.
    pub(super) fn step(&mut self, by: isize, cx: &mut Context) {
        let neighbour = self.neighbour(by, cx).and_then(|(index, frame)| Some((index, frame.picture?)));
        if let Some((index, id)) = neighbour {
            self.go(id, cx);
            if self.id == id {
                cx.draft.go_to(cx.draft.spot().current_move, index);
            }
            return;
        }
        let ids: Vec<PictureId> = cx.character().pictures.iter().map(|(id, _)| id).collect();
        let at = ids.partition_point(|&id| id < self.id) as isize;
        if let Some(index) = (at + by).checked_rem_euclid(ids.len() as isize) {
            self.go(ids[index as usize], cx);
        }
    }

    pub(super) fn go(&mut self, id: PictureId, cx: &mut Context) {
        if let Some(image) = read(cx, id) {
            let is_another = id != self.id;
            self.switch_to(id, image);
            if is_another { self.analyse_now(cx) } else { self.analyse_later(cx) }
        }
    }

    pub(super) fn add_picture(&mut self, image: Image, cx: &mut Context) {
        if let Some(id) =
            self.edit("New picture", cx, |character, files, spot| add_to_move(character, files, spot, &image, false))
        {
            self.go(id, cx);
            cx.say("The new picture is in a new frame, after the one that was current.");
        }
    }

    pub(super) fn open_outside(&self, cx: &mut Context) {
        if let Some(file) = cx.character().pictures.get(self.id).map(|picture| picture.file.clone()) {
            outside::edit(cx, file, outside::Editor::Picture);
        }
    }

    pub(super) fn edit_slot(&mut self, label: &str, cx: &mut Context, edit: impl FnOnce(&mut Image)) {
        self.drawing.selection = None;
        self.edit_selection(label, cx, |drawing| edit(&mut drawing.image));
    }

    pub(super) fn set_body(&mut self, is_body: bool, cx: &mut Context) {
        let id = self.id;
        self.edit("Body art", cx, |character, _, _| {
            // The choice is stored only where it differs from what the frames imply.
            for choice in [None, Some(is_body)] {
                character.pictures.get_mut(id).into_iter().for_each(|picture| picture.body = choice);
                if character.body_pictures().contains(&id) == is_body {
                    break;
                }
            }
            Ok(id)
        });
        self.analyse_now(cx);
    }

    /// A frame gets a target box around its first picture. A picture that began blank had no figure to box until now.
    pub(super) fn leave(&mut self, cx: &mut Context) {
        let (mut edited, spot) = (cx.character().clone(), cx.draft.spot());
        if let Some((id, figure)) = self.began_blank.and_then(|id| Some((id, edited.pictures.get(id)?.figure()?))) {
            edited.amend(spot.current_move, |found| {
                let bare =
                    found.frames.iter_mut().filter(|frame| frame.picture == Some(id) && frame.targets.is_empty());
                bare.for_each(|frame| frame.targets = vec![frame.place(figure)]);
            });
            cx.draft.commit("Edit picture", Some(self.visit), edited, spot);
        }
        cx.close();
    }
}
