//! Putting new moves among those that the character has.

use std::collections::BTreeMap;

use vscc_core::limits::LimitReached;
use vscc_core::sources::{MadeMove, Receipt};
use vscc_core::wording::counted;
use vscc_core::{Character, Environment, Frame, Move, MoveId, Role, Source, Trigger};

use super::attacks::{self, Inputs};
use super::follow::follow;
use super::moves::{self, MoveBuilder};
use super::repertoire::{AttackGenerator, MissingAttack};
use super::{Rig, stand_ins};
use crate::names::Name;
use crate::pose::is_low;
use crate::{Animation, Use};

/// Begins the source item of a move that is not in the art.
pub const STAND_IN: &str = "stand-in for ";
pub const FLAME: &str = "stand-in for projectile";

/// The part of the art that a move was made from, if it came from the source `from`.
pub fn item_of<'a>(found: &'a Move, from: &str) -> Option<&'a str> {
    Some(&found.source.as_ref().filter(|source| source.from == from)?.item)
}

fn is_generated(found: &Move) -> bool {
    found.is_untouched() && found.source.as_ref().is_some_and(|source| source.item.starts_with(STAND_IN))
}

fn is_toppling(found: &Move) -> bool {
    found.is_untouched() && found.source.as_ref().is_some_and(|source| source.item == stand_ins::TOPPLING)
}

impl Rig {
    /// Whether the fighter's death ends low enough to serve as its knockdown.
    fn dies_falling(&self) -> bool {
        let height = |frame: &Frame| Some(self.character.figure_in(frame)?.height());
        let death = self.character.moves.with_role(Role::Die).filter(|(_, found)| !is_generated(found));
        let lowest = death.and_then(|(_, found)| found.frames.iter().filter_map(height).min());
        lowest
            .zip(self.character.standing_frame().and_then(height))
            .is_some_and(|(lowest, whole)| is_low(lowest, whole))
    }

    /// Whether a knockdown that is made up from these animations would be the best that the fighter has.
    pub(super) fn may_topple(&self, animations: &[Animation]) -> bool {
        let draws = |role| animations.iter().any(|animation| animation.purpose == Use::Role(role));
        let drawn = |role| self.character.moves.with_role(role).filter(|(_, found)| !is_generated(found));
        let Some((_, own)) = self.character.moves.with_role(Role::Knockdown) else { return true };
        let is_ours = |item: &str| item.starts_with(STAND_IN) || item == stand_ins::TOPPLING;
        item_of(own, &self.before.from).is_some_and(is_ours)
            && draws(Role::Stand)
            && (draws(Role::Struck) || drawn(Role::Struck).is_none())
            && (draws(Role::Die) || !self.dies_falling())
    }

    pub(super) fn is_ours(&self, found: &Move) -> bool {
        item_of(found, &self.before.from).is_some()
    }

    /// The move that this part of the art gave before.
    pub(super) fn earlier(&self, item: &str) -> Option<(MoveId, &Move)> {
        self.character.moves.iter().find(|(_, found)| item_of(found, &self.before.from) == Some(item))
    }

    fn item(&self, animation: &Animation) -> String {
        self.items.get(&animation.name).unwrap_or(&animation.name).clone()
    }

    /// Choosing its use in the preview brings a deleted move back.
    pub(super) fn stays_deleted(&self, animation: &Animation) -> bool {
        self.before.deleted.contains(&self.item(animation)) && !animation.is_corrected()
    }

    pub(super) fn say_deleted(&mut self, name: &str) {
        self.report.deleted.push(name.to_owned());
        self.say(format!("{name}: not made again, as the fighter no longer has it."));
    }

    /// Lists the moves that this art has given the fighter, now or earlier, for the next import.
    pub(super) fn write_receipt(&mut self, files: String) {
        let from = self.before.from.clone();
        let present = self.character.moves.iter().filter_map(|(_, found)| Some((item_of(found, &from)?, found.pinned)));
        let deleted = self.before.deleted.iter().map(|item| (item.as_str(), false));
        let made = deleted.chain(present).collect::<BTreeMap<_, _>>().into_iter().map(|(item, is_pinned)| {
            let (now, before) = (self.poses.get(item).map(|poses| poses.new.as_slice()), self.before.poses_of(item));
            // A pinned move has not followed its art, so it still goes by the poses that it had.
            let poses = if is_pinned && !self.remade.contains(item) { before.or(now) } else { now.or(before) };
            MadeMove { item: item.to_owned(), poses: poses.unwrap_or_default().to_vec() }
        });
        let moves: Vec<MadeMove> = made.collect();
        if !moves.is_empty() {
            self.character.set_receipt(Receipt { from, moves, digests: vec![files], modern: self.is_modern });
        }
    }

