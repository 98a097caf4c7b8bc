use super::*;
use crate::as_is::{self, Imported, Transfer};

impl Bench {
    fn import(&mut self, paths: &[&str], transfer: Transfer) -> Result<Imported, Refusal> {
        let paths: Vec<PathBuf> = paths.iter().map(|path| self.beside(path)).collect();
        let names = self.directory.free_names(&self.character);
        as_is::import(&mut self.character, &paths, (transfer, Default::default()), names, &Progress::default())
    }

    fn names(&self, imported: &Imported) -> Vec<&str> {
        imported.pictures.iter().map(|&id| &*self.character.pictures.get(id).unwrap().file).collect()
    }
}

#[test]
fn a_folder_comes_in_natural_order_one_slot_a_file_and_only_save_writes() {
    let mut bench = Bench::new();
    for name in ["walk10.png", "walk2.png", "Walk1.png", "more/波 é.dat", ".hidden.png"] {
        write(&bench.beside("art").join(name), png(1));
    }
    write(&bench.beside("art/grunt.wav"), wav(1));
    write(&bench.beside("art/source.psd"), "8BPS");
    let before = tree(&bench.path);
    let imported = bench.import(&["art", "art/walk2.png"], Transfer::Copy).unwrap();
    assert_eq!(bench.names(&imported), ["Walk1.png", "walk2.png", "walk10.png", "波 é.dat"]);
    assert_eq!((imported.summary().as_str(), tree(&bench.path)), ("4 pictures, 1 sound, 1 skipped", before));
    bench.save().unwrap();
    assert_eq!((bench.read("波 é.dat"), bench.on_disk()), (png(1), essence(&bench.character)));
    assert!(bench.beside("art/walk2.png").exists());
}

#[test]
fn a_clash_gets_a_new_name_and_importing_again_adds_nothing() {
    let mut bench = Bench::new();
    bench.write("cut.png", "damaged");
    bench.refresh();
    for (name, shade) in [("a/idle/FACE.png", 1), ("b/idle/FACE.png", 2), ("a/cut.png", 3)] {
        write(&bench.beside(name), png(shade));
    }
    write(&bench.beside("a/LICENSE"), "One");
    write(&bench.beside("b/LICENSE"), "Another");
    let first = bench.import(&["a"], Transfer::Copy).unwrap();
    let second = bench.import(&["b"], Transfer::Copy).unwrap();
    assert_eq!([bench.names(&first), bench.names(&second)].concat(), ["cut-2.png", "FACE-2.png", "FACE-3.png"]);
    assert_eq!(bench.save().unwrap().trashed, [""; 0]);
    let before = bench.character.clone();
    assert_eq!(bench.import(&["a", "b"], Transfer::Copy).unwrap().summary(), "5 already there");
    assert_eq!(bench.on_disk(), essence(&bench.character));
    assert_eq!(bench.character, before);
}

#[test]
fn importing_a_changed_source_replaces_only_a_copy_that_the_user_has_left_alone() {
    let mut bench = Bench::new();
    let draw = |bench: &Bench, shade| ["art/a.png", "art/b.png"].map(|name| write(&bench.beside(name), png(shade)));
    draw(&bench, 1);
    let first = bench.import(&["art"], Transfer::Copy).unwrap();
    bench.repaint(first.pictures[1].0, png(99));
    assert_eq!(bench.import(&["art"], Transfer::Copy).unwrap().summary(), "2 already there");
    draw(&bench, 2);
    let second = bench.import(&["art"], Transfer::Copy).unwrap();
    assert_eq!(
        (second.pictures[0], second.summary().as_str()),
        (first.pictures[0], "1 picture, 1 replaced, 1 renamed")
    );
    bench.save().unwrap();
    assert_eq!(["a.png", "b.png", "b-2.png"].map(|name| bench.read(name)), [2, 99, 2].map(png));
}

#[test]
fn importing_a_missing_file_restores_its_slot() {
    let mut bench = Bench::new();
    fs::rename(bench.path.join("stand.pcx"), bench.beside("stand.pcx")).unwrap();
    bench.refresh();
    assert_eq!(bench.import(&["stand.pcx"], Transfer::Copy).unwrap().pictures, [PictureId(0)]);
    bench.save().unwrap();
    assert_eq!(check::check(&load(&bench.path).unwrap()), []);
}

#[test]
fn a_named_file_that_cannot_be_used_refuses_the_whole_import() {
    let mut bench = Bench::new();
    write(&bench.beside("good.png"), png(1));
    write(&bench.beside("cut.png"), &png(1)[..60]);
    write(&bench.beside("art.psd"), "8BPS");
    fs::create_dir(bench.beside("empty")).unwrap();
    let before = bench.character.clone();
    assert_eq!(bench.import(&["good.png", "cut.png", "art.psd"], Transfer::Move).unwrap_err().problems().len(), 2);
    for path in ["absent.png", "empty"] {
        assert!(bench.import(&[path], Transfer::Move).unwrap_err().to_string().contains(path));
    }
    assert_eq!(bench.character, before);
}

#[test]
fn moving_removes_a_source_only_after_save_and_only_if_the_character_has_its_bytes() {
    let mut bench = Bench::new();
    for name in ["kept.png", "undone.png", "repainted.png", "edited.png"] {
        write(&bench.beside(name), png(1));
    }
    let edited = bench.import(&["edited.png"], Transfer::Copy).unwrap();
    bench.repaint(edited.pictures[0].0, png(2));
    bench.import(&["kept.png", "repainted.png", "edited.png", "Fighter/face.png"], Transfer::Move).unwrap();
    let snapshot = bench.character.clone();
    bench.import(&["undone.png"], Transfer::Move).unwrap();
    bench.character = snapshot;
    write(&bench.beside("repainted.png"), png(3));
    assert!(bench.beside("kept.png").exists());

    assert_eq!(bench.save().unwrap().warnings.len(), 1);
    let remain = ["kept.png", "undone.png", "repainted.png", "edited.png", "Fighter/face.png"];
    assert_eq!(remain.map(|name| bench.beside(name).exists()), [false, true, true, true, true]);
    assert_eq!(bench.read("kept.png"), png(1));
}

#[test]
fn a_file_past_a_limit_is_refused_without_being_read() {
    let mut bench = Bench::new();
    let mut wide = pcx(1);
    wide[8..12].copy_from_slice(&[0xff, 0x7f, 0xff, 0x7f]);
    wide[66..68].copy_from_slice(&[0, 0x80]);
    for (name, start, limit) in
        [("long.wav", wav(1), "256 MiB"), ("wide.pcx", wide, "16,384"), ("film.avi", vec![1], "not a picture")]
    {
        write(&bench.beside(name), start);
        fs::File::options().write(true).open(bench.beside(name)).unwrap().set_len(1 << 40).unwrap();
        let refusal = bench.import(&[name], Transfer::Copy).unwrap_err().to_string();
        assert!(refusal.contains(limit), "{refusal}");
    }
}
