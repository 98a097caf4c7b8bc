//! The unsaved state of a fighter, a stage or a game, kept in a folder of its own so that it outlives a crash.
//!
//! The file `state` holds the model. Contents that the work's folder does not hold are files beside it, named
//! by their digests and written only once.

#![expect(clippy::mutable_key_type, reason = "contents hash by identity, which never changes")]

mod v1;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use vscc_core::vsc::wire::{Fault, Reader, Wire};
use vscc_core::*;

use crate::disk::{self, AtomicWriteFile, Batch};
use crate::text::VERSION;
use crate::{Folder, Stored};

const STATE: &str = "state";
const MAGIC: [u8; 4] = *b"VSJ\x1a";

/// What a journal needs to know of a directory. It can go to another thread.
#[derive(Clone, Debug, Default)]
pub struct Basis {
    text_digest: u64,
    files: Vec<(String, Contents)>,
}

impl<T: Stored> Folder<T> {
    pub fn basis(&self) -> Basis {
        let files = self.known_files().map(|(name, contents)| (name.to_owned(), contents.clone())).collect();
        Basis { text_digest: self.text_digest(), files }
    }
}

#[derive(Debug)]
pub struct Journal {
    folder: PathBuf,
    /// The digests of the contents that are in the folder.
    kept: FxHashMap<Contents, u64>,
    /// Each move as last written, so that only edited ones are encoded again.
    moves: FxHashMap<MoveId, (Arc<Move>, Vec<u8>)>,
}

#[derive(Debug)]
pub struct Recovered<T = Character> {
    pub work: T,
    /// The directory has changed since the journal was written, and saving this would undo that. Tell the user.
    pub is_behind: bool,
    files_then: FxHashSet<String>,
}

impl<T: Stored> Recovered<T> {
    /// Call when the user takes the work back, and then Refresh: files that came since are then new, and not deleted.
    pub fn accept(self, directory: Option<&mut Folder<T>>) -> T {
        if let Some(directory) = directory {
            let used: FxHashSet<&str> = self.work.files().map(|(name, _)| name).collect();
            directory.forget_files_unless(|name| self.files_then.contains(name) || used.contains(name));
        }
        self.work
    }
}

impl Journal {
    /// Nothing is written yet. The folder is the journal's alone.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), kept: FxHashMap::default(), moves: FxHashMap::default() }
    }

    /// Replaces the journal, all or nothing. `basis` is `Directory::basis`, or the default if there is no directory.
    pub fn write(&mut self, work: &impl Stored, basis: &Basis) -> Result<(), Problem> {
        self.try_write(work, basis).map_err(|error| Problem::writing(&self.folder, &error))
    }

    fn try_write(&mut self, work: &impl Stored, basis: &Basis) -> io::Result<()> {
        disk::make_folder(&self.folder)?;
        let saved: FxHashMap<&str, &Contents> =
            basis.files.iter().map(|(name, contents)| (&**name, contents)).collect();
        let held = work.files().filter(|(name, contents)| saved.get(name) != Some(contents));
        let held: FxHashSet<&Contents> = held.map(|(_, contents)| contents).collect();
        let before = self.kept.len();
        self.kept.retain(|contents, _| held.contains(contents));
        let has_dropped = self.kept.len() < before;
        let new: Vec<&Contents> = held.into_iter().filter(|contents| !self.kept.contains_key(contents)).collect();
        let added = self.keep(&new)?;
        self.kept.extend(added);

        let mut state = Vec::new();
        basis.text_digest.put(&mut state);
        basis.files.iter().map(|(name, _)| name.clone()).collect::<Vec<_>>().put(&mut state);
        work.put_in_journal(self, &mut state);
        let mut file = AtomicWriteFile::open(self.folder.join(STATE))?;
        file.write_all(&[&MAGIC[..], &VERSION.to_le_bytes(), &crc32fast::hash(&state).to_le_bytes()].concat())?;
        file.write_all(&state)?;
        file.commit()?;
        if has_dropped { self.sweep() } else { Ok(()) }
    }

    /// What names the file in which these contents are kept, unless the work's own folder has them.
    pub(crate) fn digest_of(&self, contents: &Contents) -> Option<u64> {
        self.kept.get(contents).copied()
    }

    pub(crate) fn put_character(&mut self, character: &Character, out: &mut Vec<u8>) {
        let is_stale = |id: &MoveId| self.moves.get(id).map(|(known, _)| known) != character.moves.shared(*id);
        let stale: Vec<MoveId> = character.moves.iter().map(|(id, _)| id).filter(is_stale).collect();
        self.moves.par_extend(stale.into_par_iter().filter_map(|id| {
            let (found, mut bytes) = (character.moves.shared(id)?, Vec::new());
            id.put(&mut bytes);
            found.put(&mut bytes);
            found.trigger.put(&mut bytes);
            found.frames.put(&mut bytes);
            Some((id, (found.clone(), bytes)))
        }));
        character.put(out);
        character.moves.len().put(out);
        out.extend(character.moves.iter().filter_map(|(id, _)| self.moves.get(&id)).flat_map(|(_, bytes)| bytes));
        let digest = |contents| self.digest_of(contents);
        character.pictures.count().put(out);
        for (id, picture) in character.pictures.iter() {
            (id.0, digest(&picture.contents)).put(out);
            picture.put(out);
        }
        character.sounds.count().put(out);
        for (id, sound) in character.sounds.iter() {
            (id.0, digest(&sound.contents)).put(out);
            sound.put(out);
        }
        character.documents.iter().map(|it| (it.file.clone(), digest(&it.contents))).collect::<Vec<_>>().put(out);
    }

    fn keep(&self, new: &[&Contents]) -> io::Result<Vec<(Contents, u64)>> {
        let (batch, mut added) = (Batch::new(&self.folder, new.len()), Vec::new());
        for (contents, bytes) in new.iter().filter_map(|&contents| Some((contents, contents.bytes().ok()?))) {
            let digest = names::digest(&bytes);
            let path = self.folder.join(blob_name(digest));
            if !fs::metadata(&path).is_ok_and(|found| found.len() == bytes.len() as u64) {
                disk::remove(&path)?;
                batch.write(&blob_name(digest), &bytes)?;
            }
            added.push((contents.clone(), digest));
        }
        if !added.is_empty() {
            batch.finish()?;
        }
        Ok(added)
    }

    fn sweep(&self) -> io::Result<()> {
        let wanted: FxHashSet<String> = self.kept.values().map(|&digest| blob_name(digest)).collect();
        for entry in fs::read_dir(&self.folder)? {
            let path = entry?.path();
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if names::has_extension(&name, "held") && !wanted.contains(&*name) {
                disk::remove(&path)?;
            }
        }
        Ok(())
    }

    /// Call when the work is saved or given up.
    pub fn discard(&mut self) {
        self.kept.clear();
        let _ = disk::remove(&self.folder.join(STATE)).and_then(|()| self.sweep());
        let _ = fs::remove_dir(&self.folder);
    }

    /// The work that an earlier process left, if any. `basis` is that of the directory as just opened.
    pub fn read<T: Stored>(&self, basis: &Basis) -> Result<Option<Recovered<T>>, Problem> {
        let path = self.folder.join(STATE);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            result => result.map_err(|error| Problem::reading(&path, &error))?,
        };
        let damaged = |fault| {
            Problem::new(path.display(), format_args!("the unsaved work cannot be read ({fault})"), "discard it")
        };
        let mut recovered = recover::<T>(&bytes, &self.folder, basis).map_err(damaged)?;
        let modified = |path: &Path| fs::metadata(path).and_then(|found| found.modified()).ok();
        let (written, used) = (modified(&path), FxHashMap::from_iter(recovered.work.files()));
        let is_replaced = |(name, contents): &&(String, Contents)| {
            used.get(name.as_str()).map_or(recovered.files_then.contains(name), |&used| used != contents)
        };
        let mut replaced = basis.files.iter().filter(is_replaced).filter_map(|(_, contents)| contents.path());
        recovered.is_behind |= replaced.any(|file| modified(&file) > written);
        Ok(Some(recovered))
    }
}

