//! One tick of one move, in Ikemen GO's order: [`Playhead::advance`], [`Playhead::play`], [`Body::travel`], and then hits.

use crate::{Frame, Friction, Move, Point, Repeat, Speed, Velocity};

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

    /// Converts a distance forward into a distance to the right, or the other way round.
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

    fn moved(self, x: i32, y: i32) -> Self {
        Self { x: self.x.saturating_add(x), y: self.y.saturating_add(y) }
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
    /// Those on a fighter who shows `frame` of `playing`.
    pub fn on(playing: &Move, frame: usize, gravity: Speed, floor: i32) -> Self {
        let is_weightless = playing.frames.get(frame).is_some_and(|frame| frame.weightless);
        Self { gravity: if is_weightless { Speed(0) } else { gravity }, friction: playing.friction, floor }
    }

    /// No gravity, friction or floor, as for a projectile.
    pub const NONE: Self = Self { gravity: Speed(0), friction: Friction(0), floor: i32::MIN };
}

impl Body {
    /// Where a point of its frame, such as a hold point, is on the stage.
    pub fn locate(&self, point: Point) -> Position {
        self.position.moved(self.facing.orient(i32::from(point.x) * Speed::PIXEL), i32::from(point.y) * Speed::PIXEL)
    }

    /// Does what a frame does to the body as it begins: zeroes the speed, adds the change, shifts and turns.
    pub fn enter(&mut self, frame: &Frame) {
        let kept = |speed: Speed, zeroed: bool| if zeroed { Speed(0) } else { speed };
        self.velocity = Velocity {
            x: kept(self.velocity.x, frame.zero_x) + Speed(self.facing.orient(frame.speed_change.x.0)),
            y: kept(self.velocity.y, frame.zero_y) + frame.speed_change.y,
        };
        self.position = self.locate(frame.shift);
        if frame.turn {
            self.facing = self.facing.turned();
        }
    }

    /// Moves by the speed, and then falls, lands or feels friction. Returns whether it has just landed.
    pub fn travel(&mut self, forces: Forces) -> bool {
        let was_airborne = self.position.y > forces.floor;
        self.position = self.position.moved(self.velocity.x.0, self.velocity.y.0);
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

/// The facts about a fighter that decide where its move goes next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Situation {
    /// The input that started the move is still held down.
    pub held: bool,
    pub airborne: bool,
    /// It reached the ground on the last tick.
    pub landed: bool,
    /// It was in the air when the input was entered.
    pub began_in_air: bool,
    /// It stands against a wall.
    pub at_wall: bool,
}

/// How far a move has got. The default is its start. It stays on a tick that has been played until it is advanced, as
/// that is the tick to draw and to test for hits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Playhead {
    frame: u32,
    /// Ticks already spent in the frame.
    pub elapsed: u16,
    /// The frame that was played before this one.
    previous: Option<u32>,
    /// Finished passes through the loop.
    passes: u16,
    progress: Progress,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Progress {
    #[default]
    Unplayed,
    Played,
    RunOut,
}

impl Playhead {
    pub fn at_frame(frame: usize) -> Self {
        Self { frame: frame as u32, ..Self::default() }
    }

    pub fn frame(&self) -> usize {
        self.frame as usize
    }

    /// Whether this is the first tick of its frame.
    pub fn is_entering(&self) -> bool {
        self.elapsed == 0
    }

    /// Whether the move has no more ticks to play.
    pub fn has_run_out(&self) -> bool {
        self.progress == Progress::RunOut
    }

    /// Whether a new hit can land from this tick on.
    pub fn begins_hit(&self, playing: &Move) -> bool {
        let previous = self.previous.and_then(|index| playing.frames.get(index as usize));
        self.is_entering() && playing.frames.get(self.frame()).is_some_and(|frame| frame.begins_hit(previous))
    }

    /// Plays this tick, unless it has been played. If it is a frame's first, `body` enters the frame, which is returned.
    pub fn play<'a>(&mut self, playing: &'a Move, body: &mut Body) -> Option<&'a Frame> {
        if self.progress != Progress::Unplayed {
            return None;
        }
        self.progress = Progress::Played;
        playing.frames.get(self.frame()).filter(|_| self.is_entering()).inspect(|frame| body.enter(frame))
    }

    /// Goes on to the next tick, if this one has been played.
    pub fn advance(&mut self, playing: &Move, situation: Situation) {
        if self.progress == Progress::Played {
            *self = self.next(playing, situation).unwrap_or(Self { progress: Progress::RunOut, ..*self });
        }
    }

    fn next(self, playing: &Move, situation: Situation) -> Option<Self> {
        let frame = playing.frames.get(self.frame())?;
        let go_to = |index: usize, passes: u16| {
            (index < playing.frames.len()).then(|| Self { previous: Some(self.frame), passes, ..Self::at_frame(index) })
        };
        let looping = playing.looping.filter(|looping| (looping.first..=looping.last).contains(&self.frame()));
        if let Some(looping) = looping.filter(|looping| looping.repeat == Repeat::UntilLanded && situation.landed) {
            return go_to(looping.last.saturating_add(1), 0);
        }
        if self.elapsed.saturating_add(1) < frame.ticks.0 {
            return Some(Self { elapsed: self.elapsed + 1, progress: Progress::Unplayed, ..self });
        }
        let passes = self.passes.saturating_add(1);
        let again = looping.filter(|looping| looping.last == self.frame()).filter(|looping| match looping.repeat {
            Repeat::Times(times) => passes < times,
            Repeat::WhileHeld => situation.held,
            Repeat::UntilLanded => situation.airborne,
        });
        match again {
            Some(looping) => go_to(looping.first, passes),
            None if frame.ends_move => None,
            None => go_to(self.frame() + 1, self.passes),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Loop;
    use crate::testing::{jab, plain};

    fn frames_played(playing: &Move, situation: impl Fn(usize) -> Situation) -> Vec<usize> {
        let (mut played, mut playhead) = (Vec::new(), Playhead::default());
        while !playhead.has_run_out() {
            playhead.play(playing, &mut Body::default());
            played.push(playhead.frame());
            playhead.advance(playing, situation(played.len()));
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
        assert_eq!(frames_played(&looped(Repeat::Times(2)), |_| Situation::default()), [0, 1, 1, 2, 1, 1, 2, 3]);
    }

    #[test]
    fn a_held_loop_finishes_its_pass() {
        let situation = |tick| Situation { held: tick < 5, ..Situation::default() };
        assert_eq!(frames_played(&looped(Repeat::WhileHeld), situation), [0, 1, 1, 2, 1, 1, 2, 3]);
    }

    #[test]
    fn landing_leaves_its_loop_at_once() {
        let situation = |tick| Situation { airborne: tick < 5, landed: tick == 5, ..Situation::default() };
        assert_eq!(frames_played(&looped(Repeat::UntilLanded), situation), [0, 1, 1, 2, 1, 3]);
    }

    #[test]
    fn a_frame_can_end_the_move() {
        let mut short = looped(Repeat::Times(1));
        short.frames[1].ends_move = true;
        assert_eq!(frames_played(&short, |_| Situation::default()), [0, 1, 1]);
    }
}
