//! Which of a gamepad's buttons and directions work which control.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use vscc_arena::Pad;
use vscc_widgets::Gamepad;

use crate::controls::CONTROLS;

/// Pauses a match and skips a scene. It is bound as the fight's controls are.
const PAUSE: &str = "Pause";

/// The name of everything that a gamepad can work, and what works it by default.
pub fn pad_controls() -> impl Iterator<Item = (&'static str, &'static [&'static str])> {
    CONTROLS.iter().map(|control| (control.name, control.gamepad)).chain([(PAUSE, &["Start"][..])])
}

/// For each kind of gamepad, the controls that differ from the defaults.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PadBindings(BTreeMap<String, BTreeMap<String, Vec<String>>>);

impl PadBindings {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The buttons and directions that work `control` on that kind of gamepad.
    pub fn inputs(&self, kind: &str, control: &str) -> Vec<&str> {
        match self.0.get(kind).into_iter().flatten().find(|(name, _)| name.eq_ignore_ascii_case(control)) {
            Some((_, chosen)) => chosen.iter().map(String::as_str).collect(),
            None => pad_controls().filter(|&(name, _)| name == control).flat_map(|(_, usual)| usual).copied().collect(),
        }
    }

    /// Another control that has `input` loses it. If that leaves it with nothing, the two controls swap.
    pub fn assign(&mut self, kind: &str, control: &str, input: &str) {
        let old = self.inputs(kind, control);
        if old.contains(&input) {
            return;
        }
        let changed = pad_controls().filter_map(|(name, usual)| {
            let inputs = match self.inputs(kind, name) {
                _ if name == control => vec![input],
                inputs if inputs == [input] => old.clone(),
                inputs => inputs.into_iter().filter(|&other| other != input).collect(),
            };
            (inputs != usual).then(|| (name.to_lowercase(), inputs.into_iter().map(str::to_owned).collect()))
        });
        let changed = changed.collect();
        self.0.insert(kind.to_owned(), changed);
    }

    pub fn reset(&mut self, kind: &str) {
        self.0.remove(kind);
    }

    pub fn holds(&self, gamepad: &Gamepad, control: &str) -> bool {
        self.inputs(&gamepad.kind, control).into_iter().any(|input| gamepad.held.contains(input))
    }

    /// Whether it has been pressed since the gamepad was last read.
    pub fn presses(&self, gamepad: &Gamepad, control: &str) -> bool {
        gamepad.pressed.iter().any(|input| self.inputs(&gamepad.kind, control).contains(&input.as_str()))
    }

    /// All that these gamepads hold.
    pub fn pad(&self, gamepads: &[Option<Gamepad>]) -> Pad {
        let is_held = |name| gamepads.iter().flatten().any(|gamepad| self.holds(gamepad, name));
        CONTROLS.iter().filter(|control| is_held(control.name)).map(|control| control.pad).collect()
    }

    /// Whether Pause has been pressed on any of them since they were last read.
    pub fn pauses(&self, gamepads: &[Option<Gamepad>]) -> bool {
        gamepads.iter().flatten().any(|gamepad| self.presses(gamepad, PAUSE))
    }
}
