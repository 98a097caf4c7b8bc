//! Guesses purposes from shapes alone. The first pose is taken to be standing, as on nearly every sheet.

use std::ops::Range;

use rustc_hash::FxHashMap;
use vscc_core::step::Facing;
use vscc_core::{Environment, Role};

use crate::boxes::ColourHistogram;
use crate::read::Clip;
use crate::{Animation, ArtFrame, Pose, Use};

/// In standing heights: how far an attack must reach, and by how much it must exceed the rest of its row.
const BLOW: f32 = 0.2;
const BLOW_OVER_ROW: f32 = 0.14;
/// A pose that overlaps the standing one this much is still standing.
const AT_REST: f32 = 0.7;
/// A cycle that overlaps the standing pose less than this is a walk, and not an idle animation.
const STRIDING: f32 = 0.85;
/// A run of poses that is longer than this has several moves in it.
const LONGEST_MOVE: usize = 16;
const USUAL_CYCLE: usize = 8;
/// Poses of one shape that share less than this fraction of their colours are palette swaps.
const SAME_COLOURS: f32 = 0.7;
const MOST_ATTACKS: usize = 12;
/// Poses are compared at about this many places down their height.
const SAMPLES: i32 = 32;

/// Poses that may be one move.
pub struct Row {
    name: Option<String>,
    frames: Vec<ArtFrame>,
    /// Whether it is part of a longer run, in which moves start and end anywhere.
    is_unsplit: bool,
}

/// The rows, and as spare animations the poses to set aside: logos, mirrored copies and palette swaps.
pub fn rows(clips: &[&Clip]) -> (Vec<Row>, Vec<Animation>) {
    let mut rows = all_rows(clips);
    let is_sheet = clips.iter().any(|clip| clip.rows.len() > 1);
    let usual = usual_pose(&rows).filter(|_| is_sheet).map(|pose| (pose.clone(), ColourHistogram::of(&pose.firm)));
    let (mut firsts, mut before) = (FxHashMap::default(), None::<Pose>);
    let [mut heading, mut turned, mut recoloured] = [const { Vec::new() }; 3];
    for row in rows.iter_mut().filter(|_| is_sheet) {
        row.frames.retain(|frame| {
            let pose = &frame.pose;
            if before.is_none() && usual.as_ref().is_some_and(|(usual, histogram)| !could_stand(pose, usual, histogram))
            {
                heading.push(frame.clone());
                return false;
            }
            let first: &Pose =
                firsts.entry((pose.firm.width, pose.firm.height, pose.mass)).or_insert_with(|| pose.clone());
            let before = before.replace(pose.clone());
            let repeats = match () {
                () if before.is_some_and(|before| mirrors(pose, &before)) || mirrors(pose, first) => &mut turned,
                () if first.fingerprint != pose.fingerprint
                    && ColourHistogram::of(&first.firm).overlap(&ColourHistogram::of(&pose.firm)) < SAME_COLOURS =>
                {
                    &mut recoloured
                }
                () => return true,
            };
            repeats.push(frame.clone());
            false
        });
    }
    rows.retain(|row| !row.frames.is_empty());
    let apart = [
        ("Heading", heading, "they are unlike the other poses"),
        ("Turned Round", turned, "they mirror other poses"),
        ("Other Colours", recoloured, "they repeat other poses"),
    ];
    let apart = apart.into_iter().filter(|(_, frames, _)| !frames.is_empty());
    (rows, apart.map(|(name, frames, reason)| Animation::new(name, frames, Use::Spare, reason)).collect())
}

/// A typical pose: of median size, and the closest in colour to others of that size. `None` on a small sheet.
fn usual_pose(rows: &[Row]) -> Option<&Pose> {
    const SAMPLE: usize = 9;
    let mut poses: Vec<&Pose> = rows.iter().flat_map(|row| &row.frames).map(|frame| &frame.pose).collect();
    poses.sort_by_key(|pose| pose.mass);
    let middling = poses
        .get(poses.len().checked_sub(LONGEST_MOVE * 4).map(|_| (poses.len() - SAMPLE) / 2)?..)?
        .iter()
        .take(SAMPLE);
    let histogram: Vec<(&Pose, ColourHistogram)> =
        middling.map(|&pose| (pose, ColourHistogram::of(&pose.firm))).collect();
    let support = |own: &ColourHistogram| histogram.iter().map(|(_, other)| own.overlap(other)).sum::<f32>();
    histogram.iter().max_by(|a, b| support(&a.1).total_cmp(&support(&b.1))).map(|(pose, _)| *pose)
}

