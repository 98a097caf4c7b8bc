//! Reading a .VSC, and trusting nothing in it.

use std::sync::Arc;

use rayon::prelude::*;
use vscc_media::{Bitmap, Key, LEAST_ALPHA, MAX_COLOURS, MAX_SOUND_BYTES, OPAQUE, Rgb, SoundFormat};

use super::records::{BLANK, Crop, Header, PREAMBLE_BYTES, PackedPicture, PictureHead};
use super::wire::{BAD_NAME, Fault, NEWER, OUT_OF_RANGE, Reader};
use super::{MAGIC, VERSION, tle};
use crate::limits::{MAX_FRAMES, MAX_ITEMS};
use crate::names::{self, FreeNames};
use crate::reprice::{Price, keep_damage};
use crate::*;

const BAD_POINTER: Fault = "a pointer does not lead to its record";

/// `file` is its name, for the problem.
pub fn from_bytes(bytes: &[u8], file: &str) -> Result<Character, Problem> {
    let damaged = |fault: Fault| match fault {
        NEWER => Problem::new(file, fault, "open it with a newer vscc"),
        _ => Problem::new(file, format_args!("this .VSC file is damaged ({fault})"), "copy it or compile it again"),
    };
    let mut reader = Reader::new(bytes);
    if reader.take(MAGIC.len()) != Ok(&MAGIC) {
        let remedy = "give a character's directory, or a .VSC that vscc compiled";
        return Err(Problem::new(file, "this is not a compiled character", remedy));
    }
    let (version, checksum): (u32, u32) = reader.get().map_err(damaged)?;
    if version > VERSION {
        let cause = format_args!("it has format version {version}, and this vscc reads up to version {VERSION}");
        return Err(Problem::new(file, cause, "open it with a newer vscc"));
    }
    reader.version = version;
    let header: Header = reader.get().map_err(damaged)?;
    let fault = match header.length.cmp(&(bytes.len() as u64)) {
        _ if version == 0 => Some("it has no version"),
        std::cmp::Ordering::Greater => Some("it ends too soon"),
        std::cmp::Ordering::Less => Some("it is longer than its header says"),
        _ => (crc32fast::hash(&bytes[PREAMBLE_BYTES..]) != checksum).then_some("its checksum is wrong"),
    };
    fault.map_or_else(|| character(&header, &mut reader), Err).map_err(damaged)
}

fn ensure(holds: bool, fault: Fault) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(fault) }
}

/// Records follow each other with no gap. So no two pointers can share one, and work is in step with the file's size.
fn expect_at(reader: &Reader, pointer: u64) -> Result<(), Fault> {
    ensure(reader.position() as u64 == pointer, BAD_POINTER)
}

fn character(header: &Header, reader: &mut Reader) -> Result<Character, Fault> {
    let most = header.moves.max(header.picture_slots).max(header.sound_slots);
    ensure(most as usize <= MAX_ITEMS, "it is past the limit of 65,535 pictures, sounds and moves")?;
    ensure(header.frames as usize <= MAX_FRAMES, "it is past the limit of a million frames")?;
    let picture_pointers = reader.many(header.picture_slots)?;
    let sound_pointers = reader.many(header.sound_slots)?;
    expect_at(reader, header.character)?;
    let mut character: Character = reader.get()?;
    let prices = moves(header, reader, &mut character.moves)?;
    expect_at(reader, header.gfx_list)?;
    pictures(&picture_pointers, reader, &mut character)?;
    expect_at(reader, header.sfx_list)?;
    for (id, pointer) in filled(&sound_pointers) {
        expect_at(reader, pointer)?;
        let (sound, bytes) = (reader.get()?, reader.blob()?);
        ensure(SoundFormat::of(bytes).is_some() && bytes.len() <= MAX_SOUND_BYTES, "a sound is of no known kind")?;
        character.sounds.set(id, Sound { contents: Contents::from_bytes(bytes), ..sound });
    }
    expect_at(reader, header.scene_list)?;
    for (file, text) in reader.get::<Vec<(String, String)>>()? {
        character.documents.push(Document { file, contents: Contents::from_bytes(text.into_bytes()) });
    }
    ensure(reader.is_at_end(), "something follows its last record")?;

    let mut free = FreeNames::default();
    let are_names_safe = character.files().all(|(name, _)| names::is_plain(name) && free.reserve(name));
    ensure(are_names_safe && character.documents.iter().all(Document::is_scene), BAD_NAME)?;
    ensure(valid::tidied(&character) == character, OUT_OF_RANGE)?;
    ensure(check::incomplete_parts(&character).is_empty(), "it lacks a required move, or a slot that is used")?;
    keep_damage(&mut character, prices);
    Ok(character)
}

