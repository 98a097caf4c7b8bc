//! The stage editor: the stage with its floor, walls and platforms to drag, and panels beside it.

mod files;
mod handle;
mod layers;
mod panels;
mod pointer;
mod view;

use std::rc::Rc;

use vscc_core::{Point, Ticks};
use vscc_game::Stage;
use vscc_project::Kind;
use vscc_widgets::{Chord, Event, Host, Key, Mode, Modifiers, Pointer, Rect, Screen, Ui};

pub use self::files::take_drop;
use self::handle::Handle;
use self::layers::LayerEdit;
use self::pointer::Drag;
use self::view::{Lens, Scene};
use crate::context::{Command, Context};
use crate::workspace::music::{self, Jukebox};
use crate::workspace::{in_words, panels as layout, taskbar};

pub const COMMAND: Command = Command {
    caption: "Stage",
    keys: &[],
    help: "Make a place to fight out of your own pictures.",
    run: |cx| cx.show(Kind::Stage),
};

/// An animated layer is repainted no more often than this, which leaves the editor at rest.
const REPAINT_MS: u32 = 50;
/// With Shift, an arrow key moves so many pixels.
const LONG_STEP: i32 = 8;

pub struct StageEditor {
    claim: Rc<Kind>,
    /// Whose editor it was opened from.
    back: Kind,
    /// Of the stage that the rest of this state is about.
    id: u64,
    scene: Scene,
    /// The part of the stage that is on show. It stays put during a drag.
    lens: Lens,
    layer: usize,
    /// What the arrow keys and Delete work on.
    chosen: Option<Handle>,
    drag: Option<Drag>,
    /// The next click gives the layer its clear colour.
    is_picking: bool,
    page: usize,
    millis: u32,
    jukebox: Jukebox,
}

#[derive(Clone)]
pub enum Action {
    Run(&'static Command),
    Pointer(Pointer),
    Page(usize),
    Choose(Handle),
    Move(Handle, Point),
    /// There, or else wherever there is room.
    AddPlatform(Option<Point>),
    AddStart(Option<Point>),
    Plank(usize, bool),
    Remove(Handle),
    Layer(LayerEdit),
    Pick,
    Name(String),
    Author(String),
    Music(music::Action),
    Explain,
}

impl StageEditor {
    pub fn open(back: Kind, cx: &mut Context) {
        let editor = Self::new(cx.claim_editing(Kind::Stage), back, cx);
        cx.open(editor);
    }

    fn new(claim: Rc<Kind>, back: Kind, cx: &Context) -> Self {
        Self {
            claim,
            back,
            id: cx.stage.id(),
            scene: Scene::of(cx),
            lens: Lens::default(),
            layer: 0,
            chosen: None,
            drag: None,
            is_picking: false,
            page: 0,
            millis: 0,
            jukebox: Jukebox::default(),
        }
    }

    fn choose(&mut self, handle: Option<Handle>) {
        self.chosen = handle;
        match handle {
            Some(Handle::Layer(layer)) => self.layer = layer,
            Some(_) if self.page == panels::LAYERS => self.page = panels::GROUND,
            _ => {}
        }
    }

    fn tick(&self) -> u32 {
        (u64::from(self.millis) * u64::from(Ticks::PER_SECOND) / 1000) as u32
    }

    fn action_for(&self, chord: Chord, cx: &Context) -> Option<Action> {
        let step = if chord.modifiers == Modifiers::NONE { 1 } else { LONG_STEP };
        let nudge = |right: i32, down: i32| {
            let at = self.chosen?.place(cx.stage.current())?;
            Some(Action::Move(self.chosen?, Point::clamped(i32::from(at.x) + right, i32::from(at.y) + down)))
        };
        match chord.key {
            Key::Left => nudge(-step, 0),
            Key::Right => nudge(step, 0),
            Key::Up => nudge(0, -step),
            Key::Down => nudge(0, step),
            Key::Delete | Key::Backspace => self.chosen.map(Action::Remove),
            Key::Escape if self.is_picking => Some(Action::Pick),
            Key::Escape => Some(Action::Run(taskbar::back_to(self.back))),
            _ => files::OFFERED.for_key::<Stage>(chord).map(Action::Run),
        }
    }

