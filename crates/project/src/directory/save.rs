//! Save: making the directory hold a character, all or nothing.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use vscc_core::names::TextKind;
use vscc_core::{Character, Contents, ContentsError, Place, Problem, Refusal, names, read, valid};

use super::staging::{self, COMMITTED, REMOVALS, STAGING, TRASH};
use super::{Access, Directory, Entry, Known, Listing, Stamp, TextFile};
use crate::disk::{self, Batch};
use crate::text;

const BOM: &str = "\u{feff}";

/// Whether Save may replace files that someone else has changed. Their versions go to the trash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    No,
    Yes,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Saved {
    /// Text files too.
    pub written: usize,
    /// The files whose old versions went to `.trash/`.
    pub trashed: Vec<String>,
    /// What went wrong although the character was saved, such as a moved file's source that could not be removed.
    pub warnings: Vec<Problem>,
}

#[derive(Default)]
struct Plan<'a> {
    texts: Vec<(TextKind, String, String)>,
    writes: Vec<(&'a str, &'a Contents)>,
    removals: Vec<String>,
    conflicts: Vec<String>,
}

/// The stamps of the plan's texts and writes. Contents that could no longer be found have none.
type Staged = (Vec<Stamp>, Vec<Option<Stamp>>);

impl Directory {
    /// After an error the directory holds the character that it held before.
    pub fn save(&mut self, character: &Character, overwrite: Overwrite) -> Result<Saved, Refusal> {
        let path = self.path.clone();
        valid::within_limits(character).map_err(|limit| Problem::of(path.display(), limit))?;
        let wanted = files_by_name(character)?;
        let tidy = valid::tidied(character);
        if !path.exists() {
            disk::make_folder(&path).map_err(|error| Problem::writing(&path, &error))?;
        }
        let _lock = self.lock_for(Access::Write);
        staging::recover(&path)?;
        let listing = Listing::of(&path)?;
        let was_up_to_date = listing.fingerprint() == self.fingerprint;

        let mut plan = Plan::default();
        self.plan_texts(&listing, &tidy, &mut plan)?;
        self.plan_files(&listing, &wanted, &mut plan)?;
        if overwrite == Overwrite::No && !plan.conflicts.is_empty() {
            plan.conflicts.sort_by(|a, b| names::natural_order(a, b));
            return Err(Refusal::ChangedOutside(plan.conflicts));
        }
        let mut saved = Saved::default();
        let mut is_in_place = true;
        if plan.texts.len() + plan.writes.len() + plan.removals.len() > 0 {
            let staged = plan.commit(&path, &listing).inspect_err(|_| drop(disk::remove(&path.join(STAGING))))?;
            let lost = plan.writes.iter().zip(&staged.1).filter(|(_, stamp)| stamp.is_none());
            saved.warnings.extend(lost.map(|((name, _), _)| Problem::of(name, ContentsError::Missing)));
            is_in_place = self.settle(&plan, staged, &mut saved);
        }
        if is_in_place {
            for (name, contents) in &wanted {
                self.confirm(name, contents, &mut saved);
            }
        }
        if was_up_to_date {
            self.fingerprint = Listing::of(&path).map_or(0, |listing| listing.fingerprint());
        }
        self.written = Some(tidy);
        self.saved = character.clone();
        Ok(saved)
    }

    fn plan_texts(&mut self, listing: &Listing, tidy: &Character, plan: &mut Plan) -> Result<(), Problem> {
        for (part, name) in TextKind::ALL.into_iter().zip(self.text_files_in(listing)?) {
            let Some(name) = name else {
                plan.texts.push((part, self.text_file(part), text::write(part, tidy)));
                continue;
            };
            let (now, bytes) = TextFile::read(&name, listing)?;
            let is_as_known = self.texts[part as usize].as_ref().is_some_and(|known| known.digest == now.digest);
            let old_text = vscc_media::text(&bytes);
            let text = text::edited(part, &old_text, self.written.as_ref().filter(|_| is_as_known), tidy);
            if text == old_text {
                self.texts[part as usize] = Some(now);
                continue;
            }
            let text = if bytes.starts_with(BOM.as_bytes()) { BOM.to_owned() + &text } else { text };
            plan.conflicts.extend((!is_as_known).then(|| name.clone()));
            plan.texts.push((part, name, text));
        }
        Ok(())
    }

