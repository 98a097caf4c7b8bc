//! The way from any ledge to any other, worked out once for a stage: a table of the next hop.

use vscc_core::step::Position;

use crate::stage::subpixels;
use crate::{Kit, Platform, Stage};

/// One step of a route: walk to between `left` and `right`, in 1/256 pixel, and jump or drop from there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hop {
    pub left: i32,
    pub right: i32,
    pub by: Leap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Leap {
    /// Toward this side of the stage, or straight up.
    Jump(i32),
    Drop,
}

/// Ledge 0 is the floor, and the platforms follow.
#[derive(Debug)]
pub(crate) struct Routes {
    /// Indexed by the ledge to start from, and then by the ledge to reach.
    next: Vec<Vec<Option<Hop>>>,
}

impl Routes {
    pub fn new(stage: &Stage, kit: &Kit) -> Self {
        let floor = Platform { left: -stage.half_width, right: stage.half_width, height: 0 };
        let ledges: Vec<Platform> = std::iter::once(floor).chain(stage.platforms.iter().copied()).collect();
        let from = |start: usize| {
            // Breadth first, handing each ledge the first hop of the route that reached it.
            let mut first: Vec<Option<Hop>> = vec![None; ledges.len()];
            let mut queue = std::collections::VecDeque::from([start]);
            while let Some(at) = queue.pop_front() {
                for to in (0..ledges.len()).filter(|&to| to != start && to != at) {
                    if let (None, Some(hop)) = (first[to], hop(stage, kit, ledges[at], ledges[to])) {
                        first[to] = first[at].or(Some(hop));
                        queue.push_back(to);
                    }
                }
            }
            first
        };
        Self { next: (0..ledges.len()).map(from).collect() }
    }

    pub fn next_hop(&self, stage: &Stage, from: Position, to: Position) -> Option<Hop> {
        let ledge = |at| stage.platform_under(at).map_or(0, |platform| platform + 1);
        self.next[ledge(from)][ledge(to)]
    }
}

fn hop(stage: &Stage, kit: &Kit, from: Platform, to: Platform) -> Option<Hop> {
    let margin = kit.gait.walk.0.saturating_mul(2);
    let within = |shift: i32, by| {
        let left = subpixels(from.left).max(subpixels(to.left).saturating_sub(shift)).saturating_add(margin);
        let right = subpixels(from.right).min(subpixels(to.right).saturating_sub(shift)).saturating_sub(margin);
        (right.saturating_sub(left) >= margin).then_some(Hop { left, right, by })
    };
    if to.height < from.height {
        let lands = |x| stage.ground_under(Position { x, y: subpixels(from.height) - 1 }) == subpixels(to.height);
        if let Some(drop) = within(0, Leap::Drop).filter(|hop| lands(hop.left) || lands(hop.right)) {
            return Some(drop);
        }
    }
    let ticks = air_time(kit, subpixels(to.height - from.height))?;
    let straight_up = within(0, Leap::Jump(0)).filter(|_| to.height > from.height);
    let across = |side: i32| {
        let shift = kit.gait.jump.x.0.saturating_mul(ticks).saturating_mul(side);
        let clears = |hop: &Hop| {
            let beside = |x: i32| !(subpixels(from.left)..=subpixels(from.right)).contains(&x.saturating_add(shift));
            to.height > from.height || (beside(hop.left) && beside(hop.right))
        };
        within(shift, Leap::Jump(side)).filter(clears)
    };
    straight_up.or_else(|| across(1)).or_else(|| across(-1))
}

/// Ticks until a jump comes down on something `rise` higher, if it gets that high.
fn air_time(kit: &Kit, rise: i32) -> Option<i32> {
    let (up, gravity) = (i64::from(kit.gait.jump.y.0), i64::from(kit.gravity.0));
    let falling_at = (up * up - 2 * gravity * i64::from(rise)).checked_isqrt()?;
    i32::try_from((up + falling_at) / gravity + 1).ok()
}
