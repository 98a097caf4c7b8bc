//! The computer's choice of moves, by the fighter's reach, combos and personality. Left alone, the engines would start
//! them at random from any distance.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};
use vscc_arena::combos::{Link, Route};
use vscc_core::reach::Reach;
use vscc_core::runner::MoveSet;
use vscc_core::{Environment, MoveId, Percent, Personality, Rect, Role, Usage};

use super::cmd::{Cancels, INPUT_STATE};
use super::plan::{Plan, State};
use super::roles::{BACK, Roles, WALK};
use super::script::{Pixels, Script, When, always, when};
use super::states::{STANDING, TAKING_OFF};
use super::variables::blocks;
use super::{branches, conditions, inputs, variants};

const FOOTWORK: i32 = 25;
const GUARDING: i32 = 120;

/// Chances are in thousandths a tick, for each of the eight levels of the CPU.
const POKING: usize = 40;
const ANSWERING: usize = 60;
const SHOOTING: usize = 3;
const THROWING: usize = 30;
/// For a step of one of its combos, and for any other cancel.
pub const CANCELLING: usize = 110;
const IMPROVISING: usize = 8;
const GUARDING_CHANCE: usize = 100;
const FOOTWORK_CHANCE: usize = 100;
const JUMPING_IN: usize = 2;
const DASHING: usize = 2;
const PREPARING: usize = 1;

/// M.U.G.E.N reads an interval inside a longer expression only in brackets.
const FOE_REELS: &str = "P2MoveType = H && (P2StateNo != [120, 155])";

/// What a move is good for.
#[derive(Clone, Copy, Debug)]
enum Purpose {
    /// Its attack or grab boxes sweep this area, from where it starts.
    Strike {
        area: Rect,
        grabs: bool,
    },
    Shoot {
        area: Rect,
    },
    Parry,
    /// It goes this far forward.
    Dash(i32),
    /// It changes a counter, as a stance or a power-up does.
    Prepare,
}

impl Purpose {
    fn of(plan: &Plan, opening: &State, &Reach { first_hit, grabs, projectiles, travel, .. }: &Reach) -> Option<Self> {
        let frames = &opening.playing.frames;
        match (first_hit, projectiles) {
            (Some(area), _) => Some(Self::Strike { area, grabs }),
            (None, Some(area)) => Some(Self::Shoot { area }),
            _ if frames.iter().any(|frame| blocks(frame) || frame.armour > 0) => Some(Self::Parry),
            _ if frames.iter().any(|frame| !frame.counters.is_empty()) => Some(Self::Prepare),
            _ => (travel > plan.build.height / 4).then_some(Self::Dash(travel)),
        }
    }
}

/// What the fighter's best combos say of each move.
#[derive(Default)]
struct Combos {
    /// For a move, those that it cuts short.
    cancels: FxHashMap<MoveId, Vec<MoveId>>,
    cancelled: FxHashSet<MoveId>,
    /// The moves that go on with a combo once the one before is over.
    links: FxHashSet<MoveId>,
    /// The most that a starter leads to in the open, for no more meter than its own.
    damage: FxHashMap<MoveId, u32>,
}

impl Combos {
    fn of(plan: &Plan, routes: &[Route]) -> Self {
        let mut combos = Self::default();
        for route in routes {
            for [from, to] in route.steps.array_windows() {
                if to.link == Link::Cancel {
                    combos.cancels.entry(to.id).or_default().push(from.id);
                    combos.cancelled.insert(from.id);
                } else {
                    combos.links.insert(to.id);
                }
            }
            let starter = route.steps.first().and_then(|step| Some((step.id, plan.character.moves.get(step.id)?)));
            if let Some((id, _)) = starter.filter(|(_, found)| !route.in_corner && route.meter == found.meter_cost) {
                combos.damage.insert(id, route.damage);
            }
        }
        combos
    }
}

pub fn chance(thousandths: usize) -> String {
    format!("Random < {thousandths} * AILevel")
}

/// Doubled at the top of a slider, and nothing at the bottom.
pub fn scaled(chance: usize, slider: Percent) -> usize {
    (chance * usize::from(slider.0)).div_ceil(Personality::USUAL.0.into())
}

fn fighting() -> When {
    When::default().only_if("AILevel").only_if("RoundState = 2")
}

