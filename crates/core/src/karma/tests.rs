use super::*;
use crate::testing::{attacking, fighter, plain};
use crate::{Environment, Frame, Guard, Hit, Loop, Percent, Point, Repeat, Spawn, Ticks, Trigger, Velocity};

/// With the stun of a light hit, which leaves it no more than the usual advantage.
fn jab() -> Move {
    let mut jab = crate::testing::jab();
    jab.set_hit(1, Hit { weight: crate::Weight::Light, ..Hit::default() });
    jab
}

fn score(character: &mut Character, scored: Move) -> Score {
    let id = character.moves.add(scored).unwrap();
    Scorer::default().score(character, id).unwrap()
}

fn follow_up(frames: Vec<Frame>) -> Move {
    Move { frames, ..Move::new("Follow-up", Trigger::Player(vec![])) }
}

#[test]
fn fair_damage_follows_the_formula() {
    let score = score(&mut fighter(), jab());
    assert_eq!((score.vulnerability, score.attack, score.movement), (12.0, 1.0, 0.0));
    assert_eq!((score.fair, score.damage, score.karma), (30, 30, 0));
}

#[test]
fn other_weights_give_other_damage() {
    let mut character = fighter();
    let id = character.moves.add(jab()).unwrap();
    let mut scorer = Scorer::with_weights(Weights { damage_per_tick: 5.0, ..Weights::CURRENT });
    assert_eq!(scorer.score(&character, id).unwrap().fair, 60);
}

#[test]
fn more_damage_than_is_fair_is_negative_karma() {
    assert_eq!(score(&mut fighter(), Move { damage: Damage::Adjusted(15), ..jab() }).karma, -15);
    assert_eq!(score(&mut fighter(), Move { damage: Damage::Pinned(20), ..jab() }).karma, 10);
    assert_eq!(score(&mut fighter(), Move { damage: Damage::Adjusted(-99), ..jab() }).damage, 1);
}

#[test]
fn travel_costs_damage_and_meter_buys_it() {
    let mut lunge = jab();
    lunge.frames[2].speed_change = Velocity::new(10 * 256, 0);
    assert_eq!(score(&mut fighter(), lunge).fair, 25);
    assert_eq!(score(&mut fighter(), Move { meter_cost: 1000, ..jab() }).fair, 130);
}

#[test]
fn a_counted_loop_is_unrolled_and_its_hits_share_the_damage() {
    let looping = Some(Loop { first: 0, last: 2, repeat: Repeat::Times(3) });
    let score = score(&mut fighter(), Move { looping, damage: Damage::Pinned(90), ..jab() });
    assert_eq!((score.fair, score.damage, score.hits[0].damage), (85, 90, 30));
}

#[test]
fn hits_divide_the_damage_by_their_shares_with_nothing_lost() {
    let mut double = Move { frames: vec![attacking(1), plain(1), attacking(1)], damage: Damage::Pinned(100), ..jab() };
    double.set_hit(2, Hit { share: 2, ..Hit::default() });
    let score = score(&mut fighter(), double);
    assert_eq!(score.hits.iter().map(|hit| hit.damage).collect::<Vec<_>>(), [33, 67]);
}

#[test]
fn a_block_can_be_powerful_but_never_weak() {
    let guard = |targets| Frame { contact: Contact::Block, targets, ..attacking(12) };
    assert_eq!(score(&mut fighter(), Move { frames: vec![guard(plain(1).targets)], ..jab() }).karma, 0);
    assert_eq!(score(&mut fighter(), Move { frames: vec![guard(vec![])], ..jab() }).karma, -5);
    assert_eq!(score(&mut fighter(), Move { frames: vec![plain(40)], ..jab() }).karma, 0);
}

#[test]
fn a_projectile_is_priced_with_the_move_that_spawns_it() {
    let mut character = fighter();
    let ball = Frame { speed_change: Velocity::new(5 * 256, 0), ..attacking(4) };
    let projectile = character.moves.add(Move { lifetime: crate::Ticks(40), ..follow_up(vec![ball]) }).unwrap();
    let spawn = Some(Spawn { projectile, offset: Point::default() });
    let score = score(&mut character, Move { frames: vec![plain(10), Frame { spawn, ..plain(30) }], ..jab() });
    assert_eq!((score.vulnerability, score.attack, score.movement), (40.0, 3.0, 2.0));
    assert_eq!(score.damage_of(projectile, 0), 68, "75 by the 1997 terms, and a projectile is a tenth stronger");
    assert_eq!(Scorer::default().leader(&character, projectile), MoveId(2));
}

