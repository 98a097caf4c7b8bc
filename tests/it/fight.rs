//! The Test screen, a match, and the balance dialog.

use vscc::files::{Home, Settings};
use vscc::{App, launch};
use vscc_arena::Level;
use vscc_core::{Character, Damage, Percent, Progress};
use vscc_desktop::window::Program;
use vscc_player::{Lineup, Match, Player};
use vscc_view::{Mixer, Sound};
use vscc_widgets::{Event, Key, KeyCaps, Mode};

use crate::harness::Harness;

pub fn testing(mode: Mode, move_name: &str) -> Harness {
    let mut ui = Harness::on_sample(mode);
    ui.go_to(move_name, 0).keys("F8");
    ui
}

pub fn hold(ui: &mut Harness, keys: &str, millis: u32) {
    let keys: Vec<Key> = keys.split(' ').map(|key| key.parse().unwrap()).collect();
    ui.send(keys.iter().map(|&key| Event::key_down(key))).wait(millis).send(keys.into_iter().map(Event::KeyUp));
}

pub fn playing(mode: Mode, count: usize, change: impl FnOnce(&mut Lineup)) -> Harness {
    let sample = vscc_sample::fighter();
    let mut lineup = Lineup { seed: 1, scenes: false, ..Lineup::of(&vec![sample.clone(); count]) };
    change(&mut lineup);
    let cx = launch::context(mode, sample).unwrap();
    let screen = Match::new(lineup, &cx);
    Harness::of(App::new(cx, screen))
}

#[track_caller]
pub fn wait_for_call(ui: &mut Harness, call: &str) {
    assert!((0..2000).any(|_| ui.wait(200).value("Stage").contains(call)), "no {call}: {}", ui.value("Stage"));
}

#[test]
fn test_performs_the_unsaved_move_and_measures_it() {
    for mode in Mode::ALL {
        let mut ui = Harness::on_sample(mode);
        ui.app.run(|cx| cx.edit_move("Damage", |kick, _| kick.damage = Damage::Pinned(123)));
        ui.click("Test").wait(340).assert_screen("test").wait(1000).assert_tidy();
        let shown = ["Move", "Start-up", "Damage", "Advantage"].map(|name| ui.value(name));
        assert_eq!(shown, ["Side Kick", "start-up 7", "damage 123", "on hit +2"]);
        assert!(ui.value("Stage").ends_with("life 877"));
    }
}

#[test]
fn then_the_keys_are_yours() {
    let mut ui = testing(Mode::Large, "Jab");
    assert!(ui.wait(1000).help_line().starts_with("Arrows move. Keys A S D"));
    hold(&mut ui, "Right", 500);
    ui.keys("A").wait(80);
    for keys in ["Down", "Down Right", "Right A"] {
        hold(&mut ui, keys, 40);
    }
    assert_eq!(ui.wait(500).value("Move"), "Ember Palm");
    assert!(ui.value("Combo").starts_with("combo 2"), "the jab was cancelled into it");
}

#[test]
fn a_miss_shows_no_combo() {
    let mut ui = testing(Mode::Large, "Side Kick");
    assert!(ui.wait(1500).value("Combo").starts_with("combo 1"));
    hold(&mut ui, "Left", 1000);
    ui.keys("A").wait(500);
    assert_eq!(["Move", "Damage", "Combo"].map(|name| ui.value(name)), ["Jab", "damage 0", "combo 0 for 0"]);
}

#[test]
fn the_dummy_blocks_when_told_and_reset_shows_the_move_again() {
    let mut ui = testing(Mode::Small, "Side Kick");
    ui.wait(1500).choose("Dummy", "Block").keys("F8").wait(1500);
    assert_eq!([ui.value("Damage"), ui.value("Advantage")], ["damage 0", "on block -2"]);
    let before = ui.value("Stage");
    hold(&mut ui, "Left", 100);
    assert!(ui.value("Stage") != before && ui.value("Dummy") == "Block", "the arrows still walk");
    assert_eq!(ui.keys("Esc F8").value("Dummy"), "Block", "it is remembered for the next test");
}

#[test]
fn esc_goes_to_the_frame_that_was_paused_on() {
    let mut ui = testing(Mode::Large, "Side Kick");
    ui.wait(340).keys("Space").wait(500);
    assert_eq!(ui.value("Move"), "Side Kick 3");
    assert_eq!(ui.keys(", , ,").value("Move"), "Side Kick 2");
    assert_eq!(ui.click("Step on").click("Step on").value("Move"), "Side Kick 3");
    ui.keys("Esc");
    assert_eq!((&*ui.current_move().name, ui.cx().draft.spot().frame), ("Side Kick", 2));

    ui.go_to("Jab", 1).keys("F8").wait(2000).keys("Esc");
    assert_eq!((&*ui.current_move().name, ui.cx().draft.spot().frame), ("Jab", 1), "without a pause it stays put");
}

