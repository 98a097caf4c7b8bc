//! `trace`, `render`, `balance` and `play`, run as a user runs them.

use std::time::Duration;

use serde_json::Value;
use vscc_core::{Character, Progress};
use vscc_media::{Bitmap, Key, Rgb, decode_animation};

use crate::commands::{Shell, VSCC};

/// With the sample in the directory `Ann`.
fn shell() -> Shell {
    let shell = Shell::new();
    shell.run("new Ann");
    shell
}

fn status(shell: &Shell, line: &str) -> (Option<i32>, String) {
    let output = shell.command(VSCC, line).output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_trace_has_a_row_for_each_player_and_tick_and_shows_a_hit() {
    let trace = shell().run("trace Ann --keys 5-40:R,45:A --ticks 60");
    let rows: Vec<&str> = trace.lines().collect();
    assert_eq!(rows[..3], ["tick,player,move,frame,x,y,life", "1,1,Stand,0,-69,0,1000", "1,2,Stand,0,70,0,1000"]);
    assert!(rows.len() == 121 && rows[89].starts_with("45,1,Jab,0,") && rows[120].ends_with(",968"), "{trace}");
}

#[test]
fn a_trace_can_give_player_2_to_the_cpu() {
    let shell = shell();
    let [first, again, other] =
        [1, 1, 2].map(|seed| shell.run(&format!("trace Ann --cpu expert --seed {seed} --ticks 400")));
    assert!(first == again && first != other);
    assert!(first.lines().rfind(|row| row.starts_with("400,1,")).is_some_and(|row| !row.ends_with(",1000")), "{first}");
    for wrong in ["trace Ann --cpu hard --keys2 1:A", "trace Ann --seed 3", "trace Ann --cpu best"] {
        assert_eq!(status(&shell, wrong).0, Some(2), "{wrong}");
    }
}

#[test]
fn a_vsc_and_its_directory_give_the_same_trace() {
    let shell = shell();
    shell.run("compile Ann -o ann.vsc");
    // Each two seconds he walks up, and then tries another move.
    let tries = ["A", "B", "C", "X", "Y", "Z", "D+A", "D+B", "D+C", "U+R"];
    let attempt = |(start, keys): (u32, &str)| format!("{}-{}:R,{}:{keys}", start + 1, start + 70, start + 75);
    let normals: Vec<String> = (0..).step_by(120).zip(tries).map(attempt).collect();
    let keys = format!("{},1140:C,1301-1304:D,1303-1306:R,1306:A", normals.join(","));
    let trace = |who| shell.run(&format!("trace {who} --keys {keys} --ticks 1400"));
    let from_directory = trace("Ann");
    assert!(
        [",2,Struck,", ",2,Knockdown,", ",1,Toss,", ",1,Ember Palm,"].iter().all(|row| from_directory.contains(row))
    );
    assert!(from_directory == trace("ann.vsc"));
}

#[test]
fn a_move_name_stays_one_field() {
    let (shell, mut character): (_, Character) = (Shell::new(), vscc_sample::fighter());
    let (id, _) = character.moves.named("Stand").unwrap();
    character.amend(id, |stand| stand.name = "At \"ease\", sir".into());
    vscc_project::compiled::compile(&character, &shell.path("odd.vsc"), &Progress::default()).unwrap();
    assert!(shell.run("trace odd.vsc --ticks 1").contains("\n1,1,\"At \"\"ease\"\", sir\",0,"));
}

#[test]
fn render_draws_each_frame_in_its_own_colours_and_at_its_own_pace() {
    let (shell, sample) = (shell(), vscc_sample::fighter());
    let (_, jab) = sample.moves.named("Jab").unwrap();
    shell.run("render Ann --move jab -o jab.gif");
    shell.run("render Ann --move jab -o jab.PNG");
    let (frames, strip) =
        (decode_animation(&shell.read("jab.gif")).unwrap(), Bitmap::decode(&shell.read("jab.PNG")).unwrap());
    assert_eq!((frames.len(), frames.iter().map(|frame| frame.delay).sum()), (4, Duration::from_millis(200)));
    let width = strip.width / 4;
    for ((frame, shown), cell) in jab.frames.iter().zip(&frames).zip(0..) {
        let own = sample.pictures.get(frame.picture.unwrap()).unwrap().sprite().unwrap().to_bitmap().sprite(Key::None);
        for drawn in
            [shown.bitmap.sprite(Key::None), strip.cropped(cell * width, 0, width, strip.height).sprite(Key::None)]
        {
            assert!((&drawn.pixels, &drawn.colours) == (&own.pixels, &own.colours), "frame {cell}");
        }
    }
    let colours = |options| {
        shell.run(&format!("render Ann --move jab {options} -o other.png"));
        Bitmap::decode(&shell.read("other.png")).unwrap().sprite(Key::None).colours
    };
    assert_ne!(colours("--palette 2"), colours("--palette 1"));
    assert!(colours("--boxes").contains(&Rgb::hex(0x55ffff)) && !colours("").contains(&Rgb::hex(0x55ffff)));
}

#[test]
fn balance_accounts_for_every_match_and_repeats_with_its_seed() {
    let shell = shell();
    shell.run("new Blank --blank");
    let run = |seed| shell.run(&format!("balance Ann Blank Ann --matches 6 --seed {seed} --json"));
    let report: Value = serde_json::from_str(&run(3)).unwrap();
    let wins: Vec<u64> = report["wins"].as_array().unwrap().iter().map(|wins| wins.as_u64().unwrap()).collect();
    assert_eq!((wins.len(), wins[1], wins.iter().sum::<u64>() + report["draws"].as_u64().unwrap()), (3, 0, 6));
    assert!(run(3) == run(3) && run(3) != run(4));
    assert!(shell.run("balance Ann --matches 2 --level easy").contains("Dawn Fist"));
}

#[test]
fn wrong_calls_and_refusals_name_their_cause() {
    let shell = shell();
    for (line, code, cause) in [
        ("trace Ann --keys 5:Q", 2, "5:Q"),
        ("trace Nobody", 1, "Nobody"),
        ("render Ann --move Hadouken -o out.gif", 1, "Side Kick"),
        ("render Ann --move Jab -o out.jpg", 2, ".gif"),
        ("render Ann --move Jab --palette 9 -o out.gif", 2, "9"),
        ("render Ann --move Jab -o nowhere/out.gif", 1, "out.gif"),
        ("balance Ann --matches 0", 2, "--matches"),
        ("play Ann Ann Ann Ann Ann Ann Ann Ann Ann", 2, "Ann"),
        ("play Ann Nobody", 1, "Nobody"),
    ] {
        let (status, complaint) = status(&shell, line);
        assert!(status == Some(code) && complaint.contains(cause), "{line}: {status:?} {complaint}");
    }
    std::fs::remove_file(shell.path("Ann/jab-2.png")).unwrap();
    for (line, code) in [("render Ann --move Jab -o out.gif", 1), ("trace Ann", 0)] {
        let (status, complaint) = status(&shell, line);
        assert!(status == Some(code) && complaint.contains("jab-2.png"), "{line}: {complaint}");
    }
    assert!(!shell.path("out.gif").exists());
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Xvfb"]
fn play_opens_a_match_that_answers_to_the_keyboard() {
    use vscc_widgets::{Size, point};

    use crate::xvfb::{Desktop, wait_for};

    const GOLD: u32 = 0xf0c030;
    let (shell, desktop) = (shell(), Desktop::new(Size::new(800, 600)));
    let mut command = shell.command(VSCC, "play Ann --people 2 --mode 640x480 --scale 1");
    let mut play = desktop.start(command.env("XDG_CONFIG_HOME", shell.path("settings")));
    let second_life_is_full = || desktop.pixel(point(583, 18)) == GOLD;
    wait_for("the life bar", || second_life_is_full().then_some(()));
    desktop.point_at(point(320, 240), Size::new(640, 480));
    desktop.xdotool("keydown d");
    wait_for("a hit", || {
        desktop.xdotool("key g sleep 1");
        (!second_life_is_full()).then_some(())
    });
    desktop.xdotool("keyup d key ctrl+q");
    assert!(play.succeeds());
}