    fn add(&mut self, label: &str, cx: &mut Context, add: impl FnOnce(&mut Stage) -> Result<Handle, String>) {
        let mut added = Err(String::new());
        cx.change(label, |stage| added = add(stage));
        added.map_or_else(|why_not| cx.say(why_not), |handle| self.choose(Some(handle)));
    }
}

impl Screen<Context> for StageEditor {
    type Action = Action;
    const COVERS: bool = true;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a Context) {
        let mut room = Rect::default();
        ui.map(Action::Run, |ui| room = taskbar::describe::<Stage>(ui, cx, &files::OFFERED, self.back));
        let column = room.cut_right(cx.mode.pick(layout::WIDTH, layout::WIDTH - 16));
        layout::warning(ui, &mut room, &self.scene.problems, Action::Explain);
        match cx.stage.current().layers.is_empty() {
            true => ui.map(Action::Run, |ui| files::describe_beginnings(ui, room)),
            false => view::describe(self, ui, cx, room),
        }
        match cx.mode {
            Mode::Large => panels::stacked(self, ui, cx, column),
            Mode::Small => panels::as_tabs(self, ui, cx, column),
        }
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        self.catch_up(cx);
        let was_picking = self.is_picking;
        if !matches!(action, Action::Pointer(_)) {
            (self.drag, self.is_picking) = (None, false);
        }
        match action {
            Action::Run(command) => {
                self.jukebox.stop(cx);
                (command.run)(cx);
            }
            Action::Pointer(pointer) => self.on_pointer(pointer, cx),
            Action::Page(page) => self.page = page,
            Action::Choose(handle) => self.choose(Some(handle)),
            Action::Move(handle, to) => cx.change(&format!("Move {handle}"), |stage| handle.move_to(stage, to)),
            Action::AddPlatform(at) => self.add("Add a platform", cx, |stage| Ok(handle::add_platform(stage, at))),
            Action::AddStart(at) => self.add("Add a start place", cx, |stage| handle::add_start(stage, at)),
            Action::Plank(index, is_drawn) => cx.change("Plank", |stage: &mut Stage| {
                stage.platforms.get_mut(index).into_iter().for_each(|ledge| ledge.plank = is_drawn);
            }),
            Action::Remove(handle) => {
                cx.change(&format!("Remove {handle}"), |stage| handle.remove(stage));
                self.chosen = None;
            }
            Action::Layer(edit) => {
                let layer = edit.apply(self.layer, cx);
                self.choose(Some(Handle::Layer(layer)));
            }
            Action::Pick => self.is_picking = !was_picking,
            Action::Name(name) => cx.change("Name", |stage: &mut Stage| stage.name = name),
            Action::Author(author) => cx.change("Author", |stage: &mut Stage| stage.author = author),
            Action::Music(action) => self.jukebox.act::<Stage>(action, cx),
            Action::Explain => cx.alert("Problems", in_words(&self.scene.problems)),
        }
        self.jukebox.follow::<Stage>(cx);
    }

    fn unhandled(&mut self, event: Event, cx: &mut Context) {
        match event {
            Event::Time(millis) => {
                let before = self.tick();
                self.millis = self.millis.wrapping_add(millis);
                if cx.stage.current().layers.iter().any(|it| it.picture_at(before) != it.picture_at(self.tick())) {
                    cx.repaint();
                }
                self.jukebox.follow::<Stage>(cx);
            }
            Event::KeyDown { chord, .. } => self.action_for(chord, cx).into_iter().for_each(|it| self.act(it, cx)),
            _ => {}
        }
    }

    fn wake_in(&self, cx: &Context) -> Option<u32> {
        cx.stage.current().layers.iter().any(|layer| layer.pictures.len() > 1).then_some(REPAINT_MS)
    }

    fn idle_help(&self, cx: &Context) -> Option<String> {
        Some(match cx.stage.current().layers.is_empty() {
            true => "Press F3 and choose a picture, or drop one here. F1 for help.".into(),
            false => "Drag the floor into place. F8 fights here. F1 for help.".into(),
        })
    }

    fn catch_up(&mut self, cx: &Context) {
        if self.id != cx.stage.id() {
            let jukebox = std::mem::take(&mut self.jukebox);
            *self = Self { jukebox, ..Self::new(self.claim.clone(), self.back, cx) };
        }
        self.scene.catch_up(cx);
        let stage = cx.stage.current();
        self.layer = self.layer.min(stage.layers.len().saturating_sub(1));
        self.chosen = self.chosen.filter(|handle| handle.place(stage).is_some());
        if self.drag.is_none() {
            self.lens.frame(stage);
        }
    }
}
