//! The CPU player. It sees what a person would, a little late, and plays through a pad as a person does.

mod routes;
mod tactics;

pub(crate) use routes::Routes;
pub(crate) use tactics::{Tactic, Tactics};

use std::hash::{Hash, Hasher};

use fastrand::Rng;
use vscc_core::runner::{MoveSet, Source};
use vscc_core::step::Facing;
use vscc_core::{Direction, Environment, Guard, Rank, Rect, rules};

use crate::fighter::{State, Stun};
use crate::round::Threat;
use crate::stage::subpixels;
use crate::{Arena, Fighter, FighterId, Kit, Pad, Round};
use routes::Leap;
use tactics::Trajectory;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    Easy,
    #[default]
    Normal,
    Hard,
    Expert,
}

/// Chances are percentages.
#[derive(Clone, Copy, Debug, Hash)]
struct Skill {
    /// Ticks before it notices an attack.
    reaction: u16,
    /// The most ticks that it idles between plans.
    max_pause: u16,
    /// The chance of idling when it could act.
    hesitates: u8,
    blocks: u8,
    /// The chance of punishing a miss, cancelling a move or attacking a fighter who jumps in.
    alertness: u8,
    /// By how much of a body's height, in hundredths, it may misjudge a distance.
    error: i32,
}

impl Level {
    pub const ALL: [Self; 4] = [Self::Easy, Self::Normal, Self::Hard, Self::Expert];

    pub const fn title(self) -> &'static str {
        match self {
            Self::Easy => "Easy",
            Self::Normal => "Normal",
            Self::Hard => "Hard",
            Self::Expert => "Expert",
        }
    }

    const fn skill(self) -> Skill {
        match self {
            Self::Easy => Skill { reaction: 16, max_pause: 60, hesitates: 72, blocks: 20, alertness: 8, error: 30 },
            Self::Normal => Skill { reaction: 9, max_pause: 20, hesitates: 15, blocks: 55, alertness: 35, error: 18 },
            Self::Hard => Skill { reaction: 6, max_pause: 9, hesitates: 0, blocks: 70, alertness: 65, error: 10 },
            Self::Expert => Skill { reaction: 3, max_pause: 4, hesitates: 0, blocks: 90, alertness: 92, error: 3 },
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Plan {
    Hold {
        direction: Direction,
        ticks: u16,
    },
    /// Enters one of the kit's commands, a direction a tick.
    Enter {
        command: u32,
        step: u8,
        crouching: bool,
    },
    /// Taps down twice.
    Drop {
        step: u8,
    },
}

/// It tries an air move at random once in this many ticks of flight.
const WHIM_TICKS: u16 = 1000;
const UNDECIDED: Plan = Plan::Hold { direction: Direction::Neutral, ticks: 0 };

#[derive(Clone, Debug)]
pub struct Cpu {
    fighter: FighterId,
    skill: Skill,
    rng: Rng,
    plan: Plan,
    /// The attack that it last noticed, and the block that it chose.
    noticed: Option<(Source, Option<Direction>)>,
    /// The last of its own attempts that it has decided whether to cancel.
    cancel_considered: u32,
    /// Whether it is watching for a jump or a miss to punish. This is drawn anew with each plan.
    alert: bool,
}

impl Hash for Cpu {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let Self { fighter, skill, rng, plan, noticed, cancel_considered, alert } = self;
        (fighter, skill, rng.get_seed(), plan, noticed, cancel_considered, alert).hash(hasher);
    }
}

/// What the CPU looks at on one tick.
struct View<'a> {
    kit: &'a Kit,
    me: &'a Fighter,
    foe_kit: &'a Kit,
    foe: &'a Fighter,
    /// Between the origins, in pixels.
    distance: i32,
}

impl Cpu {
    pub fn new(fighter: usize, level: Level, seed: u64) -> Self {
        let (fighter, skill, rng) = (FighterId(fighter as u8), level.skill(), Rng::with_seed(seed));
        Self { fighter, skill, rng, plan: UNDECIDED, noticed: None, cancel_considered: 0, alert: false }
    }

