use vscc_core::recolour::Recolours;

use super::*;

fn shown(character: &Character) -> Vec<(PictureId, Point, Bitmap)> {
    let canvas = |picture: &Picture| {
        let bitmap = picture.sprite().unwrap().to_bitmap();
        Bitmap::from_rgba(bitmap.width, bitmap.height, bitmap.rgba().into_owned())
    };
    character.pictures.iter().map(|(id, picture)| (id, picture.origin, canvas(picture))).collect()
}

/// Unpacks, checks that compiling again gives the same bytes, and gives the character.
fn unpacked(bytes: &[u8]) -> (TempDir, Character) {
    let scratch = TempDir::new().unwrap();
    let [file, folder] = ["in.VSC", "Unpacked"].map(|name| scratch.path().join(name));
    write(&file, bytes);
    compiled::unpack(&file, &folder).unwrap();
    let character = load(&folder).unwrap();
    assert!(compiled(&character) == bytes && compiled(&load(&file).unwrap()) == bytes);
    assert_eq!(shown(&character), shown(&load(&file).unwrap()));
    (scratch, character)
}

fn noise(seed: u64) -> Picture {
    let mut rng = fastrand::Rng::with_seed(seed);
    let pixels = (0..200).map(|_| Rgb::hex(rng.u32(..)).opaque()).collect();
    Picture::new(
        format!("noise{seed}.png"),
        Contents::from_bytes(Bitmap::from_rgba(20, 10, pixels).to_png()),
        Point::new(1, 1),
    )
}

#[test]
fn unpacking_gives_back_the_model_every_pixel_and_every_sound_byte() {
    let original = complete();
    let (_folder, back) = unpacked(&compiled(&original));
    assert_eq!(shown(&back), shown(&original));
    let mut expected = original.clone();
    expected.documents.retain(Document::is_scene);
    for (id, picture) in back.pictures.iter() {
        let file = original.pictures.get(id).unwrap().file.replace(".pcx", ".png");
        let Picture { body, source, .. } = original.pictures.get(id).unwrap().clone();
        expected.pictures.set(id, Picture { file, body, source, key: Key::None, ..picture.clone() });
    }
    assert_eq!(essence(&back), essence(&expected));
}

#[test]
fn the_same_character_gives_the_same_bytes_saved_or_not() {
    let mut character = complete();
    let mut loose = pose_at(4, 77).sprite(Key::None);
    loose.pixels.iter_mut().for_each(|pixel| *pixel = [0, 0, 3, 2][usize::from(*pixel)]);
    character.pictures.set(PictureId(0), Picture::new("loose.png", Contents::from_sprite(loose), Point::new(6, 8)));
    let held = compiled(&character);
    let scratch = TempDir::new().unwrap();
    Directory::create(scratch.path(), &character).unwrap();
    assert!(held == compiled(&load(scratch.path()).unwrap()));
}

#[test]
fn names_that_clash_as_png_and_empty_pictures_survive_unpacking() {
    let mut character = complete();
    let twin = Picture { key: Key::None, ..character.pictures.get(PictureId(0)).unwrap().clone() };
    let empty = picture("empty.png", Bitmap::clear(3, 2).to_png());
    let added = vec![picture("stand.png", png(1)), picture("STAND.PNG", png(2)), twin, empty];
    let ids = character.add_pictures(added).unwrap();
    let (_folder, back) = unpacked(&compiled(&character));
    assert_eq!(shown(&back), shown(&character));
    assert_eq!(["stand.png", "stand.pcx"].map(|name| picture_named(&back, name)), [Some(ids[0]), Some(PictureId(0))]);
}

#[test]
fn only_body_pictures_share_a_palette_and_quantising_is_reported() {
    let scratch = TempDir::new().unwrap();
    let compile =
        |character: &Character| compiled::compile(character, &scratch.path().join("a.vsc"), &Progress::default());
    let mut character = complete();
    let photographs = character.add_pictures((0..3).map(noise).collect()).unwrap();
    let report = compile(&character).unwrap();
    assert_eq!((report.colours, report.quantised_from), (6, None));
    assert_eq!(shown(&unpacked(&compiled(&character)).1), shown(&character));

    for id in photographs {
        character.pictures.get_mut(id).unwrap().body = Some(true);
    }
    character.pictures.set(PictureId(0), noise(9));
    let report = compile(&character).unwrap();
    assert!(report.colours > 200 && report.summary().ends_with("(quantised from 804 colours)"), "{report:?}");
    unpacked(&compiled(&character));
}

