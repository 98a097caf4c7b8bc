//! Choosing among numbered items by mouse and keys: what lists and grids share.

use std::collections::BTreeSet;

use super::kit::*;
use super::scroller::Scroller;
use crate::Modifiers;
use crate::tree::widget::Memory;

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

pub enum Mode<'a, A> {
    Viewing,
    Single(Option<usize>, Handler<'a, usize, A>),
    Multiple(&'a Selection, Handler<'a, Selection, A>),
}

pub struct Chooser<'a, A> {
    pub count: usize,
    pub mode: Mode<'a, A>,
    pub on_activate: Option<Handler<'a, usize, A>>,
    pub on_click: Option<Handler<'a, usize, A>>,
    pub on_right_click: Option<Box<dyn Fn(usize, Point) -> A + 'a>>,
}

/// Gives a control, which has a `chooser` field, the options of choosing.
macro_rules! chooser_options {
    () => {
        /// One item at a time is selected.
        pub fn selected(mut self, index: Option<usize>, on_select: impl Fn(usize) -> A + 'a) -> Self {
            self.chooser.mode = super::chooser::Mode::Single(index, Box::new(on_select));
            self
        }

        /// Several are, with Ctrl, Shift and Ctrl+A.
        pub fn multiple(
            mut self,
            chosen: &'a crate::Selection,
            on_change: impl Fn(crate::Selection) -> A + 'a,
        ) -> Self {
            self.chooser.mode = super::chooser::Mode::Multiple(chosen, Box::new(on_change));
            self
        }

        /// Reported for a double click, or Enter.
        pub fn on_activate(mut self, action: impl Fn(usize) -> A + 'a) -> Self {
            self.chooser.on_activate = Some(Box::new(action));
            self
        }

        /// Reported when a click on an item ends, selected already or not.
        pub fn on_click(mut self, action: impl Fn(usize) -> A + 'a) -> Self {
            self.chooser.on_click = Some(Box::new(action));
            self
        }

        pub fn on_right_click(mut self, action: impl Fn(usize, Point) -> A + 'a) -> Self {
            self.chooser.on_right_click = Some(Box::new(action));
            self
        }

        /// Up, Down, PgUp and PgDn move through it even while a search field has the keyboard.
        pub fn steered(mut self) -> Self {
            let keys = [Key::Up, Key::Down, Key::PageUp, Key::PageDown];
            self.common.shortcuts.extend(keys.map(Chord::plain).into_iter().chain(keys.map(Chord::shift)));
            self
        }

        /// A click leaves the keyboard with the search field.
        pub fn focused_only_by_tab(mut self) -> Self {
            self.common.reach = Reach::Tab;
            self
        }
    };
}
pub(super) use chooser_options;

/// Items in rows of `columns`.
pub struct Layout {
    pub scroller: Scroller,
    pub columns: usize,
}

impl<A> Chooser<'_, A> {
    pub fn new(count: usize) -> Self {
        Self { count, mode: Mode::Viewing, on_activate: None, on_click: None, on_right_click: None }
    }

    pub fn cursor(&self) -> Option<usize> {
        let cursor = match &self.mode {
            Mode::Viewing => None,
            Mode::Single(index, _) => *index,
            Mode::Multiple(selection, _) => selection.cursor,
        };
        cursor.filter(|&index| index < self.count)
    }

    pub fn is_selected(&self, index: usize) -> bool {
        match &self.mode {
            Mode::Multiple(selection, _) => selection.contains(index),
            _ => self.cursor() == Some(index),
        }
    }

    /// The captions of the selected items, one a line.
    pub fn value(&self, caption: impl Fn(usize) -> String) -> String {
        let shown = |&index: &usize| matches!(self.mode, Mode::Viewing) || self.is_selected(index);
        (0..self.count).filter(shown).map(caption).collect::<Vec<_>>().join("\n")
    }

    /// The items in view and their places, once the view has followed any move of the cursor.
    pub fn visible(&self, layout: &Layout, memory: &mut Memory) -> Vec<(usize, Rect)> {
        let Layout { scroller, columns } = layout;
        if std::mem::replace(&mut memory.revealed, self.cursor()) != self.cursor() {
            scroller.reveal(self.cursor().unwrap_or(0) / columns, memory);
        }
        let rows = scroller.visible(memory);
        let place = |index: usize| scroller.place(index / columns, memory).column(index % columns, *columns);
        (rows.start * columns..(rows.end * columns).min(self.count)).map(|index| (index, place(index))).collect()
    }

    pub fn item_at(&self, at: Point, layout: &Layout, memory: &mut Memory) -> Option<usize> {
        self.visible(layout, memory).into_iter().find(|(_, place)| place.contains(at)).map(|(index, _)| index)
    }

    pub fn input(
        &self,
        input: Input,
        layout: &Layout,
        caption: impl Fn(usize) -> String,
        context: &mut Context,
        report: &mut dyn FnMut(A),
    ) -> bool {
        if layout.scroller.input(input, context) {
            return true;
        }
        let typing = !context.memory.typed.is_empty() && context.now - context.memory.typed_at < TYPE_AHEAD_MS;
        match input {
            Input::Pointer(pointer) => {
                if let Some(index) = self.item_at(pointer.at, layout, context.memory) {
                    self.pointed(index, pointer, context.memory, report);
                }
                true
            }
            Input::Key(chord) if chord.is(Key::Space) && !typing => false,
            Input::Key(chord) if chord.types_text() => true,
            Input::Key(chord) | Input::Shortcut(chord) => {
                context.memory.typed.clear();
                self.key(chord, layout, context.memory, report)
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
                let matches = |&index: &usize| caption(index).to_lowercase().starts_with(&memory.typed);
                if let Some(index) = (start..self.count).chain(0..start).find(matches) {
                    self.choose(index, Modifiers::NONE, report);
                }
                true
            }
            _ => false,
        }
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
        } else if pointer.is_right_click() {
            if !self.is_selected(index) {
                self.choose(index, Modifiers::NONE, report);
            }
            self.on_right_click.as_ref().map(|click| click(index, pointer.at))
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
