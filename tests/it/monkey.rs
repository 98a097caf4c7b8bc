//! Seeded random clicks, drags, keys, dropped files and sizes of window on a saved fighter, stage or game.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use fastrand::Rng;
use vscc::browser::Browser;
use vscc::context::Context;
use vscc::launch;
use vscc_desktop::window::Program;
use vscc_media::Rgb;
use vscc_project::{Directory, Kind};
use vscc_widgets::testing::{self, ControlInfo};
use vscc_widgets::{Chord, Event, Host, Mode, Modifiers, MouseButton, Point, Size, point};

use crate::commands::{Shell, png};
use crate::files::picture;
use crate::harness::Harness;
use crate::stages::backdrop;

/// These leave what is open, change the user's settings, or take seconds.
const OFF_LIMITS: [&str; 10] =
    ["Exit", "File", "Temple", "Rooftops", "Options", "Balance", "Combos", "Learn", "Import", "Export"];
const KEYS: &str = "Left Right Up Down Home End PgUp PgDn Insert Insert Delete Backspace Tab Tab Shift+Tab Enter Enter \
    Esc Esc Space Menu A T O B R X 0 1 2 3 4 6 9 - + Ctrl+X Ctrl+C Ctrl+V Ctrl+A Ctrl+Z Ctrl+Y Ctrl+M Ctrl+E Ctrl+D \
    Ctrl+F Ctrl+L LShift+Left LShift+Up RShift+Right RShift+Down Ctrl+Left Ctrl+Right Ctrl+Shift+Right Alt+Up Alt+T \
    Ctrl+Shift+C L P F1 F4 F5 F6 F7 F8";

fn files_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let files = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    let named =
        files.map(|path| (path.file_name().unwrap().to_string_lossy().into_owned(), std::fs::read(path).unwrap()));
    named.filter(|(name, _)| !name.starts_with('.') && !name.ends_with(".VSC")).collect()
}

fn gesture(rng: &mut Rng, controls: &[ControlInfo], screen: Size) -> Vec<Event> {
    let anywhere = |rng: &mut Rng| point(rng.i32(-20..screen.width + 20), rng.i32(-20..screen.height + 20));
    let inside = |rng: &mut Rng, control: &ControlInfo| {
        control.area.origin().offset(rng.i32(0..control.area.width.max(1)), rng.i32(0..control.area.height.max(1)))
    };
    let at: Point =
        rng.choice(controls).filter(|_| rng.u8(..8) > 0).map_or(anywhere(rng), |control| inside(rng, control));
    let modifiers = [Modifiers::LEFT_SHIFT, Modifiers::CTRL].get(rng.usize(..12)).copied().unwrap_or_default();
    let button = [MouseButton::Right, MouseButton::Middle].get(rng.usize(..10)).copied().unwrap_or_default();
    let keys: Vec<Chord> = KEYS.split_whitespace().map(|key| key.parse().unwrap()).collect();
    let key = Event::tap(keys[rng.usize(..keys.len())]);
    let nearby = at.offset(rng.i32(-60..60), rng.i32(-40..40));
    match rng.u8(..20) {
        0..7 => Event::click_with(at, button, modifiers),
        7..9 => Event::drag_with(at, nearby, button, modifiers),
        9 => Event::drag_with(at, anywhere(rng), button, modifiers),
        // A key in the middle of a drag.
        10 => {
            let mut events = Event::drag_with(at, nearby, button, modifiers);
            events.splice(2..2, key.into_iter().filter(|event| !matches!(event, Event::Text(_))));
            events
        }
        11 => Event::double_click(at),
        12 => vec![Event::Wheel { at, notches: rng.i32(-3..=3), modifiers }],
        13 => vec![Event::Time(rng.u32(..600))],
        14 => Event::typing(rng.choice(["999999999999", "-32768", "0", "é波", "236A", "+3\n", "50%\n"]).unwrap()),
        _ => key,
    }
}

/// To the mode's own size, or to any, even one that is too small.
pub fn resize(rng: &mut Rng, ui: &mut Harness) {
    let any = Size::new(rng.i32(0..2600), rng.i32(0..1500));
    let Size { width, height } = if rng.bool() { any } else { ui.cx().mode.size() };
    ui.resize(width, height);
}

