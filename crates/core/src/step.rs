//! One tick of one move. Karma, the preview and the arena all step with this, in Ikemen's order:
//! `Body::enter` if the playhead has just reached its frame, `Body::travel`, hits, then `Playhead::advance`.

use crate::{Frame, Friction, Move, Repeat, Speed, Velocity};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Facing {
    #[default]
    Right,
    Left,
}

impl Facing {
    pub const fn turned(self) -> Self {
        match self {
            Self::Right => Self::Left,
            Self::Left => Self::Right,
        }
    }

    /// Turns forward into stage x, and back again.
    pub const fn orient(self, x: i32) -> i32 {
        match self {
            Self::Right => x,
            Self::Left => x.saturating_neg(),
        }
    }
}

/// A place on the stage in 1/256 pixel, x to the right and y up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    pub x: i32,
    pub y: i32,
}

impl Position {
    /// The nearest whole pixels.
    pub fn pixels(self) -> (i32, i32) {
        let nearest = |value: i32| value.saturating_add(Speed::PIXEL / 2).div_euclid(Speed::PIXEL);
        (nearest(self.x), nearest(self.y))
    }

    fn add(&mut self, x: i32, y: i32) {
        *self = Self { x: self.x.saturating_add(x), y: self.y.saturating_add(y) };
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Body {
    pub position: Position,
    /// x is to the right, whichever way the body faces.
    pub velocity: Velocity,
    pub facing: Facing,
}

/// What acts on a body during a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Forces {
    pub gravity: Speed,
    pub friction: Friction,
    /// The height of what it would land on, as a `Position`'s y.
    pub floor: i32,
}

impl Forces {
    /// For a projectile.
    pub const NONE: Self = Self { gravity: Speed(0), friction: Friction(0), floor: i32::MIN };
}

impl Body {
    /// Zeroes the speed, adds the change, shifts and turns.
    pub fn enter(&mut self, frame: &Frame) {
        let kept = |speed: Speed, zeroed: bool| if zeroed { Speed(0) } else { speed };
        self.velocity = Velocity {
            x: kept(self.velocity.x, frame.zero_x) + Speed(self.facing.orient(frame.speed_change.x.0)),
            y: kept(self.velocity.y, frame.zero_y) + frame.speed_change.y,
        };
        let (forward, up) = (i32::from(frame.shift.x) * Speed::PIXEL, i32::from(frame.shift.y) * Speed::PIXEL);
        self.position.add(self.facing.orient(forward), up);
        if frame.turn {
            self.facing = self.facing.turned();
        }
    }

    /// Moves by the speed, and then falls, lands or feels friction. Says whether it has just landed.
    pub fn travel(&mut self, forces: Forces) -> bool {
        let was_airborne = self.position.y > forces.floor;
        self.position.add(self.velocity.x.0, self.velocity.y.0);
        if self.position.y > forces.floor {
            self.velocity.y = self.velocity.y + -forces.gravity;
            return false;
        }
        self.position.y = forces.floor;
        self.velocity.y = Speed(0);
        if !was_airborne {
            self.velocity.x = forces.friction.slow(self.velocity.x);
        }
        was_airborne
    }
}

/// What the loops of a move wait on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cues {
    pub held: bool,
    pub airborne: bool,
    /// On this very tick.
    pub landed: bool,
}

/// How far a move has got. The default is its start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Playhead {
    pub frame: usize,
    /// Ticks already spent in the frame.
    pub elapsed: u16,
    /// The frame that was played before this one.
    pub previous: Option<usize>,
    /// Finished passes through the loop.
    passes: u16,
}

impl Playhead {
    /// Whether this is the first tick of its frame.
    pub fn is_entering(&self) -> bool {
        self.elapsed == 0
    }

    /// Whether a new hit can land from this tick on.
    pub fn begins_hit(&self, playing: &Move) -> bool {
        let previous = self.previous.and_then(|index| playing.frames.get(index));
        self.is_entering() && playing.frames.get(self.frame).is_some_and(|frame| frame.begins_hit(previous))
    }

