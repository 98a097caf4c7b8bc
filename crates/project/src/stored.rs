//! The kinds of work that are kept as a folder, and what each must tell the machinery that they share.

use std::fmt::{self, Debug, Display};
use std::fs;
use std::path::Path;

use vscc_core::limits::LimitReached;
use vscc_core::names::{self, FreeNames, TextKind};
use vscc_core::vsc::wire::{Fault, Reader};
use vscc_core::{Contents, Problem};

use crate::directory::{COMMITTED, Listing};
use crate::journal::Journal;
use crate::text::Text;
use crate::{Folder, Refreshed};

/// A folder with the text files of several is the first of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Fighter,
    Stage,
    Game,
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::Fighter, Self::Stage, Self::Game];

    /// Of its text files.
    pub const fn extensions(self) -> &'static [&'static str] {
        const FIGHTER: [&str; 4] = {
            let [a, b, c, d] = TextKind::ALL;
            [a.extension(), b.extension(), c.extension(), d.extension()]
        };
        match self {
            Self::Fighter => &FIGHTER,
            Self::Stage => &["STG"],
            Self::Game => &["GAM"],
        }
    }

    /// Which of its text files has this name.
    pub(crate) fn part_of(self, name: &str) -> Option<usize> {
        self.extensions().iter().position(|extension| names::has_extension(name, extension))
    }

    pub fn of_text_file(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.part_of(name).is_some())
    }

    /// By its text files, even if a Save was cut short before they were in place.
    pub fn of_folder(path: &Path) -> Option<Self> {
        let entries = [path.to_owned(), path.join(COMMITTED)].into_iter().flat_map(fs::read_dir).flatten().flatten();
        let names = entries.map(|entry| entry.file_name().to_string_lossy().into_owned());
        names.filter(|name| !names::is_hidden(name)).filter_map(|name| Self::of_text_file(&name)).min()
    }

    /// What a path stands for, and where that is. A text file stands for its folder, and a .VSC is a fighter.
    pub fn of_path(path: &Path) -> Option<(Self, &Path)> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        match Self::of_text_file(&name) {
            _ if path.is_dir() => Some((Self::of_folder(path)?, path)),
            Some(kind) => Some((kind, path.parent().filter(|it| *it != Path::new("")).unwrap_or(Path::new(".")))),
            None => names::has_extension(&name, "vsc").then_some((Self::Fighter, path)),
        }
    }
}

impl Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["fighter", "stage", "game"][*self as usize])
    }
}

/// Work that a [`Folder`] can hold: text files, and the files that they name.
pub trait Stored: Clone + PartialEq + Debug + Send + Sync + 'static {
    const KIND: Kind;

    /// What a folder with no text files holds.
    fn blank(name: String) -> Self;

    fn name(&self) -> &str;

    fn files(&self) -> impl Iterator<Item = (&str, &Contents)>;

    fn edit_files(&mut self, edit: impl FnMut(&mut String, &mut Contents));

    fn missing_files(&self) -> Vec<Problem>;

    /// As its text files will spell it.
    fn tidied(&self) -> Result<Self, LimitReached> {
        Ok(self.clone())
    }

    /// What the texts spell, and then what they mean in place of this. They are in the order of [`Kind::extensions`].
    fn read(
        &self,
        texts: &[Text],
        folder: &Path,
        contents_of: impl FnMut(&str) -> Contents + Send,
    ) -> Result<(Self, Self), Vec<Problem>>;

    /// One of its text files. `old` is the file as it is, to be changed little, with what it holds if that is known.
    fn text(&self, part: usize, folder: &Path, old: Option<(&str, Option<&Self>)>) -> String;

    /// In words, for the list of versions.
    fn changes_since(&self, old: &Self) -> String;

    /// Takes in the files in its folder that it does not name, or passes them over.
    fn adopt(&mut self, folder: &mut Folder<Self>, listing: &Listing, names: Vec<String>, report: &mut Refreshed);

    fn put_in_journal(&self, journal: &mut Journal, out: &mut Vec<u8>);

    /// `contents_of` is given a file's name, and what [`Journal::digest_of`] gave for it.
    fn from_journal(
        reader: &mut Reader,
        version: u32,
        contents_of: impl FnMut(&str, Option<u64>) -> Contents,
    ) -> Result<Self, Fault>;

    /// Names that clash with none of its own files.
    fn free_names(&self) -> FreeNames {
        let mut names = FreeNames::default();
        self.files().for_each(|(name, _)| _ = names.reserve(name));
        names
    }

    /// A copy that can be saved in another folder, while this one still finds its files where they are.
    fn detached(&self) -> Self {
        let (mut copy, mut made) = (self.clone(), rustc_hash::FxHashMap::default());
        copy.edit_files(|name, contents| {
            *contents = made.entry(name.clone()).or_insert_with(|| Contents::at(contents.place())).clone();
        });
        copy
    }
}
