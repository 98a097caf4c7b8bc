//! Sprites and sounds into slots. Converting again replaces only what the user has not edited.

use std::collections::hash_map::Entry;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use vscc_core::limits::LimitReached;
use vscc_core::names::{FreeNames, digest};
use vscc_core::{Character, Contents, Picture, PictureId, Point, Progress, Sound, SoundId, Source};
use vscc_media::{Audio, Pixels};

use super::colours::{Colours, index_counts};
use crate::read::Number;
use crate::read::sff::{Sff, SffSprite};
use crate::report::{Kind, Place, Report};

/// The slot of each sprite and sound.
#[derive(Default)]
pub struct Art {
    pub pictures: FxHashMap<Number, PictureId>,
    sounds: FxHashMap<Number, SoundId>,
    /// The `Source::item` of every sprite and sound in this conversion.
    items: FxHashSet<String>,
    /// Files that stay as the user edited them.
    pub kept: Vec<String>,
}

/// The character that a conversion writes into, with what it needs to name the new files.
pub struct Destination<'a> {
    pub character: &'a mut Character,
    pub names: FreeNames,
    /// The name of the .def when it was first converted.
    pub from: &'a str,
    pub progress: &'a Progress,
}

impl Destination<'_> {
    pub fn is_ours(&self, source: &Source) -> bool {
        source.from.eq_ignore_ascii_case(self.from)
    }

    /// `kfm-200-0.png`, for the suffix `200-0.png`.
    pub fn file_name(&self, suffix: &str) -> String {
        vscc_core::names::portable(&format!("{}-{suffix}", vscc_core::names::split(self.from).0))
    }

    fn earlier<'b, Id>(&self, slots: impl Iterator<Item = (Id, &'b Option<Source>)>) -> FxHashMap<String, Id> {
        let ours = slots.filter_map(|(id, source)| Some((source.as_ref().filter(|source| self.is_ours(source))?, id)));
        ours.map(|(source, id)| (source.item.clone(), id)).collect()
    }
}

/// Hashes a file together with its origin, as moving a picture's origin counts as an edit.
fn fingerprint(bytes: &[u8], origin: Point) -> u64 {
    digest(bytes) ^ (u64::from(origin.x.cast_unsigned()) << 16 | u64::from(origin.y.cast_unsigned()))
}

/// Whether the user has changed it since the conversion. An unreadable file counts as unedited, so it is replaced.
pub fn is_edited(contents: &Contents, origin: Point, source: Option<&Source>) -> bool {
    contents.bytes().is_ok_and(|bytes| source.is_none_or(|source| source.digest != fingerprint(&bytes, origin)))
}

impl Art {
    pub fn has(&self, sprite: Number) -> bool {
        self.pictures.contains_key(&sprite)
    }

    pub fn picture(&self, sprite: Number, place: &Place, notes: &mut Report) -> Option<PictureId> {
        if !self.has(sprite) {
            notes.add(Kind::Missing, place, format!("sprite {sprite} is missing, so the frame shows nothing"));
        }
        self.pictures.get(&sprite).copied()
    }

    pub fn sound(&self, sound: Number, place: &Place, notes: &mut Report) -> Option<SoundId> {
        if !self.sounds.contains_key(&sound) {
            notes.add(Kind::Missing, place, format!("sound {sound} is missing"));
        }
        self.sounds.get(&sound).copied()
    }

    /// `sprite 0,1`, and for a second with that number `sprite 0,1/2`.
    fn item(&mut self, noun: &str, number: Number, counts: &mut FxHashMap<Number, usize>) -> String {
        let count = *counts.entry(number).and_modify(|count| *count += 1).or_insert(1);
        let item = if count == 1 { format!("{noun} {number}") } else { format!("{noun} {number}/{count}") };
        self.items.insert(item.clone());
        item
    }

    /// Adds or updates the pictures, and returns how often the body's sprites use each colour index.
    pub fn add_sprites(
        &mut self,
        dest: &mut Destination<'_>,
        (sff, place): (&Sff<'_>, &Place),
        colours: &Colours,
        report: &mut Report,
    ) -> Result<Vec<u64>, LimitReached> {
        let progress = dest.progress;
        progress.begin(sff.sprites.len());
        let encode = |entry: &SffSprite<'_>| {
            progress.step().map_err(|cancelled| cancelled.to_string())?;
            let bitmap = entry.bitmap(colours.of(sff, entry))?;
            let is_body = sff.replaced.contains(&entry.palette);
            let usage = match &bitmap.pixels {
                Pixels::Indexed { indices, .. } if is_body => Some(index_counts(indices)),
                _ => None,
            };
            Ok::<_, String>((bitmap.to_png(), usage))
        };
        let encoded: Vec<_> = sff.sprites.par_iter().map(encode).collect();
        let has_body = encoded.iter().flatten().any(|(_, usage)| usage.is_some());
        let earlier = dest.earlier(dest.character.pictures.iter().map(|(id, picture)| (id, &picture.source)));
        let (mut total, mut counts) = (index_counts(&[]), FxHashMap::default());
        let (mut new, mut slots) = (Vec::new(), Vec::new());
        for (&SffSprite { number, axis, .. }, encoded) in sff.sprites.iter().zip(encoded) {
            let item = self.item("sprite", number, &mut counts);
            let (png, usage) = match encoded {
                Ok(encoded) => encoded,
                Err(cause) => {
                    report.add(Kind::Damaged, place, format!("{item}: {cause}"));
                    continue;
                }
            };
            total.iter_mut().zip(usage.iter().flatten()).for_each(|(sum, more)| *sum += more);
            let slot = earlier.get(&item).copied();
            let source = Source { from: dest.from.to_owned(), item, digest: fingerprint(&png, axis) };
            let body = has_body.then_some(usage.is_some());
            let made = |file| Picture {
                body,
                source: Some(source.clone()),
                ..Picture::new(file, Contents::from_bytes(png), axis)
            };
            slots.push((number, slot));
            match slot.and_then(|id| Some((id, dest.character.pictures.get(id)?))) {
                None => new.push(made(dest.names.take(&dest.file_name(&format!("{}-{}.png", number.0, number.1))))),
                Some((_, old)) if is_edited(&old.contents, old.origin, old.source.as_ref()) => {
                    self.kept.push(old.file.clone())
                }
                Some((_, old)) if old.source.as_ref() == Some(&source) && !old.contents.is_missing() => {}
                Some((id, old)) => {
                    dest.character.pictures.set(id, Picture { key: old.key, body: old.body, ..made(old.file.clone()) })
                }
            }
        }
        self.pictures = numbered(slots, dest.character.add_pictures(new)?, place, report);
        Ok(total)
    }

