//! The built-in fighter of vscc and its two stages. Every picture and sound is generated here, the same each time.

mod art;
mod boxes;
pub mod effects;
pub mod geometry;
mod moves;
mod pictures;
pub mod poses;
pub mod skeleton;
mod sounds;
pub mod stages;
#[cfg(test)]
mod tests;

use rayon::prelude::*;
pub use sounds::Noise;
use vscc_core::{Character, Contents, Document, Percent, PictureId, Sound, Ticks};
use vscc_media::{Bitmap, CLEAR, Key, Rgb, Sprite};

pub const NAME: &str = "Kavi";
/// The move to show first, and its frame, counted from 0, on which the kick lands.
pub const SHOWCASE_MOVE: &str = "Side Kick";
pub const SHOWCASE_FRAME: usize = 2;

/// Narrower than his stance, so that fighters can stand toe to toe.
const BODY_WIDTH: u16 = 42;

/// In the order of their names.
const SCENES: [(&str, &str); 3] = [
    ("ENDING.SCN", include_str!("scenes/ENDING.SCN")),
    ("INTRO.SCN", include_str!("scenes/INTRO.SCN")),
    ("WIN.SCN", include_str!("scenes/WIN.SCN")),
];

/// The sample fighter, with his pictures and sounds held in memory until he is saved.
pub fn fighter() -> Character {
    let wav =
        |(noise, file): (Noise, &str)| (noise.id(), Sound::new(file, Contents::from_bytes(noise.audio().to_wav())));
    let mut fighter = Character {
        author: "vscc".into(),
        body_width: Some(BODY_WIDTH),
        air_block: true,
        throw_break: Ticks(10),
        scaling: Percent(10),
        portrait: Some(pictures::Subject::Portrait.id()),
        palettes: art::palette_options().into(),
        moves: moves::all(),
        documents: SCENES
            .map(|(file, text)| Document { file: file.into(), contents: Contents::from_bytes(text.as_bytes()) })
            .into(),
        ..Character::new(NAME)
    };
    let height = effects::height_of(&fighter);
    let ((pictures, sounds), drawn) = rayon::join(
        || rayon::join(pictures::all, || Noise::ALL.into_par_iter().map(wav).collect::<Vec<_>>()),
        || moves::EFFECTS.par_iter().map(|stock| stock.draw(height)).collect::<Vec<_>>(),
    );
    for (slot, picture) in (0..).zip(pictures) {
        fighter.pictures.set(PictureId(slot), picture);
    }
    for (id, sound) in sounds {
        fighter.sounds.set(id, sound);
    }
    for drawn in drawn {
        drawn.add_to(&mut fighter).expect("he is far from every limit");
    }
    fighter
}

/// The sprite that a file of these pixels would be read as. Index 0 is clear.
fn sprite_of(width: u16, height: u16, pixels: Vec<u8>, colours: &[Rgb]) -> Sprite {
    let palette = std::iter::once(CLEAR).chain(colours[1..].iter().map(|colour| colour.opaque())).collect();
    Bitmap::from_indices(width, height, pixels, palette).sprite(Key::None)
}
