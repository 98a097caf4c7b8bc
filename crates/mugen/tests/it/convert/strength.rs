//! What makes a converted fighter as strong as it is in the engine, and no stronger.

use vscc_core::{Point, Ticks};

use super::fixture::*;
use super::states::{converted, dealt, launcher};

const WITHIN_REACH: &str = "[State]\ntype = PosAdd\ntrigger1 = !time\nx = -30\ny = 60";
const WALK_UP_AND_PUNCH: &str = "1-60:R,70:X";

#[test]
fn attack_and_defence_are_worked_into_damage_and_life() {
    let data = "[Data]\nlife = 900\nattack = 150\ndefence = 120\n".to_owned();
    let character = converted(&[standing_entry(200, "x")], &[data, punch(200, "30", "")]);
    assert_eq!((character.life, dealt(&character, WALK_UP_AND_PUNCH)), (1080, 45));
}

#[test]
fn a_victim_who_freezes_longer_than_the_attacker_is_stunned_that_much_longer() {
    let hit = "30\npausetime = 2,12\nguard.pausetime = 2,5\nground.hittime = 9";
    let hit = of_state(&converted(&[standing_entry(200, "x")], &[punch(200, hit, "")]), 200).1.hit_of(1);
    assert_eq!((hit.freeze(), hit.hit_stun(), hit.block_stun()), (Ticks(2), Ticks(20), Ticks(12)));
}

#[test]
fn a_flurry_pins_its_victim_until_the_last_blow() {
    let hit = "10\npausetime = 0,8\nground.hittime = 9\nground.velocity = -30,-30\nfall = 1\ntrigger2 = time = 6";
    let character = converted(&[standing_entry(200, "x")], &[punch(200, hit, "")]);
    let flurry = of_state(&character, 200).1;
    let knocks_down: Vec<_> = flurry.hit_runs().map(|run| flurry.hit_of(run.start).knocks_down).collect();
    assert_eq!((knocks_down, dealt(&character, WALK_UP_AND_PUNCH)), (vec![false, true], 20));
}

#[test]
fn the_same_button_again_goes_on_with_a_string() {
    let again = |from| format!("triggerall = command = \"x\"\ntrigger1 = stateno = {from} && movecontact && time > 5");
    let entries =
        [entry("201", &again(200)), entry("210", &again(200)), standing_entry(200, "x"), standing_entry(210, "y")];
    let last = "[State]\ntype = ChangeState\ntrigger1 = command = \"x\" && time > 4\nvalue = 202";
    let round_again = last.replace("202", "201");
    let states = [(200, "10", ""), (201, "20", last), (202, "40", &round_again), (210, "99", "")];
    let states = states.map(|(state, damage, more)| punch(state, &format!("{damage}\nground.hittime = 12"), more));
    let character = converted(&entries, &states);
    let pressed = ["", ",76:X", ",76:X,82:X"].map(|again| dealt(&character, &format!("{WALK_UP_AND_PUNCH}{again}")));
    assert_eq!((pressed, of_state(&character, 200).1.next), ([10, 30, 70], None));
}

#[test]
fn hits_are_counted_afresh_in_each_state() {
    let once = "triggerall = HitCount < 1\ntrigger2 = time = 5";
    let on = "[State]\ntype = ChangeState\ntrigger1 = MoveHit && time = 8\nvalue = 201";
    let states = [punch(200, "10", on), punch(201, &format!("25\n{once}"), ""), punch(210, &format!("40\n{once}"), "")];
    let character = converted(&[standing_entry(200, "x"), standing_entry(210, "y")], &states);
    assert_eq!((dealt(&character, WALK_UP_AND_PUNCH), dealt(&character, "1-60:R,70:Y")), (35, 40));
}

#[test]
fn a_wind_up_keeps_its_timing_through_a_super_pause() {
    let ticks = |moving| {
        let pause = format!("[State]\ntype = SuperPause\ntrigger1 = !time\ntime = 40\nmovetime = {moving}");
        let character = converted(&[standing_entry(200, "x")], &[punch(200, "30", &pause)]);
        of_state(&character, 200).1.frames.iter().map(|frame| (frame.ticks.0, frame.super_freeze.0)).collect::<Vec<_>>()
    };
    assert_eq!([ticks(0), ticks(3)], [[(3, 40), (4, 0), (5, 0)], [(1, 39), (4, 0), (5, 0)]]);
}

