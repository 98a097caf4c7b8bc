//! Branches, conditions, counters, defences, reactions and effects, as the techniques that they make.

use super::*;

const SECOND: MoveId = MoveId(FIRST.0 + 1);
const THIRD: MoveId = MoveId(FIRST.0 + 2);

fn on(when: When, to: Destination) -> Branch {
    Branch { when, ..Branch::to(to) }
}

fn branching(from: Move, branches: impl IntoIterator<Item = Branch>) -> Move {
    Move { branches: branches.into_iter().collect(), ..from }
}

fn only_if(of: Measure, is: Comparison, value: i32, found: Move) -> Move {
    Move { conditions: vec![Condition::new(of, is, value)], ..found }
}

fn named(name: &str, found: Move) -> Move {
    Move { name: name.into(), ..found }
}

fn harmless(input: &str, frames: Vec<Frame>) -> Move {
    Move { frames, ..punch(input) }
}

fn each_frame(mut found: Move, change: impl Fn(&mut Frame)) -> Move {
    found.frames.iter_mut().for_each(change);
    found
}

fn reacting(reaction: Reaction, x: i32) -> Move {
    attack("5A", Hit { reaction, impact: Velocity::new(x * 256, 0), ..Hit::default() })
}

fn throw(input: &str, hit: Hit) -> Move {
    let hold = Frame { hold: Some(Point::new(40, 10)), victim_pose: Some(VictimPose::UpsideDown), ..pose(20) };
    let grab = Frame { contact: Contact::Grab, ..strike(2, Hit { knocks_down: true, ..hit }) };
    Move { frames: vec![pose(3), grab, hold, pose(9)], ..punch(input) }
}

/// The highest that a fighter gets.
fn peak(mut duel: Duel, fighter: usize, keys: &str, until: u32) -> i32 {
    let mut highest = 0;
    for tick in duel.round.tick + 1..=until {
        duel = duel.play(keys, tick);
        highest = highest.max(duel.at(fighter).1);
    }
    highest
}

#[test]
fn a_chain_goes_into_any_move_of_a_tag_but_only_on_contact() {
    let moves = || {
        let light = branching(punch("5A"), [on(When::Contact, Destination::Tag("Heavy".into()))]);
        [light, Move { tags: vec!["heavy".into()], ..punch("5B") }, punch("5C")]
    };
    let duel = Duel::close(moves()).play("1:A,8:B", 40);
    assert_eq!((duel.starts(), duel.hits()[1].combo.hits), (vec![(1, "5A"), (15, "5B")], 2));
    assert_eq!(Duel::close(moves()).play("1:A,8:C", 20).started(), ["5A"]);
    assert_eq!(Duel::far(moves()).play("1:A,8:B", 40).started(), ["5A"]);
}

#[test]
fn a_target_combo_shares_its_input_with_a_move_from_rest() {
    let moves = || {
        let ender = Move { branch_only: true, ..named("ender", punch("5B")) };
        [branching(punch("5A"), [on(When::Hit, Destination::Move(THIRD))]), punch("5B"), ender]
    };
    assert_eq!(Duel::close(moves()).play("1:A,8:B", 40).started(), ["5A", "ender"]);
    assert_eq!(Duel::close(moves()).play("1:B", 40).started(), ["5B"]);
    assert_eq!(Duel::close(moves()).both("1:A,8:B", "1-40:R", 20).started(), ["5A"]);
}

#[test]
fn a_rekka_offers_its_enders_only_during_its_window() {
    let moves = || {
        let window = |to| Branch { first: 2, ..Branch::to(Destination::Move(to)) };
        let ender = |input| Move { branch_only: true, ..punch(input) };
        [branching(punch("5X"), [window(SECOND), window(THIRD)]), ender("5A"), ender("2A")]
    };
    assert_eq!(Duel::far(moves()).play("1:X,10:A", 30).starts(), [(1, "5X"), (10, "5A")]);
    assert_eq!(Duel::far(moves()).play("1:X,10:D+A", 30).started(), ["5X", "2A"]);
    assert_eq!(Duel::far(moves()).play("1:X,2:A,30:A", 50).started(), ["5X"]);
}

