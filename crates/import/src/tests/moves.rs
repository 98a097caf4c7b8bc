//! Moves that a player would believe.

use vscc_core::karma::Scorer;
use vscc_core::step::Facing;
use vscc_core::timing::FrameData;
use vscc_core::{Destination, Rank, Rect, Ticks};

use super::*;
use crate::Area;
use crate::pose::Marks;

#[test]
fn a_jab_is_quick_weak_and_safe_however_slowly_it_is_drawn() {
    let folder = Folder::of_strips();
    let blow = (80..).zip([1, 18, 2]).map(|(mark, reach)| fighter(RED, 0, reach, mark)).collect();
    let (mut plan, mut character) = (folder.put("Jab.png", &strip(blow)).plan(), Character::blank("Hero"));
    plan.animations.iter_mut().flat_map(|it| &mut it.frames).for_each(|frame| frame.ticks = Some(Ticks(12)));
    plan.apply(&mut character, &mut FreeNames::default()).unwrap();
    let [jab, punch] = ["Jab", "Punch"].map(|name| character.moves.named(name).unwrap().0);
    let data = FrameData::of(&character, jab);
    assert!(data.startup <= 5 && data.on_block >= Some(-2), "{data:?}");
    let damage = |id| Scorer::default().score(&character, id).unwrap().damage;
    assert!(damage(jab) < damage(punch));
}

#[test]
fn a_kick_hits_with_the_leg_though_an_arm_goes_farther() {
    let kicking =
        Paper::new(CELL.0, CELL.1, CLEAR).paste(&fighter(RED, 0, 2, 81), 0, 0).block([32, 32, 16, 5], DARK).bitmap();
    let art = vec![fighter(RED, 0, 1, 80), fighter(RED, 0, 24, 80), kicking, fighter(RED, 0, 2, 82)];
    let character = Folder::of_strips().put("Kick.png", &strip(art)).import();
    let frames = &named(&character, "Kick").frames;
    assert!(!frames[1].strikes() && frames[2].boxes[0].top <= 16, "{:?}", frames[2].boxes);
}

#[test]
fn a_made_up_uppercut_strikes_with_what_is_drawn() {
    let character = Folder::of_strips().import();
    let blow = &named(&character, "Rising Strike").frames[1];
    let (figure, strike) = (character.figure_in(blow).unwrap(), blow.boxes[0]);
    assert!(strike.left >= figure.left && strike.right <= figure.right && strike.top <= figure.top, "{strike:?}");
}

#[test]
fn a_pose_that_is_laid_down_lies_on_its_back_and_not_on_its_sword() {
    let armed = |mark| {
        Paper::new(CELL.0, CELL.1, CLEAR).paste(&fighter(RED, 0, 2, mark), 0, 0).block([6, 26, 14, 2], BLUE).bitmap()
    };
    let character = Folder::new().put("Idle.png", &armed(0)).put("Hurt.png", &armed(1)).import();
    let lying = role(&character, Role::Knockdown).frames.last().unwrap();
    assert_eq!(character.figure_in(lying).unwrap().bottom, -14);
}

#[test]
fn a_loser_who_stays_upright_is_no_knockdown_and_a_pose_on_the_ground_is_no_flinch() {
    let height = |character: &vscc_core::Character, of| {
        character.figure_in(role(character, of).frames.last().unwrap()).unwrap().height()
    };
    let upright = |mark| fighter(RED, 0, 2, mark);
    let sad =
        Folder::new().put("Idle.png", &upright(0)).put("Hurt.png", &upright(1)).put("Death.png", &upright(2)).import();
    assert!(height(&sad, Role::Knockdown) < height(&sad, Role::Stand));

    let flat = Folder::new().put("Idle.png", &upright(0)).put("Death.png", fall().last().unwrap()).import();
    assert!(height(&flat, Role::Die) < height(&flat, Role::Stand));
    assert_eq!(height(&flat, Role::Struck), height(&flat, Role::Stand));
}

#[test]
fn the_origin_and_boxes_that_a_pack_states_are_used_whichever_way_it_faces() {
    for (faces, strike) in [(Facing::Right, Rect::new(10, 20, 18, 26)), (Facing::Left, Rect::new(-18, 20, -10, 26))] {
        let (mut plan, mut character) = (Folder::of_strips().pack().plan(0, Some(faces)), Character::blank("Hero"));
        let punch = plan.animations.iter_mut().find(|it| it.name == "Punch").unwrap();
        punch.frames[2].marks =
            Marks { origin: Some((20, 46)), targets: None, attacks: vec![Area::sized(30, 20, 8, 6)] };
        punch.frames[1].marks = Marks { origin: Some((20, 46)), targets: Some(Vec::new()), attacks: Vec::new() };
        plan.apply(&mut character, &mut FreeNames::default()).unwrap();
        let frames = &named(&character, "Punch").frames;
        assert!(
            frames[1].targets.is_empty() && frames[1].boxes.is_empty() && frames[2].boxes == [strike],
            "{frames:?}"
        );
    }
}

#[test]
fn the_run_leads_only_to_ranks_that_the_fighter_has() {
    let character = Folder::of_strips().import();
    let leads_to = |rank| named(&character, "Run").branches.iter().any(|branch| branch.to == Destination::Rank(rank));
    for rank in Rank::ALL {
        let has = character.moves.iter().any(|(_, it)| it.rank == rank && !it.inputs().is_empty());
        assert_eq!(leads_to(rank), has, "{rank:?}");
    }
    let unarmed = Folder::of_strips().put("Slash.png", &super::repertoire::slash(60)).import();
    assert!(named(&unarmed, "Run").branches.iter().all(|branch| branch.to != Destination::Rank(Rank::Special)));
}
