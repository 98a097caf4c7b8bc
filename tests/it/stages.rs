//! Making, editing and keeping a stage, in the window and by command.

use std::fs;

use vscc_core::{Point, Ticks};
use vscc_desktop::window::Program;
use vscc_game::{Depth, Music, Stage, built_in};
use vscc_media::Bitmap;
use vscc_project::{Kind, load_stage};
use vscc_widgets::{Event, Mode, Modifiers, MouseButton};

use crate::commands::{Shell, png, wav};
use crate::drops::drop_on;
use crate::files::{Desk, assert_says, crash_after};
use crate::harness::Harness;

/// A solid picture of 160x120, in bands.
pub fn backdrop(shade: u8) -> Vec<u8> {
    let pixels = (0..160 * 120).map(|at| [shade, (at / 160 / 15 * 30) as u8, 120, 255]).collect();
    Bitmap::from_rgba(160, 120, pixels).to_png()
}

fn stage(ui: &Harness) -> &Stage {
    ui.cx().stage.current()
}

/// The editor on Pier, a saved stage of one picture.
pub fn pier(desk: &Desk) -> Harness {
    desk.write("scenery/pier.png", backdrop(9));
    let mut ui = desk.editor(None, None);
    ui.keys("Ctrl+N").click("Stage").click("Pictures").type_text(&desk.typed("scenery/pier.png"));
    ui.keys("F2").type_text(&desk.typed("Pier"));
    ui
}

#[test]
fn one_picture_makes_a_stage_to_fight_on_and_to_export() {
    let desk = Desk::new();
    let mut ui = pier(&desk);
    let saved = load_stage(&desk.path("Pier")).unwrap();
    assert_eq!((&*saved.name, saved.floor, saved.left_wall, saved.right_wall), ("Pier", 106, 8, 152));
    assert_eq!(ui.app.title(), "VSCC - Pier");
    assert!(!ui.keys("F8").wait(200).has("Layer list"));
    ui.app.run(vscc_widgets::Host::close);
    ui.click("Export").type_text(&desk.typed("out"));
    assert!(desk.path("out/out.def").is_file(), "{}", ui.value("Message"));
    assert!(ui.keys("Esc Esc").has("Compile"));
    assert_eq!(ui.choose("File", "Stage").value("Floor"), "106");
}

#[test]
fn each_drag_is_one_undo_step_and_start_places_go_with_what_they_stand_on() {
    let desk = Desk::new();
    let mut ui = pier(&desk);
    let before = stage(&ui).clone();
    // The picture is shown three times its size, or a little less.
    ui.click("Start").drag("the floor", 0, -30).drag("the left wall", 30, 0).drag("the size line", 0, -15);
    let Stage { floor, left_wall, fighter_height, ref starts, .. } = *stage(&ui);
    assert!((94..=96).contains(&floor) && (18..=20).contains(&left_wall), "{floor} {left_wall}");
    assert!(fighter_height > before.fighter_height && starts.iter().map(|at| at.y).eq([floor; 2]));

    let corner = ui.control("layer 1").area.origin().offset(90, 60);
    ui.send(Event::drag_with(corner, corner.offset(120, 0), MouseButton::Left, Modifiers::CTRL));
    let (from, to) = (ui.at("start place 1"), ui.at("platform 1"));
    ui.send(Event::drag(from, to)).drag("the right end of platform 1", 30, 0).click("platform 1").keys("Up");
    let (ledge, start) = (stage(&ui).platforms[0], stage(&ui).starts[0]);
    assert!((49..=55).contains(&(ledge.right - ledge.left)) && start.y == ledge.top, "{ledge:?} {start:?}");
    ui.keys("Delete");
    assert_eq!((stage(&ui).platforms.len(), stage(&ui).starts[0].y), (0, floor));
    ui.keys(&"Ctrl+Z ".repeat(9));
    assert_eq!(*stage(&ui), before);
}

#[test]
fn dropped_pictures_become_layers_and_a_sound_the_music() {
    let desk = Desk::new();
    let mut ui = pier(&desk);
    (1..=2).for_each(|number| desk.write(&format!("flag{number}.png"), png(number)));
    drop_on(&mut ui, &desk, &["flag2.png", "flag1.png", "art/hit.wav"]).fill("Ticks", "5\n").click("Forward");
    ui.drag("layer 2", -30, 0).keys("F2");
    let saved = load_stage(&desk.path("Pier")).unwrap();
    let [_, flag] = &saved.layers[..] else { panic!("{:?}", saved.layers) };
    assert_eq!((flag.depth, flag.ticks, &*flag.pictures[1].file), (Depth::Front, Ticks(5), "flag2.png"));
    assert!(flag.at.x < 60 && flag.at != Point::default() && saved.music.file().is_some(), "{flag:?}");

    ui.choose("More", "Split into layers");
    assert_eq!(stage(&ui).layers.len(), 3);
    ui.keys("Ctrl+Z").click("Remove layer").choose("Music", "None").keys("F2");
    assert!(!desk.path("Pier/flag1.png").exists() && load_stage(&desk.path("Pier")).unwrap().music == Music::Silence);
    ui.keys("Ctrl+Z Ctrl+Z F2");
    assert_eq!(fs::read(desk.path("Pier/flag1.png")).unwrap(), png(1));
}

