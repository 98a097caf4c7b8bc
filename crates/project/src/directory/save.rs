//! Save: making the folder hold the work, all or nothing.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use vscc_core::{Contents, ContentsError, Place, Problem, Refusal, names, read};

use super::staging::{self, COMMITTED, LINKS, REMOVALS, STAGING, TRASH, VERSIONS};
use super::versions::{index::Index, keep::Keeper};
use super::{Access, Entry, Folder, FolderId, Known, Listing, Stamp, TextFile};
use crate::Stored;
use crate::disk::{self, AtomicWriteFile, Batch};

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
    /// What went wrong although the work was saved, such as a moved file's source that could not be removed.
    pub warnings: Vec<Problem>,
}

#[derive(Default)]
struct Plan<'a> {
    texts: Vec<(usize, String, String)>,
    writes: Vec<(&'a str, &'a Contents)>,
    removals: Vec<String>,
    conflicts: Vec<String>,
    /// In words, for the list of versions.
    changes: String,
}

/// The stamps of the plan's texts and writes. Contents that could no longer be found have none.
type Staged = (Vec<Stamp>, Vec<Option<Stamp>>);

impl<T: Stored> Folder<T> {
    /// After an error the directory holds what it held before.
    pub fn save(&mut self, work: &T, overwrite: Overwrite) -> Result<Saved, Refusal> {
        self.follow()?;
        let path = self.path.clone();
        let tidy = work.tidied().map_err(|limit| Problem::of(path.display(), limit))?;
        let wanted = files_by_name(work)?;
        let _lock = self.lock_for(Access::Write);
        staging::recover(&path)?;
        let listing = Listing::of(&path)?;
        let was_up_to_date = listing.fingerprint() == self.fingerprint;

        let mut plan = Plan::default();
        let is_restored = self.wording.as_ref().is_some_and(|wording| wording.restored == *work);
        self.plan_texts(&listing, &tidy, is_restored, &mut plan)?;
        self.plan_files(&listing, &wanted, &mut plan)?;
        if overwrite == Overwrite::No && !plan.conflicts.is_empty() {
            plan.conflicts.sort_by(|a, b| names::natural_order(a, b));
            return Err(Refusal::ChangedOutside(plan.conflicts));
        }
        let mut saved = Saved::default();
        let mut is_in_place = true;
        plan.changes = match self.written {
            Some(_) => work.changes_since(&self.saved),
            None => "Replaced text files that were missing or damaged".into(),
        };
        if let Some((staged, thinned)) = self.commit(&plan, &listing, &mut saved)? {
            let lost = plan.writes.iter().zip(&staged.1).filter(|(_, stamp)| stamp.is_none());
            saved.warnings.extend(lost.map(|((name, _), _)| Problem::of(name, ContentsError::Missing)));
            is_in_place = self.settle(&plan, staged, &mut saved);
            // What is left now goes the next time.
            let _ = thinned.filter(|_| is_in_place).map(|index| index.sweep(&path));
        }
        if is_in_place {
            for (name, contents) in &wanted {
                self.confirm(name, contents, &mut saved);
            }
        }
        if was_up_to_date {
            self.fingerprint = Listing::of(&path).map_or(0, |listing| listing.fingerprint());
        }
        self.wording.take_if(|_| is_restored);
        self.written = Some(tidy);
        self.saved = work.clone();
        Ok(saved)
    }

    /// Commits the plan and the versions, unless neither has anything new. Gives the index if it has dropped any.
    fn commit(
        &self,
        plan: &Plan,
        listing: &Listing,
        saved: &mut Saved,
    ) -> Result<Option<(Staged, Option<Index>)>, Problem> {
        let folder = &self.path;
        let index = match Index::read(folder) {
            // With nothing to save there is no reason to begin keeping versions.
            Ok(Index { records }) if records.is_empty() && plan.is_empty() => return Ok(None),
            Ok(index) => index,
            Err(_) if plan.is_empty() => return Ok(None),
            Err(problem) => {
                staging::discard(folder, VERSIONS).map_err(|error| Problem::writing(&folder.join(TRASH), &error))?;
                let remedy = "the earlier versions are in .trash, and a new list has begun".into();
                saved.warnings.push(Problem { remedy, ..problem });
                Index::default()
            }
        };
        let mut foreign: FxHashSet<&str> = self.foreign.keys().map(String::as_str).collect();
        plan.displaced().for_each(|name| _ = foreign.remove(name));
        let mut keeper = Keeper::new(folder, index, foreign);
        if !keeper.record_found(listing)? && plan.is_empty() {
            return Ok(None);
        }
        match plan.commit(folder, listing, &mut keeper).inspect_err(|_| drop(disk::remove(&folder.join(STAGING)))) {
            Ok((staged, has_dropped)) => Ok(Some((staged, has_dropped.then_some(keeper.index)))),
            // The work is saved already, as it may be in a read-only folder.
            Err(_) if plan.is_empty() => Ok(None),
            Err(problem) => Err(problem),
        }
    }

