//! Nothing that was saved is lost: earlier versions, Undo past an outside edit, and a folder that moves.

use std::collections::BTreeMap;
use std::fs;
use std::process::Command;

use fastrand::Rng;
use vscc_core::{Character, Contents, Picture, PictureId, Slots, Sound, names};
use vscc_media::Rgb;
use vscc_widgets::Mode;

use crate::commands::VSCC;
use crate::files::{Desk, assert_says, crash_after, picture, set_ticks, sound, ticks};
use crate::harness::Harness;

/// What a command that must succeed prints, and its warnings.
fn run(desk: &Desk, line: &str) -> (String, String) {
    let output = Command::new(VSCC).args(line.split_whitespace()).current_dir(desk.path("")).output().unwrap();
    let [printed, warned] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "vscc {line}: {warned}");
    (printed, warned)
}

fn numbers(desk: &Desk) -> Vec<u32> {
    run(desk, "versions Ken").0.lines().map(|line| line.split_whitespace().next().unwrap().parse().unwrap()).collect()
}

/// As a text editor or a paint program would.
fn replace(desk: &Desk, name: &str, bytes: impl AsRef<[u8]>) {
    desk.write("new", bytes);
    fs::rename(desk.path("new"), desk.path(name)).unwrap();
}

fn set_life_outside(desk: &Desk, life: u32) {
    let text = fs::read_to_string(desk.path("Ken/Ken.NAM")).unwrap();
    let rest: String = text.split_inclusive('\n').filter(|line| !line.starts_with("life")).collect();
    replace(desk, "Ken/Ken.NAM", format!("life = {life}\n{rest}"));
}

fn paint(ui: &mut Harness, colour: Rgb) -> &mut Harness {
    let contents = Contents::from_bytes(picture(colour));
    ui.app.run(|cx| cx.edit("Paint", |it| it.pictures.get_mut(PictureId(0)).unwrap().contents = contents));
    ui
}

fn restore(ui: &mut Harness, age: usize) -> &mut Harness {
    ui.choose("File", "Earlier versions").keys(&"Down ".repeat(age)).click("Restore")
}

#[test]
fn restoring_is_one_undo_step_and_keeps_the_unsaved_work_that_it_replaces() {
    for mode in Mode::ALL {
        let desk = Desk::new();
        let mut ui = desk.editor(Some("Ken"), Some(mode));
        if mode == Mode::Small {
            ui.click("Panels/Frame");
        }
        let first = ticks(ui.character());
        paint(set_ticks(&mut ui, 50), Rgb(1, 2, 3)).keys("F2");
        set_life_outside(&desk, 700);
        ui.wait(1100).choose("File", "Files").click("Remove all unused").keys("F2 Esc");
        fs::remove_dir_all(desk.path("Ken/.trash")).unwrap();
        set_ticks(&mut ui, 60).choose("File", "Earlier versions").keys("Down Down");
        assert_says(&ui.value("Changes"), &["Version 2", "Changed Intro and idle.png"]);
        ui.assert_screen("earlier-versions").keys("Down Enter");
        assert_eq!((ticks(ui.character()), ticks(&desk.saved("Ken"))), (first, 60));
        assert_eq!((ticks(ui.keys("Ctrl+Z").character()), ui.cx().draft.is_modified()), (60, false));
        ui.keys("Ctrl+Y F2");
        assert_eq!(fs::read(desk.path("Ken/idle.png")).unwrap(), picture(Rgb(9, 9, 200)));
        assert!(desk.path("Ken/spare.png").exists() && desk.saved("Ken").life == 1000);
        assert_eq!(ticks(restore(&mut ui, 1).character()), 60);
    }
}

#[test]
fn the_command_lists_versions_and_restores_one_even_over_files_that_cannot_be_read() {
    let desk = Desk::new();
    run(&desk, "import Ken art/hit.wav --as-is");
    set_life_outside(&desk, 700);
    run(&desk, "refresh Ken");
    let lines = [
        "   3  just now         Changed outside: Ken.NAM",
        "   2  just now         Added hit.wav",
        "   1  just now         The first version",
    ];
    assert_eq!(Vec::from_iter(run(&desk, "versions Ken").0.lines()), lines);
    replace(&desk, "Ken/Ken.MVS", "[[mo");
    fs::remove_file(desk.path("Ken/Ken.GFX")).unwrap();
    assert_eq!(run(&desk, "versions Ken --restore 3"), ("Restored version 3 of Ken\n".into(), String::new()));
    assert_eq!((desk.saved("Ken").life, &*desk.saved("Ken").summary()), (700, "5 moves, 2 pictures, 1 sound"));
    assert_eq!(fs::read(desk.path("Ken/.trash/Ken.MVS")).unwrap(), b"[[mo");
}

