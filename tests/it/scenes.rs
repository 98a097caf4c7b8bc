//! Scenes: what each event draws, the editor's list and preview, matches, and the command line.

use std::fs;
use std::sync::LazyLock;

use vscc::App;
use vscc_arena::Level;
use vscc_core::scene::Scene;
use vscc_core::{Character, Contents, Document, Picture, Point};
use vscc_desktop::window::Program;
use vscc_media::{Rgb, Sprite};
use vscc_player::{Lineup, Match, Player, ScenePlayer, SceneScreen, SceneSetup};
use vscc_project::Directory;
use vscc_view::Sound;
use vscc_widgets::{Mode, Rect, rect};

use crate::commands::{Shell, VSCC};
use crate::files::Desk;
use crate::harness::Harness;

const TEAL: Rgb = Rgb(1, 130, 131);
const BLACK: Rgb = Rgb(0, 0, 0);
const WHITE: Rgb = Rgb(255, 255, 255);
const RED: Rgb = Rgb(255, 85, 85);
/// Parts of the small screen.
const WHOLE: Rect = rect(0, 16, 320, 184);
const LEFT: Rect = rect(0, 16, 160, 120);
const RIGHT: Rect = rect(160, 16, 160, 120);
const BOX: Rect = rect(0, 150, 320, 50);

/// The sample, with a plain square for a picture.
static KAVI: LazyLock<Character> = LazyLock::new(|| {
    let size = Sprite { canvas_width: 20, canvas_height: 20, width: 20, height: 20, ..Sprite::default() };
    let square = Contents::from_sprite(Sprite { pixels: vec![1; 400], colours: vec![BLACK, TEAL], ..size });
    let mut kavi = vscc_sample::fighter();
    kavi.add_pictures(vec![Picture::new("square.png", square, Point::new(10, 30))]).unwrap();
    kavi
});

fn watching_document(document: &Document, mode: Mode) -> Harness {
    let mut cx = vscc::launch::context(mode, KAVI.clone()).unwrap();
    let theatre =
        SceneScreen::new([ScenePlayer::new(document, &SceneSetup::outside_match(&KAVI, &KAVI)).unwrap()], &mut cx);
    Harness::of(App::new(cx, theatre))
}

/// On black, in the small mode, and it does not end.
fn watching(text: &str) -> Harness {
    let contents = Contents::from_bytes(format!("background black\n{text}\nwait 9999").into_bytes());
    watching_document(&Document { file: "A.SCN".into(), contents }, Mode::ALL[1])
}

fn pixels(ui: &mut Harness, area: Rect) -> Vec<Rgb> {
    ui.app.paint();
    let (canvas, palette) = (ui.app.canvas(), ui.app.canvas().palette());
    let row = |y| (area.x..area.right()).map(move |x| palette[usize::from(canvas.pixels()[(y * 320 + x) as usize])]);
    (area.y..area.bottom()).flat_map(row).collect()
}

fn count(ui: &mut Harness, area: Rect, colour: Rgb) -> usize {
    pixels(ui, area).into_iter().filter(|&shown| shown == colour).count()
}

fn lit(ui: &mut Harness, area: Rect) -> usize {
    (area.width * area.height) as usize - count(ui, area, BLACK)
}

#[test]
fn show_places_someone_and_hide_takes_them_off() {
    let sides = |text| [LEFT, RIGHT].map(|side| lit(&mut watching(text), side) > 300);
    assert_eq!(sides("show me"), [true, false]);
    assert_eq!(sides("show me at 80"), [false, true]);
    assert_eq!(sides("show me\nshow opponent\nhide me"), [false, true]);
    assert_eq!(count(&mut watching("show Old Man as square at right"), RIGHT, TEAL), 400);
    let mut mirrored = pixels(&mut watching("show me at middle facing left"), rect(0, 16, 320, 120));
    mirrored.chunks_mut(320).for_each(<[Rgb]>::reverse);
    assert!(mirrored == pixels(&mut watching("show me at middle"), rect(0, 16, 320, 120)));
}

#[test]
fn a_move_and_its_projectile_are_drawn() {
    let ui = &mut watching("play me Ember Palm");
    assert!(lit(ui, RIGHT) == 0 && lit(ui.wait(600), RIGHT) > 100);
}

#[test]
fn a_background_is_a_picture_a_colour_or_a_stage() {
    assert_eq!(count(&mut watching("background square"), WHOLE, TEAL), 320 * 184);
    assert_eq!(count(&mut watching("background red"), WHOLE, RED), 320 * 184);
    let [venue, temple, rooftops] =
        ["stage", "temple", "rooftops"].map(|name| pixels(&mut watching(&format!("background {name}")), WHOLE));
    assert!(venue == temple && temple != rooftops);
}

