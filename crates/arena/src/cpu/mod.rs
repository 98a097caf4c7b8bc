//! The CPU player. It sees what a person would, a little late, and plays through a pad as a person does.

mod routes;
mod tactics;

pub(crate) use routes::Routes;
pub(crate) use tactics::{Course, Tactics};

use fastrand::Rng;
use vscc_core::step::Facing;
use vscc_core::{Direction, Environment, Guard, Rank, Rect};

use crate::fighter::{State, Stun};
use crate::round::Threat;
use crate::stage::fine;
use crate::{Arena, Fighter, Kit, Pad, Round};
use routes::Leap;
use tactics::Tactic;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    Easy,
    #[default]
    Normal,
    Hard,
    Expert,
}

/// Chances are in hundredths.
#[derive(Clone, Copy, Debug)]
struct Skill {
    /// Ticks before it notices an attack.
    reaction: u16,
    /// The most ticks that it idles between plans.
    dawdle: u16,
    /// Of idling when it could act.
    hesitates: u8,
    blocks: u8,
    /// Of punishing, cancelling, and meeting a jump.
    sharp: u8,
    /// By how much of a body's height, in hundredths, it may misjudge a distance.
    blur: i32,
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
            Self::Easy => Skill { reaction: 16, dawdle: 60, hesitates: 72, blocks: 20, sharp: 8, blur: 30 },
            Self::Normal => Skill { reaction: 9, dawdle: 20, hesitates: 15, blocks: 55, sharp: 35, blur: 18 },
            Self::Hard => Skill { reaction: 6, dawdle: 9, hesitates: 0, blocks: 70, sharp: 65, blur: 10 },
            Self::Expert => Skill { reaction: 3, dawdle: 4, hesitates: 0, blocks: 90, sharp: 92, blur: 3 },
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Plan {
    Hold {
        direction: Direction,
        ticks: u16,
    },
    /// Enters one of the kit's commands, a direction a tick.
    Enter {
        command: usize,
        step: usize,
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
    fighter: usize,
    skill: Skill,
    rng: Rng,
    plan: Plan,
    /// The attack that it last noticed, and the block that it chose.
    noticed: Option<((usize, u32), Option<Direction>)>,
    /// Its own attempt that it has thought of cancelling.
    cancel_weighed: u32,
    /// Whether it is watching for a jump or a miss to punish. This is drawn anew with each plan.
    alert: bool,
}

/// What the CPU looks at on one tick.
struct Scene<'a> {
    kit: &'a Kit,
    me: &'a Fighter,
    foe_kit: &'a Kit,
    foe: &'a Fighter,
    /// Between the origins, in pixels.
    distance: i32,
}

impl Cpu {
    pub fn new(fighter: usize, level: Level, seed: u64) -> Self {
        let (skill, rng) = (level.skill(), Rng::with_seed(seed));
        Self { fighter, skill, rng, plan: UNDECIDED, noticed: None, cancel_weighed: 0, alert: false }
    }

