//! The .def and what it names: sloppy ones convert, and hostile ones reach nothing.

use vscc_core::{Character, Percent, Point, Rect, Role, Speed, Ticks, rules};
use vscc_mugen::{Kind, definition_among};

use super::fixture::*;

#[test]
fn paths_may_have_backslashes_the_wrong_case_or_start_at_the_games_folder() {
    let fixture = Fixture::plain();
    std::fs::create_dir(fixture.path("Sub")).unwrap();
    std::fs::rename(fixture.path("box.sff"), fixture.path("Sub/a.sff")).unwrap();
    fixture.replace("box.def", "box.sff", r"sub\A.SFF").replace("box.def", "box.air", "\"chars/box/BOX.AIR\" ; moved");
    let (character, report) = fixture.convert();
    assert_eq!(move_list(&character), ["5X 30"]);
    assert!(places(&report, Kind::File).is_empty(), "an absent common1.cns is no fault");
}

#[test]
fn names_are_read_in_the_encodings_of_their_day() {
    let encodings = [
        (encoding_rs::SHIFT_JIS, "かんふー男"),
        (encoding_rs::WINDOWS_1252, "Pokémon Señor"),
        (encoding_rs::UTF_8, "É; 男"),
    ];
    for (encoding, name) in encodings {
        let fixture = Fixture::plain();
        fixture.write("box.def", encoding.encode(&DEF.replace("Box", name)).0);
        assert_eq!(fixture.convert().0.name, name);
    }
}

#[test]
fn text_as_people_save_it_converts_like_the_clean_file() {
    let clean = Fixture::plain().convert().0;
    let changes: [fn(String) -> String; 5] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")),
        |text| text.replace('\n', "\r"),
        |text| text.replace('\n', " \t\n\t").replace('[', "[ ").replace(']', " ]"),
        |text| text.replace(" = ", "=") + "\x1a",
        |text| text.replace("trigger", "TRIGGER").replace("Statedef", "StateDef").replace("Clsn", "clsn"),
    ];
    for (index, change) in changes.into_iter().enumerate() {
        let fixture = Fixture::plain();
        for name in ["box.def", "box.air", "box.cmd", "box.cns"] {
            fixture.write(name, change(fixture.read(name)));
        }
        assert_eq!(fixture.convert().0.moves, clean.moves, "change {index}");
    }
}

#[test]
fn missing_state_and_sound_files_are_reported_and_the_actions_get_the_customary_inputs() {
    let fixture = Fixture::plain();
    ["box.cns", "box.snd"].into_iter().for_each(|name| std::fs::remove_file(fixture.path(name)).unwrap());
    let (character, report) = fixture.convert();
    assert_eq!(places(&report, Kind::File), ["box.def:6", "box.def:7", "box.def:11"]);
    let (_, punch) = character.moves.named("Punch").unwrap();
    assert!(punch.frames[1].strikes() && punch.flags[0].starts_with("5X is a guess from its number"), "{punch:?}");
}

#[test]
fn without_sprites_nothing_changes_and_the_message_names_the_line() {
    let fixture = Fixture::plain();
    std::fs::remove_file(fixture.path("box.sff")).unwrap();
    let mut character = Character::blank("Mine");
    let message = fixture.convert_into(&mut character).unwrap_err().to_string();
    assert!(message.contains("box.def, line 9: box.sff") && message.ends_with("beside the .def"), "{message}");
    assert_eq!(character, Character::blank("Mine"));
}

