//! What is already under way, as far as the CPU has seen it.

use vscc_core::Role;
use vscc_core::Velocity;
use vscc_core::step::{Body, Position};

use super::course::Course;
use super::exchange::Side;
use super::habits::Habits;
use super::track::Track;
use crate::fighter::State;
use crate::{Arena, Fighter, FighterId, Round};

/// A far projectile is past the end of a forecast, so one that is this many ticks old is made again.
const SHELF_LIFE: u32 = 20;

/// The tracks of the CPU's fighter and of its opponent, if neither does anything new.
#[derive(Clone, Debug, Hash)]
pub(super) struct Forecast {
    tracks: [Track; 2],
    made_at: u32,
    foe_is_held: bool,
}

fn is_held(fighter: &Fighter) -> bool {
    matches!(fighter.state, State::Held(_))
}

impl Forecast {
    pub fn new(arena: &Arena, round: &Round, pair: [FighterId; 2], habits: &Habits) -> Self {
        let [me, foe] = pair.map(|who| &round.fighters[who]);
        let is_at_rest = |fighter: &Fighter| fighter.state == State::Free && !fighter.is_airborne();
        let seems_at_rest =
            habits.is_surprised() && habits.body.position.y <= foe.ground && habits.body.velocity.y.0 <= 0;
        let is_shot_at = round.projectiles.iter().any(|flying| flying.source.fighter == pair[1]);
        let mut tracks = <[Track; 2]>::default();
        if !is_at_rest(me) || !(is_at_rest(foe) || seems_at_rest) || is_shot_at {
            let mut seen = round.clone();
            if habits.is_surprised() {
                let unseen = &mut seen.fighters[pair[1]];
                if seems_at_rest {
                    unseen.body = habits.body;
                }
                unseen.enter_state(&arena.kits[pair[1]], State::Free, Role::Stand);
            }
            tracks = Track::forecast(arena, seen, pair);
        }
        Self { tracks, made_at: round.tick, foe_is_held: is_held(foe) }
    }

    /// Whether it is still good, given that nobody has been seen to act or to be hit.
    pub fn holds_for(&self, round: &Round, foe: &Fighter) -> bool {
        self.foe_is_held == is_held(foe) && (round.projectiles.is_empty() || round.tick - self.made_at < SHELF_LIFE)
    }

    pub fn sides<'a>(
        &'a self,
        arena: &'a Arena,
        round: &Round,
        pair: [FighterId; 2],
        habits: &Habits,
    ) -> [Side<'a>; 2] {
        let elapsed = (round.tick - self.made_at).min(u16::MAX.into()) as i32;
        let side = |place: usize, now: Body, is_crouching: bool| {
            let (forecast, who) = (&self.tracks[place], pair[place]);
            let (kit, fighter) = (&arena.kits[who], &round.fighters[who]);
            let ending = forecast.beats.last().filter(|_| elapsed <= forecast.beats.len() as i32);
            let body = ending.map_or(now, |last| Body { velocity: Velocity::default(), ..last.shape.body });
            let body = Body { position: Position { y: fighter.ground, ..body.position }, ..body };
            let (tactics, ground, wall) = (kit.tactics(), fighter.ground, arena.wall(who));
            let rest = if is_crouching { tactics.crouching } else { tactics.standing }.at(body);
            let course = Course { kit, forecast, elapsed, rest, ground, wall, margin: 0, action: None };
            Side { course, tactics, meter: fighter.meter }
        };
        let me = &round.fighters[pair[0]];
        let mut theirs = habits.body;
        // One who backs off stops to block when it is attacked.
        theirs.velocity.x.0 = theirs.facing.orient(theirs.facing.orient(theirs.velocity.x.0).max(0));
        [side(0, Body { velocity: Velocity::default(), ..me.body }, false), side(1, theirs, habits.is_crouching)]
    }
}
