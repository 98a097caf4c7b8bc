//! The usual rules for which move may cut which short, set up for a whole fighter at once.

use vscc_core::wording::counted;
use vscc_core::{Branch, Character, Contact, Destination, Environment, Move, MoveId, Rank, Reaction, Weight, When};

use crate::rig::attacks::{active_frames, quickness};

/// The tags of the normal attacks, in the order in which they chain.
const TIERS: [&str; 3] = ["light", "medium", "heavy"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    Chains,
    JumpCancels,
    Cancels,
    NoCancels,
}

impl System {
    pub const ALL: [Self; 4] = [Self::Chains, Self::JumpCancels, Self::Cancels, Self::NoCancels];

    pub const fn title(self) -> &'static str {
        match self {
            Self::Chains => "Light to heavy to special to super",
            Self::JumpCancels => "The same, with jump cancels",
            Self::Cancels => "Normal to special to super",
            Self::NoCancels => "No chains or cancels",
        }
    }

    pub const fn help(self) -> &'static str {
        match self {
            Self::Chains => "A normal attack that connects can go on into a heavier one, a special or a super.",
            Self::JumpCancels => "Light to heavy to special to super, and a jump after a medium or heavy hit.",
            Self::Cancels => "An attack that connects can go on only into a move of higher rank.",
            Self::NoCancels => "Takes away what the other systems set up. Links between single moves stay.",
        }
    }

    /// Replaces the system that the fighter had, and says what it did. Branches to single moves are left alone.
    pub fn apply(self, character: &mut Character) -> String {
        let attacks = self.attacks(character);
        let count = counted(attacks.len(), "attack");
        for (id, attack) in attacks {
            character.amend(id, |edited| *edited = attack);
        }
        format!("Set up for {count}. {}", self.help())
    }

    /// Each of the fighter's attacks, as it is under this system.
    pub(crate) fn attacks(self, character: &Character) -> Vec<(MoveId, Move)> {
        let all = character.moves.iter().filter(|(_, found)| is_attack(found));
        let tiers = if matches!(self, Self::Chains | Self::JumpCancels) { tiers(character) } else { Vec::new() };
        let set_up = |(id, found): (MoveId, &Move)| {
            let mut attack = found.clone();
            leave_chains(&mut attack);
            let (active, may_cancel) = (active_frames(found), self != Self::NoCancels && found.rank != Rank::Super);
            for (index, frame) in attack.frames.iter_mut().enumerate() {
                let connects = frame.spawn.is_some() || !frame.boxes_of(Contact::Attack).is_empty();
                frame.cancel = may_cancel && (connects || (frame.cancel && index >= active.start));
            }
            if let Some(&(.., tier)) = tiers.iter().find(|(of, ..)| *of == id) {
                let on = |when, to| Branch { first: active.start as u32, when, ..Branch::to(to) };
                let is_used = |above: &usize| tiers.iter().any(|it| (it.1, it.2) == (found.is_air_only(), *above));
                attack.tags.push(TIERS[tier].to_owned());
                for above in (tier + 1..TIERS.len()).filter(is_used) {
                    attack.branches.push(on(When::Contact, Destination::Tag(TIERS[above].to_owned())));
                }
                let jumps = attack.branches.iter().any(|branch| branch.to == Destination::Jump);
                if self == Self::JumpCancels && tier > 0 && !jumps && !found.is_air_only() {
                    attack.branches.push(on(When::Hit, Destination::Jump));
                }
            }
            (id, attack)
        };
        all.map(set_up).collect()
    }
}

fn is_attack(found: &Move) -> bool {
    let strikes = found.frames.iter().any(|it| it.spawn.is_some() || !it.boxes_of(Contact::Attack).is_empty());
    strikes && !found.inputs().is_empty()
}

/// Takes away its place in the chains. A launcher keeps its jump.
pub(crate) fn leave_chains(attack: &mut Move) {
    let is_tier = |tag: &String| TIERS.iter().any(|tier| tier.eq_ignore_ascii_case(tag));
    let launches = attack.hit_runs().any(|run| attack.hit_of(run.start).reaction == Reaction::Launch);
    attack.tags.retain(|tag| !is_tier(tag));
    attack.branches.retain(|branch| match &branch.to {
        Destination::Tag(tag) => !is_tier(tag),
        Destination::Jump => launches || branch.when != When::Hit,
        _ => true,
    });
}

/// Each normal attack, whether it is done in the air, and its place in `TIERS`. Standing, crouching and jumping attacks
/// are each ranked among themselves: by weight if they have all three, and else by weight and then by button.
fn tiers(character: &Character) -> Vec<(MoveId, bool, usize)> {
    let weight = |found: &Move| {
        let last = found.hit_runs().last().map_or(Weight::Medium, |run| found.hit_of(run.start).weight);
        last as usize
    };
    let button = |found: &Move| found.inputs().iter().map(|input| input.buttons.bits()).min();
    let posture = |found: &Move| [Environment::CROUCH, Environment::AIR].map(|only| found.environments == only);
    let normals = character.moves.iter().filter(|(_, it)| is_attack(it) && it.rank == Rank::Normal && !it.branch_only);
    let mut normals: Vec<_> = normals.collect();
    normals.sort_by_key(|(_, found)| (posture(found), weight(found), button(found), quickness(found)));
    let mut tiers = Vec::new();
    for group in normals.chunk_by(|(_, one), (_, other)| posture(one) == posture(other)) {
        let weights = group.chunk_by(|(_, one), (_, other)| weight(one) == weight(other)).count();
        // The close and the far version of an attack share a step.
        let steps: Vec<_> = group.chunk_by(|(_, one), (_, other)| one.inputs() == other.inputs()).collect();
        for (place, &(id, found)) in (0..).zip(&steps).flat_map(|(at, step)| step.iter().map(move |it| (at, it))) {
            let tier = match steps.len() {
                count if count == 1 || weights == TIERS.len() => weight(found),
                2 => 2 * place,
                count => place * TIERS.len() / count,
            };
            tiers.push((id, found.is_air_only(), tier));
        }
    }
    tiers
}
