//! The container of WAV sounds and Microsoft palettes.

const HEADER_BYTES: usize = 12;

/// Each chunk's name, the size that it claims, and the rest of the file from its body on. Writers get sizes wrong, so
/// the caller decides how far to trust one.
pub fn chunks(file: &[u8]) -> impl Iterator<Item = (&[u8; 4], usize, &[u8])> {
    fn chunk_at(bytes: &[u8]) -> Option<(&[u8; 4], usize, &[u8])> {
        let (name, after_name) = bytes.split_first_chunk()?;
        let (&size, rest) = after_name.split_first_chunk()?;
        Some((name, u32::from_le_bytes(size) as usize, rest))
    }
    let first = file.get(HEADER_BYTES..).filter(|_| file.starts_with(b"RIFF")).and_then(chunk_at);
    std::iter::successors(first, |(_, size, rest)| chunk_at(rest.get(size.checked_next_multiple_of(2)?..)?))
}
