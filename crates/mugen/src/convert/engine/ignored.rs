//! The parameters that a controller is run without.

use super::Machine;
use crate::read::cns::Controller;
use crate::report::{Kind, Report};

/// The controller, the parameter, the value with which it changes nothing, and how it is reported.
const IGNORED: [(&str, &str, f64, Kind); 11] = [
    ("projectile", "projscale", 1.0, Kind::Approximated),
    ("projectile", "projremove", 1.0, Kind::Approximated),
    ("projectile", "projpriority", 1.0, Kind::Setting),
    ("helper", "facing", 1.0, Kind::Approximated),
    ("helper", "size.xscale", 1.0, Kind::Approximated),
    ("helper", "size.yscale", 1.0, Kind::Approximated),
    ("playsnd", "loop", 0.0, Kind::Setting),
    ("playsnd", "freqmul", 1.0, Kind::Setting),
    ("playsnd", "volumescale", 100.0, Kind::Setting),
    ("targetlifeadd", "kill", 1.0, Kind::Approximated),
    ("reversaldef", "p2stateno", -1.0, Kind::Approximated),
];

impl Machine<'_> {
    pub(super) fn note_ignored_parameters(&self, controller: &Controller, notes: &mut Report) {
        for (_, key, usual, kind) in IGNORED.into_iter().filter(|(of, ..)| *of == controller.kind) {
            let is_unusual = self.value_of(controller, key).is_some_and(|value| value.number != usual);
            if let Some(field) = controller.fields.get(key).filter(|_| is_unusual) {
                notes.add(kind, &field.place, format!("{key} of {} is left out", controller.title()));
            }
        }
    }
}
