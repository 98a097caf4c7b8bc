use super::*;
use crate::testing::{fighter, jab, picture};
use crate::{Contents, Move, Role, Sound, Ticks, check, files};

const EVERYTHING: &str = r#"version 1
# a comment
show me at left facing right
show Old Judge as judge at 60
play me Low Jab hold
queue opponent get-up loop
background temple
music gong.wav
volume 40 over 2s
fade in Old Judge 0.5s
set n = (random 3 + 1) * -2
while n < 2 and not life <= 500 or opponent == "Ken"
  say Ken "It's [red slow]{n}[/],[pause 5] "friend"[sound gong]." centre auto # a "note"
  set n = n + 1
end
choice me "Well?"
option "Yes" if opponent is "Ken"
  flash red 10
option "No"
  if n == 1
    shake
  else if n == 2
    wait me
  else
    stop
  end
end
hide box
black
wait key
"#;

fn character() -> Character {
    let mut character = fighter();
    character.pictures.set(PictureId(1), crate::Picture { file: "judge.pcx".into(), ..picture() });
    character.sounds.set(SoundId(0), Sound::new("gong.wav", Contents::from_bytes([])));
    character.moves.add(Move { name: "Low Jab".into(), ..jab() }).unwrap();
    character
}

fn with_scene(file: &str, bytes: impl AsRef<[u8]>) -> Character {
    let mut character = character();
    character.set_document(Document { file: file.into(), contents: Contents::from_bytes(bytes.as_ref()) });
    character
}

#[track_caller]
fn events(text: &str) -> Vec<Event> {
    let scene = Scene::parse(text, &character());
    assert_eq!(scene.mistakes, [], "{text}");
    scene.events
}

#[track_caller]
fn mistake(text: &str) -> Mistake {
    let mut mistakes = Scene::parse(text, &character()).mistakes;
    assert_eq!(mistakes.len(), 1, "{text}: {mistakes:?}");
    mistakes.remove(0)
}

#[test]
fn a_script_typed_on_windows_is_the_clean_one() {
    let curl = |line: &str| line.replace(" \"", " “").replace('"', "”").replace('\'', "’").replace("  ", "\t\u{a0}");
    let shout = |line: &str| {
        if line.contains("say") || line.contains('?') || line.contains("option") {
            line.into()
        } else {
            line.to_uppercase()
        }
    };
    let typed: String = EVERYTHING.lines().map(|line| curl(&shout(line)) + " \r\n\r\n").collect();
    let typed = format!("\u{feff}{}\u{1a}", typed.replace("say", "Say").replace("[red", "[RED"));
    let wide: Vec<u8> = typed.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [typed.as_bytes(), &wide, EVERYTHING.replace('\n', "\r").as_bytes()] {
        let character = with_scene("A.scn", bytes);
        assert_eq!(Scene::read(character.scene_named("a").unwrap(), &character).unwrap().events, events(EVERYTHING));
    }
}

#[test]
fn other_ways_to_write_a_line_mean_the_same() {
    for (plain, others) in [
        ("wait 30", &["wait 0.5s", "wait 0,5 seconds", "wait for 30 ticks", "wait: 30"][..]),
        ("play me Low Jab hold", &["play Block \"low jab\" hold", "play me, Low Jab, hold # now"]),
        ("say Old Man \"Hi\"", &["say \"Old Man\" \"Hi\"", "say Old Man: \"Hi\"", "say Old Man\"Hi\""]),
        ("if life == 1\nelse\nend", &["if life=1:\nelse:\nend if", "IF life is 1 THEN\nElse\nEnd"]),
        ("fade out music 30", &["fade music out", "fade out music over 0.5s"]),
        ("set x = 1", &["set X to 1", "set x=true"]),
        ("show me at 50", &["show me middle", "show me at 50%"]),
        ("background judge.pcx", &["background JUDGE", "background \"Judge.PCX\""]),
    ] {
        others.iter().for_each(|other| assert_eq!(events(other), events(plain), "{other}"));
    }
}

