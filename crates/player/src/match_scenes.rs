//! Which scenes play around a match. One with a mistake in it is skipped.

use vscc_arena::Bout;
use vscc_arena::scene::Facts;
use vscc_core::scene::{ENDING, INTRO, WIN};

use crate::{Lineup, Player, ScenePlayer, SceneSetup};

/// The intros of the first two fighters. If both are the same text, it plays once.
pub fn before_match(lineup: &Lineup, bout: &Bout) -> Vec<ScenePlayer> {
    let [first, second] = [0, 1].map(|number| &lineup.entrants[number].character);
    let text = |character: &vscc_core::Character| character.scene_named(INTRO).map(|scene| scene.text());
    let count = if text(first) == text(second) { 1 } else { 2 };
    (0..count).filter_map(|number| scene_of(INTRO, number, lineup, bout)).collect()
}

/// The winner's WIN. If the match `stands_alone`, its ENDING too, unless it is the CPU that has beaten a person.
pub fn after_match(lineup: &Lineup, bout: &Bout, winner: usize, stands_alone: bool) -> Vec<ScenePlayer> {
    let has_earned_it = !is_cpu(lineup, winner) || (0..lineup.entrants.len()).all(|number| is_cpu(lineup, number));
    let names = [WIN].into_iter().chain((stands_alone && has_earned_it).then_some(ENDING));
    names.filter_map(|name| scene_of(name, winner, lineup, bout)).collect()
}

/// The ENDING of the first fighter, who has won the last match of a ladder.
pub fn after_ladder(lineup: &Lineup, bout: &Bout) -> Vec<ScenePlayer> {
    Vec::from_iter(scene_of(ENDING, 0, lineup, bout))
}

fn is_cpu(lineup: &Lineup, number: usize) -> bool {
    matches!(lineup.entrants[number].player, Player::Cpu(_))
}

/// With more than two fighters, the opponent is the first of the others.
fn scene_of(name: &str, number: usize, lineup: &Lineup, bout: &Bout) -> Option<ScenePlayer> {
    let cast = [number, usize::from(number == 0)];
    let fighters = cast.map(|number| (&lineup.entrants[number].character, lineup.entrants[number].palette));
    let facts = Facts {
        lives: cast.map(|number| bout.round.fighters[number].life),
        round: bout.round_number,
        seed: Some(lineup.seed),
        ..Facts::fresh(fighters.map(|(character, _)| character))
    };
    let setup = SceneSetup { fighters, stage: lineup.stage.clone(), facts, is_unattended: is_cpu(lineup, number) };
    ScenePlayer::new(fighters[0].0.scene_named(name)?, &setup).ok()
}
