//! The Damage field shows what the move deals.

use vscc_core::karma::Scorer;
use vscc_core::{Damage, Loop, Repeat};
use vscc_widgets::Mode;

use crate::harness::Harness;

/// On the jab, whose one striking frame lands six times.
fn six_hits(damage: Damage) -> Harness {
    let mut ui = Harness::on_sample(Mode::Large);
    ui.go_to("Jab", 0).app.run(|cx| {
        cx.edit_move("Loop", |jab, current| {
            *current = jab.frames.iter().position(|frame| frame.strikes()).unwrap();
            jab.frames.truncate(*current + 1);
            jab.frames[*current].new_hit = true;
            jab.looping = Some(Loop { first: *current, last: *current, repeat: Repeat::Times(6) });
            jab.damage = damage;
        });
    });
    ui
}

/// What the field shows, which must be what `info` and the export are given.
#[track_caller]
fn shown(ui: &mut Harness) -> u32 {
    let dealt = Scorer::default().score(ui.character(), ui.cx().draft.spot().current_move).unwrap().damage;
    assert_eq!(ui.value("Damage"), dealt.to_string());
    dealt
}

#[test]
fn a_repeated_hit_shows_what_it_deals_and_every_step_changes_that() {
    let mut ui = six_hits(Damage::Pinned(269));
    assert_eq!(shown(&mut ui), 264);
    for _ in ["pinned", "adjusted"] {
        ui.click("Damage");
        assert_eq!(["Up", "Up", "Down", "Down", "Down"].map(|key| shown(ui.keys(key))), [270, 276, 270, 264, 258]);
        assert_eq!(shown(ui.fill("Damage", "100").keys("Enter")), 96);
        assert!(ui.help_line().contains("cannot add up to 100"));
        assert_eq!(shown(ui.fill("Damage", "264").keys("Enter")), 264);
        assert_eq!(shown(ui.click("Pin")), 264);
    }
    assert_eq!(ui.current_move().damage, Damage::Pinned(264));
}

#[test]
fn a_pinned_follow_up_counts_in_its_leaders_damage_and_shows_its_own() {
    let mut ui = six_hits(Damage::Pinned(75));
    let (jab, _) = ui.character().moves.named("Jab").unwrap();
    ui.go_to(vscc_sample::SHOWCASE_MOVE, vscc_sample::SHOWCASE_FRAME).app.run(|cx| {
        cx.edit("Link", |fighter| fighter.amend(jab, |jab| jab.trigger = vscc_core::Trigger::Player(Vec::new())));
        cx.edit_move("Link", |kick, _| (kick.on_hit, kick.damage) = (Some(jab), Damage::Pinned(10)));
    });
    assert_eq!(shown(&mut ui), 82);
    assert_eq!(shown(ui.fill("Damage", "100").keys("Enter")), 100);
    assert_eq!(ui.go_to("Jab", 1).value("Damage"), "72");
}
