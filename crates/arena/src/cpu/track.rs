//! Where a fighter will be and where it will strike, tick by tick. The arena itself plays each track, with hits off.

use vscc_core::runner::{MoveIndex, MoveSet};
use vscc_core::step::Body;
use vscc_core::{Frame, Rect, Role, rules};

use crate::fighter::{State, Stun};
use crate::stage::subpixels;
use crate::{Arena, Fighter, FighterId, Kit, Pad, Round};

/// Two seconds. No CPU plans further ahead.
const LONGEST: i32 = 120;
/// Ticks for which the CPU holds the input of a move that lasts while it is held.
pub(crate) const HELD: u16 = 12;

/// What an attack would do to a fighter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Exposure {
    /// It can block.
    Free,
    /// It is in a move or a jump.
    Busy,
    Reeling,
    Blocking,
    Lying,
    Untouchable,
}

/// One of a kit's frames, somewhere on the stage.
#[derive(Clone, Copy, Debug, Hash)]
pub(super) struct Shape {
    pub body: Body,
    pub index: MoveIndex,
    pub frame: u32,
    /// How far the boxes that matter extend from the origin, forward or back, in 1/256 pixel.
    pub extent: i32,
    pub is_airborne: bool,
}

impl Shape {
    pub fn frame<'a>(&self, kit: &'a Kit) -> &'a Frame {
        &kit.at(self.index).frames[self.frame as usize]
    }
}

fn extent(boxes: &[Rect]) -> i32 {
    subpixels(boxes.iter().map(|rect| i32::from(rect.right).max(-i32::from(rect.left))).max().unwrap_or(0))
}

/// A fighter as a target, on one tick.
#[derive(Clone, Copy, Debug, Hash)]
pub(super) struct Beat {
    pub shape: Shape,
    pub exposure: Exposure,
}

impl Beat {
    fn of(fighter: &Fighter, kit: &Kit) -> Self {
        let is_airborne = fighter.is_airborne();
        let exposure = match fighter.state {
            _ if fighter.juggles >= rules::JUGGLE_LIMIT => Exposure::Untouchable,
            State::Free if !is_airborne || kit.character.air_block => Exposure::Free,
            State::Free | State::JumpSquat { .. } | State::Acting(_) => Exposure::Busy,
            State::Stunned(Stun { blocking: true, .. }) => Exposure::Blocking,
            State::Stunned(_) | State::KnockedDown => Exposure::Reeling,
            State::Lying { .. } => Exposure::Lying,
            State::GettingReady | State::Held(_) | State::Dead | State::Won => Exposure::Untouchable,
        };
        let (index, frame) = (fighter.runner.index, fighter.runner.playhead.frame() as u32);
        let extent = extent(&fighter.frame(kit).targets);
        Self { shape: Shape { body: fighter.body, index, frame, extent, is_airborne }, exposure }
    }

    /// Free, and in `stand`, in `crouch` or at the longest stride of `walk`.
    pub fn resting(kit: &Kit, role: Role) -> Self {
        let index = kit.role(role);
        let frames = &kit.at(index).frames;
        let front = |&frame: &usize| frames[frame].targets.iter().map(|rect| rect.right).max();
        let frame = match role {
            Role::Crouch => frames.len() - 1,
            Role::Walk => (0..frames.len()).max_by_key(front).unwrap_or(0),
            _ => 0,
        };
        let extent = extent(&frames[frame].targets);
        let shape = Shape { body: Body::default(), index, frame: frame as u32, extent, is_airborne: false };
        Self { shape, exposure: Exposure::Free }
    }

    pub fn at(self, body: Body) -> Self {
        Self { shape: Shape { body, ..self.shape }, ..self }
    }
}

/// An attacking frame of a fighter or of its projectile, on one tick.
#[derive(Clone, Copy, Debug, Hash)]
pub(super) struct Blow {
    pub tick: i32,
    pub shape: Shape,
    /// The move whose damage it deals.
    pub leader: MoveIndex,
    /// For a projectile, the tick from which it flies whatever becomes of the fighter.
    pub launched: Option<i32>,
}

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Track {
    /// Until the fighter is free, and on the ground.
    pub(super) beats: Vec<Beat>,
    /// In the order of their ticks.
    pub(super) blows: Vec<Blow>,
    /// The first tick on which it can start a move, which may be in the air.
    pub(super) free_at: i32,
    /// For how many ticks a move in the air keeps the speed of the jump, across and upward.
    pub(super) carries: (i32, i32),
}

/// Writes a track as a round is played.
#[derive(Default)]
struct Recorder {
    track: Track,
    free_at: Option<i32>,
    is_settled: bool,
    launched: Option<i32>,
}

