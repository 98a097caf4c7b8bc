use super::*;
use crate::text::{self, Text};

pub fn read(texts: &[String; 4]) -> Result<Character, Vec<Problem>> {
    let texts = TextKind::ALL.map(|part| Text { file: part.extension(), text: &texts[part as usize] });
    text::read(texts, "Unnamed", |_| Contents::default()).map(|(_, meant)| meant)
}

pub fn written(character: &Character) -> [String; 4] {
    TextKind::ALL.map(|part| text::write(part, character))
}

/// The problem that comes of typing `typed` in place of `was`, which must be reported on that line.
fn mistake(part: TextKind, was: &str, typed: &str) -> String {
    let mut texts = written(&complete());
    let text = &mut texts[part as usize];
    let line = text[..text.find(was).expect(was)].matches('\n').count() + 1;
    *text = text.replacen(was, typed, 1);
    let problems = read(&texts).expect_err(typed);
    assert_eq!((files_of(&problems), problems[0].site), (vec![part.extension()], Site::Line(line)), "{}", problems[0]);
    problems[0].to_string()
}

#[test]
fn the_four_files_hold_the_whole_model() {
    assert_eq!(Bench::new().on_disk(), essence(&complete()));
}

#[test]
fn defaults_are_left_out() {
    let texts = written(&Character::blank("Ann"));
    assert_eq!(texts[TextKind::Nam as usize], "version = 3\nname = \"Ann\"\n\n[moves]\n");
    assert!(
        texts[TextKind::Mvs as usize]
            .starts_with("version = 3\n\n[[move]]\nid = 0\nrole = \"intro\"\nframes = [\n  {},\n]\n")
    );
}

#[test]
fn one_edit_changes_one_line() {
    let edits: [fn(&mut Character); 7] = [
        |it| it.life += 1,
        |it| it.amend(MoveId(30), |kick| kick.name.push('!')),
        |it| it.amend(MoveId(30), |kick| kick.frames[2].boxes[0].right += 1),
        |it| it.amend(MoveId(1), |struck| struck.frames.push(plain(9))),
        |it| it.pictures.get_mut(PictureId(1)).unwrap().origin.x += 1,
        |it| drop(it.pictures.remove(PictureId(4))),
        |it| _ = Arc::make_mut(&mut it.palettes)[0].swaps.insert(Rgb(9, 9, 9), Rgb(8, 8, 8)),
    ];
    for edit in edits {
        let mut edited = complete();
        edit(&mut edited);
        let [before, after] =
            [complete(), edited].map(|it| written(&it).concat().lines().map(String::from).collect::<Vec<_>>());
        let same_start = before.iter().zip(&after).take_while(|(a, b)| a == b).count();
        let same_end =
            before[same_start..].iter().rev().zip(after[same_start..].iter().rev()).take_while(|(a, b)| a == b);
        assert_eq!(before.len().max(after.len()) - same_start - same_end.count(), 1);
    }
}

#[test]
fn a_mistyped_key_is_reported_on_its_line_with_the_likely_one() {
    assert!(
        mistake(TextKind::Mvs, "ticks = 7", "tiks = 7")
            .ends_with("\"tiks\" is not a key here; did you mean \"ticks\"?")
    );
    assert!(mistake(TextKind::Mvs, "knocks_down", "knockdown").contains("knocks_down"));
    assert!(mistake(TextKind::Gfx, "origin", "Origin").contains("did you mean \"origin\"?"));
    assert!(mistake(TextKind::Nam, "life", "health").contains("life"));
    mistake(TextKind::Sfx, "[sounds]", "[sound]");
}

#[test]
fn a_wrong_value_is_reported_on_its_line() {
    assert!(mistake(TextKind::Mvs, "ticks = 7", "ticks = 0").contains("from 1 to 65535"));
    assert!(mistake(TextKind::Mvs, "picture = 1,", "picture = -1,").contains("a whole number from 0 to 65535"));
    assert!(mistake(TextKind::Mvs, "\"heavy\"", "\"hevy\"").contains("did you mean \"heavy\"?"));
    assert!(mistake(TextKind::Mvs, "[[9, 20, 40, 30]]", "[[9, 20, 40, 30, 1]]").contains("4 numbers are needed"));
    assert!(mistake(TextKind::Mvs, "next = 5", "next = 99").contains("no move has the id 99"));
    assert!(mistake(TextKind::Mvs, "last = 1", "last = 3").contains("within the move's 3 frames"));
    assert!(mistake(TextKind::Mvs, "id = 21", "id = 20").contains("another move"));
    for (was, typed) in [
        ("move = 20", "move = 22"),
        ("\"236B\"", "\"236P\""),
        ("opacity = 50", "opacity = 101"),
        ("blocks = ", "grabs = [], blocks = "),
        ("times = 3", "times = 3, repeat = \"while-held\""),
        ("adjustment = -12", "adjustment = -12 oops"),
    ] {
        mistake(TextKind::Mvs, was, typed);
    }
    for (was, typed) in
        [("\"#ff00ff\"", "\"pink\""), ("[palette.2]", "[palette.1]"), ("4 = {", "04 = {"), ("4 = {", "3 = {")]
    {
        mistake(TextKind::Gfx, was, typed);
    }
    mistake(TextKind::Nam, "gravity = 0.39453125", "gravity = nan");
    mistake(TextKind::Nam, "30 = ", "31 = ");
}

