//! Killing the program at random moments always leaves the old work or the new.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use fastrand::Rng;
use vscc_core::*;
use vscc_project::directory::versions;
use vscc_project::{Directory, Opened, load, load_game, load_stage};

use crate::commands::{Shell, VSCC, png, wav};

const PICTURES: u16 = 12;
/// Set for the copy of the test program that saves until it is killed.
const SAVE_FOREVER: &str = "VSCC_TEST_SAVE_FOREVER";
const SAVED: &str = "saved once";

/// Gives the character what it has in generation `number`. All four text files and most other files differ from one
/// generation to the next.
fn become_generation(character: &mut Character, number: u32) {
    *character = Character { life: number, ..Character::new("Ann") };
    for slot in 0..PICTURES {
        let file = if slot % 2 == 0 { format!("{slot}.png") } else { format!("{slot} of {number}.png") };
        let contents = Contents::from_bytes(png(u64::from(number) * 100 + u64::from(slot)));
        character.pictures.set(PictureId(slot), Picture::new(file, contents, Point::new(16, 32)));
    }
    character.sounds.set(SoundId(0), Sound::new(format!("{number}.wav"), Contents::from_bytes(wav(9))));
    for role in Role::REQUIRED {
        let frames = vec![Frame { picture: Some(PictureId(0)), ..Frame::default() }];
        character.moves.add(Move { frames, damage: Damage::Pinned(number), ..Move::for_role(role) }).unwrap();
    }
}

fn files(character: &Character) -> Vec<(String, Vec<u8>)> {
    character.files().map(|(name, contents)| (name.to_owned(), contents.bytes().unwrap().to_vec())).collect()
}

fn save_generation(path: &Path, number: impl Fn(&Character) -> u32) {
    let edit = |opened: &mut Opened| {
        let number = number(&opened.character);
        become_generation(&mut opened.character, number);
        Ok::<_, Refusal>(())
    };
    Directory::edit(path, edit).unwrap();
}

/// Says whether it was still running.
fn kill_within(mut child: Child, time: Duration, rng: &mut Rng) -> bool {
    std::thread::sleep(time.mul_f64(rng.f64()));
    child.kill().unwrap();
    !child.wait().unwrap().success()
}

/// Runs `round` until it has killed that many times. Each kill falls within about the time that a whole run takes.
fn kill_command(shell: &Shell, line: &str, kills: usize, mut round: impl FnMut(&mut dyn FnMut())) {
    let (mut rng, mut killed) = (Rng::with_seed(1), 0);
    let start = Instant::now();
    round(&mut || drop(shell.run(line)));
    let mut time = start.elapsed();
    while killed < kills {
        round(&mut || {
            let child = shell.command(VSCC, line).stdout(Stdio::null()).spawn().unwrap();
            let was_running = kill_within(child, time, &mut rng);
            // This follows the machine's load, with about one run in four outlasting its kill.
            time = time.mul_f64(if was_running { 1.05 } else { 0.85 });
            killed += usize::from(was_running);
        });
    }
}

fn kill_save(test: &str, kills: usize) {
    if let Some(path) = std::env::var_os(SAVE_FOREVER) {
        loop {
            save_generation(Path::new(&path), |character| character.life + 1);
            println!("{SAVED}");
        }
    }
    let (shell, mut rng) = (Shell::new(), Rng::with_seed(1));
    let path = shell.path("Ann");
    let (mut last, mut before_commit, mut after_commit) = (0, 0, 0);
    for _ in 0..kills {
        let mut saver = Command::new(std::env::current_exe().unwrap());
        saver.args([test, "--exact", "--include-ignored", "--nocapture"]).env(SAVE_FOREVER, &path);
        let start = Instant::now();
        let mut child = saver.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().ends_with(SAVED)), "a Save after a kill must succeed");
        kill_within(child, start.elapsed(), &mut rng);
        before_commit += usize::from(path.join(".saving").exists());
        after_commit += usize::from(path.join(".saved").exists());

        let _ = std::fs::remove_dir_all(path.join(".trash"));
        let assert_is_generation = |found: &Character, number| {
            let mut expected = found.clone();
            become_generation(&mut expected, number);
            assert!(found.life == number && found.moves == expected.moves && files(found) == files(&expected));
        };
        let found = load(&path).unwrap();
        assert_is_generation(&found, found.life);
        assert!(found.life > last);
        last = found.life;
        let kept = versions::list(&path).unwrap();
        assert!(kept.len() >= kept[0].number.min(versions::LATEST as u32) as usize);
        for (age, version) in (0..3).zip(&kept) {
            let restored = Directory::inspect(&path, |mut opened| opened.directory.version(version.number)).unwrap();
            assert_is_generation(&restored.work, last - age);
        }
    }
    println!("{kills} kills of Save: {before_commit} while staging, {after_commit} while moving into place");
}

