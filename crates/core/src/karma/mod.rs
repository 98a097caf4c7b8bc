//! Damage and Karma: the 1997 formula, in units of the fighter's own body so that it holds at any sprite size.
//! `strengths` prices what that formula does not see in a move, and `fighter` what belongs to no move.

mod fighter;
mod strengths;
#[cfg(test)]
mod tests;

use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::play::{self, Pose};
use crate::step::{Body, Position};
use crate::timing::FrameData;
use crate::{Branch, Build, Character, Contact, Damage, Frame, Hit, Move, MoveId, Reaction, Rect, Speed};
pub use fighter::{FighterScore, Quality, QualityScore, karma_of};
pub use strengths::{Strength, Strengths, divisor};

/// The constants of the formula.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weights {
    /// Damage earned for each tick spent as exposed as when standing.
    pub damage_per_tick: f64,
    /// How many ticks of exposure it costs to travel one body height.
    pub travel_weight: f64,
    /// The travel, in body heights, that costs nothing.
    pub movement_norm: f64,
    /// How much meter buys one point of damage.
    pub meter_per_damage: u16,
    /// A projectile usually hits or is gone soon, so its attack area counts only for this many ticks.
    pub early_ticks: usize,
    pub prices_strengths: bool,
}

impl Weights {
    pub const CURRENT: Self = Self {
        damage_per_tick: 2.5,
        travel_weight: 4.0,
        movement_norm: 0.25,
        meter_per_damage: 10,
        early_ticks: 12,
        prices_strengths: true,
    };
}

impl Default for Weights {
    fn default() -> Self {
        Self::CURRENT
    }
}

/// The damage that each branch for the player to take, and each point of [`extras_of`] a hit, is worth.
pub const DAMAGE_PER_EXTRA: i32 = 2;

/// What the formula makes of a move, with its follow-ups and projectiles.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Score {
    /// V: target area over all ticks, in standing bodies.
    pub vulnerability: f64,
    /// A: attack, grab or block area over all ticks, in standing bodies.
    pub attack: f64,
    /// M: distance travelled, in body heights.
    pub movement: f64,
    /// E: its branches, reactions and bonuses, in points.
    pub extras: i32,
    /// By what fraction each makes it stronger.
    pub strengths: Strengths,
    /// Ticks before it first attacks.
    pub startup: u32,
    /// The damage at which its Karma would be 0.
    pub fair: i32,
    /// The damage of all its hits together, or 0 for a harmless move.
    pub damage: u32,
    /// Negative if it is stronger than is fair, and positive if it is weaker.
    pub karma: i32,
    pub hits: Vec<PricedHit>,
}

/// What one run of attacking frames deals each time that it lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PricedHit {
    pub of_move: MoveId,
    /// The start of the run.
    pub first_frame: usize,
    pub damage: u32,
}

impl Score {
    pub fn damage_of(&self, of_move: MoveId, first_frame: usize) -> u32 {
        let found = self.hits.iter().find(|hit| (hit.of_move, hit.first_frame) == (of_move, first_frame));
        found.map_or(0, |hit| hit.damage)
    }
}

/// Scores moves. It remembers what it measured of each, so that after an edit only that move is played again.
#[derive(Debug, Default)]
pub struct Scorer {
    weights: Weights,
    cache: FxHashMap<(MoveId, PlayedAs), CachedMeasures>,
}

/// Measures, after the move and gravity that they were taken with.
type CachedMeasures = (Arc<Move>, Speed, Arc<Measures>);

/// Whether the fighter performs a move or launches it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum PlayedAs {
    Fighter,
    Projectile,
}

/// Of one move played from rest. Areas are summed over its ticks, and the distance is in 1/256 pixel.
#[derive(Debug, Default)]
struct Measures {
    exposed: i64,
    covered: i64,
    distance: i64,
    blocks: bool,
    extras: i32,
    runs: Vec<HitRun>,
    spawns: Vec<(MoveId, i64)>,
    /// Kept only if no other move has a part in it.
    timing: OnceLock<FrameData>,
}

