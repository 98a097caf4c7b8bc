//! The character being edited: its undo history, the user's place in it, and whether it is saved.

mod edits;

use std::cell::{Cell, RefCell};

use vscc_core::history::Gesture;
use vscc_core::karma::{Score, Scorer};
use vscc_core::{Character, Frame, Move, MoveId, Role};

pub use self::edits::{Edits, OUTSIDE_EDIT};

/// The move and the frame that the user is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub current_move: MoveId,
    pub frame: usize,
}

pub struct Draft {
    pub(crate) edits: Edits<Character, Spot>,
    spot: Spot,
    scorer: RefCell<Scorer>,
    /// With the revision that it is of.
    karma: Cell<Option<(u64, i32)>>,
    /// The frame that is pinned as the onion skin.
    pub onion: Option<Spot>,
    /// What Tune last changed, and why.
    pub tuning_report: Vec<String>,
}

impl Draft {
    /// Counts as saved until it is edited.
    pub fn new(character: Character) -> Self {
        let spot = Spot::to_open_on(&character);
        let (scorer, karma, tuning_report) = Default::default();
        Self { edits: Edits::new(character), spot, scorer, karma, onion: None, tuning_report }
    }

    /// Differs between drafts, whose slot numbers mean nothing to each other.
    pub fn id(&self) -> u64 {
        self.edits.id()
    }

    pub fn character(&self) -> &Character {
        self.edits.current()
    }

    /// Differs after every change, even between drafts, so that anything derived can tell that it is stale.
    pub fn revision(&self) -> u64 {
        self.edits.revision()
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
        self.edits.is_modified()
    }

    /// Makes `edited` the character and goes to `spot`, as one undo step with the rest of the gesture.
    pub fn commit(&mut self, label: &str, gesture: Option<Gesture>, edited: Character, spot: Spot) {
        let spot = spot.nearest_in(&edited);
        self.edits.commit(label, gesture, edited, [self.spot, spot]);
        self.spot = spot;
    }

    /// Gives the label of the edit.
    pub fn undo(&mut self) -> Option<String> {
        self.edits.undo().map(|step| self.arrive(step))
    }

    pub fn redo(&mut self) -> Option<String> {
        self.edits.redo().map(|step| self.arrive(step))
    }

    pub fn undo_label(&self) -> Option<&str> {
        self.edits.undo_label()
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.edits.redo_label()
    }

    /// The character's Karma.
    pub fn karma(&self) -> i32 {
        let known = self.karma.get().filter(|(revision, _)| *revision == self.revision());
        let karma = known.map_or_else(|| self.scorer.borrow_mut().total(self.character()), |(_, karma)| karma);
        self.karma.set(Some((self.revision(), karma)));
        karma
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

    fn arrive(&mut self, (label, spot): (String, Spot)) -> String {
        self.go_to(spot.current_move, spot.frame);
        label
    }
}

impl Spot {
    /// The first move, unless that begins unseen, as a converted intro often does.
    fn to_open_on(character: &Character) -> Self {
        let begins_unseen = |first: &Move| first.has_picture() && first.frames[0].picture.is_none();
        let stand = character.moves.with_role(Role::Stand).map(|(id, _)| id);
        let instead = stand.filter(|_| character.moves.nth(0).is_some_and(|(_, first)| begins_unseen(first)));
        Self { current_move: instead.unwrap_or_default(), frame: 0 }.nearest_in(character)
    }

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