#[test]
fn two_buttons_give_the_ex_special_only_with_meter() {
    let family = || [punch("236A"), punch("236B"), Move { meter_cost: 500, ..punch("236A+B") }];
    for (meter, wanted) in [(500, "236A+B"), (0, "236A")] {
        let mut duel = Duel::far(family());
        duel.round.fighters[0].meter = meter;
        assert_eq!(duel.play("1:D,2:D+R,3:R+A+B", 9).started(), [wanted]);
    }
}

#[test]
fn distance_chooses_between_a_close_and_a_far_normal() {
    let moves = || [punch("5A"), only_if(Measure::Distance, Comparison::Below, 60, named("close", punch("5A")))];
    assert_eq!(Duel::close(moves()).play("1:A", 2).started(), ["close"]);
    assert_eq!(Duel::far(moves()).play("1:A", 2).started(), ["5A"]);
}

#[test]
fn a_launcher_is_jump_cancelled_into_an_air_combo() {
    let launcher = branching(reacting(Reaction::Launch, 0), [on(When::Hit, Destination::Jump)]);
    let moves = || [launcher.clone(), Move { environments: Environment::AIR, ..punch("5B") }];
    let hits = Duel::close(moves()).play("1:A,6-16:U,26:B", 60).hits();
    assert_eq!((hits.len(), hits[1].combo.hits), (2, 2));
    assert_eq!(peak(Duel::far(moves()), 0, "1:A,6-15:U", 40), 0);
    assert!((128..140).contains(&peak(Duel::close(moves()), 1, "1:A", 90)));
}

#[test]
fn a_throw_is_broken_by_a_button_within_its_window_but_a_command_grab_never() {
    let lost = |unbreakable, second: &str| {
        let character =
            Character { throw_break: Ticks(8), ..fighter([throw("5A", Hit { unbreakable, ..Hit::default() })]) };
        let duel = Duel::apart(&character, 50).both("1:A", second, 60);
        (duel.lost()[1], duel.events.iter().any(|(_, event)| matches!(event, Event::ThrowBroken { .. })))
    };
    assert_eq!(
        [lost(false, "12:B"), lost(false, "13:B"), lost(false, "1-20:B")],
        [(0, true), (40, false), (40, false)]
    );
    assert_eq!(lost(true, "6:B"), (40, false));
}

#[test]
fn an_air_throw_catches_only_a_jumper_and_poses_the_victim() {
    let air_throw =
        || [Move { environments: Environment::AIR, ..throw("5A", Hit { hits_grounded: false, ..Hit::default() }) }];
    let duel = Duel::close(air_throw()).both("1:U,6:A", "1:U", 16);
    assert!(duel.round.figures(&duel.arena).iter().any(|figure| figure.owner == FighterId(1) && figure.upside_down));
    assert_eq!(duel.play("", 60).lost(), [0, 40]);
    assert_eq!(Duel::close(air_throw()).play("1:U,5:A", 60).lost(), [0, 0]);
}

#[test]
fn a_parry_counters_only_if_it_stops_a_blow() {
    let guard = Frame { contact: Contact::Block, boxes: vec![Rect::new(0, 0, 30, 100)], ..pose(12) };
    let counter = Branch { automatic: true, ..on(When::Defended, Destination::Move(SECOND)) };
    let moves = || {
        [
            branching(harmless("5B", vec![guard.clone()]), [counter.clone()]),
            follow_up("riposte", vec![strike(4, Hit::default())]),
            punch("5A"),
        ]
    };
    assert_eq!(Duel::close(moves()).both("1:B", "2:A", 60).lost(), [0, 40]);
    assert_eq!(Duel::close(moves()).play("1:B", 60).lost(), [0, 0]);
}

#[test]
fn armour_takes_so_many_hits_and_no_grab() {
    let slow = Move { frames: vec![Frame { armour: 1, ..pose(30) }, strike(4, Hit::default())], ..punch("5B") };
    let lost =
        |second| Duel::close([slow.clone(), punch("5A"), throw("5C", Hit::default())]).both("1:B", second, 90).lost();
    assert_eq!([lost("2:A"), lost("2:A,28:A"), lost("2:C")], [[40, 40], [80, 0], [40, 0]]);
}