#[derive(Clone, Copy, Debug)]
struct HitRun {
    first_frame: usize,
    share: i64,
    landings: i64,
}

/// One of the moves that are scored together.
struct Member {
    id: MoveId,
    played_as: PlayedAs,
    /// How often it is played, which is more than once only for projectiles.
    times: i64,
    /// A follow-up's own pinned damage.
    pinned: Option<u32>,
    measures: Arc<Measures>,
}

impl Scorer {
    /// `Scorer::default()` has the current weights.
    pub fn with_weights(weights: Weights) -> Self {
        Self { weights, ..Self::default() }
    }

    /// Scores move `id` as the start of a sequence. `None` if there is no such move or no picture to measure against.
    pub fn score(&mut self, character: &Character, id: MoveId) -> Option<Score> {
        self.score_against(character, id, character.build()?)
    }

    /// Scores every move that has an input or a role. A follow-up is counted in the moves that lead to it.
    pub fn all(&mut self, character: &Character) -> Vec<(MoveId, Score)> {
        let Some(build) = character.build() else { return Vec::new() };
        let leaders = character.moves.iter().filter(|(_, found)| !found.is_follow_up());
        leaders.filter_map(|(id, _)| Some((id, self.score_against(character, id, build)?))).collect()
    }

    /// The character's Karma.
    pub fn total(&mut self, character: &Character) -> i32 {
        FighterScore::of(character, &self.all(character)).karma
    }

    /// The move that `id` is priced with: itself, or for a follow-up the first move that leads to it.
    pub fn leader(&mut self, character: &Character, id: MoveId) -> MoveId {
        if !character.moves.get(id).is_some_and(Move::is_follow_up) {
            return id;
        }
        let mut leaders = character.moves.iter().filter(|(_, found)| !found.is_follow_up());
        let leads =
            |(leader, _): &(MoveId, &Move)| self.family(character, *leader).iter().any(|member| member.id == id);
        leaders.find(leads).map_or(id, |(leader, _)| leader)
    }

    /// As `score`, given the character's build, which is worth finding only once for many moves.
    pub fn score_against(&mut self, character: &Character, id: MoveId, build: Build) -> Option<Score> {
        let leader = character.moves.get(id)?;
        let family = self.family(character, id);
        let sum =
            |of: fn(&Measures) -> i64| family.iter().map(|m| of(&m.measures) as f64 * m.times as f64).sum::<f64>();
        let vulnerability = sum(|measures| measures.exposed) / build.area as f64;
        let attack = sum(|measures| measures.covered) / build.area as f64;
        let movement = sum(|measures| measures.distance) / (f64::from(build.height) * f64::from(Speed::PIXEL));
        let Weights { damage_per_tick, travel_weight, movement_norm, meter_per_damage, .. } = self.weights;
        let exposure = vulnerability - attack - travel_weight * (movement - movement_norm);
        let extras =
            family.iter().map(|member| member.measures.extras).fold(0, i32::saturating_add).min(u16::MAX.into());
        let bought = leader.meter_cost.checked_div(meter_per_damage).unwrap_or(0);
        let attacking = self.weights.prices_strengths.then(|| as_attack(character, &family, build)).flatten();
        let (strengths, startup) = attacking.map(|it| (it.strengths(), it.timing.startup)).unwrap_or_default();
        // A strength must not make a move that has earned nothing seem fairer.
        let earned = damage_per_tick * exposure / if exposure > 0.0 { divisor(&strengths) } else { 1.0 };
        let fair = (earned.round() as i32).saturating_add(i32::from(bought) - DAMAGE_PER_EXTRA * extras);

        let wanted = leader.damage.given_fair(fair);
        let mut hits = Vec::new();
        let mut damage = share_out(wanted, family.iter().filter(|member| member.pinned.is_none()), &mut hits);
        for member in &family {
            let dealt = member.pinned.map_or(0, |pinned| share_out(pinned, [member], &mut hits));
            damage = damage.saturating_add(dealt);
        }
        let karma = match hits.is_empty() {
            false => fair.saturating_sub_unsigned(damage),
            true if family.iter().any(|member| member.measures.blocks) => fair.min(0),
            true => 0,
        };
        Some(Score { vulnerability, attack, movement, extras, strengths, startup, fair, damage, karma, hits })
    }

