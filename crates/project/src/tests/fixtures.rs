//! What an earlier release saved must always open. Add a folder for each new format version, and never change one.

use super::*;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(name)
}

fn assert_is_complete(found: &Character) {
    let mut expected = complete();
    reprice::from_weights(&mut expected, reprice::WEIGHTS_OF_VERSION_2);
    let files = |character: &Character| {
        let pictures =
            character.pictures.iter().map(|(id, it)| (id, it.origin, it.body, &it.source, it.sprite().unwrap()));
        let sounds = character.sounds.iter().map(|(id, it)| (id, &it.file, &it.source, it.audio().unwrap()));
        let scene =
            character.documents.iter().find(|it| it.is_scene()).map(|it| (&it.file, it.contents.bytes().unwrap()));
        format!("{:?} {:?} {scene:?}", pictures.collect::<Vec<_>>(), sounds.collect::<Vec<_>>())
    };
    assert_eq!(files(found), files(&expected));
    let Character { pictures, sounds, documents, .. } = expected.clone();
    assert_eq!(Character { pictures, sounds, documents, ..found.clone() }, expected);
}

#[test]
fn a_directory_of_version_1_opens() {
    assert_is_complete(&load(&fixture("v1/Every")).unwrap());
}

/// The sample as version 2 wrote him, without his pictures and sounds.
#[test]
fn a_directory_of_version_2_keeps_its_damage_when_opened_and_when_saved_again() {
    let damage = |character: &Character| -> Vec<u32> {
        let scores = karma::Scorer::default().all(character);
        scores.iter().map(|(_, score)| score.damage).filter(|damage| *damage > 0).collect()
    };
    let (stored, home) = (
        [55, 32, 57, 75, 96, 24, 38, 59, 38, 43, 49, 76, 92, 215, 106, 51, 72, 113, 87, 90, 87, 84],
        tempfile::tempdir().unwrap(),
    );
    for file in fs::read_dir(fixture("v2/Kavi")).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), home.path().join(file.file_name())).unwrap();
    }
    assert_eq!(damage(&load(home.path()).unwrap()), stored);
    Directory::edit(home.path(), |opened| {
        opened.character.life += 1;
        Ok::<_, Refusal>(())
    })
    .unwrap();
    assert_eq!(damage(&load(home.path()).unwrap()), stored);
    assert!(fs::read_to_string(home.path().join("Kavi.MVS")).unwrap().starts_with("version = 3"));
}

#[test]
fn a_compiled_file_of_version_1_opens() {
    assert_is_complete(&load(&fixture("v1/Every.VSC")).unwrap());
}

#[test]
fn a_compiled_file_plays_with_the_damage_that_it_holds() {
    let score = |character: &Character| karma::Scorer::default().score(character, MoveId(30)).unwrap();
    let mut stronger = complete();
    stronger.amend(MoveId(30), |kick| kick.damage = Damage::Adjusted(88));
    let price = |character: &Character, weights| {
        let (mut bytes, score) = (Vec::new(), karma::Scorer::with_weights(weights).score(character, MoveId(30)));
        vsc::wire::Wire::put(&reprice::Price::from(score.unwrap()), &mut bytes);
        bytes
    };
    let (then, now) = (reprice::WEIGHTS_OF_VERSION_2, karma::Weights::CURRENT);
    for (mut bytes, weights) in [(fs::read(fixture("v1/Every.VSC")).unwrap(), then), (compiled(&complete()), now)] {
        let (held, other) = (price(&complete(), weights), price(&stronger, now));
        let at = bytes.windows(held.len()).position(|it| it == held).unwrap();
        bytes[at..at + held.len()].copy_from_slice(&other);
        mutation::seal(&mut bytes);
        assert_eq!(score(&vsc::from_bytes(&bytes, "a.VSC").unwrap()).hits, score(&stronger).hits);
    }
}

#[test]
fn a_setting_from_a_later_release_is_not_passed_over() {
    let mut bytes = compiled(&complete());
    let at = bytes.windows(9).position(|it| it == b"ends_move").unwrap();
    bytes[at..at + 9].copy_from_slice(b"new_trick");
    mutation::seal(&mut bytes);
    assert_eq!(vsc::from_bytes(&bytes, "a.VSC").unwrap_err().remedy, "open it with a newer vscc");
}
