//! Follows docs/tutorial.md, and takes its pictures.

use vscc_core::{Character, Input};
use vscc_project::directory::Directory;
use vscc_widgets::Mode;

use crate::files::Desk;
use crate::harness::Harness;
use crate::techniques::close;

/// The life that a twin loses when `input` is entered after `walk` ticks of walking up.
fn damage_from(character: &Character, input: &Input, walk: usize) -> i64 {
    let key = |stick: &vscc_core::Direction| match (stick.x() > 0, stick.y() < 0) {
        (true, true) => "D+R",
        (true, false) => "R",
        _ => "D",
    };
    let start = walk + 20;
    let motion = input
        .stick
        .iter()
        .enumerate()
        .map(|(step, stick)| format!("{}-{}:{}", start + 3 * step, start + 3 * step + 2, key(stick)));
    let button = format!("{}:{}", start + 3 * input.stick.len() - 1, input.buttons.iter_names().next().unwrap().0);
    let keys = motion.chain([format!("1-{walk}:R"), button]).collect::<Vec<_>>().join(",").parse().unwrap();
    let [_, twin] = vscc_arena::trace::rows([character, character], &keys, 0).nth(start + 150).unwrap();
    i64::from(character.life) - i64::from(twin.life)
}

#[test]
fn the_tutorial_can_be_followed_to_the_letter() {
    let desk = Desk::new();
    Directory::create(&desk.path("Monk"), &vscc_sample::fighter()).unwrap();
    let mut ui = desk.editor(None, Some(Mode::Large));

    ui.choose("File", "New").click("Blank").type_text("Rook\n");
    ui.keys("F3").type_text(&desk.typed("Monk")).click("Import").click("As art");
    ui.assert_screen("tutorial-import").click("Import");

    ui.click("New").type_text("Boot\n").keys("Enter").type_text("side-kick").click("Use all");
    assert_eq!(ui.click("Remove input").click("Forward").click("Buttons/B").value("Joystick"), "6B");

    let damage = |ui: &mut Harness| ui.value("Damage").parse::<i64>().unwrap();
    let at_first = damage(ui.click("Frame 3").click("Attack").drag("Impact arrow tip", 10, -36).click("Z impact"));
    let last_edge = format!("Edge {}", ui.current_move().frames.len());
    let fair = damage(ui.drag(&last_edge, 96, 0).click("Frame 3").assert_screen("tutorial-move"));
    assert!(fair > at_first);
    assert_eq!(ui.click("Damage/+").value("Move's Karma"), "black 1");
    assert_eq!(damage(ui.click("Fair")), fair);
    assert_eq!(damage_from(ui.character(), &"6B".parse().unwrap(), 60), fair);

    ui.keys("F8").wait(650).assert_screen("tutorial-test").keys("Esc");

    ui.click("Move more").click("Duplicate").choose("Turn into", "A fireball");
    let news = ui.help_line();
    assert!(news.contains(&format!("Fireball is on {} (down, ", ui.current_move().inputs()[0])), "{news}");
    assert_eq!(close(ui.character()).perform("Fireball").wait(60).combo(), ["Fireball"]);

    let back_to_boot = |ui: &mut Harness| _ = ui.keys("Ctrl+F").type_text("Boot\n");
    back_to_boot(&mut ui);
    ui.choose("Turn into", "A chain combo");
    let chain = close(ui.character()).hold("A", 1).until_hit().perform("Boot").wait(60);
    assert_eq!(chain.combo(), ["Jab", "Boot"]);

    assert!(ui.click("Duplicate").choose("Turn into", "A rekka").help_line().contains("214"));
    for ender in ["Rekka High", "Rekka Low"] {
        assert_eq!(
            close(ui.character()).perform("Rekka").until_hit().perform(ender).wait(60).combo(),
            ["Rekka", ender]
        );
    }

    back_to_boot(&mut ui);
    assert!(ui.click("Duplicate").choose("Turn into", "A super").help_line().contains("236236"));
    assert_eq!(close(ui.character()).perform("Super").wait(200).hits().last().unwrap().combo.hits, 4);

    ui.keys("F2").keys("Ctrl+A").type_text(&desk.typed("Rook")).keys("F9");
    assert!(desk.saved("Rook/Rook.VSC").moves.named("Fireball Flame").is_some());
}

#[test]
fn turn_into_replaces_only_a_name_that_the_editor_gave() {
    let mut ui = Harness::new(vscc_sample::fighter(), Mode::Large);
    let turned = |ui: &mut Harness, special| ui.choose("Turn into", special).current_move().name.clone();
    ui.go_to("Jab", 0).click("Move more");
    for typed in ["Laser 2", "Up2", "Jab 2", "Carbon copy"] {
        ui.go_to("Jab", 0).click("Duplicate").keys("R").type_text(&format!("{typed}\n"));
        assert_eq!([turned(&mut ui, "A fireball"), turned(&mut ui, "A throw")], [typed; 2]);
    }
    ui.go_to("Jab", 0).click("Duplicate");
    assert!(turned(&mut ui, "A fireball").starts_with("Fireball") && turned(&mut ui, "A throw").starts_with("Throw"));
}

#[test]
fn an_uppercut_made_from_a_blow_that_grazes_the_head_still_lands() {
    let mut character = vscc_sample::fighter();
    let (id, build) = (character.moves.named("Jab").unwrap().0, character.build().unwrap());
    let top = character.standing_frame().unwrap().targets.iter().map(|part| part.top).max().unwrap();
    let high = vscc_core::Rect::new(0, top - 2, build.height as i16, top + 20);
    character.amend(id, |jab| jab.frames.iter_mut().flat_map(|frame| &mut frame.boxes).for_each(|part| *part = high));
    let mut ui = Harness::new(character, Mode::Large);
    ui.go_to("Jab", 0).click("Move more").choose("Turn into", "An uppercut");
    assert!(damage_from(ui.character(), &ui.current_move().inputs()[0], 90) > 50);
}

#[test]
fn each_ready_made_special_comes_out_and_deals_its_fair_damage() {
    try_specials(&vscc_sample::fighter(), &["Jab", "Straight", "Side Kick"]);
}

#[test]
#[ignore = "needs ../shared/data"]
fn ready_made_specials_suit_a_swordsman_and_small_art() {
    for (pack, attacks) in [("martial-hero", ["Attack 1", "Attack 2"]), ("streets-of-fight", ["Jab", "Kick"])] {
        let shell = crate::commands::Shell::new();
        let pack = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/fighters").join(pack);
        assert!(shell.command(crate::commands::VSCC, "import Hero").arg(pack).output().unwrap().status.success());
        try_specials(&vscc_project::load(&shell.path("Hero")).unwrap(), &attacks);
    }
}

fn try_specials(character: &Character, attacks: &[&str]) {
    for (special, walk) in [("A fireball", 1), ("A fireball", 90), ("An uppercut", 90), ("A throw", 90)] {
        for original in attacks {
            let mut ui = Harness::new(character.clone(), Mode::Large);
            ui.go_to(original, 0).click("Move more").click("Duplicate").choose("Turn into", special);
            let fair: i64 = ui.value("Damage").parse().unwrap();
            assert!((30..200).contains(&fair), "{special} from {original}: {fair}");
            assert_eq!(
                damage_from(ui.character(), &ui.current_move().inputs()[0], walk),
                fair,
                "{special} from {original}"
            );
            assert!(!ui.keys("Ctrl+Z Ctrl+Z").cx().draft.is_modified());
        }
    }
}
