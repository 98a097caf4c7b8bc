//! Rules of the mouse, the keyboard and the focus.

use vscc_widgets::testing::{self, FindError};
use vscc_widgets::*;

use crate::bench::{App, Bench, SMALL};
use crate::gallery::{Action, Gallery, ROWS, gallery};

fn actions(bench: &Bench<Gallery>) -> Vec<Action> {
    bench.reports.iter().map(|report| report.action.clone()).collect()
}

fn gestures(bench: &Bench<Gallery>) -> usize {
    bench.reports.chunk_by(|one, next| one.gesture == next.gesture).count()
}

fn press(at: Point) -> Event {
    Event::PointerDown { at, button: MouseButton::Left, modifiers: Modifiers::NONE, double: false }
}

#[test]
fn a_button_released_elsewhere_does_nothing() {
    let mut bench = gallery();
    let at = bench.at("Save");
    bench.send(Event::drag(at, at.offset(0, 60)));
    assert_eq!(actions(&bench), []);
}

#[test]
fn a_click_on_a_checkbox_leaves_every_key_to_the_screen() {
    let mut bench = gallery();
    bench.click("Attack?");
    bench.keys("Space Enter Left");
    assert_eq!(actions(&bench), [Action::Attack(true)]);
    assert_eq!(bench.shortcuts, ["Space", "Enter", "Left"]);
}

#[test]
fn tab_passes_over_disabled_controls_and_a_focused_checkbox_takes_only_space() {
    let mut bench = gallery();
    bench.keys("Tab Tab Tab Tab Space Left PgUp Delete");
    assert_eq!(actions(&bench), [Action::Attack(true)]);
    assert_eq!(bench.shortcuts, ["Left", "PgUp", "Del"]);
    bench.keys("Shift+Tab");
    assert!(bench.control("Ask").focused);
}

#[test]
fn a_typed_number_is_confirmed_before_a_click_elsewhere_acts() {
    let mut bench = gallery();
    bench.click("Ticks");
    bench.type_in("12x0");
    assert_eq!(actions(&bench), []);
    bench.click("Save");
    assert_eq!(actions(&bench), [Action::Ticks(120), Action::Save(120)]);
    assert!(!bench.control("Ticks").focused);
}

#[test]
fn a_typed_number_is_confirmed_and_kept_in_range_before_a_shortcut() {
    let mut bench = gallery();
    bench.click("Ticks");
    bench.type_in("99999999999999999999999");
    bench.keys("F2");
    assert_eq!((bench.app.ticks, &bench.shortcuts[..]), (999, &["F2".to_owned()][..]));
}

#[test]
fn enter_confirms_a_number_and_gives_the_keys_back_and_escape_takes_it_back() {
    let mut bench = gallery();
    bench.click("Ticks");
    bench.keys("9 Esc 7 Enter Left");
    assert_eq!(actions(&bench), [Action::Ticks(7)]);
    assert_eq!(bench.shortcuts, ["Left"]);
}

#[test]
fn a_speed_is_shown_in_the_fewest_digits_that_give_it_back() {
    let mut bench = gallery();
    assert_eq!(bench.control("Speed").value, "+2.5");
    for speed in -300..300 {
        bench.app.speed = speed;
        let shown = bench.control("Speed").value;
        bench.app.speed = 999;
        bench.click("Speed");
        bench.type_in(&format!("{}\n", shown.replace('.', ",")));
        assert_eq!(bench.app.speed, speed);
    }
}

#[test]
fn a_comma_in_a_whole_number_marks_thousands_only_before_three_digits() {
    let mut bench = gallery();
    for (typed, ticks) in [("7,2\n", 7), ("0,120\n", 120)] {
        bench.click("Ticks");
        bench.type_in(typed);
        assert_eq!(bench.app.ticks, ticks);
    }
}