/// Whether a pose is enough like the typical one to be the fighter. A big sheet may begin with logos and icons.
fn could_stand(pose: &Pose, usual: &Pose, histogram: &ColourHistogram) -> bool {
    let size = pose.mass as f32 / usual.mass.max(1) as f32;
    (0.55..1.5).contains(&size) && ColourHistogram::of(&pose.firm).overlap(histogram) >= 0.4
}

/// Whether one is the other turned round, though the shading may have been redrawn.
fn mirrors(pose: &Pose, other: &Pose) -> bool {
    let (own, theirs) = (pose.figure(), other.figure());
    if (own.width(), own.height()) != (theirs.width(), theirs.height()) || pose.fingerprint == other.fingerprint {
        return false;
    }
    let mismatches = |turned: bool| {
        let across = |x: i32| if turned { theirs.right - 1 - x } else { theirs.left + x };
        let is_clear_in_other = |x, y| other.index_at(across(x - own.left), theirs.top + y - own.top) == 0;
        own.points(1).filter(|&(x, y)| (pose.index_at(x, y) == 0) != is_clear_in_other(x, y)).count()
    };
    mismatches(true) * 3 < mismatches(false) && mismatches(true) * 12 < pose.mass as usize
}

fn all_rows(clips: &[&Clip]) -> Vec<Row> {
    let mut rows = Vec::new();
    for clip in clips {
        let is_wrapped = match clip.rows.as_slice() {
            [full @ .., last] if full.len() > 1 => full.iter().all(|length| *length == full[0]) && *last < full[0],
            _ => false,
        };
        let is_untimed = clip.frames.iter().all(|frame| frame.ticks.is_none());
        let is_long = clip.rows.len() < 2 && clip.frames.len() > LONGEST_MOVE && (clips.len() == 1 || is_untimed);
        if is_wrapped || is_long || clip.rows.len() < 2 {
            let name = Some(&clip.name).filter(|name| name.has_words() && clips.len() > 1).map(|name| name.title());
            rows.push(Row { name, frames: clip.frames.clone(), is_unsplit: is_wrapped || is_long });
            continue;
        }
        let mut rest = clip.frames.as_slice();
        for &length in &clip.rows {
            let (frames, after) = rest.split_at(length.min(rest.len()));
            rows.push(Row { name: None, frames: frames.to_vec(), is_unsplit: frames.len() > LONGEST_MOVE });
            rest = after;
        }
    }
    rows
}

pub fn first_pose(rows: &[Row]) -> Option<&Pose> {
    rows.iter().flat_map(|row| &row.frames).map(|frame| &frame.pose).find(|pose| !pose.is_blank())
}

/// The poses of a row that are on their feet, unless it ends on the ground.
pub fn could_strike<'a>(row: &'a Row, standing: Option<&Pose>) -> Vec<&'a Pose> {
    let poses = row.frames.iter().map(|frame| &frame.pose).filter(|pose| !pose.is_blank());
    let Some(standing) = standing else { return Vec::new() };
    let falls = !row.is_unsplit && poses.clone().next_back().is_some_and(|last| last.is_lying(standing));
    poses.filter(|pose| !falls && pose.height() * 4 >= standing.height() * 3).collect()
}

/// How a pose compares with the standing one.
#[derive(Clone, Copy)]
struct Features {
    reach: f32,
    height: f32,
    overlap: f32,
    /// The fraction of the standing pose's colours that it has.
    likeness: f32,
    /// Its pixel count, relative to the standing pose's.
    mass: f32,
    is_lying: bool,
    is_airborne: bool,
    /// A portrait or a plaque, which is big and fills its box.
    is_portrait: bool,
}

impl Features {
    fn of(pose: &Pose, standing: &Pose, histogram: &ColourHistogram, faces: Facing) -> Self {
        let (figure, rest, drift) = (pose.figure(), standing.figure(), pose.drift_from(standing));
        let beyond = match faces {
            _ if pose.is_blank() => 0,
            Facing::Left => rest.left + drift - figure.left,
            Facing::Right => figure.right - drift - rest.right,
        };
        let (across, down) = (pose.torso - standing.torso, figure.bottom - rest.bottom);
        let step = (standing.height() / SAMPLES).max(1) as usize;
        let own = rest.points(step).filter(|&(x, y)| standing.index_at(x, y) != 0);
        let (shared, all) = own.fold((0, 0), |(shared, all), (x, y)| {
            (shared + u32::from(pose.index_at(x + across, y + down) != 0), all + 1)
        });
        let shared = shared as f32 / all.max(1) as f32;
        Self {
            reach: beyond as f32 / standing.height() as f32,
            height: pose.height() as f32 / standing.height() as f32,
            overlap: shared / (1.0 + pose.mass as f32 / standing.mass as f32 - shared).max(0.01),
            likeness: histogram.overlap(&ColourHistogram::of(&pose.firm)),
            mass: pose.mass as f32 / standing.mass as f32,
            is_lying: pose.is_lying(standing),
            is_portrait: pose.mass / 2 > standing.mass && i64::from(pose.mass) * 3 > figure.size() * 2,
            is_airborne: pose.is_aligned_with(standing) && -down * 16 > standing.height(),
        }
    }