#[test]
fn a_copy_of_the_temple_can_be_painted_over_and_the_temple_stays() {
    let desk = Desk::new();
    let mut ui = desk.editor(None, None);
    ui.choose("File", "Stage").click("Temple").keys("F2").type_text(&desk.typed("Mine"));
    desk.write("Mine/backdrop.png", backdrop(1));
    let width = |stage: &Stage| stage.layers[0].bounds().unwrap().width();
    assert_eq!((width(stage(ui.wait(1100))), width(&built_in::temple())), (160, 640));
}

#[test]
fn unsaved_work_is_asked_about_recovered_and_kept_as_versions() {
    let desk = Desk::new();
    crash_after(pier(&desk), |ui| _ = ui.fill("Floor", "90\n"));
    let mut ui = desk.editor(None, None);
    assert_says(&ui.value("Message"), &["the stage Pier"]);
    assert_eq!((ui.click("Recover").value("Floor"), ui.cx().editing()), ("90".into(), Kind::Stage));
    assert_says(&ui.keys("Esc Alt+X").value("Message"), &["the stage Pier"]);
    assert!(ui.click("Save").app.is_finished());

    let mut ui = desk.editor(Some("Pier/Pier.STG"), None);
    assert_eq!(ui.value("Floor"), "90");
    assert_eq!(ui.choose("File", "Earlier versions").keys("Down Enter").value("Floor"), "106");
}

#[test]
fn what_is_damaged_or_missing_is_named_and_can_be_mended() {
    let desk = Desk::new();
    drop_on(&mut pier(&desk), &desk, &["art/hit.wav"]).keys("F2");
    fs::remove_file(desk.path("Pier/pier.png")).unwrap();
    desk.write("Pier/hit.wav", "no sound");
    let mut ui = desk.editor(Some("Pier"), None);
    assert_says(&ui.value("Problems"), &["pier.png: the file is missing; put it back", "hit.wav"]);
    assert_says(&ui.click("Export").value("Message"), &["pier.png"]);
    ui.keys("Esc").choose("More", "Replace pictures").type_text(&desk.typed("scenery/pier.png"));
    assert!(!ui.choose("Music", "None").keys("F2").has("Problems"));

    desk.write("Pier/Pier.STG", "version = 1\nfloor = low\n");
    let mut ui = desk.editor(Some("Pier"), None);
    assert_says(&ui.value("Message"), &["Pier.STG, line 2"]);
    assert_eq!(ui.click("Restore").value("Floor"), "106");
}

#[test]
fn the_stage_editor_fits_every_screen() {
    for mode in Mode::ALL {
        let mut ui = Harness::on_sample(mode);
        ui.choose("File", "Stage").assert_screen("stage-new").click("Rooftops").assert_screen("stage");
        ui.assert_tidy_when_larger("stage").click("platform 1").click("Plank").assert_screen("stage-ground");
        if mode == Mode::Small {
            ui.click("Stage").assert_tidy();
        }
        ui.keys("F1").assert_tidy().keys("Esc").click("File").assert_tidy();
    }
}

#[test]
fn the_command_makes_a_stage_that_the_other_commands_take() {
    let shell = Shell::new();
    for (name, bytes) in [("sky.png", backdrop(9)), ("post.png", png(1)), ("tune.wav", wav(900))] {
        shell.write(name, bytes);
    }
    assert_says(&shell.run("stage Pier sky.png"), &["Made Pier", "160x120, 1 layer"]);
    assert_says(&shell.run("stage Pier post.png tune.wav"), &["Added 1 layer", "2 layers"]);
    let info = shell.info("Pier");
    assert_eq!((&info["kind"], &info["floor"], &info["music"]), (&"stage".into(), &106.into(), &"tune.wav".into()));
    assert_says(&shell.run("check Pier"), &["ready"]);
    shell.run("export Pier stages/pier");
    assert!(shell.path("stages/pier/pier.def").is_file());
    assert_says(&shell.run("stage Roofs --from rooftops"), &["640x480", "platforms"]);
    for line in ["play Pier", "play --stage Pier", "play --stage TEMPLE", "play", "Pier"] {
        assert_says(&shell.refusal(line), &["no display"]);
    }
    shell.run("versions Pier --restore 1");
    assert_eq!(load_stage(&shell.path("Pier")).unwrap().layers.len(), 1);
}

#[test]
fn the_commands_name_what_is_wrong_with_a_stage_and_change_nothing() {
    let shell = Shell::new();
    shell.write("sky.png", backdrop(9));
    shell.write("cut.png", &backdrop(9)[..60]);
    shell.run("new Ann --blank");
    assert_says(&shell.refusal("stage Pier sky.png cut.png gone.png"), &["cut.png", "gone.png"]);
    assert!(!shell.path("Pier").exists());
    assert_says(&shell.refusal("stage Ann sky.png"), &["holds a fighter"]);
    assert_says(&shell.refusal("play Ann --stage beach"), &["beach", "temple, rooftops"]);
    shell.run("stage Pier sky.png");
    for line in ["compile Pier", "import Pier sky.png --as-is", "publish Pier out"] {
        assert_says(&shell.refusal(line), &["holds a stage"]);
    }
    fs::remove_file(shell.path("Pier/sky.png")).unwrap();
    for line in ["check Pier", "play Ann --stage Pier", "export Pier out", "game Brawl Pier"] {
        assert_says(&shell.refusal(line), &["sky.png: the file is missing; put it back"]);
    }
    assert!(!shell.path("out").exists() && !shell.path("Brawl").exists());
}
