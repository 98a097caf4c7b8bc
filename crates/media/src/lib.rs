//! Pictures, sounds and palettes for vscc. Files are recognised by their content, never by their name.

mod audio;
mod background;
mod bitmap;
mod colour;
mod error;
mod kind;
mod palette;
mod picture;
mod quantise;
mod riff;
mod soft;
mod sprite;
mod tone;

pub use audio::{Audio, MAX_SOUND_BYTES, SoundFormat};
pub use background::{Border, guess_keys};
pub use bitmap::{Bitmap, MAX_PIXELS, MAX_SIDE, Pixels};
pub use colour::{CLEAR, HALF_OPAQUE, Key, LEAST_ALPHA, NotAColour, OPAQUE, Rgb, Rgba, is_clear};
pub use error::Error;
pub use kind::Kind;
pub use palette::{Palette, PaletteFormat};
pub use picture::{AnimationFrame, PictureFormat, decode_animation, encode_animation};
pub use quantise::{Nearest, quantise, quantise_solid_first};
pub use soft::{Usage, dither_covers, faded, least_firm};
pub use sprite::{MAX_COLOURS, Sprite};
pub use tone::Tone;

/// The text of a user's file: UTF-8, or what its byte order mark says.
pub fn text(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}
