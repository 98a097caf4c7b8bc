//! Fighters that go beyond the sample, or fall short of it.

use std::path::{Path, PathBuf};

use vscc_core::*;

/// With only the five required moves, one frame each.
pub fn bare() -> Character {
    let mut character = Character { documents: Vec::new(), ..vscc_sample::fighter() };
    let ids: Vec<MoveId> = character.moves.iter().map(|(id, _)| id).collect();
    for id in ids {
        match character.moves.get_mut(id).filter(|found| found.role().is_some_and(Role::is_required)) {
            Some(required) => (required.looping, required.frames) = (None, required.frames[..1].to_vec()),
            None => _ = character.moves.remove(id),
        }
    }
    character.portrait = None;
    character
}

/// The sample's roles, with a move for each thing in the model that the sample's attacks do not do.
pub fn acrobat() -> Character {
    let mut character = unarmed();
    let rest = Frame { ticks: Ticks(4), sound: None, ..character.standing_frame().unwrap().clone() };
    let plain = || rest.clone();
    let moving = |x, y| Frame { speed_change: Velocity::new(x, y), ..plain() };
    let soft = Hit { impact: Velocity::new(64, 0), ..Hit::default() };
    let striking = || Frame { boxes: vec![Rect::new(0, 20, 110, 80)], hit: Some(soft), ..plain() };
    let looped = |first, last, repeat| Some(Loop { first, last, repeat });
    let new = |name: &str, input: &str, frames: &[Frame]| Move {
        frames: frames.to_vec(),
        damage: Damage::Pinned(90),
        ..Move::new(name, Trigger::Player(input.parse().into_iter().collect()))
    };
    let follow_up = |name: &str, frames: &[Frame]| Move { damage: Damage::Adjusted(0), ..new(name, "", frames) };
    let mut add = |added: Move| character.moves.add(added).unwrap();

    add(Move {
        looping: looped(1, 2, Repeat::Times(3)),
        ..new("Counted", "5A", &[plain(), striking(), moving(90, 0)])
    });
    add(Move { looping: looped(1, 1, Repeat::Times(3)), ..new("One long hit", "6A", &[plain(), striking(), plain()]) });
    add(Move { looping: looped(0, 1, Repeat::WhileHeld), ..new("Held", "5B", &[moving(40, 0), plain(), striking()]) });
    add(Move { friction: Friction(38), ..new("Slide", "3B", &[moving(1900, 0), striking(), plain(), plain()]) });
    let long = Frame { ticks: Ticks(70), ..plain() };
    add(Move { friction: Friction(5), ..new("Glide", "66", &[moving(700, 0), long]) });
    let turning = Frame { turn: true, shift: Point::new(9, 0), ..moving(100, 0) };
    add(new("Turn", "44", &[moving(-500, 0), turning.clone(), turning, plain()]));
    let ending = Frame { ends_move: true, ..striking() };
    add(new("Cut short", "5A+B", &[moving(200, 0), ending, moving(3000, 0)]));
    let hop = [moving(300, 900), striking(), plain(), plain(), plain(), moving(0, 500), plain(), plain(), plain()];
    add(Move { friction: Friction(64), ..new("Two hops", "[4]6C", &hop) });
    add(new("Ends aloft", "[2]8C", &[moving(100, 2200), striking()]));
    add(new(
        "Teleport",
        "22C",
        &[Frame { shift: Point::new(10, 30), ..plain() }, striking(), plain(), plain(), plain()],
    ));
    let either = Environment::STAND | Environment::AIR;
    add(Move {
        environments: either,
        ..new("Anywhere", "5C", &[moving(120, 300), striking(), plain(), plain(), plain()])
    });
    let dive = [Frame { zero_x: true, zero_y: true, ..moving(500, -900) }, striking(), moving(-200, 0)];
    add(Move {
        environments: Environment::AIR,
        looping: looped(1, 1, Repeat::UntilLanded),
        ..new("Dive", "2X", &dive)
    });

    let coming_down = Move { looping: looped(0, 0, Repeat::UntilLanded), ..follow_up("Come down", &[plain()]) };
    let next = Some(add(coming_down));
    let next = Some(add(Move { next, ..follow_up("Second part", &[plain(), striking(), moving(0, 1200)]) }));
    add(Move { next, ..new("Two parts", "214X", &[moving(150, 0), striking()]) });
    let on_hit = Some(add(follow_up("Finisher", &[plain(), striking()])));
    add(Move { on_hit, ..new("Opener", "5X", &[plain(), striking(), plain()]) });

    let flying = Frame { boxes: vec![Rect::new(-15, -15, 15, 15)], targets: vec![], hit: Some(soft), ..moving(300, 0) };
    let burst = Some(add(follow_up("Burst", &[Frame { targets: vec![], ..plain() }])));
    let frames = [flying.clone(), Frame { boxes: vec![], ..flying.clone() }, flying.clone()];
    let projectile = add(Move { on_hit: burst, lifetime: Ticks(50), ..follow_up("Quickening shot", &frames) });
    let spawning = |projectile| Frame { spawn: Some(Spawn { projectile, offset: Point::new(20, 50) }), ..plain() };
    add(new("Shoot a helper", "236Y", &[plain(), spawning(projectile), plain()]));
    let projectile = add(Move { on_hit: burst, lifetime: Ticks(50), ..follow_up("Bursting shot", &[flying]) });
    add(new("Shoot straight", "214Y", &[plain(), spawning(projectile), plain()]));

    let grab = Frame { contact: Contact::Grab, hit: Some(Hit { knocks_down: true, ..soft }), ..striking() };
    let holding = |frame: Frame| Frame { hold: Some(Point::new(40, 10)), ..frame };
    add(new("Grab and knee", "5Z", &[plain(), grab.clone(), holding(plain()), holding(striking()), plain()]));
    add(new("Hold to the end", "4Z", &[grab, holding(plain())]));
    let parry = Frame { contact: Contact::Block, boxes: vec![Rect::new(0, 0, 40, 90)], ..plain() };
    add(new("Parry", "1Y", &[plain(), parry, plain()]));
    character
}

