//! Runs a move and the moves that it links to. The arena, scenes, the preview, Karma and frame data all run moves with
//! [`Runner`], so a new way to go from one move to another belongs in [`Runner::advance`].

use crate::step::{Playhead, Situation};
use crate::{Branch, Condition, Move, MoveId, Moves, When, rules};

/// The most moves that follow one another by `next`.
const MAX_CHAIN: usize = 64;

/// A move's place in a [`MoveSet`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MoveIndex(pub u32);

/// Where a runner finds moves: a character's own, or the arena's scaled copies of them.
pub trait MoveSet {
    /// The move at an index that came from this set.
    fn at(&self, index: MoveIndex) -> &Move;

    fn index_of(&self, id: MoveId) -> Option<MoveIndex>;

    /// As `index_of`, but a move with no frames counts as missing.
    fn playable(&self, id: MoveId) -> Option<MoveIndex> {
        self.index_of(id).filter(|&index| !self.at(index).frames.is_empty())
    }

    /// The moves that follow `first` by `next`, in order. The list stops before a role, a move with no frames, and any
    /// move that would be played a second time.
    fn followers(&self, first: MoveIndex) -> Vec<MoveIndex> {
        let mut followers = Vec::new();
        while let Some(next) = self.at(followers.last().copied().unwrap_or(first)).next.and_then(|id| self.playable(id))
            && self.at(next).role().is_none()
            && next != first
            && !followers.contains(&next)
            && followers.len() + 1 < MAX_CHAIN
        {
            followers.push(next);
        }
        followers
    }
}

impl MoveSet for Moves {
    fn at(&self, index: MoveIndex) -> &Move {
        self.nth(index.0 as usize).expect("the index came from these moves").1
    }

    fn index_of(&self, id: MoveId) -> Option<MoveIndex> {
        self.position(id).map(|position| MoveIndex(position as u32))
    }
}

/// A move by itself: it leads to nothing and launches nothing.
impl MoveSet for Move {
    fn at(&self, _: MoveIndex) -> &Move {
        self
    }

    fn index_of(&self, _: MoveId) -> Option<MoveIndex> {
        None
    }
}

/// The move that a fighter or a projectile is playing, and how far it has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Runner {
    pub index: MoveIndex,
    pub playhead: Playhead,
    /// How many more times `next` may be followed.
    pub links_left: u8,
    /// Whether this move has hit someone. Whoever tests for hits sets it, and the two below.
    pub has_hit: bool,
    pub was_blocked: bool,
    /// How many blows this move has blocked or absorbed.
    pub defended: u8,
}

/// What became of a move between two ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transition {
    Continues,
    /// The runner is now at the start of the move that `next`, `on hit` or an automatic branch names.
    Linked,
    /// Landing cut an air move short.
    Landed,
    /// Nothing follows. The playhead stays where it was.
    Ended,
}

impl Runner {
    pub fn start(moves: &impl MoveSet, index: MoveIndex) -> Self {
        Self { index, links_left: moves.followers(index).len() as u8, ..Self::default() }
    }

    /// Goes on to a fighter's next tick, in this move or in one that it links to.
    /// `holds` says whether a branch's condition does.
    pub fn advance(
        &mut self,
        moves: &impl MoveSet,
        situation: Situation,
        holds: impl Fn(&Condition) -> bool,
    ) -> Transition {
        let playing = moves.at(self.index);
        // Every move plays at least one tick, so that automatic branches cannot go round for ever.
        if self.playhead == Playhead::default() {
            return Transition::Continues;
        }
        self.playhead.advance(playing, situation);
        let on_hit = playing.on_hit.filter(|_| self.has_hit).and_then(|id| moves.playable(id));
        // A branch to no move gives control back.
        let automatic = || {
            let open = self.open_branches(playing, situation, &holds).filter(|branch| branch.is_automatic());
            open.filter_map(|branch| branch.one_move().map_or(Some(None), |id| moves.playable(id).map(Some))).next()
        };
        let follower = match on_hit.map(Some).or_else(automatic) {
            // Naming a role, such as Stand, gives control back too.
            Some(to) => to.filter(|&to| moves.at(to).role().is_none()).map(|to| Self::start(moves, to)),
            None if situation.landed && rules::landing_ends(playing, situation.began_in_air) => {
                return Transition::Landed;
            }
            None if self.playhead.has_run_out() => self.next_move(moves),
            None => return Transition::Continues,
        };
        let Some(follower) = follower else { return Transition::Ended };
        *self = follower;
        Transition::Linked
    }

    /// The branches that can be taken before this tick is played.
    pub fn open_branches(
        self,
        playing: &Move,
        situation: Situation,
        holds: impl Fn(&Condition) -> bool,
    ) -> impl Iterator<Item = &Branch> {
        playing.branches.iter().filter(move |branch| {
            let is_due = match branch.when {
                When::Always => true,
                When::Contact => self.has_hit || self.was_blocked,
                When::Hit => self.has_hit,
                When::Blocked => self.was_blocked,
                When::Missed => !self.has_hit && !self.was_blocked,
                When::Defended => self.defended > 0,
                When::Landed => situation.landed,
                When::Wall => situation.at_wall,
                When::Released => !situation.held,
                When::Ended => self.playhead.has_run_out(),
            };
            is_due && branch.covers(self.playhead.frame()) && branch.conditions.iter().all(&holds)
        })
    }

    /// At the start of the move that `next` names, unless the chain ends here.
    pub(crate) fn next_move(&self, moves: &impl MoveSet) -> Option<Self> {
        let (links_left, index) = (self.links_left.checked_sub(1)?, moves.playable(moves.at(self.index).next?)?);
        Some(Self { index, links_left, ..Self::default() })
    }
}

/// Which use of which move an attack belongs to. A projectile has that of the move that launched it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Source {
    pub fighter: FighterId,
    /// How many moves the fighter had started, counting this one.
    pub attempt: u32,
    /// The move whose Karma score gives the damage.
    pub leader: MoveIndex,
}

impl Source {
    /// Whether both come from one use of a move. The leader does not count, as a link may change it.
    pub fn is_same_attempt(self, other: Self) -> bool {
        (self.fighter, self.attempt) == (other.fighter, other.attempt)
    }
}

/// A fighter's place in a match, from 0. It indexes any list that has an item for each fighter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FighterId(pub u8);

impl FighterId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl<T> std::ops::Index<FighterId> for Vec<T> {
    type Output = T;

    fn index(&self, fighter: FighterId) -> &T {
        &self[fighter.index()]
    }
}

impl<T> std::ops::IndexMut<FighterId> for Vec<T> {
    fn index_mut(&mut self, fighter: FighterId) -> &mut T {
        &mut self[fighter.index()]
    }
}
