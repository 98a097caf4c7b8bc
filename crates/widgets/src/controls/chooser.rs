//! Choosing among numbered items by mouse and keys: a list or a grid.

use std::collections::BTreeSet;

use super::kit::*;
use super::scroller::Scroller;
use crate::Modifiers;
use crate::controls::widget::Memory;

/// A pause this long starts a new type-ahead search.
const TYPE_AHEAD_MS: u64 = 1000;

/// Several items of a list or grid. The app keeps it, and replaces it when the control reports another.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    items: BTreeSet<usize>,
    cursor: Option<usize>,
    /// Where a range chosen with Shift starts.
    anchor: usize,
}

impl Selection {
    pub fn one(index: usize) -> Self {
        Self::from_iter([index])
    }

    /// The item that was touched last.
    pub fn cursor(&self) -> Option<usize> {
        self.cursor
    }

    pub fn contains(&self, index: usize) -> bool {
        self.items.contains(&index)
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// In rising order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = usize> + '_ {
        self.items.iter().copied()
    }

    /// After a click on an item: Ctrl adds or removes it, and Shift takes a range.
    pub fn after_click(&self, index: usize, modifiers: Modifiers) -> Self {
        let mut items = if modifiers.ctrl() { self.items.clone() } else { BTreeSet::new() };
        let anchor = if modifiers.shift() && self.cursor.is_some() { self.anchor } else { index };
        if modifiers.shift() || !items.remove(&index) {
            items.extend(anchor.min(index)..=anchor.max(index));
        }
        Self { items, cursor: Some(index), anchor }
    }
}

impl FromIterator<usize> for Selection {
    fn from_iter<I: IntoIterator<Item = usize>>(items: I) -> Self {
        let items: BTreeSet<usize> = items.into_iter().collect();
        Self { cursor: items.first().copied(), anchor: items.first().copied().unwrap_or(0), items }
    }
}

enum Mode<'a, A> {
    Viewing,
    Single(Option<usize>, Handler<'a, usize, A>),
    Multiple(&'a Selection, Handler<'a, Selection, A>),
}

/// How the items of a chooser look.
pub trait Look {
    fn layout(&self, inside: Rect, count: usize) -> Layout;

    /// For type-ahead and tests.
    fn caption(&self, index: usize) -> String;

    fn paint(&self, canvas: &mut Canvas, place: Rect, index: usize, selected: bool, pointed: bool);

    /// `general` is the help of the whole control.
    fn help(&self, pointed: Option<usize>, cursor: Option<usize>, general: &str) -> Option<String>;
}

pub struct Chooser<'a, A, L> {
    common: Common<'a>,
    pub(super) look: L,
    count: usize,
    mode: Mode<'a, A>,
    placeholder: Text<'a>,
    on_activate: Option<Handler<'a, usize, A>>,
    on_click: Option<Handler<'a, usize, A>>,
    on_sweep: Option<Handler<'a, (usize, usize), A>>,
}

/// Items in rows of `columns`.
pub struct Layout {
    pub scroller: Scroller,
    pub columns: usize,
}

impl<'a, A, L: Look> Chooser<'a, A, L> {
    common_options!();

    pub(super) fn with_look(name: impl Into<Text<'a>>, count: usize, look: L) -> Self {
        let (common, placeholder) = (Common::new(name, Focusability::TabOrClick), Text::default());
        Self {
            common,
            look,
            count,
            mode: Mode::Viewing,
            placeholder,
            on_activate: None,
            on_click: None,
            on_sweep: None,
        }
    }

    /// Shown while there are no items.
    pub fn placeholder(self, placeholder: impl Into<Text<'a>>) -> Self {
        Self { placeholder: placeholder.into(), ..self }
    }

    /// One item at a time is selected.
    pub fn selected(self, index: Option<usize>, on_select: impl Fn(usize) -> A + 'a) -> Self {
        Self { mode: Mode::Single(index, Box::new(on_select)), ..self }
    }

    /// Several are, with Ctrl, Shift and Ctrl+A.
    pub fn multiple(self, chosen: &'a Selection, on_change: impl Fn(Selection) -> A + 'a) -> Self {
        Self { mode: Mode::Multiple(chosen, Box::new(on_change)), ..self }
    }