/// The sample's roles, with `count` moves of random frames, loops and links. The first 36 have inputs of their own.
pub fn random(seed: u64, count: u32) -> Character {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut character = unarmed();
    let rest = character.standing_frame().unwrap().clone();
    let first = character.moves.iter().next_back().unwrap().0.0 + 1;
    for number in 0..count {
        let link = |rng: &mut fastrand::Rng| (rng.u8(..4) == 0).then(|| MoveId(first + rng.u32(..count)));
        let frames: Vec<Frame> = (0..rng.usize(1..6))
            .map(|_| {
                let mut rarely = |one_in: u8| rng.u8(..one_in) == 0;
                let [zero_x, zero_y, new_hit, cancel, rises, strikes] = [(); 6].map(|()| rarely(4));
                let [turn, ends_move, shifts, spawns, holds] = [(); 5].map(|()| rarely(12));
                Frame {
                    ticks: Ticks(rng.u16(1..6)),
                    speed_change: Velocity::new(rng.i32(-200..200), if rises { rng.i32(-600..1000) } else { 0 }),
                    shift: if shifts { Point::new(rng.i16(-9..9), rng.i16(-9..20)) } else { Point::default() },
                    contact: [Contact::Attack, Contact::Attack, Contact::Block, Contact::Grab][rng.usize(..4)],
                    boxes: if strikes { vec![Rect::new(0, 20, 60, 80)] } else { vec![] },
                    spawn: link(&mut rng)
                        .filter(|_| spawns)
                        .map(|projectile| Spawn { projectile, offset: Point::new(9, 400) }),
                    hold: holds.then_some(Point::new(30, 0)),
                    zero_x,
                    zero_y,
                    new_hit,
                    cancel,
                    turn,
                    ends_move,
                    ..rest.clone()
                }
            })
            .collect();
        let last = rng.usize(..frames.len());
        let repeat = [Repeat::Times(rng.u16(1..4)), Repeat::WhileHeld, Repeat::UntilLanded][rng.usize(..3)];
        let stick = ["5", "2", "6", "4", "236", "214"].get(number as usize / 6);
        let input = stick.map(|stick| format!("{stick}{}", &"ABCXYZ"[number as usize % 6..][..1]).parse().unwrap());
        let made = Move {
            looping: rng.bool().then(|| Loop { first: rng.usize(..=last), last, repeat }),
            environments: [Environment::STAND, Environment::AIR, Environment::all()][rng.usize(..3)],
            friction: Friction(if rng.bool() { 0 } else { rng.u8(..) }),
            next: link(&mut rng),
            on_hit: link(&mut rng),
            rank: Rank::ALL[rng.usize(..3)],
            lifetime: Ticks(20),
            frames,
            ..Move::new(format!("Move {number}"), Trigger::Player(input.into_iter().collect()))
        };
        character.moves.set(MoveId(first + number), made);
    }
    character
}

