//! Plays the current move in the pane, at true speed, with its sounds, motion and projectiles.

use vscc_core::step::{Body, Playhead};
use vscc_core::{Character, Frame, MoveId, Rect as Hitbox, Role, play};
use vscc_player::{Clock, Pace};
use vscc_view::Placement;
use vscc_widgets::{Canvas, Colour, Host, Rect, rect};

use crate::art::{paint_ground, paint_pose};
use crate::context::Context;

/// Ticks for which a move's last pose is held before it plays again.
const REST: usize = 24;
/// The floor has a mark every so many pixels, by which to see the fighter move.
const FLOOR_MARKS: i32 = 24;

pub struct Playback {
    as_of: Option<(u64, MoveId)>,
    beats: Vec<(Playhead, Body)>,
    /// Beats and rest together.
    period: usize,
    tick: usize,
    clock: Clock,
}

impl Playback {
    pub fn start(cx: &mut Context) -> Self {
        let mut playback = Self { as_of: None, beats: Vec::new(), period: 1, tick: 0, clock: Clock::default() };
        playback.catch_up(cx);
        playback.sound(cx);
        playback
    }

    /// An edit shows at once. Another move starts from its beginning.
    pub fn catch_up(&mut self, cx: &Context) {
        let id = cx.draft.spot().current_move;
        let was = self.as_of.replace((cx.draft.revision(), id));
        let Some(shown) = cx.draft.current_move().filter(|_| was != self.as_of) else { return };
        self.beats =
            play::to_the_ground(shown, cx.character().gravity).map(|beat| (beat.playhead, beat.body)).collect();
        let cycles = matches!(shown.role(), Some(Role::Stand | Role::Walk | Role::Back));
        self.period = (self.beats.len() + if cycles { 0 } else { REST }).max(1);
        self.tick = if was.is_some_and(|(_, played)| played == id) { self.tick % self.period } else { 0 };
    }

    pub fn wake_in(&self) -> u32 {
        self.clock.wake_in(Pace::FULL)
    }

    pub fn pass_time(&mut self, millis: u32, cx: &mut Context) {
        for _ in 0..self.clock.ticks_in(millis, Pace::FULL) {
            self.tick = (self.tick + 1) % self.period;
            self.sound(cx);
            cx.repaint();
        }
    }

    pub fn playhead(&self) -> Option<Playhead> {
        self.beat().map(|(playhead, _)| playhead)
    }

    fn beat(&self) -> Option<(Playhead, Body)> {
        self.beats.get(self.tick).or(self.beats.last()).copied()
    }

    fn sound(&self, cx: &mut Context) {
        let entered = self.beats.get(self.tick).map(|(playhead, _)| playhead).filter(|playhead| playhead.is_entering());
        if let Some(sound) = entered.and_then(|playhead| cx.draft.current_move()?.frames.get(playhead.frame)?.sound) {
            cx.play_slot(sound);
        }
    }

    /// The view stays put until the fighter nears its edge, and then follows.
    pub fn paint(&self, canvas: &mut Canvas, pane: Rect, start: Placement, extent: Hitbox, boxes: bool, cx: &Context) {
        let (x, y) = self.beat().map_or((0, 0), |(_, body)| body.position.pixels());
        let (wanted, resting) = (start.rect(extent.shifted(x, y)), start.rect(extent));
        let kept = wanted.kept_inside(pane.union(resting)).origin() - wanted.origin();
        let stage = Placement { feet: start.feet + kept, ..start };
        paint_ground(canvas, pane, stage.feet.y);
        let spacing = stage.zoom.apply(FLOOR_MARKS).max(8);
        for x in (pane.x + (stage.feet.x - pane.x).rem_euclid(spacing)..pane.right()).step_by(spacing as usize) {
            canvas.fill(rect(x, stage.feet.y, 1, 4), Colour::STEEL);
        }
        let (Some(shown), Some((playhead, body))) = (cx.draft.current_move(), self.beat()) else { return };
        let mut draw = |placement: Placement, frame: &Frame| {
            if frame.picture.is_some() {
                paint_pose(canvas, pane, placement, cx.character(), frame);
            }
            if boxes {
                placement.outline_boxes(canvas, frame);
            }
        };
        if let Some(frame) = shown.frames.get(playhead.frame) {
            draw(standing_at(stage, body), frame);
        }
        let played =
            self.beats.iter().enumerate().take(self.tick + 1).filter(|(_, (playhead, _))| playhead.is_entering());
        for (tick, (playhead, body)) in played {
            let spawner = shown.frames.get(playhead.frame);
            if let Some((placement, frame)) =
                spawner.and_then(|by| projectile(cx.character(), by, standing_at(stage, *body), self.tick - tick))
            {
                draw(placement, frame);
            }
        }
    }
}

/// Where a body is, on a stage whose origin and forward direction are those of `stage`.
fn standing_at(stage: Placement, body: Body) -> Placement {
    let (x, y) = body.position.pixels();
    let facing = if body.facing == Default::default() { stage.facing } else { stage.facing.turned() };
    Placement { feet: stage.point(x, y), facing, ..stage }
}

/// What a frame spawned, `age` ticks later.
fn projectile<'a>(character: &'a Character, by: &Frame, from: Placement, age: usize) -> Option<(Placement, &'a Frame)> {
    let spawn = by.spawn?;
    let beat = play::as_projectile(character.moves.get(spawn.projectile)?).nth(age)?;
    let launch = Placement { feet: from.point(spawn.offset.x.into(), spawn.offset.y.into()), ..from };
    Some((standing_at(launch, beat.body), beat.frame))
}
