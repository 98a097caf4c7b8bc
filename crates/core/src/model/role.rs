//! The moves that the system starts, not the player.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(remote = "Self", rename_all = "kebab-case")]
pub enum Role {
    Intro,
    Struck,
    Knockdown,
    Win,
    Die,
    Stand,
    Walk,
    Back,
    Crouch,
    Jump,
    Fall,
    Land,
    Block,
    CrouchBlock,
    GetUp,
    CrouchStruck,
    AirStruck,
}

impl Role {
    pub const REQUIRED: [Self; 5] = [Self::Intro, Self::Struck, Self::Knockdown, Self::Win, Self::Die];

    pub const ALL: [Self; 17] = [
        Self::Intro,
        Self::Struck,
        Self::Knockdown,
        Self::Win,
        Self::Die,
        Self::Stand,
        Self::Walk,
        Self::Back,
        Self::Crouch,
        Self::Jump,
        Self::Fall,
        Self::Land,
        Self::Block,
        Self::CrouchBlock,
        Self::GetUp,
        Self::CrouchStruck,
        Self::AirStruck,
    ];

    /// As files and `info --json` spell it, as a move is named, and the role that stands in for it.
    const fn facts(self) -> (&'static str, &'static str, Option<Self>) {
        match self {
            Self::Intro => ("intro", "Intro", None),
            Self::Struck => ("struck", "Struck", None),
            Self::Knockdown => ("knockdown", "Knockdown", None),
            Self::Win => ("win", "Win", None),
            Self::Die => ("die", "Die", None),
            Self::Stand => ("stand", "Stand", Some(Self::Intro)),
            Self::Walk => ("walk", "Walk", Some(Self::Stand)),
            Self::Back => ("back", "Back", Some(Self::Walk)),
            Self::Crouch => ("crouch", "Crouch", Some(Self::Stand)),
            Self::Jump => ("jump", "Jump", Some(Self::Stand)),
            Self::Fall => ("fall", "Fall", Some(Self::Jump)),
            Self::Land => ("land", "Land", Some(Self::Crouch)),
            Self::Block => ("block", "Block", Some(Self::Stand)),
            Self::CrouchBlock => ("crouch-block", "Crouch Block", Some(Self::Crouch)),
            Self::GetUp => ("get-up", "Get Up", Some(Self::Crouch)),
            Self::CrouchStruck => ("crouch-struck", "Crouch Struck", Some(Self::Struck)),
            Self::AirStruck => ("air-struck", "Air Struck", Some(Self::Struck)),
        }
    }

    pub const fn keyword(self) -> &'static str {
        self.facts().0
    }

    pub fn from_keyword(keyword: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|role| role.keyword().eq_ignore_ascii_case(keyword.trim()))
    }

    pub const fn title(self) -> &'static str {
        self.facts().1
    }

    /// Whose pictures to show when a fighter lacks this role. Required roles have none.
    pub const fn fallback(self) -> Option<Self> {
        self.facts().2
    }

    pub const fn is_required(self) -> bool {
        self.fallback().is_none()
    }
}
