//! What a character is. Cloning one is cheap, as unchanged parts are shared, so undo keeps snapshots.

mod animotion;
mod branch;
mod character;
mod condition;
mod contents;
mod effect;
mod frame;
mod hit;
mod input;
mod moves;
mod personality;
mod role;
mod slots;
pub(crate) mod stored;
mod units;

pub use animotion::{Damage, Environment, Loop, Move, Rank, Repeat, Trigger};
pub use branch::{Branch, Destination, When};
pub use character::{Build, Character, Document, PALETTE_OPTIONS, PaletteOption};
pub use condition::{Comparison, Condition, Counter, CounterChange, Measure};
pub use contents::{Contents, ContentsError, Place};
pub use effect::{Blend, Effect, Tint};
pub use frame::{Contact, Frame, Spawn, VictimPose};
pub use hit::{Guard, Hit, Reaction, Weight};
pub use input::{BadInput, Buttons, Direction, Input};
pub use moves::{MoveId, Moves};
pub use personality::{Personality, Usage};
pub use role::Role;
pub use slots::{Picture, PictureId, SlotId, Slots, Sound, SoundId, Source};
pub use stored::Within;
pub use units::{Friction, Percent, Point, Rect, Speed, Ticks, Velocity};
