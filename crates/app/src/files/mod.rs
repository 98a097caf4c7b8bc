//! Everything that the window does with files.

mod browser;
mod compile;
mod housekeeping;
pub mod import;
mod journal;
mod leaving;
mod opening;
mod options;
pub mod outside;
mod refresh;
mod saving;
pub mod settings;
mod slots;
mod working;

use std::cell::Cell;
use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};

pub use browser::{Accept, Browser};
pub(crate) use housekeeping::{look_outside, pass_time};
pub use journal::abandon as abandon_journal;
pub(crate) use leaving::close_requested;
pub use opening::{Start, begin, move_in};
pub use saving::save_then;
pub use settings::Settings;
pub(crate) use slots::delete_document;
use vscc_core::Character;
use vscc_core::names::FreeNames;
use vscc_project::directory::{Directory, Refreshed};
use vscc_widgets::{Chord, Key, Modifiers};
pub use working::with_progress;

use crate::commands::Command;

/// Where vscc keeps what is the user's but no character's.
#[derive(Clone, Debug)]
pub struct Home {
    pub settings: PathBuf,
    pub journals: PathBuf,
}

impl Home {
    /// The platform's usual folders.
    pub fn usual() -> Option<Self> {
        let folders = directories::ProjectDirs::from("", "", "vscc")?;
        let journals = folders.state_dir().unwrap_or(folders.data_local_dir()).join("journal");
        Some(Self { settings: folders.config_dir().to_owned(), journals })
    }

    pub fn inside(folder: &Path) -> Self {
        Self { settings: folder.to_owned(), journals: folder.join("journal") }
    }
}

/// By default there is no directory, and nothing is stored.
#[derive(Default)]
pub struct Files {
    pub settings: Settings,
    home: Option<Home>,
    /// The character's, once it has been opened or saved.
    directory: Option<Directory>,
    /// Of the last Refresh.
    report: Refreshed,
    /// Files that Refresh found and the user has not deleted. Undo may take their slots away, but not the files.
    adopted: BTreeSet<String>,
    journal: Option<journal::Journal>,
    chores: housekeeping::Chores,
    /// Alive while the close button's question is on the screen.
    closing: Weak<()>,
}

impl Files {
    pub fn directory(&self) -> Option<&Directory> {
        self.directory.as_ref()
    }

    pub fn folder(&self) -> Option<&Path> {
        self.directory().map(Directory::path)
    }

    /// Names for new files of the character.
    pub fn free_names(&self, character: &Character) -> FreeNames {
        self.directory().map_or_else(|| FreeNames::of(character), |directory| directory.free_names(character))
    }
}

/// Something for whichever of two answers is given.
fn either<T>(prize: T) -> [Rc<Cell<Option<T>>>; 2] {
    let shared = Rc::new(Cell::new(Some(prize)));
    [shared.clone(), shared]
}

/// The old file stays until the new one is whole.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = atomic_write_file::AtomicWriteFile::open(path)?;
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

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

const fn ctrl(letter: char) -> Chord {
    Chord::ctrl(Key::Char(letter))
}

pub const SAVE: Command = Command {
    caption: "Save",
    keys: &[Chord::plain(Key::F(2)), ctrl('s')],
    help: "Write the fighter to its folder.",
    run: |cx| save_then(cx, |_| {}),
};

pub const IMPORT: Command = Command {
    caption: "Import",
    keys: &[Chord::plain(Key::F(3))],
    help: "Bring in pictures, sounds and whole folders.",
    run: |cx| import::open(cx, None),
};

pub const IMPORT_FOR_FRAME: Command =
    Command { keys: &[], run: |cx| import::open(cx, Some(cx.draft.spot())), ..IMPORT };

pub const REFRESH: Command = Command {
    caption: "Refresh",
    keys: &[Chord::plain(Key::F(5))],
    help: "Look in the folder for new, missing and foreign files.",
    run: refresh::on_request,
};

pub const COMPILE: Command = Command {
    caption: "Compile",
    keys: &[Chord::plain(Key::F(9))],
    help: "Check the fighter and write its .VSC file.",
    run: compile::start,
};

pub const EXIT: Command = Command {
    caption: "Exit",
    keys: &[Chord::alt(Key::Char('x')), ctrl('q')],
    help: "Leave vscc. It asks about unsaved work.",
    run: leaving::exit,
};

pub const NEW: Command =
    Command { caption: "New", keys: &[ctrl('n')], help: "Start another fighter.", run: opening::new };

pub const OPEN: Command =
    Command { caption: "Open", keys: &[ctrl('o')], help: "Open a fighter's folder, or a .VSC.", run: opening::browse };

pub const RECENT: Command = Command {
    caption: "Open recent",
    keys: &[ctrl('r')],
    help: "The fighters that you had open last.",
    run: opening::recent,
};

pub const SAVE_AS: Command = Command {
    caption: "Save As",
    keys: &[Chord::new(Key::Char('s'), Modifiers::CTRL.union(Modifiers::LEFT_SHIFT))],
    help: "Write the fighter to a new folder, and go on there.",
    run: |cx| saving::save_as(cx, Box::new(|(), _| {})),
};

pub const SLOTS: Command = Command {
    caption: "Files",
    keys: &[Chord::plain(Key::F(4))],
    help: "Every picture, sound and note: missing, unused and foreign ones too.",
    run: |cx| cx.open(slots::Slots::default()),
};

pub const OPTIONS: Command = Command {
    caption: "Options",
    keys: &[],
    help: "Autosave, the screen mode and outside editors.",
    run: |cx| cx.open(options::Options),
};
