//! Finds the character among what the user gave: a .def, a folder or a zip.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use vscc_core::{Problem, names};

use crate::read::def::Def;
use crate::read::folder::{self, Folder, MAX_ARCHIVE_BYTES, MAX_TEXT_BYTES};
use crate::read::text;
use crate::report::Report;

/// Folders in folders that are searched for a character, as an archive often unpacks into one of its own.
const SEARCH_DEPTH: usize = 2;

type Unpacked = BTreeMap<String, Arc<[u8]>>;

/// The .def to convert, if `paths` is one .def, or a folder or a zip that holds a character. `None` if it is anything
/// else. A .def in a zip is named as in Ikemen GO: `kfm.zip/kfm/kfm.def`.
pub fn definition_among(paths: &[PathBuf]) -> Result<Option<PathBuf>, Problem> {
    let found: Vec<PathBuf> = paths.iter().flat_map(|path| definitions(path)).collect();
    match (found.as_slice(), paths) {
        ([], _) => Ok(None),
        ([only], [_]) => Ok(Some(only.clone())),
        ([_, ..], [given]) => {
            let names: Vec<_> = found.iter().filter_map(|path| Some(path.file_name()?.to_string_lossy())).collect();
            let remedy = if given.is_dir() { "give one of them" } else { "unpack it, and give one of them" };
            Err(Problem::new(given.display(), format_args!("it holds {}", names.join(", ")), remedy))
        }
        ([first, ..], _) => Err(Problem::new(first.display(), "this is a whole character", "import it on its own")),
    }
}

/// The folder that holds a .def, and its bytes.
pub fn open(def: &Path) -> Result<(Folder, Arc<[u8]>), Problem> {
    let Some(zip) = def.ancestors().skip(1).find(|path| is(path, "zip") && path.is_file()) else {
        let folder = std::fs::metadata(def).and_then(|_| Folder::holding(def));
        let folder = folder.map_err(|error| Problem::reading(def, &error))?;
        return Ok((
            folder,
            folder::read(def, MAX_TEXT_BYTES).map_err(|error| Problem::of(def.display(), error))?.into(),
        ));
    };
    let inside = def.strip_prefix(zip).unwrap_or(def).to_string_lossy().replace('\\', "/");
    let (start, name) = inside.split_at(inside.rfind('/').map_or(0, |slash| slash + 1));
    let own = unpack(zip)?.into_iter().filter_map(|(path, bytes)| Some((path.strip_prefix(start)?.to_owned(), bytes)));
    let folder = Folder::InMemory(own.collect());
    let bytes = folder.read(name, MAX_TEXT_BYTES).map_err(|error| Problem::of(def.display(), error))?;
    Ok((folder, bytes))
}

fn unpack(zip: &Path) -> Result<Unpacked, Problem> {
    let bytes = folder::read(zip, MAX_ARCHIVE_BYTES).map_err(|error| Problem::of(zip.display(), error))?;
    let entries = vscc_media::unzip(&bytes).map_err(|error| Problem::of(zip.display(), error))?;
    Ok(entries.into_iter().map(|entry| (entry.path, entry.bytes.into())).collect())
}

fn is(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

fn is_character(def: &[u8]) -> bool {
    let mut ignored = Report::default();
    Def::read(&text::sections("", &vscc_media::text(def), &mut ignored), &mut ignored).is_some()
}

fn definitions(path: &Path) -> Vec<PathBuf> {
    if path.is_dir() {
        search(path, SEARCH_DEPTH)
    } else if is(path, "zip") {
        // Whoever takes the zip for something else says what is wrong with it.
        let files = unpack(path).unwrap_or_default();
        let found = files.iter().filter(|(name, bytes)| is(name.as_ref(), "def") && is_character(bytes));
        let depth = found.clone().map(|(name, _)| name.matches('/').count()).min();
        engines_choice(found.filter(|(name, _)| Some(name.matches('/').count()) == depth).map(|(it, _)| path.join(it)))
    } else {
        Vec::from_iter(is(path, "def").then(|| path.to_owned()))
    }
}

fn search(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut entries: Vec<_> = entries.filter(|entry| !names::is_hidden(&entry.file_name().to_string_lossy())).collect();
    entries.sort_by_key(std::fs::DirEntry::file_name);
    match entries.as_slice() {
        [only] if depth > 0 && only.file_type().is_ok_and(|kind| kind.is_dir()) => search(&only.path(), depth - 1),
        _ => {
            let defs = entries.iter().map(std::fs::DirEntry::path).filter(|path| is(path, "def"));
            engines_choice(defs.filter(|path| folder::read(path, MAX_TEXT_BYTES).is_ok_and(|def| is_character(&def))))
        }
    }
}

/// Those that are named after their folder or zip, if any is.
fn engines_choice(defs: impl Iterator<Item = PathBuf>) -> Vec<PathBuf> {
    let is_named_so = |def: &PathBuf| {
        let folder =
            def.parent().map(|folder| vscc_project::disk::real_path(folder).unwrap_or_else(|_| folder.to_owned()));
        let name = folder.as_deref().and_then(|it| if is(it, "zip") { it.file_stem() } else { it.file_name() });
        def.file_stem().zip(name).is_some_and(|(own, name)| own.eq_ignore_ascii_case(name))
    };
    let (chosen, others): (Vec<_>, Vec<_>) = defs.partition(is_named_so);
    if chosen.is_empty() { others } else { chosen }
}
