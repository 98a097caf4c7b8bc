//! The changes that the panels' fields ask for. Frame and hit edits apply to every selected frame.

use vscc_core::{
    Damage, Environment, Frame, Friction, Guard, Hit, Loop, Move, MoveId, Percent, PictureId, Point, Rank, SoundId,
    Spawn, Speed, Ticks, Velocity, Weight,
};

use crate::context::Context;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    X,
    Y,
}

impl Axis {
    pub fn of_point(self, point: &mut Point) -> &mut i16 {
        if self == Self::X { &mut point.x } else { &mut point.y }
    }

    pub fn of_velocity(self, velocity: &mut Velocity) -> &mut Speed {
        if self == Self::X { &mut velocity.x } else { &mut velocity.y }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum FrameEdit {
    Picture(Option<PictureId>),
    Sound(Option<SoundId>),
    Ticks(u16),
    Turn(bool),
    Flip(bool),
    FlipVertical(bool),
    Cancel(bool),
    EndsMove(bool),
    NewHit(bool),
    Opacity(u16),
    Zero(Axis, bool),
    Offset(Axis, i16),
    Shift(Axis, i16),
    SpeedChange(Axis, i32),
    SpeedArrow(Velocity),
    Spawn(Option<MoveId>),
    SpawnOffset(Axis, i16),
    Holds(bool),
    HoldPoint(Axis, i16),
}

impl FrameEdit {
    pub fn apply(self, selected: &[usize], cx: &mut Context) {
        let character = cx.character().clone();
        // A new projectile or hold point starts in front of the chest, where it is easy to see and drag.
        let chest =
            cx.character().build().map_or_else(Point::default, |body| Point::clamped(body.width, body.height * 2 / 3));
        let change = |frame: &mut Frame| match self {
            Self::Picture(Some(id)) => vscc_import::give_picture(&character, frame, id),
            Self::Picture(None) => frame.picture = None,
            Self::Sound(sound) => frame.sound = sound,
            Self::Ticks(ticks) => frame.ticks = Ticks(ticks),
            Self::Turn(on) => frame.turn = on,
            Self::Flip(on) => frame.flip = on,
            Self::FlipVertical(on) => frame.flip_vertical = on,
            Self::Cancel(on) => frame.cancel = on,
            Self::EndsMove(on) => frame.ends_move = on,
            Self::NewHit(on) => frame.new_hit = on,
            Self::Opacity(percent) => frame.opacity = Percent(percent),
            Self::Zero(Axis::X, on) => frame.zero_x = on,
            Self::Zero(Axis::Y, on) => frame.zero_y = on,
            Self::Offset(axis, pixels) => *axis.of_point(&mut frame.offset) = pixels,
            Self::Shift(axis, pixels) => *axis.of_point(&mut frame.shift) = pixels,
            Self::SpeedChange(axis, speed) => *axis.of_velocity(&mut frame.speed_change) = Speed(speed),
            Self::SpeedArrow(change) => frame.speed_change = change,
            Self::Spawn(projectile) => {
                let offset = frame.spawn.map_or(chest, |spawn| spawn.offset);
                frame.spawn = projectile.map(|projectile| Spawn { projectile, offset });
            }
            Self::SpawnOffset(axis, pixels) => {
                frame.spawn.iter_mut().for_each(|to| *axis.of_point(&mut to.offset) = pixels)
            }
            Self::Holds(on) => frame.hold = on.then(|| frame.hold.unwrap_or(Point { y: 0, ..chest })),
            Self::HoldPoint(axis, pixels) => frame.hold.iter_mut().for_each(|hold| *axis.of_point(hold) = pixels),
        };
        cx.edit_move(self.label(), |edited, _| each_frame(edited, selected, change));
        if let Self::Sound(Some(sound)) = self {
            cx.play_slot(sound);
        }
    }

    fn label(self) -> &'static str {
        match self {
            Self::Picture(_) => "Picture",
            Self::Sound(_) => "Sound",
            Self::Ticks(_) => "Ticks",
            Self::Turn(_) => "Change facing",
            Self::Flip(_) | Self::FlipVertical(_) => "Flip picture",
            Self::Cancel(_) => "Cancel on contact",
            Self::EndsMove(_) => "End of move",
            Self::NewHit(_) => "New hit",
            Self::Opacity(_) => "Opacity",
            Self::Zero(..) => "Zero speed",
            Self::Offset(..) => "Offset",
            Self::Shift(..) => "Step",
            Self::SpeedChange(..) | Self::SpeedArrow(_) => "Change in speed",
            Self::Spawn(_) | Self::SpawnOffset(..) => "Spawn",
            Self::Holds(_) | Self::HoldPoint(..) => "Hold point",
        }
    }
}

pub fn each_frame(edited: &mut Move, selected: &[usize], mut change: impl FnMut(&mut Frame)) {
    for &index in selected {
        edited.frames.get_mut(index).map(&mut change);
    }
}

#[derive(Clone, Copy, Debug)]
pub enum HitEdit {
    Impact(Axis, i32),
    ImpactArrow(Velocity),
    KnocksDown(bool),
    Weight(Weight),
    HitStun(u16),
    BlockStun(u16),
    Freeze(u16),
    Share(u16),
    Guard(Option<Guard>),
    HitSound(Option<SoundId>),
    BlockSound(Option<SoundId>),
}

impl HitEdit {
    pub fn apply(self, selected: &[usize], cx: &mut Context) {
        cx.edit_move("Hit", |edited, _| {
            for &index in selected {
                let (before, mut hit) = (edited.hit_of(index), edited.hit_of(index));
                self.change(&mut hit);
                if hit != before && edited.hit_run(index).is_some() {
                    edited.set_hit(index, hit);
                }
            }
        });
        if let Self::HitSound(Some(sound)) | Self::BlockSound(Some(sound)) = self {
            cx.play_slot(sound);
        }
    }