#[test]
fn a_reversal_dodges_just_what_its_frames_say() {
    let lost = |change: fn(&mut Frame), second| {
        Duel::close([each_frame(punch("5B"), change), punch("5A"), throw("5C", Hit::default())])
            .both("2:B", second, 90)
            .lost()
    };
    assert_eq!(
        [lost(|it| it.dodges_strikes = true, "1:A"), lost(|it| it.dodges_strikes = true, "1:C")],
        [[0, 40], [40, 0]]
    );
    assert_eq!(
        [lost(|it| it.dodges_throws = true, "1:A"), lost(|it| it.dodges_throws = true, "1:C")],
        [[40, 0], [0, 40]]
    );
}

#[test]
fn a_run_stops_on_release_and_can_be_left_for_a_jump_or_an_attack() {
    let stride = Frame { zero_x: true, speed_change: Velocity::new(5 * 256, 0), ..pose(30) };
    let ways_out = [
        on(When::Released, Destination::Control),
        Branch::to(Destination::Jump),
        Branch::to(Destination::Move(SECOND)),
    ];
    let run =
        Move { looping: Some(Loop { first: 0, last: 0, repeat: Repeat::WhileHeld }), ..harmless("66", vec![stride]) };
    let moves = || [branching(run.clone(), ways_out.clone()), punch("5A")];
    let gone = |keys| Duel::far(moves()).play(keys, 40).at(0).0 - Duel::far(moves()).play("1:R", 40).at(0).0;
    assert_eq!([gone("1:R,3-9:R"), gone("1:R,3-19:R")], [35, 85]);
    assert_eq!(Duel::far(moves()).play("1:R,3-30:R,20:A", 22).starts(), [(3, "66"), (20, "5A")]);
    assert!(Duel::far(moves()).play("1:R,3-30:R,20:U", 30).at(0).1 > 0);
}

#[test]
fn a_double_jump_comes_once() {
    let highest = |air_jumps, keys| peak(Duel::apart(&Character { air_jumps, ..fighter([]) }, 300), 0, keys, 150);
    let once = highest(0, "1:U,28:U");
    assert_eq!(
        [highest(1, "1-40:U"), highest(1, "1:U,28:U") / 4, highest(1, "1:U,28:U,54:U") / 4],
        [once, once / 2, once / 2]
    );
}

#[test]
fn an_air_dash_is_level_and_comes_once_a_jump() {
    let level = Frame { weightless: true, zero_y: true, zero_x: true, speed_change: Velocity::new(512, 0), ..pose(8) };
    let dash = || {
        [only_if(
            Measure::UsesInJump,
            Comparison::Below,
            1,
            Move { environments: Environment::AIR, ..harmless("5A", vec![level.clone()]) },
        )]
    };
    let duel = Duel::far(dash()).play("1:U,20:A", 20);
    let height = duel.at(0).1;
    let duel = duel.play("", 27);
    assert_eq!(duel.at(0).1, height);
    assert_eq!(duel.play("32:A,100:U,110:A", 120).starts(), [(20, "5A"), (110, "5A")]);
}

#[test]
fn a_teleport_ends_behind_the_opponent_from_anywhere() {
    let behind = Frame { shift: Point::new(60, 0), shift_from_opponent: true, turn: true, ..pose(5) };
    for duel in [Duel::close, Duel::far] {
        let duel = duel([harmless("5A", vec![pose(2), behind.clone()])]).play("1:A", 5);
        assert_eq!((duel.at(0).0 - duel.at(1).0, duel.round.fighters[0].body.facing), (60, step::Facing::Left));
    }
}

#[test]
fn a_dash_can_pass_through_the_opponent() {
    let ends_behind = |passes_through| {
        let dash = Frame { passes_through, speed_change: Velocity::new(8 * 256, 0), ..pose(14) };
        let duel = Duel::close([harmless("5A", vec![dash])]).play("1:A", 20);
        duel.at(0).0 > duel.at(1).0
    };
    assert_eq!([false, true].map(ends_behind), [false, true]);
}

