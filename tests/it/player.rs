//! A game, from its title to its ending.

use std::sync::LazyLock;

use fastrand::Rng;
use vscc::{App, launch};
use vscc_desktop::window::Program;
use vscc_game::{Game, Rules};
use vscc_player::Title;
use vscc_widgets::Mode;

use crate::gamepads::Pads;
use crate::harness::Harness;

static DAWN_FIST: LazyLock<Game> = LazyLock::new(vscc_game::built_in::game);

fn start(game: Game, mode: Mode) -> Harness {
    let mut cx = launch::context(mode, vscc_core::Character::new("")).unwrap();
    let title = Title::new(game.into(), &mut cx).seeded(1);
    Harness::of(App::new(cx, title))
}

/// Matches of one round, which the first fighter wins with one blow.
fn walkover(mut game: Game) -> Game {
    game.fighters.iter_mut().for_each(|fighter| fighter.life = 1);
    game.fighters[0].life = 30_000;
    Game { rules: Rules { rounds_to_win: 1, ..game.rules }, ..game }
}

fn page(ui: &mut Harness) -> String {
    if ui.has("Page") { ui.value("Page") } else { "Scene".into() }
}

/// Presses `keys` again and again until the page shows.
#[track_caller]
fn reach<'a>(ui: &'a mut Harness, wanted: &str, keys: &str) -> &'a mut Harness {
    for _ in 0..3000 {
        match &*page(ui) {
            shown if shown == wanted => return ui,
            "Changing" => ui.wait(100),
            "Scene" => ui.keys("Esc"),
            _ => ui.keys(keys).wait(100),
        };
    }
    panic!("{wanted} never came; this is {}", page(ui));
}

/// Past any intros.
fn wait_for_round(ui: &mut Harness) -> &mut Harness {
    assert!((0..100).any(|_| reach(ui.wait(100), "Match", "").value("Stage").contains("ROUND")));
    ui
}

/// Goes through every page, and stops at each for `look`.
fn tour(mode: Mode, mut look: impl FnMut(&mut Harness, &str)) {
    let ui = &mut start(walkover(DAWN_FIST.clone()), mode);
    look(ui.wait(1000), "title");
    look(reach(ui.click("Options"), "Options", ""), "options");
    look(reach(reach(ui.keys("Esc"), "Title", "").click("Credits"), "Credits", ""), "credits");

    reach(reach(ui.keys("Esc"), "Title", "").click("Melee"), "Select", "");
    look(ui.keys("Enter Enter Enter Enter Enter F").wait(2000), "select-melee");
    reach(ui.keys("F F"), "Stage", "Enter");
    look(ui, "stage");
    look(reach(ui.keys("Enter"), "Versus", "").wait(800), "versus-melee");
    reach(ui, "Match", "").keys("Esc").click("Leave");

    reach(reach(ui, "Title", "").click("Versus"), "Select", "");
    look(ui.keys("Enter F Right").wait(500), "select-versus");
    reach(ui.keys("Esc Esc G Esc"), "Title", "Esc");

    reach(reach(ui.click("Training"), "Select", ""), "Training", "Enter");
    look(ui.keys("F7 S").wait(150), "training");
    look(ui.keys("Esc"), "pause");

    reach(reach(ui.click("Leave"), "Title", "").click("Arcade"), "Select", "");
    look(ui.wait(200), "select-arcade");
    reach(reach(ui, "Match", "Enter"), "Versus", "A");
    look(ui.wait(800), "versus");
    wait_for_round(ui);
    look(ui.wait(400), "round");
    look(reach(ui, "Ending", "A").wait(3000), "ending");
}

#[test]
fn each_page_of_the_built_in_game() {
    for mode in Mode::ALL {
        tour(mode, |ui, name| _ = ui.assert_screen(&format!("game-{name}")));
    }
}

#[test]
fn enter_leads_into_arcade_and_a_loser_continues_or_gives_up() {
    let ui = &mut start(walkover(DAWN_FIST.clone()), Mode::Small);
    reach(ui, "Select", "Enter").keys("Right");
    let card = reach(ui, "Versus", "Enter").value("Card");
    assert!(card.starts_with("Match 1 of 4: Tarak (Keyboard), ") && card.ends_with("(CPU Easy)"), "{card}");
    reach(ui, "Continue", "").wait(1000).assert_screen("game-continue");
    assert_eq!(reach(ui.keys("Enter"), "Versus", "").value("Card"), card);
    assert_eq!(reach(ui, "Continue", "").wait(10_000).value("Count"), "Game over");
    assert!(reach(ui, "Title", "").keys("Esc Enter").wait(500).app.is_finished());
}

#[test]
fn two_gamepads_choose_fighters_pause_and_leave_with_no_keyboard() {
    let ui = &mut start(DAWN_FIST.clone(), Mode::Small);
    let pads = Pads::plugged_into(ui, &["Pad", "Pad"]);
    let press = |ui: &mut Harness, pad, buttons: &[&str]| buttons.iter().for_each(|it| _ = pads.hold(ui, pad, it, 40));
    press(ui.wait(100), 0, &["Cross down", "South"]);
    press(reach(ui, "Select", ""), 1, &["South", "Cross right", "South", "South"]);
    press(ui, 0, &["South", "South"]);
    press(reach(ui, "Stage", ""), 1, &["South"]);
    let card = reach(ui, "Versus", "").value("Card");
    assert!(card.contains("Kavi (Gamepad 1)") && card.contains("Neel (Gamepad 2)"), "{card}");
    press(wait_for_round(ui), 1, &["Start"]);
    assert!(ui.value("Move list").starts_with("Neel: "));
    press(ui, 1, &["Cross up", "South"]);
    reach(ui, "Title", "");
}

#[test]
fn random_presses_clicks_and_sizes_never_panic_and_get_into_fights() {
    const KEYS: &str = "Enter Enter Enter Enter Esc Up Down Down Left Right Space A S F G W D F4 F5 F8 , .";
    let mut seen = std::collections::BTreeSet::new();
    for seed in 0..6 {
        let mut game = walkover(DAWN_FIST.clone());
        game.fighters.truncate(1 + seed % 3 * 2);
        let (mut rng, ui) = (Rng::with_seed(seed as u64), &mut start(game, Mode::ALL[seed % 2]));
        let pads = Pads::plugged_into(ui, &["Pad", "Pad"]);
        let (mode, first) = [("Versus", "Select"), ("Melee", "Select"), ("Training", "Training")][seed / 2];
        reach(reach(ui.click(mode), "Select", ""), first, "Enter");
        for _ in 0..150 {
            match rng.u8(..20) {
                0 => crate::monkey::resize(&mut rng, ui),
                1..4 => crate::monkey::act_at_random(&mut rng, ui),
                4..8 => {
                    let button = rng.choice(["South", "South", "East", "Start", "Cross down", "Cross right"]).unwrap();
                    pads.hold(ui, rng.usize(..2), button, 20);
                }
                _ => _ = ui.keys(rng.choice(KEYS.split(' ').collect::<Vec<_>>()).unwrap()),
            }
            if ui.wait(rng.u32(..500)).app.is_finished() {
                break;
            }
            ui.app.paint();
            seen.insert(page(ui));
        }
    }
    assert!(["Select", "Stage", "Versus", "Match", "Training"].iter().all(|&page| seen.contains(page)), "{seen:?}");
}
