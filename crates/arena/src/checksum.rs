//! A number that tells whether two copies of a fight are in the same state.

use std::hash::{Hash, Hasher};

use xxhash_rust::xxh3::Xxh3Default;

/// Of a `Round`, a `Bout`, a `Cpu` or a tuple of them. It is the same on every machine that runs this version of vscc.
pub fn checksum(state: &impl Hash) -> u64 {
    let mut hasher = PortableHasher(Xxh3Default::new());
    state.hash(&mut hasher);
    hasher.finish()
}

/// Writes every integer in little-endian order, and lengths and enum tags, which are pointer-sized, as 64 bits.
/// Signed integers go through the unsigned methods.
struct PortableHasher(Xxh3Default);

impl Hasher for PortableHasher {
    fn finish(&self) -> u64 {
        self.0.digest()
    }

    /// `Hash` passes a list of bare integers here as raw memory, in the machine's byte order. State must hold none.
    fn write(&mut self, bytes: &[u8]) {
        debug_assert!(bytes.len() == 1, "wrap the integers of a list in a type, or hash them one by one");
        self.0.update(bytes);
    }

    fn write_u16(&mut self, number: u16) {
        self.write_u64(number.into());
    }

    fn write_u32(&mut self, number: u32) {
        self.write_u64(number.into());
    }

    fn write_usize(&mut self, number: usize) {
        self.write_u64(number as u64);
    }

    fn write_u64(&mut self, number: u64) {
        self.0.update(&number.to_le_bytes());
    }
}
