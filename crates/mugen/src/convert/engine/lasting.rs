//! The controllers whose effect lasts for some ticks: invulnerability, armour, trails, flashes and the super pause.

use vscc_core::{Ticks, Tint};

use super::{Events, Machine};
use crate::convert::wording::described;
use crate::read::cns::Controller;
use crate::report::{Kind, Report};

/// The second letters of an attack's attribute: strikes, throws and projectiles.
const ATTACKS: [char; 3] = ['A', 'T', 'P'];
pub const USUAL_SUPER_PAUSE: i32 = 30;
/// The most that a frame or a hit can have.
const LONGEST_SHAKE: i32 = 120;
const LONGEST_FREEZE: i32 = 180;

pub fn shake(ticks: i32) -> Ticks {
    Ticks(ticks.clamp(0, LONGEST_SHAKE) as u16)
}

/// A value and the ticks that it has left. Less than 0 is for ever.
#[derive(Clone, Copy, Default)]
struct Timed<T>(T, i32);

impl<T: Copy + Default> Timed<T> {
    /// Its value on this tick.
    fn spend(&mut self) -> T {
        let value = if self.1 == 0 { T::default() } else { self.0 };
        self.1 -= i32::from(self.1 > 0);
        value
    }
}

/// What a `HitOverride` does with a blow.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Override {
    pub hurts: bool,
    /// The state that the fighter is seen to go to.
    pub leads_to: Option<i32>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Lasting {
    dodges: [Timed<[bool; 3]>; 2],
    overridden: Timed<Option<Override>>,
    passes_through: Timed<bool>,
    moves_in_pause: Timed<bool>,
    after_images: Timed<bool>,
    tint: Timed<Option<Tint>>,
}

/// What holds on one tick and changes how it plays.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Defence {
    /// Strikes, throws and projectiles.
    pub dodges: [bool; 3],
    pub overridden: Option<Override>,
    pub passes_through: bool,
    /// Everyone else stands still.
    pub moves_in_pause: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Look {
    pub after_images: bool,
    pub tint: Option<Tint>,
}

impl Lasting {
    pub fn spend(&mut self) -> (Defence, Look) {
        let [first, second] = self.dodges.each_mut().map(Timed::spend);
        let defence = Defence {
            dodges: [0, 1, 2].map(|kind| first[kind] || second[kind]),
            overridden: self.overridden.spend(),
            passes_through: self.passes_through.spend(),
            moves_in_pause: self.moves_in_pause.spend(),
        };
        (defence, Look { after_images: self.after_images.spend(), tint: self.tint.spend() })
    }
}

/// A list such as `SCA, NA, AT`: the attackers' stances, and then kinds of attack.
struct Attributes(String, Vec<String>);

impl Attributes {
    fn of(text: &str) -> Self {
        let mut words = text.split(',').map(|word| word.trim().to_owned());
        Self(words.next().unwrap_or_default(), words.filter(|word| !word.is_empty()).collect())
    }

    /// Whether it names the normal, the special and the hyper attacks of a kind.
    fn ranks(&self, kind: char) -> [bool; 3] {
        ['N', 'S', 'H'].map(|rank| self.1.iter().any(|word| word.starts_with([rank, 'A']) && word.ends_with(kind)))
    }

    /// Whether an attack from standing must be of this kind to fit both halves of the list.
    fn admits(&self, kind: char) -> bool {
        self.0.contains('S') && (self.1.is_empty() || self.ranks(kind).contains(&true))
    }
}

