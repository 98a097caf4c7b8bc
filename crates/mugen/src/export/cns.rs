//! The constants and states file.

use vscc_core::limits::MAX_METER;
use vscc_core::rules::{self, JUGGLE_LIMIT, LYING};
use vscc_core::{Role, Speed};

use super::air::Action;
use super::localcoord::Localcoord;
use super::plan::{Plan, State};
use super::roles::{self, DYING, FALLING, Roles, TAKE_OFF};
use super::script::{Pixels, Script, When, always, when};
use super::states::show::{self, Show};
use super::states::{
    self, JUGGLE_COST, JUMPING, LANDING, RISING, STANDING, TAKING_OFF, Var, WALKING, counts, defence, projectiles,
    reactions, throws,
};
use super::{Extras, cpu, gauges, jumps, keys, variants};

/// The state that the engines run on every tick, unless an opponent's throw has taken over.
pub const EVERY_TICK: i32 = -3;
/// The one that they run even then.
pub const EVEN_WHEN_THROWN: i32 = -2;
/// The most quotes that the engines read.
pub const MOST_QUOTES: usize = 100;
/// The engines count in signed 32-bit integers.
pub const MOST_LIFE: u32 = i32::MAX as u32;

/// `common` are the actions that the common states play, and `poses` are the states of the intro and the win.
pub fn write(plan: &Plan, roles: &Roles, common: &[Action], poses: &[State], extras: &Extras) -> Script {
    let mut cns = Script::default();
    cns.comment(&format!("Constants and states of {}.", plan.character.name));
    cns.comment("Speeds are whole 256ths of a pixel, which is why they have so many digits.").blank();
    for (var, meaning) in Var::LEGEND {
        cns.comment(&format!("{var}: {meaning}"));
    }
    cns.comment("fvar(0): the speed before a turn");
    keys::legend(&mut cns);
    plan.variables.legend(&mut cns);
    constants(&mut cns, plan, Localcoord::of(plan));
    if !extras.win_quotes.is_empty() {
        cns.blank().section("Quotes");
        for (number, quote) in (1..=MOST_QUOTES).zip(&extras.win_quotes) {
            cns.set_text(&format!("victory{number}"), quote);
        }
    }

    movement(&mut cns, plan, roles);
    jumps::air_jump_state(&mut cns, plan, roles);
    variants::common_states(&mut cns, plan, roles);
    cpu::footwork_state(&mut cns, plan, roles);
    poses.iter().for_each(|state| states::write(&mut cns, plan, state));
    move_states(&mut cns, plan);
    every_tick(&mut cns, plan, roles, common);
    if plan.variables.slots().next().is_some() {
        cns.banner("On every tick, even in a state of the opponent's")
            .section(format_args!("Statedef {EVEN_WHEN_THROWN}"));
        counts::upkeep(&mut cns, plan);
        gauges::write(&mut cns, plan);
    }
    cns
}

/// The states of the moves, and those that their victims and helpers need.
pub fn move_states(cns: &mut Script, plan: &Plan) {
    let helpers = projectiles::helper_states(plan);
    let own = plan.in_order().into_iter().filter(|state| !state.kind.is_shot() || helpers.contains(&state.number));
    for state in own.filter(|state| state.kept.is_none()) {
        states::write(cns, plan, state);
    }
    if plan.states.iter().any(|state| !state.grabs.is_empty()) {
        throws::victim_states(cns, plan);
    }
    if !helpers.is_empty() {
        projectiles::clashed_state(cns, plan);
    }
    defence::absorbing_state(cns, plan);
    reactions::victim_states(cns, plan);
}

