//! Gives a converted character back as its author's files, with only the user's edits.
//!
//! `review` compares the fighter with the baseline that its conversion stored. Each `amendment` says which lines a
//! move's edits change, or what stands in the way. New moves, and those that cannot be patched, get states from the
//! exporter's own generator in `generated`. Nothing else is written anew.

mod actions;
mod air;
pub(crate) mod align;
mod amendment;
mod art;
mod block;
mod clock;
mod code;
mod commands;
mod elements;
mod entries;
mod generated;
mod hits;
mod links;
mod renumber;
mod review;
mod settings;
mod sff;
mod sources;
mod values;
mod view;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use vscc_core::names::{FreeNames, digest};
use vscc_core::wording::counted;
use vscc_core::{Character, Progress, Refusal, SoundId};

use self::actions::Version;
use self::amendment::Versions;
use self::block::Block;
use self::code::Edit;
use self::commands::Commands;
use self::review::Review;
use self::sources::Sources;
pub use self::view::{AuthorsCode, Excerpt};
pub use crate::convert::take_in;
use crate::export::{File, Notes, Package};
use crate::original::{AuthorsFiles, Original};

/// Generated states and actions take a free run of this many numbers, from the first such run on.
const OWN_NUMBERS: i32 = 20_000;
const DIFF_CONTEXT: usize = 2;

/// Whether the fighter holds the files of a character that it was converted from.
pub fn has_original(character: &Character) -> bool {
    crate::original::document_of(character).is_some()
}

struct Patch<'a> {
    character: &'a Character,
    sources: &'a Sources,
    review: &'a Review<'a>,
    files: &'a AuthorsFiles,
    progress: &'a Progress,
    /// As in `Host`.
    offset: i32,
    edits: Vec<Edit>,
    /// The controllers that have been guarded, each with its condition.
    guarded: Vec<(&'a str, Range<usize>, String)>,
    versions: Vec<Version>,
    commands: Commands<'a>,
    /// What each variable of the generated code is here.
    variables: BTreeMap<String, String>,
    used_variables: Option<BTreeSet<String>>,
    lacks_variables: bool,
    /// The sounds that generated code picks by chance.
    mixed_sounds: BTreeSet<SoundId>,
    /// These are added, or take the place of the author's.
    new_files: Vec<File>,
    binary_changes: Vec<String>,
    notes: Notes,
}

/// The author's files with the user's edits, or none if the fighter does not hold them.
pub fn package(character: &Character, progress: &Progress) -> Result<Option<Package>, Refusal> {
    let Some(mut original) = Original::of(character)? else { return Ok(None) };
    let mut character = character.clone();
    if original.baseline.is_outdated(&character) {
        let names = FreeNames::of(&character);
        take_in(&mut character, names, progress)?;
        original = Original::of(&character)?.unwrap_or(original);
    }
    crate::export::check(&character)?;
    let files = original.current_files(&character);
    let sources = Sources::new(original.baseline, &files);
    let versions = Versions::new(&sources, &character);
    let review = Review::of(&versions);
    let is_free = |offset: &i32| sources.numbers().all(|number| !(*offset..offset + OWN_NUMBERS).contains(&number));
    let mut patch = Patch {
        character: &character,
        sources: &sources,
        review: &review,
        files: &files,
        progress,
        offset: (OWN_NUMBERS..i32::MAX - OWN_NUMBERS)
            .step_by(OWN_NUMBERS as usize / 2)
            .find(is_free)
            .unwrap_or(OWN_NUMBERS),
        edits: Vec::new(),
        guarded: Vec::new(),
        versions: Vec::new(),
        commands: Commands::new(&sources),
        variables: BTreeMap::new(),
        used_variables: None,
        lacks_variables: false,
        mixed_sounds: BTreeSet::new(),
        new_files: Vec::new(),
        binary_changes: Vec::new(),
        notes: Notes::default(),
    };
    patch.amend_moves();
    patch.recut_actions();
    patch.renumber_triggers();
    let rebound = patch.rebind();
    patch.generate(&rebound)?;
    patch.amend_settings();
    patch.amend_sprites()?;
    patch.amend_sounds()?;
    Ok(Some(patch.finish(&original.files)))
}