#[test]
fn slow_motion_is_a_quarter_of_the_speed() {
    let walked = |keys: &str, millis| {
        let mut ui = testing(Mode::Large, "Stand");
        hold(ui.keys(keys), "Left", millis);
        ui.value("Stage")
    };
    assert_eq!(walked("F6", 2000), walked("", 500));
    assert_ne!(walked("F6", 500), walked("", 500));
}

#[test]
fn a_hit_reaches_the_speaker() {
    let mut ui = testing(Mode::Large, "Jab");
    let hit = ui.current_move().hit_of(1).hit_sound.unwrap();
    let audio = ui.character().sounds.get(hit).unwrap().audio().unwrap();
    while ui.value("Damage") == "damage 0" {
        assert!(!ui.sounds().contains(&Sound::Play(audio.clone())));
        ui.keys(".");
    }
    let mut mixer = Mixer::new(audio.rate);
    ui.sounds().into_iter().for_each(|sound| mixer.take(sound));
    let recorded = audio.samples.iter().map(|&sample| f32::from(sample) / 32768.0);
    let pairs: Vec<(f32, f32)> = recorded.map(|sample| (sample, mixer.next_frame()[0])).collect();
    let sum = |of: fn(&(f32, f32)) -> f32| pairs.iter().map(of).sum::<f32>();
    let likeness = sum(|(a, b)| a * b) / (sum(|(a, _)| a * a) * sum(|(_, b)| b * b)).sqrt();
    assert!(likeness > 0.95, "{likeness}");
}

#[test]
fn a_hit_with_no_sound_of_its_own_is_heard_too() {
    let mut ui = Harness::new(vscc_sample::fighter(), Mode::Large);
    ui.app.run(|cx| {
        cx.draft.go_to(cx.character().moves.named("Jab").unwrap().0, 0);
        cx.edit_move("Mute", |jab, _| jab.set_hit(1, Default::default()));
    });
    ui.keys("F8");
    let common = Sound::Play(vscc_sample::Noise::LightHit.audio().into());
    while ui.value("Damage") == "damage 0" {
        assert!(!ui.sounds().contains(&common));
        ui.wait(17);
    }
    assert!(ui.sounds().contains(&common));
}

#[test]
fn a_blank_or_oddly_sized_character_can_be_tested() {
    let scaled = |percent| Character { art_scale: Percent(percent), ..vscc_sample::fighter() };
    for character in [Character::new(""), Character::blank("Nobody"), scaled(1), scaled(u16::MAX)] {
        let mut ui = Harness::new(character.clone(), Mode::Small);
        hold(ui.keys("F8"), "Right Up", 300);
        ui.app.paint();
        assert!(!ui.value("Stage").split(';').next().unwrap().contains(",0 "), "it jumped");
        let mut ui = playing(Mode::Small, 2, |lineup| lineup.entrants[1].character = character);
        wait_for_call(&mut ui, "FIGHT");
        assert!(ui.wait(1000).app.paint());
    }
}

#[test]
fn changed_keys_work_at_once_and_are_kept() {
    let home = tempfile::tempdir().unwrap();
    let open = || Harness::of(launch::editor_app(None, Some(Mode::Small), Some(Home::inside(home.path()))).unwrap());
    let mut ui = open();
    ui.keys("F8").click("Keys").assert_tidy().click("Alone A").keys("Space");
    assert!(ui.help_line().contains("has a job already"));
    ui.click("Alone A").keys("Pause");
    assert!(ui.help_line().contains("Pause has a job already"));
    ui.click("Alone A").keys("Enter").click("Alone C").keys("S");
    assert_eq!(ui.click("Close").wait(2000).keys("Enter").wait(100).value("Move"), "Jab");
    assert_ne!(Settings::load(home.path()).unwrap().keys, Default::default());
    assert!(open().keys("F8").help_line().contains("Enter D S Z X C"), "B took the key that C gave up");
}

#[test]
fn fight_keys_go_by_position_and_are_shown_by_the_users_letters() {
    let mut french = KeyCaps::default();
    french.0.swap(12, 24);
    french.0.swap(13, 37);
    let tap = |letter, position| {
        let (chord, position) = (Key::Char(letter).into(), Key::Char(position));
        [Event::KeyDown { chord, position, repeat: false }, Event::KeyUp(position)]
    };
    let mut ui = testing(Mode::Large, "Side Kick");
    ui.app.set_key_caps(french);
    assert!(ui.wait(2000).help_line().contains("Keys Q S D W X C"), "{}", ui.help_line());
    assert_eq!(ui.send(tap('q', 'a')).wait(100).value("Move"), "Jab");
    ui.click("Keys").click("Alone A").send(tap('z', 'w')).click("Close");
    assert!(ui.wait(1000).help_line().contains("Keys Z S D W X C"), "{}", ui.help_line());
}

