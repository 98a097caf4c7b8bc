//! What the CPU knows of a character's moves, from their data alone: where and when each strikes, and what it is worth.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use vscc_core::reach::Reach;
use vscc_core::runner::{MoveIndex, MoveSet};
use vscc_core::{Environment, Guard, Move, MoveId, Rank, Repeat, Role, When, cancel};

use super::track::{Beat, Track};
use crate::stage::subpixels;
use crate::{Arena, Kit, Pad, Stage, entry};

/// Life won or lost, in hundredths of a point.
pub(super) type Worth = i64;

pub(super) fn worth_of(damage: u32) -> Worth {
    100 * Worth::from(damage)
}

/// Meter is cheaper than the damage that it buys, as it is no use unspent.
pub(super) fn worth_of_meter(meter: u16) -> Worth {
    3 * Worth::from(meter)
}

/// One of a kit's commands, as the CPU sees it.
#[derive(Debug)]
pub(crate) struct Tactic {
    /// Its place among the kit's commands.
    pub command: u32,
    pub index: MoveIndex,
    pub id: MoveId,
    pub stances: Environment,
    /// Whether it can start without a branch.
    pub from_rest: bool,
    pub cost: u16,
    /// Ticks that entering the input takes, before the one on which the move starts.
    pub wind_up: i32,
    pub guard: Guard,
    pub reach: Reach,
    /// Whether it lasts for as long as its input is held.
    pub is_held: bool,
    /// How far forward it strikes, in 1/256 pixel. None if it is harmless.
    pub(super) farthest: Option<i64>,
    /// From the ground, and from the air.
    tracks: [Option<Track>; 2],
}

/// What a clean hit with a move is worth, with the combo that can follow it.
#[derive(Clone, Copy, Debug, Default)]
struct Payoff {
    plain: Worth,
    /// With the best ender that costs meter, and what that costs.
    metered: (Worth, u16),
}

/// A way to hit a fighter who is recovering.
#[derive(Clone, Copy, Debug)]
struct Punisher {
    startup: i32,
    reach: i64,
    cost: u16,
    worth: Worth,
}

#[derive(Debug)]
pub(crate) struct Tactics {
    pub all: Vec<Tactic>,
    /// How far the ground attacks usually reach, in 1/256 pixel.
    pub(super) range: i64,
    /// The damage of an average attack that costs no meter.
    pub(super) average: Worth,
    /// Backward, straight up and forward.
    pub(super) jumps: [Track; 3],
    pub(super) standing: Beat,
    pub(super) crouching: Beat,
    pub(super) walking: Beat,
    payoffs: FxHashMap<MoveIndex, Payoff>,
    /// The best first.
    punishers: Vec<Punisher>,
}

impl Tactics {
    pub fn of(kit: &Arc<Kit>) -> Self {
        let alone = Arena::new([kit.clone()], Stage { half_width: 1 << 21, platforms: Vec::new() });
        let all: Vec<Tactic> = (0..kit.commands.len() as u32).map(|command| Tactic::of(&alone, command)).collect();
        let payoffs = payoffs(kit, &all);
        let plain = || all.iter().filter(|it| it.farthest.is_some() && it.from_rest && it.cost == 0);
        let first_reach = |it: &Tactic| Some(i64::from(subpixels(it.reach.first_hit?.right.into())));
        let on_foot = |it: &&Tactic| it.stances.intersects(Environment::GROUND);
        let mut ranges: Vec<i64> = plain().filter(on_foot).filter_map(first_reach).collect();
        ranges.sort_unstable();
        let total: Worth = plain().map(|it| worth_of(kit.prepared(it.index).score.damage)).sum();

        let punisher = |it: &Tactic| {
            let worth = payoffs.get(&it.index)?.plain - worth_of_meter(it.cost);
            let startup = it.reach.startup() + it.wind_up / 2;
            Some(Punisher { startup, reach: first_reach(it)?, cost: it.cost, worth })
        };
        let is_ready = |it: &&Tactic| it.from_rest && kit.at(it.index).conditions.is_empty();
        let mut punishers: Vec<_> = all.iter().filter(on_foot).filter(is_ready).filter_map(punisher).collect();
        punishers.sort_by_key(|it| Reverse(it.worth));

        let air_attacks = plain().filter(|it| !it.reach.shoots).filter_map(|it| it.track(true)?.blows.first());
        let jump_in = air_attacks.max_by_key(|blow| blow.shape.extent).copied();
        let jump = |side: Pad, attack| Track::of_jump(&alone, Pad::U | side, attack);
        Self {
            range: ranges.get(ranges.len() / 2).copied().unwrap_or(subpixels(kit.build.width).into()),
            average: (total / plain().count().max(1) as Worth).max(worth_of(1)),
            jumps: [jump(Pad::L, None), jump(Pad::empty(), jump_in), jump(Pad::R, jump_in)],
            standing: Beat::resting(kit, Role::Stand),
            crouching: Beat::resting(kit, Role::Crouch),
            walking: Beat::resting(kit, Role::Walk),
            payoffs,
            punishers,
            all,
        }
    }

