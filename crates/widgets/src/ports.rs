//! Which gamepad has which number, and what each holds. It knows nothing of devices.

use std::collections::BTreeSet;

use crate::Gamepad;

/// How far an analogue stick leans before it counts. Any further, and the diagonals of a motion get hard to find.
const LEAN: f32 = 0.4;

#[derive(Clone, Debug)]
pub enum PadEvent {
    /// With its kind.
    Plugged(String),
    Unplugged,
    /// Its name, and whether it is down.
    Button(String, bool),
    /// The names of its two ends, and where it is between them, from -1 to 1.
    Axis([String; 2], f32),
}

/// A gamepad keeps its number until the program ends, even while it is unplugged.
#[derive(Default)]
pub struct Ports(Vec<Port>);

#[derive(Default)]
struct Port {
    device: usize,
    kind: String,
    is_plugged: bool,
    down: BTreeSet<String>,
    pressed: Vec<String>,
}

impl Ports {
    /// `device` is the system's number for the gamepad.
    pub fn on_event(&mut self, device: usize, event: PadEvent) {
        match (event, self.0.iter_mut().find(|port| port.is_plugged && port.device == device)) {
            (PadEvent::Plugged(kind), None) => self.plug(device, kind),
            (PadEvent::Unplugged, Some(port)) => port.is_plugged = false,
            (PadEvent::Button(name, is_down), Some(port)) => port.set(name, is_down),
            (PadEvent::Axis([low, high], lean), Some(port)) => {
                port.set(low, lean < -LEAN);
                port.set(high, lean > LEAN);
            }
            _ => {}
        }
    }

    /// By number. One that has been unplugged is `None`.
    pub fn read(&mut self) -> Vec<Option<Gamepad>> {
        let read = |port: &mut Port| {
            let pressed = std::mem::take(&mut port.pressed);
            let held = port.down.iter().chain(&pressed).cloned().collect();
            port.is_plugged.then(|| Gamepad { kind: port.kind.clone(), held, pressed })
        };
        self.0.iter_mut().map(read).collect()
    }

    /// The system may give a gamepad that comes back a new number, so any free port of its kind will do.
    fn plug(&mut self, device: usize, kind: String) {
        let free = self.0.iter_mut().filter(|port| !port.is_plugged && port.kind == kind);
        let own = free.min_by_key(|port| port.device != device);
        let plugged = Port { device, kind, is_plugged: true, ..Port::default() };
        match own {
            Some(port) => *port = plugged,
            None => self.0.push(plugged),
        }
    }
}

impl Port {
    fn set(&mut self, name: String, is_down: bool) {
        if !is_down {
            self.down.remove(&name);
        } else if self.down.insert(name.clone()) {
            self.pressed.push(name);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn held(ports: &mut Ports) -> Vec<String> {
        let names = |gamepad: Gamepad| Vec::from_iter(gamepad.held).join("+");
        ports.read().into_iter().map(|gamepad| gamepad.map_or("unplugged".into(), names)).collect()
    }

    #[test]
    fn a_gamepad_that_comes_back_gets_its_own_number_with_nothing_held() {
        let mut ports = Ports::default();
        for device in [0, 1] {
            ports.on_event(device, PadEvent::Plugged("Stick".into()));
            ports.on_event(device, PadEvent::Button(format!("Button {device}"), true));
        }
        ports.on_event(0, PadEvent::Unplugged);
        assert_eq!(held(&mut ports), ["unplugged", "Button 1"]);
        ports.on_event(1, PadEvent::Unplugged);
        ports.on_event(2, PadEvent::Plugged("Another kind".into()));
        ports.on_event(1, PadEvent::Plugged("Stick".into()));
        assert_eq!(held(&mut ports), ["unplugged", "", ""]);
        ports.on_event(3, PadEvent::Plugged("Stick".into()));
        ports.on_event(3, PadEvent::Button("South".into(), true));
        assert_eq!(held(&mut ports), ["South", "", ""]);
    }

    #[test]
    fn a_tap_between_two_reads_counts_once_and_a_slight_lean_does_not() {
        let mut ports = Ports::default();
        ports.on_event(0, PadEvent::Plugged("Stick".into()));
        for (is_down, lean) in [(true, 0.3), (false, -0.7)] {
            ports.on_event(0, PadEvent::Button("South".into(), is_down));
            ports.on_event(0, PadEvent::Axis(["Left", "Right"].map(String::from), lean));
        }
        assert_eq!([held(&mut ports), held(&mut ports)], [["Left+South"], ["Left"]]);
    }
}