    /// The move, what it spawns, and the follow-ups that have no trigger of their own.
    fn family(&mut self, character: &Character, leader: MoveId) -> Vec<Member> {
        let mut family = Vec::new();
        let mut seen = FxHashSet::default();
        let mut pending = vec![(leader, PlayedAs::Fighter, 1)];
        while let Some((id, played_as, times)) = pending.pop() {
            let Some(found) = character.moves.shared(id).filter(|_| seen.insert((id, played_as))) else { continue };
            // The stored gravity, even if it is 0: the one that the arena substitutes would change fighters' damage.
            let measures = self.measure(id, played_as, found, character.gravity);
            let follows = |next: &MoveId| character.moves.get(*next).is_some_and(Move::is_follow_up);
            let automatic = found.branches.iter().filter(|branch| branch.is_automatic()).filter_map(Branch::one_move);
            pending.extend(
                [found.next, found.on_hit]
                    .into_iter()
                    .flatten()
                    .chain(automatic)
                    .filter(follows)
                    .map(|next| (next, played_as, times)),
            );
            pending.extend(measures.spawns.iter().map(|&(spawned, count)| (spawned, PlayedAs::Projectile, count)));
            let pinned = match found.damage {
                Damage::Pinned(damage) if !family.is_empty() => Some(damage),
                _ => None,
            };
            family.push(Member { id, played_as, times, pinned, measures });
        }
        family
    }

    fn measure(&mut self, id: MoveId, played_as: PlayedAs, found: &Arc<Move>, gravity: Speed) -> Arc<Measures> {
        match self.cache.get(&(id, played_as)) {
            Some((known, under, measures)) if Arc::ptr_eq(known, found) && *under == gravity => measures.clone(),
            _ => {
                let measures = Arc::new(Measures::of(found, played_as, gravity, self.weights));
                self.cache.insert((id, played_as), (found.clone(), gravity, measures.clone()));
                measures
            }
        }
    }
}

/// None if no member of the family has a hit. The first is its leader.
fn as_attack<'a>(character: &'a Character, family: &[Member], build: Build) -> Option<strengths::Attack<'a>> {
    let mut hitting = family.iter().filter(|member| !member.measures.runs.is_empty());
    let shoots = hitting.clone().any(|member| member.played_as == PlayedAs::Projectile);
    let first = hitting.next()?;
    let last = hitting.next_back().unwrap_or(first);
    let (Member { id, measures, .. }, moves) = (&family[0], &character.moves);
    let (leader, timing) = (moves.get(*id)?, || FrameData::of(character, *id));
    // With no gravity of its own, a fighter's falls depend on its height.
    let stands_alone = leader.next.is_none() && measures.spawns.is_empty() && character.gravity > Speed(0);
    Some(strengths::Attack {
        leader,
        timing: if stands_alone { *measures.timing.get_or_init(timing) } else { timing() },
        first_hit: (moves.get(first.id)?, first.measures.runs.first()?.first_frame),
        last_hit: (moves.get(last.id)?, last.measures.runs.last()?.first_frame),
        shoots,
        build,
    })
}

