//! Putting the files in the output folder: all or none, and never over anyone's work.
//!
//! A hidden receipt lists the digest of each file that was written. A file may be replaced only while it still matches.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use vscc_core::names::{digest, is_plain};
use vscc_core::{Problem, Refusal};
use vscc_project::{directory, disk};

use super::File;

pub const RECEIPT: &str = ".vscc-export";
const RECEIPT_HEADING: &str = "vscc export 1";

/// The folder's own name, also when the path ends in `.` or `..`.
pub fn name_of(folder: &Path) -> Result<String, Problem> {
    let named =
        folder.file_name().map(PathBuf::from).or_else(|| Some(disk::real_path(folder).ok()?.file_name()?.into()));
    let name = named.and_then(|name| name.into_os_string().into_string().ok());
    name.ok_or_else(|| Problem::new(folder.display(), "a character cannot be named after it", "choose another folder"))
}

pub fn write(folder: &Path, files: &[File]) -> Result<(), Refusal> {
    if directory::holds_character(folder) {
        let cause = "this is a character's own directory, where the files would be foreign";
        return Err(Problem::new(folder.display(), cause, "export to another folder").into());
    }
    let listed = files.iter().map(|file| format!("{:016x} {}\n", digest(&file.bytes), file.name));
    let receipt =
        File { name: RECEIPT.into(), bytes: format!("{RECEIPT_HEADING}\n{}", listed.collect::<String>()).into() };
    let outgoing = replaceable(folder, files)?;
    let made: Vec<&Path> = folder.ancestors().take_while(|above| fs::symlink_metadata(above).is_err()).collect();
    let swapped = swap(folder, &outgoing, &files.iter().chain([&receipt]).collect::<Vec<_>>());
    if swapped.is_err() {
        // Remove the folders that were just created. `remove_dir` leaves any that is not empty.
        made.into_iter().for_each(|made| _ = fs::remove_dir(made));
    }
    Ok(swapped.map_err(|error| Problem::writing(folder, &error))?)
}

/// The files in `folder` that an earlier export wrote and nobody has changed. Fails if any other file is in the way.
fn replaceable(folder: &Path, files: &[File]) -> Result<Vec<String>, Refusal> {
    let present = match fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>) {
        Ok(present) => present,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        Err(error) if error.kind() == io::ErrorKind::NotADirectory => {
            return Err(
                Problem::new(folder.display(), "this is not a folder", "export to a folder, or a new name").into()
            );
        }
        Err(error) => return Err(Problem::reading(folder, &error).into()),
    };
    let written = read_receipt(folder)?;
    let (mut outgoing, mut problems) = (Vec::new(), Vec::new());
    for entry in present {
        // The engines ignore letter case, and so do many disks.
        let Ok(name) = entry.file_name().into_string() else { continue };
        let wanted = files.iter().find(|file| file.name.to_lowercase() == name.to_lowercase());
        let recorded = written.get(&name.to_lowercase());
        if name == RECEIPT {
            outgoing.push(name);
        } else if wanted.is_some() || recorded.is_some() {
            let path = entry.path();
            let is_file = entry.file_type().is_ok_and(|kind| kind.is_file());
            let bytes =
                is_file.then(|| fs::read(&path)).transpose().map_err(|error| Problem::reading(&path, &error))?;
            let is_ours =
                |bytes: &Vec<u8>| recorded == Some(&digest(bytes)) || wanted.is_some_and(|it| it.bytes == *bytes);
            if bytes.as_ref().is_some_and(is_ours) {
                outgoing.push(name);
            } else if wanted.is_some() {
                let cause =
                    if recorded.is_some() { "it was edited after the last export" } else { "vscc did not write it" };
                problems.push(Problem::new(path.display(), cause, "move it away, or export to another folder"));
            }
        }
    }
    problems.sort_by(|a, b| a.file.cmp(&b.file));
    if problems.is_empty() { Ok(outgoing) } else { Err(Refusal::Problems(problems)) }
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
        let (digest, name) = line.split_once(' ').filter(|(_, name)| is_plain(name))?;
        Some((name.to_lowercase(), u64::from_str_radix(digest, 16).ok()?))
    };
    Ok(lines.filter_map(entry).collect())
}

/// Nothing is moved until every new file is on the disk, and a move that fails undoes those before it.
fn swap(folder: &Path, outgoing: &[String], incoming: &[&File]) -> io::Result<()> {
    disk::make_folder(folder)?;
    let scratch = tempfile::Builder::new().prefix(".exporting-").tempdir_in(folder)?;
    let (old, new) = (scratch.path().join("old"), scratch.path().join("new"));
    [&old, &new].into_iter().try_for_each(|inner| disk::make_folder(inner))?;
    let batch = disk::Batch::new(&new, incoming.len());
    incoming.iter().try_for_each(|file| batch.write(&file.name, &file.bytes).map(drop))?;
    batch.finish()?;

    let away = outgoing.iter().map(|name| (folder.join(name), old.join(name)));
    let moves: Vec<_> =
        away.chain(incoming.iter().map(|file| (new.join(&file.name), folder.join(&file.name)))).collect();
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
