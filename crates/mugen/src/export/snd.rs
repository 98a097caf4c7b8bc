//! The sound file. A sound keeps its slot as its number.

use std::borrow::Cow;

use rustc_hash::FxHashSet;
use vscc_core::{Frame, Problem, Site, Sound, SoundId};
use vscc_media::Audio;

use super::plan::Plan;
use super::roles::Roles;
use super::{Notes, too_large};
use crate::read::Number;

const SIGNATURE: &[u8; 16] = b"ElecbyteSnd\0\x04\0\0\0";
const HEADER_BYTES: usize = 512;
const RECORD_BYTES: usize = 16;
/// Ikemen refuses a WAV under 128 bytes.
const FEWEST_SAMPLES: usize = 64;
const MOST_CHANNELS: u16 = 2;
/// Half a minute of stereo, which is more likely music than the sound of a move.
const LARGE_BYTES: usize = 5_000_000;

/// The sounds of the exported moves and roles.
pub fn played(plan: &Plan, roles: &Roles) -> FxHashSet<SoundId> {
    let of_moves = plan.states.iter().flat_map(|state| &state.playing.frames);
    let of_roles = roles.shown().flat_map(|role| &role.shown.frames);
    let of_effects = plan.effects.actions.iter().filter_map(|(_, action)| action.frames.first()?.sound);
    let sounds = of_moves.chain(of_roles).flat_map(Frame::sounds).chain(of_effects);
    sounds.filter(|&id| plan.character.sounds.get(id).is_some()).collect()
}

pub fn write(plan: &Plan, played: &FxHashSet<SoundId>, notes: &mut Notes) -> Result<Vec<u8>, Problem> {
    let mut sounds = Vec::new();
    for (id, sound) in plan.character.sounds.iter() {
        match played.contains(&id) {
            true => sounds.push((Number(plan.host.sound_group as i32, id.0.into()), wav(id, sound, notes)?.into())),
            false => notes.add("No move plays these sounds, so they are left out", &sound.file),
        }
    }
    archive(&sounds)
}

/// The sound as the engines can play it.
pub fn wav(id: SoundId, sound: &Sound, notes: &mut Notes) -> Result<Vec<u8>, Problem> {
    let audio = sound.audio().map_err(|error| Problem::of(&sound.file, error).at(Site::Sound(id)))?;
    if audio.channels > MOST_CHANNELS {
        notes.add("The engines play two channels at most, so these sounds are mixed to one", &sound.file);
    }
    let wav = playable(&audio).to_wav();
    if wav.len() > LARGE_BYTES {
        notes.add("The engines need sounds uncompressed, and each of these takes over 5 MB", &sound.file);
    }
    Ok(wav)
}

pub fn archive(sounds: &[(Number, Cow<'_, [u8]>)]) -> Result<Vec<u8>, Problem> {
    let field = |value: usize| u32::try_from(value).map(u32::to_le_bytes).map_err(|_| too_large("sounds"));
    let mut file = [&SIGNATURE[..], &field(sounds.len())?, &field(HEADER_BYTES)?].concat();
    file.resize(HEADER_BYTES, 0);
    for (Number(group, number), wav) in sounds {
        let next = file.len() + RECORD_BYTES + wav.len();
        file.extend([field(next)?, field(wav.len())?, group.to_le_bytes(), number.to_le_bytes()].concat());
        file.extend_from_slice(wav);
    }
    Ok(file)
}

fn playable(audio: &Audio) -> Cow<'_, Audio> {
    let mut audio = Cow::Borrowed(audio);
    if audio.channels > MOST_CHANNELS {
        let mean = |all: &[i16]| (all.iter().map(|&sample| i64::from(sample)).sum::<i64>() / all.len() as i64) as i16;
        let samples = audio.samples.chunks_exact(audio.channels.into()).map(mean).collect();
        audio = Cow::Owned(Audio { rate: audio.rate, channels: 1, samples });
    }
    if audio.samples.len() < FEWEST_SAMPLES {
        audio.to_mut().samples.resize(FEWEST_SAMPLES, 0);
    }
    audio
}
