//! Importing and converting into a fighter that has been imported into before.

use std::fs;

use vscc_core::{Character, Damage, Move, Progress, Rect, Refusal, Ticks};
use vscc_media::Bitmap;
use vscc_mugen::export::{Extras, export};
use vscc_project::{Directory, load};
use vscc_widgets::Mode;

use crate::commands::{Shell, png};
use crate::files::assert_says;
use crate::harness::Harness;
use crate::released::shell_with;

fn fighter(shell: &Shell, name: &str) -> Character {
    load(&shell.path(name)).unwrap()
}

fn named(shell: &Shell, who: &str, name: &str) -> Option<Move> {
    fighter(shell, who).moves.named(name).map(|(_, found)| found.clone())
}

fn edit(shell: &Shell, who: &str, change: impl FnOnce(&mut Character)) {
    let work = |opened: &mut vscc_project::Opened| {
        change(&mut opened.character);
        Ok::<_, Refusal>(())
    };
    Directory::edit(&shell.path(who), work).unwrap();
}

fn delete(shell: &Shell, who: &str, name: &str) {
    edit(shell, who, |own| drop(own.moves.remove(own.moves.named(name).unwrap().0)));
}

fn rewrite(shell: &Shell, file: &str, change: impl FnOnce(&str) -> String) {
    let old = String::from_utf8(shell.read(file)).unwrap();
    let new = change(&old);
    assert_ne!(old, new);
    shell.write(file, new);
}

/// Every file's bytes.
fn snapshot(shell: &Shell, folder: &str) -> Vec<Option<Vec<u8>>> {
    shell.contents(folder).into_iter().map(|(_, bytes)| bytes).collect()
}

/// The picture in negative.
fn other_art(file: &[u8]) -> Vec<u8> {
    let old = Bitmap::decode(file).unwrap();
    let pixels = old.rgba().iter().map(|&[red, green, blue, alpha]| [!red, !green, !blue, alpha]).collect();
    Bitmap::from_rgba(old.width, old.height, pixels).to_png()
}

fn copy_pictures(shell: &Shell, from: &str, to: &str, change: fn(&[u8]) -> Vec<u8>) {
    for (path, bytes) in shell.contents(from).into_iter().filter(|(path, _)| path.extension().unwrap() == "png") {
        shell.write(&format!("{to}/{}", path.file_name().unwrap().display()), change(&bytes.unwrap()));
    }
}

/// Refuses and changes nothing, and then works with either answer. Returns the fighter before, and after each.
fn answers(shell: &Shell, source: &str) -> [Character; 3] {
    let before = snapshot(shell, "Hero");
    assert_says(&shell.refusal(&format!("import Hero {source}")), &["mostly different", "--add", "--replace"]);
    assert!(snapshot(shell, "Hero") == before);
    for (copy, answer) in [("Both", "--add"), ("Replaced", "--replace")] {
        for (path, bytes) in shell.contents("Hero") {
            let name = path.file_name().unwrap().to_string_lossy().replace("Hero.", &format!("{copy}."));
            bytes.into_iter().for_each(|bytes| shell.write(&format!("{copy}/{name}"), bytes));
        }
        shell.run(&format!("import {copy} {source} {answer}"));
        let count = fighter(shell, copy).pictures.count();
        shell.run(&format!("import {copy} {source}"));
        assert_eq!(fighter(shell, copy).pictures.count(), count, "once answered, it is known");
    }
    ["Hero", "Both", "Replaced"].map(|name| fighter(shell, name))
}

fn has_all_pictures(whole: &Character, part: &Character) -> bool {
    part.pictures
        .iter()
        .all(|(id, old)| whole.pictures.get(id).is_some_and(|new| new.sprite().unwrap() == old.sprite().unwrap()))
}

