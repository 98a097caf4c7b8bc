//! Turns the platform's input into events: it follows the modifiers, and spots auto-repeat and double clicks.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use vscc_widgets::{Chord, Event, Key, Modifiers, MouseButton, Point};

use super::frame::Frame;
use super::native::RawInput;

const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(400);
/// In pixels of the canvas.
const DOUBLE_CLICK_DISTANCE: i32 = 2;

const MODIFIER_KEYS: [(Key, Modifiers); 6] = [
    (Key::LeftShift, Modifiers::LEFT_SHIFT),
    (Key::RightShift, Modifiers::RIGHT_SHIFT),
    (Key::LeftCtrl, Modifiers::CTRL),
    (Key::RightCtrl, Modifiers::CTRL),
    (Key::LeftAlt, Modifiers::ALT),
    (Key::RightAlt, Modifiers::ALT),
];

#[derive(Default)]
pub struct Translator {
    held: BTreeSet<Key>,
    pointer: Option<Point>,
    first_click: Option<(MouseButton, Point, Instant)>,
}

impl Translator {
    pub fn translate(&mut self, raw: RawInput, frame: &Frame, now: Instant) -> Option<Event> {
        let modifiers = self.modifiers();
        match raw {
            RawInput::Moved(at) => {
                let at = frame.to_canvas(at);
                (self.pointer.replace(at) != Some(at)).then_some(Event::PointerMove { at, modifiers })
            }
            RawInput::Button { at, button, down: true } => {
                let at = frame.to_canvas(at);
                let double = self.first_click.take().is_some_and(|(first, there, then)| {
                    first == button && there.distance(at) <= DOUBLE_CLICK_DISTANCE && now - then <= DOUBLE_CLICK_TIME
                });
                self.first_click = (!double).then_some((button, at, now));
                Some(Event::PointerDown { at, button, modifiers, double })
            }
            RawInput::Button { at, button, .. } => {
                Some(Event::PointerUp { at: frame.to_canvas(at), button, modifiers })
            }
            RawInput::Wheel { at, notches } => Some(Event::Wheel { at: frame.to_canvas(at), notches, modifiers }),
            RawInput::Key { key, position, down } => {
                if !down {
                    self.held.remove(&position);
                    return Some(Event::KeyUp(position));
                }
                self.first_click = None;
                let repeat = !self.held.insert(position);
                Some(Event::KeyDown { chord: Chord::new(key, self.modifiers()), position, repeat })
            }
            // Tools that type for the user end a line with the Linefeed key, for which minifb has no name.
            RawInput::Char('\n') if modifiers.is_empty() && !self.held.contains(&Key::Enter) => {
                Some(Event::key_down(Key::Enter))
            }
            RawInput::Char(typed) => {
                (!typed.is_control() && !modifiers.ctrl() && !modifiers.alt()).then_some(Event::Text(typed))
            }
            RawInput::Held { shift, ctrl, alt } => {
                for (is_held, &[(left, _), (right, _)]) in
                    [shift, ctrl, alt].into_iter().zip(MODIFIER_KEYS.as_chunks().0)
                {
                    if !is_held {
                        self.held.retain(|&key| key != left && key != right);
                    } else if !self.held.contains(&right) {
                        self.held.insert(left);
                    }
                }
                None
            }
            RawInput::FocusLost => {
                self.held.clear();
                Some(Event::FocusLost)
            }
            RawInput::Dropped(paths) => (!paths.is_empty()).then_some(Event::FilesDropped(paths)),
            RawInput::Layout(_)
            | RawInput::Resized(_)
            | RawInput::Maximised(_)
            | RawInput::FullScreen(_)
            | RawInput::Exposed
            | RawInput::CloseRequested
            | RawInput::Closed => None,
        }
    }

    fn modifiers(&self) -> Modifiers {
        MODIFIER_KEYS.iter().filter(|(key, _)| self.held.contains(key)).map(|&(_, modifier)| modifier).collect()
    }
}

#[cfg(test)]
pub mod tests {
    use vscc_widgets::{Size, point};

    use super::*;

    pub fn translated(input: &[RawInput]) -> Vec<Event> {
        let (mut translator, frame) = (Translator::default(), Frame::new(Size::new(8, 8), 1));
        let now = Instant::now();
        input.iter().filter_map(|&raw| translator.translate(raw, &frame, now)).collect()
    }

    fn down(key: Key) -> RawInput {
        RawInput::Key { key, position: key, down: true }
    }

    #[test]
    fn a_shortcut_types_nothing() {
        let events = translated(&[down(Key::LeftAlt), down(Key::Char('x')), RawInput::Char('x')]);
        assert_eq!(events.last(), Some(&Event::key_down(Chord::alt(Key::Char('x')))));
    }

    #[test]
    fn a_modifier_released_elsewhere_does_not_stick() {
        for news in [RawInput::FocusLost, RawInput::Held { shift: false, ctrl: false, alt: false }] {
            let events = translated(&[down(Key::LeftAlt), news, down(Key::Char('x'))]);
            assert_eq!(events.last(), Some(&Event::key_down(Key::Char('x'))));
        }
    }

    #[test]
    fn a_second_press_without_a_release_is_auto_repeat() {
        let events = translated(&[down(Key::Left), down(Key::Left)]);
        assert_eq!(
            events,
            [false, true].map(|repeat| Event::KeyDown { chord: Key::Left.into(), position: Key::Left, repeat })
        );
    }

    #[test]
    fn every_second_quick_press_on_one_spot_is_a_double_click() {
        let presses = [0, 0, 0, 7].map(|x| RawInput::Button { at: point(x, 0), button: MouseButton::Left, down: true });
        let doubles =
            translated(&presses).into_iter().map(|event| matches!(event, Event::PointerDown { double: true, .. }));
        assert!(doubles.eq([false, true, false, false]));
    }
}
