//! Keeps the author's files in the fighter, and takes in what the user does to their working copies.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use vscc_core::attribute::{Declared, Value};
use vscc_core::names::{self, FreeNames};
use vscc_core::sources::IfDifferent;
use vscc_core::{Character, Frame, Move, Progress, Refusal};
use vscc_project::directory::holds_character;

use super::engine::Script;
use super::files::{Files, place_of};
use crate::original::{AuthorsFiles, Command, Original, Paths, WorkingCopy, is_inside};
use crate::patch::align;
use crate::read::def::Named;
use crate::read::folder::{Folder, MAX_ARCHIVE_BYTES, MAX_TEXT_BYTES};
use crate::read::text;
use crate::report::Report;

/// A folder with one of these names, or with more than this in it, is not one character's alone.
const SHARED_FOLDERS: [&str; 6] = ["downloads", "desktop", "documents", "chars", "tmp", "temp"];
const MOST_FILES: usize = 5000;
const MOST_BYTES: u64 = 1 << 30;
const ENGINE_FILES: [&str; 12] = ["def", "sff", "snd", "air", "cmd", "cns", "st", "zss", "act", "pal", "dat", "ai"];

/// All that is in the character's folder, or only what its .def names if the folder holds other things too.
pub fn gather(files: &Files) -> AuthorsFiles {
    let paths = match &files.folder {
        Folder::InMemory(all) => Some(all.keys().cloned().collect()),
        Folder::OnDisk(root) => own_folder(root),
    };
    let read = |path: String| Some((files.folder.read(&path, MAX_ARCHIVE_BYTES).ok()?, path));
    let all = paths.unwrap_or_else(|| named(files)).into_iter().filter(|path| is_inside(path)).filter_map(read);
    all.map(|(bytes, path)| (path, bytes)).collect()
}

fn own_folder(root: &Path) -> Option<Vec<String>> {
    let name = root.file_name()?.to_string_lossy().to_lowercase();
    if SHARED_FOLDERS.contains(&&*name)
        || std::env::home_dir().is_some_and(|home| home == root)
        || holds_character(root)
    {
        return None;
    }
    let (mut paths, mut pending, mut bytes) = (Vec::new(), vec![(root.to_owned(), String::new())], 0);
    while let Some((folder, start)) = pending.pop() {
        for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
            let (name, Ok(found)) = (entry.file_name().to_string_lossy().into_owned(), entry.metadata()) else {
                continue;
            };
            let is_made_here = || holds_character(&entry.path()) || entry.path().join(crate::export::RECEIPT).exists();
            if found.is_dir() && !name.starts_with('.') && !is_made_here() {
                pending.push((entry.path(), format!("{start}{name}/")));
            } else if !found.is_dir() && name != crate::export::RECEIPT {
                paths.push(format!("{start}{name}"));
                bytes += found.len();
            }
            if paths.len() + pending.len() > MOST_FILES || bytes > MOST_BYTES {
                return None;
            }
        }
    }
    Some(paths)
}

/// The .def and its files, its storyboards and theirs. It must not be able to name just any file that lies beside it.
fn named(files: &Files) -> Vec<String> {
    let mut paths: Vec<String> = files.def.files().filter_map(|named| files.find_code(named).ok()).collect();
    paths.retain(|path| {
        let has_states = |bytes: Arc<[u8]>| String::from_utf8_lossy(&bytes).to_lowercase().contains("[statedef");
        ENGINE_FILES.iter().any(|it| names::has_extension(path, it))
            || files.folder.read(path, MAX_TEXT_BYTES).is_ok_and(has_states)
    });
    let mut pending = Vec::from_iter(files.folder.find(&files.name));
    while let Some(path) = pending.pop() {
        if !paths.contains(&path) && names::has_extension(&path, "def") {
            let text = files.folder.read(&path, MAX_ARCHIVE_BYTES).map(|bytes| vscc_media::text(&bytes));
            let sections = text::sections("", &text.unwrap_or_default(), &mut Report::default());
            let values =
                sections.iter().flat_map(|section| section.pairs()).map(|(_, (_, value))| text::unquoted(value));
            let is_for_the_engine = |value: &&str| ENGINE_FILES.iter().any(|it| names::has_extension(value, it));
            pending.extend(values.filter(is_for_the_engine).filter_map(|value| files.folder.find(value).ok()));
        }
        paths.push(path);
    }
    paths
}

/// `palettes` are the ACT files that were read.
pub fn paths(files: &Files, palettes: Vec<String>) -> Paths {
    let (def, find) = (&files.def, |named: &Named| files.find_code(named).ok());
    let (states, names) = def.code().filter_map(|named| Some((find(named)?, place_of(named).file.to_string()))).unzip();
    Paths {
        def: files.folder.find(&files.name).unwrap_or_default(),
        sprites: find(&def.sprites).unwrap_or_default(),
        actions: find(&def.actions).unwrap_or_default(),
        sounds: def.sounds.as_ref().and_then(find),
        commands: def.commands.as_ref().and_then(find),
        constants: def.constants.as_ref().and_then(find),
        states,
        names,
        palettes,
    }
}

pub fn commands(script: &Script) -> Vec<Command> {
    let all = script.commands.iter().flat_map(|(name, patterns)| patterns.iter().map(move |pattern| (name, pattern)));
    let written = all.filter(|(_, pattern)| !pattern.input.is_empty()).map(|(name, pattern)| Command {
        name: name.clone(),
        place: pattern.place.clone(),
        input: pattern.input.clone(),
        held: pattern.held,
        is_exact: !pattern.approximate && !pattern.foreign,
    });
    written.collect()
}

