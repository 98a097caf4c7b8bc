//! Plays the current move in the pane, at true speed, with its sounds, motion, projectiles and effects.

use vscc_arena::AfterImages;
use vscc_core::play::{self, Pose, Solo};
use vscc_core::runner::MoveSet;
use vscc_core::step::{Body, Playhead};
use vscc_core::{MoveId, Moves, Rect as Hitbox, Role, SoundId, rules};
use vscc_player::{Clock, Pace};
use vscc_view::{Placement, after_image_colours};
use vscc_widgets::{Canvas, Colour, Host, Rect, SpriteStyle, rect};

use super::effects;
use crate::art::{paint_ground, paint_pose};
use crate::context::Context;

/// Ticks for which a move's last pose is held before it plays again.
const REST: usize = 24;
/// The floor has a mark every so many pixels, by which to see the fighter move.
const FLOOR_MARKS: i32 = 24;

#[derive(Default)]
pub struct Playback {
    as_of: Option<(u64, MoveId)>,
    moves: Moves,
    /// Before the move's first tick, and after `tick`. None if there is no current move.
    start: Option<Solo>,
    now: Option<Solo>,
    after_images: AfterImages,
    /// Those of the frames that began on `tick`.
    sounds: Vec<SoundId>,
    /// The move's ticks and the rest together.
    period: usize,
    tick: usize,
    clock: Clock,
    /// How often the move has been played, so that a frame's other sounds take turns.
    plays: u32,
}

impl Playback {
    pub fn start(cx: &mut Context) -> Self {
        let mut playback = Self { period: 1, ..Self::default() };
        playback.catch_up(cx);
        playback.sound(cx);
        playback
    }

    /// An edit shows at once. Another move starts from its beginning.
    pub fn catch_up(&mut self, cx: &Context) {
        let id = cx.draft.spot().current_move;
        let was = self.as_of.replace((cx.draft.revision(), id));
        let Some(shown) = cx.draft.current_move().filter(|_| was != self.as_of) else { return };
        let gravity = rules::gravity(cx.character());
        self.moves = cx.character().moves.clone();
        self.start = self.moves.index_of(id).map(|index| Solo::new(&self.moves, index, gravity));
        // The timeline shows one move, so the pane does not go on to the next.
        self.start.iter_mut().for_each(|solo| solo.runner.links_left = 0);
        let cycles = matches!(shown.role(), Some(Role::Stand | Role::Walk | Role::Back));
        self.period = (play::to_the_ground(shown, gravity).count() + if cycles { 0 } else { REST }).max(1);
        let tick = if was.is_some_and(|(_, played)| played == id) { self.tick % self.period } else { 0 };
        (0..=tick).for_each(|tick| self.play(tick));
    }

    /// `tick` is the first or the next.
    fn play(&mut self, tick: usize) {
        if tick == 0 {
            (self.now, self.plays) = (self.start.clone(), self.plays.wrapping_add(1));
        }
        (self.tick, self.sounds) = (tick, Vec::new());
        if let Some(solo) = &mut self.now {
            solo.step(&self.moves, |frame| self.sounds.extend(frame.sound_for(self.plays.wrapping_sub(1))));
            self.after_images.follow(tick as u32, solo.poses(&self.moves).map(|pose| ((), pose.body, pose.frame)));
        }
    }

    pub fn wake_in(&self) -> u32 {
        self.clock.wake_in(Pace::FULL)
    }

    pub fn pass_time(&mut self, millis: u32, cx: &mut Context) {
        for _ in 0..self.clock.ticks_in(millis, Pace::FULL) {
            self.play((self.tick + 1) % self.period);
            self.sound(cx);
            cx.repaint();
        }
    }

    pub fn playhead(&self) -> Option<Playhead> {
        self.now.as_ref().map(|solo| solo.runner.playhead)
    }

    fn sound(&self, cx: &mut Context) {
        self.sounds.iter().for_each(|&sound| cx.play_slot(sound));
    }

    /// The view stays put until the fighter nears its edge, and then follows.
    pub fn paint(&self, canvas: &mut Canvas, pane: Rect, start: Placement, extent: Hitbox, boxes: bool, cx: &Context) {
        let (x, y) = self.now.as_ref().map_or((0, 0), |solo| solo.body.position.pixels());
        let (wanted, resting) = (start.rect(extent.shifted(x, y)), start.rect(extent));
        let kept = wanted.kept_inside(pane.union(resting)).origin() - wanted.origin();
        let stage = Placement { feet: start.feet + kept, ..start };
        paint_ground(canvas, pane, stage.feet.y);
        let spacing = stage.zoom.apply(FLOOR_MARKS).max(8);
        for x in (pane.x + (stage.feet.x - pane.x).rem_euclid(spacing)..pane.right()).step_by(spacing as usize) {
            canvas.fill(rect(x, stage.feet.y, 1, 4), Colour::STEEL);
        }
        let paint_effects = |canvas: &mut Canvas, behind: bool| {
            for shown in self.now.iter().flat_map(|solo| &solo.effects).filter(|shown| shown.effect.behind == behind) {
                let (placement, frame) =
                    (standing_at(stage, shown.body).scaled(shown.effect.scale), shown.frame(&self.moves));
                if frame.picture.is_some() {
                    paint_pose(canvas, pane, placement, cx.character(), frame);
                }
            }
        };
        for (place, image) in self.after_images.showing() {
            let picture = image.frame.picture.and_then(|id| cx.character().pictures.get(id));
            if let Some((picture, Ok(sprite))) = picture.map(|picture| (picture, picture.sprite())) {
                let colours = after_image_colours(&sprite.colours, place);
                let style = SpriteStyle { colours: Some(&colours), ..SpriteStyle::default() };
                standing_at(stage, image.body).draw(canvas, &image.frame, picture, &sprite, style);
            }
        }
        paint_effects(canvas, true);
        for Pose { frame, body, .. } in self.now.iter().flat_map(|solo| solo.poses(&self.moves)) {
            let placement = standing_at(stage, body);
            if let Some(victim) = effects::victim(cx.character(), frame) {
                paint_pose(canvas, pane, placement, cx.character(), &victim);
            }
            if frame.picture.is_some() {
                paint_pose(canvas, pane, placement, cx.character(), frame);
            }
            if boxes {
                placement.outline_boxes(canvas, frame);
            }
        }
        paint_effects(canvas, false);
    }
}

/// Where a body is, on a stage whose origin and forward direction are those of `stage`.
fn standing_at(stage: Placement, body: Body) -> Placement {
    let (x, y) = body.position.pixels();
    let facing = if body.facing == Default::default() { stage.facing } else { stage.facing.turned() };
    Placement { feet: stage.point(x, y), facing, ..stage }
}