impl Machine<'_> {
    pub(super) fn run_lasting(&mut self, controller: &Controller, events: &mut Events<'_>, notes: &mut Report) {
        let (fields, place) = (&controller.fields, &controller.place);
        let time = self.integer(fields, "time", notes);
        match controller.kind.as_str() {
            "nothitby" | "hitby" => {
                let slot = usize::from(fields.get("value").is_none());
                let list = Attributes::of(&fields.upper(["value", "value2"][slot]));
                let dodges = ATTACKS.map(|kind| match controller.kind.as_str() {
                    "hitby" => !list.admits(kind),
                    _ => list.0.contains('S') || list.ranks(kind).iter().filter(|named| **named).count() > 1,
                });
                let is_whole = |kind| [[true; 3], [false; 3]].contains(&list.ranks(kind));
                let stances = list.0.matches(['S', 'C', 'A']).count();
                let dodges_all = controller.kind == "nothitby" && stances == 3;
                let is_exact = dodges_all || (matches!(stances, 0 | 3) && ATTACKS.into_iter().all(is_whole));
                if !is_exact {
                    let what = "invulnerability is to all strikes, throws or projectiles, or to none of them";
                    notes.add(Kind::Approximated, place, what);
                }
                self.lasting.dodges[slot] = Timed(dodges, time.unwrap_or(1));
            }
            "hitoverride" => {
                let list = Attributes::of(&fields.upper("attr"));
                let state = self.integer(fields, "stateno", notes).and_then(|state| self.script.states.get(&state));
                if list.admits('A') {
                    let hurts = state.is_none_or(|state| {
                        state.fields.letter("movetype") == Some('H')
                            || state.controllers.iter().any(|own| own.kind == "lifeadd")
                    });
                    let shows = state.filter(|state| !hurts || state.fields.get("anim").is_some());
                    let leads_to = shows.map(|state| state.number).filter(|state| *state != self.state_number);
                    self.lasting.overridden = Timed(Some(Override { hurts, leads_to }), time.unwrap_or(1));
                } else if list.0.is_empty() {
                    self.lasting.overridden = Timed::default();
                } else {
                    notes.add(Kind::Unsupported, place, format!("{} is left out", described(controller)));
                }
            }
            "playerpush" => self.lasting.passes_through = Timed(self.integer(fields, "value", notes) == Some(0), 1),
            "afterimage" => self.lasting.after_images = Timed(true, time.unwrap_or(1)),
            "afterimagetime" if self.lasting.after_images.1 == 0 => {}
            "afterimagetime" => {
                self.lasting.after_images.1 = time.or(self.integer(fields, "value", notes)).unwrap_or(0)
            }
            "palfx" => {
                let item = |key, index| self.item(fields, key, index, &mut Report::default());
                let added = [0, 1, 2].map(|channel| {
                    let [add, wave] = ["add", "sinadd"].map(|key| item(key, channel).unwrap_or(0.0));
                    add + (wave + item("mul", channel).unwrap_or(256.0) - 256.0) / 2.0
                });
                let tint = nearest_tint(added);
                if tint.is_none() && time.is_some_and(|time| time != 0) {
                    notes.add(Kind::Effect, place, controller.title());
                }
                self.lasting.tint = Timed(tint, time.unwrap_or(0));
            }
            "envshake" => events.shake = shake(time.unwrap_or(0)),
            _ => {
                let time = time.unwrap_or(USUAL_SUPER_PAUSE).clamp(0, LONGEST_FREEZE);
                let moving = self.integer(fields, "movetime", notes).unwrap_or(0).clamp(0, time);
                (events.freeze, self.lasting.moves_in_pause) = (Ticks((time - moving) as u16), Timed(true, moving));
            }
        }
    }
}

/// The tint that shifts colours most nearly the same way. None if the shift is too slight to see.
fn nearest_tint(added: [f64; 3]) -> Option<Tint> {
    const SLIGHT: f64 = 16.0;
    let along = |tint: Tint| {
        let own = tint.added().map(f64::from);
        let dot = |other: [f64; 3]| own.iter().zip(other).map(|(own, other)| own * other).sum::<f64>();
        (tint, dot(added) / dot(own).sqrt())
    };
    let tints = [Tint::White, Tint::Red, Tint::Gold, Tint::Green, Tint::Blue, Tint::Purple, Tint::Dark].map(along);
    tints.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).filter(|(_, length)| *length >= SLIGHT).map(|(tint, _)| tint)
}
