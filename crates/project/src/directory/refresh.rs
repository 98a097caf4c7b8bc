//! Refresh: bringing a fighter, a stage or a game up to date with its folder.

use rustc_hash::{FxHashMap, FxHashSet};
use vscc_core::names::{folded, natural_order};
use vscc_core::{Contents, Place, Problem, Refusal};

use super::{Access, Folder, Known, Listing, TextFile};
use crate::text::{self, Text};
use crate::{Kind, Stored};

/// What Refresh found. Files are given by name, in natural order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Refreshed {
    pub new_pictures: Vec<String>,
    pub new_sounds: Vec<String>,
    /// Changed outside, or back after being missing, and read again.
    pub changed: Vec<String>,
    /// The text files were changed outside, and as there were no unsaved edits the work was read again.
    pub reloaded: bool,
    /// Changed outside while there are unsaved edits. Save asks before it replaces them.
    pub conflicts: Vec<String>,
    /// Every slot whose file is not there.
    pub missing: Vec<Problem>,
    /// Every file that is no part of the work, with the reason.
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

impl<T: Stored> Folder<T> {
    /// Adds new files to `work`, and notes missing, changed and foreign ones. A file that changed is read again
    /// in every undo snapshot, so repaint even if `work` compares equal. On an error it is left as it was.
    pub fn refresh(&mut self, work: &mut T) -> Result<Refreshed, Refusal> {
        self.fingerprint = 0;
        self.follow()?;
        let _lock = self.lock_for(Access::Read);
        let path = self.path.clone();
        self.refresh_from(&Listing::of(&path)?, work)
    }

    pub(super) fn refresh_from(&mut self, listing: &Listing, work: &mut T) -> Result<Refreshed, Refusal> {
        self.fingerprint = listing.fingerprint();
        let is_saved = !self.has_unsaved_edits(work);
        let mut report = Refreshed::default();
        let mut next = work.clone();
        let text_files = self.text_files_in(listing)?;
        self.refresh_texts(listing, &text_files, &mut next, &mut report)?;
        self.follow_spelling(listing, &mut next);
        let mut unknown = self.refresh_known(listing, &mut next, &mut report);
        unknown.retain(|name| !text_files.iter().flatten().any(|text| text == name));
        next.adopt(self, listing, unknown, &mut report);

        report.missing = next.missing_files();
        // A game's copies are folders.
        let others = listing.others.iter().filter(|_| T::KIND != Kind::Game);
        report.foreign = self.foreign.values().map(|(_, why)| why).chain(others).cloned().collect();
        report.foreign.sort_by(|a, b| natural_order(&a.file, &b.file));
        report.changed.sort_by(|a, b| natural_order(a, b));
        report.conflicts.sort_by(|a, b| natural_order(a, b));
        if is_saved {
            self.saved = next.clone();
        }
        *work = next;
        Ok(report)
    }

    fn refresh_texts(
        &mut self,
        listing: &Listing,
        names: &[Option<String>],
        work: &mut T,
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
        if changed.is_empty() || self.has_unsaved_edits(work) {
            report.conflicts = changed;
            return Ok(());
        }

        let lost = T::KIND.extensions().iter().zip(names).filter(|(_, name)| name.is_none()).map(|(extension, _)| {
            let stem = vscc_core::names::split(&changed[0]).0;
            let remedy = "restore it, or start that part afresh with a file of one line, version = 3";
            Problem::new(format_args!("{stem}.{extension}"), "the file is missing", remedy)
        });
        let lost: Vec<Problem> = lost.collect();
        let decoded = |(file, bytes): (TextFile, Vec<u8>)| text::decode(&file.name, &bytes).map(|text| (file, text));
        let read: Vec<_> = read.into_iter().flatten().map(decoded).collect::<Result<_, _>>()?;
        if !lost.is_empty() {
            return Err(Refusal::Problems(lost));
        }
        let mut named = FxHashMap::<String, Contents>::default();
        let contents_of = |name: &str| match self.files.get(name) {
            Some(known) => known.contents.clone(),
            None => named.entry(name.to_owned()).or_insert_with(|| Contents::at(Place::Missing)).clone(),
        };
        let texts: Vec<Text> = read.iter().map(|(file, text)| Text { file: &file.name, text }).collect();
        let (written, meant) = work.read(&texts, &self.path, contents_of).map_err(Refusal::Problems)?;
        *work = meant;

        // A file whose line was taken out is a new file again.
        let listed: FxHashSet<&str> = work.files().map(|(name, _)| name).collect();
        self.forget_files_unless(|name| listed.contains(name));
        self.texts = read.into_iter().map(|(file, _)| Some(file)).collect();
        self.written = Some(written);
        self.reloaded.extend(changed);
        self.wording = None;
        report.reloaded = true;
        Ok(())
    }

    /// A copy by way of another system may change the letter case of names, or how their accents are stored.
    fn follow_spelling(&mut self, listing: &Listing, work: &mut T) {
        let is_lost = |name: &str, contents: &Contents| {
            !listing.files.contains_key(name) && (contents.is_missing() || self.files.contains_key(name))
        };
        let lost = work.files().filter(|(name, contents)| is_lost(name, contents));
        let mut lost: FxHashMap<String, String> = lost.map(|(name, _)| (folded(name), name.into())).collect();
        if lost.is_empty() {
            return;
        }
        let named: FxHashSet<&str> = work.files().map(|(name, _)| name).collect();
        let strays =
            listing.files.keys().filter(|name| !named.contains(name.as_str()) && !self.files.contains_key(*name));
        let renamed: FxHashMap<String, &String> =
            strays.filter_map(|new| Some((lost.remove(&folded(new))?, new))).collect();
        for (old, new) in &renamed {
            if let Some(known) = self.files.remove(old) {
                self.files.insert((*new).clone(), Known { entry: None, ..known });
            }
        }
        work.edit_files(|name, _| renamed.get(name).into_iter().for_each(|&new| name.clone_from(new)));
    }

    /// Compares the files that the work has or had with those on disk, and gives the names of the rest.
    fn refresh_known(&mut self, listing: &Listing, work: &mut T, report: &mut Refreshed) -> Vec<String> {
        let wanted: FxHashMap<&str, &Contents> = work.files().collect();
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
        unknown
    }

    /// Leaves files alone, and has Refresh list them as foreign.
    pub(crate) fn pass_over(&mut self, listing: &Listing, names: Vec<String>, cause: &str, remedy: &str) {
        let foreign = |name: String| {
            let entry = (listing.stamp_of(&name).unwrap_or_default(), Problem::new(&name, cause, remedy));
            (name, entry)
        };
        self.foreign = names.into_iter().map(foreign).collect();
    }
}
