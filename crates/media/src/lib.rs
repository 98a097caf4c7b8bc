//! Pictures, sounds and palettes for vscc. Files are recognised by their content, never by their name.

#[cfg(not(target_family = "wasm"))]
mod archive;
mod audio;
mod background;
mod bitmap;
mod colour;
mod error;
mod kind;
mod palette;
mod picture;
mod portrait;
mod quantise;
mod riff;
mod soft;
mod sprite;
mod text;
mod tone;

#[cfg(not(target_family = "wasm"))]
pub use archive::{ArchiveEntry, is_zip, unzip};
pub use audio::{Audio, AudioLoop, MAX_SOUND_BYTES, SoundFormat};
pub use background::{Border, guess_keys};
pub use bitmap::{Bitmap, MAX_PIXELS, MAX_SIDE, Pixels};
pub use colour::{CLEAR, HALF_OPAQUE, Key, LEAST_ALPHA, NotAColour, OPAQUE, Rgb, Rgba, is_clear, over};
pub use error::Error;
pub use kind::Kind;
pub use palette::{Palette, PaletteFormat};
pub use picture::{AnimationFrame, PictureFormat, decode_animation, encode_animation, is_animated};
pub use portrait::{Crop, PortraitSource};
pub use quantise::{Nearest, quantise, quantise_solid_first};
pub use soft::{Usage, dither_covers, faded, least_firm};
pub use sprite::{MAX_COLOURS, Sprite};
pub use text::{latin_spelling, legacy_encoding, text, unicode_text};
pub use tone::Tone;
