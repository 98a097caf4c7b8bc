//! Align: moving and lining up many frames' pictures at once, and pinning the onion skin.

use vscc_core::wording::counted;
use vscc_core::{Character, Frame, MoveId, Point as Offset, Rect as Hitbox};
use vscc_view::Placement;
use vscc_widgets::{
    Area, Button, Canvas, Checkbox, Colour, ComboBox, Event, Host, Key, NumberField, Pointer, PointerKind, Rect,
    Screen, Ui, close_row, icons,
};

use super::edits::carry_boxes;
use super::lining_up::{self, Shift};
use crate::art::{self, paint_ghost, paint_ground, paint_pose};
use crate::context::{Context, undo_keys};
use crate::draft::Spot;

/// Only so many of the frames are decoded and shown.
const MOST_SHOWN: usize = 24;
const CONTROLS_WIDTH: i32 = 150;

/// The frame that the onion skin shows, and its colour: the pinned one, or else the one before the current frame.
pub fn onion(cx: &Context) -> Option<(&Frame, Colour)> {
    let previous = || Some((cx.draft.frames().get(cx.draft.spot().frame.checked_sub(1)?)?, Colour::LIGHT_BLUE));
    pinned(cx).map(|(_, frame)| (frame, Colour::GOLD)).or_else(previous)
}

/// None too if the frame has gone since.
pub fn pinned(cx: &Context) -> Option<(Spot, &Frame)> {
    let spot = cx.draft.onion?;
    Some((spot, cx.character().moves.get(spot.current_move)?.frames.get(spot.frame)?))
}

/// Pins the current frame, or lets go of the one that is pinned.
pub fn toggle_pin(cx: &mut Context) {
    cx.draft.onion = pinned(cx).is_none().then_some(cx.draft.spot());
    let news = match pinned(cx).zip(cx.draft.current_move()) {
        Some(((spot, _), of)) => {
            format!("Frame {} of {} is the onion skin everywhere. P lets go.", spot.frame + 1, of.name)
        }
        None => "The onion skin is the frame before again.".into(),
    };
    cx.say(news);
}

pub fn open(selected: Vec<usize>, cx: &mut Context) {
    let scope = if selected.len() > 1 { Scope::Selected } else { Scope::Move };
    let mut dialog = Align { selected, scope, as_one: false, extent: Hitbox::default() };
    dialog.frame_the_view(cx);
    cx.open(dialog);
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    Selected,
    Move,
    /// All but the projectiles and effects.
    Fighter,
}

#[derive(Clone, Copy)]
enum Goal {
    FeetOnOrigin,
    FeetOnOnion,
    BodyOnOnion,
}

struct Align {
    /// Of the current move.
    selected: Vec<usize>,
    scope: Scope,
    /// Every frame moves as far as the current one must.
    as_one: bool,
    /// What the view takes in. It holds still while pictures are nudged.
    extent: Hitbox,
}

#[derive(Clone)]
enum Action {
    Scope(Scope),
    BoxesFollow(bool),
    AsOne(bool),
    Pin(Option<Spot>),
    Nudge(Shift),
    LineUp(Goal),
    Close,
}

impl Goal {
    fn shift_for(self, frame: &Frame, character: &Character, onion: Option<&Frame>) -> Option<Shift> {
        let (x, y) = match self {
            Self::FeetOnOrigin => (0, 0),
            Self::FeetOnOnion => lining_up::feet(character, onion?)?,
            Self::BodyOnOnion => return lining_up::best_fit(character, frame, onion?),
        };
        lining_up::feet(character, frame).map(|feet| (x - feet.0, y - feet.1))
    }
}

impl Align {
    fn includes(&self, frame: usize) -> bool {
        self.scope != Scope::Selected || self.selected.contains(&frame)
    }

    /// Lining up each frame of every move would put the jumps on the ground.
    fn moves_as_one(&self) -> bool {
        self.as_one || self.scope == Scope::Fighter
    }

    fn shown<'a>(&'a self, cx: &'a Context) -> impl Iterator<Item = &'a Frame> {
        let included = cx.draft.frames().iter().enumerate().filter(|(index, _)| self.includes(*index));
        included.map(|(_, frame)| frame).take(MOST_SHOWN)
    }

    fn frame_the_view(&mut self, cx: &Context) {
        let frames = self.shown(cx).chain(cx.draft.current_frame()).chain(onion(cx).map(|(frame, _)| frame));
        self.extent = art::extent_of(cx.character(), frames);
    }

