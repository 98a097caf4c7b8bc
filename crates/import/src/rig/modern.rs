//! What a modern fighter has besides its art: a run and a back dash, chains, sparks and a showy super. A fighter that
//! was first imported without these never gets them from a later import, as it must go on playing as it did.

use vscc_core::limits::LimitReached;
use vscc_core::rules::{self, Gait};
use vscc_core::{Character, Destination, Effect, Environment, Move, MoveId, Point, Rank, Role};
use vscc_sample::effects::{self, Stock};

use super::Rig;
use super::merge::{STAND_IN, item_of};
use crate::Use;
use crate::names::{Name, Vocabulary};
use crate::recipes::{self, System, movement};

/// Whether art that is imported into `character` gets the modern defaults.
pub fn is_wanted(character: &Character) -> bool {
    character.standing_frame().is_none() || character.imports.iter().any(|receipt| receipt.modern)
}

/// Switches the modern rules on, unless the user has already set any of them.
pub fn set_rules(character: &mut Character) {
    if !character.air_block && character.throw_break.0 == 0 && character.scaling.0 == 0 {
        recipes::set_modern_rules(character);
    }
}

impl Rig {
    /// Changes only the moves that this import has made.
    pub(super) fn modernise(&mut self, gait: Gait) -> Result<(), LimitReached> {
        self.fill_dashes(gait)?;
        for (id, attack) in System::Chains.attacks(&self.character) {
            self.remake(id, attack);
        }
        let own = self.character.moves.iter().filter(|(_, found)| self.has_made(found));
        for (id, mut made) in own.map(|(id, found)| (id, found.clone())).collect::<Vec<_>>() {
            let input = made.inputs().first().map(ToString::to_string).unwrap_or_default();
            if input == "66" && Name::of(&made.name).has(Vocabulary::RUN) {
                made = movement::run(made, gait);
            }
            if matches!(&*input, "66" | "44") {
                let has_rank =
                    |rank| self.character.moves.iter().any(|(_, it)| it.rank == rank && !it.inputs().is_empty());
                made.branches.retain(|branch| !matches!(branch.to, Destination::Rank(rank) if !has_rank(rank)));
                let dust = movement::dust(&made, &mut self.character)?;
                made.frames.iter_mut().take(1).for_each(|first| first.effects.push(dust));
            }
            if made.rank == Rank::Super {
                let chest = Point::clamped(0, rules::build(&self.character).height * 3 / 5);
                let flash = effects::add(&mut self.character, Stock::SuperFlash)?;
                recipes::make_showy(&mut made, Effect::new(flash, chest));
            }
            // Without a target box, a fighter who is lying down could not be hit even by a hit that is meant to.
            let is_knockdown = made.role() == Some(Role::Knockdown);
            if let Some(lying) = made.frames.last_mut().filter(|last| is_knockdown && last.targets.is_empty()) {
                lying.targets.extend(self.character.figure_in(lying));
            }
            recipes::give_sparks(&mut made, &mut self.character)?;
            self.remake(id, made);
        }
        Ok(())
    }

    fn has_made(&self, found: &Move) -> bool {
        item_of(found, &self.before.from).is_some_and(|item| self.remade.contains(item))
    }

    /// Replaces a move that this import has made, so that it still counts as untouched.
    fn remake(&mut self, id: MoveId, mut made: Move) {
        if self.has_made(&made) {
            let digest = made.digest();
            made.source.iter_mut().for_each(|source| source.digest = digest);
            self.character.moves.set(id, made);
        }
    }

    /// Makes a run and a back dash from the walk, unless their inputs are taken or the user has deleted them.
    fn fill_dashes(&mut self, gait: Gait) -> Result<(), LimitReached> {
        let mut inputs = self.lasting_inputs();
        for (name, role) in [("Run", Role::Walk), ("Back Dash", Role::Back)] {
            let item = format!("{STAND_IN}{}", name.to_lowercase());
            let earlier = self.earlier(&item).map(|(id, old)| (id, old.is_untouched()));
            let is_spare_run = |found: &&Move| {
                let is_named_so = role == Role::Walk && Name::of(&found.name).has(Vocabulary::RUN);
                is_named_so && self.has_made(found) && found.is_follow_up() && found.has_picture()
            };
            let drawn = self.character.moves.iter().map(|(_, found)| found).find(is_spare_run).cloned();
            let walk = drawn.unwrap_or_else(|| rules::RoleMove::of(&self.character, role).shown);
            // The art's own run has used the name up, if it serves as the walk or is spare.
            let is_taken = self.character.moves.named(name).is_some_and(|(id, _)| Some((id, true)) != earlier);
            let plain = Move { frames: walk.frames, ..Move::default() };
            let made = match role {
                Role::Walk => {
                    movement::run(Move { name: if is_taken { "Sprint" } else { name }.into(), ..plain }, gait)
                }
                _ => movement::back_dash(Move { name: name.into(), ..plain }, gait),
            };
            let is_free = inputs.take(made.inputs().to_vec(), Environment::STAND).is_some();
            match earlier {
                Some((_, false)) => {}
                Some((id, true)) if !is_free => _ = self.character.moves.remove(id),
                None if !is_free || !self.stands() => {}
                None if self.before.deleted.contains(&item) => self.say_deleted(name),
                _ => {
                    let reason = format!("the art has no such dash, so it is made from {}", walk.name);
                    self.put_as(&item, made, Use::Dash, &reason)?;
                }
            }
        }
        Ok(())
    }

    /// Whether the standing pose comes from this art, and not from another pack that this one adds moves to.
    fn stands(&self) -> bool {
        self.character.moves.standing_in_for(Role::Stand).is_some_and(|(_, found)| self.is_ours(found))
    }
}
