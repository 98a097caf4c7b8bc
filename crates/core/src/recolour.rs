//! The eight palette options, as functions from colour to colour.

mod copy;
mod costume;
mod exchange;

use std::collections::BTreeSet;
use std::sync::Arc;

use rayon::prelude::*;
use vscc_media::{Rgb, Sprite, Tone};

use crate::{Character, PALETTE_OPTIONS, PaletteOption, PictureId};
pub use copy::{NoMatch, option_from_copy};
use costume::{Costume, Region, TRIM_HUE_RANGE};
pub use exchange::{ArtPalette, Pairing};

/// An automatic option's target colour for the main cloth, and its hue for the trim.
#[derive(Clone, Copy, Debug)]
struct Dye {
    cloth: Tone,
    trim_hue: f32,
}

const fn dye(lightness: f32, chroma: f32, hue: f32, trim_hue: f32) -> Dye {
    Dye { cloth: Tone { lightness, chroma, hue }, trim_hue }
}

/// More than are needed, so that those nearest to the art can be left out.
const DYES: [Dye; 9] = [
    dye(0.50, 0.17, 260.0, 25.0),   // blue
    dye(0.52, 0.19, 24.0, 255.0),   // red
    dye(0.58, 0.15, 145.0, 320.0),  // green
    dye(0.80, 0.16, 92.0, 290.0),   // gold
    dye(0.48, 0.17, 305.0, 150.0),  // purple
    dye(0.86, 0.015, 255.0, 240.0), // white
    dye(0.33, 0.02, 275.0, 20.0),   // black
    dye(0.68, 0.12, 200.0, 330.0),  // turquoise
    dye(0.70, 0.17, 350.0, 200.0),  // pink
];

/// Recoloured trim gets this much more chroma, as a chroma that is vivid in turquoise looks faded in red.
const TRIM_VIVIDNESS: f32 = 1.4;
/// Below this chroma a dye is white or black.
const COLOURLESS: f32 = 0.05;
/// The squared RGB distance within which a soft edge counts as the colour that it borders.
const NEAR_SHADE: u32 = 24 * 24;
/// Art with more solid colours than this is painted in blends throughout.
const MOST_FLAT_COLOURS: usize = 200;

/// The picture that stands for the fighter: the standing one, or else the first in use, or else the first.
pub fn reference_picture(character: &Character) -> Option<PictureId> {
    let shown = character.standing_frame().into_iter().chain(character.frames()).filter_map(|frame| frame.picture);
    shown.chain(character.pictures.iter().map(|(id, _)| id)).find(|&id| character.pictures.get(id).is_some())
}

/// The firm part of each body picture that can be read, the reference picture first. With no frames yet, that one alone.
fn body_sprites(character: &Character) -> Vec<Arc<Sprite>> {
    let reference = reference_picture(character);
    let mut others: Vec<PictureId> =
        character.body_pictures().into_iter().filter(|&id| Some(id) != reference).collect();
    others.sort_unstable();
    let sprites = reference.into_par_iter().chain(others).filter_map(|id| character.pictures.get(id)?.sprite().ok());
    sprites.map(|sprite| if sprite.is_soft() { Arc::new(sprite.firm().into_owned()) } else { sprite }).collect()
}

/// Every colour of the body pictures, ramp by ramp and from dark to light.
pub fn body_colours(character: &Character) -> Vec<Rgb> {
    let sprites = body_sprites(character);
    let colours: BTreeSet<Rgb> = sprites.iter().flat_map(|sprite| sprite.colours.iter().skip(1)).copied().collect();
    let costume = Costume::of(&sprites.first().cloned().unwrap_or_default());
    let mut colours: Vec<Rgb> = colours.into_iter().collect();
    colours
        .sort_by_cached_key(|&colour| (costume.ramp(Tone::of(colour)), (Tone::of(colour).lightness * 1000.0) as u32));
    colours
}

impl PaletteOption {
    /// An option that makes these changes and no others.
    pub fn fixed(swaps: impl IntoIterator<Item = (Rgb, Rgb)>) -> Self {
        Self { automatic: false, swaps: swaps.into_iter().filter(|(from, to)| from != to).collect() }
    }
}

/// Recolours one `shade` of a ramp to match, when another shade of that ramp is changed from `from` to `to`.
pub fn shade_following(shade: Tone, from: Tone, to: Tone) -> Tone {
    let lightness = match shade.lightness - from.lightness {
        darker @ ..0.0 => to.lightness + darker * (to.lightness / from.lightness).min(1.0),
        lighter => to.lightness + lighter * ((1.0 - to.lightness) / (1.0 - from.lightness).max(0.01)).min(1.0),
    };
    // The hue of a grey is noise.
    if from.chroma < COLOURLESS {
        return Tone { lightness, chroma: (shade.chroma + to.chroma - from.chroma).max(0.0), hue: to.hue };
    }
    Tone { lightness, chroma: shade.chroma * to.chroma / from.chroma, hue: to.hue + shade.hue_difference(from.hue) }
}

