//! What the mouse does in the zoomed view, and what the keys do.

use vscc_media::is_clear;
use vscc_widgets::{Chord, Key, MouseButton, Point, Pointer, PointerKind, point};

use super::drawing::{PaintButton, Tool};
use super::image::Flip;
use super::tools::TOOLBOX;
use super::{Action, Painter, slot};
use crate::context::Context;

/// In screen pixels.
const SCROLL_STEP: i32 = 24;

impl Painter {
    pub(super) fn pointer(&mut self, pointer: Pointer, cx: &mut Context) {
        let Pointer { kind, at, area, button, modifiers, .. } = pointer;
        let tool = match self.drawing.tool {
            _ if button == MouseButton::Middle => Tool::Scroll,
            Tool::Select => Tool::Select,
            _ if modifiers.ctrl() || modifiers.alt() => Tool::Picker,
            tool => tool,
        };
        let held = self.drawing.stroking().filter(|_| kind != PointerKind::Down);
        // The origin lies between pixels, so it goes to the nearest corner.
        let half = if held.unwrap_or(tool) == Tool::Origin { self.camera.half_pixel() } else { 0 };
        let pixel = self.camera.pixel_at(at.offset(half, half), area);
        match kind {
            PointerKind::Wheel(notches) if modifiers.shift() => self.camera.pan(point(-notches * SCROLL_STEP, 0)),
            PointerKind::Wheel(notches) if modifiers.ctrl() => self.camera.pan(point(0, -notches * SCROLL_STEP)),
            PointerKind::Wheel(notches) => self.camera.zoom_by(notches, at - area.centre()),
            PointerKind::Down => {
                (self.replaced, self.centre_of_work) = (self.drawing.image.ink_at(pixel), pixel);
                self.drawing.press(tool, pixel, PaintButton::of(button), modifiers.ctrl());
            }
            PointerKind::Drag if held == Some(Tool::Scroll) => self.camera.pan(pointer.previous - at),
            PointerKind::Drag => self.drawing.drag(pixel, modifiers.shift()),
            PointerKind::Up => {
                if at != pointer.previous {
                    self.drawing.drag(pixel, modifiers.shift());
                }
                self.finish_stroke(self.camera.pixel_at(pointer.start, area), cx);
            }
            PointerKind::Hover | PointerKind::Leave => {}
        }
    }

    fn finish_stroke(&mut self, start: Point, cx: &mut Context) {
        let Some(tool) = self.drawing.release() else { return };
        let (id, old, new) = (self.id, self.replaced, self.drawing.image.ink_at(start));
        if tool == Tool::Replace && self.replaces_everywhere && !is_clear(old) {
            self.commit_with("Replace in all pictures", cx, |character, files| {
                let others = slot::replace_everywhere(character, files, id, old, new)?;
                Ok(Some(format!("Replaced here and in {others} more.")))
            });
        } else {
            self.commit(tool.button().name, cx);
        }
    }

    pub(super) fn action_for(&self, chord: Chord, cx: &Context) -> Option<Action> {
        if self.drawing.stroking().is_some() {
            return chord.is(Key::Escape).then_some(Action::Escape);
        }
        if let Some(command) = cx.commands.for_key_anywhere(chord) {
            return Some(Action::Run(command));
        }
        let (has_selection, shift) = (self.drawing.selection.is_some(), chord.modifiers.shift());
        let arrow = |x: i32, y: i32| match () {
            () if has_selection && !shift => Action::Nudge(point(x, y)),
            () if x != 0 && !shift => Action::Step(x as isize),
            () => Action::Pan(point(x * SCROLL_STEP, y * SCROLL_STEP)),
        };
        Some(match (chord.key, chord.modifiers.ctrl()) {
            _ if chord.modifiers.alt() => return None,
            (Key::Char('z'), true) if shift => Action::Redo,
            (Key::Char('z'), true) | (Key::Char('u'), false) => Action::Undo,
            (Key::Char('y'), true) => Action::Redo,
            (Key::Char('x'), true) if has_selection => Action::Cut,
            (Key::Char('c'), true) => Action::Copy,
            (Key::Char('v'), true) => Action::Paste,
            (Key::Char('a'), true) => Action::SelectAll,
            (_, true) => return None,
            (Key::Left, _) => arrow(-1, 0),
            (Key::Right, _) => arrow(1, 0),
            (Key::Up, _) => arrow(0, -1),
            (Key::Down, _) => arrow(0, 1),
            (Key::PageUp, _) => Action::Step(-1),
            (Key::PageDown, _) => Action::Step(1),
            (Key::Home, _) => Action::Frame,
            (Key::Insert, _) => Action::NewBlank,
            (Key::Delete | Key::Backspace, _) => Action::Delete,
            (Key::Escape, _) => Action::Escape,
            (Key::Char('+' | '=') | Key::Pad('+'), _) => Action::Zoom(1),
            (Key::Char('-') | Key::Pad('-'), _) => Action::Zoom(-1),
            (Key::Char('['), _) => Action::Brush(self.drawing.brush - 1),
            (Key::Char(']'), _) => Action::Brush(self.drawing.brush + 1),
            (Key::Char('x'), _) => Action::Flip(Flip::LeftRight),
            (Key::Char('y'), _) => Action::Flip(Flip::TopBottom),
            (Key::Char('w'), _) => Action::SwapInks,
            (Key::Char('g'), _) => Action::Grid,
            (Key::Char('t'), _) => Action::Onion,
            (Key::Char('8'), _) => Action::Options,
            (Key::Char(letter), _) => Action::Tool(TOOLBOX.iter().find(|button| button.key == letter)?.tool),
            _ => return None,
        })
    }
}
