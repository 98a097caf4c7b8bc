//! Windows of any size, and art of any size.

use std::path::Path;

use vscc::files::Home;
use vscc::launch;
use vscc_core::{Character, Contents, Frame, Picture, Point};
use vscc_desktop::window::{Program, WindowOptions, WindowState};
use vscc_media::{Bitmap, CLEAR, Rgb};
use vscc_widgets::testing::ControlInfo;
use vscc_widgets::{Event, Host, Mode, Rect, Size, point};

use crate::editor_screens::each_screen;
use crate::harness::{Harness, WINDOWS};

const HEAD: Rgb = Rgb(250, 10, 200);
const FEET: Rgb = Rgb(10, 250, 100);

fn with_home(home: &Path, mode: Option<Mode>) -> Harness {
    Harness::of(launch::editor_app(None, mode, Some(Home::inside(home))).unwrap())
}

#[test]
fn a_larger_window_shows_more_of_the_fighter() {
    for (width, height) in WINDOWS {
        Harness::on_sample(Mode::Large).resize(width, height).assert_screen("editor");
    }
}

#[test]
fn nothing_is_clipped_in_a_window_of_any_size() {
    for (mode, width, height) in [(Mode::Large, 783, 1201), (Mode::Large, 2559, 481), (Mode::Small, 1920, 1080)] {
        let mut ui = Harness::on_sample(mode);
        each_screen(ui.resize(width, height), |ui, _| _ = ui.assert_tidy());
        for keys in ["Ctrl+E", "F4", "F6", "F8"] {
            ui.keys(keys).assert_tidy().keys("Esc");
        }
    }
}

#[test]
fn whatever_the_menus_open_is_tidy_in_a_larger_window() {
    // They take seconds.
    const LEFT_OUT: [&str; 2] = ["Balance", "Combos"];
    for (mode, menu) in Mode::ALL.into_iter().flat_map(|mode| ["File", "Tools"].map(|menu| (mode, menu))) {
        let mut ui = Harness::on_sample(mode);
        let is_item = |it: &ControlInfo| it.owner.is_some() && !it.covered && !LEFT_OUT.contains(&&*it.name);
        let items: Vec<_> = ui.click(menu).app.controls().into_iter().filter(is_item).collect();
        assert!(items.len() > 5);
        ui.keys("Esc");
        for item in items {
            ui.choose(menu, &item.path()).assert_tidy_when_larger(&item.name).app.run(|cx| cx.close_all());
        }
    }
}

#[test]
fn a_maximised_window_under_a_title_bar_and_a_taskbar_still_shows_more_of_the_strip() {
    let mut ui = Harness::on_sample(Mode::Large);
    assert!(!ui.keys("Home").has("Pane 4"));
    assert!(ui.resize(1920, 1000).has("Pane 5"));
}

#[test]
fn every_further_page_can_be_on_show_beside_the_first_ones() {
    let mut ui = Harness::on_sample(Mode::Large);
    ui.resize(1390, 940);
    for page in ["Branches", "Look", "Effects", "Count", "Result", "Defence"] {
        ui.click(page).assert_tidy();
        assert!(ui.has("Move name") && ui.has("Ticks") && ui.has("Damage"), "{page}");
    }
}

#[test]
fn the_move_list_goes_to_a_move_and_leaves_the_keys_to_the_editor() {
    let mut ui = Harness::on_sample(Mode::Large);
    assert!(!ui.has("Move list"));
    ui.resize(1390, 940).click("Move list/Jab").keys("Right");
    assert_eq!((&*ui.current_move().name, ui.cx().draft.spot().frame), ("Jab", 1));
    assert_eq!(ui.keys("PgDn").value("Move list"), ui.current_move().name);
}

#[test]
fn a_frame_can_be_dragged_to_another_row_of_the_strip() {
    let mut ui = Harness::on_sample(Mode::Large);
    ui.resize(1920, 1080).keys("Home");
    let (before, from, to) = (ui.current_move().frames.clone(), ui.at("Pane 2"), ui.at("Gap 5"));
    assert!(to.y > from.y);
    ui.send(Event::drag(from, to));
    assert_eq!(ui.current_move().frames[..5], [0, 2, 3, 1, 4].map(|index| before[index].clone()));
}