/// Every palette option of a character. Making one reads the standing picture only.
#[derive(Clone, Debug)]
pub struct Recolours {
    options: Arc<[PaletteOption; PALETTE_OPTIONS - 1]>,
    costume: Costume,
    dyes: Vec<Dye>,
    /// For art with half-clear pixels: the colours that only a swap of their own may change. Any other is taken for a
    /// blend, and follows the swap of a colour close to it.
    unblended: Option<BTreeSet<Rgb>>,
}

impl Recolours {
    pub fn of(character: &Character) -> Self {
        let sprite = reference_picture(character).and_then(|id| character.pictures.get(id)?.sprite().ok());
        Self::judged_from(&sprite.unwrap_or_default(), character.palettes.clone())
    }

    fn judged_from(standing: &Sprite, options: Arc<[PaletteOption; PALETTE_OPTIONS - 1]>) -> Self {
        let costume = Costume::of(&standing.firm());
        let mut dyes = DYES.to_vec();
        while dyes.len() > options.len() {
            let difference = |index: &usize| difference(dyes[*index].cloth, costume.cloth);
            let nearest = (0..dyes.len()).min_by(|a, b| difference(a).total_cmp(&difference(b)));
            dyes.remove(nearest.unwrap_or(0));
        }
        let unblended = standing.is_soft().then(|| {
            let solid = standing.usage().into_iter().filter(|(_, usage)| usage.solid > 0).map(|(colour, _)| colour);
            Some(BTreeSet::from_iter(solid)).filter(|solid| solid.len() <= MOST_FLAT_COLOURS).unwrap_or_default()
        });
        Self { options, costume, dyes, unblended }
    }

    /// What `colour` of a body picture becomes. `option` counts from 0, the art itself, to 7.
    pub fn colour(&self, option: usize, colour: Rgb) -> Rgb {
        let Some((chosen, &dye)) = option.checked_sub(1).and_then(|at| self.options.get(at).zip(self.dyes.get(at)))
        else {
            return colour;
        };
        let followed = || {
            self.unblended.as_ref().filter(|unblended| !unblended.contains(&colour))?;
            let (from, to) = chosen.swaps.iter().min_by_key(|(from, _)| from.distance(colour))?;
            (from.distance(colour) <= NEAR_SHADE).then_some(to)
        };
        match chosen.swaps.get(&colour).or_else(followed) {
            Some(&swapped) => swapped,
            None if chosen.automatic => self.dyed(colour, dye),
            None => colour,
        }
    }

    /// As [`Recolours::colour`], for a sprite's colours or a body palette. Entry 0 stands for clear and is kept.
    pub fn palette(&self, option: usize, colours: &[Rgb]) -> Vec<Rgb> {
        let recoloured = colours.iter().skip(1).map(|&colour| self.colour(option, colour));
        colours.first().copied().into_iter().chain(recoloured).collect()
    }

    /// Whether two colours of the art are shades of one material.
    pub fn share_a_ramp(&self, one: Rgb, other: Rgb) -> bool {
        self.costume.ramp(Tone::of(one)) == self.costume.ramp(Tone::of(other))
    }

    fn dyed(&self, colour: Rgb, dye: Dye) -> Rgb {
        let tone = Tone::of(colour);
        let trim_turn = tone.hue_difference(self.costume.trim_hue);
        match self.costume.part(tone) {
            Region::Cloth => dyed_cloth(tone, self.costume.cloth, dye.cloth).rgb(),
            // Smaller touches of other colours, such as gold edging, tie the options together.
            Region::Trim if trim_turn.abs() <= TRIM_HUE_RANGE => {
                Tone { hue: dye.trim_hue + trim_turn / 3.0, chroma: tone.chroma * TRIM_VIVIDNESS, ..tone }.rgb()
            }
            Region::Trim | Region::Other => colour,
        }
    }
}

/// How different a dye looks from the cloth. Hue counts for more than lightness: a dark red costume is still red.
fn difference(dye: Tone, cloth: Tone) -> f32 {
    let plain = |tone: Tone| Tone {
        lightness: tone.lightness / 2.0,
        chroma: if tone.chroma < COLOURLESS { 0.0 } else { 0.15 },
        hue: tone.hue,
    };
    plain(dye).distance(plain(cloth))
}

