//! The sample's modern moves work as his page of the manual says.

use super::*;

const REKKA: &str = "1:D,2:D+L,3:L+A";

fn close() -> Duel {
    Duel::apart(&SAMPLE, 46)
}

fn combo(duel: &Duel) -> u32 {
    duel.hits().last().map_or(0, |hit| hit.combo.hits)
}

fn bounces(duel: &Duel) -> Vec<bool> {
    let bounce =
        |(_, event): &(_, Event)| if let Event::Bounced { off_wall, .. } = event { Some(*off_wall) } else { None };
    duel.events.iter().filter_map(bounce).collect()
}

#[test]
fn a_b_c_is_a_combo() {
    let duel = close().play("1:A,8:B,24:C", 80);
    assert_eq!((duel.started(), combo(&duel)), (vec!["Jab", "Step Kick", "Wheel Kick"], 3));
}

#[test]
fn the_rekka_ends_in_a_bounce_off_the_wall_or_the_ground() {
    for (button, ender, off_wall) in [("A", "Tiger Gate", true), ("B", "Falling Star", false)] {
        let duel = close().play(&format!("{REKKA},20:{button}"), 150);
        assert_eq!((duel.started(), combo(&duel), bounces(&duel)), (vec!["Cinder Rush", ender], 2, vec![off_wall]));
    }
}

#[test]
fn the_ex_fireball_hits_twice_and_the_super_thrice() {
    for (keys, name, hits) in
        [("1:D,2:D+R,3:R+A+B", "Blazing Palm", 2), ("1:D,2:D+R,3:R,4:D,5:D+R,6:R+A", "Solar Flare", 3)]
    {
        let mut duel = Duel::apart(&SAMPLE, 80);
        duel.round.fighters[0].meter = 1000;
        let duel = duel.play(keys, 200);
        assert_eq!((duel.started(), combo(&duel)), (vec![name], hits));
    }
}

#[test]
fn the_parry_answers_a_jab_or_a_kick() {
    for attack in ["5:A", "5:B"] {
        let lost = close().both("1:D,2:D+L,3:L+B", attack, 90).lost();
        assert!(lost[0] == 0 && lost[1] > 0, "{attack}: {lost:?}");
    }
}

#[test]
fn he_runs_dashes_back_and_taunts() {
    let gone = |keys| Duel::apart(&SAMPLE, 300).play(keys, 30).at(0).0 + 150;
    assert!(gone("1:R,3-20:R") > gone("1-20:R") * 3 / 2 && gone("1:L,3:L") < -50);
    assert_eq!(close().play("1:S", 9).started(), ["Taunt"]);
}
