use vscc_media::{Audio, Error};

use crate::mutations;

fn voc(blocks: &[(u8, &[u8])]) -> Vec<u8> {
    let mut file = b"Creative Voice File\x1a\x1a\0\x0a\x01\x29\x11".to_vec();
    for (kind, body) in blocks {
        file.push(*kind);
        file.extend(&body.len().to_le_bytes()[..3]);
        file.extend(*body);
    }
    file.push(0);
    file
}

/// Mono at 11,025 Hz, with an odd-sized chunk before the data.
fn wav(tag: u16, bits: u16, block: u16, extra: &[u8], data: &[u8]) -> Vec<u8> {
    let chunk =
        |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat();
    let format = [tag, 1, 11_025, 0, 0, 0, block, bits].map(u16::to_le_bytes).concat();
    let chunks =
        [b"WAVE".to_vec(), chunk(b"fmt ", &[&format, extra].concat()), chunk(b"note", b"odd"), chunk(b"data", data)];
    chunk(b"RIFF", &chunks.concat())
}

fn samples(file: &[u8]) -> Vec<i16> {
    Audio::decode(file).unwrap().samples
}

#[test]
fn every_kind_of_wav_has_the_right_pitch_and_level() {
    let extensible = b"\x16\0\x18\0\x04\0\0\0\x01\0\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71";
    let files = [
        wav(1, 8, 1, &[], &[128, 192, 64]),
        wav(1, 24, 3, &[], &[0, 0, 0, 0, 0, 0x40, 0, 0, 0xc0]),
        wav(3, 32, 4, &[], &[0.0, 0.5, -0.5].map(f32::to_le_bytes).concat()),
        wav(0xfffe, 32, 4, extensible, &[0, 1 << 30, -1 << 30].map(i32::to_le_bytes).concat()),
    ];
    for file in files {
        let audio = Audio::decode(&file).unwrap();
        assert_eq!(audio, Audio { rate: 11_025, channels: 1, samples: vec![0, 16_384, -16_384] });
        assert_eq!(Audio::decode(&audio.to_wav()).unwrap(), audio);
    }
    let steady_ima_block = [0, 0x10, 0, 0, 0, 0, 0, 0];
    assert_eq!(samples(&wav(0x11, 4, 8, &[2, 0, 9, 0], &steady_ima_block)), [4096; 9]);
}

#[test]
fn a_wav_that_was_never_closed_is_read_whole() {
    let audio = Audio { rate: 8000, channels: 2, samples: (0..5000).collect() };
    for size in [0, 0xff] {
        let mut file = audio.to_wav();
        file[4..8].fill(size);
        file[40..44].fill(size);
        assert_eq!(Audio::decode(&file).unwrap(), audio);
    }
}

#[test]
fn voc_blocks_continue_pause_and_repeat() {
    let file = voc(&[(5, b"a note\0"), (1, &[156, 0, 129]), (6, &[1, 0]), (2, &[130]), (3, &[1, 0, 156]), (7, &[])]);
    assert_eq!(
        Audio::decode(&file).unwrap(),
        Audio { rate: 10_000, channels: 1, samples: vec![256, 512, 0, 0, 512, 0, 0] }
    );
    assert_eq!(samples(&voc(&[(1, &[156, 0, 129]), (1, &[56, 0, 130])])), [256, 512, 512]);
}

#[test]
fn voc_stereo_is_read_in_both_of_its_forms() {
    let old = voc(&[(8, &[0x00, 0xce, 0, 1]), (1, &[0, 0, 129, 127])]);
    let new = voc(&[(9, &[0x10, 0x27, 0, 0, 16, 2, 4, 0, 0, 0, 0, 0, 0, 1, 0, 0xff])]);
    for file in [old, new] {
        assert_eq!(Audio::decode(&file).unwrap(), Audio { rate: 10_000, channels: 2, samples: vec![256, -256] });
    }
}

#[test]
fn voc_companding_agrees_with_wav() {
    let every_byte: Vec<u8> = (0..=255).collect();
    for codec in [6, 7] {
        let block = [&[0x11, 0x2b, 0, 0, 8, 1, codec, 0, 0, 0, 0, 0], &every_byte[..]].concat();
        assert_eq!(samples(&voc(&[(9, &block)])), samples(&wav(codec.into(), 8, 1, &[0, 0], &every_byte)));
    }
}

#[test]
fn creative_adpcm_steps_grow_and_shrink() {
    let levels = |codec, byte| {
        samples(&voc(&[(1, &[156, codec, 128]), (2, &[byte])])).iter().map(|it| it >> 8).collect::<Vec<_>>()
    };
    assert_eq!(levels(1, 0x7b), [0, 7, 0]);
    assert_eq!(levels(2, 0b0110_0111), [0, 3, 6, 1]);
    assert_eq!(levels(3, 0b0101_0011), [0, 1, 4, 6, 3]);
}

#[test]
fn a_sound_that_is_empty_foreign_or_endless_is_refused() {
    assert_eq!(Audio::decode(b"MThd"), Err(Error::NotASound));
    assert!(Audio::decode(&wav(1, 8, 1, &[], &[])).unwrap_err().to_string().contains("no sound"));
    assert!(matches!(Audio::decode(&wav(0x31, 0, 65, &[], &[0; 65])), Err(Error::Unsupported { .. })));
    let bomb = voc(&[(6, &[0xfe, 0xff]), (1, &[0; 9000]), (7, &[])]);
    assert_eq!(Audio::decode(&bomb), Err(Error::SoundTooLarge));
}

#[test]
fn a_voc_that_repeats_nothing_over_and_over_is_no_work() {
    let repeats = [(6, &[0xfe, 0xff][..]), (7, &[])].repeat(200_000);
    assert_eq!(samples(&voc(&[&[(1, &[156, 0, 129][..])], &repeats[..]].concat())), [256]);
}

#[test]
fn a_voc_takes_no_more_memory_than_the_longest_sound() {
    let over_half_the_limit = voc(&[(6, &[0xfe, 0xff]), (1, &[0; 2052]), (7, &[]), (2, &[1])]);
    assert!(samples(&over_half_the_limit).capacity() <= vscc_media::MAX_SOUND_BYTES);
}

#[test]
fn a_mutated_sound_is_refused_or_playable() {
    let new_sound = [0x10, 0x27, 0, 0, 16, 2, 4, 0, 0, 0, 0, 0, 1, 2, 3, 4];
    let blocks = voc(&[(8, &[0, 0xce, 1, 1]), (1, &[0, 0, 9, 8]), (6, &[1, 0]), (2, &[7]), (7, &[]), (9, &new_sound)]);
    for file in mutations(&blocks, 2000).chain(mutations(&wav(1, 16, 2, &[], &[1; 20]), 500)) {
        if let Ok(audio) = Audio::decode(&file) {
            assert!(!audio.samples.is_empty() && audio.to_wav().starts_with(b"RIFF"));
        }
    }
}
