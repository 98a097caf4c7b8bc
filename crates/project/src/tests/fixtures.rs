//! What an earlier release saved must always open. Add a folder for each new format version, and never change one.

use super::*;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(name)
}

fn assert_is_complete(found: &Character) {
    let expected = complete();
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

#[test]
fn a_compiled_file_of_version_1_opens() {
    assert_is_complete(&load(&fixture("v1/Every.VSC")).unwrap());
}