    /// What it holds on the round's next tick.
    pub fn pad(&mut self, arena: &Arena, round: &Round) -> Pad {
        let Some(foe) = round.nearest_foe(self.fighter) else { return Pad::empty() };
        let (kit, me) = (&*arena.kits[self.fighter], &round.fighters[self.fighter]);
        let (foe_kit, foe) = (&*arena.kits[foe], &round.fighters[foe]);
        let distance = (foe.body.position.x - me.body.position.x).abs() / subpixels(1);
        let view = View { kit, me, foe_kit, foe, distance };
        let entering = matches!(self.plan, Plan::Enter { step: 1.., .. });
        match me.state {
            State::Acting(_) | State::Free | State::JumpSquat { .. } if entering => {}
            State::Acting(_) => {
                if (me.may_cancel(kit) || me.open_branches(kit).next().is_some())
                    && self.cancel_considered != me.source.attempt
                {
                    self.cancel_considered = me.source.attempt;
                    self.consider_cancel(&view);
                } else {
                    self.plan = UNDECIDED;
                }
            }
            State::Free if me.is_airborne() => {
                let intent = if self.rng.u16(..WHIM_TICKS) == 0 { Intent::Anything } else { Intent::Jumping };
                self.plan = self.attack(&view, intent).unwrap_or(UNDECIDED);
            }
            State::Free => {
                if let Some(block) = self.defend(arena, round, &view) {
                    return Pad::toward(block, me.body.facing);
                }
                self.think(arena, &view);
            }
            State::JumpSquat { .. } => {}
            // It comes out of stun or off the ground blocking, more often than not.
            State::Stunned(Stun { left: 0..=1, .. }) | State::GettingReady if self.plan == UNDECIDED => {
                let ticks = self.rng.u16(4..16);
                let direction = if self.chance(self.skill.blocks) { Direction::DownBack } else { Direction::Neutral };
                self.plan = Plan::Hold { direction, ticks };
            }
            State::Stunned(Stun { blocking: true, .. }) => {
                self.plan = UNDECIDED;
                let low = if me.is_crouching() { Direction::DownBack } else { Direction::Back };
                return Pad::toward(self.defend(arena, round, &view).unwrap_or(low), me.body.facing);
            }
            State::GettingReady | State::Stunned(Stun { left: 0..=1, .. }) => {}
            _ => self.plan = UNDECIDED,
        }
        self.follow_plan(kit, me)
    }

    fn chance(&mut self, hundredths: u8) -> bool {
        self.rng.u8(..100) < hundredths
    }

    fn follow_plan(&mut self, kit: &Kit, me: &Fighter) -> Pad {
        let facing = me.body.facing;
        let (pad, plan) = match self.plan {
            Plan::Hold { ticks: 0, .. } => (Pad::empty(), UNDECIDED),
            Plan::Hold { direction, ticks: 1 } => (Pad::toward(direction, facing), UNDECIDED),
            Plan::Hold { direction, ticks } => {
                (Pad::toward(direction, facing), Plan::Hold { direction, ticks: ticks - 1 })
            }
            Plan::Drop { step: 3 } => (Pad::D, UNDECIDED),
            Plan::Drop { step } => (if step == 1 { Pad::D } else { Pad::empty() }, Plan::Drop { step: step + 1 }),
            Plan::Enter { command, step, crouching } => {
                let input = &kit.commands[command as usize].input;
                if let Some(charge) = input.charge.filter(|&charge| step == 0 && !me.input.is_charged(charge, facing)) {
                    // Down-back charges both down and back, and does not walk away as back would.
                    let crouched = matches!(charge, Direction::Back | Direction::Down) && !me.is_airborne();
                    return Pad::toward(if crouched { Direction::DownBack } else { charge }, facing);
                }
                let resting = if crouching { Direction::Down } else { Direction::Neutral };
                let stick = Pad::toward(
                    input.stick.get(usize::from(step)).or(input.charge.as_ref()).map_or(resting, |&to| to),
                    facing,
                );
                let is_last = usize::from(step) + 1 >= input.stick.len();
                let pad = if is_last { stick | Pad::pressing(input.buttons) } else { stick };
                let needs_motion = input.stick.len() > 1 || input.buttons.is_empty();
                let repeats = stick.direction(Facing::Right) == me.input.held.direction(Facing::Right);
                // A key that is down must come up before it can be pressed again.
                if (needs_motion && repeats && !stick.is_empty()) || pad.buttons().intersects(me.input.held.buttons()) {
                    return Pad::empty();
                }
                (pad, if is_last { UNDECIDED } else { Plan::Enter { command, step: step + 1, crouching } })
            }
        };
        self.plan = plan;
        pad
    }

