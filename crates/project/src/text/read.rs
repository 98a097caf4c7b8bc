//! Reading a character from the four files.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;
use std::sync::Arc;

use serde::Deserialize;
use toml::Spanned;
use vscc_core::limits::{LimitReached, MAX_ITEMS};
use vscc_core::{
    Character, Contents, MoveId, Moves, PaletteOption, Picture, PictureId, Problem, SlotId, Sound, SoundId, reprice,
};

use super::parse::Section;
use super::{Text, moves};

/// By slot, option or id.
type Numbered<T> = BTreeMap<Spanned<String>, T>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct GfxFile {
    portrait: Option<PictureId>,
    pictures: Numbered<Picture>,
    palette: Numbered<PaletteOption>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct SfxFile {
    sounds: Numbered<Sound>,
}

/// From the files in the order of `TextKind::ALL`. `contents_of` gives the contents that go with a file's name. It gives
/// the character as the files spell it, and then with the damage that it had when they were written.
pub fn read(
    [gfx, sfx, mvs, nam]: [Text; 4],
    default_name: &str,
    mut contents_of: impl FnMut(&str) -> Contents + Send,
) -> Result<(Character, Character), Vec<Problem>> {
    let mut art = Character::default();
    let ([pictures, sounds], fighter) = rayon::join(
        || [read_gfx(gfx, &mut art, &mut contents_of), read_sfx(sfx, &mut art, &mut contents_of)],
        || {
            let (version, moves) = moves::read(mvs)?;
            Ok((version, read_nam(nam, moves, default_name)?))
        },
    );
    match (pictures, sounds, fighter) {
        (Ok(()), Ok(()), Ok((version, fighter))) => {
            let Character { portrait, palettes, pictures, sounds, .. } = art;
            let spelled = Character { portrait, palettes, pictures, sounds, ..fighter };
            let mut meant = spelled.clone();
            if version <= 2 {
                reprice::from_weights(&mut meant, reprice::WEIGHTS_OF_VERSION_2);
            }
            Ok((spelled, meant))
        }
        (pictures, sounds, fighter) => {
            Err([pictures.err(), sounds.err(), fighter.err()].into_iter().flatten().collect())
        }
    }
}

/// `07` is refused, as it could stand beside `7`.
fn number<T: FromStr + Display>(key: &Spanned<String>) -> Option<T> {
    key.get_ref().parse().ok().filter(|number: &T| number.to_string() == *key.get_ref())
}

fn too_many<Id: SlotId>(text: Text) -> Problem {
    Problem::of(text.file, LimitReached { what: Id::PLURAL, limit: MAX_ITEMS })
}

fn slot<Id: SlotId>(text: Text, key: &Spanned<String>) -> Result<Id, Problem> {
    match number::<usize>(key) {
        Some(number @ ..MAX_ITEMS) => Ok(Id::from_number(number as u16)),
        Some(_) => Err(too_many::<Id>(text)),
        None => {
            let cause = format_args!("\"{key}\" is not a slot");
            Err(text.problem(key.span().start, cause, "write a number from 0, with no zero in front"))
        }
    }
}

/// Refuses a file of far too many slots before the TOML reader spends memory on it.
fn slot_file<'a, Id: SlotId, T: Deserialize<'a>>(text: Text<'a>) -> Result<T, Problem> {
    let is_slot = |line: &&str| line.trim_start().starts_with(|first: char| first.is_ascii_digit());
    if text.text.lines().filter(is_slot).nth(MAX_ITEMS).is_some() {
        return Err(too_many::<Id>(text));
    }
    let file = Section::whole(text);
    file.read(file.versioned_table()?.1)
}

fn read_gfx(text: Text, art: &mut Character, mut contents_of: impl FnMut(&str) -> Contents) -> Result<(), Problem> {
    let gfx = slot_file::<PictureId, GfxFile>(text)?;
    art.portrait = gfx.portrait;
    for (key, picture) in gfx.pictures {
        art.pictures.set(slot(text, &key)?, Picture { contents: contents_of(&picture.file), ..picture });
    }
    for (key, found) in gfx.palette {
        let option = number::<usize>(&key).and_then(|it| Arc::make_mut(&mut art.palettes).get_mut(it.checked_sub(2)?));
        let cause = format_args!("there is no palette option \"{key}\" to set");
        *option.ok_or_else(|| text.problem(key.span().start, cause, "write a number from 2 to 8"))? = found;
    }
    Ok(())
}

fn read_sfx(text: Text, art: &mut Character, mut contents_of: impl FnMut(&str) -> Contents) -> Result<(), Problem> {
    for (key, sound) in slot_file::<SoundId, SfxFile>(text)?.sounds {
        art.sounds.set(slot(text, &key)?, Sound { contents: contents_of(&sound.file), ..sound });
    }
    Ok(())
}

fn read_nam(text: Text, moves: Moves, default_name: &str) -> Result<Character, Problem> {
    let file = Section::whole(text);
    let (_, mut table) = file.versioned_table()?;
    if let Some(portrait) = table.get("portrait") {
        return Err(file.problem(portrait.span(), "the portrait is not set here", "move the line to the .GFX file"));
    }
    let names: Option<Numbered<String>> = table.remove("moves").map(|names| file.value(names)).transpose()?;
    let has_name = table.contains_key("name");
    let mut character = Character { moves, ..file.read(table)? };
    if !has_name {
        character.name = default_name.to_owned();
    }
    for (id, name) in names.into_iter().flatten() {
        let named = number(&id).and_then(|id| character.moves.get_mut(MoveId(id)));
        let cause = format_args!("no move in the .MVS file has the id {id}");
        named.ok_or_else(|| file.problem(id.span(), cause, "correct the number, or delete the line"))?.name = name;
    }
    Ok(character)
}