    fn plan_texts(&mut self, listing: &Listing, tidy: &T, is_restored: bool, plan: &mut Plan) -> Result<(), Problem> {
        for (part, name) in self.text_files_in(listing)?.into_iter().enumerate() {
            let restored =
                self.wording.as_ref().filter(|_| is_restored).and_then(|wording| wording.text(part, &self.path, tidy));
            let Some(name) = name else {
                let text = restored.unwrap_or_else(|| tidy.text(part, &self.path, None));
                plan.texts.push((part, self.text_files().swap_remove(part), text));
                continue;
            };
            let (now, bytes) = TextFile::read(&name, listing)?;
            let is_as_known = self.texts[part].as_ref().is_some_and(|known| known.digest == now.digest);
            let old_text = vscc_media::text(&bytes);
            let written = self.written.as_ref().filter(|_| is_as_known);
            let text = restored.unwrap_or_else(|| tidy.text(part, &self.path, Some((&old_text, written))));
            if text == old_text {
                self.texts[part] = Some(now);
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
                let remedy = format_args!("move that out of the {}'s folder", T::KIND);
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
                    self.former.push(known.contents);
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
        // A file that was written through a link is a copy of the staged one.
        let folder = self.path.clone();
        let in_place = |name: &str, staged: Stamp| {
            let target = disk::linked_file(&folder.join(name)).filter(|_| finished.is_ok());
            target.and_then(|target| fs::metadata(target).ok()).map_or(staged, |found| Stamp::of(&found))
        };
        for ((name, contents), stamp) in writes() {
            if finished.is_err() {
                contents.hold();
            }
            let entry = Some(Entry { stamp: in_place(name, stamp), is_staged: false });
            self.files.insert((*name).to_owned(), Known { contents: (*contents).clone(), entry });
            self.foreign.remove(*name);
            saved.written += 1;
        }
        for ((part, name, text), stamp) in plan.texts.iter().zip(text_stamps) {
            self.texts[*part] = Some(TextFile {
                name: name.clone(),
                stamp: in_place(name, stamp),
                digest: names::digest(text.as_bytes()),
            });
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
        let whole = |path: &Path| disk::real_path(path).ok();
        let is_inside = source.parent().and_then(whole).is_some_and(|folder| folder == self.path);
        // The work's file may be a link to the source.
        if is_inside || whole(source).is_none_or(|source| Some(source) == whole(&self.path.join(name))) {
            return Ok(());
        }
        if read::whole(source).is_ok_and(|bytes| names::digest(&bytes) == digest) {
            return disk::remove(source).map_err(|error| error.to_string());
        }
        Err("it has changed since".into())
    }
}

fn files_by_name(work: &impl Stored) -> Result<BTreeMap<&str, &Contents>, Problem> {
    let mut wanted = BTreeMap::new();
    for (name, contents) in work.files() {
        if !names::is_plain(name) {
            return Err(Problem::new(name, "this cannot name a file in the folder", "give it a plain name"));
        }
        if wanted.insert(name, contents).is_some_and(|other| other != contents) {
            return Err(Problem::new(name, "two different files have this name", "delete one of their slots"));
        }
    }
    Ok(wanted)
}

impl Plan<'_> {
    fn is_empty(&self) -> bool {
        self.texts.is_empty() && self.writes.is_empty() && self.removals.is_empty()
    }

    /// The names that are written or removed.
    fn displaced(&self) -> impl Iterator<Item = &str> {
        self.written().chain(self.removals.iter().map(String::as_str))
    }

    fn written(&self) -> impl Iterator<Item = &str> {
        self.texts.iter().map(|(_, name, _)| name.as_str()).chain(self.writes.iter().map(|(name, _)| *name))
    }

    /// Also says whether old versions were dropped.
    fn commit(&self, folder: &Path, listing: &Listing, keeper: &mut Keeper) -> Result<(Staged, bool), Problem> {
        let unwritable = |error| Problem::writing(folder, &error);
        let staging = folder.join(STAGING);
        disk::make_folder(&staging).map_err(unwritable)?;
        let batch = Batch::new(&staging, self.displaced().count());
        let stage = |name: &str, bytes: &[u8]| {
            let path = folder.join(name);
            let written = batch.write(name, bytes).map_err(|error| Problem::writing(&path, &error))?;
            if let Some(old) = listing.files.get(name).and_then(|_| fs::metadata(&path).ok()) {
                // Not every file system has permissions to keep.
                let _ = fs::set_permissions(staging.join(name), old.permissions());
            }
            Ok(Stamp::of(&written))
        };
        let texts: Vec<Stamp> =
            self.texts.iter().map(|(_, name, text)| stage(name, text.as_bytes())).collect::<Result<_, _>>()?;
        let writes = self.writes.par_iter().map(|&(name, contents)| match contents.bytes() {
            Ok(bytes) => stage(name, &bytes).map(Some),
            Err(ContentsError::Missing) => {
                contents.reload(Place::Missing);
                Ok(None)
            }
            Err(error) => Err(Problem::of(name, error)),
        });
        let writes: Vec<Option<Stamp>> = writes.collect::<Result<_, _>>()?;
        if !self.removals.is_empty() {
            batch.write(REMOVALS, (self.removals.join("\0") + "\0").as_bytes()).map_err(unwritable)?;
        }
        self.prepare_links(folder, listing, &batch)?;
        if !self.is_empty() {
            let mut next = listing.clone();
            self.removals.iter().for_each(|name| _ = next.files.remove(name));
            let stamps = texts.iter().copied().map(Some).chain(writes.iter().copied());
            for (name, stamp) in self.written().zip(stamps).filter_map(|(name, stamp)| Some((name, stamp?))) {
                next.put(name, Entry { stamp, is_staged: true }, staging.join(name));
            }
            keeper.keep_replaced(listing, &self.displaced().collect::<Vec<_>>(), &batch)?;
            keeper.record_saved(&next, self.changes.clone())?;
        }
        let has_dropped = keeper.stage(&batch)?;
        let prepare = |name| staging::prepare(folder, name).map_err(|it| Problem::writing(&folder.join(name), &it));
        let replaces = self.writes.iter().any(|(name, _)| listing.files.contains_key(*name));
        if replaces || !self.removals.is_empty() || !self.conflicts.is_empty() {
            prepare(TRASH)?;
        }
        // Otherwise it is made after the commit, so that a first Save that fails leaves nothing.
        if folder.join(VERSIONS).is_symlink() {
            prepare(VERSIONS)?;
        }
        batch.finish().and_then(|()| disk::rename(&staging, &folder.join(COMMITTED))).map_err(unwritable)?;
        Ok(((texts, writes), has_dropped))
    }

    /// Refuses a link that cannot be written through, as after the commit that would be too late.
    fn prepare_links(&self, folder: &Path, listing: &Listing, batch: &Batch) -> Result<(), Problem> {
        let replaced = self.written().filter(|name| listing.files.contains_key(*name));
        let targets: Vec<PathBuf> = replaced.filter_map(|name| disk::linked_file(&folder.join(name))).collect();
        for target in &targets {
            let opened = fs::File::options().write(true).open(target).and_then(|_| AtomicWriteFile::open(target));
            opened.map_err(|error| Problem::writing(target, &error))?;
        }
        match FolderId::of(folder).filter(|_| !targets.is_empty()) {
            Some(id) => {
                batch.write(LINKS, id.to_string().as_bytes()).map(drop).map_err(|it| Problem::writing(folder, &it))
            }
            None => Ok(()),
        }
    }
}