/// As `random`, with branches, defences and weightless frames.
pub fn random_modern(seed: u64, count: u32) -> Character {
    let (mut character, mut rng) = (random(seed, count), fastrand::Rng::with_seed(!seed));
    let ids: Vec<MoveId> = character.moves.iter().filter(|(_, it)| it.role().is_none()).map(|(id, _)| id).collect();
    (character.throw_break, character.scaling, character.air_jumps) = (Ticks(6), Percent(10), 1);
    for &id in &ids {
        let made = character.moves.get_mut(id).unwrap();
        for frame in &mut made.frames {
            [frame.dodges_strikes, frame.after_images] = [(); 2].map(|()| rng.u8(..4) == 0);
            // A weightless frame in a loop that waits for the ground would never end.
            frame.weightless = made.looping.is_none() && rng.u8(..4) == 0;
            frame.armour = u8::from(rng.u8(..8) == 0);
            frame.super_freeze = Ticks(if rng.u8(..20) == 0 { 3 } else { 0 });
        }
        for _ in 0..rng.u8(..3) {
            // Only forward, as a round of automatic branches would never end either.
            let later =
                rng.choice(&ids).filter(|&&to| to > id).map_or(Destination::Control, |&to| Destination::Move(to));
            let moments = [When::Always, When::Missed, When::Hit, When::Landed, When::Released, When::Ended];
            let first = rng.u32(..made.frames.len() as u32);
            let last = rng.bool().then(|| first + rng.u32(..3));
            let (when, automatic) = (rng.choice(moments).unwrap(), rng.u8(..4) > 0);
            made.branches.push(Branch { first, last, when, automatic, ..Branch::to(later) });
        }
    }
    character
}

/// The sample's roles, with a short move for each input. One whose motion ends in two buttons costs meter.
pub fn with_inputs(inputs: impl IntoIterator<Item = impl AsRef<str>>) -> Character {
    let mut character = unarmed();
    let rest = Frame { ticks: Ticks(8), sound: None, ..character.standing_frame().unwrap().clone() };
    let striking = Frame { boxes: vec![Rect::new(0, 20, 60, 80)], ..rest.clone() };
    for name in inputs {
        let input: Input = name.as_ref().parse().unwrap();
        let meter_cost = if input.is_motion() && input.buttons.bits().count_ones() > 1 { 500 } else { 0 };
        let (frames, trigger) = (vec![rest.clone(), striking.clone()], Trigger::Player(vec![input]));
        let made = Move { frames, meter_cost, environments: Environment::all(), ..Move::new(name.as_ref(), trigger) };
        character.moves.add(made).unwrap();
    }
    character
}

/// With 162 different motions.
pub fn crowded() -> Character {
    let sticks = (0..162).map(|number| format!("{}{}{}", [2, 4, 6][number % 3], number / 3 % 6 + 1, number / 18 + 1));
    with_inputs(sticks.zip("ABCXYZ".chars().cycle()).map(|(stick, button)| format!("{stick}{button}")))
}

pub fn unarmed() -> Character {
    let mut character = Character { documents: Vec::new(), ..vscc_sample::fighter() };
    let attacks = character.moves.iter().filter(|(_, found)| found.role().is_none()).map(|(id, _)| id);
    for id in attacks.collect::<Vec<_>>() {
        character.moves.remove(id);
    }
    character
}

fn shared(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data").join(path)
}

pub fn imported(pack: &str) -> Character {
    let mut character = Character::blank(pack);
    let pack = vscc_import::Pack::read(&[shared("fighters").join(pack)], Default::default()).unwrap();
    pack.plan(0, None).apply(&mut character, &mut Default::default()).unwrap();
    character
}

pub fn converted(name: &str) -> Character {
    let mut character = Character::blank(name);
    let def = crate::definition_among(&[shared("mugen").join(name)]).unwrap().unwrap();
    crate::convert(&mut character, &def, Default::default(), Default::default(), &Progress::default()).unwrap();
    character
}