#[test]
fn undoing_an_outside_edit_is_never_saved_unasked() {
    let desk = Desk::new();
    let mut ui = desk.ken();
    ui.choose("File", "Options").click("Autosave").keys("Esc");
    set_life_outside(&desk, 700);
    assert_eq!(ui.wait(1100).character().life, 700);
    assert_eq!(ui.keys("Ctrl+Z").wait(3000).character().life, 1000);
    assert_eq!(desk.saved("Ken").life, 700);
    set_ticks(ui.keys("Ctrl+Y"), 50).wait(3000);
    assert_eq!(ticks(&desk.saved("Ken")), 50, "after Redo nothing is taken back");
    set_ticks(ui.keys("Ctrl+Z Ctrl+Z"), 60).wait(3000);
    assert_eq!(desk.saved("Ken").life, 700);
    assert_says(&ui.keys("Alt+X").value("Message"), &["Ken.NAM", "Undo"]);
    ui.click("Overwrite");
    assert_eq!(desk.saved("Ken").life, 1000);
    assert_eq!(restore(&mut desk.ken(), 1).character().life, 700);
}

#[test]
fn enter_recovers_only_when_the_folder_holds_nothing_newer() {
    let newer_work: [fn(&Desk); 3] = [
        |_| {},
        |desk| set_life_outside(desk, 700),
        |desk| {
            replace(desk, "Ken/idle.png", picture(Rgb(7, 7, 7)));
            let later = std::time::SystemTime::now() + std::time::Duration::from_secs(60);
            fs::File::options().write(true).open(desk.path("Ken/idle.png")).unwrap().set_modified(later).unwrap();
        },
    ];
    let is_recovered = newer_work.map(|work| {
        let desk = Desk::new();
        crash_after(desk.ken(), |ui| _ = paint(set_ticks(ui, 70), Rgb(1, 2, 3)));
        work(&desk);
        let by_default = desk.ken().keys("Enter").value("Ticks") == "70";
        assert!(by_default || desk.ken().click("Recover").value("Ticks") == "70");
        by_default
    });
    assert_eq!(is_recovered, [true, false, false]);
}

#[test]
fn the_editor_follows_its_folder_when_that_is_renamed() {
    let desk = Desk::new();
    let mut ui = desk.ken();
    paint(&mut ui, Rgb(1, 2, 3)).keys("F2");
    fs::rename(desk.path("Ken"), desk.path("Ryu")).unwrap();
    set_ticks(ui.keys("Ctrl+Z"), 50).keys("F2");
    assert!(!desk.path("Ken").exists());
    assert_eq!(ticks(&desk.saved("Ryu")), 50);
    assert_eq!(
        fs::read(desk.path("Ryu/idle.png")).unwrap(),
        picture(Rgb(9, 9, 200)),
        "from the trash, which moved too"
    );
    assert_eq!(ui.cx().files.settings.recent, [desk.path("Ryu")]);

    fs::rename(desk.path("Ryu"), desk.path("Dan")).unwrap();
    run(&desk, "new Ryu --blank");
    set_ticks(ui.wait(1100), 60).keys("F2");
    assert_eq!((ticks(&desk.saved("Dan")), ticks(&desk.saved("Ryu")) == 60), (60, false));
}

#[test]
fn save_asks_where_a_folder_has_been_moved_to() {
    let desk = Desk::new();
    let mut ui = desk.ken();
    run(&desk, "new Other --blank");
    fs::rename(desk.path("Ken"), desk.path("art/Ken")).unwrap();
    set_ticks(&mut ui, 50).wait(1100).keys("F2");
    assert!(!desk.path("Ken").exists());
    assert_says(&ui.click("Find it").type_text(&desk.typed("Other")).value("Message"), &["Other", "no Ken.GFX"]);
    ui.keys("Esc F2").click("Find it").type_text(&desk.typed("art/Ken"));
    assert_eq!((ticks(&desk.saved("art/Ken")), ui.cx().draft.is_modified()), (50, false));
    assert_eq!(vscc_core::check::check(ui.character()), []);
}