#[test]
fn a_super_freezes_everyone_but_its_flash() {
    let mut flashy = punch("5A");
    (flashy.frames[0].super_freeze, flashy.frames[0].effects) =
        (Ticks(20), vec![Effect::new(SECOND, Point::new(0, 60))]);
    let duel = Duel::close([flashy, follow_up("flash", vec![pose(10)])]).both("1:A", "1-60:L", 1);
    let (other, effects) = (duel.at(1), |duel: &Duel| duel.round.effects.len());
    assert_eq!(effects(&duel), 1);
    let duel = duel.both("", "1-60:L", 21);
    assert_eq!((duel.at(1), effects(&duel), duel.round.super_freeze.is_some()), (other, 0, true));
    assert_eq!([duel.play("", 23).hits().len()], [0]);
}

#[test]
fn sparks_play_where_a_hit_lands_and_dust_stays_or_follows() {
    let mut dusty = attack("5A", Hit { spark: Some(SECOND), ..Hit::default() });
    dusty.frames[0].speed_change = Velocity::new(256, 0);
    dusty.frames[0].effects =
        [false, true].map(|follows| Effect { follows, behind: true, ..Effect::new(SECOND, Point::default()) }).into();
    let duel = Duel::apart(&fighter([dusty, follow_up("puff", vec![pose(9)])]), 70).play("1:A", 5);
    let places: Vec<_> = duel.round.figures(&duel.arena).iter().map(|it| (it.kind, it.body.position)).collect();
    let (start, now) = (step::Position { x: subpixels(-35), y: 0 }, duel.round.fighters[0].body.position);
    assert_eq!(places[..2], [(FigureKind::Effect, start), (FigureKind::Effect, now)]);
    assert_eq!((places[4], duel.hits()[0].has_spark), ((FigureKind::Effect, duel.hits()[0].at), true));
    assert!(duel.play("", 20).round.effects.is_empty());
}

#[test]
fn a_victim_bounces_once_off_the_wall_or_the_ground() {
    let bounces = |duel: &Duel| duel.events.iter().filter(|(_, event)| matches!(event, Event::Bounced { .. })).count();
    let cornered = |reaction| Duel::close([reacting(reaction, 8)]).place(0, 250).place(1, 300).play("1:A", 150);
    let (off_wall, plain) = (cornered(Reaction::WallBounce), cornered(Reaction::HardKnockdown));
    assert_eq!((bounces(&off_wall), bounces(&plain)), (1, 0));
    assert!(off_wall.at(1).0 < plain.at(1).0 - 60);
    let slam = || Duel::close([reacting(Reaction::GroundBounce, 1)]);
    assert_eq!(bounces(&slam().play("1:A", 150)), 1);
    assert!((62..72).contains(&peak(slam(), 1, "1:A", 150)));
}

#[test]
fn a_crumpled_victim_stays_up_and_a_hard_knockdown_stays_down() {
    let gets_up = |found: Move| {
        let mut duel = Duel::close([found]);
        (1..).find(|&tick| {
            duel = std::mem::replace(&mut duel, Duel::far([])).play("1:A", tick);
            duel.role(1) == Some(Role::GetUp)
        })
    };
    let usual = gets_up(attack("5A", Hit { knocks_down: true, ..Hit::default() })).unwrap();
    assert_eq!(gets_up(reacting(Reaction::HardKnockdown, 0)), Some(usual + 30));
    assert_eq!(gets_up(reacting(Reaction::Crumple, 0)), Some(4 + 10 + 45 + 30 + 1));
    assert_eq!(Duel::close([reacting(Reaction::Crumple, 9)]).play("1:A,50:A", 60).hits()[1].combo.hits, 2);
}

