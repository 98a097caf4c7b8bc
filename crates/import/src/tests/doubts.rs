//! What is judged by shape, and what the import says that it is unsure of.

use vscc_core::sources::IfDifferent;

use super::*;
use crate::{Error, Remedy, Use};

fn remedies(plan: &Plan) -> Vec<Remedy> {
    plan.doubts().iter().map(|doubt| doubt.remedy).collect()
}

#[test]
fn a_pack_with_plain_names_raises_no_doubt_and_one_with_none_does_until_it_is_checked() {
    assert_eq!(Folder::of_strips().plan().doubts(), []);
    let mut plan = Folder::new().put("x.png", &grid(&[poses(4), walk(RED), punch(RED)], 0, 0, CLEAR)).plan();
    assert!(remedies(&plan).contains(&Remedy::Moves) && plan.refusal(Cutting::default()).is_none());
    (0..plan.animations.len()).for_each(|at| plan.assign(at, plan.animations[at].purpose));
    assert!(!remedies(&plan).contains(&Remedy::Moves));
}

#[test]
fn a_speck_and_an_uncut_sheet_are_refused() {
    let speck = Paper::new(20, 20, CLEAR).block([3, 3, 6, 1], RED).bitmap();
    let refusal = Folder::new().put("idle.png", &speck).plan().refusal(Cutting::default()).unwrap();
    assert!(refusal.text.contains("1 pixel high"), "{refusal}");

    let folder = Folder::new();
    folder.put("idle.png", &strip(poses(6)));
    let cutting = Cutting { cell: crate::CellSize::new(CELL.0 * 6, CELL.1), background: None };
    let refusal = Pack::read(&[folder.path()], cutting).unwrap().plan(0, None).refusal(Cutting::default()).unwrap();
    assert!(refusal.text.contains("6 separate figures") && refusal.remedy == Remedy::Cell, "{refusal}");
}

#[test]
fn a_named_role_that_shows_something_else_is_doubted() {
    let fruit = Paper::new(CELL.0, CELL.1, CLEAR).block([20, 38, 8, 8], Rgb(255, 220, 0)).bitmap();
    let mut plan = Folder::of_strips().plan();
    plan.insert(
        0,
        crate::Animation::new(
            "Hurt",
            vec![crate::Pose::new(fruit.sprite(Key::None), true).into()],
            Use::Role(Role::Struck),
            "",
        ),
    );
    assert!(plan.doubts()[0].text.ends_with("other colours in Hurt"), "{:?}", plan.doubts());
}

#[test]
fn an_unknown_name_is_judged_by_its_shapes_and_does_not_take_the_best_button() {
    let blow = (80..).zip([1, 22, 2]).map(|(mark, reach)| fighter(RED, 0, reach, mark)).collect();
    let idling = (90..93).map(|mark| fighter(RED, 0, 2, mark)).collect();
    let folder = Folder::new();
    folder.put("Idle.png", &strip(poses(3))).put("Punch.png", &strip([poses(3), punch(RED)].concat()));
    folder.put("Zork.png", &strip(blow)).put("Blorp.png", &strip(idling)).put("Quux.png", &strip(fall()));
    let character = folder.import();
    assert_eq!(["Punch", "Zork"].map(|name| named(&character, name).inputs()[0].to_string()), ["5A", "5B"]);
    assert_eq!(role(&character, Role::Knockdown).name, "Quux");
    assert!(named(&character, "Blorp").inputs().is_empty());
}

#[test]
fn another_character_comes_into_a_fighter_only_when_asked_to() {
    let mut character = Folder::of_strips().import();
    let other = Folder::new();
    other.put("rival/Idle.png", &fighter(BLUE, 3, 2, 0)).put("rival/Kick.png", &strip(punch(BLUE)));
    let (mut plan, before) = (other.plan(), character.clone());
    let outcome = plan.apply(&mut character, &mut FreeNames::of(&before));
    assert!(matches!(outcome, Err(Error::AnotherCharacter { .. })) && character == before, "{outcome:?}");
    plan.if_different = IfDifferent::Add;
    plan.apply(&mut character, &mut FreeNames::of(&before)).unwrap();
    assert!(character.moves.named("Kick").is_some());
}

#[test]
fn a_missing_walk_and_attacks_that_do_not_reach_out_are_doubted() {
    let plan = Folder::new().put("Idle.png", &strip(poses(3))).put("Attack.png", &strip(poses(5))).plan();
    let doubts: Vec<String> = plan.doubts().into_iter().map(|doubt| doubt.text).collect();
    assert!(
        ["No attack reaches", "No walk"].iter().all(|it| doubts.iter().any(|text| text.starts_with(it))),
        "{doubts:?}"
    );
}

#[test]
fn an_attack_that_ends_lying_down_is_doubted() {
    let doubts = Folder::of_strips().frames("Uppercut#.png", &fall()).plan().doubts();
    let doubt = doubts.iter().find(|doubt| doubt.text.ends_with("ends lying down, in Uppercut"));
    assert_eq!(doubt.map(|doubt| doubt.remedy), Some(Remedy::Use), "{doubts:?}");
}

#[test]
fn a_wave_as_large_as_the_fighter_is_not_an_attack_whatever_its_name() {
    let wave =
        |width| Paper::new(CELL.0, CELL.1, CLEAR).block([9, 4, width, 6], BLUE).block([9, 4, 9, 40], BLUE).bitmap();
    let plan = Folder::of_strips().frames("Wave Attack #.png", &[wave(20), wave(30)]).plan();
    assert_eq!(plan.animations.iter().filter(|it| it.purpose.is_attack()).count(), 1);
}
