//! Telling by their colours whether poses show one character, or another monster or a second form.

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use vscc_media::Rgb;

use crate::read::Clip;
use crate::{ArtFrame, Pose, median};

const LEVELS: usize = 8;
/// Two looks differ if each has this much that the other lacks. An effect only adds colours, and a turned back only
/// hides them.
const REPLACED: f32 = 0.12;
const SAMPLED_POSES: usize = 8;
const MOST_LOOKS: usize = 32;
const FEWEST_POSES: usize = 8;
/// So many poses are a whole fighter, and not a row of portraits.
const ENOUGH_POSES: usize = 24;

/// The median share of each coarse colour in some poses, so that a few in flames or in other colours do not count.
pub struct Look(Vec<f32>);

fn bin(colour: Rgb) -> usize {
    colour.channels().iter().fold(0, |bin, &level| bin * LEVELS + usize::from(level) * LEVELS / 256)
}

impl Look {
    pub fn of(frames: &[ArtFrame]) -> Self {
        let shares_of = |frame: &ArtFrame| {
            let mut shares = vec![0.0; LEVELS.pow(3)];
            for (colour, usage) in frame.pose.firm.usage() {
                shares[bin(colour)] += (usage.solid + usage.soft) as f32 / frame.pose.mass.max(1) as f32;
            }
            shares
        };
        let sampled: Vec<Vec<f32>> = frames.iter().step_by(frames.len() / SAMPLED_POSES + 1).map(shares_of).collect();
        let typical = |bin: usize| {
            let mut shares: Vec<f32> = sampled.iter().map(|shares| shares[bin]).collect();
            shares.sort_by(f32::total_cmp);
            shares.get(shares.len().saturating_sub(1) / 2).copied().unwrap_or(0.0)
        };
        Self((0..LEVELS.pow(3)).map(typical).collect())
    }

    /// How much of this has colours that `other` has next to none of.
    fn lacking_in(&self, other: &Self) -> f32 {
        self.0.iter().zip(&other.0).filter(|(own, theirs)| **theirs * 12.0 < **own).map(|(own, _)| own).sum()
    }

    /// Whether a fair part of `figure` is in this.
    pub fn shows(&self, figure: &Self) -> bool {
        figure.lacking_in(self) < 0.7
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.lacking_in(other).min(other.lacking_in(self)) < REPLACED
    }
}

/// A sheet as one clip for each character on it, the fighter at its top first. Rows that are too few or too small to
/// be a character stay with that one, and so do its own poses in other colours.
pub fn by_look(sheet: Clip) -> Vec<Clip> {
    let rows = sheet.in_rows();
    let looks: Vec<Look> = rows.par_iter().map(|row| Look::of(row)).collect();
    let (mut owners, mut kinds) = (vec![None; rows.len()], 0);
    while kinds < MOST_LOOKS {
        let free: Vec<usize> = (0..rows.len()).filter(|&row| owners[row].is_none()).collect();
        let alike =
            |row: usize| Vec::from_iter(free.iter().copied().filter(|&other| looks[row].is_like(&looks[other])));
        let poses = |group: &Vec<usize>| group.iter().map(|&row| rows[row].len()).sum::<usize>();
        let groups = free.iter().step_by(free.len() / MOST_LOOKS + 1).rev().map(|&row| alike(row));
        let Some(group) = groups.max_by_key(poses).filter(|group| kinds == 0 || poses(group) >= FEWEST_POSES) else {
            break;
        };
        group.into_iter().for_each(|row| owners[row] = Some(kinds));
        kinds += 1;
    }
    let poses_of = |kind: usize| {
        let own = rows.iter().zip(&owners).filter(move |(_, owner)| **owner == Some(kind));
        own.flat_map(|(row, _)| row).map(|frame| &frame.pose)
    };
    let typical =
        |kind, measure: fn(&Pose) -> i32| median(&mut Vec::from_iter(poses_of(kind).map(measure))).unwrap_or(0);
    let height = |kind| typical(kind, Pose::height);
    let is_upright = |kind| height(kind) * 3 > typical(kind, |pose| pose.figure().width()) * 2;
    // The fighter is at the top, though its effects or its second form may have more poses.
    let is_whole = |kind| poses_of(kind).count() >= ENOUGH_POSES.min(poses_of(0).count() / 2 + 1);
    let main =
        owners.iter().flatten().copied().find(|&kind| kind == 0 || (is_whole(kind) && is_upright(kind))).unwrap_or(0);
    let is_recoloured = |kind: usize| {
        let [own, first] = [kind, main].map(|kind| FxHashSet::from_iter(poses_of(kind).map(Pose::shape)));
        own.intersection(&first).count() * 10 > own.len().max(first.len()) * 9
    };
    let is_another =
        |&kind: &usize| kind != main && height(kind) * 2 > height(main) && is_upright(kind) && !is_recoloured(kind);
    let figures: Vec<usize> = std::iter::once(main).chain((0..kinds).filter(is_another)).collect();
    if figures.len() < 2 {
        return vec![sheet];
    }
    let clip = |&kind: &usize| {
        let owner_of = |row: usize| owners[row].filter(|owner| figures.contains(owner)).unwrap_or(figures[0]);
        sheet.with_rows((0..rows.len()).filter(|&row| owner_of(row) == kind).map(|row| rows[row].clone()).collect())
    };
    figures.iter().map(clip).collect()
}
