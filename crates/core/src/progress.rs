//! Watching and cancelling long work from another thread.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use crate::Refusal;

/// The stages of Compile, in the order of the 1997 checklist.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Header,
    MoveList,
    InputList,
    Pictures,
    Sounds,
    CleanUp,
}

impl Stage {
    pub const ALL: [Self; 6] =
        [Self::Header, Self::MoveList, Self::InputList, Self::Pictures, Self::Sounds, Self::CleanUp];

    pub const fn title(self) -> &'static str {
        ["Header", "Move List", "Input List", "GFX List", "S-FX List", "Clean-up"][self as usize]
    }
}

/// Share one between the thread that works and the one that watches.
#[derive(Debug, Default)]
pub struct Progress {
    stages_begun: AtomicUsize,
    done: AtomicUsize,
    total: AtomicUsize,
    cancelled: AtomicBool,
}

impl Progress {
    /// The stage of Compile that is under way. Those before it are done. None while checking, and for other work.
    pub fn stage(&self) -> Option<Stage> {
        Stage::ALL.get(self.stages_begun.load(Relaxed).checked_sub(1)?).copied()
    }

    /// Steps done, and steps in all, of the present stage.
    pub fn steps(&self) -> (usize, usize) {
        let total = self.total.load(Relaxed);
        (self.done.load(Relaxed).min(total), total)
    }

    pub fn percent(&self) -> u8 {
        let (done, total) = self.steps();
        (done * 100).checked_div(total).unwrap_or(0) as u8
    }

    /// The work stops soon, with `Refusal::Cancelled` and nothing changed.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn begin(&self, total: usize) {
        self.done.store(0, Relaxed);
        self.total.store(total, Relaxed);
    }

    pub fn step(&self) -> Result<(), Refusal> {
        self.done.fetch_add(1, Relaxed);
        self.go_on()
    }

    pub fn go_on(&self) -> Result<(), Refusal> {
        if self.cancelled.load(Relaxed) { Err(Refusal::Cancelled) } else { Ok(()) }
    }

    pub(crate) fn enter(&self, stage: Stage, total: usize) -> Result<(), Refusal> {
        self.begin(total);
        self.stages_begun.store(stage as usize + 1, Relaxed);
        self.go_on()
    }
}
