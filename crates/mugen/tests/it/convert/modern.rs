//! Chains, follow-ups, conditions, counters, defences, reactions and effects.

use vscc_core::{Blend, Character, Comparison, Measure, Percent, Point, Reaction, Role, Ticks, Tint, VictimPose};
use vscc_mugen::Kind;

use super::fixture::*;
use super::states::{converted, dealt};

/// The life that each player loses.
pub fn exchange(character: &Character, keys: [&str; 2], meter: u16) -> [u32; 2] {
    let rows = vscc_arena::trace::rows_of_both(
        [character; 2],
        keys.map(|keys| vscc_arena::trace::Driver::Keys(keys.parse().unwrap())),
        [meter, 0],
    );
    rows.take(400).last().unwrap().map(|row| character.life - row.life)
}

pub fn highest(character: &Character, keys: &str) -> i32 {
    let rows = vscc_arena::trace::rows([character; 2], &keys.parse().unwrap(), 0);
    rows.take(200).map(|[own, _]| own.y).max().unwrap()
}

/// Whether the victim turns back in mid-air.
pub fn bounces_off_the_wall(character: &Character, keys: &str) -> bool {
    let rows = vscc_arena::trace::rows([character; 2], &keys.parse().unwrap(), 3000);
    let places: Vec<_> = rows.take(400).map(|[_, victim]| (victim.x, victim.y)).collect();
    places.windows(2).any(|pair| pair[1].1 > 0 && pair[1].0 < pair[0].0)
}

fn controller(kind: &str, trigger: &str, fields: &str) -> String {
    format!("[State]\ntype = {kind}\ntrigger1 = {trigger}\n{fields}\n")
}

fn on(state: i32, command: &str, trigger: &str) -> String {
    entry(&state.to_string(), &format!("triggerall = command = \"{command}\"\ntrigger1 = {trigger}"))
}

fn pose(state: i32, controllers: &str) -> String {
    format!("[Statedef {state}]\nanim = 0\nctrl = 0\n{controllers}{END}")
}

/// 5X plays state 200, which has these controllers, and 5Y is a plain punch of 50.
fn with(controllers: &str, states: &str) -> Character {
    let entries = [standing_entry(200, "x"), standing_entry(210, "y")];
    converted(&entries, &[punch(200, "30", controllers), punch(210, "50", ""), states.to_owned()])
}

#[test]
fn a_chain_opens_on_the_tick_and_the_contact_that_its_triggers_name() {
    let started = |trigger: &str, keys: &str| {
        let entries = [standing_entry(200, "x"), on(210, "y", &format!("ctrl || stateno = 200 && {trigger}"))];
        let character = converted(&entries, &[punch(200, "30", ""), punch(210, "50", "")]);
        // With a buffer, an early press shows the first tick on which the chain is open.
        let character = Character { input_buffer: vscc_core::rules::BUFFER, ..character };
        let name = &of_state(&character, 210).1.name;
        let rows = vscc_arena::trace::rows([&character; 2], &keys.parse().unwrap(), 0);
        rows.take(120).map(|[own, _]| own).find(|row| row.move_name == name).map(|row| row.tick)
    };
    assert_eq!(started("time > 7", "70:X,75:Y"), Some(78));
    assert_eq!(started("time < 4", "70:X,75:Y"), None);
    assert_eq!(started("movecontact", "70:X,75:Y"), None);
    assert_eq!(started("movecontact", "1-60:R,70:X,75:Y"), Some(75));
    assert_eq!(started("moveguarded", "1-60:R,70:X,75:Y"), None);
}

#[test]
fn a_button_follow_up_needs_its_press_and_leaves_the_report() {
    let states = punch(200, "30", &controller("ChangeState", "command = \"y\" && time > 4", "value = 201"));
    let entries = standing_entry(200, "x") + &standing_entry(210, "y");
    let (character, report) =
        Fixture::new(&entries, &(states + &punch(201, "7", "") + &punch(210, "50", ""))).convert();
    assert_eq!(["70:X", "70:X,76:Y", "70:Y"].map(|keys| dealt(&character, &format!("1-60:R,{keys}"))), [30, 37, 50]);
    assert_eq!(places(&report, Kind::Input), [""; 0]);
}

#[test]
fn the_meter_chooses_an_ex_move_in_the_entry_or_in_the_state() {
    let pay = controller("PowerAdd", "!time", "value = -500");
    let by_entry = converted(
        &[entry("ifelse(power >= 500, 1010, 1000)", "trigger1 = command = \"x\" && ctrl")],
        &[punch(1000, "60", ""), punch(1010, "90", &pay)],
    );
    let choose = controller("VarSet", "!time", "var(1) = power >= 500") + &pay.replace("!time", "!time && var(1)");
    let by_state = converted(&[standing_entry(1000, "x")], &[punch(1000, "60 + 30 * var(1)", &choose)]);
    for character in [by_entry, by_state] {
        assert_eq!([0, 500].map(|meter| exchange(&character, ["1-60:R,70:X", ""], meter)[1]), [60, 90]);
    }
}

