//! What the CPU knows of a character's moves, from their data alone: where and when each strikes, and at what price.

use vscc_core::karma::Score;
use vscc_core::priority::Command;
use vscc_core::reach::Reach;
use vscc_core::runner::MoveIndex;
use vscc_core::step::Body;
use vscc_core::{Environment, Guard, Rank, Rect};

use crate::{Area, Fighter, Kit};

/// One of a kit's commands, as the CPU sees it.
#[derive(Debug)]
pub(crate) struct Tactic {
    /// Its place among the kit's commands.
    pub command: u32,
    pub index: MoveIndex,
    pub stances: Environment,
    pub rank: Rank,
    /// Whether it can start without a branch.
    pub from_rest: bool,
    pub cost: u16,
    /// Its damage, up to what is fair.
    pub worth: u64,
    /// A factor on `worth`: 64, or more for a move that deals more than is fair. The CPU favours such a move only
    /// where it is likely to land, so that raising a move's damage never makes the CPU play worse.
    pub appeal: u64,
    /// Ticks that entering the input takes.
    pub wind_up: i32,
    pub guard: Guard,
    pub starts_invulnerable: bool,
    pub reach: Reach,
}

#[derive(Debug)]
pub(crate) struct Tactics {
    pub all: Vec<Tactic>,
    /// How far the ground attacks usually reach, in pixels.
    pub range: i32,
}

impl Tactics {
    pub fn of(kit: &Kit) -> Self {
        let all: Vec<Tactic> =
            (0..).zip(&kit.commands).map(|(place, command)| Tactic::of(kit, place, command)).collect();
        let close = all.iter().filter(|tactic| !tactic.reach.shoots && tactic.stances != Environment::AIR);
        let mut ranges: Vec<i16> = close.filter_map(|tactic| Some(tactic.reach.zones.first()?.1.right)).collect();
        ranges.sort_unstable();
        Self { range: ranges.get(ranges.len() / 2).map_or(kit.build.width, |&range| range.into()), all }
    }
}

impl Tactic {
    fn of(kit: &Kit, place: u32, command: &Command) -> Self {
        let leader = kit.prepared(command.index);
        Self {
            command: place,
            index: command.index,
            stances: command.stances,
            rank: leader.playing.rank,
            from_rest: !leader.playing.branch_only,
            cost: leader.playing.meter_cost,
            worth: u64::from(leader.score.damage).min(leader.score.fair.clamp(10, u16::MAX.into()) as u64).max(1),
            appeal: appeal(&leader.score),
            wind_up: if command.input.is_motion() { command.input.stick.len() as i32 } else { 0 },
            guard: leader.hits.first().map_or(Guard::Mid, |hit| hit.guard),
            starts_invulnerable: leader.playing.frames[0].targets.is_empty() || leader.playing.frames[0].dodges_strikes,
            reach: Reach::of(kit, command.index, kit.gravity),
        }
    }

    /// In how many ticks it would hit if it were entered now.
    pub fn lands_in(&self, ours: &Trajectory, theirs: &Trajectory, target: Rect) -> Option<i32> {
        self.reach.zones.iter().find_map(|&(since, zone)| {
            let tick = self.wind_up + since + 1;
            Area::of(zone, &ours.in_flight_at(tick)?).meets(Area::of(target, &theirs.at(tick))).map(|_| tick)
        })
    }
}

fn appeal(score: &Score) -> u64 {
    let quarters_of_fair = 4 * u64::from(score.damage) / u64::from(score.fair.max(1).unsigned_abs());
    quarters_of_fair.clamp(4, 7).pow(3)
}

/// Where a fighter is heading: along an arc in the air, and otherwise nowhere.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trajectory {
    pub body: Body,
    /// The gravity and the ground's y.
    fall: Option<(i32, i32)>,
}

impl Trajectory {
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

    /// As `at`, but None if it will have landed by then, as that would end an air move.
    fn in_flight_at(&self, ticks: i32) -> Option<Body> {
        Some(self.at(ticks)).filter(|body| self.fall.is_none_or(|(_, ground)| body.position.y > ground))
    }
}
