//! The slots of a version 1 journal.

use vscc_core::vsc::v1::{key, point, source};
use vscc_core::vsc::wire::{Fault, Reader};
use vscc_core::{Contents, Picture, Sound};

/// Its number, and the digest of its contents if the journal holds them.
type Slot = (u16, Option<u64>);

pub fn picture(reader: &mut Reader) -> Result<(Slot, Picture), Fault> {
    let ((file, digest), slot): ((String, _), _) = reader.get()?;
    let picture = Picture::new(file, Contents::default(), point(reader)?);
    Ok(((slot, digest), Picture { key: key(reader)?, body: reader.get()?, source: source(reader)?, ..picture }))
}

pub fn sound(reader: &mut Reader) -> Result<(Slot, Sound), Fault> {
    let ((file, digest), slot): ((String, _), _) = reader.get()?;
    Ok(((slot, digest), Sound { source: source(reader)?, ..Sound::new(file, Contents::default()) }))
}
