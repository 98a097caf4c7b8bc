//! How values are spelled in files, where serde's own way will not do. Each complaint reads "cause; remedy".

use std::borrow::Cow;
use std::marker::PhantomData;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::{Error, IntoDeserializer};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_with::{As, DisplayFromStr};
use vscc_media::{Key, Rgb};

use super::{
    Blend, Comparison, Contact, Damage, Environment, Frame, Guard, Input, Loop, Rank, Reaction, Rect, Repeat, Role,
    Tint, Trigger, VictimPose, Weight, When,
};
use crate::names;

/// For `#[serde(with)]`: a number of type `T` that is refused when read, and clamped when written, outside a range.
pub struct Within<T, const LEAST: u32, const MOST: u32>(PhantomData<T>);

impl<T: Copy + Serialize + for<'de> Deserialize<'de>, const LEAST: u32, const MOST: u32> Within<T, LEAST, MOST> {
    pub fn serialize<S: Serializer>(value: &T, serializer: S) -> Result<S::Ok, S::Error> {
        let number = serde_json::to_value(value).ok().and_then(|number| number.as_u64()).unwrap_or(0);
        number.clamp(LEAST.into(), MOST.into()).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
        match u32::deserialize(deserializer)? {
            number if (LEAST..=MOST).contains(&number) => T::deserialize(number.into_deserializer()),
            number => Err(Error::custom(format!("{number} is out of range; write a number from {LEAST} to {MOST}"))),
        }
    }
}

impl<T: JsonSchema, const LEAST: u32, const MOST: u32> JsonSchema for Within<T, LEAST, MOST> {
    fn schema_name() -> Cow<'static, str> {
        format!("{} from {LEAST} to {MOST}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut schema = T::json_schema(generator);
        schema.insert("minimum".into(), LEAST.into());
        schema.insert("maximum".into(), MOST.into());
        schema
    }
}

/// Lets an enum that derives with `#[serde(remote = "Self")]` be read in any letter case.
macro_rules! in_any_case {
    ($($keyword:ty),+) => {$(
        impl Serialize for $keyword {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                Self::serialize(self, serializer)
            }
        }

        impl<'de> Deserialize<'de> for $keyword {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Self::deserialize(String::deserialize(deserializer)?.trim().to_lowercase().into_deserializer())
            }
        }
    )+};
}

in_any_case!(Role, Rank, Weight, Guard, Until, When, Comparison, Blend, Tint, Reaction, VictimPose);

impl Serialize for Environment {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter_names().map(|(name, _)| name.to_lowercase()))
    }
}

impl<'de> Deserialize<'de> for Environment {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let named = |word: &String| {
            Self::from_name(&word.trim().to_uppercase())
                .ok_or_else(|| Error::unknown_variant(word, &["stand", "crouch", "air"]))
        };
        Vec::deserialize(deserializer)?.iter().map(named).collect()
    }
}

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A fixed array would drop the numbers that it has no room for.
pub fn exactly<T, const N: usize>(numbers: Vec<T>, form: &str) -> Result<[T; N], String> {
    numbers.try_into().map_err(|wrong: Vec<T>| format!("{N} numbers are needed, not {}; write {form}", wrong.len()))
}

pub fn file_name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    match String::deserialize(deserializer)? {
        name if names::is_plain(&name) => Ok(name),
        name => {
            Err(Error::custom(format!("{name:?} cannot name a file in the folder; give a plain name, with no folder")))
        }
    }
}

/// In hexadecimal, as TOML's integers have only 63 bits.
pub mod digest {
    use super::*;

    pub fn serialize<S: Serializer>(digest: &u64, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{digest:016x}"))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
        let digits = String::deserialize(deserializer)?;
        let complaint = |_| Error::custom(format!("\"{digits}\" is not a digest; write up to 16 hexadecimal digits"));
        u64::from_str_radix(&digits, 16).map_err(complaint)
    }
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct BackgroundKeys {
    #[serde(with = "As::<Option<DisplayFromStr>>", skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    key: Option<Rgb>,
    #[serde(skip_serializing_if = "Option::is_none")]
    key_index: Option<u8>,
}

impl From<Key> for BackgroundKeys {
    fn from(key: Key) -> Self {
        match key {
            Key::None => Self::default(),
            Key::Colour(colour) => Self { key: Some(colour), key_index: None },
            Key::Index(index) => Self { key: None, key_index: Some(index) },
        }
    }
}

impl TryFrom<BackgroundKeys> for Key {
    type Error = &'static str;

