//! Putting the files in the output folder: all or none, and never over anyone's work.
//!
//! A hidden receipt lists the digest of each file that was written. A file may be replaced only while it still matches.
//! One that is just as its author wrote it may be too, and is then moved to a hidden folder.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use vscc_core::names::digest;
use vscc_core::{Problem, Refusal};
use vscc_project::{Kind, disk};

use super::File;
use crate::original::is_inside;

pub const RECEIPT: &str = ".vscc-export";
const RECEIPT_HEADING: &str = "vscc export 1";
const REPLACED: &str = ".vscc-replaced";

/// The folder's own name, also when the path ends in `.` or `..`.
pub fn name_of(folder: &Path) -> Result<String, Problem> {
    let named =
        folder.file_name().map(PathBuf::from).or_else(|| Some(disk::real_path(folder).ok()?.file_name()?.into()));
    let name = named.and_then(|name| name.into_os_string().into_string().ok());
    name.ok_or_else(|| Problem::new(folder.display(), "a character cannot be named after it", "choose another folder"))
}

/// `authors` are the digests of the author's files. Returns the folder that has those of them that were replaced.
pub fn write(folder: &Path, files: &[File], authors: &BTreeMap<String, u64>) -> Result<Option<PathBuf>, Refusal> {
    if Kind::of_folder(folder).is_some() {
        let cause = "this is a fighter's, stage's or game's own directory, where the files would be foreign";
        return Err(Problem::new(folder.display(), cause, "export to another folder").into());
    }
    if let Some(File { name, .. }) = files.iter().find(|file| !is_inside(&file.name)) {
        return Err(Problem::new(name, "it would lie outside the folder", "convert the character again").into());
    }
    let found = Found::in_folder(folder, files, authors)?;
    let listed = files.iter().filter(|file| !found.untouched.contains(&file.name));
    let lines = listed.clone().map(|file| format!("{:016x} {}\n", digest(&file.bytes), file.name));
    let receipt =
        File { name: RECEIPT.into(), bytes: format!("{RECEIPT_HEADING}\n{}", lines.collect::<String>()).into() };
    let mut numbered = (1..).map(|number: u32| folder.join(REPLACED).join(number.to_string()));
    let kept = numbered.find(|path| fs::symlink_metadata(path).is_err()).unwrap_or_default();
    let made: Vec<&Path> = folder.ancestors().take_while(|above| fs::symlink_metadata(above).is_err()).collect();
    let swapped = swap(folder, &found, &kept, &listed.chain([&receipt]).collect::<Vec<_>>());
    if swapped.is_err() {
        // Remove the folders that were just created. `remove_dir` leaves any that is not empty.
        made.into_iter().for_each(|made| _ = fs::remove_dir(made));
    }
    swapped.map_err(|error| Problem::writing(folder, &error))?;
    Ok((!found.authors.is_empty()).then_some(kept))
}

/// What is in the folder already, by its paths from there.
#[derive(Default)]
struct Found {
    /// An earlier export wrote these, and nobody has changed them.
    outgoing: Vec<String>,
    /// The author's files that are to be replaced, and those that stay.
    authors: Vec<String>,
    untouched: BTreeSet<String>,
}

