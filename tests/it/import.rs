//! Art packs, through F3 and through `vscc import`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use vscc_core::{Character, Role};
use vscc_media::{Bitmap, CLEAR, Rgb, Rgba};
use vscc_project::directory;
use vscc_widgets::{Mode, Modifiers, MouseButton};

use crate::files::{Desk, assert_says};
use crate::harness::Harness;

const CELL: u16 = 200;
const MAGENTA: Rgb = Rgb(255, 0, 255);

/// Some of the sample fighter's moves, one a row.
pub fn sheet(moves: &[&str], background: Rgba) -> Vec<u8> {
    let sample = vscc_sample::fighter();
    let rows: Vec<_> = moves.iter().map(|name| &sample.moves.named(name).unwrap().1.frames).collect();
    let width = usize::from(CELL) * rows.iter().map(|frames| frames.len()).max().unwrap();
    let mut pixels = vec![background; width * usize::from(CELL) * rows.len()];
    for (row, column, frame) in
        (0..).zip(&rows).flat_map(|(row, frames)| (0..).zip(*frames).map(move |(column, frame)| (row, column, frame)))
    {
        let picture = sample.pictures.get(frame.picture.unwrap()).unwrap();
        let sprite = picture.sprite().unwrap();
        let bounds = picture.bounds(&sprite);
        let (left, top) = (
            column * i32::from(CELL) + 90 + i32::from(bounds.left),
            row * i32::from(CELL) + 170 - i32::from(bounds.top),
        );
        for (at, &index) in sprite.pixels.iter().enumerate().filter(|(_, index)| **index != 0) {
            let (x, y) = (at % usize::from(sprite.width), at / usize::from(sprite.width));
            pixels[(top as usize + y) * width + left as usize + x] = sprite.colours[usize::from(index)].opaque();
        }
    }
    Bitmap::from_rgba(width as u16, CELL * rows.len() as u16, pixels).to_png()
}

fn desk_with_pack() -> Desk {
    let desk = Desk::new();
    fs::create_dir_all(desk.path("kavi")).unwrap();
    for (file, shown) in [("idle", "Stand"), ("run", "Walk"), ("kick", vscc_sample::SHOWCASE_MOVE), ("hurt", "Struck")]
    {
        desk.write(&format!("kavi/{file}.png"), sheet(&[shown], CLEAR));
    }
    desk.write("nameless.png", sheet(&["Stand", "Walk", vscc_sample::SHOWCASE_MOVE], MAGENTA.opaque()));
    desk
}

fn preview(desk: &Desk, name: &str, mode: Mode) -> Harness {
    let mut ui = Harness::new(Character::blank("Mine"), mode);
    choose(&mut ui, desk, name);
    ui
}

fn choose<'a>(ui: &'a mut Harness, desk: &Desk, name: &str) -> &'a mut Harness {
    let path = desk.path(name);
    ui.keys("F3").type_text(&path.to_string_lossy()).keys(if path.is_dir() { "Enter Enter" } else { "Enter" })
}

/// Whether pressing A, on the spot or after walking up, takes life from a twin.
fn lands_a_hit(character: &Character) -> bool {
    hurts(character, "1-60:R,62:A")
}

fn hurts(character: &Character, keys: &str) -> bool {
    let keys = keys.parse().unwrap();
    vscc_arena::trace::rows([character, character], &keys, 0)
        .take(140)
        .any(|[_, twin]| i64::from(twin.life) < character.life.into())
}

#[test]
fn f3_makes_a_fighter_in_one_undo_step() {
    let desk = desk_with_pack();
    for mode in Mode::ALL {
        let mut ui = preview(&desk, "kavi", mode);
        ui.click("Kick").wait(200).assert_screen("import_preview");
        for tab in ["Poses", "Cuts", "Report"] {
            ui.click(&format!("View/{tab}")).assert_tidy();
        }
        assert_says(&ui.value("Guesses"), &["Kick: attack on 5A", "cells of 200x200"]);
        assert_eq!(ui.character().pictures.count(), 0);
        ui.keys("Enter");
        assert!(lands_a_hit(ui.character()) && ui.frame().strikes());
        assert_eq!(vscc_core::check::check(ui.character()), []);
        assert_eq!(ui.keys("Ctrl+Z").character(), &Character::blank("Mine"));
    }
}

