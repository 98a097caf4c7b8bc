//! Undo and redo, as snapshots that share whatever an edit left alone.

use crate::Character;

/// Edits that carry the same gesture, one after another, make one undo step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gesture(pub u64);

/// `Spot` is where in the editor an edit was made, so that undo can go back there.
#[derive(Debug)]
pub struct History<Spot, T = Character> {
    current: T,
    past: Vec<Step<Spot, T>>,
    future: Vec<Step<Spot, T>>,
    gesture: Option<Gesture>,
}

/// One edit, with what undoing it brings back. Once it is undone, with what redoing it does.
#[derive(Debug)]
struct Step<Spot, T> {
    label: String,
    other: T,
    before: Spot,
    after: Spot,
}

impl<Spot: Clone, T: PartialEq> History<Spot, T> {
    pub fn new(current: T) -> Self {
        Self { current, past: Vec::new(), future: Vec::new(), gesture: None }
    }

    pub fn current(&self) -> &T {
        &self.current
    }

    /// Makes `edited` current, with the spots at which the edit began and ended. Returns whether anything changed.
    pub fn commit(&mut self, label: &str, gesture: Option<Gesture>, edited: T, before: Spot, after: Spot) -> bool {
        if edited == self.current {
            return false;
        }
        let other = std::mem::replace(&mut self.current, edited);
        self.future.clear();
        let continues = gesture.is_some() && gesture == self.gesture;
        self.gesture = gesture;
        match self.past.last_mut().filter(|_| continues) {
            // A drag that comes back to where it began leaves nothing to undo.
            Some(step) if step.other == self.current => {
                self.past.pop();
                self.gesture = None;
            }
            Some(step) => step.after = after,
            None => self.past.push(Step { label: label.to_owned(), other, before, after }),
        }
        true
    }

    /// Returns the label of what was undone and where it was done.
    pub fn undo(&mut self) -> Option<(&str, Spot)> {
        self.gesture = None;
        Self::move_step(&mut self.current, &mut self.past, &mut self.future)
            .map(|step| (&*step.label, step.before.clone()))
    }

    pub fn redo(&mut self) -> Option<(&str, Spot)> {
        self.gesture = None;
        Self::move_step(&mut self.current, &mut self.future, &mut self.past)
            .map(|step| (&*step.label, step.after.clone()))
    }

    pub fn undo_label(&self) -> Option<&str> {
        self.past.last().map(|step| &*step.label)
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.future.last().map(|step| &*step.label)
    }

    fn move_step<'a>(
        current: &mut T,
        from: &mut Vec<Step<Spot, T>>,
        to: &'a mut Vec<Step<Spot, T>>,
    ) -> Option<&'a Step<Spot, T>> {
        let mut step = from.pop()?;
        std::mem::swap(current, &mut step.other);
        to.push(step);
        to.last()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set_life(history: &mut History<u32>, life: u32, gesture: u64) -> bool {
        let edited = Character { life, ..history.current().clone() };
        history.commit("Life", Some(Gesture(gesture)), edited, life, life + 1)
    }

    #[test]
    fn one_gesture_is_one_step_and_undo_returns_to_where_it_began() {
        let mut history = History::new(Character::new("A"));
        for (life, gesture) in [(1, 1), (2, 2), (3, 2), (4, 2)] {
            set_life(&mut history, life, gesture);
        }
        assert_eq!(history.undo(), Some(("Life", 2)));
        assert_eq!(history.current().life, 1);
        assert_eq!(history.redo(), Some(("Life", 5)));
        assert_eq!(history.current().life, 4);
    }

    #[test]
    fn an_edit_that_changes_nothing_is_no_step() {
        let mut history = History::new(Character::new("A"));
        assert!(!set_life(&mut history, 1000, 1));
        set_life(&mut history, 5, 2);
        set_life(&mut history, 1000, 2);
        assert_eq!(history.undo(), None);
    }

    #[test]
    fn a_new_edit_drops_what_was_undone() {
        let mut history = History::new(Character::new("A"));
        set_life(&mut history, 1, 1);
        history.undo();
        set_life(&mut history, 2, 1);
        assert_eq!((history.redo_label(), history.undo_label()), (None, Some("Life")));
    }
}