    /// What it holds on the round's next tick.
    pub fn pad(&mut self, arena: &Arena, round: &Round) -> Pad {
        let Some(foe) = round.nearest_foe(self.fighter) else { return Pad::empty() };
        let (kit, me) = (&*arena.kits[self.fighter], &round.fighters[self.fighter]);
        let (foe_kit, foe) = (&*arena.kits[foe], &round.fighters[foe]);
        let distance = (foe.body.position.x - me.body.position.x).abs() / fine(1);
        let scene = Scene { kit, me, foe_kit, foe, distance };
        let entering = matches!(self.plan, Plan::Enter { step: 1.., .. });
        match me.state {
            State::Acting(_) | State::Free | State::Squat { .. } if entering => {}
            State::Acting(sequence) => {
                if me.may_cancel(kit) && self.cancel_weighed != me.attempt {
                    self.cancel_weighed = me.attempt;
                    self.weigh_cancel(&scene, kit.action(sequence.leader).playing.rank);
                } else {
                    self.plan = UNDECIDED;
                }
            }
            State::Free if me.is_airborne() => {
                let wish = if self.rng.u16(..WHIM_TICKS) == 0 { Wish::Anything } else { Wish::Jumping };
                self.plan = self.attack(&scene, wish).unwrap_or(UNDECIDED);
            }
            State::Free => {
                if let Some(block) = self.defend(arena, round, &scene) {
                    return Pad::toward(block, me.body.facing);
                }
                self.think(arena, &scene);
            }
            State::Squat { .. } => {}
            // It comes out of stun or off the ground blocking, more often than not.
            State::Stunned(Stun { left: 0..=1, .. }) | State::Rising if self.plan == UNDECIDED => {
                let ticks = self.rng.u16(4..16);
                let direction = if self.chance(self.skill.blocks) { Direction::DownBack } else { Direction::Neutral };
                self.plan = Plan::Hold { direction, ticks };
            }
            State::Stunned(Stun { blocking: true, .. }) => {
                self.plan = UNDECIDED;
                let low = if me.is_crouching() { Direction::DownBack } else { Direction::Back };
                return Pad::toward(self.defend(arena, round, &scene).unwrap_or(low), me.body.facing);
            }
            State::Rising | State::Stunned(Stun { left: 0..=1, .. }) => {}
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
                let input = &kit.commands[command].input;
                if let Some(charge) = input.charge.filter(|&charge| step == 0 && !me.history.is_charged(charge, facing))
                {
                    // Down-back charges either way without giving ground.
                    let crouched = matches!(charge, Direction::Back | Direction::Down) && !me.is_airborne();
                    return Pad::toward(if crouched { Direction::DownBack } else { charge }, facing);
                }
                let resting = if crouching { Direction::Down } else { Direction::Neutral };
                let stick =
                    Pad::toward(input.stick.get(step).or(input.charge.as_ref()).map_or(resting, |&to| to), facing);
                let is_last = step + 1 >= input.stick.len();
                let pad = if is_last { stick | Pad::pressing(input.buttons) } else { stick };
                let needs_motion = input.stick.len() > 1 || input.buttons.is_empty();
                let repeats = stick.direction(Facing::Right) == me.history.held.direction(Facing::Right);
                // A key that is down must come up before it can be pressed again.
                if (needs_motion && repeats && !stick.is_empty()) || pad.buttons().intersects(me.history.held.buttons())
                {
                    return Pad::empty();
                }
                (pad, if is_last { UNDECIDED } else { Plan::Enter { command, step: step + 1, crouching } })
            }
        };
        self.plan = plan;
        pad
    }

    /// The block to hold, if it has seen an attack coming and means to block it.
    fn defend(&mut self, arena: &Arena, round: &Round, scene: &Scene<'_>) -> Option<Direction> {
        let threat = round.threat_to(arena, self.fighter).filter(|threat| threat.age >= self.skill.reaction)?;
        let attack = (threat.by, threat.attempt);
        if self.noticed.is_none_or(|(known, _)| known != attack) {
            self.noticed = Some((attack, self.answer(threat, round, scene)));
        }
        self.noticed.and_then(|(_, block)| block).map(|block| match (threat.guard, self.alert) {
            (Guard::Low, true) => Direction::DownBack,
            (Guard::Overhead, true) => Direction::Back,
            _ => block,
        })
    }

    fn answer(&mut self, threat: Threat, round: &Round, scene: &Scene<'_>) -> Option<Direction> {
        let from_afar = scene.distance > scene.kit.build.height * 5 / 4 && !round.projectiles.is_empty();
        if from_afar && scene.me.state == State::Free && self.chance(self.skill.sharp / 2 + 10) {
            let jump = Plan::Hold { direction: Direction::UpForward, ticks: 2 };
            self.plan = if self.chance(30) { self.attack(scene, Wish::Shot).unwrap_or(jump) } else { jump };
            return None;
        }
        let low = match threat.guard {
            Guard::Low => self.chance(70),
            Guard::Overhead => self.chance(25),
            _ => self.rng.bool(),
        };
        self.chance(self.skill.blocks).then_some(if low { Direction::DownBack } else { Direction::Back })
    }