#[test]
fn the_selected_move_plays_in_the_preview() {
    let mut ui = preview(&desk_with_pack(), "kavi", Mode::Large);
    assert_eq!(ui.click("Run").value("Player"), "Run 1");
    assert_ne!(ui.wait(250).value("Player"), "Run 1");
}

#[test]
fn a_role_can_be_corrected_and_its_old_holder_becomes_spare() {
    for mode in Mode::ALL {
        let mut ui = preview(&desk_with_pack(), "kavi", mode);
        ui.click("Hurt").click("Use as").type_text("Walk").keys("Enter").click("Import");
        let moves = &ui.character().moves;
        assert_eq!(moves.with_role(Role::Walk).unwrap().1.name, "Hurt");
        assert!(moves.named("Run").unwrap().1.is_follow_up());
    }
}

#[test]
fn corrections_are_not_dropped_unasked() {
    let mut ui = preview(&desk_with_pack(), "kavi", Mode::Small);
    ui.click("Hurt").click("Use as").type_text("Walk").keys("Enter Esc").assert_tidy().click("Stay");
    assert_eq!(ui.value("Use as"), "Walk");
    assert!(!ui.keys("Esc").click("Leave").has("Use as"));
}

#[test]
fn a_sheet_is_not_one_move_because_of_a_word_in_its_folders_name() {
    let desk = desk_with_pack();
    desk.write("my punch game/nameless.png", fs::read(desk.path("nameless.png")).unwrap());
    assert!(preview(&desk, "my punch game/nameless.png", Mode::Large).has("Walk 2"));
}

#[test]
fn poses_selected_on_a_sheet_become_a_move() {
    let desk = desk_with_pack();
    let mut ui = preview(&desk, "nameless.png", Mode::Large);
    ui.click("Walk 2").click_with("Walk 4", MouseButton::Left, Modifiers::LEFT_SHIFT).choose("Make a move", "Jump");
    ui.click("View/Cuts").click("Stand").click("Cut 1").click_with("Cut 3", MouseButton::Left, Modifiers::CTRL);
    ui.choose("Make a move", "Crouch").click("Import");
    let frames = |role| ui.character().moves.with_role(role).unwrap().1.frames.len();
    assert_eq!((frames(Role::Jump), frames(Role::Crouch)), (3, 2));
    assert!(lands_a_hit(ui.character()));
}

#[test]
fn a_sheets_standing_poses_made_into_a_shot_still_stand_and_hit_from_afar() {
    let mut ui = preview(&desk_with_pack(), "nameless.png", Mode::Large);
    ui.click("Stand").click("Make a move").type_text("Shoot").keys("Enter").click("Import");
    let moves = &ui.character().moves;
    let (stand, shoot) = (moves.with_role(Role::Stand).unwrap().1, moves.named("Shoot").unwrap().1);
    assert!(shoot.frames.iter().all(|shot| stand.frames.iter().any(|frame| frame.picture == shot.picture)));
    let button = shoot.inputs()[0].buttons.iter_names().next().unwrap().0;
    assert!(hurts(ui.character(), &format!("1-20:L,30:{button}")));
}

#[test]
fn an_imported_fighter_attacks_with_down_held() {
    let mut ui = preview(&desk_with_pack(), "kavi", Mode::Large);
    assert!(hurts(ui.click("Import").character(), "1-60:R,61-90:D,80:A"));
}