    /// Adds roles first and then attacks, in the order in which those get the buttons: plain blows, the quickest first.
    pub(super) fn add_moves(
        &mut self,
        mut made: Vec<(&Animation, Move)>,
        builder: &MoveBuilder<'_>,
    ) -> Result<(), LimitReached> {
        made.sort_by_cached_key(|(animation, made)| match animation.purpose {
            Use::Role(role) => (0, false, (role as u16, 0)),
            Use::Attack(_) => {
                // A guess never takes a button before an attack that is certain, nor a doubtful one before the others.
                let doubt = u8::from(animation.is_guessed()) + u8::from(animation.is_doubtful());
                let name = Name::of(&made.name);
                // OpenBOR has blows that hit only someone who is lying down.
                let is_stomp = made.frames.iter().flat_map(|frame| &frame.boxes).all(|part| part.top <= 0);
                let is_unusual = !name.is_plain_attack()
                    || is_stomp
                    || (name.weight().is_none() && attacks::tip(made) < builder.least_reach());
                (1 + u8::from(made.is_air_only()) * 4 + doubt, is_unusual, attacks::quickness(made))
            }
            Use::Shoot(_) => (4, made.name.contains(' '), (0, 0)),
            Use::Dash => (8, false, (0, 0)),
            _ => (9, false, (0, 0)),
        });
        for (animation, _) in made.iter().filter(|(animation, _)| animation.is_corrected()) {
            let earlier = self.earlier(&self.item(animation)).map(|(id, _)| id);
            earlier.and_then(|id| self.character.moves.get_mut(id)).into_iter().for_each(|old| old.pinned = false);
        }
        // Generated attacks are remade later, so their inputs count as free here.
        let mut inputs = self.lasting_inputs();
        for (animation, mut made) in made {
            let same_kind = |old: &&Move| {
                old.environments.intersects(made.environments)
                    && old.frames.iter().any(Frame::strikes) == made.frames.iter().any(Frame::strikes)
            };
            let own_inputs = self
                .earlier(&self.item(animation))
                .map(|(_, old)| old)
                .filter(same_kind)
                .map_or(Vec::new(), |old| old.inputs().to_vec());
            let is_kept = self.earlier(&self.item(animation)).is_some_and(|(_, old)| !old.is_untouched());
            let double_tap = if moves::is_backward(&made.name) { "44" } else { "66" };
            let input = |inputs: &mut Inputs| match animation.purpose {
                Use::Dash => inputs.take(double_tap.parse(), Environment::STAND),
                _ => Name::of(&made.name)
                    .motion()
                    .and_then(|motion| inputs.take_with(&[motion], made.environments))
                    .or_else(|| inputs.take_button(made.environments)),
            };
            if (animation.purpose.is_attack() || animation.purpose == Use::Dash) && !is_kept {
                made.trigger = Trigger::Player(if own_inputs.is_empty() {
                    input(&mut inputs).into_iter().collect()
                } else {
                    own_inputs
                });
            }
            let id = self.put(made, animation)?;
            if animation.purpose.is_attack() {
                self.report.showpiece.get_or_insert(id);
            }
        }
        Ok(())
    }

    /// Whether it is a stand-in that this import makes afresh, or drops.
    fn is_remade(&self, found: &Move) -> bool {
        self.is_ours(found) && is_generated(found)
    }

    pub(super) fn lasting_inputs(&self) -> Inputs {
        Inputs::of(self.character.moves.iter().map(|(_, found)| found).filter(|found| !self.is_remade(found)))
    }