    fn weigh_cancel(&mut self, scene: &Scene<'_>, rank: Rank) {
        let odds = self.skill.sharp / if scene.foe.is_reeling() { 2 } else { 8 };
        let cancel = self.chance(odds).then(|| self.attack(scene, Wish::Cancel(rank))).flatten();
        self.plan = cancel.unwrap_or(UNDECIDED);
    }

    /// On the ground and in no danger that it knows of.
    fn think(&mut self, arena: &Arena, scene: &Scene<'_>) {
        let Scene { kit, me, foe, .. } = *scene;
        if self.plan == UNDECIDED {
            self.alert = self.chance(self.skill.sharp);
        }
        if self.alert
            && matches!(self.plan, Plan::Hold { .. })
            && let Some(punishment) = self.opening(scene).and_then(|wish| self.attack(scene, wish))
        {
            self.plan = punishment;
        }
        if self.plan != UNDECIDED {
            return;
        }
        let elsewhere = foe.ground != me.ground || me.ground > 0;
        let routes = &arena.routes[self.fighter];
        let hop = elsewhere.then(|| routes.next_hop(&arena.stage, me.body.position, foe.body.position)).flatten();
        // Two who both set out would swap ledges for ever, so the higher one is in no hurry.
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
                None => self.footsies(scene),
            };
    }

    /// A foe who cannot answer: in stun, jumping in, or stuck in a move.
    fn opening(&self, scene: &Scene<'_>) -> Option<Wish> {
        let foe = scene.foe;
        match foe.state {
            State::Stunned(Stun { blocking: false, left, .. }) => {
                Some(Wish::Within(i32::from(left + foe.freeze.min(u16::MAX - left))))
            }
            State::Acting(sequence) if !foe.is_airborne() && sequence.age >= self.skill.reaction => {
                let known = &scene.foe_kit.tactics().all[sequence.command?];
                let age = i32::from(sequence.age);
                (age > known.startup).then(|| Wish::Within(known.length - age))
            }
            // Only a jump that is already falling has been seen for long enough.
            State::Free | State::Acting(_) | State::Floored if foe.body.velocity.y.0 < 0 => Some(Wish::AntiAir),
            _ => None,
        }
    }

    /// Neutral play: keep near the range of one's attacks, and vary what one does there.
    fn footsies(&mut self, scene: &Scene<'_>) -> Plan {
        let Scene { kit, foe, foe_kit, distance, .. } = *scene;
        let hold = |direction, ticks| Plan::Hold { direction, ticks };
        let gap = distance - kit.tactics().range - foe_kit.build.width / 2;
        let steps = (fine(gap) / kit.gait.walk.0.max(1)).clamp(0, 24) as u16 + self.rng.u16(2..10);
        let pause = self.rng.u16(1..=self.skill.dawdle);
        if self.chance(self.skill.hesitates) {
            return hold(Direction::Neutral, pause);
        }
        if matches!(foe.state, State::Floored | State::Lying { .. }) {
            return hold(if gap > 0 { Direction::Forward } else { Direction::Neutral }, steps);
        }
        if foe.is_airborne() && distance < kit.build.height * 3 / 2 && self.chance(self.skill.blocks) {
            return hold(Direction::Back, self.rng.u16(10..24));
        }
        let wish = match self.rng.u8(..100) {
            0..2 => Some(Wish::Anything),
            2..9 => Some(Wish::Shot),
            16..20 if gap > kit.build.height / 2 => Some(Wish::Dash),
            2..62 if gap <= kit.build.height / 10 => Some(Wish::Poke),
            _ => None,
        };
        if let Some(plan) = wish.and_then(|wish| self.attack(scene, wish)) {
            return plan;
        }
        let jumps_in = gap > 0 && gap < kit.build.height;
        match self.rng.u8(..100) {
            0..14 | 64..76 if jumps_in => hold(Direction::UpForward, 2),
            14..17 => hold([Direction::Up, Direction::UpBack, Direction::UpForward][self.rng.usize(..3)], 2),
            17..34 => hold(Direction::Neutral, pause),
            34..48 if gap < kit.build.height / 2 => hold(Direction::Back, self.rng.u16(6..18)),
            48..64 if gap < kit.build.height / 4 => hold(Direction::DownBack, self.rng.u16(8..20)),
            _ => hold(Direction::Forward, steps),
        }
    }

    /// Draws one of the moves that suit the wish, the better ones more often.
    fn attack(&mut self, scene: &Scene<'_>, wish: Wish) -> Option<Plan> {
        let Scene { kit, me, foe_kit, foe, .. } = *scene;
        if wish == Wish::Jumping && (scene.distance > 2 * kit.build.height || !self.chance(self.skill.sharp * 2 / 3)) {
            return None;
        }
        let (ours, mut theirs) = (Course::of(me, kit), Course::of(foe, foe_kit));
        let blur = fine(kit.build.height) / 100 * self.skill.blur;
        theirs.body.position.x += self.rng.i32(-blur..=blur);
        let target = Rect::around(foe.frame(foe_kit).targets.iter().copied());
        let stances = if me.is_airborne() { Environment::AIR } else { Environment::GROUND };
        let mut chosen = None;
        let mut total = 0;
        for tactic in
            kit.tactics().all.iter().filter(|found| found.stances.intersects(stances) && found.cost <= me.meter)
        {
            let charge = kit.commands[tactic.command].input.charge;
            let ready = charge.is_none_or(|charge| me.history.is_charged(charge, me.body.facing));
            if !ready && !matches!(wish, Wish::Anything | Wish::Shot | Wish::Poke) {
                continue;
            }
            let weight = wish.weigh(tactic, foe, || tactic.lands_in(&ours, &theirs, target?));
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
enum Wish {
    Poke,
    /// To hit within so many ticks.
    Within(i32),
    AntiAir,
    Jumping,
    Cancel(Rank),
    Shot,
    Dash,
    /// So that every move gets its chance, even one that the CPU sees no use for.
    Anything,
}

impl Wish {
    /// An attack that is slower than this is not aimed at someone in the air.
    const AIM: i32 = 16;
    /// A poke that is slower than this is often seen and blocked.
    const QUICK: i32 = 7;

    fn weigh(self, tactic: &Tactic, foe: &Fighter, lands_in: impl Fn() -> Option<i32>) -> u64 {
        // Normals are the bread and butter, as they are quick to enter and can be cancelled.
        let plainness = if tactic.rank == Rank::Normal && !tactic.grabs { 8 } else { 2 };
        let damage = tactic.worth * if self == Self::Poke && tactic.startup > Self::QUICK { 64 } else { tactic.appeal };
        let if_within = |ticks: i32, weight: u64| if lands_in().is_some_and(|when| when <= ticks) { weight } else { 0 };
        let guarding = foe.history.held.direction(foe.body.facing).x() < 0;
        match self {
            Self::Anything => 1,
            Self::Dash => u64::from(tactic.is_harmless() && tactic.travel > 0),
            Self::Shot if tactic.shoots => if_within(i32::MAX, damage),
            // Alone in reach, a projectile would otherwise be the answer at every distance.
            Self::Poke if tactic.shoots => 0,
            Self::Poke => {
                let opens_guard = guarding && !vscc_core::rules::stops(tactic.guard, foe.is_crouching());
                let favour = if opens_guard { 3 } else { 1 };
                let risk = (tactic.startup * tactic.startup / 2 + tactic.length) as u64 + u64::from(tactic.cost / 4);
                if_within(i32::MAX, plainness * favour * damage / risk.max(1) + 1)
            }
            _ if tactic.grabs && (foe.is_reeling() || (foe.is_airborne() && self != Self::Jumping)) => 0,
            Self::Within(ticks) => if_within(ticks, plainness * damage),
            Self::AntiAir => if_within(Self::AIM, damage * if tactic.starts_invulnerable { 3 } else { plainness }),
            Self::Jumping => if_within(Self::AIM, damage),
            Self::Cancel(rank) if tactic.rank > rank && (tactic.cost == 0 || foe.is_reeling()) => {
                if_within(2 * Self::AIM, damage)
            }
            Self::Shot | Self::Cancel(_) => 0,
        }
    }
}