#[test]
fn the_cell_the_background_and_the_facing_can_be_corrected() {
    let desk = desk_with_pack();
    let mut ui = preview(&desk, "nameless.png", Mode::Large);
    assert_says(&ui.click("View/Report").value("Guesses"), &["200x200", "#ff00ff", "faces right"]);
    assert_says(&ui.click("Faces/Left").value("Guesses"), &["faces left"]);
    assert_says(&ui.fill("Cell", "200x600").keys("Enter").value("Guesses"), &["cells of 200x600", "faces left"]);
    assert!(!ui.fill("Background", "none").keys("Enter").value("Guesses").contains("#ff00ff"));
    assert_says(&ui.choose("Pick", "#ff00ff").value("Guesses"), &["#ff00ff"]);
    assert_says(&ui.fill("Cell", "big").keys("Enter").value("Message"), &["\"big\" is not a cell size"]);
    assert!(!ui.keys("Escape Escape").cx().draft.is_modified() && !ui.has("Cell"));
}

fn sweep(ui: &mut Harness, first: &str, last: &str) {
    let (from, to) = (ui.at(first), ui.at(last));
    ui.drag(first, to.x - from.x, to.y - from.y);
}

#[test]
fn the_preview_leads_with_its_doubts_and_the_guide_takes_a_click_or_a_drag_a_move() {
    let desk = desk_with_pack();
    assert!(!preview(&desk, "kavi", Mode::Large).has("Doubts"));
    for mode in Mode::ALL {
        let mut ui = preview(&desk, "nameless.png", mode);
        assert_says(&ui.value("Doubts"), &["Only shapes tell", "Guide me"]);
        ui.assert_screen("import_doubts");
        ui.click("Guide me").assert_screen("import_guide");
        sweep(ui.click("It is right"), "Walk 2", "Walk 4");
        ui.click("Step/Crouch").click("Spare 1").click("Import");
        let frames = |role| ui.character().moves.with_role(role).unwrap().1.frames.len();
        assert_eq!([Role::Stand, Role::Walk, Role::Crouch].map(frames), [6, 3, 3]);
    }
}

#[test]
fn a_new_stand_in_the_guide_has_the_other_moves_guessed_again() {
    let mut ui = preview(&desk_with_pack(), "nameless.png", Mode::Large);
    sweep(ui.click("Guide me"), "Stand 2", "Stand 5");
    ui.click("Done").click("Import");
    assert_eq!(ui.character().moves.with_role(Role::Stand).unwrap().1.frames.len(), 4);
    assert!(lands_a_hit(ui.character()));
}

fn with_blob(desk: &Desk, height: usize) {
    let pixel = |at: usize| {
        if (1..=height).contains(&(at / 30)) && at % 30 < 5 + at / 30 { Rgb(9, 200, 9).opaque() } else { CLEAR }
    };
    fs::create_dir_all(desk.path("blob")).unwrap();
    desk.write("blob/idle.png", Bitmap::from_rgba(30, 30, (0..900).map(pixel).collect()).to_png());
}

#[test]
fn another_character_is_asked_about_before_it_comes_into_a_fighter() {
    let desk = desk_with_pack();
    with_blob(&desk, 20);
    let mut ui = preview(&desk, "kavi", Mode::Small);
    let before = ui.click("Import").character().clone();
    choose(&mut ui, &desk, "blob").click("Import").assert_tidy();
    assert!(*ui.character() == before && ui.click("Keep both").character().pictures.count() > before.pictures.count());

    import(&desk, "Hero", &["kavi"]);
    let refused = vscc(&desk, &["import", "Hero", "blob"]);
    assert_eq!(refused.status.code(), Some(1));
    assert_says(&String::from_utf8_lossy(&refused.stderr), &["another character", "--add"]);
    import(&desk, "Hero", &["blob", "--add"]);
}

