//! The Main Display of the 1997 design: taskbar, comic strip, timeline and the four attribute panels.
//!
//! `moves`, `frames`, `boxes` and `view_bar` each keep a part of its state and carry out the commands for that part.
//! The other modules draw an area of the screen, and turn the mouse and the keys into those commands.

mod align;
mod boxes;
mod branch;
mod camera;
mod choose;
mod conditions;
mod counters;
mod damage;
mod drift;
mod dropping;
mod edits;
mod effects;
mod facts;
mod fighter;
mod form;
mod frames;
mod items;
mod karma;
mod keys;
mod lanes;
mod layout;
mod lining_up;
mod links;
mod move_list;
mod moves;
mod notes;
mod pane;
mod panels;
mod playback;
mod routes;
mod search;
mod sentences;
mod strip;
mod taskbar;
mod timeline;
mod turn_into;
mod view_bar;

use vscc_widgets::{Colour, Event, Host, Mode, Modifiers, MouseButton, Pointer, PointerKind, Screen, Ui};

use self::boxes::{BoxCommand, BoxEditor};
use self::edits::Edit;
use self::facts::Facts;
use self::frames::{FrameCommand, FrameEditor};
use self::items::{ItemCommand, Items};
use self::layout::Layout;
use self::moves::{MoveCommand, MoveEditor};
use self::panels::{Arrow, Page, PanelId, Panels};
use self::playback::Playback;
use self::view_bar::{View, ViewCommand};
use crate::context::{Command, Context};

pub use self::counters::COMMAND as COUNTERS;
pub(crate) use self::damage::{DamageEdit, MOST_DAMAGE, Pricing};
pub(crate) use self::moves::rename_move;
pub use self::routes::COMMAND as ROUTES;

pub const FIGHTER: Command = Command {
    caption: "Fighter settings",
    keys: &[],
    help: "The fighter's name, author, life, gravity, size and portrait.",
    run: fighter::open,
};

pub const KARMA: Command = Command {
    caption: "Karma",
    keys: &[],
    help: "The fighter's Karma: black is power, white is weakness. Click for each move's part.",
    run: karma::open_for_fighter,
};

#[derive(Default)]
pub struct Editor {
    /// The draft that the rest of this state is about.
    draft_id: u64,
    facts: Facts,
    drift: drift::Drift,
    moves: MoveEditor,
    frames: FrameEditor,
    boxes: BoxEditor,
    items: Items,
    view: View,
    ruler: timeline::Ruler,
    panels: Panels,
    drag: Option<Drag>,
}

/// What the mouse is dragging. Meanwhile no picture changes its scale.
#[derive(Clone, Debug)]
enum Drag {
    Pane(pane::DragTarget),
    /// `gap` is before that frame, once the mouse has left the dragged one.
    Reorder {
        from: usize,
        gap: Option<usize>,
    },
    Retime {
        frame: usize,
        ticks: u16,
    },
    Lane(lanes::Held),
    Arrow,
}

/// What a control or a key asks the editor to do.
#[derive(Clone)]
pub enum Step {
    Run(&'static Command),
    Edit(Edit),
    /// Of the move that the current one is priced with.
    Damage(Pricing, DamageEdit),
    KeepDamage,
    Frames(FrameCommand),
    Moves(MoveCommand),
    Boxes(BoxCommand),
    Items(ItemCommand),
    View(ViewCommand),
    Pointer(Surface, Pointer),
    /// Files, and where on the screen they were dropped.
    Drop(Option<vscc_widgets::Point>, Vec<std::path::PathBuf>),
    ShowPanel(PanelId),
    TurnPage(PanelId),
    OpenPage(Page),
}

/// The parts of the screen that the editor paints and interprets for itself.
#[derive(Clone, Copy)]
pub enum Surface {
    Strip,
    Pane,
    Timeline,
    Lanes,
    Arrow(Arrow),
}

impl Editor {
    fn frame_command(&mut self, command: FrameCommand, cx: &mut Context) {
        self.view.playback = None;
        self.view.hides_onion &= !matches!(command, FrameCommand::PinOnion);
        self.frames.run(command, cx);
    }

