//! The picture editor.

use std::path::Path;

use vscc_core::{Character, Contents, Frame, MoveId, Picture, PictureId};
use vscc_desktop::window::Program;
use vscc_media::{Bitmap, CLEAR, Key, PictureFormat, Pixels, Rgb, Rgba};
use vscc_widgets::{Event, Mode, Modifiers, MouseButton, Point};

use crate::harness::Harness;

const MAGENTA: Rgb = Rgb(255, 0, 255);
const RED: Rgb = Rgb(200, 30, 30);
const BLUE: Rgb = Rgb(30, 30, 200);
const FIRST: PictureId = PictureId(0);
const SECOND: PictureId = PictureId(1);
const POSE: [&str; 5] = ["b......b", "........", ".rr.....", ".r......", "b......b"];

/// On magenta, with the colours at indices that no encoder would choose.
fn pose() -> Bitmap {
    let palette = [BLUE, Rgb(1, 2, 3), MAGENTA, RED].map(Rgb::opaque).to_vec();
    let indices = POSE.concat().chars().map(|mark| "b?.r".find(mark).unwrap() as u8).collect();
    Bitmap::from_indices(8, 5, indices, palette)
}

/// The first move shows two pictures with these contents.
fn fighter_of(name: &str, file: &[u8]) -> Character {
    let mut character = Character::blank("Dot");
    let picture = |name| Picture {
        key: Key::Colour(MAGENTA),
        ..Picture::new(name, Contents::from_bytes(file), vscc_core::Point::new(4, 5))
    };
    let ids = character.add_pictures(vec![picture(name.to_owned()), picture(format!("other-{name}"))]).unwrap();
    let frames = ids.into_iter().map(|id| Frame { picture: Some(id), ..Frame::default() });
    character.moves.get_mut(MoveId(0)).unwrap().frames = frames.collect();
    character
}

fn painting(mode: Mode) -> Harness {
    let mut ui = Harness::new(fighter_of("pose.pcx", &pose().encode(PictureFormat::Pcx).unwrap()), mode);
    ui.keys("Ctrl+E").click("Colours/#1e1ec8");
    ui
}

impl Harness {
    fn pixel(&mut self, (x, y): (i32, i32)) -> Point {
        let first = self.app.controls().into_iter().find(|control| control.name == "First pixel").unwrap().area;
        first.centre().offset(x * first.width, y * first.height)
    }

    fn stroke_with(
        &mut self,
        from: (i32, i32),
        to: (i32, i32),
        button: MouseButton,
        modifiers: Modifiers,
    ) -> &mut Self {
        let (from, to) = (self.pixel(from), self.pixel(to));
        self.send(Event::drag_with(from, to, button, modifiers))
    }

    pub fn stroke(&mut self, from: (i32, i32), to: (i32, i32)) -> &mut Self {
        self.stroke_with(from, to, MouseButton::Left, Modifiers::NONE)
    }

    fn dot(&mut self, at: (i32, i32)) -> &mut Self {
        self.stroke(at, at)
    }

    fn picture(&self, id: PictureId) -> &Picture {
        self.character().pictures.get(id).unwrap()
    }

    /// What the character's picture shows, a letter a pixel.
    fn shows(&self, id: PictureId) -> Vec<String> {
        let bitmap = self.picture(id).sprite().unwrap().to_bitmap();
        let letter = |&pixel: &Rgba| match Rgb::of(pixel) {
            _ if pixel[3] == 0 => '.',
            RED => 'r',
            BLUE => 'b',
            _ => '?',
        };
        bitmap.rgba().chunks(bitmap.width.into()).map(|row| row.iter().map(letter).collect()).collect()
    }
}

#[test]
fn a_fast_stroke_has_no_gaps_and_the_right_button_has_its_own_colour() {
    for mode in Mode::ALL {
        let mut ui = painting(mode);
        ui.stroke((0, 1), (7, 1)).right_click("Colours/#c81e1e");
        ui.stroke_with((5, 0), (5, 4), MouseButton::Right, Modifiers::NONE);
        ui.click("Eraser").dot((0, 0));
        assert_eq!(ui.shows(FIRST), [".....r.b", "bbbbbrbb", ".rr..r..", ".r...r..", "b....r.b"]);
    }
}

