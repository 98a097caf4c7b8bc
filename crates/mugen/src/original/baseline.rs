//! What a conversion made of the author's files, and from which of their lines.
//!
//! An edit is whatever differs from this. It is stored and not worked out again, because a later version of vscc may
//! read the same files differently. A field that is added here needs a default.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};
use serde_with::{As, DisplayFromStr};
use vscc_core::attribute::{Declared, Value};
use vscc_core::{Character, Input, Move, MoveId, PaletteOption, names};

use crate::report::Place;

#[derive(Debug, Serialize, Deserialize)]
pub struct Baseline {
    /// As in `Source::from`.
    pub from: String,
    pub paths: Paths,
    /// Only its attributes.
    pub settings: Character,
    /// Options 2 to 8.
    pub palettes: Vec<PaletteOption>,
    pub moves: Vec<BaseMove>,
    pub commands: Vec<Command>,
    pub units: Units,
    /// The indices of the player's palette that no sprite uses.
    pub spare_colours: Vec<u8>,
    /// Groups that are free, with the next few.
    pub free_sprite_group: u16,
    pub free_sound_group: u32,
    /// For each file of code, by its path. The fighter has one only once the user has opened it outside.
    pub copies: BTreeMap<String, WorkingCopy>,
}

/// The files that the .def names and that were found, from the folder of the .def.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Paths {
    pub def: String,
    pub sprites: String,
    pub actions: String,
    pub sounds: Option<String>,
    pub commands: Option<String>,
    pub constants: Option<String>,
    /// Every file that may have states, in the engine's order.
    pub states: Vec<String>,
    /// What a `Place` calls each of those.
    pub names: Vec<String>,
    pub palettes: Vec<String>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Units {
    /// Of the screen, in the character's units.
    pub width: f64,
    /// The character's units to a pixel of its art.
    pub scale: f64,
    /// What the engine multiplies damage by, and divides the damage taken by.
    pub attack: f64,
    pub defence: f64,
}

/// A document of the fighter that stands in for one of the author's files.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct WorkingCopy {
    pub file: String,
    /// Of the text that the moves were converted from, if that was not the author's.
    pub edited: Option<u64>,
    /// Of the author's file.
    pub digest: u64,
}

impl Baseline {
    /// Whether a working copy has been changed or removed since the moves were converted.
    pub fn is_outdated(&self, character: &Character) -> bool {
        self.copies.values().any(|copy| {
            let now = copy.text(character).map_or(copy.digest, |text| names::digest(&text));
            now != copy.edited.unwrap_or(copy.digest)
        })
    }
}

impl WorkingCopy {
    pub fn text(&self, character: &Character) -> Option<Arc<[u8]>> {
        character.documents.iter().find(|document| document.file == self.file)?.contents.bytes().ok()
    }
}

/// One way to enter a command.
#[derive(Debug, Serialize, Deserialize)]
pub struct Command {
    pub name: String,
    pub place: Place,
    #[serde(with = "As::<DisplayFromStr>")]
    pub input: Input,
    /// It is true for as long as its keys are down.
    pub held: bool,
    /// Whether `input` is just what it asks for.
    pub is_exact: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct BaseMove {
    /// One that the user had deleted before has an id that no move has.
    pub id: MoveId,
    /// As in `Source::item`.
    pub item: String,
    pub name: String,
    #[serde(serialize_with = "without_defaults")]
    pub made: Move,
    pub provenance: Provenance,
}

fn without_defaults<S: Serializer>(made: &Move, serializer: S) -> Result<S::Ok, S::Error> {
    let mut record = made.record();
    record.insert("frames".into(), made.frames.iter().map(|frame| Value::from(frame.record())).collect());
    record.serialize(serializer)
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Provenance {
    /// One for each frame.
    pub frames: Vec<Shown>,
    pub entries: Vec<Entry>,
    /// Whether it begins as its first state does, and not part of the way through.
    pub enters: bool,
    /// Whether a helper or a projectile plays it, and not the fighter.
    pub is_launched: bool,
    /// The TargetLifeAdds that it runs.
    pub hurts: Vec<Place>,
    /// The controllers and values that it does not carry over exactly.
    pub losses: Vec<Place>,
}

/// A ChangeState by which an input starts the move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub place: Place,
    #[serde(with = "As::<DisplayFromStr>")]
    pub input: Input,
    /// The state that it asks for, which may hand over to another at once.
    pub state: i32,
}

/// Where a frame came from.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Shown {
    #[serde(skip_serializing_if = "is_default")]
    pub state: Option<i32>,
    pub action: i32,
    /// From 0.
    pub element: usize,
    /// The frame before is an earlier part of the same showing of the element.
    #[serde(skip_serializing_if = "is_default")]
    pub continues: bool,
    /// The state's code ends the element before its ticks are over.
    #[serde(skip_serializing_if = "is_default")]
    pub is_cut_short: bool,
    /// The controller that plays its sound.
    #[serde(skip_serializing_if = "is_default")]
    pub sound: Option<Place>,
    #[serde(skip_serializing_if = "is_default")]
    pub hit: Option<Armed>,
}

/// The HitDef or Projectile behind a frame's attack boxes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Armed {
    pub place: Place,
    /// The frame in which it fired.
    pub since: usize,
    /// The part of the hit's damage that comes from its `damage`.
    pub damage: f64,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Provenance {
    /// The states that it plays in, in order.
    pub fn states(&self) -> Vec<i32> {
        let mut states: Vec<i32> = self.frames.iter().filter_map(|shown| shown.state).collect();
        states.dedup();
        states
    }

    /// The state that the fighter changes to in order to play it.
    pub fn first_state(&self) -> Option<i32> {
        self.frames.first()?.state.filter(|_| self.enters && !self.is_launched)
    }
}
