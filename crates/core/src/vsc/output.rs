//! The .VSC while it is being written.

use std::fs;
use std::io::{self, IoSlice, Read, Seek, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use super::{MAGIC, VERSION};
use crate::{Problem, disk, names};

const FLUSH_BYTES: u64 = 1 << 20;

/// Records are written as they come, and the front of the file, which tells of them, last. Dropping it leaves the old file.
pub struct Output<'a> {
    path: &'a Path,
    file: AtomicWriteFile,
    position: u64,
    /// The system has been asked to put all before this on the disk.
    flushed: u64,
    /// Of all that follows the front.
    checksum: crc32fast::Hasher,
}

impl<'a> Output<'a> {
    /// The first record will be at `position`.
    pub fn create(path: &'a Path, position: u64) -> Result<Self, Problem> {
        if !may_replace(path) {
            let cause = "it is there already, and is not a .VSC file";
            return Err(Problem::new(path.display(), cause, "give another name"));
        }
        let opened = disk::attempt(path).and_then(|()| AtomicWriteFile::open(path));
        let opened = opened.and_then(|mut file| file.seek(io::SeekFrom::Start(position)).map(|_| file));
        let file = opened.map_err(|error| Problem::writing(path, &error))?;
        Ok(Self { path, file, position, flushed: position, checksum: crc32fast::Hasher::new() })
    }

    pub fn position(&self) -> u64 {
        self.position
    }

    /// Says where each record begins.
    pub fn write(&mut self, records: &[Vec<u8>]) -> Result<Vec<u64>, Problem> {
        let written = disk::attempt(self.path).and_then(|()| write_all(self.file.as_file_mut(), records));
        written.map_err(|error| Problem::writing(self.path, &error))?;
        let starts = records.iter().map(|record| {
            self.checksum.update(record);
            self.position += record.len() as u64;
            self.position - record.len() as u64
        });
        let starts = starts.collect();
        if self.position - self.flushed >= FLUSH_BYTES {
            disk::start_flushing(self.file.as_file(), self.flushed..self.position);
            self.flushed = self.position;
        }
        Ok(starts)
    }

    /// `front` is all that lies between the preamble and the first record.
    pub fn finish(mut self, front: Vec<Vec<u8>>) -> Result<(), Problem> {
        let mut checksum = crc32fast::Hasher::new();
        front.iter().for_each(|part| checksum.update(part));
        checksum.combine(&self.checksum);
        let preamble = [MAGIC, VERSION.to_le_bytes(), checksum.finalize().to_le_bytes()].concat();
        let parts: Vec<_> = [preamble].into_iter().chain(front).collect();
        let path = self.path;
        let rewound = disk::attempt(path).and_then(|()| self.file.rewind());
        let written = rewound.and_then(|()| write_all(self.file.as_file_mut(), &parts));
        let committed = written.and_then(|()| disk::attempt(path)).and_then(|()| self.file.commit());
        committed.map_err(|error| Problem::writing(path, &error))
    }
}

/// In as few calls as the system allows, and with no copy to join them.
fn write_all(file: &mut fs::File, parts: &[Vec<u8>]) -> io::Result<()> {
    let mut slices: Vec<_> = parts.iter().map(|part| IoSlice::new(part)).collect();
    let mut left = &mut slices[..];
    while !left.is_empty() {
        match file.write_vectored(left)? {
            0 => return Err(io::ErrorKind::WriteZero.into()),
            written => IoSlice::advance_slices(&mut left, written),
        }
    }
    Ok(())
}

/// A slip in `-o` must not cost a picture, a text file or a device.
fn may_replace(path: &Path) -> bool {
    let Ok(found) = fs::metadata(path) else { return true };
    let mut start = [0; MAGIC.len()];
    let mut is_compiled =
        || fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == MAGIC;
    found.is_file() && (found.len() == 0 || names::has_extension(&path.to_string_lossy(), "vsc") || is_compiled())
}