    fn placement(&self, well: Rect) -> Placement {
        art::fitted(self.extent, well.inset(well.width / 16))
    }

    /// Gives the number of frames that moved.
    fn shift(&self, shift_for: impl Fn(&Frame) -> Option<Shift>, cx: &mut Context) -> usize {
        let (character, boxes_follow, mut moved) = (cx.character(), cx.boxes_follow, 0);
        let moves: Vec<MoveId> = match self.scope {
            Scope::Fighter => {
                let (projectiles, effects) = (character.projectiles(), character.effects());
                let ids = character.moves.iter().map(|(id, _)| id);
                ids.filter(|id| !projectiles.contains(id) && !effects.contains(id)).collect()
            }
            _ => vec![cx.draft.spot().current_move],
        };
        let mut shift = |frame: &mut Frame| {
            let Some((right, up)) = shift_for(frame).filter(|shift| *shift != (0, 0)) else { return };
            let was = frame.offset;
            frame.offset = Offset::clamped(right.saturating_add(was.x.into()), up.saturating_add(was.y.into()));
            if boxes_follow {
                carry_boxes(frame, was);
            }
            moved += 1;
        };
        cx.edit("Align", |character| {
            for id in moves {
                character.amend(id, |edited| {
                    let included = edited.frames.iter_mut().enumerate().filter(|(index, _)| self.includes(*index));
                    included.for_each(|(_, frame)| shift(frame));
                });
            }
        });
        moved
    }

    fn line_up(&mut self, goal: Goal, cx: &mut Context) {
        let (character, model) = (cx.character().clone(), onion(cx).map(|(frame, _)| frame.clone()));
        let shift_for = |frame: &Frame| goal.shift_for(frame, &character, model.as_ref());
        let common = self.moves_as_one().then(|| cx.draft.current_frame().and_then(shift_for));
        let moved = self.shift(|frame| common.unwrap_or_else(|| shift_for(frame)), cx);
        cx.say(if moved == 0 { "Nothing had to move.".into() } else { format!("{} moved.", counted(moved, "frame")) });
        self.frame_the_view(cx);
    }

    fn paint(&self, canvas: &mut Canvas, well: Rect, cx: &Context) {
        let (placement, character) = (self.placement(well), cx.character());
        paint_ground(canvas, well, placement.feet.y);
        self.shown(cx).for_each(|frame| paint_ghost(canvas, placement, character, frame, Colour::STEEL));
        if let Some(frame) = cx.draft.current_frame() {
            paint_pose(canvas, well, placement, character, frame);
        }
        // It lies on top, as a picture that fits it would hide it.
        onion(cx).into_iter().for_each(|(frame, colour)| paint_ghost(canvas, placement, character, frame, colour));
        cx.draft.current_frame().into_iter().for_each(|frame| placement.outline_boxes(canvas, frame));
        canvas.cross(placement.feet, Colour::YELLOW);
        canvas.frame(well, Colour::BLACK);
    }

    fn dragged(&self, pointer: Pointer) -> Option<Action> {
        let so_far = |at| self.placement(pointer.area).distance(at - pointer.start);
        let (now, before) = (so_far(pointer.at), so_far(pointer.previous));
        pointer.is_left(PointerKind::Drag).then_some(Action::Nudge((now.0 - before.0, now.1 - before.1)))
    }

    fn onion_fields<'a>(ui: &mut Ui<'a, Action>, mut row: Rect, cx: &'a Context) {
        let (moves, spot) = (&cx.character().moves, pinned(cx).map(|(spot, _)| spot));
        let at = |row: usize| moves.nth(row.checked_sub(1)?);
        let shown = spot.and_then(|spot| moves.position(spot.current_move)).map_or(0, |place| place + 1);
        let name = move |row| at(row).map_or("(frame before)", |(_, listed)| &listed.name);
        let pin = move |row| Action::Pin(at(row).map(|(current_move, _)| Spot { current_move, frame: 0 }));
        let number = row.cut_spaced(Rect::cut_right, if spot.is_some() { 38 } else { -3 });
        let list = ComboBox::new("Onion", moves.len() + 1, shown, name, pin).captioned(32);
        ui.add(row, list.help("Pin any move's frame as the onion skin, here and in the editor."));
        if let Some((spot, of)) = spot.zip(at(shown)) {
            let pin = move |number: usize| Action::Pin(Some(Spot { frame: number - 1, ..spot }));
            let field = NumberField::new("Onion frame", spot.frame + 1, 1..=of.1.frames.len(), pin);
            ui.add(number, field.help("Which frame of that move."));
        }
    }
}

