//! What the editor shows of the author's code, and what it must warn of.

use std::collections::BTreeMap;
use std::ops::Range;

use vscc_core::{Character, Contents, Document, MoveId, Problem, names};

use super::amendment::Versions;
use super::block::Block;
use super::code::Code;
use super::review::Review;
use super::sources::Sources;
use crate::original::{Original, document_of};

/// The text files of the character that a fighter was converted from.
pub struct AuthorsCode {
    sources: Sources,
    /// The document that they were read from.
    read_from: Contents,
}

/// Some lines of one of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    pub path: String,
    /// From 1.
    pub first_line: usize,
    pub lines: Vec<String>,
    /// Its first heading.
    pub title: String,
}

impl AuthorsCode {
    /// None if the fighter does not hold them.
    pub fn of(character: &Character) -> Result<Option<Self>, Problem> {
        let Some((original, document)) = Original::of(character)?.zip(document_of(character)) else { return Ok(None) };
        let files = original.current_files(character);
        Ok(Some(Self { sources: Sources::new(original.baseline, &files), read_from: document.contents.clone() }))
    }

    /// Whether the fighter still holds these very files.
    pub fn is_of(&self, character: &Character) -> bool {
        document_of(character).is_some_and(|document| document.contents == self.read_from)
    }

    /// For each move with an edit that cannot be patched: what Export does instead, and what that loses.
    pub fn warnings(&self, character: &Character) -> BTreeMap<MoveId, String> {
        Review::of(&Versions::new(&self.sources, character)).warnings()
    }

    /// The states of a move, the entries that start it, and its actions. There are none for a new move.
    pub fn behind(&self, character: &Character, id: MoveId) -> Vec<Excerpt> {
        let sources = &self.sources;
        let is_it =
            |base: &&crate::original::BaseMove| sources.counterpart(base, character).is_some_and(|(own, _)| own == id);
        let Some(provenance) = sources.baseline.moves.iter().find(is_it).map(|base| &base.provenance) else {
            return Vec::new();
        };
        let states = provenance.states().into_iter().filter_map(|state| sources.definitions(state).next());
        let shots =
            provenance.frames.iter().filter(|shown| shown.state.is_none()).filter_map(|shown| shown.hit.as_ref());
        let shots = shots.filter_map(|armed| sources.block(&armed.place, &["projectile"]));
        let entries = provenance.entries.iter().filter_map(|entry| sources.block(&entry.place, &["changestate"]));
        let air = sources.code(&sources.baseline.paths.actions);
        let actions = provenance
            .frames
            .iter()
            .filter_map(|shown| Block::at(air?, sources.actions.get(&shown.action)?.elements[0].place.line?, &[]));
        let blocks =
            shots.chain(entries).chain(actions).map(|block| (block.code, block.code.lines_around(block.triggers())));
        let mut excerpts = Vec::new();
        for excerpt in states.chain(blocks).map(|(code, lines)| Excerpt::of(code, lines)) {
            excerpts.extend((!excerpts.contains(&excerpt)).then_some(excerpt));
        }
        excerpts
    }

    /// Gives the fighter a document that stands in for one of the author's files, unless it has it. Returns its name.
    pub fn working_copy(&self, character: &mut Character, path: &str) -> Option<String> {
        let (file, code) = (self.sources.baseline.copies.get(path)?.file.clone(), self.sources.code(path)?);
        if names::is_plain(&file) && character.documents.iter().all(|document| document.file != file) {
            character.set_document(Document { file: file.clone(), contents: Contents::from_bytes(code.bytes()) });
        }
        Some(file)
    }

    /// Whether a working copy has been changed or removed since the moves were converted.
    pub fn is_outdated(&self, character: &Character) -> bool {
        self.sources.baseline.is_outdated(character)
    }
}

impl Excerpt {
    fn of(code: &Code, lines: Range<usize>) -> Self {
        let text = vscc_media::text(&code.bytes()[lines.clone()]).replace('\t', "    ");
        let first_line = code.line_number(lines.start);
        let lines: Vec<String> = crate::read::text::lines(&text).map(str::to_owned).collect();
        let title = lines.iter().map(|line| line.trim()).find(|line| line.starts_with('['));
        let title = title.or(lines.first().map(|line| line.trim())).unwrap_or_default().to_owned();
        Self { path: code.path.clone(), first_line, lines, title }
    }
}
