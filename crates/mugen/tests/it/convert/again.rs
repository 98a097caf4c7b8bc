//! Converting again.

use vscc_core::{Character, Contents, Damage, Point, Role};
use vscc_project::{Directory, Overwrite};

use super::fixture::*;

fn two_punches(first: &str, second: &str) -> (String, String) {
    (standing_entry(200, "x") + &standing_entry(210, "y"), punch(200, first, "") + &punch(210, second, ""))
}

#[test]
fn converting_the_same_files_again_changes_no_move_or_file_even_after_a_save() {
    let fixture = Fixture::plain();
    let dir = fixture.0.path().join("fighter");
    Directory::create(&dir, &fixture.convert().0).unwrap();
    let mut opened = Directory::open(&dir).unwrap();
    let before = opened.character.clone();
    let report = fixture.convert_into(&mut opened.character).unwrap();
    assert!(report.summary.contains(&"Moves: 0 added, 0 updated, 0 removed.".to_owned()), "{report}");
    assert!(!report.to_string().contains("Kept your"), "{report}");
    // The report is new, and the receipt has its digest.
    let Character { documents, imports, .. } = before.clone();
    assert_eq!(opened.character.imports[0].moves, imports[0].moves);
    assert_eq!(Character { documents, imports, ..opened.character.clone() }, before);
    assert_eq!(opened.character.documents.len(), 2, "the report and the author's files");
    opened.directory.save(&opened.character, Overwrite::No).unwrap();
}

#[test]
fn amended_and_pinned_moves_are_kept_and_named_and_the_rest_updated() {
    let (entries, states) = two_punches("30", "40");
    let fixture = Fixture::new(&(entries + &standing_entry(220, "boom")), &(states + &punch(220, "50", "")));
    let (mut character, _) = fixture.convert();
    let [amended, pinned, untouched] = [200, 210, 220].map(|state| of_state(&character, state).0);
    character.amend(amended, |edited| (edited.name, edited.damage) = ("Mine".into(), Damage::Pinned(33)));
    character.moves.get_mut(pinned).unwrap().pinned = true;
    fixture.write("box.cns", two_punches("31", "41").1 + &punch(220, "51", ""));
    let report = fixture.convert_into(&mut character).unwrap();
    assert_eq!(move_list(&character), ["5X 33", "5Y 40", "[4]6X 51"]);
    assert_eq!(of_state(&character, 220).0, untouched);
    assert!(report.summary.contains(&"Kept your moves: Mine (amended), Punch 5Y (pinned).".to_owned()), "{report}");
}

#[test]
fn edited_pictures_and_settings_are_kept_and_the_rest_follow_the_files() {
    let (entries, states) = two_punches("30", "40");
    let fixture = Fixture::new(&entries, &states);
    let sprites = |colour, count| (0..count).map(|number| Sprite::raw((0, number), &[colour])).collect::<Vec<_>>();
    let (mut character, _) = fixture.write("box.sff", sff_2(&sprites(1, 4), &[(1, 1)])).convert();
    let [repainted, moved] = [0, 2].map(vscc_core::PictureId);
    let painting = Contents::from_bytes(vscc_media::Bitmap::clear(2, 2).to_png());
    character.pictures.get_mut(repainted).unwrap().contents = painting.clone();
    character.pictures.get_mut(moved).unwrap().origin = Point::new(9, 9);
    character.name = "Renamed".into();
    let old = sprite(&character, "0,1").clone();

    fixture
        .write("box.sff", sff_2(&sprites(2, 3), &[(1, 1)]))
        .write("box.cns", punch(200, "30", "") + "[Data]\nlife = 500");
    let report = fixture.convert_into(&mut character).unwrap();
    assert_eq!((&sprite(&character, "0,0").contents, sprite(&character, "0,2").origin), (&painting, Point::new(9, 9)));
    assert!(sprite(&character, "0,1").contents != old.contents && sprite(&character, "0,1").file == old.file);
    assert_eq!((character.name.as_str(), character.life, character.pictures.count()), ("Renamed", 500, 3));
    assert_eq!(move_list(&character), ["5X 30"]);
    for line in ["Kept your files: box-0-0.png, box-0-2.png.", "Kept your settings: name."] {
        assert!(report.summary.contains(&line.to_owned()), "{report}");
    }
}

#[test]
fn another_fighters_moves_roles_and_notes_are_left_as_they_are() {
    let mut character = vscc_sample::fighter();
    let note = vscc_core::Document { file: "box-report.txt".into(), contents: Contents::from_bytes(&b"mine"[..]) };
    character.set_document(note.clone());
    let before = character.clone();
    let report = Fixture::plain().convert_into(&mut character).unwrap();
    assert!(before.moves.iter().all(|(id, own)| character.moves.get(id) == Some(own)));
    assert_eq!(character.moves.iter().filter(|(_, found)| found.role() == Some(Role::Stand)).count(), 1);
    assert!(character.documents.contains(&note) && character.name == before.name);
    assert!(report.brief().contains(&"The whole report is in box-report-2.txt.".to_owned()), "{report}");
}
