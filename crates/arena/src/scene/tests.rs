use std::sync::LazyLock;

use vscc_core::scene::{Actor, Scene};
use vscc_core::step::Facing;
use vscc_core::{Character, Percent, SoundId, Ticks};

use super::*;

static KAVI: LazyLock<Character> = LazyLock::new(vscc_sample::fighter);

#[track_caller]
fn parsed(text: &str) -> Scene {
    let scene = Scene::parse(text, &KAVI);
    assert_eq!(scene.mistakes, [], "{text}");
    scene
}

fn facts() -> Facts {
    Facts { names: ["Kavi".into(), "Ken".into()], lives: [600, 0], full_life: 1000, round: 2, seed: None }
}

fn lines(text: &str) -> Result<Vec<String>, String> {
    let mut lines = Vec::new();
    transcript(&parsed(text), &facts(), |line| lines.push(line)).map_err(|it| it.in_file("A").to_string())?;
    Ok(lines)
}

/// After its first tick.
fn playing(text: &str) -> Playback {
    let mut playback = Playback::new(parsed(text).into(), [&KAVI; 2], &facts());
    playback.step(None);
    playback
}

/// Gives the cues of those ticks.
fn wait(playback: &mut Playback, ticks: u32) -> Vec<Cue> {
    let step = |_| {
        playback.step(None);
        playback.cues.clone()
    };
    (0..ticks).flat_map(step).collect()
}

fn press(playback: &mut Playback, inputs: &[Input]) {
    inputs.iter().for_each(|&input| playback.step(Some(input)));
}

fn typed(playback: &Playback) -> &str {
    playback.line.as_ref().map_or("", |line| &line.text[..line.typed])
}

fn sound_id(file: &str) -> SoundId {
    KAVI.sounds.iter().find(|(_, sound)| sound.file == file).unwrap().0
}

fn sound(file: &str) -> Cue {
    Cue::Sound(Actor::Me, sound_id(file))
}

/// The fighter's pictures, such as "jab", in the order that they were shown.
fn pictures_shown(playback: &mut Playback) -> Vec<String> {
    let mut shown = Vec::new();
    while !playback.is_over() {
        let picture = playback.performers[0].poses().next().unwrap().frame.picture.unwrap();
        shown.push(KAVI.pictures.get(picture).unwrap().file.rsplit_once('-').unwrap().0.to_owned());
        playback.step(None);
    }
    shown.dedup();
    shown
}

#[test]
fn sums_and_tests_bind_as_at_school() {
    for (sum, value) in [
        ("1 + 2 * 3 - 4 - 1", 2),
        ("-(7 / 2) * 2 + 7 % 4", -3),
        ("1 / 0 + 1 % 0", 0),
        ("2147483647 + 1", i32::MAX),
        ("1 or 0 and 0", 1),
        ("not 1 == 2 and 3 >= 3", 1),
        ("life + round + opponent_life + full_life", 1602),
        ("opponent == \"KEN\" and me is not opponent", 1),
        ("random 6 + 1", 2),
    ] {
        assert_eq!(lines(&format!("set x = {sum}\nsay \"{{x}}\"")), Ok(vec![value.to_string()]), "{sum}");
    }
}

#[test]
fn random_follows_the_seed_and_covers_its_range() {
    let roll = |seed| {
        let mut rolled = String::new();
        let facts = Facts { seed: Some(seed), ..facts() };
        transcript(&parsed("set x = random 3\nsay \"{x}\""), &facts, |line| rolled = line).unwrap();
        rolled
    };
    assert!((0..30).all(|seed| roll(seed) == roll(seed)));
    assert_eq!((0..30).map(roll).collect::<std::collections::BTreeSet<_>>(), ["1", "2", "3"].map(String::from).into());
}

#[test]
fn a_transcript_takes_one_branch_and_first_choices() {
    let text = "if round == 1\nsay \"a\"\nelse if round == 2\nsay opponent \"b\"\nelse\nsay \"c\"\nend\n\
                choice me \"d?\"\noption \"x\" if round == 1\nsay \"e\"\noption \"y\"\nsay Ann \"f\"\noption \"z\"\nsay \"g\"\nend\n\
                say \"h\"\nstop\nsay \"i\"";
    assert_eq!(lines(text).unwrap(), ["Ken: b", "Kavi: d?", "Ann: f", "h"]);
}

#[test]
fn a_loop_that_never_waits_is_stopped_and_a_long_one_is_not() {
    let endless = "wait 1\nwhile n >= 0\n  set n = n + 1\n  set m = 0\n  while m < 3\n    set m = m + 1\n  end\nend";
    assert!(lines(endless).unwrap_err().starts_with("A, line 2, column 1: this loop never waits"));
    let mut playback = playing("while true\nwait 0\nend");
    assert!(playback.runaway().is_some() && wait(&mut playback, 1).is_empty());
    assert_eq!(lines("while n < 100000\nset n = n + 1\nend\nsay \"{n}\"").unwrap(), ["100000"]);
    assert!(lines("while true\nsay \"a\"\nsay \"b\"\nend").unwrap_err().contains("never ends"));
}

#[test]
fn a_line_is_typed_and_waits_for_a_key() {
    let playback = &mut playing("say me \"Hello there\"\nsay \"Next\" auto\nwait key");
    wait(playback, 6);
    assert_eq!((typed(playback), playback.wants_key()), ("Hell", false));
    press(playback, &[Input::Advance]);
    wait(playback, 600);
    assert_eq!((typed(playback), playback.wants_key()), ("Hello there", true));
    press(playback, &[Input::Advance]);
    wait(playback, 600);
    assert_eq!((typed(playback), playback.wants_key()), ("Next", true));
    press(playback, &[Input::Advance]);
    assert!(playback.is_over());
}

