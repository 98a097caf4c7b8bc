//! The parameters of controllers, and the engine's defaults for those that are omitted.

use vscc_core::{Character, Hit, Move, Speed, Ticks};

use super::fixture::*;
use super::states::{converted, dealt};

fn with(parameters: &str, controllers: &str) -> Character {
    converted(&[standing_entry(200, "x")], &[punch(200, &format!("30\n{parameters}"), controllers)])
}

fn punch_with(parameters: &str, controllers: &str) -> Move {
    of_state(&with(parameters, controllers), 200).1.clone()
}

fn hit_with(parameters: &str) -> Hit {
    punch_with(parameters, "").hit_of(1)
}

#[test]
fn a_persistent_controller_runs_every_nth_time_that_its_triggers_hold() {
    let steps = |triggers: &str, persistent: i32| {
        let step = format!("[State]\ntype = PosAdd\n{triggers}\npersistent = {persistent}\nx = 10");
        let punch = punch_with("", &step);
        vscc_core::play::once(&punch, Speed(112)).last().unwrap().body.position.pixels().0
    };
    assert_eq!([0, 1, 2, 5].map(|persistent| steps("trigger1 = Time < 12", persistent)), [10, 120, 60, 30]);
    assert_eq!(steps("trigger1 = Time % 3 = 0 && Time < 12", 2), 20);
    assert_eq!(punch_with("trigger2 = Time > 3\npersistent = 2", "").hit_runs().count(), 2);
}

#[test]
fn hitflag_says_whom_a_hit_touches() {
    let flags = ["", "hitflag = MAF", "hitflag = hl", "hitflag = AF", "hitflag = D"];
    let touches = flags.map(hit_with).map(|hit| (hit.hits_grounded, hit.hits_airborne));
    assert_eq!(touches, [(true, true), (true, true), (true, false), (false, true), (false, false)]);
    assert!(hit_with("hitflag = MAFD").hits_lying && !hit_with("").hits_lying);
    assert_eq!(dealt(&with("hitflag = AF", ""), "1-60:R,70:X"), 0);
}

#[test]
fn omitted_times_are_the_engines() {
    let bare = hit_with("");
    assert_eq!((bare.hit_stun(), bare.block_stun()), (Ticks(1), Ticks(0)));
    assert_eq!(hit_with("ground.velocity = -2,-5\nground.hittime = 5").hit_stun(), Ticks(21));
    let slid = |more: &str| hit_with(&format!("ground.velocity = -6\nground.hittime = 20\n{more}")).impact.x;
    assert_eq!(slid(""), slid("ground.slidetime = 0"));
    assert!(slid("").0 * 4 < slid("ground.slidetime = 20").0);
    assert_eq!(slid("ground.slidetime = 21"), slid("ground.slidetime = 90"));
}

#[test]
fn a_hit_for_the_air_alone_takes_the_numbers_for_the_air() {
    let hit = hit_with("hitflag = AF\nground.velocity = -9\nair.velocity = -2,-3\nair.hittime = 7\nair.fall = 1");
    assert_eq!((hit.impact.x, hit.impact.y), (Speed::pixels(2), Speed::pixels(3)));
    assert_eq!((hit.hit_stun(), hit.knocks_down), (Ticks(8), true));
}

#[test]
fn a_parameter_with_no_counterpart_is_reported_at_its_line() {
    let shot = "[State]\ntype = Projectile\ntrigger1 = Time = 1\nattr = S, SP\nprojanim = 300\nvelocity = 3\n";
    let sound = "[State]\ntype = PlaySnd\ntrigger1 = Time = 1\nvalue = 5,0\n";
    let of_hits = "hitflag = HA;hitflag = MA;hitflag = MAF+;kill = 0;chainid = 4;nochainid = 4;\
                   air.fall = 1;p1facing = -1;mindist = 40;getpower = 9;priority = 7;air.velocity = -3,-3;\
                   guard.velocity = -9;ground.type = None";
    let others = [(shot, "projscale = 2,2"), (shot, "projremove = 0"), (sound, "loop = 1"), (sound, "freqmul = 2")];
    let is_reported = |(controller, line): &(&str, &str)| {
        let states = punch(200, "30", &format!("{controller}{line}"));
        let place = format!("box.cns:{}", states.lines().position(|own| own == *line).unwrap() + 1);
        let (_, report) = Fixture::new(&standing_entry(200, "x"), &states).convert();
        report.findings().any(|finding| finding.place.to_string() == place)
    };
    let all = of_hits.split(';').map(|line| ("", line)).chain(others);
    assert_eq!(all.filter(|case| !is_reported(case)).map(|(_, line)| line).collect::<Vec<_>>(), [""; 0]);
    for usual in ["hitflag = MAF", "kill = 1", "chainid = -1", "air.fall = 0", "fall.damage = 0"] {
        assert!(!is_reported(&("", usual)), "{usual}");
    }
}