#[test]
fn a_shape_leaves_only_where_it_ended() {
    let mut ui = painting(Mode::Large);
    ui.click("Rectangle").stroke((3, 0), (6, 3));
    assert_eq!(ui.shows(FIRST), ["b..bbbbb", "...b..b.", ".rrb..b.", ".r.bbbb.", "b......b"]);
    ui.keys("Ctrl+Z").click("Ellipse").click("Solid").stroke((3, 0), (6, 3));
    assert_eq!(ui.shows(FIRST), ["b...bb.b", "...bbbb.", ".rrbbbb.", ".r..bb..", "b......b"]);
    ui.keys("Ctrl+Z").click("Line").stroke_with((1, 0), (6, 1), MouseButton::Left, Modifiers::LEFT_SHIFT);
    assert_eq!(ui.shows(FIRST)[..2], ["bbbbbbbb", "........"]);
}

#[test]
fn the_picker_feeds_the_fill_and_esc_takes_back_a_stroke_under_way() {
    let mut ui = painting(Mode::Small);
    ui.click("Picker").dot((1, 2));
    assert_eq!(ui.value("Left colour"), RED.to_string());
    ui.keys("F").dot((4, 2));
    assert_eq!(ui.shows(FIRST), ["brrrrrrb", "rrrrrrrr", "rrrrrrrr", "rrrrrrrr", "brrrrrrb"]);
    ui.keys("Ctrl+Z").keys("P");
    let mut events = Event::drag(ui.pixel((0, 1)), ui.pixel((7, 1)));
    let release = events.pop();
    ui.send(events).keys("Esc").send(release);
    assert!(ui.has("Pencil") && !ui.cx().draft.is_modified());
}

#[test]
fn strokes_are_undone_one_by_one_here_and_all_at_once_outside() {
    let mut ui = painting(Mode::Large);
    ui.dot((4, 1)).click("Next picture").dot((5, 1)).dot((6, 1));
    assert_eq!(ui.cx().draft.spot().frame, 1);
    ui.click("Undo").click("Undo").click("Undo");
    assert!(!ui.cx().draft.is_modified());
    assert_eq!(ui.value("File"), "pose.pcx");
    ui.click("Redo").click("Redo").click("Done");
    assert_eq!([&ui.shows(FIRST)[1], &ui.shows(SECOND)[1]], ["....b...", ".....b.."]);
    assert!(!ui.keys("Ctrl+Z").cx().draft.is_modified());
}

#[test]
fn a_selection_moves_copies_and_flips_without_harming_what_it_crosses() {
    let mut ui = painting(Mode::Large);
    ui.click("Select").stroke((1, 2), (2, 3)).stroke((1, 2), (7, 4)).stroke((7, 4), (4, 1));
    assert_eq!(ui.shows(FIRST), ["b......b", "....rr..", "....r...", "........", "b......b"]);
    ui.keys("X").stroke_with((4, 1), (1, 1), MouseButton::Left, Modifiers::CTRL).keys("Down");
    assert_eq!(ui.shows(FIRST), ["b......b", "....rr..", ".rr..r..", "..r.....", "b......b"]);
    ui.keys("Ctrl+X").keys("PgDn").keys("Ctrl+V");
    assert_eq!([&ui.shows(FIRST)[2], &ui.shows(SECOND)[3]], [".....r..", ".rr....."]);
}

#[test]
fn a_colour_is_replaced_in_this_picture_or_in_all() {
    let mut ui = painting(Mode::Large);
    ui.click("Replace").dot((1, 2));
    assert_eq!([&ui.shows(FIRST)[2], &ui.shows(SECOND)[2]], [".bb.....", ".rr....."]);
    ui.keys("Ctrl+Z").click("All").dot((1, 2));
    assert_eq!([&ui.shows(FIRST)[2], &ui.shows(SECOND)[2]], [".bb.....", ".bb....."]);
}

