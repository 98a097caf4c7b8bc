//! Decides which control an event is for.

use super::ui::Control;
use super::{Capture, Report, Response, Tree, Ui};
use crate::controls::widget::{Focusability, Input, Requests};
use crate::{Chord, Event, Gesture, Key, Modifiers, MouseButton, Point, Pointer, PointerKind, Rect};

const REPEAT_DELAY_MS: u64 = 400;
const REPEAT_INTERVAL_MS: u64 = 50;
/// Notches closer together than this are one gesture.
const WHEEL_PAUSE_MS: u64 = 600;

impl Tree {
    pub fn event<A>(&mut self, ui: &Ui<A>, event: &Event) -> Response<A> {
        self.adopt(ui);
        let response =
            Response { actions: Vec::new(), unhandled: None, gesture: self.gesture, again: false, repaint: false };
        let mut router = Router { tree: self, ui, response };
        let handled = router.route(*event);
        let mut response = router.response;
        response.unhandled = (!handled && !response.again).then_some(*event);
        response.gesture = self.gesture;
        response.repaint |= !response.actions.is_empty();
        response
    }
}

struct Router<'r, 'a, A> {
    tree: &'r mut Tree,
    ui: &'r Ui<'a, A>,
    response: Response<A>,
}

impl<A> Router<'_, '_, A> {
    fn route(&mut self, event: Event) -> bool {
        self.response.repaint = !matches!(event, Event::Time(_) | Event::KeyUp(_) | Event::PointerMove { .. });
        match event {
            Event::PointerMove { at, modifiers } => self.moved(at, modifiers),
            Event::PointerDown { at, button, modifiers, double } => {
                let pointer = Pointer { button, double, ..self.pointer(PointerKind::Down, at, modifiers) };
                self.pressed(pointer)
            }
            Event::PointerUp { at, button, modifiers } => {
                let pointer = Pointer { button, ..self.pointer(PointerKind::Up, at, modifiers) };
                self.released(pointer)
            }
            Event::Wheel { at, notches, modifiers } => {
                let pointer = self.pointer(PointerKind::Wheel(notches), at, modifiers);
                self.wheeled(pointer)
            }
            Event::KeyDown { chord, .. } if chord.key.is_modifier() => false,
            Event::KeyDown { chord, repeat, .. } => self.key(chord.with_main_enter(), repeat),
            Event::Text(typed) => self.send_to_popup(Input::Text(typed)) || self.send_to_focus(Input::Text(typed)),
            Event::KeyUp(_) => false,
            Event::FocusLost | Event::FilesDropped(_) => {
                if let (Some(capture), Some(at)) = (self.tree.capture, self.tree.pointer) {
                    let pointer = self.pointer(PointerKind::Up, at, Modifiers::NONE);
                    self.released(Pointer { button: capture.button, ..pointer });
                }
                self.commit();
                false
            }
            Event::Time(elapsed) => {
                self.tree.now += u64::from(elapsed);
                self.repeat();
                false
            }
        }
    }

    /// Notes where the mouse now is, and describes that as part of any press being held.
    fn pointer(&mut self, kind: PointerKind, at: Point, modifiers: Modifiers) -> Pointer {
        let previous = self.tree.pointer.replace(at).unwrap_or(at);
        self.tree.hover = self.ui.control_at(at).map(|control| control.id);
        self.response.repaint |= std::mem::take(&mut self.tree.keyboard_leads);
        let capture = self.tree.capture.filter(|_| kind != PointerKind::Down);
        let (start, button, double) =
            capture.map_or((at, MouseButton::Left, false), |held| (held.start, held.button, held.double));
        Pointer { kind, at, start, previous, area: Rect::default(), button, modifiers, double }
    }

