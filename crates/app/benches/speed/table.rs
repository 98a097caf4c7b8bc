//! From an event to the repainted frame data table, with 1,000 moves on a screen of 1920x1080.

use std::time::{Duration, Instant};

use vscc::editor::Editor;
use vscc::{App, launch};
use vscc_desktop::window::Program;
use vscc_widgets::{Chord, Event, Mode, Modifiers, Size, testing};

use crate::generate;
use crate::measure::{Times, millis};

const RUNS: usize = 200;
const WINDOW: Size = Size::new(1920, 1080);

pub fn thousand_moves() {
    let character = generate::character(1_000, 10_000);
    println!("{} moves; median / 99th percentile", character.moves.len());
    let mut app = App::new(launch::context(Mode::Large, character).unwrap(), Editor::default());
    app.run(|cx| cx.start_at_scale(1));
    app.set_window(WINDOW, Default::default());
    let app = &mut app;
    report("open, close", app, &[keys("F7"), keys("Esc")]);
    to_the_screen(app, &keys("F7"));
    assert_eq!(app.canvas().size(), WINDOW);

    let place = |app: &mut App, name: &str| testing::target(&app.controls(), name).unwrap();
    let (at, modifiers) = (place(app, "Attack 10: Recovery"), Modifiers::NONE);
    report("scroll", app, &[-5, 5].map(|notches| vec![Event::Wheel { at, notches, modifiers }]));
    to_the_screen(app, &Event::click(at));
    let edits = [Event::typing("+3\n"), Event::typing("-3\n")];
    report("retime one move", app, &edits);
    assert_eq!(app.context().draft.undo_label(), Some("Recovery"));
    to_the_screen(app, &keys("Shift+Down Shift+Down Shift+Down Shift+Down"));
    report("retime five", app, &edits);
    report("undo, redo", app, &[keys("Ctrl+Z"), keys("Ctrl+Y")]);
    let damage = place(app, "Attack 10: Damage");
    to_the_screen(app, &Event::click(damage));
    report("set one's damage", app, &edits);
    assert_eq!(app.context().draft.undo_label(), Some("Damage"));
    let heading = place(app, "Recovery");
    report("sort", app, &[Event::click(heading)]);
    to_the_screen(app, &keys("Ctrl+A"));
    report("retime all", app, &edits);
}

fn keys(keys: &str) -> Vec<Event> {
    keys.split(' ').flat_map(|key| Event::tap(key.parse::<Chord>().unwrap())).collect()
}

fn to_the_screen(app: &mut App, events: &[Event]) -> Duration {
    let start = Instant::now();
    events.iter().for_each(|event| app.event(*event));
    assert!(app.paint());
    start.elapsed()
}

fn report(name: &str, app: &mut App, gestures: &[Vec<Event>]) {
    let times: Times = gestures.iter().cycle().take(RUNS).map(|events| to_the_screen(app, events)).collect();
    println!("{name:20}{times} / {}", millis(times.percentile(99)));
}
