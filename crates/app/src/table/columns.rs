//! The table's columns, and what each says of a move.

use std::cmp::Ordering;

use vscc_core::names::natural_order;

use super::sheet::Entry;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Column {
    #[default]
    Move,
    Input,
    #[value(alias = "start-up")]
    Startup,
    Active,
    Recovery,
    Total,
    OnHit,
    OnBlock,
    Damage,
    Karma,
    Flags,
    Properties,
}

impl Column {
    pub const ALL: [Self; 12] = [
        Self::Move,
        Self::Input,
        Self::Startup,
        Self::Active,
        Self::Recovery,
        Self::Total,
        Self::OnHit,
        Self::OnBlock,
        Self::Damage,
        Self::Karma,
        Self::Flags,
        Self::Properties,
    ];

    pub const fn title(self) -> &'static str {
        self.words().0
    }

    /// Its title, a short one for a narrow screen, and its help.
    pub const fn words(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Move => ("Move", "Move", "Double-click or Enter goes to the move. Type here to find one."),
            Self::Input => ("Input", "Input", "What starts the move. Type here to find one."),
            Self::Startup => ("Start-up", "St", "Ticks before it attacks. Type 6, or +2, -2 or 80%."),
            Self::Active => ("Active", "Ac", "Ticks from first to last attack. Type 3, or +2, -2 or 80%."),
            Self::Recovery => ("Recovery", "Re", "Ticks after the attack. Type 12, or +2, -2 or 80%."),
            Self::Total => ("Total", "All", "The whole move. Typing changes an attack's recovery."),
            Self::OnHit => ("On hit", "Hit", "Your lead after a hit. Type +3 or ++2; the recovery changes."),
            Self::OnBlock => ("On block", "Blk", "Your lead if blocked. Type -4 or ++2; the recovery changes."),
            Self::Damage => ("Damage", "Dmg", "With follow-ups and projectiles. Type 60, or +5, -5 or 80%."),
            Self::Karma => ("Karma", "Kar", "Below 0 the move is stronger than is fair; above, weaker."),
            Self::Flags => ("Flags", "!", "How many things an import guessed or left out."),
            Self::Properties => ("Properties", "Properties", "How the move is blocked, and what else it does."),
        }
    }

    pub fn is_text(self) -> bool {
        matches!(self, Self::Move | Self::Input | Self::Properties)
    }

    /// Whether a plus sign belongs to its numbers.
    pub fn is_signed(self) -> bool {
        matches!(self, Self::OnHit | Self::OnBlock | Self::Karma)
    }

    pub fn is_editable(self) -> bool {
        !self.is_text() && !matches!(self, Self::Karma | Self::Flags)
    }

    /// For the columns that are frame data.
    pub fn ticks(self, timing: &vscc_core::timing::FrameData) -> Option<i64> {
        let phase = |ticks: u32| (timing.active > 0).then_some(ticks.into());
        match self {
            Self::Startup => phase(timing.startup),
            Self::Active => phase(timing.active),
            Self::Recovery => phase(timing.recovery),
            Self::Total => Some(timing.total().into()),
            Self::OnHit => timing.on_hit.map(i64::from),
            Self::OnBlock => timing.on_block.map(i64::from),
            _ => None,
        }
    }

    pub fn number(self, entry: &Entry) -> Option<i64> {
        match self {
            Self::Damage => entry.damage.map(i64::from),
            Self::Karma => (entry.damage.is_some() || entry.karma != 0).then_some(entry.karma.into()),
            Self::Flags => Some(entry.shown.flags.len() as i64).filter(|count| *count > 0),
            _ => self.ticks(&entry.timing),
        }
    }

    fn phrase(self, entry: &Entry) -> &str {
        match self {
            Self::Move => &entry.shown.name,
            Self::Input => &entry.input,
            Self::Properties => &entry.properties,
            _ => "",
        }
    }

    /// As a reader sees it.
    pub fn text(self, entry: &Entry) -> String {
        match self.number(entry) {
            Some(number) if self.is_signed() && number > 0 => format!("+{number}"),
            Some(number) => number.to_string(),
            None if self == Self::OnHit && entry.timing.knocks_down => "KD".into(),
            None => self.phrase(entry).to_owned(),
        }
    }

    /// Empty cells come last, whichever way the others go.
    pub fn order(self, rises: bool, one: &Entry, other: &Entry) -> Ordering {
        let is_empty = |entry| self.number(entry).is_none() && self.phrase(entry).is_empty();
        let order = self.number(one).cmp(&self.number(other));
        let order = order.then_with(|| natural_order(self.phrase(one), self.phrase(other)));
        is_empty(one).cmp(&is_empty(other)).then(if rises { order } else { order.reverse() })
    }
}
