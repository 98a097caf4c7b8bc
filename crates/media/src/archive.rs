//! Zip archives, unpacked in memory.

use std::io::{Cursor, Read};

use zip::ZipArchive;
use zip::result::ZipError;

use crate::Error;
use crate::error::guarded;

const FORMAT: &str = "zip";
const MAX_ENTRIES: usize = 100_000;
const MAX_UNPACKED_BYTES: u64 = 1 << 30;

/// One file of an archive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ArchiveEntry {
    /// Folders and name with `/` between them. No part is empty, starts with a dot or names a drive.
    pub path: String,
    pub bytes: Vec<u8>,
}

/// From the start of a file.
pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

fn unreadable(error: ZipError) -> Error {
    match error {
        ZipError::Io(error) => Error::from_io(FORMAT, &error),
        ZipError::InvalidArchive(cause) => Error::damaged(FORMAT, cause),
        other => Error::Unsupported { format: FORMAT, cause: other.to_string(), instead: "a folder, by unpacking it" },
    }
}

/// The files of a zip, in its own order. Links, hidden files and what macOS and Windows add are passed over.
pub fn unzip(bytes: &[u8]) -> Result<Vec<ArchiveEntry>, Error> {
    guarded(FORMAT, || {
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
        if archive.len() > MAX_ENTRIES || archive.decompressed_size() > Some(MAX_UNPACKED_BYTES.into()) {
            return Err(Error::ArchiveTooLarge);
        }
        // Windows writes names in the encoding of the packer's country, and all of them together show which.
        let names: Vec<&[u8]> = archive.file_names_raw().collect();
        let legacy = crate::text::legacy_encoding(names.iter().copied().filter(|name| str::from_utf8(name).is_err()));
        let decoded = |name: &[u8]| str::from_utf8(name).map_or_else(|_| legacy.decode(name).0.into(), str::to_owned);
        let paths: Vec<Option<String>> = names.into_iter().map(|name| safe_path(&decoded(name))).collect();

        let (mut entries, mut room) = (Vec::new(), MAX_UNPACKED_BYTES);
        for (index, path) in paths.into_iter().enumerate() {
            let Some(path) = path else { continue };
            let file = archive.by_index(index).map_err(unreadable)?;
            if !file.is_symlink() {
                let mut bytes = Vec::new();
                file.take(room + 1).read_to_end(&mut bytes).map_err(|error| Error::from_io(FORMAT, &error))?;
                room = room.checked_sub(bytes.len() as u64).ok_or(Error::ArchiveTooLarge)?;
                entries.push(ArchiveEntry { path, bytes });
            }
        }
        Ok(entries)
    })
}

/// `None` for a folder, or a file that is passed over.
fn safe_path(name: &str) -> Option<String> {
    const SYSTEM_FILES: [&str; 3] = ["__MACOSX", "Thumbs.db", "desktop.ini"];
    let parts = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | "..") && !part.ends_with(':'));
    let parts: Vec<String> = parts.map(|part| part.replace(|c: char| c == ':' || c.is_control(), "_")).collect();
    let is_hidden =
        |part: &String| part.starts_with('.') || SYSTEM_FILES.iter().any(|it| it.eq_ignore_ascii_case(part));
    (!name.ends_with(['/', '\\']) && !parts.is_empty() && !parts.iter().any(is_hidden)).then(|| parts.join("/"))
}