fn constants(cns: &mut Script, plan: &Plan, localcoord: Localcoord) {
    let Plan { character, build, gait, half_width, .. } = *plan;
    cns.blank().section("Data").set("life", character.life.clamp(1, MOST_LIFE)).set("power", MAX_METER);
    cns.set("attack", 100).set("defence", 100).set("fall.defence_up", 0).set("liedown.time", LYING.0);
    // One more than the limit, as the engines also charge for the hit that knocks down.
    cns.set("airjuggle", (u16::from(JUGGLE_LIMIT) + 1) * JUGGLE_COST).set("sparkno", 1).set("guard.sparkno", 40);

    cns.blank().section("Size").set("xscale", 1).set("yscale", 1);
    for side in ["ground.back", "ground.front", "air.back", "air.front"] {
        cns.set(side, half_width);
    }
    cns.set("height", rules::push_height(build));
    cns.set("attack.dist", localcoord.pixels(160))
        .set("proj.attack.dist", localcoord.pixels(90))
        .set("proj.doscale", 0);
    cns.set_pair("head.pos", 0, -build.height * 9 / 10).set_pair("mid.pos", 0, -build.height * 3 / 5);

    let (across, up) = (gait.jump.x, Pixels(-gait.jump.y));
    cns.blank().section("Velocity").set("walk.fwd", Pixels(gait.walk)).set("walk.back", Pixels(-gait.back));
    cns.set_pair("run.fwd", Pixels(gait.walk + gait.walk), 0);
    cns.set_pair("run.back", localcoord.scaled(-4.5), localcoord.scaled(-3.8));
    cns.set_pair("jump.neu", 0, &up).set("jump.back", Pixels(-across)).set("jump.fwd", Pixels(across));
    cns.set_pair("runjump.back", Pixels(-across), &up).set_pair("runjump.fwd", Pixels(across), &up);
    cns.set_pair("air.gethit.groundrecover", 0, localcoord.scaled(-3.5));
    cns.set_pair("air.gethit.airrecover.add", 0, localcoord.scaled(-4.5));

    cns.blank().section("Movement").set("airjump.num", 0).set("yaccel", Pixels(plan.gravity));
    cns.set("stand.friction", 0.85).set("crouch.friction", 0.82);
    cns.comment("Above any speed, so that the fighter stops dead when a walk or a move ends.");
    cns.set("stand.friction.threshold", Pixels(Speed::MAX)).set("crouch.friction.threshold", Pixels(Speed::MAX));
    cns.comment("Falling pictures have their axis on the floor, so nothing sinks below it.");
    cns.set("air.gethit.groundlevel", 0).set("air.gethit.trip.groundlevel", 0);
    cns.set_pair("down.bounce.offset", 0, 0).set("down.bounce.groundlevel", 0);
    cns.set("down.bounce.yaccel", localcoord.scaled(0.4)).set("air.gethit.airrecover.yaccel", Pixels(plan.gravity));
    cns.set("air.gethit.groundrecover.ground.threshold", localcoord.pixels(-20));
    cns.set("air.gethit.groundrecover.groundlevel", 0);
}

/// Overrides the common states for rising, taking off and landing, which would slide or delay the player.
fn movement(cns: &mut Script, plan: &Plan, roles: &Roles) {
    let chosen = |role, usual| variants::action(plan, roles, role, usual);
    cns.banner("Rise from a crouch").section(format_args!("Statedef {RISING}"));
    cns.set("type", 'S').set("physics", 'S').set("anim", chosen(Role::Stand, RISING));
    let stepping = when("command = \"holdfwd\"").or("command = \"holdback\"").only_if("Ctrl");
    cns.controller(RISING, "Walk at once", "ChangeState", &stepping).set("value", WALKING);
    cns.controller(RISING, "End", "ChangeState", &when("AnimTime = 0")).set("value", STANDING);

    let side = Var::JumpSide;
    cns.banner("Take off").section(format_args!("Statedef {TAKING_OFF}"));
    cns.set("type", 'S')
        .set("physics", 'N')
        .set("anim", chosen(Role::Jump, TAKE_OFF))
        .set("ctrl", 0)
        .set_pair("velset", 0, 0);
    jumps::choose_side(cns, TAKING_OFF);
    let ready = when("AnimTime = 0");
    cns.controller(TAKING_OFF, "Leap", "VelSet", &ready).set("x", format_args!("{side} * Const(velocity.jump.fwd.x)"));
    cns.set("y", "Const(velocity.jump.y)");
    cns.controller(TAKING_OFF, "Jump", "ChangeState", &ready).set("value", JUMPING).set("ctrl", 1);

    cns.banner("Land").section(format_args!("Statedef {LANDING}"));
    cns.set("type", 'S')
        .set("physics", 'S')
        .set("anim", chosen(Role::Land, roles::LANDING))
        .set("ctrl", 1)
        .set_pair("velset", 0, 0);
    cns.controller(LANDING, "On the floor", "PosSet", &when("Time = 0")).set("y", 0);
    cns.controller(LANDING, "End", "ChangeState", &ready).set("value", STANDING);
}

