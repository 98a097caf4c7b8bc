use super::*;
use crate::balance::{Trial, measure};
use crate::tune::{Tuned, tune, tune_newcomer};

/// With little life, so that its matches are short.
fn boxer(moves: impl IntoIterator<Item = Move>) -> Character {
    Character { life: 200, ..fighter(moves) }
}

fn unpinned(input: &str, adjustment: i32, hit: Hit) -> Move {
    Move { damage: Damage::Adjusted(adjustment), ..attack(input, hit) }
}

fn tuned(fighters: &[Character], opponents: &[Character], matches: u32) -> Vec<Tuned> {
    tune(fighters, opponents, Trial { matches, ..Trial::default() }, &Progress::default()).unwrap()
}

fn wins(pair: [&Character; 2]) -> u32 {
    let report =
        measure(&pair.map(Character::clone), Trial { matches: 100, seed: 9, ..Trial::default() }, &Progress::default());
    report.fighters[0].matchups[1].percent().unwrap()
}

#[test]
fn two_uneven_fighters_are_evened_out_the_same_way_each_time_and_every_change_is_named() {
    let pair = [boxer([unpinned("5A", 60, Hit::default())]), boxer([unpinned("5A", -20, Hit::default())])];
    let after = tuned(&pair, &[], 100);
    let (before, now) = (wins([&pair[0], &pair[1]]), wins([&after[0].character, &after[1].character]));
    assert!(before > 75 && (32..=68).contains(&now), "{before}% and then {now}%");
    assert_eq!(tuned(&pair, &[], 8), tuned(&pair, &[], 8));
    for (Tuned { character, lines }, original) in after.iter().zip(&pair) {
        let [from, to] = [original, character].map(|it| karma::Scorer::default().score(it, FIRST).unwrap().damage);
        let text = lines.join("\n");
        assert!(text.contains(&format!("5A from {from} to {to}")), "{text}");
        assert_eq!(text.contains(&format!("200 to {}", character.life)), character.life != 200, "{text}");
    }
}

#[test]
fn pinned_moves_and_art_are_left_alone_and_life_moves_by_a_quarter_at_most() {
    let kept = Move { pinned: true, ..unpinned("5B", 150, Hit::default()) };
    let strong = Character { life: 1000, ..fighter([Move { damage: Damage::Pinned(300), ..punch("5A") }, kept]) };
    let Tuned { character, lines } = tuned(std::slice::from_ref(&strong), &[boxer([punch("5A")])], 8).remove(0);
    assert_eq!(character, Character { life: 750, ..strong });
    assert_eq!(lines.last().unwrap(), "Left alone: 2 pinned attacks.");
}

#[test]
fn an_endless_combo_is_broken() {
    let stunning = Hit { hit_stun: Some(Ticks(40)), impact: Velocity::default(), ..Hit::default() };
    let looping = [boxer([unpinned("5A", 0, stunning)])];
    let loops = |fighters: &[Character]| {
        measure(fighters, Trial { matches: 0, ..Trial::default() }, &Progress::default()).fighters[0].endless.len()
    };
    let after = [tuned(&looping, &[boxer([punch("5A")])], 40).remove(0).character];
    assert_eq!((loops(&looping), loops(&after)), (1, 0));
}

#[test]
fn twins_and_the_harmless_are_not_changed_and_cancelling_gives_nothing() {
    let fighters = [boxer([unpinned("5A", 0, Hit::default())]), boxer([unpinned("5A", 0, Hit::default())]), boxer([])];
    let after = tuned(&fighters, &[], 20);
    assert!(after.iter().map(|tuned| &tuned.character).eq(&fighters));
    assert!(after[2].lines[0].ends_with("as it has no attack."));
    let progress = Progress::default();
    progress.cancel();
    assert_eq!(tune(&fighters, &[], Trial::default(), &progress), Err(Refusal::Cancelled));
}

#[test]
fn an_absurd_fair_damage_is_brought_down_to_an_ordinary_one() {
    let mut huge = unpinned("5A", 0, Hit::default());
    huge.frames[2].targets = vec![Rect::new(-2000, 0, 20, 1000)];
    let damage = |character: &Character| karma::Scorer::default().score(character, FIRST).unwrap().damage;
    let before = [boxer([huge])];
    let after = tuned(&before, &[Character { life: 1000, ..fighter([punch("5A")]) }], 24).remove(0).character;
    assert!(damage(&before[0]) > 10_000 && damage(&after) <= 350, "{}", damage(&after));
}

#[test]
fn a_swordsman_and_a_boxer_who_are_tuned_apart_are_about_even_when_they_meet() {
    let styles = crate::tune::styles(&SAMPLE);
    let mut before = ["Swordsman", "Brawler"].map(|name| styles.iter().find(|it| it.name == name).unwrap().clone());
    before[1].life = 750;
    let after = before.clone().map(|mut newcomer| {
        tune_newcomer(&fighter([]), &mut newcomer, &SAMPLE, 120, &Progress::default()).unwrap();
        newcomer
    });
    let (before, now) = (wins([&before[0], &before[1]]), wins([&after[0], &after[1]]));
    assert!(before > 80 && (25..=75).contains(&now), "{before}% and then {now}%");
}
