//! The compiled character, as docs/vsc-format.md specifies it.

mod colours;
mod compile;
mod output;
mod reader;
mod records;
mod slots;
mod tle;
pub mod v1;
pub mod wire;

pub use colours::BodyPalette;
pub use compile::{Compiled, compile};
pub use reader::from_bytes;
pub use records::PackedPicture;

pub const MAGIC: [u8; 4] = *b"VSC\x1a";
pub const VERSION: u32 = 2;