#[test]
fn the_journal_is_found_wherever_its_folder_has_gone() {
    for (new, named) in [("Ryu", Some("Ryu")), ("Ryu", None), ("art/Ryu", Some("art/Ryu"))] {
        let desk = Desk::new();
        crash_after(desk.ken(), |ui| _ = set_ticks(ui, 70));
        set_life_outside(&desk, 700);
        fs::rename(desk.path("Ken"), desk.path(new)).unwrap();
        run(&desk, "new Other --blank");
        assert!(!desk.editor(Some("Other"), None).has("Recover"));
        desk.editor(named, None).click("Recover").keys("F2");
        assert_eq!(ticks(&desk.saved(new)), 70);
    }
    // As a move to another disk does.
    let desk = Desk::new();
    crash_after(desk.ken(), |ui| _ = set_ticks(ui, 70));
    for path in fs::read_dir(desk.path("Ken")).unwrap().map(|it| it.unwrap().path()).filter(|it| it.is_file()) {
        desk.write(&format!("Far/{}", path.file_name().unwrap().display()), fs::read(path).unwrap());
    }
    assert!(!desk.editor(Some("Far"), None).has("Recover"), "a copy has no claim while the folder is there");
    fs::remove_dir_all(desk.path("Ken")).unwrap();
    assert_eq!(desk.editor(Some("Far"), None).click("Recover").value("Ticks"), "70");
}

#[test]
#[cfg(unix)]
fn a_linked_file_stays_a_link_and_the_file_behind_it_is_written() {
    let desk = Desk::new();
    desk.ken().keys("F9");
    let linked = ["Ken/Ken.MVS", "Ken/idle.png", "Ken/Ken.VSC", ".home/settings.toml"];
    let name_of = |path: &'static str| path.split_once('/').unwrap().1;
    for path in linked.into_iter().chain(["Ken/spare.png"]) {
        fs::rename(desk.path(path), desk.path("art").join(name_of(path))).unwrap();
        std::os::unix::fs::symlink(format!("../art/{}", name_of(path)), desk.path(path)).unwrap();
    }
    let read_all = || linked.map(|path| fs::read(desk.path("art").join(name_of(path))).unwrap());
    let (before, mut ui) = (read_all(), desk.ken());
    paint(set_ticks(&mut ui, 50), Rgb(1, 2, 3))
        .choose("File", "Files")
        .click("Remove all unused")
        .keys("F2 Esc F9")
        .keys("Esc");
    ui.choose("File", "Options").click("Autosave on exit").keys("Esc");
    assert_eq!(linked.map(|path| desk.path(path).is_symlink()), [true; 4]);
    assert_eq!(Vec::from_iter(before.iter().zip(read_all()).map(|(before, after)| *before != after)), [true; 4]);
    ui.keys("Ctrl+Z Ctrl+Z Ctrl+Z F2");
    assert_eq!(read_all()[..2], before[..2]);
    assert_eq!(fs::read(desk.path("Ken/spare.png")).unwrap(), picture(Rgb(9, 200, 9)));
}

/// All that the fighter's folder holds: the model, and the digest of each file that is not missing.
#[derive(Debug, PartialEq)]
struct State(String, BTreeMap<String, Option<u64>>);

fn state(desk: &Desk) -> State {
    let ken = desk.saved("Ken");
    let digest = |contents: &Contents| contents.bytes().ok().map(|bytes| names::digest(&bytes));
    let files = ken.files().map(|(name, contents)| (name.to_owned(), digest(contents)));
    let pictures = Vec::from_iter(
        ken.pictures.iter().map(|(id, it)| (id, Picture { contents: Contents::default(), ..it.clone() })),
    );
    let sounds =
        Vec::from_iter(ken.sounds.iter().map(|(id, it)| (id, Sound { contents: Contents::default(), ..it.clone() })));
    let rest = Character { pictures: Slots::default(), sounds: Slots::default(), documents: vec![], ..ken.clone() };
    State(format!("{rest:?} {pictures:?} {sounds:?}"), files.collect())
}

