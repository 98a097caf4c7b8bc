//! Aseprite files, atlases and keyframe tables.

use serde_json::json;

use super::*;
use crate::pose::turned_anticlockwise;

const TABLE: &str = "2 animations\n\n* Animation 0\n3 keyframes\nFrame\tDuration\n0\t8\n1\t1\n0\t15\n\n* Animation 1\n3 keyframes\nFrame\tDuration\n2\t4\n3\t3\n4\t9\n";

fn ticks(of: &Move) -> Vec<u16> {
    of.frames.iter().map(|frame| frame.ticks.0).collect()
}

fn with_table(text: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::new();
    folder.frames("#.png", &[poses(2), punch(RED)].concat()).write("anim.txt", text);
    folder
}

/// Trimmed frames side by side, every other one turned as TexturePacker does.
fn with_atlas(image: &str, names: &[&str]) -> (Folder, serde_json::Value) {
    let (mut backdrop_colour, mut left, mut frames) = (Paper::new(260, 50, CLEAR), 1, serde_json::Map::new());
    for (number, (pose, name)) in [poses(2), punch(RED)].concat().iter().zip(names).enumerate() {
        let Sprite { left: x, top: y, width: w, height: h, .. } = pose.sprite(Key::None);
        let turns = if number % 2 == 1 { 3 } else { 0 };
        let stored = (0..turns).fold(pose.cropped(x, y, w, h), |part, _| turned_anticlockwise(&part));
        backdrop_colour.paste(&stored, left, 2);
        let entry = json!({"frame": {"x": left, "y": 2, "w": w, "h": h}, "rotated": turns > 0, "trimmed": true, "duration": 100,
            "spriteSourceSize": {"x": x, "y": y, "w": w, "h": h}, "sourceSize": {"w": CELL.0, "h": CELL.1}});
        frames.insert((*name).to_owned(), entry);
        left += stored.width + 1;
    }
    let (folder, atlas) = (Folder::new(), json!({"frames": frames, "meta": {"image": image}}));
    folder.put("Packed.png", &backdrop_colour.bitmap()).write("hero.json", atlas.to_string());
    (folder, atlas)
}

const FRAME_NAMES: [&str; 5] = ["idle/0001.png", "idle/0002.png", "punch_1.png", "punch_2.png", "punch_3.png"];

/// An indexed file of one layer whose cels are not compressed. Its clear index lies past the end of its palette.
fn aseprite(frames: &[Bitmap], tags: &[(&str, u16, u16, u8)]) -> Vec<u8> {
    const CLEAR_INDEX: u8 = 200;
    let words = |words: &[u16]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<u8>>();
    let sized = |body: Vec<u8>| [(body.len() as u32 + 4).to_le_bytes().to_vec(), body].concat();
    let chunk = |kind: u16, body: Vec<u8>| sized([words(&[kind]), body].concat());
    let colours = [RED, SKIN, DARK, Rgb(255, 255, 255)];
    let entries = colours.iter().flat_map(|colour| [[0, 0].as_slice(), &colour.opaque()].concat());
    let tag = |&(name, first, last, direction): &(&str, u16, u16, u8)| {
        [words(&[first, last]), vec![direction], vec![0; 12], words(&[name.len() as u16]), name.into()].concat()
    };
    let mut chunks = vec![
        chunk(0x2019, [words(&[4, 0, 0, 0, 3, 0, 0, 0, 0, 0]), entries.collect()].concat()),
        chunk(0x2004, words(&[3, 0, 0, 0, 0, 0, 255, 0, 0])),
        chunk(0x2018, [words(&[tags.len() as u16, 0, 0, 0, 0]), tags.iter().flat_map(tag).collect()].concat()),
    ];
    let mut file = words(&[
        0xa5e0,
        frames.len() as u16,
        CELL.0,
        CELL.1,
        8,
        1,
        0,
        100,
        0,
        0,
        0,
        0,
        CLEAR_INDEX.into(),
        0,
        4,
        0x0101,
    ]);
    file.resize(124, 0);
    for frame in frames {
        let index = |&pixel: &Rgba| {
            colours.iter().position(|colour| colour.opaque() == pixel).map_or(CLEAR_INDEX, |at| at as u8)
        };
        let head = [words(&[0, 0, 0]), vec![255], vec![0; 9], words(&[CELL.0, CELL.1])].concat();
        chunks.push(chunk(0x2005, [head, frame.rgba().iter().map(index).collect()].concat()));
        let count = chunks.len() as u16;
        file.extend(sized([words(&[0xf1fa, count, 150, 0, count, 0]), std::mem::take(&mut chunks).concat()].concat()));
    }
    sized(file)
}

