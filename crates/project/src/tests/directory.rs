use super::*;

#[test]
fn a_plain_folder_opens_as_a_blank_character_and_is_left_alone() {
    let scratch = TempDir::new().unwrap();
    let path = scratch.path().join("Ann");
    for (name, bytes) in [
        ("walk10.png", png(1)),
        ("Walk2.PCX", pcx(2)),
        ("really a picture.wav", png(3)),
        ("hit.wav", wav(1)),
        ("README", b"Hello".to_vec()),
        ("cut.png", png(4)[..60].to_vec()),
        ("art.psd", b"8BPS".to_vec()),
        ("old/kick.png", png(5)),
        ("._walk10.png", vec![0]),
        ("Thumbs.db", vec![0]),
        (".git/config", vec![0]),
    ] {
        write(&path.join(name), bytes);
    }
    let before = tree(&path);
    let Opened { directory, character, report } = Directory::open(&path).unwrap();
    assert_eq!((&*character.name, character.moves.len(), character.documents.len()), ("Ann", 5, 1));
    assert_eq!(report.new_pictures, ["really a picture.wav", "Walk2.PCX", "walk10.png"]);
    assert_eq!(report.new_sounds, ["hit.wav"]);
    assert_eq!(files_of(&report.foreign), ["art.psd", "cut.png", "old"]);
    assert!(report.foreign[1].cause.contains("damaged"));
    assert!(!directory.has_unsaved_edits(&character) && !directory.has_changed_on_disk());
    assert_eq!(tree(&path), before);
}

#[test]
fn poses_on_one_canvas_share_an_origin_between_the_feet_even_when_they_come_later() {
    let scratch = TempDir::new().unwrap();
    for (name, left) in [("a.png", 2), ("b.png", 3), ("c.png", 7)] {
        write(&scratch.path().join(name), pose_at(left, 9).to_png());
    }
    write(&scratch.path().join("d.png"), pose_at(1, 9).cropped(0, 0, 9, 9).to_png());
    let Opened { mut directory, mut character, .. } = Directory::open(scratch.path()).unwrap();
    write(&scratch.path().join("e.png"), pose_at(6, 9).to_png());
    assert!(directory.has_changed_on_disk());
    directory.refresh(&mut character).unwrap();
    let found: Vec<_> = character.pictures.iter().map(|(_, it)| (it.origin.x, it.origin.y, it.key)).collect();
    assert_eq!(found, [5, 5, 5, 3, 5].map(|x| (x, 8, Key::Colour(MAGENTA))));
}

#[test]
fn a_missing_file_keeps_its_slot_through_save_and_comes_back() {
    let mut bench = Bench::new();
    fs::remove_file(bench.path.join("stand.pcx")).unwrap();
    assert_eq!(bench.refresh().missing[0].site, Site::Picture(PictureId(0)));
    bench.character.life = 5;
    bench.save().unwrap();
    assert_eq!(files_of(&check::check(&load(&bench.path).unwrap())), ["stand.pcx"]);
    bench.write("stand.pcx", pcx(200));
    let report = bench.refresh();
    assert_eq!((report.changed, report.new_pictures, report.missing), (vec!["stand.pcx".into()], vec![], vec![]));
    assert_eq!(check::check(&bench.character), []);
}

#[test]
fn a_picture_changed_outside_is_read_again_in_every_snapshot() {
    let mut bench = Bench::new();
    let snapshot = bench.character.clone();
    let colours = || snapshot.pictures.get(PictureId(0)).unwrap().sprite().unwrap().colours.clone();
    assert!(colours().contains(&Rgb(200, 40, 40)));
    bench.write("stand.pcx", pcx(33));
    assert_eq!(bench.refresh().changed, ["stand.pcx"]);
    assert!(colours().contains(&Rgb(33, 40, 40)) && !bench.directory.has_changed_on_disk());
}

#[test]
fn the_files_are_found_after_the_folder_is_renamed_and_their_case_is_changed() {
    let bench = Bench::new();
    let renamed = bench.beside("Other");
    fs::rename(&bench.path, &renamed).unwrap();
    for path in tree(&renamed).into_keys().filter(|path| path.parent() == Some(&renamed)) {
        fs::rename(&path, renamed.join(path.file_name().unwrap().to_ascii_uppercase())).unwrap();
    }
    let Opened { mut directory, character, report } = Directory::open(&renamed).unwrap();
    assert_eq!((report.summary().as_str(), &character.moves), ("nothing new", &complete().moves));
    assert!(directory.compiled_path().ends_with("Other/Other.VSC"));
    let count = || fs::read_dir(&renamed).unwrap().count();
    let before = count();
    directory.save(&character, Overwrite::No).unwrap();
    assert_eq!((count(), check::check(&load(&renamed).unwrap())), (before, vec![]));
}

