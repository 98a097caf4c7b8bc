//! Which keys are which player's stick and buttons, and which of them are down.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use vscc_arena::Pad;
use vscc_widgets::Key::Char;
use vscc_widgets::{Event, Key, KeyCaps};

/// A direction of the stick or a fight button.
pub struct Control {
    /// As the settings file and the dialogs show it.
    pub name: &'static str,
    pub pad: Pad,
    /// The position of its key for each [`Seat`], until the user chooses another.
    keys: [Key; Seat::ALL.len()],
    /// What works it on a gamepad, until the user chooses.
    pub gamepad: &'static [&'static str],
}

/// The directions come first.
#[rustfmt::skip]
pub const CONTROLS: &[Control] = &[
    Control { name: "Up",    pad: Pad::U, keys: [Key::Up,    Char('w'), Key::Up],    gamepad: &["Cross up", "Stick up"] },
    Control { name: "Down",  pad: Pad::D, keys: [Key::Down,  Char('s'), Key::Down],  gamepad: &["Cross down", "Stick down"] },
    Control { name: "Left",  pad: Pad::L, keys: [Key::Left,  Char('a'), Key::Left],  gamepad: &["Cross left", "Stick left"] },
    Control { name: "Right", pad: Pad::R, keys: [Key::Right, Char('d'), Key::Right], gamepad: &["Cross right", "Stick right"] },
    Control { name: "A",     pad: Pad::A, keys: [Char('a'),  Char('f'), Char('j')],  gamepad: &["South"] },
    Control { name: "B",     pad: Pad::B, keys: [Char('s'),  Char('g'), Char('k')],  gamepad: &["East"] },
    Control { name: "C",     pad: Pad::C, keys: [Char('d'),  Char('h'), Char('l')],  gamepad: &["Right trigger"] },
    Control { name: "X",     pad: Pad::X, keys: [Char('z'),  Char('r'), Char('u')],  gamepad: &["West"] },
    Control { name: "Y",     pad: Pad::Y, keys: [Char('x'),  Char('t'), Char('i')],  gamepad: &["North"] },
    Control { name: "Z",     pad: Pad::Z, keys: [Char('c'),  Char('y'), Char('o')],  gamepad: &["Right shoulder"] },
    Control { name: "S",     pad: Pad::S, keys: [Char('v'),  Char('v'), Char('p')],  gamepad: &["Select"] },
];

pub const DIRECTIONS: usize = 4;

/// Which set of keys a person plays with: the whole keyboard, or one side of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    Alone,
    Left,
    Right,
}

impl Seat {
    pub const ALL: [Self; 3] = [Self::Alone, Self::Left, Self::Right];

    /// Those whose keys can be in use at the same time as its own, itself included.
    fn with_neighbours(self) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(move |other| (*other == Self::Alone) == (self == Self::Alone))
    }

    fn defaults(self) -> [Key; CONTROLS.len()] {
        std::array::from_fn(|place| CONTROLS[place].keys[self as usize])
    }
}

/// The keys that differ from the defaults, by the control's name and the key's position.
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
            let place = CONTROLS.iter().position(|known| known.name.eq_ignore_ascii_case(control));
            if let Some((place, key)) = place.zip(key.parse().ok()) {
                keys[place] = key;
            }
        }
        keys
    }

    /// If another control that can be in use at the same time has the key, the two controls swap keys.
    pub fn assign(&mut self, seat: Seat, control: usize, key: Key) {
        let old = self.keys(seat)[control];
        for other in seat.with_neighbours() {
            let mut keys = self.keys(other).map(|bound| if bound == key { old } else { bound });
            if other == seat {
                keys[control] = key;
            }
            let changed = CONTROLS.iter().zip(keys).zip(other.defaults()).filter(|((_, key), default)| key != default);
            *[&mut self.alone, &mut self.left, &mut self.right][other as usize] =
                changed.map(|((control, key), _)| (control.name.to_lowercase(), key.to_string())).collect();
        }
    }

    /// Such as `Arrows move. Keys A S D Z X C V are buttons A B C X Y Z S.`
    pub fn legend(&self, seat: Seat, caps: &KeyCaps) -> String {
        let keys = self.keys(seat).map(|position| caps.at(position));
        let (stick, buttons) = keys.split_at(DIRECTIONS);
        let names = |keys: &[Key]| keys.iter().map(Key::to_string).collect::<Vec<_>>().join(" ");
        let stick = if stick == &Seat::Alone.defaults()[..DIRECTIONS] { "Arrows".into() } else { names(stick) };
        let controls: Vec<&str> = CONTROLS[DIRECTIONS..].iter().map(|control| control.name).collect();
        format!("{stick} move. Keys {} are buttons {}.", names(buttons), controls.join(" "))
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
            Event::KeyDown { position, .. } if !self.down.contains(&position) => {
                self.down.push(position);
                self.tapped.push(position);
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
        let is_down = |key: &Key| self.down.contains(key) || self.tapped.contains(key);
        // Settings that do not name every control may have given one's default key to another, which keeps it.
        let is_taken =
            |place: usize, key: &Key| seat.with_neighbours().any(|of| bindings.keys(of)[..place].contains(key));
        let held =
            bindings.keys(seat).into_iter().enumerate().filter(|(place, key)| is_down(key) && !is_taken(*place, key));
        held.map(|(place, _)| CONTROLS[place].pad).collect()
    }

    pub fn end_tick(&mut self) {
        self.tapped.clear();
    }
}
