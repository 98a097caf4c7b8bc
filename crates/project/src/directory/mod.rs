//! The folder of a fighter, a stage or a game: opening, Refresh and Save. Nothing else writes into it, but for Compile's
//! one file and a game's copies.

mod adopt;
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

use crate::{Kind, Stored, compiled, disk};
pub use identity::{FolderId, find_folder};
pub(crate) use listing::Listing;
use listing::{Entry, Stamp};
pub use refresh::Refreshed;
pub use save::{Overwrite, Saved};
use staging::{Access, Lock};
pub(crate) use staging::{COMMITTED, discard};

/// A character from a directory, refreshed, or from a .VSC file. Nothing on disk is changed.
pub fn load(path: &Path) -> Result<Character, Refusal> {
    match fs::metadata(path).map_err(|error| Problem::reading(path, &error))?.is_dir() {
        true => Directory::inspect(path, |opened| Ok(opened.character)),
        false => Ok(compiled::read(path)?),
    }
}

/// Whether the folder has any of a character's text files.
pub fn holds_character(path: &Path) -> bool {
    Kind::of_folder(path) == Some(Kind::Fighter)
}

pub type Directory = Folder<Character>;

/// What is known of a folder as of its last Refresh or Save.
#[derive(Debug)]
pub struct Folder<T> {
    path: PathBuf,
    id: Option<FolderId>,
    texts: Vec<Option<TextFile>>,
    /// What the text files hold.
    written: Option<T>,
    /// The work with no unsaved edits: what opening the folder would give.
    saved: T,
    files: FxHashMap<String, Known>,
    /// Contents that are in the folder or its trash, and that only undo may still want.
    former: Vec<Contents>,
    /// The text files that Refresh has read again, because someone else changed them.
    reloaded: BTreeSet<String>,
    /// The version that was last read, until it is saved or the text files change outside.
    wording: Option<versions::Wording<T>>,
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

/// A picture, sound or document that belongs to the saved work.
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
        Self::open_work(path).map(Opened::from)
    }

    /// Opens without changing anything, and lets no other process save until `look` is done.
    pub fn inspect<T>(path: &Path, look: impl FnOnce(Opened) -> Result<T, Refusal>) -> Result<T, Refusal> {
        let mut opened = Opened::from(Self::at(path, Access::Read)?.opened()?);
        let _lock = opened.directory.lock.take();
        look(opened)
    }

    /// As [`Folder::change`].
    pub fn edit<T, E: From<Refusal>>(
        path: &Path,
        edit: impl FnOnce(&mut Opened) -> Result<T, E>,
    ) -> Result<(T, Saved), E> {
        Self::making(path, |directory| {
            let mut opened = Opened::from(directory.recovered()?);
            let outcome = edit(&mut opened)?;
            Ok((outcome, opened.directory.save(&opened.character, Overwrite::No)?))
        })
    }

    /// Where Compile writes.
    pub fn compiled_path(&self) -> PathBuf {
        self.path.join(format!("{}.VSC", self.name()))
    }

    /// The name that the text file with this extension has, or will get.
    pub fn text_file(&self, part: TextKind) -> String {
        self.text_files().swap_remove(part as usize)
    }

    /// `check` and Compile know a text file only by its extension. This gives it its name.
    pub fn name_files(&self, problems: &mut [Problem]) {
        for problem in problems {
            let part = TextKind::ALL.into_iter().find(|part| problem.file.strip_prefix('.') == Some(part.extension()));
            problem.file = part.map_or_else(|| problem.file.clone(), |part| self.text_file(part));
        }
    }
}

impl From<(Directory, Character, Refreshed)> for Opened {
    fn from((directory, character, report): (Directory, Character, Refreshed)) -> Self {
        Self { directory, character, report }
    }
}

impl<T: Stored> Folder<T> {
    /// Opens and refreshes, to go on working there.
    pub fn open_work(path: &Path) -> Result<(Self, T, Refreshed), Refusal> {
        if path.join(staging::COMMITTED).exists() {
            let _lock = Lock::take(path, Access::Write);
            // A read-only directory opens all the same, as a listing sees through the unfinished Save.
            let _ = staging::recover(path);
        }
        Self::read(path)
    }

    /// Opens and refreshes without changing anything.
    pub fn read(path: &Path) -> Result<(Self, T, Refreshed), Refusal> {
        let mut opened = Self::at(path, Access::Read)?.opened()?;
        opened.0.lock = None;
        Ok(opened)
    }

    /// Save As: writes the work into a folder that is new or empty. Its contents are found there from then on.
    pub fn create(path: &Path, work: &T) -> Result<Self, Refusal> {
        Self::create_with(path, work, |_| Ok(()))
    }

