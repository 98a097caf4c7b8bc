use std::collections::HashMap;
use std::fmt::Write;
use std::path::PathBuf;

use rayon::prelude::*;
use serde::Serialize;
use vscc_core::attribute::{Declared, Record};
use vscc_core::karma::{FighterScore, Score, Scorer};
use vscc_core::timing::FrameData;
use vscc_core::{Character, Contact, Frame, Move, MoveId, Point, Rect, Role, Sound, SoundId, check};
use vscc_media::Audio;
use vscc_project::Kind;

use super::{Outcome, output, stages_and_games};

/// Show contents, frame data and Karma
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The folder of a fighter, a stage or a game, or a .VSC
    #[arg(value_name = "DIR|FILE.VSC")]
    who: PathBuf,
    /// Print everything as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Outcome {
        match Kind::of_path(&self.who) {
            Some((Kind::Stage, folder)) => return stages_and_games::describe_stage(folder, self.json),
            Some((Kind::Game, folder)) => return stages_and_games::describe_game(folder, self.json),
            _ => {}
        }
        let character = vscc_project::load(&self.who)?;
        check::missing_files(&character).iter().for_each(output::warn);
        let scores = Scorer::default().all(&character);
        let whole = FighterScore::of(&character, &scores);
        let moves = moves(&character, scores.into_iter().collect());
        if self.json {
            output::print_json(&serde_json::to_string(&Info::of(&character, &whole, moves))?)
        } else {
            output::print(table(&character, &whole, &moves))
        }
    }
}

#[derive(Serialize)]
struct Info<'a> {
    #[serde(flatten)]
    attributes: &'a Character,
    karma: i32,
    /// The part of the Karma that belongs to no move.
    qualities: Vec<QualityInfo>,
    pictures: Vec<PictureInfo<'a>>,
    sounds: Vec<SoundInfo<'a>>,
    documents: Vec<&'a str>,
    moves: Vec<MoveInfo<'a>>,
}

#[derive(Serialize)]
struct QualityInfo {
    name: &'static str,
    measure: f64,
    karma: i32,
}

#[derive(Serialize)]
struct PictureInfo<'a> {
    slot: u16,
    file: &'a str,
    origin: Point,
    body: bool,
    missing: bool,
}

/// The numbers are null for a sound that cannot be read.
#[derive(Serialize)]
struct SoundInfo<'a> {
    slot: u16,
    file: &'a str,
    rate: Option<u32>,
    channels: Option<u16>,
    samples: Option<usize>,
    missing: bool,
}

#[derive(Serialize)]
struct MoveInfo<'a> {
    id: u32,
    name: &'a str,
    role: Option<&'static str>,
    input: Option<String>,
    inputs: Vec<String>,
    damage: u32,
    fair: i32,
    karma: i32,
    startup: u32,
    active: u32,
    recovery: u32,
    on_hit: Option<i32>,
    on_block: Option<i32>,
    knocks_down: bool,
    #[serde(flatten)]
    attributes: Record,
    frames: Vec<FrameInfo<'a>>,
}

/// All three lists of boxes are there, although only one can have any.
#[derive(Serialize)]
struct FrameInfo<'a> {
    #[serde(flatten, with = "Frame")]
    attributes: &'a Frame,
    attacks: &'a [Rect],
    blocks: &'a [Rect],
    grabs: &'a [Rect],
}

impl<'a> Info<'a> {
    fn of(character: &'a Character, whole: &FighterScore, moves: Vec<MoveInfo<'a>>) -> Self {
        let body = character.body_pictures();
        let pictures = character.pictures.iter().map(|(id, picture)| PictureInfo {
            slot: id.0,
            file: &picture.file,
            origin: picture.origin,
            body: body.contains(&id),
            missing: picture.contents.is_missing(),
        });
        Self {
            attributes: character,
            karma: whole.karma,
            qualities: (whole.qualities.iter())
                .map(|it| QualityInfo { name: it.quality.title(), measure: it.measure, karma: it.karma })
                .collect(),
            pictures: pictures.collect(),
            sounds: character.sounds.iter().collect::<Vec<_>>().into_par_iter().map(SoundInfo::of).collect(),
            documents: character.documents.iter().map(|document| &*document.file).collect(),
            moves,
        }
    }
}