impl Recorder {
    /// Adds a tick, and returns whether there is more to come. Blows that have already touched `target` are left out.
    fn note(&mut self, arena: &Arena, round: &Round, who: FighterId, target: FighterId, tick: i32) -> bool {
        let (kit, fighter) = (&*arena.kits[who], &round.fighters[who]);
        if fighter.state == State::Free && !fighter.frozen {
            self.free_at.get_or_insert(tick);
            self.is_settled |= !fighter.is_airborne();
        }
        if !self.is_settled {
            let (beat, frame) = (Beat::of(fighter, kit), fighter.frame(kit));
            self.track.beats.push(beat);
            if matches!(fighter.state, State::Acting(sequence) if sequence.touched & (1 << target.0) == 0)
                && frame.strikes()
                && !fighter.frozen
            {
                let shape = Shape { extent: extent(&frame.boxes), ..beat.shape };
                self.track.blows.push(Blow { tick, shape, leader: fighter.source.leader, launched: None });
            }
        }
        let mut is_shooting = false;
        for flying in round.projectiles.iter().filter(|it| it.source.fighter == who && it.has_hits_left()) {
            is_shooting = true;
            let (launched, frame) = (*self.launched.get_or_insert(tick), flying.frame(kit));
            // Every other tick is enough to follow one, as it is longer than the way that it flies meanwhile.
            if frame.strikes() && (tick - launched) % 2 == 0 {
                let (body, index, number) = (flying.body, flying.runner.index, flying.runner.playhead.frame() as u32);
                let shape = Shape { body, index, frame: number, extent: extent(&frame.boxes), is_airborne: false };
                self.track.blows.push(Blow { tick, shape, leader: flying.source.leader, launched: Some(launched) });
            }
        }
        !self.is_settled || is_shooting
    }

    fn finish(self) -> Track {
        Track { free_at: self.free_at.unwrap_or(LONGEST), ..self.track }
    }
}

impl Track {
    /// What becomes of two fighters if nobody touches a key or is hit.
    pub(super) fn forecast(arena: &Arena, mut round: Round, pair: [FighterId; 2]) -> [Self; 2] {
        /// A projectile that is further off than this is thought about when it is nearer.
        const FLIGHT: i32 = 48;
        round.effects.clear();
        round.fighters.iter_mut().for_each(|fighter| fighter.input = Default::default());
        let [mut ours, mut theirs] = [Recorder::default(), Recorder::default()];
        for tick in 0..LONGEST {
            round.step_without_hits(arena, &[], None);
            ours.note(arena, &round, pair[0], pair[1], tick);
            let is_coming = theirs.note(arena, &round, pair[1], pair[0], tick);
            if ours.is_settled && theirs.is_settled && (!is_coming || tick >= FLIGHT) {
                break;
            }
        }
        [ours.finish(), theirs.finish()]
    }

    /// One of the commands of the arena's only fighter, from the origin and facing right. In the air it starts from
    /// a standstill, and the track ends with the move.
    pub(super) fn of_command(arena: &Arena, command: u32, in_air: bool) -> Self {
        let (kit, mut round) = (&*arena.kits[0], Round::new(arena));
        let (found, height) = (&kit.commands[command as usize], if in_air { 8 * kit.build.height } else { 0 });
        round.fighters[0].body.position.y = subpixels(height);
        round.step_performing(arena, &[], Some((FighterId(0), found.index)));
        if let State::Acting(sequence) = &mut round.fighters[0].state {
            sequence.command = Some(command);
        }
        let mut track = Self::rehearse(arena, round, Pad::ending(&found.input, Default::default()), HELD.into());
        if in_air {
            track.beats.truncate(track.free_at as usize);
            let shapes = track.beats.iter_mut().map(|it| &mut it.shape);
            for shape in shapes.chain(track.blows.iter_mut().map(|it| &mut it.shape)) {
                shape.body.position.y = shape.body.position.y.saturating_sub(subpixels(height));
            }
            let until = |stops: fn(&Frame) -> bool| {
                track.beats.iter().position(|beat| stops(beat.shape.frame(kit))).map_or(LONGEST, |tick| tick as i32)
            };
            track.carries = (until(|frame| frame.zero_x), until(|frame| frame.zero_y));
        }
        track
    }

    /// A jump of the arena's only fighter. If there is an `attack`, it strikes all the way down, as it can be timed to.
    pub(super) fn of_jump(arena: &Arena, pad: Pad, attack: Option<Blow>) -> Self {
        let mut round = Round::new(arena);
        round.step(arena, &[pad]);
        let mut track = Self::rehearse(arena, round, pad, 0);
        let falling = (0..).zip(&mut track.beats).filter(|(_, beat)| beat.shape.body.velocity.y.0 < 0);
        for ((tick, beat), blow) in falling.zip(std::iter::repeat(attack).map_while(|blow| blow)) {
            beat.exposure = Exposure::Busy;
            if tick % 2 == 0 {
                track.blows.push(Blow { tick, shape: Shape { body: beat.shape.body, ..blow.shape }, ..blow });
            }
        }
        track
    }

    /// Goes on from the first tick of an action, with `pad` held for a while.
    fn rehearse(arena: &Arena, mut round: Round, pad: Pad, held: i32) -> Self {
        let (mut recorder, alone) = (Recorder::default(), FighterId(0));
        for tick in 0..LONGEST {
            if !recorder.note(arena, &round, alone, alone, tick) {
                break;
            }
            // The opponent would stand still through a super freeze too.
            round.super_freeze = None;
            let pad = if tick < held && recorder.free_at.is_none() { pad } else { Pad::empty() };
            round.fighters[0].input.record(pad, true);
            round.fighters[0].input.mark_used();
            round.step_without_hits(arena, &[pad - Pad::U], None);
        }
        recorder.finish()
    }

    /// How far forward it strikes, in 1/256 pixel.
    pub(super) fn reach(&self) -> Option<i64> {
        self.blows.iter().map(|blow| i64::from(blow.shape.body.position.x) + i64::from(blow.shape.extent)).max()
    }
}