#[test]
fn replacing_in_all_leaves_alone_a_photograph_that_only_looks_as_if_it_had_the_colour() {
    let shade = |at: u32| Rgb((at % 64 * 4) as u8, (at / 64 * 4) as u8, 90).opaque();
    let photograph = Bitmap::from_rgba(64, 64, (0..4096).map(shade).collect());
    let mut stand_ins = photograph.sprite(Key::None).colours.into_iter().skip(1).map(Rgb::opaque);
    let stand_in = stand_ins.find(|colour| !photograph.rgba().contains(colour)).unwrap();
    let mut character = fighter_of("flat.png", &Bitmap::from_rgba(8, 5, vec![stand_in; 40]).to_png());
    let contents = Contents::from_bytes(photograph.to_png());
    character.pictures.get_mut(SECOND).unwrap().contents = contents.clone();
    let mut ui = Harness::new(character, Mode::Large);
    ui.keys("Ctrl+E").fill("Blue", "1").click("Replace").click("All").dot((1, 1));
    assert_eq!((&*ui.help_line(), &ui.picture(SECOND).contents), ("Replaced here and in 0 more.", &contents));
}

#[test]
fn an_edit_keeps_the_format_and_the_palette_order() {
    use PictureFormat::{Bmp, Gif, Pcx, Png, Tga};
    for format in [Pcx, Bmp, Png, Gif, Tga] {
        let mut ui = Harness::new(fighter_of("pose.art", &pose().encode(format).unwrap()), Mode::Large);
        assert!(!ui.keys("Ctrl+E").keys("E").dot((4, 1)).cx().draft.is_modified(), "erasing nothing is no edit");
        ui.dot((0, 0)).keys("P").fill("Red", "77").dot((1, 0));
        let file = ui.picture(FIRST).contents.bytes().unwrap();
        let Pixels::Indexed { indices, palette } = Bitmap::decode(&file).unwrap().pixels else { panic!("{format:?}") };
        assert_eq!((PictureFormat::of(&file), &*ui.picture(FIRST).file), (Some(format), "pose.art"));
        assert!(palette.starts_with(pose().palette().unwrap()));
        assert_eq!((indices[0], palette[usize::from(indices[1])][0], indices[17]), (2, 77, 3));
    }
}

/// The events of a dot, with no wait for the work that it starts.
fn hasty_dot(ui: &mut Harness, at: (i32, i32)) {
    Event::click(ui.pixel(at)).into_iter().for_each(|event| ui.app.event(event));
}

#[test]
fn hasty_strokes_are_all_in_the_journal_and_in_a_crop() {
    let mut ui = Harness::new(fighter_of("pose.png", &pose().to_png()), Mode::Large);
    ui.keys("Ctrl+E").choose("Canvas", "Canvas size").fill("Height", "7").click("OK").click("Colours/#1e1ec8");
    [(1, 1), (2, 1), (3, 0)].into_iter().for_each(|at| hasty_dot(&mut ui, at));
    let folder = tempfile::tempdir().unwrap();
    let mut journal = vscc_project::journal::Journal::new(folder.path().join("work"));
    journal.write(ui.character(), &Default::default()).unwrap();
    let recovered = Harness::new(journal.read(&Default::default()).unwrap().unwrap().work, Mode::Large);
    assert_eq!(recovered.shows(FIRST)[..2], ["...b....", ".bb....."]);
    for name in ["Canvas", "Crop"] {
        Event::click(ui.at(name)).into_iter().for_each(|event| ui.app.event(event));
    }
    assert_eq!(ui.shows(FIRST), recovered.shows(FIRST));
}

#[test]
fn undo_holds_only_the_files_of_earlier_strokes() {
    let mut ui = Harness::new(fighter_of("pose.png", &pose().to_png()), Mode::Large);
    ui.keys("Ctrl+E").dot((1, 1));
    let sprite = std::sync::Arc::downgrade(&ui.picture(FIRST).sprite().unwrap());
    hasty_dot(&mut ui, (2, 1));
    assert!(sprite.upgrade().is_none());
    hasty_dot(&mut ui, (3, 1));
    let vscc_core::Place::Deferred(file) = ui.picture(FIRST).contents.place() else { panic!("encoded at the release") };
    assert!(std::sync::LazyLock::get(&file).is_none());
    hasty_dot(&mut ui, (4, 1));
    assert!(std::sync::LazyLock::get(&file).is_some());
}

