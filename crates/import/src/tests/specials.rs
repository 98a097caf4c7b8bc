//! Turn into.

use vscc_core::karma::Scorer;
use vscc_core::timing::FrameData;
use vscc_core::{Contents, MoveId, Ticks};
use vscc_project::Directory;

use super::repertoire::slash;
use super::*;
use crate::{Special, auto_box_frame, auto_box_move};

fn turn(character: &mut Character, id: MoveId, special: Special) -> usize {
    special.make(character, id, &mut FreeNames::of(character)).unwrap()
}

/// A fighter whose Kick strikes on the last but one of six poses.
fn late_kicker() -> (Character, MoveId) {
    let kick = (80..).zip([1, 1, 2, 1, 20, 6]).map(|(mark, reach)| fighter(RED, 0, reach, mark));
    let character = Folder::of_strips().put("Kick.png", &strip(kick.collect())).import();
    let id = character.moves.named("Kick").unwrap().0;
    (character, id)
}

#[test]
fn an_uppercut_strikes_with_what_is_drawn_and_hurts_however_wide_that_is_even_after_auto_box() {
    for reach in [10, 40, 100] {
        let mut character = Folder::of_strips().put("Slash.png", &slash(reach)).import();
        let (id, drawn) =
            character.moves.named("Slash").map(|(id, found)| (id, found.frames[1].boxes.clone())).unwrap();
        let blow = turn(&mut character, id, Special::Uppercut);
        let active = FrameData::of(&character, id).active;
        let assert_sound = |character: &Character| {
            let score = Scorer::default().score(character, id).unwrap();
            assert!((55..=150).contains(&score.damage) && score.karma == 0, "{reach}: {score:?}");
            assert_eq!(character.moves.get(id).unwrap().frames[blow].boxes, drawn);
            assert_eq!(FrameData::of(character, id).active, active);
        };
        assert_sound(&character);
        auto_box_frame(&mut character, id, blow);
        assert_sound(&character);
        auto_box_move(&mut character, id);
        assert_sound(&character);
    }
}

#[test]
fn one_special_turned_into_another_is_as_if_made_afresh_and_leaves_nothing_behind() {
    const ALL: [Special; 3] = [Special::Fireball, Special::Uppercut, Special::Throw];
    let look = |character: &Character, id| {
        let made = character.moves.get(id).unwrap();
        let frames = made.frames.iter().map(|frame| (frame.picture, frame.boxes.clone(), frame.targets.is_empty()));
        (frames.collect::<Vec<_>>(), made.inputs().to_vec(), character.moves.len(), character.pictures.count())
    };
    for (first, second) in ALL.into_iter().flat_map(|first| ALL.map(|second| (first, second))) {
        let ((mut afresh, id), (mut once, _)) = (late_kicker(), late_kicker());
        turn(&mut once, id, first);
        let home = TempDir::new().unwrap();
        Directory::create(&home.path().join("Hero"), &once).unwrap();
        let mut twice = Directory::open(&home.path().join("Hero")).unwrap().character;
        assert_eq!((turn(&mut afresh, id, second), turn(&mut twice, id, second)), (4, 4));
        assert_eq!(look(&twice, id), look(&afresh, id), "{first:?}, then {second:?}");
    }
}

#[test]
fn a_flame_that_is_edited_painted_or_shared_outlives_its_fireball() {
    let (mut fireball, id) = late_kicker();
    turn(&mut fireball, id, Special::Fireball);
    let (flame, picture) =
        fireball.moves.named("Kick Flame").map(|(id, it)| (id, it.frames[0].picture.unwrap())).unwrap();
    let [mut edited, mut shared, mut painted] = [(); 3].map(|()| fireball.clone());
    edited.amend(flame, |flame| flame.lifetime = Ticks(9));
    shared.moves.add(Move { name: "Twin".into(), ..named(&fireball, "Kick").clone() }).unwrap();
    painted.pictures.get_mut(picture).unwrap().contents = Contents::from_sprite(poses(1)[0].sprite(Key::None));
    for (mut character, keeps_move) in [(edited, true), (shared, true), (painted, false)] {
        turn(&mut character, id, Special::Uppercut);
        assert_eq!(character.moves.named("Kick Flame").is_some(), keeps_move);
        assert!(character.pictures.get(picture).is_some());
    }
}
