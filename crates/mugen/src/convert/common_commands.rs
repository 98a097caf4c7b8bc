//! The commands that an Ikemen GO game defines for all its characters. They lie outside the character's folder, so they
//! are read only when the user gives them. The fighter keeps them for the next conversion.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use vscc_core::{Character, Contents, Document, Problem};

use super::engine::Script;
use crate::read::expr::Expr;
use crate::read::folder::{self, MAX_TEXT_BYTES};
use crate::read::text;
use crate::report::{Kind, Report};

pub const NAME: &str = "common.cmd";
pub const IN_THE_GAME: &str = "data/common.cmd";
pub const ADVICE: &str =
    "Some moves ask for commands that the character does not define. Its game may, in data/common.cmd.";
const DOCUMENT: &str = "common-cmd.txt";
/// The engine's own, which start no move of a character.
const OF_THE_ENGINE: [&str; 7] = ["recovery", "d", "w", "m", "menu", "TagShiftBack", "TagShiftFwd"];

/// Puts a game's `common.cmd` in the character, where every later conversion finds it.
pub fn keep_common_commands(character: &mut Character, path: &Path) -> Result<(), Problem> {
    std::fs::metadata(path).map_err(|error| Problem::reading(path, &error))?;
    let bytes = folder::read(path, MAX_TEXT_BYTES).ok();
    let has_commands = |bytes: &Vec<u8>| {
        text::sections(NAME, &vscc_media::text(bytes), &mut Report::default()).iter().any(|it| it.is("command"))
    };
    let bytes = bytes.filter(has_commands).ok_or_else(|| {
        Problem::new(path.display(), "it defines no commands", format_args!("give the game's {IN_THE_GAME}"))
    })?;
    character.set_document(Document { file: DOCUMENT.to_owned(), contents: Contents::from_bytes(bytes) });
    Ok(())
}

pub fn kept(character: &Character) -> Option<Arc<[u8]>> {
    character.documents.iter().find(|document| document.file.eq_ignore_ascii_case(DOCUMENT))?.contents.bytes().ok()
}

pub fn note_undefined(script: &Script, report: &mut Report) {
    let mut seen: FxHashSet<&str> = OF_THE_ENGINE.into_iter().collect();
    for controller in script.states.values().flat_map(|state| &state.controllers) {
        controller.walk_triggers(&mut |expr| match expr {
            Expr::Command(name) if !script.commands.contains_key(name) && seen.insert(name) => {
                report.add(Kind::Input, &controller.place, format!("command \"{name}\" is not defined"));
                report.lacks_commands = true;
            }
            _ => {}
        });
    }
}
