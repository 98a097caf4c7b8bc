//! Giving the new files in a fighter's folder their slots.

use rayon::prelude::*;
use vscc_core::names::{TextKind, natural_order};
use vscc_core::{Budget, Character, Contents, Document, Place, Problem, Sound};

use super::{Directory, Known, Listing, Refreshed};
use crate::intake::{self, Found};

impl Directory {
    pub(crate) fn adopt(
        &mut self,
        listing: &Listing,
        mut names: Vec<String>,
        character: &mut Character,
        report: &mut Refreshed,
    ) {
        character.documents.retain(|document| !document.contents.is_missing());
        self.foreign.retain(|name, (stamp, _)| listing.stamp_of(name) == Some(*stamp));
        names.retain(|name| !self.foreign.contains_key(name));
        if names.is_empty() {
            return;
        }
        names.par_sort_unstable_by(|a, b| natural_order(a, b));
        let stamp_of = |name: &str| listing.stamp_of(name).unwrap_or_default();
        let budget = Budget::for_batch();
        let examine = |name: &String| match TextKind::of(name) {
            Some(_) => Err(Problem::new(name, "the character has another file of this kind", "keep it elsewhere")),
            None if vscc_core::names::is_original(name) => Ok(Found::Document),
            None => intake::examine(name, &listing.path_of(name), stamp_of(name).length, &budget).map(|it| it.0),
        };
        let found: Vec<Result<Found, Problem>> = names.par_iter().map(examine).collect();

        let (mut poses, mut sounds) = (Vec::new(), Vec::new());
        for (file, found) in names.into_iter().zip(found) {
            let contents = Contents::at(Place::Disk(listing.path_of(&file)));
            let known = Known { contents: contents.clone(), entry: listing.files.get(&file).copied() };
            match found {
                Ok(Found::Picture(pose)) => poses.push((file.clone(), contents, pose)),
                Ok(Found::Sound) => sounds.push(Sound::new(&file, contents)),
                Ok(Found::Document) => character.set_document(Document { file: file.clone(), contents }),
                Err(why) => {
                    self.foreign.insert(file.clone(), (stamp_of(&file), why));
                    continue;
                }
            }
            self.files.insert(file, known);
        }
        let pictures = intake::pictures_from(poses, character);
        report.new_pictures = pictures.iter().map(|picture| picture.file.clone()).collect();
        report.new_sounds = sounds.iter().map(|sound| sound.file.clone()).collect();
        let pictures = character.add_pictures(pictures).err().map(|limit| (limit, &mut report.new_pictures));
        let sounds = character.add_sounds(sounds).err().map(|limit| (limit, &mut report.new_sounds));
        for (limit, left_out) in pictures.into_iter().chain(sounds) {
            for name in left_out.drain(..) {
                self.files.remove(&name);
                self.foreign.insert(name.clone(), (stamp_of(&name), Problem::of(&name, &limit)));
            }
        }
    }
}