    /// The block to hold, if it has seen an attack coming and means to block it.
    fn defend(&mut self, arena: &Arena, round: &Round, view: &View<'_>) -> Option<Direction> {
        let threat = round.threat_to(arena, self.fighter).filter(|threat| threat.age >= self.skill.reaction)?;
        if self.noticed.is_none_or(|(known, _)| !known.is_same_attempt(threat.source)) {
            self.noticed = Some((threat.source, self.answer(threat, round, view)));
        }
        self.noticed.and_then(|(_, block)| block).map(|block| match (threat.guard, self.alert) {
            (Guard::Low, true) => Direction::DownBack,
            (Guard::Overhead, true) => Direction::Back,
            _ => block,
        })
    }

    /// Decides what to do about an attack: block it high or low, jump or shoot past a projectile, or nothing.
    fn answer(&mut self, threat: Threat, round: &Round, view: &View<'_>) -> Option<Direction> {
        let from_afar = view.distance > view.kit.build.height * 5 / 4 && !round.projectiles.is_empty();
        if from_afar && view.me.state == State::Free && self.chance(self.skill.alertness / 2 + 10) {
            let jump = Plan::Hold { direction: Direction::UpForward, ticks: 2 };
            self.plan = if self.chance(30) { self.attack(view, Intent::Shot).unwrap_or(jump) } else { jump };
            return None;
        }
        let low = match threat.guard {
            Guard::Low => self.chance(70),
            Guard::Overhead => self.chance(25),
            _ => self.rng.bool(),
        };
        self.chance(self.skill.blocks).then_some(if low { Direction::DownBack } else { Direction::Back })
    }

    fn consider_cancel(&mut self, view: &View<'_>) {
        let is_chaining = view.kit.at(view.me.runner.index).branch_only;
        let odds = self.skill.alertness / if view.foe.is_reeling() { 2 - u8::from(is_chaining) } else { 8 };
        let cancel = self.chance(odds).then(|| self.attack(view, Intent::Cancel)).flatten();
        self.plan = cancel.unwrap_or(UNDECIDED);
    }

    /// Makes a plan, when it is on the ground and has noticed no attack.
    fn think(&mut self, arena: &Arena, view: &View<'_>) {
        let View { kit, me, foe, .. } = *view;
        if self.plan == UNDECIDED {
            self.alert = self.chance(self.skill.alertness);
        }
        if self.alert
            && matches!(self.plan, Plan::Hold { .. })
            && let Some(punishment) = self.opening(view).and_then(|intent| self.attack(view, intent))
        {
            self.plan = punishment;
        }
        if self.plan != UNDECIDED {
            return;
        }
        let elsewhere = foe.ground != me.ground || me.ground > 0;
        let routes = &arena.routes[self.fighter];
        let hop = elsewhere.then(|| routes.next_hop(&arena.stage, me.body.position, foe.body.position)).flatten();
        // If both set out for the other's ledge they would swap places for ever, so the higher one usually waits.
        self.plan =
            match hop.filter(|_| !foe.is_airborne() && self.chance(if foe.ground < me.ground { 25 } else { 95 })) {
                Some(hop) => {
                    let x = me.body.position.x;
                    let toward = |side: i32, up| Direction::from_axes(me.body.facing.orient(side), up);
                    let off = x.clamp(hop.left, hop.right) - x;
                    let ticks = (off.abs() / kit.gait.walk.0.max(1)).clamp(1, 20) as u16;
                    match hop.by {
                        _ if off != 0 => Plan::Hold { direction: toward(off, 0), ticks },
                        Leap::Jump(side) => Plan::Hold { direction: toward(side, 1), ticks: 1 },
                        Leap::Drop => Plan::Drop { step: 0 },
                    }
                }
                None => self.footsies(view),
            };
    }

