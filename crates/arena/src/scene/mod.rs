//! Scene playback. A [`Playback`] is stepped once a tick and says what to draw and play; [`transcript`] reads a scene
//! through without any time passing.

mod flow;
mod line;
mod performer;
mod playback;

#[cfg(test)]
mod tests;

pub use flow::{Facts, Runaway, transcript};
pub use line::Line;
pub use performer::Performer;
pub use playback::{Cue, Fade, Input, Menu, Playback};
