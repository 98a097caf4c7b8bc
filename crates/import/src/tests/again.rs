//! Importing into a character that already has moves.

use vscc_core::{Buttons, Environment, Frame, Input, Rect, Ticks, Trigger};
use vscc_project::Directory;

use super::*;
use crate::Use;

#[test]
fn the_same_art_again_changes_nothing_even_after_saving() {
    let folder = Folder::of_strips();
    folder.put("Hurt.png", &strip(poses(2)));
    let home = folder.0.path().join("Hero");
    Directory::create(&home, &folder.import()).unwrap();
    let saved = Directory::open(&home).unwrap().character;
    let mut again = saved.clone();
    let report = folder.import_into(&mut again);
    assert!(again == saved && !report.to_string().contains("kept"), "{report}");
}

#[test]
fn changed_art_updates_the_pictures_and_keeps_boxes_timing_and_inputs() {
    let folder = Folder::of_strips();
    let mut character = folder.import();
    let id = character.moves.named("Punch").unwrap().0;
    // As a text editor would, without marking the move as amended.
    let edited = character.moves.get_mut(id).unwrap();
    (edited.frames[1].boxes, edited.frames[0].ticks) = (vec![Rect::new(1, 2, 3, 4)], Ticks(17));
    edited.trigger = Trigger::Player(vec!["236Z".parse().unwrap()]);
    let (edited, count) = (edited.clone(), character.pictures.count());

    folder.put("Punch.png", &strip(punch(BLUE))).put("Walk.png", &strip([walk(RED), walk(BLUE)].concat()));
    folder.import_into(&mut character);
    assert_eq!(named(&character, "Punch"), &edited);
    assert!(shown(&character, &edited) == figures(&punch(BLUE)));
    assert_eq!((role(&character, Role::Walk).frames.len(), character.pictures.count()), (8, count + 4));
}

#[test]
fn twins_that_come_to_differ_each_get_their_own_picture() {
    let folder = Folder::of_strips();
    let with_first = |first: Bitmap| [vec![first], punch(RED)].concat();
    folder.put("Punch.png", &strip(with_first(poses(1).remove(0))));
    let mut character = folder.import();
    let id = character.moves.named("Punch").unwrap().0;
    character.amend(id, |edited| edited.frames[0].ticks = Ticks(9));
    let changed = with_first(fighter(RED, 0, 2, 33));
    folder.put("Punch.png", &strip(changed.clone())).import_into(&mut character);
    assert!(shown(&character, named(&character, "Punch")) == figures(&changed));
    assert!(shown(&character, role(&character, Role::Stand)) == figures(&poses(3)));
}

#[test]
fn a_picture_that_the_user_has_painted_is_kept() {
    let folder = Folder::of_strips();
    let mut character = folder.import();
    let id = named(&character, "Punch").frames[0].picture.unwrap();
    let painted = vscc_core::Contents::from_sprite(fighter(SKIN, 0, 1, 0).sprite(Key::None));
    character.pictures.get_mut(id).unwrap().contents = painted.clone();
    let report = folder.put("Punch.png", &strip(punch(BLUE))).import_into(&mut character);
    assert_eq!(character.pictures.get(id).unwrap().contents, painted);
    assert!(report.to_string().contains("punch-1.png: kept"), "{report}");
}

#[test]
fn the_users_own_moves_roles_and_buttons_are_never_taken() {
    let mut character = Folder::new().put("me.png", &fighter(BLUE, 5, 2, 0)).import();
    let frames = vec![Frame { boxes: vec![Rect::new(0, 0, 9, 9)], ..character.standing_frame().unwrap().clone() }];
    character
        .moves
        .add(Move { frames, ..Move::new("Punch", Trigger::Player(vec![Input::button(Buttons::B)])) })
        .unwrap();
    for id in character.moves.iter().map(|(id, _)| id).collect::<Vec<_>>() {
        character.moves.get_mut(id).unwrap().source = None;
    }
    let before = character.clone();
    Folder::of_strips().import_into(&mut character);
    assert!(before.moves.iter().all(|(id, own)| character.moves.get(id) == Some(own)));
    assert!(before.pictures.iter().all(|(id, own)| character.pictures.get(id) == Some(own)));
    assert_eq!((character.art_scale, character.gravity), (before.art_scale, before.gravity));
    assert_eq!(named(&character, "Punch 2").inputs(), [Input::button(Buttons::C)]);
    assert_eq!(named(&character, "Idle").role(), None);
}

#[test]
fn one_more_strip_takes_the_place_of_a_stand_in() {
    let folder = Folder::of_strips();
    let mut character = folder.import();
    let count = character.moves.len();
    folder.put("Death.png", &strip(fall()));
    let pack = Pack::read(&[folder.path().join("Death.png")], Cutting::default()).unwrap();
    pack.plan(0, None).apply(&mut character, &mut FreeNames::default()).unwrap();
    assert!(shown(&character, role(&character, Role::Knockdown)) == figures(&fall()));
    assert_eq!((role(&character, Role::Die).name.as_str(), character.moves.len()), ("Death", count));
}

#[test]
fn poses_that_the_user_grouped_stay_grouped() {
    let folder = Folder::new();
    folder.put("x.png", &grid(&[poses(4), walk(RED), punch(RED)], 0, 0, CLEAR));
    let (mut plan, mut character) = (folder.plan(), Character::blank("Hero"));
    plan.group(&[(1, 2), (1, 3)], Use::Attack(Environment::AIR));
    plan.apply(&mut character, &mut FreeNames::default()).unwrap();
    let grouped = named(&character, "Air Attack").clone();
    let pictures = shown(&character, &grouped);
    folder.import_into(&mut character);
    assert!(*named(&character, "Air Attack") == grouped && shown(&character, &grouped) == pictures);
}

#[test]
fn the_poses_that_are_chosen_for_a_role_get_its_name() {
    let walking = Use::Role(Role::Walk);
    let mut plan = Folder::of_strips().plan();
    let guessed = plan.animations.iter().position(|animation| animation.purpose == walking).unwrap();
    plan.animations[guessed].name = "Walk".into();
    let chosen = plan.group(&[(guessed, 0), (guessed, 1)], walking).unwrap();
    assert_eq!([guessed, chosen].map(|at| plan.animations[at].name.clone()), ["Spare", "Walk"]);
    let mut character = Character::blank("Hero");
    plan.apply(&mut character, &mut FreeNames::default()).unwrap();
    assert_eq!((&*role(&character, Role::Walk).name, role(&character, Role::Walk).frames.len()), ("Walk", 2));

    for (own, expected) in [("Poses 2", ["Walk", "Spare"]), ("Strut", ["Strut", "Walk"])] {
        let mut plan = plan.clone();
        plan.animations[guessed].name = own.into();
        plan.assign(guessed, walking);
        assert_eq!([guessed, chosen].map(|at| plan.animations[at].name.clone()), expected);
    }
}