    fn moved(&mut self, at: Point, modifiers: Modifiers) -> bool {
        let hovered_before = self.tree.hover;
        let pointer = self.pointer(PointerKind::Hover, at, modifiers);
        if self.send_to_popup(Input::Pointer(pointer)) {
            return true;
        }
        if let Some(capture) = self.tree.capture {
            self.send_to_capture(capture, Input::Pointer(Pointer { kind: PointerKind::Drag, ..pointer }));
            return true;
        }
        if self.tree.hover != hovered_before {
            self.response.repaint = true;
            if let Some(left) = self.ui.find(hovered_before) {
                self.send(left, Input::Pointer(Pointer { kind: PointerKind::Leave, ..pointer }));
            }
        }
        // A control uses up a hover when its look or help depends on where the mouse is.
        let handled = self.ui.find(self.tree.hover).is_some_and(|control| self.send(control, Input::Pointer(pointer)));
        self.response.repaint |= handled;
        handled
    }

    fn pressed(&mut self, pointer: Pointer) -> bool {
        if let Some(capture) = self.tree.capture {
            if capture.button != pointer.button {
                return true;
            }
            // The release went astray, perhaps to another screen.
            self.tree.release_pointer();
            self.response.again = true;
            return true;
        }
        self.tree.gesture = Gesture::fresh();
        if let Some(area) = self.tree.popup_and_context(self.ui).map(|(popup, _)| popup.area) {
            if area.contains(pointer.at) {
                return self.send_to_popup(Input::Pointer(pointer));
            }
            self.tree.popup = None;
            self.response.again = pointer.button == MouseButton::Right;
            return true;
        }
        let target = self.ui.find(self.tree.hover).filter(|control| control.widget.common().enabled);
        if let Some(focused) = self.ui.find(self.tree.focus).filter(|focused| Some(focused.id) != self.tree.hover) {
            if self.commit() {
                self.response.again = true;
                return true;
            }
            // A list, or the field that a dialog starts in, keeps the keyboard while the buttons beside it are clicked.
            let common = focused.widget.common();
            if common.focusability != Focusability::TabOrClick && !common.autofocus {
                self.tree.set_focus(None);
            }
        }
        let Some(target) = target.filter(|target| target.widget.common().focusability != Focusability::Passive) else {
            return false;
        };
        if target.widget.common().focusability == Focusability::TabOrClick {
            self.tree.set_focus(Some(target.id));
        }
        let Pointer { button, start, double, .. } = pointer;
        let gesture = self.tree.gesture;
        self.tree.capture = Some(Capture { id: target.id, button, start, double, gesture, next_repeat: None });
        self.send(target, Input::Pointer(pointer));
        true
    }

    fn released(&mut self, pointer: Pointer) -> bool {
        if self.send_to_popup(Input::Pointer(pointer)) {
            return true;
        }
        let Some(capture) = self.tree.capture.filter(|capture| capture.button == pointer.button) else { return false };
        self.send_to_capture(capture, Input::Pointer(pointer));
        self.tree.release_pointer();
        self.tree.pointer = Some(pointer.at);
        true
    }

    fn wheeled(&mut self, pointer: Pointer) -> bool {
        if self.send_to_popup(Input::Pointer(pointer)) {
            return true;
        }
        let Some(target) = self.ui.find(self.tree.hover) else { return false };
        if self.tree.focus != Some(target.id) && self.commit() {
            self.response.again = true;
            return true;
        }
        let Tree { now, gesture, wheeling, .. } = self.tree;
        if !wheeling.is_some_and(|(id, then, turn)| id == target.id && turn == *gesture && *now - then < WHEEL_PAUSE_MS)
        {
            *gesture = Gesture::fresh();
        }
        *wheeling = Some((target.id, *now, *gesture));
        self.send(target, Input::Pointer(pointer))
    }

    fn repeat(&mut self) {
        let (Some(capture), Some(at)) = (self.tree.capture, self.tree.pointer) else { return };
        if capture.next_repeat.is_some_and(|due| due <= self.tree.now) {
            self.tree.capture = Some(Capture { next_repeat: Some(self.tree.now + REPEAT_INTERVAL_MS), ..capture });
            self.send_to_capture(capture, Input::Repeat(at));
        }
    }