#[test]
fn body_colours_are_exact_up_to_255_and_quantised_beyond_however_late_they_appear() {
    let mut character = complete();
    let dot = |number: u32| {
        let png = Bitmap::from_rgba(1, 1, vec![Rgb::hex(0x123400 + number).opaque()]).to_png();
        Picture {
            body: Some(true),
            ..Picture::new(format!("{number}.png"), Contents::from_bytes(png), Point::new(0, 1))
        }
    };
    let scratch = TempDir::new().unwrap();
    let report =
        |character: &Character| compiled::compile(character, &scratch.path().join("a.vsc"), &Progress::default());
    character.add_pictures((6..255).map(dot).collect()).unwrap();
    assert_eq!(report(&character).map(|it| (it.colours, it.quantised_from)), Ok((255, None)));
    assert_eq!(shown(&unpacked(&compiled(&character)).1), shown(&character));

    character.add_pictures(vec![dot(255)]).unwrap();
    assert_eq!(report(&character).unwrap().quantised_from, Some(256));
    assert_eq!(unpacked(&compiled(&character)).1.pictures.count(), character.pictures.count());
}

#[test]
fn large_pictures_among_small_ones_keep_their_places_and_colours() {
    let corners = |shade: u8| {
        let mut indices = vec![0; 4096 * 1024];
        (indices[0], indices[4096 * 1024 - 1]) = (1, 1);
        let bitmap = Bitmap::from_indices(4096, 1024, indices, vec![vscc_media::CLEAR, [shade, 9, 9, 255]]);
        Picture { body: Some(shade != 3), ..picture(&format!("{shade}.png"), bitmap.to_png()) }
    };
    let mut character = complete();
    character.add_pictures((0..5).map(corners).collect()).unwrap();
    let back = vsc::from_bytes(&compiled(&character), "a.VSC").unwrap();
    let sprites = |of: &Character| of.pictures.iter().map(|(_, it)| it.sprite().unwrap()).collect::<Vec<_>>();
    assert!(sprites(&back) == sprites(&character));
}

#[test]
fn a_single_picture_of_too_many_colours_is_reported_too() {
    let bench = Bench::new();
    let shades = (0..300).map(|shade| Rgb::hex(shade * 3).opaque()).collect();
    bench.write("photograph.png", Bitmap::from_rgba(30, 10, shades).to_png());
    Directory::edit(&bench.path, |_| Ok::<_, Refusal>(())).unwrap();
    bench.write("new photograph.png", bench.read("photograph.png"));
    let report = compiled::compile_directory(&bench.path, None, &Progress::default(), |_| ()).unwrap();
    assert!(report.summary().ends_with("6 body colours; 2 pictures of more than 255 colours quantised"), "{report:?}");
}

