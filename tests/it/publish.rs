//! A published game is one file, which plays alone and takes nobody's place.

use std::fs;

use vscc_widgets::Mode;

use crate::commands::Shell;
use crate::files::{Desk, assert_says};

fn program(title: &str) -> String {
    format!("{title}{}", std::env::consts::EXE_SUFFIX)
}

#[test]
fn a_program_holds_no_path_and_replaces_only_itself() {
    let shell = Shell::new();
    shell.run("new Hero");
    let path = format!("out/{}", program("Hero"));
    shell.write(&path, "somebody's letter");
    assert_says(&shell.refusal("publish Hero out"), &["Hero", "not this game", "move it away"]);
    assert_eq!(shell.read(&path), b"somebody's letter");
    assert_says(&shell.refusal("publish Hero Hero"), &["Hero", "another folder"]);

    fs::remove_file(shell.path(&path)).unwrap();
    for _ in 0..2 {
        assert_says(&shell.run("publish Hero out"), &["Published", "Hero"]);
    }
    let [(_, Some(bytes))] = &shell.contents("out")[..] else { panic!("one file is enough") };
    let folders = [Some(env!("CARGO_MANIFEST_DIR")), option_env!("CARGO_HOME")];
    for folder in folders.into_iter().flatten().chain(shell.path("").to_str()) {
        assert_eq!(memchr::memmem::find(bytes, folder.as_bytes()), None, "{folder}");
    }
}

#[test]
fn a_damaged_picture_is_named_with_its_fighter_and_nothing_is_written() {
    let shell = Shell::new();
    shell.run("new Hero");
    shell.write("Hero/stand-1.png", "no picture");
    assert_says(&shell.refusal("publish Hero out"), &["Hero's stand-1.png"]);
    assert!(!shell.path("out").exists());
}

#[test]
fn the_tools_menu_publishes_the_open_fighter() {
    let desk = Desk::new();
    let mut ui = desk.editor(None, Some(Mode::Small));
    ui.choose("Tools", "Publish").assert_screen("publish").click("Program").type_text(&desk.typed("out"));
    assert_says(&ui.value("Message"), &["Published", "nothing installed"]);
    assert!(desk.path("out").join(program("Kavi")).is_file());
}

#[cfg(target_os = "linux")]
mod on_linux {
    use std::process::{Command, Stdio};

    use serde_json::{Value, json};
    use vscc_widgets::Size;

    use super::*;
    use crate::commands::VSCC;
    use crate::xvfb::Desktop;

    #[test]
    fn with_no_web_player_it_says_how_to_get_one() {
        let shell = Shell::new();
        shell.run("new Hero");
        fs::create_dir_all(shell.path("far/from/it")).unwrap();
        // A copy that this process had written could still be open, and then cannot be run.
        assert!(shell.command("cp", "").arg(VSCC).arg("far/from/it").status().unwrap().success());
        let output = shell.command(shell.path("far/from/it/vscc"), "publish Hero out --web").output().unwrap();
        assert_says(&String::from_utf8_lossy(&output.stderr), &["web-player.html", "cargo downloads web"]);
        assert!(!output.status.success() && !shell.path("out").exists());
    }

    #[test]
    #[ignore = "needs Xvfb"]
    fn the_program_opens_on_its_game_when_the_sources_are_gone() {
        let (shell, mut desktop) = (Shell::new(), Desktop::new(Size::new(640, 480)));
        desktop.title_pattern = "^Hero$";
        shell.run("new Hero");
        shell.run("publish Hero out");
        fs::remove_dir_all(shell.path("Hero")).unwrap();
        let mut game = desktop.start(shell.command(shell.path("out/Hero"), "").env("XDG_CONFIG_HOME", shell.path("c")));
        desktop.ask_to_close();
        assert!(game.succeeds());
    }

    #[test]
    #[ignore = "needs the web player, Node.js, playwright-core and Chromium; run .ci/web"]
    fn in_chromium_the_page_plays_a_match_as_the_program_does() {
        const TITLE: &str = "</title><script>alert(1)</script> & <!--game--> 豪鬼";
        const SEED: u32 = 1997;
        let shell = Shell::new();
        let sample = vscc_core::Character { name: TITLE.into(), ..vscc_sample::fighter() };
        vscc_project::Directory::create(&shell.path("Hero"), &sample).unwrap();
        shell.write("taken/index.html", "<title>Mine</title>");
        assert_says(&shell.refusal("publish Hero taken --web"), &["index.html", "not this game"]);
        for _ in 0..2 {
            shell.run("publish Hero out --web");
        }
        let checksum = vscc_game::Game::around(vscc_project::load(&shell.path("Hero")).unwrap()).checksum(SEED);
        fs::remove_dir_all(shell.path("Hero")).unwrap();

        let mut driver = Command::new("node");
        driver.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/crates/web/test/drive.mjs")).arg(shell.path("out/index.html"));
        driver.arg(SEED.to_string()).arg(concat!(env!("CARGO_TARGET_TMPDIR"), "/web-screens")).stderr(Stdio::inherit());
        let report: Value = serde_json::from_slice(&driver.output().unwrap().stdout).unwrap();
        for seen in [&report["desktop"], &report["phone"]] {
            assert_eq!([&seen["errors"], &seen["requests"]], [&json!([]); 2]);
            assert_eq!((&seen["title"], &seen["checksum"]), (&json!(TITLE), &json!(format!("{checksum:016x}"))));
            assert_says(&seen["pages"].to_string(), &["Title", "Select", "Match"]);
            assert!(seen["isDecided"] == true && seen["loudest"].as_f64() > Some(0.05), "{seen}");
        }
    }
}