#[test]
fn another_encoding_and_look_alike_symbols_are_named_as_the_cause() {
    assert!(mistake(TextKind::Nam, "life = ", "life\u{a0}= ").contains("no-break space"));
    assert!(mistake(TextKind::Mvs, "\"super\"", "\u{201c}super\u{201d}").contains("curly quote"));
    let bench = Bench::new();
    bench.write("Fighter.NAM", b"version = 3\nname = \"Zo\xeb\"");
    assert!(load(&bench.path).unwrap_err().to_string().starts_with("Fighter.NAM, line 2: this is not UTF-8"));
}

#[test]
fn no_file_name_leads_outside_the_directory() {
    for name in ["../x.pcx", "/tmp/x.pcx", "sub/x.pcx", r"..\\x.pcx", ".trash", "Fighter.MVS", ""] {
        assert!(mistake(TextKind::Gfx, "stand.pcx", name).contains("plain name"));
        mistake(TextKind::Sfx, "hit.wav", name);
    }
}

#[test]
fn a_newer_version_is_refused_as_such_whatever_else_it_holds() {
    for part in TextKind::ALL {
        assert!(mistake(part, "version = 3", "version = 4\nnovelty = true").contains("a newer vscc"));
        assert!(mistake(part, "version = 3", "").contains("no format version"));
    }
}

#[test]
fn files_as_people_type_and_save_them_read_the_same() {
    let bench = Bench::new();
    for part in TextKind::ALL {
        let name = format!("Fighter.{}", part.extension());
        let typed = bench.text(&name).replace("[9, 20, 40, 30]", "[40, 30, 9, 20]").replace("\"heavy\"", "'Heavy'");
        fs::remove_file(bench.path.join(&name)).unwrap();
        bench.write(&name.to_lowercase(), format!("\u{feff}# mine\r\n\r\n{}", typed.replace('\n', "  \r\n")));
    }
    assert_eq!(bench.on_disk(), essence(&complete()));
}

#[test]
fn a_long_file_is_read_in_pieces_with_the_same_result_and_the_right_line() {
    let mut character = Character::new("Long");
    for frames in [3, 4000, 2, 0, 900].into_iter().chain([10; 100]) {
        let frames = (0..frames).map(|number| plain(number + 1)).collect();
        character
            .moves
            .add(Move {
                frames,
                on_hit: Some(MoveId(104)),
                rank: Rank::Super,
                ..Move::new("Jab", Trigger::Player(vec![Input::button(Buttons::A)]))
            })
            .unwrap();
    }
    let texts = written(&character);
    assert_eq!(read(&texts), Ok(character));
    for was in ["ticks = 3999,", "id = 99\n", "ticks = 2000,"] {
        let mut texts = texts.clone();
        let moves = &mut texts[TextKind::Mvs as usize];
        let line = moves[..moves.find(was).unwrap()].matches('\n').count() + 1;
        *moves = moves.replacen(was, &format!("x{was}"), 1);
        assert_eq!(read(&texts).unwrap_err()[0].site, Site::Line(line));
    }
}

#[test]
fn too_many_slots_moves_or_frames_are_refused_by_name() {
    let refusal = |part: TextKind, body: String| {
        let mut texts = written(&Character::new("Big"));
        texts[part as usize] += &body;
        read(&texts).unwrap_err()[0].to_string()
    };
    assert!(refusal(TextKind::Gfx, "65535 = { file = \"a.png\" }".into()).contains("65535 pictures"));
    assert!(refusal(TextKind::Sfx, "1 = {}\n".repeat(65_536)).contains("65535 sounds"));
    assert!(refusal(TextKind::Mvs, "[[move]]\n".repeat(65_536)).contains("65535 moves"));
    assert!(refusal(TextKind::Mvs, "{},\n".repeat(1_000_001)).contains("1000000 frames"));
}

#[test]
fn save_never_writes_what_cannot_be_opened() {
    let mut bench = Bench::new();
    bench.character.life = 0;
    bench.character.amend(MoveId(30), |kick| {
        (kick.next, kick.frames[0].ticks, kick.frames[0].speed_change.x) =
            (Some(MoveId(99)), Ticks(0), Speed(i32::MIN));
        kick.frames.truncate(1);
    });
    bench.save().unwrap();
    let kick = load(&bench.path).unwrap().moves.get(MoveId(30)).unwrap().clone();
    assert_eq!((kick.next, kick.looping, kick.frames[0].ticks), (None, None, Ticks(1)));
}
