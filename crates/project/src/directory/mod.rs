//! The character directory: opening, Refresh and Save. Nothing else writes into it, but for Compile's one file.

mod identity;
mod listing;
mod refresh;
mod save;
mod staging;
pub mod versions;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use vscc_core::names::TextKind;
use vscc_core::names::{self, FreeNames};
use vscc_core::{Character, Contents, Problem, Refusal};

use crate::{compiled, disk};
pub use identity::{FolderId, find_folder};
use listing::{Entry, Listing, Stamp};
pub use refresh::Refreshed;
pub use save::{Overwrite, Saved};
use staging::{Access, Lock};

/// A character from a directory, refreshed, or from a .VSC file. Nothing on disk is changed.
pub fn load(path: &Path) -> Result<Character, Refusal> {
    match fs::metadata(path).map_err(|error| Problem::reading(path, &error))?.is_dir() {
        true => Directory::inspect(path, |opened| Ok(opened.character)),
        false => Ok(compiled::read(path)?),
    }
}

/// Whether the folder has any of a character's text files.
pub fn holds_character(path: &Path) -> bool {
    let is_text_file = |name: &str| !names::is_hidden(name) && TextKind::of(name).is_some();
    fs::read_dir(path).into_iter().flatten().flatten().any(|entry| is_text_file(&entry.file_name().to_string_lossy()))
}

/// What is known of a directory as of its last Refresh or Save.
#[derive(Debug)]
pub struct Directory {
    path: PathBuf,
    id: Option<FolderId>,
    texts: [Option<TextFile>; 4],
    /// The character that the text files hold.
    written: Option<Character>,
    /// The character with no unsaved edits: what opening the directory would give.
    saved: Character,
    files: FxHashMap<String, Known>,
    /// Contents that are in the folder or its trash, and that only undo may still want.
    former: Vec<Contents>,
    /// The text files that Refresh has read again, because someone else changed them.
    reloaded: BTreeSet<String>,
    /// The version that was last read, until it is saved or the text files change outside.
    wording: Option<versions::Wording>,
    /// So that Refresh does not read them again.
    foreign: FxHashMap<String, (Stamp, Problem)>,
    fingerprint: u64,
    lock: Option<Lock>,
}

#[derive(Clone, Debug)]
struct TextFile {
    name: String,
    stamp: Stamp,
    digest: u64,
}

/// A picture, sound or document that is the saved character's.
#[derive(Debug)]
struct Known {
    contents: Contents,
    /// None while it is missing.
    entry: Option<Entry>,
}

#[derive(Debug)]
pub struct Opened {
    pub directory: Directory,
    pub character: Character,
    pub report: Refreshed,
}

impl Directory {
    /// Opens and refreshes. A folder with no text files gives a blank character with the folder's pictures and sounds.
    pub fn open(path: &Path) -> Result<Opened, Refusal> {
        if path.join(staging::COMMITTED).exists() {
            let _lock = Lock::take(path, Access::Write);
            // A read-only directory opens all the same, as a listing sees through the unfinished Save.
            let _ = staging::recover(path);
        }
        let mut opened = Self::at(path, Access::Read)?.opened()?;
        opened.directory.lock = None;
        Ok(opened)
    }

    /// Opens without changing anything, and lets no other process save until `look` is done.
    pub fn inspect<T>(path: &Path, look: impl FnOnce(Opened) -> Result<T, Refusal>) -> Result<T, Refusal> {
        let mut opened = Self::at(path, Access::Read)?.opened()?;
        let _lock = opened.directory.lock.take();
        look(opened)
    }

    /// Save As: writes the character into a folder that is new or empty. Its contents are found there from then on.
    pub fn create(path: &Path, character: &Character) -> Result<Self, Refusal> {
        Self::making(path, |mut directory| {
            let listing = Listing::of(&directory.path)?;
            if !listing.files.is_empty() || !listing.others.is_empty() {
                return Err(Problem::new(path.display(), "the folder is not empty", "give a new name").into());
            }
            directory.save(character, Overwrite::No)?;
            directory.lock = None;
            Ok(directory)
        })
    }

    /// For a command: opens the directory, making it if need be, edits the character and saves it, while other
    /// processes wait their turn. If `edit` refuses, nothing is changed.
    pub fn edit<T, E: From<Refusal>>(
        path: &Path,
        edit: impl FnOnce(&mut Opened) -> Result<T, E>,
    ) -> Result<(T, Saved), E> {
        Self::making(path, |directory| {
            staging::recover(&directory.path).map_err(Refusal::from)?;
            let mut opened = directory.opened()?;
            let outcome = edit(&mut opened)?;
            Ok((outcome, opened.directory.save(&opened.character, Overwrite::No)?))
        })
    }

    fn making<T, E: From<Refusal>>(path: &Path, work: impl FnOnce(Self) -> Result<T, E>) -> Result<T, E> {
        let is_new = !path.exists();
        if is_new {
            disk::make_folder(path).map_err(|error| Refusal::from(Problem::writing(path, &error)))?;
        }
        let result = Self::at(path, Access::Write).map_err(E::from).and_then(work);
        if is_new && result.is_err() {
            let _ = fs::remove_dir(path);
        }
        result
    }

