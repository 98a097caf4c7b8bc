//! One item out of many: the selectbox, with an arrow at each side, and the combobox. Both drop down a list.

use super::Row;
use super::drop_down::DropDown;
use super::kit::*;
use super::spinner::{Spinner, steps_asked};

const DROP_BUTTON_WIDTH: i32 = 12;

pub type SelectBox<'a, A> = Choice<'a, A, true>;
pub type ComboBox<'a, A> = Choice<'a, A, false>;

pub struct Items<'a, A> {
    pub count: usize,
    pub current: Option<usize>,
    pub row: Handler<'a, usize, Row<'a>>,
    pub on_select: Handler<'a, usize, A>,
}

pub struct Choice<'a, A, const ARROWS: bool> {
    common: Common<'a>,
    items: Items<'a, A>,
    placeholder: Text<'a>,
}

impl<'a, A, const ARROWS: bool> Choice<'a, A, ARROWS> {
    common_options!();

    /// `current` is an index or an `Option` of one. `row` gives a `Row`, a `String` or a `&str`.
    pub fn new<R: Into<Row<'a>>>(
        name: impl Into<Text<'a>>,
        count: usize,
        current: impl Into<Option<usize>>,
        row: impl Fn(usize) -> R + 'a,
        on_select: impl Fn(usize) -> A + 'a,
    ) -> Self {
        let current = current.into().filter(|&index| index < count);
        let items =
            Items { count, current, row: Box::new(move |index| row(index).into()), on_select: Box::new(on_select) };
        Self { common: Common::new(name, Focusability::Tab), items, placeholder: Text::default() }
    }

    /// Shown while no item is current.
    pub fn placeholder(self, placeholder: impl Into<Text<'a>>) -> Self {
        Self { placeholder: placeholder.into(), ..self }
    }

    fn shown(&self) -> Row<'a> {
        self.items.current.map_or_else(|| Row::new(self.placeholder.clone()).colour(Colour::STEEL), &self.items.row)
    }
}

impl<A, const ARROWS: bool> Widget<A> for Choice<'_, A, ARROWS> {
    fn common(&self) -> &Common<'_> {
        &self.common
    }

    fn paint(&self, canvas: &mut Canvas, context: &mut Context) {
        let (spinner, enabled) = (Spinner::new(context.area, ARROWS), self.common.enabled);
        let Items { count, current, .. } = self.items;
        let more = [current.is_some_and(|index| index > 0), current.map_or(0, |index| index + 1) < count];
        spinner.paint_arrows(canvas, context, more.map(|more| more && enabled));
        let mut well = spinner.well;
        if !ARROWS {
            icon_button(canvas, well.cut_right(DROP_BUTTON_WIDTH), icons::DOWN, enabled, context.popup_open);
        }
        let style = field_well(canvas, well, enabled, context.focused);
        let shown = if enabled { self.shown() } else { self.shown().colour(style.colour) };
        shown.paint_text(canvas, well.inset_by(PADDING, 0), if ARROWS { style.centred() } else { style });
    }

    fn input(&self, input: Input, context: &mut Context, report: &mut dyn FnMut(A)) -> bool {
        let steps = match input {
            Input::Key(chord) if ARROWS && chord.is(Key::Left) => Some(-1),
            Input::Key(chord) if ARROWS && chord.is(Key::Right) => Some(1),
            Input::Key(chord) if chord.modifiers.alt() => None,
            _ => Spinner::new(context.area, ARROWS).steps(input, context).or(steps_asked(input).map(|up| -up)),
        };
        if let Some(steps) = steps {
            let Items { count, current, on_select, .. } = &self.items;
            let index = current.map_or(0, |index| stepped(index, steps as isize, *count));
            if Some(index) != *current && index < *count {
                report(on_select(index));
            }
            return true;
        }
        let opens = match input {
            Input::Pointer(pointer) => pointer.is_left(PointerKind::Down),
            // The text that follows the key goes to the list, and starts its filter.
            Input::Key(chord) => chord.types_text() || chord.matches(Chord::alt(Key::Down)),
            _ => false,
        };
        context.requests.open_popup = opens.then_some(context.area.origin());
        opens
    }

    fn value(&self, _: &mut Context) -> String {
        self.shown().text().to_owned()
    }

    fn parts(&self, context: &mut Context) -> Vec<NamedArea> {
        Spinner::new(context.area, ARROWS).parts()
    }

    fn popup(&self, anchor: Anchor) -> Option<Popup<'_, A>> {
        Some(DropDown::popup(&self.common.name, &self.items, anchor))
    }
}
