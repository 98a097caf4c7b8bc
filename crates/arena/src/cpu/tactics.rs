//! What the CPU knows of a character's moves, from their data alone: where and when each strikes, and at what price.

use vscc_core::karma::Score;
use vscc_core::step::Body;
use vscc_core::{Contact, Environment, Guard, Rank, Rect, play};

use crate::kit::{ActionId, Kit};
use crate::{Area, Fighter};

/// Enough to follow a flurry or a projectile, and few enough to test quickly.
const MOST_REACHES: usize = 8;
/// Ticks of attack that one reach may span.
const REACH_TICKS: i32 = 6;
/// The CPU looks no further ahead.
const HORIZON: usize = 240;

/// Where a move strikes from `tick` on, measured from where it started.
#[derive(Clone, Copy, Debug)]
struct Reach {
    tick: i32,
    area: Rect,
}

#[derive(Debug)]
pub(crate) struct Tactic {
    /// Its place among the kit's commands.
    pub command: usize,
    pub action: ActionId,
    pub stances: Environment,
    pub rank: Rank,
    pub cost: u16,
    /// Its damage, up to what is fair.
    pub worth: u64,
    /// 64, or more for a move that deals more than is fair. As a person would, the CPU leans on such a move, but only
    /// where it is likely to land: more damage must never tempt it into losing.
    pub appeal: u64,
    /// Ticks that entering the input takes.
    pub wind_up: i32,
    /// Ticks before the first attack.
    pub startup: i32,
    pub length: i32,
    /// Pixels forward.
    pub travel: i32,
    pub guard: Guard,
    pub grabs: bool,
    pub shoots: bool,
    pub starts_invulnerable: bool,
    reaches: Vec<Reach>,
}

#[derive(Debug)]
pub(crate) struct Tactics {
    pub all: Vec<Tactic>,
    /// How far the ground attacks usually reach, in pixels.
    pub range: i32,
}

impl Tactics {
    pub fn of(kit: &Kit) -> Self {
        let all: Vec<Tactic> = (0..kit.commands.len()).map(|command| Tactic::of(kit, command)).collect();
        let close = all.iter().filter(|tactic| !tactic.shoots && tactic.stances != Environment::AIR);
        let mut ranges: Vec<i16> = close.filter_map(|tactic| Some(tactic.reaches.first()?.area.right)).collect();
        ranges.sort_unstable();
        Self { range: ranges.get(ranges.len() / 2).map_or(kit.build.width, |&range| range.into()), all }
    }
}

impl Tactic {
    fn of(kit: &Kit, place: usize) -> Self {
        let command = &kit.commands[place];
        let leader = kit.action(command.action);
        let mut tactic = Self {
            command: place,
            action: command.action,
            stances: command.stances,
            rank: leader.playing.rank,
            cost: leader.playing.meter_cost,
            worth: u64::from(leader.score.damage).min(leader.score.fair.clamp(10, u16::MAX.into()) as u64).max(1),
            appeal: appeal(&leader.score),
            wind_up: if command.input.is_motion() { command.input.stick.len() as i32 } else { 0 },
            startup: 0,
            length: 0,
            travel: 0,
            guard: leader.blows.first().map_or(Guard::Mid, |blow| blow.guard),
            grabs: false,
            shoots: false,
            starts_invulnerable: leader.playing.frames[0].targets.is_empty(),
            reaches: Vec::new(),
        };
        let chain = std::iter::successors(Some(leader), |action| action.next.map(|next| kit.action(next)));
        for action in chain.take(leader.links + 1) {
            let start = tactic.travel;
            for beat in play::to_the_ground(&action.playing, kit.gravity).take(HORIZON) {
                let (x, y) = beat.body.position.pixels();
                tactic.travel = start + x;
                tactic.grabs |= tactic.reaches.is_empty() && !beat.frame.boxes_of(Contact::Grab).is_empty();
                tactic.note(&beat, tactic.length, (start, 0));
                if let Some(spawn) = beat.frame.spawn.filter(|_| beat.playhead.is_entering())
                    && let Some(projectile) = kit.playable(spawn.projectile)
                {
                    let from = (start + x + i32::from(spawn.offset.x), y + i32::from(spawn.offset.y));
                    tactic.shoots |= tactic.reaches.is_empty();
                    let flight = play::as_projectile(&kit.action(projectile).playing).take(HORIZON);
                    (tactic.length..).zip(flight).for_each(|(tick, beat)| tactic.note(&beat, tick, from));
                }
                tactic.length += 1;
            }
        }
        tactic.startup = tactic.reaches.first().map_or(tactic.length, |reach| reach.tick);
        tactic
    }

    fn note(&mut self, beat: &play::Beat<'_>, tick: i32, (from_x, from_y): (i32, i32)) {
        let Some(boxes) = Rect::around(beat.frame.boxes.iter().copied()).filter(|_| beat.frame.strikes()) else {
            return;
        };
        let (x, y) = beat.body.position.pixels();
        let boxes = if beat.body.facing.orient(1) < 0 { boxes.mirrored() } else { boxes };
        let area = boxes.shifted(from_x.saturating_add(x), from_y.saturating_add(y));
        let full = self.reaches.len() == MOST_REACHES;
        match self.reaches.last_mut().filter(|last| full || tick - last.tick < REACH_TICKS) {
            Some(last) => last.area = Rect::around([last.area, area]).unwrap_or(area),
            None => self.reaches.push(Reach { tick, area }),
        }
    }

    pub fn is_harmless(&self) -> bool {
        self.reaches.is_empty()
    }

    /// In how many ticks it would hit if it were entered now.
    pub fn lands_in(&self, ours: &Course, theirs: &Course, target: Rect) -> Option<i32> {
        let lands = |reach: &&Reach| {
            let tick = self.wind_up + reach.tick + 1;
            let (Some(our_body), their_body) = (ours.in_flight_at(tick), theirs.at(tick)) else { return false };
            Area::of(reach.area, &our_body).meets(Area::of(target, &their_body)).is_some()
        };
        self.reaches.iter().find(lands).map(|reach| self.wind_up + reach.tick + 1)
    }
}

fn appeal(score: &Score) -> u64 {
    let quarters_of_fair = 4 * u64::from(score.damage) / u64::from(score.fair.max(1).unsigned_abs());
    quarters_of_fair.clamp(4, 7).pow(3)
}

/// Where a fighter is heading: along an arc in the air, and otherwise nowhere.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Course {
    pub body: Body,
    /// The gravity and the ground's y.
    fall: Option<(i32, i32)>,
}

impl Course {
    pub fn of(fighter: &Fighter, kit: &Kit) -> Self {
        Self { body: fighter.body, fall: fighter.is_airborne().then_some((kit.gravity.0, fighter.ground)) }
    }

    fn at(&self, ticks: i32) -> Body {
        let Some((gravity, ground)) = self.fall else { return self.body };
        let mut body = self.body;
        let fallen = gravity.saturating_mul(ticks.saturating_mul(ticks - 1) / 2);
        let risen = body.velocity.y.0.saturating_mul(ticks).saturating_sub(fallen);
        body.position.x = body.position.x.saturating_add(body.velocity.x.0.saturating_mul(ticks));
        body.position.y = body.position.y.saturating_add(risen).max(ground);
        body
    }

    /// None if a jump would be over by then, and an air move with it.
    fn in_flight_at(&self, ticks: i32) -> Option<Body> {
        Some(self.at(ticks)).filter(|body| self.fall.is_none_or(|(_, ground)| body.position.y > ground))
    }
}