#[test]
fn two_people_share_the_keyboard() {
    let mut ui = playing(Mode::Large, 2, |lineup| lineup.entrants[1].player = Player::Keyboard);
    wait_for_call(&mut ui, "FIGHT");
    hold(&mut ui, "D Left", 600);
    assert_eq!(ui.keys("F J").wait(1000).value("Stage"), "; life 968 968");
}

#[test]
fn a_match_is_played_to_its_end_and_can_be_played_again() {
    for mode in Mode::ALL {
        let mut ui = playing(mode, 2, |lineup| lineup.entrants[1].player = Player::Cpu(Level::Expert));
        for call in ["ROUND 1", "FIGHT", "K.O.", "PLAYER 2 WINS", "ROUND 2", "PLAYER 2 WINS"] {
            wait_for_call(&mut ui, call);
        }
        assert!(ui.sounds().len() > 20);
        ui.wait(2000).assert_tidy().keys("Enter");
        assert_eq!(ui.value("Stage"), "; life 1000 1000");
        let paused = ui.wait(6000).keys("Esc").assert_tidy().value("Stage");
        assert_eq!(ui.wait(5000).value("Stage"), paused);
        assert!(ui.click("Leave").app.is_finished());
    }
}

#[test]
fn eight_fight_on_the_rooftops_until_one_is_left() {
    for mode in Mode::ALL {
        let mut ui = playing(mode, 8, |lineup| {
            lineup.entrants[0].player = Player::Cpu(Level::Hard);
            lineup.settings.seconds = None;
        });
        ui.wait(9000).assert_screen("match-of-eight");
        wait_for_call(&mut ui, "K.O.");
        assert_eq!(ui.value("Stage").split(' ').filter(|life| *life == "0").count(), 7);
    }
}

#[test]
fn the_set_up_dialog_starts_a_match_of_its_fighters() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("GUEST.VSC");
    let guest = Character { name: "Guest".into(), life: 700, ..vscc_sample::fighter() };
    vscc_project::compiled::compile(&guest, &file, &Progress::default()).unwrap();
    for mode in Mode::ALL {
        let mut ui = Harness::on_sample(mode);
        ui.choose("Tools", "Play a match").choose("Fighter 2", "Open another…");
        ui.fill("Name", file.to_str().unwrap()).keys("Enter");
        (0..6).for_each(|_| _ = ui.click("Add fighter"));
        assert!(!ui.assert_tidy().control("Add fighter").enabled);
        ui.choose("Player 2", "Keyboard").choose("Player 3", "Keyboard");
        assert_eq!((ui.value("Player 3"), ui.help_line().contains("room for two")), ("CPU Normal".into(), true));
        ui.click("Palette 1/+");
        assert_eq!([ui.value("Palette 1"), ui.value("Palette 2")], ["2", "1"]);
        ui.click("Remove 8").click("Remove 7").click("Remove 6").click("Remove 5").choose("Fighter 4", "Kavi (sample)");
        assert_eq!(ui.click("Fight").value("Stage"), "; life 1000 700 700 1000");
        assert!(ui.keys("Esc").click("Leave").has("Test"));
    }
}

#[test]
fn balance_runs_behind_the_dialog_and_shows_a_stronger_move_as_more_wins() {
    for mode in Mode::ALL {
        let mut ui = Harness::on_sample(mode);
        ui.app.run(|cx| cx.edit_move("Damage", |kick, _| kick.damage = Damage::Pinned(900)));
        // Sent without waiting for the thousand matches that it starts with.
        let item = ui.click("Tools").at("Balance");
        Event::click(item).into_iter().for_each(|event| ui.app.event(event));
        assert!(ui.has("Progress"));
        let field = Event::click(ui.at("Matches"));
        let typed = [field, Event::tap("Ctrl+A".parse::<vscc_widgets::Chord>().unwrap()), Event::typing("30\n")];
        ui.send(typed.concat()).assert_tidy();
        assert!(ui.value("Verdict").starts_with("Stronger"), "{}", ui.value("Win rates"));
        assert!(ui.value("Moves").starts_with("Side Kick"));
        let moves = ui.go_to("Jab", 0).control("Moves").area;
        ui.send(Event::double_click(moves.origin().offset(20, 16)));
        assert_eq!(ui.current_move().name, "Side Kick");
    }
}
