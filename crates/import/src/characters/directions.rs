//! Sheets that show each move from several directions. A fighter needs only one side.

use vscc_media::Rgb;

use super::looks::Look;
use crate::names::Name;
use crate::read::Clip;
use crate::{ArtFrame, Pose};

/// Poses are compared at this many points a side.
const SAMPLES: i32 = 16;
/// Views are compared by this many poses of each row, in this many moves.
const POSES_SAMPLED: usize = 4;
const MOVES_SAMPLED: usize = 5;
/// The squared RGB distance within which two pixels match.
const SAME_COLOUR: u32 = 48 * 48;
/// The rows of the Liberated Pixel Cup's standard sheet, which many free characters follow, and their lengths.
const LPC_ROWS: [(&str, usize); 5] = [("spell", 7), ("thrust", 8), ("walk", 9), ("slash", 6), ("bow attack", 13)];

/// From 0 to 1, how much `b` looks like `a` in a mirror. A point of another colour counts for `recoloured`.
fn mirror_likeness(a: &Pose, b: &Pose, recoloured: f32) -> f32 {
    let (own, other) = (a.figure(), b.figure());
    let (width, height) = (own.width().max(other.width()), own.height().max(other.height()));
    let colour = |pose: &Pose, x, y| -> Option<Rgb> {
        Some(pose.index_at(x, y)).filter(|&index| index != 0).map(|index| pose.firm.colours[usize::from(index)])
    };
    let (mut drawn, mut score) = (0.0f32, 0.0);
    for (column, row) in (0..SAMPLES).flat_map(|column| (0..SAMPLES).map(move |row| (column, row))) {
        let (x, y) = (column * width / SAMPLES, row * height / SAMPLES);
        match (colour(a, own.left + x, own.bottom - 1 - y), colour(b, other.right - 1 - x, other.bottom - 1 - y)) {
            (None, None) => continue,
            (Some(own), Some(theirs)) => score += if own.distance(theirs) < SAME_COLOUR { 1.0 } else { recoloured },
            _ => {}
        }
        drawn += 1.0;
    }
    score / drawn.max(1.0)
}

/// By shape alone, as the copy for the other side is often in the second player's colours.
fn rows_mirror(a: &[ArtFrame], b: &[ArtFrame]) -> f32 {
    a.iter().zip(b).map(|(a, b)| mirror_likeness(&a.pose, &b.pose, 1.0)).sum::<f32>()
        / a.len().max(b.len()).max(1) as f32
}

/// As `rows_mirror`, with colours and in any order, since a walk to the left often starts on the other foot.
fn views_mirror(a: &[ArtFrame], b: &[ArtFrame]) -> f32 {
    let best = |a: &ArtFrame| b.iter().map(|b| mirror_likeness(&a.pose, &b.pose, 0.5)).fold(0.0, f32::max);
    let sampled: Vec<f32> = a.iter().step_by(a.len().div_ceil(POSES_SAMPLED).max(1)).map(best).collect();
    sampled.iter().sum::<f32>() / sampled.len().max(1) as f32
}

/// Which of the views in each group of rows is from the side. Of a left and a right, it is the later.
fn side_view(groups: &[&[Vec<ArtFrame>]]) -> Option<usize> {
    let (views, groups) = (groups.first()?.len(), &groups[..groups.len().min(MOVES_SAMPLED)]);
    let mirror =
        |a: usize, b: usize| groups.iter().map(|it| views_mirror(&it[a], &it[b])).sum::<f32>() / groups.len() as f32;
    let symmetry: Vec<f32> = (0..views).map(|view| mirror(view, view)).collect();
    if views == 3 {
        let side = (0..views).min_by(|&a, &b| symmetry[a].total_cmp(&symmetry[b]))?;
        let are_frontal = (0..views).all(|view| view == side || symmetry[view] > (symmetry[side] + 0.2).max(0.8));
        return are_frontal.then_some(side);
    }
    let pairs = (0..views).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
    let scored = pairs.map(|(a, b)| (mirror(a, b), symmetry[a].max(symmetry[b]), (a, b)));
    let (likeness, own, (earlier, later)) = scored.max_by(|a, b| (a.0 - a.1).total_cmp(&(b.0 - b.1)))?;
    let others = (0..views).filter(|view| ![earlier, later].contains(view));
    let are_frontal = others.map(|view| symmetry[view]).sum::<f32>() >= own * (views - 2) as f32;
    let least: f32 = if views == 2 { 0.9 } else { 0.7 };
    (likeness > least.max(own + 0.08) && are_frontal).then_some(later)
}

