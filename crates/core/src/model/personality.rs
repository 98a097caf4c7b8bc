//! How the CPU plays a fighter, in the arena and in an export.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use super::stored::Within;
use super::{MoveId, Percent};

/// How readily the CPU chooses a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Usage {
    More,
    #[default]
    Usual,
    Less,
    Never,
}

impl Usage {
    pub const ALL: [Self; 4] = [Self::More, Self::Usual, Self::Less, Self::Never];

    pub const fn title(self) -> &'static str {
        match self {
            Self::More => "More",
            Self::Usual => "Usual",
            Self::Less => "Less",
            Self::Never => "Never",
        }
    }
}

/// The moves are listed here, and not marked themselves, so that a choice outlasts importing the move again.
#[derive(Clone, Debug, PartialEq, Eq, Hash, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a table under [personality]")]
pub struct Personality {
    /// At 0 the CPU keeps away and shoots. At 100 it stays as close as it can.
    #[default(Self::USUAL)]
    #[serde(with = "Within::<Percent, 0, 100>")]
    pub rush: Percent,
    /// At 0 the CPU stays on the ground. At 100 it jumps in whenever it can.
    #[default(Self::USUAL)]
    #[serde(with = "Within::<Percent, 0, 100>")]
    pub jumping: Percent,
    /// At 0 the CPU never throws. At 100 it walks up to throw.
    #[default(Self::USUAL)]
    #[serde(with = "Within::<Percent, 0, 100>")]
    pub throws: Percent,
    /// At 0 the CPU attacks at any risk. At 100 it blocks and waits for a mistake.
    #[default(Self::USUAL)]
    #[serde(with = "Within::<Percent, 0, 100>")]
    pub patience: Percent,
    more: Vec<MoveId>,
    less: Vec<MoveId>,
    never: Vec<MoveId>,
}

impl Personality {
    /// The middle of a slider.
    pub const USUAL: Percent = Percent(50);

    /// From its rush, jumping, throws and patience. It uses every move as usual.
    pub fn with_sliders(sliders: [u16; 4]) -> Self {
        let [rush, jumping, throws, patience] = sliders.map(Percent);
        Self { rush, jumping, throws, patience, ..Self::default() }
    }

    pub fn sliders(&self) -> [u16; 4] {
        [self.rush, self.jumping, self.throws, self.patience].map(|slider| slider.0)
    }

    pub fn usage(&self, id: MoveId) -> Usage {
        let lists = [(&self.never, Usage::Never), (&self.less, Usage::Less), (&self.more, Usage::More)];
        lists.into_iter().find(|(list, _)| list.contains(&id)).map_or(Usage::Usual, |(_, usage)| usage)
    }

    pub fn set_usage(&mut self, id: MoveId, usage: Usage) {
        self.forget(|listed| listed == id);
        let list = match usage {
            Usage::More => &mut self.more,
            Usage::Less => &mut self.less,
            Usage::Never => &mut self.never,
            Usage::Usual => return,
        };
        list.insert(list.partition_point(|listed| *listed < id), id);
    }

    /// Takes moves off the lists. A new move may get the id of a deleted one, and must not get its usage too.
    pub fn forget(&mut self, is_gone: impl Fn(MoveId) -> bool) {
        for list in [&mut self.more, &mut self.less, &mut self.never] {
            list.retain(|&id| !is_gone(id));
        }
    }
}
