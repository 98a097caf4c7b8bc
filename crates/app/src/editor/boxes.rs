//! Adding, picking, nudging, copying and deleting a frame's boxes.

use vscc_core::{Character, Contact, Frame, Point, Rect as Hitbox};
use vscc_import::{auto_box_frame, auto_box_move, suggested_box};
use vscc_widgets::{Host, Menu};

use super::Step;
use super::edits::{each_frame, edit_frames};
use crate::context::Context;

/// A frame's two lists of boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// Attack, block or grab boxes.
    Contact,
    Target,
}

impl Layer {
    pub fn of(self, frame: &Frame) -> &[Hitbox] {
        if self == Self::Target { &frame.targets } else { &frame.boxes }
    }

    pub fn of_mut(self, frame: &mut Frame) -> &mut Vec<Hitbox> {
        if self == Self::Target { &mut frame.targets } else { &mut frame.boxes }
    }

    pub fn title(self, frame: &Frame) -> &'static str {
        match (self, frame.contact) {
            (Self::Target, _) => "Target box",
            (Self::Contact, Contact::Attack) => "Attack box",
            (Self::Contact, Contact::Block) => "Block box",
            (Self::Contact, Contact::Grab) => "Grab box",
        }
    }
}

/// What Shift and the arrows move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    Box(Layer, usize),
    Picture,
}

impl Pick {
    /// The same pick in another frame, or the nearest one, so that one box can be followed through a move.
    pub fn within(self, frame: &Frame) -> Option<Self> {
        match self {
            Self::Box(layer, index) => Some(Self::Box(layer, index.min(layer.of(frame).len().checked_sub(1)?))),
            Self::Picture => Some(self),
        }
    }

    pub fn layer(self) -> Option<Layer> {
        if let Self::Box(layer, _) = self { Some(layer) } else { None }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum BoxCommand {
    /// Ticks or clears Attack, Block or Grab.
    Set(Contact, bool),
    /// Picks the layer's next box, which appears if there is none.
    Edit(Layer),
    Add(Layer),
    PickPicture,
    Deselect,
    Nudge(i32, i32),
    Stretch(i32, i32),
    Delete,
    /// The picked layer's boxes, or else both layers', to so many following frames.
    CopyOn(usize),
    AutoFrame,
    AutoMove,
}

#[derive(Default)]
pub struct BoxEditor {
    pub pick: Option<Pick>,
    pub are_hidden: bool,
}

impl BoxEditor {
    pub fn run(&mut self, command: BoxCommand, selected: &[usize], cx: &mut Context) {
        let Some(frame) = cx.draft.current_frame() else { return };
        self.are_hidden &=
            matches!(command, BoxCommand::Deselect | BoxCommand::PickPicture) || self.pick == Some(Pick::Picture);
        match command {
            BoxCommand::Set(contact, on) => self.set_contact(contact, on, selected, cx),
            BoxCommand::Edit(layer) if layer.of(frame).is_empty() => self.add_box(layer, cx),
            BoxCommand::Edit(layer) => {
                let index = match self.pick {
                    Some(Pick::Box(picked, index)) if picked == layer => (index + 1) % layer.of(frame).len(),
                    _ => 0,
                };
                self.pick_box(layer, index);
            }
            BoxCommand::Add(layer) => self.add_box(layer, cx),
            BoxCommand::PickPicture => self.pick = (self.pick != Some(Pick::Picture)).then_some(Pick::Picture),
            BoxCommand::Deselect => self.pick = None,
            BoxCommand::Nudge(x, y) | BoxCommand::Stretch(x, y) if self.pick == Some(Pick::Picture) => {
                let moved = |at: Point| Point::clamped(i32::from(at.x) + x, i32::from(at.y) + y);
                edit_frames("Offset", selected, |to| to.offset = moved(to.offset), cx);
            }
            BoxCommand::Nudge(x, y) => self.reshape("Move box", selected, cx, |hitbox| hitbox.shifted(x, y)),
            BoxCommand::Stretch(x, y) => self.reshape("Resize box", selected, cx, |hitbox| {
                let far = hitbox.shifted(x.max(1 - hitbox.width()), y.max(1 - hitbox.height()));
                Hitbox::new(hitbox.left, hitbox.bottom, far.right, far.top)
            }),
            BoxCommand::Delete => self.delete_box(selected, cx),
            BoxCommand::CopyOn(count) => self.copy_on(count, cx),
            BoxCommand::AutoFrame => self.auto_box(Some(selected), cx),
            BoxCommand::AutoMove => self.auto_box(None, cx),
        }
    }

    pub fn box_menu<'a>(&self, menu: Menu<'a, Step>, frame: &Frame) -> Menu<'a, Step> {
        let add = |layer: Layer| format!("Add {}", layer.title(frame).to_lowercase());
        let copied =
            self.pick.and_then(Pick::layer).map_or("boxes".into(), |layer| layer.title(frame).to_lowercase() + "es");
        menu.item(add(Layer::Contact), Step::Boxes(BoxCommand::Add(Layer::Contact)))
            .help("Or pick a box, and drag on empty space to draw another.")
            .item(add(Layer::Target), Step::Boxes(BoxCommand::Add(Layer::Target)))
            .help("Or pick a box, and drag on empty space to draw another.")
            .item("Delete box", Step::Boxes(BoxCommand::Delete))
            .hint("Backspace")
            .enabled(self.pick.and_then(Pick::layer).is_some())
            .item("Copy to next frame", Step::Boxes(BoxCommand::CopyOn(1)))
            .help(format!("The next frame gets this one's {copied}."))
            .item("Copy to following frames", Step::Boxes(BoxCommand::CopyOn(usize::MAX)))
            .help(format!("Every later frame gets this one's {copied}."))
    }

