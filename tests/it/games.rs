//! Making, editing and keeping a game, in the window and by command.

use std::fs;

use vscc_arena::Level;
use vscc_desktop::window::Program;
use vscc_game::{Game, Rules};
use vscc_project::{Directory, Kind, load_game};
use vscc_widgets::Mode;

use crate::commands::{Shell, wav};
use crate::drops::{ART, drop_on, write_art};
use crate::files::{Desk, assert_says, crash_after, set_ticks, ticks};
use crate::harness::Harness;
use crate::stages::backdrop;

/// The editor on Brawl, a saved game with a copy of Ken.
fn brawl(desk: &Desk) -> Harness {
    let mut ui = desk.editor(None, None);
    ui.keys("Ctrl+N").click("Game").keys("F3").type_text(&desk.typed("Ken"));
    ui.click("Save").type_text(&desk.typed("Brawl")).keys("F2");
    ui
}

fn saved(desk: &Desk) -> Game {
    load_game(&desk.path("Brawl")).unwrap()
}

#[test]
fn a_game_is_made_of_fighters_sprites_and_pictures_and_needs_none_of_them_afterwards() {
    let desk = Desk::new();
    write_art(|name, bytes| desk.write(name, bytes));
    desk.write("pier.png", backdrop(9));
    let mut ui = brawl(&desk);
    drop_on(&mut ui, &desk, &[ART]).click("Earlier fighter");
    drop_on(&mut ui, &desk, &["pier.png"]).click("A stage").choose("Add a stage", "The rooftops");
    drop_on(&mut ui, &desk, &["pier.png"]).click("The title");
    drop_on(&mut ui, &desk, &["art/hit.wav"]).fill("Title", "Big brawl\n");
    ui.fill("Rounds", "3\n").fill("Time", "0\n").choose("CPU", "Hard").keys("F2");
    ["Ken", ART, "art"].into_iter().for_each(|name| fs::remove_dir_all(desk.path(name)).unwrap());

    let game = saved(&desk);
    assert_eq!(game.rules, Rules { rounds_to_win: 3, seconds: None, level: Level::Hard });
    assert_eq!((&*game.title, &*game.fighters[1].name, &*game.stages[0].name), ("Big brawl", "Ken", "pier"));
    assert!(game.fighters[0].moves.len() > 10 && game.stages.len() == 2);
    assert!(game.picture.is_some() && game.music.file().is_some());
    ui.keys("F9").click("Program").type_text(&desk.typed("out"));
    assert_says(&ui.value("Message"), &["Published", "Big brawl"]);
    assert!(!ui.keys("Esc F8").has("Roster"));
}

#[test]
fn a_copy_is_edited_apart_and_a_followed_fighter_brings_its_edits() {
    let desk = Desk::new();
    let mut ui = brawl(&desk);
    assert_eq!(saved(&desk).title, "Brawl");
    let original = ticks(&desk.saved("Ken"));
    set_ticks(ui.double_click("Ken"), 77).keys("F2");
    assert_eq!((ticks(&saved(&desk).fighters[0]), ticks(&desk.saved("Ken"))), (77, original));

    ui.choose("File", "Game").click("Own fighter").keys("F2");
    set_ticks(&mut desk.ken(), 55).keys("F2");
    assert_eq!(ticks(&saved(&desk).fighters[0]), 55);
    ui.keys("Ctrl+Z F2");
    assert_eq!(ticks(&saved(&desk).fighters[0]), 77);
}

#[test]
fn a_removed_copy_goes_to_the_trash_only_once_undo_cannot_want_it() {
    let desk = Desk::new();
    let mut ui = brawl(&desk);
    ui.click("Remove fighter").keys("F2");
    assert!(desk.path("Brawl/Ken").is_dir());
    assert!(ui.keys("Alt+X").app.is_finished());
    assert!(!desk.path("Brawl/Ken").exists() && desk.path("Brawl/.trash/Ken/idle.png").is_file());
}

#[test]
fn a_missing_fighter_is_named_and_can_be_found() {
    let desk = Desk::new();
    let mut ui = brawl(&desk);
    ui.click("Own fighter").keys("F2");
    fs::rename(desk.path("Ken"), desk.path("Moved")).unwrap();
    assert_says(&ui.keys("F5").value("Problems"), &["Ken: this fighter of the game is missing"]);
    assert_says(&ui.keys("F8").value("Message"), &["Ken", "put the fighter back"]);
    ui.keys("Esc").click("Find fighter").type_text(&desk.typed("Moved")).keys("F2");
    assert_eq!((ui.has("Problems"), saved(&desk).fighters.len()), (false, 1));
}