    fn plan_files<'a>(
        &self,
        listing: &Listing,
        wanted: &BTreeMap<&'a str, &'a Contents>,
        plan: &mut Plan<'a>,
    ) -> Result<(), Problem> {
        let is_changed = |name: &str| {
            let known = self.files.get(name).and_then(|known| known.entry).map(|entry| entry.stamp);
            let known = known.or_else(|| self.foreign.get(name).map(|(stamp, _)| *stamp));
            listing.stamp_of(name).is_some_and(|now| Some(now) != known)
        };
        for (&name, &contents) in wanted {
            let is_known = self.files.get(name).is_some_and(|known| known.contents == *contents);
            if (is_known && listing.files.contains_key(name)) || contents.is_missing() {
                continue;
            }
            if listing.others.iter().any(|other| other.file == name) {
                let remedy = "move that out of the character's directory";
                return Err(Problem::new(name, "a folder or a link of this name is in the way", remedy));
            }
            plan.conflicts.extend(is_changed(name).then(|| name.to_owned()));
            plan.writes.push((name, contents));
        }
        for (name, known) in self.files.iter().filter(|(name, _)| !wanted.contains_key(name.as_str())) {
            if known.entry.is_some() && listing.files.contains_key(name) {
                plan.conflicts.extend(is_changed(name).then(|| name.clone()));
                plan.removals.push(name.clone());
            }
        }
        Ok(())
    }

    /// Moves the committed files into place, and tells all contents where they now are. Says whether it got through.
    fn settle(&mut self, plan: &Plan, (text_stamps, stamps): Staged, saved: &mut Saved) -> bool {
        let writes = || plan.writes.iter().zip(&stamps).filter_map(|(write, stamp)| Some((write, (*stamp)?)));
        let displaced = writes().map(|((name, _), _)| *name).chain(plan.removals.iter().map(String::as_str));
        let mut old: FxHashMap<&str, Known> =
            displaced.filter_map(|name| Some((name, self.files.remove(name)?))).collect();
        let restored: Vec<PathBuf> = writes().filter_map(|((_, contents), _)| self.in_trash(contents)).collect();
        let finished = disk::flush_folder(&self.path).and_then(|()| {
            staging::finish(&self.path, !plan.conflicts.is_empty(), |name, trashed| {
                saved.trashed.push(name.to_owned());
                if let Some(known) = old.remove(name) {
                    known.contents.relocate(Place::Disk(trashed));
                }
            })
        });
        if let Err(error) = &finished {
            // Whoever finishes this Save will not say where the old files went, and undo still needs them.
            old.values().for_each(|known| known.contents.hold());
            let remedy = "nothing is lost, and the next Save or opening completes it";
            let cause = format_args!("it is saved, but some files could not be moved into place ({error})");
            saved.warnings.push(Problem::new(self.path.display(), cause, remedy));
        }
        for ((name, contents), stamp) in writes() {
            if finished.is_err() {
                contents.hold();
            }
            let entry = Some(Entry { stamp, is_staged: false });
            self.files.insert((*name).to_owned(), Known { contents: (*contents).clone(), entry });
            self.foreign.remove(*name);
            saved.written += 1;
        }
        for ((part, name, text), stamp) in plan.texts.iter().zip(text_stamps) {
            self.texts[*part as usize] =
                Some(TextFile { name: name.clone(), stamp, digest: names::digest(text.as_bytes()) });
            saved.written += 1;
        }
        for copy in restored.iter().filter(|_| finished.is_ok()) {
            let _ = disk::remove(copy);
        }
        saved.trashed.sort_by(|a, b| names::natural_order(a, b));
        finished.is_ok()
    }

    fn in_trash(&self, contents: &Contents) -> Option<PathBuf> {
        contents.path().filter(|path| path.parent() == Some(&self.path.join(TRASH)))
    }

    /// Points saved contents at their file, and only now removes the files that an import moved them from.
    fn confirm(&mut self, name: &str, contents: &Contents, saved: &mut Saved) {
        let Some(known) = self.files.get_mut(name).filter(|known| known.entry.is_some()) else { return };
        let here = Place::Disk(self.path.join(name));
        if known.contents != *contents {
            // This version is lost, as when the trash has been emptied, so the one on disk stands in for it.
            std::mem::replace(&mut known.contents, contents.clone()).hold();
            return contents.reload(here);
        }
        contents.relocate(here);
        for (source, digest) in contents.take_moved_sources() {
            if let Err(cause) = self.remove_source(&source, name, digest) {
                let cause = format_args!("it was imported, but not removed: {cause}");
                saved.warnings.push(Problem::new(source.display(), cause, "delete it yourself if you wish"));
            }
        }
    }

    fn remove_source(&self, source: &Path, name: &str, digest: u64) -> Result<(), String> {
        let whole = |path: &Path| fs::canonicalize(path).ok();
        let is_inside = source.parent().and_then(whole).is_some_and(|folder| folder == self.path);
        // The character's file may be a link to the source.
        if is_inside || whole(source).is_none_or(|source| Some(source) == whole(&self.path.join(name))) {
            return Ok(());
        }
        if read::whole(source).is_ok_and(|bytes| names::digest(&bytes) == digest) {
            return disk::remove(source).map_err(|error| error.to_string());
        }
        Err("it has changed since".into())
    }
}

