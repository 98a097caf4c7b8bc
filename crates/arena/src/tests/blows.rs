use super::*;

fn guarded(guard: Guard) -> Move {
    attack("5A", Hit { guard: Some(guard), ..Hit::default() })
}

fn toppling() -> Hit {
    Hit { knocks_down: true, ..Hit::default() }
}

#[test]
fn walking_up_and_pressing_a_button_lands_a_hit_for_its_fair_damage() {
    let character = fighter([Move { damage: Damage::Adjusted(0), ..punch("5A") }]);
    let fair = karma::Scorer::default().score(&character, FIRST).unwrap().damage;
    assert_eq!(Duel::apart(&character, 150).play("1-60:R,61:A", 120).lost(), [0, fair]);
}

#[test]
fn a_hit_freezes_both_then_stuns_and_knocks_back() {
    let duel = Duel::close([punch("5A")]).play("1:A", 14);
    assert_eq!(
        (duel.at(1).0, duel.role(1), duel.round.fighters[0].runner.playhead.elapsed),
        (25, Some(Role::Struck), 0)
    );
    let duel = duel.play("", 14 + 17);
    assert_eq!((duel.at(1).0, duel.role(1)), (47, Some(Role::Struck)));
    let duel = duel.play("", 14 + 18);
    assert_eq!((duel.at(1).0, duel.role(1), duel.lost()), (47, Some(Role::Stand), [0, 40]));
}

#[test]
fn a_hit_makes_its_sound_and_a_block_makes_another() {
    let noisy = || [attack("5A", Hit { hit_sound: Some(SoundId(1)), block_sound: Some(SoundId(2)), ..Hit::default() })];
    for (defence, expected) in [("", 1), ("1-30:R", 2)] {
        let duel = Duel::close(noisy()).both("1:A", defence, 30);
        assert!(matches!(duel.events[1], (4, Event::Sound { fighter: FighterId(0), sound }) if sound.0 == expected));
    }
}

#[test]
fn back_walks_when_safe_and_blocks_when_threatened_even_with_no_start_up() {
    let instant = Move { frames: vec![strike(4, Hit::default())], ..punch("5A") };
    let duel = Duel::close([instant]).both("", "1-9:R", 5);
    assert_eq!(duel.role(1), Some(Role::Back));
    let duel = duel.both("6:A", "1-9:R", 9);
    assert_eq!((duel.role(1), duel.lost(), duel.hits()[0].blocked), (Some(Role::Block), [0, 0], true));
}

#[test]
fn a_low_beats_a_standing_block_and_an_overhead_a_crouching_one() {
    let lost = |guard, defence| Duel::close([guarded(guard)]).both("1:A", defence, 30).lost()[1];
    assert_eq!(Guard::ALL.map(|guard| lost(guard, "1-30:R")), [0, 40, 0, 40]);
    assert_eq!(Guard::ALL.map(|guard| lost(guard, "1-30:R+D")), [0, 0, 40, 40]);
}

#[test]
fn a_blocked_special_chips() {
    let duel = Duel::close([Move { rank: Rank::Special, ..punch("5A") }]).both("1:A", "1-30:R", 30);
    assert_eq!(duel.lost(), [0, 5]);
}

#[test]
fn any_moves_block_box_negates_what_touches_it_and_nothing_else() {
    let parry = |shield| {
        let frames = vec![Frame { contact: Contact::Block, boxes: vec![shield], ..pose(20) }];
        Duel::close([punch("5A"), Move { frames, ..punch("5B") }]).both("1:A", "1:B", 20)
    };
    let duel = parry(Rect::new(0, 40, 25, 100));
    assert_eq!((duel.lost(), duel.role(1)), ([0, 0], None));
    assert_eq!(parry(Rect::new(0, 0, 25, 40)).lost(), [0, 40]);
}

#[test]
fn a_frame_without_target_boxes_cannot_be_hit() {
    let dodge = Move { frames: vec![Frame { targets: Vec::new(), ..pose(10) }], ..punch("5B") };
    assert_eq!(Duel::close([punch("5A"), dodge]).both("1:A", "1:B", 40).lost(), [0, 0]);
}

#[test]
fn hits_on_the_same_tick_trade_and_a_sooner_one_wins() {
    assert_eq!(Duel::close([punch("5A")]).both("1:A", "1:A", 60).lost(), [40, 40]);
    assert_eq!(Duel::close([punch("5A")]).both("1:A", "2:A", 60).lost(), [0, 40]);
}

