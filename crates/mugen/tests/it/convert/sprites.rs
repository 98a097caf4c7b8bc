//! Every encoding of SFF, and palettes.

use vscc_core::recolour::Recolours;
use vscc_core::{Character, Point};
use vscc_media::{Bitmap, CLEAR, Rgb, Rgba, is_clear};
use vscc_mugen::Kind;

use super::fixture::*;

fn pixels(character: &Character, number: &str) -> Vec<Rgba> {
    let bitmap = sprite(character, number).contents.bitmap().unwrap();
    bitmap.rgba().iter().map(|&pixel| if is_clear(pixel) { CLEAR } else { pixel }).collect()
}

fn painted(palette: u8, indices: &[u8]) -> Vec<Rgba> {
    indices.iter().map(|&index| if index == 0 { CLEAR } else { colour(palette, index).opaque() }).collect()
}

fn decoded(format: u8, depth: u8, width: usize, data: &[u8]) -> Vec<Rgba> {
    let wrong_size: &[u8] = if format == 0 { &[] } else { &[9; 4] };
    let sprite = Sprite { size: (width as u16, 1), format, depth, ..Sprite::raw((0, 0), &[wrong_size, data].concat()) };
    let fixture = Fixture::plain();
    fixture.write("box.sff", sff_2(&[sprite], &[(1, 1)]));
    pixels(&fixture.convert().0, "0,0")
}

#[test]
fn every_packing_of_version_2_gives_its_pixels() {
    let png = Bitmap::from_indices(3, 1, vec![0, 7, 1], vec![[9, 9, 9, 255]; 8]).to_png();
    // A run of 1, three short copies, a fourth whose distance is in their spare bits, a long run and a long copy.
    let lz5 = [0b1011_1100, 0x21, 0x22, 0x01, 1, 0x01, 0, 0x01, 4, 0x41, 0x03, 0, 0x00, 17, 0];
    let cases: [(u8, &[u8], &[u8]); 5] = [
        (0, &[0, 5, 6], &[0, 5, 6]),
        (2, &[0x43, 7, 0, 9], &[7, 7, 7, 0, 9]),
        (3, &[1, 0x82, 4, 0x25, 0x06, 0, 0], &[4, 4, 5, 5, 6, 0]),
        (4, &lz5, &[1, 2, 1, 2, 2, 2, 2, 1, 2, 1, 3, 3, 3, 3, 3, 3, 3, 3, 1, 2, 1]),
        (10, &png, &[0, 7, 1]),
    ];
    for (format, data, indices) in cases {
        assert_eq!(decoded(format, 8, indices.len(), data), painted(1, indices), "format {format}");
    }
}

#[test]
fn true_colour_sprites_keep_their_colours() {
    let two = [[1, 2, 3, 255], [4, 5, 6, 255]];
    assert_eq!(decoded(0, 24, 2, &[1, 2, 3, 4, 5, 6]), two);
    assert_eq!(decoded(0, 32, 2, &[1, 2, 3, 255, 4, 5, 6, 0]), [two[0], CLEAR]);
    for format in [11, 12] {
        assert_eq!(decoded(format, 32, 2, &Bitmap::from_rgba(2, 1, two.into()).to_png()), two);
    }
}

#[test]
fn a_half_clear_sprite_is_shown_half_clear() {
    let (fixture, soft) = (Fixture::plain(), [[1, 2, 3, 60], [4, 5, 6, 200]]);
    let stored = Sprite { size: (2, 1), depth: 32, ..Sprite::raw((0, 0), soft.as_flattened()) };
    fixture.write("box.sff", sff_2(&[stored], &[(1, 1)]));
    assert_eq!(*sprite(&fixture.convert().0, "0,0").sprite().unwrap().to_bitmap().rgba(), soft);
}