    /// Adds or updates the sounds, and returns how many distinct sound numbers there are.
    pub fn add_sounds(
        &mut self,
        dest: &mut Destination<'_>,
        (sounds, place): (&[(Number, &[u8])], &Place),
        report: &mut Report,
    ) -> Result<usize, LimitReached> {
        let faults: Vec<_> = sounds.par_iter().map(|(_, wav)| Audio::decode(wav).err()).collect();
        let earlier = dest.earlier(dest.character.sounds.iter().map(|(id, sound)| (id, &sound.source)));
        let (mut new, mut slots, mut counts) = (Vec::new(), Vec::new(), FxHashMap::default());
        for (&(number, wav), fault) in sounds.iter().zip(faults) {
            let item = self.item("sound", number, &mut counts);
            if let Some(fault) = fault {
                report.add(Kind::Damaged, place, format!("{item}: {fault}"));
                continue;
            }
            let slot = earlier.get(&item).copied();
            let source = Source { from: dest.from.to_owned(), item, digest: digest(wav) };
            let made = |file| Sound { source: Some(source.clone()), ..Sound::new(file, Contents::from_bytes(wav)) };
            slots.push((number, slot));
            match slot.and_then(|id| Some((id, dest.character.sounds.get(id)?))) {
                None => new.push(made(dest.names.take(&dest.file_name(&format!("{}-{}.wav", number.0, number.1))))),
                Some((_, old)) if is_edited(&old.contents, Point::default(), old.source.as_ref()) => {
                    self.kept.push(old.file.clone())
                }
                Some((_, old)) if old.source.as_ref() == Some(&source) && !old.contents.is_missing() => {}
                Some((id, old)) => dest.character.sounds.set(id, made(old.file.clone())),
            }
        }
        self.sounds = numbered(slots, dest.character.add_sounds(new)?, place, report);
        Ok(self.sounds.len())
    }

    /// Removes pictures and sounds of an earlier conversion that the source no longer has, unless edited or in use.
    pub fn remove_outdated(&self, dest: &mut Destination<'_>) {
        let character = dest.character.clone();
        let is_outdated = |contents, origin, source: &Option<Source>| {
            let is_gone =
                source.as_ref().is_some_and(|source| dest.is_ours(source) && !self.items.contains(&source.item));
            is_gone && !is_edited(contents, origin, source.as_ref())
        };
        let (used_pictures, used_sounds) = vscc_core::files::in_use(&character);
        let (mut pictures, mut sounds) = (character.pictures.clone(), character.sounds.clone());
        for (id, old) in character.pictures.iter().filter(|(id, _)| !used_pictures.contains(id)) {
            is_outdated(&old.contents, old.origin, &old.source).then(|| pictures.remove(id));
        }
        for (id, old) in character.sounds.iter().filter(|(id, _)| !used_sounds.contains(id)) {
            is_outdated(&old.contents, Point::default(), &old.source).then(|| sounds.remove(id));
        }
        (dest.character.pictures, dest.character.sounds) = (pictures, sounds);
    }
}

/// Maps each number to its slot, filling the `None`s in `slots` from `added` in order. The first of a duplicate wins.
fn numbered<Id: Copy>(
    slots: Vec<(Number, Option<Id>)>,
    added: Vec<Id>,
    place: &Place,
    report: &mut Report,
) -> FxHashMap<Number, Id> {
    let (mut added, mut found) = (added.into_iter(), FxHashMap::default());
    for (number, id) in slots.into_iter().filter_map(|(number, slot)| Some((number, slot.or_else(|| added.next())?))) {
        match found.entry(number) {
            Entry::Vacant(vacant) => drop(vacant.insert(id)),
            Entry::Occupied(_) => {
                report.add(Kind::Duplicate, place, format!("number {number}, which has a slot all the same"))
            }
        }
    }
    found
}
