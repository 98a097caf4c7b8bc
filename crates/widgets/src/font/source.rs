//! The font as text that can be edited: sheets of string art, and lists of accented letters.

use unicode_normalization::UnicodeNormalization;

use super::design::{FaceDesign, Glyph};
use super::{Font, FontError};

const FACE_NAMES: [&str; 2] = ["bold", "narrow"];
const GLYPHS_A_SHEET: usize = 12;
const PREAMBLE: &str = "; The source of ASCII.VS. docs/font.md explains it, and how to build the font.\n";

impl Font {
    pub fn from_source(source: &str) -> Result<Self, FontError> {
        let mut designs = [FaceDesign::default(), FaceDesign::default()];
        let mut face = 0;
        let lines = source.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
        let mut lines = lines.map(str::trim).zip(1..).filter(|(text, _)| !text.is_empty() && !text.starts_with(';'));
        while let Some((text, line)) = lines.next() {
            let fault = |cause| FontError::Source { line, cause };
            let character = |word: &str| parse_character(word).ok_or(fault("name a character as A or U+0041"));
            let words: Vec<&str> = text.split_whitespace().collect();
            match (words[0].to_lowercase().as_str(), &words[1..]) {
                ("face", [name]) => {
                    let known = FACE_NAMES.iter().position(|known| known.eq_ignore_ascii_case(name));
                    face = known.ok_or(fault("the faces are bold and narrow"))?;
                }
                ("glyphs", names) => {
                    let sheet = read_sheet(&mut lines, names.len(), line)?;
                    for (name, glyph) in names.iter().zip(sheet) {
                        designs[face].drawn.insert(character(name)?, glyph);
                    }
                }
                ("mark", [mark, pairs @ ..]) => {
                    for pair in pairs {
                        let [letter, base] = pair.nfc().collect::<Vec<_>>()[..] else {
                            return Err(fault("write each letter with its base after it, as in ée"));
                        };
                        designs[face].composed.entry(character(mark)?).or_default().push((letter, base));
                    }
                }
                _ => return Err(fault("a line starts with face, glyphs or mark")),
            }
        }
        Self::new(designs)
    }

    pub fn to_source(&self) -> String {
        let mut source = PREAMBLE.to_owned();
        for (design, name) in self.designs().into_iter().zip(FACE_NAMES) {
            source += &format!("\nface {name}\n");
            for sheet in design.drawn.iter().collect::<Vec<_>>().chunks(GLYPHS_A_SHEET) {
                source += "\nglyphs";
                source.extend(sheet.iter().map(|&(&character, _)| format!(" {}", character_name(character))));
                for row in 0..8 {
                    let art: Vec<String> = sheet.iter().map(|(_, glyph)| row_art(glyph, row)).collect();
                    source += &format!("\n{}", art.join(" "));
                }
                source.push('\n');
            }
            source.push('\n');
            for (&mark, letters) in &design.composed {
                source += &format!("mark {}", character_name(mark));
                source.extend(letters.iter().map(|(letter, base)| format!(" {letter}{base}")));
                source.push('\n');
            }
        }
        source
    }
}

fn read_sheet<'a>(
    lines: &mut impl Iterator<Item = (&'a str, usize)>,
    count: usize,
    heading_line: usize,
) -> Result<Vec<Glyph>, FontError> {
    let mut sheet = vec![Glyph::default(); count];
    for row in 0..8 {
        let (text, line) = lines.next().unwrap_or(("", heading_line));
        let fault = |cause| Err(FontError::Source { line, cause });
        if text.split_whitespace().count() != count {
            return fault("a sheet has 8 rows, each with a piece of art for every glyph named");
        }
        for (glyph, art) in sheet.iter_mut().zip(text.split_whitespace()) {
            let uneven = row > 0 && art.len() != usize::from(glyph.advance);
            if art.len() > 8 || uneven || art.contains(|mark| mark != '#' && mark != '.') {
                return fault("a glyph's rows are made of # and . and have one width, of at most 8");
            }
            glyph.advance = art.len() as u8;
            glyph.rows[row] = art.match_indices('#').map(|(column, _)| 0x80 >> column).sum();
        }
    }
    Ok(sheet)
}

fn row_art(glyph: &Glyph, row: usize) -> String {
    (0..glyph.advance).map(|column| if glyph.rows[row] << column & 0x80 == 0 { '.' } else { '#' }).collect()
}

fn parse_character(word: &str) -> Option<char> {
    let code_point = || char::from_u32(u32::from_str_radix(word.to_uppercase().strip_prefix("U+")?, 16).ok()?);
    word.parse().or_else(|_| word.nfc().collect::<String>().parse()).ok().or_else(code_point)
}

fn character_name(character: char) -> String {
    let invisible = character.is_whitespace() || matches!(character, '\u{300}'..='\u{36f}' | '\u{fffd}');
    if invisible { format!("U+{:04X}", u32::from(character)) } else { character.to_string() }
}
