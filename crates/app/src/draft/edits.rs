//! A fighter, a stage or a game as it is being edited: its undo history, and whether it is saved.

use vscc_core::history::{Gesture, History};

/// The label of the undo step that brings in what another program did to the text files.
pub const OUTSIDE_EDIT: &str = "Edit made outside";

/// `Spot` is where in the editor an edit was made.
pub struct Edits<T, Spot = ()> {
    history: History<Spot, T>,
    saved: T,
    /// Since it was last saved.
    outside_edits_undone: usize,
    id: u64,
    revision: u64,
}

impl<T: Clone + PartialEq, Spot: Clone> Edits<T, Spot> {
    /// Counts as saved until it is edited.
    pub fn new(work: T) -> Self {
        let id = fresh();
        Self { saved: work.clone(), history: History::new(work), outside_edits_undone: 0, id, revision: id }
    }

    pub fn current(&self) -> &T {
        self.history.current()
    }

    /// Differs for each thing that is opened.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// Differs after every change, and for each thing that is opened, so that anything derived can tell that it is stale.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Call when a file's contents were reloaded, which is a change without an edit.
    pub fn touch(&mut self) {
        self.revision = fresh();
    }

    pub fn is_modified(&self) -> bool {
        *self.current() != self.saved
    }

    pub fn mark_saved(&mut self) {
        self.saved = self.current().clone();
        self.outside_edits_undone = 0;
    }

    /// Whether saving would take back what another program did, because Undo has gone back past it.
    pub fn undoes_outside_edit(&self) -> bool {
        self.outside_edits_undone > 0 && self.is_modified()
    }

    /// One undo step with the rest of the gesture, which went from one spot to another.
    pub fn commit(&mut self, label: &str, gesture: Option<Gesture>, edited: T, [from, to]: [Spot; 2]) {
        if self.history.commit(label, gesture, edited, from, to) {
            self.touch();
        }
    }

    /// Gives the label of the edit, and where it was made.
    pub fn undo(&mut self) -> Option<(String, Spot)> {
        let (label, spot) = self.history.undo().map(|(label, spot)| (label.to_owned(), spot))?;
        self.outside_edits_undone += usize::from(label == OUTSIDE_EDIT);
        self.touch();
        Some((label, spot))
    }

    pub fn redo(&mut self) -> Option<(String, Spot)> {
        let (label, spot) = self.history.redo().map(|(label, spot)| (label.to_owned(), spot))?;
        self.outside_edits_undone = self.outside_edits_undone.saturating_sub(usize::from(label == OUTSIDE_EDIT));
        self.touch();
        Some((label, spot))
    }

    pub fn undo_label(&self) -> Option<&str> {
        self.history.undo_label()
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.history.redo_label()
    }
}

fn fresh() -> u64 {
    vscc_widgets::Gesture::fresh().0
}
