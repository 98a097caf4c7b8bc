//! The attacks that are made up for art that lacks them.

use vscc_core::karma::Scorer;
use vscc_core::timing::FrameData;
use vscc_core::{Environment, Rect, Ticks, Trigger};

use super::*;

/// Each move that a player starts with a button, as its input and name.
fn move_list(character: &Character) -> Vec<String> {
    let moves = character.moves.iter().map(|(_, found)| found);
    let input = |found: &Move| found.inputs().first().filter(|input| !input.buttons.is_empty()).cloned();
    moves.filter_map(|found| Some(format!("{} {}", input(found)?, found.name))).collect()
}

fn jab(reach: u16) -> Bitmap {
    strip([1, reach, 2].map(|reach| fighter(RED, 0, reach, 60)).into())
}

/// A swing whose arc ends `reach` pixels before the body.
pub fn slash(reach: u16) -> Bitmap {
    let wide = |pose: &Bitmap, reach| {
        Paper::new(140, CELL.1, CLEAR).paste(pose, 0, 0).block([32, 12, reach, 26], Rgb(0, 255, 255)).bitmap()
    };
    strip(poses(3).iter().zip([0, reach, 0]).map(|(pose, reach)| wide(pose, reach)).collect())
}

#[test]
fn a_fighter_gets_only_the_attacks_that_its_art_lacks() {
    let with = |file, art: Bitmap| move_list(&Folder::new().put("Idle.png", &strip(poses(3))).put(file, &art).import());
    let [air, rising, meter] = ["5A Air Strike", "623A Rising Strike", "236236A Super Strike"];
    assert_eq!(with("Punch.png", jab(8)), ["5A Punch", "5B Lunge", air, rising, meter]);
    assert_eq!(with("Punch.png", jab(20)), ["5A Punch", air, rising, meter]);
    assert_eq!(with("Slash.png", slash(60)), ["5A Slash", air, meter]);
    assert_eq!(with("Air Kick.png", jab(20)), ["5A Air Kick", "5A Lunge", rising, meter]);
}

#[test]
fn made_up_attacks_show_the_drawn_blow_can_be_hit_and_leave_karma_at_zero() {
    let character = Folder::of_strips().put("Punch.png", &jab(8)).import();
    let blow = named(&character, "Punch").frames[1].picture;
    for name in ["Lunge", "Air Strike", "Rising Strike", "Super Strike"] {
        let (id, made) = character.moves.named(name).unwrap();
        assert!(made.frames[1].strikes() && made.frames[1].picture == blow, "{name}");
        assert!(made.frames.iter().all(|frame| !frame.targets.is_empty()), "{name}");
        assert!(Scorer::default().score(&character, id).unwrap().damage >= 40, "{name}");
    }
    assert!(Scorer::default().all(&character).iter().all(|(_, score)| score.karma == 0));
    assert_eq!(art_pictures(&character), 10);
}

#[test]
fn drawn_attacks_that_come_later_take_the_place_and_the_buttons_of_made_up_ones() {
    let folder = Folder::new();
    let mut character = folder.put("Idle.png", &strip(poses(3))).import();
    folder.put("Punch.png", &jab(8)).put("Air Kick.png", &jab(20)).import_into(&mut character);
    let list = move_list(&character);
    assert_eq!(list, ["5B Lunge", "623A Rising Strike", "236236A Super Strike", "5A Punch", "5A Air Kick"]);
}

#[test]
fn a_made_up_attack_that_the_user_has_edited_stays() {
    let folder = Folder::of_strips();
    let mut character = folder.import();
    let id = character.moves.named("Air Strike").unwrap().0;
    character.amend(id, |edited| edited.frames[0].ticks = Ticks(9));
    let edited = character.moves.get(id).cloned();
    folder.put("Air Kick.png", &jab(20)).import_into(&mut character);
    assert_eq!(character.moves.get(id), edited.as_ref());
    assert_eq!(named(&character, "Air Kick").inputs()[0].to_string(), "5B");
}

#[test]
fn a_fighter_with_attacks_of_the_users_own_gets_none_made_up() {
    let mut character = Character::blank("Mine");
    let frames = vec![vscc_core::Frame { boxes: vec![Rect::new(0, 0, 9, 9)], ..Default::default() }];
    character.moves.add(Move { frames, ..Move::new("Poke", Trigger::Player(vec!["5A".parse().unwrap()])) }).unwrap();
    Folder::of_strips().import_into(&mut character);
    assert_eq!(move_list(&character), ["5A Poke", "5B Punch"]);
}

#[test]
fn an_untimed_blow_that_reaches_farther_starts_later() {
    let startup = |reach| {
        let character = Folder::of_strips().put("Slash.png", &slash(reach)).import();
        FrameData::of(&character, character.moves.named("Slash").unwrap().0).startup
    };
    assert_eq!([startup(20), startup(66)], [6, 12]);
}

#[test]
fn a_made_up_attack_that_the_user_has_deleted_stays_deleted() {
    let folder = Folder::of_strips();
    let mut character = folder.import();
    character.moves.remove(character.moves.named("Air Strike").unwrap().0);
    let report = folder.import_into(&mut character).to_string();
    assert!(report.contains("Air Strike: not made again") && report.contains("nothing has changed"), "{report}");
    // The jab is drawn shorter, so only now is a lunge lacking.
    folder.put("Punch.png", &jab(8)).import_into(&mut character);
    assert_eq!(move_list(&character), ["5A Punch", "623A Rising Strike", "236236A Super Strike", "5B Lunge"]);
}

#[test]
fn standing_attacks_start_from_a_crouch_until_the_art_has_a_crouching_one() {
    let (folder, mut character) = (Folder::of_strips(), Character::blank("Hero"));
    let stances = |character: &Character| ["Punch", "Lunge"].map(|name| named(character, name).environments);
    let report = folder.put("Punch.png", &jab(8)).import_into(&mut character).to_string();
    assert!(report.contains("has no crouch,") && report.contains("has no crouching attack"), "{report}");
    assert_eq!(stances(&character), [Environment::GROUND; 2]);
    folder.put("Crouch.png", &fighter(RED, 5, 2, 9)).put("Crouch Kick.png", &jab(20));
    assert!(!folder.import_into(&mut character).to_string().contains("no crouch"));
    assert_eq!(stances(&character), [Environment::STAND; 2]);
}
