//! Reading .NAM.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;
use vscc_core::{Character, MoveId, Percent, Problem, Speed};

use super::values::{Count, Is, Within, given, numbered};
use super::{Text, Version};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct NamFile {
    version: Version,
    name: Option<String>,
    author: String,
    life: Option<Within<1, { u32::MAX }>>,
    gravity: Option<Is<Speed>>,
    body_width: Option<u16>,
    art_scale: Option<Count>,
    moves: BTreeMap<Spanned<String>, String>,
}

/// The moves must have been read.
pub fn read(text: Text, character: &mut Character) -> Result<(), Problem> {
    let nam: NamFile = text.parse_head(text.text, |nam: &NamFile| &nam.version)?;
    if let Some(name) = nam.name {
        character.name = name;
    }
    character.author = nam.author;
    character.life = nam.life.map_or(Character::DEFAULT_LIFE, |Within(life)| life);
    character.gravity = given(nam.gravity).unwrap_or(Character::DEFAULT_GRAVITY);
    character.body_width = nam.body_width;
    character.art_scale = nam.art_scale.map_or(Percent::FULL, |Within(scale)| Percent(scale as u16));
    for (id, name) in nam.moves {
        let Some(named) = numbered(id.get_ref()).and_then(|id| character.moves.get_mut(MoveId(id))) else {
            let cause = format_args!("no move in the .MVS file has the id {id}");
            return Err(text.problem(id.span().start, cause, "correct the number, or delete the line"));
        };
        named.name = name;
    }
    Ok(())
}
