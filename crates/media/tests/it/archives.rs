use std::io::{Cursor, Write};

use vscc_media::{Error, is_zip, text, unzip};

use crate::mutations;

/// Each file holds its own place in the list.
fn zipped(names: &[&str]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (place, name) in (0..).zip(names) {
        writer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(&[place]).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn replaced(mut file: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    while let Some(at) = file.windows(old.len()).position(|window| window == old) {
        file[at..at + new.len()].copy_from_slice(new);
    }
    file
}

#[test]
fn a_zip_gives_its_own_files_under_names_that_lead_nowhere_else() {
    let names = ["a/b.png", "__MACOSX/a/._b.png", ".DS_Store", "../../c.png", r"C:\art\d.png", "/é.png", "a/Thumbs.db"];
    let file = zipped(&names);
    let found: Vec<_> = unzip(&file).unwrap().into_iter().map(|entry| (entry.path, entry.bytes)).collect();
    let wanted = [("a/b.png", 0), ("c.png", 3), ("art/d.png", 4), ("é.png", 5)];
    assert!(is_zip(&file));
    assert_eq!(found, wanted.map(|(path, place)| (path.to_owned(), vec![place])));
}

#[test]
fn names_and_notes_from_japanese_windows_are_read() {
    let name = "キャラクター/しゃがみ表示.png";
    let legacy = encoding_rs::SHIFT_JIS.encode(name).0;
    let stand_in = "x".repeat(legacy.len());
    assert_eq!(unzip(&replaced(zipped(&[&stand_in]), stand_in.as_bytes(), &legacy)).unwrap()[0].path, name);
    assert_eq!(text(&legacy), name);
    assert_eq!(text(b"say Pok\xe9mon Se\xf1or\r\n"), "say Pokémon Señor\r\n");
}

#[test]
fn a_zip_that_is_damaged_or_claims_too_much_is_refused() {
    let mut file = zipped(&["a.png", "b.png"]);
    assert!(mutations(&file, 300).filter(|copy| unzip(copy).is_err()).count() > 50);
    let directory = file.windows(4).position(|window| window == b"PK\x01\x02").unwrap();
    file[directory + 27] = 0x7f;
    assert_eq!(unzip(&file), Err(Error::ArchiveTooLarge));
}