/// Moves one shade of a cloth whose average is `cloth` so that the average comes near `dye` and the shading is kept.
fn dyed_cloth(shade: Tone, cloth: Tone, dye: Tone) -> Tone {
    let (is_plain, is_bleach) = (cloth.chroma < COLOURLESS, dye.chroma < COLOURLESS);
    // Going only part of the way keeps dark art dark and muted art muted.
    let reach = if is_plain || is_bleach { 0.85 } else { 0.6 };
    let towards = |from: f32, to: f32| from + (to - from) * reach;
    let (from, to) = (cloth.lightness.clamp(0.01, 0.99), towards(cloth.lightness, dye.lightness));
    let lightness = if to < from {
        to + (shade.lightness - from) * (to / from).sqrt()
    } else if shade.lightness > from {
        1.0 - (1.0 - shade.lightness) * (1.0 - to) / (1.0 - from)
    } else {
        to + (shade.lightness - from) * (to / from).min(1.8)
    };
    let chroma = if is_bleach {
        dye.chroma
    } else if is_plain {
        towards(cloth.chroma, dye.chroma) * (lightness / to).min(1.0)
    } else {
        towards(cloth.chroma, dye.chroma) * (shade.chroma / cloth.chroma).sqrt()
    };
    // Artists shift the hue along a ramp, and half of that shift is kept. Dark yellows are also shifted towards brown.
    let turn = if is_plain { 0.0 } else { shade.hue_difference(cloth.hue).clamp(-30.0, 30.0) / 2.0 };
    let is_yellow = (70.0..120.0).contains(&dye.hue);
    let browning = if is_yellow { (dye.lightness - lightness).max(0.0) * 90.0 } else { 0.0 };
    Tone { lightness, chroma, hue: dye.hue + turn - browning }
}

#[cfg(test)]
mod tests {
    use vscc_media::{Bitmap, CLEAR, Key};

    use super::*;

    const INK: Rgb = Rgb(20, 16, 24);
    const SKIN: [Rgb; 2] = [Rgb(240, 190, 150), Rgb(200, 140, 100)];
    const STEEL: Rgb = Rgb(140, 140, 140);

    /// An outlined head over a body in two shades, with a steel buckle.
    fn dressed_in(cloth: [Rgb; 2]) -> Recolours {
        let pixel = |(x, y): (usize, usize)| match (x, y) {
            (0 | 13, _) => CLEAR,
            (1 | 12, _) | (_, 0 | 39) => INK.opaque(),
            (_, ..10) => SKIN[x / 8].opaque(),
            (6, 25) => STEEL.opaque(),
            _ => cloth[x / 8].opaque(),
        };
        let pixels = (0..40).flat_map(|y| (0..14).map(move |x| (x, y))).map(pixel).collect();
        Recolours::judged_from(&Bitmap::from_rgba(14, 40, pixels).sprite(Key::None), Arc::default())
    }

    #[test]
    fn any_costume_gets_eight_distinct_looks_with_its_shading_skin_and_outline_kept() {
        let (blue, red, brick) = ([0x3060d0, 0x203c90], [0xd02828, 0x901820], [0xa03232, 0x702424]);
        let (white, black, grey) = ([0xf8f8f8, 0xc0c0c8], [0x383840, 0x26262c], [0x909090, 0x686868]);
        let (orange, tan) = ([0xff7c10, 0xc85008], [0xb89060, 0x886438]);
        for cloth in [blue, red, brick, white, black, grey, orange, tan].map(|shades| shades.map(Rgb::hex)) {
            let recolours = dressed_in(cloth);
            let look = |option| cloth.map(|shade| Tone::of(recolours.colour(option, shade)));
            for option in 0..PALETTE_OPTIONS {
                assert!(
                    [INK, SKIN[0], SKIN[1]].iter().all(|&kept| recolours.colour(option, kept) == kept),
                    "{cloth:?}"
                );
                assert!(look(option)[0].lightness > look(option)[1].lightness + 0.03, "{cloth:?} {option}");
                assert!((0..option).all(|other| look(other)[0].distance(look(option)[0]) > 0.07), "{cloth:?} {option}");
            }
        }
    }

    #[test]
    fn a_shade_that_the_standing_picture_lacks_follows_its_ramp_and_greys_stay() {
        let recolours = dressed_in([0x3060d0, 0x203c90].map(Rgb::hex));
        let [known, highlight] = [0x3060d0, 0x78a0f0].map(|shade| Tone::of(recolours.colour(1, Rgb::hex(shade))));
        assert!(highlight.hue_difference(known.hue).abs() < 15.0 && highlight.lightness > known.lightness);
        assert_eq!([STEEL, Rgb(255, 255, 255)].map(|grey| recolours.colour(1, grey)), [STEEL, Rgb(255, 255, 255)]);
    }

    #[test]
    fn a_swap_wins_and_an_option_that_is_not_automatic_changes_nothing_else() {
        let mut character = crate::testing::fighter();
        let (red, green) = (Rgb(200, 0, 0), Rgb(0, 200, 0));
        let options = Arc::make_mut(&mut character.palettes);
        options[0].swaps.insert(red, green);
        options[1].automatic = false;
        let recolours = Recolours::of(&character);
        assert_eq!([0, 1, 2].map(|option| recolours.colour(option, red)), [red, green, red]);
        assert_ne!(recolours.colour(3, red), red);
        assert_eq!(recolours.palette(1, &[red, red]), [red, green]);
    }
}
