//! Large windows: from an event to the pixels that are handed to the desktop.

use std::hint::black_box;

use vscc::editor::Editor;
use vscc::{App, launch};
use vscc_desktop::window::{Frame, Program, WindowState};
use vscc_widgets::{Chord, Event, Mode, Size};

use crate::measure::{Times, millis};
use crate::{fight, generate};

const RUNS: usize = 600;
const HD: Size = Size::new(1920, 1080);
const UHD: Size = Size::new(3840, 2160);

pub fn large_windows() {
    println!("median / 99th percentile. Under X11 the server does the enlarging, which is not counted.");
    println!("{:44}{:>22}{:>22}", "", "enlarged by vscc", "for X11");
    println!("Resizing a box at 1920x1080 (target: under 8 ms)");
    let resizing = ["RShift+Up", "RShift+Down"].map(|key| Event::tap(key.parse::<Chord>().unwrap()));
    for (name, fighter) in
        [("the sample", vscc_sample::fighter()), ("1,000 pictures", generate::character(1_000, 10_000))]
    {
        for scale in [2, 1] {
            let editor = || {
                let mut app = App::new(launch::context(Mode::Large, fighter.clone()).unwrap(), Editor::default());
                // The second frame has an onion skin to paint.
                app.run(|cx| cx.draft.go_to(cx.draft.spot().current_move, 1));
                app
            };
            row(name, editor, (HD, scale), &resizing);
        }
    }
    println!("A tick of eight CPU fighters at 3840x2160 (target: under 16.7 ms)");
    let sample = vscc_sample::fighter();
    for scale in [4, 2, 1] {
        row("the sample", || fight::crowd(Mode::Large, &sample), (UHD, scale), &[vec![Event::Time(17)]]);
    }
}

/// `turns` are the events of one picture after another, over and over.
fn row(name: &str, start: impl Fn() -> App, (window, scale): (Size, u32), turns: &[Vec<Event>]) {
    let [enlarged, plain] = [true, false].map(|enlarges| {
        let mut app = start();
        app.run(|cx| cx.start_at_scale(scale));
        app.set_window(window, WindowState::default());
        let (mut frame, mut pixels) = (Frame::new(window, app.context().fit().scale), Vec::new());
        let mut turns = turns.iter().cycle();
        let times = Times::of(RUNS, || {
            turns.next().into_iter().flatten().for_each(|&event| app.event(event));
            assert!(app.paint());
            app.take_sounds();
            let rows = frame.update(app.canvas());
            if enlarges {
                frame.enlarge(rows, &mut pixels);
            } else {
                pixels.clear();
                pixels.extend(frame.colours(rows));
            }
            black_box(&pixels);
        });
        format!("{times} / {}", millis(times.percentile(99)))
    });
    println!("  {:42}{enlarged:>22}{plain:>22}", format!("{name}, at scale {scale}"));
}
