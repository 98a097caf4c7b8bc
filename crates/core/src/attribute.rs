//! What follows from the declaration of a frame, hit, move or fighter attribute.
//!
//! An attribute is one field of [`Frame`], [`Hit`], [`Move`] or [`Character`]:
//!
//! ```text
//! /// # Label, where the field's name would not do
//! /// The help line.
//! ///
//! /// Further paragraphs are for programmers.
//! #[default(Ticks(4))]                               // else the type's default
//! #[serde(with = "Within::<Ticks, 1, 65535>")]       // what a file may hold, else all that the type can
//! #[schemars(range(max = 999), extend("step" = 5))]  // what the editor offers, if that is less
//! pub ticks: Ticks,
//! ```
//!
//! serde gives its line in the text files, its .VSC record and its `info --json` field. schemars gives the
//! [`Attribute`] from which the editor makes its control. A stored fighter lacks a new attribute, so the default must
//! be the behaviour that there was before.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use serde_json::Value;
use toml_writer::{ToTomlValue, TomlStringBuilder};

use crate::{Character, Frame, Hit, Move, Speed};

/// Keys and their values, in the order of declaration.
pub type Record = serde_json::Map<String, Value>;

#[derive(Debug)]
pub struct Attribute {
    pub key: String,
    pub label: String,
    pub help: String,
    pub kind: Kind,
    /// Whether it may have no value.
    pub is_optional: bool,
    pub default: Value,
}

impl Attribute {
    /// The attributes inside it, if it is a table or a list of them.
    pub fn inner(&self) -> &[Self] {
        if let Kind::Table(inner) | Kind::List(inner) = &self.kind { inner } else { &[] }
    }
}

#[derive(Debug)]
pub enum Kind {
    Switch,
    Number(Number),
    /// One of these words.
    Choice(Vec<String>),
    Text,
    Point,
    Velocity,
    Picture,
    Sound,
    Move,
    Table(Vec<Attribute>),
    /// Of tables.
    List(Vec<Attribute>),
    /// Boxes, inputs and whatever else needs a control of its own.
    Other,
}

#[derive(Debug)]
pub struct Number {
    /// The range and the step count in these parts of the stored value: 256ths for a speed, else 1.
    pub unit: u16,
    pub range: RangeInclusive<i64>,
    pub step: u32,
    pub suffix: String,
}

/// A part of the model that has attributes.
pub trait Declared: Serialize + DeserializeOwned {
    fn attributes() -> &'static [Attribute];

    /// With all that is no attribute taken from `old`.
    fn with_parts_of(self, _old: &Self) -> Self {
        self
    }

    /// Every attribute's value.
    fn values(&self) -> Value {
        serde_json::to_value(self).unwrap_or_default()
    }

    /// What is stored: the attributes that differ from their defaults.
    fn record(&self) -> Record {
        without_defaults(self.values(), Self::attributes())
    }

    /// With the value at a JSON pointer, such as `/offset/0`, replaced. None if there is no such place or it cannot
    /// hold that value.
    fn with(&self, pointer: &str, value: Value) -> Option<Self> {
        let mut values = self.values();
        *values.pointer_mut(pointer)? = value;
        Some(serde_json::from_value::<Self>(values).ok()?.with_parts_of(self))
    }
}

impl Declared for Frame {
    fn attributes() -> &'static [Attribute] {
        static ALL: LazyLock<Vec<Attribute>> = LazyLock::new(declared_by::<Frame>);
        &ALL
    }
}

impl Declared for Hit {
    fn attributes() -> &'static [Attribute] {
        static ALL: LazyLock<Vec<Attribute>> = LazyLock::new(declared_by::<Hit>);
        &ALL
    }
}

impl Declared for Move {
    fn attributes() -> &'static [Attribute] {
        static ALL: LazyLock<Vec<Attribute>> = LazyLock::new(declared_by::<Move>);
        &ALL
    }

    fn with_parts_of(self, old: &Self) -> Self {
        Self { name: old.name.clone(), frames: old.frames.clone(), ..self }
    }
}

impl Declared for Character {
    fn attributes() -> &'static [Attribute] {
        static ALL: LazyLock<Vec<Attribute>> = LazyLock::new(declared_by::<Character>);
        &ALL
    }

    fn with_parts_of(self, old: &Self) -> Self {
        let Self { palettes, pictures, sounds, moves, documents, .. } = old.clone();
        Self { palettes, pictures, sounds, moves, documents, ..self }
    }
}

