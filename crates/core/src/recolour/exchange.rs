//! Palette options as the palette files that paint programs load and save.

use rustc_hash::{FxHashMap, FxHashSet};
use vscc_media::{Error, Key, MAX_COLOURS, Nearest, Palette, Rgb, is_clear, quantise};

use super::{Recolours, body_colours, reference_picture};
use crate::{Character, PaletteOption};

/// Entry 0 of a palette that vscc orders itself, where paint programs expect the background.
const BACKGROUND: Rgb = Rgb(255, 0, 255);

/// How the colours of a file were paired with the art's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pairing {
    /// The file is the art's palette with some entries changed.
    ByPosition,
    /// The file is another set of colours altogether.
    ByLikeness,
}

impl Pairing {
    pub const fn explanation(self) -> &'static str {
        match self {
            Self::ByPosition => "entry for entry",
            Self::ByLikeness => "by nearest colour, as it is not laid out like the art's palette",
        }
    }
}

/// The fighter's colours in the order of his palette files.
///
/// That is the order of the standing picture's own palette if it has one with every body colour, so that a paint
/// program can load an option over the picture. Otherwise it is a background entry and then ramp after ramp.
#[derive(Clone, Debug)]
pub struct ArtPalette {
    /// Each with whether the body uses it.
    entries: Vec<(Rgb, bool)>,
    body: Vec<Rgb>,
}

impl ArtPalette {
    pub fn of(character: &Character) -> Self {
        let body = body_colours(character);
        let entries = own_order(character, &body).unwrap_or_else(|| {
            let listed = if body.len() > MAX_COLOURS {
                quantise(body.iter().map(|&it| (it, 1)), MAX_COLOURS)
            } else {
                body.clone()
            };
            std::iter::once((BACKGROUND, false)).chain(listed.into_iter().map(|colour| (colour, true))).collect()
        });
        Self { entries, body }
    }

    /// In the order of another palette of the art, such as the first .act of a M.U.G.E.N character.
    /// Nothing if it lacks over a tenth of the body's colours, as a palette of another costume does.
    pub fn ordered_as(self, base: &Palette) -> Option<Self> {
        let lacking = self.body.iter().filter(|colour| !base.colours.contains(colour)).count();
        let entries = base.colours.iter().map(|colour| (*colour, self.body.contains(colour))).collect();
        (lacking * 10 <= self.body.len()).then_some(Self { entries, ..self })
    }

    pub fn is_empty(&self) -> bool {
        !self.entries.iter().any(|&(_, is_used)| is_used)
    }

    /// `option` counts from 0, the art itself.
    pub fn palette(&self, recolours: &Recolours, option: usize) -> Palette {
        let shown = |&(colour, is_used): &(Rgb, bool)| if is_used { recolours.colour(option, colour) } else { colour };
        Palette { colours: self.entries.iter().map(shown).collect() }
    }

    /// The option that a palette file stands for.
    pub fn option_from(&self, file: &[u8]) -> Result<(PaletteOption, Pairing), Error> {
        let mut readings = vec![Palette::decode(file)?.colours];
        // A bare table does not say which way round it is, so take the way that is nearer to the art.
        if file.len() == 768 {
            readings.push(readings[0].iter().rev().copied().collect());
        }
        let distance_to_art = |colours: &&Vec<Rgb>| -> u64 {
            self.entries.iter().zip(*colours).map(|(&(art, _), &new)| u64::from(art.distance(new).isqrt())).sum()
        };
        if let Some(colours) =
            readings.iter().filter(|colours| self.is_laid_out_like(colours)).min_by_key(distance_to_art)
        {
            return Ok((self.by_position(colours), Pairing::ByPosition));
        }
        let nearest = Nearest::new(&readings[0]);
        let swaps = self.body.iter().map(|&colour| (colour, readings[0][nearest.index_of(colour)]));
        Ok((PaletteOption::fixed(swaps), Pairing::ByLikeness))
    }

    /// Programs pad a palette to 256 entries, or trim the padding off.
    fn is_laid_out_like(&self, colours: &[Rgb]) -> bool {
        let shared = colours.len().min(self.entries.len());
        let (more, fewer) = (&colours[shared..], &self.entries[shared..]);
        let is_padding = more.is_empty() || (colours.len() == 256 && more.iter().all(|colour| *colour == more[0]));
        is_padding && fewer.iter().all(|&(colour, is_used)| !is_used && colour == fewer[0].0)
    }

