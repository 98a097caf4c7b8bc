//! Art packs to vscc fighters: [`Pack::read`] cuts the files, [`Pack::plan`] guesses what each animation is for, and
//! [`Plan::apply`] edits a character. A plan is plain data that can be corrected in between.

mod boxes;
mod characters;
mod cut;
mod doubt;
mod duplicate;
mod flame;
mod guess;
mod names;
mod plan;
mod pose;
mod read;
pub mod recipes;
mod rig;
mod specials;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

pub use boxes::{auto_box_frame, auto_box_move, give_picture, suggested_box};
pub use characters::Candidate;
pub use cut::{BadCellSize, CellSize, Cut, Layout};
pub use doubt::{Doubt, Remedy};
pub use duplicate::{COPY, duplicate, free_input};
pub use guess::Told;
pub use plan::{Animation, Plan, Use};
pub use pose::{Area, ArtFrame, Pose};
pub use read::{Cutting, EXTENSIONS, Error, Pack, Sheet, parse_background};
pub use rig::Report;
pub use specials::{NotMade, Special};

/// The median, or the upper of the two middle values. It reorders `values`.
fn median<T: Copy + Ord>(values: &mut [T]) -> Option<T> {
    (!values.is_empty()).then(|| *values.select_nth_unstable(values.len() / 2).1)
}

/// The most frequent value. A tie goes to the smallest.
fn commonest<T: Copy + Ord>(values: impl IntoIterator<Item = T>) -> Option<T> {
    let mut values: Vec<T> = values.into_iter().collect();
    values.sort_unstable();
    values.chunk_by(T::eq).min_by_key(|run| Reverse(run.len())).map(|run| run[0])
}
