use super::*;
use crate::balance::{Report, Tally, Trial, Verdict, measure};

fn report(characters: &[Character], matches: u32) -> Report {
    measure(characters, Trial { matches, ..Trial::default() }, &Progress::default())
}

/// Plays a match of CPUs, showing `watch` each tick.
fn fight(arena: &Arena, levels: &[Level], seed: u64, mut watch: impl FnMut(&Round)) -> Bout {
    let mut cpus: Vec<Cpu> = (0..).zip(levels).map(|(at, &level)| Cpu::new(at, level, seed * 8 + at as u64)).collect();
    let mut bout = Bout::new(arena, MatchSettings { ceremony: false, ..MatchSettings::default() });
    while !matches!(bout.phase, Phase::Finished { .. }) {
        let pads: Vec<Pad> = cpus.iter_mut().map(|cpu| cpu.pad(arena, &bout.round)).collect();
        bout.step(arena, &pads);
        watch(&bout.round);
    }
    bout
}

#[test]
fn each_level_beats_the_one_below() {
    let arena = Arena::flat(Kit::for_all([&*SAMPLE; 2]));
    for levels in Level::ALL.windows(2) {
        let won = (0..60).filter(|&seed| fight(&arena, levels, seed, |_| {}).wins[1] == 2).count();
        assert!(won >= 39, "{levels:?}: {won} of 60");
    }
}

#[test]
fn mashing_buttons_beats_the_easy_cpu_but_not_the_hard_one() {
    let arena = Arena::flat(Kit::for_all([&*SAMPLE; 2]));
    let masher_wins = |level, seed| {
        let (mut rng, mut cpu) = (fastrand::Rng::with_seed(seed), Cpu::new(1, level, seed));
        let mut bout = Bout::new(&arena, MatchSettings { ceremony: false, ..MatchSettings::default() });
        while !matches!(bout.phase, Phase::Finished { .. }) {
            let button = Pad::from_bits_truncate(if rng.u8(..40) == 0 { 1 << rng.u8(..6) } else { 0 });
            let forward = Pad::toward(Direction::Forward, bout.round.fighters[0].body.facing);
            let answer = cpu.pad(&arena, &bout.round);
            bout.step(&arena, &[forward | button, answer]);
        }
        bout.wins[0] == 2
    };
    let [easy, hard] = [Level::Easy, Level::Hard].map(|level| (0..40).filter(|&seed| masher_wins(level, seed)).count());
    assert!(easy >= 26 && hard <= 8, "{easy} and {hard} of 40");
}

/// The rounds that a bot takes of two matches, by repeating `keys` as if it faced right.
fn rounds_for_bot(character: &Character, keys: &str, period: u32, level: Level) -> u32 {
    let (arena, keys) = (Arena::flat(Kit::for_all([character; 2])), keys.parse::<Keys>().unwrap());
    let play = |seed| {
        let mut cpu = Cpu::new(1, level, seed);
        let mut bout = Bout::new(&arena, MatchSettings { ceremony: false, ..MatchSettings::default() });
        while !matches!(bout.phase, Phase::Finished { .. }) {
            let pad = keys.at(bout.round.tick % period + 1).oriented(bout.round.fighters[0].body.facing);
            let answer = cpu.pad(&arena, &bout.round);
            bout.step(&arena, &[pad, answer]);
        }
        bout.wins[0]
    };
    (0..2).map(play).sum()
}

#[test]
fn repeating_one_input_beats_the_easy_cpu_but_never_the_expert() {
    let mut sword = punch("5A");
    sword.frames[1].boxes = vec![Rect::new(10, 20, 170, 110)];
    let swordsman = fighter([sword, punch("2B")]);
    assert!(rounds_for_bot(&swordsman, "1:A", 2, Level::Easy) > 2);
    assert_eq!(rounds_for_bot(&swordsman, "1:A", 2, Level::Expert), 0);
    let fireballs = ("1-2:D,2-3:R,3:A", 5);
    for (keys, period) in [("1:A", 2), ("1-2:D,1:C", 2), fireballs, ("1-24:R,25:Z", 27), ("1-45:U+R,28:C", 45)] {
        assert_eq!(rounds_for_bot(&SAMPLE, keys, period, Level::Expert), 0, "{keys}");
    }
}

