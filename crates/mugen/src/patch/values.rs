//! Changing a value in the author's code. A number is replaced, and an expression is wrapped if that keeps its meaning.

use super::amendment::Amendment;
use super::block::Block;
use super::code::decimal;

/// For one item of a value. One that is left out counts as 0.
#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    Keep,
    To(f64),
    Add(f64),
    /// By the first over the second.
    Scale(f64, f64),
    /// The same, to a whole number.
    ScaleWhole(f64, f64),
}

const WRAPPED: &str = "A value that the author works out is wrapped, so it still varies as it did";
const REPLACED: &str = "A value that the author works out is replaced by a plain one";

impl<'a> Amendment<'a> {
    pub fn revalue(&mut self, block: &Block<'a>, key: &str, changes: &[Change]) {
        let old = block.items(key);
        let is_shared = self.versions.sources.is_in_a_function(block);
        let state = self.base.provenance.states().first().copied().filter(|_| is_shared);
        let mut new = Vec::new();
        for (place, &change) in changes.iter().enumerate() {
            let old = old.get(place).filter(|old| !old.is_empty()).map_or("0", String::as_str);
            let text = match (change, old.parse::<f64>()) {
                (Change::Keep, _) => None,
                (Change::To(to), _) => Some(decimal(to)),
                (Change::Add(more), Ok(number)) => Some(decimal(number + more)),
                (Change::Scale(by, over), Ok(number)) => Some(decimal(number * by / over)),
                (Change::ScaleWhole(by, over), Ok(number)) => Some(decimal((number.trunc() * by / over).round())),
                (Change::Add(more), _) => {
                    Some(format!("({old}) {} {}", if more < 0.0 { '-' } else { '+' }, decimal(more.abs())))
                }
                (Change::Scale(by, over), _) => Some(format!("({old}) * {:.4}", by / over)),
                (Change::ScaleWhole(by, over), _) => {
                    Some(format!("floor(0.5 + ({old}) * {by:.1} / {})", decimal(over)))
                }
            };
            if text.is_some() && old.parse::<f64>().is_err() {
                self.remarks.push(if matches!(change, Change::To(_)) { REPLACED } else { WRAPPED });
            }
            let only_here =
                |text: String| state.map(|state| format!("ifelse(StateNo = {state}, {text}, {old})")).unwrap_or(text);
            new.push(text.map(only_here));
        }
        self.edits.extend(block.set_items(key, &new));
    }

    /// For a value that cannot be an expression, or whose parts go together.
    pub fn set_word(&mut self, block: &Block<'a>, key: &str, word: impl std::fmt::Display) {
        if self.versions.sources.is_in_a_function(block) {
            return self.cannot_patch(format!("{key}, which is in a function"));
        }
        self.remarks.extend(block.plain(key).filter(|old| old.contains(['(', '*', '$'])).map(|_| REPLACED));
        self.edits.push(block.set(key, word));
    }
}