    fn strikes(self) -> bool {
        self.reach >= BLOW && self.height >= 0.6 && !self.is_lying
    }
}

/// A stretch of a row that will become one animation.
struct Segment<'a> {
    name: Option<String>,
    frames: &'a [ArtFrame],
    features: Vec<Features>,
    guess: Option<(Use, &'static str)>,
}

impl Segment<'_> {
    fn mean(&self, of: impl Fn(&Features) -> f32) -> f32 {
        self.features.iter().map(of).sum::<f32>() / self.features.len().max(1) as f32
    }

    fn reach(&self) -> f32 {
        self.features.iter().filter(|pose| pose.strikes()).map(|pose| pose.reach).fold(0.0, f32::max)
    }

    fn falls(&self) -> bool {
        let is_gone = |last: &Features| (last.is_lying && last.likeness > last.mass.min(1.0) / 3.0) || last.mass < 0.3;
        self.features.last().is_some_and(is_gone) && self.features.first().is_some_and(|first| !is_gone(first))
    }

    /// Whether it is an attack. An attack's reach varies sharply, whereas a walk's stays about the same.
    fn strikes(&self) -> bool {
        let least = self.features.iter().map(|pose| pose.reach).fold(f32::MAX, f32::min);
        let is_sudden = self.reach() - least >= BLOW_OVER_ROW || (self.features.len() < 3 && self.reach() > BLOW * 1.5);
        self.reach() > 0.0 && is_sudden && !self.falls()
    }

    fn is_upright(&self) -> bool {
        self.features.iter().all(|pose| (0.65..1.2).contains(&pose.height)) && self.mean(|pose| pose.height) > 0.78
    }
}

/// Splits a long run into moves: around each attack and fall, after the opening idle poses, and otherwise evenly.
fn boundaries(features: &[Features], is_first: bool) -> Vec<Range<usize>> {
    let mut starts = vec![0, features.len()];
    let mut claimed = vec![false; features.len()];
    let mut at = 0;
    while at < features.len() {
        let run = |holds: fn(&Features) -> bool| features[at..].iter().take_while(|pose| holds(pose)).count();
        let (lying, striking) = (run(|pose| pose.is_lying), run(|pose| pose.strikes()));
        let lead_in = |most: usize| (at.saturating_sub(most)..at).rev().take_while(|&before| !claimed[before]).count();
        let span = match () {
            () if lying > 0 => {
                let toppling = features[..at].iter().rev().take_while(|pose| pose.height < 0.92).count();
                at - lead_in((toppling + 1).min(5))..at + lying
            }
            () if striking > 0 => at - lead_in(2)..at + striking,
            () => at..at,
        };
        claimed[span.clone()].fill(true);
        starts.extend([span.start, span.end].into_iter().filter(|_| !span.is_empty()));
        at = span.end.max(at + 1);
    }
    if is_first {
        let resting = features.iter().take(USUAL_CYCLE).take_while(|pose| pose.overlap >= AT_REST + 0.1).count();
        starts.push(resting.max(1));
    }
    starts.sort_unstable();
    starts.dedup();
    let cycles = |pair: &[usize]| {
        let (end, length) = (pair[1], if claimed[pair[0]] { LONGEST_MOVE } else { USUAL_CYCLE - 2 });
        (pair[0]..end).step_by(length).map(move |start| start..end.min(start + length))
    };
    starts.windows(2).flat_map(cycles).collect()
}