    /// Of a clean hit with the move at `leader`, by a fighter who has `meter` left.
    pub(super) fn payoff(&self, kit: &Kit, leader: MoveIndex, meter: u16) -> Worth {
        match self.payoffs.get(&leader) {
            Some(Payoff { plain, metered: (worth, cost) }) if *cost <= meter => *plain.max(worth),
            Some(payoff) => payoff.plain,
            None => worth_of(kit.prepared(leader).score.damage),
        }
    }

    /// The most that it can do to a target `distance` away that is helpless for so many ticks, walking if there is time.
    pub(super) fn punishment(&self, kit: &Kit, ticks: i32, distance: i64, meter: u16) -> Worth {
        let lands = |it: &&Punisher| {
            let spare = i64::from(ticks - it.startup - 1);
            spare >= 0 && it.cost <= meter && it.reach + spare * i64::from(kit.gait.walk.0) > distance
        };
        self.punishers.iter().find(lands).map_or(0, |it| it.worth.max(0))
    }
}

impl Tactic {
    fn of(alone: &Arena, place: u32) -> Self {
        let kit = &*alone.kits[0];
        let (command, leader) = (&kit.commands[place as usize], kit.prepared(kit.commands[place as usize].index));
        let track =
            |stance, in_air| command.stances.intersects(stance).then(|| Track::of_command(alone, place, in_air));
        let tracks = [track(Environment::GROUND, false), track(Environment::AIR, true)];
        let playing = &leader.playing;
        Self {
            command: place,
            index: command.index,
            id: leader.id.unwrap_or_default(),
            stances: command.stances,
            from_rest: !playing.branch_only,
            cost: playing.meter_cost,
            wind_up: entry::ticks_to_enter(&command.input) - 1,
            guard: leader.hits.first().map_or(Guard::Mid, |hit| hit.guard),
            reach: Reach::of(kit, command.index, kit.gravity),
            is_held: playing.looping.is_some_and(|looping| looping.repeat == Repeat::WhileHeld)
                || playing.branches.iter().any(|branch| branch.when == When::Released),
            farthest: tracks.iter().flatten().filter_map(Track::reach).max(),
            tracks,
        }
    }

    pub(super) fn track(&self, in_air: bool) -> Option<&Track> {
        self.tracks[usize::from(in_air)].as_ref()
    }
}

/// An estimate from what may cancel into what. Whether a follow-up lands is judged when the time comes.
fn payoffs(kit: &Kit, all: &[Tactic]) -> FxHashMap<MoveIndex, Payoff> {
    const DEPTH: usize = 3;
    /// A follow-up that is slower than this seldom combos.
    const QUICK: i32 = 16;
    /// The per cent of a follow-up that counts, for scaling and for the times that it is out of reach.
    const KEPT: Worth = 60;
    let own = |it: &Tactic| worth_of(kit.prepared(it.index).score.damage);
    let mut payoffs: Vec<Payoff> = all.iter().map(|it| Payoff { plain: own(it), metered: (0, 0) }).collect();
    let is_follower = |it: &Tactic| it.farthest.is_some() && !it.reach.grabs && it.reach.startup() <= QUICK;
    let mut followers: Vec<&Tactic> = all.iter().filter(|it| is_follower(it)).collect();
    followers.truncate(super::MOST_OPTIONS);
    for _ in 0..DEPTH {
        let extend = |first: &Tactic| {
            let (from, mut best) = (kit.prepared(first.index), Payoff::default());
            let stays_up = from.hits.last().is_some_and(|last| !last.hit.floors());
            let follows = |next: &&&Tactic| {
                stays_up && next.stances.intersects(Environment::AIR) == from.playing.is_air_only() && {
                    leads_to(&from.playing, next.id, kit.at(next.index))
                }
            };
            for next in followers.iter().filter(follows) {
                let Payoff { plain, metered } = payoffs[next.command as usize];
                if next.cost == 0 {
                    best = Payoff { plain: best.plain.max(plain), metered: best.metered.max(metered) };
                } else {
                    best.metered = best.metered.max((plain - worth_of_meter(next.cost), next.cost));
                }
            }
            // A jump-in goes on with whatever is quick, once it has landed.
            if from.playing.is_air_only() && stays_up {
                let normals = followers.iter().filter(|it| it.from_rest && kit.at(it.index).rank == Rank::Normal);
                best.plain = normals.map(|it| own(it)).max().unwrap_or(0).max(best.plain);
            }
            let with = |rest: Worth| own(first) + rest * KEPT / 100;
            Payoff { plain: with(best.plain), metered: (with(best.metered.0), best.metered.1) }
        };
        payoffs = all.iter().map(extend).collect();
    }
    all.iter().map(|it| it.index).zip(payoffs).collect()
}

fn leads_to(from: &Move, id: MoveId, into: &Move) -> bool {
    let by_rank = !into.branch_only && cancel::on_contact(from.rank, into.rank);
    (by_rank && from.frames.iter().any(|frame| frame.cancel)) || from.branches.iter().any(|it| it.offers(id, into))
}
