//! Seeded damage to valid files. A reader may refuse one, but must not panic, and what it accepts must be usable.

use std::time::{Duration, Instant};

use fastrand::Rng;

use super::*;

/// Makes the length and the checksum of a .VSC right again, so that the reader goes on to the damage.
pub fn seal(bytes: &mut [u8]) {
    if bytes.len() >= 20 {
        let length = bytes.len() as u64;
        bytes[12..20].copy_from_slice(&length.to_le_bytes());
        let checksum = crc32fast::hash(&bytes[12..]);
        bytes[8..12].copy_from_slice(&checksum.to_le_bytes());
    }
}

pub const TEXT_PIECES: [&str; 15] =
    ["-", "0", "65535", "99999999999", "[", "]", "{", "},\n", "\"", "'''", "\n[[move]]\n", "\n", "é", "inf", "#"];

pub fn mutate(bytes: &mut Vec<u8>, pieces: &[&[u8]], rng: &mut Rng) {
    for _ in 0..rng.usize(1..4) {
        let at = rng.usize(..bytes.len().max(1)).min(bytes.len());
        let end = (at + rng.usize(1..9)).min(bytes.len());
        let piece = *rng.choice(pieces).unwrap_or(&pieces[0]);
        match rng.u8(..8) {
            0 => drop(bytes.drain(at..end)),
            1 => drop(bytes.splice(at..at, piece.iter().copied())),
            2 | 3 => bytes[at..].iter_mut().zip(piece).for_each(|(byte, new)| *byte = *new),
            4 => bytes[at..end].reverse(),
            _ => bytes[at..].iter_mut().take(1).for_each(|byte| *byte ^= 1 << rng.u8(..8)),
        }
    }
}

/// What the editor and `info` do with any character that opens.
fn put_to_use(character: &Character) {
    karma::Scorer::default().total(character);
    character.moves.iter().for_each(|(id, _)| _ = timing::FrameData::of(character, id));
    let again = text::read(&text::written(character)).unwrap();
    assert_eq!((&again.moves, &again.palettes, &again.name), (&character.moves, &character.palettes, &character.name));
}

/// Says how many of the damaged files were accepted.
fn damage_compiled(seeds: impl Iterator<Item = u64>) -> usize {
    let whole = compiled(&complete());
    let accepted = seeds.filter(|&seed| {
        let mut bytes = whole.clone();
        mutate(&mut bytes, &[&[0; 4], &[0xff; 4], &[0xff, 0x7f], &[0, 0x80], &[1], b"../"], &mut Rng::with_seed(seed));
        seal(&mut bytes);
        vsc::from_bytes(&bytes, "a.VSC").is_ok_and(|character| {
            assert!(character.pictures.iter().all(|(_, picture)| picture.sprite().is_ok()), "seed {seed}");
            put_to_use(&character);
            true
        })
    });
    accepted.count()
}

fn damage_text(seeds: impl Iterator<Item = u64>) -> usize {
    let whole = text::written(&complete());
    let accepted = seeds.filter(|&seed| {
        let (mut texts, mut rng) = (whole.clone(), Rng::with_seed(seed));
        let text = &mut texts[rng.usize(..4)];
        let mut bytes = text.clone().into_bytes();
        mutate(&mut bytes, &TEXT_PIECES.map(str::as_bytes), &mut rng);
        *text = vscc_media::text(&bytes);
        text::read(&texts).inspect(put_to_use).is_ok()
    });
    accepted.count()
}

#[test]
fn a_damaged_compiled_file_never_panics() {
    assert!((30..2900).contains(&damage_compiled(0..3000)));
}

#[test]
fn a_damaged_text_file_never_panics() {
    assert!((10..900).contains(&damage_text(0..1000)));
}

fn for_five_minutes(damage: fn(&mut dyn Iterator<Item = u64>) -> usize) {
    let (start, mut tried) = (Instant::now(), 0);
    let accepted =
        damage(&mut (0..).take_while(|_| start.elapsed() < Duration::from_secs(300)).inspect(|_| tried += 1));
    println!("{tried} damaged files, {accepted} accepted");
    assert!(accepted > 0);
}

#[test]
#[ignore = "takes five minutes"]
fn soak_damaged_compiled_files() {
    for_five_minutes(|seeds| damage_compiled(seeds));
}

#[test]
#[ignore = "takes five minutes"]
fn soak_damaged_text_files() {
    for_five_minutes(|seeds| damage_text(seeds));
}