#[test]
fn life_the_opponents_stance_and_height_become_conditions() {
    let conditions = |trigger: &str| {
        let character = converted(&[on(200, "x", &format!("ctrl && {trigger}"))], &[punch(200, "30", "")]);
        let all = &of_state(&character, 200).1.conditions;
        all.iter().map(|it| (it.of.clone(), it.is, it.value)).collect::<Vec<_>>()
    };
    assert_eq!(conditions("life < 250"), [(Measure::Life, Comparison::Below, 25)]);
    assert_eq!(conditions("p2statetype = A"), [(Measure::OpponentInAir, Comparison::AtLeast, 1)]);
    assert_eq!(conditions("statetype = A && pos y < -30"), [(Measure::Height, Comparison::AtLeast, 31)]);
    assert_eq!(conditions("!numproj"), [(Measure::Projectiles, Comparison::Below, 1)]);
}

#[test]
fn a_variable_that_a_move_toggles_is_a_stance() {
    let entries = [on(300, "y", "ctrl"), on(210, "x", "ctrl && var(7)"), on(200, "x", "ctrl")];
    let toggle = pose(300, &controller("VarSet", "!time", "var(7) = !var(7)"));
    let character = converted(&entries, &[toggle, punch(200, "30", ""), punch(210, "50", "")]);
    let after = |keys| dealt(&character, &format!("1-60:R,{keys}100:X"));
    assert_eq!(["", "70:Y,", "70:Y,80:Y,"].map(after), [30, 50, 30]);
}

#[test]
fn variables_count_ammunition_and_time() {
    let load = |value: u8| pose(300, &controller("VarSet", "!time", &format!("var(2) = {value}")));
    let entries = [on(300, "y", "ctrl"), on(200, "x", "ctrl && var(2) > 0")];
    let spend = controller("VarAdd", "!time", "var(2) = -1");
    let gun = converted(&entries, &[load(2), punch(200, "30", &spend)]);
    assert_eq!(["", "65:Y,"].map(|keys| dealt(&gun, &format!("1-60:R,{keys}80:X,110:X,140:X"))), [0, 60]);
    let fade = format!("[Statedef -2]\n{}", spend.replace("!time", "var(2) > 0"));
    let rage = converted(&entries, &[load(30), punch(200, "30", ""), fade]);
    assert_eq!(dealt(&rage, "1-60:R,65:Y,80:X,110:X"), 30);
}

#[test]
fn invulnerability_armour_and_parries_beat_a_punch() {
    let trade = |controllers: String, states: &str| exchange(&with(&controllers, states), ["1-60:R,70:X", "69:Y"], 0);
    assert_eq!(trade(String::new(), ""), [50, 0]);
    assert_eq!(trade(controller("NotHitBy", "!time", "value = SCA\ntime = 8"), ""), [0, 30]);
    assert_eq!(trade(controller("NotHitBy", "!time", "value = , AT\ntime = 8"), ""), [50, 0]);
    assert_eq!(trade(controller("HitBy", "1", "value = SCA, AT"), ""), [0, 30]);
    let absorb = controller("HitOverride", "1", "attr = SCA, AA\nstateno = 300");
    assert_eq!(trade(absorb.clone(), "[Statedef 300]\nmovetype = H\n"), [50, 30]);
    assert_eq!(trade(absorb, &punch(300, "99", "")), [0, 99]);
}

#[test]
fn air_jumps_air_guard_and_a_taunt_come_with_the_fighter() {
    let fixture = Fixture::new(
        &(standing_entry(300, "start") + &standing_entry(200, "x")),
        &("[Movement]\nairjump.num = 1\n".to_owned() + &pose(300, "") + &punch(200, "30", "")),
    );
    let plain = Fixture::plain().convert().0;
    fixture.write("box.cmd", "[Command]\nname = \"start\"\ncommand = s\n".to_owned() + &fixture.read("box.cmd"));
    let (character, _) = fixture.write("box.air", format!("{AIR}[Begin Action 132]\n0,0,0,0,5\n")).convert();
    assert!(highest(&character, "1:U,22:U") > highest(&character, "1:U") + 60);
    assert_eq!(highest(&plain, "1:U,22:U"), highest(&plain, "1:U"));
    assert_eq!((character.air_block, plain.air_block), (true, false));
    assert_eq!(move_list(&character), ["5S 0", "5X 30"]);
}

#[test]
fn a_run_stops_on_release_and_can_be_left_for_an_attack() {
    let fixture = Fixture::new(&(standing_entry(100, "FF") + &standing_entry(200, "x")), &punch(200, "30", ""));
    fixture.write("box.cmd", "[Command]\nname = \"FF\"\ncommand = F, F\n".to_owned() + &fixture.read("box.cmd"));
    let (character, _) =
        fixture.write("box.air", format!("{AIR}[Begin Action 100]\n0,0,0,0,20\n0,1,0,0,20\n")).convert();
    let rows = vscc_arena::trace::rows([&character; 2], &"1:R,4-10:R".parse().unwrap(), 0);
    let places: Vec<_> = rows.take(30).map(|[own, _]| own.x).collect();
    assert!(places[9] > places[3] + 20 && places[29] == places[9], "{places:?}");
    assert_eq!(dealt(&character, "1:R,4-40:R,25:X"), 30);
}