    /// `prepare` may put things in the folder, once that is known to be empty.
    pub(crate) fn create_with(
        path: &Path,
        work: &T,
        prepare: impl FnOnce(&Path) -> Result<(), Refusal>,
    ) -> Result<Self, Refusal> {
        Self::making(path, |mut folder| {
            let listing = Listing::of(&folder.path)?;
            if !listing.files.is_empty() || !listing.others.is_empty() {
                return Err(Problem::new(path.display(), "the folder is not empty", "give a new name").into());
            }
            prepare(&folder.path)?;
            folder.save(work, Overwrite::No)?;
            folder.lock = None;
            Ok(folder)
        })
    }

    /// For a command: opens the folder, making it if need be, edits the work and saves it, while other processes wait
    /// their turn. If `edit` refuses, nothing is changed.
    pub fn change<R>(
        path: &Path,
        edit: impl FnOnce(&Self, &mut T) -> Result<R, Refusal>,
    ) -> Result<(R, Saved), Refusal> {
        Self::making(path, |folder| {
            let (mut folder, mut work, _) = folder.recovered()?;
            let outcome = edit(&folder, &mut work)?;
            Ok((outcome, folder.save(&work, Overwrite::No)?))
        })
    }

    fn making<R, E: From<Refusal>>(path: &Path, work: impl FnOnce(Self) -> Result<R, E>) -> Result<R, E> {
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
        let whole = whole.map_err(|error| Problem::reading(path, &error))?;
        let lock = Some(Lock::take(&whole, access));
        if let Some(other) = Kind::of_folder(&whole).filter(|&kind| kind != T::KIND) {
            let (cause, remedy) = (format!("it holds a {other}, not a {}", T::KIND), "give another folder");
            return Err(Problem::new(path.display(), cause, remedy).into());
        }
        Ok(Self { lock, ..Self::unopened(whole) })
    }

    fn unopened(path: PathBuf) -> Self {
        Self {
            lock: None,
            id: FolderId::of(&path),
            former: Vec::new(),
            wording: None,
            reloaded: BTreeSet::new(),
            saved: T::blank(folder_name(&path)),
            path,
            texts: vec![None; T::KIND.extensions().len()],
            written: None,
            files: FxHashMap::default(),
            foreign: FxHashMap::default(),
            fingerprint: 0,
        }
    }

    fn opened(mut self) -> Result<(Self, T, Refreshed), Refusal> {
        let mut work = self.saved.clone();
        let report = Refreshed { reloaded: false, ..self.refresh(&mut work)? };
        self.reloaded.clear();
        Ok((self, work, report))
    }

    /// Call with the lock for writing.
    fn recovered(self) -> Result<(Self, T, Refreshed), Refusal> {
        staging::recover(&self.path)?;
        self.opened()
    }

    /// In full.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The folder's own name.
    pub fn name(&self) -> String {
        folder_name(&self.path)
    }

    /// The name that each text file has, or will get, in the order of [`Kind::extensions`].
    pub fn text_files(&self) -> Vec<String> {
        let name = |(known, extension): (&Option<TextFile>, _)| {
            known.as_ref().map_or_else(|| format!("{}.{extension}", self.stem()), |text| text.name.clone())
        };
        self.texts.iter().zip(T::KIND.extensions()).map(name).collect()
    }

    /// Text files keep their names when the folder gets another.
    fn stem(&self) -> String {
        let known = self.texts.iter().flatten().next().map(|text| names::split(&text.name).0.to_owned());
        known.unwrap_or_else(|| {
            Some(self.name()).filter(|it| names::is_plain(it)).unwrap_or(names::portable(&self.name()))
        })
    }

    /// The work as last opened or saved, with what Refresh has found since.
    pub fn saved(&self) -> &T {
        &self.saved
    }

    /// The text files that have been changed outside, and read again, since the directory was opened.
    pub fn reloaded_files(&self) -> Vec<String> {
        self.reloaded.iter().cloned().collect()
    }

    pub fn has_unsaved_edits(&self, work: &T) -> bool {
        *work != self.saved
    }

    /// Whether Refresh has anything to look at. It reads no file, so it can be asked every second.
    pub fn has_changed_on_disk(&self) -> bool {
        Listing::of(&self.path).map_or(0, |listing| listing.fingerprint()) != self.fingerprint
    }

    /// Names for new files that clash with none of the work's and no foreign one.
    pub fn free_names(&self, work: &T) -> FreeNames {
        let mut names = work.free_names();
        for name in self.foreign.keys() {
            names.reserve(name);
        }
        names
    }

    /// The saved work's files that are on disk.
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

    fn text_files_in(&self, listing: &Listing) -> Result<Vec<Option<String>>, Problem> {
        listing.text_files(T::KIND, &[&self.stem(), &self.name()])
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
