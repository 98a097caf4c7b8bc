use super::*;
use crate::combos::Route;

fn listed(character: &Character) -> Vec<(String, u32, u16, bool)> {
    let row = |route: &Route| (route.notation(), route.damage, route.meter, route.in_corner);
    crate::combos::of(character, &Progress::default()).iter().map(row).collect()
}

fn loops(character: &Character) -> Vec<Vec<String>> {
    let found = endless::combos(&Kit::for_all([character])[0], &Progress::default());
    found.iter().map(|ids| ids.iter().map(|&id| character.moves.get(id).unwrap().name.clone()).collect()).collect()
}

/// It stuns too briefly for anything but a cancel to follow.
fn brief(input: &str) -> Move {
    attack(input, Hit { hit_stun: Some(Ticks(10)), impact: Velocity::new(100, 0), ..Hit::default() })
}

#[test]
fn a_starter_gets_its_best_combo_for_each_amount_of_meter() {
    let mut jab = brief("5A");
    jab.frames[1].cancel = true;
    let special = |input, damage, meter_cost| Move {
        rank: Rank::Special,
        damage: Damage::Pinned(damage),
        meter_cost,
        ..brief(input)
    };
    let moves =
        [jab, special("236B", 50, 0), special("214B", 70, 0), special("236C", 200, 1000), special("214C", 150, 2000)];
    assert_eq!(listed(&fighter(moves)), [("5A > 214B".into(), 110, 0, false), ("5A > 236C".into(), 240, 1000, false)]);
}

#[test]
fn a_combo_that_needs_a_wall_is_listed_for_the_corner() {
    let blast = attack("5A", Hit { knocks_down: true, impact: Velocity::new(2000, 1500), ..Hit::default() });
    let found = listed(&fighter([blast]));
    assert!(
        !found.is_empty() && found.iter().all(|(inputs, .., in_corner)| *in_corner && inputs.starts_with("5A, ")),
        "{found:?}"
    );
}

#[test]
fn a_launcher_leads_to_a_jump_and_a_charge_is_held_through_the_moves_before() {
    let mut launcher =
        attack("5A", Hit { reaction: Reaction::Launch, impact: Velocity::new(500, 0), ..Hit::default() });
    launcher.branches = vec![Branch { when: When::Hit, ..Branch::to(Destination::Jump) }];
    launcher.frames[2].ticks = Ticks(90);
    let found = listed(&fighter([launcher, Move { environments: Environment::AIR, ..punch("5B") }]));
    assert!(found.iter().any(|(inputs, ..)| inputs.starts_with("5A, jump, j.5B")), "{found:?}");

    let mut low = brief("2A");
    low.frames[1].cancel = true;
    let found = listed(&fighter([low, Move { rank: Rank::Special, ..brief("[2]8B") }]));
    assert_eq!(found, [("2A > [2]8B".into(), 80, 0, false)]);
}

#[test]
fn each_combo_of_the_sample_plays_in_practice_for_its_damage_until_a_key_is_pressed() {
    let arena = || Arena::flat(Kit::for_all([&*SAMPLE; 2]));
    let routes = crate::combos::best(&arena(), &Progress::default());
    assert!(
        routes.len() > 20 && routes.iter().any(|route| route.in_corner) && routes.iter().any(|it| it.steps[0].in_air)
    );
    let dealt = |route: &Route, first: Pad| {
        let mut practice = Practice::of_combo(arena(), route);
        practice.step(first);
        (0..route.pads.len() + 60).for_each(|_| practice.step(Pad::empty()));
        practice.round().fighters[1].combo
    };
    for route in &routes {
        assert_eq!(
            dealt(route, Pad::empty()),
            Combo { hits: route.hits, damage: route.damage },
            "{}",
            route.notation()
        );
    }
    assert_eq!(dealt(&routes[0], Pad::D), Combo::default());
}

#[test]
fn endless_combos_are_found_through_jumps_branches_and_bounces() {
    let still = |stun| Hit { impact: Velocity::default(), hit_stun: Some(Ticks(stun)), ..Hit::default() };
    let hop = |stun| fighter([Move { environments: Environment::AIR, ..attack("5A", still(stun)) }]);
    assert_eq!((loops(&hop(80)), loops(&hop(5))), (vec![vec!["5A".to_owned()]], vec![]));

    let to = |id| vec![Branch { when: When::Hit, ..Branch::to(Destination::Move(MoveId(id))) }];
    let second = Move { branch_only: true, branches: to(5), ..attack("5B", still(8)) };
    assert_eq!(loops(&fighter([Move { branches: to(6), ..attack("5A", still(8)) }, second])), [["5A", "5B"]]);

    // Only the bounce keeps the victim in the air until the move comes round again.
    let dribble = |reaction| {
        let mut slam = attack("5A", Hit { reaction, knocks_down: true, ..still(8) });
        slam.frames[0].ticks = Ticks(34);
        fighter([Move { on_hit: Some(FIRST), ..slam }])
    };
    assert_eq!((loops(&dribble(Reaction::GroundBounce)).len(), loops(&dribble(Reaction::Usual)).len()), (1, 0));
}