impl Found {
    /// Fails if any other file is in the way.
    fn in_folder(folder: &Path, files: &[File], authors: &BTreeMap<String, u64>) -> Result<Self, Refusal> {
        let mut found = Self::default();
        match fs::read_dir(folder) {
            Ok(_) => {}
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(found),
            Err(error) if error.kind() == io::ErrorKind::NotADirectory => {
                let remedy = "export to a folder, or a new name";
                return Err(Problem::new(folder.display(), "this is not a folder", remedy).into());
            }
            Err(error) => return Err(Problem::reading(folder, &error).into()),
        }
        // The engines ignore letter case, and so do many disks.
        let wanted: BTreeMap<String, &File> = files.iter().map(|file| (file.name.to_lowercase(), file)).collect();
        let (written, mut pending, mut problems) = (read_receipt(folder)?, vec![String::new()], Vec::new());
        let inner = |path: &String| path.match_indices('/').map(|(end, _)| path[..end].to_owned()).collect::<Vec<_>>();
        let folders: BTreeSet<String> = wanted.keys().chain(written.keys()).flat_map(inner).collect();
        while let Some(start) = pending.pop() {
            let entries = fs::read_dir(folder.join(&start)).and_then(Iterator::collect::<io::Result<Vec<_>>>);
            for entry in entries.map_err(|error| Problem::reading(&folder.join(&start), &error))? {
                let Ok(name) = entry.file_name().into_string().map(|name| start.clone() + &name) else { continue };
                let (key, path, kind) = (name.to_lowercase(), entry.path(), entry.file_type().ok());
                let (wanted, recorded) = (wanted.get(&key), written.get(&key));
                let in_the_way =
                    |cause| Problem::new(path.display(), cause, "move it away, or export to another folder");
                if name == RECEIPT {
                    found.outgoing.push(name);
                } else if folders.contains(&key) && kind.is_some_and(|kind| kind.is_dir()) {
                    pending.push(name + "/");
                } else if folders.contains(&key) || key == REPLACED && !kind.is_some_and(|kind| kind.is_dir()) {
                    problems.push(in_the_way("it is not a folder"));
                } else if wanted.is_some() || recorded.is_some() {
                    let bytes = kind.is_some_and(|kind| kind.is_file()).then(|| fs::read(&path)).transpose();
                    let bytes = bytes.map_err(|error| Problem::reading(&path, &error))?;
                    let has = |known: Option<&u64>| known.is_some() && known.copied() == bytes.as_deref().map(digest);
                    let is_alike = wanted.is_some_and(|wanted| Some(&wanted.bytes) == bytes.as_ref());
                    match wanted {
                        _ if has(recorded) => found.outgoing.push(name),
                        Some(wanted) if is_alike && authors.contains_key(&key) => {
                            _ = found.untouched.insert(wanted.name.clone())
                        }
                        Some(_) if is_alike => found.outgoing.push(name),
                        Some(_) if has(authors.get(&key)) => found.authors.push(name),
                        Some(_) if recorded.is_some() => {
                            problems.push(in_the_way("it was edited after the last export"))
                        }
                        Some(_) if authors.contains_key(&key) => {
                            problems.push(in_the_way("it is not the file that was converted"))
                        }
                        Some(_) => problems.push(in_the_way("vscc did not write it")),
                        None => {}
                    }
                }
            }
        }
        problems.sort_by(|a, b| a.file.cmp(&b.file));
        if problems.is_empty() { Ok(found) } else { Err(Refusal::Problems(problems)) }
    }
}

/// Digests by lower-case name.
fn read_receipt(folder: &Path) -> Result<BTreeMap<String, u64>, Problem> {
    let path = folder.join(RECEIPT);
    let text = match fs::read(&path) {
        Ok(bytes) => vscc_media::text(&bytes),
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(BTreeMap::new()),
        Err(error) => return Err(Problem::reading(&path, &error)),
    };
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    if lines.next() != Some(RECEIPT_HEADING) {
        let cause = "this version of vscc cannot read its list of exported files";
        return Err(Problem::new(path.display(), cause, "delete it, or export to another folder"));
    }
    let entry = |line: &str| {
        let (digest, name) = line.split_once(' ').filter(|(_, name)| is_inside(name))?;
        Some((name.to_lowercase(), u64::from_str_radix(digest, 16).ok()?))
    };
    Ok(lines.filter_map(entry).collect())
}

/// Nothing is moved until every new file is on the disk, and a move that fails undoes those before it.
fn swap(folder: &Path, found: &Found, kept: &Path, incoming: &[&File]) -> io::Result<()> {
    disk::make_folder(folder)?;
    let scratch = tempfile::Builder::new().prefix(".exporting-").tempdir_in(folder)?;
    let (old, new) = (scratch.path().join("old"), scratch.path().join("new"));
    [&old, &new].into_iter().try_for_each(|inner| disk::make_folder(inner))?;
    let batch = disk::Batch::new(&new, incoming.len());
    // Each is flushed, and the disk can take several flushes at once.
    let write = |(place, file): (usize, &&File)| batch.write(&place.to_string(), &file.bytes).map(drop);
    incoming.par_iter().enumerate().try_for_each(write)?;
    batch.finish()?;

    let away = found.outgoing.iter().enumerate().map(|(place, name)| (folder.join(name), old.join(place.to_string())));
    let aside = found.authors.iter().map(|name| (folder.join(name), kept.join(name)));
    let here = incoming.iter().enumerate().map(|(place, file)| (new.join(place.to_string()), folder.join(&file.name)));
    let moves: Vec<_> = away.chain(aside).chain(here).collect();
    moves.iter().filter_map(|(_, to)| to.parent()).filter(|inner| !inner.exists()).try_for_each(disk::make_folder)?;
    rename_all(&moves)
}

fn rename_all(moves: &[(PathBuf, PathBuf)]) -> io::Result<()> {
    for (done, (from, to)) in moves.iter().enumerate() {
        if let Err(error) = disk::rename(from, to) {
            moves[..done].iter().rev().for_each(|(from, to)| _ = disk::rename(to, from));
            return Err(error);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_that_fails_undoes_the_others() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name: &str| folder.path().join(name);
        fs::write(at("kept"), "old").unwrap();
        fs::write(at("staged"), "new").unwrap();
        let moves = [("kept", "away"), ("staged", "kept"), ("missing", "other")].map(|(from, to)| (at(from), at(to)));
        assert!(rename_all(&moves).is_err());
        assert_eq!(fs::read_to_string(at("kept")).unwrap(), "old");
        assert!(!at("away").exists());
    }
}
