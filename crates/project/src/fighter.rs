//! A fighter as the work in a folder.

use std::path::Path;

use vscc_core::limits::LimitReached;
use vscc_core::names::TextKind;
use vscc_core::vsc::wire::{Fault, Reader};
use vscc_core::{Character, Contents, Problem, check, valid};

use crate::directory::versions::changes;
use crate::directory::{Listing, name_for};
use crate::journal::{self, Journal};
use crate::text::{self, Text};
use crate::{Directory, Kind, Refreshed, Stored};

impl Stored for Character {
    const KIND: Kind = Kind::Fighter;

    fn blank(name: String) -> Self {
        Character::blank(name)
    }

    fn name(&self) -> &str {
        &self.name
    }

    fn files(&self) -> impl Iterator<Item = (&str, &Contents)> {
        Character::files(self)
    }

    fn edit_files(&mut self, edit: impl FnMut(&mut String, &mut Contents)) {
        Character::edit_files(self, edit);
    }

    fn missing_files(&self) -> Vec<Problem> {
        check::missing_files(self)
    }

    fn tidied(&self) -> Result<Self, LimitReached> {
        valid::within_limits(self).map(|()| valid::tidied(self))
    }

    fn read(
        &self,
        texts: &[Text],
        folder: &Path,
        contents_of: impl FnMut(&str) -> Contents + Send,
    ) -> Result<(Self, Self), Vec<Problem>> {
        let (spelled, meant) = text::read(std::array::from_fn(|part| texts[part]), &name_for(folder), contents_of)?;
        Ok((spelled, Self { documents: self.documents.clone(), ..meant }))
    }

    fn text(&self, part: usize, _: &Path, old: Option<(&str, Option<&Self>)>) -> String {
        let part = TextKind::ALL[part];
        old.map_or_else(|| text::write(part, self), |(text, old)| text::edited(part, text, old, self))
    }

    fn changes_since(&self, old: &Self) -> String {
        changes::between(old, self)
    }

    fn adopt(&mut self, directory: &mut Directory, listing: &Listing, names: Vec<String>, report: &mut Refreshed) {
        directory.adopt(listing, names, self, report);
    }

    fn put_in_journal(&self, journal: &mut Journal, out: &mut Vec<u8>) {
        journal.put_character(self, out);
    }

    fn from_journal(
        reader: &mut Reader,
        version: u32,
        contents_of: impl FnMut(&str, Option<u64>) -> Contents,
    ) -> Result<Self, Fault> {
        journal::get_character(reader, version, contents_of)
    }
}
