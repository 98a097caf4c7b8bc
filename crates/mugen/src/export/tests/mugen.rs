//! Runs M.U.G.E.N 1.0 itself. `MUGEN` is the path of its executable. It needs a display, and Wine except on Windows.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use vscc_core::{Character, Progress};

use super::engine::program;
use super::fighters;
use crate::export::{Extras, Report, export};

/// On an error it waits in a message box for ever.
const PATIENCE: Duration = Duration::from_secs(600);
const USUAL_STAGE: &str = "stage0";

pub fn command(program: &Path) -> Command {
    let mut command = Command::new(if cfg!(windows) { program } else { Path::new("wine") });
    command.args((!cfg!(windows)).then_some(program.file_name().unwrap()));
    command.current_dir(program.parent().unwrap()).stdin(Stdio::null());
    command
}

/// Has the CPU play it against Kung Fu Man, and returns the log of the match.
pub fn finish_a_match(character: &Character) -> String {
    finish_a_match_on(USUAL_STAGE, character)
}

/// `stage` is a path from the engine's `stages`, with no extension.
pub fn finish_a_match_on(stage: &str, character: &Character) -> String {
    play(stage, |folder| export(character, folder, &Extras::default(), &Progress::default()).unwrap())
}

/// The same for the character that `write` puts in a folder.
pub fn finish_a_match_as(write: impl FnOnce(&Path) -> Report) -> String {
    play(USUAL_STAGE, write)
}

fn play(stage: &str, write: impl FnOnce(&Path) -> Report) -> String {
    let program = program("MUGEN");
    let game = program.parent().unwrap();
    let scratch = tempfile::Builder::new().prefix("test").tempdir_in(game.join("chars")).unwrap();
    let definition = write(&scratch.path().join("ours")).definition;
    let name = definition.file_name().unwrap().display();
    let folder = scratch.path().file_name().unwrap().to_str().unwrap();
    let (def, log) = (format!("{folder}/ours/{name}"), format!("chars/{folder}/match.log"));

    let mut command = command(&program);
    command.args([&def, "kfm", "-p1.ai", "1", "-p2.ai", "1", "-rounds", "1", "-nosound", "-nomusic", "-log", &log]);
    command.args(["-s", stage]);
    let (mut child, since) = (command.spawn().unwrap(), Instant::now());
    while child.try_wait().unwrap().is_none() && since.elapsed() < PATIENCE {
        std::thread::sleep(Duration::from_millis(200));
    }
    _ = child.kill();
    child.wait().unwrap();
    let log = fs::read(game.join(log)).map(|bytes| vscc_media::text(&bytes)).unwrap_or_default();
    assert!(log.contains("winningteam"), "{name} did not finish a match; see mugen.log\n{log}");
    log
}

#[test]
#[ignore = "needs M.U.G.E.N 1.0, named by MUGEN, and a display"]
fn in_mugen_the_sample_finishes_a_match() {
    println!("{}", finish_a_match(&vscc_sample::fighter()));
}

#[test]
#[ignore = "needs ../shared/data, M.U.G.E.N 1.0, named by MUGEN, and a display"]
fn in_mugen_imported_packs_finish_matches() {
    for pack in ["martial-hero", "streets-of-fight", "prehistoric/gif-example"] {
        println!("{}", finish_a_match(&fighters::imported(pack)));
    }
}
