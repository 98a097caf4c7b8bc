//! State code as authors really write it.

use vscc_core::{Character, Contact, Environment, Guard, Point, Rank, Repeat, Speed, Ticks, play};
use vscc_mugen::Kind;

use super::fixture::*;

pub fn converted(entries: &[String], states: &[String]) -> Character {
    Fixture::new(&entries.concat(), &states.concat()).convert().0
}

/// The life that an opponent loses who stands a body and a half away.
pub fn dealt(character: &Character, keys: &str) -> u32 {
    let keys = keys.parse().unwrap();
    character.life - vscc_arena::trace::rows([character, character], &keys, 3000).take(300).last().unwrap()[1].life
}

#[test]
fn a_hitdef_becomes_a_hit_with_the_authors_numbers() {
    let hit = "30, 5\nanimtype = Hard\npausetime = 8,9\nground.velocity = -4,-2\nground.hittime = 11\nfall = 1\nhitsound = S5,0";
    let fixture = Fixture::new(&standing_entry(200, "x"), &punch(200, hit, "").replace("MA\n", "L\n"));
    let (character, _) = fixture.convert();
    let (_, punch) = of_state(&character, 200);
    let hit = punch.hit_of(1);
    assert_eq!(punch.frames.iter().map(|frame| frame.ticks.0).collect::<Vec<_>>(), [3, 4, 5]);
    assert_eq!((hit.impact.x, hit.impact.y, hit.knocks_down), (Speed::pixels(4), Speed::pixels(2), true));
    assert_eq!((hit.hit_stun(), hit.freeze(), hit.guard), (Ticks(13), Ticks(8), Some(Guard::Low)));
    assert!(hit.hit_sound.is_some() && punch.flags.is_empty(), "{:?}", punch.flags);
    assert_eq!((punch.name.as_str(), dealt(&character, "1-60:R,70:X")), ("Punch", 30));
}

#[test]
fn a_victim_slides_as_far_as_in_the_engine() {
    let character = converted(
        &[standing_entry(200, "x")],
        &[punch(200, "30\nground.velocity = -6\nground.hittime = 32\nground.slidetime = 32", "")],
    );
    let keys = "1-25:R,30:X".parse().unwrap();
    let places: Vec<_> =
        vscc_arena::trace::rows([&character, &character], &keys, 0).take(99).map(|[_, victim]| victim.x).collect();
    let with_friction: f64 = (0..32).map(|tick| 6.0 * 0.85_f64.powi(tick)).sum();
    assert!((f64::from(places[98] - places[29]) - with_friction).abs() < 2.0, "{places:?}");
}

#[test]
fn a_dash_gives_way_to_the_move_that_its_motion_begins() {
    let fixture = Fixture::new(&(standing_entry(1000, "knee") + &standing_entry(100, "FF")), &punch(1000, "80", ""));
    let commands = "[Command]\nname = \"FF\"\ncommand = F, F\n[Command]\nname = \"knee\"\ncommand = F, F, a\n";
    let (character, _) = fixture.write("box.cmd", commands.to_owned() + &fixture.read("box.cmd")).convert();
    assert_eq!(move_list(&character), ["66 0", "66A 80"]);
    assert_eq!(dealt(&character, "1-20:R,40-41:R,44-50:R,50:A"), 80);
}

#[test]
fn the_cpus_entries_and_triggers_give_no_inputs() {
    let switch = "[State -1]\ntype = VarSet\ntrigger1 = command = \"cheat\"\ntrigger2 = AILevel\n\
                  trigger3 = command = \"x_again\" && command != \"x\"\nvar(59) = 1\n";
    let entries = [
        switch.to_owned(),
        entry("210", "triggerall = var(59) && ctrl\ntrigger1 = random < 500"),
        entry("210", "trigger1 = command = \"cheat\""),
        entry(
            "200",
            "triggerall = ctrl\ntrigger1 = !var(59) && command = \"x\"\ntrigger2 = p2bodydist x < 20 && p2movetype = A",
        ),
        entry("210", "triggerall = ifelse(AILevel, random < 900, command = \"y\")\ntrigger1 = ctrl"),
    ];
    assert_eq!(move_list(&converted(&entries, &[punch(200, "30", ""), punch(210, "50", "")])), ["5X 30", "5Y 50"]);
}

