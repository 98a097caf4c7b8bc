//! The Main Display of the 1997 design: taskbar, comic strip, timeline and the four attribute panels.

mod boxes;
mod camera;
mod choose;
mod edits;
mod facts;
mod fighter;
mod frames;
mod karma;
mod keys;
mod moves;
mod pane;
mod panels;
mod playback;
mod search;
mod strip;
mod taskbar;
mod timeline;
mod view_bar;

pub use fighter::open as open_fighter_settings;
pub use karma::open_for_fighter as open_karma;
use vscc_core::{Buttons, Frame, MoveId};
use vscc_widgets::{Colour, Event, Pointer, Ui, rect};

use self::boxes::{BoxCommand, Pick};
use self::camera::Camera;
use self::edits::{FrameEdit, HitEdit, MoveEdit};
use self::facts::{Facts, Pricing};
use self::frames::{FrameCommand, FrameSelection};
use self::moves::MoveCommand;
pub(crate) use self::pane::{paint_ground, paint_pose};
use self::panels::{Arrow, PanelId, Panels};
use self::playback::Playback;
use self::view_bar::{ViewCommand, ViewOptions};
use crate::Mode;
use crate::commands::Command;
use crate::context::Context;
use crate::screen::Screen;

#[derive(Default)]
pub struct Editor {
    /// Of the draft that the rest of this state is about.
    draft_id: u64,
    facts: Facts,
    selection: FrameSelection,
    clipboard: Vec<Frame>,
    pick: Option<Pick>,
    /// Which of the move's alternative inputs is on show.
    input_index: usize,
    /// The button that New gave a move, until the user chooses one.
    given_button: Option<(MoveId, Buttons)>,
    drag: Option<Drag>,
    /// The gap that was right-clicked, or `None` for a frame. Kept, as making a frame current scrolls the strip.
    menu_gap: Option<usize>,
    camera: Camera,
    ruler: timeline::Ruler,
    view: ViewOptions,
    panels: Panels,
    playback: Option<Playback>,
}

/// While one lasts, no picture changes its scale under the mouse.
#[derive(Clone, Debug)]
enum Drag {
    Pane(pane::Grip),
    /// `gap` is before that frame, once the mouse has left the dragged one.
    Reorder {
        from: usize,
        gap: Option<usize>,
    },
    Retime {
        frame: usize,
        ticks: u16,
    },
    Arrow,
}

#[derive(Clone)]
pub struct Action(Step);

#[derive(Clone)]
enum Step {
    Run(&'static Command),
    Frame(FrameEdit),
    Hit(HitEdit),
    Move(MoveEdit),
    Frames(FrameCommand),
    Moves(MoveCommand),
    Boxes(BoxCommand),
    View(ViewCommand),
    Pointer(Surface, Pointer),
    ShowPanel(PanelId),
    ToggleMore(PanelId),
}

/// The parts of the screen that the editor paints and interprets for itself.
#[derive(Clone, Copy)]
enum Surface {
    Strip,
    Pane,
    Timeline,
    Arrow(Arrow),
}

impl Editor {
    fn take(&mut self, step: Step, cx: &mut Context) {
        self.catch_up(cx);
        if !matches!(step, Step::Pointer(..)) {
            (self.drag, self.menu_gap) = (None, None);
        }
        let (revision, id, before) = (cx.draft.revision(), cx.draft.spot().current_move, self.facts.pricing(cx));
        match step {
            Step::Run(command) => {
                self.playback = None;
                return (command.run)(cx);
            }
            Step::Frame(edit) => edit.apply(&self.selected_frames(cx), cx),
            Step::Hit(edit) => edit.apply(&self.selected_frames(cx), cx),
            Step::Move(edit) => edit.apply(cx),
            Step::Frames(command) => self.frame_command(command, cx),
            Step::Moves(command) => self.move_command(command, cx),
            Step::Boxes(command) => self.box_command(command, cx),
            Step::View(command) => self.view_command(command, cx),
            Step::Pointer(Surface::Strip, pointer) => self.strip_pointer(pointer, cx),
            Step::Pointer(Surface::Pane, pointer) => self.pane_pointer(pointer, cx),
            Step::Pointer(Surface::Timeline, pointer) => self.timeline_pointer(pointer, cx),
            Step::Pointer(Surface::Arrow(arrow), pointer) => self.arrow_pointer(arrow, pointer, cx),
            Step::ShowPanel(panel) => self.panels.show(panel),
            Step::ToggleMore(panel) => self.panels.toggle_more(panel),
        }
        if cx.draft.revision() != revision && cx.draft.spot().current_move == id {
            self.warn_of_lost_damage(before, cx);
        }
    }

