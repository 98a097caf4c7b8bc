//! Purposes from shapes alone. The first pose is taken to be standing, as on nearly every sheet.

use std::ops::Range;

use vscc_core::step::Facing;
use vscc_core::{Environment, Role};

use super::reaches;
use crate::boxes::Wardrobe;
use crate::read::Clip;
use crate::{Animation, Pose, Shot, Use};

/// In heights of the standing pose: how far a blow sticks out, and how much more than the rest of its row.
const BLOW: f32 = 0.2;
const BLOW_OVER_ROW: f32 = 0.14;
/// A pose that overlaps the standing one this much is still standing.
const AT_REST: f32 = 0.7;
/// A run of poses that is longer than this has several moves in it.
const LONGEST_MOVE: usize = 16;
const USUAL_CYCLE: usize = 8;
const MOST_ATTACKS: usize = 12;
/// Poses are compared at about this many places down their height.
const SAMPLES: i32 = 32;

/// Poses that may be one move.
pub struct Row<'a> {
    name: Option<String>,
    shots: &'a [Shot],
    /// Whether it is part of a longer run, in which moves start and end anywhere.
    runs_on: bool,
}

pub fn rows<'a>(clips: &[&'a Clip]) -> Vec<Row<'a>> {
    let mut rows = Vec::new();
    for clip in clips {
        let is_wrapped = match clip.rows.as_slice() {
            [full @ .., last] if full.len() > 1 => full.iter().all(|length| *length == full[0]) && *last < full[0],
            _ => false,
        };
        let is_untimed = clip.shots.iter().all(|shot| shot.ticks.is_none());
        let is_long = clip.rows.len() < 2 && clip.shots.len() > LONGEST_MOVE && (clips.len() == 1 || is_untimed);
        if is_wrapped || is_long || clip.rows.len() < 2 {
            let name =
                Some(clip.name.plain()).filter(|name| name.has_words() && clips.len() > 1).map(|name| name.title());
            rows.push(Row { name, shots: &clip.shots, runs_on: is_wrapped || is_long });
            continue;
        }
        let mut rest = clip.shots.as_slice();
        for &length in &clip.rows {
            let (shots, after) = rest.split_at(length.min(rest.len()));
            rows.push(Row { name: None, shots, runs_on: shots.len() > LONGEST_MOVE });
            rest = after;
        }
    }
    rows
}

/// The poses of a row that are on their feet, unless it ends on the ground.
pub fn could_strike<'a>(row: &Row<'a>, standing: Option<&Pose>) -> Vec<&'a Pose> {
    let poses = row.shots.iter().map(|shot| &shot.pose).filter(|pose| !pose.is_blank());
    let Some(standing) = standing else { return Vec::new() };
    let falls = !row.runs_on && poses.clone().next_back().is_some_and(|last| last.is_lying(standing));
    poses.filter(|pose| !falls && pose.height() * 4 >= standing.height() * 3).collect()
}

/// How a pose compares with the standing one.
#[derive(Clone, Copy)]
struct Traits {
    reach: f32,
    height: f32,
    overlap: f32,
    /// How much of the standing pose's colouring it has.
    likeness: f32,
    is_lying: bool,
    is_aloft: bool,
}

