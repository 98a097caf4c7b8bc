use super::*;

fn killer() -> Character {
    let mut blast = Move { damage: Damage::Pinned(1000), ..punch("5A") };
    blast.frames[1].boxes = vec![Rect::new(-900, 0, 900, 80)];
    fighter([blast, Move { damage: Damage::Pinned(100), name: "poke".into(), ..punch("5B") }])
}

/// The phases that a bout goes through while fighters tap these keys, and how it ends.
fn played(count: usize, settings: MatchSettings, tapped: &[Pad]) -> (Vec<Phase>, Bout) {
    let arena = Arena::flat(Kit::for_all(vec![&killer(); count]));
    let mut bout = Bout::new(&arena, settings);
    let mut phases = vec![bout.phase];
    while !matches!(bout.phase, Phase::Finished { .. }) {
        let taps = bout.phase == Phase::Fight && bout.elapsed.is_multiple_of(2);
        bout.step(&arena, if taps { tapped } else { &[] });
        phases.extend(Some(bout.phase).filter(|phase| phases.last() != Some(phase)));
    }
    (phases, bout)
}

#[test]
fn a_match_runs_from_the_intro_to_a_win_pose_and_a_death() {
    let (phases, bout) = played(2, MatchSettings::default(), &[Pad::A]);
    let winner = Some(FighterId(0));
    let round = [Phase::Ready, Phase::Fight, Phase::Decided { winner, on_time: false }, Phase::Victory { winner }];
    assert_eq!(phases, [&[Phase::Intro][..], &round, &round, &[Phase::Finished { winner }]].concat());
    assert_eq!([0, 1].map(|number| bout.round.fighters[number].role), [Some(Role::Win), Some(Role::Die)]);
    assert_eq!(bout.round.fighters[1].meter, 1000, "meter is kept between rounds");
}

#[test]
fn of_eight_the_last_one_standing_wins() {
    let (_, bout) = played(8, MatchSettings::default(), &[Pad::empty(), Pad::empty(), Pad::A]);
    assert_eq!(bout.wins, [0, 0, 2, 0, 0, 0, 0, 0]);
}

#[test]
fn a_double_knock_out_is_a_draw() {
    assert_eq!(played(2, MatchSettings::default(), &[Pad::A, Pad::A]).1.phase, Phase::Finished { winner: None });
}

#[test]
fn when_time_is_up_the_most_life_wins() {
    let (phases, _) =
        played(2, MatchSettings { seconds: Some(2), ..MatchSettings::default() }, &[Pad::empty(), Pad::L | Pad::B]);
    assert!(phases.contains(&Phase::Decided { winner: None, on_time: true }), "{phases:?}");
    let arena = Arena::flat(Kit::for_all([&killer(), &killer()]));
    let mut bout = Bout::new(&arena, MatchSettings { seconds: Some(1), ceremony: false, ..MatchSettings::default() });
    bout.round.fighters[0].life -= 1;
    (0..60).for_each(|_| bout.step(&arena, &[]));
    assert_eq!(bout.phase, Phase::Decided { winner: Some(FighterId(1)), on_time: true });
}
