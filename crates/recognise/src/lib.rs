//! Tells what a fighter's poses show, from their shapes alone. There are three steps:
//!
//! 1. A small network, taught only by [`examples`], gives each pose a chance of each [`Label`] ([`Viewer`]).
//! 2. The poses are split into the runs that explain those chances best, each an [`Act`] (`runs`).
//! 3. The best runs for standing, walking and so on are chosen together ([`recognise`]).

mod choose;
pub mod examples;
mod features;
mod labels;
mod network;
mod runs;
#[cfg(test)]
mod tests;
mod training;
mod viewer;

pub use choose::{Found, recognise};
pub use labels::{Act, Label};
pub use runs::{LONGEST, Run, Seam, fits};
pub use training::train;
pub use viewer::{Seen, Viewer, find_standing, leftwardness};