    /// The mouse on the strip or the timeline. It is over `frame`, if any, and nearest to the gap before frame `gap`.
    fn on_frames_pointer(&mut self, pointer: Pointer, frame: Option<usize>, gap: usize, cx: &mut Context) {
        match (pointer.kind, pointer.button, &mut self.drag) {
            (PointerKind::Wheel(notches), _, None) => {
                self.frame_command(FrameCommand::Step(-notches.signum() as isize, Modifiers::NONE), cx);
            }
            (PointerKind::Down, MouseButton::Left, _) => {
                self.drag = frame.map(|from| Drag::Reorder { from, gap: None })
            }
            (PointerKind::Down, MouseButton::Right, _) => match frame {
                Some(index) => self.select_if_unselected(index, cx),
                None => self.frames.menu_gap = Some(gap),
            },
            (PointerKind::Drag, _, Some(Drag::Reorder { from, gap: target })) => {
                let goes_elsewhere = gap != *from && gap != *from + 1;
                *target = (goes_elsewhere && pointer.at.distance(pointer.start) >= pane::DRAG_THRESHOLD).then_some(gap);
            }
            (PointerKind::Up, ..) => match self.drag.take() {
                Some(Drag::Reorder { from, gap: Some(gap) }) => {
                    frames::reorder(from, gap - usize::from(gap > from), cx)
                }
                Some(Drag::Reorder { from, .. }) => {
                    self.frame_command(FrameCommand::Select(from, pointer.modifiers), cx)
                }
                _ => {}
            },
            _ => {}
        }
    }

    /// A right click on a frame acts on it, or on the selection that it is part of.
    fn select_if_unselected(&mut self, index: usize, cx: &mut Context) {
        self.frames.menu_gap = None;
        if !self.frames.selection.contains(index) {
            self.frame_command(FrameCommand::Select(index, Modifiers::NONE), cx);
        }
    }
}

impl Screen<Context> for Editor {
    type Action = Step;
    const COVERS: bool = true;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Step>, cx: &'a Context) {
        ui.paint(ui.screen(), |canvas, all| canvas.fill(all, Colour::WELL));
        let layout = Layout::of(self, cx);
        taskbar::describe(ui, cx, layout.taskbar);
        layout.move_list.into_iter().for_each(|place| move_list::describe(ui, cx, place));
        match layout.film {
            Some(film) => strip::describe(self, ui, cx, film),
            None => pane::describe(self, ui, cx, layout.pane),
        }
        timeline::describe(self, ui, cx, layout.timeline);
        view_bar::frame_data(self, ui, cx, layout.frame_data);
        view_bar::describe(self, ui, layout.switches);
        match cx.mode {
            Mode::Large => panels::side_by_side(self, ui, cx, layout.panels),
            Mode::Small => panels::as_tabs(self, ui, cx, layout.panels),
        }
    }