    /// What to attack with if the foe cannot defend itself: in stun, jumping in, or recovering from a move.
    fn opening(&self, view: &View<'_>) -> Option<Intent> {
        let foe = view.foe;
        match foe.state {
            State::Stunned(Stun { blocking: false, left, .. }) => {
                Some(Intent::Within(i32::from(left + foe.freeze.min(u16::MAX - left))))
            }
            State::Acting(sequence) if !foe.is_airborne() && sequence.age >= self.skill.reaction => {
                let known = &view.foe_kit.tactics().all[sequence.command? as usize].reach;
                let age = i32::from(sequence.age);
                (age > known.startup()).then(|| Intent::Within(known.length - age))
            }
            // A person could not react to a jump before its top, so neither does the CPU.
            State::Free | State::Acting(_) | State::KnockedDown if foe.body.velocity.y.0 < 0 => Some(Intent::AntiAir),
            _ => None,
        }
    }

    /// Neutral play: keep near the range of one's attacks, and vary what one does there.
    fn footsies(&mut self, view: &View<'_>) -> Plan {
        let View { kit, foe, foe_kit, distance, .. } = *view;
        let hold = |direction, ticks| Plan::Hold { direction, ticks };
        let gap = distance - kit.tactics().range - foe_kit.build.width / 2;
        let steps = (subpixels(gap) / kit.gait.walk.0.max(1)).clamp(0, 24) as u16 + self.rng.u16(2..10);
        let pause = self.rng.u16(1..=self.skill.max_pause);
        if self.chance(self.skill.hesitates) {
            return hold(Direction::Neutral, pause);
        }
        if matches!(foe.state, State::KnockedDown | State::Lying { .. }) {
            return hold(if gap > 0 { Direction::Forward } else { Direction::Neutral }, steps);
        }
        if foe.is_airborne() && distance < kit.build.height * 3 / 2 && self.chance(self.skill.blocks) {
            return hold(Direction::Back, self.rng.u16(10..24));
        }
        let intent = match self.rng.u8(..100) {
            0..2 => Some(Intent::Anything),
            2..9 => Some(Intent::Shot),
            16..20 if gap > kit.build.height / 2 => Some(Intent::Dash),
            2..62 if gap <= kit.build.height / 10 => Some(Intent::Poke),
            _ => None,
        };
        if let Some(plan) = intent.and_then(|intent| self.attack(view, intent)) {
            return plan;
        }
        let jumps_in = gap > 0 && gap < kit.build.height;
        match self.rng.u8(..100) {
            0..14 | 64..76 if jumps_in => hold(Direction::UpForward, 2),
            14..17 => hold([Direction::Up, Direction::UpBack, Direction::UpForward][self.rng.u64(..3) as usize], 2),
            17..34 => hold(Direction::Neutral, pause),
            34..48 if gap < kit.build.height / 2 => hold(Direction::Back, self.rng.u16(6..18)),
            48..64 if gap < kit.build.height / 4 => hold(Direction::DownBack, self.rng.u16(8..20)),
            _ => hold(Direction::Forward, steps),
        }
    }

