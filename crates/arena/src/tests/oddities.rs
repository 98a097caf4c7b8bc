//! Unfinished and absurd characters, as the editor allows.

use fastrand::Rng;
use vscc_core::play::Solo;
use vscc_core::runner::MoveSet;

use super::*;

#[test]
fn a_blank_fighter_can_be_walked_up_to_and_hit() {
    let arena = Arena::flat(Kit::for_all([&fighter([punch("5A")]), &Character::blank("Nobody")]));
    assert_eq!(Duel::on(arena, 150).play("1-60:R,61:A", 90).lost(), [0, 40]);
}

#[test]
fn a_move_with_no_frames_gives_way_to_the_next_that_matches() {
    let duel = Duel::far([Move { frames: Vec::new(), name: "empty".into(), ..punch("5A") }, punch("5A")]);
    assert_eq!(duel.play("1:A", 9).started(), ["5A"]);
}

#[test]
fn a_circle_of_next_moves_goes_round_once() {
    let back = Move { next: Some(MoveId(6)), ..follow_up("back", vec![pose(10)]) };
    let duel = Duel::far([back, Move { next: Some(FIRST), ..punch("5A") }]).play("1:A", 26);
    assert_eq!((duel.role(0), duel.play("", 27).role(0)), (None, Some(Role::Stand)));
}

fn wild(rng: &mut Rng) -> i32 {
    [0, 0, rng.i32(-90..90), rng.i32(-90..90), rng.i32(-900..900), rng.i32(..)][rng.usize(..6)]
}

fn wild_frame(rng: &mut Rng) -> Frame {
    let point = |rng: &mut Rng| Point::clamped(wild(rng), wild(rng));
    let boxes = |rng: &mut Rng| (0..rng.u8(..3)).map(|_| Rect::between(point(rng), point(rng))).collect();
    let ticks = |rng: &mut Rng| rng.bool().then(|| Ticks(rng.u16(..20)));
    let (impact, knocks_down) = (Velocity::new(wild(rng), wild(rng)), rng.bool());
    Frame {
        picture: rng.bool().then(|| PictureId(rng.u16(..2))),
        ticks: Ticks(rng.u16(..5)),
        turn: rng.u8(..9) == 0,
        speed_change: Velocity::new(wild(rng), wild(rng)),
        shift: point(rng),
        targets: boxes(rng),
        contact: [Contact::Attack, Contact::Block, Contact::Grab][rng.usize(..3)],
        boxes: boxes(rng),
        hit: Some(Hit { impact, knocks_down, hit_stun: ticks(rng), freeze: ticks(rng), ..Hit::default() }),
        cancel: rng.bool(),
        spawn: rng.bool().then(|| Spawn { projectile: MoveId(rng.u32(..16)), offset: point(rng) }),
        hold: rng.bool().then(|| point(rng)),
        ends_move: rng.u8(..9) == 0,
        ..Frame::default()
    }
}

fn wild_character(rng: &mut Rng) -> Character {
    let mut character = fighter([]);
    for id in rng.u32(..6)..14 {
        let input = ["5A", "2B", "236A", "66", "[4]6C", "5"][rng.usize(..6)].parse().unwrap();
        let trigger =
            if rng.bool() { Trigger::System(Role::ALL[rng.usize(..17)]) } else { Trigger::Player(vec![input]) };
        let repeat = [Repeat::Times(rng.u16(..4)), Repeat::WhileHeld, Repeat::UntilLanded][rng.usize(..3)];
        let found = Move {
            frames: (0..rng.u8(..4)).map(|_| wild_frame(rng)).collect(),
            environments: Environment::from_bits_truncate(rng.u8(..8)),
            looping: rng.bool().then(|| Loop { first: rng.usize(..4), last: rng.usize(..4), repeat }),
            next: rng.bool().then(|| MoveId(rng.u32(..16))),
            on_hit: rng.bool().then(|| MoveId(rng.u32(..16))),
            rank: Rank::ALL[rng.usize(..3)],
            lifetime: Ticks(rng.u16(..40)),
            damage: Damage::Pinned(wild(rng).unsigned_abs()),
            ..Move::new("Wild", trigger)
        };
        character.moves.set(MoveId(id), found);
    }
    let art_scale = Percent([100, 100, 0, 25, 300, u16::MAX][rng.usize(..6)]);
    let body_width = rng.bool().then(|| wild(rng) as u16);
    Character { gravity: Speed(wild(rng)), life: wild(rng).unsigned_abs(), art_scale, body_width, ..character }
}