/// Whether the event could work a control that is off limits.
fn is_off_limits(event: &Event, controls: &[ControlInfo]) -> bool {
    let mut barred =
        controls.iter().filter(|control| OFF_LIMITS.iter().any(|name| control.name.split(' ').next() == Some(name)));
    match event {
        Event::PointerDown { at, .. } | Event::PointerUp { at, .. } => barred.any(|control| control.area.contains(*at)),
        Event::KeyDown { .. } | Event::Text(_) => barred.any(|control| control.focused || control.owner.is_some()),
        _ => false,
    }
}

/// Each opens one of the screens or pages for branches, conditions, counters, effects, frame data and Align,
/// by keys and then clicks.
const MODERN: [(&str, &[&str]); 9] = [
    ("F6", &[]),
    ("F7", &["Recovery"]),
    ("L", &[]),
    ("Ctrl+Shift+C F7", &["Damage", "Paste"]),
    ("1", &["Move more", "Branches", "Add a branch", "A jump"]),
    ("1", &["Move more", "Branches", "Conditions"]),
    ("2", &["Frame more", "Effects"]),
    ("2", &["Frame more", "Count"]),
    ("1", &["Tools", "Counters"]),
];

/// Gives whether it got there. A move with no frames, for one, lacks some of the pages.
fn visit(ui: &mut Harness, (keys, clicks): (&str, &[&str])) -> bool {
    ui.app.run(|cx| cx.close_all());
    ui.keys("Esc Esc Esc").keys(keys);
    clicks.iter().all(|&name| {
        let is_turned = name.ends_with(" more") && ui.has(&name.replace("more", "pages"));
        let target = testing::target(&ui.app.controls(), name);
        is_turned || target.map(|at| ui.send(Event::click(at))).is_ok()
    })
}

pub fn act_at_random(rng: &mut Rng, ui: &mut Harness) {
    let mut controls = ui.app.controls();
    controls.retain(|control| control.interactive && control.enabled && !control.covered);
    for event in gesture(rng, &controls, ui.cx().screen_size()) {
        // Even in the middle of a drag.
        if rng.u8(..80) == 0 {
            resize(rng, ui);
        }
        if is_off_limits(&event, &ui.app.controls()) {
            ui.keys("Esc");
        } else {
            ui.send([event]);
        }
        // The file browser leads out of the scratch folder.
        ui.app.run(|cx| cx.close_the::<Browser>());
    }
}

fn editor_on(folder: &Path, seed: u64) -> Harness {
    let mut ui = Harness::of(launch::editor_app(Some(folder), Some(Mode::ALL[seed as usize % 2]), None).unwrap());
    // A program that opens nothing.
    ui.app.run(|cx| (cx.files.settings.text_editor, cx.files.settings.picture_editor) = ("true".into(), "true".into()));
    ui
}

fn assert_restored(before: &BTreeMap<String, Vec<u8>>, folder: &Path, seed: u64) {
    let after = files_in(folder);
    let differing: Vec<_> =
        before.keys().chain(after.keys()).filter(|name| before.get(*name) != after.get(*name)).collect();
    assert!(differing.is_empty(), "seed {seed}: {differing:?}");
}

fn drop_on_a_pane(rng: &mut Rng, ui: &mut Harness, files: &'static [PathBuf]) {
    let mut panes = ui.app.controls();
    panes.retain(|it| !it.covered && ["Pane", "Gap"].contains(&it.name.split(' ').next().unwrap()));
    if let Some(pane) = rng.choice(panes) {
        ui.send([Event::hover(pane.area.centre()), Event::FilesDropped(files)]);
    }
}

