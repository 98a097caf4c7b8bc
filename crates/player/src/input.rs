//! What keys, gamepads and the mouse mean to a game's menus.

use vscc_arena::Pad;
use vscc_widgets::{Area, Event, Gamepad, Key, PointerKind};

use crate::controls::CONTROLS;
use crate::{KeyBindings, PadBindings, Seat};

/// In ticks: when a held direction starts to repeat, and how often it does.
const REPEAT_AFTER: u32 = 22;
const REPEAT_EVERY: u32 = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    /// The mouse or a finger, which nobody can fight with.
    #[default]
    Pointer,
    /// The whole keyboard, or its right side once it is shared.
    Keys,
    LeftKeys,
    Gamepad(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Press {
    Up,
    Down,
    Left,
    Right,
    Choose,
    Back,
    /// A gamepad's Pause.
    Start,
}

/// Items are numbered by the menu or page that shows them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Press(Device, Press),
    Hover(usize),
    /// The mouse marks the item, and then presses.
    Click(usize, Press),
}

impl Press {
    fn of(pad: Pad) -> Option<Self> {
        Some(match pad {
            Pad::U => Self::Up,
            Pad::D => Self::Down,
            Pad::L => Self::Left,
            Pad::R => Self::Right,
            Pad::B => Self::Back,
            Pad::S => return None,
            _ => Self::Choose,
        })
    }

    pub fn confirms(self) -> bool {
        matches!(self, Self::Choose | Self::Start)
    }

    fn repeats(self) -> bool {
        matches!(self, Self::Up | Self::Down | Self::Left | Self::Right)
    }

    /// The next of `count` things that go round: back for Up and Left, and on for any other press.
    pub fn turn(self, place: usize, count: usize) -> usize {
        let count = count.max(1);
        (place + if matches!(self, Self::Up | Self::Left) { count - 1 } else { 1 }) % count
    }
}

impl Input {
    /// Until the keyboard `is_shared`, the left player's only key is the one to join with.
    pub fn of_event(event: Event, bindings: &KeyBindings, is_shared: bool) -> Option<Self> {
        let (chord, position, repeat) = match event {
            Event::KeyDown { chord, position, repeat } => (chord, position, repeat),
            Event::Wheel { notches, .. } if notches != 0 => {
                return Some(Self::Press(Device::Pointer, if notches > 0 { Press::Up } else { Press::Down }));
            }
            _ => return None,
        };
        let bound = |seat| bindings.keys(seat).iter().position(|&key| key == position).map(|place| CONTROLS[place].pad);
        let fixed = match chord.key {
            Key::Up => Some(Press::Up),
            Key::Down => Some(Press::Down),
            Key::Left => Some(Press::Left),
            Key::Right => Some(Press::Right),
            Key::Enter | Key::Pad('\n') | Key::Space => Some(Press::Choose),
            Key::Escape | Key::Backspace => Some(Press::Back),
            _ => None,
        };
        let own = fixed.or_else(|| Press::of(bound(if is_shared { Seat::Right } else { Seat::Alone })?));
        let left = bound(Seat::Left).filter(|&pad| is_shared || (pad == Pad::A && own.is_none())).and_then(Press::of);
        let (device, press) = left.map(|press| (Device::LeftKeys, press)).or(own.map(|press| (Device::Keys, press)))?;
        (!repeat || press.repeats()).then_some(Self::Press(device, press))
    }

    pub fn press(self) -> Option<Press> {
        match self {
            Self::Press(_, press) | Self::Click(_, press) => Some(press),
            Self::Hover(_) => None,
        }
    }

    pub fn item(self) -> Option<usize> {
        match self {
            Self::Hover(item) | Self::Click(item, _) => Some(item),
            Self::Press(..) => None,
        }
    }

    pub fn device(self) -> Device {
        if let Self::Press(device, _) = self { device } else { Device::Pointer }
    }
}

/// Lets the mouse mark and choose an area, as item `number`.
pub fn item(area: Area<'_, Input>, number: usize) -> Area<'_, Input> {
    item_pressing(area, number, Press::Choose)
}

pub fn item_pressing(area: Area<'_, Input>, number: usize, press: Press) -> Area<'_, Input> {
    area.on_pointer(move |pointer| match pointer.kind {
        PointerKind::Hover => Some(Input::Hover(number)),
        _ => pointer.is_left(PointerKind::Down).then_some(Input::Click(number, press)),
    })
}

/// Makes a click on an area stand for a press.
pub fn button(area: Area<'_, Input>, press: Press) -> Area<'_, Input> {
    area.on_pointer(move |pointer| pointer.is_left(PointerKind::Down).then_some(Input::Press(Device::Pointer, press)))
}

/// Turns what gamepads hold into presses.
#[derive(Default)]
pub struct Sticks {
    /// For each gamepad, the ticks since a direction was pressed, for as long as one is held.
    held: Vec<Option<u32>>,
}

impl Sticks {
    /// Call once a tick.
    pub fn read(&mut self, gamepads: &[Option<Gamepad>], bindings: &PadBindings) -> Vec<Input> {
        self.held.resize(gamepads.len(), None);
        let mut inputs = Vec::new();
        for (number, (plugged, held)) in gamepads.iter().zip(&mut self.held).enumerate() {
            let Some(gamepad) = plugged else { continue };
            let presses = |is_down: fn(&PadBindings, &Gamepad, &str) -> bool| {
                CONTROLS.iter().filter(move |it| is_down(bindings, gamepad, it.name)).filter_map(|it| Press::of(it.pad))
            };
            let mut pressed: Vec<Press> = presses(PadBindings::presses).collect();
            let direction = presses(PadBindings::holds).find(|press| press.repeats());
            let is_new = pressed.iter().any(|press| press.repeats());
            *held = if is_new { Some(0) } else { direction.and(*held).map(|ticks| ticks + 1) };
            let is_due = held.is_some_and(|ticks| ticks >= REPEAT_AFTER && ticks % REPEAT_EVERY == 0);
            pressed.extend(direction.filter(|_| is_due));
            pressed.extend(bindings.pauses(std::slice::from_ref(plugged)).then_some(Press::Start));
            inputs.extend(pressed.into_iter().map(|press| Input::Press(Device::Gamepad(number), press)));
        }
        inputs
    }
}
