//! The character being edited: its undo history, the user's place in it, and whether it is saved.

use std::cell::{OnceCell, RefCell};

use vscc_core::history::{Gesture, History};
use vscc_core::karma::{Score, Scorer};
use vscc_core::{Character, Frame, Move, MoveId};

/// The label of the undo step that brings in what another program did to the text files.
pub const OUTSIDE_EDIT: &str = "Edit made outside";

/// The move and the frame that the user is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub current_move: MoveId,
    pub frame: usize,
}

pub struct Draft {
    history: History<Spot>,
    spot: Spot,
    saved: Character,
    /// Since it was last saved.
    outside_edits_undone: usize,
    id: u64,
    revision: u64,
    scorer: RefCell<Scorer>,
    karma: OnceCell<i32>,
    /// The frame that is pinned as the onion skin.
    pub onion: Option<Spot>,
    /// What Tune last changed, and why.
    pub tuning_report: Vec<String>,
}

impl Draft {
    /// Counts as saved until it is edited.
    pub fn new(character: Character) -> Self {
        let spot = Spot { current_move: MoveId(0), frame: 0 }.nearest_in(&character);
        let (scorer, karma, tuning_report) = Default::default();
        let (id, saved) = (fresh(), character.clone());
        Self {
            history: History::new(character),
            spot,
            saved,
            outside_edits_undone: 0,
            id,
            revision: id,
            scorer,
            karma,
            onion: None,
            tuning_report,
        }
    }

    /// Differs between drafts, whose slot numbers mean nothing to each other.
    pub fn id(&self) -> u64 {
        self.id
    }

    pub fn character(&self) -> &Character {
        self.history.current()
    }

    /// Differs after every change, even between drafts, so that anything derived can tell that it is stale.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn spot(&self) -> Spot {
        self.spot
    }

    /// If there is no such move or frame, goes to the nearest one.
    pub fn go_to(&mut self, current_move: MoveId, frame: usize) {
        self.spot = Spot { current_move, frame }.nearest_in(self.character());
    }

    pub fn current_move(&self) -> Option<&Move> {
        self.character().moves.get(self.spot.current_move)
    }

    /// Those of the current move.
    pub fn frames(&self) -> &[Frame] {
        self.current_move().map_or(&[], |current| &current.frames)
    }

    pub fn current_frame(&self) -> Option<&Frame> {
        self.frames().get(self.spot.frame)
    }

    pub fn is_modified(&self) -> bool {
        *self.character() != self.saved
    }

    pub fn mark_saved(&mut self) {
        self.saved = self.character().clone();
        self.outside_edits_undone = 0;
    }

    /// Whether saving would take back what another program did, because Undo has gone back past it.
    pub fn undoes_outside_edit(&self) -> bool {
        self.outside_edits_undone > 0 && self.is_modified()
    }

    /// Makes `edited` the character and goes to `spot`, as one undo step with the rest of the gesture.
    pub fn commit(&mut self, label: &str, gesture: Option<Gesture>, edited: Character, spot: Spot) {
        let spot = spot.nearest_in(&edited);
        if self.history.commit(label, gesture, edited, self.spot, spot) {
            self.touch();
        }
        self.spot = spot;
    }

    /// Gives the label of the edit.
    pub fn undo(&mut self) -> Option<String> {
        let (label, spot) = self.history.undo().map(|(label, spot)| (label.to_owned(), spot))?;
        self.outside_edits_undone += usize::from(label == OUTSIDE_EDIT);
        self.arrive(spot);
        Some(label)
    }

    pub fn redo(&mut self) -> Option<String> {
        let (label, spot) = self.history.redo().map(|(label, spot)| (label.to_owned(), spot))?;
        self.outside_edits_undone = self.outside_edits_undone.saturating_sub(usize::from(label == OUTSIDE_EDIT));
        self.arrive(spot);
        Some(label)
    }

    pub fn undo_label(&self) -> Option<&str> {
        self.history.undo_label()
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.history.redo_label()
    }

    /// Call when a file's contents were reloaded, which changes the character without an edit.
    pub fn touch(&mut self) {
        self.revision = fresh();
        self.karma.take();
    }

    /// The character's Karma.
    pub fn karma(&self) -> i32 {
        *self.karma.get_or_init(|| self.scorer.borrow_mut().total(self.character()))
    }

    /// The move that `id` is priced with, and that move's score.
    pub fn score(&self, id: MoveId) -> Option<(MoveId, Score)> {
        let mut scorer = self.scorer.borrow_mut();
        let leader = scorer.leader(self.character(), id);
        Some((leader, scorer.score(self.character(), leader)?))
    }

    pub fn scores(&self) -> Vec<(MoveId, Score)> {
        self.scorer.borrow_mut().all(self.character())
    }

    fn arrive(&mut self, spot: Spot) {
        self.go_to(spot.current_move, spot.frame);
        self.touch();
    }
}

fn fresh() -> u64 {
    vscc_widgets::Gesture::fresh().0
}

impl Spot {
    fn nearest_in(self, character: &Character) -> Self {
        let moves = &character.moves;
        let exact = moves.get(self.current_move).map(|found| (self.current_move, found));
        let near = || moves.iter().find(|(id, _)| *id > self.current_move).or(moves.iter().next_back());
        match exact.or_else(near) {
            Some((id, found)) => Self { current_move: id, frame: self.frame.min(found.frames.len().saturating_sub(1)) },
            None => Self { frame: 0, ..self },
        }
    }
}