impl Traits {
    fn of(pose: &Pose, standing: &Pose, worn: &Wardrobe, faces: Facing) -> Self {
        let (left, right) = reaches(pose, standing);
        let (figure, rest) = (pose.figure(), standing.figure());
        let (across, down) = (pose.torso - standing.torso, figure.bottom - rest.bottom);
        let step = (standing.height() / SAMPLES).max(1) as usize;
        let places = (rest.top..rest.bottom)
            .step_by(step)
            .flat_map(|y| (rest.left..rest.right).step_by(step).map(move |x| (x, y)));
        let own = places.filter(|&(x, y)| standing.index_at(x, y) != 0);
        let (shared, all) = own.fold((0, 0), |(shared, all), (x, y)| {
            (shared + u32::from(pose.index_at(x + across, y + down) != 0), all + 1)
        });
        let shared = shared as f32 / all.max(1) as f32;
        Self {
            reach: if pose.is_blank() {
                0.0
            } else if faces == Facing::Left {
                left
            } else {
                right
            },
            height: pose.height() as f32 / standing.height() as f32,
            overlap: shared / (1.0 + pose.mass as f32 / standing.mass as f32 - shared).max(0.01),
            likeness: worn.share_in(&Wardrobe::of(&pose.sprite)),
            is_lying: pose.is_lying(standing),
            is_aloft: pose.is_aligned_with(standing) && -down * 16 > standing.height(),
        }
    }

    fn strikes(self) -> bool {
        self.reach >= BLOW && self.height >= 0.7 && !self.is_lying
    }
}

/// A part of a row, on its way to being an animation.
struct Part<'a> {
    name: Option<String>,
    shots: &'a [Shot],
    traits: Vec<Traits>,
    guess: Option<(Use, &'static str)>,
}

impl Part<'_> {
    fn mean(&self, of: impl Fn(&Traits) -> f32) -> f32 {
        self.traits.iter().map(of).sum::<f32>() / self.traits.len().max(1) as f32
    }

    fn reach(&self) -> f32 {
        self.traits.iter().filter(|pose| pose.strikes()).map(|pose| pose.reach).fold(0.0, f32::max)
    }

    fn falls(&self) -> bool {
        let is_gone = |last: &Traits| last.is_lying || last.likeness < 0.3;
        self.traits.last().is_some_and(is_gone) && self.traits.first().is_some_and(|first| !is_gone(first))
    }

    /// A blow goes out and comes back, whereas a stride is out all the time and soon repeats.
    fn strikes(&self) -> bool {
        let least = self.traits.iter().map(|pose| pose.reach).fold(f32::MAX, f32::min);
        let is_sudden = self.reach() - least >= BLOW_OVER_ROW || (self.traits.len() < 3 && self.reach() > BLOW * 1.5);
        self.reach() > 0.0 && is_sudden && !self.falls()
    }

    fn is_upright(&self) -> bool {
        self.traits.iter().all(|pose| (0.8..1.2).contains(&pose.height))
    }
}