/// The engines press keys at random for a CPU that has control, so its footwork takes control away. A jump that those
/// keys have just begun is taken back.
fn is_free() -> String {
    format!("Ctrl || StateNo = {FOOTWORK} || StateNo = {TAKING_OFF} && Time = 0")
}

/// Adds the conditions that the opponent is inside `area` in `startup` ticks, and no nearer than `nearest`. The
/// opponent is taken to be as tall and as wide as the fighter.
fn within(plan: &Plan, state: &State, area: Rect, startup: i32, nearest: i32, start: When) -> When {
    let farthest = i32::from(area.right) - plan.half_width;
    let nearest = nearest.max(i32::from(area.left) - 3 * plan.half_width).min(farthest);
    let (highest, lowest) = (-i32::from(area.top), plan.build.height - i32::from(area.bottom));
    let start = start.only_if(format_args!("P2BodyDist X = [{nearest}, {farthest}]"));
    let fall = (i64::from(plan.gravity.0) * i64::from(startup).pow(2) / 512).min(i16::MAX.into());
    let height =
        format!("P2Dist Y + ((EnemyNear, Vel Y) - Vel Y) * {startup} + ((P2StateType = A) - (StateType = A)) * {fall}");
    // One who is falling must not have reached the floor.
    let lowest = if state.playing.is_air_only() { lowest.max(0) } else { 0 };
    let start = start.only_if(format_args!("({height}) = [{highest}, {lowest}]"));
    let hits_lying = state.playing.frames.iter().any(|frame| frame.hit.is_some_and(|hit| hit.hits_lying));
    if hits_lying { start } else { start.only_if("P2StateType != L && P2StateNo != 5120") }
}

/// One move that the CPU may start.
struct Entry<'a> {
    plan: &'a Plan<'a>,
    state: &'a State<'a>,
    stances: Environment,
    reach: Reach,
    usage: Usage,
}

