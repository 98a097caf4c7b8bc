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
    let (before, folder) = (character.clone(), Folder::of_strips());
    let plan = Plan { if_different: vscc_core::sources::IfDifferent::Add, ..folder.plan() };
    plan.apply(&mut character, &mut FreeNames::of(&before)).unwrap();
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

/// Gives each frame of a move ticks of its own, from 30.
fn retime(character: &mut Character, id: vscc_core::MoveId) {
    character.amend(id, |edited| (30..).zip(&mut edited.frames).for_each(|(ticks, frame)| frame.ticks = Ticks(ticks)));
}

#[test]
fn a_pose_inserted_into_a_nameless_sheet_moves_no_other_pose() {
    let folder = Folder::new();
    let mut character = folder.put("x.png", &grid(&[poses(4), walk(RED), punch(RED)], 0, 0, CLEAR)).import();
    let id = character.moves.named("Attack").unwrap().0;
    retime(&mut character, id);
    let before = character.moves.get(id).unwrap().clone();
    let pictures = shown(&character, &before);
    folder.put("x.png", &grid(&[poses(5), walk(RED), punch(RED)], 0, 0, CLEAR)).import_into(&mut character);
    let after = character.moves.get(id).unwrap();
    assert!(shown(&character, after) == pictures && after.frames == before.frames);
    assert!(shown(&character, role(&character, Role::Stand)) == figures(&poses(5)));
}

#[test]
fn a_pose_inserted_into_a_hit_leaves_it_one_hit_and_a_branch_on_its_frame() {
    let folder = Folder::of_strips();
    let mut character = folder.import();
    let id = character.moves.named("Punch").unwrap().0;
    character.amend(id, |edited| {
        edited.frames[2].boxes = edited.frames[1].boxes.clone();
        edited.branches.push(
            serde_json::from_str(r#"{ "first": 2, "last": 2, "when": "contact", "to": { "move": 0 } }"#).unwrap(),
        );
    });
    let mut longer = punch(RED);
    longer.insert(2, fighter(RED, 0, 14, 88));
    folder.put("Punch.png", &strip(longer)).import_into(&mut character);
    let runs: Vec<_> = named(&character, "Punch").hit_runs().map(|run| (run.start, run.end)).collect();
    assert_eq!(runs, [(1, 4)]);
    let branch = &named(&character, "Punch").branches[0];
    assert_eq!((branch.first, branch.last), (3, Some(3)));
}

#[test]
fn a_walk_that_loses_its_first_pose_still_moves_and_loops() {
    let folder = Folder::of_strips();
    let mut character = folder.import();
    let id = character.moves.with_role(Role::Walk).unwrap().0;
    retime(&mut character, id);
    let speed = role(&character, Role::Walk).frames[0].speed_change;
    folder.put("Walk.png", &strip(walk(RED)[1..].to_vec())).import_into(&mut character);
    let after = role(&character, Role::Walk);
    assert_eq!((after.frames[0].ticks, after.frames[0].speed_change), (Ticks(31), speed));
    assert_eq!(after.looping.map(|looping| (looping.first, looping.last)), Some((0, 2)));
}

#[test]
fn a_renamed_strip_is_still_its_move_and_choosing_its_use_brings_a_deleted_one_back() {
    let folder = Folder::of_strips();
    let mut character = folder.import();
    let id = character.moves.named("Punch").unwrap().0;
    retime(&mut character, id);
    let before = character.moves.clone();
    std::fs::rename(folder.path().join("Punch.png"), folder.path().join("Jab.png")).unwrap();
    folder.import_into(&mut character);
    assert!(character.moves == before);

    character.moves.remove(id);
    folder.import_into(&mut character);
    assert!(character.moves.named("Jab").is_none());
    let mut plan = folder.plan();
    plan.assign(plan.animations.iter().position(|it| it.name == "Jab").unwrap(), Use::Attack(Environment::STAND));
    plan.apply(&mut character, &mut FreeNames::default()).unwrap();
    assert!(shown(&character, named(&character, "Jab")) == figures(&punch(RED)));
}

#[test]
fn an_edited_move_keeps_its_poses_when_a_sheet_is_divided_differently() {
    let folder = Folder::new();
    let mut character = folder.put("x.png", &grid(&[poses(4), walk(RED), punch(RED)], 0, 0, CLEAR)).import();
    let id = character.moves.with_role(Role::Walk).unwrap().0;
    retime(&mut character, id);
    let before = role(&character, Role::Walk).clone();
    let mut plan = folder.plan();
    let at = plan.animations.iter().position(|it| it.purpose == Use::Role(Role::Walk)).unwrap();
    let first = plan.animations[at].frames.remove(0);
    let other = std::mem::replace(plan.animations[0].frames.last_mut().unwrap(), first);
    plan.animations[at].frames.insert(0, other);
    plan.apply(&mut character, &mut FreeNames::default()).unwrap();
    assert_eq!(role(&character, Role::Walk), &before);
}