#[test]
fn a_game_is_recovered_after_a_crash() {
    let desk = Desk::new();
    crash_after(brawl(&desk), |ui| _ = ui.fill("Title", "Bigger\n"));
    let mut ui = desk.editor(Some("Brawl"), None);
    assert_eq!((ui.click("Recover").value("Title"), ui.cx().editing()), ("Bigger".into(), Kind::Game));
    ui.keys("F2");
    assert_eq!((&*saved(&desk).title, saved(&desk).fighters.len()), ("Bigger", 1));
}

#[test]
fn the_game_editor_fits_every_screen() {
    let desk = Desk::new();
    for (name, fighter) in ["Kavi", "Rival"].into_iter().zip(vscc_game::built_in::game().fighters) {
        Directory::create(&desk.path(&format!("Brawl/{name}")), &fighter).unwrap();
    }
    let text = "version = 1\ntitle = 'Temple brawl'\nfighters = [{ path = 'Kavi' }, { path = 'Rival' }]\n\
        stages = [{ path = 'temple' }, { path = 'rooftops' }]";
    desk.write("Brawl/Brawl.GAM", text);
    for mode in Mode::ALL {
        let mut ui = desk.editor(Some("Brawl"), Some(mode));
        ui.assert_screen("game").assert_tidy_when_larger("game");
        if mode == Mode::Small {
            ui.click("Stages").assert_tidy().click("Title and rules").assert_screen("game-rules");
        }
        ui.keys("F1").assert_tidy().keys("Esc Ctrl+N").assert_tidy();
    }
}

#[test]
fn the_command_copies_or_follows_and_a_game_can_be_moved_with_what_it_follows() {
    let shell = Shell::new();
    shell.write("sky.png", backdrop(9));
    shell.write("tune.wav", wav(900));
    for line in ["new all/mine/Ann --blank", "new all/mine/Bob --blank", "stage all/mine/Pier sky.png"] {
        shell.run(line);
    }
    assert_says(&shell.run("game all/Brawl all/mine temple"), &["Made", "2 fighters, 2 stages"]);
    let changed = shell.run("game all/Brawl all/mine/Bob --follow --title Fray --picture sky.png --music tune.wav");
    assert_says(&changed, &["Replaced the fighter Bob", "2 fighters"]);
    fs::rename(shell.path("all"), shell.path("moved")).unwrap();
    fs::remove_dir_all(shell.path("moved/mine/Ann")).unwrap();
    let info = shell.info("moved/Brawl");
    let held = |at: usize| ["name", "held"].map(|key| info["fighters"][at][key].as_str().unwrap());
    assert_eq!([held(0), held(1)], [["Ann", "own copy"], ["Bob", "followed"]]);
    assert_eq!(["title", "picture", "music"].map(|key| info[key].as_str().unwrap()), ["Fray", "sky.png", "tune.wav"]);
    assert_says(&shell.refusal("play moved/Brawl"), &["no display"]);
    assert_says(&shell.run("balance moved/Brawl --matches 1"), &["Ann", "Bob"]);
}

#[test]
fn the_commands_name_all_that_is_wrong_with_a_game_and_change_nothing() {
    let shell = Shell::new();
    shell.write("sky.png", backdrop(9));
    shell.write("tune.wav", wav(900));
    shell.write("notes/todo.doc", "no sprites");
    shell.run("new Ann --blank");
    shell.run("stage Pier sky.png");
    assert_says(&shell.refusal("game Brawl Ann sky.png notes gone"), &["sky.png", "notes", "gone"]);
    assert!(!shell.path("Brawl").exists());
    shell.run("game Brawl Ann Pier --music tune.wav");
    shell.write("Brawl/tune.wav", "no sound");
    shell.write("Brawl/Ann/Ann.MVS", "version = [");
    fs::remove_dir_all(shell.path("Brawl/Pier")).unwrap();
    for line in ["check Brawl", "play Brawl", "publish Brawl out"] {
        assert_says(&shell.refusal(line), &["tune.wav", "Ann.MVS, line 1", "Pier: this stage of the game is missing"]);
    }
    assert!(!shell.path("out").exists());
}
