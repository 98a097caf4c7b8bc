//! The compiled character, as docs/vsc-format.md specifies it.

mod colours;
mod compile;
mod output;
mod reader;
mod records;
mod relay;
mod slots;
mod tle;
pub(crate) mod wire;

use std::path::Path;

pub use colours::BodyPalette;
pub use compile::{Compiled, compile};
pub use reader::{from_bytes, read};
pub use records::PackedPicture;

use crate::{Character, Directory, Progress, Refreshed, Refusal};

pub const MAGIC: [u8; 4] = *b"VSC\x1a";
pub const VERSION: u32 = 1;

/// Refreshes, checks and compiles the directory at `path`, to `output` or else to its own .VSC. No other process can
/// save meanwhile. `refreshed` is told what Refresh found.
pub fn compile_directory(
    path: &Path,
    output: Option<&Path>,
    progress: &Progress,
    refreshed: impl FnOnce(&Refreshed),
) -> Result<Compiled, Refusal> {
    Directory::inspect(path, |opened| {
        refreshed(&opened.report);
        let own = opened.directory.compiled_path();
        let mut compiled = compile(&opened.character, output.unwrap_or(&own), progress);
        if let Err(Refusal::Problems(problems)) = &mut compiled {
            opened.directory.name_files(problems);
        }
        // A command that is about to end need not wait for thousands of slots to be freed.
        rayon::spawn(move || drop(opened));
        compiled
    })
}

/// Makes an editable directory, which must be new or empty, from a .VSC. It compiles to the same bytes.
pub fn unpack(file: &Path, directory: &Path) -> Result<Character, Refusal> {
    let character = read(file)?;
    Directory::create(directory, &character)?;
    Ok(character)
}