impl Entry<'_> {
    fn chance(&self, thousandths: usize) -> String {
        chance(match self.usage {
            Usage::More => 2 * thousandths,
            Usage::Less => thousandths.div_ceil(4),
            _ => thousandths,
        })
    }

    /// The triggers of each occasion for starting it from rest.
    fn occasions(&self, purpose: Purpose, combos: &Combos) -> Vec<Vec<String>> {
        let Self { plan, state, .. } = *self;
        let (personality, startup) = (&plan.character.personality, self.reach.startup());
        let haste = Percent(150 - personality.patience.0.min(100));
        let far = |distance: i32| format!("P2BodyDist X > {distance}");
        let mut occasions = Vec::new();
        let mut add = |trigger: String, thousandths: usize| {
            occasions.extend((thousandths > 0).then(|| vec![is_free(), trigger, self.chance(thousandths)]));
        };
        match purpose {
            Purpose::Strike { grabs: true, .. } => {
                add("P2MoveType != H && P2StateType != A".into(), scaled(THROWING, personality.throws));
            }
            Purpose::Strike { .. } => {
                let first = state.playing.frames.first();
                let is_safe = first.is_some_and(|frame| frame.targets.is_empty() || frame.dodges_strikes);
                // The slower a move, the more often it is seen and beaten. One that costs meter waits for a sure hit.
                let risk = (startup.pow(2) / 9 + self.reach.length / 40).max(1).unsigned_abs() as usize;
                let poking =
                    scaled(POKING.div_ceil(risk), haste) / 2 * usize::from(state.playing.meter_cost == 0 && !is_safe);
                if state.playing.is_air_only() {
                    add("Vel Y > 0 || P2StateType = A".into(), ANSWERING);
                } else {
                    add("P2MoveType = I".into(), poking.max(usize::from(state.playing.meter_cost == 0)));
                }
                let is_spent = "EnemyNear, MoveGuarded || P2MoveType = I && P2StateNo >= 200 && !(EnemyNear, Ctrl)";
                add(format!("({is_spent}) && (EnemyNear, AnimTime) < -{startup}"), ANSWERING);
                if is_safe {
                    add("P2MoveType = A".into(), ANSWERING);
                }
            }
            Purpose::Shoot { area } => {
                let far_enough = plan.build.height.min((i32::from(area.right) - plan.half_width) / 2);
                add(far(far_enough), scaled(SHOOTING, Percent(100 - personality.rush.0.min(90))));
            }
            Purpose::Parry => add("InGuardDist && P2MoveType = A && !(EnemyNear, MoveContact)".into(), ANSWERING / 2),
            Purpose::Dash(length) => add(far(length), scaled(DASHING, personality.rush)),
            Purpose::Prepare => add(far(plan.build.height), PREPARING),
        }
        if combos.links.contains(&state.id) {
            let lasts = format!("P2StateType = A || (EnemyNear, GetHitVar(HitTime)) >= {startup}");
            add(format!("{FOE_REELS} && ({lasts})"), CANCELLING);
        }
        occasions
    }

    /// Adds the ways in which it cuts another move short.
    fn or_cancels(&self, mut start: When, purpose: Purpose, cancels: &Cancels, combos: &Combos) -> When {
        let Self { plan, state, .. } = *self;
        let attacks = matches!(purpose, Purpose::Strike { grabs: false, .. } | Purpose::Shoot { .. });
        let in_a_combo = combos.cancels.get(&state.id).map(|moves| {
            let states = plan.states.iter().filter(|from| moves.contains(&from.id) && !from.kind.is_shot());
            states.map(|from| format!("StateNo = {}", from.body)).collect::<Vec<_>>().join(" || ")
        });
        if let Some(cancel) = cancels.by(state.playing.rank).filter(|_| attacks && !state.playing.branch_only) {
            start = start.or(cancel).and("MoveHit").and(self.chance(IMPROVISING));
            if let Some(states) = in_a_combo.filter(|states| !states.is_empty()) {
                start = start.or(cancel).and("MoveHit").and(states).and(self.chance(CANCELLING));
            }
        }
        if matches!(purpose, Purpose::Strike { .. } | Purpose::Shoot { .. }) || state.playing.branch_only {
            for window in branches::into_move(plan, state) {
                let is_listed = combos.cancels.get(&state.id).is_some_and(|moves| moves.contains(&window.from));
                let on_hit =
                    if is_listed || !combos.cancelled.contains(&window.from) { CANCELLING } else { IMPROVISING };
                let odds = format!("ifelse(MoveHit, {on_hit}, {IMPROVISING})");
                start = start.or_all(&window.triggers).and(format_args!("Random < {odds} * AILevel"));
            }
        }
        start
    }

    fn write(&self, cmd: &mut Script, cancels: &Cancels, combos: &Combos) {
        let Self { plan, state, .. } = *self;
        let Some(purpose) = Purpose::of(plan, state, &self.reach) else { return };
        let conditions = conditions::triggers(plan, state.id, &state.playing.conditions).into_iter();
        let mut start = conditions.fold(fighting(), When::only_if);
        start = inputs::air_or_ground(self.stances).into_iter().fold(start, When::only_if);
        if state.playing.meter_cost > 0 {
            start = start.only_if(format_args!("Power >= {}", state.playing.meter_cost));
        }
        let startup = self.reach.startup();
        start = match purpose {
            Purpose::Strike { area, grabs } => {
                within(plan, state, area, startup, if grabs { -plan.half_width } else { i32::MIN }, start)
            }
            Purpose::Shoot { area } => within(plan, state, area, startup, -plan.half_width, start),
            _ => start,
        };
        if !state.playing.branch_only {
            start = self.occasions(purpose, combos).iter().fold(start, |start, occasion| start.or_all(occasion));
        }
        start = self.or_cancels(start, purpose, cancels, combos);
        if !start.is_never() {
            cmd.controller(INPUT_STATE, &format!("CPU: state {}", state.number), "ChangeState", &start);
            cmd.set("value", state.number).comment(&state.playing.name);
        }
    }
}

fn entries<'a>(plan: &'a Plan) -> Vec<Entry<'a>> {
    let (moves, personality) = (&plan.character.moves, &plan.character.personality);
    let mut stances = std::collections::BTreeMap::<usize, Environment>::new();
    for entry in &plan.entries {
        *stances.entry(entry.state).or_insert(Environment::empty()) |= entry.stances;
    }
    let entry = |(place, stances): (usize, Environment)| {
        let state = &plan.states[place];
        let usage = Some(personality.usage(state.id)).filter(|usage| *usage != Usage::Never)?;
        Some(Entry { plan, state, stances, reach: Reach::of(moves, moves.index_of(state.id)?, plan.gravity), usage })
    };
    stances.into_iter().filter_map(entry).collect()
}

