//! A move played alone from rest, hitting nothing.

use crate::step::{Body, Cues, Forces, Playhead};
use crate::{Frame, Move, Speed};

/// Ten minutes. Nested counts could otherwise keep the editor busy for years.
const MAX_TICKS: usize = 36_000;

/// The state at the end of one tick.
#[derive(Clone, Copy, Debug)]
pub struct Beat<'a> {
    pub playhead: Playhead,
    pub frame: &'a Frame,
    pub body: Body,
}

/// Counted loops unrolled, other loops once: how Karma sees a move.
pub fn once(playing: &Move, gravity: Speed) -> impl Iterator<Item = Beat<'_>> {
    beats(playing, forces(playing, gravity), false)
}

/// As `once`, but a loop that waits for the ground does wait: how a player sees a move.
pub fn to_the_ground(playing: &Move, gravity: Speed) -> impl Iterator<Item = Beat<'_>> {
    beats(playing, forces(playing, gravity), !playing.is_air_only() && gravity > Speed(0))
}

/// Without gravity, starting over until its lifetime is up.
pub fn as_projectile(playing: &Move) -> impl Iterator<Item = Beat<'_>> {
    let (mut playhead, mut body) = (Playhead::default(), Body::default());
    let flight = std::iter::from_fn(move || {
        let (beat, _) = tick(playing, playhead, &mut body, Forces::NONE)?;
        playhead = playhead.advance(playing, Cues { held: true, airborne: true, landed: false }).unwrap_or_else(|| {
            // Starting over must not add the first frame's speed a second time.
            body.velocity = Default::default();
            Playhead::default()
        });
        Some(beat)
    });
    flight.take(usize::from(playing.lifetime.0).min(MAX_TICKS))
}

/// An air move's fall belongs to the jump that it interrupts, so only its own speed counts.
fn forces(playing: &Move, gravity: Speed) -> Forces {
    if playing.is_air_only() { Forces::NONE } else { Forces { gravity, friction: playing.friction, floor: 0 } }
}

fn beats(playing: &Move, forces: Forces, waits_to_land: bool) -> impl Iterator<Item = Beat<'_>> {
    let (mut playhead, mut body) = (Some(Playhead::default()), Body::default());
    let all = std::iter::from_fn(move || {
        let (beat, landed) = tick(playing, playhead?, &mut body, forces)?;
        let cues =
            Cues { held: false, airborne: waits_to_land && body.position.y > 0, landed: waits_to_land && landed };
        playhead = beat.playhead.advance(playing, cues);
        Some(beat)
    });
    all.take(MAX_TICKS)
}

fn tick<'a>(playing: &'a Move, playhead: Playhead, body: &mut Body, forces: Forces) -> Option<(Beat<'a>, bool)> {
    let frame = playing.frames.get(playhead.frame)?;
    if playhead.is_entering() {
        body.enter(frame);
    }
    let landed = body.travel(forces);
    Some((Beat { playhead, frame, body: *body }, landed))
}
