//! Timing, weight and inputs for attacks.

use std::ops::Range;

use vscc_core::karma::Weights;
use vscc_core::{
    Build, Buttons, Environment, Frame, Hit, Input, Move, Rect, Speed, Ticks, Velocity, Weight, priority, rules,
};

use crate::names::Name;

/// The timing ranges in ticks, push-back and least damage for a weight. The push is for a fighter of usual height.
struct Preset {
    startup: [u16; 2],
    active: [u16; 2],
    recovery: [u16; 2],
    push: i32,
    least_damage: f64,
}

const fn preset(weight: Weight) -> Preset {
    match weight {
        Weight::Light => Preset { startup: [3, 5], active: [3, 4], recovery: [7, 9], push: 640, least_damage: 20.0 },
        Weight::Medium => {
            Preset { startup: [6, 12], active: ACTIVE, recovery: [12, 20], push: 830, least_damage: 40.0 }
        }
        Weight::Heavy => {
            Preset { startup: [10, 20], active: ACTIVE, recovery: [18, 30], push: 1000, least_damage: 60.0 }
        }
    }
}

const ACTIVE: [u16; 2] = [3, 7];
/// The source's own timing is kept if it is within these, for start-up, activity and recovery.
const TIMED: [[u16; 2]; 3] = [[3, 30], [2, 60], [5, 45]];
/// The most frame advantage on hit, in ticks. With more, a quick attack would combo into itself for ever.
const MOST_ADVANTAGE: u16 = 2;
/// A blocked jab recovers at most this many ticks after its opponent, which is too soon to be punished.
const MOST_JAB_DISADVANTAGE: u16 = 2;
const FIRING_RECOVERY: u16 = 24;
/// The least start-up ticks for each body height of reach. Karma charges for a hit's area but not for its reach.
const STARTUP_FOR_REACH: f64 = 6.0;
/// Start is kept for taunts.
pub const ATTACK_BUTTONS: Buttons = Buttons::all().difference(Buttons::S);
pub const UNTIMED: Ticks = Ticks(3);

fn total(frames: &[Frame]) -> u16 {
    frames.iter().fold(0, |sum, frame| sum.saturating_add(frame.ticks.0))
}

/// Shares `ticks` among the frames, the later ones first. Each keeps at least one.
pub fn spread(frames: &mut [Frame], ticks: u16) {
    let (count, ticks) = (frames.len(), usize::from(ticks));
    for (at, frame) in frames.iter_mut().rev().enumerate() {
        frame.ticks = Ticks((ticks / count + usize::from(at < ticks % count)).max(1) as u16);
    }
}

/// Hurries `frames` if together they take longer than this.
pub fn shorten(frames: &mut [Frame], most: u16) {
    if total(frames) > most {
        spread(frames, most);
    }
}

/// Holds the last of `frames` until together they take at least this long.
pub fn lengthen(frames: &mut [Frame], least: u16) {
    let lacking = least.saturating_sub(total(frames));
    if let Some(last) = frames.last_mut() {
        last.ticks.0 += lacking;
    }
}

/// From the first frame that strikes or launches to the last.
pub fn active_frames(attack: &Move) -> Range<usize> {
    let acts = |frame: &Frame| frame.strikes() || frame.spawn.is_some();
    attack.frames.iter().position(acts).unwrap_or(0)..attack.frames.iter().rposition(acts).map_or(0, |last| last + 1)
}

pub fn quickness(attack: &Move) -> (u16, u16) {
    (total(&attack.frames[..active_frames(attack).start]), total(&attack.frames))
}

/// How far forward it strikes, in pixels from the origin.
pub fn tip(attack: &Move) -> i32 {
    attack.frames.iter().flat_map(|frame| &frame.boxes).map(|part| part.right.into()).max().unwrap_or(0)
}

fn weight_of(attack: &Move) -> Weight {
    Name::of(&attack.name).weight().unwrap_or(match quickness(attack) {
        (0..=12, _) | (_, 0..=24) => Weight::Medium,
        _ => Weight::Heavy,
    })
}

/// Gives a boxed attack a wind-up, from `rest` if it has none, a recovery, and hits that suit its weight.
pub fn tune(attack: &mut Move, (is_timed, weight): (bool, Option<Weight>), rest: &Frame, build: Build) {
    // If the last frame is the hit, it is split in two: active first, and then the same pose as recovery.
    if let Some(held) = attack.frames.last_mut().filter(|last| last.strikes() || last.spawn.is_some()) {
        let ticks = Ticks(held.ticks.0.saturating_sub(ACTIVE[1]).max(1));
        let recovery = Frame { ticks, boxes: Vec::new(), spawn: None, ..held.clone() };
        held.ticks = held.ticks.min(Ticks(ACTIVE[1]));
        attack.frames.push(recovery);
    }
    if active_frames(attack).start == 0 {
        let (picture, targets) = (rest.picture, rest.targets.clone());
        attack.frames.insert(0, Frame { ticks: Ticks(1), picture, targets, ..Frame::default() });
    }
    let weight = weight.unwrap_or_else(|| weight_of(attack));
    // A jab must be quick, however slowly the artist's preview plays it.
    let is_timed = is_timed && weight != Weight::Light;
    let (preset, active) = (preset(weight), active_frames(attack));
    let is_one_blow = attack.hit_runs().count() < 2;
    let fires = attack.frames.iter().any(|frame| frame.spawn.is_some());
    let for_reach = (f64::from(tip(attack)) / f64::from(build.height) * STARTUP_FOR_REACH).ceil() as u16;
    let wind_up = preset.startup.map(|ticks| ticks.max(for_reach.min(TIMED[0][1])));
    let (before, recovery) = attack.frames.split_at_mut(active.end);
    let (startup, blows) = before.split_at_mut(active.start);
    let limits = [wind_up, if is_one_blow { preset.active } else { [ACTIVE[0], u16::MAX] }, preset.recovery];
    for ((frames, [least, most]), [least_timed, most_timed]) in
        [startup, blows, recovery].into_iter().zip(limits).zip(TIMED)
    {
        match total(frames) {
            ticks if !is_timed => spread(frames, ticks.clamp(least, most)),
            ticks if ticks > most_timed => spread(frames, most_timed),
            _ => lengthen(frames, least_timed),
        }
    }
    if fires {
        lengthen(&mut attack.frames[active.end..], FIRING_RECOVERY);
    }
    pad_recovery(attack, build, preset.least_damage);
    give_hits(attack, weight, build);
}