    /// Draws one of the moves that suit the intent, the better ones more often.
    fn attack(&mut self, view: &View<'_>, intent: Intent) -> Option<Plan> {
        let View { kit, me, foe_kit, foe, .. } = *view;
        if intent == Intent::Jumping
            && (view.distance > 2 * kit.build.height || !self.chance(self.skill.alertness * 2 / 3))
        {
            return None;
        }
        let (ours, mut theirs) = (Trajectory::of(me, kit), Trajectory::of(foe, foe_kit));
        let error = subpixels(kit.build.height) / 100 * self.skill.error;
        theirs.body.position.x += self.rng.i32(-error..=error);
        let target = Rect::around(foe.frame(foe_kit).targets.iter().copied());
        let stances = if me.is_airborne() { Environment::AIR } else { Environment::GROUND };
        let mut chosen = None;
        let mut total = 0;
        for tactic in
            kit.tactics().all.iter().filter(|found| found.stances.intersects(stances) && found.cost <= me.meter)
        {
            let may_start = if intent == Intent::Cancel {
                me.may_go_into(kit, tactic.index, me.may_cancel(kit))
            } else {
                tactic.from_rest
            };
            if !may_start || !me.meets_conditions(kit, tactic.index) {
                continue;
            }
            let charge = kit.commands[tactic.command as usize].input.charge;
            let ready = charge.is_none_or(|charge| me.input.is_charged(charge, me.body.facing));
            if !ready && !matches!(intent, Intent::Anything | Intent::Shot | Intent::Poke) {
                continue;
            }
            let weight = intent.weigh(tactic, foe, || tactic.lands_in(&ours, &theirs, target?));
            let weight = if ready { weight } else { weight.div_ceil(3) };
            total += weight;
            if weight > 0 && self.rng.u64(..total) < weight {
                chosen = Some(tactic);
            }
        }
        let crouching = |tactic: &Tactic| !me.is_airborne() && !tactic.stances.contains(Environment::STAND);
        chosen.map(|tactic| Plan::Enter { command: tactic.command, step: 0, crouching: crouching(tactic) })
    }
}

/// What a move is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Intent {
    /// To hit a foe who is free to block.
    Poke,
    /// To hit within so many ticks.
    Within(i32),
    AntiAir,
    Jumping,
    /// To cut its move short, by rank or by a branch.
    Cancel,
    Shot,
    Dash,
    /// So that every move gets its chance, even one that the CPU sees no use for.
    Anything,
}

impl Intent {
    /// An attack that is slower than this is not aimed at someone in the air.
    const AIM: i32 = 16;
    /// A poke that is slower than this is often seen and blocked.
    const QUICK: i32 = 7;

    fn weigh(self, tactic: &Tactic, foe: &Fighter, lands_in: impl Fn() -> Option<i32>) -> u64 {
        let (reach, startup) = (&tactic.reach, tactic.reach.startup());
        let grabs = reach.grabs && !reach.shoots;
        // Normals are preferred, as they are quick to enter and can be cancelled.
        let preference = if tactic.rank == Rank::Normal && !grabs { 8 } else { 2 };
        let damage = tactic.worth * if self == Self::Poke && startup > Self::QUICK { 64 } else { tactic.appeal };
        let if_within = |ticks: i32, weight: u64| if lands_in().is_some_and(|when| when <= ticks) { weight } else { 0 };
        let guarding = foe.input.held.direction(foe.body.facing).x() < 0;
        match self {
            Self::Anything => 1,
            Self::Dash => u64::from(reach.zones.is_empty() && reach.travel > 0),
            Self::Shot if reach.shoots => if_within(i32::MAX, damage),
            // From far away only projectiles reach, so the CPU would otherwise do nothing but shoot.
            Self::Poke if reach.shoots => 0,
            Self::Poke => {
                let opens_guard = guarding && !rules::block_stops(tactic.guard, foe.is_crouching());
                let favour = if opens_guard { 3 } else { 1 };
                let risk = (startup * startup / 2 + reach.length) as u64 + u64::from(tactic.cost / 4);
                if_within(i32::MAX, preference * favour * damage / risk.max(1) + 1)
            }
            _ if grabs && (foe.is_reeling() || (foe.is_airborne() && self != Self::Jumping)) => 0,
            Self::Within(ticks) => if_within(ticks, preference * damage),
            Self::AntiAir => if_within(Self::AIM, damage * if tactic.starts_invulnerable { 3 } else { preference }),
            Self::Jumping => if_within(Self::AIM, damage),
            Self::Cancel if tactic.cost == 0 || foe.is_reeling() => {
                // A chain deals less at once than a special does, but it can go on.
                if_within(2 * Self::AIM, damage * if tactic.rank == Rank::Normal { preference } else { 1 })
            }
            Self::Shot | Self::Cancel => 0,
        }
    }
}
