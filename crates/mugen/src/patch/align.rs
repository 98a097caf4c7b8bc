//! Which of a move's frames each frame of its edited version was.

use vscc_core::Frame;

/// What it costs to take a frame as inserted or as removed. Changing a frame altogether costs less than both.
const GAP: u32 = 5;
/// Past this many pairs, frames are matched by their places.
const MOST_PAIRS: usize = 1 << 20;

/// For each of `new`, its index in `old`, or none if it was inserted. The indices rise.
pub fn pairs(old: &[Frame], new: &[Frame]) -> Vec<Option<usize>> {
    let same = |(a, b): &(&Frame, &Frame)| a == b;
    let before = old.iter().zip(new).take_while(same).count();
    let after = old[before..].iter().rev().zip(new[before..].iter().rev()).take_while(same).count();
    let middle = cheapest(&old[before..old.len() - after], &new[before..new.len() - after]);
    let middle = middle.into_iter().map(|index| index.map(|index| before + index));
    (0..before).map(Some).chain(middle).chain((old.len() - after..old.len()).map(Some)).collect()
}

fn difference(a: &Frame, b: &Frame) -> u32 {
    let parts = [
        (a.picture != b.picture, 3),
        (a.ticks != b.ticks, 1),
        (a.targets != b.targets, 1),
        (a.boxes != b.boxes, 1),
        (a.strikes() != b.strikes(), 2),
        (a != b, 1),
    ];
    parts.into_iter().filter(|(differs, _)| *differs).map(|(_, cost)| cost).sum()
}

fn cheapest(old: &[Frame], new: &[Frame]) -> Vec<Option<usize>> {
    if old.len() * new.len() > MOST_PAIRS {
        return (0..new.len()).map(|index| (index < old.len()).then_some(index)).collect();
    }
    // The cost of matching what is left from each pair of places on.
    let mut costs = vec![vec![0; new.len() + 1]; old.len() + 1];
    for (a, b) in (0..=old.len()).rev().flat_map(|a| (0..=new.len()).rev().map(move |b| (a, b))) {
        costs[a][b] = match old.get(a).zip(new.get(b)) {
            Some((was, is)) => {
                (costs[a + 1][b + 1] + difference(was, is)).min(GAP + costs[a + 1][b].min(costs[a][b + 1]))
            }
            None => GAP * (old.len() - a + new.len() - b) as u32,
        };
    }
    let (mut pairs, mut a) = (Vec::new(), 0);
    while let (b, Some(is)) = (pairs.len(), new.get(pairs.len())) {
        match old.get(a) {
            Some(was) if costs[a][b] == costs[a + 1][b + 1] + difference(was, is) => pairs.push(Some(a)),
            Some(_) if costs[a][b] == costs[a + 1][b] + GAP => {}
            _ => {
                pairs.push(None);
                continue;
            }
        }
        a += 1;
    }
    pairs
}
