//! Attack boxes: which frames strike, and with what.

use std::ops::Range;

use vscc_core::{Point, Rect};

use super::silhouette::{Cell, Silhouette};

/// Reaching up counts for less than reaching forward, as a raised weapon is usually a wind-up.
const UPWARD: f32 = 0.6;
/// Shares of the way from a move's shortest reach to its longest.
const NEAR_THE_PEAK: f32 = 0.7;
const STILL_OUT: f32 = 0.75;
const DRAWN_BACK: f32 = 0.35;
/// The part of the way from the torso to the tip that does not strike.
const ROOT_OF_THE_LIMB: f32 = 0.45;
const MAX_ACTIVE_FRAMES: usize = 3;

/// The standing pose, which reach is measured from.
#[derive(Clone, Copy)]
pub struct Stance {
    pub front: i32,
    pub height: i32,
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

    /// With `before`, only what has moved since counts: a weapon that is always held out is not a blow.
    fn tip(self, pose: &Silhouette, before: Option<&Silhouette>) -> Option<Tip> {
        let (torso_x, _) = pose.middle();
        let tips = pose.filled().filter_map(|(column, row, _)| {
            let (x, y) = pose.centre_of(column, row);
            let is_new = before.is_none_or(|before| !before.covers(x, y));
            is_new.then(|| Tip { column, row, reach: self.reach_of((x, y), torso_x) })
        });
        tips.max_by(|a, b| a.reach.total_cmp(&b.reach))
    }

    pub fn reach(self, pose: &Silhouette) -> f32 {
        self.tip(pose, None).map_or(0.0, |tip| tip.reach)
    }

    /// How much arrives, and how far out, as `before` changes to `pose`.
    fn thrust(self, pose: &Silhouette, before: &Silhouette) -> f32 {
        let (torso_x, _) = pose.middle();
        let arrived = pose.filled().map(|(column, row, _)| pose.centre_of(column, row));
        let reaches = arrived.filter(|&(x, y)| !before.covers(x, y)).map(|place| self.reach_of(place, torso_x));
        reaches.map(|reach| (reach + self.height as f32 / 10.0).max(0.0).powi(2)).sum::<f32>() * pose.step.pow(2) as f32
    }

    /// The frames of each blow, in order. There is at least one if any frame has a pose.
    pub fn blows(self, poses: &[Option<Silhouette>], standing: &Silhouette) -> Vec<Range<usize>> {
        let reaches: Vec<Option<f32>> = poses.iter().map(|pose| Some(self.reach(pose.as_ref()?))).collect();
        let shortest = reaches.iter().flatten().copied().fold(f32::MAX, f32::min).min(0.0);
        let longest = reaches.iter().flatten().copied().fold(f32::MIN, f32::max);
        let level =
            |index: usize| reaches[index].map_or(-1.0, |reach| (reach - shortest + 1.0) / (longest - shortest + 1.0));
        let thrust = |index: usize| {
            let before = index.checked_sub(1).and_then(|before| poses[before].as_ref());
            // A move's first frame is its wind-up unless nothing else will do.
            let weight = if index == 0 { 0.3 } else { 1.0 };
            poses[index].as_ref().map_or(0.0, |pose| weight * self.thrust(pose, before.unwrap_or(standing)))
        };
        let thrusts: Vec<f32> = (0..poses.len()).map(thrust).collect();
        let indices: Vec<usize> = (0..poses.len()).collect();
        let swings = indices.split(|&index| level(index) < DRAWN_BACK);
        let peak_of = |swing: &[usize]| {
            let near = swing.iter().copied().filter(|&index| level(index) >= NEAR_THE_PEAK);
            let force = |index: usize| thrusts[index] * level(index).powi(2);
            near.rev().max_by(|&a, &b| force(a).total_cmp(&force(b)))
        };
        let mut peaks: Vec<usize> = swings.filter_map(peak_of).collect();
        let strongest = peaks.iter().copied().rev().max_by(|&a, &b| thrusts[a].total_cmp(&thrusts[b]));
        let is_decisive = longest > self.height as f32 / 5.0;
        peaks.retain(|&peak| {
            strongest.is_some_and(|best| peak == best || (is_decisive && thrusts[peak] * 2.0 > thrusts[best]))
        });
        let run_from = |peak: usize| {
            // The last frame is left for recovery.
            let later = peak + 1..poses.len().saturating_sub(1).min(peak + MAX_ACTIVE_FRAMES);
            peak..peak + 1 + later.take_while(|&index| level(index) >= level(peak) * STILL_OUT).count()
        };
        peaks.into_iter().map(run_from).collect()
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
        let mut sides = [tip.column, tip.row, tip.column + 1, tip.row + 1];
        let mut pending = vec![(tip.column, tip.row)];
        while let Some((column, row)) = pending.pop() {
            sides = [sides[0].min(column), sides[1].min(row), sides[2].max(column + 1), sides[3].max(row + 1)];
            // Two cells each way, so that a blade stays joined to the hand.
            for (x, y) in (0..25).map(|at| (column + at % 5 - 2, row + at / 5 - 2)) {
                if strikes(x, y) && !std::mem::replace(&mut seen[(y * pose.width + x) as usize], true) {
                    pending.push((x, y));
                }
            }
        }
        Some(self.able_to_land(pose.rect(sides)))
    }

    /// Bodies are kept apart, so a blow must clear the fighter's own front, and must not pass over a like opponent.
    fn able_to_land(self, drawn: Rect) -> Rect {
        let least = (self.height / 7).max(2);
        let spare = (least - drawn.height()).max(0);
        let right = i32::from(drawn.right).max(self.front + least);
        let left = i32::from(drawn.left).min(right - least).min(self.front + least);
        let bottom = (i32::from(drawn.bottom) - spare / 2).min(self.height * 3 / 4);
        Rect::between(Point::clamped(left, bottom), Point::clamped(right, i32::from(drawn.top) + (spare + 1) / 2))
    }
}
