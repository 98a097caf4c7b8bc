//! Packs that were put together by hand, with the slips that come of it.

use vscc_core::Environment;

use super::*;
use crate::{Pose, Use};

fn doubled(frames: Vec<Bitmap>) -> Vec<Bitmap> {
    frames.iter().map(|it| Pose::new(it.sprite(Key::None), true).resized(2.0).sprite.to_bitmap()).collect()
}

/// On a canvas that is `extra` pixels higher, and `down` pixels down it.
fn shifted(frame: &Bitmap, extra: u16, down: u16) -> Bitmap {
    Paper::new(CELL.0, CELL.1 + extra, CLEAR).paste(frame, 0, down).bitmap()
}

/// How far each frame's lowest target is above the floor.
fn lifts(of: &Move) -> Vec<i16> {
    of.frames.iter().map(|frame| frame.targets.iter().map(|target| target.bottom).min().unwrap()).collect()
}

fn purpose(plan: &Plan, name: &str) -> Use {
    plan.animations.iter().find(|animation| animation.name == name).unwrap().purpose
}

#[test]
fn a_move_at_twice_the_size_is_brought_to_the_size_of_the_stand_with_a_warning() {
    let folder = Folder::of_strips();
    folder.put("Walk.png", &strip(doubled(walk(RED))));
    let character = folder.import();
    assert_eq!(shown(&character, role(&character, Role::Walk)), figures(&walk(RED)));
    assert!(folder.plan().doubts()[0].text.contains("resized"));
}

#[test]
fn poses_that_touch_are_parted() {
    let pose = |mark| {
        let mut paper = Paper::new(CELL.0, CELL.1, CLEAR);
        paper.paste(&fighter(RED, 0, 2, mark), 0, 0).block([23, 11, 2, 2], BLUE).block([21, 9, 2, 2], SKIN);
        paper.bitmap()
    };
    let mut sheet = Paper::new(150, 90, CLEAR);
    for (mark, left) in (0..).zip([0, 23, 61, 88]) {
        sheet.paste(&pose(mark), left, 0).paste(&pose(mark + 4), left, 37);
    }
    assert_eq!(Folder::new().put("Idle.png", &sheet.bitmap()).plan().animations[0].frames.len(), 8);
}

#[test]
fn a_kick_does_not_sink_into_the_floor_and_a_jump_does_not_float() {
    let kick: Vec<Bitmap> = punch(RED).iter().zip([0, 12, 0]).map(|(pose, down)| shifted(pose, 20, down)).collect();
    let character = Folder::of_strips().put("Kick.png", &strip(kick)).import();
    assert!(lifts(named(&character, "Kick")).iter().all(|lift| lift.abs() <= 1));

    let low = |frames: Vec<Bitmap>| strip(frames.iter().map(|pose| shifted(pose, 40, 40)).collect());
    let jump = walk(RED).iter().zip([30, 10, 0, 20]).map(|(pose, down)| shifted(pose, 40, down)).collect();
    let character = Folder::new().put("Idle.png", &low(poses(3))).put("Jump.png", &strip(jump)).import();
    assert!(lifts(role(&character, Role::Jump)).iter().all(|&lift| lift <= 13));
}

#[test]
fn numbered_frames_that_go_on_in_a_mirror_keep_one_side() {
    let both = [punch(RED), punch(RED).into_iter().map(Bitmap::mirrored).collect()].concat();
    let plan = Folder::of_strips().frames("Kick#.png", &both).plan();
    assert_eq!(plan.animations.iter().find(|it| it.name == "Kick").unwrap().frames.len(), 3);
}

#[test]
fn the_poses_overrule_a_name_that_may_mean_two_things() {
    let folder = Folder::of_strips();
    folder.put("Low Kick.png", &strip(punch(RED))).put("Fall.png", &strip([fall(), poses(1)].concat()));
    let plan = folder.plan();
    assert_eq!(purpose(&plan, "Low Kick"), Use::Attack(Environment::STAND));
    assert_eq!(purpose(&plan, "Fall"), Use::Role(Role::Knockdown));
}

#[test]
fn a_player_and_an_enemy_are_not_mixed_and_a_side_is_no_name() {
    let folder = Folder::new();
    folder.put("playerAttack.png", &strip(punch(RED))).put("playerWalk.png", &strip(walk(RED)));
    folder.put("enemyKick.png", &strip(punch(BLUE)));
    assert_eq!(folder.plan().animations.len(), 2);
    assert_eq!(Folder::new().put("ann/left/Idle.png", &strip(poses(3))).plan().name, "Ann");
}

#[test]
fn the_same_poses_in_other_colours_are_not_another_character() {
    let rows = |shirt| [[walk(shirt), walk(shirt)].concat(), [punch(shirt), punch(shirt)].concat()];
    let sheet = grid(&[rows(RED), rows(BLUE)].concat(), 0, 0, CLEAR);
    assert_eq!(Folder::new().put("x.png", &sheet).pack().characters.len(), 1);
}

#[test]
fn a_whole_sheet_in_other_colours_is_no_move_whatever_its_name() {
    let folder = Folder::of_strips();
    folder.put("Idle.png", &strip(poses(3))).put("Mort.png", &strip([poses(3), walk(RED), punch(RED)].concat()));
    assert_eq!(purpose(&folder.plan(), "Mort"), Use::Spare);
}

#[test]
fn a_dash_is_the_walk_of_a_pack_that_has_none() {
    let plan = Folder::new().put("Idle.png", &strip(poses(3))).put("Dash.png", &strip(walk(RED))).plan();
    assert_eq!(purpose(&plan, "Dash"), Use::Role(Role::Walk));
}

#[test]
fn most_of_a_fighter_with_no_stand_is_warned_of_and_a_few_more_moves_are_not() {
    let folder = Folder::new();
    assert_eq!(folder.put("Punch.png", &strip(punch(RED))).put("Win.png", &strip(poses(3))).plan().doubts(), []);
    folder.put("Jump.png", &strip(walk(RED))).put("Death.png", &strip(fall()));
    assert!(folder.plan().doubts()[0].text.contains("No stand"));
}
