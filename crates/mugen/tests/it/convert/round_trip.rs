//! Export followed by convert.

use vscc_core::karma::Scorer;
use vscc_core::names::{FreeNames, digest};
use vscc_core::recolour::Recolours;
use vscc_core::runner::MoveSet;
use vscc_core::{Character, Contact, Frame, Loop, Move, MoveId, Progress, Rect, Repeat, Role, play, priority, rules};
use vscc_mugen::export::{Extras, export};

pub fn there_and_back(character: &Character) -> Character {
    let out = tempfile::tempdir().unwrap();
    export(character, &out.path().join("trip"), &Extras::default(), &Progress::default()).unwrap();
    let mut back = Character::blank("Blank");
    let def = out.path().join("trip/trip.def");
    vscc_mugen::convert(&mut back, &def, Default::default(), FreeNames::default(), &Progress::default()).unwrap();
    assert_eq!(vscc_core::check::check(&back), []);
    back
}

/// Where its pixels lie, and their colours.
fn look(character: &Character, frame: &Frame) -> Option<(Rect, bool, u64)> {
    let picture = character.pictures.get(frame.picture?)?;
    let sprite = picture.sprite().unwrap();
    let pixel = |&index: &u8| if index == 0 { [0; 4] } else { sprite.colours[usize::from(index)].opaque() };
    let pixels: Vec<u8> = sprite.pixels.iter().flat_map(pixel).collect();
    Some((frame.place(picture.bounds(&sprite)), frame.flip, digest(&pixels)))
}

/// Each tick of a move and of those that follow it: what shows, the boxes, and where the fighter is.
fn ticks(character: &Character, id: MoveId, flies: bool) -> Vec<(String, (i32, i32))> {
    let index = character.moves.index_of(id).unwrap();
    let poses: Vec<_> = if flies {
        let chain = [index].into_iter().chain(character.moves.followers(index));
        chain.flat_map(|index| play::as_projectile(character.moves.at(index)).take(30)).collect()
    } else {
        play::with_links(&character.moves, index, character.gravity).collect()
    };
    let describe = |pose: play::Pose<'_>| {
        let frame = pose.frame;
        // The engines' projectiles need target boxes to clash.
        let targets = if flies { &[][..] } else { &frame.targets };
        let boxes = [Contact::Attack, Contact::Block, Contact::Grab].map(|contact| frame.boxes_of(contact));
        let spawn = frame.spawn.filter(|_| pose.playhead.is_entering()).map(|spawn| spawn.offset);
        (format!("{:?}", (look(character, frame), targets, boxes, frame.hold, spawn)), pose.body.position.pixels())
    };
    poses.into_iter().map(describe).collect()
}

#[track_caller]
fn assert_plays_alike((old, old_id): (&Character, MoveId), (new, new_id): (&Character, MoveId), flies: bool) {
    let (before, after) = (old.moves.get(old_id).unwrap(), new.moves.get(new_id).unwrap());
    let (wanted, got) = (ticks(old, old_id, flies), ticks(new, new_id, flies));
    for (tick, ((shown, place), (shown_now, place_now))) in wanted.iter().zip(&got).enumerate() {
        assert_eq!(shown, shown_now, "{}, tick {tick}\n{after:?}", before.name);
        assert!(
            place.0.abs_diff(place_now.0).max(place.1.abs_diff(place_now.1)) <= 2,
            "{}, tick {tick}: {place:?} {place_now:?}\n{after:?}",
            before.name
        );
    }
    assert_eq!(wanted.len(), got.len(), "{}\n{after:?}", before.name);
    assert_eq!(before.on_hit.is_some(), after.on_hit.is_some(), "{}", before.name);
    let spawned = |found: &Move| found.frames.iter().find_map(|frame| Some(frame.spawn?.projectile));
    let answer = |found: &Move| found.branches.iter().find(|it| it.when == vscc_core::When::Defended)?.one_move();
    assert_eq!(answer(before).is_some(), answer(after).is_some(), "{}", before.name);
    let followers = [(before.on_hit.zip(after.on_hit), false), (answer(before).zip(answer(after)), false)];
    for (links, flies) in followers.into_iter().chain([(spawned(before).zip(spawned(after)), true)]) {
        links.into_iter().for_each(|(old_id, new_id)| assert_plays_alike((old, old_id), (new, new_id), flies));
    }
}

