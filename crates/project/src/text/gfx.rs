//! Reading .GFX and .SFX.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use serde::Deserialize;
use toml::Spanned;
use vscc_core::limits::{LimitReached, MAX_ITEMS};
use vscc_core::{Character, Contents, PaletteOption, Picture, PictureId, Point, Problem, SlotId, Sound, Source};
use vscc_media::{Key, Rgb};

use super::values::{FileName, Is, Parsed, given, numbered};
use super::{Text, Version};

type Table<T> = BTreeMap<Spanned<String>, T>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct GfxFile {
    version: Version,
    portrait: Option<u16>,
    pictures: Table<PictureRecord>,
    palette: Table<PaletteRecord>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a picture such as { file = \"kick.png\", origin = [40, 90] }")]
struct PictureRecord {
    file: Parsed<FileName>,
    origin: Option<Is<Point>>,
    key: Option<Parsed<Rgb>>,
    key_index: Option<u8>,
    body: Option<bool>,
    source: Option<Is<Source>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table such as [palette.2]")]
struct PaletteRecord {
    automatic: Option<bool>,
    swaps: Table<Parsed<Rgb>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct SfxFile {
    version: Version,
    sounds: Table<SoundRecord>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a sound such as { file = \"hit.wav\" }")]
struct SoundRecord {
    file: Parsed<FileName>,
    source: Option<Is<Source>>,
}

fn slot<Id: SlotId>(text: Text, key: &Spanned<String>) -> Result<Id, Problem> {
    let problem = |cause: String, remedy: &str| text.problem(key.span().start, cause, remedy);
    match numbered::<usize>(key.get_ref()) {
        Some(number @ ..MAX_ITEMS) => Ok(Id::from_number(number as u16)),
        Some(_) => Err(too_many::<Id>(text)),
        None => Err(problem(format!("\"{key}\" is not a slot"), "write a number from 0, with no zero in front")),
    }
}

fn too_many<Id: SlotId>(text: Text) -> Problem {
    Problem::of(text.file, LimitReached { what: Id::PLURAL, limit: MAX_ITEMS })
}

fn is_slot(line: &str) -> bool {
    line.trim_start().starts_with(|first: char| first.is_ascii_digit())
}

/// Refuses a file of far too many slots before the TOML reader spends memory on it.
fn count_slots<Id: SlotId>(text: Text) -> Result<(), Problem> {
    text.text.lines().filter(|line| is_slot(line)).nth(MAX_ITEMS).map_or(Ok(()), |_| Err(too_many::<Id>(text)))
}

/// Reads the lines of pictures in parallel if they are laid out as vscc writes them. Otherwise, or to word a mistake,
/// the file is read whole.
fn parse_in_pieces(text: Text) -> Option<GfxFile> {
    const HEADER: &str = "\n[pictures]\n";
    const LINES_A_PIECE: usize = 64;
    let (head, body) = text.text.split_at(text.text.find(HEADER).filter(|_| text.can_be_cut())? + HEADER.len());
    let lines: Vec<&str> = body.split_inclusive('\n').take_while(|line| is_slot(line)).collect();
    let rest = [head, &body[lines.iter().map(|line| line.len()).sum()..]].concat();
    let mut gfx: GfxFile = text.parse_head(&rest, |gfx: &GfxFile| &gfx.version).ok()?;
    let pieces = lines.par_chunks(LINES_A_PIECE).map(|lines| toml::from_str(&lines.concat()).ok());
    for (slot, record) in pieces.collect::<Option<Vec<Table<PictureRecord>>>>()?.into_iter().flatten() {
        if gfx.pictures.insert(slot, record).is_some() {
            return None;
        }
    }
    Some(gfx)
}

pub fn read_gfx(
    text: Text,
    character: &mut Character,
    mut contents_of: impl FnMut(&str) -> Contents,
) -> Result<(), Problem> {
    count_slots::<PictureId>(text)?;
    if parse_in_pieces(text).is_some_and(|gfx| apply(text, gfx, character, &mut contents_of).is_ok()) {
        return Ok(());
    }
    apply(text, text.parse_head(text.text, |gfx: &GfxFile| &gfx.version)?, character, contents_of)
}

fn apply(
    text: Text,
    gfx: GfxFile,
    character: &mut Character,
    mut contents_of: impl FnMut(&str) -> Contents,
) -> Result<(), Problem> {
    character.portrait = gfx.portrait.map(PictureId);
    for (number, record) in gfx.pictures {
        let key = match (record.key, record.key_index) {
            (None, None) => Key::None,
            (Some(Parsed(colour)), None) => Key::Colour(colour),
            (None, Some(index)) => Key::Index(index),
            _ => return Err(text.problem(number.span().start, "it has both key and key_index", "keep one")),
        };
        let Parsed(FileName(file)) = record.file;
        let (contents, origin) = (contents_of(&file), given(record.origin).unwrap_or_default());
        let picture = Picture { file, contents, origin, key, body: record.body, source: given(record.source) };
        character.pictures.set(slot(text, &number)?, picture);
    }
    for (number, record) in gfx.palette {
        let options = Arc::make_mut(&mut character.palettes);
        let Some(option) = numbered::<usize>(number.get_ref()).and_then(|it| options.get_mut(it.checked_sub(2)?))
        else {
            let cause = format_args!("there is no palette option \"{number}\" to set");
            return Err(text.problem(number.span().start, cause, "write a number from 2 to 8"));
        };
        *option = PaletteOption { automatic: record.automatic.unwrap_or(true), ..PaletteOption::default() };
        for (from, Parsed(to)) in record.swaps {
            let problem = |cause: String, remedy| text.problem(from.span().start, cause, remedy);
            let colour = from.get_ref().parse();
            let colour =
                colour.map_err(|_| problem(format!("\"{from}\" is not a colour"), "write it as \"#ff00ff\""))?;
            if option.swaps.insert(colour, to).is_some() {
                return Err(problem(format!("{colour} is swapped twice"), "keep one of the lines"));
            }
        }
    }
    Ok(())
}

pub fn read_sfx(
    text: Text,
    character: &mut Character,
    mut contents_of: impl FnMut(&str) -> Contents,
) -> Result<(), Problem> {
    count_slots::<vscc_core::SoundId>(text)?;
    let sfx: SfxFile = text.parse_head(text.text, |sfx: &SfxFile| &sfx.version)?;
    for (number, SoundRecord { file: Parsed(FileName(file)), source }) in sfx.sounds {
        character.sounds.set(slot(text, &number)?, Sound { contents: contents_of(&file), file, source: given(source) });
    }
    Ok(())
}
