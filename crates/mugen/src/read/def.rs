//! The .def: who the character is, and which files make it.

use super::text::{Section, leading_number, unquoted};
use crate::report::{Kind, Place, Report};

/// The width of the screen that most characters were drawn for.
pub const USUAL_WIDTH: f64 = 320.0;

/// A file as the .def spells it.
#[derive(Clone, Debug)]
pub struct Named {
    pub path: String,
    pub place: Place,
}

#[derive(Debug)]
pub struct Def {
    pub name: Option<String>,
    pub author: String,
    /// The width of the screen in the character's own units.
    pub width: f64,
    /// Whether it says that it was written for Ikemen GO.
    pub is_for_ikemen: bool,
    pub sprites: Named,
    pub actions: Named,
    pub sounds: Option<Named>,
    pub commands: Option<Named>,
    pub constants: Option<Named>,
    /// In the engine's order.
    pub states: Vec<Named>,
    pub common_states: Option<Named>,
    /// In the order of their numbers.
    pub palettes: Vec<Named>,
}

impl Def {
    /// The files that may hold states, in the engine's order.
    pub fn code(&self) -> impl Iterator<Item = &Named> {
        self.states.iter().chain(&self.commands).chain(&self.constants).chain(&self.common_states)
    }

    pub fn files(&self) -> impl Iterator<Item = &Named> {
        self.code().chain([&self.sprites, &self.actions]).chain(&self.sounds).chain(&self.palettes)
    }

    /// `None` if it names no sprite and animation files, like the .def of a stage or a storyboard.
    pub fn read(sections: &[Section], report: &mut Report) -> Option<Self> {
        let section = |title| sections.iter().find(|section| section.is(title));
        let info = |key| Some(unquoted(section("info")?.get(key)?.1)).filter(|value| !value.is_empty());
        let files = section("files")?;
        let named = |place: &Place, value: &str| {
            Some(Named { path: unquoted(value).to_owned(), place: place.clone() })
                .filter(|named| !named.path.is_empty())
        };
        let file = |key| files.get(key).and_then(|(row, value)| named(&row.place, value));
        let numbered = |prefix: &str| {
            let mut found = std::collections::BTreeMap::new();
            for (row, (key, value)) in files.pairs() {
                let number = key.strip_prefix(prefix).and_then(|number| number.parse::<u32>().ok());
                if let Some((number, file)) = number.zip(named(&row.place, value)) {
                    found.entry(number).or_insert(file);
                }
            }
            found.into_values()
        };
        for (row, (key, value)) in section("arcade").into_iter().flat_map(Section::pairs) {
            if key.ends_with(".storyboard") && !value.is_empty() {
                report.add(Kind::Setting, &row.place, "a storyboard; write a scene in its place");
            }
        }
        Some(Self {
            name: info("displayname").or_else(|| info("name")).map(str::to_owned),
            author: info("author").unwrap_or_default().to_owned(),
            width: info("localcoord").and_then(leading_number).filter(|&width| width >= 1.0).unwrap_or(USUAL_WIDTH),
            is_for_ikemen: info("ikemenversion").and_then(leading_number).is_some_and(|version| version > 0.0),
            sprites: file("sprite")?,
            actions: file("anim")?,
            sounds: file("sound"),
            commands: file("cmd"),
            constants: file("cns"),
            states: file("st").into_iter().chain(numbered("st")).collect(),
            common_states: file("stcommon"),
            palettes: numbered("pal").collect(),
        })
    }
}
