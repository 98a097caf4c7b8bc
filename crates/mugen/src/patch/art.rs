//! Repainted and new pictures, palette options and sounds, in the author's sprite, palette and sound files.

use std::borrow::Cow;
use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use vscc_core::recolour::Recolours;
use vscc_core::{PALETTE_OPTIONS, Picture, PictureId, Point, Problem, Refusal, Site};
use vscc_media::{Bitmap, Key, Nearest, Palette, PaletteFormat, Pixels, PortraitSource, Rgb, Rgba, is_clear};

use super::Patch;
use super::block::Block;
use super::sff::{Changes, Image, Sprite};
use crate::convert::is_edited;
use crate::export::localcoord::Localcoord;
use crate::export::portraits;
use crate::export::{File, Notes, plain_name, snd};
use crate::read::Number;
use crate::read::sff::{self, Sff};
use crate::read::snd::Snd;

/// The engines have no more choices of colours.
const MOST_PALETTES: u16 = 12;

/// Puts pictures into the palettes of one sprite file.
struct Painter<'a> {
    sff: &'a Sff<'a>,
    /// The player's choices. The first is that of the art.
    choices: Vec<Vec<Rgba>>,
    /// Indices of those that no sprite uses, and those that have been given a new colour.
    spare: Vec<u8>,
    added: Vec<(u8, Rgb)>,
    changes: Changes,
    notes: &'a mut Notes,
}

impl Painter<'_> {
    fn colours(&self, palette: usize) -> Vec<Rgba> {
        let chosen = self.choices.first().filter(|_| self.sff.replaced.contains(&palette));
        let mut colours = chosen.or(self.sff.palettes.get(palette)).cloned().unwrap_or_default();
        if self.sff.replaced.contains(&palette) {
            self.added.iter().for_each(|&(index, colour)| colours[usize::from(index)] = colour.opaque());
        }
        colours
    }

    /// Puts a picture in place of the sprite at `place`, or adds it. `palette` is the one that it should have.
    fn paint(
        &mut self,
        place: Option<usize>,
        number: Number,
        (bitmap, axis): (Bitmap, Point),
        palette: Option<usize>,
        name: &str,
    ) {
        let old = place.map(|place| &self.sff.sprites[place]);
        let before = old.and_then(|old| old.bitmap(&self.colours(old.palette)).ok());
        let size = (bitmap.width, bitmap.height);
        let looks_alike = |a: &Rgba, b: &Rgba| a == b || is_clear(*a) && is_clear(*b);
        let before = before.filter(|it| (it.width, it.height) == size || it.palette().is_none());
        let image = match &before {
            Some(old)
                if (old.width, old.height) == size
                    && old.rgba().iter().zip(&*bitmap.rgba()).all(|(a, b)| looks_alike(a, b)) =>
            {
                None
            }
            Some(Bitmap { pixels, .. }) if !matches!(pixels, Pixels::Indexed { .. }) => {
                Some(Image::Png(size, Bitmap::from_rgba(size.0, size.1, bitmap.rgba().into_owned()).to_png()))
            }
            _ => Some(self.indexed(&bitmap, before.as_ref(), palette, name)),
        };
        if image.is_some() || old.is_some_and(|old| old.axis != axis) {
            let next =
                self.changes.sprites.last_key_value().map_or(0, |(last, _)| last + 1).max(self.sff.sprites.len());
            self.changes.sprites.insert(place.unwrap_or(next), Sprite { number, axis, image });
        }
    }

    fn indexed(&mut self, bitmap: &Bitmap, before: Option<&Bitmap>, palette: Option<usize>, name: &str) -> Image {
        let (size, colours) = ((bitmap.width, bitmap.height), palette.map(|it| self.colours(it)).unwrap_or_default());
        let is_body = palette.is_some_and(|it| self.sff.replaced.contains(&it));
        // Of two indices with one colour, the choices of colours may recolour only the one that is in use.
        let mut known: Vec<(Rgba, u8)> = colours
            .iter()
            .copied()
            .zip(0..=u8::MAX)
            .skip(1)
            .filter(|(_, index)| !is_body || !self.spare.contains(index))
            .collect();
        known.reverse();
        let mut known: FxHashMap<Rgba, u8> = known.into_iter().collect();
        let mut pixels = bitmap.rgba().into_owned();
        if pixels.iter().any(|pixel| !is_clear(*pixel) && !known.contains_key(pixel)) {
            let sprite = bitmap.sprite(Key::None);
            if sprite.is_soft() {
                self.notes.add("Half-clear pixels become a pattern of solid and clear ones", name);
            }
            let solid = sprite.dithered().to_bitmap();
            if let (false, Pixels::Indexed { indices, .. }) = (is_body, &solid.pixels) {
                let next = self.changes.palettes.last_key_value().map_or(self.sff.palettes.len(), |(last, _)| last + 1);
                self.changes
                    .palettes
                    .insert(next, (None, sff::palette(solid.palette().unwrap_or_default().iter().copied())));
                return Image::Indexed(size, indices.clone(), next);
            }
            pixels = solid.rgba().into_owned();
        }
        let (used, shades): (Vec<u8>, Vec<Rgb>) =
            BTreeMap::from_iter(known.iter().map(|(&colour, &index)| (index, Rgb::of(colour)))).into_iter().unzip();
        let nearest = Nearest::new(&shades);
        let old_indices = match before.map(|it| &it.pixels) {
            Some(Pixels::Indexed { indices, .. }) => &indices[..],
            _ => &[],
        };
        let index_of = |(at, &pixel): (usize, &Rgba)| match old_indices.get(at) {
            _ if is_clear(pixel) => 0,
            Some(&old) if colours.get(usize::from(old)) == Some(&pixel) => old,
            _ => *known.entry(pixel).or_insert_with(|| match self.spare.pop() {
                Some(index) => self.added.push_mut((index, Rgb::of(pixel))).0,
                None => {
                    self.notes.add("The player's palette is full, so these get the nearest of its colours", name);
                    used.get(nearest.index_of(Rgb::of(pixel))).copied().unwrap_or(1)
                }
            }),
        };
        Image::Indexed(size, pixels.iter().enumerate().map(index_of).collect(), palette.unwrap_or(0))
    }
}

