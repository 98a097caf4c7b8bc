//! A converted character exports as its author's files, with only the user's edits.

use std::collections::BTreeMap;
use std::fs;

use vscc_core::names::FreeNames;
use vscc_core::{
    Branch, Character, Contents, Damage, Destination, Document, Frame, Move, MoveId, Progress, Ticks, Trigger,
};
use vscc_media::{Bitmap, Rgb};
use vscc_mugen::export::{self, Package};
use vscc_mugen::patch::{self, AuthorsCode};
use vscc_project::Directory;

use super::fixture::*;

fn package(character: &Character) -> Package {
    patch::package(character, &Progress::default()).unwrap().unwrap()
}

pub fn files(character: &Character) -> BTreeMap<String, Vec<u8>> {
    package(character).files.into_iter().map(|file| (file.name, file.bytes)).collect()
}

/// The lines that go and come.
fn changes(character: &Character) -> Vec<String> {
    let is_change =
        |line: &String| line.starts_with(['-', '+']) && !line.starts_with("---") && !line.starts_with("+++");
    package(character).diff.into_iter().filter(is_change).collect()
}

fn edited(fixture: &Fixture, edit: impl FnOnce(&mut Move)) -> Character {
    let mut character = fixture.convert().0;
    character.amend(of_state(&character, 200).0, edit);
    character
}

/// Writes the export over the fixture, and converts that.
fn round_trip(fixture: &Fixture, character: &Character) -> Character {
    package(character).write(&fixture.path("")).unwrap();
    fixture.convert().0
}

fn ticks(of: &Move) -> Vec<u16> {
    of.frames.iter().map(|frame| frame.ticks.0).collect()
}

fn inputs(input: &str) -> Trigger {
    Trigger::Player(vec![input.parse().unwrap()])
}

fn two_punches() -> Fixture {
    Fixture::new(
        &(standing_entry(200, "x") + &standing_entry(210, "y")),
        &(punch(200, "30", "") + &punch(210, "50", "")),
    )
}

#[test]
fn with_no_edit_every_file_comes_back_even_after_a_save() {
    let fixture = Fixture::plain();
    fixture
        .write("notes/Read me.TXT", b"\x82\xa0\r\nmixed\nends\r")
        .write("box.def", DEF.replace("box.air", "BOX.Air"));
    let dir = fixture.0.path().join("fighter");
    Directory::create(&dir, &fixture.convert().0).unwrap();
    let exported = files(&Directory::open(&dir).unwrap().character);
    assert_eq!(exported.len(), 7);
    exported.iter().for_each(|(name, bytes)| assert_eq!(*bytes, fs::read(fixture.path(name)).unwrap(), "{name}"));
}

#[test]
fn one_value_is_one_line_and_its_comment_and_encoding_stay() {
    let fixture = Fixture::plain();
    let text = fixture.read("box.cns").replace("damage = 30\n", "Damage  =30, 5 ;@@\r\n");
    let shift_jis = |text: &str| {
        text.bytes().flat_map(|byte| if byte == b'@' { vec![0x82, 0xA0] } else { vec![byte] }).collect::<Vec<_>>()
    };
    fixture.write("box.cns", shift_jis(&text));
    let character = edited(&fixture, |punch| punch.damage = Damage::Pinned(45));
    assert_eq!(files(&character)["box.cns"], shift_jis(&text.replace("=30,", "=45,")));

    let character = edited(&fixture, |punch| punch.frames[1].boxes[0].right += 6);
    assert_eq!(changes(&character), ["- Clsn1[0] = 10,-70,59,-51", "+ Clsn1[0] = 10,-70,65,-51"]);
    assert_eq!(changes(&edited(&fixture, |punch| punch.frames[2].ticks = Ticks(9))), ["-0,0, 0,0, 5", "+0,0, 0,0, 9"]);
}

#[test]
fn an_expression_is_wrapped_and_the_export_says_so() {
    let fixture = Fixture::new(&standing_entry(200, "x"), &punch(200, "20 + 10 * (life > 0)", ""));
    let character = edited(&fixture, |punch| punch.damage = Damage::Pinned(60));
    assert!(changes(&character)[1].contains("(20 + 10 * (life > 0))"), "{:?}", changes(&character));
    assert_eq!(package(&character).notes.iter().count(), 1);
    assert_eq!(move_list(&round_trip(&fixture, &character)), ["5X 60"]);
}