#[test]
fn a_def_cannot_pull_in_files_from_outside_its_folder_or_files_of_other_kinds() {
    let fixture = Fixture::plain();
    let private = fixture.0.path().join("private.act");
    fixture.write("../private.act", act(3)).write("../private.snd", snd(&[((1, 1), wav(7))]));
    fixture.write("diary.txt", "[dear diary]\nsecret = 1\nmy secret\n".repeat(40));
    fixture.write("box.sff", sff_1(&[((0, 0), &[1; 8], Some(9))]));
    let mut lines = format!("pal1 = ../private.act\npal2 = {}\npal3 = diary.txt\nst1 = diary.txt\n", private.display());
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&private, fixture.path("link.act")).unwrap();
        std::os::unix::fs::symlink(fixture.0.path(), fixture.path("up")).unwrap();
        lines += "pal4 = link.act\npal5 = up/private.act\n";
    }
    fixture.write("box.def", DEF.replace("box.snd", r"..\private.snd") + &lines);
    let (character, report) = fixture.convert();
    assert!(report.summary[0].contains("0 sounds, 0 palettes"), "{report}");
    assert_eq!(places(&report, Kind::File).len(), if cfg!(unix) { 6 } else { 4 });
    // A folder of its own is kept whole, and the .def itself names the path.
    let kept: Vec<String> = super::patched::files(&character).into_keys().collect();
    assert_eq!(kept, ["box.air", "box.cmd", "box.cns", "box.def", "box.sff", "box.snd", "diary.txt"]);
    for (file, contents) in character.files().filter(|(file, _)| !vscc_core::names::is_original(file)) {
        let text = String::from_utf8_lossy(&contents.bytes().unwrap()).into_owned();
        assert!(vscc_core::names::is_plain(file) && !text.contains("secret") && !text.contains("dear"), "{file}");
        assert!(!text.contains(fixture.0.path().to_str().unwrap()), "{file}");
    }

    let (shared, mut character) = (fixture.0.path().join("Downloads"), Character::blank(""));
    std::fs::rename(fixture.path(""), &shared).unwrap();
    let def = shared.join("box.def");
    vscc_mugen::convert(&mut character, &def, Default::default(), Default::default(), &Default::default()).unwrap();
    let kept: Vec<String> = super::patched::files(&character).into_keys().collect();
    assert_eq!(kept, ["box.air", "box.cmd", "box.cns", "box.def", "box.sff"]);
}

#[test]
fn a_folder_stands_for_the_one_character_in_it() {
    let fixture = Fixture::plain();
    fixture.write("intro.def", "[SceneDef]\nspr = intro.sff\n").write("other.def", DEF);
    for folder in [fixture.path(""), fixture.0.path().to_owned()] {
        assert_eq!(definition_among(&[folder]), Ok(Some(fixture.path("box.def"))));
    }
    std::fs::rename(fixture.path("box.def"), fixture.path("third.def")).unwrap();
    assert!(definition_among(&[fixture.path("")]).unwrap_err().cause.contains("other.def, third.def"));
    assert_eq!(definition_among(&[fixture.path("box.air")]), Ok(None));
}

#[test]
fn elements_are_mapped_to_our_axes_and_opacity() {
    let fixture = Fixture::plain();
    let action = "[Begin Action 7]\n[Begin Action 8]\nClsn2: 1\nClsn1[5] = 4,0,-3,-9\n0,1, 2,-3, 6, H, AS64D192\n0,0,,,0\n-1,0,0,0,2,,A\n";
    let (character, _) = fixture.write("box.air", format!("{AIR}{action}")).convert();
    let frames = &character.moves.named("Action 7").unwrap().1.frames;
    assert_eq!(frames, &character.moves.named("Action 8").unwrap().1.frames);
    assert_eq!(
        (frames[0].offset, frames[0].ticks, frames[0].flip, frames[0].opacity),
        (Point::new(2, 3), Ticks(6), true, Percent(25))
    );
    assert_eq!(frames[0].targets, [Rect::new(-3, -1, 5, 9)]);
    assert_eq!(
        (frames.len(), frames[1].picture, frames[1].targets.len(), frames[1].blend),
        (2, None, 0, vscc_core::Blend::Add)
    );
}