/// With `modern`, it keeps being taken to those screens.
fn run(seed: u64, gestures: usize, modern: bool) {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path().join("HERO");
    Directory::create(&folder, &vscc_sample::fighter()).unwrap();
    let (before, mut rng, mut ui) = (files_in(&folder), Rng::with_seed(seed), editor_on(&folder, seed));
    let pose = vec![scratch.path().join("pose.png")].leak();
    std::fs::write(&pose[0], picture(Rgb(200, 9, 9))).unwrap();
    let (mut edits, mut visited) = (0, [!modern; MODERN.len()]);
    for count in 0..gestures {
        if modern && count % 25 == 0 {
            let screen = count / 25 % MODERN.len();
            visited[screen] |= visit(&mut ui, MODERN[screen]);
        }
        let revision = ui.cx().draft.revision();
        act_at_random(&mut rng, &mut ui);
        if rng.u8(..20) == 0 {
            drop_on_a_pane(&mut rng, &mut ui, pose);
        }
        if rng.u8(..100) == 0 {
            ui.app.run(|cx| cx.close_all());
            ui.keys("F2");
        }
        ui.app.paint();
        edits += usize::from(ui.cx().draft.revision() != revision);
    }
    assert!(edits > gestures / 100, "seed {seed} made only {edits} edits");
    assert_eq!(visited, [true; MODERN.len()], "seed {seed}");

    ui.app.run(|cx| cx.close_all());
    ui.keys("Esc Esc Esc");
    while ui.cx().draft.undo_label().is_some() {
        ui.keys("Ctrl+Z");
    }
    ui.keys("F2");
    assert_restored(&before, &folder, seed);
}

/// On a stage, or on a game that has it.
fn run_on(kind: Kind, seed: u64, gestures: usize) {
    let shell = Shell::new();
    shell.write("sky.png", backdrop(9));
    (1..3).for_each(|number| shell.write(&format!("flag{number}.png"), png(number)));
    for line in ["new Ann --blank", "new Bob --blank", "stage stage sky.png flag1.png flag2.png"] {
        shell.run(line);
    }
    shell.run("game game Ann Bob stage temple --picture sky.png");
    let folder = shell.path(&kind.to_string());
    let (before, mut rng, mut ui) = (files_in(&folder), Rng::with_seed(seed), editor_on(&folder, seed));
    let state = |cx: &Context| match kind {
        Kind::Stage => (cx.stage.revision(), cx.stage.undo_label().is_some()),
        _ => (cx.game.revision(), cx.game.undo_label().is_some()),
    };
    let go_back = |ui: &mut Harness| {
        ui.app.run(|cx| cx.close_all());
        ui.app.run(|cx| cx.show(kind));
    };
    let mut edits = 0;
    for count in 1..=gestures {
        let (revision, _) = state(ui.cx());
        act_at_random(&mut rng, &mut ui);
        ui.app.paint();
        edits += usize::from(state(ui.cx()).0 != revision);
        if ui.cx().editing() != kind || count % 40 == 0 {
            go_back(&mut ui);
            ui.keys(if rng.u8(..4) == 0 { "F2" } else { "" });
        }
    }
    assert!(edits > gestures / 50, "seed {seed} made only {edits} edits");
    go_back(&mut ui);
    while state(ui.cx()).1 {
        ui.keys("Ctrl+Z");
    }
    ui.keys("F2");
    assert_restored(&before, &folder, seed);
    assert!(kind == Kind::Stage || vscc_project::load_game(&folder).is_ok(), "seed {seed}");
}

#[test]
fn random_use_never_panics_and_undoing_it_restores_every_file() {
    (0..2).for_each(|seed| run(seed, 800, false));
}

#[test]
fn nor_does_random_use_of_routes_counters_effects_the_table_and_align() {
    (2..4).for_each(|seed| run(seed, 600, true));
}

#[test]
fn nor_does_random_use_of_a_stage_or_a_game() {
    (4..8).for_each(|seed| run_on(if seed < 6 { Kind::Stage } else { Kind::Game }, seed, 400));
}

#[test]
#[ignore = "takes minutes"]
fn soak_random_gestures_on_stages_and_games() {
    (100..140).for_each(|seed| run_on(if seed % 4 < 2 { Kind::Stage } else { Kind::Game }, seed, 1000));
}

#[test]
#[ignore = "takes minutes"]
fn soak_a_hundred_thousand_random_gestures() {
    (100..150).for_each(|seed| run(seed, 2000, seed % 4 < 2));
}
