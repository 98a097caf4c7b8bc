//! The files in fonts/ and palettes/.

use std::fs;

use encoding_rs::{BIG5, EUC_JP, EUC_KR, GBK};
use unicode_normalization::UnicodeNormalization;
use vscc_media::{Palette, PaletteFormat};
use vscc_widgets::testing::BLESS_VARIABLE;
use vscc_widgets::{Canvas, Colour, FIXED_COLOURS, Face, Font, FontError, Size, TextStyle, point};

use crate::bench::{font, top_level};

fn source() -> String {
    fs::read_to_string(top_level("fonts/ASCII.txt")).unwrap()
}

fn drawn(text: &str) -> Vec<u8> {
    let mut canvas = Canvas::new(&font(), Size::new(200, 12));
    canvas.text(text, point(0, 1), TextStyle::narrow(Colour::WHITE));
    canvas.pixels().to_vec()
}

#[test]
fn the_font_file_is_built_from_its_source_and_gives_it_back() {
    assert!(Font::from_source(&source()).unwrap().to_bytes() == fs::read(top_level("fonts/ASCII.VS")).unwrap());
    assert!(font().to_source().lines().eq(source().lines()));
}

#[test]
fn a_source_as_editors_save_it_gives_the_same_font() {
    assert!(Font::from_source(&format!("\u{feff}{}", source().replace('\n', " \t\r\n\r\n"))).unwrap() == font());
}

#[test]
fn a_source_with_decomposed_accents_gives_the_same_font() {
    let decomposed: String = source().nfd().collect();
    assert!(decomposed != source() && Font::from_source(&decomposed).unwrap() == font());
}

#[test]
fn a_source_whose_lines_end_in_a_lone_carriage_return_gives_the_same_font() {
    assert!(Font::from_source(&source().replace('\n', "\r")).unwrap() == font());
}

#[test]
fn a_mistake_in_the_source_is_reported_with_its_line() {
    for line_end in ["\n", "\r\n", "\r"] {
        let source = ["face bold", "glyphs A", "##", "#", ""].join(line_end);
        assert!(matches!(Font::from_source(&source), Err(FontError::Source { line: 4, .. })));
    }
}

#[test]
fn a_damaged_font_is_refused() {
    let bytes = font().to_bytes();
    assert!((0..bytes.len()).step_by(37).all(|length| Font::from_bytes(&bytes[..length]).is_err()));
    assert_eq!(Font::from_bytes(b"VSFONT\x1a\x02"), Err(FontError::Version(2)));
}

#[test]
fn both_faces_have_every_latin_letter_within_their_width() {
    let font = font();
    for character in (' '..='~').chain('¡'..='ſ').chain("←↑→↓↖↗↘↙…‘’“”".chars()).filter(|&it| it != '\u{ad}')
    {
        assert!(font.has_glyph(character, Face::Bold) && font.has_glyph(character, Face::Narrow), "{character}");
        assert_eq!(font.char_width(character, Face::Bold), 8);
        assert!(font.char_width(character, Face::Narrow) <= 6, "{character}");
    }
}

#[test]
fn a_character_without_a_glyph_is_spelled_out_or_boxed() {
    let font = font();
    assert!(drawn("გამა") == drawn("gama") && drawn("Việt") == drawn("Viet"));
    assert!(drawn("\u{20bb7}") == drawn("\u{fffd}"), "an ideograph is never given a reading");
    assert!(('\0'..'\u{3200}').all(|character| font.char_width(character, Face::Narrow) > 0));
}

#[test]
fn every_everyday_character_of_japanese_chinese_korean_and_cyrillic_is_shown_as_itself() {
    let font = font();
    // The rows of each country's standard set that hold its kana, ideographs or syllables.
    let sets =
        [(EUC_JP, 0xa4..=0xa5), (EUC_JP, 0xb0..=0xf3), (GBK, 0xb0..=0xf7), (BIG5, 0xa4..=0xc5), (EUC_KR, 0xb0..=0xc8)];
    let mut letters: String = ('Ѐ'..='џ').chain("Ґґ「」、。！？・ー〜★".chars()).collect();
    for (encoding, rows) in sets {
        let pairs = rows.flat_map(|row| (0xa1..=0xfe).map(move |cell| [row, cell]));
        letters.extend(pairs.filter_map(|pair| encoding.decode(&pair).0.chars().find(|it| it.is_alphabetic())));
    }
    let lacking: String =
        letters.chars().filter(|&it| !font.has_glyph(it, Face::Bold) || !font.has_glyph(it, Face::Narrow)).collect();
    assert!(lacking.is_empty() && letters.chars().count() > 18_000, "{lacking}");
}

#[test]
fn a_name_in_pieces_as_a_mac_stores_it_looks_the_same() {
    let name = "ガイル 김갑환 Сергей Côté";
    assert!(drawn(&name.nfd().collect::<String>()) == drawn(name));
}

#[test]
fn text_with_no_spaces_fills_its_lines_and_keeps_its_punctuation_attached() {
    let (font, text) = (font(), "Ryu 我こそ、拳を極めし者。「うぬらの無力さ」、その体で知れい！Hadouken だ。");
    for width in 60..200 {
        let lines = font.wrap(text, Face::Narrow, width);
        assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
        assert!(font.width(lines[0], Face::Narrow) > width - 40, "{lines:?}");
        for line in &lines {
            assert!(!line.starts_with(['、', '。', '」', '！']) && !line.ends_with('「'), "{lines:?}");
            assert!(font.width(line, Face::Narrow) <= width);
        }
        assert!(lines.iter().any(|line| line.contains("Hadouken")), "{lines:?}");
    }
    assert_eq!(font.wrap("악은 용서하지 않는다", Face::Narrow, 60), ["악은", "용서하지", "않는다"]);
}

#[test]
fn wrapping_keeps_every_word_and_fits_every_line() {
    let (font, text) = (font(), "A file named /a/very/long/path/of/folders/kick.png is missing.\n\nRelink it, 竜.");
    for width in 30..200 {
        let lines = font.wrap(text, Face::Narrow, width);
        assert!(lines.iter().all(|line| font.width(line, Face::Narrow) <= width));
        assert_eq!(lines.concat().replace(' ', ""), text.replace([' ', '\n'], ""));
    }
}

#[test]
fn the_house_palette_starts_with_the_interface_and_its_twins_agree() {
    let palette = Palette::decode(&fs::read(top_level("palettes/VS.PAL")).unwrap()).unwrap();
    assert_eq!(palette.colours.len(), 256);
    assert_eq!(palette.colours[..FIXED_COLOURS.len()], FIXED_COLOURS);
    for (name, format) in [("palettes/VS.gpl", PaletteFormat::Gimp), ("palettes/VS.act", PaletteFormat::Act)] {
        if std::env::var_os(BLESS_VARIABLE).is_some() {
            fs::write(top_level(name), palette.encode(format, "VersuS")).unwrap();
        }
        assert_eq!(Palette::decode(&fs::read(top_level(name)).unwrap()).unwrap(), palette);
    }
}