fn kill_import(kills: usize) {
    let shell = Shell::new();
    let (mut generation, mut outcomes) = (0, [0, 0]);
    let name = |slot| format!("art/{slot}.png");
    let art = |generation: u64| (0..PICTURES).map(|slot| png(generation * 100 + u64::from(slot))).collect::<Vec<_>>();
    let imported = || files(&load(&shell.path("Ann")).unwrap()).into_iter().map(|(_, bytes)| bytes).collect::<Vec<_>>();
    shell.run("new Ann --blank");
    kill_command(&shell, "import Ann art --as-is --move --replace", kills, |run| {
        generation += 1;
        let (old, new) = (imported(), art(generation));
        (0..PICTURES).zip(&new).for_each(|(slot, bytes)| shell.write(&name(slot), bytes));
        run();
        let (found, has_sources) = (imported(), (0..PICTURES).all(|slot| shell.path(&name(slot)).exists()));
        assert!(found == new || (found == old && has_sources));
        outcomes[usize::from(found == new)] += 1;
        let _ = std::fs::remove_dir_all(shell.path("Ann/.trash"));
    });
    println!("{kills} kills of Import; old and new characters: {outcomes:?}");
}

fn kill_compile(kills: usize) {
    let shell = Shell::new();
    let [old, new] = [1, 2].map(|number| {
        save_generation(&shell.path("Ann"), |_| number);
        shell.run("compile Ann");
        shell.read("Ann/Ann.VSC")
    });
    let mut outcomes = [0, 0];
    kill_command(&shell, "compile Ann", kills, |run| {
        shell.write("Ann/Ann.VSC", &old);
        run();
        let found = shell.read("Ann/Ann.VSC");
        assert!(found == old || found == new);
        outcomes[usize::from(found == new)] += 1;
    });
    println!("{kills} kills of Compile; old and new files: {outcomes:?}");
}

fn kill_stage(kills: usize) {
    let shell = Shell::new();
    (0..3).zip(["sky", "hill", "post"]).for_each(|(seed, name)| shell.write(&format!("{name}.png"), png(seed)));
    shell.run("stage Pier sky.png");
    let layers = || load_stage(&shell.path("Pier")).unwrap().layers.len();
    kill_command(&shell, "stage Pier hill.png post.png", kills, |run| {
        run();
        assert!([1, 3].contains(&layers()));
        let trim = |_: &_, stage: &mut vscc_game::Stage| Ok(stage.layers.drain(1..).count());
        vscc_project::Folder::change(&shell.path("Pier"), trim).unwrap();
    });
}

fn kill_game(kills: usize) {
    let (shell, mut generation) = (Shell::new(), 1);
    let save_both = |number| ["Ann", "Bob"].map(|name| save_generation(&shell.path(name), |_| number));
    save_both(generation);
    shell.run("game Brawl Ann Bob");
    let lives = || Vec::from_iter(load_game(&shell.path("Brawl")).unwrap().fighters.iter().map(|it| it.life));
    kill_command(&shell, "game Brawl Ann Bob", kills, |run| {
        generation += 1;
        let old = lives();
        save_both(generation);
        run();
        assert!([old, vec![generation; 2]].contains(&lives()));
    });
}

#[test]
fn a_killed_stage_or_game_command_adds_all_or_nothing() {
    kill_stage(10);
    kill_game(10);
}

#[test]
fn a_killed_save_leaves_one_whole_generation() {
    kill_save("kills::a_killed_save_leaves_one_whole_generation", 10);
}

#[test]
fn a_killed_import_leaves_all_or_none_and_loses_no_source() {
    kill_import(10);
}

#[test]
fn a_killed_compile_leaves_a_whole_file() {
    kill_compile(10);
}

#[test]
#[ignore = "takes minutes"]
fn soak_a_thousand_kills_of_each() {
    kill_save("kills::soak_a_thousand_kills_of_each", 1000);
    kill_import(1000);
    kill_compile(1000);
    kill_stage(1000);
    kill_game(1000);
}