#[test]
fn a_new_frame_renumbers_the_triggers_after_it() {
    let fixture = Fixture::plain();
    let character =
        edited(&fixture, |punch| punch.insert_frames(1, vec![Frame { ticks: Ticks(7), ..punch.frames[2].clone() }]));
    assert!(changes(&character).contains(&"+trigger1 = AnimElem = 3".to_owned()), "{:?}", changes(&character));
    let back = round_trip(&fixture, &character);
    assert_eq!((ticks(of_state(&back, 200).1), move_list(&back)), (vec![3, 7, 4, 5], vec!["5X 30".into()]));
}

#[test]
fn retiming_moves_the_triggers_that_count_ticks_and_no_other_time() {
    let more = "[State]\ntype = EnvShake\ntrigger1 = Time = [3, 6]\ntrigger2 = enemy, time > 5\ntime = 5\n";
    let fixture = Fixture::new(&standing_entry(200, "x"), &punch(200, "30", more));
    fixture.replace("box.cns", "AnimElem = 2", "Time = 3").replace("box.cns", "AnimTime = 0", "Time > 9");
    let character = edited(&fixture, |punch| {
        assert_eq!(ticks(punch), [3, 4, 3]);
        punch.frames.iter_mut().zip([6, 2, 9]).for_each(|(frame, ticks)| frame.ticks = Ticks(ticks));
    });
    let added: Vec<String> = changes(&character).into_iter().filter(|it| it.starts_with("+t")).collect();
    assert_eq!(added, ["+trigger1 = Time = 6", "+trigger1 = Time = [6, 7]", "+trigger1 = Time > 16"]);
    let back = round_trip(&fixture, &character);
    assert_eq!((ticks(of_state(&back, 200).1), move_list(&back)), (vec![6, 2, 9], vec!["5X 30".into()]));
}

#[test]
fn an_edit_to_a_shared_action_leaves_the_other_move_alone() {
    let fixture = two_punches();
    let back = round_trip(&fixture, &edited(&fixture, |punch| punch.frames[0].ticks = Ticks(8)));
    assert_eq!([200, 210].map(|state| ticks(of_state(&back, state).1)), [[8, 4, 5], [3, 4, 5]]);
}

#[test]
fn an_input_changes_and_a_deleted_move_loses_its_own() {
    let fixture = two_punches();
    let mut character = edited(&fixture, |punch| punch.trigger = inputs("214Z"));
    character.moves.remove(of_state(&character, 210).0);
    assert_eq!(move_list(&round_trip(&fixture, &character)), ["214Z 30"]);
}

#[test]
fn a_new_move_has_a_file_of_its_own_and_links_both_ways() {
    let fixture = Fixture::plain();
    let mut character = fixture.convert().0;
    let (old, punch) = of_state(&character, 200);
    let branches = vec![Branch::to(Destination::Move(old))];
    let new =
        Move { name: "Hook".into(), trigger: inputs("5Z"), damage: Damage::Pinned(70), branches, ..punch.clone() };
    let new = character.moves.add(new).unwrap();
    character.amend(old, |punch| punch.branches.push(Branch::to(Destination::Move(new))));
    assert_eq!(files(&character)["box.cns"], fixture.read("box.cns").as_bytes());

    let back = round_trip(&fixture, &character);
    assert!(fixture.read("box.def").contains("box-vscc.cns") && fixture.read("box-vscc.cns").contains("Hook"));
    assert_eq!(move_list(&back), ["5X 30", "5Z 70"]);
    let leads = |from: i32, to: i32| {
        let (id, into) = of_state(&back, to);
        of_state(&back, from).1.branches.iter().any(|branch| branch.offers(id, into))
    };
    assert!(leads(200, 20_200) && leads(20_200, 200));
}

