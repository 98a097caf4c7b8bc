//! A number that is typed, or stepped by arrows, wheel and keys. Typing is reported once it is confirmed.

use std::ops::RangeInclusive;

use super::TextEdit;
use super::kit::*;
use super::spinner::{Spinner, steps_asked};

const LONGEST_NUMBER: usize = 20;

/// An integer of any type within a range, and what to report for a new one.
pub struct Bounded<'a, A> {
    pub value: i64,
    pub least: i64,
    pub most: i64,
    on_change: Handler<'a, i64, Option<A>>,
}

impl<'a, A> Bounded<'a, A> {
    pub fn new<T>(value: T, range: RangeInclusive<T>, on_change: impl Fn(T) -> A + 'a) -> Self
    where
        T: Copy + TryInto<i64> + TryFrom<i64>,
    {
        let wide = |number: T| number.try_into().unwrap_or(i64::MAX);
        let on_change = Box::new(move |number| T::try_from(number).ok().map(&on_change));
        // A converted or hand-edited fighter may hold more than a field offers. One step must not throw that away.
        let value = wide(value);
        Self { value, least: wide(*range.start()).min(value), most: wide(*range.end()).max(value), on_change }
    }

    /// Reports the nearest number in range, unless that is the present one.
    pub fn ask_for(&self, wanted: i64, report: &mut dyn FnMut(A)) {
        let allowed = wanted.min(self.most).max(self.least);
        if let Some(action) = (self.on_change)(allowed).filter(|_| allowed != self.value) {
            report(action);
        }
    }
}

pub struct NumberField<'a, A> {
    common: Common<'a>,
    number: Bounded<'a, A>,
    /// The value that is shown as 1.
    unit: i64,
    step: i64,
    signed: bool,
    has_arrows: bool,
    suffix: Text<'a>,
    colour: Option<Colour>,
}

impl<'a, A> NumberField<'a, A> {
    common_options!();

    /// For any type of integer.
    pub fn new<T: Copy + TryInto<i64> + TryFrom<i64>>(
        name: impl Into<Text<'a>>,
        value: T,
        range: RangeInclusive<T>,
        on_change: impl Fn(T) -> A + 'a,
    ) -> Self {
        Self {
            common: Common::new(name, Focusability::Tab),
            number: Bounded::new(value, range, on_change),
            unit: 1,
            step: 1,
            signed: false,
            has_arrows: true,
            suffix: Text::default(),
            colour: None,
        }
    }

    /// The value counts in `unit`ths: with 256, 640 shows as 2.5. The arrows step by a quarter, and a sign is shown
    /// if the range goes below zero.
    pub fn fixed_point(self, unit: u16) -> Self {
        let unit = i64::from(unit.max(1));
        Self { unit, step: (unit / 4).max(1), signed: self.number.least < 0, ..self }
    }

    /// How much an arrow changes the value.
    pub fn step(self, step: u32) -> Self {
        Self { step: step.max(1).into(), ..self }
    }

    pub fn suffix(self, suffix: impl Into<Text<'a>>) -> Self {
        Self { suffix: suffix.into(), ..self }
    }

    pub fn without_arrows(self) -> Self {
        Self { has_arrows: false, ..self }
    }

    pub fn colour(self, colour: Colour) -> Self {
        Self { colour: Some(colour), ..self }
    }

    /// With the fewest decimals that, typed in, give the same value.
    fn digits(&self) -> String {
        let value = self.number.value;
        let sign = if self.signed && value > 0 { "+" } else { "" };
        let mut candidates = (0..=5).map(|decimals| format!("{sign}{:.decimals$}", value as f64 / self.unit as f64));
        candidates.find(|text| self.parse(text) == Some(value)).unwrap_or_else(|| value.to_string())
    }

    fn parse(&self, text: &str) -> Option<i64> {
        let marks_thousands = self.unit == 1 && text.trim().split(',').skip(1).all(|group| group.len() == 3);
        let number: f64 = text.trim().replace(',', if marks_thousands { "" } else { "." }).parse().ok()?;
        number.is_finite().then(|| (number * self.unit as f64).round() as i64)
    }

    fn shown(&self, context: &mut Context) -> String {
        match &context.memory.edit {
            Some(edit) if edit.is_changed() => edit.text().to_owned(),
            _ => self.digits() + &self.suffix,
        }
    }

    /// Ends any typing, and returns the number that the field stands at.
    fn take_typed(&self, context: &mut Context) -> i64 {
        let typed = context.memory.edit.take_if(|edit| edit.is_changed());
        typed.and_then(|edit| self.parse(edit.text())).unwrap_or(self.number.value)
    }
}

impl<A> Widget<A> for NumberField<'_, A> {
    fn common(&self) -> &Common<'_> {
        &self.common
    }

    fn paint(&self, canvas: &mut Canvas, context: &mut Context) {
        let (spinner, enabled) = (Spinner::new(context.area, self.has_arrows), self.common.enabled);
        let Bounded { value, least, most, .. } = self.number;
        spinner.paint_arrows(canvas, context, [enabled && value > least, enabled && value < most]);
        let mut style = field_well(canvas, spinner.well, enabled, context.focused).centred();
        style.colour = self.colour.filter(|_| enabled).unwrap_or(style.colour);
        if context.focused {
            TextEdit::of(context.memory, &self.digits()).paint(canvas, spinner.well.inset(1), style);
        } else {
            canvas.text_in(&self.shown(context), spinner.well.inset(1), style);
        }
    }

    fn input(&self, input: Input, context: &mut Context, report: &mut dyn FnMut(A)) -> bool {
        let spinner = Spinner::new(context.area, self.has_arrows);
        if let Some(steps) = spinner.steps(input, context).or(steps_asked(input)) {
            let wanted = self.take_typed(context).saturating_add(steps.saturating_mul(self.step));
            self.number.ask_for(wanted, report);
            return true;
        }
        match input {
            Input::Commit => {
                if context.memory.edit.as_ref().is_some_and(TextEdit::is_changed) {
                    self.number.ask_for(self.take_typed(context), report);
                }
                false
            }
            // The first click selects the whole number, ready to be typed over.
            Input::Pointer(pointer) if !context.focused => {
                context.requests.take_focus = pointer.is_left(PointerKind::Up) && spinner.well.contains(pointer.start);
                false
            }
            Input::Pointer(pointer) if !spinner.well.contains(pointer.start) => false,
            Input::Text(typed) if !typed.is_ascii_digit() && !"+-.,".contains(typed) => true,
            _ if context.focused => {
                let edit = TextEdit::of(context.memory, &self.digits());
                edit.input(input, context.font, LONGEST_NUMBER) || edit.revert_on_escape(input)
            }
            _ => false,
        }
    }

    fn value(&self, context: &mut Context) -> String {
        self.shown(context)
    }

    fn parts(&self, context: &mut Context) -> Vec<NamedArea> {
        Spinner::new(context.area, self.has_arrows).parts()
    }
}