    fn try_from(keys: BackgroundKeys) -> Result<Self, Self::Error> {
        match (keys.key, keys.key_index) {
            (Some(_), Some(_)) => Err("it has both key and key_index; keep one"),
            (colour, index) => Ok(colour.map(Self::Colour).or(index.map(Self::Index)).unwrap_or_default()),
        }
    }
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct TriggerKeys {
    role: Option<Role>,
    #[serde(with = "As::<Vec<DisplayFromStr>>")]
    #[schemars(with = "Vec<String>")]
    inputs: Vec<Input>,
}

impl From<Trigger> for TriggerKeys {
    fn from(trigger: Trigger) -> Self {
        match trigger {
            Trigger::Player(inputs) => Self { role: None, inputs },
            Trigger::System(role) => Self { role: Some(role), inputs: Vec::new() },
        }
    }
}

impl TryFrom<TriggerKeys> for Trigger {
    type Error = &'static str;

    fn try_from(TriggerKeys { role, inputs }: TriggerKeys) -> Result<Self, Self::Error> {
        match role {
            Some(_) if !inputs.is_empty() => Err("it has both a role and inputs; keep one"),
            _ => Ok(role.map_or(Self::Player(inputs), Self::System)),
        }
    }
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct DamageKeys {
    adjustment: i32,
    damage: Option<u32>,
}

impl From<Damage> for DamageKeys {
    fn from(damage: Damage) -> Self {
        match damage {
            Damage::Adjusted(adjustment) => Self { adjustment, damage: None },
            Damage::Pinned(damage) => Self { adjustment: 0, damage: Some(damage) },
        }
    }
}

impl TryFrom<DamageKeys> for Damage {
    type Error = &'static str;

    fn try_from(DamageKeys { adjustment, damage }: DamageKeys) -> Result<Self, Self::Error> {
        match damage {
            Some(_) if adjustment != 0 => Err("it has both damage and an adjustment; keep one"),
            _ => Ok(damage.map_or(Self::Adjusted(adjustment), Self::Pinned)),
        }
    }
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a loop such as { first = 0, last = 2, times = 3 }")]
pub struct LoopKeys {
    first: u32,
    last: u32,
    times: Option<u16>,
    repeat: Option<Until>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(remote = "Self")]
enum Until {
    #[serde(rename = "while-held")]
    Released,
    #[serde(rename = "until-landed")]
    Landed,
}

impl From<Loop> for LoopKeys {
    fn from(Loop { first, last, repeat }: Loop) -> Self {
        let (times, repeat) = match repeat {
            Repeat::Times(times) => (Some(times.max(1)), None),
            Repeat::WhileHeld => (None, Some(Until::Released)),
            Repeat::UntilLanded => (None, Some(Until::Landed)),
        };
        Self { first: first as u32, last: last as u32, times, repeat }
    }
}

impl TryFrom<LoopKeys> for Loop {
    type Error = &'static str;

    fn try_from(keys: LoopKeys) -> Result<Self, Self::Error> {
        let repeat = match (keys.times, keys.repeat) {
            (Some(0), _) => return Err("0 is out of range; write a number from 1 to 65535"),
            (Some(times), None) => Repeat::Times(times),
            (None, Some(Until::Released)) => Repeat::WhileHeld,
            (None, Some(Until::Landed)) => Repeat::UntilLanded,
            _ => return Err("a loop needs either times or repeat; give one of them"),
        };
        Ok(Self { first: keys.first as usize, last: keys.last as usize, repeat })
    }
}

/// A frame's `contact` and `boxes` are stored together, as one of these lists.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct BoxKeys {
    attacks: Option<Vec<Rect>>,
    blocks: Option<Vec<Rect>>,
    grabs: Option<Vec<Rect>>,
}

impl BoxKeys {
    /// It leaves the keys for `boxes` to take, as serde does for whatever has a flattened field.
    pub fn contact<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Contact, D::Error> {
        #[derive(Deserialize)]
        struct Peek {
            #[serde(flatten)]
            keys: BoxKeys,
        }
        match Peek::deserialize(deserializer)?.keys {
            Self { blocks: None, grabs: None, .. } => Ok(Contact::Attack),
            Self { attacks: None, grabs: None, .. } => Ok(Contact::Block),
            Self { attacks: None, blocks: None, .. } => Ok(Contact::Grab),
            _ => Err(Error::custom("it has more than one of attacks, blocks and grabs; keep one")),
        }
    }

    pub fn boxes<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Rect>, D::Error> {
        Self::deserialize(deserializer).map(|keys| keys.attacks.or(keys.blocks).or(keys.grabs).unwrap_or_default())
    }
}

/// The derived `Frame::serialize` writes all but the boxes, whose key depends on `contact`.
impl Serialize for Frame {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Whole<'a> {
            #[serde(flatten, with = "Frame")]
            rest: &'a Frame,
            attacks: Option<&'a [Rect]>,
            blocks: Option<&'a [Rect]>,
            grabs: Option<&'a [Rect]>,
        }
        let list = |contact| (self.contact == contact).then_some(&*self.boxes);
        let attacks = list(Contact::Attack).filter(|boxes| !boxes.is_empty());
        Whole { rest: self, attacks, blocks: list(Contact::Block), grabs: list(Contact::Grab) }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Frame {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::deserialize(deserializer)
    }
}
