//! The variables that only some fighters need. They take the numbers that `Var` leaves free.

use vscc_core::limits::MAX_COUNTERS;
use vscc_core::{Character, Condition, Contact, Frame, Measure, Move, MoveId};

use super::script::Script;
use super::states::projectiles;

const INTEGERS: std::ops::RangeInclusive<u8> = 6..=28;
/// Used once the integers run out. By then only counts are left, which a float holds as well.
const FLOATS: std::ops::RangeInclusive<u8> = 1..=7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Defended,
    Resume,
    Element,
    AirJumps,
    Scaling,
    Dice,
    Ready,
    Pose,
    ShotTouched,
    /// By its place among the fighter's counters.
    Counter(usize),
    Uses(MoveId),
}

/// Each slot that the fighter needs, with what it holds.
#[derive(Debug)]
pub struct Variables(Vec<(Slot, String)>);

impl Variables {
    pub fn of(character: &Character) -> Self {
        let any = |holds: fn(&Move) -> bool| character.moves.iter().any(|(_, found)| holds(found));
        let counters = || character.counters.iter().take(MAX_COUNTERS);
        let has_twins = |found: &Move| conditions_of(found).any(|condition| is_twin(found, condition));
        let poses = character.frames().any(|frame| frame.victim_pose.is_some());
        let is_showy = |id: &MoveId| character.moves.get(*id).is_some_and(projectiles::is_showy);
        let single = [
            (Slot::Defended, any(defends), "blows that the move has blocked or absorbed"),
            (Slot::Resume, any(has_armour), "the state to go on in after absorbing a blow"),
            (Slot::Element, any(has_armour), "the element to go on from"),
            (Slot::AirJumps, character.air_jumps > 0, "air jumps since leaving the ground"),
            (Slot::Scaling, character.scaling.0 > 0, "per cent of the damage lost to combo scaling"),
            (Slot::Dice, any(has_twins), "this tick's throw of the dice, for conditions that share one"),
            (Slot::Ready, counters().any(|counter| counter.start > 0), "whether the counters are set for this round"),
            (Slot::Pose, poses, "the pose of a held victim, who reads it"),
            (Slot::ShotTouched, character.projectiles().iter().any(is_showy), "whether a helper has made contact"),
        ];
        let needed = single.into_iter().filter(|(_, is_needed, _)| *is_needed);
        let mut slots: Vec<_> = needed.map(|(slot, _, meaning)| (slot, meaning.to_owned())).collect();
        slots.extend((0..).zip(counters()).map(|(place, it)| (Slot::Counter(place), format!("counter {}", it.name))));
        for (id, found) in character.moves.iter().filter(|(_, found)| !found.inputs().is_empty()) {
            if conditions_of(found).any(|condition| condition.of == Measure::UsesInJump) {
                slots.push((Slot::Uses(id), format!("uses of {} since leaving the ground", found.name)));
            }
        }
        Self(slots)
    }

    /// The variable, if the fighter needs one for this.
    pub fn find(&self, slot: Slot) -> Option<String> {
        self.0.iter().position(|(listed, _)| *listed == slot).map(name)
    }

    /// For reading: what the fighter has no variable for is always 0.
    pub fn get(&self, slot: Slot) -> String {
        self.find(slot).unwrap_or_else(|| "0".into())
    }

    pub fn slots(&self) -> impl Iterator<Item = (Slot, String)> {
        self.0.iter().enumerate().map(|(place, (slot, _))| (*slot, name(place)))
    }

    /// Whether there are too few, so that the last ones share a variable.
    pub fn overflow(&self) -> bool {
        self.0.len() > INTEGERS.len() + FLOATS.len()
    }

    pub fn legend(&self, cns: &mut Script) {
        for (place, (_, meaning)) in self.0.iter().enumerate() {
            cns.comment(&format!("{}: {meaning}", name(place)));
        }
    }
}

fn name(place: usize) -> String {
    let all = INTEGERS.map(|number| format!("var({number})")).chain(FLOATS.map(|number| format!("fvar({number})")));
    all.take(place + 1).last().unwrap_or_default()
}

fn conditions_of(found: &Move) -> impl Iterator<Item = &Condition> {
    found.conditions.iter().chain(found.branches.iter().flat_map(|branch| &branch.conditions))
}

/// Whether it is a chance that shares its throw of the dice with another condition of the move.
pub fn is_twin(found: &Move, condition: &Condition) -> bool {
    let is_alike = |other: &&Condition| other.of == Measure::Chance && other.value == condition.value;
    condition.of == Measure::Chance && conditions_of(found).filter(is_alike).count() > 1
}

pub fn has_armour(found: &Move) -> bool {
    found.role().is_none() && found.frames.iter().any(|frame| frame.armour > 0)
}

pub fn blocks(frame: &Frame) -> bool {
    !frame.boxes_of(Contact::Block).is_empty()
}

/// Whether the blows that it stops must be counted.
pub fn defends(found: &Move) -> bool {
    has_armour(found) || (!found.branches.is_empty() && found.frames.iter().any(blocks))
}
