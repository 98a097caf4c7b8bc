//! What a folder holds, as the browser lists it, and paths as people type them.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use vscc_core::names;
use vscc_desktop::file_url;
use vscc_media::Kind;

/// Files with unfamiliar extensions are opened to see what they are, but not so many as to stall a huge folder.
const MOST_FILES_SNIFFED: usize = 2000;

/// The files that a browser lists.
#[derive(Clone, Debug, Default)]
pub struct Accept {
    kinds: Vec<Kind>,
    extensions: Vec<String>,
    for_new_files: String,
}

impl Accept {
    /// Known by their extension or, failing that, their content.
    pub fn kinds(kinds: impl IntoIterator<Item = Kind>) -> Self {
        Self { kinds: kinds.into_iter().collect(), ..Self::default() }
    }

    /// Without the dot, in any letter case.
    pub fn extensions<'a>(extensions: impl IntoIterator<Item = &'a str>) -> Self {
        Self::default().and(extensions)
    }

    pub fn and<'a>(mut self, extensions: impl IntoIterator<Item = &'a str>) -> Self {
        self.extensions.extend(extensions.into_iter().map(str::to_lowercase));
        self
    }

    /// Makes an accepted extension the one for new files.
    pub(super) fn preferring(self, extension: &str) -> Self {
        Self { for_new_files: extension.to_owned(), ..self }
    }

    /// The path, with the preferred extension added unless it has an accepted one.
    pub(super) fn with_extension(&self, path: PathBuf) -> PathBuf {
        if self.sort_of(&path, &mut 0).is_some() { path } else { path.with_added_extension(&self.for_new_files) }
    }

    pub(crate) fn takes(&self, file: &Path) -> bool {
        self.sort_of(file, &mut 1).is_some()
    }

    /// What to list a file as, if at all. `sniffs_left` counts down.
    fn sort_of(&self, path: &Path, sniffs_left: &mut usize) -> Option<FileType> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let claimed = Kind::of_extension(&extension);
        if self.extensions.contains(&extension) {
            return Some(claimed.map_or(FileType::Other, FileType::Media));
        }
        let wanted = |kind: &Kind| self.kinds.contains(kind);
        let sniffed = || {
            *sniffs_left = sniffs_left.checked_sub(1).filter(|_| !self.kinds.is_empty())?;
            let mut start = Vec::new();
            File::open(path).ok()?.take(Kind::SNIFF_BYTES as u64).read_to_end(&mut start).ok()?;
            Kind::of(&start).filter(wanted)
        };
        claimed.filter(wanted).or_else(sniffed).map(FileType::Media)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileType {
    Folder,
    /// The folder of a fighter, a stage or a game.
    Work(vscc_project::Kind),
    Media(Kind),
    Other,
}

impl FileType {
    pub fn is_folder(self) -> bool {
        matches!(self, Self::Folder | Self::Work(_))
    }
}

#[derive(Clone, Debug)]
pub struct ListedFile {
    pub name: String,
    pub path: PathBuf,
    pub file_type: FileType,
    pub bytes: u64,
}

#[derive(Debug, Default)]
pub struct Listing {
    /// Folders first, then in the order that people count: `walk2` before `walk10`.
    pub entries: Vec<ListedFile>,
    /// Files that are not of an accepted type.
    pub passed_over: usize,
}

impl Listing {
    pub fn of(folder: &Path, accept: &Accept) -> io::Result<Self> {
        let (mut listing, mut sniffs_left) = (Self::default(), MOST_FILES_SNIFFED);
        for found in fs::read_dir(folder)?.flatten() {
            let (name, path) = (found.file_name().to_string_lossy().into_owned(), found.path());
            let Some(facts) = fs::metadata(&path).ok().filter(|_| !is_hidden(&found)) else { continue };
            let file_type = match facts.is_dir() {
                true => Some(FileType::Folder),
                false => facts.is_file().then(|| accept.sort_of(&path, &mut sniffs_left)).flatten(),
            };
            match file_type {
                Some(file_type) => listing.entries.push(ListedFile { name, path, file_type, bytes: facts.len() }),
                None => listing.passed_over += 1,
            }
        }
        listing.entries.sort_by(|one, other| {
            let folders_first = other.file_type.is_folder().cmp(&one.file_type.is_folder());
            folders_first.then_with(|| names::natural_order(&one.name, &other.name))
        });
        Ok(listing)
    }

    /// Looks inside each folder, so it is done only when such folders are what is being looked for.
    pub fn mark_work(&mut self) {
        for entry in self.entries.iter_mut().take(MOST_FILES_SNIFFED) {
            if entry.file_type == FileType::Folder
                && let Some(kind) = vscc_project::Kind::of_folder(&entry.path)
            {
                entry.file_type = FileType::Work(kind);
            }
        }
    }
}

/// Windows hides by an attribute, as it does `AppData` and `System Volume Information`.
fn is_hidden(entry: &fs::DirEntry) -> bool {
    #[cfg(windows)]
    {
        use std::os::windows::fs::MetadataExt;
        const HIDDEN: u32 = 2;
        if entry.metadata().is_ok_and(|facts| facts.file_attributes() & HIDDEN != 0) {
            return true;
        }
    }
    names::is_hidden(&entry.file_name().to_string_lossy())
}

/// A path typed or pasted in `folder`. It may be quoted, start with `~` or `file://`, or climb with `..`.
pub fn resolve(typed: &str, folder: &Path) -> PathBuf {
    let typed = typed.trim();
    let unquoted = ['"', '\''].into_iter().find_map(|quote| typed.strip_prefix(quote)?.strip_suffix(quote));
    let typed = unquoted.unwrap_or(typed);
    let typed = file_url::to_path(typed).unwrap_or_else(|| typed.into());
    let path = match (typed.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => folder.join(&typed),
    };
    let mut resolved = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => _ = resolved.pop(),
            // `D:` alone means the top of that drive.
            Component::Prefix(_) => resolved.extend([part, Component::RootDir]),
            _ => resolved.push(part),
        }
    }
    resolved
}

/// As in `12 KB`.
pub fn size_text(bytes: u64) -> String {
    match bytes {
        ..1000 => format!("{bytes} B"),
        1000..1_000_000 => format!("{} KB", bytes / 1000),
        _ => format!("{} MB", bytes / 1_000_000),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(windows)]
    #[test]
    fn a_windows_path_is_understood_however_it_was_pasted() {
        let resolved = |typed| resolve(typed, Path::new(r"C:\art")).display().to_string();
        for typed in ["kick 1.png", r#""C:\art\kick 1.png""#, "c/../kick 1.png", "file:///C:/art/kick%201.png"] {
            assert_eq!(resolved(typed), r"C:\art\kick 1.png");
        }
        assert_eq!(["D:", r"D:\", r"\\nas\art\ken"].map(resolved), [r"D:\", r"D:\", r"\\nas\art\ken"]);
    }

    #[cfg(unix)]
    #[test]
    fn a_path_is_understood_however_it_was_pasted() {
        for typed in [
            "kick 1.png",
            " ./kick 1.png ",
            "\"/art/ken/kick 1.png\"",
            "'../ken/kick 1.png'",
            "file:///art/ken/kick 1.png",
            "file:///art/ken/kick%201.png",
        ] {
            assert_eq!(resolve(typed, Path::new("/art/ken")), Path::new("/art/ken/kick 1.png"), "{typed}");
        }
        assert_eq!(resolve("~/art", Path::new("/")), std::env::home_dir().unwrap().join("art"));
    }
}