fn answer_questions(ui: &mut Harness) {
    while let Some(answer) = ["Overwrite", "OK"].into_iter().find(|answer| ui.has(answer)) {
        ui.click(answer);
    }
}

fn random_run(seed: u64) {
    let (desk, mut rng) = (Desk::new(), Rng::with_seed(seed));
    let mut ui = desk.ken();
    let mut states = vec![state(&desk)];
    // Pictures that another program wrote over, which is the one loss that vscc cannot prevent.
    let mut overwritten = Vec::new();
    for step in 0..40 {
        let (colour, before) = (Rgb(rng.u8(..), rng.u8(..), step), state(&desk));
        let (name, number) = (rng.choice(["idle", "spare", "kick"]).unwrap(), rng.u16(2..200));
        let action = rng.u8(..17);
        match action {
            0 => {
                desk.write(&format!("loose/{name}.png"), picture(colour));
                run(&desk, &format!("import Ken loose/{name}.png --as-is"));
            }
            1 => {
                (1..3).for_each(|pose| {
                    desk.write(&format!("pack{step}/hop{step}-{pose}.png"), picture(Rgb(pose, 99, step)))
                });
                run(&desk, &format!("import Ken pack{step}"));
            }
            2 => _ = run(&desk, "refresh Ken"),
            3 => {
                desk.write("one.pal", format!("JASC-PAL\n0100\n256\n{}", format!("{number} 0 {step}\n").repeat(256)));
                run(&desk, &format!("palette Ken --option {} --load one.pal", rng.u8(2..=8)));
            }
            4 => _ = run(&desk, &format!("versions Ken --restore {}", rng.choice(numbers(&desk)).unwrap())),
            5 => _ = set_ticks(&mut ui, number).keys("F2"),
            6 => _ = paint(&mut ui, colour).keys("F2"),
            7 => _ = ui.keys("Ctrl+Z Ctrl+Z F2"),
            8 => {
                let unused = vscc_core::files::unused(ui.character());
                ui.app.run(|cx| cx.edit("Remove", |it| unused.remove_from(it)));
                ui.keys("F2");
            }
            9 => _ = restore(&mut ui, rng.usize(..4)),
            10 => _ = set_ticks(&mut ui, number),
            11 => _ = ui.wait(1100),
            12 => set_life_outside(&desk, number.into()),
            13 => replace(&desk, "Ken/notes.txt", format!("Step {step}")),
            14 => replace(&desk, &format!("Ken/new{step}.png"), picture(colour)),
            15 => replace(&desk, &format!("Ken/new{step}.wav"), sound()),
            _ => {
                overwritten.push(before.1["idle.png"]);
                replace(&desk, "Ken/idle.png", picture(colour));
            }
        }
        answer_questions(&mut ui);
        if rng.u8(..8) == 0 {
            let _ = fs::remove_dir_all(desk.path("Ken/.trash"));
        }
        let after = state(&desk);
        if action < 12 && after != before {
            states.extend([before, after]);
        }
    }

    let restored = |number| (run(&desk, &format!("versions Ken --restore {number}")).1, state(&desk));
    let mut numbers = numbers(&desk);
    rng.shuffle(&mut numbers);
    let restored: Vec<(String, State)> = numbers.into_iter().map(restored).collect();
    assert!(states.len() > 10, "seed {seed}");
    for (index, State(model, files)) in states.iter().enumerate() {
        let is_back = |(warnings, back): &(String, State)| {
            let is_whole = |(name, digest): (&String, &Option<u64>)| {
                digest.is_none() || back.1[name] == *digest || (overwritten.contains(digest) && warnings.contains(name))
            };
            back.0 == *model && back.1.keys().eq(files.keys()) && files.iter().all(is_whole)
        };
        assert!(restored.iter().any(is_back), "seed {seed}: state {index} of {} is lost: {files:?}", states.len());
    }
}

#[test]
fn a_random_run_can_get_back_every_state_that_was_saved_or_replaced() {
    (0..4).for_each(random_run);
}

#[test]
#[ignore = "takes minutes"]
fn soak_a_hundred_random_runs_get_back_every_state() {
    (4..104).for_each(random_run);
}
