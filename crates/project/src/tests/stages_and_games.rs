//! Stages and games are kept as safely as fighters.

use fastrand::Rng;
use vscc_game::{Depth, Layer, Music, Platform, Stage};

use super::faults::at_each_change;
use super::mutation::{TEXT_PIECES, mutate};
use super::*;
use crate::directory::versions;
use crate::disk::{faults, real_path};
use crate::game::{Member, copy_into};
use crate::{Folder, GamePlan, Stored, load_game};

/// Each number gives other text, other files, and other bytes under a name that they share.
fn stage(number: u8) -> Stage {
    let layer = |file: &str, depth| Layer::still(picture(file, png(number)), depth);
    let layers = vec![layer("sky.png", Depth::Behind), layer(&format!("post {number}.png"), Depth::Front)];
    Stage {
        author: "Zoë \"Z\" \\ 波".into(),
        platforms: vec![Platform { left: 1, right: 5, top: number.into(), plank: true }],
        starts: vec![Point::new(2, 9), Point::new(8, 9)],
        music: Music::File(Sound::new(format!("{number}.wav"), Contents::from_bytes(wav(9)))),
        ..Stage::of("Pier", layers)
    }
}

fn game(number: u8) -> GamePlan {
    GamePlan {
        picture: Some(picture("title.png", png(number))),
        music: stage(number).music,
        fighters: vec![Member::Inside { path: format!("Ann {number}").into(), original: None }],
        stages: vec![Member::BuiltIn("temple")],
        ..GamePlan::blank("Brawl".into())
    }
}

/// Equal whenever the text and the files' bytes are.
fn substance(work: &impl Stored) -> (String, Vec<Vec<u8>>) {
    (work.text(0, Path::new(""), None), work.files().map(|(_, it)| it.bytes().unwrap().to_vec()).collect())
}

fn on_disk<T: Stored>(path: &Path) -> T {
    Folder::read(path).unwrap().1
}

fn scratch() -> (TempDir, PathBuf) {
    let scratch = TempDir::new().unwrap();
    let path = real_path(scratch.path()).unwrap().join("Work");
    (scratch, path)
}

#[test]
fn a_failed_save_leaves_the_old_work_or_the_new_and_loses_nothing_for_undo() {
    fn of<T: Stored>(make: fn(u8) -> T) {
        let (old, new) = (substance(&make(1)), substance(&make(2)));
        let changes = at_each_change(|failing| {
            let ((_scratch, path), snapshot, edited) = (scratch(), make(1), make(2));
            let mut folder = Folder::create(&path, &snapshot).unwrap();
            let (result, has_failed) = faults::with(&path, failing.clone(), || folder.save(&edited, Overwrite::No));
            assert_eq!(&substance(&on_disk::<T>(&path)), if result.is_ok() { &new } else { &old }, "{failing:?}");
            assert_eq!(versions::list(&path).unwrap().len(), 1 + usize::from(result.is_ok()), "{failing:?}");
            assert!(result.err().is_none_or(|refusal| refusal.to_string().contains("the disk is full")));
            for (work, expected) in [(&edited, &new), (&snapshot, &old)] {
                folder.save(work, Overwrite::No).unwrap();
                assert_eq!(&substance(&on_disk::<T>(&path)), expected, "{failing:?}");
            }
            has_failed
        });
        assert!(changes > 20, "{changes}");
    }
    of(stage);
    of(game);
}

#[test]
fn a_failed_save_as_of_a_game_can_be_tried_again_and_takes_its_copies_along() {
    let (_scratch, from) = scratch();
    fs::create_dir(&from).unwrap();
    let plan = GamePlan {
        fighters: vec![copy_into(&from, &Character::blank("Ann"), None).unwrap()],
        stages: vec![copy_into(&from, &stage(1), None).unwrap()],
        ..GamePlan::blank("Brawl".into())
    };
    let changes = (0..).take_while(|&at| {
        let (_scratch, to) = scratch();
        let (result, has_failed) = faults::with(&to, at..at + 1, || plan.save_as(&from, &to));
        if result.is_err() {
            plan.save_as(&from, &to).unwrap();
        }
        let game = load_game(&to).unwrap();
        assert_eq!((&*game.fighters[0].name, substance(&*game.stages[0])), ("Ann", substance(&stage(1))), "{at}");
        has_failed
    });
    assert!(changes.count() > 25);
}

#[test]
fn a_text_file_reads_alike_however_an_editor_saved_it_and_keeps_its_comments() {
    fn of<T: Stored>(make: fn(u8) -> T) {
        let (_scratch, path) = scratch();
        let file = path.join(&Folder::create(&path, &make(1)).unwrap().text_files()[0]);
        let text = fs::read_to_string(&file).unwrap();
        fs::remove_file(&file).unwrap();
        let utf_16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let untidy = format!("\u{feff}# Mine\n\n{}", text.replace('\n', " \n\n")).replace('\n', "\r\n");
        let file = path.join(format!("other name.{}", T::KIND.extensions()[0].to_lowercase()));
        for bytes in [utf_16, text.trim_end().into(), untidy.into_bytes()] {
            write(&file, bytes);
            assert_eq!(substance(&on_disk::<T>(&path)), substance(&make(1)));
        }
        Folder::<T>::open_work(&path).unwrap().0.save(&make(2), Overwrite::No).unwrap();
        assert_eq!(substance(&on_disk::<T>(&path)), substance(&make(2)));
        assert!(fs::read_to_string(file).unwrap().contains("# Mine\r\n"));
    }
    of(stage);
    of(game);
}

#[test]
fn a_damaged_text_file_is_refused_by_name_or_saved_as_it_was_read() {
    fn of<T: Stored>(work: T) {
        let (file, whole) = ("Work.TXT", substance(&work).0);
        let read = |text: &str| work.read(&[crate::text::Text { file, text }], Path::new(""), |_| Contents::default());
        let accepted = (0..600).filter(|&seed| {
            let mut bytes = whole.clone().into_bytes();
            mutate(&mut bytes, &TEXT_PIECES.map(str::as_bytes), &mut Rng::with_seed(seed));
            let text_of = |text: &str| read(text).map(|(_, found)| found.text(0, Path::new(""), None));
            let outcome = text_of(&vscc_media::text(&bytes));
            match &outcome {
                Ok(text) => assert_eq!(text_of(text), outcome, "seed {seed}"),
                Err(problems) => assert_eq!(files_of(problems), [file], "seed {seed}"),
            }
            outcome.is_ok()
        });
        assert!((10..500).contains(&accepted.count()));
    }
    of(stage(1));
    of(game(1));
}
