//! From an event to the repainted screen, in the editor, on characters of each size.

use std::fs;
use std::path::Path;
use std::time::Instant;

use vscc::editor::Editor;
use vscc::{App, launch};
use vscc_core::Character;
use vscc_desktop::window::Program;
use vscc_project::directory::Directory;
use vscc_widgets::{Chord, Event, Mode, Modifiers, MouseButton, Point, testing};

use crate::generate;
use crate::measure::{Times, millis, scratch, settle};

const RUNS: usize = 400;
const SLOW_RUNS: usize = 3;

pub fn at_each_size() {
    let sizes = [
        ("sample", vscc_sample::fighter()),
        ("1,000", generate::character(1_000, 10_000)),
        ("5,000", generate::character(5_000, 50_000)),
        ("10,000", generate::character(10_000, 100_000)),
    ];
    println!("pictures, with ten frames each; median / 99th percentile");
    let columns: Vec<_> = sizes.iter().map(|(_, character)| measure(character)).collect();
    println!("{:24}{}", "", sizes.iter().map(|(size, _)| format!("{size:>22}")).collect::<String>());
    for (row, (name, _)) in columns[0].iter().enumerate() {
        let cell =
            |column: &Vec<(&str, Times)>| format!("{} / {}", column[row].1, millis(column[row].1.percentile(99)));
        println!("{name:24}{}", columns.iter().map(|column| format!("{:>22}", cell(column))).collect::<String>());
    }
}

fn measure(character: &Character) -> Vec<(&'static str, Times)> {
    let folder = scratch();
    let path = folder.path().join("HERO");
    Directory::create(&path, character).unwrap();
    let open = || {
        let mut app = launch::editor_app(Some(&path), Some(Mode::Large), None).unwrap();
        app.paint();
        app
    };
    let opening = Times::after(7, || (), |()| open());
    let app = &mut open();
    let attacks = |frame: &vscc_core::Frame| !frame.boxes_of(vscc_core::Contact::Attack).is_empty();
    let striking = |(id, found): (_, &vscc_core::Move)| Some((id, found.frames.iter().position(attacks)?));
    let (attack, frame) = app.context().character().moves.iter().find_map(striking).unwrap();
    let stand = app.context().character().moves.standing_in_for(vscc_core::Role::Stand).unwrap().0;

    let mut rows = vec![("open to first screen", opening), ("next move", keys(app, &["PgDn"]))];
    app.run(|cx| cx.draft.go_to(attack, frame));
    rows.push(("drag an attack box", drag(app, "Attack box 1")));
    rows.push(("drag the impact", drag(app, "Impact arrow")));
    rows.push(("retime", drag(app, &format!("Edge {}", frame + 1))));
    rows.push(("insert, remove a frame", keys(app, &["Insert", "Delete"])));
    rows.push(("undo", keys(app, &["Ctrl+Z"])));
    rows.push(("redo", keys(app, &["Ctrl+Y"])));
    rows.extend(modern_moves(app));
    // Every move's Karma is relative to these boxes.
    app.run(|cx| cx.draft.go_to(stand, 0));
    rows.push(("resize a standing box", keys(app, &["RShift+Up", "RShift+Right", "RShift+Down", "RShift+Left"])));
    rows.push(("open, close Choose", keys(app, &["Enter", "Esc"])));
    rows.push(("open, close Search", keys(app, &["Ctrl+F", "Esc"])));
    rows.push(("Save one edit", Times::after(9, || (), |()| edit_and_save(app))));
    rows.push(("Compile", Times::after(7, || (open(), settle()), |(app, ())| compile(app))));
    rows.extend(import(character, &folder.path().join("art")));
    rows
}

