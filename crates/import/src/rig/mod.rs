//! Carrying out a plan. It adds to a character, and replaces only what the same art gave before and the user has left alone.

mod align;
mod attacks;
mod moves;
mod pictures;
mod sounds;
mod stand_ins;

use std::fmt;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use vscc_core::limits::LimitReached;
use vscc_core::names::{FreeNames, digest};
use vscc_core::rules::{self, Gait};
use vscc_core::step::Facing;
use vscc_core::wording::{counted, tally};
use vscc_core::{Character, Environment, Frame, Move, MoveId, Percent, PictureId, Point, Role, Source, Trigger, valid};

use crate::boxes::Boxer;
use crate::{Animation, Error, Plan, Pose, Use, guess};
use align::Footing;
use attacks::Inputs;
use moves::Workshop;
use sounds::Sounds;

/// How high a fighter is shown, and how far from that a whole multiple may leave it, as those keep pixels square.
const SHOWN_HEIGHT: i32 = 95;
const NEAR_ENOUGH: i32 = 16;
/// Begins the source item of a move that is not in the art.
const STAND_IN: &str = "stand-in for ";

/// What an import did, and every guess that it made.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    pub summary: String,
    pub lines: Vec<String>,
    /// A good move to look at first.
    pub showpiece: Option<MoveId>,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines.iter().try_for_each(|line| writeln!(f, "{line}"))?;
        f.write_str(&self.summary)
    }
}

fn art_scale(height: i32) -> Percent {
    let whole = (1..=4).flat_map(|times| [100 / times, 100 * times]).chain((5..=16).map(|times| 100 * times));
    let miss = |percent: &i32| (height * percent / 100 - SHOWN_HEIGHT).abs();
    let percent = whole
        .min_by_key(miss)
        .filter(|percent| miss(percent) <= NEAR_ENOUGH)
        .unwrap_or(SHOWN_HEIGHT * 100 / height.max(1));
    Percent(percent.clamp(1, 1600) as u16)
}

/// Of all that the user can edit, so that a change made in a text editor counts too.
fn digest_of(made: &Move) -> u64 {
    let Move {
        name,
        trigger,
        environments,
        frames,
        looping,
        next,
        on_hit,
        rank,
        meter_cost,
        meter_gain,
        friction,
        lifetime,
        damage,
        ..
    } = made;
    let settings = (rank, meter_cost, meter_gain, friction, lifetime, damage);
    digest(format!("{:?}", (name, trigger, environments, frames, looping, next, on_hit, settings)).as_bytes())
}

fn is_untouched(found: &Move) -> bool {
    !found.amended && !found.pinned && found.source.as_ref().is_some_and(|source| source.digest == digest_of(found))
}

fn is_made_up(found: &Move) -> bool {
    is_untouched(found) && found.source.as_ref().is_some_and(|source| source.item.starts_with(STAND_IN))
}

impl Plan {
    /// All or nothing. New files get their names from `names`.
    pub fn apply(&self, character: &mut Character, names: &mut FreeNames) -> Result<Report, Error> {
        let mut animations: Vec<Animation> =
            self.animations.iter().filter(|animation| animation.purpose != Use::LeftOut).cloned().collect();
        if self.faces == Facing::Left {
            let turned = animations.iter_mut().filter(|animation| animation.purpose != Use::Portrait);
            let shots: Vec<_> =
                turned.flat_map(|animation| &mut animation.shots).filter(|shot| !shot.pose.is_blank()).collect();
            shots.into_par_iter().for_each(|shot| shot.pose = shot.pose.mirrored());
        }
        let from = pictures::known_as(character, &self.name, &animations);
        let mut rig = Rig { character: character.clone(), from, report: Report::default(), made: 0 };
        let has_own_fall = |role| character.moves.with_role(role).is_some_and(|(_, found)| !rig.is_ours(found));
        if !has_own_fall(Role::Knockdown) {
            animations.extend(stand_ins::toppling(&animations));
        }
        let mut sound_lines = Vec::new();
        let sounds = Sounds::place(&mut rig.character, names, &rig.from, &self.sounds, &mut sound_lines)?;
        rig.report.lines.clone_from(&self.notes);
        if !animations.is_empty() {
            let way = if self.faces == Facing::Left { "left, and was turned" } else { "right" };
            rig.say(format!("The art faces {way}, {}.", self.facing_reason));
        }
        let placed = rig.add_art(&animations, names, &sounds)?;
        for animation in self.animations.iter().filter(|animation| animation.purpose == Use::LeftOut) {
            rig.say(format!("{}: left out; {}.", animation.name, animation.reason));
        }
        rig.report.lines.extend(sound_lines);
        rig.report.lines.extend(placed.kept.iter().map(|file| format!("{file}: kept, as you have edited it.")));
        valid::within_limits(&rig.character)?;

        let counts = tally([
            (rig.made, "move"),
            (placed.added, "new picture"),
            (placed.updated, "changed picture"),
            (sounds.added, "sound"),
        ]);
        let counts = counts.collect::<Vec<_>>().join(", ");
        rig.report.summary = match rig.character == *character {
            true => format!("{} is already imported; nothing has changed.", self.name),
            false => format!("Imported {}: {counts}.", self.name),
        };
        *character = rig.character;
        Ok(rig.report)
    }
}

