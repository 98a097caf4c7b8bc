//! Replacing a file whole. It does what the crate atomic-write-file does on Linux, but with our own flush and rename:
//! that crate's fail on a Mac's network share, and give up on a file that a virus scanner holds.

use std::fs::{self, File};
use std::io::{self, Write};
use std::ops::Deref;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// Dropping it leaves the old file as it was.
pub struct AtomicWriteFile {
    new: NamedTempFile,
    path: PathBuf,
}

impl AtomicWriteFile {
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = std::path::absolute(path)?;
        let new = tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), |new| File::create_new(new))?;
        // Not every file system has permissions to keep.
        let _ = fs::metadata(&path).and_then(|old| new.as_file().set_permissions(old.permissions()));
        Ok(Self { new, path })
    }

    pub fn as_file(&self) -> &File {
        self.new.as_file()
    }

    pub fn as_file_mut(&mut self) -> &mut File {
        self.new.as_file_mut()
    }

    pub fn commit(self) -> io::Result<()> {
        super::flush(self.as_file())?;
        let new = self.new.into_temp_path();
        super::patiently(|| fs::rename(&new, &self.path))
    }
}

impl Deref for AtomicWriteFile {
    type Target = File;

    fn deref(&self) -> &File {
        self.as_file()
    }
}

impl Write for AtomicWriteFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.as_file_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