impl Measures {
    fn of(playing: &Move, played_as: PlayedAs, gravity: Speed, weights: Weights) -> Self {
        let is_fighter = played_as == PlayedAs::Fighter;
        let ticks: &mut dyn Iterator<Item = Pose<'_>> = match played_as {
            PlayedAs::Fighter => &mut play::once(playing, gravity),
            PlayedAs::Projectile => &mut play::as_projectile(playing).take(playing.lifetime.0.into()),
        };
        let (mut measures, mut hits_begun) = (Self::default(), vec![0; playing.frames.len()]);
        let (mut from, mut target_area, mut box_area) = (Position::default(), 0, 0);
        for (tick, Pose { playhead, frame, body: Body { position: to, .. }, .. }) in ticks.enumerate() {
            if playhead.is_entering() {
                (target_area, box_area) = (exposed_area(frame), Rect::union_area(&frame.boxes));
                measures.blocks |= !frame.boxes_of(Contact::Block).is_empty() || frame.armour > 0;
                hits_begun[playhead.frame()] += i64::from(playhead.begins_hit(playing));
                if let Some(spawn) = frame.spawn {
                    match measures.spawns.iter_mut().find(|(spawned, _)| *spawned == spawn.projectile) {
                        Some((_, count)) => *count += 1,
                        None => measures.spawns.push((spawn.projectile, 1)),
                    }
                }
            }
            measures.exposed += if is_fighter { target_area } else { 0 };
            measures.covered += if is_fighter || tick < weights.early_ticks { box_area } else { 0 };
            measures.distance += i64::from(to.x.abs_diff(from.x)) + i64::from(to.y.abs_diff(from.y));
            from = to;
        }
        let runs = playing.hit_runs().map(|run| {
            let begun: i64 = hits_begun[run.clone()].iter().sum();
            // Each hit of a projectile lands only once, however often its frames repeat.
            let landings = if is_fighter { begun } else { begun.min(1) };
            HitRun { first_frame: run.start, share: playing.hit_of(run.start).share.into(), landings }
        });
        measures.runs = runs.filter(|run| run.landings > 0).collect();
        let routes = playing.branches.iter().filter(|branch| !branch.is_automatic()).count().min(MOST_PRICED_ROUTES);
        let reactions = measures.runs.iter().map(|run| extras_of(&playing.hit_of(run.first_frame))).max();
        // A harmless move's branches, such as those of a run, have no damage to be paid for with.
        measures.extras = reactions.map_or(0, |reactions| reactions + routes as i32);
        measures
    }
}

/// Past this many, another way out of a move adds little.
const MOST_PRICED_ROUTES: usize = 4;

/// In eighths, dodging strikes saves 6, throws 1 and projectiles 1. Armour halves what is left.
fn exposed_area(frame: &Frame) -> i64 {
    let dodged =
        6 * i64::from(frame.dodges_strikes) + i64::from(frame.dodges_throws) + i64::from(frame.dodges_projectiles);
    Rect::union_area(&frame.targets) * (8 - dodged) / if frame.armour > 0 { 16 } else { 8 }
}

/// A reaction that opens a combo is 4 points, and a hard knockdown 2. Hitting the fallen and an unbreakable grab are 2
/// each, and a counter-hit bonus 1 for each 25%.
fn extras_of(hit: &Hit) -> i32 {
    let reaction = match hit.reaction {
        Reaction::Usual => 0,
        Reaction::HardKnockdown => 2,
        _ => 4,
    };
    let damage = i32::from(hit.counter_bonus.0 / 25) + i32::from(hit.fall_damage) / DAMAGE_PER_EXTRA;
    reaction + 2 * (i32::from(hit.hits_lying) + i32::from(hit.unbreakable)) + damage
}

/// Divides `damage` among the members' hits, and returns how much of it they deal.
fn share_out<'a>(damage: u32, members: impl IntoIterator<Item = &'a Member>, hits: &mut Vec<PricedHit>) -> u32 {
    let of_member = |member: &'a Member| member.measures.runs.iter().map(move |run| (member, run));
    let runs: Vec<_> = members.into_iter().flat_map(of_member).collect();
    let mut shares_left: i128 =
        runs.iter().map(|(member, run)| i128::from(run.share * run.landings * member.times)).sum();
    let mut damage_left = i128::from(damage);
    for (member, run) in runs {
        let landings = i128::from(run.landings * member.times);
        let each = (damage_left * i128::from(run.share)).checked_div(shares_left).unwrap_or(0);
        shares_left -= i128::from(run.share) * landings;
        damage_left -= each * landings;
        hits.push(PricedHit { of_move: member.id, first_frame: run.first_frame, damage: each as u32 });
    }
    damage - damage_left as u32
}
