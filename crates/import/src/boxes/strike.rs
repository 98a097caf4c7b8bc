//! Attack boxes: which frames strike, and with what.

use std::ops::Range;

use vscc_core::{Point, Rect};

use super::silhouette::{Cell, Silhouette};

/// Reaching up counts for less than reaching forward, as a raised weapon is usually a wind-up.
const UPWARD: f32 = 0.6;
/// Fractions of a move's longest reach: enough for another hit, to stay active, and below which a hit has ended.
const NEAR_THE_PEAK: f32 = 0.7;
const STILL_OUT: f32 = 0.85;
const DRAWN_BACK: f32 = 0.45;
/// The attack box leaves out this fraction of the way from the torso to the tip.
const ROOT_OF_THE_LIMB: f32 = 0.45;
const MAX_ACTIVE_FRAMES: usize = 3;
const MAX_REPEATS: usize = 8;
/// In body heights. Differences in reach much smaller than this are treated as noise.
const SLIGHT_REACH: f32 = 0.2;
/// How much `thrust` counts in a frame's score, relative to snapping into a held pose.
const WEIGHT_OF_A_SWEEP: f32 = 20.0;
/// A frame is a motion blur if the next differs from it by more than BLUR, and the one after that changes by less than
/// HELD times as much.
const BLUR: f32 = 0.2;
const HELD: f32 = 0.6;

/// The standing pose, which reach is measured from.
#[derive(Clone, Copy)]
pub struct Stance {
    pub front: i32,
    pub height: i32,
    /// Whether only a leg, or its smear, can be the part that strikes.
    pub kicks: bool,
}

/// The part of a pose that is farthest out.
#[derive(Clone, Copy)]
struct Tip {
    column: i32,
    row: i32,
    /// In pixels beyond the stance.
    reach: f32,
}

impl Stance {
    fn reach_of(self, (x, y): (i32, i32), torso_x: i32) -> f32 {
        let above = if x >= torso_x { (y - self.height).max(0) as f32 * UPWARD } else { 0.0 };
        let forward = (x - self.front) as f32;
        // A foot that steps forward is not a kick.
        let forward = if y < self.height / 12 && forward > 0.0 { forward * 0.7 } else { forward };
        if above > 0.0 { above.hypot(forward.max(0.0)) } else { forward }
    }

    /// The cell that reaches farthest. Cells that `before` also covers are skipped, to ignore a weapon held out at
    /// rest.
    fn tip(self, pose: &Silhouette, before: Option<&Silhouette>) -> Option<Tip> {
        let (torso_x, _) = pose.middle();
        let tips = pose.filled().filter_map(|(column, row, cell)| {
            let (x, y) = pose.centre_of(column, row);
            let is_new = before.is_none_or(|before| !before.covers(x, y));
            let may_strike = !self.kicks || cell == Cell::Effect || pose.is_leg(column, row);
            (is_new && may_strike).then(|| Tip { column, row, reach: self.reach_of((x, y), torso_x) })
        });
        tips.max_by(|a, b| a.reach.total_cmp(&b.reach))
    }

    pub fn reach(self, pose: &Silhouette) -> f32 {
        self.tip(pose, None).map_or(0.0, |tip| tip.reach)
    }

    /// The stance for a kick, unless no leg can be seen to reach out in any of its poses.
    pub fn kicking(self, poses: &[Option<Silhouette>]) -> Self {
        let kicking = Self { kicks: true, ..self };
        let reaches = |pose: &Silhouette| kicking.reach(pose) > self.height as f32 * SLIGHT_REACH;
        if poses.iter().flatten().any(reaches) { kicking } else { self }
    }

    /// The height of the part that is farthest out.
    pub fn height_of_tip(self, pose: &Silhouette) -> Option<i32> {
        self.tip(pose, None).map(|tip| pose.centre_of(tip.column, tip.row).1)
    }

    /// Scores the area that `pose` newly covers since `before`, weighted by its reach. It does not depend on art size.
    fn thrust(self, pose: &Silhouette, before: &Silhouette) -> f32 {
        let (torso_x, _) = pose.middle();
        let arrived = pose.filled().map(|(column, row, _)| pose.centre_of(column, row));
        let reaches = arrived.filter(|&(x, y)| !before.covers(x, y)).map(|place| self.reach_of(place, torso_x));
        reaches.map(|reach| (reach + self.height as f32 / 10.0).max(0.0).powi(2)).sum::<f32>() * pose.step.pow(2) as f32
            / (self.height as f32).powi(4)
    }

