//! Earlier versions of a character: listing them and bringing one back.

pub(super) mod changes;
pub(crate) mod index;
pub(super) mod keep;

use std::fs;
use std::path::Path;
use std::time::{Duration, SystemTime};

use vscc_core::names::{self, TextKind};
use vscc_core::wording::counted;
use vscc_core::{Character, Contents, Problem, Refusal};

use super::listing::{Entry, Listing, Stamp};
use super::{Access, Directory, Known, Lock, Overwrite, Saved, TextFile, staging};
use crate::text;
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
pub struct Restored {
    pub character: Character,
    /// The files that could not be brought back as they were.
    pub warnings: Vec<Problem>,
}

/// The text files of a version. If the character is saved just as it was restored, Save starts from these, so that
/// their comments come back too.
#[derive(Debug)]
pub(super) struct Wording {
    pub restored: Character,
    /// What the texts spell.
    written: Option<Character>,
    texts: Vec<String>,
}

impl Wording {
    pub fn text(&self, part: TextKind, tidy: &Character) -> Option<String> {
        Some(text::edited(part, self.texts.get(part as usize)?, self.written.as_ref(), tidy))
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

/// The versions of the character in the folder, the latest first. The character need not be readable.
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

/// Saves a version as the character in the folder, even if that can no longer be opened. What it replaces is kept.
pub fn restore(folder: &Path, number: u32) -> Result<Saved, Refusal> {
    let mut directory = Directory::at(folder, Access::Write)?;
    staging::recover(&directory.path)?;
    let _ = directory.refresh(&mut directory.saved.clone());
    let Restored { character, mut warnings } = directory.version(number)?;
    let mut saved = directory.save(&character, Overwrite::Yes)?;
    saved.warnings.append(&mut warnings);
    Ok(saved)
}

impl Directory {
    /// The character as it was in a version. Nothing on disk is changed until it is saved. Refresh first.
    pub fn version(&mut self, number: u32) -> Result<Restored, Refusal> {
        let _lock = self.lock_for(Access::Read);
        let path = self.path.clone();
        let now = Listing::of(&path)?;
        let (then, warnings) = listing_of_version(&path, number, &now)?;
        let mut reader = Self::unopened(path.clone());
        let mut character = reader.saved.clone();
        reader.refresh_from(&then, &mut character)?;

        let mut share = |name: &str, contents: &mut Contents| {
            let is_in_directory = contents.path() == Some(now.path_of(name));
            if is_in_directory && !self.files.contains_key(name) {
                let known = Known { contents: contents.clone(), entry: now.files.get(name).copied() };
                self.files.insert(name.to_owned(), known);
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
        };
        let read = character.clone();
        for (id, _) in read.pictures.iter() {
            character.pictures.get_mut(id).into_iter().for_each(|it| share(&it.file, &mut it.contents));
        }
        for (id, _) in read.sounds.iter() {
            character.sounds.get_mut(id).into_iter().for_each(|it| share(&it.file, &mut it.contents));
        }
        character.documents.iter_mut().for_each(|it| share(&it.file, &mut it.contents));
        let text_of = |file: &TextFile| Ok(vscc_media::text(&TextFile::read(&file.name, &then)?.1));
        let texts = reader.texts.iter().flatten().map(text_of).collect::<Result<_, Problem>>()?;
        self.wording = Some(Wording { restored: character.clone(), written: reader.written, texts });
        Ok(Restored { character, warnings })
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