#[test]
fn a_link_has_its_own_palette_and_a_second_sprite_of_one_number_still_gets_a_slot() {
    let link = Sprite { palette: 1, ..Sprite::raw((0, 1), &[]) };
    let fixture = Fixture::plain();
    fixture
        .write("box.sff", sff_2(&[Sprite::raw((0, 0), &[1, 2]), link, Sprite::raw((0, 0), &[3])], &[(1, 1), (7, 5)]));
    let (character, report) = fixture.convert();
    assert_eq!(pixels(&character, "0,1"), painted(5, &[1, 2]));
    assert_eq!(pixels(&character, "0,0/2"), painted(1, &[3]));
    assert_eq!((sprite(&character, "0,0").body, sprite(&character, "0,1").body), (Some(true), Some(false)));
    assert_eq!(sprite(&character, "0,1").origin, Point::new(1, 2));
    assert_eq!(places(&report, Kind::Duplicate), ["box.sff"]);
}

#[test]
fn version_1_takes_the_act_for_the_body_only_and_drops_a_runs_overflow() {
    let rows: &[u8] = &[0xc9, 1, 0, 2, 0xc1, 0xc5, 0];
    let sprites = [((0, 0), rows, Some(9)), ((0, 1), rows, None), ((9000, 1), rows, Some(7)), ((3, 0), &[][..], None)];
    let fixture = Fixture::plain();
    fixture.write("box.sff", sff_1(&sprites)).write("one.act", act(1)).write("two.act", act(2));
    fixture.write("box.def", format!("{DEF}pal3 = two.act\npal1 = one.act\n"));
    let (character, _) = fixture.convert();
    let indices = [1, 1, 1, 0, 2, 0xc5];
    for (number, palette) in [("0,0", 1), ("0,1", 1), ("9000,1", 7), ("3,0", 1)] {
        assert_eq!(pixels(&character, number), painted(palette, &indices), "{number}");
    }
    assert_eq!(Recolours::of(&character).colour(1, colour(1, 2)), colour(2, 2));
    assert_eq!(character.pictures.get(character.portrait.unwrap()), Some(sprite(&character, "9000,1")));
}

#[test]
fn version_2_uses_its_own_palettes_in_order_despite_gaps_and_leftover_act_lines() {
    let numbers = [1, 12, 3, 4, 5, 7, 8, 9, 10, 11];
    let fixture = Fixture::plain();
    fixture.write("box.sff", sff_2(&[Sprite::raw((0, 0), &[1, 2])], &numbers.map(|number| (1, number))));
    fixture.write("box.def", format!("{DEF}pal1 = old.act\npal2 = gone.act\n")).write("old.act", act(20));
    let (character, report) = fixture.convert();
    let shown: Vec<Rgb> = (0..8).map(|option| Recolours::of(&character).colour(option, colour(1, 2))).collect();
    assert_eq!(shown, [1, 3, 4, 5, 7, 8, 9, 10].map(|which| colour(which, 2)));
    let last = character.documents.iter().find(|document| document.file == "box-palette-10.gpl").unwrap();
    assert_eq!(vscc_media::Palette::decode(&last.contents.bytes().unwrap()).unwrap().colours[2], colour(12, 2));
    assert!(places(&report, Kind::File).is_empty());
}

#[test]
fn damaged_sprites_and_sounds_are_reported_and_do_not_block_compile() {
    let fixture = Fixture::plain();
    let unknown = Sprite { format: 9, ..Sprite::raw((0, 1), &[1; 9]) };
    fixture.write("box.sff", sff_2(&[Sprite::raw((0, 0), &[1]), unknown], &[(1, 1)]));
    fixture.write("box.snd", snd(&[((5, 0), b"RIFFnothing".to_vec()), ((5, 1), wav(2))]));
    let (character, report) = fixture.convert();
    assert_eq!(places(&report, Kind::Damaged), ["box.sff", "box.snd"]);
    assert_eq!((character.pictures.count(), character.sounds.count()), (1, 1));
    assert!(
        of_state(&character, 200)
            .1
            .flags
            .iter()
            .any(|flag| flag.contains("0,1 is missing") && flag.contains("box.air:14"))
    );
}

