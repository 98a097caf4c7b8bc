use vscc_media::PaletteFormat::{Act, Gimp, Jasc, MugenAct, Raw, Riff};
use vscc_media::{Error, Kind, Palette, Rgb, text};

use crate::{BLUE, MAGENTA, RED, mutations};

fn palette() -> Palette {
    Palette { colours: vec![MAGENTA, RED, BLUE] }
}

#[test]
fn every_format_reads_back_without_being_named() {
    for format in [Jasc, Riff, Raw, Gimp, Act, MugenAct] {
        let again = Palette::decode(&palette().encode(format, "two\n1 2 3 lines")).unwrap();
        assert!(again.colours.starts_with(&palette().colours), "{format:?}");
        assert_eq!(again.colours.len(), if matches!(format, Raw | MugenAct) { 256 } else { 3 });
    }
}

#[test]
fn a_mugen_act_whose_colours_fill_the_top_indices_is_still_reversed() {
    let mut colours = vec![Rgb::default(); 256];
    (colours[0], colours[254], colours[255]) = (MAGENTA, RED, BLUE);
    let palette = Palette { colours };
    assert_eq!(Palette::decode(&palette.encode(MugenAct, "")).unwrap(), palette);
}

#[test]
fn a_vga_table_is_widened_to_eight_bits() {
    assert_eq!(Palette::decode(&[63, 0, 32].repeat(256)).unwrap().colours[0], Rgb(255, 0, 130));
}

#[test]
fn a_text_palette_reads_the_same_however_it_was_saved() {
    for format in [Jasc, Gimp] {
        let clean = text(&palette().encode(format, "Gi")).replace('\r', "");
        let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let variants = [
            format!("\u{feff}{}", clean.replace('\n', " \t\r\n\r\n")).into_bytes(),
            format!("\n{}", clean.replace('\n', "\r").trim_end()).into_bytes(),
            format!("{}\x1a", clean.to_lowercase().replace("0 ", "0\t ")).into_bytes(),
            utf16,
        ];
        for file in variants {
            assert_eq!(Palette::decode(&file), Ok(palette()), "{}", text(&file));
        }
    }
}

#[test]
fn a_bad_line_is_named_and_a_note_is_no_palette() {
    assert!(Palette::decode(b"GIMP Palette\n1 2 3\n1 2 300\n").unwrap_err().to_string().contains("line 3"));
    assert!(Palette::decode(b"JASC-PAL\n0100\n2\n1 2 3\n").unwrap_err().to_string().contains("announces 2"));
    assert_eq!(Kind::of(&[b'a'; 768]), None);
    assert_eq!(Palette::decode(b"hello"), Err(Error::NotAPalette));
}

#[test]
fn a_mutated_palette_is_refused_or_has_colours() {
    for format in [Jasc, Riff, Gimp, Act, MugenAct] {
        for file in mutations(&palette().encode(format, "Gi"), 500) {
            assert!(Palette::decode(&file).map_or(true, |palette| !palette.colours.is_empty()));
        }
    }
}