fn files_by_name(character: &Character) -> Result<BTreeMap<&str, &Contents>, Problem> {
    let mut wanted = BTreeMap::new();
    for (name, contents) in character.files() {
        if !names::is_plain(name) {
            return Err(Problem::new(name, "this cannot name a file of the character", "give it a plain name"));
        }
        if wanted.insert(name, contents).is_some_and(|other| other != contents) {
            return Err(Problem::new(name, "two different files have this name", "delete one of their slots"));
        }
    }
    Ok(wanted)
}

impl Plan<'_> {
    fn commit(&self, folder: &Path, listing: &Listing) -> Result<Staged, Problem> {
        let unwritable = |error| Problem::writing(folder, &error);
        let staging = folder.join(STAGING);
        disk::make_folder(&staging).map_err(unwritable)?;
        let batch = Batch::new(&staging, self.texts.len() + self.writes.len());
        let stage = |name: &str, bytes: &[u8]| {
            let path = folder.join(name);
            let written = batch.write(name, bytes).map_err(|error| Problem::writing(&path, &error))?;
            if let Some(old) = listing.files.get(name).and_then(|_| fs::metadata(&path).ok()) {
                // Not every file system has permissions to keep.
                let _ = fs::set_permissions(staging.join(name), old.permissions());
            }
            Ok(Stamp::of(&written))
        };
        let texts = self.texts.iter().map(|(_, name, text)| stage(name, text.as_bytes())).collect::<Result<_, _>>()?;
        let writes = self.writes.par_iter().map(|&(name, contents)| match contents.bytes() {
            Ok(bytes) => stage(name, &bytes).map(Some),
            Err(ContentsError::Missing) => {
                contents.reload(Place::Missing);
                Ok(None)
            }
            Err(error) => Err(Problem::of(name, error)),
        });
        let writes = writes.collect::<Result<_, _>>()?;
        if !self.removals.is_empty() {
            batch.write(REMOVALS, (self.removals.join("\0") + "\0").as_bytes()).map_err(unwritable)?;
        }
        let replaces = self.writes.iter().any(|(name, _)| listing.files.contains_key(*name));
        if replaces || !self.removals.is_empty() || !self.conflicts.is_empty() {
            staging::prepare_trash(folder).map_err(|error| Problem::writing(&folder.join(TRASH), &error))?;
        }
        batch.finish().and_then(|()| disk::rename(&staging, &folder.join(COMMITTED))).map_err(unwritable)?;
        Ok((texts, writes))
    }
}