#[test]
fn the_expert_does_not_block_a_repeated_rush_that_would_never_let_it_go() {
    // Once it is blocked it can be repeated with no gap, and each one chips.
    let pressing = Hit { impact: Velocity::new(100, 0), block_stun: Some(Ticks(30)), ..Hit::default() };
    let mut rush = Move { rank: Rank::Special, ..attack("5B", pressing) };
    rush.frames[0] = Frame { speed_change: Velocity::new(700, 0), ..pose(10) };
    rush.frames[1].zero_x = true;
    assert!(rounds_for_bot(&fighter([rush, punch("5A")]), "1:B", 2, Level::Expert) <= 1);
}

#[test]
fn the_cpu_does_nothing_about_a_move_before_it_has_seen_it() {
    let arena = Arena::flat(Kit::for_all([&*SAMPLE; 2]));
    let pads = |seed, from: u32, pressed: Pad| {
        let (mut round, mut cpu) = (Round::spaced(&arena, 200), Cpu::new(1, Level::Expert, seed));
        let tick = |tick| {
            let pad = cpu.pad(&arena, &round);
            round.step(&arena, &[if tick == from { pressed } else { Pad::empty() }, pad]);
            pad
        };
        (0..from + 40).map(tick).collect::<Vec<_>>()
    };
    let delay = |seed| {
        let (idle, attacked) = (pads(seed, 20, Pad::empty()), pads(seed, 20, Pad::C));
        idle.iter().zip(&attacked).position(|(one, other)| one != other).map(|tick| tick - 20)
    };
    let delays: Vec<usize> = (0..80).filter_map(delay).collect();
    assert!(delays.len() > 4 && delays.iter().all(|ticks| *ticks >= 6), "{delays:?}");
}

/// How often the first of two Hard CPUs starts the move, or else jumps, and the mean distance between them.
fn conduct(character: &Character, name: &str) -> (usize, usize, i32) {
    let arena = Arena::flat(Kit::for_all([character, &*SAMPLE]));
    let (wanted, (mut uses, mut jumps, mut apart, mut ticks)) = (character.moves.named(name).unwrap().0, (0, 0, 0, 0));
    for seed in 0..3 {
        fight(&arena, &[Level::Hard; 2], seed, |round| {
            let started =
                |event: &&Event| matches!(event, Event::Started { fighter: FighterId(0), id, .. } if *id == wanted);
            uses += round.events.iter().filter(started).count();
            jumps += usize::from(matches!(round.fighters[0].state, crate::fighter::State::JumpSquat { left: 0, .. }));
            apart += (round.fighters[0].body.position.pixels().0 - round.fighters[1].body.position.pixels().0).abs();
            ticks += 1;
        });
    }
    (uses, jumps, apart / ticks)
}

#[test]
fn each_slider_changes_how_the_cpu_plays() {
    let with =
        |sliders| conduct(&Character { personality: Personality::with_sliders(sliders), ..SAMPLE.clone() }, "Throw");
    let ((shy_throws, shy_jumps, far), (throws, jumps, near)) = (with([0, 0, 0, 100]), with([100, 100, 100, 0]));
    assert_eq!((shy_throws, shy_jumps), (0, 0));
    assert!(throws > 3 && jumps > 15 && far > near * 9 / 8, "{throws} {jumps} {far} {near}");
}

#[test]
fn a_move_is_used_more_less_or_never() {
    let uses = Usage::ALL.map(|usage| {
        let mut character = SAMPLE.clone();
        character.personality.set_usage(SAMPLE.moves.named("Straight").unwrap().0, usage);
        conduct(&character, "Straight").0
    });
    assert!(uses.is_sorted_by(|more, fewer| more > fewer) && uses[3] == 0, "{uses:?}");
}

#[test]
fn learning_favours_the_move_that_really_wins_and_keeps_a_barred_one() {
    // It promises much, but goes into a long stagger once it hits.
    let stagger = follow_up("stagger", vec![pose(120)]);
    let trap = Move { on_hit: Some(FIRST), damage: Damage::Pinned(60), ..punch("5B") };
    let mut character = Character { life: 400, ..fighter([stagger, trap, punch("5A"), punch("5C")]) };
    character.personality.set_usage(MoveId(8), Usage::Never);
    let learned = personality::learn(&character, 200, &Progress::default());
    assert_eq!([7, 8].map(|id| learned.usage(MoveId(id))), [Usage::More, Usage::Never], "{learned:?}");
}

