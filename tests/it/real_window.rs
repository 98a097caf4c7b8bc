//! The window itself, running a program that writes what it hears in its title.

#[path = "../../crates/desktop/examples/listener.rs"]
pub mod listener;

use std::process::Stdio;

use vscc_widgets::{Size, point};

use self::listener::{SCALE_VARIABLE, SMALL, TARGET};
use crate::commands::Shell;
use crate::xvfb::{Desktop, Process, this_test_again, wait_for};

const SCREEN: Size = Size::new(1400, 1100);

/// Opens the listener in another process, which runs the calling test as far as this call.
fn listener(scale: Option<u32>) -> (Desktop, Process) {
    if std::env::var_os(SCALE_VARIABLE).is_some() {
        listener::main();
        std::process::exit(0);
    }
    let desktop = Desktop::new(SCREEN);
    let mut command = this_test_again();
    command.stdout(Stdio::null());
    command.env(SCALE_VARIABLE, scale.map(|scale| scale.to_string()).unwrap_or_default());
    let process = desktop.start(command.env("XMODIFIERS", "@im=absent"));
    desktop.point_at(TARGET, SMALL);
    (desktop, process)
}

pub fn assert_hears(desktop: &Desktop, commands: &str, expected: &str) {
    desktop.xdotool("key F1");
    desktop.xdotool(commands);
    desktop.wait_for_title(&format!("[{expected}]"));
}

pub fn assert_nothing_is_lost(desktop: &Desktop) {
    assert_hears(desktop, &"click 1 ".repeat(100), &"()".repeat(100));
    assert_hears(desktop, "key --delay 0 --repeat 100 Left", &"<".repeat(100));
}

pub fn assert_order_is_kept(desktop: &Desktop) {
    let round = "key --delay 0 a click 1 key --delay 0 B click 4 keydown --delay 0 ctrl click 1 key --delay 0 s \
                 keyup --delay 0 ctrl click 5 ";
    assert_hears(desktop, &round.repeat(20), &"a()B^{)v".repeat(20));
    // By key code, since xdotool adds a left Shift of its own to the name of the right one.
    assert_hears(desktop, "keydown 62 key Left keyup 62 keydown 50 key Left keyup 50 key Left", "RL<");
}

pub fn assert_drops_arrive(desktop: &Desktop) {
    let (shell, names) = (Shell::new(), ["拳 100%.png", "b.png"]);
    names.into_iter().for_each(|name| shell.write(name, ""));
    assert_hears(desktop, "click 1", "()");
    desktop.drop_files(&names.map(|name| shell.path(name)));
    desktop.drop_files(&[shell.path("b.png")]);
    desktop.wait_for_title("[()拳 100%.png=true b.png=true b.png=true ]");
}

#[test]
#[ignore = "needs Xvfb"]
fn every_quick_click_and_tap_arrives_at_every_scale() {
    for scale in 1..=4 {
        let (desktop, _process) = listener(Some(scale));
        assert_eq!(desktop.window_size(), Size::new(320 * scale as i32, 200 * scale as i32));
        assert_nothing_is_lost(&desktop);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn after_a_resize_the_picture_fills_the_window_and_every_click_arrives() {
    let (desktop, _process) = listener(None);
    desktop.xdotool(&format!("windowmove {0} 0 0 windowsize --sync {0} 1001 777", desktop.window()));
    desktop.point_at(TARGET, SMALL);
    assert_nothing_is_lost(&desktop);
    assert_eq!([point(0, 0), point(1000, 776)].map(|at| desktop.pixel(at)), [0xaa; 2]);
}

/// The window must be at the scale that suits the monitor.
pub fn assert_goes_full_screen(desktop: &Desktop, screen: Size) {
    let windowed = desktop.window_size();
    for (keys, size) in [("F11", screen), ("alt+Return", windowed)] {
        desktop.xdotool(&format!("key {keys}"));
        wait_for(&format!("a window of {size:?}"), || (desktop.window_size() == size).then_some(()));
        wait_for("a repaint", || (desktop.pixel(point(size.width - 1, size.height - 1)) == 0xaa).then_some(()));
        desktop.point_at(TARGET, SMALL);
        assert_hears(desktop, "click 1", "()");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn f11_and_alt_enter_go_full_screen_and_back() {
    let (desktop, _process) = listener(None);
    assert_goes_full_screen(&desktop, SCREEN);
}

#[test]
#[ignore = "needs Xvfb"]
fn clicks_keys_and_modifiers_keep_their_order() {
    let (desktop, _process) = listener(Some(2));
    assert_order_is_kept(&desktop);
}

#[test]
#[ignore = "needs Xvfb"]
fn dropped_files_arrive() {
    let (desktop, _process) = listener(Some(1));
    assert_drops_arrive(&desktop);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_close_can_be_refused_again_and_again() {
    let (desktop, mut process) = listener(Some(2));
    desktop.ask_to_close();
    desktop.wait_for_title("1 closes");
    desktop.xdotool(&format!("windowclose {}", desktop.window()));
    desktop.wait_for_title("2 closes");
    desktop.point_at(TARGET, SMALL);
    assert_hears(&desktop, "click 1", "()");
    desktop.ask_to_close();
    assert!(process.succeeds());
}

#[test]
#[ignore = "needs Xvfb"]
fn the_window_suits_the_monitor_in_each_mode_and_repaints_when_uncovered() {
    let (desktop, _process) = listener(None);
    assert_eq!(desktop.window_size(), Size::new(1280, 800));
    let first = desktop.window();
    desktop.xdotool("key F2");
    wait_for("the first window to go", || desktop.try_xdotool(["getwindowname", &first]).is_none().then_some(()));
    assert_eq!(desktop.window_size(), Size::new(1280, 960));
    desktop.xdotool(&format!("windowunmap --sync {0} windowmap --sync {0}", desktop.window()));
    wait_for("a repaint", || (desktop.pixel(point(9, 9)) == 0xaa).then_some(()));
}

#[test]
#[ignore = "needs Xvfb and setxkbmap"]
fn keys_have_a_latin_letter_and_a_position_in_every_layout_and_type_its_own_letters() {
    let (desktop, _process) = listener(Some(1));
    // By key code: the keys that a US keyboard calls A, Z and 1.
    for (layouts, with_alt, typed) in [
        ("ru,us", "a@A=A z@Z=Z 1@1=1 ", "ф <яФ1"),
        ("ru", "a@A=A z@Z=Z 1@1=1 ", "ф <яФ1"),
        ("gr", "a@A=A z@Z=Z 1@1=1 ", "α <ζΑ1"),
        ("fr", "q@A=Q w@Z=W 1@1=1 ", "q <wQ&"),
        ("de", "a@A=A y@Z=Y 1@1=1 ", "a <yA1"),
        ("ru,de", "a@A=A y@Z=Y 1@1=1 ", "ф <яФ1"),
    ] {
        desktop.set_layouts(layouts);
        assert_hears(&desktop, "keydown 64 key 38 52 10 keyup 64", with_alt);
        assert_hears(&desktop, &"key --delay 0 38 65 113 52 50+38 10 ".repeat(10), &typed.repeat(10));
    }
}