#[test]
fn words_are_typed_in_their_colours_and_alignment() {
    let ui = &mut watching("say \"Hello [red]you[/]\" right");
    assert!(count(ui, BOX, WHITE) == 0 && count(ui.wait(100), BOX, WHITE) > 0 && count(ui, BOX, RED) == 0);
    assert!(count(ui.wait(500), rect(280, 150, 40, 50), RED) > 0 && count(ui, rect(0, 150, 240, 50), WHITE) == 0);
    assert!(count(watching("say \"Hi\" centre").wait(500), rect(150, 150, 20, 50), WHITE) > 0);
    assert!(count(watching("say \"Hi\"").wait(500), rect(0, 150, 30, 50), WHITE) > 0);
}

#[test]
fn the_box_can_be_shown_and_hidden_and_a_caption_has_none() {
    assert!(lit(&mut watching("show box"), BOX) > 10_000);
    assert_eq!(lit(watching("say me \"Hi\" auto\nhide box").wait(2000), WHOLE), 0);
    let ui = &mut watching("show box\ncaption \"Later\" auto");
    assert!(lit(ui.wait(500), BOX) == 0 && count(ui, WHOLE, WHITE) > 0);
    assert_eq!(lit(ui.wait(2000), WHOLE), 0);
}

#[test]
fn each_layer_fades_alone() {
    let start = "background red\nshow A as square\n";
    let shown = |text: &str, millis| {
        [RED, TEAL].map(|it| count(watching(&format!("{start}{text}")).wait(millis), WHOLE, it) > 0)
    };
    assert_eq!(shown("fade out background", 600), [false, true]);
    assert_eq!(shown("fade out A", 600), [true, false]);
    assert_eq!(shown("fade out", 600), [false, false]);
    assert_eq!([0, 250, 600].map(|millis| shown("fade in", millis)), [[false; 2], [false; 2], [true; 2]]);
    assert_eq!(count(watching(&format!("{start}fade in A")).wait(250), WHOLE, TEAL), 200);
    assert_eq!(pixels(watching(&format!("{start}fade in")).wait(250), WHOLE)[0], Rgb(127, 42, 42));
}

#[test]
fn black_hides_all_but_the_words() {
    assert_eq!(lit(&mut watching("background temple\nshow me\nblack"), WHOLE), 0);
    assert!(count(watching("black\nsay \"Hi\"").wait(300), BOX, WHITE) > 0);
    assert!(lit(&mut watching("show me\nblack\nblack off"), WHOLE) > 0);
}

#[test]
fn a_flash_and_a_shake_pass() {
    let still = pixels(&mut watching("show A as square"), WHOLE);
    let ui = &mut watching("show A as square\nflash red");
    assert!(count(ui, WHOLE, RED) == still.len() && pixels(ui.wait(300), WHOLE) == still);
    let ui = &mut watching("show A as square\nshake");
    assert!(pixels(ui, WHOLE) != still && count(ui, WHOLE, TEAL) == 400 && pixels(ui.wait(400), WHOLE) == still);
}

#[test]
fn sounds_and_music_reach_the_speaker_and_skipping_stops_them() {
    let (_, thud) = KAVI.sounds.iter().find(|(_, sound)| sound.file == "thud.wav").unwrap();
    let ui = &mut watching("sound thud\nmusic thud\nvolume 50 over 2s\nfade out music 1s");
    let music = |gain, fade_ms| Sound::Music { music: vscc_game::Music::File(thud.clone()), gain, fade_ms };
    let stop = Sound::StopMusic { fade_ms: 1000 };
    assert!(ui.sounds() == [Sound::Play(thud.audio().unwrap()), music(1.0, 0), music(0.5, 2000), stop]);
    assert!(ui.keys("Esc").sounds() == [Sound::StopAll] && ui.app.is_finished());
}

#[test]
fn the_samples_ending_branches_on_a_click() {
    for mode in Mode::ALL {
        let ui = &mut watching_document(KAVI.scene_named("ending").unwrap(), mode);
        (0..3).for_each(|_| _ = ui.wait(4000).keys("Space"));
        assert_eq!(ui.wait(1000).assert_screen("scene").value("Answer 2"), "Ask why first");
        assert!(ui.click("Answer 2").wait(1000).value("Scene").starts_with("Master: A question!"));
    }
}

#[test]
fn scenes_play_around_a_match_and_can_be_skipped() {
    let start = |first: Player| {
        let mut lineup = Lineup { seed: 1, ..Lineup::of(std::slice::from_ref(&*KAVI)) };
        (lineup.settings.rounds_to_win, lineup.entrants[0].player) = (1, first);
        lineup.entrants[1].player = Player::Cpu(Level::Expert);
        let cx = vscc::launch::context(Mode::default(), KAVI.clone()).unwrap();
        let screen = Match::new(lineup, &cx);
        Harness::of(App::new(cx, screen))
    };
    let shows = |ui: &mut Harness, words: &str| {
        (0..700).any(|_| ui.wait(200).has("Scene") && ui.value("Scene").contains(words))
    };
    let ui = &mut start(Player::Keyboard);
    assert!(shows(ui, "mirror match") && ui.keys("Esc").has("Stage"));
    assert!(shows(ui, "Not a scratch") && ui.wait(6000).has("Rematch"), "the CPU's win, and no ending");
    assert!(ui.click("Rematch").wait(100).has("Stage"));
    let ui = &mut start(Player::Cpu(Level::Hard));
    assert!(shows(ui, "mirror match") && shows(ui, "THE END") && ui.wait(3000).has("Rematch"));
}

