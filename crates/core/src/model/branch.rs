//! During these frames, when this happens and these conditions hold, go to that.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Condition, Move, MoveId, Rank};

/// Hits and blocks count only if this very move made them, and not its projectiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(remote = "Self", rename_all = "kebab-case")]
pub enum When {
    /// At any time.
    #[default]
    Always,
    /// Once it has hit or been blocked.
    Contact,
    /// Once it has hit or grabbed.
    Hit,
    /// Once it has been blocked.
    Blocked,
    /// As long as it has touched nobody.
    Missed,
    /// Once it has blocked or absorbed a blow.
    Defended,
    /// As it lands.
    Landed,
    /// While it is against a wall.
    Wall,
    /// Once its input is let go.
    Released,
    /// As it ends.
    Ended,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Destination {
    Move(MoveId),
    /// Any move of just this rank that can also start from rest.
    Rank(Rank),
    /// Any move that has this tag.
    Tag(String),
    /// Holding up jumps. In the air it takes a fresh press, and an air jump to spare.
    Jump,
    /// The move stops at once, and the fighter has control.
    Control,
}

/// The player takes a branch by entering the input of a move that it leads to. That move starts as it would from rest:
/// it needs its stance, conditions and meter. An automatic branch is taken with no input, and goes on as `next` does.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a branch such as { first = 1, when = \"contact\", to = { move = 20 } }")]
pub struct Branch {
    /// # From
    /// The first frame in which the branch can be taken.
    #[serde(default)]
    pub first: u32,
    /// # To
    /// The last frame in which it can be taken. With none, it can be until the move ends.
    pub last: Option<u32>,
    #[serde(default)]
    pub when: When,
    pub to: Destination,
    /// Go to the move at once, without waiting for its input.
    #[serde(default)]
    pub automatic: bool,
    #[serde(default)]
    pub conditions: Vec<Condition>,
}

impl Branch {
    /// At any time in the move, and taken by the player.
    pub fn to(to: Destination) -> Self {
        Self { first: 0, last: None, when: When::Always, to, automatic: false, conditions: Vec::new() }
    }

    pub fn covers(&self, frame: usize) -> bool {
        (self.first..=self.last.unwrap_or(u32::MAX)).contains(&(frame as u32))
    }

    pub fn is_automatic(&self) -> bool {
        self.to == Destination::Control || (self.automatic && self.one_move().is_some())
    }

    /// The move that it leads to, if that is a single one.
    pub fn one_move(&self) -> Option<MoveId> {
        if let Destination::Move(id) = self.to { Some(id) } else { None }
    }

    /// Whether the player can take it into this move.
    pub fn offers(&self, id: MoveId, into: &Move) -> bool {
        match &self.to {
            Destination::Move(to) => *to == id && !self.automatic,
            Destination::Rank(rank) => into.rank == *rank && !into.branch_only,
            Destination::Tag(tag) => into.tags.iter().any(|own| own.eq_ignore_ascii_case(tag)),
            Destination::Jump | Destination::Control => false,
        }
    }
}