#[test]
fn a_file_keeps_its_slot_when_a_copy_takes_its_accents_apart() {
    let mut bench = Bench::new();
    let id = bench.character.add_pictures(vec![picture("\u{e9}p\u{e9}e.png", png(1))]).unwrap()[0];
    bench.save().unwrap();
    fs::rename(bench.path.join("\u{e9}p\u{e9}e.png"), bench.path.join("e\u{301}pe\u{301}e.png")).unwrap();
    let Opened { character, report, .. } = Directory::open(&bench.path).unwrap();
    assert_eq!((report.summary().as_str(), picture_named(&character, "\u{c9}p\u{e9}e.png")), ("nothing new", Some(id)));
}

#[test]
fn a_lost_text_file_or_a_second_set_is_named_and_not_guessed_at() {
    let bench = Bench::new();
    bench.write("Copy.MVS", "not this one");
    assert_eq!(files_of(&Directory::open(&bench.path).unwrap().report.foreign), ["Copy.MVS"]);
    fs::rename(&bench.path, bench.beside("Other")).unwrap();
    assert_eq!(essence(&load(&bench.beside("Other")).unwrap()), essence(&complete()));
    fs::remove_file(bench.beside("Other/Fighter.GFX")).unwrap();
    assert_eq!(files_of(&load(&bench.beside("Other")).unwrap_err().problems()), ["Fighter.GFX"]);
    for extension in ["GFX", "SFX", "NAM"] {
        write(&bench.beside(&format!("Other/Copy.{extension}")), "");
    }
    write(&bench.beside("Other/Fighter.GFX"), "");
    assert!(load(&bench.beside("Other")).unwrap_err().to_string().contains("are both there"));
}

#[test]
fn old_files_go_to_the_trash_only_at_save_and_undo_brings_them_back() {
    let mut bench = Bench::new();
    let (snapshot, before) = (bench.character.clone(), tree(&bench.path));
    bench.repaint(0, pcx(1));
    bench.character.pictures.remove(PictureId(5));
    bench.character.documents.clear();
    assert_eq!(bench.refresh().summary(), "nothing new");
    assert_eq!(tree(&bench.path), before);

    assert_eq!(bench.save().unwrap().trashed, ["INTRO.SCN", "notes.txt", "spare.png", "stand.pcx"]);
    assert_eq!((bench.read(".trash/stand.pcx"), bench.read("stand.pcx")), (pcx(200), pcx(1)));
    assert_eq!((essence(&snapshot), bench.on_disk()), (essence(&complete()), essence(&bench.character)));

    let redone = std::mem::replace(&mut bench.character, snapshot);
    let edited = essence(&redone);
    bench.save().unwrap();
    assert_eq!((bench.on_disk(), essence(&redone)), (essence(&complete()), edited.clone()));
    bench.character = redone;
    bench.save().unwrap();
    assert_eq!(bench.on_disk(), edited);
}

#[test]
fn an_emptied_trash_does_not_cost_the_version_that_is_left() {
    let mut bench = Bench::new();
    let snapshot = bench.character.clone();
    bench.repaint(0, pcx(1));
    bench.save().unwrap();
    fs::remove_dir_all(bench.path.join(".trash")).unwrap();
    bench.character = snapshot;
    bench.save().unwrap();
    bench.refresh();
    assert_eq!(*bench.character.pictures.get(PictureId(0)).unwrap().contents.bytes().unwrap(), *pcx(1));
    assert_eq!(bench.read("stand.pcx"), pcx(1));
}

#[test]
fn what_someone_else_changed_is_replaced_only_when_asked_and_then_kept_in_the_trash() {
    let mut bench = Bench::new();
    bench.character.life = 7;
    bench.repaint(0, pcx(1));
    bench.character.pictures.remove(PictureId(5));
    bench.character.add_pictures(vec![picture("new.png", png(2))]).unwrap();
    let theirs = bench.text("Fighter.NAM").replace("1200", "1300");
    for (name, bytes) in
        [("Fighter.NAM", theirs.clone().into()), ("stand.pcx", pcx(3)), ("spare.png", png(4)), ("new.png", png(5))]
    {
        bench.write(name, bytes);
    }
    let before = tree(&bench.path);
    let changed = ["Fighter.NAM", "new.png", "spare.png", "stand.pcx"].map(String::from).to_vec();
    assert_eq!(bench.save(), Err(Refusal::ChangedOutside(changed.clone())));
    assert_eq!(bench.refresh().conflicts, changed);
    assert_eq!((bench.save(), tree(&bench.path)), (Err(Refusal::ChangedOutside(changed)), before));

    bench.directory.save(&bench.character, Overwrite::Yes).unwrap();
    assert_eq!(bench.on_disk(), essence(&bench.character));
    assert_eq!((bench.text(".trash/Fighter.NAM"), bench.read(".trash/new.png")), (theirs, png(5)));
}

