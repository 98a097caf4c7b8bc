//! The .VSC as a file: compiling to one, reading one and unpacking one.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::Path;

use vscc_core::vsc::{self, Compiled, MAGIC};
use vscc_core::{Character, Problem, Progress, Refusal, names};

use crate::disk::{self, AtomicWriteFile};
use crate::{Directory, Refreshed};

const BUFFER_BYTES: usize = 1 << 19;

/// Checks the character and writes it to `path`. The old file stays until the new one is whole. Refresh first.
pub fn compile(character: &Character, path: &Path, progress: &Progress) -> Result<Compiled, Refusal> {
    let linked = disk::linked_file(path);
    let path = linked.as_deref().unwrap_or(path);
    if !may_replace(path) {
        let cause = "it is there already, and is not a .VSC file";
        return Err(Problem::new(path.display(), cause, "give another name").into());
    }
    let unwritable = |error| Problem::writing(path, &error);
    let mut file = disk::attempt(path).and_then(|()| AtomicWriteFile::open(path)).map_err(unwritable)?;
    let output = BufWriter::with_capacity(BUFFER_BYTES, Attempts(path, file.as_file_mut()));
    let compiled = vsc::compile(character, output, path, progress)?;
    disk::attempt(path).and_then(|()| file.set_len(compiled.bytes)).and_then(|()| file.commit()).map_err(unwritable)?;
    Ok(compiled)
}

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
        compiled
    })
}

/// Makes an editable directory, which must be new or empty, from a .VSC. It compiles to the same bytes.
pub fn unpack(file: &Path, directory: &Path) -> Result<Character, Refusal> {
    let character = read(file)?;
    Directory::create(directory, &character)?;
    Ok(character)
}

pub fn read(path: &Path) -> Result<Character, Problem> {
    let mut bytes = Vec::new();
    let mut read_whole = || -> io::Result<()> {
        let mut file = File::open(path)?;
        Read::take(&mut file, MAGIC.len() as u64).read_to_end(&mut bytes)?;
        if bytes.starts_with(&MAGIC) { file.read_to_end(&mut bytes).map(drop) } else { Ok(()) }
    };
    read_whole().map_err(|error| Problem::reading(path, &error))?;
    vsc::from_bytes(&bytes, &path.display().to_string())
}

/// A slip in `-o` must not cost a picture, a text file or a device.
pub fn may_replace(path: &Path) -> bool {
    let Ok(found) = fs::metadata(path) else { return true };
    let mut start = [0; MAGIC.len()];
    let mut is_compiled = || {
        disk::patiently(|| File::open(path)).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == MAGIC
    };
    found.is_file() && (found.len() == 0 || names::has_extension(&path.to_string_lossy(), "vsc") || is_compiled())
}

/// A file whose every write goes by way of `disk::attempt`.
struct Attempts<'a>(&'a Path, &'a mut File);

impl Write for Attempts<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        disk::attempt(self.0).and_then(|()| self.1.write(bytes)).inspect(|&count| disk::start_flushing(self.1, count))
    }

    fn flush(&mut self) -> io::Result<()> {
        disk::attempt(self.0).and_then(|()| self.1.flush())
    }
}

impl Seek for Attempts<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        disk::attempt(self.0).and_then(|()| self.1.seek(to))
    }
}
