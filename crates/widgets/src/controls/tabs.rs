//! A row of choices of which one is lit: tabs, or radio buttons.

use super::kit::*;

pub struct Tabs<'a, A> {
    common: Common<'a>,
    captions: Vec<Text<'a>>,
    helps: Vec<Text<'a>>,
    current: usize,
    on_title_bar: bool,
    on_select: Handler<'a, usize, A>,
}

impl<'a, A> Tabs<'a, A> {
    common_options!();

    pub fn new(
        name: impl Into<Text<'a>>,
        captions: impl IntoIterator<Item = impl Into<Text<'a>>>,
        current: usize,
        on_select: impl Fn(usize) -> A + 'a,
    ) -> Self {
        Self {
            common: Common::new(name, Focusability::Tab),
            captions: captions.into_iter().map(Into::into).collect(),
            helps: Vec::new(),
            current,
            on_title_bar: false,
            on_select: Box::new(on_select),
        }
    }

    /// Help for each choice.
    pub fn helps(self, helps: impl IntoIterator<Item = impl Into<Text<'a>>>) -> Self {
        Self { helps: helps.into_iter().map(Into::into).collect(), ..self }
    }

    /// White words on blue, in place of buttons.
    pub fn on_title_bar(self) -> Self {
        Self { on_title_bar: true, ..self }
    }

    /// Equal shares if every caption fits one; otherwise the spare room is shared.
    fn places(&self, context: &Context) -> Vec<Rect> {
        let (area, count) = (context.area, self.captions.len());
        let widths: Vec<i32> = self.captions.iter().map(|caption| context.font.width(caption, Face::Narrow)).collect();
        if widths.iter().all(|width| (width + 2 * PADDING) * count as i32 <= area.width) {
            return (0..count).map(|index| area.column(index, count)).collect();
        }
        let spare = rect(0, 0, area.width - widths.iter().sum::<i32>(), 0);
        let mut rest = area;
        widths
            .iter()
            .enumerate()
            .map(|(index, width)| rest.cut_left(width + spare.column(index, count).width))
            .collect()
    }

    fn index_at(&self, at: Point, context: &Context) -> Option<usize> {
        self.places(context).iter().position(|place| place.contains(at))
    }
}

impl<A> Widget<A> for Tabs<'_, A> {
    fn common(&self) -> &Common<'_> {
        &self.common
    }

    fn paint(&self, canvas: &mut Canvas, context: &mut Context) {
        for (index, (caption, place)) in self.captions.iter().zip(self.places(context)).enumerate() {
            let lit = index == self.current;
            let mut colour = ink(self.common.enabled);
            if self.on_title_bar {
                canvas.fill(place, if lit { Colour::FACE } else { Colour::TITLE });
                colour = if lit { colour } else { Colour::WHITE };
            } else {
                // Neighbours share an outline.
                let outline = Rect { width: place.width + 1, ..place }.intersection(context.area);
                canvas.button_face(outline, if lit { Colour::PALE } else { Colour::FACE }, lit);
            }
            canvas.text_in(caption, place, TextStyle::narrow(colour).centred());
            if lit && context.focused {
                canvas.dotted_frame(place.inset(i32::from(!self.on_title_bar)), Colour::BLACK);
            }
        }
    }

    fn input(&self, input: Input, context: &mut Context, report: &mut dyn FnMut(A)) -> bool {
        let count = self.captions.len();
        let chosen = match input {
            Input::Pointer(pointer) if pointer.is_left(PointerKind::Down) => self.index_at(pointer.at, context),
            Input::Pointer(pointer) => return pointer.kind == PointerKind::Hover && !self.helps.is_empty(),
            Input::Key(chord) if chord.is(Key::Left) => Some(stepped(self.current, -1, count)),
            Input::Key(chord) if chord.is(Key::Right) => Some(stepped(self.current, 1, count)),
            Input::Key(chord) if chord.is(Key::Space) => self.current.wrapping_add(1).checked_rem(count),
            _ => None,
        };
        if let Some(index) = chosen.filter(|&index| index != self.current && index < count) {
            report((self.on_select)(index));
        }
        chosen.is_some()
    }

    fn value(&self, _: &mut Context) -> String {
        self.captions.get(self.current).map(Text::to_string).unwrap_or_default()
    }

    fn parts(&self, context: &mut Context) -> Vec<NamedArea> {
        self.captions
            .iter()
            .zip(self.places(context))
            .map(|(caption, place)| NamedArea::new(&**caption, place))
            .collect()
    }

    fn detailed_help(&self, context: &mut Context) -> Option<String> {
        let index = context.hover.and_then(|at| self.index_at(at, context)).unwrap_or(self.current);
        self.helps.get(index).map(Text::to_string)
    }
}
