//! Tells what a fighter's poses show, from their shapes alone. There are three steps:
//!
//! 1. A small convolutional network, taught only by [`examples`], gives each pose a chance of each [`Label`] ([`Viewer`]).
//! 2. A second one, taught in the same way, gives each stretch of poses a chance of being a run of each [`Act`] (`runs`).
//! 3. The runs for standing, walking and so on are chosen together, by their looks and their order ([`recognise`]).

mod choose;
mod evidence;
pub mod examples;
mod facing;
mod features;
mod labels;
mod network;
mod optimiser;
mod order;
mod roles;
mod runs;
mod standing;
#[cfg(test)]
mod tests;
mod training;
mod trim;
mod viewer;

pub use choose::{Found, recognise};
pub use facing::leftwardness;
pub use labels::{Act, Label};
pub use runs::{LONGEST, Run, Seam};
pub use standing::{Standing, find_standing};
pub use training::{train_poses, train_runs};
pub use viewer::{Seen, Viewer};
