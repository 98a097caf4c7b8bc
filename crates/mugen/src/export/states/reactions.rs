//! Launches, bounces, crumples and hard knockdowns. The victim runs these states, so any opponent reacts alike.
//!
//! A HitDef that named the victim's state would pass through armour. So it has the state's number as its id, and the
//! victim is sent there on the next tick.

use std::collections::BTreeMap;

use vscc_core::rules::{self, CRUMPLE, LYING};
use vscc_core::{Hit, Reaction, Speed};

use super::KNOCKED_BACK;
use crate::export::branches::{AT_BACK_WALL, AT_FRONT_WALL};
use crate::export::plan::Plan;
use crate::export::roles::FALLING;
use crate::export::script::{Script, When, always, when};

/// States and actions that every fighter has.
const HITTING_THE_GROUND: i32 = 5100;
const LYING_DOWN: i32 = 5110;
const COMING_TO_REST: i32 = 5170;
const STRUCK_LOW: i32 = 5012;
const STILL_STRUCK_LOW: i32 = 5017;

/// A fall that ends as any other does, which is also the flight of a launch.
const FALLING_PLAINLY: i32 = 931;
const LYING_LONGER: i32 = 940;
const FIRST_LET_GO: i32 = 950;

/// The state in which the victim shakes. The next one follows it.
pub fn first_state(plan: &Plan, reaction: Reaction) -> Option<i32> {
    Some(plan.host.own(match reaction {
        Reaction::Usual => return None,
        Reaction::Launch => FALLING_PLAINLY - 1,
        Reaction::WallBounce => 932,
        Reaction::GroundBounce => 934,
        Reaction::Crumple => 936,
        Reaction::HardKnockdown => 938,
    }))
}

/// The state in which the victim flies, or crumples.
pub fn flying_state(plan: &Plan, reaction: Reaction) -> i32 {
    first_state(plan, reaction).map_or(plan.host.own(FALLING_PLAINLY), |shaking| shaking + 1)
}

/// Where a throw that knocks down sends its victim, to wait out the freeze.
pub fn let_go_state(plan: &Plan, hit: &Hit) -> Option<i32> {
    hit.floors().then_some(plan.host.own(FIRST_LET_GO + hit.reaction as i32))
}

fn title(reaction: Reaction) -> &'static str {
    match reaction {
        Reaction::Usual => "Knockdown",
        Reaction::Launch => "Launch",
        Reaction::WallBounce => "Wall bounce",
        Reaction::GroundBounce => "Ground bounce",
        Reaction::Crumple => "Crumple",
        Reaction::HardKnockdown => "Hard knockdown",
    }
}

/// Takes a victim who has just been hit out of its own states.
pub fn take_over(cns: &mut Script, plan: &Plan, state: i32, reaction: Reaction) {
    let Some(id) = first_state(plan, reaction) else { return };
    let shaking: &[i32] = if reaction == Reaction::Crumple { &[5000, 5010] } else { &[5000, 5010, 5020, 5080] };
    let struck = shaking.iter().map(|own| format!("Target({id}), StateNo = {own}"));
    let struck = struck.fold(When::default(), When::or);
    cns.controller(state, title(reaction), "TargetState", &struck.only_if(format_args!("NumTarget({id})")));
    cns.set("id", id).set("value", id).set("ignorehitpause", 1);
}

/// Slows a victim on the ground as the arena does, so that a chain reaches just as far. By its own friction it would
/// stop much sooner.
pub fn slide(cns: &mut Script, state: i32) {
    // A hit's slidetime is one less than its stun.
    for (label, states, more) in [("A victim slides", [5001, 5011], " + 1"), ("A blocker slides", [151, 153], "")] {
        let stun = format!("((Target, GetHitVar(slidetime)){more})");
        let sliding = states.map(|own| format!("Target, StateNo = {own}")).into_iter().fold(When::default(), When::or);
        let sliding = sliding.only_if("NumTarget = 1").only_if(format_args!("(Target, Time) < {stun}"));
        // Its friction may have stopped it, and then it goes on away from its opponent.
        let way = "ifelse((Target, Vel X) = 0, (Target, P2Dist X) < 0, (Target, Vel X) > 0) * 2 - 1";
        let speed = format!("({way}) * abs((Target, GetHitVar(xvel))) * ({stun} - (Target, Time)) / {stun}");
        cns.controller(state, label, "TargetVelSet", &sliding).set("x", speed).set("ignorehitpause", 1);
    }
}

pub fn victim_states(cns: &mut Script, plan: &Plan) {
    for (reaction, first) in plan.reactions.iter().filter_map(|&it| Some((it, first_state(plan, it)?))) {
        let stays_up = reaction == Reaction::Crumple;
        header(cns, first, &format!("{}: shaking", title(reaction)), if stays_up { 'S' } else { 'A' });
        cns.set_pair("velset", 0, 0);
        cns.controller(first, "Struck", "ChangeAnim", &always());
        cns.set("value", if stays_up { STRUCK_LOW } else { KNOCKED_BACK });
        let over = when("HitShakeOver");
        cns.controller(first, "Beaten", "SelfState", &over.clone().and("Life <= 0")).set("value", KNOCKED_BACK);
        cns.controller(first, "Speed of the blow", "HitVelSet", &over).set("x", 1).set("y", 1);
        cns.controller(first, "Go on", "ChangeState", &over).set("value", first + 1);
        match reaction {
            Reaction::Crumple => crumpled(cns, plan, first + 1),
            Reaction::Launch => {}
            _ => flying(cns, plan, first + 1, reaction),
        }
    }
    let grabs = plan.states.iter().flat_map(|state| &state.grabs).filter(|_| plan.has_modern_throws());
    let throws: BTreeMap<_, _> =
        grabs.filter_map(|grab| Some((let_go_state(plan, &grab.hit)?, grab.hit.reaction))).collect();
    for (&number, &reaction) in &throws {
        header(cns, number, "Let go, for the tick of the throw's hit", 'A');
        cns.controller(number, "Fly", "ChangeState", &when("Time > 0")).set("value", flying_state(plan, reaction));
        cns.controller(number, "Not yet", "PosFreeze", &always());
    }
    if !plan.reactions.is_empty() || !throws.is_empty() {
        flying(cns, plan, plan.host.own(FALLING_PLAINLY), Reaction::Usual);
    }
    if plan.reactions.contains(&Reaction::HardKnockdown) {
        lying_longer(cns, plan.host.own(LYING_LONGER));
    }
}

