//! The palette that body pictures share.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use vscc_media::{Key, MAX_COLOURS, Nearest, Rgb, Sprite, quantise_solid_first};

use crate::{Budget, Character, Contents, Picture, PictureId, Place, Progress, Refusal, check};

/// A picture's figure as its file would give it. One made in memory may be loosely cropped or list unused colours.
pub fn sprite_of(id: PictureId, picture: &Picture) -> Result<Arc<Sprite>, Refusal> {
    match picture.contents.place() {
        Place::Sprite(sprite) => Ok(Arc::new(sprite.to_bitmap().sprite(picture.key))),
        _ => Ok(picture.contents.sprite_once(picture.key).map_err(|error| check::bad_picture(id, picture, &error))?),
    }
}

/// A body picture has a colour for which the palette has no room.
pub struct PaletteFull;

/// It is cheap to clone.
#[derive(Clone)]
pub struct BodyPalette {
    /// From index 1, in the order in which they first appear. So a picture can be numbered before later ones are read.
    pub colours: Vec<Rgb>,
    /// The index of each colour of the art, by `Rgb::packed`.
    indices: Arc<FxHashMap<u32, u8>>,
    /// The body pictures, and those of their sprites that have been kept so as not to decode them twice.
    members: Arc<FxHashMap<PictureId, Option<Arc<Sprite>>>>,
}

impl BodyPalette {
    /// With the colours of all of `body`, quantised if they are too many. It takes one step of progress for each.
    pub fn of(character: &Character, body: &FxHashSet<PictureId>, progress: &Progress) -> Result<Self, Refusal> {
        Self::of_first(body.len(), character, body, progress)
    }

    /// With the colours of the first `count` of `body`. Those of the rest are for `admit` to add.
    pub(super) fn of_first(
        count: usize,
        character: &Character,
        body: &FxHashSet<PictureId>,
        progress: &Progress,
    ) -> Result<Self, Refusal> {
        let pictures: Vec<_> = character.pictures.iter().filter(|(id, _)| body.contains(id)).take(count).collect();
        let budget = Budget::for_batch();
        let surveyed = pictures.par_iter().map(|&(id, picture)| {
            progress.step()?;
            let sprite = sprite_of(id, picture)?;
            let colours = sprite.colours.get(1..).unwrap_or_default().to_vec();
            Ok((colours, (id, budget.spend(sprite.pixels.len() + sprite.alphas.len()).then_some(sprite))))
        });
        let (colours, kept): (Vec<_>, Vec<_>) = surveyed.collect::<Result<Vec<_>, Refusal>>()?.into_iter().unzip();
        let mut seen = FxHashSet::default();
        let art: Vec<Rgb> = colours.into_iter().flatten().filter(|colour| seen.insert(colour.packed())).collect();
        let members = Arc::new(body.iter().map(|&id| (id, None)).chain(kept).collect());
        let mut palette = Self { colours: Vec::new(), indices: Arc::default(), members };

        let shown = if art.len() <= MAX_COLOURS {
            art.clone()
        } else {
            let weights = pictures.par_iter().map(|&(id, picture)| {
                progress.go_on()?;
                Ok(palette.sprite(id, picture)?.usage())
            });
            let reduced = quantise_solid_first(&weights.collect::<Result<Vec<_>, Refusal>>()?.concat());
            let nearest = Nearest::new(&reduced);
            art.par_iter().map(|&colour| reduced[nearest.index_of(colour)]).collect()
        };
        art.into_iter().zip(shown).for_each(|(colour, shown)| palette.show_as(colour, shown));
        Ok(palette)
    }

    fn show_as(&mut self, colour: Rgb, shown: Rgb) {
        let index = self.colours.iter().position(|&known| known == shown).unwrap_or_else(|| {
            self.colours.push(shown);
            self.colours.len() - 1
        });
        Arc::make_mut(&mut self.indices).insert(colour.packed(), index as u8 + 1);
    }

    /// The colours of a body picture that the palette lacks.
    pub(super) fn lacking(&self, id: PictureId, sprite: &Sprite) -> Vec<Rgb> {
        let colours = self.members.get(&id).and_then(|_| sprite.colours.get(1..)).unwrap_or_default();
        colours.iter().copied().filter(|colour| !self.indices.contains_key(&colour.packed())).collect()
    }

    /// Adds the colours that are lacking.
    pub(super) fn admit(&mut self, id: PictureId, sprite: &Sprite) -> Result<(), PaletteFull> {
        for colour in self.lacking(id, sprite) {
            if self.colours.len() == MAX_COLOURS {
                return Err(PaletteFull);
            }
            self.show_as(colour, colour);
        }
        Ok(())
    }

    pub(super) fn is_quantised(&self) -> bool {
        self.colours_in_art() > self.colours.len()
    }

    /// How many colours the body pictures have. If it is more than the palette has, they were quantised.
    pub fn colours_in_art(&self) -> usize {
        self.indices.len()
    }

    /// Of any picture, body or not.
    pub fn sprite(&self, id: PictureId, picture: &Picture) -> Result<Arc<Sprite>, Refusal> {
        self.members.get(&id).cloned().flatten().map_or_else(|| sprite_of(id, picture), Ok)
    }

    /// The pixels as indices of this palette, if it is a body picture.
    pub fn remapped(&self, id: PictureId, sprite: &Sprite) -> Option<Vec<u8>> {
        self.members.get(&id)?;
        let mut numbers = [0; 256];
        for (number, colour) in numbers.iter_mut().zip(&sprite.colours).skip(1) {
            // A file that has changed since the palette was made may bring new colours.
            *number = self.indices.get(&colour.packed()).copied().unwrap_or(self.colours.len().min(1) as u8);
        }
        Some(sprite.pixels.iter().map(|&pixel| numbers[usize::from(pixel)]).collect())
    }

    /// With entry 0, as sprites have it.
    pub fn with_clear(&self) -> Vec<Rgb> {
        std::iter::once(Rgb::default()).chain(self.colours.iter().copied()).collect()
    }

    /// The character with the pictures that Karma and the recolours go by as they will be once unpacked, or an
    /// unpacked character would compile to other bytes.
    pub fn as_unpacked(&self, character: &Character) -> Result<Character, Refusal> {
        let standing = character.standing_frame().and_then(|frame| frame.picture);
        let first_shown = character.frames().find_map(|frame| frame.picture);
        let first = character.pictures.iter().next().map(|(id, _)| id);
        let mut unpacked = character.clone();
        for id in [standing, first_shown, first].into_iter().flatten() {
            let Some(picture) = character.pictures.get(id) else { continue };
            let mut sprite = self.sprite(id, picture)?;
            if let Some(pixels) = self.remapped(id, &sprite) {
                let remapped = Sprite { pixels, colours: self.with_clear(), alphas: sprite.alphas.clone(), ..*sprite };
                sprite = Arc::new(remapped.to_bitmap().sprite(Key::None));
            }
            unpacked
                .pictures
                .set(id, Picture { contents: Contents::from_sprite(sprite), key: Key::None, ..picture.clone() });
        }
        Ok(unpacked)
    }
}
