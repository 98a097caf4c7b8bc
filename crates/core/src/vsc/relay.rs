//! Lets parallel jobs use one thing in the order in which they were handed out.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

/// One job's turn. If it is dropped unused, no later one gets a turn, so a job that fails keeps no other waiting.
pub struct Turn<T> {
    from: Receiver<T>,
    to: SyncSender<T>,
}

/// An endless supply of turns with `baton`.
pub fn turns<T>(baton: T) -> impl Iterator<Item = Turn<T>> {
    let (first, mut last) = sync_channel(1);
    let _ = first.send(baton);
    std::iter::repeat_with(move || {
        let (to, next) = sync_channel(1);
        Turn { from: std::mem::replace(&mut last, next), to }
    })
}

impl<T> Turn<T> {
    /// Waits for every earlier turn. It gives nothing if one of those was dropped or failed.
    pub fn take<R, E>(self, work: impl FnOnce(&mut T) -> Result<R, E>) -> Result<Option<R>, E> {
        let Ok(mut baton) = self.from.recv() else { return Ok(None) };
        let outcome = work(&mut baton)?;
        let _ = self.to.send(baton);
        Ok(Some(outcome))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turns_are_taken_in_order_and_none_after_a_failure() {
        let mut taken = Vec::new();
        std::thread::scope(|scope| {
            let jobs: Vec<_> = (0..8).zip(turns(&mut taken)).collect();
            for (job, turn) in jobs.into_iter().rev() {
                scope.spawn(move || {
                    turn.take(|taken| {
                        taken.push(job);
                        if job == 5 { Err(()) } else { Ok(()) }
                    })
                });
            }
        });
        assert_eq!(taken, [0, 1, 2, 3, 4, 5]);
    }
}