fn header(cns: &mut Script, number: i32, title: &str, state_type: char) {
    cns.banner(&format!("{title} (the victim runs this state)")).section(format_args!("Statedef {number}"));
    cns.set("type", state_type).set("movetype", 'H').set("physics", 'N').set("ctrl", 0);
}

fn flying(cns: &mut Script, plan: &Plan, number: i32, reaction: Reaction) {
    header(cns, number, &format!("{}: flying", title(reaction)), 'A');
    let (landed, bounce) =
        (when("Time > 0").and("Pos Y >= 0"), rules::bounce(reaction, Speed(0), plan.build, plan.gravity));
    match reaction {
        Reaction::GroundBounce => {
            cns.controller(number, "Bounce", "VelSet", &landed).set("y", plan.host.speed(-bounce.y));
            cns.controller(number, "Only once", "ChangeState", &landed).set("value", plan.host.own(FALLING_PLAINLY));
        }
        Reaction::HardKnockdown => {
            _ = cns.controller(number, "Land", "ChangeState", &landed).set("value", plan.host.own(LYING_LONGER))
        }
        _ => {
            cns.controller(number, "Stop", "VelSet", &landed).set("x", 0);
            cns.controller(number, "Land", "SelfState", &landed).set("value", HITTING_THE_GROUND);
        }
    }
    if reaction == Reaction::WallBounce {
        let stopped = when("Vel X < 0").and(AT_BACK_WALL).or("Vel X > 0").and(AT_FRONT_WALL).only_if("Time > 0");
        cns.controller(number, "Bounce", "VelSet", &stopped);
        cns.set("x", format_args!("ifelse(Vel X < 0, -1, 1) * {}", plan.host.speed(bounce.x)))
            .set("y", plan.host.speed(-bounce.y));
        let turned = when("Vel X > 0").and(AT_BACK_WALL).or("Vel X < 0").and(AT_FRONT_WALL).only_if("Time > 0");
        cns.controller(number, "Only once", "ChangeState", &turned).set("value", plan.host.own(FALLING_PLAINLY));
    }
    cns.controller(number, "Knocked back", "ChangeAnim", &when("Time = 0")).set("value", KNOCKED_BACK);
    let tumbles = when(format_args!("Anim = {KNOCKED_BACK}")).and("AnimTime = 0");
    cns.controller(number, "Falling", "ChangeAnim", &tumbles).set("value", FALLING);
    fall(cns, plan, number);
}

/// Gravity, and a last step that ends on the floor.
pub fn fall(cns: &mut Script, plan: &Plan, number: i32) {
    cns.controller(number, "Gravity", "VelAdd", &when("Time > 0").and("Pos Y < 0"))
        .set("y", plan.host.speed(plan.gravity));
    cns.controller(number, "Stop at the floor", "VelSet", &when("Pos Y + Vel Y >= 0")).set("y", "-Pos Y");
}

fn crumpled(cns: &mut Script, plan: &Plan, number: i32) {
    header(cns, number, "Crumple: helpless", 'S');
    cns.controller(number, "Let go in the air", "ChangeState", &when("Pos Y < 0"))
        .set("value", plan.host.own(FALLING_PLAINLY));
    cns.controller(number, "The next hit is a usual one", "HitFallSet", &when("Time = 0")).set("value", 0);
    cns.controller(number, "On the spot", "VelSet", &always()).set("x", 0).set("y", 0);
    cns.controller(number, "Stay bent", "ChangeAnim", &when("AnimTime = 0")).set("value", STILL_STRUCK_LOW);
    let drops = when(format_args!("Time >= {}", CRUMPLE.0)).and("HitOver");
    cns.controller(number, "With no bounce", "HitFallSet", &drops).set("value", 1).set("yvel", 0);
    cns.controller(number, "Drop", "SelfState", &drops).set("value", HITTING_THE_GROUND);
}

fn lying_longer(cns: &mut Script, number: i32) {
    header(cns, number, "Hard knockdown: lying", 'L');
    cns.set_pair("velset", 0, 0);
    cns.controller(number, "Thud", "PlaySnd", &when("Time = 0")).set("value", "F7, 0");
    cns.controller(number, "Come to rest", "ChangeAnim", &when("Time = 0")).set("value", COMING_TO_REST);
    let extra = rules::lying_time(Reaction::HardKnockdown).0 - LYING.0;
    let over = when(format_args!("Time >= {extra}"));
    let still = when("AnimTime = 0").or(format_args!("Time >= {extra}"));
    cns.controller(number, "Lie still", "ChangeAnim", &still).set("value", LYING_DOWN);
    cns.controller(number, "No second thud", "VarSet", &over).set("sysvar(0)", 1);
    cns.controller(number, "Lie for the usual time too", "SelfState", &over).set("value", LYING_DOWN);
}