#[test]
fn a_number_that_came_from_beyond_the_range_is_stepped_and_not_cut_down() {
    let mut bench = gallery();
    bench.app.ticks = 1500;
    bench.click("Ticks/+");
    bench.click("Ticks/-");
    assert_eq!(actions(&bench), [Action::Ticks(1499)]);
}

#[test]
fn a_held_arrow_repeats_as_one_gesture() {
    let mut bench = gallery();
    let at = bench.at("Ticks/+");
    bench.send([press(at), Event::Time(399)]);
    assert_eq!((bench.app.ticks, bench.tree.wake_in()), (5, Some(1)));
    bench.send([Event::Time(1), Event::Time(50), Event::FocusLost, Event::Time(500)]);
    assert_eq!((bench.app.ticks, gestures(&bench), bench.tree.wake_in()), (7, 1, None));
    bench.click("Ticks/-");
    assert_eq!(gestures(&bench), 2);
}

#[test]
fn a_turn_of_the_wheel_is_one_gesture_until_it_pauses() {
    let mut bench = gallery();
    let notch = Event::Wheel { at: bench.at("Ticks"), notches: 1, modifiers: Modifiers::NONE };
    bench.send([notch, Event::Time(90), notch, Event::Time(2000), notch]);
    assert_eq!((bench.app.ticks, gestures(&bench)), (7, 2));
}

#[test]
fn a_run_of_typing_and_editing_is_one_gesture() {
    let mut bench = gallery();
    bench.click("Name");
    bench.type_in("Kick Côté");
    bench.keys("Backspace Ctrl+Shift+Left Ctrl+X Backspace Home Ctrl+V Space");
    assert_eq!((&*bench.app.name, gestures(&bench)), ("Côt Kick", 1));
    assert_eq!(bench.shortcuts, [""; 0]);
}

#[test]
fn a_field_in_focus_follows_a_change_made_by_the_app() {
    let mut bench = gallery();
    bench.click("Name");
    bench.type_in("Kick");
    bench.app.name = "Undone".into();
    assert_eq!(bench.control("Name").value, "Undone");
}

#[test]
fn a_drag_stays_with_the_area_that_took_the_press() {
    let mut bench = gallery();
    let at = bench.at("Arrow");
    bench.send(Event::drag(at, point(-50, 900)).into_iter().skip(1));
    let kinds = [PointerKind::Down, PointerKind::Drag, PointerKind::Drag, PointerKind::Up];
    assert_eq!((actions(&bench), gestures(&bench)), (kinds.map(Action::Pointer).into(), 1));
}

#[test]
fn typing_narrows_a_combobox() {
    let mut bench = gallery();
    bench.click("Picture");
    bench.type_in("K6553");
    bench.keys("Down Enter");
    assert_eq!(bench.control("Picture").value, "kick65530.png");
}

#[test]
fn a_list_selects_with_ctrl_shift_and_typing() {
    let mut bench = gallery();
    bench.click("row 1");
    for (row, modifiers) in [("row 3", Modifiers::RIGHT_SHIFT), ("row 2", Modifiers::CTRL)] {
        let at = bench.at(row);
        bench.send(Event::click_with(at, MouseButton::Left, modifiers));
    }
    assert_eq!(bench.control("Rows").value, "row 1\nrow 3");
    bench.keys("Ctrl+A");
    assert_eq!(bench.app.rows.len(), ROWS);
    bench.type_in("row 4000");
    let at = bench.at("row 4000");
    bench.send(Event::double_click(at));
    assert_eq!(actions(&bench).last(), Some(&Action::Open(4000)));
}

#[test]
fn the_scroll_bar_reaches_the_last_row() {
    let mut bench = gallery();
    let list = bench.control("Rows").area;
    let thumb = point(list.right() - 5, list.y + 13);
    bench.send(Event::drag(thumb, thumb.offset(0, 500)));
    bench.click("row 65534");
    assert_eq!(bench.app.rows, Selection::one(ROWS - 1));
}