impl<'a> Patch<'a> {
    /// Two moves that share a line may ask for the same change to it.
    fn add_edits(&mut self, edits: impl IntoIterator<Item = Edit>) {
        for edit in edits {
            self.edits.extend((!self.edits.contains(&edit)).then_some(edit));
        }
    }

    fn guard(&mut self, block: &Block<'a>, condition: &str) {
        let guard = (&*block.code.path, block.range.clone(), condition.to_owned());
        if !self.guarded.contains(&guard) {
            self.edits.extend(block.guard(condition));
            self.guarded.push(guard);
        }
    }

    fn amend_moves(&mut self) {
        for amendment in self.review.patched() {
            self.add_edits(amendment.edits.iter().cloned());
            amendment.guards.iter().for_each(|(block, condition)| self.guard(block, condition));
            amendment.remarks.iter().for_each(|remark| self.notes.add(remark, &amendment.now.name));
            let hits = || amendment.base.provenance.frames.iter().filter_map(|shown| Some(&shown.hit.as_ref()?.place));
            let is_edited = |block: Block<'_>| {
                amendment.edits.iter().any(|it| it.path == block.code.path && block.range.contains(&it.range.start))
            };
            let edited: BTreeSet<_> = hits()
                .filter(|place| self.sources.block(place, &["hitdef", "projectile"]).is_some_and(is_edited))
                .collect();
            for (id, other) in self.review.bases.iter().filter(|(id, _)| **id != amendment.id && !edited.is_empty()) {
                let shares = other
                    .provenance
                    .frames
                    .iter()
                    .any(|shown| shown.hit.as_ref().is_some_and(|it| edited.contains(&it.place)));
                if shares && self.review.amended.get(id).is_none_or(|(other, _)| other.edits != amendment.edits) {
                    self.notes.add(actions::SHARED, &other.name);
                }
            }
        }
    }

    fn finish(mut self, authors: &AuthorsFiles) -> Package {
        let mut files: BTreeMap<String, Vec<u8>> =
            self.files.iter().map(|(path, bytes)| (path.clone(), bytes.to_vec())).collect();
        files.extend(self.sources.codes.iter().filter_map(|code| Some((code.path.clone(), code.edited(&self.edits)?))));
        files.extend(self.new_files.drain(..).map(|file| (file.name, file.bytes)));
        let changed: Vec<_> =
            files.iter().filter(|(path, bytes)| authors.get(*path).is_none_or(|old| **old != **bytes)).collect();
        let mut diff = self.binary_changes.clone();
        for (path, new) in changed
            .iter()
            .filter(|(path, _)| !self.binary_changes.iter().any(|it| it.starts_with(&format!("{path}: "))))
        {
            let [old, new] = [authors.get(*path).map_or(&[][..], |old| old), new].map(vscc_media::text);
            let lines = similar::TextDiff::from_lines(&old, &new);
            let text = lines
                .unified_diff()
                .context_radius(DIFF_CONTEXT)
                .missing_newline_hint(false)
                .header(path, path)
                .to_string();
            diff.extend(crate::read::text::lines(&text).map(str::to_owned));
        }
        let mut summary = vec![match changed.len() {
            0 => format!("It is the author's {}, unchanged.", counted(files.len(), "file")),
            count => format!(
                "It is the author's character, with your edits in {count} of its {}.",
                counted(files.len(), "file")
            ),
        }];
        summary.extend(self.review.warnings().into_values());
        let def = &self.sources.baseline.paths.def;
        let mut files: Vec<File> = files.into_iter().map(|(name, bytes)| File { name, bytes }).collect();
        files.sort_by_key(|file| file.name != *def);
        let authors = authors.iter().map(|(path, bytes)| (path.to_lowercase(), digest(bytes))).collect();
        Package { files, summary, notes: self.notes, diff, authors }
    }
}
