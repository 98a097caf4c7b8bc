//! Which moves may cut another short. The arena, its CPU, the combo search, export and conversion all ask here.

use crate::rules::{CHORD, MOTION_STEP};
use crate::{Input, Rank, Ticks};

/// Whether a move of rank `into` may cut short one of rank `from` that has made contact, on a frame marked `cancel`.
pub fn on_contact(from: Rank, into: Rank) -> bool {
    into > from
}

/// Whether a player who has just started a move with `begun` may really have been on the way to entering `meant`.
pub fn completes(meant: &Input, begun: &Input) -> bool {
    meant.buttons.contains(begun.buttons) && (meant.is_motion() || meant.buttons != begun.buttons)
}

/// For how long a move started with `begun` gives way to an input that [`completes`] it.
pub fn time_to_complete(begun: &Input) -> Ticks {
    // A dash on `66` must leave time for the button of `66A`.
    if begun.buttons.is_empty() { MOTION_STEP } else { CHORD }
}

/// Whether `input` still starts its move while the fighter crouches to jump, as the player may not have meant a jump.
pub fn interrupts_jump(input: &Input) -> bool {
    input.is_motion() || input.stick.iter().any(|direction| direction.y() > 0)
}