    pub(super) fn put(&mut self, mut made: Move, animation: &Animation) -> Result<MoveId, LimitReached> {
        // Pin a move that the user corrected, or the next import would repeat the wrong guess.
        made.pinned = animation.is_corrected();
        let frames = counted(animation.frames.len(), "frame");
        let timing =
            if animation.frames.iter().all(|frame| frame.ticks.is_some()) { "its own timing" } else { "usual timing" };
        let reason = format!("{}; {frames}, {timing}", animation.grounds());
        let id = self.put_as(&self.item(animation), made, animation.purpose, &reason)?;
        self.report.moves.push((animation.name.clone(), id));
        Ok(id)
    }

    pub(super) fn put_as(
        &mut self,
        item: &str,
        mut made: Move,
        purpose: Use,
        reason: &str,
    ) -> Result<MoveId, LimitReached> {
        let earlier = self.earlier(item).map(|(id, old)| (id, old.is_untouched(), old.name.clone()));
        if let Some((id, false, name)) = earlier {
            let edited = self.character.moves.get_mut(id).filter(|edited| !edited.pinned);
            let changes = edited.zip(self.poses.get(item)).map(|(edited, poses)| follow(edited, poses, &made));
            self.say(match changes.filter(|changes| !changes.is_empty()) {
                Some(changes) => {
                    format!("{name}: your boxes and timing stay with their poses; {}.", changes.join("; "))
                }
                None => format!("{name}: your boxes, timing and inputs were kept."),
            });
            return Ok(id);
        }
        let mut place = earlier.map(|(id, ..)| id);
        let mut outcome = match made.inputs().first() {
            Some(input) => format!("{} on {input}", purpose.title().to_lowercase()),
            None if purpose.is_attack() || purpose == Use::Dash => "spare, as no input is free".to_owned(),
            None => purpose.title().to_lowercase(),
        };
        let holders = self
            .character
            .moves
            .iter()
            .filter(|(id, found)| found.role().is_some() && found.role() == made.role() && Some(*id) != place)
            // One that plays the role only at times, such as a second win pose, leaves it free.
            .filter(|(_, found)| found.conditions.is_empty());
        for (id, holder) in holders.map(|(id, found)| (id, found.clone())).collect::<Vec<_>>() {
            let is_stand_in = is_generated(&holder) || is_toppling(&holder);
            let is_blank = holder.frames.iter().all(|frame| *frame == Frame::default());
            if !is_stand_in && !is_blank && holder.has_picture() {
                made.trigger = Trigger::Player(Vec::new());
                outcome = format!("spare, as {} is already the {outcome}", holder.name);
            } else if (is_stand_in || is_blank) && place.is_none() {
                place = Some(id);
            }
        }
        let keeps_name = place
            .and_then(|id| self.character.moves.get(id))
            .is_some_and(|old| old.name.eq_ignore_ascii_case(&made.name));
        let old = place
            .and_then(|id| self.character.moves.get(id))
            .filter(|old| old.source.as_ref().is_some_and(|source| source.item == item));
        made.name = match old {
            Some(old) => old.name.clone(),
            None if keeps_name => made.name,
            None => self.character.moves.free_name(&made.name),
        };
        made.source = Some(Source { from: self.before.from.clone(), item: item.to_owned(), digest: made.digest() });
        self.say(format!("{}: {outcome}; {reason}.", made.name));
        self.remade.insert(item.to_owned());
        let Some(id) = place else { return self.character.moves.add(made) };
        self.character.moves.set(id, made);
        Ok(id)
    }

    pub(super) fn fill_roles(&mut self, rest: &Frame) -> Result<(), LimitReached> {
        for role in [Role::Stand, Role::Intro, Role::Win, Role::Knockdown, Role::Die, Role::Struck] {
            let item = format!("{STAND_IN}{}", role.keyword());
            let is_stale = self.earlier(&item).is_some_and(|(_, old)| old.is_untouched());
            let has_role = self.character.moves.with_role(role).is_some()
                || (role == Role::Stand && self.character.standing_frame().is_some());
            // An earlier import's toppling gives way to a death that has been drawn since.
            let is_outdated = self.character.moves.with_role(role).is_some_and(|(_, found)| is_toppling(found))
                && !self.remade.contains(stand_ins::TOPPLING)
                && self.dies_falling();
            if is_stale || is_outdated || !has_role {
                let (made, nearest) = stand_ins::stand_in(&self.real_moves(), role, rest);
                self.put_as(&item, made, Use::Role(role), &format!("the art has none, so it is made from {nearest}"))?;
            }
        }
        Ok(())
    }

