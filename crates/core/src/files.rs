//! A character's files as a whole: finding them by name, and those that nothing uses.

use rustc_hash::FxHashSet;

use crate::{Character, Contents, Document, Picture, PictureId, Sound, SoundId, names};

/// Slots, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Unused {
    pub pictures: Vec<PictureId>,
    pub sounds: Vec<SoundId>,
}

impl Document {
    pub fn is_scene(&self) -> bool {
        names::has_extension(&self.file, crate::scene::EXTENSION)
    }
}

impl Character {
    /// Every picture, sound and document, with its name.
    pub fn files(&self) -> impl Iterator<Item = (&str, &Contents)> {
        let pictures = self.pictures.iter().map(|(_, picture)| (&*picture.file, &picture.contents));
        let sounds = self.sounds.iter().map(|(_, sound)| (&*sound.file, &sound.contents));
        pictures.chain(sounds).chain(self.documents.iter().map(|document| (&*document.file, &document.contents)))
    }

    /// Such as "30 moves, 120 pictures, 8 sounds".
    pub fn summary(&self) -> String {
        let counts = [(self.moves.len(), "move"), (self.pictures.count(), "picture"), (self.sounds.count(), "sound")];
        counts.map(|(count, noun)| crate::wording::counted(count, noun)).join(", ")
    }

    /// Adds a note, scene or palette file, in place of any that has its name.
    pub fn set_document(&mut self, document: Document) {
        match self.documents.binary_search_by(|other| names::natural_order(&other.file, &document.file)) {
            Ok(at) => self.documents[at] = document,
            Err(at) => match self.documents.iter_mut().find(|other| other.file == document.file) {
                Some(other) => *other = document,
                None => self.documents.insert(at, document),
            },
        }
    }

    /// Lets `edit` change the name and the contents of each file. Slots that it leaves alone stay shared.
    pub fn edit_files(&mut self, mut edit: impl FnMut(&mut String, &mut Contents)) {
        self.documents.iter_mut().for_each(|document| edit(&mut document.file, &mut document.contents));
        let mut edited = |file: &String, contents: &Contents| {
            let mut new = (file.clone(), contents.clone());
            edit(&mut new.0, &mut new.1);
            Some(new).filter(|new| (&new.0, &new.1) != (file, contents))
        };
        for (id, sound) in self.sounds.clone().iter() {
            if let Some((file, contents)) = edited(&sound.file, &sound.contents) {
                self.sounds.set(id, Sound { file, contents, ..sound.clone() });
            }
        }
        for (id, picture) in self.pictures.clone().iter() {
            if let Some((file, contents)) = edited(&picture.file, &picture.contents) {
                self.pictures.set(id, Picture { file, contents, ..picture.clone() });
            }
        }
    }
}

/// Every slot that something refers to. Whatever else comes to use pictures or sounds is added here.
pub fn in_use(character: &Character) -> (FxHashSet<PictureId>, FxHashSet<SoundId>) {
    let (mut pictures, mut sounds) = (character.used_pictures(), character.used_sounds());
    for scene in crate::scene::all(character) {
        pictures.extend(scene.pictures);
        sounds.extend(scene.sounds);
    }
    (pictures, sounds)
}

pub fn unused(character: &Character) -> Unused {
    let (pictures, sounds) = in_use(character);
    Unused {
        pictures: character.pictures.iter().map(|(id, _)| id).filter(|id| !pictures.contains(id)).collect(),
        sounds: character.sounds.iter().map(|(id, _)| id).filter(|id| !sounds.contains(id)).collect(),
    }
}

impl Unused {
    /// Blanks the slots. Their files go to the trash at Save.
    pub fn remove_from(&self, character: &mut Character) {
        self.pictures.iter().for_each(|&id| drop(character.pictures.remove(id)));
        self.sounds.iter().for_each(|&id| drop(character.sounds.remove(id)));
    }
}
