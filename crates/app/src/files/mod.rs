//! Where the open work, the settings and the journal are kept. The screens that open and save build on this.

pub(crate) mod clipboard;
pub(crate) mod journal;
pub(crate) mod outputs;
pub mod settings;
mod storage;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::rc::Weak;

use vscc_core::Character;
use vscc_core::names::FreeNames;
use vscc_game::Stage;
use vscc_project::{Directory, GamePlan, Kind, disk};

pub use settings::Settings;
pub(crate) use storage::Storage;

/// The folders for the user's settings, journals and clipboard, and the receipts of outputs.
#[derive(Clone, Debug)]
pub struct Home {
    pub settings: PathBuf,
    pub journals: PathBuf,
    pub clipboard: PathBuf,
    pub receipts: PathBuf,
}

impl Home {
    /// The platform's usual folders.
    pub fn usual() -> Option<Self> {
        let folders = directories::ProjectDirs::from("", "", "vscc")?;
        let state = folders.state_dir().unwrap_or(folders.data_local_dir());
        Some(Self { settings: folders.config_dir().to_owned(), ..Self::inside(state) })
    }

    pub(crate) fn journals_of(&self, kind: Kind) -> PathBuf {
        if kind == Kind::Fighter { self.journals.clone() } else { self.journals.join(kind.to_string()) }
    }

    pub fn inside(folder: &Path) -> Self {
        let [journals, clipboard, receipts] = ["journal", "clipboard", "receipts"].map(|name| folder.join(name));
        Self { settings: folder.to_owned(), journals, clipboard, receipts }
    }
}

/// By default there is no directory, and nothing is stored.
#[derive(Default)]
pub struct Files {
    pub settings: Settings,
    pub(crate) home: Option<Home>,
    pub(crate) fighter: Storage<Character>,
    pub(crate) stage: Storage<Stage>,
    pub(crate) game: Storage<GamePlan>,
    pub(crate) copied: Option<clipboard::Copied>,
    pub(crate) has_warned_of_journal: bool,
    /// Alive while the close button's question is on the screen.
    pub(crate) closing: Weak<()>,
}

impl Files {
    pub fn directory(&self) -> Option<&Directory> {
        self.fighter.folder.as_ref()
    }

    pub fn folder(&self) -> Option<&Path> {
        self.directory().map(Directory::path)
    }

    /// Names for new files of the character.
    pub fn free_names(&self, character: &Character) -> FreeNames {
        self.directory().map_or_else(|| FreeNames::of(character), |directory| directory.free_names(character))
    }
}

/// The file that a link leads to, so that writing leaves the link in place.
fn through_link(path: &Path) -> PathBuf {
    path.is_symlink().then(|| disk::real_path(path).ok()).flatten().unwrap_or_else(|| path.to_owned())
}

/// The old file stays until the new one is whole.
fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = disk::AtomicWriteFile::open(through_link(path))?;
    file.write_all(bytes)?;
    file.commit()
}

/// A palette or a font. Neither comes near the limit, so a film named by mistake is refused unread.
pub(crate) fn read_small(path: &Path) -> Result<Vec<u8>, vscc_core::Problem> {
    const LIMIT: u64 = 16 << 20;
    let unreadable = |error| vscc_core::Problem::reading(path, &error);
    if std::fs::metadata(path).map_err(unreadable)?.len() > LIMIT {
        return Err(vscc_core::Problem::new(path.display(), "the file is past the limit of 16 MiB", "check its name"));
    }
    std::fs::read(path).map_err(unreadable)
}

pub(crate) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