    /// Reported for a double click, or Enter.
    pub fn on_activate(self, action: impl Fn(usize) -> A + 'a) -> Self {
        Self { on_activate: Some(Box::new(action)), ..self }
    }

    /// Reported when a click on an item ends, selected already or not.
    pub fn on_click(self, action: impl Fn(usize) -> A + 'a) -> Self {
        Self { on_click: Some(Box::new(action)), ..self }
    }

    /// A drag selects the items that it spans. This is reported when it ends, with the first and the last.
    pub fn on_sweep(self, action: impl Fn((usize, usize)) -> A + 'a) -> Self {
        Self { on_sweep: Some(Box::new(action)), ..self }
    }

    /// Up, Down, PgUp and PgDn move through it even while a search field has the keyboard.
    pub fn steered(mut self) -> Self {
        let keys = [Key::Up, Key::Down, Key::PageUp, Key::PageDown];
        self.common.shortcuts.extend(keys.map(Chord::plain).into_iter().chain(keys.map(Chord::shift)));
        self
    }

    /// A click leaves the keyboard with the search field.
    pub fn focused_only_by_tab(mut self) -> Self {
        self.common.focusability = Focusability::Tab;
        self
    }

    fn layout(&self, context: &Context) -> Layout {
        self.look.layout(context.area.inset(1), self.count)
    }

    fn cursor(&self) -> Option<usize> {
        let cursor = match &self.mode {
            Mode::Viewing => None,
            Mode::Single(index, _) => *index,
            Mode::Multiple(selection, _) => selection.cursor,
        };
        cursor.filter(|&index| index < self.count)
    }

    fn is_selected(&self, index: usize) -> bool {
        match &self.mode {
            Mode::Multiple(selection, _) => selection.contains(index),
            _ => self.cursor() == Some(index),
        }
    }

    /// The items in view and their places, once the view has followed any move of the cursor.
    fn visible(&self, context: &mut Context) -> Vec<(usize, Rect)> {
        let (Layout { scroller, columns }, memory) = (self.layout(context), &mut *context.memory);
        if std::mem::replace(&mut memory.revealed, self.cursor()) != self.cursor() {
            scroller.reveal(self.cursor().unwrap_or(0) / columns, memory);
        }
        let rows = scroller.visible(memory);
        let place = |index: usize| scroller.place(index / columns, memory).column(index % columns, columns);
        (rows.start * columns..(rows.end * columns).min(self.count)).map(|index| (index, place(index))).collect()
    }

    fn item_at(&self, at: Point, context: &mut Context) -> Option<usize> {
        self.visible(context).into_iter().find(|(_, place)| place.contains(at)).map(|(index, _)| index)
    }

    fn pointed(&self, index: usize, pointer: Pointer, memory: &mut Memory, report: &mut dyn FnMut(A)) {
        let action = if pointer.is_left(PointerKind::Down) {
            let pressed_before = memory.cursor.replace(index) == Some(index);
            if !(pointer.double && pressed_before && pointer.modifiers.is_empty()) {
                return self.choose(index, pointer.modifiers, report);
            }
            // What is activated may refill the list, so the release must not count as a click on it.
            memory.cursor = None;
            self.on_activate.as_ref().map(|activate| activate(index))
        } else if pointer.is_left(PointerKind::Up) && memory.cursor == Some(index) {
            self.on_click.as_ref().map(|click| click(index))
        } else if let Some((sweep, first)) = self.on_sweep.as_ref().zip(memory.cursor) {
            if pointer.is_left(PointerKind::Drag) && self.cursor() != Some(index) {
                self.choose(index, Modifiers::LEFT_SHIFT, report);
            }
            pointer.is_left(PointerKind::Up).then(|| sweep((first, index)))
        } else {
            None
        };
        action.into_iter().for_each(report);
    }

