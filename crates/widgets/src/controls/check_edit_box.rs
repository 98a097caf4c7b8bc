//! A well with a space for each of a few letters. A click on a space makes its letter appear or disappear.

use super::kit::*;

pub struct CheckEditBox<'a, A> {
    common: Common<'a>,
    spaces: Vec<(Text<'a>, bool)>,
    on_change: Box<dyn Fn(usize, bool) -> A + 'a>,
}

impl<'a, A> CheckEditBox<'a, A> {
    common_options!();

    /// Each space has a caption and is on or off. `on_change` gets a space's index and its new state.
    pub fn new(
        name: impl Into<Text<'a>>,
        spaces: impl IntoIterator<Item = (impl Into<Text<'a>>, bool)>,
        on_change: impl Fn(usize, bool) -> A + 'a,
    ) -> Self {
        let spaces = spaces.into_iter().map(|(caption, on)| (caption.into(), on)).collect();
        Self { common: Common::new(name, Focusability::Tab), spaces, on_change: Box::new(on_change) }
    }

    fn place(&self, index: usize, context: &Context) -> Rect {
        context.area.inset(1).column(index, self.spaces.len())
    }
}

impl<A> Widget<A> for CheckEditBox<'_, A> {
    fn common(&self) -> &Common<'_> {
        &self.common
    }

    fn paint(&self, canvas: &mut Canvas, context: &mut Context) {
        let lit = field_well(canvas, context.area, self.common.enabled, context.focused).colour;
        let unlit = if self.common.enabled { Colour::STEEL } else { Colour::MID_GREY };
        for (index, (caption, on)) in self.spaces.iter().enumerate() {
            let place = self.place(index, context);
            let pointed = context.hover.is_some_and(|at| place.contains(at)) && self.common.enabled;
            if pointed || context.focused && context.memory.cursor.unwrap_or(0) == index {
                canvas.fill(place, Colour::SELECTED);
            }
            let style = if *on { TextStyle::bold(lit) } else { TextStyle::narrow(unlit) };
            canvas.text_in(caption, place, style.centred());
        }
    }

    fn input(&self, input: Input, context: &mut Context, report: &mut dyn FnMut(A)) -> bool {
        let (count, cursor) = (self.spaces.len(), context.memory.cursor.unwrap_or(0));
        let toggled = match input {
            Input::Pointer(pointer) if pointer.is_left(PointerKind::Down) => {
                (0..count).find(|&index| self.place(index, context).contains(pointer.at))
            }
            Input::Pointer(pointer) => return pointer.kind == PointerKind::Hover,
            Input::Key(chord) if chord.is(Key::Left) || chord.is(Key::Right) => {
                context.memory.cursor = Some(stepped(cursor, if chord.is(Key::Left) { -1 } else { 1 }, count));
                return true;
            }
            Input::Key(chord) if chord.is(Key::Space) => Some(cursor),
            Input::Key(chord) if chord.types_text() => {
                let names = |letter: char| Some(letter.to_ascii_lowercase()) == chord.key.text();
                self.spaces.iter().position(|(caption, _)| caption.starts_with(names))
            }
            _ => None,
        };
        let Some((index, (_, on))) = toggled.and_then(|index| Some((index, self.spaces.get(index)?))) else {
            return false;
        };
        context.memory.cursor = Some(index);
        report((self.on_change)(index, !on));
        true
    }

    fn value(&self, _: &mut Context) -> String {
        self.spaces.iter().filter(|(_, on)| *on).map(|(caption, _)| &**caption).collect()
    }

    fn parts(&self, context: &mut Context) -> Vec<NamedArea> {
        let part =
            |(index, (caption, _)): (usize, &(Text, bool))| NamedArea::new(&**caption, self.place(index, context));
        self.spaces.iter().enumerate().map(part).collect()
    }
}