impl<'a> Patch<'a> {
    /// The pictures that differ from the author's sprites, and the new ones that a frame shows.
    fn changed_pictures(&self) -> Vec<(PictureId, &'a Picture)> {
        let character = self.character;
        let shown: rustc_hash::FxHashSet<PictureId> = character.frames().filter_map(|frame| frame.picture).collect();
        let all =
            character.pictures.iter().map(|(id, picture)| (id, picture, self.sources.authors_number(&picture.source)));
        let changed = all.collect::<Vec<_>>().into_par_iter().filter(|(id, picture, number)| match number {
            Some((_, 0)) => {
                picture.key != Key::None || is_edited(&picture.contents, picture.origin, picture.source.as_ref())
            }
            _ => shown.contains(id),
        });
        changed.map(|(id, picture, _)| (id, picture)).collect()
    }

    pub fn amend_sprites(&mut self) -> Result<(), Refusal> {
        let (character, sources, before) = (self.character, self.sources, &self.review.versions.before);
        let (paths, pictures, screen_width) =
            (&sources.baseline.paths, self.changed_pictures(), self.screen_width() as u32);
        let portrait = character
            .portrait
            .filter(|_| character.portrait != before.portrait)
            .and_then(|id| Some((id, character.pictures.get(id)?)));
        if pictures.is_empty() && portrait.is_none() && character.palettes == before.palettes {
            return Ok(());
        }
        let bytes = self.files.get(&paths.sprites).cloned().unwrap_or_default();
        let sff = Sff::read(&bytes).map_err(|error| Problem::of(&paths.sprites, error))?;
        let act = |path| {
            Some(sff::palette(
                Palette::decode_as(self.files.get(path)?, PaletteFormat::MugenAct)
                    .ok()?
                    .colours
                    .into_iter()
                    .map(Rgb::opaque),
            ))
        };
        let choices: Vec<Vec<Rgba>> = match &sff.choices {
            Some(choices) => choices.iter().map(|&choice| sff.palettes[choice].clone()).collect(),
            None => paths.palettes.iter().filter_map(act).collect(),
        };
        let spare = sources.baseline.spare_colours.iter().copied().filter(|index| *index > 0).collect();
        let mut painter = Painter {
            sff: &sff,
            choices,
            spare,
            added: Vec::new(),
            changes: Changes::default(),
            notes: &mut self.notes,
        };
        let (body, place_of) =
            (character.body_pictures(), |number| sff.sprites.iter().position(|it| it.number == number));
        let sprite_of = |id, picture: &Picture| {
            picture
                .contents
                .sprite_once(picture.key)
                .map_err(|error| Problem::of(&picture.file, error).at(Site::Picture(id)))
        };
        self.progress.begin(pictures.len());
        for (id, picture) in pictures {
            self.progress.step()?;
            let number = sources.sprite_number(character, id);
            let place = place_of(number);
            let palette = place.map(|place| sff.sprites[place].palette).or(sff
                .replaced
                .first()
                .copied()
                .filter(|_| body.contains(&id)));
            let bitmap = match picture.key {
                Key::None => picture
                    .contents
                    .bitmap()
                    .map_err(|error| Problem::of(&picture.file, error).at(Site::Picture(id)))?,
                _ => sprite_of(id, picture)?.to_bitmap(),
            };
            painter.paint(place, number, (bitmap, picture.origin), palette, &picture.file);
        }
        if let Some((id, picture)) = portrait {
            let (sprite, screen) =
                (sprite_of(id, picture)?.dithered(), Localcoord { screen_width, is_adjusted: false });
            for (key, portrait) in portraits::both(&sprite, PortraitSource::Portrait, screen) {
                let number = Number(key.0.into(), key.1.into());
                let place = place_of(number);
                painter.paint(
                    place,
                    number,
                    (portrait.to_bitmap(), Point::default()),
                    place.map(|place| sff.sprites[place].palette),
                    &picture.file,
                );
            }
        }
        let art = sff.replaced.first().map(|&body| painter.colours(body));
        let Painter { choices, added, mut changes, .. } = painter;
        if let Some(art) = art {
            self.recolour(&sff, &choices, &art, &added, &mut changes);
        }
        if !changes.sprites.is_empty() || !changes.palettes.is_empty() {
            let damaged =
                || Problem::new(&paths.sprites, "it is too damaged or too large to be changed", "export with Rebuild");
            let new = changes.sprites.keys().filter(|place| **place >= sff.sprites.len()).count();
            let counts = [
                (changes.sprites.len() - new, "changed sprite"),
                (new, "new sprite"),
                (changes.palettes.len(), "palette"),
            ];
            self.replace_file(&paths.sprites, super::sff::changed(&bytes, &sff, &changes).ok_or_else(damaged)?, counts);
        }
        Ok(())
    }