#[test]
fn the_cpu_breaks_throws_and_takes_up_a_stance() {
    let rage = CounterChange { counter: "Rage".into(), set: Some(600), add: 0 };
    let stance = Move { frames: vec![Frame { counters: vec![rage], ..pose(10) }], ..punch("5B") };
    let counters = vec![Counter { name: "Rage".into(), most: 600, timer: true, ..Counter::default() }];
    let arena = Arena::flat(Kit::for_all([&Character { counters, ..fighter([punch("5A"), stance]) }; 2]));
    let mut raging = [0, 0];
    fight(&arena, &[Level::Expert; 2], 1, |round| {
        raging[usize::from(round.fighters[0].counters(&arena.kits[0]).any(|(_, value)| value > 0))] += 1;
    });
    assert!(4 * raging[1] > raging[0], "{raging:?}");

    let arena = Arena::flat(Kit::for_all([&*SAMPLE; 2]));
    let breaks = |level, seed| {
        let (mut round, mut cpu) = (Round::spaced(&arena, 44), Cpu::new(1, level, seed));
        (0..30).any(|tick| {
            // It stands still until it is caught.
            let answer = Some(cpu.pad(&arena, &round)).filter(|_| round.fighters[1].is_reeling());
            round.step(&arena, &[if tick == 0 { Pad::Z } else { Pad::empty() }, answer.unwrap_or_default()]);
            round.events.iter().any(|event| matches!(event, Event::ThrowBroken { .. }))
        })
    };
    let [easy, hard, expert] =
        [Level::Easy, Level::Hard, Level::Expert].map(|level| (0..60).filter(|&seed| breaks(level, seed)).count());
    assert!(easy == 0 && hard > 5 && expert > 25, "{easy} {hard} {expert}");
}

#[test]
fn the_cpu_blocks_cancels_and_meets_jumps() {
    let arena = Arena::flat(Kit::for_all([&*SAMPLE; 2]));
    let (mut blocks, mut cancels, mut anti_airs) = (0, 0, 0);
    for seed in 0..4 {
        let mut before = Round::new(&arena);
        fight(&arena, &[Level::Hard; 2], seed, |round| {
            for event in &round.events {
                match *event {
                    Event::Hit(hit) if hit.blocked => blocks += 1,
                    Event::Hit(hit) => {
                        let (attacker, victim) = (&before.fighters[hit.attacker], &before.fighters[hit.victim]);
                        anti_airs += u32::from(victim.is_airborne() && !victim.is_reeling() && !attacker.is_airborne());
                    }
                    Event::Started { fighter, .. } => cancels += u32::from(!round.fighters[fighter].had_control),
                    _ => {}
                }
            }
            before.clone_from(round);
        });
    }
    assert!(blocks > 10 && cancels > 10 && anti_airs > 3, "{blocks} {cancels} {anti_airs}");
}

#[test]
fn the_cpu_finds_its_way_up_and_down_every_platform() {
    let arena = Arena::new(Kit::for_all([&*SAMPLE; 2]), rooftops());
    let spots: Vec<_> =
        arena.stage.platforms.iter().map(|at| (at.left.midpoint(at.right), at.height)).chain([(0, 0)]).collect();
    for (from, to) in spots.iter().flat_map(|from| spots.iter().map(move |to| (from, to))) {
        let (mut round, mut cpu) = (Round::new(&arena), Cpu::new(0, Level::Hard, 1));
        for (fighter, &(x, y)) in round.fighters.iter_mut().zip([from, to]) {
            (fighter.body.position, fighter.ground) =
                (step::Position { x: subpixels(x), y: subpixels(y) }, subpixels(y));
        }
        let hits = (0..1500).any(|_| {
            let pad = cpu.pad(&arena, &round);
            round.step(&arena, &[pad]);
            round.fighters[1].life < 1000
        });
        assert!(hits, "from {from:?} to {to:?}");
    }
}

#[test]
fn the_cpu_enters_charges_double_taps_and_chords() {
    let report = report(&[fighter(["[4]6A", "[2]8B", "22C", "5X+Y", "41236Z", "66"].map(punch))], 20);
    assert!(report.fighters[0].moves.iter().all(|record| record.tally.hits > 0), "{report:#?}");
}