fn tagged() -> Vec<u8> {
    aseprite(&[poses(3), punch(RED)].concat(), &[("Idle", 0, 2, 3), ("Punch", 3, 5, 0)])
}

#[test]
fn aseprite_tags_directions_durations_and_a_clear_index_past_the_palette_are_read() {
    let character = Folder::new().write("hero.aseprite", tagged()).import();
    let back_and_forth = [2, 1, 0, 1].map(|mark| fighter(RED, 0, 2, mark));
    assert!(shown(&character, role(&character, Role::Stand)) == figures(&back_and_forth));
    assert!(shown(&character, named(&character, "Punch")) == figures(&punch(RED)));
    assert_eq!(ticks(named(&character, "Punch")), [9, 9, 9]);
}

#[test]
fn an_aseprite_file_looks_as_it_does_in_aseprite() {
    let words = |words: &[u16]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<u8>>();
    let sized = |body: Vec<u8>| [(body.len() as u32 + 4).to_le_bytes().to_vec(), body].concat();
    let chunk = |kind: u16, body: Vec<u8>| sized([words(&[kind]), body].concat());
    let frame =
        |chunks: Vec<Vec<u8>>| sized([words(&[0xf1fa, chunks.len() as u16, 100, 0, 0, 0]), chunks.concat()].concat());
    let layer = |kind, depth, opacity| chunk(0x2004, words(&[3, kind, depth, 0, 0, 0, opacity, 0, 0]));
    let cel = |layer, index, z_index| {
        chunk(
            0x2005,
            [words(&[layer, 0, 0]), vec![255, 0, 0, z_index], vec![0; 6], words(&[1, 1]), vec![index]].concat(),
        )
    };
    let old_palette = |skip, colours: &[u8]| chunk(4, [&[1, 0, skip, colours.len() as u8 / 3], colours].concat());
    let mut header = words(&[0xa5e0, 3, 1, 1, 8, 3, 0, 100, 0, 0, 0, 0, 0, 0, 3, 0x0102]);
    header.resize(124, 0);
    let layers = [layer(0, 0, 255), layer(1, 0, 51), layer(0, 1, 255)].to_vec();
    let frames = [
        frame([layers, vec![old_palette(1, &[200, 0, 0, 0, 0, 200]), cel(2, 2, 0)]].concat()),
        frame(vec![cel(0, 1, 3), cel(2, 2, 0)]),
        frame(vec![old_palette(1, &[0, 90, 0]), cel(0, 1, 0)]),
    ];
    let drawing = crate::read::aseprite::decode(&sized([header, frames.concat()].concat())).unwrap();
    let shown = Vec::from_iter(drawing.frames.iter().map(|frame| frame.rgba().into_owned()));
    assert_eq!(shown, [[[0, 0, 200, 51]; 2], [[200, 0, 0, 255]; 2], [[0, 90, 0, 255]; 2]]);
}