#[test]
fn a_run_of_frames_hits_once_and_a_new_hit_again() {
    let flurry = |new_hit| {
        let frames = vec![strike(2, Hit::default()), Frame { new_hit, ..strike(2, Hit::default()) }];
        Duel::close([Move { frames, ..punch("5A") }]).play("1:A", 60).hits()
    };
    assert_eq!(flurry(false).iter().map(|hit| hit.damage).collect::<Vec<_>>(), [40]);
    assert_eq!(flurry(true).iter().map(|hit| (hit.damage, hit.combo.hits)).collect::<Vec<_>>(), [(20, 1), (20, 2)]);
}

#[test]
fn a_combo_ends_when_the_victim_could_have_acted() {
    let counts =
        |keys| Duel::close([punch("5A")]).play(keys, 90).hits().iter().map(|hit| hit.combo.hits).collect::<Vec<_>>();
    assert_eq!(counts("1:A,28:A"), [1, 2]);
    assert_eq!(counts("1:A,29:A"), [1, 1]);
}

#[test]
fn a_cornered_victim_pushes_the_attacker_back() {
    let duel = Duel::close([punch("5A")]).place(1, 335).place(0, 285).play("1:A", 60);
    assert_eq!([duel.at(0).0, duel.at(1).0], [263, 335]);
}

#[test]
fn a_knockdown_flies_lies_out_of_reach_and_gets_up() {
    let mut duel = Duel::close([attack("5A", Hit { impact: Velocity::default(), ..toppling() })]).play("1:A", 20);
    assert!(duel.at(1).1 > 0 && duel.role(1) == Some(Role::Knockdown));
    duel = duel.play("40:A,57:A", 75);
    let landing = duel.events.iter().find(|(_, event)| matches!(event, Event::Landed { floored: true, .. })).unwrap().0;
    assert_eq!((duel.started().len(), duel.hits().len(), duel.role(1)), (3, 1, Some(Role::GetUp)));
    duel = duel.play("", landing + 30 + 12);
    assert_eq!(duel.role(1), Some(Role::GetUp));
    assert_eq!(duel.play("", landing + 30 + 13).role(1), Some(Role::Stand));
}

#[test]
fn a_hit_can_pass_through_those_on_the_ground_or_those_in_the_air() {
    for (hits_grounded, hits_airborne) in [(true, true), (true, false), (false, true)] {
        let mut tall = attack("5A", Hit { hits_grounded, hits_airborne, ..Hit::default() });
        tall.frames[1].boxes = vec![Rect::new(0, 0, 70, 900)];
        let lands = |keys| Duel::close([tall.clone()]).both("8:A", keys, 20).hits().len() == 1;
        assert_eq!((lands(""), lands("1-5:U")), (hits_grounded, hits_airborne));
    }
}

#[test]
fn only_three_moves_can_juggle() {
    let mut launcher = attack("5A", Hit { impact: Velocity::new(0, 1500), ..toppling() });
    launcher.frames[1].boxes = vec![Rect::new(0, 0, 70, 900)];
    let keys: Vec<String> = (0..40).map(|press| format!("{}:A", 1 + 4 * press)).collect();
    let duel = Duel::close([launcher]).play(&keys.join(","), 160);
    assert_eq!(duel.hits().iter().map(|hit| hit.combo.hits).max(), Some(1 + 3));
}

#[test]
fn on_hit_follows_a_hit_but_not_a_block_and_next_follows_the_end() {
    let finisher = || follow_up("finisher", vec![strike(4, Hit::default())]);
    let on_hit = || [finisher(), Move { on_hit: Some(FIRST), ..punch("5A") }];
    assert_eq!(Duel::close(on_hit()).play("1:A", 15).lost(), [0, 40]);
    assert_eq!(Duel::close(on_hit()).both("1:A", "1-60:R", 60).hits().len(), 1);
    let duel = Duel::close([finisher(), Move { next: Some(FIRST), ..punch("5A") }]).play("1:A", 26);
    assert_eq!((duel.lost(), duel.play("", 27).lost()), ([0, 20], [0, 40]));
}

fn shooter(hits: usize) -> Character {
    let flame = |number| Frame {
        zero_x: true,
        speed_change: Velocity::new(1280, 0),
        boxes: vec![Rect::new(-10, -10, 10, 10)],
        new_hit: number > 0,
        ..Frame::default()
    };
    let spawn = Some(Spawn { projectile: FIRST, offset: Point::new(30, 60) });
    let shot = Move { frames: vec![pose(3), Frame { spawn, ..pose(10) }], ..punch("5A") };
    fighter([follow_up("flame", (0..hits).map(flame).collect()), shot])
}

