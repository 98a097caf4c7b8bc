//! A popup menu. `Button::menu` and `Area::menu` open one.

use super::kit::*;
use super::scroller::{BAR_WIDTH, Scroller};
use crate::controls::widget::Memory;

const ITEM_HEIGHT: i32 = 11;
const TICK_WIDTH: i32 = 11;
const HINT_GAP: i32 = 12;
const BORDER: i32 = 2;

#[derive(Clone)]
struct Item<'a, A> {
    caption: Text<'a>,
    hint: Text<'a>,
    help: Text<'a>,
    action: A,
    enabled: bool,
    checked: bool,
    /// A line runs above it.
    starts_group: bool,
}

/// `hint`, `help`, `enabled` and `checked` apply to the item added last.
#[derive(Clone)]
pub struct Menu<'a, A> {
    common: Common<'a>,
    items: Vec<Item<'a, A>>,
    separator_due: bool,
}

impl<A> Default for Menu<'_, A> {
    fn default() -> Self {
        Self { common: Common::new("Menu", Focusability::MouseOnly), items: Vec::new(), separator_due: false }
    }
}

impl<'a, A: Clone + 'a> Menu<'a, A> {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn item(mut self, caption: impl Into<Text<'a>>, action: A) -> Self {
        let (caption, hint, help) = (caption.into(), Text::default(), Text::default());
        let starts_group = std::mem::take(&mut self.separator_due);
        self.items.push(Item { caption, hint, help, action, enabled: true, checked: false, starts_group });
        self
    }

    pub fn separator(self) -> Self {
        Self { separator_due: !self.items.is_empty(), ..self }
    }

    /// The name of the key that does the same.
    pub fn hint(self, hint: impl Into<Text<'a>>) -> Self {
        self.amend(|item| item.hint = hint.into())
    }

    pub fn help(self, help: impl Into<Text<'a>>) -> Self {
        self.amend(|item| item.help = help.into())
    }

    pub fn enabled(self, enabled: bool) -> Self {
        self.amend(|item| item.enabled = enabled)
    }

    pub fn checked(self, checked: bool) -> Self {
        self.amend(|item| item.checked = checked)
    }

    fn amend(mut self, change: impl FnOnce(&mut Item<'a, A>)) -> Self {
        self.items.last_mut().map(change);
        self
    }

    /// Opens under or over `owner`. An empty menu does not open.
    pub(super) fn popup(self, owner: Rect, anchor: Anchor) -> Option<Popup<'a, A>> {
        let text_width = |text: &str| anchor.font.width(text, Face::Narrow);
        let item_width = |item: &Item<A>| text_width(&item.caption) + HINT_GAP + text_width(&item.hint);
        let mut width = self.items.iter().map(item_width).max()? + TICK_WIDTH + PADDING + 2 * BORDER;
        let page = ((anchor.screen.height - 2 * BORDER) / ITEM_HEIGHT).max(1) as usize;
        if self.items.len() > page {
            width += BAR_WIDTH;
        }
        let height = self.items.len().min(page) as i32 * ITEM_HEIGHT + 2 * BORDER;
        Some(Popup { area: beside(owner, width, height, anchor.screen), widget: Box::new(self) })
    }

    fn scroller(&self, area: Rect) -> Scroller {
        Scroller::new(area.inset(BORDER), self.items.len(), ITEM_HEIGHT)
    }

    /// The next enabled item that passes a test, going round from the cursor.
    fn next(&self, cursor: Option<usize>, forwards: bool, test: impl Fn(&Item<A>) -> bool) -> Option<usize> {
        let count = self.items.len();
        let start = cursor.unwrap_or(if forwards { count - 1 } else { 0 });
        let mut round = (1..=count).map(|step| (start + if forwards { step } else { count - step }) % count);
        round.find(|&index| self.items[index].enabled && test(&self.items[index]))
    }

    fn choose(&self, context: &mut Context, report: &mut dyn FnMut(A)) {
        if let Some(item) = context.memory.cursor.and_then(|index| self.items.get(index)).filter(|item| item.enabled) {
            context.requests.close_popup = true;
            report(item.action.clone());
        }
    }
}