    /// Damage follows the boxes unasked, so an edit that leaves an attack next to none must say so.
    fn warn_of_lost_damage(&mut self, before: Option<Pricing>, cx: &mut Context) {
        self.facts.catch_up(cx);
        let Some(Pricing { fair: fair @ ..1, damage: 1, pinned: false, .. }) = self.facts.pricing(cx) else { return };
        if before.is_none_or(|before| fair < before.fair) {
            cx.say(format!("Damage is down to 1. {}", karma::TOO_SAFE));
        }
    }
}

impl Screen for Editor {
    type Action = Action;
    const COVERS: bool = true;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a Context) {
        ui.paint(ui.screen(), |canvas, all| canvas.fill(all, Colour::WELL));
        ui.map(Action, |ui| match cx.mode {
            Mode::Large => {
                self.taskbar(ui, cx, rect(0, 0, 640, 17));
                self.strip(ui, cx, strip::PLACE);
                self.timeline(ui, cx, rect(7, 248, 626, 27));
                self.frame_data(ui, cx, rect(8, 277, 440, 13));
                self.view_bar(ui, rect(456, 277, 177, 13));
                self.panels_side_by_side(ui, cx, 292);
            }
            Mode::Small => {
                self.taskbar(ui, cx, rect(0, 0, 320, 12));
                self.pane(ui, cx, pane::place(cx.mode));
                self.timeline(ui, cx, rect(1, 143, 158, 21));
                self.frame_data(ui, cx, rect(2, 165, 156, 10));
                self.view_bar(ui, rect(1, 175, 158, 12));
                self.panels_as_tabs(ui, cx, 160, 12);
            }
        });
    }

    fn act(&mut self, Action(step): Action, cx: &mut Context) {
        self.take(step, cx);
    }

    fn unhandled(&mut self, event: Event, cx: &mut Context) {
        match event {
            Event::Time(millis) => self.play_on(millis, cx),
            Event::KeyDown { chord, repeat } => {
                if let Some(step) = keys::step_for(chord, repeat) {
                    self.take(step, cx);
                }
            }
            _ => {}
        }
    }

    fn wake_in(&self, _: &Context) -> Option<u32> {
        self.playback.as_ref().map(Playback::wake_in)
    }

    fn catch_up(&mut self, cx: &Context) {
        if self.draft_id != cx.draft.id() {
            *self = Self { draft_id: cx.draft.id(), view: self.view, ..Self::default() };
        }
        if self.facts.current_move() != Some(cx.draft.spot().current_move) {
            self.input_index = 0;
        }
        self.input_index =
            self.input_index.min(cx.draft.current_move().map_or(0, |shown| shown.inputs().len().max(1) - 1));
        self.facts.catch_up(cx);
        self.selection.catch_up(cx);
        self.pick = self.pick.and_then(|pick| pick.within(cx.draft.current_frame()?));
        if let Some(playback) = &mut self.playback {
            playback.catch_up(cx);
        }
        if self.drag.is_none() {
            self.camera.catch_up(cx);
            self.ruler = timeline::Ruler::to_fit(cx);
        }
        self.panels.update_arrows(&self.facts, self.drag.is_some(), cx);
    }
}