    /// Changes the player's choices of colours as the palette options have changed, and gives them the `added` colours.
    fn recolour(
        &mut self,
        sff: &Sff<'_>,
        choices: &[Vec<Rgba>],
        art: &[Rgba],
        added: &[(u8, Rgb)],
        changes: &mut Changes,
    ) {
        let (character, before, paths) = (self.character, &self.review.versions.before, &self.sources.baseline.paths);
        let (old, new) = (Recolours::of(before), Recolours::of(character));
        let last_edited =
            (1..PALETTE_OPTIONS).rfind(|option| character.palettes[option - 1] != before.palettes[option - 1]);
        let (files, mut number) = (self.sources.code(&paths.def).and_then(|def| Block::section(def, "files")), 0);
        for option in 0..choices.len().max(last_edited.map_or(0, |last| last + 1)) {
            let mut colours = choices.get(option).map_or(art, Vec::as_slice).to_vec();
            for (index, shade) in art.iter().enumerate().skip(1).map(|(index, &colour)| (index, Rgb::of(colour))) {
                let is_new = option >= choices.len() || added.iter().any(|(own, _)| usize::from(*own) == index);
                if is_new || old.colour(option, shade) != new.colour(option, shade) {
                    let Rgb(red, green, blue) = new.colour(option, shade);
                    colours[index] = [red, green, blue, if is_new { art[index][3] } else { colours[index][3] }];
                }
            }
            let act = || {
                Palette { colours: colours.iter().copied().map(Rgb::of).collect() }.encode(PaletteFormat::MugenAct, "")
            };
            match (&sff.choices, paths.palettes.get(option)) {
                _ if choices.get(option) == Some(&colours) => {}
                (Some(places), _) => {
                    let next =
                        changes.palettes.last_key_value().map_or(0, |(last, _)| last + 1).max(sff.palettes.len());
                    changes
                        .palettes
                        .insert(places.get(option).copied().unwrap_or(next), (Some(option as u16 + 1), colours));
                }
                (None, Some(path)) => {
                    let (mut bytes, new) = (self.files.get(path).map_or(Vec::new(), |it| it.to_vec()), act());
                    bytes.splice(..new.len().min(bytes.len()), new);
                    self.replace_file(path, bytes, [(1, "palette")]);
                }
                (None, None) => {
                    let is_free = |number: &u16| {
                        files.iter().all(|it| it.plain(&format!("pal{number}")).is_none_or(str::is_empty))
                    };
                    let Some((free, files)) = (number + 1..=MOST_PALETTES).find(is_free).zip(files.as_ref()) else {
                        continue;
                    };
                    let name = format!("{}-vscc-{free}.act", plain_name(vscc_core::names::split(&paths.def).0));
                    self.edits.push(files.set(&format!("pal{free}"), &name));
                    self.replace_file(&name, act(), [(1, "palette")]);
                    number = free;
                }
            }
        }
        // Sprites of version 1 carry the palette too, for when the .def names none.
        for &body in sff.replaced.iter().filter(|_| sff.choices.is_none() && !added.is_empty()) {
            let mut colours = sff.palettes.get(body).cloned().unwrap_or(art.to_vec());
            added.iter().for_each(|&(index, colour)| colours[usize::from(index)] = colour.opaque());
            changes.palettes.insert(body, (None, colours));
        }
    }