impl<'a> SoundInfo<'a> {
    fn of((id, sound): (SoundId, &'a Sound)) -> Self {
        let audio = sound.contents.bytes().ok().and_then(|bytes| Audio::decode(&bytes).ok());
        Self {
            slot: id.0,
            file: &sound.file,
            rate: audio.as_ref().map(|audio| audio.rate),
            channels: audio.as_ref().map(|audio| audio.channels),
            samples: audio.as_ref().map(Audio::samples_per_channel),
            missing: sound.contents.is_missing(),
        }
    }
}

impl<'a> FrameInfo<'a> {
    fn of(frame: &'a Frame) -> Self {
        let [attacks, blocks, grabs] = [Contact::Attack, Contact::Block, Contact::Grab].map(|it| frame.boxes_of(it));
        Self { attributes: frame, attacks, blocks, grabs }
    }
}

/// Under their text keys, except where `MoveInfo` has a field of that name.
fn other_attributes(found: &Move) -> Record {
    let all = found.values().as_object_mut().map(std::mem::take).unwrap_or_default();
    let renamed = all.into_iter().filter_map(|(key, value)| match &*key {
        "role" | "inputs" => None,
        "damage" => Some(("pinned_damage".into(), value)),
        "on_hit" => Some(("on_hit_move".into(), value)),
        _ => Some((key, value)),
    });
    renamed.collect()
}

/// A follow-up has no damage or Karma of its own: they are in those of the move that leads to it.
fn moves(character: &Character, scores: HashMap<MoveId, Score>) -> Vec<MoveInfo<'_>> {
    let (unscored, projectiles) = (Score::default(), character.projectiles());
    let moves: Vec<(MoveId, &Move)> = character.moves.iter().collect();
    let described = moves.into_par_iter().map(|(id, found)| {
        let (score, timing) = (scores.get(&id).unwrap_or(&unscored), FrameData::of(character, id));
        let timing = if projectiles.contains(&id) { timing.as_projectile() } else { timing };
        let inputs: Vec<String> = found.inputs().iter().filter(|it| !it.is_empty()).map(ToString::to_string).collect();
        MoveInfo {
            id: id.0,
            name: &found.name,
            role: found.role().map(Role::keyword),
            input: inputs.first().cloned(),
            inputs,
            damage: score.damage,
            fair: score.fair,
            karma: score.karma,
            startup: timing.startup,
            active: timing.active,
            recovery: timing.recovery,
            on_hit: timing.on_hit,
            on_block: timing.on_block,
            knocks_down: timing.knocks_down,
            attributes: other_attributes(found),
            frames: found.frames.iter().map(FrameInfo::of).collect(),
        }
    });
    described.collect()
}

const HEADINGS: [&str; 11] =
    ["Move", "Trigger", "Frames", "Ticks", "Start-up", "Active", "Recovery", "On hit", "On block", "Damage", "Karma"];
const TEXT_COLUMNS: usize = 2;
const WIDEST_COLUMN: usize = 40;

impl MoveInfo<'_> {
    fn row(&self) -> [String; HEADINGS.len()] {
        let shown = |is_shown: bool, number: u32| if is_shown { number.to_string() } else { String::new() };
        let signed = |number: Option<i32>| number.map_or(String::new(), |number| format!("{number:+}"));
        [
            self.name.to_owned(),
            self.role.or(self.input.as_deref()).unwrap_or("follow-up").to_owned(),
            self.frames.len().to_string(),
            (self.startup + self.active + self.recovery).to_string(),
            shown(self.active > 0, self.startup),
            shown(self.active > 0, self.active),
            shown(self.active > 0, self.recovery),
            if self.knocks_down { "down".into() } else { signed(self.on_hit) },
            signed(self.on_block),
            shown(self.damage > 0, self.damage),
            signed(Some(self.karma).filter(|karma| *karma != 0)),
        ]
    }
}

fn table(character: &Character, whole: &FighterScore, moves: &[MoveInfo]) -> String {
    let named = whole.qualities.iter().map(|it| (it.quality.title().to_lowercase(), it.karma));
    let unusual = named.chain([("from play".into(), character.measured_karma)]).filter(|(_, karma)| *karma != 0);
    let parts: Vec<String> = unusual.map(|(name, karma)| format!("{name} {karma:+}")).collect();
    let karma = match parts.is_empty() {
        true => whole.karma.to_string(),
        false => format!("{}, of which {}", whole.karma, parts.join(", ")),
    };
    let by = if character.author.is_empty() { String::new() } else { format!(", by {}", character.author) };
    let mut text = format!("{}{by}\n{}\nLife {}, Karma {karma}\n", character.name, character.summary(), character.life);
    let rows: Vec<_> = std::iter::once(HEADINGS.map(str::to_owned)).chain(moves.iter().map(MoveInfo::row)).collect();
    let widths: [usize; HEADINGS.len()] = std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(WIDEST_COLUMN)
    });
    for row in &rows {
        text.push('\n');
        for (column, (cell, width)) in row.iter().zip(widths).enumerate() {
            let _ =
                if column < TEXT_COLUMNS { write!(text, "{cell:width$}  ") } else { write!(text, "{cell:>width$}  ") };
        }
        text.truncate(text.trim_end_matches(' ').len());
    }
    text
}