#[test]
fn the_colour_of_the_last_of_several_hasty_strokes_joins_the_swatches() {
    let mut ui = Harness::new(fighter_of("pose.png", &pose().to_png()), Mode::Large);
    ui.keys("Ctrl+E").click("Colours/#1e1ec8").keys("W").click("Colours/#c81e1e").fill("Red", "77").keys("Enter W");
    hasty_dot(&mut ui, (1, 1));
    ui.app.event(Event::key_down(vscc_widgets::Key::Char('w')));
    hasty_dot(&mut ui, (2, 1));
    assert!(ui.send([]).has("Colours/#4d1e1e"));
}

#[test]
fn a_png_takes_the_slot_of_an_animation_which_is_left_alone() {
    let frame = || vscc_media::AnimationFrame { bitmap: pose(), delay: std::time::Duration::from_millis(100) };
    let animation = vscc_media::encode_animation([frame(), frame()]).unwrap();
    let mut ui = Harness::new(fighter_of("run.gif", &animation), Mode::Large);
    ui.keys("Ctrl+E").dot((4, 1));
    assert!(ui.help_line().contains("run.png"));
    ui.dot((5, 1));
    let files: Vec<&str> = ui.character().pictures.iter().map(|(_, picture)| &*picture.file).collect();
    assert_eq!(files, ["run.png", "other-run.gif", "run.gif"]);
    assert_eq!(*ui.picture(PictureId(2)).contents.bytes().unwrap(), animation);
}

#[test]
fn a_new_canvas_size_keeps_the_figure_on_its_origin() {
    let mut ui = painting(Mode::Small);
    let figure = ui.picture(FIRST).figure();
    ui.choose("Canvas", "Canvas size").assert_tidy().fill("Width", "20").fill("Height", "9").click("OK");
    assert_eq!((ui.shows(FIRST).len(), &*ui.shows(FIRST)[8]), (9, "......b......b......"));
    assert_eq!(ui.picture(FIRST).figure(), figure);
    assert_eq!(ui.choose("Canvas", "Crop").shows(FIRST), POSE);
}

#[test]
fn the_slot_settings_change_without_touching_the_file() {
    let mut ui = painting(Mode::Large);
    let contents = ui.picture(FIRST).contents.clone();
    assert_eq!(ui.choose("Background key", "None").picture(FIRST).key, Key::None);
    assert_eq!(ui.click("Background").dot((1, 2)).picture(FIRST).key, Key::Colour(RED));
    assert_eq!(ui.choose("Background key", "Guess from the border").picture(FIRST).key, Key::Colour(MAGENTA));
    ui.click("Origin").dot((1, 1)).fill("Origin Y", "4").click("Body art");
    assert_eq!((ui.picture(FIRST).origin, ui.picture(FIRST).body), (vscc_core::Point::new(2, 4), Some(false)));
    assert_eq!(ui.click("Body art").picture(FIRST).body, None);
    assert_eq!(ui.picture(FIRST).contents, contents);
}

#[test]
fn an_empty_frame_gets_a_blank_picture_and_then_a_target_box() {
    let mut ui = Harness::new(Character::blank("New"), Mode::Large);
    ui.keys("Ctrl+E").stroke((60, 100), (69, 119)).keys("Ins");
    assert_eq!(ui.picture(SECOND).contents.bitmap().unwrap().pixel(60, 100), CLEAR);
    assert_eq!((ui.current_move().frames.len(), ui.frame().picture), (2, Some(SECOND)));
    assert_eq!(ui.keys("Esc").current_move().frames[0].targets, [vscc_core::Rect::new(-4, 0, 6, 20)]);
}

#[test]
fn a_damaged_picture_is_named_and_not_opened() {
    let mut ui = Harness::new(fighter_of("torn.png", &pose().to_png()[..40]), Mode::Large);
    ui.keys("Ctrl+E");
    assert!(ui.app.controls().iter().any(|control| control.value.contains("torn.png")) && !ui.has("Pencil"));
}