#[test]
fn the_closest_spelling_finds_a_picture() {
    let mut character = fighter();
    let files = ["SKY.pcx", "sky.pcx", "sea.bmp", "sea.png", "Ann’s hat.gif"];
    character.add_pictures(files.map(|file| crate::Picture { file: file.into(), ..picture() }).into()).unwrap();
    let found = ["sky.pcx", "Sky.PCX", "sky", "sea", "sea.bmp", "sea.pcx", "ann's hat", "hat"]
        .map(|name| character.picture_named(name).map_or("", |id| files[usize::from(id.0) - 1]));
    assert_eq!(found, ["sky.pcx", "SKY.pcx", "SKY.pcx", "sea.png", "sea.bmp", "sea.png", "Ann’s hat.gif", ""]);
}

#[test]
fn quotes_hashes_and_doubled_brackets_are_spoken() {
    let values = Values::new(0, ["Ann", "Bob"], |_| 7, None);
    for (line, spoken) in [
        (r#"say "He said "no"." # a "note""#, "He said \"no\"."),
        (r##"say me "I am "#1" and #2""##, "I am \"#1\" and #2"),
        (r#"say me "a \"b\" C:\""#, "a \"b\" C:\\"),
        (r#"say me "6" tall""#, "6\" tall"),
        (r#"say me "[[a]] {{b}} {me},[br]{opponent} {life}""#, "[a] {b} Ann, Bob 7"),
    ] {
        let [Event::Say(speech)] = &events(line)[..] else { panic!("{line}") };
        assert_eq!(speech.plain(&values), spoken);
    }
}

#[test]
fn a_mistake_has_its_place_and_a_suggestion() {
    for (text, line, column, hint) in [
        ("\n  sya me \"Hi\"", 2, 3, "did you mean \"say\""),
        ("delay 30", 1, 1, "write \"wait\""),
        ("Ken: Hello", 1, 1, "say me"),
        ("x = 1", 1, 1, "set score"),
        ("say me Hello", 1, 5, "say me \"Hello.\""),
        ("say me \"Hello", 1, 8, "add a \""),
        ("say me \"é [rde]x\"", 1, 12, "did you mean \"red\""),
        ("say me \"[red x\"", 1, 9, "add a ]"),
        ("say me \"Hi\" atuo", 1, 13, "did you mean \"auto\""),
        ("play me Low Jba", 1, 9, "did you mean \"Low Jab\""),
        ("play opponent Low Jab", 1, 15, "every fighter has"),
        ("sound gnog.wav", 1, 7, "did you mean \"gong.wav\""),
        ("say \"[sound boom.wav]\"", 1, 13, "fighter's folder"),
        ("show J as jugde.pcx\nhide J", 1, 11, "did you mean \"judge.pcx\""),
        ("background tempel", 1, 12, "did you mean \"temple\""),
        ("show oponent", 1, 6, "did you mean \"opponent\""),
        ("wait 0.5", 1, 6, "0.5s"),
        ("volume 101", 1, 8, "volume 50"),
        ("set score = 1\nif scroe > 1\nend", 2, 4, "did you mean \"score\""),
        ("if 1 < life < 3\nend", 1, 13, "join them with and"),
        ("if opponent == Ken\nelse\nend", 1, 16, "opponent == \"Ken\""),
        ("set x = 99999999999", 1, 9, "digits"),
        ("if life > 1\n  wait 1", 1, 1, "says end"),
        ("end", 1, 1, "write stop"),
        ("else", 1, 1, "between \"if\""),
        ("choice\nwait 1\noption \"A\"\nend", 2, 1, "option"),
        ("choice\nend", 1, 1, "option"),
        ("wait 1\nwhile life > 0\n  set x = x + 1\nend", 2, 1, "a say or a wait"),
        ("version 2", 1, 9, "newer vscc"),
        ("say me \u{fffd}Hi\u{fffd}", 1, 8, "UTF-8"),
    ] {
        let found = mistake(text);
        assert_eq!((found.line, found.column), (line, column), "{text}: {found:?}");
        assert!(found.remedy.contains(hint), "{text}: {found:?}");
    }
}

#[test]
fn a_cure_changes_only_its_own_line() {
    let text = "# é\r\n  play me Lów hold # x\r\nwait 1\r\n";
    assert_eq!(mistake(text).replaced(text, "Low Jab"), "# é\r\n  play me \"Low Jab\" hold # x\r\nwait 1\r\n");
    assert_eq!(mistake(text).commented_out(text), "# é\r\n  # play me Lów hold # x\r\nwait 1\r\n");
}

#[test]
fn a_role_plays_whatever_its_move_is_called() {
    let animation = Animation { of: Motion::Role(Role::CrouchBlock), then: Afterwards::Stand };
    assert_eq!(events("play me crouch block"), [Event::Play { actor: Actor::Me, animation, queued: false }]);
    assert_eq!(events("shake 1s"), [Event::Shake(Ticks(60))]);
}

#[test]
fn check_reports_a_scene_and_its_files_count_as_used() {
    assert_eq!(files::unused(&character()).pictures, [PictureId(1)]);
    let character = with_scene("INTRO.SCN", "background judge\n  wiat 3\nsay \"[voice gong]Hi\"");
    assert_eq!(files::unused(&character), files::Unused::default());
    let last = check::mistakes(&character).pop().unwrap().to_string();
    assert!(
        last.starts_with("INTRO.SCN, line 2, column 3: \"wiat\" is not an event; did you mean \"wait\"?"),
        "{last}"
    );
}

#[test]
fn win_quotes_are_the_fighters_own_fixed_lines() {
    let win = "say opponent \"Ow\"\nif life > 1\nsay me \"[red]I[/] am {me}\"\nelse\nsay Block \"Phew\"\nend\nsay me \"Bye, {opponent}\"";
    assert_eq!(win_quotes(&with_scene("win.scn", win)), ["I am Block", "Phew"]);
    assert_eq!(win_quotes(&with_scene("WIN.SCN", "say Ken \"Go home.\"")), ["Go home."]);
}

#[test]
fn endless_nesting_and_mistakes_are_cut_short() {
    assert!(mistake(&format!("set x = {}1", "(-".repeat(100_000))).cause.contains("too many"));
    assert_eq!(events(&["if life\n".repeat(20_000), "end\n".repeat(20_000)].concat()).len(), 20_000);
    assert_eq!(Scene::parse(&"sound nothing\n".repeat(5000), &character()).mistakes.len(), 50);
}

#[test]
fn a_mangled_script_gives_mistakes_inside_it_or_sound_jumps() {
    let scraps: Vec<&str> = EVERYTHING
        .split_inclusive([' ', '\n', '"', '['])
        .chain(["é", "“", "\r", "\u{fffd}", ":", ",", "#", "{", "\u{2003}"])
        .collect();
    let (character, mut clean) = (character(), 0);
    for seed in 0..2500 {
        let (mut dice, mut text) = (fastrand::Rng::with_seed(seed), EVERYTHING.to_owned());
        for _ in 0..dice.usize(1..5) {
            let start = text.floor_char_boundary(dice.usize(..=text.len()));
            let end = text.floor_char_boundary(start + dice.usize(..12) * dice.usize(..3));
            text.replace_range(start..end, if dice.bool() { scraps[dice.usize(..scraps.len())] } else { "" });
        }
        let scene = Scene::parse(&text, &character);
        for mistake in &scene.mistakes {
            let width = mistake.line_in(&text).chars().count();
            assert!(mistake.column + mistake.length <= width + 1 && !mistake.remedy.is_empty(), "{seed}: {mistake:?}");
            assert_eq!(mistake.commented_out(&text).len(), text.len() + 2);
            assert!(mistake.replaced(&text, "§").contains('§'));
        }
        clean += usize::from(scene.mistakes.is_empty());
        for (number, event) in scene.events.iter().enumerate().filter(|_| scene.mistakes.is_empty()) {
            match *event {
                Event::If { skip_to, .. } | Event::Choice { skip_to, .. } => assert!(skip_to > number, "{seed}"),
                Event::Jump(to) => assert!(to > number || matches!(scene.events[to], Event::If { .. }), "{seed}"),
                _ => {}
            }
        }
    }
    assert!((50..2000).contains(&clean), "{clean}");
}