#[test]
fn a_new_scene_is_previewed_again_on_every_save() {
    for mode in Mode::ALL {
        let desk = Desk::new();
        let ui = &mut desk.editor(Some("Ken"), Some(mode));
        ui.app.run(|cx| cx.files.settings.text_editor = format!("'{VSCC}' --version"));
        ui.choose("Tools", "Scenes").assert_tidy().choose("New", "Intro").assert_tidy().click("Edit").click("Save");
        assert_eq!(ui.wait(1500).value("Scene"), "Ken: So you are Ken.");
        desk.write("Ken/INTRO.SCN", "say me \"Saved while it plays.\"");
        assert_eq!(ui.wait(1000).value("Scene"), "Ken: Saved while it plays.");
        desk.write("Ken/INTRO.SCN", "sya me \"Oops\"");
        assert!(ui.wait(300).assert_tidy().value("Mistakes").contains("line 1, column 1"));
        desk.write("Ken/INTRO.SCN", "wait 1");
        ui.wait(400).assert_tidy().click("Close").click("Delete");
        assert_eq!((ui.character().scenes().count(), ui.keys("Ctrl+Z").character().scenes().count()), (0, 1));
    }
}

#[test]
fn a_renamed_or_deleted_move_is_mended_from_the_compile_report() {
    for (mode, renamed) in Mode::ALL.into_iter().zip([true, false]) {
        let desk = Desk::new();
        Directory::create(&desk.path("Kavi"), &vscc_sample::fighter()).unwrap();
        desk.write("Kavi/ENDING.SCN", "show me at left\nplay me Ember Palm\n");
        let (ui, (id, _)) = (&mut desk.editor(Some("Kavi"), Some(mode)), KAVI.moves.named("Ember Palm").unwrap());
        ui.app.run(|cx| {
            cx.edit("Change", |kavi| match renamed {
                true => kavi.amend(id, |it| it.name = "Palm of Embers".into()),
                false => drop(kavi.moves.remove(id)),
            })
        });
        assert!(ui.keys("F9").value("Problem").contains("no move called \"Ember Palm\""));
        ui.click("Go to it").assert_tidy();
        _ = if renamed { ui.click("Use instead").type_text("Palm").keys("Enter") } else { ui.click("Skip line") };
        assert!(ui.click("Close").keys("F9").has("Report"));
        let ending = fs::read_to_string(ui.keys("Esc F2").cx().files.folder().unwrap().join("ENDING.SCN")).unwrap();
        assert!(
            ending.contains(if renamed { "play me \"Palm of Embers\"" } else { "# play me Ember Palm" }),
            "{ending}"
        );
    }
}

#[test]
fn a_transcript_is_printed_for_any_character_and_survives_compile() {
    let script = "# a comment\nset taunts = 0\nwhile taunts < 2 and life > 500\n  say Ken \"You [red]again[/]? [slow]Fine.[/]\"\n  \
                  set taunts = taunts + 1\nend\nif taunts == 2\n  say Ken \"Enough talk.\"\nelse\n  wait 30\nend\n";
    let (shell, lines) = (Shell::new(), "Ken: You again? Fine.\nKen: You again? Fine.\nKen: Enough talk.\n");
    for (new, name) in [("new Blank --blank", "Blank"), ("new Ann", "Ann")] {
        shell.run(new);
        fs::write(shell.path(name).join("TALK.SCN"), script).unwrap();
        assert_eq!(shell.run(&format!("scene {name} talk --transcript")), lines);
    }
    assert_eq!(shell.run("scene Ann TALK --transcript --life 500"), "");
    assert!(shell.run("scene Ann INTRO --transcript --opponent Blank").starts_with("Ann: Blank! I trained"));
    shell.run("compile Ann");
    shell.run("unpack Ann/Ann.VSC Copy");
    assert_eq!(fs::read_to_string(shell.path("Copy/TALK.SCN")).unwrap(), script);

    let report = shell.run("export Ann Out");
    assert!(report.contains("not carried over") && report.contains("TALK.SCN"), "{report}");
    assert!(fs::read_to_string(shell.path("Out/Out.cns")).unwrap().contains("victory1 = \"Not a scratch."));

    fs::write(shell.path("Ann/TALK.SCN"), "\n sound thdu").unwrap();
    for line in ["check Ann", "compile Ann", "scene Ann TALK --transcript", "scene Ann TALK"] {
        let output = shell.command(VSCC, line).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(1) && said.contains("TALK.SCN, line 2, column 8"), "{line}: {said}");
    }
}

#[test]
fn the_examples_in_the_manual_have_no_mistakes() {
    let examples: Vec<&str> = include_str!("../../docs/scenes.md").split("```scn").skip(1).collect();
    assert!(examples.len() >= 4);
    for example in examples {
        assert_eq!(Scene::parse(example.split("```").next().unwrap(), &KAVI).mistakes, []);
    }
}
