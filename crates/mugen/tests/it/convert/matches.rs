//! What shows only in a match: the code that runs on every tick, helpers that stay, and which hits land.

use vscc_core::{Environment, Percent, Ticks};

use super::fixture::*;
use super::states::{converted, dealt};

fn controller(kind: &str, rest: &str) -> String {
    format!("[State]\ntype = {kind}\n{rest}\n")
}

fn command(name: &str, keys: &str) -> String {
    format!("[Command]\nname = \"{name}\"\ncommand = {keys}\ntime = 1\n")
}

#[test]
fn an_attack_multiplier_on_every_tick_changes_the_damage_and_gives_the_combo_scaling() {
    let by_combo = "trigger1 = 1\nvalue = 2 - 0.4 * (EnemyNear, GetHitVar(hitcount))\nignorehitpause = 1";
    let always = format!("[Statedef -2]\n{}", controller("AttackMulSet", by_combo));
    let twice = punch(210, "50\nground.hittime = 20\ntrigger2 = time = 5", "");
    let entries = [standing_entry(200, "x"), standing_entry(210, "y")];
    let character = converted(&entries, &[always, punch(200, "30\nground.hittime = 9", ""), twice]);
    assert_eq!(move_list(&character), ["5X 60", "5Y 180"]);
    assert_eq!(character.scaling, Percent(20));
}

#[test]
fn a_trigger_that_cannot_be_worked_out_takes_no_input_from_a_sure_move() {
    let unknown = "PlayerID(var(58)), hitdefattr = SCA, AP";
    let standing = standing_entry(200, "x") + &format!("trigger2 = {unknown}\n");
    let in_the_air = entry("600", "triggerall = command = \"x\"\ntrigger1 = statetype = A && ctrl");
    let secret =
        entry("1000", &format!("triggerall = command = \"y\"\ntrigger1 = statetype = S && ctrl && ({unknown})"));
    let states = [punch(200, "30", ""), punch(600, "20", "").replace("type = S", "type = A"), punch(1000, "99", "")];
    let character = converted(&[standing, in_the_air, secret], &states);
    let environments = [200, 600].map(|state| of_state(&character, state).1.environments);
    assert_eq!(environments, [Environment::STAND, Environment::AIR]);
    assert_eq!((of_state(&character, 1000).1.inputs().len(), dealt(&character, "1-60:R,70:Y")), (1, 0));
}

#[test]
fn inputs_are_followed_through_a_helper_that_reads_the_keys() {
    let timer = |number: u8, when: &str, ticks: u8| {
        controller("VarAdd", &format!("trigger1 = var({number})\nvar({number}) = -1"))
            + &controller("VarSet", &format!("trigger1 = {when}\nvar({number}) = {ticks}"))
    };
    let reader = [
        "[Statedef 9000]\n".to_owned(),
        timer(0, "command = \"x\"", 4),
        timer(1, "command = \"D\"", 9),
        timer(2, "command = \"DF\" && var(1)", 9),
        timer(3, "command = \"F\" && var(2)", 9),
        "[Statedef -2]\n".to_owned(),
        controller("Helper", "trigger1 = !NumHelper(9000)\nid = 9000\nstateno = 9000\nkeyctrl = 1"),
    ];
    let pressed = "trigger1 = ctrl && statetype = S\ntrigger1 = helper(9000), var(0)";
    let entries = entry("1000", &format!("{pressed}\ntrigger1 = helper(9000), var(3)")) + &entry("200", pressed);
    let fixture = Fixture::new(&entries, &[punch(200, "30", ""), punch(1000, "90", ""), reader.concat()].concat());
    fixture.write("box.cmd", ["D", "DF", "F"].map(|it| command(it, it)).concat() + &fixture.read("box.cmd"));
    let character = fixture.convert().0;
    assert_eq!(move_list(&character), ["236X 90", "5X 30"]);
    assert_eq!(character.input_buffer, Ticks(3));
}

