//! Being hit, falling and getting up, however they are named and joined.

use vscc_recognise::Act;
use vscc_recognise::examples::{Actor, Example};

use super::*;
use crate::Use;

fn last_height(character: &Character, of: Role) -> i32 {
    character.figure_in(role(character, of).frames.last().unwrap()).unwrap().height()
}

#[test]
fn art_with_no_hurt_and_no_fall_lies_down_until_a_death_is_drawn() {
    let folder = Folder::of_strips();
    let toppled = folder.import();
    assert!(last_height(&toppled, Role::Knockdown) * 2 < last_height(&toppled, Role::Stand));
    folder.put("Death.png", &strip(fall()));
    for path in [folder.path(), folder.path().join("Death.png")] {
        let (plan, mut character) = (Pack::read(&[path], Cutting::default()).unwrap().plan(0, None), toppled.clone());
        plan.apply(&mut character, &mut FreeNames::of(&toppled)).unwrap();
        assert!(shown(&character, role(&character, Role::Knockdown)) == figures(&fall()));
        assert!(character.moves.named("Toppling").is_none());
    }
}

#[test]
fn a_strip_that_falls_and_rises_is_a_knockdown_and_a_get_up_under_either_name() {
    for name in ["Knockdown.png", "Recover.png"] {
        let character = Folder::of_strips().put(name, &strip([fall(), walk(RED)].concat())).import();
        assert!(shown(&character, role(&character, Role::Knockdown)) == figures(&fall()), "{name}");
        assert!(shown(&character, role(&character, Role::GetUp)).ends_with(&figures(&walk(RED))), "{name}");
    }
}

#[test]
fn the_poses_tell_a_flinch_from_a_fall_whatever_the_names() {
    let flinch = &poses(9)[7..];
    for [upright, falling] in [["Knockback.png", "Fall.png"], ["Hit 2.png", "Hit 1.png"]] {
        let character = Folder::of_strips().put(upright, &strip(flinch.to_vec())).put(falling, &strip(fall())).import();
        assert!(shown(&character, role(&character, Role::Struck)) == figures(flinch), "{upright}");
        assert!(shown(&character, role(&character, Role::Knockdown)) == figures(&fall()), "{falling}");
    }
}

#[test]
fn a_knockdown_with_no_name_that_goes_on_to_rise_is_two_moves_and_both_are_guesses() {
    let rises = |&seed: &u64| {
        let mut actor = Actor::new(seed).with_height(50.0);
        let mut row = |act| {
            let in_cell = |it: Example| {
                Paper::new(240, 200, CLEAR).paste(&it.sprite.to_bitmap(), 4, 196 - it.sprite.height).bitmap()
            };
            actor.perform(act).into_iter().take(10).map(in_cell).collect::<Vec<_>>()
        };
        let mut rows = [Act::Stand, Act::Walk, Act::Attack, Act::Struck, Act::Knockdown].map(&mut row);
        rows[4].push(row(Act::Guard).remove(0));
        let folder = Folder::new();
        folder.put("sheet.png", &grid(&rows, 0, 0, CLEAR));
        let plan = Pack::read(&[folder.path()], Cutting::default()).unwrap().plan(0, None);
        let with = |role| plan.animations.iter().find(|it| it.purpose == Use::Role(role));
        with(Role::GetUp)
            .inspect(|up| assert!(up.is_guessed() && with(Role::Knockdown).unwrap().is_guessed()))
            .is_some()
    };
    assert!((0..8).filter(rises).count() >= 2);
}