    fn key(&self, chord: Chord, layout: &Layout, memory: &mut Memory, report: &mut dyn FnMut(A)) -> bool {
        let steps = match (chord.key, &self.mode) {
            _ if chord.modifiers.alt() => None,
            (Key::Enter, _) => {
                let activation = self.on_activate.as_ref().zip(self.cursor());
                return activation.map(|(activate, index)| report(activate(index))).is_some();
            }
            (Key::Char('a'), Mode::Multiple(selection, on_change)) => {
                report(on_change(Selection { items: (0..self.count).collect(), ..(*selection).clone() }));
                return true;
            }
            (Key::Left, _) if layout.columns > 1 => Some(-1),
            (Key::Right, _) if layout.columns > 1 => Some(1),
            (key, _) => layout.scroller.rows_for(key).map(|rows| rows * layout.columns as isize),
        };
        let Some(steps) = steps else { return false };
        if matches!(self.mode, Mode::Viewing) {
            layout.scroller.scroll_by(steps / layout.columns as isize, memory);
        } else if self.count > 0 {
            let from = self.cursor().or((chord.key == Key::End).then_some(0));
            let index = from.map_or(0, |cursor| stepped(cursor, steps, self.count));
            layout.scroller.reveal(index / layout.columns, memory);
            self.choose(index, chord.modifiers - Modifiers::CTRL, report);
        }
        true
    }

    fn choose(&self, index: usize, modifiers: Modifiers, report: &mut dyn FnMut(A)) {
        match &self.mode {
            Mode::Single(current, on_select) if *current != Some(index) => report(on_select(index)),
            Mode::Multiple(selection, on_change) => report(on_change(selection.after_click(index, modifiers))),
            _ => {}
        }
    }
}

impl<A, L: Look> Widget<A> for Chooser<'_, A, L> {
    fn common(&self) -> &Common<'_> {
        &self.common
    }

    fn paint(&self, canvas: &mut Canvas, context: &mut Context) {
        field_well(canvas, context.area, true, context.focused);
        for (index, place) in self.visible(context) {
            let pointed = self.common.enabled && context.hover.is_some_and(|at| place.contains(at));
            self.look.paint(canvas, place, index, self.is_selected(index), pointed);
        }
        if self.count == 0 {
            let style = TextStyle::narrow(Colour::STEEL).centred();
            canvas.text_wrapped(&self.placeholder, context.area.inset(PADDING + 1), style);
        }
        self.layout(context).scroller.paint(canvas, context.memory);
    }

    fn input(&self, input: Input, context: &mut Context, report: &mut dyn FnMut(A)) -> bool {
        let layout = self.layout(context);
        if layout.scroller.input(input, context) {
            return true;
        }
        let typing = !context.memory.typed.is_empty() && context.now - context.memory.typed_at < TYPE_AHEAD_MS;
        match input {
            Input::Pointer(pointer) => {
                if let Some(index) = self.item_at(pointer.at, context) {
                    self.pointed(index, pointer, context.memory, report);
                }
                true
            }
            Input::Key(chord) if chord.is(Key::Space) && !typing => false,
            Input::Key(chord) if chord.types_text() => true,
            Input::Key(chord) | Input::Shortcut(chord) => {
                context.memory.typed.clear();
                self.key(chord, &layout, context.memory, report)
            }
            Input::Text(typed) if typing || typed != ' ' => {
                let memory = &mut *context.memory;
                if !typing {
                    memory.typed.clear();
                }
                memory.typed.extend(typed.to_lowercase());
                memory.typed_at = context.now;
                // A first letter moves on to the next match; more letters may stay on this one.
                let start = self.cursor().map_or(0, |cursor| cursor + usize::from(!typing));
                let matches = |&index: &usize| self.look.caption(index).to_lowercase().starts_with(&memory.typed);
                if let Some(index) = (start..self.count).chain(0..start).find(matches) {
                    self.choose(index, Modifiers::NONE, report);
                }
                true
            }
            _ => false,
        }
    }

    /// The captions of the selected items, one a line.
    fn value(&self, _: &mut Context) -> String {
        let shown = |&index: &usize| matches!(self.mode, Mode::Viewing) || self.is_selected(index);
        (0..self.count).filter(shown).map(|index| self.look.caption(index)).collect::<Vec<_>>().join("\n")
    }

    fn parts(&self, context: &mut Context) -> Vec<NamedArea> {
        self.visible(context)
            .into_iter()
            .map(|(index, place)| NamedArea::new(self.look.caption(index), place))
            .collect()
    }

    fn detailed_help(&self, context: &mut Context) -> Option<String> {
        let pointed = context.hover.and_then(|at| self.item_at(at, context));
        self.look.help(pointed, self.cursor(), &self.common.help)
    }
}
