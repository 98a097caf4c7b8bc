//! Copying between fighters and windows, dropping pictures on panes, and Align.

use vscc::files::Home;
use vscc::launch;
use vscc_core::karma::Scorer;
use vscc_core::timing::FrameData;
use vscc_core::{Character, Frame, Move, Point, check};
use vscc_desktop::window::Program;
use vscc_media::{Bitmap, CLEAR, Rgb};
use vscc_project::Directory;
use vscc_widgets::{Event, Mode};

use crate::commands::Shell;
use crate::files::{Desk, assert_says, picture};
use crate::harness::Harness;

/// `Ann` is the sample fighter, beside the desk's tiny `Ken`.
fn desk() -> Desk {
    let desk = Desk::new();
    Directory::create(&desk.path("Ann"), &vscc_sample::fighter()).unwrap();
    desk
}

/// The name of the sample's first move that launches a projectile, and the frame that does.
fn fireball() -> (String, usize) {
    let launching = |found: &Move| Some((found.name.clone(), found.frames.iter().position(|it| it.spawn.is_some())?));
    vscc_sample::fighter().moves.iter().find_map(|(_, found)| launching(found)).unwrap()
}

/// All that a move shows, plays and deals, without its ids.
fn essence(character: &Character, name: &str) -> Vec<String> {
    let (id, found) = character.moves.named(name).unwrap();
    let dealt = Scorer::default().score(character, id).unwrap().damage;
    let mut lines = vec![format!("{:?} {dealt}", FrameData::of(character, id))];
    let shown = found.frames.iter().flat_map(|it| it.shown_moves().chain(it.spawn.map(|spawn| spawn.projectile)));
    let parts = shown.chain(found.next).chain(found.on_hit).map(|id| character.moves.get(id).unwrap());
    for frame in [found].into_iter().chain(parts).flat_map(|part| &part.frames) {
        let picture = frame.picture.map(|id| character.pictures.get(id).unwrap());
        let sounds: Vec<_> =
            frame.sounds().map(|id| character.sounds.get(id).unwrap().contents.bytes().unwrap()).collect();
        let digest =
            vscc_core::names::digest(format!("{:?} {sounds:?}", picture.map(|it| (it.origin, it.sprite()))).as_bytes());
        lines.push(format!("{:?} {:?} {digest}", frame.ticks, frame.boxes));
    }
    lines
}

#[test]
fn a_move_goes_whole_to_a_second_window_and_needs_nothing_of_the_first() {
    let (desk, (name, _)) = (desk(), fireball());
    let (mut first, mut second) = (desk.editor(Some("Ann"), None), desk.ken());
    let (wanted, before) = (essence(first.character(), &name), second.character().clone());
    first.go_to(&name, 0).keys("Ctrl+Shift+C");
    drop(first);
    std::fs::remove_dir_all(desk.path("Ann")).unwrap();
    assert_says(&second.keys("Ctrl+V").help_line(), &[&name, "picture", "sound"]);
    assert_eq!(second.current_move().name, name);
    second.keys("F2");
    assert_eq!(essence(&desk.saved("Ken"), &name), wanted);
    assert_eq!(check::check(&desk.saved("Ken")), []);

    // Again, it takes another button and brings no file twice.
    let (files, input) = (second.character().files().count(), second.current_move().inputs()[0].clone());
    second.keys("Ctrl+V").click("Keep both");
    let new = &second.current_move().inputs()[0];
    assert!(new.stick == input.stick && new.buttons != input.buttons);
    assert_eq!(second.character().files().count(), files);
    assert!(*second.keys("Ctrl+Z Ctrl+Z").character() == before);
}

#[test]
fn frames_go_to_the_next_fighter_that_is_opened_and_the_latest_copy_wins() {
    let (desk, (name, frame)) = (desk(), fireball());
    let mut ui = desk.editor(Some("Ann"), None);
    desk.ken().keys("Ctrl+C");
    let bytes =
        |ui: &Harness| ui.character().pictures.get(ui.frame().picture.unwrap()).unwrap().contents.bytes().unwrap();
    let copied = bytes(ui.go_to(&name, frame).keys("Ctrl+C"));
    let before = ui.keys("Ctrl+O").type_text(&desk.typed("Ken")).character().clone();
    assert_eq!(bytes(ui.keys("Ctrl+V")), copied);
    assert!(ui.character().moves.get(ui.frame().spawn.unwrap().projectile).unwrap().frames.iter().any(Frame::strikes));
    let moves = ui.character().moves.len();
    assert_eq!(ui.keys("Ctrl+V").character().moves.len(), moves);
    assert!(*ui.keys("Ctrl+Z Ctrl+Z").character() == before);

    desk.ken().keys("Ctrl+C");
    assert_eq!(ui.keys("Ctrl+V").frame().spawn, None);
    assert!(desk.path("Ann").join("Ann.GFX").exists() && check::check(&desk.saved("Ann")).is_empty());
}