/// A group for new sprites or sounds, which is free with the next few.
pub fn free_group(used: impl IntoIterator<Item = i32>) -> u16 {
    const FIRST: u16 = 20_000;
    const RUN: u16 = 10;
    let used: BTreeSet<i32> = used.into_iter().collect();
    let is_free = |&group: &u16| used.range(i32::from(group)..i32::from(group + RUN)).next().is_none();
    (FIRST..i16::MAX as u16 - RUN).step_by(RUN.into()).find(is_free).unwrap_or(FIRST)
}

/// The author's files for a conversion, and what the fighter has of them already.
pub struct Kept {
    pub files: AuthorsFiles,
    /// The user's own versions of some, which the moves are converted from.
    pub edited: AuthorsFiles,
    copies: BTreeMap<String, WorkingCopy>,
    /// The working copies of files that the author has changed, each with whether the user has too.
    outdated: Vec<(String, bool)>,
}

impl Kept {
    pub fn new(files: AuthorsFiles, character: &Character) -> Self {
        let mut kept = Self { files, edited: AuthorsFiles::new(), copies: BTreeMap::new(), outdated: Vec::new() };
        // One that cannot be read is replaced.
        let Ok(Some(earlier)) = Original::of(character) else { return kept };
        kept.edited = earlier.edited_copies(character);
        for (path, copy) in earlier.baseline.copies {
            let is_outdated = earlier.files.get(&path) != kept.files.get(&path);
            let is_given_up = is_outdated && kept.edited.remove(&path).is_some();
            kept.outdated.extend(is_outdated.then(|| (copy.file.clone(), is_given_up)));
            kept.copies.extend((!is_given_up).then_some((path, copy)));
        }
        kept
    }

    pub fn current(&self) -> AuthorsFiles {
        self.files.clone().into_iter().chain(self.edited.clone()).collect()
    }

    /// Names a working copy for each file of code, and removes those that have nothing of the user's but are outdated.
    /// Says what became of the others.
    pub fn working_copies(
        &self,
        paths: &Paths,
        character: &mut Character,
        names: &mut FreeNames,
        summary: &mut Vec<String>,
    ) -> BTreeMap<String, WorkingCopy> {
        for (file, is_edited) in &self.outdated {
            match is_edited {
                true => summary.push(format!(
                    "The author has changed the file that you edited as {file}. Yours is kept, but no longer used."
                )),
                false => character.documents.retain(|document| document.file != *file),
            }
        }
        let mut copies = BTreeMap::new();
        for path in paths.states.iter().chain([&paths.actions]) {
            copies.entry(path.clone()).or_insert_with(|| {
                let known = self.copies.get(path).map(|copy| copy.file.clone());
                let file = known.unwrap_or_else(|| names.take(&format!("{}.txt", path.replace('/', "-"))));
                let [edited, digest] =
                    [&self.edited, &self.files].map(|it| it.get(path).map(|bytes| names::digest(bytes)));
                WorkingCopy { file, edited, digest: digest.unwrap_or(0) }
            });
        }
        copies
    }
}

/// Converts the character again if one of its working copies has changed. A move that was edited both there and in
/// vscc gets both changes.
pub fn take_in(character: &mut Character, names: FreeNames, progress: &Progress) -> Result<Option<Report>, Refusal> {
    let Some(before) = Original::of(character)?.filter(|original| original.baseline.is_outdated(character)) else {
        return Ok(None);
    };
    let kept = Kept::new(before.files.clone(), character);
    let files = Files::in_memory(kept.current(), Path::new(&before.baseline.paths.def), &mut Report::default())?;
    let mut edited = character.clone();
    let report =
        super::convert_files(&mut edited, &files, &kept, IfDifferent::Replace, names, progress, Report::default())?;
    for new in Original::of(&edited)?.into_iter().flat_map(|after| after.baseline.moves) {
        let old = before.baseline.moves.iter().find(|old| old.id == new.id && old.made != new.made);
        let own = edited.moves.get(new.id).filter(|&own| character.moves.get(new.id) == Some(own));
        if let Some(merged) = old.zip(own).map(|(old, own)| merged_move(&old.made, &new.made, own)) {
            edited.moves.set(new.id, merged);
        }
    }
    *character = vscc_core::valid::tidied(&edited);
    Ok(Some(report))
}

fn merged_move(old: &Move, new: &Move, own: &Move) -> Move {
    let [in_new, in_own] = [new, own].map(|it| align::pairs(&old.frames, &it.frames));
    let has_old_frames = in_own.iter().copied().eq((0..old.frames.len()).map(Some));
    // Frames come and go as they did in vscc, or if none did there, as in the code.
    let (frames, pairs) = if has_old_frames { (&new.frames, &in_new) } else { (&own.frames, &in_own) };
    let frame = |(frame, was): (&Frame, &Option<usize>)| {
        let [new, own] = [(new, &in_new), (own, &in_own)]
            .map(|(it, pairs)| Some(&it.frames[pairs.iter().position(|it| it == was)?]));
        was.zip(new.zip(own)).map_or_else(|| frame.clone(), |(was, (new, own))| merged(&old.frames[was], new, own))
    };
    Move { frames: frames.iter().zip(pairs).map(frame).collect(), ..merged(old, new, own) }
}

/// `own`, with the values of `new` wherever it still has those of `old`.
fn merged<T: Declared + Clone>(old: &T, new: &T, own: &T) -> T {
    fn merge(old: &Value, new: &Value, own: &mut Value) {
        match own {
            _ if own == old => own.clone_from(new),
            Value::Object(table) if new.is_object() => {
                table.iter_mut().for_each(|(key, own)| merge(&old[key], &new[key], own))
            }
            _ => {}
        }
    }
    let mut values = own.values();
    merge(&old.values(), &new.values(), &mut values);
    serde_json::from_value::<T>(values).map_or_else(|_| own.clone(), |merged| merged.with_parts_of(own))
}