    pub fn amend_sounds(&mut self) -> Result<(), Problem> {
        let (character, sources, used) = (self.character, self.sources, self.character.used_sounds());
        let mut changed = Vec::new();
        for (id, sound) in character.sounds.iter() {
            let (number, own) =
                (sources.sound_number(character, id), Number(sources.baseline.free_sound_group as i32, id.0.into()));
            let is_changed = if number == own {
                used.contains(&id)
            } else {
                is_edited(&sound.contents, Point::default(), sound.source.as_ref())
            };
            // Sounds that are picked by chance must be of one group.
            let numbers = is_changed
                .then_some(number)
                .into_iter()
                .chain((number != own && self.mixed_sounds.contains(&id)).then_some(own));
            for number in numbers {
                changed.push((number, Cow::Owned(snd::wav(id, sound, &mut self.notes)?)));
            }
        }
        if changed.is_empty() {
            return Ok(());
        }
        let paths = &sources.baseline.paths;
        let path = paths
            .sounds
            .clone()
            .unwrap_or_else(|| format!("{}-vscc.snd", plain_name(vscc_core::names::split(&paths.def).0)));
        let files =
            sources.code(&paths.def).and_then(|def| Block::section(def, "files")).filter(|_| paths.sounds.is_none());
        self.edits.extend(files.map(|files| files.set("sound", &path)));
        let bytes = self.files.get(&path).cloned().unwrap_or_default();
        let mut sounds: Vec<_> = Snd::read(&bytes)
            .unwrap_or_default()
            .sounds
            .into_iter()
            .map(|(number, wav)| (number, Cow::Borrowed(wav)))
            .collect();
        let (known, count) = (sounds.len(), changed.len());
        for (number, wav) in changed {
            match sounds.iter_mut().find(|(known, _)| *known == number) {
                Some((_, old)) => *old = wav,
                None => sounds.push((number, wav)),
            }
        }
        let new = sounds.len() - known;
        self.replace_file(&path, snd::archive(&sounds)?, [(count - new, "changed sound"), (new, "new sound")]);
        Ok(())
    }

    fn replace_file<'n>(&mut self, path: &str, bytes: Vec<u8>, counts: impl IntoIterator<Item = (usize, &'n str)>) {
        self.binary_changes
            .push(format!("{path}: {}", vscc_core::wording::tally(counts).collect::<Vec<_>>().join(", ")));
        self.new_files.push(File { name: path.to_owned(), bytes });
    }
}