/// Sets every hit of an attack. The last has `weight`, and those before it are light.
pub fn give_hits(attack: &mut Move, weight: Weight, build: Build) {
    let runs: Vec<Range<usize>> = attack.hit_runs().collect();
    for (number, run) in runs.iter().enumerate() {
        let is_last = number + 1 == runs.len();
        let mut hit = hit(if is_last { weight } else { Weight::Light }, build);
        let until_next =
            total(&attack.frames[run.start..runs.get(number + 1).map_or(attack.frames.len(), |next| next.start)]);
        let stun = Ticks(until_next.saturating_add(MOST_ADVANTAGE - 1));
        if !is_last {
            // Little push-back and enough stun keep the victim in place for the next hit.
            (hit.impact.x.0, hit.hit_stun) = (hit.impact.x.0 / 4, Some(stun.max(hit.hit_stun())));
        } else if !attack.is_air_only() {
            // Keep the advantage on hit between zero and MOST_ADVANTAGE.
            let fair = hit.hit_stun().clamp(Ticks(until_next.saturating_sub(1)), stun);
            if fair != hit.hit_stun() && !hit.knocks_down {
                hit.block_stun = Some(hit.block_stun().min(Ticks(fair.0.saturating_sub(3).max(1))));
                hit.hit_stun = Some(fair);
            }
        }
        let safe = Ticks(until_next.saturating_sub(1 + MOST_JAB_DISADVANTAGE));
        if is_last && weight == Weight::Light && !attack.is_air_only() && hit.block_stun() < safe {
            hit.block_stun = Some(safe);
        }
        attack.set_hit(run.start, hit);
        attack.frames[run.clone()].iter_mut().for_each(|frame| frame.cancel = true);
    }
}

/// Lengthens the recovery until the fair damage is about `least_damage`, as a large attack box lowers it.
pub fn pad_recovery(attack: &mut Move, build: Build, least_damage: f64) {
    let (lacking, recovery) = (ticks_to_earn(attack, build, least_damage), active_frames(attack).end);
    if lacking > 0 {
        let recovery = &mut attack.frames[recovery..];
        spread(recovery, total(recovery).saturating_add(lacking));
    }
}

/// How much longer its last pose must be held for this damage to be fair, travel aside.
pub fn ticks_to_earn(attack: &Move, build: Build, damage: f64) -> u16 {
    let net =
        |frame: &Frame| (Rect::union_area(&frame.targets) - Rect::union_area(&frame.boxes)) as f64 / build.area as f64;
    let earned: f64 = attack.frames.iter().map(|frame| net(frame) * f64::from(frame.ticks.0)).sum();
    let last = attack.frames.last().filter(|last| net(last) > 0.0);
    last.map_or(0, |last| ((damage / Weights::CURRENT.damage_per_tick - earned) / net(last)).clamp(0.0, 30.0) as u16)
}

pub fn hit(weight: Weight, build: Build) -> Hit {
    let push = Speed(preset(weight).push * build.height / rules::USUAL_BUILD.height);
    Hit { weight, impact: Velocity { x: push, y: Speed(0) }, knocks_down: weight == Weight::Heavy, ..Hit::default() }
}

/// The inputs that are already taken, each with the stances in which it applies.
pub struct Inputs(Vec<(Input, Environment)>);

impl Inputs {
    pub fn of<'a>(moves: impl Iterator<Item = &'a Move>) -> Self {
        let taken_by =
            |found: &'a Move| found.inputs().iter().map(|input| (input.clone(), priority::stances(found, input)));
        Self(moves.flat_map(taken_by).collect())
    }

    /// Takes the first of `choices` that is free.
    pub fn take(&mut self, choices: impl IntoIterator<Item = Input>, stance: Environment) -> Option<Input> {
        let clashes = |input: &Input| {
            let is_crouching_twin = |taken: &Input, stances| {
                stances == Environment::CROUCH
                    && stance == stances
                    && taken.stick.is_empty()
                    && taken.buttons == input.buttons
            };
            self.0.iter().any(|(taken, stances)| {
                (taken == input && stances.intersects(stance)) || is_crouching_twin(taken, *stances)
            })
        };
        let free = choices.into_iter().find(|input| !clashes(input))?;
        self.0.push((free.clone(), stance));
        Some(free)
    }

    /// Plain buttons first, and then with a motion.
    pub fn take_button(&mut self, stance: Environment) -> Option<Input> {
        self.take_with(if stance == Environment::CROUCH { &["2", "3"] } else { &["5", "236", "214"] }, stance)
    }

    /// One of `sticks`, in numpad notation, and a button.
    pub fn take_with(&mut self, sticks: &[&'static str], stance: Environment) -> Option<Input> {
        let with_buttons = |stick: &'static str| {
            ATTACK_BUTTONS.iter_names().filter_map(move |(button, _)| format!("{stick}{button}").parse().ok())
        };
        self.take(sticks.iter().copied().flat_map(with_buttons), stance)
    }
}