#[test]
fn a_trimmed_and_rotated_atlas_gives_the_poses_where_they_were() {
    let character = with_atlas(r"C:\art\packed.PNG", &FRAME_NAMES).0.import();
    let canvases = |of: &Move| -> Vec<Sprite> {
        of.frames
            .iter()
            .map(|frame| (*character.pictures.get(frame.picture.unwrap()).unwrap().sprite().unwrap()).clone())
            .collect()
    };
    assert!(
        canvases(named(&character, "Punch"))
            == punch(RED).iter().map(|pose| pose.sprite(Key::None)).collect::<Vec<_>>()
    );
    assert_eq!((ticks(role(&character, Role::Stand)), art_pictures(&character)), (vec![6, 6], 5));
}

#[test]
fn an_atlas_may_be_a_list_with_tags_and_a_byte_order_mark() {
    let (folder, mut atlas) = with_atlas("Packed.png", &FRAME_NAMES);
    atlas["frames"] = atlas["frames"].as_object().unwrap().values().cloned().collect();
    atlas["meta"]["frameTags"] = json!([{"name": "Run", "from": 0, "to": 1}, {"name": "Jab", "from": 2, "to": 99}]);
    let character = folder.write("hero.json", format!("\u{feff}\r\n{atlas:#}")).import();
    assert!(shown(&character, named(&character, "Jab")) == figures(&punch(RED)));
    assert_eq!(role(&character, Role::Walk).frames.len(), 2);
}

#[test]
fn an_atlas_whose_keys_were_sorted_keeps_its_frames_in_order() {
    let (folder, mut atlas) = with_atlas("Packed.png", &["a 8.ase", "a 9.ase", "a 10.ase", "a 11.ase", "a 12.ase"]);
    atlas["meta"]["frameTags"] = json!([{"name": "Idle", "from": 0, "to": 1}, {"name": "Jab", "from": 2, "to": 4}]);
    atlas.sort_all_objects();
    let character = folder.write("hero.json", atlas.to_string().replace("\"y\":2", "\"y\":2.0")).import();
    assert!(shown(&character, named(&character, "Jab")) == figures(&punch(RED)));
}