#[test]
fn what_cannot_be_patched_rewrites_one_state_and_names_what_is_lost() {
    let more = "[State]\ntype = EnvColor\ntrigger1 = Time = 1\n";
    let fixture = Fixture::new(
        &(standing_entry(200, "x") + &standing_entry(210, "y")),
        &(punch(200, "30", more) + &punch(210, "50", "")),
    );
    let character = edited(&fixture, |punch| punch.frames[1].shift.x = 12);
    let warnings = AuthorsCode::of(&character).unwrap().unwrap().warnings(&character);
    let warning = &warnings[&of_state(&character, 200).0];
    assert!(warnings.len() == 1 && warning.contains("rewrites state 200") && warning.contains("EnvColor"), "{warning}");
    let back = round_trip(&fixture, &character);
    assert!(fixture.read("box.cns").ends_with(&punch(210, "50", "")));
    assert_eq!(
        (of_state(&back, 200).1.frames[1].shift.x, move_list(&back)),
        (12, vec!["5X 30".into(), "5Y 50".into()])
    );
}

#[test]
fn repainted_sprites_and_sounds_keep_their_numbers_in_both_versions() {
    let version_1 = sff_1(&[((0, 0), &[1; 8], Some(9)), ((0, 1), &[2; 8], None)]);
    for fixture in [None, Some(version_1)].map(|sff| {
        let fixture = Fixture::plain();
        sff.into_iter().for_each(|sff| _ = fixture.write("box.sff", sff));
        fixture
    }) {
        let mut character = fixture.convert().0;
        let pixels =
            |character: &Character, number| sprite(character, number).contents.bitmap().unwrap().rgba().into_owned();
        let (other, red) = (pixels(&character, "0,0"), vec![Rgb(200, 1, 2).opaque(); 6]);
        let id = of_state(&character, 200).1.frames[1].picture.unwrap();
        character.pictures.get_mut(id).unwrap().contents =
            Contents::from_bytes(Bitmap::from_rgba(2, 3, red.clone()).to_png());
        let heard = character.sounds.iter().next().unwrap().0;
        character.sounds.get_mut(heard).unwrap().contents = Contents::from_bytes(wav(99));
        assert_eq!(package(&character).diff.len(), 2, "{:?}", package(&character).diff);

        let back = round_trip(&fixture, &character);
        assert_eq!((pixels(&back, "0,1"), pixels(&back, "0,0")), (red, other));
        assert_eq!(back.sounds.get(heard).unwrap().audio().unwrap().samples[0], 99);
    }
}

#[test]
fn zss_is_patched_too() {
    let fixture = Fixture::plain();
    let state = "[StateDef 200; type: S; movetype: A; physics: S; anim: 200; ctrl: 0;]\n\
                 if animElem = 2 {\n\thitDef{attr: S, NA; guardflag: MA; damage: 30, 2} # ouch\n}\n\
                 if animTime = 0 { changeState{value: 0; ctrl: 1} }\n";
    fixture.write("box.zss", state).write("box.cns", "[Data]\nlife = 1000\n").replace(
        "box.def",
        "st = box.cns",
        "st = box.zss",
    );
    let character = edited(&fixture, |punch| {
        punch.damage = Damage::Pinned(45);
        punch.insert_frames(0, vec![punch.frames[2].clone()]);
    });
    assert_eq!(
        files(&character)["box.zss"],
        state.replace("30,", "45,").replace("animElem = 2", "animElem = 3").as_bytes()
    );
}

#[test]
fn writing_over_the_original_keeps_what_it_replaces_and_nothing_else_is_overwritten() {
    let fixture = Fixture::plain();
    let (before, folder) = (fixture.read("box.cns"), fixture.path(""));
    let mut character = edited(&fixture, |punch| punch.damage = Damage::Pinned(45));
    assert!(package(&character).write(&folder).unwrap().to_string().contains(".vscc-replaced"));
    assert_eq!(fixture.read(".vscc-replaced/1/box.cns"), before);
    assert_eq!(fs::read_dir(fixture.path(".vscc-replaced/1")).unwrap().count(), 1);

    character.amend(of_state(&character, 200).0, |punch| punch.damage = Damage::Pinned(46));
    package(&character).write(&folder).unwrap();
    assert!(fixture.read("box.cns").contains("damage = 46") && !fixture.path(".vscc-replaced/2").exists());

    fixture.replace("box.air", "; Punch", "; Mine");
    let refusal = package(&character).write(&folder).unwrap_err().to_string();
    assert!(refusal.contains("box.air") && fixture.read("box.air").contains("; Mine"), "{refusal}");
    assert!(export::export(&character, &folder, &Default::default(), &Progress::default()).is_err());
}