#[test]
fn every_move_of_the_sample_connects_and_none_dominates_or_loops() {
    let report = report(std::slice::from_ref(&SAMPLE), 200);
    let is_attack = |name: &str| sample_attacks().any(|(_, attack)| attack.name == name);
    for record in &report.fighters {
        assert!(
            record
                .moves
                .iter()
                .all(|found| (found.tally.hits > 0 || !is_attack(&found.name)) && found.verdict.is_none()),
            "{record:#?}"
        );
        assert_eq!(record.endless, [[""]; 0]);
    }
    assert_eq!(report.fighters[0].wins + report.fighters[1].wins + report.draws, 200);
}

#[test]
fn a_seed_gives_one_result_on_any_number_of_threads() {
    let trio = [fighter([punch("5A")]), fighter([punch("236A")]), fighter([punch("2B")])];
    let on = |threads, seed| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| measure(&trio, Trial { matches: 6, seed, ..Trial::default() }, &Progress::default()))
    };
    assert_eq!(on(1, 7), on(3, 7));
    assert_ne!(on(1, 7), on(1, 8));
    assert!(on(2, 7).fighters.iter().all(|record| record.played == 4));
}

#[test]
fn half_as_much_damage_again_is_black_karma_and_more_wins() {
    let (id, _) = SAMPLE.moves.named("Cinder Rush").unwrap();
    let mut stronger = SAMPLE.clone();
    let damage = karma::Scorer::default().score(&SAMPLE, id).unwrap().damage;
    stronger.amend(id, |rush| rush.damage = Damage::Pinned(damage * 3 / 2));
    assert!(karma::Scorer::default().total(&stronger) < 0);
    let report = report(&[SAMPLE.clone(), stronger], 200);
    assert!(report.fighters[1].interval().0 > 0.5, "{:?}", report.fighters[1].interval());
}

#[test]
fn balance_names_moves_that_dominate_never_come_out_or_never_connect() {
    let mut too_high = punch("5C");
    too_high.frames[1].boxes = vec![Rect::new(0, 900, 10, 910)];
    let shadowed = Move { name: "twin".into(), ..punch("5A") };
    let report =
        report(&[fighter([punch("5A"), shadowed, Move { damage: Damage::Pinned(90), ..punch("5B") }, too_high])], 60);
    let verdicts: Vec<_> = report.fighters[0].moves.iter().map(|record| record.verdict).collect();
    assert_eq!(verdicts, [None, Some(Verdict::NeverComesOut), Some(Verdict::Dominates), Some(Verdict::NeverConnects)]);
}

#[test]
fn balance_finds_combos_that_never_end() {
    let sticky = Hit { impact: Velocity::new(100, 0), hit_stun: Some(Ticks(25)), ..Hit::default() };
    let loops = |moves: Vec<Move>| report(&[fighter(moves)], 0).fighters.remove(0).endless;
    assert_eq!(loops(vec![punch("5A"), attack("5B", sticky)]), [["5B"]]);
    let rooted = attack("5A", Hit { impact: Velocity::default(), hit_stun: Some(Ticks(8)), ..Hit::default() });
    assert_eq!(loops(vec![Move { on_hit: Some(FIRST), ..rooted }]), [["5A"]]);
    assert_eq!(loops(vec![punch("5A")]), [[""]; 0]);
}

#[test]
fn a_cancelled_balance_run_gives_up_the_search_for_endless_combos() {
    let sticky = attack("5A", Hit { impact: Velocity::default(), hit_stun: Some(Ticks(25)), ..Hit::default() });
    let (cast, progress) = ([fighter([sticky])], Progress::default());
    assert!(report(&cast, 0).fighters.iter().all(|twin| twin.endless == [["5A"]]));
    progress.cancel();
    assert_eq!(measure(&cast, Trial::default(), &progress).fighters[0].endless, [[""]; 0]);
}

#[test]
fn a_use_counts_once_even_if_its_hits_fall_between_those_of_another() {
    let sting = Frame { boxes: vec![Rect::new(-900, 40, 900, 80)], new_hit: true, ..pose(30) };
    let swarm = Move { lifetime: Ticks(300), ..follow_up("swarm", vec![sting; 8]) };
    let spawn = Some(Spawn { projectile: FIRST, offset: Point::default() });
    let release = Move { frames: vec![Frame { spawn, ..pose(2) }], ..punch("5A") };
    let Tally { uses, hits, blocked, .. } = report(&[fighter([swarm, release])], 2).fighters[0].moves[0].tally;
    assert!(hits > 0 && hits + blocked <= uses, "{hits} and {blocked} of {uses}");
}
