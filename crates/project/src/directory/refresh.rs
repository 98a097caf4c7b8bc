//! Refresh: bringing a character up to date with its directory.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use vscc_core::names::{TextKind, folded, natural_order};
use vscc_core::{Budget, Character, Contents, Document, Place, Problem, Refusal, Sound, check};

use super::{Access, Directory, Known, Listing, TextFile};
use crate::intake::{self, Found};
use crate::text::{self, Text};

/// What Refresh found. Files are given by name, in natural order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Refreshed {
    pub new_pictures: Vec<String>,
    pub new_sounds: Vec<String>,
    /// Changed outside, or back after being missing, and read again.
    pub changed: Vec<String>,
    /// The text files were changed outside, and as there were no unsaved edits the character was read again.
    pub reloaded: bool,
    /// Changed outside while there are unsaved edits. Save asks before it replaces them.
    pub conflicts: Vec<String>,
    /// Every slot whose file is not there.
    pub missing: Vec<Problem>,
    /// Every file that is no part of the character, with the reason.
    pub foreign: Vec<Problem>,
}

impl Refreshed {
    /// One line, such as "2 new pictures, 1 missing file".
    pub fn summary(&self) -> String {
        let counts = [
            (self.new_pictures.len(), "new picture"),
            (self.new_sounds.len(), "new sound"),
            (self.changed.len() + self.conflicts.len(), "changed file"),
            (self.missing.len(), "missing file"),
            (self.foreign.len(), "foreign file"),
        ];
        let reloaded = self.reloaded.then(|| "text files read again".to_owned());
        let parts: Vec<String> = reloaded.into_iter().chain(vscc_core::wording::tally(counts)).collect();
        if parts.is_empty() { "nothing new".into() } else { parts.join(", ") }
    }
}

impl Directory {
    /// Adds new files to `character`, and notes missing, changed and foreign ones. A file that changed is read again
    /// in every undo snapshot, so repaint even if `character` compares equal. On an error it is left as it was.
    pub fn refresh(&mut self, character: &mut Character) -> Result<Refreshed, Refusal> {
        self.fingerprint = 0;
        self.follow()?;
        let _lock = self.lock_for(Access::Read);
        let path = self.path.clone();
        self.refresh_from(&Listing::of(&path)?, character)
    }

    pub(super) fn refresh_from(&mut self, listing: &Listing, character: &mut Character) -> Result<Refreshed, Refusal> {
        self.fingerprint = listing.fingerprint();
        let is_saved = !self.has_unsaved_edits(character);
        let mut report = Refreshed::default();
        let mut next = character.clone();
        let text_files = self.text_files_in(listing)?;
        self.refresh_texts(listing, &text_files, &mut next, &mut report)?;
        self.follow_spelling(listing, &mut next);
        let mut unknown = self.refresh_known(listing, &mut next, &mut report);
        unknown.retain(|name| !text_files.iter().flatten().any(|text| text == name));
        self.adopt(listing, unknown, &mut next, &mut report);

        report.missing = check::missing_files(&next);
        report.foreign = self.foreign.values().map(|(_, why)| why).chain(&listing.others).cloned().collect();
        report.foreign.sort_by(|a, b| natural_order(&a.file, &b.file));
        report.changed.sort_by(|a, b| natural_order(a, b));
        report.conflicts.sort_by(|a, b| natural_order(a, b));
        if is_saved {
            self.saved = next.clone();
        }
        *character = next;
        Ok(report)
    }

