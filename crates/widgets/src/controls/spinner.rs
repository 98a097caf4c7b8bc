//! A well between two arrows, as number fields and selectboxes have.

use super::kit::*;

const ARROW_WIDTH: i32 = 11;
/// How many steps one press takes with Shift held.
const STRIDE: i64 = 10;

pub struct Spinner {
    arrows: [Rect; 2],
    pub well: Rect,
}

impl Spinner {
    pub fn new(mut area: Rect, has_arrows: bool) -> Self {
        let width = if has_arrows { ARROW_WIDTH } else { 0 };
        Self { arrows: [area.cut_left(width), area.cut_right(width)], well: area }
    }

    /// `live` says whether each arrow has anywhere to go.
    pub fn paint_arrows(&self, canvas: &mut Canvas, context: &Context, live: [bool; 2]) {
        for (index, icon) in [icons::LEFT, icons::RIGHT].into_iter().enumerate() {
            if !self.arrows[index].is_empty() {
                icon_button(canvas, self.arrows[index], icon, live[index], context.memory.held == Some(index));
            }
        }
    }

    /// The steps that a press or hold on an arrow asks for.
    pub fn steps(&self, input: Input, context: &mut Context) -> Option<i64> {
        let (at, stride) = match input {
            Input::Pointer(pointer) if pointer.is_left(PointerKind::Down) => {
                context.memory.held = self.arrows.iter().position(|arrow| arrow.contains(pointer.at));
                (pointer.at, stride(pointer.modifiers.shift()))
            }
            Input::Repeat(at) => (at, 1),
            _ => return None,
        };
        let arrow =
            context.memory.held.filter(|&held| self.arrows.get(held).is_some_and(|arrow| arrow.contains(at)))?;
        context.requests.repeat = true;
        Some([-stride, stride][arrow])
    }

    pub fn parts(&self) -> Vec<NamedArea> {
        let arrows = ["-", "+"].into_iter().zip(self.arrows).filter(|(_, area)| !area.is_empty());
        arrows.map(|(name, area)| NamedArea::new(name, area)).collect()
    }
}

/// The steps upwards that the wheel, or the Up or Down key, asks for.
pub fn steps_asked(input: Input) -> Option<i64> {
    let (steps, modifiers) = match input {
        Input::Pointer(Pointer { kind: PointerKind::Wheel(notches), modifiers, .. }) => (notches.into(), modifiers),
        Input::Key(Chord { key: Key::Up, modifiers }) => (1, modifiers),
        Input::Key(Chord { key: Key::Down, modifiers }) => (-1, modifiers),
        _ => return None,
    };
    Some(steps * stride(modifiers.shift()))
}

fn stride(shift: bool) -> i64 {
    if shift { STRIDE } else { 1 }
}