/// Reads the file as docs/vsc-format.md tells a game to.
#[test]
fn the_pointers_lead_to_the_eight_palettes_and_to_each_move_with_its_priced_hits() {
    let character = complete();
    let bytes = compiled(&character);
    let number =
        |at: usize, size: usize| bytes[at..at + size].iter().rev().fold(0, |sum, &byte| sum << 8 | usize::from(byte));
    assert_eq!((&bytes[..8], number(12, 8)), (&b"VSC\x1a\x02\0\0\0"[..], bytes.len()));
    assert_eq!(number(8, 4), crc32fast::hash(&bytes[12..]) as usize);
    assert_eq!([20, 24, 28, 32].map(|at| number(at, 4)), [20, 22, 6, 3]);
    assert_eq!(number(84 + 2 * 8, 8), 0);
    assert_eq!(&bytes[number(84 + 3 * 8, 8)..][4..22], br#"{"file":"face.png""#);

    let palettes = number(60, 8);
    let colours: Vec<Rgb> = bytes[palettes + 1..].as_chunks().0.iter().map(|&it| Rgb::from(it)).collect();
    let options: Vec<&[Rgb]> = colours.chunks(number(palettes, 1)).take(8).map(|all| &all[..6]).collect();
    let recolours = Recolours::of(&character);
    for (option, palette) in options.iter().enumerate() {
        assert_eq!(*palette, options[0].iter().map(|&it| recolours.colour(option, it)).collect::<Vec<_>>());
    }
    assert!(options[1].contains(&Rgb(1, 2, 3)));
    assert_eq!(number(84, 8), palettes + 1 + 8 * 3 * number(palettes, 1));

    let (record, first_frame) = (number(number(52, 8) + 19 * 16, 8), number(number(52, 8) + 19 * 16 + 8, 8));
    assert_eq!((number(record, 4), number(first_frame - 4, 4)), (30, 3));
    let hits = karma::Scorer::default().score(&character, MoveId(30)).unwrap().hits;
    let stored = (first_frame - 4 - hits.len() * 12..first_frame - 4).step_by(4).map(|at| number(at, 4));
    let priced = hits.iter().flat_map(|hit| [hit.of_move.0 as usize, hit.first_frame, hit.damage as usize]);
    assert!(hits.len() == 3 && stored.eq(priced));
}

#[test]
fn every_failed_precondition_is_listed_at_once_with_its_place() {
    let mut bench = Bench::new();
    bench.character.pictures.remove(PictureId(1));
    bench.character.pictures.remove(PictureId(3));
    bench.character.moves.remove(MoveId(3));
    bench.character.amend(MoveId(4), |die| die.frames[0].picture = None);
    bench.save().unwrap();
    fs::remove_file(bench.path.join("spare.png")).unwrap();
    bench.write("flame.png", &png(1)[..60]);
    bench.write("hit.wav", "RIFF");
    let problems = compiled::compile_directory(&bench.path, None, &Progress::default(), |_| ()).unwrap_err().problems();
    let expected = [
        ("flame.png", Site::Picture(PictureId(4))),
        ("spare.png", Site::Picture(PictureId(5))),
        ("hit.wav", Site::Sound(SoundId(0))),
        ("Fighter.MVS", Site::Frame(MoveId(30), 2)),
        ("Fighter.GFX", Site::Portrait),
        ("Fighter.MVS", Site::Role(Role::Win)),
        ("Fighter.MVS", Site::Move(MoveId(4))),
    ];
    assert_eq!(problems.iter().map(|it| (&*it.file, it.site)).collect::<Vec<_>>(), expected);
    assert!(!bench.directory.compiled_path().exists());
}

#[test]
fn damaged_files_alone_are_all_listed_too() {
    let bench = Bench::new();
    ["stand.pcx", "flame.png", "block.wav"].into_iter().for_each(|name| bench.write(name, ""));
    let problems = compiled::compile_directory(&bench.path, None, &Progress::default(), |_| ()).unwrap_err().problems();
    assert_eq!(files_of(&problems), ["stand.pcx", "flame.png", "block.wav"]);
}

#[test]
fn a_cancelled_compile_or_a_slip_in_the_output_name_changes_nothing() {
    let bench = Bench::new();
    let progress = Progress::default();
    compiled::compile(&bench.character, &bench.directory.compiled_path(), &progress).unwrap();
    assert_eq!(progress.stage(), Some(Stage::CleanUp));
    let before = tree(&bench.path);
    assert!(compiled::compile(&bench.character, &bench.path.join("face.png"), &progress).is_err());
    progress.cancel();
    let edited = Character { life: 1, ..bench.character.clone() };
    assert_eq!(compiled::compile(&edited, &bench.directory.compiled_path(), &progress), Err(Refusal::Cancelled));
    assert_eq!(tree(&bench.path), before);
}

#[test]
fn a_cut_changed_or_newer_file_is_refused_with_the_cause() {
    let bytes = compiled(&complete());
    let refusal = |bytes: &[u8]| vsc::from_bytes(bytes, "a.VSC").unwrap_err().to_string();
    let with = |at: usize, byte| refusal(&[&bytes[..at], &[byte], &bytes[at + 1..]].concat());
    assert!(refusal(&png(1)).starts_with("a.VSC: this is not a compiled character"));
    assert!(with(4, 3).contains("a newer vscc") && with(500, !bytes[500]).contains("checksum"));
    assert!((4..bytes.len()).all(|length| refusal(&bytes[..length]).contains("ends too soon")));
}

#[test]
fn no_name_in_a_compiled_file_leads_outside_the_directory() {
    let bytes = compiled(&complete());
    for (was, name) in
        [("flame.png", "../ab.png"), ("block.wav", "/tmp/a.wv"), ("INTRO.SCN", r"..\ab.SCN"), ("hit.wav", "hit.MVS")]
    {
        let at = bytes.windows(was.len()).position(|it| it == was.as_bytes()).unwrap();
        let mut renamed = [&bytes[..at], name.as_bytes(), &bytes[at + was.len()..]].concat();
        mutation::seal(&mut renamed);
        assert!(vsc::from_bytes(&renamed, "a.VSC").unwrap_err().cause.contains("name is not allowed"));
    }
}