#[test]
fn effects_play_on_the_frames_where_they_did() {
    let controllers = [
        controller("Explod", "AnimElem = 2", "anim = 300\npos = 20,-40\nscale = 2,2\ntrans = add\nbindtime = -1"),
        controller("AfterImage", "!time", "time = 7"),
        controller("PalFX", "AnimElem = 3", "time = 5\nadd = 200,0,0"),
        controller("EnvShake", "AnimElem = 2", "time = 9"),
        controller("SuperPause", "!time", "time = 25"),
        controller("PlayerPush", "AnimElemTime(3) >= 0", "value = 0"),
    ];
    let states = punch(200, "30\nsparkno = S400\nenvshake.time = 6", &controllers.concat());
    let (character, report) = Fixture::new(&standing_entry(200, "x"), &states).convert();
    let punch = of_state(&character, 200).1;
    let looks =
        punch.frames.iter().map(|it| (it.after_images, it.tint, it.shake.0, it.super_freeze.0, it.passes_through));
    let wanted = [(true, None, 0, 25, false), (true, None, 9, 0, false), (false, Some(Tint::Red), 0, 0, true)];
    assert_eq!(looks.collect::<Vec<_>>(), wanted);
    let (effect, hit) = (punch.frames[1].effects[0], punch.hit_of(1));
    let [shown, spark] = [effect.shows, hit.spark.unwrap()].map(|id| character.moves.get(id).unwrap());
    assert_eq!((effect.offset, effect.scale, effect.follows), (Point::new(20, 40), Percent(200), true));
    assert_eq!((shown.name.as_str(), shown.frames[0].blend), ("Action 300", Blend::Add));
    assert_eq!((spark.name.as_str(), hit.shake), ("Action 400", Ticks(6)));
    assert_eq!([Kind::Effect, Kind::Unsupported].map(|kind| places(&report, kind).len()), [0, 0]);
}

#[test]
fn a_victims_own_states_give_its_bounces() {
    let thrown = |speed: &str, trigger: &str| {
        let flight = format!(
            "[Statedef 820]\ntype = A\n{}{}{}[Statedef 821]\ntype = A\nvelset = 0,-5\n",
            controller("HitVelSet", "!time", "x = 1\ny = 1"),
            controller("VelAdd", "1", "y = .4"),
            controller("ChangeState", trigger, "value = 821"),
        );
        let hit = format!("30\np2stateno = 820\nground.velocity = {speed}");
        converted(&[standing_entry(200, "x")], &[punch(200, &hit, ""), flight])
    };
    let (wall, ground) = (thrown("-14,-6", "BackEdgeBodyDist < 20"), thrown("-1,-4", "vel y > 0 && pos y >= 0"));
    let reactions = [&wall, &ground, &thrown("-1,-4", "0")].map(|it| of_state(it, 200).1.hit_of(1).reaction);
    assert_eq!(reactions, [Reaction::WallBounce, Reaction::GroundBounce, Reaction::Usual]);
    assert!(bounces_off_the_wall(&wall, "1-60:R,70:X") && !bounces_off_the_wall(&ground, "1-60:R,70:X"));
}

#[test]
fn a_throw_poses_its_victim_by_the_sprites_that_it_asks_for() {
    let grab = punch(800, "0\np1stateno = 810\np2stateno = 820", "").replace("S, NA", "S, NT");
    let hold = pose(810, &controller("TargetBind", "1", "pos = 30,0"));
    let victim = format!("[Statedef 820]\n{}", controller("ChangeAnim2", "!time", "value = 820"));
    let fixture = Fixture::new(&standing_entry(800, "x"), &(grab + &hold + &victim));
    fixture.write("box.air", format!("{AIR}[Begin Action 820]\n5010,0,0,0,2\n5062,10,0,0,9\n"));
    let poses: Vec<_> = of_state(&fixture.convert().0, 810).1.frames.iter().map(|frame| frame.victim_pose).collect();
    assert_eq!(poses, [Some(VictimPose::DoubledOver), Some(VictimPose::UpsideDown)]);
}

#[test]
fn win_poses_keep_their_chances() {
    let choose = controller("ChangeState", "1", "value = 181 + (random < 500) + (random < 250)");
    let poses = [(181, 0), (182, 200), (183, 400)].map(|(state, anim)| format!("[Statedef {state}]\nanim = {anim}\n"));
    let character = with("", &format!("[Statedef 180]\n{choose}{}", poses.concat()));
    let wins = character.moves.iter().filter(|(_, found)| found.role() == Some(Role::Win));
    let chances: Vec<_> = wins.map(|(_, found)| found.conditions.first().map(|chance| chance.value)).collect();
    assert_eq!(chances, [None, Some(25), Some(33)]);
}