#[track_caller]
pub fn assert_keeps_its_moves(old: &Character, new: &Character) {
    let started =
        |character: &Character| character.moves.iter().filter(|(_, found)| !found.inputs().is_empty()).count();
    assert_eq!(started(old), started(new), "{:?}", super::fixture::move_list(new));
    for (old_id, before) in old.moves.iter().filter(|(_, found)| !found.inputs().is_empty()) {
        let (new_id, after) = new.moves.named(&before.name).unwrap_or_else(|| panic!("{} is gone", before.name));
        let inputs = |found: &Move| {
            let mut all: Vec<_> = found
                .inputs()
                .iter()
                .map(|input| (input.to_string(), priority::stances(found, input).bits()))
                .collect();
            all.sort();
            all
        };
        assert_eq!((inputs(before), before.meter_cost), (inputs(after), after.meter_cost), "{}", before.name);
        let damage = |character, id| Scorer::default().score(character, id).unwrap().damage;
        assert_eq!(damage(old, old_id), damage(new, new_id), "{}", before.name);
        assert_plays_alike((old, old_id), (new, new_id), false);
    }
}

#[test]
fn the_sample_keeps_its_pictures_timing_boxes_inputs_and_damage() {
    let old = vscc_sample::fighter();
    let new = there_and_back(&old);
    assert_keeps_its_moves(&old, &new);
    assert_eq!(
        (&old.name, old.life, old.gravity, rules::Gait::of(&old)),
        (&new.name, new.life, new.gravity, rules::Gait::of(&new))
    );
    for role in Role::ALL {
        let shown = |character: &Character| {
            let frames = &character.moves.with_role(role).unwrap().1.frames;
            let mut looks: Vec<_> = frames.iter().map(|frame| look(character, frame)).collect();
            looks.dedup();
            looks
        };
        assert_eq!(shown(&old), shown(&new), "{role:?}");
    }
    let colours = &old.pictures.get(old.standing_frame().unwrap().picture.unwrap()).unwrap().sprite().unwrap().colours;
    for option in 0..vscc_core::PALETTE_OPTIONS {
        assert_eq!(Recolours::of(&old).palette(option, colours), Recolours::of(&new).palette(option, colours));
    }
}

#[test]
fn loops_charges_chords_and_follow_ups_come_back() {
    let mut old = vscc_sample::fighter();
    let (_, kick) = old.moves.named(vscc_sample::SHOWCASE_MOVE).unwrap();
    let (kick, striking) = (kick.clone(), kick.hit_runs().next().unwrap());
    let variant = |name: &str, input: &str| {
        let inputs = input.split_whitespace().map(|input| input.parse().unwrap()).collect();
        Move { name: name.to_owned(), trigger: vscc_core::Trigger::Player(inputs), ..kick.clone() }
    };
    let looping = |repeat| Some(Loop { first: striking.start - 1, last: striking.end, repeat });
    let follow_up = old.moves.add(variant("After", "")).unwrap();
    let variants = [
        Move { looping: looping(Repeat::Times(3)), ..variant("Flurry", "[4]6B") },
        Move { looping: looping(Repeat::WhileHeld), ..variant("Held", "412B 6C") },
        variant("Centred", "256Y [1]Y 6321478963214789A+B+C+X+Y+Z"),
        Move { next: Some(follow_up), ..variant("Double", "5A+B") },
        Move { on_hit: Some(follow_up), ..variant("Confirm", "3X") },
    ];
    variants.into_iter().for_each(|added| drop(old.moves.add(added)));
    let new = there_and_back(&old);
    assert_keeps_its_moves(&old, &new);
    for name in ["Flurry", "Held"] {
        let repeat = |character: &Character| character.moves.named(name).unwrap().1.looping.map(|own| own.repeat);
        assert_eq!(repeat(&old), repeat(&new), "{name}");
    }
}
