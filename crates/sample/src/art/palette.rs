//! The fighter's colours: one ramp for each material, cool in the shadows and warm in the light.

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
}

/// A step on a ramp.
pub type Tone = u8;
pub const LINE: Tone = 0;
pub const SHADOW: Tone = 1;
pub const BASE: Tone = 2;
pub const LIGHT: Tone = 3;
pub const GLINT: Tone = 4;
const TONES: usize = 5;

/// In the order of [`Material`], from `Skin` on.
const RAMPS: [[u32; TONES]; 6] = [
    [0x5c2c28, 0xa05a40, 0xd08858, 0xf0b47c, 0xfcd8a8],
    [0x140c1c, 0x242030, 0x3c3850, 0x605c78, 0x9898b4],
    [0x082c44, 0x085c70, 0x0c9090, 0x20b8a4, 0x90f0cc],
    [0x484458, 0x8c88a0, 0xc0bcc4, 0xece8e0, 0xfcfcfc],
    [0x480c30, 0x901040, 0xc01c3c, 0xec3c48, 0xec3c48],
    [0x5c2c28, 0xb87810, 0xe8ac14, 0xfcdc40, 0xfcf8a0],
];
const INK: u32 = 0x140c1c;

/// Every colour, at the index that [`index`] gives it.
pub fn colours() -> Vec<Rgb> {
    [0xff00ff, INK].iter().chain(RAMPS.as_flattened()).map(|&hex| Rgb::hex(hex)).collect()
}

pub fn index(material: Material, tone: Tone) -> u8 {
    match material {
        Material::Clear | Material::Ink => material as u8,
        _ => Material::Skin as u8 + (material as u8 - Material::Skin as u8) * TONES as u8 + tone,
    }
}