#[test]
fn an_atlas_may_have_comments_trailing_commas_and_whole_numbers_with_a_point() {
    let (folder, mut atlas) = with_atlas("Packed.png", &FRAME_NAMES);
    atlas["meta"]["frameTags"] =
        json!([{"name": "Idle", "from": 0.0, "to": 1.0}, {"name": "Jab", "from": 2.0, "to": 4.0}]);
    let edited = format!("// Mine\n{}", atlas.to_string().replace("}}", "}, /* so */ }").replace("}]", "},]"));
    let character = folder.write("hero.json", edited).import();
    assert!(shown(&character, named(&character, "Jab")) == figures(&punch(RED)));
    for (text, cause) in
        [(atlas.to_string().replace("4.0", "4.5"), "4.5 is not a whole"), ("[".repeat(99_999), "depth")]
    {
        let error = Pack::read(&[folder.write("hero.json", text).path().join("hero.json")], Cutting::default());
        assert!(error.unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn no_name_in_an_atlas_leads_out_of_a_folder() {
    let (folder, mut atlas) =
        with_atlas("Packed.png", &["../../a.png", "/etc/idle", r"..\..\punch", "con", "x\n\0.MVS"]);
    atlas["meta"]["frameTags"] = json!([{"name": "../../../tag", "from": 0, "to": 4}]);
    for character in [folder.import(), folder.write("hero.json", atlas.to_string()).import()] {
        assert!(art_pictures(&character) > 0 && character.files().all(|(file, _)| vscc_core::names::is_plain(file)));
    }
    std::fs::rename(folder.path().join("Packed.png"), folder.0.path().join("Packed.png")).unwrap();
    atlas["meta"]["image"] = "../Packed.png".into();
    let error = Pack::read(&[folder.write("hero.json", atlas.to_string()).path()], Cutting::default()).unwrap_err();
    assert!(error.to_string().contains("\"Packed.png\" is missing"), "{error}");
}

#[test]
fn a_keyframe_table_orders_and_times_numbered_pictures_however_it_is_saved() {
    let utf16: Vec<u8> = format!("\u{feff}{TABLE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let untidy = format!("\u{feff}\r\n{}", TABLE.to_uppercase().replace('\t', "  ").replace('\n', " \r\n"));
    let quoted = TABLE.replace("* Animation 0", "\"* Animation 0\"").replace("* Animation 1", "\"* Animation 1\",");
    for text in [TABLE.into(), quoted.into_bytes(), untidy.into_bytes(), TABLE.replace('\n', "\r").into_bytes(), utf16]
    {
        let character = with_table(text).import();
        assert_eq!(ticks(role(&character, Role::Stand)), [8, 1, 15]);
        assert!(shown(&character, named(&character, "Animation 1")) == figures(&punch(RED)));
        assert_eq!(ticks(named(&character, "Animation 1")), [4, 3, 9]);
    }
}

#[test]
fn a_bad_row_of_a_table_is_named_by_its_line() {
    for (bad, complaint) in [("9\t3", "line 14 names frame 9"), ("3\tsoon", "line 14 is not")] {
        let notes = with_table(TABLE.replace("3\t3", bad)).plan().notes;
        assert!(notes.iter().any(|note| note.contains("anim.txt") && note.contains(complaint)), "{notes:?}");
    }
}

#[test]
fn mutated_files_give_a_fighter_or_an_error_and_never_a_panic() {
    let mut rng = fastrand::Rng::with_seed(3);
    let (packed, atlas) = with_atlas("Packed.png", &FRAME_NAMES);
    let small = aseprite(&punch(RED)[..2], &[("Punch", 0, 1, 2)]);
    let cases = [
        (Folder::new(), "a.ase", small),
        (packed, "hero.json", atlas.to_string().into()),
        (with_table(""), "anim.txt", TABLE.into()),
    ];
    for (folder, name, clean) in cases {
        let mut refused = 0;
        for _ in 0..100 {
            let mut bytes: Vec<u8> = clean.clone();
            for _ in 0..rng.usize(1..4) {
                // An Aseprite file's structure is all at its start.
                let at = rng.usize(0..if name == "a.ase" { 330 } else { bytes.len() });
                bytes[at] = if rng.bool() { rng.u8(b'0'..=b'9') } else { rng.u8(..) };
            }
            bytes.truncate(if rng.u8(0..10) == 0 { rng.usize(0..bytes.len()) } else { usize::MAX });
            let path = folder.write(name, bytes).path();
            match Pack::read(&[path.join(name), path], Cutting::default()) {
                Ok(pack) => {
                    _ = pack.plan(0, None).apply(&mut Character::blank("Hero"), &mut FreeNames::default()).unwrap()
                }
                Err(_) => refused += 1,
            }
        }
        assert!((1..100).contains(&refused), "{name}: {refused}");
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_public_aseprite_file_is_read_and_matches_its_reference() {
    let root = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/formats/aseprite");
    let files = std::fs::read_dir(root).unwrap().flat_map(|folder| std::fs::read_dir(folder.unwrap().path()).unwrap());
    let mut compared = 0;
    for path in files
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension().is_some_and(|ending| ending == "aseprite"))
    {
        let drawing = crate::read::aseprite::decode(&std::fs::read(&path).unwrap())
            .unwrap_or_else(|error| panic!("{path:?}: {error}"));
        let stem = path.with_extension("").to_string_lossy().into_owned();
        let reference = [".png", "_01.png"].iter().find_map(|ending| std::fs::read(format!("{stem}{ending}")).ok());
        let reference = reference.map(|bytes| Bitmap::decode(&bytes).unwrap());
        if let Some(reference) = reference.filter(|reference| reference.width == drawing.frames[0].width) {
            assert!(drawing.frames[0].sprite(Key::None) == reference.sprite(Key::None), "{path:?}");
            compared += 1;
        }
    }
    assert!(compared >= 10, "{compared}");
}
