//! The state that outlives a screen's descriptions.

mod inspect;
mod routing;
mod ui;

use rustc_hash::FxHashMap;

use crate::controls::widget::{Anchor, Context, Memory, Popup, Requests};
use crate::{Canvas, Event, Font, Gesture, MouseButton, Point, Rect};
use ui::{Control, Id};

pub use ui::Ui;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report<A> {
    pub action: A,
    pub gesture: Gesture,
}

/// What came of an event. Apply the actions in order, then deal with `unhandled` or `again`.
#[derive(Debug)]
pub struct Response<A> {
    pub actions: Vec<Report<A>>,
    /// The event, if no control wanted it: a key for the screen's shortcuts, say.
    pub unhandled: Option<Event>,
    /// The gesture that the event belongs to. A held key keeps one.
    pub gesture: Gesture,
    /// The event has so far only confirmed a field or closed a popup. Describe the screen anew and send it again.
    pub again: bool,
    /// The controls may look different, even if there are no actions.
    pub repaint: bool,
}

/// A press that is being held.
#[derive(Clone, Copy, Debug)]
struct Capture {
    id: Id,
    button: MouseButton,
    start: Point,
    double: bool,
    gesture: Gesture,
    next_repeat: Option<u64>,
}

#[derive(Clone, Debug)]
struct OpenPopup {
    owner: Id,
    at: Point,
    memory: Memory,
}

#[derive(Clone, Debug, Default)]
pub struct Tree {
    /// Has an entry for each control of the last description.
    memories: FxHashMap<Id, Memory>,
    focus: Option<Id>,
    /// Where the focus was before a dialog covered it.
    covered_focus: Option<Id>,
    wanted_focus: Option<String>,
    /// The keyboard was used more lately than the mouse, so help follows the focus.
    keyboard_leads: bool,
    pointer: Option<Point>,
    hover: Option<Id>,
    capture: Option<Capture>,
    popup: Option<OpenPopup>,
    now: u64,
    gesture: Gesture,
    /// The control under the wheel, when that last turned, and in which gesture.
    wheeling: Option<(Id, u64, Gesture)>,
}

impl Tree {
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives the keyboard to the control of this name in the next description.
    pub fn focus(&mut self, name: impl Into<String>) {
        self.wanted_focus = Some(name.into());
    }

    /// Forgets the mouse, as when another screen comes on top and will get the release.
    pub fn release_pointer(&mut self) {
        if let Some(memory) = self.capture.take().and_then(|capture| self.memories.get_mut(&capture.id)) {
            memory.held = None;
        }
        (self.pointer, self.hover) = (None, None);
    }

    /// Whether a mouse button is held on a control.
    pub fn is_dragging(&self) -> bool {
        self.capture.is_some()
    }

    pub fn has_popup(&self) -> bool {
        self.popup.is_some()
    }

    /// Milliseconds until a held button repeats. The tree has no other use for waking.
    pub fn wake_in(&self) -> Option<u32> {
        Some(self.capture?.next_repeat?.saturating_sub(self.now) as u32)
    }

    pub fn paint<A>(&mut self, ui: &Ui<A>, canvas: &mut Canvas) {
        self.adopt(ui);
        for control in &ui.controls {
            let mut context = self.context(ui.font(), control);
            canvas.clipped(control.area, |canvas| control.widget.paint(canvas, &mut context));
        }
        if let Some((popup, mut context)) = self.popup_and_context(ui) {
            popup.widget.paint(canvas, &mut context);
        }
    }

    /// The help of whatever is under the mouse or in focus, whichever was used last.
    pub fn help<A>(&mut self, ui: &Ui<A>) -> Option<String> {
        self.adopt(ui);
        if let Some(help) = self.popup_and_context(ui).and_then(|(popup, mut at)| popup.widget.detailed_help(&mut at)) {
            return Some(help);
        }
        let pointed = self.capture.map(|capture| capture.id).or(self.hover);
        let order = if self.keyboard_leads { [self.focus, pointed] } else { [pointed, self.focus] };
        order.into_iter().find_map(|id| {
            let control = ui.find(id)?;
            let detailed = control.widget.detailed_help(&mut self.context(ui.font(), control));
            Some(detailed.unwrap_or_else(|| control.widget.common().help.to_string())).filter(|help| !help.is_empty())
        })
    }