impl Screen<Context> for Align {
    type Action = Action;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a Context) {
        let height = (ui.screen().height * 3 / 5).max(188);
        let mut room = ui.dialog("Align", height + CONTROLS_WIDTH + 20, height);
        let mut side = room.cut_spaced(Rect::cut_right, CONTROLS_WIDTH);
        let view = Area::new("Figures", move |canvas, well| self.paint(canvas, well, cx));
        let view = view.on_pointer(|pointer| self.dragged(pointer));
        ui.add(room, view.help("Drag the pictures, or press the arrow keys. The other frames are grey."));
        close_row(ui, &mut side, Action::Close);
        let mut row = |height| side.cut_spaced(Rect::cut_top, height);

        let scopes = [
            (Scope::Selected, format!("{} selected", counted(self.selected.len(), "frame"))),
            (Scope::Move, "All of this move".into()),
            (Scope::Fighter, "All of every move".into()),
        ];
        let choose = scopes.each_ref().map(|(scope, _)| Action::Scope(*scope));
        let name = move |at: usize| scopes[at].1.clone();
        let scope = ComboBox::new("Frames", choose.len(), self.scope as usize, name, move |at| choose[at].clone());
        ui.add(row(12), scope.captioned(38).help("The frames whose pictures move."));
        let boxes = Checkbox::new("Take boxes along", cx.boxes_follow, Action::BoxesFollow);
        ui.add(row(11), boxes.help("Also when you move several frames' pictures in the editor."));

        let arrows = [
            ("Back", icons::LEFT, Key::Left, (-1, 0)),
            ("Up", icons::UP, Key::Up, (0, 1)),
            ("Down", icons::DOWN, Key::Down, (0, -1)),
            ("Forward", icons::RIGHT, Key::Right, (1, 0)),
        ];
        let place = row(13);
        for (column, (name, icon, key, shift)) in arrows.into_iter().enumerate() {
            let button = Button::icon(name, icon, Action::Nudge(shift)).repeating().shortcut(key);
            ui.add(place.column(column, arrows.len()), button.help("Move the pictures by one pixel."));
        }

        Self::onion_fields(ui, row(12), cx);
        let has_onion = onion(cx).is_some();
        let goals = [
            ("Feet on the origin", Goal::FeetOnOrigin, true, "Stand each figure on the yellow cross."),
            (
                "Feet on the onion skin's",
                Goal::FeetOnOnion,
                has_onion,
                "Stand each figure where the onion skin stands.",
            ),
            (
                "Body on the onion skin",
                Goal::BodyOnOnion,
                has_onion,
                "Put each figure where it matches the onion skin best.",
            ),
        ];
        for (caption, goal, enabled, help) in goals {
            ui.add(row(13), Button::new(caption, Action::LineUp(goal)).enabled(enabled).help(help));
        }
        let as_one = Checkbox::new("All by the same amount", self.moves_as_one(), Action::AsOne);
        let help = "Line up the current frame, and move the others just as far.";
        ui.add(row(11), as_one.enabled(self.scope != Scope::Fighter).help(help));
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        match action {
            Action::Scope(scope) => {
                self.scope = scope;
                self.frame_the_view(cx);
            }
            Action::Pin(spot) => {
                cx.draft.onion = spot;
                self.frame_the_view(cx);
            }
            Action::BoxesFollow(follow) => cx.boxes_follow = follow,
            Action::AsOne(as_one) => self.as_one = as_one,
            Action::Nudge(shift) => _ = self.shift(|_| Some(shift), cx),
            Action::LineUp(goal) => self.line_up(goal, cx),
            Action::Close => cx.close(),
        }
    }

    fn unhandled(&mut self, event: Event, cx: &mut Context) {
        // Undo may go to another move, in which the selection means nothing.
        let before = cx.draft.spot().current_move;
        undo_keys(event, cx);
        if cx.draft.spot().current_move != before {
            self.selected = vec![cx.draft.spot().frame];
            self.frame_the_view(cx);
        }
    }
}