#[test]
fn a_variable_may_stand_in_for_control_and_gives_the_cancels() {
    let entries = [
        "[State -1]\ntype = Null\ntrigger1 = var(1) := (ctrl && statetype != A || stateno = [200,299] && movecontact && time < 7)\n".into(),
        entry("1000", "triggerall = command = \"qcf_x\"\ntriggerall = power >= 500\ntrigger1 = var(1)"),
        standing_entry(200, "x"),
    ];
    let character = converted(&entries, &[punch(200, "30", ""), punch(1000, "80", "")]);
    let (_, special) = of_state(&character, 1000);
    assert_eq!(move_list(&character), ["236X 80", "5X 30"]);
    assert_eq!((special.environments, special.rank, special.meter_cost), (Environment::GROUND, Rank::Special, 500));
    assert_eq!(
        of_state(&character, 200).1.frames.iter().map(|frame| frame.cancel).collect::<Vec<_>>(),
        [false, true, false]
    );
}

#[test]
fn a_command_buffered_in_a_variable_is_still_the_input() {
    let buffer = "[State -1]\ntype = VarSet\ntrigger1 = command = \"boom\"\nv = 4\nvalue = 6\n".to_owned();
    let entries = [buffer, entry("1000", "trigger1 = var(4) > 0 && ctrl")];
    assert_eq!(move_list(&converted(&entries, &[punch(1000, "80", "")])), ["[4]6X 80"]);
}

#[test]
fn one_state_for_two_strengths_becomes_two_moves_with_flags() {
    let either = "trigger1 = command = \"qcf_x\" || command = \"qcf_y\"";
    let remember = "[State]\ntype = VarSet\ntrigger1 = !time\nvar(2) = command = \"qcf_y\"";
    let character = converted(&[entry("1000", either)], &[punch(1000, "ifelse(var(2), 90, 60), 4", remember)]);
    assert_eq!(move_list(&character), ["236X 60", "236Y 90"]);
    assert!(of_state(&character, 1000).1.flags[0].contains("from ifelse(var(2), 90, 60), 4 (box.cns:13)"));
    let chosen = entry("ifelse(command = \"qcf_x\", 1000, 1010)", either);
    assert_eq!(
        move_list(&converted(&[chosen], &[punch(1000, "60", ""), punch(1010, "90", "")])),
        ["236X 60", "236Y 90"]
    );
}

#[test]
fn damage_scaled_by_a_variable_is_taken_at_full_strength() {
    let scale = "[Statedef -2]\n[State]\ntype = VarSet\ntrigger1 = p2movetype != H\nfvar(3) = 1.0\n".to_owned();
    let entries = [standing_entry(200, "x"), standing_entry(210, "y")];
    let states = [scale, punch(200, "ceil(45 * fvar(3))", ""), punch(210, "floor(70 * helper(9), fvar(1))", "")];
    assert_eq!(move_list(&converted(&entries, &states)), ["5X 45", "5Y 70"]);
}

#[test]
fn a_close_and_a_far_move_share_an_input() {
    let close = entry("205", "triggerall = command = \"x\"\ntrigger1 = ctrl && statetype = S && p2bodydist x < 20");
    let character = converted(&[close, standing_entry(200, "x")], &[punch(200, "30", ""), punch(205, "35", "")]);
    assert_eq!(["1-60:R,70:X", "1-30:R,70:X"].map(|keys| dealt(&character, keys)), [35, 30]);
    assert_eq!(of_state(&character, 205).1.flags, [""; 0]);
}

pub fn launcher(controller: &str) -> String {
    format!(
        "[Statedef 1000]\nmovetype = A\nanim = 200\nctrl = 0\n[State]\ntrigger1 = AnimElem = 2\n{controller}\n{END}"
    )
}

#[test]
fn a_projectile_controller_and_a_helper_both_fly_and_hit() {
    let projectile =
        launcher("type = Projectile\nprojanim = 300\nvelocity = 5\noffset = 30,-60\nattr = S, SP\ndamage = 70");
    let helper = launcher(
        "type = Helper\nstateno = 1005\npos = 30,-60\n[State]\ntype = VarSet\ntrigger1 = !time\nvar(3) = 5",
    ) + "[Statedef 1005]\ntype = A\nmovetype = A\nanim = 300\n[State]\ntype = VelSet\ntrigger1 = 1\nx = parent, var(3)\n\
           [State]\ntype = HitDef\ntrigger1 = !movecontact\nattr = S, SP\ndamage = 70\n\
           [State]\ntype = DestroySelf\ntrigger1 = FrontEdgeDist < -50\n";
    for states in [projectile, helper] {
        let character = converted(&[standing_entry(1000, "qcf_x")], &[states]);
        let spawn = of_state(&character, 1000).1.frames[1].spawn.unwrap();
        let ball = character.moves.get(spawn.projectile).unwrap();
        assert_eq!((spawn.offset, ball.frames.len()), (Point::new(30, 60), 2));
        assert_eq!(play::as_projectile(ball).nth(29).unwrap().body.position.pixels(), (150, 0));
        assert_eq!(dealt(&character, "1-2:D,3-4:D+R,5-6:R,6:X"), 70);
    }
}