#[test]
fn hits_on_the_fallen_count_as_juggles() {
    let hits = |hits_lying| {
        let sweep = attack(
            "5A",
            Hit { hits_lying, hits_airborne: false, knocks_down: true, impact: Velocity::default(), ..Hit::default() },
        );
        let keys: Vec<String> = (0..100).map(|press| format!("{}:A", 1 + 4 * press)).collect();
        Duel::close([sweep]).play(&keys.join(","), 400).hits().iter().map(|hit| hit.combo.hits).max()
    };
    assert_eq!([false, true].map(hits), [Some(1), Some(4)]);
}

#[test]
fn combos_are_scaled_by_move_and_counter_hits_deal_more() {
    let chain = branching(punch("5A"), [on(When::Hit, Destination::Move(FIRST))]);
    let duel = Duel::apart(&Character { scaling: Percent(10), ..fighter([chain]) }, 40).play("1:A,8:A,22:A,120:A", 140);
    assert_eq!(duel.hits().iter().map(|hit| hit.damage).take(3).collect::<Vec<_>>(), [40, 36, 32]);
    let punisher = || [attack("5A", Hit { counter_bonus: Percent(25), ..Hit::default() })];
    assert_eq!(["", "2:A"].map(|second| Duel::close(punisher()).both("1:A", second, 20).lost()[1]), [40, 50]);
}

#[test]
fn a_blow_on_armour_is_a_counter_hit() {
    let slow = Move { frames: vec![Frame { armour: 1, ..pose(30) }, strike(4, Hit::default())], ..punch("5B") };
    let moves = [attack("5A", Hit { counter_bonus: Percent(25), ..Hit::default() }), slow];
    assert_eq!(Duel::close(moves).both("2:A", "1:B", 20).lost(), [0, 50]);
}

#[test]
fn scaling_ends_with_the_combo_even_within_a_move() {
    let light = Hit { hit_stun: Some(Ticks(4)), impact: Velocity::default(), ..Hit::default() };
    let late = Move { frames: vec![pose(20), strike(1, light), pose(1), strike(1, light)], ..punch("5B") };
    let moves = [branching(attack("5A", light), [on(When::Hit, Destination::Move(SECOND))]), late];
    let duel = Duel::apart(&Character { scaling: Percent(10), ..fighter(moves) }, 40).play("1:A,8:B", 80);
    assert_eq!(duel.hits().iter().map(|hit| hit.damage).collect::<Vec<_>>(), [40, 20, 20]);
}

#[test]
fn a_jumper_blocks_only_with_air_block() {
    let lost = |air_block| {
        let tall = each_frame(punch("5A"), |frame| frame.boxes.iter_mut().for_each(|it| it.top = 400));
        Duel::apart(&Character { air_block, ..fighter([tall]) }, 50).both("9:A", "1:U,6-40:R", 60).lost()[1]
    };
    assert_eq!([false, true].map(lost), [40, 0]);
}

fn with_counter(counter: Counter, set: u16, others: impl IntoIterator<Item = Move>) -> Character {
    let change = CounterChange { counter: counter.name.to_uppercase(), set: Some(set), add: 0 };
    let taunt = harmless("5S", vec![Frame { counters: vec![change], ..pose(4) }]);
    Character { counters: vec![counter], ..fighter([taunt].into_iter().chain(others)) }
}

#[test]
fn a_stance_changes_the_moves_and_the_standing_pose() {
    let in_stance = |found| only_if(Measure::Counter("Crane".into()), Comparison::Exactly, 1, found);
    let stand = |name| named(name, Move { frames: vec![pose(4)], ..Move::for_role(Role::Stand) });
    let others = [in_stance(stand("one leg")), stand("two legs"), punch("5A"), in_stance(named("peck", punch("5A")))];
    let character = with_counter(Counter { name: "Crane".into(), ..Counter::default() }, 1, others);
    let shown = |duel: &Duel| duel.round.fighters[0].showing(&duel.arena.kits[0]).unwrap().0;
    let duel = Duel::apart(&character, 300).play("1:A", 30);
    assert_eq!(shown(&duel), THIRD);
    let duel = duel.play("31:S,40:A", 70);
    assert_eq!((duel.started(), shown(&duel)), (vec!["5A", "5S", "peck"], SECOND));
}

