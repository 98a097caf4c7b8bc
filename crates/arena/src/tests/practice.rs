use vscc_core::timing::FrameData;

use vscc_core::runner::MoveSet;

use super::*;

fn practice(character: &Character, perform: Option<MoveId>) -> Practice {
    Practice::new(Arena::flat(Kit::for_all([character, character])), perform)
}

fn wait(practice: &mut Practice, ticks: u32) {
    (0..ticks).for_each(|_| practice.step(Pad::empty()));
}

#[test]
fn the_editors_frame_data_and_damage_are_what_the_arena_measures() {
    for (id, found) in sample_attacks() {
        let data = FrameData::of(&SAMPLE, id);
        for (dummy, advantage) in [(Dummy::Stand, data.on_hit), (Dummy::Block, data.on_block)] {
            let mut test = practice(&SAMPLE, Some(id));
            test.set_dummy(dummy);
            wait(&mut test, 300);
            let (readout, name) = (test.readout(), &found.name);
            assert_eq!(readout.startup, Some(data.startup), "{name}");
            assert_eq!(readout.blocked, dummy == Dummy::Block && name != "Throw", "{name}");
            if dummy == Dummy::Stand {
                assert_eq!(readout.damage, karma::Scorer::default().score(&SAMPLE, id).unwrap().damage, "{name}");
            }
            // A projectile's flight adds to its advantage.
            if found.frames.iter().any(|frame| frame.spawn.is_some()) {
                assert!(readout.advantage >= advantage && data.on_block.is_some(), "{name} against {dummy:?}");
            } else if advantage.is_some() {
                assert_eq!(readout.advantage, advantage, "{name} against {dummy:?}");
            }
        }
    }
}

#[test]
fn the_advantage_of_any_mix_of_blows_and_projectiles_is_what_the_arena_measures() {
    let mut compared = 0;
    for seed in 0..150 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut frame = |launches: bool| {
            let [hit_stun, block_stun, freeze] = [(); 3].map(|()| Some(Ticks(rng.u16(..20))));
            let hit = Some(Hit { hit_stun, block_stun, freeze, ..Hit::default() });
            // They cover the stage, so each hit lands on its first tick.
            let boxes = Vec::from_iter(rng.bool().then(|| Rect::new(-900, 40, 900, 80)));
            let spawn = (launches && rng.u8(..3) == 0).then(|| Spawn { projectile: FIRST, offset: Point::default() });
            Frame { boxes, hit, spawn, new_hit: rng.bool(), ..pose(rng.u16(1..9)) }
        };
        let shot = follow_up("shot", (0..3).map(|_| frame(false)).collect());
        let character = fighter([shot, Move { frames: (0..4).map(|_| frame(true)).collect(), ..punch("5A") }]);
        let data = FrameData::of(&character, MoveId(FIRST.0 + 1));
        for (dummy, advantage) in [(Dummy::Stand, data.on_hit), (Dummy::Block, data.on_block)] {
            let mut test = practice(&character, Some(MoveId(FIRST.0 + 1)));
            test.set_dummy(dummy);
            wait(&mut test, 250);
            assert_eq!(test.readout().advantage, advantage, "seed {seed} against {dummy:?}");
            compared += u32::from(advantage.is_some());
        }
    }
    assert!(compared > 250, "{compared}");
}