#[test]
fn the_command_warns_of_guesses_and_refuses_an_absurd_fighter() {
    let desk = desk_with_pack();
    let complaint = |name, art| String::from_utf8(vscc(&desk, &["import", name, art]).stderr).unwrap();
    assert_eq!(complaint("Named", "kavi"), "");
    assert_says(&complaint("Guessed", "nameless.png"), &["warning", "Only shapes tell", "Guide me"]);
    with_blob(&desk, 1);
    assert_says(&complaint("Speck", "blob"), &["1 pixel high", "--cell"]);
    assert!(!desk.path("Speck").exists());
    assert_says(&preview(&desk, "blob", Mode::Large).click("Import").value("Message"), &["1 pixel high", "Cell"]);
}

#[test]
fn a_pack_with_several_characters_asks_which() {
    let desk = desk_with_pack();
    fs::create_dir_all(desk.path("kavi/Blob")).unwrap();
    desk.write("kavi/Blob/idle.png", crate::files::picture(Rgb(9, 200, 9)));
    for mode in Mode::ALL {
        let mut ui = preview(&desk, "kavi", mode);
        assert_eq!(ui.assert_tidy().double_click("Blob").value("Character"), "Blob");
        assert!(ui.choose("Character", "Kavi").has("Kick"));
    }
}

#[test]
fn on_the_untouched_sample_a_whole_pack_starts_a_new_fighter() {
    let desk = desk_with_pack();
    let mut ui = Harness::on_sample(Mode::Large);
    choose(&mut ui, &desk, "kavi").click("Import");
    assert!(ui.character().moves.named(vscc_sample::SHOWCASE_MOVE).is_none() && lands_a_hit(ui.character()));

    let mut ui = Harness::on_sample(Mode::Large);
    let sample = ui.character().clone();
    choose(&mut ui, &desk, "kavi").click("New fighter").click("Import");
    assert!(sample.moves.iter().all(|(id, own)| ui.character().moves.get(id) == Some(own)));
    assert!(ui.character().moves.named("Kick").is_some());
}

#[test]
fn the_preview_still_offers_as_is() {
    let desk = desk_with_pack();
    let mut ui = preview(&desk, "kavi", Mode::Small);
    ui.click("As is");
    assert_eq!((ui.character().pictures.count(), ui.character().moves.len()), (4, Role::REQUIRED.len()));
}

fn vscc(desk: &Desk, arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_vscc")).args(arguments).current_dir(desk.path("")).output().unwrap()
}

/// The report, and the fighter as it was compiled.
fn import(desk: &Desk, name: &str, arguments: &[&str]) -> (String, Character) {
    let imported = vscc(desk, &[&["import", name, "--tune", "0"], arguments].concat());
    assert!(imported.status.success(), "{imported:?}");
    let compiled = vscc(desk, &["compile", name, "-o", "out.VSC"]);
    assert!(compiled.status.success(), "{compiled:?}");
    (String::from_utf8(imported.stdout).unwrap(), directory::load(&desk.path("out.VSC")).unwrap())
}

#[test]
fn one_command_makes_a_fighter_and_a_refusal_makes_nothing() {
    let desk = desk_with_pack();
    assert!(lands_a_hit(&import(&desk, "kavi/Hero", &["kavi"]).1));
    assert_says(&import(&desk, "kavi/Hero", &["kavi"]).0, &["nothing has changed"]);
    for (arguments, status) in [(["--character", "nobody"], 1), (["--cell", "0x9"], 2), (["--faces", "up"], 2)] {
        assert_eq!(
            vscc(&desk, &[&["import", "Other", "kavi", "--tune", "0"], &arguments[..]].concat()).status.code(),
            Some(status)
        );
    }
    assert!(!desk.path("Other").exists());
}

#[test]
fn moving_a_sheet_keeps_the_original_inside_the_fighter() {
    let desk = desk_with_pack();
    let original = fs::read(desk.path("nameless.png")).unwrap();
    import(&desk, "Hero", &["nameless.png", "--move"]);
    assert!(!desk.path("nameless.png").exists());
    assert_eq!(fs::read(desk.path("Hero/.originals/nameless.png")).unwrap(), original);
}

fn shared(name: &str) -> String {
    let path: PathBuf = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/fighters").join(name);
    path.to_string_lossy().into_owned()
}

