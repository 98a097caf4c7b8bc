//! The mouse on the stage.

use vscc_core::Point as Place;
use vscc_game::{Platform, Stage};
use vscc_widgets::{Modifiers, MouseButton, Point, Pointer, PointerKind, point};

use super::StageEditor;
use super::handle::Handle;
use super::layers::LayerEdit;
use crate::context::Context;

/// A click that strays less than this, on the screen, moves nothing.
const STEADY: i32 = 2;

pub struct Drag {
    held: Held,
    /// As it was at the press. Each step starts from that, so none builds on the rounding of another.
    stage: Stage,
    has_moved: bool,
}

#[derive(Clone, Copy)]
enum Held {
    Handle(Handle),
    NewPlatform,
    /// With the pan at the press.
    View(Point),
}

impl StageEditor {
    pub(super) fn on_pointer(&mut self, pointer: Pointer, cx: &mut Context) {
        match (pointer.kind, pointer.button) {
            (PointerKind::Wheel(notches), _) if self.drag.is_none() => {
                self.lens.zoom(notches.signum(), pointer.at, pointer.area);
            }
            (PointerKind::Down, MouseButton::Left) if std::mem::take(&mut self.is_picking) => {
                LayerEdit::KeyAt(self.lens.mapping(pointer.area).on_stage(pointer.at)).apply(self.layer, cx);
            }
            (PointerKind::Down, MouseButton::Left | MouseButton::Middle) => {
                let held = self.grasp(pointer);
                self.drag = Some(Drag { held, stage: cx.stage.current().clone(), has_moved: false });
            }
            (PointerKind::Drag, _) => self.drag_to(pointer, cx),
            (PointerKind::Up, _) => self.drag = None,
            _ => {}
        }
    }

    /// The hindmost layer is what the rest are placed on, so a drag on it pans.
    fn grasp(&mut self, pointer: Pointer) -> Held {
        if pointer.button == MouseButton::Middle {
            return Held::View(self.lens.pan);
        }
        if pointer.modifiers.intersects(Modifiers::CTRL) {
            return Held::NewPlatform;
        }
        let handle = self.handle_at(pointer.area, pointer.at);
        self.choose(handle);
        handle.filter(|&handle| handle != Handle::Layer(0)).map_or(Held::View(self.lens.pan), Held::Handle)
    }

    fn drag_to(&mut self, pointer: Pointer, cx: &mut Context) {
        let mapping = self.lens.mapping(pointer.area);
        let Some(drag) = &mut self.drag else { return };
        drag.has_moved |= pointer.at.distance(pointer.start) >= STEADY;
        let (mut edited, [from, to]) = (drag.stage.clone(), [pointer.start, pointer.at].map(|at| mapping.on_stage(at)));
        let moved = point(i32::from(to.x) - i32::from(from.x), i32::from(to.y) - i32::from(from.y));
        match drag.held {
            _ if !drag.has_moved => {}
            Held::View(pan) => self.lens.pan_to(pan - moved),
            Held::Handle(handle) => {
                let Some(at) = handle.place(&edited) else { return };
                handle.move_to(&mut edited, Place::clamped(i32::from(at.x) + moved.x, i32::from(at.y) + moved.y));
                cx.change(&format!("Move {handle}"), |stage| *stage = edited);
            }
            Held::NewPlatform => {
                self.choose(Some(Handle::Platform(edited.platforms.len())));
                edited.platforms.push(Platform {
                    left: from.x.min(to.x),
                    right: from.x.max(to.x),
                    top: from.y,
                    plank: true,
                });
                cx.change("Add a platform", |stage| *stage = edited);
            }
        }
    }
}
