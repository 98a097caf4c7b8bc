//! The keys of a game's text file.

use std::path::Path;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use vscc_arena::Level;
use vscc_core::{Picture, Within};
use vscc_game::{Game, Music, Rules};

use super::{GamePlan, Member};
use crate::Kind;
use crate::one_file::OneFile;

#[derive(Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GameFile {
    title: String,
    author: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    picture: Option<Picture>,
    music: Music,
    #[serde(with = "Within::<u32, 1, { Rules::MOST_ROUNDS }>")]
    rounds: u32,
    /// 0 is no limit.
    #[serde(with = "Within::<u32, 0, { Rules::MOST_SECONDS }>")]
    seconds: u32,
    #[serde(serialize_with = "write_level", deserialize_with = "read_level")]
    level: Level,
    fighters: Vec<Entry>,
    stages: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an entry such as { path = \"../Ann\" }")]
struct Entry {
    path: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    copy_of: Option<String>,
}

impl Default for GameFile {
    fn default() -> Self {
        GamePlan::empty(String::new()).spelled(Path::new(""))
    }
}

impl OneFile for GamePlan {
    const HOLDS: Kind = Kind::Game;
    const WITHOUT_A_PICTURE: &str = "choose another title picture";
    type Spelled = GameFile;

    fn empty(title: String) -> Self {
        let Game { title, author, picture, music, rules, .. } = Game::new(title, Vec::new());
        Self { title, author, picture, music, rules, fighters: Vec::new(), stages: Vec::new() }
    }

    fn title(&self) -> &str {
        &self.title
    }

    fn media(&self) -> (impl Iterator<Item = &Picture>, &Music) {
        (self.picture.iter(), &self.music)
    }

    fn media_mut(&mut self) -> (impl Iterator<Item = &mut Picture>, &mut Music) {
        (self.picture.iter_mut(), &mut self.music)
    }

    fn spelled(&self, folder: &Path) -> GameFile {
        let Self { title, author, picture, music, rules, fighters, stages } = self.clone();
        let [fighters, stages] = [fighters, stages].map(|members| {
            members.iter().map(|member| member.spelled(folder)).map(|(path, copy_of)| Entry { path, copy_of }).collect()
        });
        let (rounds, seconds, level) = (rules.rounds_to_win, rules.seconds.unwrap_or(0), rules.level);
        GameFile { title, author, picture, music, rounds, seconds, level, fighters, stages }
    }

    fn meant(file: GameFile, folder: &Path, name: String) -> Self {
        let GameFile { title, author, picture, music, rounds, seconds, level, fighters, stages } = file;
        let [fighters, stages] = [(fighters, Kind::Fighter), (stages, Kind::Stage)].map(|(entries, kind)| {
            entries.iter().map(|entry| Member::meant(&entry.path, entry.copy_of.as_deref(), folder, kind)).collect()
        });
        let rules = Rules { rounds_to_win: rounds, seconds: Some(seconds).filter(|&seconds| seconds > 0), level };
        Self { title: if title.is_empty() { name } else { title }, author, picture, music, rules, fighters, stages }
    }
}

fn write_level<S: Serializer>(level: &Level, serializer: S) -> Result<S::Ok, S::Error> {
    level.title().to_lowercase().serialize(serializer)
}

fn read_level<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Level, D::Error> {
    let word = String::deserialize(deserializer)?;
    Level::ALL.into_iter().find(|level| level.title().eq_ignore_ascii_case(word.trim())).ok_or_else(|| {
        let words = Level::ALL.map(|level| level.title().to_lowercase()).join(", ");
        Error::custom(format!("{word:?} is not a level; write one of {words}"))
    })
}