    fn at(path: &Path, access: Access) -> Result<Self, Refusal> {
        let whole = fs::read_dir(path).and_then(|_| disk::real_path(path));
        let path = whole.map_err(|error| Problem::reading(path, &error))?;
        Ok(Self { lock: Some(Lock::take(&path, access)), ..Self::unopened(path) })
    }

    fn unopened(path: PathBuf) -> Self {
        Self {
            lock: None,
            id: FolderId::of(&path),
            former: Vec::new(),
            wording: None,
            reloaded: BTreeSet::new(),
            saved: Character::blank(folder_name(&path)),
            path,
            texts: Default::default(),
            written: None,
            files: FxHashMap::default(),
            foreign: FxHashMap::default(),
            fingerprint: 0,
        }
    }

    fn opened(mut self) -> Result<Opened, Refusal> {
        let mut character = self.saved.clone();
        let report = Refreshed { reloaded: false, ..self.refresh(&mut character)? };
        self.reloaded.clear();
        Ok(Opened { directory: self, character, report })
    }

    /// In full.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The folder's own name.
    pub fn name(&self) -> String {
        folder_name(&self.path)
    }

    /// Where Compile writes.
    pub fn compiled_path(&self) -> PathBuf {
        self.path.join(format!("{}.VSC", self.name()))
    }

    /// The name that the text file with this extension has, or will get.
    pub fn text_file(&self, part: TextKind) -> String {
        let known = self.texts[part as usize].as_ref().map(|text| text.name.clone());
        known.unwrap_or_else(|| format!("{}.{}", self.stem(), part.extension()))
    }

    /// `check` and Compile know a text file only by its extension. This gives it its name.
    pub fn name_files(&self, problems: &mut [Problem]) {
        for problem in problems {
            let part = TextKind::ALL.into_iter().find(|part| problem.file.strip_prefix('.') == Some(part.extension()));
            problem.file = part.map_or_else(|| problem.file.clone(), |part| self.text_file(part));
        }
    }

    /// Text files keep their names when the folder gets another.
    fn stem(&self) -> String {
        let known = self.texts.iter().flatten().next().map(|text| names::split(&text.name).0.to_owned());
        known.unwrap_or_else(|| {
            Some(self.name()).filter(|it| names::is_plain(it)).unwrap_or(names::portable(&self.name()))
        })
    }

    /// The character as last opened or saved, with what Refresh has found since.
    pub fn saved(&self) -> &Character {
        &self.saved
    }

    /// The text files that have been changed outside, and read again, since the directory was opened.
    pub fn reloaded_files(&self) -> Vec<String> {
        self.reloaded.iter().cloned().collect()
    }

    pub fn has_unsaved_edits(&self, character: &Character) -> bool {
        *character != self.saved
    }

    /// Whether Refresh has anything to look at. It reads no file, so it can be asked every second.
    pub fn has_changed_on_disk(&self) -> bool {
        Listing::of(&self.path).map_or(0, |listing| listing.fingerprint()) != self.fingerprint
    }

    /// Names for new files that clash with none of the character's and no foreign one.
    pub fn free_names(&self, character: &Character) -> FreeNames {
        let mut names = FreeNames::of(character);
        for name in self.foreign.keys() {
            names.reserve(name);
        }
        names
    }

    /// The saved character's files that are on disk.
    pub(crate) fn known_files(&self) -> impl Iterator<Item = (&str, &Contents)> {
        self.files.iter().map(|(name, known)| (name.as_str(), &known.contents))
    }

    /// Changes whenever the text files do.
    pub(crate) fn text_digest(&self) -> u64 {
        let digests = self.texts.iter().flatten().flat_map(|text| text.digest.to_le_bytes());
        names::digest(&digests.collect::<Vec<u8>>())
    }

    /// Refresh will take the other files as new ones, and Save will not take them as deleted.
    pub fn forget_files_unless(&mut self, keep: impl Fn(&str) -> bool) {
        self.former.extend(self.files.extract_if(|name, _| !keep(name)).map(|(_, known)| known.contents));
    }

    fn lock_for(&self, access: Access) -> Option<Lock> {
        self.lock.is_none().then(|| Lock::take(&self.path, access))
    }

    fn text_files_in(&self, listing: &Listing) -> Result<[Option<String>; 4], Problem> {
        listing.text_files(&[&self.stem(), &self.name()])
    }
}

/// What a character in the folder at `path` is called by default. The folder need not be there yet.
pub fn name_for(path: &Path) -> String {
    folder_name(&disk::real_path(path).unwrap_or_else(|_| path.to_owned()))
}

fn folder_name(path: &Path) -> String {
    path.file_name().map_or("Fighter".into(), |name| name.to_string_lossy().into_owned())
}

impl TextFile {
    /// The file as it is now, with its bytes.
    fn read(name: &str, listing: &Listing) -> Result<(Self, Vec<u8>), Problem> {
        let path = listing.path_of(name);
        let bytes = disk::read(&path).map_err(|error| Problem::reading(&path, &error))?;
        let stamp = listing.stamp_of(name).unwrap_or_default();
        Ok((Self { name: name.to_owned(), stamp, digest: names::digest(&bytes) }, bytes))
    }
}