#[test]
fn arrows_move_through_a_grid_in_both_directions() {
    let mut bench = gallery();
    bench.click("cell 0");
    bench.keys("Down Down Right");
    assert_eq!(bench.control("Cells").value, "cell 7");
}

#[test]
fn a_menu_passes_over_disabled_items_and_outlives_the_click_that_opened_it() {
    let mut bench = gallery();
    let at = bench.at("Strip");
    bench.send(Event::click_with(at, MouseButton::Right, Modifiers::NONE));
    assert_eq!(testing::target(&bench.controls(), "Paste"), Err(FindError::Disabled("Paste".into())));
    bench.keys("Down Down Enter");
    assert_eq!(actions(&bench), [Action::Tool("Onion skin")]);
}

#[test]
fn a_dialog_covers_the_screen_and_enter_confirms_its_field_and_then_itself() {
    let mut bench = gallery();
    let save = bench.at("Save");
    bench.click("Ask");
    assert_eq!(testing::target(&bench.controls(), "Save"), Err(FindError::Covered("Save".into())));
    bench.send(Event::click(save));
    bench.type_in("Jab\n");
    assert_eq!(actions(&bench), [Action::Ask(true), Action::Name("Jab".into()), Action::Ask(false)]);
}

#[test]
fn help_follows_whichever_of_mouse_and_keyboard_was_used_last() {
    let mut bench = gallery();
    let at = bench.at("Attack?");
    bench.send([Event::hover(at)]);
    bench.keys("Tab");
    assert_eq!(bench.with(|tree, ui| tree.help(ui)).unwrap(), "Write it");
    bench.send([Event::hover(at.offset(1, 0))]);
    assert_eq!(bench.with(|tree, ui| tree.help(ui)).unwrap(), "Hurts");
}

#[test]
fn clipped_captions_and_overlaps_are_found() {
    struct Cramped;
    impl App for Cramped {
        type Action = ();

        fn describe<'a>(&'a self, ui: &mut Ui<'a, ()>) {
            ui.add(rect(0, 0, 30, 12), Button::new("Much too long", ()));
            ui.add(rect(20, 0, 30, 12), Button::new("OK", ()));
        }

        fn act(&mut self, (): ()) {}
    }
    let faults = Bench::new(Cramped).with(|tree, ui| tree.faults(ui));
    assert!(matches!(&faults[..], [first, second] if first.contains("clipped") && second.contains("overlaps")));
}

#[test]
fn random_input_causes_no_panic_and_no_value_out_of_range() {
    let keys =
        "Tab Enter Esc Space Left Right Up Down Home End PgDn Delete Backspace 1 k - Ctrl+V Ctrl+X Shift+Left Menu";
    let keys: Vec<&str> = keys.split(' ').collect();
    let (mut bench, mut random) = (gallery(), fastrand::Rng::with_seed(1997));
    for step in 0..3000 {
        let [at, to] = [(); 2].map(|()| point(random.i32(-9..SMALL.width + 9), random.i32(-9..SMALL.height + 9)));
        let modifiers = Modifiers::from_bits_truncate(random.u8(..) & random.u8(..));
        let button = [MouseButton::Left, MouseButton::Right][random.usize(..2)];
        match random.u8(..10) {
            0 => bench.send(Event::drag_with(at, to, button, modifiers)),
            1 => bench.send(Event::double_click(at)),
            2 => bench.send([press(at), Event::Time(500), Event::Text('竜')]),
            3 => bench.send([Event::Wheel { at, notches: random.i32(-3..4), modifiers }]),
            4 => bench.send(Event::click(at)),
            _ => bench.keys(keys[random.usize(..keys.len())]),
        }
        assert!((1..=999).contains(&bench.app.ticks) && bench.app.item < ROWS && bench.app.tab < 2);
        if step % 8 == 0 {
            bench.paint();
        }
    }
    assert!(bench.reports.len() > 300);
}
