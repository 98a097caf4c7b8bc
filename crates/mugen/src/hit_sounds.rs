//! The engines' common hit sounds are not a character's to keep. Converting lends ours in their place, and exporting
//! gives the engines' back.

use vscc_core::names::digest;
use vscc_core::{Hit, Sound, Weight};
use vscc_sample::Noise;

/// Each with what its slot's source calls it.
pub const LENT: [(Noise, &str); 3] =
    [(Noise::LightHit, "light hit"), (Noise::HeavyHit, "heavy hit"), (Noise::Block, "blocked hit")];

pub fn of_landing(hit: &Hit) -> Noise {
    if hit.weight == Weight::Light { Noise::LightHit } else { Noise::HeavyHit }
}

/// Whether a conversion lent it, and the user has not replaced it.
pub fn is_lent(sound: &Sound) -> bool {
    let source = sound.source.as_ref().filter(|source| LENT.iter().any(|(_, item)| source.item == *item));
    source.is_some_and(|source| sound.contents.bytes().is_ok_and(|bytes| digest(&bytes) == source.digest))
}
