//! What a character is. Cloning one is cheap, as unchanged parts are shared, so undo keeps snapshots.

mod animotion;
mod character;
mod contents;
mod frame;
mod hit;
mod input;
mod moves;
mod role;
mod slots;
mod stored;
mod units;

pub use animotion::{Damage, Environment, Loop, Move, Rank, Repeat, Trigger};
pub use character::{Build, Character, Document, PALETTE_OPTIONS, PaletteOption};
pub use contents::{Contents, ContentsError, Place};
pub use frame::{Contact, Frame, Spawn};
pub use hit::{Guard, Hit, Weight};
pub use input::{BadInput, Buttons, Direction, Input};
pub use moves::{MoveId, Moves};
pub use role::Role;
pub use slots::{Picture, PictureId, SlotId, Slots, Sound, SoundId, Source};
pub use units::{Friction, Percent, Point, Rect, Speed, Ticks, Velocity};