#[test]
fn speeds_come_from_the_constants_in_pixels_of_the_art() {
    let constants = "[Data]\nlife = 900\n[Size]\nxscale = .5\nyscale = .5\n[Velocity]\nwalk.fwd = 6\nwalk.back = -4\n\
                     jump.neu = 0,-16\njump.fwd = 5\n[Movement]\nyaccel = 1\n";
    let fixture = Fixture::new("", constants);
    let gaits = [20, 21, 40, 41].map(|number| format!("[Begin Action {number}]\n0,0,0,0,4\n0,1,0,0,1\n")).concat();
    fixture.write("box.air", format!("{AIR}{gaits}")).replace("box.def", "[Files]", "localcoord = 640,480\n[Files]");
    let (character, _) = fixture.convert();
    let gait = rules::Gait::of(&character);
    assert_eq!(
        [gait.walk, gait.back, gait.jump.x, gait.jump.y, character.gravity],
        [12, 8, 10, 32, 2].map(Speed::pixels)
    );
    assert_eq!((gait.squat, character.art_scale, character.life), (Ticks(5), Percent(25), 900));
    assert!(!character.moves.with_role(Role::Win).unwrap().1.flags.is_empty(), "a missing required role is flagged");
}

#[test]
fn a_file_named_in_an_encoding_that_is_hard_to_guess_is_found() {
    use encoding_rs::{BIG5, GBK, SHIFT_JIS};
    for (encoding, name) in [(SHIFT_JIS, "豪鬼"), (SHIFT_JIS, "ソル"), (GBK, "春丽"), (GBK, "八神庵"), (BIG5, "功夫人")]
    {
        let fixture = Fixture::plain();
        let def = DEF.replace("Box", name).replace("box.sff", &format!("{name}.sff"));
        std::fs::rename(fixture.path("box.sff"), fixture.path(&format!("{name}.sff"))).unwrap();
        assert_eq!(fixture.write("box.def", encoding.encode(&def).0).convert().0.name, name);

        std::fs::rename(fixture.path(&format!("{name}.sff")), fixture.path("ìïïS.sff")).unwrap();
        assert_eq!(move_list(&fixture.convert().0), ["5X 30"], "the name was garbled by unpacking");
        std::fs::remove_file(fixture.path("ìïïS.sff")).unwrap();
        assert!(fixture.convert_into(&mut Character::blank("")).unwrap_err().to_string().contains("encoding"));
    }
}

#[test]
fn a_zipped_character_converts_as_its_folder_does() {
    let fixture = Fixture::plain();
    let path = fixture.0.path().join("Download.ZIP");
    let zip = |folder: &str, names: &[&str]| {
        let mut zip = zip::ZipWriter::new(std::fs::File::create(&path).unwrap());
        for name in names {
            zip.start_file(format!("{folder}{name}"), zip::write::SimpleFileOptions::default()).unwrap();
            std::io::Write::write_all(&mut zip, &std::fs::read(fixture.path(name)).unwrap()).unwrap();
        }
        zip.finish().unwrap();
        definition_among(std::slice::from_ref(&path)).unwrap()
    };
    fixture.write("intro.def", "[SceneDef]\nspr = intro.sff");
    for folder in ["", "chars/box/"] {
        let def =
            zip(folder, &["intro.def", "box.def", "box.air", "box.cmd", "box.cns", "box.sff", "box.snd"]).unwrap();
        let mut character = Character::blank("Blank");
        vscc_mugen::convert(&mut character, &def, Default::default(), Default::default(), &Default::default()).unwrap();
        assert_eq!(character.moves, fixture.convert().0.moves);
    }
    assert_eq!(zip("", &["intro.def", "box.sff"]), None);
}

#[test]
fn the_games_commands_are_read_only_once_given_and_then_kept() {
    let fixture = Fixture::new(
        &(standing_entry(200, "a") + &standing_entry(1000, "fireball")),
        &(punch(200, "30", "") + &punch(1000, "90", "")),
    );
    let common = fixture.0.path().join("common.cmd");
    std::fs::write(&common, "[Command]\nname = \"fireball\"\ncommand = ~D, DF, F, a").unwrap();
    let (mut character, report) = fixture.convert();
    assert!(report.lacks_commands);
    assert_eq!(move_list(&character), ["5A 30"]);

    let refused = vscc_mugen::keep_common_commands(&mut character, &fixture.path("box.air")).unwrap_err();
    assert!(refused.cause.contains("no commands"));
    vscc_mugen::keep_common_commands(&mut character, &common).unwrap();
    std::fs::remove_file(common).unwrap();
    assert!(!fixture.convert_into(&mut character).unwrap().lacks_commands);
    assert_eq!(move_list(&character), ["236A 90", "5A 30"]);
}