/// The rows that are left once the other directions are taken away, if there are any others.
fn side_rows(rows: &[Vec<ArtFrame>], is_one_move: bool) -> Option<Vec<Vec<ArtFrame>>> {
    let with_views = |views: usize| {
        let is_even = |group: &&[Vec<ArtFrame>]| group.iter().all(|row| row.len() == group[0].len());
        let groups: Vec<_> = rows.chunks_exact(views).take_while(is_even).collect();
        let rest = &rows[groups.len() * views..];
        let fits = rest.len() < groups.len() * views && (views == 4 || (is_one_move && rows.len() == views));
        let is_one_look =
            |group: &&[Vec<ArtFrame>]| views == 2 || Look::of(&group[0]).is_like(&Look::of(&group[views - 1]));
        let side = (fits && groups.iter().all(is_one_look)).then(|| side_view(&groups)).flatten()?;
        Some(groups.iter().map(|group| &group[side]).chain(rest).cloned().collect())
    };
    [4, 3, 2].into_iter().find_map(with_views)
}

/// Whether the second half of a strip is the first in a mirror, in the same order or backward.
fn is_drawn_both_ways(frames: &[ArtFrame]) -> bool {
    let (first, second) = frames.split_at(frames.len() / 2);
    let backward: Vec<ArtFrame> = second.iter().rev().cloned().collect();
    let likeness = rows_mirror(first, second).max(rows_mirror(first, &backward));
    first.len() == second.len() && !first.is_empty() && likeness > 0.9 && likeness > rows_mirror(first, first) + 0.08
}

/// The clip as seen from one side. The directions may be its rows, its columns or the halves of a strip.
pub fn from_the_side(clip: Clip) -> Vec<Clip> {
    let (rows, is_one_move) = (clip.in_rows(), clip.name.has_action());
    let is_strip = rows.len() < 2 || (rows.len() == 2 && rows[0].len() == rows[1].len());
    if is_strip && is_drawn_both_ways(&clip.frames) {
        return vec![clip.with_rows(vec![clip.frames[..clip.frames.len() / 2].to_vec()])];
    }
    let by_columns = || {
        let column = |at: usize| rows.iter().map(|row| row[at].clone()).collect();
        (rows.len() > 1 && rows.iter().all(|row| row.len() == 4))
            .then(|| side_rows(&Vec::from_iter((0..4).map(column)), false))?
    };
    let Some(rows) = side_rows(&rows, is_one_move).or_else(by_columns) else { return vec![clip] };
    if !rows.iter().map(Vec::len).take(LPC_ROWS.len()).eq(LPC_ROWS.map(|(_, length)| length)) {
        return vec![clip.with_rows(rows)];
    }
    let names = LPC_ROWS.iter().map(|(name, _)| *name).chain(["death"]);
    let mut moves: Vec<(&str, Vec<ArtFrame>)> = names.zip(rows).collect();
    let standing = moves[2].1.remove(0);
    moves.push(("idle", vec![standing]));
    let place = [clip.place.clone(), vec![clip.name.title()]].concat();
    let named = |(name, frames)| Clip { name: Name::of(name), place: place.clone(), ..clip.with_rows(vec![frames]) };
    moves.into_iter().map(named).collect()
}