/// Where the moves of a long run start: around each blow and fall, after the rest at the start, and then every so often.
fn boundaries(traits: &[Traits], is_first: bool) -> Vec<Range<usize>> {
    let mut starts = vec![0, traits.len()];
    let mut claimed = vec![false; traits.len()];
    let mut at = 0;
    while at < traits.len() {
        let run = |holds: fn(&Traits) -> bool| traits[at..].iter().take_while(|pose| holds(pose)).count();
        let (lying, striking) = (run(|pose| pose.is_lying), run(|pose| pose.strikes()));
        let lead_in = |most: usize| (at.saturating_sub(most)..at).rev().take_while(|&before| !claimed[before]).count();
        let span = match () {
            () if lying > 0 => {
                let toppling = traits[..at].iter().rev().take_while(|pose| pose.height < 0.92).count();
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
        let resting = traits.iter().take(USUAL_CYCLE).take_while(|pose| pose.overlap >= AT_REST + 0.1).count();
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

pub fn sort_out(rows: &[Row<'_>], faces: Facing) -> Vec<Animation> {
    let poses = rows.iter().flat_map(|row| row.shots).map(|shot| &shot.pose);
    let Some(standing) = poses.into_iter().find(|pose| !pose.is_blank()) else { return Vec::new() };
    let worn = Wardrobe::of(&standing.sprite);
    let mut parts: Vec<Part<'_>> = Vec::new();
    for row in rows {
        let traits: Vec<Traits> = row.shots.iter().map(|shot| Traits::of(&shot.pose, standing, &worn, faces)).collect();
        // A first row that is not all standing has several moves in it.
        let resting = traits.iter().take_while(|pose| pose.overlap >= AT_REST).count().max(1);
        let is_mixed = parts.is_empty()
            && rows.len() > 1
            && row.name.is_none()
            && traits.iter().any(|pose| pose.overlap < AT_REST - 0.15);
        let spans = match () {
            () if row.runs_on => boundaries(&traits, parts.is_empty()),
            () if is_mixed => vec![0..resting, resting..traits.len()],
            () => std::iter::once(0..traits.len()).collect(),
        };
        let name = row.name.clone().filter(|_| spans.len() == 1);
        let part = |span: Range<usize>| Part {
            name: name.clone(),
            shots: &row.shots[span.clone()],
            traits: traits[span].to_vec(),
            guess: None,
        };
        parts.extend(spans.into_iter().filter(|span| !span.is_empty()).map(part));
    }
    cast_parts(&mut parts);
    let animation = |(number, part): (usize, Part<'_>)| {
        let (purpose, reason) = part.guess.unwrap_or((Use::Spare, "its shapes say nothing"));
        let name = if purpose == Use::Spare { format!("Poses {number}") } else { purpose.title().to_owned() };
        Animation {
            is_doubtful: purpose != Use::Spare,
            ..Animation::new(part.name.unwrap_or(name), part.shots.to_vec(), purpose, reason)
        }
    };
    (1..).zip(parts).map(animation).collect()
}

fn cast_parts(parts: &mut [Part<'_>]) {
    let is_alone = parts.len() == 1;
    let Some((first, rest)) = parts.split_first_mut() else { return };
    first.guess = Some(match is_alone && first.strikes() {
        true => (Use::Attack(Environment::STAND), "it reaches out"),
        false => (Use::Role(Role::Stand), "it comes first"),
    });
    for part in rest.iter_mut().filter(|part| part.traits.iter().all(|pose| pose.likeness < 0.4)) {
        part.guess = Some((Use::Spare, "it is in other colours"));
    }
    let open = |parts: &[Part<'_>], test: &dyn Fn(&Part<'_>) -> bool| -> Vec<usize> {
        (0..parts.len()).filter(|&at| parts[at].guess.is_none() && test(&parts[at])).collect()
    };
    let give = |parts: &mut [Part<'_>], at: Option<&usize>, role, reason| {
        at.into_iter().for_each(|&at| parts[at].guess = Some((Use::Role(role), reason)));
    };
    let falls = open(rest, &|part| part.falls());
    give(rest, falls.last(), Role::Die, "it ends on the ground");

    // Walking comes early, and its stride may reach as far as a short blow does.
    let farthest = open(rest, &|part| part.strikes()).iter().map(|&at| rest[at].reach()).fold(0.0, f32::max);
    let is_blow = |part: &Part<'_>| part.strikes() && part.reach() >= farthest * 0.45;
    let walks = open(rest, &|part| part.shots.len() >= 2 && part.is_upright() && !is_blow(part));
    let walk = walks.iter().find(|&&at| rest[at].shots.len() >= 4).or(walks.first());
    give(rest, walk, Role::Walk, "it is the first upright cycle");
    for at in open(rest, &is_blow).into_iter().take(MOST_ATTACKS) {
        rest[at].guess = Some((Use::Attack(Environment::STAND), "it reaches out"));
    }
    let is_short = |part: &Part<'_>| part.shots.len() <= 6 && part.mean(|pose| pose.height) > 0.75;
    let flinch = falls.last().and_then(|fall| fall.checked_sub(1)).filter(|at| open(rest, &is_short).contains(at));
    give(rest, flinch.as_ref(), Role::Struck, "it is short and comes before the fall");
    let jumps =
        open(rest, &|part| part.mean(|pose| pose.is_aloft.into()) >= 0.5 && part.mean(|pose| pose.height) > 0.7);
    give(rest, jumps.first(), Role::Jump, "its feet are off the ground");
}
