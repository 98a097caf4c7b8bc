//! Pictures, sounds and palettes for vscc.

mod colour;
mod sprite;

pub use colour::{Key, NotAColour, Rgb};
pub use sprite::Sprite;
