//! Art packs to vscc fighters.

mod boxes;

pub use boxes::{auto_box_frame, auto_box_move};

/// Reorders `values`.
fn median<T: Copy + Ord>(values: &mut [T]) -> Option<T> {
    (!values.is_empty()).then(|| *values.select_nth_unstable(values.len() / 2).1)
}