#[test]
fn converting_again_keeps_typed_damage_and_deletions_even_from_the_first_release() {
    for (who, is_old) in [("Fresh", false), ("Converted", true)] {
        let shell = shell_with(&["Converted", "rival"]);
        if !is_old {
            shell.run("import Fresh rival");
        }
        let before = fighter(&shell, who);
        let mut attacks = before.moves.iter().map(|(_, it)| it).filter(|it| matches!(it.damage, Damage::Pinned(_)));
        let (typed, deleted) = (attacks.next().unwrap(), attacks.nth(1).unwrap());
        rewrite(&shell, &format!("{who}/{who}.MVS"), |text| text.replacen("\ndamage = ", "\ndamage = 9", 1));
        let damage = named(&shell, who, &typed.name).unwrap().damage;
        assert_ne!(damage, typed.damage);
        delete(&shell, who, &deleted.name);
        for _ in 0..2 {
            let report = shell.run(&format!("import {who} rival"));
            assert_eq!(named(&shell, who, &typed.name).unwrap().damage, damage, "{who}");
            assert_eq!(fighter(&shell, who).moves.len(), before.moves.len() - 1, "{who}");
            assert_says(&report, &[&format!("you deleted them: {}.", deleted.name)]);
        }
    }
}

#[test]
fn settings_follow_the_source_without_the_report() {
    let shell = shell_with(&["rival"]);
    shell.run("import Hero rival");
    fs::remove_file(shell.path("Hero/rival-report.txt")).unwrap();
    edit(&shell, "Hero", |own| own.name = "Mine".into());
    rewrite(&shell, "rival/rival.cns", |text| text.replacen("life = 1000", "life = 700", 1));
    let report = shell.run("import Hero rival");
    let hero = fighter(&shell, "Hero");
    assert_eq!((hero.name.as_str(), hero.life), ("Mine", 700));
    assert!(!report.contains("Kept your moves"), "{report}");
}

#[test]
fn art_does_not_bring_back_a_deleted_move_even_from_the_first_release() {
    let shell = shell_with(&["Imported", "Scout"]);
    shell.run("import Fresh Scout");
    for who in ["Fresh", "Imported"] {
        for name in ["Sweep", "Fireball"] {
            delete(&shell, who, name);
        }
        for _ in 0..2 {
            let report = shell.run(&format!("import {who} Scout"));
            assert_eq!([named(&shell, who, "Sweep"), named(&shell, who, "Fireball")], [None, None], "{who}");
            assert_says(&report, &["Sweep: not made again"]);
        }
    }
}

#[test]
fn the_preview_leaves_a_deleted_move_out_until_it_is_given_a_use() {
    let shell = shell_with(&["Scout"]);
    shell.run("import Hero Scout");
    delete(&shell, "Hero", "Kick");
    let mut ui = Harness::new(fighter(&shell, "Hero"), Mode::Large);
    ui.keys("F3").type_text(shell.path("Scout").to_str().unwrap()).keys("Enter Enter");
    assert_eq!(ui.click("Kick").value("Use as"), "Leave Out");
    ui.click("Use as").type_text("Attack").keys("Enter").click("Import");
    assert!(ui.character().moves.named("Kick").is_some());
}

#[test]
fn other_art_of_the_same_name_is_asked_about() {
    for options in ["", " --as-is"] {
        let shell = shell_with(&["Scout"]);
        shell.run(&format!("import Hero Scout{options}"));
        copy_pictures(&shell, "Scout", "Scout", other_art);
        let [before, both, replaced] = answers(&shell, &format!("Scout{options}"));
        assert!(has_all_pictures(&both, &before) && both.pictures.count() > before.pictures.count());
        assert!(before.moves.iter().all(|(id, old)| both.moves.get(id) == Some(old)
            || old.source.as_ref().is_some_and(|it| it.item.starts_with("stand-in"))));
        assert!(!has_all_pictures(&replaced, &before) && replaced.pictures.count() == before.pictures.count());
    }
}

#[test]
fn a_renamed_copy_is_the_same_source() {
    let shell = shell_with(&["Scout", "rival"]);
    copy_pictures(&shell, "Scout", "Downloads/Ranger", <[u8]>::to_vec);
    shell.write("Downloads/Ranger/hit.wav", shell.read("Scout/hit.wav"));
    shell.write("pose.png", png(1));
    shell.write("pose (1).png", png(1));
    fs::copy(shell.path("rival/rival.def"), shell.path("rival/renamed.def")).unwrap();
    let cases = [
        ("Scout", "Downloads/Ranger", "--as-is"),
        ("Scout", "Downloads/Ranger", ""),
        ("rival/rival.def", "rival/renamed.def", ""),
    ];
    for (number, (first, copy, options)) in cases.into_iter().enumerate() {
        shell.run(&format!("import F{number} {first} {options}"));
        let before = fighter(&shell, &format!("F{number}"));
        shell.run(&format!("import F{number} {copy} {options}"));
        let after = fighter(&shell, &format!("F{number}"));
        assert!(after.moves == before.moves && after.pictures.count() == before.pictures.count(), "{copy} {options}");
    }
    shell.run("import Loose pose.png --as-is");
    assert!(
        shell
            .command(crate::commands::VSCC, "import Loose --as-is")
            .arg("pose (1).png")
            .output()
            .unwrap()
            .status
            .success()
    );
    assert_eq!(fighter(&shell, "Loose").pictures.count(), 1);
}