fn on_disk(folder: &Path, mode: Mode) -> Harness {
    vscc_project::Directory::create(folder, &vscc_sample::fighter()).unwrap();
    Harness::of(vscc::launch::editor_app(Some(folder), Some(mode), None).unwrap())
}

#[test]
fn a_repaint_and_a_recolour_reach_the_compiled_file() {
    const INK: Rgb = Rgb(1, 222, 3);
    for mode in Mode::ALL {
        let folder = tempfile::tempdir().unwrap();
        let mut ui = on_disk(&folder.path().join("Kavi"), mode);
        let id = ui.frame().picture.unwrap();
        let file = folder.path().join("Kavi").join(&ui.picture(id).file);
        let before = std::fs::read(&file).unwrap();
        ui.keys("Ctrl+E").fill("Red", "1").fill("Green", "222").fill("Blue", "3").click("Picture");
        assert_eq!(std::fs::read(&file).unwrap(), before, "nothing is written before Save");
        ui.keys("F2").click("Done").keys("Ctrl+L").click("Colours/#01de03").fill("Hue", "30").click("Done").keys("F9");
        assert!(Bitmap::decode(&std::fs::read(&file).unwrap()).unwrap().rgba().contains(&INK.opaque()));

        let compiled = vscc_project::load(&folder.path().join("Kavi/Kavi.VSC")).unwrap();
        assert!(compiled.pictures.get(id).unwrap().sprite().unwrap().colours.contains(&INK));
        let Rgb(red, green, _) = vscc_core::recolour::Recolours::of(&compiled).colour(1, INK);
        assert!(red > green);
    }
}

#[cfg(unix)]
#[test]
fn what_an_outside_program_saves_shows_on_the_easel() {
    let folder = tempfile::tempdir().unwrap();
    let mut ui = on_disk(&folder.path().join("$(Kavi); 'one'"), Mode::Large);
    let saved = folder.path().join("saved.png");
    std::fs::write(&saved, pose().to_png()).unwrap();
    ui.app.run(|cx| cx.files.settings.picture_editor = format!("cp '{}'", saved.display()));
    ui.keys("Ctrl+E").choose("Canvas", "Open in paint program");
    let has_arrived = (0..500).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        ui.send([Event::Time(2000)]).value("Size") == "8\nx 5"
    });
    assert!(has_arrived);
}

#[test]
fn any_clicks_and_keys_can_all_be_undone() {
    let keys = ["P", "E", "L", "F", "R", "C", "I", "N", "S", "S", "H", "O", "K", "X", "Y", "]", "-", "=", "Del", "Up"];
    let more = ["Right", "Ins", "T", "8", "Ctrl+A", "Ctrl+C", "Ctrl+X", "Ctrl+V", "Ctrl+Z", "Ctrl+Y", "Home", "W"];
    let keys = [&keys[..], &more].concat();
    let mut random = fastrand::Rng::with_seed(6);
    for mode in Mode::ALL {
        let mut ui = painting(mode);
        for _ in 0..300 {
            ui.keys(keys[random.usize(..keys.len())]);
            let middle = ui.control("Picture").area.centre();
            let [from, to] = [60, 300].map(|reach| middle.offset(random.i32(-reach..reach), random.i32(-reach..reach)));
            let button =
                [MouseButton::Left, MouseButton::Left, MouseButton::Right, MouseButton::Middle][random.usize(..4)];
            ui.send(Event::drag_with(from, to, button, Modifiers::NONE));
        }
        assert!(ui.cx().draft.is_modified());
        assert!(!ui.click("Done").keys("Ctrl+Z").cx().draft.is_modified());
    }
}

#[test]
fn the_editor_looks_right_in_both_modes() {
    let mut ui = Harness::on_sample(Mode::Large);
    ui.keys("Ctrl+E").click("Onion").click("Rectangle").assert_screen("paint");
    let mut ui = Harness::on_sample(Mode::Small);
    ui.keys("Ctrl+E").click("Rectangle").assert_screen("paint");
    ui.click("Panel/Slot").assert_tidy().click("Panel/1:1").assert_tidy();
}