#[test]
fn a_state_that_rises_for_ever_comes_down() {
    let rocket = "[Statedef 1000]\ntype = A\nanim = 300\nvelset = 0,-6\n".to_owned();
    let character = converted(&[standing_entry(1000, "x")], &[rocket]);
    let keys = "1:X".parse().unwrap();
    let heights: Vec<_> =
        vscc_arena::trace::rows([&character, &character], &keys, 0).take(120).map(|[own, _]| own.y).collect();
    assert!(heights[10] > 0 && heights[119] == 0, "{heights:?}");
}

fn helper(controllers: &str) -> String {
    launcher("type = Helper\nstateno = 1005\npos = 30,-60")
        + "[Statedef 1005]\nmovetype = A\nanim = 300\n[State]\ntype = HitDef\ntrigger1 = 1\nattr = S, SP\ndamage = 4\n"
        + controllers
}

#[test]
fn a_helper_that_goes_on_contact_hits_once_and_one_that_bursts_deals_that_too() {
    let vanishing = helper("[State]\ntype = DestroySelf\ntrigger1 = MoveContact\n");
    let bursting = helper("[State]\ntype = VelSet\ntrigger1 = 1\nx = 4\n")
        + "[State]\ntype = ChangeState\ntrigger1 = MoveHit\nvalue = 1006\n"
        + &punch(1006, "90", WITHIN_REACH);
    let list = |states| move_list(&converted(&[standing_entry(1000, "x")], &[states]));
    assert_eq!([list(vanishing), list(bursting)], [["5X 4"], ["5X 94"]]);
}

#[test]
fn a_helper_that_binds_itself_to_the_fighter_starts_there() {
    let bound = helper("[State]\ntype = BindToRoot\ntrigger1 = 1\npos = 5,-20\n");
    let character = converted(&[standing_entry(1000, "x")], &[bound]);
    assert_eq!(of_state(&character, 1000).1.frames[1].spawn.unwrap().offset, Point::new(5, 20));
}

#[test]
fn a_random_variable_takes_the_middle_of_its_range() {
    let roll = "[State]\ntype = VarRandom\ntrigger1 = !time\nv = 3\nrange = 40,80";
    assert_eq!(move_list(&converted(&[standing_entry(200, "x")], &[punch(200, "var(3)", roll)])), ["5X 60"]);
}

#[test]
fn a_helper_deals_what_the_helper_that_its_hit_makes_deals() {
    let burst =
        "[State]\ntype = Helper\ntrigger1 = MoveHit\nstateno = 1006\n[State]\ntype = DestroySelf\ntrigger1 = MoveHit\n";
    let states = helper(burst) + &punch(1006, "90", WITHIN_REACH);
    assert_eq!(move_list(&converted(&[standing_entry(1000, "x")], &[states])), ["5X 94"]);
}

#[test]
fn a_victims_state_that_watches_the_attacker_stuns_and_hurts() {
    let victim = "[Statedef 820]\nmovetype = H\n[State]\ntype = LifeAdd\ntrigger1 = time = 20\nvalue = -160\n\
                  [State]\ntype = SelfState\ntrigger1 = p2stateno != 810\nvalue = 0\n";
    let stare = "[Statedef 810]\nanim = 0\n[State]\ntype = ChangeState\ntrigger1 = time = 50\nvalue = 0\n";
    let states = [punch(800, "0\np1stateno = 810\np2stateno = 820", ""), stare.to_owned(), victim.to_owned()];
    let character = converted(&[standing_entry(800, "x")], &states);
    assert_eq!(
        (dealt(&character, WALK_UP_AND_PUNCH), of_state(&character, 800).1.hit_of(1).hit_stun()),
        (160, Ticks(50))
    );
}

#[test]
fn each_shot_of_a_volley_deals_its_own_damage() {
    let shot = "type = Projectile\nprojanim = 300\nvelocity = 5\noffset = 30,-60\nattr = S, SP\ndamage = 20";
    let volley = launcher(&format!("trigger2 = time = 6\ntrigger3 = time = 9\n{shot}"));
    let single = launcher(shot).replace("1000", "1010");
    let character = converted(&[standing_entry(1000, "x"), standing_entry(1010, "y")], &[volley, single]);
    assert_eq!((dealt(&character, "1:X"), dealt(&character, "1:Y")), (60, 20));
}
