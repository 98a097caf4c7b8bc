//! A published program is a copy of vscc. After its end come its licences, the packed game, the game's length, a digest
//! of the title and `MARK`, which the system ignores as it loads the program.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use vscc_core::{Problem, names};
use vscc_game::{Game, pack};

const MARK: &[u8; 8] = b"vsccgame";
const TRAILER_BYTES: usize = 24;
/// Both must go with every copy.
const LICENCES: &str = concat!(include_str!("../../../../LICENSE"), include_str!("../../../../fonts/LICENSE.txt"));

/// Rust's messages name the files of the libraries that a program was built from.
const BUILD_FOLDERS: [Option<&str>; 3] =
    [Some(env!("CARGO_MANIFEST_DIR")), option_env!("CARGO_HOME"), option_env!("RUSTUP_HOME")];
/// A shorter path could be found in machine code by chance.
const SHORTEST_FOLDER: usize = 8;

pub fn name(title: &str) -> String {
    names::portable(&format!("{}{}", title.trim(), std::env::consts::EXE_SUFFIX))
}

/// `own` is the running program. On Windows its twin is taken, which opens no console.
pub fn player(own: &Path) -> Result<Vec<u8>, Problem> {
    let twin = Some(own.with_file_name("vscc-editor.exe")).filter(|twin| cfg!(windows) && twin.is_file());
    let path = twin.as_deref().unwrap_or(own);
    let mut bytes = fs::read(path).map_err(|error| Problem::reading(path, &error))?;
    // macOS runs no program that has been changed.
    let folders = BUILD_FOLDERS.into_iter().flatten().filter(|_| !cfg!(target_os = "macos"));
    folders.filter(|folder| folder.len() >= SHORTEST_FOLDER).for_each(|folder| blot_out(&mut bytes, folder));
    Ok(bytes)
}

fn blot_out(bytes: &mut [u8], text: &str) {
    for at in Vec::from_iter(memchr::memmem::find_iter(bytes, text)) {
        bytes[at..at + text.len()].fill(b'_');
    }
}

pub fn with_game(mut player: Vec<u8>, packed: &[u8], title: &str) -> Vec<u8> {
    player.extend(LICENCES.as_bytes());
    player.extend(packed);
    player.extend((packed.len() as u64).to_le_bytes());
    player.extend(ending(title));
    player
}

fn ending(title: &str) -> Vec<u8> {
    [names::digest(title.as_bytes()).to_le_bytes(), *MARK].concat()
}

pub fn is_titled(program: &[u8], title: &str) -> bool {
    program.ends_with(&ending(title))
}

/// The game that the running program was published with, if it was.
pub fn carried_game() -> Option<Result<Game, Problem>> {
    let own = std::env::current_exe().ok()?;
    let (mut file, mut trailer) = (File::open(&own).ok()?, [0; TRAILER_BYTES]);
    let end = file.seek(SeekFrom::End(-(TRAILER_BYTES as i64))).ok()?;
    file.read_exact(&mut trailer).ok().filter(|()| trailer.ends_with(MARK))?;
    let (length, mut packed) = (u64::from_le_bytes(*trailer.first_chunk()?), Vec::new());
    let start = SeekFrom::Start(end.saturating_sub(length));
    let read = file.seek(start).and_then(|_| file.take(length).read_to_end(&mut packed));
    Some(
        read.map_err(|error| Problem::reading(&own, &error))
            .and_then(|_| pack::unpack(&packed, &own.to_string_lossy())),
    )
}

#[cfg(unix)]
pub fn allow_to_run(file: &File) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    let mode = file.metadata()?.permissions().mode();
    // Whoever may read it may run it. A memory stick may have no permissions to set.
    let _ = file.set_permissions(fs::Permissions::from_mode(mode | (mode & 0o444) >> 2));
    Ok(())
}

#[cfg(not(unix))]
pub fn allow_to_run(_: &File) -> io::Result<()> {
    Ok(())
}