pub fn write(cmd: &mut Script, plan: &Plan, cancels: &Cancels, routes: &[Route]) {
    cmd.banner(
        "The CPU. Each move is used from the distance at which it reaches, and the one that leads to most comes first.",
    );
    let (combos, personality) = (Combos::of(plan, routes), &plan.character.personality);
    let mut entries = entries(plan);
    entries.sort_by_key(|it| Reverse(combos.damage.get(&it.state.id).copied().unwrap_or(it.state.score.damage)));
    entries.iter().for_each(|entry| entry.write(cmd, cancels, &combos));

    let on_the_ground = || fighting().or(is_free()).only_if("StateType != A");
    let guarding = scaled(GUARDING_CHANCE, Percent(25 + personality.patience.0 / 2));
    let threatened = on_the_ground().and("InGuardDist").and("StateNo != [120, 155]").and(chance(guarding));
    cmd.controller(INPUT_STATE, "CPU: block", "ChangeState", &threatened).set("value", GUARDING).set("ctrl", 1);
    if personality.jumping.0 > 0 {
        let near = on_the_ground().and(format_args!(
            "P2BodyDist X = [{}, {}]",
            plan.build.height / 2,
            plan.build.height * 3 / 2
        ));
        let jumps = near.and("P2StateType != A").and(chance(scaled(JUMPING_IN, personality.jumping)));
        cmd.controller(INPUT_STATE, "CPU: jump in", "ChangeState", &jumps).set("value", TAKING_OFF);
    }
    let calm = on_the_ground().and(format_args!("StateNo != {FOOTWORK} && !InGuardDist")).and(chance(FOOTWORK_CHANCE));
    cmd.controller(INPUT_STATE, "CPU: footwork", "ChangeState", &calm).set("value", FOOTWORK);
}

/// The state in which the CPU walks to the distance that it likes. The engines' own walk ends unless the stick is held.
pub fn footwork_state(cns: &mut Script, plan: &Plan, roles: &Roles) {
    let on_foot =
        entries(plan).into_iter().filter(|it| it.stances != Environment::AIR && !it.state.playing.branch_only);
    let shortest = on_foot.filter_map(|it| Some(i32::from(it.reach.first_hit?.right) - plan.half_width)).min();
    let (usual, keep_away) =
        (shortest.unwrap_or(0).max(0), i32::from(Personality::USUAL.0) - i32::from(plan.character.personality.rush.0));
    let liked =
        usual + keep_away * if keep_away > 0 { 2 * plan.build.height } else { usual } / i32::from(Personality::USUAL.0);
    let advances = format!("P2BodyDist X > {liked} || {FOE_REELS}");
    let retreats = format!("P2BodyDist X < {} && BackEdgeBodyDist > 0", liked - usual - plan.build.height / 4);
    let choose = |forward: String, back: String, still: String| {
        format!("ifelse({advances}, {forward}, ifelse({retreats}, {back}, {still}))")
    };
    let action = |role, usual| variants::action(plan, roles, role, usual);
    let shown = choose(action(Role::Walk, WALK), action(Role::Back, BACK), action(Role::Stand, STANDING));

    cns.banner("The CPU walks to the distance that it likes").section(format_args!("Statedef {FOOTWORK}"));
    cns.set("type", 'S').set("movetype", 'I').set("physics", 'S').set("ctrl", 0);
    cns.controller(FOOTWORK, "Face the opponent", "Turn", &when("P2Dist X < 0"));
    let speed = choose(Pixels(plan.gait.walk).to_string(), Pixels(-plan.gait.back).to_string(), "0".into());
    cns.controller(FOOTWORK, "Walk", "VelSet", &always()).set("x", speed);
    cns.controller(FOOTWORK, "Show it", "ChangeAnim", &when(format_args!("Anim != {shown}"))).set("value", shown);
    let done = when("RoundState != 2 || !AILevel");
    cns.controller(FOOTWORK, "Stop", "ChangeState", &done).set("value", STANDING).set("ctrl", 1);
}