    fn refresh_texts(
        &mut self,
        listing: &Listing,
        names: &[Option<String>; 4],
        character: &mut Character,
        report: &mut Refreshed,
    ) -> Result<(), Refusal> {
        let is_as_known = |(name, known): (&Option<String>, &Option<TextFile>)| match (name, known) {
            (Some(name), Some(known)) => *name == known.name && listing.stamp_of(name) == Some(known.stamp),
            // Save writes one that has gone again.
            (name, _) => name.is_none(),
        };
        if names.iter().zip(&self.texts).all(is_as_known) {
            return Ok(());
        }
        let read = names.iter().map(|name| name.as_ref().map(|name| TextFile::read(name, listing)).transpose());
        let read: Vec<Option<(TextFile, Vec<u8>)>> = read.collect::<Result<_, _>>()?;
        let mut changed = Vec::new();
        for ((now, _), known) in
            read.iter().zip(&mut self.texts).filter_map(|(now, known)| Some((now.as_ref()?, known)))
        {
            match known {
                Some(known) if known.digest == now.digest => *known = now.clone(),
                _ => changed.push(now.name.clone()),
            }
        }
        if changed.is_empty() || self.has_unsaved_edits(character) {
            report.conflicts = changed;
            return Ok(());
        }

        let lost = TextKind::ALL.into_iter().zip(names).filter(|(_, name)| name.is_none()).map(|(part, _)| {
            let stem = vscc_core::names::split(&changed[0]).0;
            let remedy = "restore it, or start that part afresh with a file of one line, version = 3";
            Problem::new(format_args!("{stem}.{}", part.extension()), "the file is missing", remedy)
        });
        let lost: Vec<Problem> = lost.collect();
        let decoded = |(file, bytes): (TextFile, Vec<u8>)| text::decode(&file.name, &bytes).map(|text| (file, text));
        let read: Vec<_> = read.into_iter().flatten().map(decoded).collect::<Result<_, _>>()?;
        let read: [(TextFile, String); 4] = read.try_into().map_err(|_| Refusal::Problems(lost))?;
        let mut named = FxHashMap::<String, Contents>::default();
        let contents_of = |name: &str| match self.files.get(name) {
            Some(known) => known.contents.clone(),
            None => named.entry(name.to_owned()).or_insert_with(|| Contents::at(Place::Missing)).clone(),
        };
        let texts = read.each_ref().map(|(file, text)| Text { file: &file.name, text });
        let (written, meant) = text::read(texts, &self.name(), contents_of).map_err(Refusal::Problems)?;
        *character = Character { documents: character.documents.clone(), ..meant };

        // A file whose line was taken out is a new file again.
        let listed: FxHashSet<&str> = character.files().map(|(name, _)| name).collect();
        self.forget_files_unless(|name| listed.contains(name));
        self.texts = read.map(|(file, _)| Some(file));
        self.written = Some(written);
        self.reloaded.extend(changed);
        self.wording = None;
        report.reloaded = true;
        Ok(())
    }

    /// A copy by way of another system may change the letter case of names, or how their accents are stored.
    fn follow_spelling(&mut self, listing: &Listing, character: &mut Character) {
        let is_lost = |name: &str, contents: &Contents| {
            !listing.files.contains_key(name) && (contents.is_missing() || self.files.contains_key(name))
        };
        let lost = character.files().filter(|(name, contents)| is_lost(name, contents));
        let mut lost: FxHashMap<String, String> = lost.map(|(name, _)| (folded(name), name.into())).collect();
        if lost.is_empty() {
            return;
        }
        let named: FxHashSet<&str> = character.files().map(|(name, _)| name).collect();
        let strays =
            listing.files.keys().filter(|name| !named.contains(name.as_str()) && !self.files.contains_key(*name));
        let renamed: FxHashMap<String, &String> =
            strays.filter_map(|new| Some((lost.remove(&folded(new))?, new))).collect();
        for (old, new) in &renamed {
            if let Some(known) = self.files.remove(old) {
                self.files.insert((*new).clone(), Known { entry: None, ..known });
            }
        }
        character.rename_files(|old| renamed.get(old).map(|&new| new.clone()));
    }

    /// Compares the files that the character has or had with those on disk, and gives the names of the rest.
    fn refresh_known(&mut self, listing: &Listing, character: &mut Character, report: &mut Refreshed) -> Vec<String> {
        let wanted: FxHashMap<&str, &Contents> = character.files().collect();
        self.files.retain(|name, known| {
            let (now, is_wanted) = (listing.files.get(name).copied(), wanted.get(&**name) == Some(&&known.contents));
            let here = || Place::Disk(listing.path_of(name));
            match (known.entry, now) {
                (before, now) if before == now => return true,
                (_, None) => known.contents.reload(Place::Missing),
                (Some(before), Some(now)) if before.stamp == now.stamp => known.contents.relocate(here()),
                (None, _) if !is_wanted => return false,
                _ if is_wanted => {
                    known.contents.reload(here());
                    report.changed.push(name.clone());
                }
                _ => {
                    // It has been deleted or replaced in the editor. The old stamp stays, so that Save asks.
                    known.contents.reload(here());
                    report.conflicts.push(name.clone());
                    return true;
                }
            }
            known.entry = now;
            true
        });
        let mut unknown = Vec::new();
        for (name, &entry) in &listing.files {
            match wanted.get(name.as_str()) {
                _ if self.files.contains_key(name) => {}
                Some(&contents) if contents.is_missing() => {
                    contents.reload(Place::Disk(listing.path_of(name)));
                    self.files.insert(name.clone(), Known { contents: contents.clone(), entry: Some(entry) });
                    report.changed.extend((!report.reloaded).then(|| name.clone()));
                }
                Some(_) => report.conflicts.push(name.clone()),
                None => unknown.push(name.clone()),
            }
        }
        character.documents.retain(|document| !document.contents.is_missing());
        unknown
    }

    fn adopt(&mut self, listing: &Listing, mut names: Vec<String>, character: &mut Character, report: &mut Refreshed) {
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
