use vscc_core::step::Facing;

use super::*;

#[test]
fn walking_goes_at_the_roles_speed_and_stops_with_the_key() {
    let frames = vec![Frame { speed_change: Velocity::new(512, 0), ..pose(4) }];
    let duel = Duel::far([Move { frames, ..Move::for_role(Role::Walk) }]).play("1-10:R", 10);
    assert_eq!((duel.at(0), duel.role(0)), ((-130, 0), Some(Role::Walk)));
    assert_eq!(duel.play("21-30:L", 40).at(0), (-145, 0));
}

#[test]
fn a_jump_rises_above_the_head_and_lands_with_control() {
    let mut duel = Duel::far([]).play("1:U", 3);
    assert_eq!((duel.at(0).1, duel.role(0)), (0, Some(Role::Jump)));
    let mut heights = Vec::new();
    for tick in 4..70 {
        duel = duel.play("", tick);
        heights.push(duel.at(0).1);
    }
    assert!(heights[0] > 0 && (130..145).contains(heights.iter().max().unwrap()), "{heights:?}");
    assert_eq!((duel.at(0), duel.role(0)), ((-150, 0), Some(Role::Stand)));
}

#[test]
fn jumping_over_the_opponent_turns_both_round() {
    let duel = Duel::close([]).play("1:U+R", 70);
    assert!(duel.at(0).0 > duel.at(1).0);
    assert_eq!([0, 1].map(|number| duel.round.fighters[number].body.facing), [Facing::Left, Facing::Right]);
}

#[test]
fn bodies_push_each_other_and_stop_at_the_wall() {
    let duel = Duel::close([]).play("1-600:R", 600);
    let wall = duel.arena.stage.half_width - 20;
    assert_eq!([duel.at(0).0, duel.at(1).0], [wall - 40, wall]);
}

#[test]
fn a_move_starts_from_rest_goes_as_far_as_in_the_editor_and_leaves_no_speed() {
    let mut lunge = Move { friction: Friction(20), ..punch("5A") };
    lunge.frames[0].speed_change = Velocity::new(1000, 0);
    let previewed = play::once(&lunge, Character::DEFAULT_GRAVITY).last().unwrap().body.position.x;
    let duel = Duel::far([lunge]).play("1-5:R", 5);
    let from = duel.round.fighters[0].body.position.x;
    assert_eq!(duel.play("6:R+A", 60).round.fighters[0].body.position.x - from, previewed);
}

#[test]
fn an_air_move_keeps_the_arc_and_ends_on_landing() {
    let mut kick = Move { environments: Environment::AIR, ..punch("5A") };
    kick.frames[2].ticks = Ticks(200);
    let (plain, kicked) = (Duel::far([]).play("1:U+R", 70), Duel::far([kick]).play("1:U+R,20:A", 70));
    assert_eq!((kicked.started(), kicked.at(0), kicked.role(0)), (vec!["5A"], plain.at(0), Some(Role::Stand)));
}

#[test]
fn a_held_loop_lasts_while_its_button_is_down() {
    let looping = Some(Loop { first: 1, last: 1, repeat: Repeat::WhileHeld });
    let duel = Duel::far([Move { looping, ..punch("5A") }]).play("1-80:A", 80);
    assert_eq!(duel.role(0), None);
    assert_eq!(duel.play("", 100).role(0), Some(Role::Stand));
}

#[test]
fn a_platform_is_jumped_through_stood_on_and_left_by_two_taps_or_its_edge() {
    let on_ledge = || {
        let arena = Arena::new(Kit::for_all([&fighter([]), &fighter([])]), rooftops());
        Duel::on(arena, 400).play("1:U", 60)
    };
    assert_eq!((on_ledge().at(0), on_ledge().role(0)), ((-200, 80), Some(Role::Stand)));
    assert_eq!(on_ledge().play("61-120:D", 120).at(0).1, 80);
    assert_eq!(on_ledge().play("61-63:D,68-70:D", 120).at(0), (-200, 0));
    assert_eq!(on_ledge().play("61-100:R", 140).at(0).1, 0);
}

#[test]
fn art_scale_scales_lengths_and_speeds_but_a_trace_is_in_the_first_players_pixels() {
    let mut low = punch("5A");
    low.frames[1].boxes[0].bottom = 30;
    let large = Character { art_scale: Percent(200), ..fighter([low]) };
    let keys: Keys = "1-36:R".parse().unwrap();
    let walked = |players| trace::rows(players, &keys, 0).nth(40).unwrap().map(|row| row.x);
    assert_eq!(walked([&large, &large]), [25, 75]);

    let duel = Duel::on(Arena::flat(Kit::for_all([&large, &fighter([])])), 350).play("1-36:R,37:A", 40);
    assert_eq!((duel.at(0).0, duel.lost()), (25, [0, 40]));
}