    fn by_position(&self, colours: &[Rgb]) -> PaletteOption {
        let used = self.entries.iter().zip(colours).filter(|((_, is_used), _)| *is_used);
        let (art, new): (Vec<Rgb>, Vec<Rgb>) = used.map(|(&(art, _), &new)| (art, new)).unzip();
        let changes: FxHashMap<Rgb, Rgb> = art.iter().copied().zip(new).filter(|(art, new)| art != new).collect();
        if self.body.len() <= MAX_COLOURS {
            return PaletteOption::fixed(changes);
        }
        // With more than 255 colours the file lists quantised ones, and each colour changes as its nearest entry does.
        let nearest = Nearest::new(&art);
        let swap = |&colour: &Rgb| Some((colour, *changes.get(art.get(nearest.index_of(colour))?)?));
        PaletteOption::fixed(self.body.iter().filter_map(swap))
    }
}

fn own_order(character: &Character, body: &[Rgb]) -> Option<Vec<(Rgb, bool)>> {
    let picture = character.pictures.get(reference_picture(character)?)?;
    let bitmap = picture.contents.bitmap().ok()?;
    let mut unlisted: FxHashSet<Rgb> = body.iter().copied().collect();
    let entries = bitmap.palette()?.iter().zip(0..=u8::MAX).map(|(&entry, index)| {
        let is_background = is_clear(entry) || picture.key == Key::Index(index);
        (Rgb::of(entry), !is_background && unlisted.remove(&Rgb::of(entry)))
    });
    let entries = entries.collect();
    unlisted.is_empty().then_some(entries)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use vscc_media::{Bitmap, PaletteFormat, PictureFormat};

    use super::*;
    use crate::{Contents, PictureId};

    const RED: Rgb = Rgb(200, 0, 0);
    const GREEN: Rgb = Rgb(0, 160, 0);
    const SKIN: Rgb = Rgb(240, 190, 150);

    fn fighter_of(file: Vec<u8>) -> Character {
        let mut character = crate::testing::fighter();
        let picture = character.pictures.get_mut(PictureId(0)).unwrap();
        (picture.contents, picture.key) = (Contents::from_bytes(file), Key::Colour(BACKGROUND));
        character
    }

    fn true_colour() -> Character {
        fighter_of(Bitmap::from_rgba(3, 1, [SKIN, RED, GREEN].map(Rgb::opaque).to_vec()).to_png())
    }

    #[test]
    fn an_option_saved_in_any_format_loads_as_the_same_colours() {
        use PaletteFormat::*;
        let mut character = true_colour();
        let art = ArtPalette::of(&character);
        let saved = art.palette(&Recolours::of(&character), 3);
        for format in [Jasc, Gimp, Act, MugenAct, Riff, Raw] {
            let (option, pairing) = art.option_from(&saved.encode(format, "")).unwrap();
            Arc::make_mut(&mut character.palettes)[0] = option;
            assert_eq!((art.palette(&Recolours::of(&character), 1), pairing), (saved.clone(), Pairing::ByPosition));
        }
    }

    #[test]
    fn indexed_art_keeps_its_own_order_and_a_full_act_is_read_the_way_that_fits() {
        let mut colours: Vec<Rgb> = (0..=255).map(|level| Rgb(level, level, 255 - level)).collect();
        (colours[0], colours[7], colours[9]) = (BACKGROUND, RED, SKIN);
        let bitmap = Bitmap::from_indices(3, 1, vec![0, 9, 7], colours.iter().map(|it| it.opaque()).collect());
        let character = fighter_of(bitmap.encode(PictureFormat::Pcx).unwrap());
        let art = ArtPalette::of(&character);
        assert_eq!(art.palette(&Recolours::of(&character), 0).colours, colours);
        colours[7] = GREEN;
        for format in [PaletteFormat::MugenAct, PaletteFormat::Raw] {
            let file = Palette { colours: colours.clone() }.encode(format, "");
            assert_eq!(art.option_from(&file).unwrap().0, PaletteOption::fixed([(RED, GREEN)]));
        }
    }

    #[test]
    fn an_unrelated_palette_gives_each_colour_its_nearest() {
        let (option, pairing) =
            ArtPalette::of(&true_colour()).option_from(b"GIMP Palette\n255 255 255\n90 0 0\n").unwrap();
        let expected = [(SKIN, Rgb(255, 255, 255)), (RED, Rgb(90, 0, 0)), (GREEN, Rgb(90, 0, 0))];
        assert_eq!((option, pairing), (PaletteOption::fixed(expected), Pairing::ByLikeness));
    }
}
