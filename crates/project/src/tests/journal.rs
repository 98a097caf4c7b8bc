use super::*;
use crate::journal::{Basis, Journal};

#[test]
fn unsaved_work_comes_back_after_a_crash_and_saves_as_it_would_have() {
    let mut bench = Bench::new();
    let folder = bench.beside("journal");
    let mut journal = Journal::new(&folder);
    bench.repaint(0, pcx(2));
    journal.write(&bench.character, &bench.directory.basis()).unwrap();
    bench.repaint(0, pcx(1));
    bench.character.pictures.remove(PictureId(5));
    bench.character.life = 3;
    journal.write(&bench.character, &bench.directory.basis()).unwrap();
    assert_eq!(tree(&folder).len(), 2, "the state, and the one picture that is held now");
    bench.write("later.png", png(8));

    let Opened { mut directory, .. } = Directory::open(&bench.path).unwrap();
    let mut journal = Journal::new(&folder);
    let recovered = journal.read::<Character>(&directory.basis()).unwrap().unwrap();
    assert!(!recovered.is_behind);
    let mut character = recovered.accept(Some(&mut directory));
    journal.discard();
    assert_eq!((essence(&character), folder.exists()), (essence(&bench.character), false));
    assert_eq!(directory.refresh(&mut character).unwrap().new_pictures, ["later.png"]);
    assert_eq!(directory.save(&character, Overwrite::No).unwrap().trashed, ["spare.png", "stand.pcx"]);
    assert_eq!(bench.on_disk(), essence(&character));
}

#[test]
fn a_character_with_no_directory_comes_back_whole() {
    let scratch = TempDir::new().unwrap();
    let mut journal = Journal::new(scratch.path());
    assert!(journal.read::<Character>(&Basis::default()).unwrap().is_none());
    journal.write(&complete(), &Basis::default()).unwrap();
    let recovered = Journal::new(scratch.path()).read::<Character>(&Basis::default()).unwrap().unwrap();
    assert_eq!(essence(&recovered.accept(None)), essence(&complete()));
    write(&scratch.path().join("state"), "VSJ");
    assert!(journal.read::<Character>(&Basis::default()).is_err());
}

#[test]
fn a_journal_knows_when_the_directory_has_been_saved_since() {
    let mut bench = Bench::new();
    let mut journal = Journal::new(bench.beside("journal"));
    journal.write(&bench.character, &bench.directory.basis()).unwrap();
    bench.character.life = 3;
    bench.save().unwrap();
    assert!(journal.read::<Character>(&bench.directory.basis()).unwrap().unwrap().is_behind);
}
