//! Test, a crowded match, and balance.

use std::time::Instant;

use vscc::context::Context;
use vscc::editor::Editor;
use vscc::fight::{Lineup, Match, Player};
use vscc::{App, Mode};
use vscc_arena::Level;
use vscc_arena::balance::{Trial, measure};
use vscc_core::{Character, Progress};
use vscc_widgets::{Event, Key};

use crate::generate;
use crate::measure::{Times, millis};

fn context(mode: Mode, character: &Character) -> Context {
    Context::new(vscc::font().expect("the font is embedded"), mode, character.clone())
}

pub fn all() {
    let sample = vscc_sample::fighter();
    let large = generate::character(5_000, 50_000);
    println!("F8 to the first drawn tick (target: under 16 ms)");
    for (name, character) in [("the sample", &sample), ("50,000 frames", &large)] {
        let editor = || {
            let mut app = App::new(context(Mode::Large, character), Editor::default());
            app.paint();
            app
        };
        let test = |mut app: App| {
            app.event(Event::key_down(Key::F(8)));
            assert!(app.paint());
            app
        };
        // The first time also paints the scenery.
        let first = Times::after(1, editor, test);
        println!("  {name:14} first {first:>9}, later {:>9}", Times::after(15, editor, test));
    }

    println!("Eight CPU fighters, a tick and its picture (target: under 2 ms)");
    for mode in Mode::ALL {
        let mut lineup = Lineup { seed: 1, scenes: false, ..Lineup::of(&vec![sample.clone(); 8]) };
        lineup.entrants.iter_mut().for_each(|entrant| entrant.player = Player::Cpu(Level::Hard));
        lineup.terms.ceremony = false;
        let mut app = App::new(context(mode, &sample), Match::new(lineup));
        let times = Times::of(1200, || {
            app.event(Event::Time(17));
            assert!(app.paint());
            app.take_sounds();
        });
        let size = mode.size();
        println!("  {}x{}: median {times}, 99th percentile {}", size.width, size.height, millis(times.percentile(99)));
    }

    println!("1,000 matches of the sample against his twin (target: under 2 s on two cores)");
    let start = Instant::now();
    let report = measure(std::slice::from_ref(&sample), Trial::default(), &Progress::default());
    println!("  {} for {} ticks on {} threads", millis(start.elapsed()), report.ticks, rayon::current_num_threads());
}
