//! The stated limits of a character. Those of one picture or sound are the decoders'.

/// Pictures, sounds and moves, each.
pub const MAX_ITEMS: usize = 65_535;

/// Frames over all moves.
pub const MAX_FRAMES: usize = 1_000_000;

/// An exported fighter has few variables to spare.
pub const MAX_COUNTERS: usize = 16;

/// A full meter. A super usually costs a third of it.
pub const MAX_METER: u16 = 3000;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a character holds at most {limit} {what}; remove some that it does not use")]
pub struct LimitReached {
    pub what: &'static str,
    pub limit: usize,
}