    fn change(self, hit: &mut Hit) {
        match self {
            Self::Impact(axis, speed) => *axis.of_velocity(&mut hit.impact) = Speed(speed),
            Self::ImpactArrow(impact) => hit.impact = impact,
            Self::KnocksDown(on) => hit.knocks_down = on,
            Self::Weight(weight) => *hit = Hit { weight, hit_stun: None, block_stun: None, freeze: None, ..*hit },
            Self::HitStun(ticks) => hit.hit_stun = Some(Ticks(ticks)),
            Self::BlockStun(ticks) => hit.block_stun = Some(Ticks(ticks)),
            Self::Freeze(ticks) => hit.freeze = Some(Ticks(ticks)),
            Self::Share(share) => hit.share = share,
            Self::Guard(guard) => hit.guard = guard,
            Self::HitSound(sound) => hit.hit_sound = sound,
            Self::BlockSound(sound) => hit.block_sound = sound,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum MoveEdit {
    Environments(Environment),
    Loop(Option<Loop>),
    Next(Option<MoveId>),
    OnHit(Option<MoveId>),
    Rank(Rank),
    MeterCost(u16),
    MeterGain(u16),
    Friction(u8),
    Lifetime(u16),
    Pinned(bool),
    ClearFlags,
    /// Of the move that the current one is priced with.
    Damage(MoveId, Damage),
}

impl MoveEdit {
    pub fn apply(self, cx: &mut Context) {
        let id = if let Self::Damage(priced, _) = self { priced } else { cx.draft.spot().current_move };
        cx.edit(self.label(), |character| match self {
            // Neither changes how the move plays, so neither counts as amending it.
            Self::Pinned(_) | Self::ClearFlags => {
                character.moves.get_mut(id).into_iter().for_each(|to| self.change(to))
            }
            _ => character.amend(id, |to| self.change(to)),
        });
    }

    fn change(self, edited: &mut Move) {
        match self {
            Self::Environments(environments) => edited.environments = environments,
            Self::Loop(looping) => edited.looping = looping,
            Self::Next(next) => edited.next = next,
            Self::OnHit(on_hit) => edited.on_hit = on_hit,
            Self::Rank(rank) => edited.rank = rank,
            Self::MeterCost(meter) => edited.meter_cost = meter,
            Self::MeterGain(meter) => edited.meter_gain = meter,
            Self::Friction(friction) => edited.friction = Friction(friction),
            Self::Lifetime(ticks) => edited.lifetime = Ticks(ticks),
            Self::Pinned(on) => edited.pinned = on,
            Self::ClearFlags => edited.flags.clear(),
            Self::Damage(_, damage) => edited.damage = damage,
        }
    }

    fn label(self) -> &'static str {
        match self {
            Self::Environments(_) => "Environment",
            Self::Loop(_) => "Loop",
            Self::Next(_) => "Next move",
            Self::OnHit(_) => "Move on hit",
            Self::Rank(_) => "Rank",
            Self::MeterCost(_) | Self::MeterGain(_) => "Meter",
            Self::Friction(_) => "Friction",
            Self::Lifetime(_) => "Lifetime",
            Self::Pinned(_) => "Keep on import",
            Self::ClearFlags => "Clear flags",
            Self::Damage(..) => "Damage",
        }
    }
}