/// A place under `owner` if there is room, else over it, and in any case on the screen.
pub(super) fn beside(owner: Rect, width: i32, height: i32, screen: Rect) -> Rect {
    let fits_only_over = owner.bottom().saturating_add(height) > screen.bottom() && owner.y >= height;
    rect(owner.x, if fits_only_over { owner.y - height } else { owner.bottom() }, width, height).kept_inside(screen)
}

/// Whether this ends a click or a drag on a popup, rather than the click that opened it.
pub(super) fn releases_in_popup(pointer: Pointer, memory: &mut Memory) -> bool {
    let travel = if pointer.kind == PointerKind::Hover { pointer.at.distance(pointer.previous) } else { 0 };
    memory.travel = memory.travel.saturating_add(travel);
    memory.armed |= pointer.kind == PointerKind::Down || memory.travel > ITEM_HEIGHT / 2;
    pointer.kind == PointerKind::Up && memory.armed
}

impl<'a, A: Clone + 'a> Widget<A> for Menu<'a, A> {
    fn common(&self) -> &Common<'_> {
        &self.common
    }

    fn paint(&self, canvas: &mut Canvas, context: &mut Context) {
        canvas.darken(context.area.offset(3, 3));
        canvas.button_face(context.area, Colour::FACE, false);
        let scroller = self.scroller(context.area);
        for index in scroller.visible(context.memory) {
            let (item, mut place) = (&self.items[index], scroller.place(index, context.memory));
            let lit = item.enabled && context.memory.cursor == Some(index);
            if lit {
                canvas.fill(place, Colour::SELECTED);
            } else if item.starts_group {
                canvas.fill(Rect { height: 1, ..place }, Colour::SHADOW);
            }
            let (colour, hint_colour) = match (lit, item.enabled) {
                (true, _) => (Colour::WHITE, Colour::YELLOW),
                (false, true) => (Colour::TEXT, Colour::RED),
                (false, false) => (Colour::DISABLED, Colour::DISABLED),
            };
            let margin = place.cut_left(TICK_WIDTH);
            if item.checked {
                canvas.icon_centred(icons::TICK, margin, colour);
            }
            place.cut_right(PADDING);
            place.cut_right(canvas.text_in(&item.hint, place, TextStyle::narrow(hint_colour).right()).width);
            canvas.text_in(&item.caption, place, TextStyle::narrow(colour).elided());
        }
        scroller.paint(canvas, context.memory);
    }

    fn input(&self, input: Input, context: &mut Context, report: &mut dyn FnMut(A)) -> bool {
        let scroller = self.scroller(context.area);
        if scroller.input(input, context) {
            return true;
        }
        let cursor = context.memory.cursor;
        let moved_to = match input {
            Input::Pointer(pointer) => {
                context.memory.cursor = scroller.row_at(pointer.at, context.memory);
                if releases_in_popup(pointer, context.memory) {
                    self.choose(context, report);
                }
                None
            }
            Input::Key(Chord { key: Key::Enter | Key::Space, .. }) => {
                self.choose(context, report);
                None
            }
            Input::Key(Chord { key: key @ (Key::Down | Key::Up), .. }) => self.next(cursor, key == Key::Down, |_| true),
            Input::Key(Chord { key: key @ (Key::Home | Key::End), .. }) => self.next(None, key == Key::Home, |_| true),
            Input::Key(chord) if chord.types_text() => {
                let typed = |letter: char| Some(letter.to_ascii_lowercase()) == chord.key.text();
                self.next(cursor, true, |item| item.caption.starts_with(typed))
            }
            _ => None,
        };
        if let Some(index) = moved_to {
            context.memory.cursor = Some(index);
            scroller.reveal(index, context.memory);
        }
        true
    }

    /// The captions of the checked items.
    fn value(&self, _: &mut Context) -> String {
        self.items.iter().filter(|item| item.checked).map(|item| &*item.caption).collect::<Vec<_>>().join("\n")
    }

    fn parts(&self, context: &mut Context) -> Vec<NamedArea> {
        let scroller = self.scroller(context.area);
        let part = |index: usize| {
            let item = &self.items[index];
            NamedArea { enabled: item.enabled, ..NamedArea::new(&*item.caption, scroller.place(index, context.memory)) }
        };
        scroller.visible(context.memory).map(part).collect()
    }

    fn detailed_help(&self, context: &mut Context) -> Option<String> {
        Some(self.items.get(context.memory.cursor?)?.help.to_string()).filter(|help| !help.is_empty())
    }
}
