//! The bars that show counters, in the fighter's corner at the foot of the screen.

use vscc_core::limits::MAX_COUNTERS;
use vscc_core::{Character, Counter, Point};
use vscc_media::Rgb;

use super::localcoord::Localcoord;
use super::plan::Plan;
use super::script::{Script, always, when};
use super::sff::Key;
use super::variables::Slot;
use super::{air, cns};

/// The sprites' group and the first action, and the first id of the Explods.
const NUMBER: u16 = 9100;
/// The empty bar and what fills it. Each is a sprite of one colour.
pub const PARTS: [(Key, Rgb); 2] = [(Key(NUMBER, 0), Rgb(8, 40, 16)), (Key(NUMBER, 1), Rgb(72, 224, 88))];
/// These are pixels of the usual screen.
pub const SIZE: (u16, u16) = (64, 4);
const FROM_THE_SIDE: i32 = 12;
const FROM_THE_FOOT: i32 = 12;
const PITCH: i32 = 6;

pub fn shown(character: &Character) -> impl Iterator<Item = (usize, &Counter)> {
    character.counters.iter().take(MAX_COUNTERS).enumerate().filter(|(_, counter)| counter.gauge)
}

pub fn actions(air: &mut Script, character: &Character) {
    if shown(character).next().is_some() {
        for ((number, title), (sprite, _)) in (NUMBER.into()..).zip(["An empty gauge", "A full gauge"]).zip(PARTS) {
            air::stills(air, number, title, &[], &[(sprite, Point::default())]);
        }
    }
}

pub fn write(cns: &mut Script, plan: &Plan) {
    let screen = Localcoord::of(plan);
    let (margin, zoom) = (screen.pixels(FROM_THE_SIDE), screen.scaled(1.0));
    for (row, (place, counter)) in (0..).zip(shown(plan.character)) {
        let (value, empty) = (plan.variables.get(Slot::Counter(place)), i32::from(NUMBER) + 2 * row);
        let width = format!("{zoom} * {value} / {}.0", counter.most.max(1));
        for (part, width) in (0..).zip([&zoom.to_string(), &width]) {
            let missing = when(format_args!("!NumExplod({})", empty + part));
            cns.controller(cns::EVEN_WHEN_THROWN, "Gauge", "Explod", &missing).comment(&counter.name);
            cns.set("anim", i32::from(NUMBER) + part).set("id", empty + part).set("postype", "left");
            let x = format!("ifelse(TeamSide = 1, {margin}, floor(GameWidth) - {margin})");
            cns.set_pair("pos", x, format_args!("floor(GameHeight) - {}", screen.pixels(FROM_THE_FOOT + PITCH * row)));
            cns.set("facing", "ifelse(TeamSide = 1, 1, -1)").set_pair("scale", width, zoom);
            cns.set("bindtime", -1).set("removetime", -1).set("sprpriority", 8 + part).set("ownpal", 1);
        }
        cns.controller(cns::EVEN_WHEN_THROWN, "Fill the gauge", "ModifyExplod", &always());
        cns.set("id", empty + 1).set_pair("scale", width, zoom);
    }
}
