//! The pages of a game that lie between its matches. Each says what comes next, and [`Title`](crate::Title) goes there.

mod bay;
mod credits;
mod ending;
mod front;
mod retry;
mod select;
mod settings;
mod venue;
mod versus;

pub use credits::Credits;
pub use ending::Ending;
pub use front::Front;
pub use retry::Retry;
pub use select::{Pick, Select};
pub use settings::Settings;
pub use venue::Venue;
pub use versus::Versus;
use vscc_widgets::Ui;

use crate::input::{Device, Input};

/// Buttons that were being hammered in a fight do nothing for this many ticks after it.
const DEAF_TICKS: u32 = 30;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GameMode {
    #[default]
    Arcade,
    Versus,
    Melee,
    Training,
}

impl GameMode {
    pub const fn title(self) -> &'static str {
        match self {
            Self::Arcade => "Arcade",
            Self::Versus => "Versus",
            Self::Melee => "Melee",
            Self::Training => "Training",
        }
    }
}

#[derive(Clone, Debug)]
pub enum Next {
    Title,
    Options,
    Credits,
    Demo,
    Exit,
    /// With what it was chosen on.
    Mode(GameMode, Device),
    /// Back to the fighters.
    Select,
    Picked(Vec<Pick>),
    /// One of the game's venues, or else any.
    Venue(Option<usize>),
    Fight,
    Retry,
}

/// `age` is the ticks for which it has been on show.
pub trait Page<C> {
    fn name(&self) -> &'static str;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Input>, age: u32, cx: &'a C);

    fn hear(&mut self, input: Input, age: u32, cx: &mut C) -> Option<Next>;

    fn tick(&mut self, _age: u32, _cx: &mut C) -> Option<Next> {
        None
    }

    fn shares_keyboard(&self) -> bool {
        false
    }
}
