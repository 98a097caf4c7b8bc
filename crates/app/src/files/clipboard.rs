//! The frames or moves that were copied last, in any of the user's windows.
//!
//! Each copy is written as a journal, in a numbered folder of its own, and the highest number is the clipboard. So no
//! window waits for another, and none reads half a copy.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use vscc_core::{Character, Contents, Document, MoveId, Problem};
use vscc_project::journal::{Basis, Journal};

use super::Files;

const MANIFEST: &str = "manifest.json";

/// A part of a fighter that needs nothing else.
#[derive(Clone, Debug)]
pub struct Clip {
    /// Its moves and slots keep their ids. A move that is only referred to has its name and trigger, and no more.
    pub character: Character,
    pub manifest: Manifest,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Manifest {
    /// The user chose only the frames of the one chosen move.
    pub is_frames: bool,
    pub chosen: Vec<MoveId>,
    /// The follow-ups, projectiles and effects that come with them.
    pub parts: Vec<MoveId>,
    /// The damage that each attack asked for where it came from.
    pub damage: Vec<(MoveId, u32)>,
}

/// This window's last copy.
pub struct Copied {
    pub clip: Arc<Clip>,
    /// The id of the draft that it came from.
    pub draft: u64,
    number: u128,
}

/// The folders of the copies, whole or not, the latest first.
fn stored(home: &Path) -> Vec<(u128, PathBuf)> {
    let entries = fs::read_dir(home).into_iter().flatten().flatten();
    let mut found: Vec<_> =
        entries.filter_map(|it| Some((it.file_name().to_str()?.parse().ok()?, it.path()))).collect();
    found.sort_by(|one, other| other.cmp(one));
    found
}

fn read(folder: &Path) -> Option<Clip> {
    let mut character: Character = Journal::new(folder).read(&Basis::default()).ok()??.work;
    let manifest = serde_json::from_slice(&character.documents.pop()?.contents.bytes().ok()?).ok()?;
    Some(Clip { character, manifest })
}

impl Files {
    fn stored_copies(&self) -> Vec<(u128, PathBuf)> {
        self.home.as_ref().map(|home| stored(&home.clipboard)).unwrap_or_default()
    }

    /// Gives the work of sharing it with other windows, for another thread to do.
    pub(crate) fn copy(&mut self, clip: Clip, draft: u64) -> Option<impl FnOnce() -> Result<(), Problem> + use<>> {
        let (older, clip) = (self.stored_copies(), Arc::new(clip));
        // The clock may have been put back.
        let last = older.first().map(|(number, _)| *number).max(self.copied.as_ref().map(|own| own.number));
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let number = now.max(last.unwrap_or(0).saturating_add(1));
        self.copied = Some(Copied { clip: clip.clone(), draft, number });
        let folder = self.home.as_ref()?.clipboard.join(number.to_string());
        Some(move || {
            let contents = Contents::from_bytes(serde_json::to_vec(&clip.manifest).unwrap_or_default());
            let documents = vec![Document { file: MANIFEST.into(), contents }];
            older.iter().for_each(|(_, folder)| _ = fs::remove_dir_all(folder));
            let written =
                Journal::new(&folder).write(&Character { documents, ..clip.character.clone() }, &Basis::default());
            // A later copy may have removed the folder meanwhile, and then this one is not missed.
            let is_latest = stored(folder.parent().unwrap_or(&folder)).first().is_none_or(|(last, _)| *last <= number);
            if is_latest { written } else { Ok(()) }
        })
    }

    pub(crate) fn has_clip(&self) -> bool {
        self.copied.is_some() || !self.stored_copies().is_empty()
    }

    /// The clipboard, and whether it came from this very draft.
    pub(crate) fn clip(&self, draft: u64) -> Option<(Arc<Clip>, bool)> {
        let own = self.copied.as_ref();
        // The stored copy does not depend on the files of a fighter that has been left.
        let is_better =
            |number: u128| own.is_none_or(|own| number > own.number || number == own.number && own.draft != draft);
        let mut better = self.stored_copies().into_iter().filter(|(number, _)| is_better(*number));
        let shared = better.find_map(|(_, folder)| read(&folder));
        shared.map(|clip| (Arc::new(clip), false)).or(own.map(|own| (own.clip.clone(), own.draft == draft)))
    }
}
