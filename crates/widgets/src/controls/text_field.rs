//! One line of editable text. It reports every change, all in one gesture, unless told to wait.

use super::TextEdit;
use super::kit::*;

const DEFAULT_LONGEST: usize = 4096;

pub struct TextField<'a, A> {
    common: Common<'a>,
    text: Text<'a>,
    placeholder: Text<'a>,
    longest: usize,
    waits: bool,
    shows_end: bool,
    on_change: Handler<'a, String, A>,
    on_enter: Option<A>,
}

impl<'a, A> TextField<'a, A> {
    common_options!();

    pub fn new(name: impl Into<Text<'a>>, text: impl Into<Text<'a>>, on_change: impl Fn(String) -> A + 'a) -> Self {
        Self {
            common: Common::new(name, Focusability::Tab),
            text: text.into(),
            placeholder: Text::default(),
            longest: DEFAULT_LONGEST,
            waits: false,
            shows_end: false,
            on_change: Box::new(on_change),
            on_enter: None,
        }
    }

    /// Shown dimly while the field is empty.
    pub fn placeholder(self, placeholder: impl Into<Text<'a>>) -> Self {
        Self { placeholder: placeholder.into(), ..self }
    }

    /// The most characters that can be typed.
    pub fn longest(self, longest: usize) -> Self {
        Self { longest, ..self }
    }

    /// Reports only on Enter, or when something else is about to act. Esc takes the typing back.
    pub fn when_done(self) -> Self {
        Self { waits: true, ..self }
    }

    /// When the text is too long, shows its end, as suits a path.
    pub fn showing_end(self) -> Self {
        Self { shows_end: true, ..self }
    }

    /// Reported for Enter, in place of the default button's action.
    pub fn on_enter(self, action: A) -> Self {
        Self { on_enter: Some(action), ..self }
    }

    fn commit(&self, context: &mut Context, report: &mut dyn FnMut(A)) {
        if let Some(edit) = context.memory.edit.take_if(|edit| self.waits && edit.is_changed()) {
            report((self.on_change)(edit.text().to_owned()));
        }
    }
}

impl<A: Clone> Widget<A> for TextField<'_, A> {
    fn common(&self) -> &Common<'_> {
        &self.common
    }

    fn paint(&self, canvas: &mut Canvas, context: &mut Context) {
        let style = field_well(canvas, context.area, self.common.enabled, context.focused);
        let room = context.area.inset_by(PADDING, 0);
        if self.value(context).is_empty() {
            canvas.text_in(&self.placeholder, room, style.coloured(Colour::STEEL));
        }
        if context.focused {
            TextEdit::of(context.memory, &self.text).paint(canvas, context.area.inset(1), style);
        } else if self.shows_end {
            canvas.text_in(&context.font.shortened_at_start(&self.text, style.face, room.width), room, style);
        } else {
            canvas.text_in(&self.text, room, style);
        }
    }

    fn input(&self, input: Input, context: &mut Context, report: &mut dyn FnMut(A)) -> bool {
        match (input, &self.on_enter) {
            (Input::Pointer(pointer), _) if pointer.is_left(PointerKind::Down) => context.requests.take_focus = true,
            _ if !context.focused => return false,
            (Input::Commit, _) => {
                self.commit(context, report);
                return false;
            }
            (Input::Key(chord), Some(action)) if chord.is(Key::Enter) => {
                self.commit(context, report);
                report(action.clone());
                return true;
            }
            _ => {}
        }
        let edit = TextEdit::of(context.memory, &self.text);
        let before = edit.text().to_owned();
        let handled = edit.input(input, context.font, self.longest) || self.waits && edit.revert_on_escape(input);
        if !self.waits && edit.text() != before {
            edit.await_echo();
            context.gesture = edit.gesture;
            report((self.on_change)(edit.text().to_owned()));
        }
        handled
    }

    fn value(&self, context: &mut Context) -> String {
        if context.focused { TextEdit::of(context.memory, &self.text).text().to_owned() } else { self.text.to_string() }
    }
}