    fn act(&mut self, step: Step, cx: &mut Context) {
        self.catch_up(cx);
        if !matches!(step, Step::Pointer(..)) {
            (self.drag, self.frames.menu_gap) = (None, None);
        }
        let (revision, id, before) = (cx.draft.revision(), cx.draft.spot().current_move, self.facts.pricing);
        let known = matches!(step, Step::Edit(_) | Step::Boxes(_)).then(|| self.facts.notes.clone());
        match step {
            Step::Run(command) => {
                self.view.playback = None;
                return (command.run)(cx);
            }
            Step::Edit(edit) => edit.apply(&self.frames.selected(cx), cx),
            Step::Damage(pricing, edit) => {
                self.drift = drift::Drift::default();
                return pricing.edit(edit, cx);
            }
            Step::KeepDamage => return std::mem::take(&mut self.drift).keep(before, cx),
            Step::Frames(command) => self.frame_command(command, cx),
            Step::Moves(command) => self.moves.run(command, cx),
            Step::Boxes(command) => {
                self.view.playback = None;
                self.boxes.run(command, &self.frames.selected(cx), cx);
            }
            Step::Items(command) => {
                if matches!(
                    command,
                    ItemCommand::AddBranch(_) | ItemCommand::OpenBranch(_) | ItemCommand::OpenConditions
                ) {
                    self.view.playback = None;
                }
                self.items.run(command, cx);
            }
            Step::View(command) => self.view.run(command, Layout::of(self, cx).pane, &mut self.boxes, cx),
            Step::Pointer(Surface::Lanes, pointer) => lanes::on_pointer(self, pointer, cx),
            Step::Pointer(Surface::Strip, pointer) => strip::on_pointer(self, pointer, cx),
            Step::Pointer(Surface::Pane, pointer) => pane::on_pointer(self, pointer, cx),
            Step::Pointer(Surface::Timeline, pointer) => timeline::on_pointer(self, pointer, cx),
            Step::Pointer(Surface::Arrow(arrow), pointer) => panels::on_arrow_pointer(self, arrow, pointer, cx),
            Step::Drop(at, paths) => {
                self.view.playback = None;
                return dropping::take(at.and_then(|at| dropping::Target::at(at, self, cx)), paths, cx);
            }
            Step::ShowPanel(panel) => self.panels.show(panel),
            Step::TurnPage(panel) => self.panels.turn_page(panel),
            Step::OpenPage(page) => self.panels.open(page),
        }
        if cx.draft.revision() != revision && cx.draft.spot().current_move == id {
            self.facts.catch_up(cx);
            self.drift.follow(before, self.facts.pricing, cx);
            if let Some(new) = known.and_then(|known| self.facts.notes.0.iter().find(|note| !known.0.contains(note))) {
                cx.say(format!("{}: {}", new.owner.attribute(new.key).label, new.text));
            }
        }
    }

    fn unhandled(&mut self, event: Event, cx: &mut Context) {
        match event {
            Event::Time(millis) => self.view.playback.iter_mut().for_each(|playback| playback.pass_time(millis, cx)),
            Event::KeyDown { chord, repeat, .. } => {
                if let Some(step) = keys::step_for(chord, repeat, cx.commands) {
                    self.act(step, cx);
                }
            }
            _ => {}
        }
    }

    fn wake_in(&self, _: &Context) -> Option<u32> {
        self.view.playback.as_ref().map(Playback::wake_in)
    }

    fn catch_up(&mut self, cx: &Context) {
        if self.draft_id != cx.draft.id() {
            let old = std::mem::replace(self, Self { draft_id: cx.draft.id(), ..Self::default() });
            (self.view.hides_onion, self.boxes.are_hidden) = (old.view.hides_onion, old.boxes.are_hidden);
        }
        if self.facts.current_move() != Some(cx.draft.spot().current_move) {
            self.moves.input_index = 0;
        }
        self.moves.input_index =
            self.moves.input_index.min(cx.draft.current_move().map_or(0, |shown| shown.inputs().len().max(1) - 1));
        self.facts.catch_up(cx);
        self.frames.catch_up(cx);
        self.items.catch_up(cx);
        self.facts.list_destinations(self.panels.shows(Page::Branches) && self.drag.is_none(), cx);
        self.boxes.pick = self.boxes.pick.and_then(|pick| pick.within(cx.draft.current_frame()?));
        if let Some(playback) = &mut self.view.playback {
            playback.catch_up(cx);
        }
        if self.drag.is_none() {
            self.view.camera.catch_up(cx);
            self.ruler = timeline::Ruler::to_fit(Layout::of(self, cx).timeline, !self.facts.bars.is_empty(), cx);
        }
        self.panels.update_arrows(&self.facts, self.drag.is_some(), cx);
    }
}
