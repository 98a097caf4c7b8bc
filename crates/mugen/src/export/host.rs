//! The character that generated code is added to, when that is an author's own. A whole export has the default.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;
use vscc_core::{Character, MoveId, Point, SoundId, Speed};

use super::plan::StateKind;
use crate::original::Units;
use crate::read::Number;

#[derive(Debug, Default)]
pub struct Host {
    /// With none, lengths are pixels of the art.
    pub units: Option<Units>,
    /// Added to the numbers of the generated states and actions, to keep clear of the author's.
    pub offset: i32,
    /// A sound that is not among `sounds` has this group, and its slot as its number. A whole export must not use 11,
    /// whose first sound the engines play by themselves at a knockout.
    pub sound_group: u32,
    pub sounds: FxHashMap<SoundId, Number>,
    /// The whole fighter, if only a part of it is generated. Damage is worked out from this.
    pub whole: Option<Character>,
    /// The moves that take the place of a state of the author's.
    pub rewritten: BTreeMap<MoveId, (i32, StateKind)>,
    /// The moves that stay in the author's states. The planned fighter has only what is added to those.
    pub kept: BTreeMap<MoveId, Kept>,
}

#[derive(Clone, Debug, Default)]
pub struct Kept {
    /// The state that begins it.
    pub state: i32,
    pub frames: Vec<Placement>,
}

/// Where a frame is in the author's actions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Placement {
    pub state: Option<i32>,
    pub action: i32,
    /// From 1.
    pub element: usize,
    /// The ticks of the element that come before the frame.
    pub delay: u32,
}

impl Host {
    pub fn scale(&self) -> f64 {
        self.units.map_or(1.0, |units| units.scale)
    }

    /// A length in pixels of the art, in the character's units. Unscaled, it has every digit: the engines' floats hold
    /// 256ths exactly.
    pub fn length(&self, pixels: impl Into<f64>) -> f64 {
        const PLACES: f64 = 1e8;
        (pixels.into() * self.scale() * PLACES).round() / PLACES + 0.0
    }

    pub fn speed(&self, speed: Speed) -> f64 {
        self.length(speed.as_pixels())
    }

    /// With y down. M.U.G.E.N takes only whole numbers for most places.
    pub fn place(&self, Point { x, y }: Point) -> String {
        format!("{}, {}", self.length(x).round() + 0.0, self.length(-f64::from(y)).round() + 0.0)
    }

    /// What to write for a hit to deal this much.
    pub fn damage(&self, dealt: u32) -> u32 {
        self.units.map_or(dealt, |units| (f64::from(dealt) / units.attack).round() as u32)
    }

    pub fn sound(&self, id: SoundId) -> String {
        let Number(group, number) = *self.sounds.get(&id).unwrap_or(&Number(self.sound_group as i32, id.0.into()));
        format!("{group}, {number}")
    }

    /// The number that one of the exporter's own states or actions has here.
    pub fn own(&self, usual: i32) -> i32 {
        self.offset + usual
    }
}

impl Kept {
    /// True on the first tick of frame `index`, or after the last frame if there is no such one.
    pub fn entering(&self, index: usize) -> String {
        match (self.frames.get(index), self.frames.last().copied().unwrap_or_default()) {
            (Some(it), _) => format!("Anim = {} && AnimElemTime({}) = {}", it.action, it.element, it.delay),
            (None, last) => format!("Anim = {} && AnimTime = 0", last.action),
        }
    }

    /// True if one of these frames shows in so many ticks from now.
    pub fn showing(&self, frames: Range<usize>, ticks: i32) -> String {
        let frames = self.frames.get(frames.start..frames.end.min(self.frames.len())).unwrap_or_default();
        let runs = frames.chunk_by(|one, next| one.action == next.action && one.element <= next.element).map(|run| {
            let (first, last) = (run[0], run[run.len() - 1]);
            format!("Anim = {} && (AnimElemNo({ticks}) = [{}, {}])", first.action, first.element, last.element)
        });
        runs.reduce(|all, run| format!("{all} || {run}")).unwrap_or("0".into())
    }
}