    /// Brings the retained state in line with a new description.
    fn adopt<A>(&mut self, ui: &Ui<A>) {
        if self.focus.is_some() && !ui.find(self.focus).is_some_and(Control::takes_keys) {
            self.covered_focus = self.focus.filter(|_| ui.first_live > 0).or(self.covered_focus);
            self.set_focus(None);
        }
        if self.focus.is_none() && ui.find(self.covered_focus).is_some_and(Control::takes_keys) {
            self.focus = self.covered_focus.take();
        }
        let wanted = self.wanted_focus.take();
        let claims_focus = |control: &&Control<A>| {
            let common = control.widget.common();
            let is_new = !self.memories.contains_key(&control.id);
            control.takes_keys() && wanted.as_ref().map_or(common.autofocus && is_new, |name| common.name == *name)
        };
        if let Some(control) = ui.live().iter().find(claims_focus) {
            self.set_focus(Some(control.id));
        }

        for control in &ui.controls {
            self.memories.entry(control.id).or_default();
        }
        if self.memories.len() > ui.controls.len() {
            self.memories.retain(|&id, _| ui.controls.iter().any(|control| control.id == id));
        }
        if self.capture.is_some_and(|capture| ui.find(Some(capture.id)).is_none()) {
            self.release_pointer();
        }
        if self.popup.is_some() && self.popup_and_context(ui).is_none() {
            self.popup = None;
        }
        self.hover = self.pointer.and_then(|at| ui.control_at(at)).map(|control| control.id);
    }

    fn set_focus(&mut self, focus: Option<Id>) {
        let left = std::mem::replace(&mut self.focus, focus).filter(|&left| Some(left) != focus);
        if let Some(memory) = left.and_then(|id| self.memories.get_mut(&id)) {
            memory.edit = None;
        }
    }

    fn open_popup(&mut self, owner: Id, at: Point) {
        let pointer = self.pointer;
        self.release_pointer();
        self.pointer = pointer;
        self.popup = Some(OpenPopup { owner, at, memory: Memory::default() });
    }

    fn context<'a, A>(&'a mut self, font: &'a Font, control: &Control<A>) -> Context<'a> {
        let id = Some(control.id);
        let has_mouse = self.popup.is_none() && self.capture.map(|capture| capture.id).or(self.hover) == id;
        Context {
            focused: self.focus == id,
            keyboard_leads: self.keyboard_leads,
            hover: self.pointer.filter(|&at| has_mouse && control.area.contains(at)),
            popup_open: self.popup.as_ref().map(|open| open.owner) == id,
            ..context(control.area, font, self.memories.entry(control.id).or_default(), self.now, self.gesture)
        }
    }

    fn popup_and_context<'t, 'u: 't, A>(&'t mut self, ui: &'u Ui<A>) -> Option<(Popup<'u, A>, Context<'t>)> {
        let open = self.popup.as_mut()?;
        let owner = ui.find(Some(open.owner)).filter(|owner| owner.widget.common().enabled)?;
        let popup =
            owner.widget.popup(Anchor { owner: owner.area, at: open.at, screen: ui.screen(), font: ui.font() })?;
        let context = context(popup.area, ui.font(), &mut open.memory, self.now, self.gesture);
        Some((popup, context))
    }
}

fn context<'a>(area: Rect, font: &'a Font, memory: &'a mut Memory, now: u64, gesture: Gesture) -> Context<'a> {
    let requests = Requests::default();
    Context {
        area,
        font,
        memory,
        focused: false,
        keyboard_leads: false,
        hover: None,
        popup_open: false,
        now,
        gesture,
        requests,
    }
}