    /// Where the next tick is, or `None` when the move is over.
    #[must_use]
    pub fn advance(self, playing: &Move, cues: Cues) -> Option<Self> {
        let frame = playing.frames.get(self.frame)?;
        let go_to = |index: usize, passes: u16| {
            (index < playing.frames.len()).then_some(Self {
                frame: index,
                elapsed: 0,
                previous: Some(self.frame),
                passes,
            })
        };
        let looping = playing.looping.filter(|looping| (looping.first..=looping.last).contains(&self.frame));
        if let Some(looping) = looping.filter(|looping| looping.repeat == Repeat::UntilLanded && cues.landed) {
            return go_to(looping.last.saturating_add(1), 0);
        }
        if self.elapsed.saturating_add(1) < frame.ticks.0 {
            return Some(Self { elapsed: self.elapsed + 1, ..self });
        }
        let passes = self.passes.saturating_add(1);
        let again = looping.filter(|looping| looping.last == self.frame).filter(|looping| match looping.repeat {
            Repeat::Times(times) => passes < times,
            Repeat::WhileHeld => cues.held,
            Repeat::UntilLanded => cues.airborne,
        });
        match again {
            Some(looping) => go_to(looping.first, passes),
            None if frame.ends_move => None,
            None => go_to(self.frame + 1, self.passes),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Loop;
    use crate::testing::{jab, plain};

    fn frames_played(playing: &Move, cues: impl Fn(usize) -> Cues) -> Vec<usize> {
        let mut played = Vec::new();
        let mut playhead = Some(Playhead::default());
        while let Some(at) = playhead {
            played.push(at.frame);
            playhead = at.advance(playing, cues(played.len()));
        }
        played
    }

    fn looped(repeat: Repeat) -> Move {
        let frames = vec![plain(1), plain(2), plain(1), plain(1)];
        Move { frames, looping: Some(Loop { first: 1, last: 2, repeat }), ..jab() }
    }

    #[test]
    fn a_jump_follows_ikemens_arc() {
        let mut body = Body::default();
        body.enter(&Frame { speed_change: Velocity::new(256, 512), ..Frame::default() });
        let forces = Forces { gravity: Speed(128), friction: Friction(0), floor: 0 };
        let arc: Vec<_> = (0..9).map(|_| (body.travel(forces), body.position.y / 128)).collect();
        let heights = [4, 7, 9, 10, 10, 9, 7, 4, 0];
        assert_eq!(arc, heights.map(|half_pixels| (half_pixels == 0, half_pixels)));
    }

    #[test]
    fn turning_keeps_the_motion_across_the_stage() {
        let mut body = Body::default();
        body.enter(&Frame { speed_change: Velocity::new(512, 0), turn: true, ..Frame::default() });
        assert_eq!((body.velocity.x, body.facing), (Speed(512), Facing::Left));
        body.enter(&Frame { speed_change: Velocity::new(256, 0), zero_x: true, ..Frame::default() });
        assert_eq!(body.velocity.x, Speed(-256));
    }

    #[test]
    fn a_counted_loop_plays_that_many_times() {
        assert_eq!(frames_played(&looped(Repeat::Times(2)), |_| Cues::default()), [0, 1, 1, 2, 1, 1, 2, 3]);
    }

    #[test]
    fn a_held_loop_finishes_its_pass() {
        let cues = |tick| Cues { held: tick < 5, ..Cues::default() };
        assert_eq!(frames_played(&looped(Repeat::WhileHeld), cues), [0, 1, 1, 2, 1, 1, 2, 3]);
    }

    #[test]
    fn landing_leaves_its_loop_at_once() {
        let cues = |tick| Cues { held: false, airborne: tick < 5, landed: tick == 5 };
        assert_eq!(frames_played(&looped(Repeat::UntilLanded), cues), [0, 1, 1, 2, 1, 3]);
    }

    #[test]
    fn a_frame_can_end_the_move() {
        let mut short = looped(Repeat::Times(1));
        short.frames[1].ends_move = true;
        assert_eq!(frames_played(&short, |_| Cues::default()), [0, 1, 1]);
    }
}