#[test]
fn the_editors_active_and_recovery_ticks_are_those_of_a_miss() {
    for (id, found) in sample_attacks() {
        let mut duel = Duel::apart(&SAMPLE, 600).play(if found.is_air_only() { "1:U" } else { "" }, 5);
        duel.round.step_performing(
            &duel.arena,
            &[],
            duel.arena.kits[0].playable(id).map(|index| (FighterId(0), index)),
        );
        let mut attacking = Vec::new();
        while duel.role(0).is_none() {
            let fighter = &duel.round.fighters[0];
            let frame = fighter.frame(&duel.arena.kits[0]);
            let launches = frame.spawn.is_some() && fighter.runner.playhead.is_entering();
            attacking.extend((!fighter.frozen).then_some(frame.strikes() || launches));
            duel.round.step(&duel.arena, &[]);
        }
        let (first, last) =
            (attacking.iter().position(|&on| on).unwrap(), attacking.iter().rposition(|&on| on).unwrap());
        let data = FrameData::of(&SAMPLE, id);
        let measured = [first, last + 1 - first, attacking.len() - last - 1].map(|ticks| ticks as u32);
        assert_eq!(measured, [data.startup, data.active, data.recovery], "{}", found.name);
    }
}

#[test]
fn testing_a_projectile_performs_the_move_that_launches_it() {
    let mut test = practice(&SAMPLE, SAMPLE.moves.named("Ember").map(|(id, _)| id));
    wait(&mut test, 90);
    assert_eq!(test.readout().of_move, SAMPLE.moves.named("Ember Palm").map(|(id, _)| id));
}

#[test]
fn a_slow_air_move_is_started_early_enough_to_land() {
    for startup in [3, 25, 40] {
        let mut kick = Move { environments: Environment::AIR, ..punch("5A") };
        kick.frames[0].ticks = Ticks(startup);
        let mut test = practice(&fighter([kick]), Some(FIRST));
        wait(&mut test, 90);
        assert_eq!((test.readout().startup, test.readout().damage), (Some(startup.into()), 40));
    }
}

#[test]
fn stepping_back_and_on_again_repeats_the_fight() {
    let mut test = practice(&SAMPLE, None);
    test.set_dummy(Dummy::Fight);
    wait(&mut test, 100);
    let earlier = test.round().clone();
    wait(&mut test, 200);
    let later = test.round().clone();
    assert!((0..200).all(|_| test.step_back()) && *test.round() == earlier);
    wait(&mut test, 200);
    assert!(*test.round() == later && later != earlier);
}

#[test]
fn the_dummy_crouches_jumps_and_replays_what_was_recorded() {
    let mut test = practice(&fighter([punch("5A")]), None);
    for (dummy, role) in [(Dummy::Crouch, Role::Crouch), (Dummy::Jump, Role::Jump)] {
        test.set_dummy(dummy);
        wait(&mut test, 9);
        assert_eq!(test.round().fighters[1].role, Some(role));
    }
    test.reset();
    test.set_dummy(Dummy::Record);
    (0..40).for_each(|tick| test.step(if tick < 39 { Pad::L } else { Pad::A }));
    test.reset();
    test.set_dummy(Dummy::Replay);
    wait(&mut test, 50);
    assert_eq!(test.round().fighters[0].life, 960);
}

#[test]
fn the_dummy_never_dies_and_its_life_comes_back() {
    let mut test = practice(&fighter([Move { damage: Damage::Pinned(5000), ..punch("5A") }]), Some(FIRST));
    wait(&mut test, 30);
    assert_eq!(test.round().fighters[1].life, 1);
    wait(&mut test, 90);
    assert_eq!(test.round().fighters[1].life, 1000);
}

#[test]
fn the_samples_fireball_hits_toe_to_toe_and_combos_from_a_kick() {
    let hits_taken = |keys: &str| {
        let keys = format!("1-45:R,{keys}").parse().unwrap();
        let rows = crate::trace::rows([&*SAMPLE; 2], &keys, 0).take(200);
        let reeling = rows.skip_while(|[_, victim]| victim.life == SAMPLE.life);
        let mut lives: Vec<u32> =
            reeling.take_while(|[_, it]| it.move_name == "Struck").map(|[_, it]| it.life).collect();
        lives.dedup();
        lives.len()
    };
    assert_eq!(hits_taken("48:D,49:D+R,50:R+A"), 1);
    assert_eq!(hits_taken("48:B,57:D,58:D+R,59:R+A"), 2);
}