    pub fn pick_box(&mut self, layer: Layer, index: usize) {
        self.pick = Some(Pick::Box(layer, index));
        self.are_hidden = false;
    }

    fn set_contact(&mut self, contact: Contact, on: bool, selected: &[usize], cx: &mut Context) {
        let character = cx.character().clone();
        cx.edit_move("Collision", |edited, _| {
            for &index in selected {
                if edited.frames[index].boxes_of(contact).is_empty() != on {
                    continue;
                }
                edited.hand_over_hit(index);
                let frame = &mut edited.frames[index];
                frame.contact = if on { contact } else { Contact::default() };
                if !on {
                    (frame.boxes, frame.hit, frame.new_hit) = Default::default();
                } else if frame.boxes.is_empty() {
                    frame.boxes.push(first_guess(&character, frame, Layer::Contact));
                }
            }
        });
        if on {
            self.pick_box(Layer::Contact, 0);
        }
    }

    fn add_box(&mut self, layer: Layer, cx: &mut Context) {
        let Some(frame) = cx.draft.current_frame() else { return };
        // Beside the last one, so that it does not hide there.
        let beside = |last: &Hitbox| last.shifted(last.width() / 4 + 1, last.height() / 4 + 1);
        let new = layer.of(frame).last().map_or_else(|| first_guess(cx.character(), frame, layer), beside);
        self.pick_box(layer, layer.of(frame).len());
        cx.edit_move("Add box", |edited, current| layer.of_mut(&mut edited.frames[*current]).push(new));
    }

    /// With nothing picked, the keys take the attack box, or failing that the target box.
    fn reshape(&mut self, label: &str, selected: &[usize], cx: &mut Context, change: impl Fn(Hitbox) -> Hitbox) {
        let Some(frame) = cx.draft.current_frame() else { return };
        let first = |layer| Pick::Box(layer, 0).within(frame);
        self.pick = self.pick.or(first(Layer::Contact)).or(first(Layer::Target));
        let Some(Pick::Box(layer, index)) = self.pick else { return };
        let reshape =
            |to: &mut Frame| layer.of_mut(to).get_mut(index).into_iter().for_each(|hitbox| *hitbox = change(*hitbox));
        cx.edit_move(label, |edited, _| each_frame(edited, selected, reshape));
    }

    fn delete_box(&mut self, selected: &[usize], cx: &mut Context) {
        let Some(Pick::Box(layer, index)) = self.pick else { return };
        if let Some(frame) = cx.draft.current_frame().filter(|frame| layer == Layer::Contact && frame.boxes.len() == 1)
        {
            return self.set_contact(frame.contact, false, selected, cx);
        }
        cx.edit_move("Delete box", |edited, current| {
            layer.of_mut(&mut edited.frames[*current]).remove(index);
        });
    }

    fn copy_on(&mut self, count: usize, cx: &mut Context) {
        let only = self.pick.and_then(Pick::layer);
        cx.edit_move("Copy boxes", |edited, current| {
            let from = edited.frames[*current].clone();
            for to in edited.frames.iter_mut().skip(*current + 1).take(count) {
                if only != Some(Layer::Contact) {
                    to.targets.clone_from(&from.targets);
                }
                if only != Some(Layer::Target) {
                    (to.contact, to.boxes) = (from.contact, from.boxes.clone());
                }
            }
        });
    }

    fn auto_box(&mut self, frames: Option<&[usize]>, cx: &mut Context) {
        let id = cx.draft.spot().current_move;
        let mut had_picture = false;
        cx.edit("Auto box", |character| match frames {
            Some(frames) => frames.iter().for_each(|&index| had_picture |= auto_box_frame(character, id, index)),
            None => had_picture = auto_box_move(character, id),
        });
        if !had_picture {
            cx.say("Auto box works from pixels: choose a picture first.");
        }
    }
}

/// A target box goes around the figure. The others go where the picture suggests, or else before the chest.
fn first_guess(character: &Character, frame: &Frame, layer: Layer) -> Hitbox {
    let body = character.figure_in(frame).unwrap_or(Hitbox::new(-15, 0, 15, 90));
    let chest = Hitbox { bottom: body.bottom.midpoint(body.top), ..body }.shifted(body.width() / 2, -body.height() / 8);
    if layer == Layer::Target { body } else { suggested_box(character, frame).unwrap_or(chest) }
}
