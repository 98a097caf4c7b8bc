//! Bounding the memory that parallel work keeps.

use std::sync::atomic::{AtomicUsize, Ordering};

/// A number of bytes that several threads draw on.
pub struct Budget(AtomicUsize);

impl Budget {
    /// What is worth spending to save reading or decoding a batch of files twice.
    pub fn for_batch() -> Self {
        Self(AtomicUsize::new(96 << 20))
    }

    pub fn spend(&self, bytes: usize) -> bool {
        self.0.try_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(bytes)).is_ok()
    }
}
