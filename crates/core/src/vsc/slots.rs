//! The records of pictures and sounds, which are nearly all of a .VSC and of the time that Compile takes.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;
use vscc_media::Sprite;

use super::colours::{BodyPalette, Full, Renumbering};
use super::output::Output;
use super::records::{BLANK, Crop, PictureHead};
use super::relay::{Turn, turns};
use super::tle;
use super::wire::{Wire, put_blob};
use crate::{Character, Picture, Progress, Refusal, SlotId, Slots, Sound, SoundId, check};

/// A thread takes about this much from the files to the .VSC at a time, so that it stays in that core's cache.
const LOT_BYTES: usize = 1 << 18;
const LARGEST_LOT: usize = 32;
/// Should a lot turn out to hold large pictures, those past this are done one at a time.
const MOST_HELD_BYTES: usize = 8 << 20;
/// Buffers get their whole size at once, as growing one can wait for another thread's part of the heap.
const USUAL_HEAD_BYTES: usize = 1024;

/// A picture, its figure, and whether it is a body picture.
type Read<'a> = (&'a Picture, Arc<Sprite>, bool);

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

/// Gives a pointer for each slot. The palette takes in each body picture's colours on the way.
pub fn write_pictures(
    character: &Character,
    palette: &mut BodyPalette,
    output: &mut Output,
    progress: &Progress,
) -> Result<Vec<u64>, Stop> {
    let body = palette.members();
    write_in_lots(&character.pictures, palette, output, |lot, turn| {
        let mut unread = lot.iter().map(|&(id, picture)| {
            progress.step().and_then(|()| Ok((picture, body.sprite(id, picture)?, body.contains(id))))
        });
        let (mut held, mut held_bytes) = (Vec::with_capacity(lot.len()), 0);
        while held_bytes < MOST_HELD_BYTES
            && let Some(read) = unread.next().transpose()?
        {
            held_bytes += read.1.pixels.len();
            held.push(read);
        }
        let numbered = turn.take(|palette| {
            let mut admit = |(_, sprite, is_body): &Read| {
                is_body.then(|| palette.admit(sprite)).transpose().map_err(|Full| Stop::PaletteFull)
            };
            let numbers = held.iter().map(&mut admit).collect::<Result<Vec<_>, _>>()?;
            let rest = unread.map(|read| read.map_err(Stop::from).and_then(|it| Ok(picture_record(&it, admit(&it)?))));
            Ok::<_, Stop>((numbers, rest.collect::<Result<Vec<_>, _>>()?))
        })?;
        let (numbers, rest) = numbered.unwrap_or_default();
        Ok(held.iter().zip(numbers).map(|(read, numbers)| picture_record(read, numbers)).chain(rest).collect())
    })
}

/// Gives a pointer for each slot.
pub fn write_sounds(character: &Character, output: &mut Output, progress: &Progress) -> Result<Vec<u64>, Refusal> {
    write_in_lots(&character.sounds, (), output, |lot, _| {
        lot.iter().map(|&(id, sound)| progress.step().and_then(|()| sound_record(id, sound))).collect()
    })
}

/// Encodes in parallel and writes in order, so that memory does not grow with the number of slots. Each lot gets a turn
/// with `shared`.
fn write_in_lots<Id: SlotId + Sync, Slot: Clone + Eq + Sync, Shared: Send, Error: From<Refusal> + Send>(
    slots: &Slots<Id, Slot>,
    shared: Shared,
    output: &mut Output,
    encode: impl Fn(&[(Id, &Slot)], Turn<Shared>) -> Result<Vec<Vec<u8>>, Error> + Sync,
) -> Result<Vec<u64>, Error> {
    let filled: Vec<(Id, &Slot)> = slots.iter().collect();
    let (mut waiting, lot_size) = (&filled[..], AtomicUsize::new(1));
    let lots = std::iter::from_fn(|| waiting.split_off(..lot_size.load(Relaxed).min(waiting.len().max(1))));
    let mut pointers = vec![BLANK; slots.span()];
    let jobs = lots.zip(turns(shared)).zip(turns((output, &mut pointers)));
    jobs.par_bridge().try_for_each(|((lot, sharing), writing)| {
        let records = encode(lot, sharing)?;
        let largest = records.iter().map(Vec::len).max().unwrap_or(LOT_BYTES);
        lot_size.store((LOT_BYTES / largest).clamp(1, LARGEST_LOT), Relaxed);
        writing.take(|(output, pointers)| {
            for ((id, _), start) in lot.iter().zip(output.write(&records)?) {
                pointers[usize::from(id.number())] = start;
            }
            Ok::<_, Refusal>(())
        })?;
        Ok::<_, Error>(())
    })?;
    Ok(pointers)
}

/// Only a body picture has `numbers`.
fn picture_record((picture, sprite, _): &Read, numbers: Option<Renumbering>) -> Vec<u8> {
    let head = PictureHead {
        file: picture.file.clone(),
        origin: picture.origin,
        body: picture.body,
        source: picture.source.clone(),
        crop: Crop::of(sprite),
        colours: numbers.is_none().then(|| sprite.colours.get(1..).unwrap_or_default().to_vec()),
    };
    let renumbered = numbers.map(|numbers| numbers.apply(&sprite.pixels));
    let encoded = tle::encode(renumbered.as_ref().unwrap_or(&sprite.pixels), sprite.width);
    let mut record = Vec::with_capacity(USUAL_HEAD_BYTES + encoded.iter().map(Vec::len).sum::<usize>());
    head.put(&mut record);
    encoded.iter().for_each(|one| put_blob(one, &mut record));
    record
}

fn sound_record(id: SoundId, sound: &Sound) -> Result<Vec<u8>, Refusal> {
    let mut record = Vec::new();
    sound.file.put(&mut record);
    sound.source.put(&mut record);
    put_blob(&check::sound_bytes(id, sound)?, &mut record);
    Ok(record)
}
