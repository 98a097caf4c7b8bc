//! The fighter's colours: one ramp for each material, cool in the shadows and warm in the light.

use vscc_core::{PALETTE_OPTIONS, PaletteOption};
use vscc_media::Rgb;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Material {
    #[default]
    Clear,
    Ink,
    Skin,
    /// Hair and shoes.
    Jet,
    Tunic,
    Linen,
    Sash,
    Gold,
    Flame,
}

/// A step on a ramp.
pub type Tone = u8;
pub const LINE: Tone = 0;
pub const SHADOW: Tone = 1;
pub const BASE: Tone = 2;
pub const LIGHT: Tone = 3;
pub const GLINT: Tone = 4;
const TONES: usize = 5;

type Ramp = [u32; TONES];

const INK: u32 = 0x140c1c;
const SKIN: Ramp = [0x5c2c28, 0xa05a40, 0xd08858, 0xf0b47c, 0xfcd8a8];
const GOLD: Ramp = [0x5c2c28, 0xb87810, 0xe8ac14, 0xfcdc40, 0xfcf8a0];
const FLAME: Ramp = [0xd83820, 0xf88c18, 0xfcdc40, 0xfcf8a0, 0xfcfcfc];
/// These two are nearly grey, so that automatic recolours leave them alone.
const JET: Ramp = [0x140c1c, 0x201e2a, 0x363642, 0x585a68, 0x9094a4];
const IVORY: Ramp = [0x34303c, 0x8c8898, 0xc0bcc4, 0xece8e0, 0xfcfcfc];

/// Dyed cloth is matt, so its highlight is the same colour as its light tone.
const fn dye(line: u32, shadow: u32, base: u32, light: u32) -> Ramp {
    [line, shadow, base, light, light]
}

const JADE: Ramp = dye(0x04343c, 0x046060, 0x04947c, 0x10c094);
const CRIMSON: Ramp = dye(0x480c30, 0x901040, 0xc01c3c, 0xec3c48);
const AZURE: Ramp = dye(0x101c50, 0x1c3c98, 0x2868d0, 0x4898f4);
const SAFFRON: Ramp = dye(0x542810, 0xa86410, 0xe09c10, 0xfccc2c);
const VIOLET: Ramp = dye(0x28104c, 0x54248c, 0x7c3cc0, 0xa864e8);
const MOSS: Ramp = dye(0x142c14, 0x2c5c24, 0x4c8c28, 0x7cbc38);
const ROSE: Ramp = dye(0x54143c, 0xa83c80, 0xe068a4, 0xfc9cc4);
const SILK: Ramp = dye(IVORY[0], IVORY[1], IVORY[2], IVORY[3]);
const CHARCOAL: Ramp = dye(0x14101c, 0x2c2c3c, 0x444458, 0x646878);

/// The tunic, trousers and sash of each palette option. The first is the art.
const OUTFITS: [[Ramp; 3]; PALETTE_OPTIONS] = [
    [JADE, IVORY, CRIMSON],
    [CRIMSON, CHARCOAL, SAFFRON],
    [SILK, AZURE, CRIMSON],
    [AZURE, SAFFRON, CHARCOAL],
    [CHARCOAL, VIOLET, SILK],
    [SILK, CRIMSON, CHARCOAL],
    [SILK, MOSS, SAFFRON],
    [VIOLET, ROSE, JADE],
];

/// Every colour of an outfit, at the index that [`index`] gives it.
fn dressed_in([tunic, trousers, sash]: [Ramp; 3]) -> Vec<Rgb> {
    let ramps = [SKIN, JET, tunic, trousers, sash, GOLD, FLAME];
    [0, INK].iter().chain(ramps.as_flattened()).map(|&hex| Rgb::hex(hex)).collect()
}

pub fn colours() -> Vec<Rgb> {
    dressed_in(OUTFITS[0])
}

/// Options 2 to 8. They stay automatic for whatever new colours are painted over him.
pub fn options() -> [PaletteOption; PALETTE_OPTIONS - 1] {
    std::array::from_fn(|option| {
        // Where ramps share a colour the last one wins, so the white of eyes and fire stays white.
        let swaps = colours().into_iter().zip(dressed_in(OUTFITS[option + 1]));
        let unchanged_anyway = |colour: &Rgb| [SKIN, JET].as_flattened().contains(&colour.packed());
        PaletteOption { automatic: true, swaps: swaps.skip(1).filter(|(from, _)| !unchanged_anyway(from)).collect() }
    })
}

pub fn index(material: Material, tone: Tone) -> u8 {
    match material {
        Material::Clear | Material::Ink => material as u8,
        _ => Material::Skin as u8 + (material as u8 - Material::Skin as u8) * TONES as u8 + tone,
    }
}