fn every_tick(cns: &mut Script, plan: &Plan, roles: &Roles, common: &[Action]) {
    cns.banner("On every tick").section(format_args!("Statedef {EVERY_TICK}"));
    if !plan.character.air_block {
        cns.controller(EVERY_TICK, "No blocking in the air", "AssertSpecial", &always()).set("flag", "NoAirGuard");
    }
    if is_safe_while_lying(plan, roles) {
        cns.controller(EVERY_TICK, "Safe while lying", "NotHitBy", &when("StateType = L")).set("value", "SCA");
    }
    plan.reactions.iter().for_each(|&reaction| reactions::take_over(cns, plan, EVERY_TICK, reaction));
    if plan.has_branches() {
        reactions::slide(cns, EVERY_TICK);
    }
    throws::notice_break(cns, plan, EVERY_TICK);
    let beaten = when("!Alive").and(format_args!("Anim = {FALLING}"));
    cns.controller(EVERY_TICK, "Die", "ChangeAnim", &beaten).set("value", DYING);

    for action in common {
        play_along(&mut Show { cns, plan, state: EVERY_TICK, is_shot: false }, action);
    }
    // The engines restart a hit reaction's action on every tick of the freeze, so its sound is tied to the state.
    let cries = [
        (Role::Struck, "StateNo = 5000 && !HitFall"),
        (Role::CrouchStruck, "StateNo = 5010 && !HitFall"),
        (Role::AirStruck, "StateNo = 5020 && !HitFall"),
        (Role::Knockdown, "(StateNo = 5000 || StateNo = 5010 || StateNo = 5020 || StateNo = 5070) && HitFall"),
    ];
    for (role, struck) in cries {
        if let Some(sound) = roles.frames(role).first().and_then(|frame| show::sound(plan, frame)) {
            let crying = when(struck).and("Time = 1 && Alive");
            cns.controller(EVERY_TICK, role.title(), "PlaySnd", &crying).set("value", sound);
        }
    }
}

/// A fighter with no branches and no hit on the fallen is of the classic kind, whom nothing hits on the ground.
/// Nor does anything hit one who lies with no target box, though its action has been given one.
fn is_safe_while_lying(plan: &Plan, roles: &Roles) -> bool {
    if roles.tumble(Role::Knockdown).ground.last().is_some_and(|frame| frame.targets.is_empty()) {
        return true;
    }
    !plan.has_branches() && plan.character.frames().all(|frame| frame.hit.is_none_or(|hit| !hit.hits_lying))
}

/// Does what the frames of a role do, while a common state plays its action.
pub fn play_along(show: &mut Show, action: &Action) {
    let playing = || when(format_args!("Anim = {}", action.number));
    // Common states change the action after this state has run, so a frame is noticed one tick in.
    let begun = |index: usize| playing().and(format_args!("AnimElemTime({}) = 1", index + 1));
    for (index, frame) in action.frames.iter().enumerate().filter(|_| !roles::SHAKING.contains(&action.number)) {
        let mut begun = begun(index);
        if roles::JUMPS.contains(&variants::usual(action.number)) {
            begun = begun.and(match show.plan.character.air_jumps {
                0 => format!("PrevStateNo = {TAKING_OFF}"),
                _ => format!("PrevStateNo = {TAKING_OFF} || PrevStateNo = {}", jumps::JUMPING_AGAIN),
            });
        }
        if let Some(sound) = show::sound(show.plan, frame) {
            show.controller(&format!("Sound of action {}", action.number), "PlaySnd", &begun).set("value", sound);
        }
        show.change_counters(frame, &begun);
        show.enter(frame, &begun);
    }
    let during = |run: std::ops::Range<usize>| -> When {
        playing().and(format_args!("AnimElemNo(0) = [{}, {}]", run.start + 1, run.end))
    };
    show.last(&action.frames, during, begun);
    show.dodge(&action.frames, during);
}