#[test]
fn a_clipboard_that_cannot_be_shared_still_works_in_its_own_window() {
    let desk = desk();
    desk.write(".blocked/clipboard", "not a folder");
    let home = Home::inside(&desk.path(".blocked"));
    let mut ui = Harness::of(launch::editor_app(Some(&desk.path("Ann")), None, Some(home)).unwrap());
    assert_says(&ui.keys("F7").click("Jab").keys("Ctrl+C").help_line(), &["Only this window", "clipboard"]);
    ui.keys("Esc Ctrl+O").type_text(&desk.typed("Ken")).keys("F7 Ctrl+V");
    assert!(ui.value("Moves").starts_with("Jab|"));
}

#[test]
fn another_fighter_in_import_offers_its_moves_as_they_are() {
    let (desk, (name, _)) = (desk(), fireball());
    for mode in Mode::ALL {
        let mut ui = desk.editor(Some("Ken"), Some(mode));
        ui.keys("F3")
            .type_text(&desk.typed("Ann"))
            .click("Import")
            .type_text(&name)
            .assert_screen("offer")
            .click("Add");
        assert_eq!(essence(ui.character(), &name), essence(&desk.saved("Ann"), &name));
    }
}

#[test]
fn every_move_copied_to_a_new_fighter_makes_one_that_fights_the_same() {
    let shell = Shell::new();
    shell.run("new Ann");
    shell.run("copy Ann Bob");
    let [ann, bob] = ["Ann", "Bob"].map(|name| vscc_project::load(&shell.path(name)).unwrap());
    assert_eq!(bob.moves.len(), ann.moves.len());
    let links = |of: &Character, name: &str| {
        Vec::from_iter(of.moves.named(name).unwrap().1.links().map(|id| of.moves.get(id).unwrap().name.clone()))
    };
    ann.moves.iter().for_each(|(_, found)| assert_eq!(links(&bob, &found.name), links(&ann, &found.name)));
    let trace = |who| shell.run(&format!("trace {who} Ann --keys 1-30:R,32:A,40:B,70:D,72:D+R,74:R+X --ticks 150"));
    assert_eq!(trace("Bob"), trace("Ann"));

    shell.run("copy Ann Bob --move sweep --replace");
    assert_eq!(shell.info("Bob")["moves"].as_array().unwrap().len(), ann.moves.len());
    assert_says(&shell.refusal("copy Ann Bob --move hadoken"), &["no move is called", "Jab"]);
}

fn drop_on<'a>(ui: &'a mut Harness, control: &str, desk: &Desk, names: &[&str]) -> &'a mut Harness {
    let (at, paths) = (ui.at(control), Vec::from_iter(names.iter().map(|name| desk.path(name))));
    ui.send([Event::hover(at), Event::FilesDropped(paths.leak())])
}

fn files_of_frames(ui: &Harness) -> Vec<&str> {
    ui.current_move().frames.iter().map(|it| &*ui.character().pictures.get(it.picture.unwrap()).unwrap().file).collect()
}

#[test]
fn a_picture_or_a_sound_dropped_on_a_pane_is_used_there() {
    let desk = Desk::new();
    assert_eq!(
        files_of_frames(drop_on(&mut desk.editor(Some("Ken"), Some(Mode::Small)), "Pane", &desk, &["art/HERO.PNG"])),
        ["HERO.PNG"]
    );
    let mut ui = desk.ken();
    drop_on(&mut ui, "+ frame", &desk, &["art/walk2.png"]);
    drop_on(&mut ui, "Pane 1", &desk, &["art/HERO.PNG"]);
    drop_on(&mut ui, "Gap 2", &desk, &["art/walk10.png"]);
    assert_eq!(files_of_frames(&ui), ["HERO.PNG", "walk10.png", "walk2.png"]);
    assert!(drop_on(&mut ui, "Pane", &desk, &["art/hit.wav"]).frame().sound.is_some());
    assert!(!ui.keys("Ctrl+Z Ctrl+Z Ctrl+Z Ctrl+Z").cx().draft.is_modified());
    desk.write("bad.png", "no picture");
    assert_says(&drop_on(&mut ui, "Pane", &desk, &["bad.png"]).value("Message"), &["bad.png"]);
}

#[test]
fn a_dropped_picture_stands_where_the_old_one_stood() {
    let (desk, mut ui) = (Desk::new(), Harness::on_sample(Mode::Large));
    let shown = |ui: &Harness| ui.character().pictures.get(ui.frame().picture.unwrap()).unwrap().clone();
    let id = ui.frame().picture.unwrap();
    // As in a leap.
    ui.app.run(|cx| cx.edit("Origin", |character| character.pictures.get_mut(id).unwrap().origin.y += 30));
    let (old, place) = (shown(&ui), ui.character().figure_in(ui.frame()).unwrap());
    let mut repainted = (*old.sprite().unwrap()).clone();
    repainted.pixels.rchunks_mut(repainted.width.into()).take(20).for_each(|row| row.fill(0));
    desk.write("footless.png", repainted.to_png());
    assert_eq!(shown(drop_on(&mut ui, "Pane", &desk, &["footless.png"])).origin, old.origin);
    drop_on(ui.keys("Ctrl+Z"), "Pane", &desk, &["art/HERO.PNG"]);
    assert_eq!(ui.character().figure_in(ui.frame()).unwrap().bottom, place.bottom);
}