#[test]
fn text_files_changed_outside_are_read_again_if_nothing_is_unsaved_and_keep_their_comments() {
    let mut bench = Bench::new();
    bench.write("Fighter.NAM", bench.text("Fighter.NAM").replace("1200", "1300 # tough"));
    assert!(bench.refresh().reloaded && bench.character.life == 1300);
    bench.character.amend(MoveId(0), |intro| intro.frames[0].flip = true);
    assert_eq!(bench.save().unwrap().written, 1);
    assert!(bench.text("Fighter.NAM").contains("# tough") && !bench.directory.has_changed_on_disk());

    bench.write("Fighter.NAM", "version = 1\nlife = lots");
    let before = bench.character.clone();
    assert_eq!(bench.directory.refresh(&mut bench.character).unwrap_err().problems()[0].site, Site::Line(2));
    assert!(bench.character == before && !bench.directory.has_changed_on_disk());
}

#[test]
fn commands_on_one_directory_take_turns() {
    let bench = Bench::new();
    let add_life = || {
        Directory::edit(&bench.path, |opened| {
            opened.character.life += 1;
            Ok::<_, Refusal>(())
        })
        .unwrap()
    };
    std::thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(|| (0..5).for_each(|_| drop(add_life()))))));
    assert_eq!(load(&bench.path).unwrap().life, 1220);
}

#[test]
fn save_as_copies_everything_and_refuses_a_folder_in_use() {
    let bench = Bench::new();
    let before = tree(&bench.path);
    assert!(Directory::create(&bench.path, &Character::blank("Other")).is_err());
    Directory::create(&bench.beside("deep/Copy"), &bench.character).unwrap();
    assert_eq!(tree(&bench.path), before);
    fs::remove_dir_all(&bench.path).unwrap();
    assert_eq!(essence(&load(&bench.beside("deep/Copy")).unwrap()), essence(&complete()));
    assert_eq!(essence(&bench.character), essence(&complete()));
}

#[test]
fn unused_files_are_those_that_no_frame_hit_or_portrait_refers_to() {
    let mut character = complete();
    character.add_sounds(vec![Sound::new("spare.wav", Contents::from_bytes(wav(1)))]).unwrap();
    let unused = files::unused(&character);
    assert_eq!((&*unused.pictures, &*unused.sounds), (&[PictureId(5)][..], &[SoundId(1)][..]));
    unused.remove_from(&mut character);
    assert_eq!((files::unused(&character), check::check(&character)), Default::default());
}

#[test]
fn relinking_a_renamed_file_keeps_the_slot_and_leaves_no_twin() {
    let mut bench = Bench::new();
    for (old, new) in [("stand.pcx", "idle.pcx"), ("hit.wav", "thud.wav")] {
        fs::rename(bench.path.join(old), bench.path.join(new)).unwrap();
    }
    assert_eq!(bench.refresh().summary(), "1 new picture, 1 new sound, 2 missing files");
    assert!(crate::relink::relink_picture(&mut bench.character, PictureId(0), &bench.path.join("thud.wav")).is_err());
    crate::relink::relink_picture(&mut bench.character, PictureId(0), &bench.path.join("idle.pcx")).unwrap();
    crate::relink::relink_sound(&mut bench.character, SoundId(0), &bench.path.join("thud.wav")).unwrap();
    assert_eq!(bench.save().unwrap().trashed, [""; 0]);
    let reopened = load(&bench.path).unwrap();
    assert_eq!((reopened.summary(), check::check(&reopened)), (complete().summary(), vec![]));
    assert_eq!(picture_named(&reopened, "IDLE.PCX"), Some(PictureId(0)));
}

#[cfg(unix)]
#[test]
fn a_link_to_a_folder_or_to_another_kind_of_file_never_leads_a_write_elsewhere() {
    let mut bench = Bench::new();
    write(&bench.beside("elsewhere/.profile"), pcx(200));
    let outside = tree(&bench.beside("elsewhere"));
    fs::remove_file(bench.path.join("stand.pcx")).unwrap();
    fs::remove_dir_all(bench.path.join(".versions")).unwrap();
    for (name, to) in [
        ("stand.pcx", "elsewhere/.profile"),
        (".saving", "elsewhere"),
        (".saved", "elsewhere"),
        (".trash", "elsewhere"),
        (".versions", "elsewhere"),
    ] {
        std::os::unix::fs::symlink(bench.beside(to), bench.path.join(name)).unwrap();
    }
    bench.refresh();
    bench.repaint(0, pcx(1));
    assert!(bench.save().unwrap_err().to_string().contains(".trash is a link"));
    fs::remove_file(bench.path.join(".trash")).unwrap();
    assert!(bench.save().unwrap_err().to_string().contains(".versions is a link"));
    fs::remove_file(bench.path.join(".versions")).unwrap();
    bench.save().unwrap();
    assert_eq!((bench.read("stand.pcx"), tree(&bench.beside("elsewhere"))), (pcx(1), outside));
}