type Pose = (vscc_core::Rect, Vec<Option<Rgb>>);

/// Each move's poses, about their origins. Whether a lunge is made up depends on timing, which not every form has.
fn pixels(character: &Character) -> Vec<(String, Vec<Pose>)> {
    let pose = |frame: &vscc_core::Frame| {
        let picture = character.pictures.get(frame.picture.unwrap()).unwrap();
        let sprite = picture.sprite().unwrap();
        (
            picture.bounds(&sprite),
            sprite.pixels.iter().map(|&index| (index > 0).then(|| sprite.colours[usize::from(index)])).collect(),
        )
    };
    let mut moves: Vec<_> = character
        .moves
        .iter()
        .filter(|(_, found)| found.name != "Lunge")
        .map(|(_, found)| (found.name.clone(), found.frames.iter().map(pose).collect()))
        .collect();
    moves.sort_by(|a: &(String, _), b| a.0.cmp(&b.0));
    moves
}

#[test]
#[ignore = "needs ../shared/data"]
fn streets_of_fight_gives_the_same_pixels_from_each_form() {
    let desk = Desk::new();
    for who in ["girl", "punk"] {
        let (_, whole) = import(&desk, who, &[&shared("streets-of-fight"), "--character", who]);
        for form in ["Aseprite", "Previews", "Sprites", "Spritesheets"] {
            let (_, fighter) = import(
                &desk,
                &format!("{who}-{form}"),
                &[&shared(&format!("streets-of-fight/{form}")), "--character", who],
            );
            assert!(pixels(&fighter) == pixels(&whole) && lands_a_hit(&fighter), "{who} from {form}");
        }
    }
    assert_says(
        &import(&desk, "Both", &[&shared("streets-of-fight")]).0,
        &["Brawler Girl is the most complete", "--character \"Enemy Punk\""],
    );
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_public_packs_and_sheets_give_every_pose_and_land_a_hit() {
    let desk = Desk::new();
    for (number, (pack, says)) in [
        ("martial-hero", "46 poses, cut into cells of 200x200"),
        ("prehistoric/gif-example", "Attack: attack on 5A"),
        ("prehistoric/caverman.png", "40 poses, cut into cells of 97x71"),
        ("prehistoric/caverman-2.png", "40 poses, cut into cells of 97x71"),
        ("prehistoric/girl.png", "37 poses, cut into cells of 99x74"),
        ("prehistoric/girl-2.png", "37 poses, cut into cells of 99x74"),
        ("space-soldier-flat-bg", "48 poses, cut along the cells"),
    ]
    .into_iter()
    .enumerate()
    {
        let (report, fighter) = import(&desk, &format!("Fighter{number}"), &[&shared(pack)]);
        assert_says(&report, &[says, "faces right"]);
        assert!(lands_a_hit(&fighter), "{pack}");
    }
}

/// Out of a hundred matches.
fn wins_against_the_sample(desk: &Desk, name: &str) -> u64 {
    if !desk.path("Sample").exists() {
        assert!(vscc(desk, &["new", "Sample"]).status.success());
    }
    let played = vscc(desk, &["balance", name, "Sample", "--matches", "100", "--json"]);
    serde_json::from_slice::<serde_json::Value>(&played.stdout).unwrap()["wins"][0].as_u64().unwrap()
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_public_packs_hold_their_own_against_the_sample() {
    let desk = Desk::new();
    let sheets = ["space-soldier-flat-bg", "prehistoric/caverman.png", "prehistoric/girl.png"];
    for (number, pack) in ["martial-hero", "streets-of-fight"].into_iter().chain(sheets).enumerate() {
        let name = format!("Fighter{number}");
        assert!(vscc(&desk, &["import", &name, &shared(pack)]).status.success());
        let wins = wins_against_the_sample(&desk, &name);
        assert!((30..=75).contains(&wins), "{pack} wins {wins}");
    }
}