#[test]
fn speed_pauses_and_sounds_fall_within_a_line() {
    let playback =
        &mut playing("voice swish\nsay \"[instant]ab[/][pause 10][sound thud][slow voice block]cd[/][voice off]e\"");
    assert_eq!((wait(playback, 9), typed(playback)), (vec![sound("swish.wav")], "ab"));
    assert_eq!((wait(playback, 1), typed(playback)), (vec![sound("thud.wav")], "ab"));
    assert_eq!((wait(playback, 9), typed(playback)), (vec![sound("block.wav")], "abc"));
    assert_eq!((wait(playback, 9), typed(playback)), (vec![sound("block.wav")], "abcde"));
}

#[test]
fn a_delay_takes_its_ticks_and_then_the_sound_plays() {
    let playback = &mut playing("set n = 20\nwait n\nwait 10\nsound thud");
    assert_eq!((wait(playback, 29), wait(playback, 1)), (vec![], vec![sound("thud.wav")]));
}

#[test]
fn music_plays_changes_volume_and_fades() {
    let sound = sound_id("charge.wav");
    let music = |volume, over| Cue::Music { sound, volume: Percent(volume), over: Ticks(over) };
    let cues = playing("music charge\nvolume 40 over 1s\nfade in music 9\nfade out music\nmusic off").cues;
    let stop = |over| Cue::StopMusic { over: Ticks(over) };
    assert_eq!(cues, [music(100, 0), music(40, 60), music(0, 0), music(40, 9), stop(30), stop(0)]);
}

#[test]
fn play_cuts_in_and_queue_waits_its_turn() {
    let shown = |text| pictures_shown(&mut playing(text)).into_iter().filter(|it| it != "stand").collect::<Vec<_>>();
    assert_eq!(shown("play me Jab\nplay me Side Kick\nwait me"), ["side-kick"]);
    assert_eq!(shown("play me Jab\nqueue me Side Kick\nwait me"), ["jab", "side-kick"]);
}

#[test]
fn a_move_ends_by_standing_holding_or_looping() {
    assert_eq!(pictures_shown(&mut playing("play me die\nwait 200")), ["knockdown", "stand"]);
    assert_eq!(pictures_shown(&mut playing("play me die hold\nwait 200")), ["knockdown"]);
    let playback = &mut playing("show me at right\nplay me walk loop\nwait 200");
    assert_eq!(pictures_shown(playback), ["walk"]);
    let body = playback.performers[0].poses().next().unwrap().body;
    assert!(body.facing == Facing::Left && body.position.pixels().0 < -200, "{body:?}");
}

#[test]
fn a_move_sounds_and_throws_its_projectile() {
    let playback = &mut playing("play me Ember Palm\nwait 200");
    assert!(wait(playback, 30).contains(&sound("fireball.wav")));
    assert!(playback.performers[0].poses().nth(1).unwrap().body.position.pixels().0 > 40);
    wait(playback, 150);
    assert_eq!(playback.performers[0].poses().count(), 1);
}

#[test]
fn a_scene_has_as_many_projectiles_in_flight_as_the_arena() {
    let mut kavi = KAVI.clone();
    let (palm, found) = KAVI.moves.named("Ember Palm").unwrap();
    let launch = found.frames.iter().find(|frame| frame.spawn.is_some()).unwrap();
    kavi.moves.get_mut(palm).unwrap().frames = vec![vscc_core::Frame { ticks: Ticks(1), ..launch.clone() }; 40];
    let playback = &mut Playback::new(parsed("play me Ember Palm\nwait 200").into(), [&kavi; 2], &facts());
    wait(playback, 40);
    assert_eq!(playback.performers[0].poses().count(), 1 + vscc_core::rules::MAX_PROJECTILES);
}

#[test]
fn the_player_answers_a_choice_and_the_cpu_takes_the_first() {
    let text = "choice \"?\"\noption \"a\"\nsay \"A\"\noption \"b\" if false\noption \"c\"\nsay \"C\"\nend\nwait";
    for (inputs, said) in [
        (&[Input::Pick(7), Input::Advance][..], "A"),
        (&[Input::Up, Input::Advance], "C"),
        (&[Input::Down, Input::Down, Input::Advance], "A"),
        (&[Input::Pick(1)], "C"),
    ] {
        let playback = &mut playing(text);
        wait(playback, 500);
        press(playback, inputs);
        wait(playback, 5);
        assert_eq!(typed(playback), said);
    }
    let playback = &mut playing(text);
    playback.is_unattended = true;
    wait(playback, 300);
    assert_eq!((typed(playback), playback.is_over()), ("A", true));
}

#[test]
fn the_samples_scenes_play_alike_each_time_whatever_is_pressed() {
    const INPUTS: [Input; 4] = [Input::Advance, Input::Down, Input::Up, Input::Pick(1)];
    for (document, seed) in KAVI.scenes().flat_map(|document| (0..8).map(move |seed| (document, seed))) {
        let run = || {
            let (scene, facts) = (Scene::read(document, &KAVI).unwrap(), Facts { seed: Some(seed), ..facts() });
            let (mut playback, mut dice) =
                (Playback::new(scene.into(), [&KAVI; 2], &facts), fastrand::Rng::with_seed(seed));
            let step = |_| {
                playback.step(INPUTS.get(dice.usize(..40)).copied());
                (playback.cues.clone(), playback.line.clone(), playback.is_over())
            };
            (0..2000).map(step).collect::<Vec<_>>()
        };
        let ticks = run();
        assert!(ticks == run() && ticks[1999].2, "{} {seed}", document.file);
    }
}