#[test]
fn no_character_can_break_a_fight() {
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let cast: Vec<Character> = (0..3).map(|_| wild_character(&mut rng)).collect();
        let kits = Kit::for_all(&cast);
        let arena = if rng.bool() { Arena::flat(kits) } else { Arena::new(kits, rooftops()) };
        let mut bout = Bout::new(&arena, MatchSettings { ceremony: seed % 4 == 0, ..MatchSettings::default() });
        let mut cpus = [1, 2].map(|number| Cpu::new(number, Level::Expert, seed));
        for _ in 0..300 {
            let [second, third] = cpus.each_mut().map(|cpu| cpu.pad(&arena, &bout.round));
            bout.step(&arena, &[Pad::from_bits_truncate(rng.u16(..) & rng.u16(..)), second, third]);
            for (number, fighter) in bout.round.fighters.iter().enumerate() {
                assert!(fighter.body.position.y >= 0 && fighter.life <= arena.kits[number].life, "seed {seed}");
            }
        }
        Practice::new(arena, Some(MoveId(rng.u32(..16)))).step(Pad::A);
        if seed % 10 == 0 {
            balance::measure(&cast[..1], balance::Trial { matches: 0, ..Default::default() }, &Default::default());
        }
    }
}

/// Scenes, the preview, frame data and the CPUs all see a move through `Solo`.
#[test]
fn a_move_played_solo_is_the_same_on_every_tick_as_in_the_arena() {
    let (mut links, mut most_projectiles) = (0, 0);
    for seed in 0..200 {
        let mut character = wild_character(&mut Rng::with_seed(seed));
        // No file can hold a speed beyond the greatest, and adding brings one into range.
        for id in (0..16).map(MoveId) {
            for frame in character.moves.get_mut(id).into_iter().flat_map(|found| &mut found.frames) {
                frame.speed_change =
                    Velocity { x: frame.speed_change.x + Speed(0), y: frame.speed_change.y + Speed(0) };
            }
        }
        let boundless = Stage { half_width: 4_000_000, platforms: Vec::new() };
        let (moves, arena) = (&character.moves, Arena::new(Kit::for_all([&character]), boundless));
        let on_the_ground = moves.iter().filter(|(_, found)| !found.is_air_only());
        for index in on_the_ground.filter_map(|(id, _)| moves.playable(id)) {
            let (mut round, mut solo) = (Round::new(&arena), Solo::new(moves, index, rules::gravity(&character)));
            for tick in 0..100 {
                round.step_performing(&arena, &[], (tick == 0).then_some((FighterId(0), index)));
                let (is_playing, fighter) = (solo.step(moves, |_| {}), &round.fighters[0]);
                assert_eq!(is_playing, fighter.role.is_none(), "seed {seed}, {index:?}, tick {tick}");
                let [ours, theirs] = [&solo.projectiles, &round.projectiles]
                    .map(|all| all.iter().map(|flying| (flying.runner, flying.body)).collect::<Vec<_>>());
                assert_eq!(ours, theirs, "seed {seed}, {index:?}, tick {tick}");
                if is_playing {
                    assert_eq!((solo.runner, solo.body), (fighter.runner, fighter.body), "seed {seed}, tick {tick}");
                }
                links += u32::from(solo.runner.index != index);
                most_projectiles = most_projectiles.max(ours.len());
            }
        }
    }
    assert!(links > 0 && most_projectiles == rules::MAX_PROJECTILES, "{links} and {most_projectiles}");
}