fn without_defaults(mut values: Value, attributes: &[Attribute]) -> Record {
    let stored = attributes.iter().filter_map(|attribute| {
        let value = values.get_mut(&attribute.key).filter(|value| **value != attribute.default)?.take();
        match &attribute.kind {
            Kind::Table(inner) => Some((attribute.key.clone(), without_defaults(value, inner).into())),
            Kind::List(inner) => {
                let tables = value.as_array()?.iter().map(|table| without_defaults(table.clone(), inner));
                Some((attribute.key.clone(), tables.collect()))
            }
            _ => Some((attribute.key.clone(), value)),
        }
    });
    stored.collect()
}

pub fn declared_by<T: JsonSchema>() -> Vec<Attribute> {
    let settings = SchemaSettings::default().with(|settings| settings.inline_subschemas = true);
    attributes_of(settings.into_generator().into_root_schema_for::<T>().as_value())
}

fn attributes_of(table: &Value) -> Vec<Attribute> {
    let attribute = |(key, schema): (&String, &Value)| Attribute {
        key: key.clone(),
        label: schema["title"].as_str().map_or_else(|| label_of(key), str::to_owned),
        help: schema["description"]
            .as_str()
            .unwrap_or_default()
            .split("\n\n")
            .take(1)
            .collect::<String>()
            .replace('\n', " "),
        kind: kind_of(schema),
        is_optional: schema["default"].is_null(),
        default: schema["default"].clone(),
    };
    table["properties"].as_object().into_iter().flatten().map(attribute).collect()
}

fn kind_of(schema: &Value) -> Kind {
    let number = |unit: u16| {
        let bound =
            |key: &str, otherwise: i32| (schema[key].as_f64().unwrap_or(otherwise.into()) * f64::from(unit)) as i64;
        let (step, suffix) =
            (schema["step"].as_u64().unwrap_or(1) as u32, schema["suffix"].as_str().unwrap_or("").into());
        Kind::Number(Number { unit, range: bound("minimum", i32::MIN)..=bound("maximum", i32::MAX), step, suffix })
    };
    let words = words_of(schema);
    // An optional attribute has a list of types, with "null" last.
    let json_type = schema["type"].as_str().or(schema["type"][0].as_str());
    match (schema["format"].as_str(), json_type) {
        (Some("speed"), _) => number(Speed::PIXEL as u16),
        (Some("point"), _) => Kind::Point,
        (Some("velocity"), _) => Kind::Velocity,
        (Some("picture"), _) => Kind::Picture,
        (Some("sound"), _) => Kind::Sound,
        (Some("move"), _) => Kind::Move,
        _ if !words.is_empty() => Kind::Choice(words),
        (_, Some("boolean")) => Kind::Switch,
        (_, Some("string")) => Kind::Text,
        (_, Some("object")) => Kind::Table(attributes_of(schema)),
        (_, Some("array")) if schema["items"]["type"] == "object" => Kind::List(attributes_of(&schema["items"])),
        (_, Some("integer")) => number(1),
        _ => Kind::Other,
    }
}

/// An enum's schema lists its words in one of several ways, by whether they have comments and it is optional.
fn words_of(schema: &Value) -> Vec<String> {
    let list = |key: &str| schema[key].as_array().into_iter().flatten();
    let own = list("enum").chain([&schema["const"]]).filter_map(Value::as_str).map(str::to_owned);
    own.chain(list("oneOf").chain(list("anyOf")).flat_map(words_of)).collect()
}

/// "Meter cost" for `meter_cost`.
pub fn label_of(key: &str) -> String {
    let mut letters = key.chars().map(|letter| if "_-".contains(letter) { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A value as TOML on one line. `Move::digest` is of this spelling, so it must never change.
pub fn spelling(value: &Value) -> String {
    match value {
        Value::String(text) => TomlStringBuilder::new(text).as_basic().to_toml_value(),
        Value::Array(items) => format!("[{}]", items.iter().map(spelling).collect::<Vec<_>>().join(", ")),
        Value::Object(table) if !table.is_empty() => {
            format!("{{ {} }}", assignments(table).collect::<Vec<_>>().join(", "))
        }
        plain => plain.to_string(),
    }
}

/// `key = value` for each entry.
pub fn assignments(record: &Record) -> impl Iterator<Item = String> {
    record.iter().map(|(key, value)| format!("{key} = {}", spelling(value)))
}