struct Rig {
    character: Character,
    from: String,
    report: Report,
    made: usize,
}

impl Rig {
    fn say(&mut self, line: String) {
        self.report.lines.push(line);
    }

    fn is_ours(&self, found: &Move) -> bool {
        found.source.as_ref().is_some_and(|source| source.from == self.from)
    }

    /// The move that this part of the art gave before.
    fn earlier(&self, item: &str) -> Option<(MoveId, &Move)> {
        let is_item = |found: &Move| found.source.as_ref().is_some_and(|source| source.item == item);
        self.character.moves.iter().find(|(_, found)| self.is_ours(found) && is_item(found))
    }

    /// Art that only adds some moves is aligned with the fighter's own standing pose.
    fn footing(&self, animations: &[Animation]) -> Option<Footing> {
        let own = self.character.standing_frame().and_then(|frame| self.character.pictures.get(frame.picture?));
        let own = own.and_then(|picture| {
            Some(Footing { pose: Pose::new((*picture.sprite().ok()?).clone(), true), origin: picture.origin })
        });
        let drawn =
            guess::standing_pose(animations).or(animations.first().and_then(|animation| animation.poses().next()))?;
        let stands = animations.iter().any(|animation| animation.purpose == Use::Role(Role::Stand));
        Some(match own.filter(|own| !own.pose.is_blank()) {
            Some(own) if !stands => own,
            Some(own) if own.pose.is_aligned_with(drawn) && own.pose.figure().bottom == drawn.figure().bottom => {
                Footing { pose: drawn.clone(), ..own }
            }
            _ => Footing::of(drawn),
        })
    }