    fn key(&mut self, chord: Chord, repeat: bool) -> bool {
        self.tree.keyboard_leads = true;
        if !repeat {
            self.tree.gesture = Gesture::fresh();
        }
        if self.tree.popup.is_some() && chord.key == Key::Escape {
            self.tree.popup = None;
            return true;
        }
        if self.send_to_popup(Input::Key(chord)) || self.send_to_focus(Input::Key(chord)) {
            return true;
        }
        if self.commit() {
            self.response.again = true;
            return true;
        }
        if chord.key == Key::Tab && !chord.modifiers.ctrl() && !chord.modifiers.alt() {
            return self.tab(chord.modifiers.shift());
        }
        let answers = |control: &&Control<A>| {
            let common = control.widget.common();
            common.enabled && common.shortcuts.iter().any(|shortcut| shortcut.matches(chord))
        };
        if let Some(control) = self.ui.live().iter().rev().find(answers) {
            // Holding Enter must not answer one question after another.
            let held_answer = repeat && matches!(chord.key, Key::Enter | Key::Escape);
            return held_answer || self.send(control, Input::Shortcut(chord));
        }
        let leaves_control = chord.is(Key::Escape) || chord.is(Key::Enter) && self.is_editing();
        if leaves_control && self.ui.first_live == 0 && self.tree.focus.is_some() {
            self.tree.set_focus(None);
            return chord.is(Key::Enter);
        }
        false
    }

    fn is_editing(&self) -> bool {
        self.tree.focus.and_then(|id| self.tree.memories.get(&id)).is_some_and(|memory| memory.edit.is_some())
    }

    fn tab(&mut self, backwards: bool) -> bool {
        let mut stops: Vec<_> = self.ui.live().iter().filter(|stop| stop.takes_keys()).map(|stop| stop.id).collect();
        if backwards {
            stops.reverse();
        }
        let after = stops.iter().position(|&id| Some(id) == self.tree.focus).map_or(0, |current| current + 1);
        self.tree.set_focus(stops.get(after).or(stops.first()).copied());
        !stops.is_empty()
    }

    /// Returns whether the field in focus had anything to report.
    fn commit(&mut self) -> bool {
        let before = self.response.actions.len();
        self.send_to_focus(Input::Commit);
        self.response.actions.len() > before
    }

    fn send_to_focus(&mut self, input: Input) -> bool {
        self.ui.find(self.tree.focus).is_some_and(|control| self.send(control, input))
    }

    fn send_to_capture(&mut self, capture: Capture, input: Input) {
        self.response.repaint = true;
        self.tree.gesture = capture.gesture;
        if let Some(control) = self.ui.find(Some(capture.id)) {
            self.send(control, input);
        }
    }

    fn send(&mut self, control: &Control<A>, input: Input) -> bool {
        if !control.widget.common().enabled {
            return false;
        }
        let mut context = self.tree.context(self.ui.font(), control);
        let mut actions = Vec::new();
        let handled =
            control.widget.input(placed(input, control.area), &mut context, &mut |action| actions.push(action));
        let (gesture, Requests { open_popup, take_focus, repeat, .. }) = (context.gesture, context.requests);
        self.response.actions.extend(actions.into_iter().map(|action| Report { action, gesture }));
        if take_focus {
            self.tree.set_focus(Some(control.id));
        }
        if let Some(capture) = self.tree.capture.as_mut().filter(|_| repeat) {
            capture.next_repeat.get_or_insert(self.tree.now + REPEAT_DELAY_MS);
        }
        if let Some(at) = open_popup {
            self.tree.open_popup(control.id, at);
        }
        handled
    }

    /// An open popup takes all input. Returns whether there is one.
    fn send_to_popup(&mut self, input: Input) -> bool {
        let Some((popup, mut context)) = self.tree.popup_and_context(self.ui) else { return false };
        let mut actions = Vec::new();
        popup.widget.input(placed(input, popup.area), &mut context, &mut |action| actions.push(action));
        let gesture = context.gesture;
        if context.requests.close_popup {
            self.tree.popup = None;
        }
        self.response.actions.extend(actions.into_iter().map(|action| Report { action, gesture }));
        self.response.repaint = true;
        true
    }
}

fn placed(input: Input, area: Rect) -> Input {
    match input {
        Input::Pointer(pointer) => Input::Pointer(Pointer { area, ..pointer }),
        other => other,
    }
}
