//! A game, from its title to its ending.

use std::sync::LazyLock;

use vscc::{App, launch};
use vscc_desktop::window::Program;
use vscc_game::{Game, Rules};
use vscc_player::Title;
use vscc_widgets::Mode;

use crate::harness::Harness;

static DAWN_FIST: LazyLock<Game> = LazyLock::new(vscc_game::built_in::game);

pub fn start(game: Game, mode: Mode) -> Harness {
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

/// Goes through every page, and stops at each for `look`.
pub fn tour(game: Game, ui: impl Fn(Game) -> Harness, mut look: impl FnMut(&mut Harness, &str)) {
    let ui = &mut ui(walkover(game));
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
    reach(ui, "Match", "");
    crate::fight::wait_for_call(ui, "ROUND");
    look(ui.wait(400), "round");
    look(reach(ui, "Ending", "A").wait(3000), "ending");
}

#[test]
fn each_page_of_the_built_in_game() {
    for mode in Mode::ALL {
        tour(DAWN_FIST.clone(), |game| start(game, mode), |ui, name| _ = ui.assert_screen(&format!("game-{name}")));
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