#[test]
fn a_beam_that_hits_on_every_tick_deals_all_its_damage() {
    let beam = launcher("type = Helper\nstateno = 1005\npos = 30,-60")
        + "[Statedef 1005]\nmovetype = A\nanim = 300\n[State]\ntype = HitDef\ntrigger1 = 1\nattr = S, SP\ndamage = 4\n\
           [State]\ntype = DestroySelf\ntrigger1 = time = 25\n";
    assert_eq!(move_list(&converted(&[standing_entry(1000, "x")], &[beam])), ["5X 100"]);
}

#[test]
fn a_throw_holds_its_victim_and_hurts_on_letting_go() {
    let grab = punch(800, "0\np1stateno = 810\np2stateno = 820", "").replace("S, NA", "S, NT");
    let toss = format!(
        "[Statedef 810]\nmovetype = A\nanim = 200\n[State]\ntype = TargetBind\ntrigger1 = AnimElem = 1\npos = 30,0\n\
         [State]\ntype = TargetBind\ntrigger1 = AnimElem = 2\ntime = 4\npos = 10,-80\n\
         [State]\ntype = TargetLifeAdd\ntrigger1 = AnimElem = 3\nvalue = -120\n\
         [State]\ntype = TargetState\ntrigger1 = AnimElem = 3\nvalue = 821\n{END}[Statedef 821]\nmovetype = H\nvelset = -3,-6\n"
    );
    let character = converted(&[standing_entry(800, "x")], &[grab, toss]);
    let ((_, grab), (toss_id, toss)) = (of_state(&character, 800), of_state(&character, 810));
    assert_eq!(
        (grab.frames[1].contact, grab.on_hit, grab.hit_of(1).impact.x),
        (Contact::Grab, Some(toss_id), Speed::pixels(3))
    );
    let holds: Vec<_> = toss.frames.iter().map(|frame| frame.hold).collect();
    assert_eq!(holds, [Some(Point::new(30, 0)), Some(Point::new(10, 80)), None]);
    assert_eq!(dealt(&character, "1-60:R,70:X"), 120);
}

#[test]
fn a_special_with_its_own_gravity_rises_as_high_and_lands_in_its_next_state() {
    let states = [
        punch(1000, "60", "").replace("value = 0", "value = 1001"),
        "[Statedef 1001]\ntype = A\nanim = 400\nvelset = 2,-10\n[State]\ntype = VelAdd\ntrigger1 = time > 0\ny = 1\n\
         [State]\ntype = ChangeState\ntrigger1 = vel y > 0 && pos y >= 0\nvalue = 1002\n"
            .to_owned(),
        format!("[Statedef 1002]\nanim = 0\nvelset = 0,0\n[State]\ntype = PosSet\ntrigger1 = 1\ny = 0\n{END}"),
    ];
    let character = converted(&[standing_entry(1000, "x")], &states);
    let keys = "1:X".parse().unwrap();
    let rows: Vec<_> =
        vscc_arena::trace::rows([&character, &character], &keys, 0).take(60).map(|[own, _]| own).collect();
    let (top, airborne) = (rows.iter().map(|row| row.y).max().unwrap(), rows.iter().filter(|row| row.y > 0).count());
    assert!((53..=57).contains(&top) && (19..=21).contains(&airborne), "{top} high for {airborne} ticks");
    let landing = &of_state(&character, 1002).1.name;
    assert_eq!(rows.iter().filter(|row| row.move_name == landing && row.y == 0).count(), 5);
    assert!((40..=44).contains(&(rows[59].x - rows[0].x)));
}

#[test]
fn each_frame_of_a_slide_ends_within_a_pixel_of_the_authors_path() {
    let mut rng = fastrand::Rng::with_seed(7);
    for _ in 0..40 {
        let (speed, push, late) = (f64::from(rng.i8(-12..12)), f64::from(rng.i8(-8..8)) / 8.0, rng.usize(1..12));
        let kept = f64::from(rng.u8(5..=10)) / 10.0;
        let state = format!(
            "[Statedef 200]\nanim = 200\nvelset = {speed}\n[State]\ntype = VelMul\ntrigger1 = 1\nx = {kept}\n\
             [State]\ntype = VelAdd\ntrigger1 = time >= {late}\nx = {push}\n{END}"
        );
        let character = converted(&[standing_entry(200, "x")], std::slice::from_ref(&state));
        let beats: Vec<_> = play::once(of_state(&character, 200).1, character.gravity).collect();
        let (mut speed, mut place) = (speed, 0.0);
        for (tick, beat) in beats.iter().enumerate() {
            speed = speed * kept + if tick >= late { push } else { 0.0 };
            place += speed;
            let miss = (f64::from(beat.body.position.x) / 256.0 - place).abs();
            assert!(miss < 1.05 || ![2, 6, 11].contains(&tick), "{miss} at tick {tick} of {state}");
        }
        assert_eq!(beats.len(), 12);
    }
}

