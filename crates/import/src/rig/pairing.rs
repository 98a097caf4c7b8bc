//! Which pose of an animation is which, after the artist has inserted, removed, reordered or repainted some.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use vscc_core::sources::Likeness;

/// With more possible pairs than this, equal poses are taken as they come and the others go by position.
const MOST_COMPARED: usize = 250_000;
/// A repainted pose is followed to another place only if its outline is this close, in per cent.
const SAME_OUTLINE: u32 = 97;

/// A one-to-one pairing of places in an old list with places in a new one.
#[derive(Clone, Debug, Default)]
pub struct Pairing {
    pub new_of: Vec<Option<usize>>,
    pub old_of: Vec<Option<usize>>,
    /// Old and new places that have no partner only because a sheet is now divided into animations differently.
    pub regrouped: [BTreeSet<usize>; 2],
}

impl Pairing {
    /// Pairs equal entries: as many as possible in order, which tells repeats apart, and then those that have moved.
    pub fn of_equals(olds: usize, news: usize, is_equal: impl Fn(usize, usize) -> bool) -> Self {
        let mut pairing = Self { new_of: vec![None; olds], old_of: vec![None; news], ..Self::default() };
        if olds * news <= MOST_COMPARED {
            pairing.join_in_order(|old, new| is_equal(old, new).into());
        }
        for new in 0..news {
            if let Some(old) = (0..olds).find(|&old| pairing.is_open(old, new) && is_equal(old, new)) {
                pairing.join(old, new);
            }
        }
        pairing
    }

    /// Pairs what is left as repainted: by outline wherever it is, and then by likeness between the same neighbours.
    pub fn add_repainted(&mut self, likeness: impl Fn(usize, usize) -> Likeness) {
        let (olds, news) = (self.new_of.len(), self.old_of.len());
        if olds * news > MOST_COMPARED {
            return (0..olds.min(news)).for_each(|at| self.join(at, at));
        }
        let score = |likeness: Likeness| u64::from(1 + 2 * likeness.outline + likeness.colours);
        let all = (0..olds).flat_map(|old| (0..news).map(move |new| (old, new)));
        let open = all.filter(|&(old, new)| self.is_open(old, new)).map(|(old, new)| (old, new, likeness(old, new)));
        let mut close: Vec<_> = open.filter(|(.., likeness)| likeness.outline >= SAME_OUTLINE).collect();
        close.sort_by_key(|&(old, new, likeness)| (Reverse(score(likeness)), old.abs_diff(new)));
        close.into_iter().for_each(|(old, new, _)| self.join(old, new));
        let known = self.clone();
        self.join_in_order(|old, new| match known.is_open(old, new) {
            true => score(likeness(old, new)),
            false => u64::from(known.new_of[old] == Some(new)) << 32,
        });
    }

    pub fn is_reordered(&self) -> bool {
        !self.new_of.iter().flatten().is_sorted()
    }

    pub fn is_removed(&self, old: usize) -> bool {
        self.new_of[old].is_none() && !self.regrouped[0].contains(&old)
    }

    pub fn is_inserted(&self, new: usize) -> bool {
        self.old_of[new].is_none() && !self.regrouped[1].contains(&new)
    }

    fn is_open(&self, old: usize, new: usize) -> bool {
        self.is_removed(old) && self.is_inserted(new)
    }

    fn join(&mut self, old: usize, new: usize) {
        if self.is_open(old, new) {
            (self.new_of[old], self.old_of[new]) = (Some(new), Some(old));
        }
    }

    /// Joins the heaviest set of pairs that do not cross. A weight of 0 forbids a pair.
    fn join_in_order(&mut self, weight: impl Fn(usize, usize) -> u64) {
        let (olds, news) = (self.new_of.len(), self.old_of.len());
        let mut best = vec![vec![0; news + 1]; olds + 1];
        for (old, new) in (0..olds).rev().flat_map(|old| (0..news).rev().map(move |new| (old, new))) {
            best[old][new] =
                (best[old + 1][new + 1] + weight(old, new)).max(best[old + 1][new]).max(best[old][new + 1]);
        }
        let (mut old, mut new) = (0, 0);
        while old < olds && new < news {
            let own = weight(old, new);
            if own > 0 && best[old][new] == best[old + 1][new + 1] + own {
                self.join(old, new);
                (old, new) = (old + 1, new + 1);
            } else if best[old][new] == best[old + 1][new] {
                old += 1;
            } else {
                new += 1;
            }
        }
    }
}
