use super::*;

fn outcome(keys: &str) -> Vec<String> {
    let crouching = Move { environments: Environment::CROUCH, name: "low".into(), ..punch("5A") };
    let others = ["5A", "6A", "236A", "623A", "[4]6B", "[2]8B", "5A+B", "66"].map(punch);
    let duel = Duel::far(others.into_iter().chain([crouching])).play(keys, 120);
    duel.started().into_iter().map(str::to_owned).collect()
}

#[test]
fn the_stick_and_the_stance_choose_among_normals() {
    assert_eq!(outcome("5:A"), ["5A"]);
    assert_eq!(outcome("1-9:R,5:A"), ["6A"]);
    assert_eq!(outcome("5:D+L+A"), ["low"]);
}

#[test]
fn holding_a_button_does_not_repeat_its_move() {
    assert_eq!(outcome("1-100:A"), ["5A"]);
}

#[test]
fn a_motion_may_be_quick_or_slow_but_not_idle() {
    assert_eq!(outcome("1:D,2:D+R,3:R+A"), ["236A"]);
    assert_eq!(outcome("1-40:D,31-50:R,52:A"), ["236A"]);
    assert_eq!(outcome("1:D,2:D+R,3:R,30:A"), ["5A"]);
}

#[test]
fn a_dragon_punch_beats_the_quarter_circle_inside_it_but_a_walk_is_not_its_start() {
    assert_eq!(outcome("1-3:R,4-9:D,7-12:R,11:A"), ["623A"]);
    assert_eq!(outcome("1-30:R,31-36:D,34-39:R,38:A"), ["236A"]);
    assert_eq!(outcome("1-30:R,31-36:D,34-36:R,36:A"), ["623A"]);
}

#[test]
fn motions_are_relative_to_the_facing() {
    let duel = Duel::far([punch("236A")]).place(0, 250);
    assert_eq!(duel.play("1:D,2:D+R,3:R+A,31:D,32:D+L,33:L+A", 60).starts(), [(33, "236A")]);
}

#[test]
fn a_charge_takes_its_time_and_diagonals_count() {
    assert_eq!(outcome("1-40:L,43:R+B"), ["[4]6B"]);
    assert_eq!(outcome("1-20:L,21-45:L+D,46-48:U,48:B"), ["[2]8B"; 0]);
    assert_eq!(outcome("1-45:L+D,46-48:U,48:B"), ["[2]8B"]);
    assert_eq!(outcome("1-30:L,31:R+B"), [""; 0]);
}

#[test]
fn a_chord_or_a_motion_may_be_finished_a_moment_after_the_button() {
    assert_eq!(outcome("5-9:A,7:B"), ["5A", "5A+B"]);
    assert_eq!(outcome("5-9:A,9:B"), ["5A"]);
    assert_eq!(outcome("1-4:D,3-9:R,4:A"), ["low", "236A"]);
}

#[test]
fn a_double_tap_needs_no_button_and_a_walk_is_not_its_first_tap() {
    assert_eq!(outcome("1-3:R,7-60:R"), ["66"]);
    assert_eq!(outcome("1-30:R,34-40:R"), [""; 0]);
}

#[test]
fn a_dash_gives_way_to_the_move_that_its_button_completes() {
    let started = |keys| Duel::far([punch("66"), punch("66A")]).play(keys, 60).started().join(" ");
    assert_eq!([started("1-2:R,5-20:R,13:A"), started("1-2:R,5-20:R,19:A")], ["66 66A", "66"]);
}

#[test]
fn a_press_just_before_control_comes_out_on_the_first_free_tick() {
    assert_eq!(Duel::far([punch("5A")]).play("1:A,13:A", 40).starts(), [(1, "5A"), (17, "5A")]);
    assert_eq!(Duel::far([punch("5A")]).play("1:A,8:A", 40).starts(), [(1, "5A")]);
}

fn canceller() -> [Move; 3] {
    let mut jab = punch("5A");
    jab.frames[1].cancel = true;
    [jab, punch("5B"), Move { rank: Rank::Special, ..punch("5C") }]
}

#[test]
fn a_cancel_needs_contact_and_a_higher_rank_and_waits_out_the_freeze() {
    let duel = Duel::close(canceller()).play("1:A,5:C", 60);
    assert_eq!(duel.starts(), [(1, "5A"), (15, "5C")]);
    assert_eq!(duel.hits()[1].combo, Combo { hits: 2, damage: 80 });
    assert_eq!(Duel::close(canceller()).play("1:A,5:B", 60).started(), ["5A"]);
    assert_eq!(Duel::far(canceller()).play("1:A,5:C", 60).started(), ["5A"]);
}

#[test]
fn a_super_needs_meter_spends_it_and_wins_the_input() {
    let moves = [punch("5A"), Move { name: "super".into(), meter_cost: 40, ..punch("5A") }];
    let duel = Duel::close(moves).play("1:A", 40);
    assert_eq!([0, 1].map(|number| duel.round.fighters[number].meter), [40, 20]);
    let duel = duel.play("41:A", 100);
    assert_eq!((duel.started(), duel.round.fighters[0].meter), (vec!["5A", "super"], 0));
}

#[test]
fn keys_are_read_loosely_and_nonsense_names_its_entry() {
    let keys: Keys = " 5 - 7 : r , 6:d+A,".parse().unwrap();
    assert_eq!([4, 5, 6, 8].map(|tick| keys.at(tick)), [Pad::empty(), Pad::R, Pad::R | Pad::D | Pad::A, Pad::empty()]);
    for bad in ["5", "5:Q", "7-5:A", "x:A", "0:A", "5:", "99999999999:A"] {
        assert!(format!("1:A,{bad}").parse::<Keys>().unwrap_err().to_string().contains(&format!("\"{bad}\"")));
    }
}
