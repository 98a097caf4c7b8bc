//! Which keys are which player's stick and buttons, and which of them are down.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use vscc_arena::Pad;
use vscc_widgets::{Event, Gamepad, Key};

/// As the settings file and the keys dialog name them, in the order of [`Gamepad::held`].
pub const CONTROLS: [(&str, Pad); 10] = [
    ("Up", Pad::U),
    ("Down", Pad::D),
    ("Left", Pad::L),
    ("Right", Pad::R),
    ("A", Pad::A),
    ("B", Pad::B),
    ("C", Pad::C),
    ("X", Pad::X),
    ("Y", Pad::Y),
    ("Z", Pad::Z),
];

pub fn pad_of(gamepad: &Gamepad) -> Pad {
    CONTROLS.into_iter().zip(gamepad.held).filter(|(_, is_held)| *is_held).map(|((_, pad), _)| pad).collect()
}

/// Which set of keys a person plays with: the whole keyboard, or one side of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    Alone,
    Left,
    Right,
}

impl Seat {
    pub const ALL: [Self; 3] = [Self::Alone, Self::Left, Self::Right];

    fn defaults(self) -> [Key; CONTROLS.len()] {
        let arrows = [Key::Up, Key::Down, Key::Left, Key::Right];
        let (stick, buttons) = match self {
            Self::Alone => (arrows, ['a', 's', 'd', 'z', 'x', 'c']),
            Self::Left => (['w', 's', 'a', 'd'].map(Key::Char), ['f', 'g', 'h', 'r', 't', 'y']),
            Self::Right => (arrows, ['j', 'k', 'l', 'u', 'i', 'o']),
        };
        std::array::from_fn(|place| {
            stick.get(place).copied().unwrap_or_else(|| Key::Char(buttons[place - stick.len()]))
        })
    }
}

/// The keys that differ from the defaults, by the names of control and key.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct KeyBindings {
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    alone: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    left: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    right: BTreeMap<String, String>,
}

impl KeyBindings {
    /// The keys that work the Test screen and the match themselves.
    pub fn is_reserved(key: Key) -> bool {
        matches!(key, Key::Escape | Key::Pause | Key::Space | Key::Tab | Key::F(_) | Key::Char(',' | '.'))
    }

    pub fn keys(&self, seat: Seat) -> [Key; CONTROLS.len()] {
        let changed = [&self.alone, &self.left, &self.right][seat as usize];
        let mut keys = seat.defaults();
        for (control, key) in changed {
            let place = CONTROLS.iter().position(|(name, _)| name.eq_ignore_ascii_case(control));
            if let Some((place, key)) = place.zip(key.parse().ok()) {
                keys[place] = key;
            }
        }
        keys
    }

    /// If another control that can be in use at the same time has the key, the two controls swap keys.
    pub fn assign(&mut self, seat: Seat, control: usize, key: Key) {
        let old = self.keys(seat)[control];
        for other in Seat::ALL.into_iter().filter(|other| (*other == Seat::Alone) == (seat == Seat::Alone)) {
            let mut keys = self.keys(other).map(|bound| if bound == key { old } else { bound });
            if other == seat {
                keys[control] = key;
            }
            let changed = CONTROLS.iter().zip(keys).zip(other.defaults()).filter(|((_, key), default)| key != default);
            *[&mut self.alone, &mut self.left, &mut self.right][other as usize] =
                changed.map(|(((name, _), key), _)| (name.to_lowercase(), key.to_string())).collect();
        }
    }

    /// Such as `Arrows move. Keys A S D Z X C are buttons A B C X Y Z.`
    pub fn legend(&self, seat: Seat) -> String {
        let keys = self.keys(seat);
        let (stick, buttons) = keys.split_at(4);
        let names = |keys: &[Key]| keys.iter().map(Key::to_string).collect::<Vec<_>>().join(" ");
        let stick = if stick == &Seat::Alone.defaults()[..4] { "Arrows".into() } else { names(stick) };
        format!("{stick} move. Keys {} are buttons A B C X Y Z.", names(buttons))
    }
}

#[derive(Default)]
pub struct Keyboard {
    down: Vec<Key>,
    /// Pressed since the last tick, so that a tap shorter than a tick is not lost.
    tapped: Vec<Key>,
}

impl Keyboard {
    pub fn on_event(&mut self, event: Event) {
        match event {
            Event::KeyDown { chord, .. } if !self.down.contains(&chord.key) => {
                self.down.push(chord.key);
                self.tapped.push(chord.key);
            }
            Event::KeyUp(key) => self.down.retain(|down| *down != key),
            Event::FocusLost => self.release(),
            _ => {}
        }
    }

    /// Call when another screen opens, since that screen will get the key-up events.
    pub fn release(&mut self) {
        *self = Self::default();
    }

    pub fn pad(&self, bindings: &KeyBindings, seat: Seat) -> Pad {
        let bound = bindings.keys(seat).into_iter().zip(CONTROLS);
        bound.filter(|(key, _)| self.down.contains(key) || self.tapped.contains(key)).map(|(_, (_, pad))| pad).collect()
    }

    pub fn end_tick(&mut self) {
        self.tapped.clear();
    }
}