pub fn sort_out(rows: &[Row], faces: Facing) -> Vec<Animation> {
    let Some(standing) = first_pose(rows) else { return Vec::new() };
    let histogram = ColourHistogram::of(&standing.firm);
    let mut parts: Vec<Segment<'_>> = Vec::new();
    for row in rows {
        let features: Vec<Features> =
            row.frames.iter().map(|frame| Features::of(&frame.pose, standing, &histogram, faces)).collect();
        // A first row that is not all standing has several moves in it.
        let resting = features.iter().take_while(|pose| pose.overlap >= AT_REST).count().max(1);
        let is_mixed = parts.is_empty()
            && rows.len() > 1
            && row.name.is_none()
            && features.iter().any(|pose| pose.overlap < AT_REST - 0.15);
        let spans = match () {
            () if row.is_unsplit => boundaries(&features, parts.is_empty()),
            () if is_mixed => vec![0..resting, resting..features.len()],
            () => std::iter::once(0..features.len()).collect(),
        };
        let name = row.name.clone().filter(|_| spans.len() == 1);
        let part = |span: Range<usize>| Segment {
            name: name.clone(),
            frames: &row.frames[span.clone()],
            features: features[span].to_vec(),
            guess: None,
        };
        parts.extend(spans.into_iter().filter(|span| !span.is_empty()).map(part));
    }
    guess_purposes(&mut parts);
    let animation = |(number, part): (usize, Segment<'_>)| {
        let (purpose, reason) = part.guess.unwrap_or((Use::Spare, "its shapes say nothing"));
        let name =
            if purpose == Use::Spare { format!("{} {number}", super::POSES) } else { purpose.title().to_owned() };
        Animation {
            is_doubtful: purpose != Use::Spare,
            ..Animation::new(part.name.unwrap_or(name), part.frames.to_vec(), purpose, reason)
        }
    };
    (1..).zip(parts).map(animation).collect()
}

fn guess_purposes(parts: &mut [Segment<'_>]) {
    let is_alone = parts.len() == 1;
    let Some((first, rest)) = parts.split_first_mut() else { return };
    first.guess = Some(match is_alone && first.strikes() {
        true => (Use::Attack(Environment::STAND), "it reaches out"),
        false => (Use::Role(Role::Stand), "it comes first"),
    });
    for part in rest.iter_mut() {
        if part.features.iter().all(|pose| pose.likeness < 0.45) || part.features.iter().any(|pose| pose.is_portrait) {
            part.guess = Some((Use::Spare, "it does not look like the fighter"));
        }
    }
    let unguessed = |parts: &[Segment<'_>], test: &dyn Fn(&Segment<'_>) -> bool| -> Vec<usize> {
        (0..parts.len()).filter(|&at| parts[at].guess.is_none() && test(&parts[at])).collect()
    };
    let give = |parts: &mut [Segment<'_>], at: Option<&usize>, role, reason| {
        at.into_iter().for_each(|&at| parts[at].guess = Some((Use::Role(role), reason)));
    };
    let mut falls = unguessed(rest, &|part| part.falls());
    // Lying down is a surer sign than dwindling away.
    falls.sort_by_key(|&at| rest[at].features.last().is_some_and(|last| last.is_lying && last.mass > 0.4));
    give(rest, falls.last(), Role::Die, "it ends on the ground");

    // Walking comes early, and its stride may reach as far as a short blow does.
    let farthest = unguessed(rest, &|part| part.strikes()).iter().map(|&at| rest[at].reach()).fold(0.0, f32::max);
    let is_blow = |part: &Segment<'_>| part.strikes() && part.reach() >= (farthest * 0.45).min(BLOW * 2.0);
    let walks = unguessed(rest, &|part| part.frames.len() >= 2 && part.is_upright() && !is_blow(part));
    let is_cycle = |at: &&usize| rest[**at].frames.len() >= 4;
    let strides = |at: &&usize| rest[**at].mean(|pose| pose.overlap) < STRIDING;
    let walk = walks.iter().take(4).filter(is_cycle).find(strides).or(walks.iter().find(is_cycle)).or(walks.first());
    give(rest, walk, Role::Walk, "it is the first upright cycle");
    let mut blows = unguessed(rest, &is_blow);
    blows.sort_by_key(|&at| rest[at].frames.len() < 3);
    for (number, at) in blows.into_iter().take(MOST_ATTACKS).enumerate() {
        let is_low = number > 0 && rest[at].features.iter().all(|pose| pose.height < 0.8);
        rest[at].guess =
            Some((Use::Attack(if is_low { Environment::CROUCH } else { Environment::STAND }), "it reaches out"));
    }
    let is_short = |part: &Segment<'_>| {
        part.frames.len() <= 6 && part.features.iter().all(|pose| (0.7..1.12).contains(&pose.height))
    };
    let flinch = falls.last().and_then(|fall| fall.checked_sub(1)).filter(|at| unguessed(rest, &is_short).contains(at));
    give(rest, flinch.as_ref(), Role::Struck, "it is short and comes before the fall");
    let jumps = unguessed(rest, &|part| {
        part.mean(|pose| pose.is_airborne.into()) >= 0.5 && part.mean(|pose| pose.height) > 0.7
    });
    give(rest, jumps.first(), Role::Jump, "its feet are off the ground");
}