fn filled<Id: SlotId>(pointers: &[u64]) -> impl Iterator<Item = (Id, u64)> {
    let numbered = pointers.iter().enumerate().map(|(number, &pointer)| (Id::from_number(number as u16), pointer));
    numbered.filter(|(_, pointer)| *pointer != BLANK)
}

fn moves(header: &Header, reader: &mut Reader, moves: &mut Moves) -> Result<Vec<(MoveId, Price)>, Fault> {
    const MISCOUNTED: Fault = "its header miscounts the frames";
    expect_at(reader, header.move_list)?;
    let (mut listed, mut places, mut prices) = (Vec::<(MoveId, Move)>::new(), Vec::new(), Vec::new());
    let mut frames_left = header.frames;
    for _ in 0..header.moves {
        let record = reader.position() as u64;
        let (id, mut found, price): (MoveId, Move, Price) = (reader.get()?, reader.get()?, reader.get()?);
        ensure(listed.last().is_none_or(|(last, _)| *last < id), "its moves are out of order")?;
        let count = reader.get()?;
        frames_left = frames_left.checked_sub(count).ok_or(MISCOUNTED)?;
        places.push((record, reader.position() as u64));
        found.frames = reader.many(count)?;
        listed.push((id, found));
        prices.push((id, price));
    }
    ensure(frames_left == 0, MISCOUNTED)?;
    expect_at(reader, header.input_list)?;
    ensure(reader.many::<(u64, u64)>(header.moves)? == places, BAD_POINTER)?;
    for (id, found) in listed {
        moves.set(id, Move { trigger: reader.get()?, ..found });
    }
    Ok(prices)
}

fn pictures(pointers: &[u64], reader: &mut Reader, character: &mut Character) -> Result<(), Fault> {
    let count: u8 = reader.get()?;
    let body: Arc<[Rgb]> = reader.many(count.into())?.into();
    // The other options are worked out again from the character.
    reader.many::<Rgb>(u32::from(count) * (PALETTE_OPTIONS as u32 - 1))?;
    let mut records = Vec::new();
    for (id, pointer) in filled::<PictureId>(pointers) {
        expect_at(reader, pointer)?;
        let (head, encoded) = (reader.get::<PictureHead>()?, [reader.blob()?, reader.blob()?]);
        records.push((id, head, encoded, if reader.version == 1 { &[] } else { reader.blob()? }));
    }
    let pictures = records.into_par_iter().map(|(id, head, encoded, alphas)| {
        let PictureHead { slot, crop, colours } = head;
        let colours = colours.map_or_else(|| body.clone(), Arc::from);
        ensure(fits(crop), "a picture has an impossible size")?;
        ensure(colours.len() <= MAX_COLOURS, "a picture has too many colours")?;
        ensure(names::has_extension(&slot.file, "png"), BAD_NAME)?;
        let visible = tle::validate(encoded, crop.width, crop.height, colours.len())?;
        let is_soft = |faintest: &u8| (LEAST_ALPHA..OPAQUE).contains(faintest) && alphas.len() == visible;
        ensure(alphas.iter().min().is_none_or(is_soft), "a picture's alphas do not fit its pixels")?;
        let packed = PackedPicture { crop, colours, tle: encoded[0].into(), alphas: alphas.into() };
        let contents = Contents::at(Place::Packed(Arc::new(packed)));
        Ok((id, Picture { contents, key: Key::None, ..slot }))
    });
    for picture in pictures.collect::<Vec<Result<_, Fault>>>() {
        let (id, picture) = picture?;
        character.pictures.set(id, picture);
    }
    Ok(())
}

fn fits(Crop { canvas_width, canvas_height, left, top, width, height }: Crop) -> bool {
    let within =
        |start: u16, length: u16, side: u16| side > 0 && start.checked_add(length).is_some_and(|end| end <= side);
    Bitmap::checked_size(canvas_width.into(), canvas_height.into()).is_ok()
        && within(left, width, canvas_width)
        && within(top, height, canvas_height)
        && (width == 0) == (height == 0)
}
