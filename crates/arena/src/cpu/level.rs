//! How well the CPU plays. Every level weighs its options in the same way, so a fighter who does well at one does at all.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    Easy,
    #[default]
    Normal,
    Hard,
    Expert,
}

/// Chances are percentages.
#[derive(Clone, Copy, Debug, Hash)]
pub(super) struct Skill {
    /// Ticks before it sees that the opponent has begun a move or a jump.
    pub reaction: i32,
    /// The chance of seeing one half a second later still.
    pub overlooks: u8,
    /// Ticks for which it keeps to a walk or a block, unless it sees something new.
    pub pace: i32,
    /// The chance of idling when it could act, and the most ticks for which it does.
    pub hesitates: u8,
    pub longest_pause: u16,
    /// How many of the opponent's possible next actions it weighs each option against.
    pub guesses: u32,
    /// How many of the opponent's past actions it remembers.
    pub memory: u8,
    /// The chance that it thinks of a given attack while the opponent is free.
    pub breadth: u8,
    /// How far it may misjudge an option, in hundredths of an average attack's damage.
    pub misjudgement: i32,
    /// The chance of going on with a combo, at each hit.
    pub combos: u8,
    /// The chance of breaking the first throw that it sees in time. It rises with each throw.
    pub breaks: u8,
    /// Whether it takes fewer risks when it leads, and allows for an attack of its own going wrong.
    pub is_prudent: bool,
    /// It thinks about what an opponent will do who is free within this many ticks.
    pub foresight: i32,
    /// It tries any move at all once in this many choices, so that even one that it sees no use for gets its chance.
    pub whim: u16,
    /// How far its `Mood` may take a slider that is in the middle.
    pub moodiness: i16,
}

impl Level {
    pub const ALL: [Self; 4] = [Self::Easy, Self::Normal, Self::Hard, Self::Expert];

    pub const fn title(self) -> &'static str {
        match self {
            Self::Easy => "Easy",
            Self::Normal => "Normal",
            Self::Hard => "Hard",
            Self::Expert => "Expert",
        }
    }

    /// The level below, or for the lowest the one above.
    pub(crate) const fn neighbour(self) -> Self {
        match self {
            Self::Normal => Self::Easy,
            Self::Easy | Self::Hard => Self::Normal,
            Self::Expert => Self::Hard,
        }
    }

    pub(super) const fn skill(self) -> Skill {
        match self {
            Self::Easy => Skill {
                reaction: 22,
                overlooks: 75,
                pace: 16,
                hesitates: 78,
                longest_pause: 66,
                guesses: 1,
                memory: 0,
                breadth: 40,
                misjudgement: 150,
                combos: 10,
                breaks: 0,
                is_prudent: false,
                foresight: 24,
                whim: 25,
                moodiness: 45,
            },
            Self::Normal => Skill {
                reaction: 16,
                overlooks: 40,
                pace: 12,
                hesitates: 35,
                longest_pause: 24,
                guesses: 1,
                memory: 6,
                breadth: 40,
                misjudgement: 75,
                combos: 35,
                breaks: 10,
                is_prudent: false,
                foresight: 24,
                whim: 40,
                moodiness: 45,
            },
            Self::Hard => Skill {
                reaction: 12,
                overlooks: 15,
                pace: 9,
                hesitates: 0,
                longest_pause: 1,
                guesses: 2,
                memory: 16,
                breadth: 50,
                misjudgement: 35,
                combos: 75,
                breaks: 30,
                is_prudent: false,
                foresight: 24,
                whim: 60,
                moodiness: 45,
            },
            Self::Expert => Skill {
                reaction: 6,
                overlooks: 0,
                pace: 4,
                hesitates: 0,
                longest_pause: 1,
                guesses: 10,
                memory: 32,
                breadth: 100,
                misjudgement: 12,
                combos: 100,
                breaks: 60,
                is_prudent: true,
                foresight: 70,
                whim: 1500,
                moodiness: 0,
            },
        }
    }
}
