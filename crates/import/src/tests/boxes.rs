use vscc_core::{Contact, Frame, Hit, Rect};

use super::*;
use crate::{auto_box_frame, auto_box_move};

fn covers(boxes: &[Rect], x: i16, y: i16) -> bool {
    boxes.iter().any(|part| (part.left..part.right).contains(&x) && (part.bottom..part.top).contains(&y))
}

#[test]
fn the_outstretched_arm_strikes_and_the_body_is_the_target() {
    let character = Folder::of_strips().import();
    let frames = &named(&character, "Punch").frames;
    assert_eq!(frames.iter().map(Frame::strikes).collect::<Vec<_>>(), [false, true, false]);
    assert!(covers(&frames[1].boxes, 24, 24) && !covers(&frames[1].boxes, 0, 24) && !covers(&frames[1].boxes, 24, 10));
    assert!([2, 20, 33].iter().all(|&y| covers(&frames[1].targets, 0, y)) && !covers(&frames[1].targets, 20, 5));
}

#[test]
fn boxes_hold_still_while_the_pose_nearly_does() {
    let breathing = (0..4).map(|mark| fighter(RED, 0, 1 + mark % 2, mark)).collect();
    let character = Folder::new().put("idle.png", &strip(breathing)).import();
    let frames = &role(&character, Role::Stand).frames;
    assert!(frames.len() == 4 && frames.iter().all(|frame| frame.targets == frames[0].targets));
}

#[test]
fn a_smear_hits_but_cannot_be_hit() {
    let smear = Paper::new(CELL.0, CELL.1, CLEAR)
        .paste(&fighter(RED, 0, 4, 0), 0, 0)
        .block([36, 8, 20, 34], Rgb(0, 255, 255))
        .bitmap();
    let character =
        Folder::of_strips().put("Slash.png", &strip(vec![poses(1).remove(0), smear, poses(2).remove(1)])).import();
    let frame = &named(&character, "Slash").frames[1];
    assert!(covers(&frame.boxes, 25, 20) && !covers(&frame.targets, 25, 20));
}

#[test]
fn a_smear_strikes_though_the_follow_through_reaches_as_far_and_is_held() {
    let with = |area, colour| Paper::new(CELL.0, CELL.1, CLEAR).paste(&poses(1)[0], 0, 0).block(area, colour).bitmap();
    let (smear, blade) = (with([32, 8, 24, 34], Rgb(0, 255, 255)), |length| with([32, 30, length, 2], DARK));
    let swing = vec![poses(2).remove(1), smear, blade(24), blade(23), poses(3).remove(2)];
    assert!(named(&Folder::of_strips().put("Slash.png", &strip(swing)).import(), "Slash").frames[1].strikes());
}

#[test]
fn a_block_gets_a_box_in_front() {
    let character = Folder::of_strips().put("Defend.png", &fighter(RED, 1, 3, 0)).import();
    let shield = role(&character, Role::Block).frames[0].boxes_of(Contact::Block);
    assert!(covers(shield, 6, 20) && !covers(shield, -5, 20));
}

#[test]
fn auto_box_redraws_a_move_and_keeps_what_its_hit_does() {
    let mut character = Folder::of_strips().import();
    let (id, imported) = character.moves.named("Punch").map(|(id, found)| (id, found.clone())).unwrap();
    let hit = Hit { knocks_down: true, ..Hit::default() };
    character.amend(id, |edited| {
        edited.frames.iter_mut().for_each(|frame| (frame.targets, frame.boxes, frame.hit) = Default::default());
        (edited.frames[2].boxes, edited.frames[2].hit) = (vec![Rect::new(0, 0, 1, 1)], Some(hit));
    });
    assert!(auto_box_move(&mut character, id));
    let boxed = character.moves.get(id).unwrap();
    assert!(
        boxed
            .frames
            .iter()
            .zip(&imported.frames)
            .all(|(new, old)| (&new.targets, &new.boxes) == (&old.targets, &old.boxes))
    );
    assert_eq!(boxed.hit_of(1), hit);
}

#[test]
fn auto_box_on_a_frame_touches_no_other_and_follows_its_offset() {
    let mut character = Folder::of_strips().import();
    let (id, before) = character.moves.named("Punch").map(|(id, found)| (id, found.clone())).unwrap();
    character.amend(id, |edited| edited.frames[1].offset.x = 40);
    assert!(auto_box_frame(&mut character, id, 1) && !auto_box_frame(&mut character, id, 9));
    let after = &character.moves.get(id).unwrap().frames;
    assert!(covers(&after[1].targets, 40, 20) && covers(&after[1].boxes, 64, 24));
    assert_eq!((&after[0], &after[2]), (&before.frames[0], &before.frames[2]));
    assert!(!auto_box_move(&mut Character::blank("Nobody"), vscc_core::MoveId(0)));
}