#[test]
fn code_that_is_edited_outside_is_taken_in_beside_the_edits_made_here() {
    let fixture = Fixture::plain();
    let mut character = edited(&fixture, |punch| punch.frames[2].ticks = Ticks(9));
    let (code, id): (_, MoveId) = (AuthorsCode::of(&character).unwrap().unwrap(), of_state(&character, 200).0);
    let titles: Vec<_> = code.behind(&character, id).into_iter().map(|it| (it.path, it.title)).collect();
    let wanted = [("box.cns", "[Statedef 200]"), ("box.cmd", "[State -1]"), ("box.air", "[Begin Action 200]")];
    assert_eq!(titles, wanted.map(|(path, title)| (path.to_owned(), title.to_owned())));

    let file = code.working_copy(&mut character, "box.cns").unwrap();
    assert!(!code.is_outdated(&character));
    let text = fixture.read("box.cns").replace("damage = 30", "damage = 33 ; by hand");
    character.set_document(Document { file, contents: Contents::from_bytes(text.as_bytes()) });
    let exported = files(&character);
    let names = FreeNames::of(&character);
    assert!(patch::take_in(&mut character, names, &Progress::default()).unwrap().is_some());
    assert_eq!((move_list(&character), ticks(of_state(&character, 200).1)), (vec!["5X 33".into()], vec![3, 4, 9]));
    assert!(files(&character) == exported && exported["box.cns"] == text.as_bytes());
}

#[test]
fn a_rebuild_keeps_the_size_of_a_tall_character() {
    let fixture = Fixture::plain();
    let tall = Sprite { size: (1, 200), ..Sprite::raw((0, 0), &[1; 200]) };
    fixture.write("box.sff", sff_2(&[tall, Sprite::raw((0, 1), &[2, 3])], &[(1, 1)])).replace("box.air", "-90", "-200");
    let rebuilt = export::package(&fixture.convert().0, "box", &Default::default(), &Progress::default()).unwrap();
    assert!(String::from_utf8_lossy(&rebuilt.files[0].bytes).contains("localcoord = 320, 240"));
}

#[test]
fn a_damaged_copy_of_the_files_is_named() {
    let mut character = Fixture::plain().convert().0;
    character.set_document(Document { file: "box-original.zip".into(), contents: Contents::from_bytes(&b"PK"[..]) });
    let refusal = patch::package(&character, &Progress::default()).unwrap_err().to_string();
    assert!(refusal.contains("box-original.zip") && refusal.contains("Rebuild"), "{refusal}");
}

#[test]
fn names_in_another_script_are_patched_in_as_utf8_whatever_the_authors_encoding() {
    let fixture = Fixture::plain();
    fixture.write("box.def", [b"; \x82\xa0\x82\xa2\r\n", DEF.as_bytes()].concat());
    let mut character = Character { name: "豪鬼".into(), ..fixture.convert().0 };
    // Cut down to one byte, U+4E0A would end the line.
    let uppercut = Move {
        name: "上[Statedef 77]".into(),
        trigger: inputs("623X"),
        source: None,
        ..of_state(&character, 200).1.clone()
    };
    character.moves.add(uppercut).unwrap();
    let written: Vec<u8> = files(&character).into_values().flatten().collect();
    let count = |text: &str| written.windows(text.len()).filter(|bytes| *bytes == text.as_bytes()).count();
    assert!(
        count("\"豪鬼\"") == 1 && count("上[Statedef 77]") > 0 && count("上[Statedef 77]") == count("[Statedef 77]")
    );
    assert_eq!(round_trip(&fixture, &character).name, "豪鬼");
}