/// With a branch and an effect on the current frame, and the pages that list them on show. It leaves no trace.
fn modern_moves(app: &mut App) -> [(&'static str, Times); 3] {
    let click = |app: &mut App, names: &[&str]| {
        for name in names {
            let at = testing::target(&app.controls(), name).unwrap();
            Event::click(at).into_iter().for_each(|event| app.event(event));
        }
    };
    let (before, spot) = (app.context().character().clone(), app.context().draft.spot());
    // Frames of one tick are narrow enough for every drag to cross one.
    let plain = |edited: &mut vscc_core::Move, _: &mut usize| {
        edited.branches.clear();
        edited.frames.iter_mut().for_each(|frame| (frame.ticks.0, frame.effects) = (1, Vec::new()));
    };
    app.run(|cx| cx.edit_move("Plain", plain));
    click(app, &["Move more", "Branches", "Add a branch", "A jump", "Close"]);
    click(app, &["Frame more", "Effects", "Add an effect", "Add an effect list"]);
    let (lane, effect) = (drag(app, "Start of Branch 1"), drag(app, "Effect 1"));
    press(app, "F6");
    let routes = keys(app, &["Delete", "Ctrl+Z"]);
    click(app, &["Close", "Move more", "Frame more"]);
    app.run(|cx| cx.edit_and_go("Put back", |character, at| (*character, *at) = (before, spot)));
    [("drag a branch's lane", lane), ("drag an effect", effect), ("delete a route, undo", routes)]
}

/// To the painted result of whatever work the key starts.
fn press(app: &mut App, key: &str) {
    Event::tap(key.parse::<Chord>().unwrap()).into_iter().for_each(|event| app.event(event));
    app.finish_jobs();
    app.paint();
}

fn compile(mut app: App) -> App {
    press(&mut app, "F9");
    assert!(app.context().files.directory().unwrap().compiled_path().exists());
    app
}

/// The character's pictures, from a folder into a blank fighter.
fn import(character: &Character, art: &Path) -> [(&'static str, Times); 2] {
    fs::create_dir(art).unwrap();
    for (_, picture) in character.pictures.iter() {
        fs::write(art.join(&picture.file), picture.contents.bytes().unwrap()).unwrap();
    }
    let choosing = || {
        let cx = launch::context(Mode::Large, Character::blank("Hero")).unwrap();
        let mut app = App::new(cx, Editor::default());
        press(&mut app, "F3");
        Event::typing(&art.to_string_lossy()).into_iter().for_each(|event| app.event(event));
        press(&mut app, "Enter");
        app
    };
    let go_on = |mut app: App| {
        press(&mut app, "Enter");
        app
    };
    let imported = go_on(go_on(choosing()));
    assert!(imported.context().character().pictures.count() > 0);
    [
        ("Import, to its preview", Times::after(SLOW_RUNS, choosing, go_on)),
        ("Import, from there", Times::after(SLOW_RUNS, || go_on(choosing()), go_on)),
    ]
}

fn edit_and_save(app: &mut App) {
    press(app, "RShift+Up");
    press(app, "F2");
    assert!(!app.context().draft.is_modified());
}

fn to_the_screen(app: &mut App, events: impl IntoIterator<Item = Event>) -> std::time::Duration {
    let start = Instant::now();
    events.into_iter().for_each(|event| app.event(event));
    assert!(app.paint());
    std::hint::black_box(app.title());
    start.elapsed()
}

fn keys(app: &mut App, keys: &[&str]) -> Times {
    let chords = keys.iter().map(|key| key.parse::<Chord>().unwrap()).cycle().take(RUNS);
    chords.map(|chord| to_the_screen(app, Event::tap(chord))).collect()
}

fn drag(app: &mut App, name: &str) -> Times {
    let from: Point = testing::target(&app.controls(), name).unwrap();
    let (button, modifiers, revision) = (MouseButton::Left, Modifiers::NONE, app.context().draft.revision());
    app.event(Event::PointerDown { at: from, button, modifiers, double: false });
    let path = (0..RUNS as i32).map(|step| from.offset(step % 2 * 17 + step % 7, -(step % 5)));
    let times = path.map(|at| to_the_screen(app, [Event::hover(at)])).collect();
    app.event(Event::PointerUp { at: from, button, modifiers });
    assert_ne!(app.context().draft.revision(), revision, "dragging {name} is an edit");
    times
}