    pub(super) fn remove_unused_flame(&mut self) {
        let is_idle =
            |(id, flame): &(MoveId, &Move)| flame.is_untouched() && self.character.moves.leading_to(*id).is_none();
        if let Some((id, _)) = self.earlier(FLAME).filter(is_idle) {
            self.character.moves.remove(id);
        }
    }

    fn real_attacks(&self, of: &Character) -> Vec<Move> {
        let moves = of.moves.iter().map(|(_, found)| found);
        let is_attack = |found: &&Move| !found.inputs().is_empty() && !attacks::active_frames(found).is_empty();
        moves.filter(is_attack).filter(|found| !self.is_remade(found)).cloned().collect()
    }

    /// Generates the attacks that the art lacks. It adds none to a fighter with attacks from another source, and does
    /// not bring back one that an earlier import made and the user deleted.
    pub(super) fn fill_repertoire(&mut self, builder: &MoveBuilder<'_>) -> Result<(), LimitReached> {
        let (real, real_before) = (self.real_attacks(&self.character), self.real_attacks(builder.character));
        let is_again = builder.character.moves.iter().any(|(_, found)| self.is_ours(found));
        let may_add = real.iter().all(|found| self.is_ours(found));
        let walk = self.character.moves.with_role(Role::Walk).into_iter().flat_map(|(_, walk)| &walk.frames);
        let stride = walk.max_by_key(|frame| frame.targets.iter().map(|part| part.right).max());
        let repertoire = AttackGenerator::new(builder, &real, stride.unwrap_or(&builder.rest));
        let mut inputs = self.lasting_inputs();
        for need in MissingAttack::ALL {
            let (name, lack) = need.facts();
            let item = format!("{STAND_IN}{}", name.to_lowercase());
            let earlier = self.earlier(&item).map(|(id, old)| (id, old.is_untouched()));
            let is_wanted = earlier.map_or(may_add, |(_, is_untouched)| is_untouched) && repertoire.lacks(&real, need);
            let was_made = self.before.deleted.contains(&item) || (is_again && repertoire.lacks(&real_before, need));
            if is_wanted && earlier.is_none() && was_made {
                self.say_deleted(name);
            } else if let Some(input) = is_wanted.then(|| need.take_input(&mut inputs)).flatten() {
                let made = repertoire.make(need, input);
                let purpose = Use::Attack(made.environments);
                let reason = format!("the art has no {lack}, so it is made from {}", repertoire.model.name);
                let id = self.put_as(&item, made, purpose, &reason)?;
                self.report.showpiece.get_or_insert(id);
            } else if let Some((id, true)) = earlier {
                self.character.moves.remove(id);
            }
        }
        Ok(())
    }

    /// The character's roles that were drawn or edited, and not just made from others.
    fn real_moves(&self) -> Character {
        let mut real = Character::new("");
        for (id, found) in
            self.character.moves.iter().filter(|(_, found)| found.role().is_some() && !is_generated(found))
        {
            real.moves.set(id, found.clone());
        }
        real
    }
}

#[cfg(test)]
mod tests {
    use vscc_core::{Rect, Ticks};

    use super::*;

    #[test]
    fn a_moves_digest_is_of_its_name_and_its_saved_text_without_the_bookkeeping() {
        let frames = vec![Frame { ticks: Ticks(7), boxes: vec![Rect::new(1, 2, 3, 4)], ..Frame::default() }];
        let trigger = Trigger::Player(vec!["236A".parse().unwrap()]);
        let jab = Move { frames, pinned: true, flags: vec!["A guess.".into()], ..Move::new("Jab", trigger) };
        let text = "Jab\ninputs = [\"236A\"]\nframes = [\n  { ticks = 7, attacks = [[1, 2, 3, 4]] },\n]\n";
        assert_eq!(jab.digest(), vscc_core::names::digest(text.as_bytes()));
        assert_eq!(jab.digest(), 13_119_809_965_566_361_607);
    }
}
