//! Test, a crowded match, and balance.

use std::cell::{Cell, RefCell};
use std::time::Instant;

use vscc::App;
use vscc::context::Context;
use vscc::editor::Editor;
use vscc_arena::balance::{Trial, measure};
use vscc_arena::{Arena, Bout, Cpu, Kit, Level, MatchSettings, Pad};
use vscc_core::{Character, Effect, Point, Progress, Tint};
use vscc_desktop::window::Program;
use vscc_player::{Lineup, Match, Player};
use vscc_sample::effects::{self, Stock};
use vscc_widgets::{Event, Key, Mode};

use crate::generate;
use crate::measure::{Times, millis, run, scratch, vscc};

fn context(mode: Mode, character: &Character) -> Context {
    vscc::launch::context(mode, character.clone()).expect("the font is embedded")
}

/// The first test, which has pictures to decode, and later ones.
fn test(character: &Character) -> [Times; 2] {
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
    [1, 15].map(|runs| Times::after(runs, editor, test))
}

/// Every move with an input leaves after-images, and starts tinted inside an aura that is added as light.
fn showy(plain: &Character) -> Character {
    let mut showy = plain.clone();
    let aura = effects::add(&mut showy, Stock::Aura).expect("the sample has room");
    for (id, _) in plain.moves.iter().filter(|(_, found)| !found.inputs().is_empty()) {
        showy.amend(id, |found| {
            found.frames.iter_mut().for_each(|frame| frame.after_images = true);
            found.frames[0].tint = Some(Tint::Gold);
            found.frames[0].effects.push(Effect { follows: true, ..Effect::new(aura, Point::default()) });
        });
    }
    showy
}

/// Against its twin, for a minute.
fn thinking(fighter: &Character) -> Times {
    let arena = Arena::flat(Kit::for_all([fighter; 2]));
    arena.kits[0].warm_up();
    let [mut timed, mut other] = [0, 1].map(|side| Cpu::new(side, Level::Expert, side as u64));
    let bout =
        RefCell::new(Bout::new(&arena, MatchSettings { rounds_to_win: 99, ceremony: false, ..Default::default() }));
    let pad = Cell::new(Pad::empty());
    let step = || {
        let pads = [pad.get(), other.pad(&arena, &bout.borrow().round)];
        bout.borrow_mut().step(&arena, &pads);
    };
    Times::after(3600, step, |()| pad.set(timed.pad(&arena, &bout.borrow().round)))
}

/// A match between eight of the fighter, all played by the CPU.
pub fn crowd(mode: Mode, fighter: &Character) -> App {
    let mut lineup = Lineup { seed: 1, scenes: false, ..Lineup::of(&vec![fighter.clone(); 8]) };
    lineup.entrants.iter_mut().for_each(|entrant| entrant.player = Player::Cpu(Level::Hard));
    lineup.settings.ceremony = false;
    let cx = context(mode, fighter);
    let screen = Match::new(lineup, &cx);
    App::new(cx, screen)
}

pub fn all() {
    let sample = vscc_sample::fighter();
    println!("F8 to the first drawn tick, with ten frames a picture (target: under 16 ms, and 12x for 10x the input)");
    let row = |name: &str, character: &Character| {
        let [first, later] = test(character);
        println!("  {name:16} first {first:>9}, later {later:>9}");
        later
    };
    // This one also paints the scenery.
    row("the sample", &sample);
    let [small, _, large] = [("1,000", 1_000), ("5,000", 5_000), ("10,000", 10_000)]
        .map(|(name, pictures)| row(&format!("{name} pictures"), &generate::character(pictures, 10 * pictures)));
    println!("  growth from 1,000 to 10,000: {:.1}x", large.over(&small));

    println!("Eight CPU fighters, a tick and its picture (target: under 2 ms)");
    let showy = showy(&sample);
    let casts = [("the sample", &sample), ("effects on every attack", &showy)];
    for (mode, (name, fighter)) in Mode::ALL.into_iter().flat_map(|mode| casts.map(|cast| (mode, cast))) {
        let mut app = crowd(mode, fighter);
        let times = Times::of(1200, || {
            app.event(Event::Time(17));
            assert!(app.paint());
            app.take_sounds();
        });
        println!("  {}, {name}: median {times}, 99th percentile {}", mode.name(), millis(times.percentile(99)));
    }

    println!("An Expert CPU thinking for a tick (target: under 1 ms)");
    for (name, fighter) in [("the sample", &sample), ("1,000 pictures", &generate::character(1_000, 10_000))] {
        let times = thinking(fighter);
        println!("  {name:16} median {times}, longest {}", millis(times.percentile(100)));
    }

    println!("1,000 matches of the sample against his twin (target: under 2 s on two cores)");
    let start = Instant::now();
    let report = measure(std::slice::from_ref(&sample), Trial::default(), &Progress::default());
    println!("  {} for {} ticks on {} threads", millis(start.elapsed()), report.ticks, rayon::current_num_threads());

    println!("vscc tune of eight fighters, saved and checked (target: under 30 s on two cores)");
    let (folder, styles) = (scratch(), vscc_arena::tune::styles(&sample));
    let mut tune = vscc("tune");
    for (number, style) in (0..8).zip(styles.iter().cycle()) {
        let (mut fighter, path) =
            (Character { life: 800 + 60 * number, ..style.clone() }, folder.path().join(number.to_string()));
        for (id, found) in sample.moves.iter() {
            fighter.amend(id, |unpinned| unpinned.damage = found.damage);
        }
        vscc_project::Directory::create(&path, &fighter).expect("the scratch folder can be written");
        tune.arg(path);
    }
    println!("  {}", Times::of(1, || run(&mut tune)));
}
