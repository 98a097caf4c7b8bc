//! Earlier versions of a fighter, a stage or a game: listing them and bringing one back.

pub(crate) mod changes;
pub(crate) mod index;
pub(super) mod keep;

use std::fs;
use std::path::Path;
use std::time::{Duration, SystemTime};

use vscc_core::names::{self, TextKind};
use vscc_core::wording::counted;
use vscc_core::{Character, Problem, Refusal};
use vscc_game::Stage;

use super::listing::{Entry, Listing, Stamp};
use super::{Access, Folder, Known, Lock, Overwrite, Saved, TextFile, staging};
use crate::{GamePlan, Kind, Stored};
pub use index::{DAYS, LATEST};
use index::{Digest, Index};

/// A state that the directory has had.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Version {
    /// It never changes, and a later version has a higher one.
    pub number: u32,
    /// Since it was made.
    pub age: Duration,
    /// How it differs from the version before it.
    pub changes: String,
}

#[derive(Debug)]
pub struct Restored<T = Character> {
    pub work: T,
    /// The files that could not be brought back as they were.
    pub warnings: Vec<Problem>,
}

/// The text files of a version. If the work is saved just as it was restored, Save starts from these, so that
/// their comments come back too.
#[derive(Debug)]
pub(super) struct Wording<T> {
    pub restored: T,
    /// What the texts spell.
    written: Option<T>,
    texts: Vec<String>,
}

impl<T: Stored> Wording<T> {
    pub fn text(&self, part: usize, folder: &Path, tidy: &T) -> Option<String> {
        Some(tidy.text(part, folder, Some((self.texts.get(part)?, self.written.as_ref()))))
    }
}

impl Version {
    /// Such as "5 minutes ago".
    pub fn when(&self) -> String {
        let minutes = (self.age.as_secs() / 60) as usize;
        match (minutes / 60 / 24, minutes / 60, minutes) {
            (_, _, 0) => "just now".into(),
            (_, ..2, _) => counted(minutes, "minute") + " ago",
            (..2, hours, _) => counted(hours, "hour") + " ago",
            (days, ..) => counted(days, "day") + " ago",
        }
    }
}

/// The versions of the work in the folder, the latest first. The work need not be readable.
pub fn list(folder: &Path) -> Result<Vec<Version>, Problem> {
    fs::read_dir(folder).map_err(|error| Problem::reading(folder, &error))?;
    let _lock = Lock::take(folder, Access::Read);
    let now = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    let version = |record: index::Record| Version {
        number: record.number,
        age: now.saturating_sub(Duration::from_secs(record.time)),
        changes: record.changes,
    };
    Ok(Index::read(folder)?.records.into_iter().rev().map(version).collect())
}

/// Saves a version as the work in the folder, even if that can no longer be opened. What it replaces is kept.
pub fn restore(folder: &Path, number: u32) -> Result<Saved, Refusal> {
    match Kind::of_folder(folder) {
        Some(Kind::Stage) => restore_as::<Stage>(folder, number),
        Some(Kind::Game) => restore_as::<GamePlan>(folder, number),
        Some(Kind::Fighter) | None => restore_as::<Character>(folder, number),
    }
}

/// As `restore`, where the text files that would tell the kind may have gone.
pub fn restore_as<T: Stored>(folder: &Path, number: u32) -> Result<Saved, Refusal> {
    let mut directory = Folder::<T>::at(folder, Access::Write)?;
    staging::recover(&directory.path)?;
    let _ = directory.refresh(&mut directory.saved.clone());
    let Restored { work, mut warnings } = directory.version(number)?;
    let mut saved = directory.save(&work, Overwrite::Yes)?;
    saved.warnings.append(&mut warnings);
    Ok(saved)
}

impl<T: Stored> Folder<T> {
    /// The work as it was in a version. Nothing on disk is changed until it is saved. Refresh first.
    pub fn version(&mut self, number: u32) -> Result<Restored<T>, Refusal> {
        let _lock = self.lock_for(Access::Read);
        let path = self.path.clone();
        let now = Listing::of(&path)?;
        let (then, warnings) = listing_of_version(&path, number, &now)?;
        let mut reader = Self::unopened(path.clone());
        let mut work = reader.saved.clone();
        reader.refresh_from(&then, &mut work)?;

        work.edit_files(|name, contents| {
            let is_in_directory = contents.path() == Some(now.path_of(name));
            if is_in_directory && !self.files.contains_key(name) {
                let known = Known { contents: contents.clone(), entry: now.files.get(name).copied() };
                self.files.insert(name.clone(), known);
            }
            if !is_in_directory {
                // Undo may need it after its version has been dropped.
                contents.hold();
            }
            let is_same = |known: &&Known| is_in_directory || known.contents.bytes().ok() == contents.bytes().ok();
            // Save writes nothing for contents that the directory knows.
            if let Some(known) = self.files.get(name).filter(is_same) {
                *contents = known.contents.clone();
            }
        });
        let text_of = |file: &TextFile| Ok(vscc_media::text(&TextFile::read(&file.name, &then)?.1));
        let texts = reader.texts.iter().flatten().map(text_of).collect::<Result<_, Problem>>()?;
        self.wording = Some(Wording { restored: work.clone(), written: reader.written, texts });
        Ok(Restored { work, warnings })
    }
}

/// The files of a version, wherever they are now, and a warning for each that is no longer as it was.
fn listing_of_version<'a>(
    folder: &'a Path,
    number: u32,
    now: &Listing,
) -> Result<(Listing<'a>, Vec<Problem>), Problem> {
    let records = Index::read(folder)?.records;
    let Some(position) = records.iter().position(|record| record.number == number) else {
        let cause = format_args!("it has no version {number}");
        return Err(Problem::new(folder.display(), cause, "choose one from the list of its versions"));
    };
    let damaged = || {
        let cause = format_args!("the files of version {number} are missing or damaged");
        Problem::new(folder.join(staging::VERSIONS).display(), cause, "choose another version")
    };
    let (mut then, mut warnings) = (Listing::empty(folder), Vec::new());
    let add_copy = |then: &mut Listing, name: &str, digest: Digest| {
        let path = index::path_of(folder, &digest.file_name());
        let is_ours = names::is_plain(name) || TextKind::of(name).is_some() && !name.contains(['/', '\\']);
        let is_whole = is_ours && fs::read(&path).is_ok_and(|bytes| names::digest(&bytes) == digest.0);
        let found = fs::metadata(&path).ok().filter(|_| is_whole).ok_or_else(damaged)?;
        then.put(name, Entry { stamp: Stamp::of(&found), is_staged: false }, path);
        Ok::<(), Problem>(())
    };
    for (name, &digest) in &records[position].texts {
        add_copy(&mut then, name, digest)?;
    }
    for (name, stamp) in records[position].read_stamps(folder).ok_or_else(damaged)? {
        let copy = records[position..].iter().find_map(|record| record.replaced.get(&name));
        let found = match (copy, now.files.get(&name)) {
            (Some(&(stamp, digest)), _) => {
                add_copy(&mut then, &name, digest)?;
                stamp
            }
            (None, Some(&entry)) => {
                then.put(&name, entry, now.path_of(&name));
                entry.stamp.summary()
            }
            (None, None) => {
                let cause = "another program has removed it, so there is no copy";
                warnings.push(Problem::new(name, cause, "put it back if you need it"));
                continue;
            }
        };
        if found != stamp {
            let cause = "another program has written it since, so the later file is used";
            warnings.push(Problem::new(name, cause, "check that it is the one that you want"));
        }
    }
    Ok((then, warnings))
}