#[test]
fn a_press_that_is_too_early_for_the_engine_is_too_early_in_the_arena() {
    let fixture = Fixture::plain();
    let strings =
        |fixture: &Fixture| ["79", "82"].map(|tick| dealt(&fixture.convert().0, &format!("1-60:R,70:X,{tick}:X")));
    assert_eq!(strings(&fixture), [30, 60]);
    fixture.write("box.cmd", format!("[Defaults]\ncommand.buffer.time = 4\n{}", fixture.read("box.cmd")));
    assert_eq!(strings(&fixture), [60, 60]);
}

#[test]
fn a_cancel_window_of_one_tick_is_found() {
    for tick in 2..11 {
        let window = entry("210", &format!("triggerall = command = \"y\"\ntrigger1 = stateno = 200 && time = {tick}"));
        let character = converted(&[window, standing_entry(200, "x")], &[punch(200, "30", ""), punch(210, "50", "")]);
        let from = of_state(&character, 200).1;
        let [branch] = &from.branches[..] else { panic!("{tick}: {:?}", from.branches) };
        let start: u16 = from.frames[..branch.first as usize].iter().map(|frame| frame.ticks.0).sum();
        assert_eq!(
            (start, from.frames[branch.first as usize].ticks, branch.last),
            (tick, Ticks(1), Some(branch.first))
        );
    }
}

#[test]
fn fall_damage_is_dealt_as_the_victim_lands() {
    let hit = "30\nfall = 1\nground.velocity = -2,-6\nfall.damage = 45";
    let character = converted(&[standing_entry(200, "x")], &[punch(200, hit, "")]);
    let keys = "1-60:R,70:X".parse().unwrap();
    let rows = vscc_arena::trace::rows([&character; 2], &keys, 0).take(200);
    let mut lives: Vec<_> = rows.map(|[_, victim]| (1000 - victim.life, victim.y > 0)).collect();
    lives.dedup_by_key(|(lost, _)| *lost);
    assert_eq!((move_list(&character), &lives[1..]), (vec!["5X 30".to_owned()], &[(30, false), (60, false)][..]));
}

#[test]
fn hits_that_the_juggle_points_do_not_pay_for_add_no_damage() {
    let hit = "30\nfall = 1\nground.velocity = 0,-1\nair.velocity = 0,-1\ntrigger2 = time = 5";
    let again = controller("ChangeState", "trigger1 = time = 4\nvalue = 201");
    let states =
        [punch(200, hit, &again), punch(201, hit, "")].map(|it| it.replace("ctrl = 0", "ctrl = 0\njuggle = 15"));
    let character = converted(&[standing_entry(200, "x")], &states);
    assert_eq!(dealt(&character, "1-60:R,70:X"), 30);
    assert!(of_state(&character, 200).1.flags.iter().any(|flag| flag.contains("damage is adjusted")));
}

#[test]
fn a_move_whose_blow_does_not_carry_over_still_deals_its_damage() {
    let jumps_to_the_opponent = controller("PosAdd", "trigger1 = time = 0\nx = P2Dist X\ny = P2Dist Y - 40");
    let wakes = controller("ChangeState", "trigger1 = (EnemyNear, Life) > 0 && RootDist Y > 30\nvalue = 1002");
    let blow = controller("HitDef", "trigger1 = !time\nattr = S, SP\nguardflag = MA\ndamage = 77");
    let gone = controller("DestroySelf", "trigger1 = time > 5");
    let helper = format!(
        "[Statedef 1001]\n{jumps_to_the_opponent}{wakes}[Statedef 1002]\nmovetype = A\nanim = 300\n{blow}{gone}"
    );
    let launch = controller("Helper", "trigger1 = time = 3\nstateno = 1001");
    let state = format!("[Statedef 1000]\nanim = 200\nctrl = 0\n{launch}{END}");
    let character = converted(&[standing_entry(1000, "x")], &[state, helper]);
    assert_eq!(dealt(&character, "1-60:R,70:X"), 77);
    assert!(of_state(&character, 1000).1.flags.iter().any(|flag| flag.contains("one unseen blow")));
}