    fn add_art(
        &mut self,
        animations: &[Animation],
        names: &mut FreeNames,
        sounds: &Sounds,
    ) -> Result<pictures::Placed, LimitReached> {
        let Some(footing) = self.footing(animations) else { return Ok(Default::default()) };
        let origins: Vec<Vec<Point>> = animations.par_iter().map(|animation| footing.origins(animation)).collect();
        let earlier_slots = pictures::slots_from(&self.character, &self.from);
        let placed = pictures::place(&mut self.character, names, &self.from, animations, &origins)?;
        let pictures_of = |animation: &Animation| -> Vec<Option<PictureId>> {
            (0..animation.shots.len())
                .map(|at| placed.slots.get(&pictures::item(&animation.name, at)).copied())
                .collect()
        };
        if let Some(portrait) = animations.iter().find(|animation| animation.purpose == Use::Portrait) {
            self.character.portrait = self.character.portrait.or(pictures_of(portrait).into_iter().flatten().next());
            self.say(format!("{}: the portrait; {}.", portrait.name, portrait.reason));
        }
        let boxer = Boxer::new(footing.pose.placed(footing.origin));
        let picture_of = |animation: &Animation| {
            let at = animation.shots.iter().position(|shot| shot.pose == footing.pose)?;
            pictures_of(animation)[at]
        };
        let picture = animations.iter().find_map(picture_of).or_else(|| self.character.standing_frame()?.picture);
        let rest = Frame { picture, targets: boxer.standing_targets().to_vec(), ..Frame::default() };

        // Speeds and sizes come from this art alone, whatever else the character has.
        let mut model = Character::new("");
        model.moves.add(Move { frames: vec![rest.clone()], ..Move::for_role(Role::Stand) })?;
        let build = rules::build(&model);
        if self.character.standing_frame().is_none() {
            self.character.gravity = rules::gravity_for(build.height);
            self.character.art_scale = art_scale(footing.pose.height());
            self.say(format!(
                "It stands {} high, and is shown at {}.",
                counted(footing.pose.height() as usize, "pixel"),
                self.character.art_scale
            ));
        }
        model.gravity = self.character.gravity;
        let with_pictures = self.character.clone();
        let workshop =
            Workshop { character: &with_pictures, boxer: &boxer, sounds, build, gait: Gait::of(&model), rest };

        let mut projectiles = Vec::new();
        for animation in animations.iter().filter(|animation| animation.purpose == Use::Projectile) {
            projectiles.push(self.put(workshop.make(animation, pictures_of(animation), None, 0), animation)?);
        }
        let others =
            animations.iter().filter(|animation| !matches!(animation.purpose, Use::Projectile | Use::Portrait));
        let mut launched = projectiles.iter().copied().cycle();
        let jobs: Vec<_> = others
            .map(|animation| (animation, matches!(animation.purpose, Use::Shoot(_)).then(|| launched.next()).flatten()))
            .collect();
        let make = |(turn, (animation, projectile))| {
            (animation, workshop.make(animation, pictures_of(animation), projectile, turn))
        };
        self.add_moves(jobs.into_par_iter().enumerate().map(make).collect())?;
        self.follow_pictures(&earlier_slots, &placed.slots);
        self.fill_gaps(&workshop)?;
        Ok(placed)
    }