fn blob_name(digest: u64) -> String {
    format!("{digest:016x}.held")
}

fn recover<T: Stored>(bytes: &[u8], folder: &Path, basis: &Basis) -> Result<Recovered<T>, Fault> {
    let mut reader = Reader::new(bytes);
    let (true, version @ 1..=VERSION) = (reader.take(MAGIC.len())? == MAGIC, reader.get()?) else {
        return Err("another version of vscc wrote it");
    };
    reader.version = version.min(vsc::VERSION);
    if reader.get::<u32>()? != crc32fast::hash(&bytes[reader.position()..]) {
        return Err("its checksum is wrong");
    }
    let is_behind = reader.get::<u64>()? != basis.text_digest;
    let files_then = reader.get::<Vec<String>>()?.into_iter().collect();
    let mut found: FxHashMap<(String, Option<u64>), Contents> =
        basis.files.iter().map(|(name, contents)| ((name.clone(), None), contents.clone())).collect();
    let contents_of = |file: &str, digest: Option<u64>| {
        // Into memory, as the journal may be discarded while undo still needs them.
        let held = || fs::read(folder.join(blob_name(digest?))).ok().filter(|it| Some(names::digest(it)) == digest);
        let contents = found.entry((file.to_owned(), digest));
        contents.or_insert_with(|| held().map(Contents::from_bytes).unwrap_or_default()).clone()
    };
    Ok(Recovered { work: T::from_journal(&mut reader, version, contents_of)?, is_behind, files_then })
}

pub(crate) fn get_character(
    reader: &mut Reader,
    version: u32,
    mut contents_of: impl FnMut(&str, Option<u64>) -> Contents,
) -> Result<Character, Fault> {
    let mut character: Character = reader.get()?;
    for _ in 0..reader.get::<u32>()? {
        let (id, found): (MoveId, Move) = reader.get()?;
        character.moves.set(id, Move { trigger: reader.get()?, frames: reader.get()?, ..found });
    }
    for _ in 0..reader.get::<u32>()? {
        let ((slot, digest), picture) = if reader.version == 1 { v1::picture(reader)? } else { reader.get()? };
        character.pictures.set(PictureId(slot), Picture { contents: contents_of(&picture.file, digest), ..picture });
    }
    for _ in 0..reader.get::<u32>()? {
        let ((slot, digest), sound) = if reader.version == 1 { v1::sound(reader)? } else { reader.get()? };
        character.sounds.set(SoundId(slot), Sound { contents: contents_of(&sound.file, digest), ..sound });
    }
    for (file, digest) in reader.get::<Vec<(String, _)>>()? {
        character.documents.push(Document { contents: contents_of(&file, digest), file });
    }
    if version <= 2 {
        reprice::from_weights(&mut character, reprice::WEIGHTS_OF_VERSION_2);
    }
    Ok(character)
}
