//! The modern defaults and the systems. The app's tests play them in the arena.

use vscc_core::{Destination, Percent};

use super::*;
use crate::recipes::{Recipe, System};

fn with_three_attacks() -> Folder {
    let blow = |marks: std::ops::RangeFrom<u16>, reach: &[u16]| {
        strip(marks.zip(reach).map(|(mark, &reach)| fighter(RED, 0, reach, mark)).collect())
    };
    let folder = Folder::of_strips();
    folder.put("Jab.png", &blow(80.., &[1, 20, 2])).put("Heavy Kick.png", &blow(90.., &[1, 1, 22, 6]));
    folder
}

fn leads_to(character: &Character, name: &str) -> Vec<Destination> {
    named(character, name).branches.iter().map(|branch| branch.to.clone()).collect()
}

#[test]
fn a_system_replaces_the_one_before() {
    let mut character = with_three_attacks().import();
    let (imported, tag) = (character.clone(), |tag: &str| Destination::Tag(tag.into()));
    assert_eq!(leads_to(&character, "Jab"), [tag("medium"), tag("heavy")]);
    System::JumpCancels.apply(&mut character);
    assert_eq!(leads_to(&character, "Punch"), [tag("heavy"), Destination::Jump]);
    System::NoCancels.apply(&mut character);
    assert!(leads_to(&character, "Punch").is_empty() && character.frames().all(|frame| !frame.cancel));
    System::Chains.apply(&mut character);
    let digests = |of: &Character| Vec::from_iter(of.moves.iter().map(|(_, found)| found.digest()));
    assert_eq!(digests(&character), digests(&imported));
}

#[test]
fn importing_again_keeps_the_defaults_and_what_the_user_did_to_them() {
    let folder = with_three_attacks();
    let mut character = folder.import();
    assert!(character.moves.iter().all(|(_, found)| found.is_untouched()));
    character.moves.remove(character.moves.named("Run").unwrap().0);
    (character.air_block, character.scaling) = (false, Percent(0));
    for recipe in [Recipe::WinPose, Recipe::Stance] {
        let walk = character.moves.named("Walk").unwrap().0;
        recipe.make(&mut character, walk, &mut FreeNames::default()).unwrap();
    }
    let report = folder.import_into(&mut character).to_string();
    assert!(report.contains("Run: not made again") && report.contains("nothing has changed"), "{report}");
}

#[test]
fn a_drawn_run_and_back_dash_take_the_place_of_made_up_ones() {
    let folder = Folder::of_strips();
    let mut character = folder.import();
    let poses = |marks: std::ops::Range<u16>| strip(marks.map(|mark| fighter(RED, 6, 2, mark)).collect());
    folder.put("Sprint.png", &poses(80..83)).import_into(&mut character);
    assert!(character.moves.named("Run").is_none() && leads_to(&character, "Sprint").contains(&Destination::Control));

    // Beside another dash, the drawn run is a spare move, which lends its poses.
    let character = folder.put("Backstep.png", &poses(90..93)).import();
    assert!(character.moves.named("Back Dash").is_none());
    assert_eq!(["Run", "Backstep"].map(|name| named(&character, name).inputs()[0].to_string()), ["66", "44"]);
    assert_eq!(shown(&character, named(&character, "Run")), shown(&character, named(&character, "Sprint")));
}
