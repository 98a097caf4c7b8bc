//! One line of text being edited: its caret, selection and keys.

use std::ops::Range;

use super::kit::*;
use crate::controls::widget::Memory;
use crate::{Align, Font, Gesture, clipboard};

#[derive(Clone, Debug)]
pub struct TextEdit {
    text: String,
    /// The app's value, as last described.
    original: String,
    /// The text was just reported, so a new value is the app's version of it and must not disturb the typing.
    awaits_echo: bool,
    /// Byte offsets. The selection lies between them.
    caret: usize,
    anchor: usize,
    /// Where on the screen the text last started.
    left: Option<i32>,
    /// One run of typing is one gesture.
    pub gesture: Gesture,
}

impl TextEdit {
    /// The edit in progress, started afresh and all selected if there is none or the app has changed the value.
    pub fn of<'m>(memory: &'m mut Memory, value: &str) -> &'m mut Self {
        let edit = memory.edit.get_or_insert_with(|| Self::new(value));
        if edit.original != value {
            if !edit.awaits_echo {
                *edit = Self::new(value);
            } else if edit.text.trim() != value.trim() {
                *edit = Self { anchor: value.len(), gesture: edit.gesture, ..Self::new(value) };
            }
            value.clone_into(&mut edit.original);
        }
        edit.awaits_echo = false;
        edit
    }

    fn new(value: &str) -> Self {
        let (text, original, gesture) = (value.to_owned(), value.to_owned(), Gesture::fresh());
        Self { text, original, awaits_echo: false, caret: value.len(), anchor: 0, left: None, gesture }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn is_changed(&self) -> bool {
        self.text != self.original
    }

    pub fn await_echo(&mut self) {
        self.awaits_echo = true;
    }

    pub fn revert_on_escape(&mut self, input: Input) -> bool {
        let reverts = self.is_changed() && matches!(input, Input::Key(chord) if chord.is(Key::Escape));
        if reverts {
            *self = Self::new(&self.original);
        }
        reverts
    }

    /// Returns whether the input was for editing. The text never grows past `longest` characters.
    pub fn input(&mut self, input: Input, font: &Font, longest: usize) -> bool {
        match input {
            Input::Text(typed) => self.replace_selection(typed.encode_utf8(&mut [0; 4]), longest),
            Input::Key(chord) => return chord.types_text() || self.key(chord, longest),
            Input::Pointer(pointer) if pointer.is_double_click() => self.select_all(),
            Input::Pointer(pointer) if pointer.is_left(PointerKind::Down) => {
                self.move_to(self.offset_at(pointer, font), pointer.modifiers.shift());
            }
            Input::Pointer(pointer) if pointer.is_left(PointerKind::Drag) && !pointer.double => {
                self.move_to(self.offset_at(pointer, font), true);
            }
            _ => return false,
        }
        true
    }

    fn key(&mut self, Chord { key, modifiers }: Chord, longest: usize) -> bool {
        let (by_word, extend) = (modifiers.ctrl(), modifiers.shift());
        let selection = self.selection();
        let collapses = !selection.is_empty() && !extend;
        match key {
            _ if modifiers.alt() => return false,
            // With nothing to select, it is meant for the list that the field searches.
            Key::Char('a') if self.text.is_empty() => return false,
            Key::Left if collapses => self.move_to(selection.start, false),
            Key::Right if collapses => self.move_to(selection.end, false),
            Key::Left => self.move_to(self.before_caret(by_word), extend),
            Key::Right => self.move_to(self.after_caret(by_word), extend),
            Key::Home => self.move_to(0, extend),
            Key::End => self.move_to(self.text.len(), extend),
            Key::Backspace | Key::Delete => {
                if selection.is_empty() {
                    self.anchor =
                        if key == Key::Delete { self.after_caret(by_word) } else { self.before_caret(by_word) };
                }
                self.replace_selection("", longest);
            }
            Key::Char('a') => self.select_all(),
            Key::Char('c' | 'x') if selection.is_empty() => {}
            Key::Char('c') => clipboard::copy(&self.text[selection]),
            Key::Char('x') => {
                clipboard::copy(&self.text[selection]);
                self.replace_selection("", longest);
            }
            Key::Char('v') => self.replace_selection(clipboard::text().lines().next().unwrap_or(""), longest),
            Key::Insert => {}
            _ => return false,
        }
        true
    }

    fn selection(&self) -> Range<usize> {
        self.caret.min(self.anchor)..self.caret.max(self.anchor)
    }

    fn select_all(&mut self) {
        (self.anchor, self.caret) = (0, self.text.len());
    }

    fn move_to(&mut self, offset: usize, extend: bool) {
        self.caret = offset;
        if !extend {
            self.anchor = offset;
        }
    }

    fn replace_selection(&mut self, new: &str, longest: usize) {
        let selection = self.selection();
        self.text.replace_range(selection.clone(), "");
        let room = longest.saturating_sub(self.text.chars().count());
        let new: String = new.chars().filter(|typed| !typed.is_control()).take(room).collect();
        self.text.insert_str(selection.start, &new);
        self.move_to(selection.start + new.len(), false);
    }

    fn before_caret(&self, by_word: bool) -> usize {
        let before = &self.text[..self.caret];
        if by_word {
            before.trim_end_matches(is_gap).trim_end_matches(char::is_alphanumeric).len()
        } else {
            before.floor_char_boundary(self.caret.saturating_sub(1))
        }
    }

    fn after_caret(&self, by_word: bool) -> usize {
        let after = &self.text[self.caret..];
        if by_word {
            self.text.len() - after.trim_start_matches(char::is_alphanumeric).trim_start_matches(is_gap).len()
        } else {
            self.caret + after.ceil_char_boundary(1)
        }
    }

    fn offset_at(&self, pointer: Pointer, font: &Font) -> usize {
        let half_a_glyph = 3;
        let along = pointer.at.x.saturating_sub(self.left.unwrap_or(pointer.area.x + PADDING));
        font.fitting(&self.text, Face::Narrow, along.saturating_add(half_a_glyph))
    }

    /// Scrolls sideways as little as keeps the caret in view.
    pub fn paint(&mut self, canvas: &mut Canvas, inside: Rect, style: TextStyle) {
        let room = inside.inset_by(PADDING - 1, 0);
        let reach = |offset: usize| canvas.font().width(&self.text[..offset], Face::Narrow);
        let selection = self.selection();
        let [width, caret, from, to] = [self.text.len(), self.caret, selection.start, selection.end].map(reach);
        let left = match style.align {
            _ if width > room.width => {
                let left = self.left.unwrap_or(room.x).clamp(room.x - caret, room.right() - caret);
                left.clamp(room.right() - width, room.x)
            }
            Align::Centre => room.x + (room.width - width + 1) / 2,
            _ => room.x,
        };
        self.left = Some(left);
        let top = inside.y + (inside.height - 7) / 2;
        canvas.clipped(inside, |canvas| {
            let style = TextStyle { align: Align::Left, ..style };
            canvas.text(&self.text, point(left, top), style);
            if selection.is_empty() {
                canvas.fill(rect(left + caret - 1, top - 1, 1, LINE_HEIGHT), Colour::WHITE);
            } else {
                canvas.fill(rect(left + from - 1, top - 1, to - from + 1, LINE_HEIGHT), Colour::LIGHT_BLUE);
                canvas.text(&self.text[selection], point(left + from, top), style.coloured(Colour::WHITE));
            }
        });
    }
}

fn is_gap(character: char) -> bool {
    !character.is_alphanumeric()
}