#[test]
fn a_projectile_flies_hits_once_and_does_not_freeze_its_owner() {
    let duel = Duel::apart(&shooter(1), 300).play("1:A", 53);
    assert_eq!((duel.lost(), duel.round.fighters[0].freeze, duel.round.projectiles.len()), ([0, 40], 0, 0));
}

#[test]
fn a_projectile_can_be_blocked_at_any_range() {
    for gap in [40, 150, 300] {
        assert!(Duel::apart(&shooter(1), gap).both("1:A", "1-90:R", 90).hits()[0].blocked, "{gap}");
    }
}

#[test]
fn a_beam_that_hits_as_it_is_launched_can_be_blocked_from_afar() {
    let mut character = shooter(1);
    character.amend(FIRST, |beam| beam.frames[0].boxes = vec![Rect::new(0, -10, 400, 10)]);
    assert!(Duel::apart(&character, 300).both("1:A", "1-90:R", 90).hits()[0].blocked);
}

#[test]
fn a_projectile_is_gone_when_its_lifetime_is_up() {
    let duel = Duel::apart(&shooter(1), 600).play("1:A", 3 + 90);
    assert_eq!((duel.round.projectiles.len(), duel.play("", 3 + 91).round.projectiles.len()), (1, 0));
}

#[test]
fn projectiles_cancel_each_other_hit_for_hit() {
    let duel = Duel::apart(&shooter(1), 300).both("1:A", "1:A", 90);
    assert!(duel.lost() == [0, 0] && duel.events.iter().any(|(_, event)| matches!(event, Event::Clash { .. })));
    let uneven = Duel::on(Arena::flat(Kit::for_all([&shooter(2), &shooter(1)])), 300);
    assert_eq!(uneven.both("1:A", "1:A", 90).lost(), [0, 20]);
}

fn thrower() -> [Move; 3] {
    let toss = follow_up("toss", vec![Frame { hold: Some(Point::new(-10, 60)), ..pose(10) }, pose(10)]);
    let mut grab = Move { on_hit: Some(FIRST), ..attack("5Z", toppling()) };
    grab.frames[1].contact = Contact::Grab;
    [toss, grab, punch("5A")]
}

#[test]
fn a_throw_beats_a_block_holds_its_victim_and_hurts_on_letting_go() {
    let duel = Duel::close(thrower()).both("1:Z", "1-30:R+D", 14);
    assert_eq!((duel.at(1), duel.lost()), ((-35, 60), [0, 0]));
    let duel = duel.play("", 15);
    assert_eq!((duel.role(1), duel.lost()), (Some(Role::Knockdown), [0, 40]));
}

#[test]
fn a_grab_loses_to_a_jump_a_blow_and_another_grab() {
    assert_eq!(Duel::close(thrower()).both("3:Z", "1:U", 60).lost(), [0, 0]);
    assert_eq!(Duel::close(thrower()).both("1:Z", "1:A", 60).lost(), [40, 0]);
    assert_eq!(Duel::close(thrower()).both("1:Z", "1:Z", 60).lost(), [0, 0]);
}

#[test]
fn a_fighter_in_stun_cannot_be_grabbed() {
    let [toss, grab, _] = thrower();
    let stunning = attack("5A", Hit { hit_stun: Some(Ticks(60)), ..Hit::default() });
    let duel = Duel::close([toss, grab, stunning]).play("1:A,30:Z", 90);
    assert_eq!((duel.started(), duel.lost()), (vec!["5A", "5Z"], [0, 40]));
}

#[test]
fn hitting_the_grabber_frees_the_victim_unharmed() {
    let character = fighter(thrower());
    let mut duel = Duel::on(Arena::flat(Kit::for_all([&character; 3])), 50).place(0, -55);
    for tick in 1..10 {
        let press = |when, pad| if tick == when { pad } else { Pad::empty() };
        duel.round.step(&duel.arena, &[press(4, Pad::A), press(1, Pad::Z)]);
        assert_eq!(duel.round.fighters[2].is_reeling(), (4..7).contains(&tick));
    }
    assert_eq!(duel.round.fighters.iter().map(|fighter| fighter.life).collect::<Vec<_>>(), [1000, 960, 1000]);
}
