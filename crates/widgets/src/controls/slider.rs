//! A knob that is dragged along a groove.

use std::ops::RangeInclusive;

use super::kit::*;
use super::number_field::Bounded;
use super::spinner::steps_asked;

const KNOB_WIDTH: i32 = 7;

pub struct Slider<'a, A> {
    common: Common<'a>,
    number: Bounded<'a, A>,
    colour: Colour,
}

impl<'a, A> Slider<'a, A> {
    common_options!();

    pub fn new<T: Copy + TryInto<i64> + TryFrom<i64>>(
        name: impl Into<Text<'a>>,
        value: T,
        range: RangeInclusive<T>,
        on_change: impl Fn(T) -> A + 'a,
    ) -> Self {
        let number = Bounded::new(value, range, on_change);
        Self { common: Common::new(name, Focusability::Tab), number, colour: Colour::LIGHT_BLUE }
    }

    /// The colour of the groove up to the knob.
    pub fn colour(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    /// The knob's travel in pixels, and the range that it covers.
    fn spans(&self, area: Rect) -> (f64, f64) {
        (f64::from((area.width - KNOB_WIDTH).max(1)), (self.number.most as f64 - self.number.least as f64).max(1.0))
    }
}

impl<A> Widget<A> for Slider<'_, A> {
    fn common(&self) -> &Common<'_> {
        &self.common
    }

    fn paint(&self, canvas: &mut Canvas, context: &mut Context) {
        let area = context.area;
        let (travel, range) = self.spans(area);
        let along = (((self.number.value as f64 - self.number.least as f64) / range).clamp(0.0, 1.0) * travel) as i32;
        let groove = area.centred(area.width, 5);
        field_well(canvas, groove, self.common.enabled, context.focused);
        if self.common.enabled {
            canvas.fill(Rect { width: along, ..groove.inset(1) }, self.colour);
        }
        let face = if context.memory.held.is_some() { Colour::PALE } else { Colour::FACE };
        canvas.button_face(rect(area.x + along, area.y, KNOB_WIDTH, area.height), face, false);
    }

    fn input(&self, input: Input, context: &mut Context, report: &mut dyn FnMut(A)) -> bool {
        let wanted = match input {
            Input::Pointer(pointer) if pointer.is_left(PointerKind::Down) || pointer.is_left(PointerKind::Drag) => {
                context.memory.held = Some(0);
                let (travel, range) = self.spans(context.area);
                let along = f64::from(pointer.local().x) - f64::from(KNOB_WIDTH / 2);
                self.number.least.saturating_add((along * range / travel).round() as i64)
            }
            Input::Key(chord) if chord.is(Key::Home) => self.number.least,
            Input::Key(chord) if chord.is(Key::End) => self.number.most,
            Input::Key(chord) if chord.is(Key::Left) => self.number.value.saturating_sub(1),
            Input::Key(chord) if chord.is(Key::Right) => self.number.value.saturating_add(1),
            _ => match steps_asked(input) {
                Some(steps) => self.number.value.saturating_add(steps),
                None => return false,
            },
        };
        self.number.ask_for(wanted, report);
        true
    }

    fn value(&self, _: &mut Context) -> String {
        self.number.value.to_string()
    }
}
