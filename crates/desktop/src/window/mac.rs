//! The keyboard of a Mac, as minifb reports it. Nothing here calls macOS, so it is tested on every system.

use std::ops::RangeInclusive;

use minifb::Key as Native;
use vscc_widgets::Key;

use super::keys;
use super::native::RawInput;

/// What macOS "types" for arrows, function keys and the like.
const FUNCTION_KEYS: RangeInclusive<char> = '\u{f700}'..='\u{f8ff}';

#[derive(Default)]
pub struct MacKeyboard {
    /// When any modifier changes, minifb reports the state of them all.
    modifiers: Vec<Native>,
}

impl MacKeyboard {
    pub fn key(&mut self, native: Native, down: bool) -> Vec<RawInput> {
        let Some(key) = meaning(native) else { return Vec::new() };
        let stroke = RawInput::Key { key, position: key, down };
        if !key.is_modifier() {
            return vec![self.held(self.holds([Key::LeftAlt, Key::RightAlt])), stroke];
        }
        let was_held = self.holds([key]);
        self.modifiers.retain(|&held| held != native);
        self.modifiers.extend(down.then_some(native));
        Vec::from_iter((self.holds([key]) != was_held).then_some(stroke))
    }

    /// Option is Alt in a shortcut, but it also types characters such as a German `@`.
    pub fn text(&self, typed: char) -> Vec<RawInput> {
        if FUNCTION_KEYS.contains(&typed) { Vec::new() } else { vec![self.held(false), RawInput::Char(typed)] }
    }

    fn held(&self, alt: bool) -> RawInput {
        let [shift, ctrl] =
            [[Key::LeftShift, Key::RightShift], [Key::LeftCtrl, Key::RightCtrl]].map(|it| self.holds(it));
        RawInput::Held { shift, ctrl, alt }
    }

    fn holds<const N: usize>(&self, any_of: [Key; N]) -> bool {
        self.modifiers.iter().filter_map(|&native| meaning(native)).any(|key| any_of.contains(&key))
    }
}

/// Command and Control both do what Ctrl does elsewhere.
fn meaning(native: Native) -> Option<Key> {
    match native {
        Native::LeftSuper => Some(Key::LeftCtrl),
        Native::RightSuper => Some(Key::RightCtrl),
        _ => keys::translate(native),
    }
}

#[cfg(test)]
mod tests {
    use minifb::Key::*;
    use vscc_widgets::{Chord, Event};

    use super::*;
    use crate::window::translate::tests::translated;

    /// What follows a modifier's own press, when `key` is pressed with it and macOS gives `typed`.
    fn with(modifier: Native, key: Native, typed: char) -> Vec<Event> {
        let mut keyboard = MacKeyboard::default();
        let all = [LeftCtrl, RightCtrl, LeftShift, RightShift, LeftAlt, RightAlt, LeftSuper, RightSuper];
        let mut input: Vec<_> = all.into_iter().flat_map(|native| keyboard.key(native, native == modifier)).collect();
        input.extend(keyboard.key(key, true));
        input.extend(keyboard.text(typed));
        translated(&input).split_off(1)
    }

    #[test]
    fn command_and_control_both_make_shortcuts() {
        for modifier in [LeftCtrl, RightCtrl, LeftSuper, RightSuper] {
            assert_eq!(with(modifier, S, 's'), [Event::key_down(Chord::ctrl(Key::Char('s')))]);
        }
    }

    #[test]
    fn option_types_its_characters_and_an_arrow_types_nothing() {
        assert_eq!(with(LeftAlt, L, '@'), [Event::key_down(Chord::alt(Key::Char('l'))), Event::Text('@')]);
        assert_eq!(with(LeftShift, Left, '\u{f702}'), [Event::key_down(Chord::shift(Key::Left))]);
    }
}
