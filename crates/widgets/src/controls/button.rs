//! A push button. It reports on release, or while held if it repeats.

use super::Menu;
use super::kit::*;

/// Between a button's hint, icon and caption.
const GAP: i32 = 2;

enum Effect<'a, A> {
    Report(A),
    Open(Menu<'a, A>),
}

pub struct Button<'a, A> {
    common: Common<'a>,
    caption: Text<'a>,
    hint: Text<'a>,
    icon: Option<Icon>,
    effect: Effect<'a, A>,
    style: TextStyle,
    toggled: Option<bool>,
    repeats: bool,
    flat: bool,
}

impl<'a, A> Button<'a, A> {
    common_options!();

    pub fn new(caption: impl Into<Text<'a>>, action: A) -> Self {
        Self::with_effect(caption.into(), Effect::Report(action))
    }

    /// Shows only the icon.
    pub fn icon(name: impl Into<Text<'a>>, icon: Icon, action: A) -> Self {
        Self::new("", action).named(name).with_icon(icon)
    }

    /// Drops a menu down.
    pub fn menu(caption: impl Into<Text<'a>>, menu: Menu<'a, A>) -> Self {
        Self::with_effect(caption.into(), Effect::Open(menu))
    }

    fn with_effect(caption: Text<'a>, effect: Effect<'a, A>) -> Self {
        Self {
            common: Common::new(caption.clone(), Focusability::Tab),
            caption,
            hint: Text::default(),
            icon: None,
            effect,
            style: TextStyle::narrow(Colour::TEXT),
            toggled: None,
            repeats: false,
            flat: false,
        }
    }

    pub fn caption_width(&self, font: &crate::Font) -> i32 {
        font.width(&self.caption, self.style.face)
    }

    /// Shows an icon before the caption.
    pub fn with_icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// Shows a key's name before the caption. See also `shortcut`.
    pub fn hint(self, hint: impl Into<Text<'a>>) -> Self {
        Self { hint: hint.into(), ..self }
    }

    /// A key that presses it, unless the control in focus wants that key.
    pub fn shortcut(mut self, chord: impl Into<Chord>) -> Self {
        self.common.shortcuts.push(chord.into());
        self
    }

    /// Enter presses it, and it stands out.
    pub fn default(self) -> Self {
        self.shortcut(Key::Enter)
    }

    /// Esc presses it.
    pub fn cancel(self) -> Self {
        self.shortcut(Key::Escape)
    }

    /// Shows it lit and sunken while `on`.
    pub fn toggled(self, on: bool) -> Self {
        Self { toggled: Some(on), ..self }
    }

    /// Reports at the press, and again and again while held.
    pub fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }

    pub fn bold(mut self) -> Self {
        self.style.face = Face::Bold;
        self
    }

    /// The colour of the caption and icon.
    pub fn colour(mut self, colour: Colour) -> Self {
        self.style.colour = colour;
        self
    }

    /// Only the caption, in this colour, as for a link on a title bar.
    pub fn flat(self, colour: Colour) -> Self {
        Self { flat: true, ..self.colour(colour) }
    }

    /// Leaves it out of the Tab order, when a key does its job.
    pub fn mouse_only(mut self) -> Self {
        self.common.focusability = Focusability::MouseOnly;
        self
    }

    fn paint_face(&self, canvas: &mut Canvas, context: &Context, pressed: bool) {
        let area = context.area;
        let face = match self.toggled {
            Some(true) => Colour::PALE,
            _ if context.hover.is_some() && self.common.enabled => Colour::SILVER,
            _ => Colour::FACE,
        };
        canvas.button_face(area, face, pressed || self.toggled == Some(true));
        if self.common.enabled && self.common.shortcuts.contains(&Key::Enter.into()) {
            canvas.frame(area, Colour::BLUE);
        }
    }

    fn paint_content(&self, canvas: &mut Canvas, room: Rect, style: TextStyle) {
        let font = canvas.font();
        let hint_width = if self.hint.is_empty() { 0 } else { font.width(&self.hint, Face::Narrow) + GAP };
        let icon_width = self.icon.map_or(0, |icon| icon.size().width);
        let gap = if self.icon.is_some() && !self.caption.is_empty() { GAP + 1 } else { 0 };
        let width = hint_width + icon_width + gap + (font.width(&self.caption, style.face) - 1).max(0);
        let mut rest = room.centred(width.min(room.width), room.height);
        let hint_colour = if self.common.enabled { Colour::RED } else { style.colour };
        canvas.text_in(&self.hint, rest.cut_left(hint_width), TextStyle::narrow(hint_colour).elided());
        if let Some(icon) = self.icon {
            canvas.icon_centred(icon, rest.cut_left(icon_width), style.colour);
            rest.cut_left(gap);
        }
        if !self.caption.is_empty() {
            canvas.text_in(&self.caption, rest, style);
        }
    }
}

impl<A: Clone> Widget<A> for Button<'_, A> {
    fn common(&self) -> &Common<'_> {
        &self.common
    }

    fn paint(&self, canvas: &mut Canvas, context: &mut Context) {
        let pressed = context.popup_open || context.memory.held.is_some() && context.hover.is_some();
        let colour = match (self.common.enabled, self.flat) {
            (false, _) => Colour::DISABLED,
            (true, true) if context.hover.is_some() || self.toggled == Some(true) => Colour::WHITE,
            _ => self.style.colour,
        };
        let border = if self.flat { 0 } else { 1 };
        if !self.flat {
            self.paint_face(canvas, context, pressed);
        }
        let shift = i32::from(pressed);
        self.paint_content(
            canvas,
            context.area.inset_by(2 * border, 0).offset(shift, shift),
            self.style.coloured(colour),
        );
        if context.focused {
            canvas.dotted_frame(context.area.inset(border), if self.flat { colour } else { Colour::BLACK });
        }
    }

    fn input(&self, input: Input, context: &mut Context, report: &mut dyn FnMut(A)) -> bool {
        let acts_at_press = self.repeats || matches!(self.effect, Effect::Open(_));
        let completes_click = clicked(input, context);
        let fires = match input {
            Input::Pointer(pointer) if acts_at_press => pointer.is_left(PointerKind::Down),
            Input::Repeat(at) => context.area.contains(at),
            Input::Key(chord) if chord.is(Key::Enter) => true,
            _ => completes_click,
        };
        context.requests.repeat = fires && self.repeats;
        match &self.effect {
            Effect::Report(action) if fires => report(action.clone()),
            Effect::Open(_) if fires => context.requests.open_popup = Some(context.area.origin()),
            _ => {}
        }
        fires
    }

    fn value(&self, _: &mut Context) -> String {
        self.toggled.map_or_else(|| self.caption.to_string(), on_or_off)
    }

    fn popup(&self, anchor: Anchor) -> Option<Popup<'_, A>> {
        let Effect::Open(menu) = &self.effect else { return None };
        menu.clone().popup(anchor.owner, anchor)
    }
}
