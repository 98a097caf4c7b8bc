//! The fighters that a dialog offers: those it was given, the sample, and any that the user opens.

use std::sync::LazyLock;

use vscc_core::Character;
use vscc_widgets::ComboBox;

pub static SAMPLE: LazyLock<Character> = LazyLock::new(vscc_sample::fighter);

pub struct Roster {
    /// With the name that each is listed by.
    fighters: Vec<(String, Character)>,
}

impl Roster {
    pub fn new<'a>(given: impl IntoIterator<Item = &'a Character>) -> Self {
        let mut roster = Self { fighters: Vec::new() };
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

    /// Reports the fighter that is picked, or None to ask for one from disk.
    pub fn chooser<'a, A: Clone + 'a>(
        &'a self,
        name: String,
        current: &Character,
        on_pick: impl Fn(Option<Character>) -> A + 'a,
    ) -> ComboBox<'a, A> {
        let title = |index: usize| self.fighters.get(index).map_or("Open another…", |(title, _)| title);
        let pick = move |index: usize| on_pick(self.fighters.get(index).map(|(_, character)| character.clone()));
        ComboBox::new(name, self.fighters.len() + 1, self.position(current), title, pick)
    }
}