    /// The frames of each blow, in order. There is at least one if any frame has a pose.
    ///
    /// A blow is far out, and it either sweeps a great mass forward or snaps into a pose that is then held.
    pub fn blows(self, poses: &[Option<Silhouette>], standing: &Silhouette) -> Vec<Range<usize>> {
        let reaches: Vec<Option<f32>> = poses.iter().map(|pose| Some(self.reach(pose.as_ref()?))).collect();
        let longest = reaches.iter().flatten().copied().fold(f32::MIN, f32::max);
        let slack = self.height as f32 * SLIGHT_REACH;
        let level = |index: usize| {
            reaches[index].map_or(0.0, |reach| (1.0 - (longest - reach) / (longest.max(0.0) + slack)).max(0.01))
        };
        let force = |index: usize| {
            let Some(pose) = &poses[index] else { return 0.0 };
            let before = index.checked_sub(1).and_then(|before| poses[before].as_ref()).unwrap_or(standing);
            // A repeated picture only lengthens the pose, so look past it to the next different one.
            let after = poses[index + 1..]
                .iter()
                .flatten()
                .take(MAX_REPEATS)
                .find(|after| after.change_from(pose) > 0.0)
                .unwrap_or(standing);
            let snap = pose.change_from(before) * (1.0 - after.change_from(pose)).powi(3) * pose.change_from(standing);
            // A move's first frame is its wind-up unless nothing else will do.
            let weight = if index == 0 { 0.5 } else { 1.0 };
            (snap + self.thrust(pose, before) * WEIGHT_OF_A_SWEEP + f32::EPSILON) * level(index).powi(2) * weight
        };
        let forces: Vec<f32> = (0..poses.len()).map(force).collect();
        let strongest = |among: &[usize]| among.iter().copied().rev().max_by(|&a, &b| forces[a].total_cmp(&forces[b]));
        let indices: Vec<usize> = (0..poses.len()).collect();
        let mut peaks: Vec<usize> = indices.split(|&index| level(index) < DRAWN_BACK).filter_map(strongest).collect();
        let Some(best) = strongest(&peaks) else { return Vec::new() };
        let is_decisive = longest > slack;
        peaks.retain(|&peak| {
            peak == best || (is_decisive && level(peak) >= NEAR_THE_PEAK && forces[peak] * 3.0 > forces[best])
        });
        let run_from = |peak: usize| {
            // The last frame is left for recovery.
            let later = peak + 1..poses.len().saturating_sub(1).min(peak + MAX_ACTIVE_FRAMES);
            peak..peak + 1 + later.take_while(|&index| level(index) >= level(peak) * STILL_OUT).count()
        };
        // If the peak is a motion blur and the next frame holds a pose of similar reach, the hit starts on that frame.
        let change_after = |index: usize| Some(poses.get(index + 1)?.as_ref()?.change_from(poses[index].as_ref()?));
        let is_smear = |pose: &Silhouette| {
            pose.filled().filter(|(.., cell)| *cell == Cell::Effect).count() * 2 > pose.filled().count()
        };
        let landing = |peak: usize| match change_after(peak).zip(change_after(peak + 1)) {
            // A frame that is mostly effect, such as a sword's arc, is the hit itself.
            _ if poses[peak].as_ref().is_some_and(is_smear) => peak,
            Some((blur, held))
                if blur > BLUR && held < blur * HELD && level(peak + 1) >= level(peak) * NEAR_THE_PEAK =>
            {
                peak + 1
            }
            _ => peak,
        };
        peaks.into_iter().map(landing).map(run_from).collect()
    }

    /// The box around the limb, weapon or effect that is farthest out.
    pub fn attack_box(self, pose: &Silhouette, standing: &Silhouette) -> Option<Rect> {
        let moved = self.tip(pose, Some(standing)).filter(|tip| tip.reach > 0.0);
        let tip = moved.or_else(|| self.tip(pose, None))?;
        let (torso, end) = (pose.middle(), pose.centre_of(tip.column, tip.row));
        let is_level = end.1 <= self.height && end.1 >= 0;
        let aim = ((end.0 - torso.0) as f32, if is_level { 0.0 } else { (end.1 - torso.1) as f32 });
        let along = |(x, y): (i32, i32)| (x - torso.0) as f32 * aim.0 + (y - torso.1) as f32 * aim.1;
        let strikes = |column: i32, row: i32| match pose.cell(column, row) {
            Cell::Clear => false,
            Cell::Effect => pose.centre_of(column, row).0 >= torso.0,
            Cell::Body => along(pose.centre_of(column, row)) >= along(end) * ROOT_OF_THE_LIMB,
        };
        let mut seen = vec![false; (pose.width * pose.height) as usize];
        // In hops of two cells, so that a blade stays joined to the hand.
        let limb = pose.flood_fill((tip.column, tip.row), 2, &mut seen, strikes);
        let sides = limb.iter().map(|&(column, row)| [column, row, column + 1, row + 1]);
        let sides = sides.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])?;
        Some(self.able_to_land(pose.rect(sides)))
    }

    /// Enlarges a box so that it can connect: it must reach past the fighter's own body, and low enough to hit an
    /// opponent of the same height.
    fn able_to_land(self, drawn: Rect) -> Rect {
        let least = (self.height / 7).max(2);
        let spare = (least - drawn.height()).max(0);
        let right = i32::from(drawn.right).max(self.front + least);
        let left = i32::from(drawn.left).min(right - least).min(self.front + least);
        let bottom = (i32::from(drawn.bottom) - spare / 2).min(self.height * 3 / 4);
        Rect::between(Point::clamped(left, bottom), Point::clamped(right, i32::from(drawn.top) + (spare + 1) / 2))
    }
}