/// `other/rival.def` is the sample fighter with no attacks.
fn shell_with_two_rivals() -> Shell {
    let (shell, mut other) = (shell_with(&["rival", "Scout"]), vscc_sample::fighter());
    other.name = "rival".into();
    for (id, _) in other.moves.clone().iter().filter(|(_, found)| found.role().is_none()) {
        other.moves.remove(id);
    }
    export(&other, &shell.path("other/rival"), &Extras::default(), &Progress::default()).unwrap();
    shell.run("import Hero rival");
    shell
}

#[test]
fn another_character_with_the_same_def_is_asked_about() {
    let shell = shell_with_two_rivals();
    let [before, both, replaced] = answers(&shell, "other/rival/rival.def");
    assert!(has_all_pictures(&both, &before) && before.moves.iter().all(|(id, old)| both.moves.get(id) == Some(old)));
    assert!(before.moves.named("Jab").is_some() && replaced.moves.named("Jab").is_none());
}

#[test]
fn the_window_asks_about_different_art_and_takes_each_answer() {
    let shell = shell_with_two_rivals();
    shell.run("import Drawn Scout");
    shell.run("import Loose Scout --as-is");
    copy_pictures(&shell, "Scout", "Scout", other_art);
    for (who, source, button) in
        [("Hero", "other/rival/rival.def", ""), ("Drawn", "Scout", "Import"), ("Loose", "Scout", "As is")]
    {
        let before = fighter(&shell, who);
        for (answer, mode) in [("Cancel", Mode::Small), ("Keep both", Mode::Large), ("Replace", Mode::Small)] {
            let mut ui = Harness::new(before.clone(), mode);
            ui.keys("F3").type_text(shell.path(source).to_str().unwrap()).keys("Enter");
            if !button.is_empty() {
                ui.keys("Enter").click(button);
            }
            assert_says(&ui.assert_tidy().value("Message"), &["mostly different"]);
            assert!(*ui.character() == before);
            if answer == "Cancel" {
                ui.keys("Esc")
            } else {
                ui.click(answer)
            };
            let outcome = (*ui.character() == before, has_all_pictures(ui.character(), &before));
            assert_eq!(outcome, (answer == "Cancel", answer != "Replace"), "{who}: {answer}");
        }
    }
}

#[test]
fn moving_keeps_the_names_of_folders() {
    let shell = shell_with(&["Scout"]);
    let draw = || {
        for (folder, number) in [("idle", 1), ("idle", 2), ("walk", 1), ("walk", 2), ("walk", 3)] {
            shell.write(&format!("ninja/{folder}/{number}.png"), shell.read(&format!("Scout/{folder}{number}.png")));
        }
    };
    for kept in ["ninja", "ninja-2"] {
        draw();
        shell.run("import Hero ninja --move");
        assert_eq!(shell.read(&format!("Hero/.originals/{kept}/walk/1.png")), shell.read("Scout/walk1.png"));
        assert!(!shell.path("ninja/walk/1.png").exists());
    }
    draw();
    shell.run("import Loose ninja --as-is --move");
    let files: Vec<String> = fighter(&shell, "Loose").pictures.iter().map(|(_, it)| it.file.clone()).collect();
    assert_eq!(files, ["idle-1.png", "idle-2.png", "walk-1.png", "walk-2.png", "walk-3.png"]);
}

#[test]
fn moving_takes_nothing_from_another_fighter() {
    let shell = shell_with(&["Imported"]);
    let before = snapshot(&shell, "Imported");
    for (number, source) in ["Imported --as-is", "Imported", "Imported/kick-1.png --as-is"].iter().enumerate() {
        shell.run(&format!("import F{number} {source} --move"));
        assert!(snapshot(&shell, "Imported") == before, "{source}");
        assert!(fighter(&shell, &format!("F{number}")).pictures.count() > 0);
    }
}