#[test]
fn a_dive_keeps_its_speed_until_it_lands() {
    let dive = "[Statedef 600]\ntype = A\nanim = 400\nvelset = 3,5\n[State]\ntype = ChangeState\ntrigger1 = pos y >= 0\nvalue = 0\n";
    let character = converted(&[entry("600", "trigger1 = command = \"x\" && statetype = A")], &[dive.to_owned()]);
    let keys = "1:U,24:X".parse().unwrap();
    let heights: Vec<_> =
        vscc_arena::trace::rows([&character, &character], &keys, 0).take(42).map(|[own, _]| own.y).collect();
    assert!(heights[30..].windows(2).all(|pair| (4..=6).contains(&(pair[0] - pair[1]))), "{heights:?}");
}

#[test]
fn loops_are_found_whether_counted_or_held() {
    let counted = "[State]\ntype = VarAdd\ntrigger1 = AnimTime = 0\nvar(0) = 1\n[State]\ntype = ChangeAnim\ntrigger1 = AnimTime = 0 && var(0) < 3\nvalue = 200";
    let held = "[State]\ntype = ChangeAnim\ntrigger1 = AnimTime = 0 && command = \"hold_x\"\nvalue = 200";
    for (looping, repeat, list) in [(counted, Repeat::Times(3), "5X 90"), (held, Repeat::WhileHeld, "5X 30")] {
        let state = punch(200, "30", looping).replace("velset = 0,0\n", "");
        let character = converted(&[standing_entry(200, "x")], &[state]);
        let (_, punch) = of_state(&character, 200);
        assert_eq!((punch.frames.len(), punch.looping.map(|own| own.repeat)), (3, Some(repeat)));
        assert_eq!(move_list(&character), [list]);
    }
}

#[test]
fn a_state_that_follows_a_hit_may_be_in_another_file() {
    let fixture = Fixture::new(
        &standing_entry(1000, "x"),
        &punch(1000, "10", "[State]\ntype = ChangeState\ntrigger1 = MoveHit\nvalue = 1001"),
    );
    fixture
        .write("more.st", punch(1001, "25", "") + &punch(1000, "99", ""))
        .write("box.def", format!("{DEF}st0 = more.st"));
    let (character, report) = fixture.convert();
    assert_eq!((dealt(&character, "1-60:R,70:X"), dealt(&character, "1:X")), (35, 0));
    assert_eq!(places(&report, Kind::Duplicate).len(), 1);
}

#[test]
fn what_is_not_understood_is_counted_with_its_line_and_flagged_on_its_move() {
    let odd = "[State]\ntype = Teleport\ntrigger1 = 1\n[State]\ntype = VelSet\ntrigger1 = time = = 3\nx = 2\n[State]\ntype = Explod\ntrigger1 = 1\nstray words";
    let (character, report) =
        Fixture::new(&standing_entry(200, "x"), &(punch(200, "30", odd) + "[Statedef 777]\n")).convert();
    assert_eq!(places(&report, Kind::Unsupported), ["box.cns:14"]);
    assert_eq!(places(&report, Kind::Unreadable), ["box.cns:19", "box.cns:24"]);
    assert_eq!(
        (places(&report, Kind::Effect), places(&report, Kind::Unused)),
        (vec!["box.cns:21".into()], vec!["box.cns:30".into()])
    );
    assert!(of_state(&character, 200).1.flags.contains(&"Teleport is left out (box.cns:14)".to_owned()));
    let note = character.documents.iter().find(|document| document.file.ends_with(".txt")).unwrap();
    let note = String::from_utf8(note.contents.bytes().unwrap().to_vec()).unwrap();
    assert!(note.contains("Lines not understood (2)\n  box.cns:19: "), "{note}");
}

#[test]
fn states_that_never_end_still_convert() {
    let spin = |state, to| {
        format!(
            "[Statedef {state}]\nanim = 200\n[State]\ntype = ChangeState\ntrigger1 = time >= {}\nvalue = {to}\n",
            state % 2
        )
    };
    let breeder = punch(1000, "5", "[State]\ntype = Helper\ntrigger1 = time % 2 = 0\nstateno = 1000");
    let entries = [standing_entry(200, "x"), standing_entry(201, "y"), standing_entry(1000, "boom")];
    let character = converted(&entries, &[spin(200, 200), spin(201, 201), breeder]);
    assert!(character.moves.len() < 100);
}