#[test]
fn a_timed_power_up_runs_out() {
    let rage = Counter { name: "Rage".into(), most: 60, timer: true, damage_bonus: Percent(50), ..Counter::default() };
    let lost = |keys| Duel::apart(&with_counter(rage.clone(), 999, [punch("5A")]), 50).play(keys, 100).lost()[1];
    assert_eq!(["20:A", "1:S,57:A", "1:S,58:A"].map(lost), [40, 60, 40]);
    let raging = only_if(Measure::Counter("Rage".into()), Comparison::AtLeast, 1, punch("5A"));
    let started =
        |keys| Duel::apart(&with_counter(rage.clone(), 999, [raging.clone()]), 50).play(keys, 100).starts().len();
    assert_eq!(["1:S,60:A", "1:S,61:A"].map(started), [2, 1]);
}

#[test]
fn chance_picks_among_win_poses_and_voices() {
    let second =
        only_if(Measure::Chance, Comparison::Below, 30, Move { frames: vec![pose(4)], ..Move::for_role(Role::Win) });
    let shout = each_frame(harmless("5A", vec![pose(4)]), |it| {
        (it.sound, it.other_sounds) = (Some(SoundId(0)), vec![SoundId(1)])
    });
    let character = fighter([second, shout]);
    let (mut poses, mut voices) = (0, 0);
    for seed in 0..200 {
        let mut duel = Duel::apart(&character, 300);
        duel.round.seed(seed);
        duel = duel.play("1:A", 9);
        voices += duel.events.iter().filter(|(_, it)| matches!(it, Event::Sound { sound: SoundId(1), .. })).count();
        duel.round.celebrate(&duel.arena, FighterId(0));
        poses += usize::from(duel.round.fighters[0].showing(&duel.arena.kits[0]).unwrap().0 == FIRST);
    }
    assert!((40..80).contains(&poses) && (75..125).contains(&voices), "{poses} {voices}");
}

#[test]
fn automatic_branches_follow_a_miss_a_wall_and_a_landing() {
    let ends_in = |from: Move, when, keys| {
        let from = branching(from, [Branch { automatic: true, first: 1, ..on(when, Destination::Move(SECOND)) }]);
        let duel = Duel::far([from, follow_up("after", vec![pose(200)])]).place(0, -300).play(keys, 90);
        duel.round.fighters[0].showing(&duel.arena.kits[0]).unwrap().0 == SECOND
    };
    let moving = |x, y| harmless("5A", vec![Frame { speed_change: Velocity::new(x, y), ..pose(1) }, pose(60)]);
    assert!(ends_in(punch("5A"), When::Missed, "1:A") && !ends_in(punch("5A"), When::Blocked, "1:A"));
    assert!(ends_in(moving(-512, 0), When::Wall, "1:A") && !ends_in(moving(256, 0), When::Wall, "1:A"));
    assert!(ends_in(moving(0, 999), When::Landed, "1:A") && !ends_in(moving(0, 0), When::Landed, "1:A"));
    assert!(ends_in(punch("5A"), When::Ended, "1:A"));
}

#[test]
fn the_dummy_jabs_throws_and_techs() {
    let character = Character { throw_break: Ticks(8), ..fighter([punch("5A"), throw("5C", Hit::default())]) };
    let events = |dummy, perform| {
        let mut practice = Practice::new(Arena::flat(Kit::for_all([&character, &character])), perform);
        practice.set_dummy(dummy);
        let step = |_| {
            practice.step(Pad::empty());
            practice.round().events.clone()
        };
        (0..200).flat_map(step).collect::<Vec<_>>()
    };
    let hit_by = |dummy, id| {
        events(dummy, None)
            .iter()
            .any(|it| matches!(it, Event::Hit(hit) if (hit.victim, hit.of_move) == (FighterId(0), id)))
    };
    assert!(hit_by(Dummy::Jab, FIRST) && hit_by(Dummy::Throw, SECOND) && !hit_by(Dummy::Tech, FIRST));
    assert!(events(Dummy::Tech, Some(SECOND)).iter().any(|it| matches!(it, Event::ThrowBroken { .. })));
}
