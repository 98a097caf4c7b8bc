//! Japanese, Chinese, Korean and Cyrillic, in fields, lists and scenes.

use vscc::App;
use vscc_core::{Contents, Document};
use vscc_player::{ScenePlayer, SceneScreen, SceneSetup};
use vscc_widgets::{Mode, clipboard};

use crate::harness::Harness;

#[test]
fn names_are_typed_pasted_listed_and_found_as_written() {
    let mut ui = Harness::on_sample(Mode::Small);
    for (old, new) in [("Jab", "弱パンチ"), ("Straight", "百裂脚 降龙十八掌"), ("Sweep", "Подсечка Щ Ёж")]
    {
        assert_eq!(ui.go_to(old, 0).keys("R").type_text(&format!("{new}\n")).value("Move name"), new);
    }
    clipboard::receive("옆차기 봉황각!");
    assert_eq!(ui.go_to("Side Kick", 0).keys("R Ctrl+V Backspace Enter").value("Move name"), "옆차기 봉황각");
    assert_eq!(ui.keys("Ctrl+F").type_text("подсеч\n").value("Move name"), "Подсечка Щ Ёж");
    ui.go_to("옆차기 봉황각", 0).click("Move name").assert_screen("scripts");
}

#[test]
fn a_scene_wraps_a_line_that_has_no_spaces() {
    let text = "say 豪鬼 \"我こそ、拳を極めし者。「うぬらの無力さ」、その体で知れい！一瞬千撃、天魔豪斬空。\
        天下武功，唯快不破。 악은 용서하지 않는다! Съешь же ещё этих мягких французских булок, да выпей чаю.\"";
    let kavi = vscc_sample::fighter();
    let document = Document { file: "A.SCN".into(), contents: Contents::from_bytes(text.as_bytes()) };
    let mut cx = vscc::launch::context(Mode::Small, kavi.clone()).unwrap();
    let player = ScenePlayer::new(&document, &SceneSetup::outside_match(&kavi, &kavi)).unwrap();
    let theatre = SceneScreen::new([player], &mut cx);
    Harness::of(App::new(cx, theatre)).wait(5000).assert_screen("scripts-scene");
}
