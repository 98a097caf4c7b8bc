//! The .VSC while it is being written.

use std::io::{Seek, SeekFrom, Write};
use std::path::Path;

use super::{MAGIC, VERSION};
use crate::Problem;

/// Records are written as they come. The header, which points to them, is written last.
pub struct Output<'a, W> {
    file: W,
    /// For messages.
    path: &'a Path,
    position: u64,
    /// Of all that follows the header.
    checksum: crc32fast::Hasher,
}

impl<'a, W: Write + Seek> Output<'a, W> {
    /// The first record will be at `position`.
    pub fn new(file: W, path: &'a Path, position: u64) -> Result<Self, Problem> {
        let mut output = Self { file, path, position, checksum: crc32fast::Hasher::new() };
        output.restart(position).map(|()| output)
    }

    /// Forgets every record. The next will be at `position`.
    pub fn restart(&mut self, position: u64) -> Result<(), Problem> {
        self.file.seek(SeekFrom::Start(position)).map_err(|error| Problem::writing(self.path, &error))?;
        (self.position, self.checksum) = (position, crc32fast::Hasher::new());
        Ok(())
    }

    pub fn position(&self) -> u64 {
        self.position
    }

    /// Says where the record begins.
    pub fn write(&mut self, record: &[u8]) -> Result<u64, Problem> {
        self.file.write_all(record).map_err(|error| Problem::writing(self.path, &error))?;
        self.checksum.update(record);
        self.position += record.len() as u64;
        Ok(self.position - record.len() as u64)
    }

    /// `header` is all that lies between the checksum and the first record.
    pub fn finish(mut self, header: &[u8]) -> Result<(), Problem> {
        let mut checksum = crc32fast::Hasher::new();
        checksum.update(header);
        checksum.combine(&self.checksum);
        let front = [&MAGIC, &VERSION.to_le_bytes(), &checksum.finalize().to_le_bytes(), header].concat();
        let written = self.file.rewind().and_then(|()| self.file.write_all(&front)).and_then(|()| self.file.flush());
        written.map_err(|error| Problem::writing(self.path, &error))
    }
}
