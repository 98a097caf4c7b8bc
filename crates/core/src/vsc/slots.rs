//! The records of pictures and sounds, which are nearly all of a .VSC and of the time that Compile takes.

use std::io::{Seek, Write};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;
use vscc_media::{Key, Sprite};

use super::colours::{BodyPalette, PaletteFull};
use super::output::Output;
use super::records::{BLANK, Crop, PictureHead};
use super::tle;
use super::wire::{Wire, put_blob};
use crate::{Picture, PictureId, Progress, Refusal, SlotId, Slots, Sound, SoundId, check};

/// Slots are encoded in parallel this many at a time, so that memory does not grow with their number.
const BATCH: usize = 64;
/// Once a batch holds this much, the rest of it is encoded one slot at a time.
const BATCH_BYTES: usize = 16 << 20;

/// The body pictures that are read before any is written. They nearly always have all the colours.
pub const SURVEYED_PICTURES: usize = 2 * BATCH;

/// Why the pictures were not written.
pub enum Stop {
    Refused(Refusal),
    PaletteFull,
}

impl<T: Into<Refusal>> From<T> for Stop {
    fn from(refusal: T) -> Self {
        Self::Refused(refusal.into())
    }
}

/// Gives a pointer for every slot. The palette takes in new colours on the way, in the order of the pictures.
pub fn write_pictures(
    pictures: &Slots<PictureId, Picture>,
    palette: &mut BodyPalette,
    output: &mut Output<impl Write + Seek + Send>,
    progress: &Progress,
) -> Result<Vec<u64>, Stop> {
    let ahead = |palette: &BodyPalette, id, picture: &Picture| {
        let sprite = palette.sprite(id, picture).ok()?;
        palette.lacking(id, &sprite).is_empty().then(|| picture_record(id, picture, &sprite, palette))
    };
    write_all(pictures, palette, output, progress, ahead, |palette, id, picture| {
        let sprite = palette.sprite(id, picture)?;
        palette.admit(id, &sprite).map_err(|PaletteFull| Stop::PaletteFull)?;
        Ok(picture_record(id, picture, &sprite, palette))
    })
}

/// Gives a pointer for every slot.
pub fn write_sounds(
    sounds: &Slots<SoundId, Sound>,
    output: &mut Output<impl Write + Seek + Send>,
    progress: &Progress,
) -> Result<Vec<u64>, Refusal> {
    let ahead = |_: &(), id, sound: &Sound| sound_record(id, sound).ok();
    write_all(sounds, &mut (), output, progress, ahead, |(), id, sound| sound_record(id, sound))
}

/// Writes a record for each filled slot, in order. They are encoded `ahead`, in parallel, with a copy of `shared`.
/// Those for which that gives nothing are encoded `in_turn`.
fn write_all<Id: SlotId + Sync, Slot: Clone + Eq + Sync, Shared: Clone + Send + Sync, Error: From<Refusal> + Send>(
    slots: &Slots<Id, Slot>,
    shared: &mut Shared,
    output: &mut Output<impl Write + Seek + Send>,
    progress: &Progress,
    ahead: impl Fn(&Shared, Id, &Slot) -> Option<Vec<u8>> + Sync,
    in_turn: impl Fn(&mut Shared, Id, &Slot) -> Result<Vec<u8>, Error> + Sync,
) -> Result<Vec<u64>, Error> {
    let mut pointers = vec![BLANK; slots.span()];
    let encode_batch = |shared: &Shared, batch: &[(Id, &Slot)]| {
        let held = AtomicUsize::new(0);
        let records = batch.par_iter().map(|&(id, slot)| {
            let hold = |record: &Vec<u8>| _ = held.fetch_add(record.len(), Relaxed);
            (held.load(Relaxed) < BATCH_BYTES).then(|| ahead(shared, id, slot).inspect(hold))?
        });
        records.collect::<Vec<_>>()
    };
    let filled: Vec<_> = slots.iter().collect();
    let (mut batch, mut records) = (&filled[..0], Vec::new());
    // Each batch is written while the next is encoded.
    for next in filled.chunks(BATCH).chain([&[][..]]) {
        let copy = shared.clone();
        let write = || {
            batch.iter().zip(records).try_for_each(|(&(id, slot), record): (_, Option<Vec<u8>>)| {
                progress.step()?;
                let record = record.map_or_else(|| in_turn(shared, id, slot), Ok)?;
                pointers[usize::from(id.number())] = output.write(&record).map_err(Refusal::from)?;
                Ok::<_, Error>(())
            })
        };
        let (written, encoded) = rayon::join(write, || encode_batch(&copy, next));
        (batch, records) = written.map(|()| (next, encoded))?;
    }
    Ok(pointers)
}

fn picture_record(id: PictureId, picture: &Picture, sprite: &Sprite, palette: &BodyPalette) -> Vec<u8> {
    let remapped = palette.remapped(id, sprite);
    let head = PictureHead {
        slot: Picture { key: Key::None, ..picture.clone() },
        crop: Crop::of(sprite),
        colours: remapped.is_none().then(|| sprite.colours.get(1..).unwrap_or_default().to_vec()),
    };
    let encoded = tle::encode(remapped.as_ref().unwrap_or(&sprite.pixels), sprite.width);
    let mut record = Vec::new();
    head.put(&mut record);
    record.reserve(encoded.iter().map(Vec::len).sum::<usize>() + size_of::<[u32; 3]>());
    encoded.iter().for_each(|one| put_blob(one, &mut record));
    put_blob(&Vec::from_iter(sprite.alphas.iter().copied().filter(|&alpha| alpha != 0)), &mut record);
    record
}

fn sound_record(id: SoundId, sound: &Sound) -> Result<Vec<u8>, Refusal> {
    let mut record = Vec::new();
    sound.put(&mut record);
    put_blob(&check::sound_bytes(id, sound)?, &mut record);
    Ok(record)
}