#[test]
fn a_pinned_follow_up_keeps_its_own_damage() {
    let mut character = fighter();
    let finisher = Move { damage: Damage::Pinned(70), ..follow_up(vec![attacking(4)]) };
    let finisher = character.moves.add(finisher).unwrap();
    let score = score(&mut character, Move { on_hit: Some(finisher), damage: Damage::Pinned(10), ..jab() });
    assert_eq!((score.damage, score.damage_of(finisher, 0)), (80, 70));
    assert_eq!(Scorer::default().all(&character).iter().map(|(_, it)| it.karma).sum::<i32>(), score.fair - 80);
}

#[test]
fn an_edit_is_scored_anew() {
    let (mut character, mut scorer) = (fighter(), Scorer::default());
    let id = character.moves.add(Move { damage: Damage::Pinned(30), ..jab() }).unwrap();
    assert_eq!(scorer.score(&character, id).unwrap().karma, 0);
    character.amend(id, |edited| edited.frames[2].ticks.0 += 4);
    assert_eq!(scorer.score(&character, id).unwrap().karma, 10);
}

#[test]
fn each_strength_lowers_the_fair_damage_and_a_weakness_raises_it() {
    let fair = |change: fn(&mut Move)| {
        let mut made = Move { frames: vec![plain(8), attacking(4), plain(12)], ..jab() };
        change(&mut made);
        let score = score(&mut fighter(), made);
        let found = Strength::ALL.into_iter().zip(score.strengths).filter(|(_, fraction)| *fraction != 0.0);
        (found.map(|(strength, _)| strength).collect::<Vec<_>>(), score.fair)
    };
    type Change = fn(&mut Move);
    let cases: [(Strength, Change); 9] = [
        (Strength::AdvantageOnHit, |it| it.set_hit(1, Hit { hit_stun: Some(Ticks(40)), ..Hit::default() })),
        (Strength::AdvantageOnBlock, |it| it.set_hit(1, Hit { block_stun: Some(Ticks(30)), ..Hit::default() })),
        (Strength::Low, |it| it.frames[1].boxes = vec![Rect::new(10, 0, 60, 20)]),
        (Strength::Overhead, |it| it.set_hit(1, Hit { guard: Some(Guard::Overhead), ..Hit::default() })),
        (Strength::Unblockable, |it| it.set_hit(1, Hit { guard: Some(Guard::Unblockable), ..Hit::default() })),
        (Strength::Invulnerable, |it| it.frames[0].dodges_strikes = true),
        (Strength::Armour, |it| it.frames[0].armour = 1),
        (Strength::LongReach, |it| it.frames[1].boxes = vec![Rect::new(110, 60, 160, 80)]),
        (Strength::Air, |it| it.environments = Environment::AIR),
    ];
    assert_eq!(fair(|_| {}), (vec![], 60));
    for (strength, change) in cases {
        let (found, fair) = fair(change);
        assert!(found == [strength] && fair < 60, "{strength:?}: {found:?}, {fair}");
    }
    let (found, raised) = fair(|it| it.set_hit(1, Hit { hit_stun: Some(Ticks(2)), ..Hit::default() }));
    assert!(found == [Strength::ShortStun] && raised > 60, "{found:?}, {raised}");
    assert_eq!(fair(|it| it.frames[1].contact = Contact::Grab), (vec![Strength::Throw], 67));
}

#[test]
fn life_speed_and_size_count_toward_the_fighters_karma() {
    let total = |change: fn(&mut Character)| {
        let mut character = fighter();
        character.moves.add(Move { frames: vec![plain(6), attacking(4), plain(12)], ..jab() }).unwrap();
        change(&mut character);
        Scorer::default().total(&character)
    };
    let stronger: [fn(&mut Character); 3] = [
        |it| it.life *= 2,
        |it| it.art_scale = Percent(200),
        |it| it.amend(MoveId(1), |kick| kick.frames[0].ticks = Ticks(1)),
    ];
    assert!(stronger.into_iter().all(|change| total(change) < total(|_| {})));
    assert_eq!(total(|it| it.life *= 2) - total(|_| {}), -1040);
    assert_eq!(total(|it| it.measured_karma = 70) - total(|_| {}), 70);
}