#[test]
fn a_sheet_or_several_pictures_on_a_pane_may_be_meant_for_import() {
    let desk = Desk::new();
    let pose = Bitmap::decode(&picture(Rgb(200, 9, 9))).unwrap().rgba().to_vec();
    let twice = pose.chunks(16).flat_map(|row| [row, &[CLEAR; 4], row].concat()).collect();
    desk.write("idle sheet.png", Bitmap::from_rgba(36, 24, twice).to_png());
    let mut ui = desk.ken();
    assert_says(&drop_on(&mut ui, "Pane", &desk, &["idle sheet.png"]).value("Message"), &["more than one pose"]);
    assert!(!ui.click("Cancel").cx().draft.is_modified());
    drop_on(&mut ui, "Pane", &desk, &["art/walk10.png", "art/walk2.png"]).click("Use here");
    assert_eq!(files_of_frames(&ui), ["walk2.png", "walk10.png"]);
}

#[test]
fn a_batch_of_pictures_takes_its_boxes_along_unless_told_not_to() {
    let mut ui = Harness::on_sample(Mode::Large);
    let before = ui.current_move().frames.clone();
    let moved = |pictures: (i16, i16), (right, up): (i32, i32)| {
        let moved = |frame: &Frame| {
            let boxes: Vec<_> = frame.targets.iter().chain(&frame.boxes).map(|it| it.shifted(right, up)).collect();
            (Point::new(frame.offset.x + pictures.0, frame.offset.y + pictures.1), boxes)
        };
        Vec::from_iter(before.iter().map(moved))
    };
    let now = |ui: &Harness| {
        Vec::from_iter(ui.current_move().frames.iter().map(|it| (it.offset, [&it.targets[..], &it.boxes].concat())))
    };
    ui.choose("Zoom", "x2").keys("Ctrl+A").click("Offset").drag("Pane", 10, -6).keys("LShift+Up");
    assert_eq!(now(&ui), moved((5, 4), (5, 4)));
    ui.keys("L Left").click("Take boxes along").keys("Down Esc LShift+Down");
    assert_eq!(now(&ui), moved((4, 2), (4, 4)));
}

#[test]
fn frames_line_up_by_their_feet_or_on_a_pinned_frame() {
    for mode in Mode::ALL {
        let mut ui = Harness::on_sample(mode);
        let standing = ui.go_to("Stand", 0).keys("P").frame().clone();
        let astray = [(17, -6), (-9, 12)].map(|(x, y)| Frame { offset: Point::new(x, y), ..standing.clone() });
        ui.go_to("Jab", 0).app.run(|cx| cx.edit_move("Jumble", |edited, _| edited.frames = astray.to_vec()));
        let offsets =
            |ui: &Harness| Vec::from_iter(ui.current_move().frames.iter().map(|it| (it.offset.x, it.offset.y)));
        ui.keys("L").assert_screen("align");
        for goal in ["Body on the onion skin", "Feet on the onion skin's"] {
            assert_eq!(offsets(ui.click(goal)), [(0, 0); 2], "{goal}");
            ui.keys("Ctrl+Z");
        }
        ui.click("All by the same amount").click("Body on the onion skin");
        assert_eq!(offsets(&ui), [(0, 0), (-26, 18)]);
        ui.click("All by the same amount").click("Feet on the origin");
        let figures = Vec::from_iter(ui.current_move().frames.iter().map(|it| ui.character().figure_in(it).unwrap()));
        assert!(figures[0] == figures[1] && figures[0].bottom == 0);
    }
}

#[test]
fn the_pinned_onion_skin_shows_in_other_moves_until_it_is_let_go() {
    let mut ui = Harness::on_sample(Mode::Large);
    let mut pane = |keys: &str| {
        let area = ui.keys(keys).go_to("Stand", 0).control("Pane").area;
        ui.app.paint();
        let (canvas, rows) = (ui.app.canvas(), area.y..area.bottom());
        let pixels = rows.flat_map(|y| (area.x..area.right()).map(move |x| vscc_widgets::point(x, y)));
        let shown = Vec::from_iter(pixels.map(|at| canvas.shown_at(at)));
        ui.go_to(vscc_sample::SHOWCASE_MOVE, vscc_sample::SHOWCASE_FRAME);
        shown
    };
    let plain = pane("");
    assert!(pane("P") != plain && pane("P") == plain);
}