    /// Roles come first, then attacks from the quickest, which is the order in which they choose their buttons.
    fn add_moves(&mut self, mut made: Vec<(&Animation, Move)>) -> Result<(), LimitReached> {
        made.sort_by_key(|(animation, made)| match animation.purpose {
            Use::Role(role) => (0, role as u16, 0),
            Use::Attack(_) => {
                (1 + u8::from(made.is_air_only()) * 2, attacks::quickness(made).0, attacks::quickness(made).1)
            }
            Use::Shoot(_) => (2, 0, 0),
            Use::Dash => (4, 0, 0),
            _ => (5, 0, 0),
        });
        self.retire_lunge(made.iter().any(|(animation, _)| animation.purpose.is_attack()));
        let mut inputs = Inputs::of(self.character.moves.iter().map(|(_, found)| found));
        for (animation, mut made) in made {
            let same_kind = |old: &&Move| {
                old.environments.intersects(made.environments)
                    && old.frames.iter().any(Frame::strikes) == made.frames.iter().any(Frame::strikes)
            };
            let own_inputs = self
                .earlier(&animation.name)
                .map(|(_, old)| old)
                .filter(same_kind)
                .map_or(Vec::new(), |old| old.inputs().to_vec());
            let is_kept = self.earlier(&animation.name).is_some_and(|(_, old)| !is_untouched(old));
            let double_tap = if moves::is_backward(&made.name) { "44" } else { "66" };
            let input = |inputs: &mut Inputs| match animation.purpose {
                Use::Dash => inputs.take(double_tap.parse(), Environment::STAND),
                _ => inputs.take_button(made.environments),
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

    /// A real attack takes the place of the one that was made up for want of any.
    fn retire_lunge(&mut self, has_attack: bool) {
        let lunge = self.earlier(&format!("{STAND_IN}attack")).filter(|(_, found)| has_attack && is_untouched(found));
        if let Some(id) = lunge.map(|(id, _)| id) {
            self.character.moves.remove(id);
        }
    }

    fn put(&mut self, made: Move, animation: &Animation) -> Result<MoveId, LimitReached> {
        let frames = counted(animation.shots.len(), "frame");
        let timing =
            if animation.shots.iter().all(|shot| shot.ticks.is_some()) { "its own timing" } else { "usual timing" };
        self.put_as(&animation.name, made, animation.purpose, &format!("{}; {frames}, {timing}", animation.reason))
    }

    fn put_as(&mut self, item: &str, mut made: Move, purpose: Use, reason: &str) -> Result<MoveId, LimitReached> {
        let earlier = self.earlier(item).map(|(id, old)| (id, is_untouched(old), old.name.clone()));
        if let Some((id, false, name)) = earlier {
            self.say(format!("{name}: your boxes, timing and inputs were kept."));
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
            .filter(|(id, found)| found.role().is_some() && found.role() == made.role() && Some(*id) != place);
        for (id, holder) in holders.map(|(id, found)| (id, found.clone())).collect::<Vec<_>>() {
            let is_stand_in = is_made_up(&holder);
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
        made.source = Some(Source { from: self.from.clone(), item: item.to_owned(), digest: digest_of(&made) });
        self.say(format!("{}: {outcome}; {reason}.", made.name));
        self.made += 1;
        let Some(id) = place else { return self.character.moves.add(made) };
        self.character.moves.set(id, made);
        Ok(id)
    }

    /// Where two frames shared a picture and now differ, a move that was kept takes the picture of its own frame.
    fn follow_pictures(&mut self, before: &FxHashMap<String, PictureId>, now: &FxHashMap<String, PictureId>) {
        let kept = self
            .character
            .moves
            .iter()
            .filter(|(_, found)| self.is_ours(found) && !is_untouched(found) && !found.pinned);
        for (id, item) in
            kept.filter_map(|(id, found)| Some((id, found.source.as_ref()?.item.clone()))).collect::<Vec<_>>()
        {
            let frames =
                self.character.moves.get_mut(id).into_iter().flat_map(|found| found.frames.iter_mut().enumerate());
            for (at, frame) in frames {
                let item = pictures::item(&item, at);
                if let Some(&picture) =
                    now.get(&item).filter(|_| frame.picture.is_some() && frame.picture == before.get(&item).copied())
                {
                    frame.picture = Some(picture);
                }
            }
        }
    }

    fn fill_gaps(&mut self, workshop: &Workshop<'_>) -> Result<(), LimitReached> {
        if workshop.rest.picture.is_none() {
            return Ok(());
        }
        for role in [Role::Stand, Role::Intro, Role::Win, Role::Knockdown, Role::Die, Role::Struck] {
            let item = format!("{STAND_IN}{}", role.keyword());
            let is_stale = self.earlier(&item).is_some_and(|(_, old)| is_untouched(old));
            let has_role = self.character.moves.with_role(role).is_some()
                || (role == Role::Stand && self.character.standing_frame().is_some());
            if is_stale || !has_role {
                let (made, nearest) = stand_ins::stand_in(&self.real_moves(), role, &workshop.rest);
                self.put_as(&item, made, Use::Role(role), &format!("the art has none, so it is made from {nearest}"))?;
            }
        }
        let attacks = |found: &Move| {
            !found.inputs().is_empty()
                && !found.is_air_only()
                && found.frames.iter().any(|frame| frame.strikes() || frame.spawn.is_some())
        };
        if !self.character.moves.iter().any(|(_, found)| attacks(found)) {
            let walk = self.character.moves.with_role(Role::Walk).and_then(|(_, walk)| {
                walk.frames.iter().max_by_key(|frame| frame.targets.iter().map(|part| part.right).max())
            });
            let mut lunge = workshop.lunge(walk.unwrap_or(&workshop.rest));
            let input = Inputs::of(self.character.moves.iter().map(|(_, found)| found)).take_button(Environment::STAND);
            lunge.trigger = Trigger::Player(input.into_iter().collect());
            let id = self.put_as(
                &format!("{STAND_IN}attack"),
                lunge,
                Use::Attack(Environment::STAND),
                "the art has none, so the fighter throws itself forward",
            )?;
            self.report.showpiece.get_or_insert(id);
        }
        Ok(())
    }

    /// The character's roles that were drawn or edited, and not just made from others.
    fn real_moves(&self) -> Character {
        let mut real = Character::new("");
        for (id, found) in self.character.moves.iter().filter(|(_, found)| found.role().is_some() && !is_made_up(found))
        {
            real.moves.set(id, found.clone());
        }
        real
    }
}