#[test]
fn a_vast_sprite_with_hardly_any_pixels_is_damaged_and_not_padded() {
    let sized = |number, side, depth| Sprite { size: (side, side), depth, ..Sprite::raw((0, number), &[1; 4]) };
    let fixture = Fixture::plain();
    fixture.write("box.sff", sff_2(&[sized(0, 9, 8), sized(1, 8192, 8), sized(2, 8192, 32)], &[(1, 1)]));
    let (character, report) = fixture.convert();
    assert_eq!((character.pictures.count(), pixels(&character, "0,0").len()), (1, 81));
    assert_eq!(places(&report, Kind::Damaged), ["box.sff"; 2]);
}

#[test]
fn links_cannot_make_a_small_file_into_endless_work() {
    let huge = Sprite { size: (11_000, 11_000), format: 2, ..Sprite::raw((0, 0), &[0, 0, 0, 0, 1]) };
    let sprites: Vec<_> = std::iter::once(huge).chain((1..100).map(|number| Sprite::raw((0, number), &[]))).collect();
    let fixture = Fixture::plain();
    let refusal =
        fixture.write("box.sff", sff_2(&sprites, &[(1, 1)])).convert_into(&mut Character::blank("")).unwrap_err();
    assert!(refusal.to_string().contains("limit"), "{refusal}");
}

#[test]
fn a_sprite_whose_data_cannot_fill_it_is_refused_before_it_is_unpacked() {
    const SIDE: u16 = 11_000;
    let mut png = Bitmap::from_rgba(2, 1, vec![[1, 2, 3, 255]; 2]).to_png();
    png[16..24].copy_from_slice(&[u32::from(SIDE).to_be_bytes(); 2].concat());
    let vast = |format: u8| Sprite {
        size: (SIDE, SIDE),
        format,
        ..Sprite::raw((1, format.into()), &[&[0; 4], &png[..]].concat())
    };
    let version_2 = sff_2(&[Sprite::raw((0, 0), &[1]), vast(2), vast(3), vast(4), vast(12)], &[(1, 1)]);
    // Its rows have 4 bytes, and each would be padded to the whole width.
    let rows = [0xc4, 1].repeat(SIDE.into());
    let mut version_1 = sff_1(&[((1, 0), &rows, Some(1)), ((0, 0), &rows[..4], None)]);
    version_1[552..556].copy_from_slice(&[SIDE.to_le_bytes(); 2].concat());
    for (sff, count) in [(version_2, 4), (version_1, 1)] {
        let (character, report) = Fixture::plain().write("box.sff", sff).convert();
        let refused = report.findings().filter(|finding| finding.what.contains("bytes cannot hold its"));
        assert_eq!((refused.count(), character.pictures.count()), (count, 1), "{report}");
    }
}

#[test]
fn a_large_sprite_that_is_packed_as_tightly_as_can_be_is_kept() {
    let png = Bitmap::from_indices(1024, 1024, Vec::new(), vec![CLEAR; 2]).to_png();
    let lz5 =
        [&[0xfe, 0, 255][..], &[0, 0, 255].repeat(7), &[&[0xff][..], &[0, 0, 255].repeat(8)].concat().repeat(600)];
    let packings = [(2, [0x7f, 1].repeat(17_000)), (3, [255, 0].repeat(4096)), (4, lz5.concat()), (10, png)];
    let sprites = packings.map(|(format, data): (u8, _)| Sprite {
        size: (1024, 1024),
        format,
        ..Sprite::raw((0, u16::from(format) - 2), &[vec![0; 4], data].concat())
    });
    let (character, report) = Fixture::plain().write("box.sff", sff_2(&sprites, &[(1, 1)])).convert();
    assert_eq!(character.pictures.count(), 4, "{report}");
}
