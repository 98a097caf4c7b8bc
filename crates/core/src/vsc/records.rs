//! The parts of a .VSC that are not simply parts of the model.

use std::sync::Arc;

use vscc_media::{OPAQUE, Rgb, Sprite};

use super::tle;
use super::wire::record;
use crate::Picture;
use crate::karma::PricedHit;
use crate::reprice::Price;

/// The magic number, the version and the checksum.
pub const PREAMBLE_BYTES: usize = 12;
/// In a pointer table, for a blank slot.
pub const BLANK: u64 = 0;

/// It follows the preamble, and the two tables of pointers follow it.
#[derive(Debug, Default)]
pub struct Header {
    pub length: u64,
    pub moves: u32,
    pub frames: u32,
    pub picture_slots: u32,
    pub sound_slots: u32,
    pub character: u64,
    pub move_list: u64,
    pub input_list: u64,
    pub gfx_list: u64,
    pub sfx_list: u64,
    pub scene_list: u64,
}

record!(Header {
    length,
    moves,
    frames,
    picture_slots,
    sound_slots,
    character,
    move_list,
    input_list,
    gfx_list,
    sfx_list,
    scene_list
});

record!(Price { damage, karma, hits });
record!(PricedHit { of_move, first_frame, damage });

/// Its TLE, that of its mirror and its alphas follow it.
#[derive(Debug)]
pub struct PictureHead {
    /// Without its contents, and with no key, as the background is gone.
    pub slot: Picture,
    pub crop: Crop,
    /// From index 1. None for the body palette.
    pub colours: Option<Vec<Rgb>>,
}

record!(PictureHead { slot, crop, colours });

/// Where the figure lies on its canvas.
#[derive(Clone, Copy, Debug)]
pub struct Crop {
    pub canvas_width: u16,
    pub canvas_height: u16,
    pub left: u16,
    pub top: u16,
    pub width: u16,
    pub height: u16,
}

record!(Crop { canvas_width, canvas_height, left, top, width, height });

impl Crop {
    pub fn of(sprite: &Sprite) -> Self {
        let Sprite { canvas_width, canvas_height, left, top, width, height, .. } = *sprite;
        Self { canvas_width, canvas_height, left, top, width, height }
    }
}

/// A picture of a .VSC, found valid, and decoded only when it is needed.
#[derive(Debug)]
pub struct PackedPicture {
    pub(super) crop: Crop,
    /// From index 1.
    pub(super) colours: Arc<[Rgb]>,
    pub(super) tle: Box<[u8]>,
    /// Of each pixel that is not clear. Empty if they are all solid.
    pub(super) alphas: Box<[u8]>,
}

impl PackedPicture {
    /// As decoding its PNG would give it, with the colours in the order in which they first appear.
    pub fn sprite(&self) -> Sprite {
        let Crop { canvas_width, canvas_height, left, top, width, height } = self.crop;
        let mut pixels = tle::decode(&self.tle, width, height);
        let mut colours = vec![Rgb::default()];
        let mut renumbered = [0; 256];
        for pixel in pixels.iter_mut().filter(|pixel| **pixel != 0) {
            let old = usize::from(*pixel);
            if renumbered[old] == 0 {
                renumbered[old] = colours.len() as u8;
                colours.push(self.colours.get(old - 1).copied().unwrap_or_default());
            }
            *pixel = renumbered[old];
        }
        let mut stored = self.alphas.iter().copied();
        let alpha = |&pixel: &u8| if pixel == 0 { 0 } else { stored.next().unwrap_or(OPAQUE) };
        let alphas = if self.alphas.is_empty() { Vec::new() } else { pixels.iter().map(alpha).collect() };
        Sprite { canvas_width, canvas_height, left, top, width, height, pixels, colours, alphas }
    }
}