/// The pixels of a figure, wherever it is on its canvas.
fn figure(sprite: &vscc_media::Sprite) -> Vec<Option<vscc_media::Rgb>> {
    sprite.pixels.iter().map(|&index| (index > 0).then(|| sprite.colours[usize::from(index)])).collect()
}

/// Writes the poses as `kick-1.png` and so on, or as one strip.
fn draw_kick(shell: &Shell, poses: &[Bitmap], is_strip: bool) {
    let is_kick = |path: &std::path::PathBuf| path.file_name().unwrap().to_string_lossy().starts_with("kick");
    shell
        .contents("Scout")
        .into_iter()
        .filter(|(path, _)| is_kick(path))
        .for_each(|(path, _)| fs::remove_file(path).unwrap());
    if !is_strip {
        return (1..)
            .zip(poses)
            .for_each(|(number, pose)| shell.write(&format!("Scout/kick-{number}.png"), pose.to_png()));
    }
    let (width, height) = (poses[0].width, poses[0].height);
    let row = |y| poses.iter().flat_map(move |pose| (0..width).map(move |x| pose.pixel(x, y)));
    let strip = Bitmap::from_rgba(width * poses.len() as u16, height, (0..height).flat_map(row).collect());
    shell.write(&format!("Scout/kick_strip{}.png", poses.len()), strip.to_png());
}

#[test]
fn boxes_and_timing_follow_their_poses() {
    // The old poses in their new order. 4 and 5 are new poses, and a negative one is repainted.
    let cases: [(&[i8], &str); 7] = [
        (&[0, 4, 1, 2, 3], "frame 2 is a new pose"),
        (&[4, 0, 1, 2, 3, 5], "frame 1 is a new pose; frame 6 is a new pose"),
        (&[0, 2, 3], "the old frame 2 is gone from the art"),
        (&[0, 1, 3], "the old frame 3 is gone from the art, and its attack box with it"),
        (&[3, 0, 2, 1], "new order"),
        (&[0, 4, -1, -2, 3], "frame 2 is a new pose; 2 poses redrawn"),
        (&[-2, 0, 1, 3], "new order; 1 pose redrawn"),
    ];
    for ((order, says), is_strip) in cases.into_iter().flat_map(|case| [(case, false), (case, true)]) {
        let shell = shell_with(&["Scout"]);
        let files = ["kick1", "kick2", "kick3", "kick4", "walk2", "walk3"];
        let mut poses = files.map(|file| Bitmap::decode(&shell.read(&format!("Scout/{file}.png"))).unwrap());
        let repainted = |pose: &Bitmap| Bitmap::decode(&other_art(&pose.to_png())).unwrap();
        poses[4] = repainted(&poses[4]);
        draw_kick(&shell, &poses[..4], is_strip);
        shell.run("import Hero Scout");
        let strike = vec![Rect::new(1, 2, 30, 40)];
        edit(&shell, "Hero", |own| {
            own.amend(own.moves.named("Kick").unwrap().0, |kick| {
                kick.frames.truncate(4);
                for (pose, frame) in (0..).zip(&mut kick.frames) {
                    (frame.ticks, frame.boxes) =
                        (Ticks(50 + pose), if pose == 2 { strike.clone() } else { Vec::new() });
                }
            });
        });
        let pose = |&at: &i8| if at < 0 { repainted(&poses[-at as usize]) } else { poses[at as usize].clone() };
        let drawn: Vec<Bitmap> = order.iter().map(pose).collect();
        draw_kick(&shell, &drawn, is_strip);
        let report = shell.run("import Hero Scout");
        let (hero, kick) = (fighter(&shell, "Hero"), named(&shell, "Hero", "Kick").unwrap());
        assert_eq!(kick.frames.len(), order.len(), "{order:?}\n{report}");
        for ((frame, old), drawn) in kick.frames.iter().zip(order.iter().map(|at| at.unsigned_abs())).zip(&drawn) {
            let shown = hero.pictures.get(frame.picture.unwrap()).unwrap().sprite().unwrap();
            assert!(figure(&shown) == figure(&drawn.sprite(vscc_media::Key::None)), "{order:?}");
            assert_eq!(frame.ticks.0.checked_sub(50), (old < 4).then_some(old.into()), "{order:?}");
            assert_eq!(frame.boxes == strike, old == 2, "{order:?}");
        }
        assert_says(&report, &[says]);
        assert_says(&shell.run("import Hero Scout"), &["nothing has changed"]);
    }
}
