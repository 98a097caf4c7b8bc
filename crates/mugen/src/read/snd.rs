//! SND sound archives.

use vscc_core::limits::MAX_ITEMS;

use super::{Bytes, Number};

const SIGNATURE: &[u8] = b"ElecbyteSnd\0";
const RECORD: usize = 16;

#[derive(Debug, Default)]
pub struct Snd<'a> {
    /// Each is a whole WAV file.
    pub sounds: Vec<(Number, &'a [u8])>,
    /// Sounds that the header counts and the file lacks.
    pub lost: usize,
}

impl<'a> Snd<'a> {
    /// None if it is not an SND file.
    pub fn read(bytes: &'a [u8]) -> Option<Self> {
        let file = Bytes(bytes);
        let (count, mut at) = file.size(16).zip(file.size(20)).filter(|_| bytes.starts_with(SIGNATURE))?;
        // Records that overlap or go round in a circle could otherwise make a small file into gigabytes.
        let mut unclaimed = bytes.len();
        let records = std::iter::from_fn(|| {
            let record = Bytes(bytes.get(at..)?.get(..RECORD).filter(|_| at > 0)?);
            let wav = file.part(at + RECORD, record.size(4)?);
            unclaimed = unclaimed.checked_sub(RECORD + wav.len())?;
            at = record.size(0)?;
            Some((Number(record.i32(8)?, record.i32(12)?), wav))
        });
        let sounds: Vec<_> = records.take(count.min(MAX_ITEMS)).collect();
        Some(Self { lost: count - sounds.len(), sounds })
    }
}
