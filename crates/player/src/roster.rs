//! The fighters that a dialog offers: those it was given, the sample, recent ones, and any that the user opens.

use std::sync::LazyLock;

use vscc_core::Character;
use vscc_widgets::ComboBox;

use crate::PlayerHost;

pub static SAMPLE: LazyLock<Character> = LazyLock::new(vscc_sample::fighter);

pub struct Roster {
    /// With the name that each is listed by.
    fighters: Vec<(String, Character)>,
    /// The names of the host's recent fighters, which are read only when they are chosen.
    recent: Vec<String>,
}

#[derive(Clone)]
pub enum Chosen {
    Fighter(Box<Character>),
    /// For [`PlayerHost::open_fighter`].
    Stored(Option<usize>),
}

impl Roster {
    pub fn new<'a>(given: impl IntoIterator<Item = &'a Character>, cx: &impl PlayerHost) -> Self {
        let mut roster = Self { fighters: Vec::new(), recent: cx.recent_fighters() };
        for character in given.into_iter().chain([&*SAMPLE]) {
            roster.add(character);
        }
        roster
    }

    pub fn add(&mut self, character: &Character) {
        if self.position(character).is_none() {
            let namesakes = self.fighters.iter().filter(|(_, listed)| listed.name == character.name).count();
            let title = match namesakes {
                _ if *character == *SAMPLE => format!("{} (sample)", character.name),
                0 => character.name.clone(),
                earlier => format!("{} ({})", character.name, earlier + 1),
            };
            self.fighters.push((title, character.clone()));
        }
    }

    /// Each fighter, after the name that it is listed by.
    pub fn fighters(&self) -> &[(String, Character)] {
        &self.fighters
    }

    pub fn position(&self, character: &Character) -> Option<usize> {
        self.fighters.iter().position(|(_, listed)| listed == character)
    }

    pub fn chooser<'a, A: Clone + 'a>(
        &'a self,
        name: String,
        current: &Character,
        on_choice: impl Fn(Chosen) -> A + 'a,
    ) -> ComboBox<'a, A> {
        let (read, is_read) = (self.fighters.len(), |name| self.fighters.iter().any(|(title, _)| title == name));
        let unread: Vec<usize> = (0..self.recent.len()).filter(|&place| !is_read(&self.recent[place])).collect();
        let titles = self.fighters.iter().map(|(title, _)| title).chain(unread.iter().map(|&at| &self.recent[at]));
        let titles: Vec<&str> = titles.map(String::as_str).chain(["Open another…"]).collect();
        let choose = move |index: usize| match self.fighters.get(index) {
            Some((_, character)) => on_choice(Chosen::Fighter(character.clone().into())),
            None => on_choice(Chosen::Stored(unread.get(index - read).copied())),
        };
        ComboBox::new(name, titles.len(), self.position(current), move |index| titles[index], choose)
    }
}