#[test]
fn the_size_and_the_scale_are_remembered_unless_the_command_line_names_a_mode() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("settings.toml"), "version = 1\nmode = \"640x480\" # mine\n").unwrap();
    let mut ui = with_home(home.path(), None);
    assert_eq!(ui.app.window_options(), WindowOptions::default());
    ui.resize(1280, 960).resize(1500, 1000).wait(500).choose("File", "Options");
    assert_eq!(ui.value("Screen size"), "750x500 at x2");
    assert_eq!(ui.choose("Scale", "x1").value("Screen size"), "1500x1000 at x1");
    let state = WindowState { maximised: true, full_screen: false };
    ui.app.set_window(Size::new(1920, 1050), state);
    ui.wait(500);

    let size = Some(Size::new(1500, 1000));
    let remembered = WindowOptions { mode: Mode::Large, scale: Some(1), size, state };
    assert_eq!(with_home(home.path(), None).app.window_options(), remembered);
    let mut small = with_home(home.path(), Some(Mode::Small));
    assert_eq!(small.app.window_options(), WindowOptions { mode: Mode::Small, ..Default::default() });
    small.resize(320, 200).resize(700, 500).wait(500);
    assert_eq!(with_home(home.path(), None).app.window_options(), remembered);

    ui.click("320x200");
    let options = with_home(home.path(), None).app.window_options();
    assert_eq!(options, WindowOptions { mode: Mode::Small, scale: None, size: None, state });
    assert!(std::fs::read_to_string(home.path().join("settings.toml")).unwrap().contains("# mine"));
}

/// A fighter whose one picture is a post, with a head and feet of their own colours.
fn post(height: u16) -> Character {
    let (width, end) = (height / 3, height / 40);
    let row = |y| {
        if y < end {
            HEAD
        } else if y >= height - end {
            FEET
        } else {
            Rgb(90, 90, 200)
        }
    };
    let pixel = |x: u16, y: u16| if x == 0 { CLEAR } else { row(y).opaque() };
    let pixels = (0..height).flat_map(|y| (0..width).map(move |x| pixel(x, y))).collect();
    let mut character = Character::blank("Post");
    let contents = Contents::png_of(Bitmap::from_rgba(width, height, pixels).into());
    let picture = Picture::new("post.png", contents, Point::clamped((width / 2).into(), height.into()));
    let id = character.add_pictures(vec![picture]).unwrap()[0];
    let (first, _) = character.moves.nth(0).unwrap();
    character.amend(first, |edited| edited.frames = vec![Frame { picture: Some(id), ..Frame::default() }]);
    character
}

fn shows(ui: &mut Harness, control: &str, colour: Rgb) -> bool {
    let area: Rect = ui.control(control).area;
    ui.app.paint();
    (area.y..area.bottom()).any(|y| ui.app.canvas().shown_at(point(area.centre().x + 8, y)) == Some(colour))
}

#[test]
fn art_of_any_height_fits_from_head_to_feet() {
    for (mode, height) in Mode::ALL.into_iter().flat_map(|mode| [106, 212, 900].map(|height| (mode, height))) {
        let mut ui = Harness::new(post(height), mode);
        assert!(shows(&mut ui, "Pane", HEAD) && shows(&mut ui, "Pane", FEET), "{height} in {mode:?}");
        ui.keys("Ctrl+E");
        assert!(shows(&mut ui, "Picture", HEAD) && shows(&mut ui, "Picture", FEET), "{height} in {mode:?}");
    }
}

#[test]
fn the_picture_editor_zooms_out_paints_there_and_follows_the_window() {
    let mut ui = Harness::new(post(900), Mode::Large);
    assert_eq!(ui.keys("Ctrl+E").value("Zoom"), "1/3");
    assert_eq!(ui.resize(1390, 940).value("Zoom"), "1/2");
    assert_eq!(ui.keys("- -").resize(640, 480).value("Zoom"), "1/4");
    let at = ui.control("First pixel").area.origin().offset(20, 100);
    ui.click("Eraser").send(Event::click(at));
    let (_, picture) = ui.character().pictures.iter().next().unwrap();
    let bitmap = picture.contents.bitmap().unwrap();
    assert_eq!([80, 81].map(|x| bitmap.pixel(x, 400) == CLEAR), [true, false]);
}
