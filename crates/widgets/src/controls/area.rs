//! A region that a screen paints and interprets for itself.

use super::Menu;
use super::kit::*;

/// What an area may want to show about the mouse and keyboard.
#[derive(Clone, Copy, Debug)]
pub struct AreaState {
    pub focused: bool,
    /// Where the mouse is, if over the area.
    pub hover: Option<Point>,
}

type Painter<'a> = Box<dyn Fn(&mut Canvas, Rect, AreaState) + 'a>;
type AtPoint<'a, T> = Box<dyn Fn(Rect, Point) -> Option<T> + 'a>;

/// Its closures get its place, and positions, on the screen. Other controls may lie on top of it.
pub struct Area<'a, A> {
    common: Common<'a>,
    paint: Painter<'a>,
    follows_mouse: bool,
    value: Text<'a>,
    on_pointer: Option<Handler<'a, Pointer, Option<A>>>,
    on_key: Option<Handler<'a, Chord, Option<A>>>,
    help_at: Option<AtPoint<'a, String>>,
    menu: Option<AtPoint<'a, Menu<'a, A>>>,
    parts: Option<Handler<'a, Rect, Vec<(String, Rect)>>>,
}

impl<'a, A> Area<'a, A> {
    common_options!();

    /// Painting is clipped to the area.
    pub fn new(name: impl Into<Text<'a>>, paint: impl Fn(&mut Canvas, Rect) + 'a) -> Self {
        Self { follows_mouse: false, ..Self::with_state(name, move |canvas, area, _| paint(canvas, area)) }
    }

    /// For an area that shows hover or focus in its own way. It is repainted as the mouse moves over it.
    pub fn with_state(name: impl Into<Text<'a>>, paint: impl Fn(&mut Canvas, Rect, AreaState) + 'a) -> Self {
        Self {
            common: Common { backdrop: true, ..Common::new(name, Focusability::Passive) },
            paint: Box::new(paint),
            follows_mouse: true,
            value: Text::default(),
            on_pointer: None,
            on_key: None,
            help_at: None,
            menu: None,
            parts: None,
        }
    }

    /// Hears of presses, drags, releases, hovering and the wheel, with any button.
    pub fn on_pointer(self, action: impl Fn(Pointer) -> Option<A> + 'a) -> Self {
        Self { on_pointer: Some(Box::new(action)), ..self }.focusable(Focusability::MouseOnly)
    }

    /// Puts it in the Tab order. Keys that give no action go on to the screen.
    pub fn on_key(self, action: impl Fn(Chord) -> Option<A> + 'a) -> Self {
        Self { on_key: Some(Box::new(action)), ..self }.focusable(Focusability::Tab)
    }

    /// A right click opens the menu for that point, if there is one. So does the Menu key, for the middle.
    pub fn menu(self, menu: impl Fn(Rect, Point) -> Option<Menu<'a, A>> + 'a) -> Self {
        Self { menu: Some(Box::new(menu)), ..self }.focusable(Focusability::MouseOnly)
    }

    /// Help that depends on where the mouse is.
    pub fn help_at(self, help: impl Fn(Rect, Point) -> Option<String> + 'a) -> Self {
        Self { help_at: Some(Box::new(help)), ..self }.focusable(Focusability::MouseOnly)
    }

    /// Names the things in it, so that tests can click them.
    pub fn parts(self, parts: impl Fn(Rect) -> Vec<(String, Rect)> + 'a) -> Self {
        Self { parts: Some(Box::new(parts)), ..self }
    }

    /// What it shows, in words, for tests.
    pub fn value(self, value: impl Into<Text<'a>>) -> Self {
        Self { value: value.into(), ..self }
    }

    fn focusable(mut self, least: Focusability) -> Self {
        self.common.focusability = self.common.focusability.max(least);
        self
    }
}

impl<A: Clone> Widget<A> for Area<'_, A> {
    fn common(&self) -> &Common<'_> {
        &self.common
    }

    fn paint(&self, canvas: &mut Canvas, context: &mut Context) {
        (self.paint)(canvas, context.area, AreaState { focused: context.focused, hover: context.hover });
        if context.focused && context.keyboard_leads && !self.follows_mouse {
            canvas.dotted_frame(context.area, Colour::LIGHT_CYAN);
        }
    }

    fn input(&self, input: Input, context: &mut Context, report: &mut dyn FnMut(A)) -> bool {
        let (action, menu_point) = match input {
            Input::Pointer(pointer) => (
                self.on_pointer.as_ref().and_then(|hear| hear(pointer)),
                pointer.is_right_click().then_some(pointer.at),
            ),
            Input::Key(chord) => {
                (self.on_key.as_ref().and_then(|hear| hear(chord)), chord.is(Key::Menu).then(|| context.area.centre()))
            }
            _ => (None, None),
        };
        let has_menu = |&at: &Point| self.menu.as_ref().is_some_and(|menu| menu(context.area, at).is_some());
        context.requests.open_popup = menu_point.filter(has_menu);
        let hovered = matches!(input, Input::Pointer(Pointer { kind: PointerKind::Hover, .. }));
        action.map(report).is_some()
            || context.requests.open_popup.is_some()
            || hovered && (self.follows_mouse || self.help_at.is_some())
    }

    fn value(&self, _: &mut Context) -> String {
        self.value.to_string()
    }

    fn parts(&self, context: &mut Context) -> Vec<NamedArea> {
        self.parts.iter().flat_map(|parts| parts(context.area)).map(|(name, area)| NamedArea::new(name, area)).collect()
    }

    fn detailed_help(&self, context: &mut Context) -> Option<String> {
        self.help_at.as_ref()?(context.area, context.hover?)
    }

    fn popup(&self, anchor: Anchor) -> Option<Popup<'_, A>> {
        self.menu.as_ref()?(anchor.owner, anchor.at)?.popup(rect(anchor.at.x, anchor.at.y, 0, 0), anchor)
    }
}
