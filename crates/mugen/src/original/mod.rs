//! The author's files of a converted character. They are one document of the fighter, a zip, so that Undo, Save and
//! the earlier versions keep them together with the moves that were made from them.

mod baseline;

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};
use std::sync::Arc;

use vscc_core::{Character, Contents, Document, Problem, names};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

pub use self::baseline::*;
use crate::read::folder::MAX_ARCHIVE_BYTES;

const BASELINE: &str = ".vscc-baseline.json";

/// By their paths from the folder of the .def, with `/`.
pub type AuthorsFiles = BTreeMap<String, Arc<[u8]>>;

pub struct Original {
    pub baseline: Baseline,
    /// As the author wrote them.
    pub files: AuthorsFiles,
}

/// The document that holds them, if the fighter has one.
pub fn document_of(character: &Character) -> Option<&Document> {
    character.documents.iter().find(|document| names::is_original(&document.file))
}

/// Whether a path stays inside the folder that it is joined to. A fighter may come from anyone.
pub fn is_inside(path: &str) -> bool {
    let is_name = |part: &str| !["", ".", ".."].contains(&part) && !part.contains(['\\', '\0']);
    path.split('/').all(is_name) && !(cfg!(windows) && path.contains(':'))
}

impl Original {
    pub fn of(character: &Character) -> Result<Option<Self>, Problem> {
        let Some(Document { file, contents }) = document_of(character) else { return Ok(None) };
        let bytes = contents.bytes().map_err(|error| Problem::of(file, error))?;
        let remedy = "convert the character again, or export with Rebuild";
        let damaged = |cause| Problem::new(file, format_args!("the author's files cannot be read ({cause})"), remedy);
        Self::unzip(&bytes).map(Some).map_err(damaged)
    }

    fn unzip(bytes: &[u8]) -> Result<Self, Box<dyn std::error::Error>> {
        let (mut archive, mut files) = (ZipArchive::new(Cursor::new(bytes))?, AuthorsFiles::new());
        let mut room = 2 * MAX_ARCHIVE_BYTES;
        for index in 0..archive.len() {
            let entry = archive.by_index(index)?;
            let (path, size) = (entry.name()?.into_owned(), entry.size());
            room = room.checked_sub(size).ok_or("they are too large")?;
            if is_inside(&path) {
                let mut contents = Vec::with_capacity(bytes.len().min(size as usize));
                entry.take(size + 1).read_to_end(&mut contents)?;
                files.insert(path, contents.into());
            }
        }
        let baseline: Baseline = serde_json::from_slice(&files.remove(BASELINE).ok_or("vscc did not write it")?)?;
        if baseline.moves.iter().any(|base| base.provenance.frames.len() != base.made.frames.len()) {
            return Err("its list of frames is damaged".into());
        }
        Ok(Self { baseline, files })
    }

    /// Nothing is compressed: sprites are packed already, and Export must be quick.
    pub fn zip(&self) -> std::io::Result<Vec<u8>> {
        let baseline = serde_json::to_vec(&self.baseline)?;
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        let authors = self.files.iter().map(|(path, bytes)| (path.as_str(), &**bytes));
        for (path, bytes) in authors.filter(|(path, _)| *path != BASELINE).chain([(BASELINE, &*baseline)]) {
            zip.start_file(path, options)?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }

    /// Makes it the fighter's document of this name.
    pub fn keep_in(&self, character: &mut Character, file: String) -> Result<(), Problem> {
        let bytes = self.zip().map_err(|error| Problem::of(&file, error))?;
        let is_the_same = |old: &Document| old.contents.bytes().is_ok_and(|old| *old == *bytes);
        if !document_of(character).is_some_and(is_the_same) {
            character.set_document(Document { file, contents: Contents::from_bytes(bytes) });
        }
        Ok(())
    }

    /// The text of each working copy that the user has changed, by the path of the author's file.
    pub fn edited_copies(&self, character: &Character) -> AuthorsFiles {
        let text = |(path, copy): (&String, &WorkingCopy)| {
            let bytes = copy.text(character)?;
            (self.files.get(path)? != &bytes).then(|| (path.clone(), bytes))
        };
        self.baseline.copies.iter().filter_map(text).collect()
    }

    /// The files with those in their places.
    pub fn current_files(&self, character: &Character) -> AuthorsFiles {
        self.files.clone().into_iter().chain(self.edited_copies(character)).collect()
    }
}
