//! The records of pictures and sounds, which are nearly all of a .VSC and of the time that Compile takes.

use std::io::{Seek, Write};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;
use vscc_media::Key;

use super::colours::BodyPalette;
use super::output::Output;
use super::records::{BLANK, Crop, PictureHead};
use super::tle;
use super::wire::{Wire, put_blob};
use crate::{Picture, PictureId, Progress, Refusal, SlotId, Slots, Sound, SoundId, check};

/// Slots are encoded in parallel this many at a time, so that memory does not grow with their number.
const BATCH: usize = 64;
/// Once a batch holds this much, the rest of it is encoded one slot at a time.
const BATCH_BYTES: usize = 16 << 20;

/// Writes a record for each filled slot, in order, and gives a pointer for every slot.
pub fn write_all<Id: SlotId + Sync, Slot: Clone + Eq + Sync>(
    slots: &Slots<Id, Slot>,
    output: &mut Output<impl Write + Seek + Send>,
    progress: &Progress,
    encode: impl Fn(Id, &Slot) -> Result<Vec<u8>, Refusal> + Sync,
) -> Result<Vec<u64>, Refusal> {
    let mut pointers = vec![BLANK; slots.span()];
    let encode_batch = |batch: &[(Id, &Slot)]| {
        let held = AtomicUsize::new(0);
        let records = batch.par_iter().map(|&(id, slot)| {
            let hold = |record: &Vec<u8>| _ = held.fetch_add(record.len(), Relaxed);
            (held.load(Relaxed) < BATCH_BYTES).then(|| encode(id, slot).inspect(hold))
        });
        records.collect::<Vec<_>>()
    };
    let filled: Vec<_> = slots.iter().collect();
    let (mut batch, mut records) = (&filled[..0], Vec::new());
    // Each batch is written while the next is encoded.
    for next in filled.chunks(BATCH).chain([&[][..]]) {
        let write = || {
            batch.iter().zip(records).try_for_each(|(&(id, slot), record): (_, Option<Result<Vec<u8>, _>>)| {
                progress.step()?;
                pointers[usize::from(id.number())] = output.write(&record.unwrap_or_else(|| encode(id, slot))?)?;
                Ok::<_, Refusal>(())
            })
        };
        let (written, encoded) = rayon::join(write, || encode_batch(next));
        (batch, records) = written.map(|()| (next, encoded))?;
    }
    Ok(pointers)
}

pub fn picture_record(id: PictureId, picture: &Picture, palette: &BodyPalette) -> Result<Vec<u8>, Refusal> {
    let sprite = palette.sprite(id, picture)?;
    let remapped = palette.remapped(id, &sprite);
    let head = PictureHead {
        slot: Picture { key: Key::None, ..picture.clone() },
        crop: Crop::of(&sprite),
        colours: remapped.is_none().then(|| sprite.colours.get(1..).unwrap_or_default().to_vec()),
    };
    let encoded = tle::encode(remapped.as_ref().unwrap_or(&sprite.pixels), sprite.width);
    let mut record = Vec::new();
    head.put(&mut record);
    record.reserve(encoded.iter().map(Vec::len).sum::<usize>() + size_of::<[u32; 3]>());
    encoded.iter().for_each(|one| put_blob(one, &mut record));
    put_blob(&Vec::from_iter(sprite.alphas.iter().copied().filter(|&alpha| alpha != 0)), &mut record);
    Ok(record)
}

pub fn sound_record(id: SoundId, sound: &Sound) -> Result<Vec<u8>, Refusal> {
    let mut record = Vec::new();
    sound.put(&mut record);
    put_blob(&check::sound_bytes(id, sound)?, &mut record);
    Ok(record)
}
