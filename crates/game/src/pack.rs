//! A game as one run of bytes, which a published program or page carries.
//!
//! It is `MAGIC`, then a zlib stream of parts, each after its length. The first part is the [`Manifest`] as JSON, and
//! the others are the files that it speaks of, in order. It always travels with its player, so it needs no versions.

use std::io::{self, Cursor, Read, Write};
use std::path::Path;
use std::sync::Arc;

use byteorder::{LE, ReadBytesExt, WriteBytesExt};
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde::{Deserialize, Serialize};
use vscc_arena::Level;
use vscc_core::scene::{self, ENDING, INTRO, WIN};
use vscc_core::{Character, Contents, Picture, Problem, Progress, Refusal, vsc};
use vscc_media::{Audio, Key};

use crate::{Game, Music, Rules, Stage, built_in};

const MAGIC: &[u8] = b"VSG\x1a";

#[derive(Serialize, Deserialize)]
struct Manifest {
    title: String,
    author: String,
    picture: Option<Picture>,
    music: Music,
    rounds_to_win: u32,
    seconds: Option<u32>,
    level: usize,
    fighters: usize,
    stages: Vec<Venue>,
}

#[derive(Serialize, Deserialize)]
enum Venue {
    BuiltIn(String),
    Own(Stage),
}

/// A file of the game that is not a fighter's.
enum Asset<'a> {
    Picture(&'a mut Picture),
    Music(&'a mut vscc_core::Sound),
}

impl Manifest {
    /// Each comes after the name of the game or stage that has it.
    fn assets(&mut self) -> Vec<(&str, Asset<'_>)> {
        let own = self.picture.iter_mut().map(Asset::Picture).chain(self.music.file_mut().map(Asset::Music));
        let mut assets: Vec<_> = own.map(|asset| (self.title.as_str(), asset)).collect();
        for venue in &mut self.stages {
            let Venue::Own(Stage { name, layers, music, .. }) = venue else { continue };
            let pictures = layers.iter_mut().flat_map(|layer| &mut layer.pictures).map(Asset::Picture);
            let name = name.as_str();
            assets.extend(pictures.chain(music.file_mut().map(Asset::Music)).map(|asset| (name, asset)));
        }
        assets
    }
}

impl Asset<'_> {
    /// A picture is written anew, as its file may hold its painter's name and paths.
    fn bytes(self) -> Result<Arc<[u8]>, Problem> {
        match self {
            Self::Picture(picture) => {
                let sprite = picture.sprite().map_err(|error| Problem::of(&picture.file, error))?;
                (picture.key, picture.source) = (Key::None, None);
                Ok(sprite.to_png().into())
            }
            Self::Music(sound) => {
                sound.source = None;
                let bytes = sound.contents.bytes().map_err(|error| Problem::of(&sound.file, error))?;
                Audio::decode(&bytes).map(|_| bytes).map_err(|error| Problem::of(&sound.file, error))
            }
        }
    }
}

/// Refuses a game that has a file which could not be played.
pub fn pack(game: &Game, progress: &Progress) -> Result<Vec<u8>, Refusal> {
    if game.fighters.is_empty() {
        return Err(Problem::new(&game.title, "the game has no fighters", "add one to its roster").into());
    }
    let venue = |stage: &Arc<Stage>| match built_in::stages().iter().position(|ours| ours == stage) {
        Some(number) => Venue::BuiltIn(built_in::KEYWORDS[number].into()),
        None => Venue::Own(Stage::clone(stage)),
    };
    let mut manifest = Manifest {
        title: game.title.clone(),
        author: game.author.clone(),
        picture: game.picture.clone(),
        music: game.music.clone(),
        rounds_to_win: game.rules.rounds_to_win,
        seconds: game.rules.seconds,
        level: game.rules.level as usize,
        fighters: game.fighters.len(),
        stages: game.stages.iter().map(venue).collect(),
    };
    let (assets, mut parts, mut problems) = (manifest.assets(), Vec::new(), Vec::new());
    progress.begin(assets.len() + game.fighters.len());
    let assets = assets.into_iter().map(|(owner, asset)| (owner, asset.bytes().map_err(Refusal::from)));
    for (owner, part) in assets.chain(game.fighters.iter().map(|fighter| (fighter.name.as_str(), compiled(fighter)))) {
        let owned = |problem: Problem| Problem { file: format!("{owner}'s {}", problem.file), ..problem };
        match part {
            Ok(part) => parts.push(part),
            Err(refusal) => problems.extend(refusal.problems().into_iter().map(owned)),
        }
        progress.step()?;
    }
    if !problems.is_empty() {
        return Err(Refusal::Problems(problems));
    }
    Ok(joined(&manifest, &parts).map_err(|error| Problem::writing(Path::new(&game.title), &error))?)
}

fn joined(manifest: &Manifest, files: &[Arc<[u8]>]) -> io::Result<Vec<u8>> {
    let mut stream = ZlibEncoder::new(MAGIC.to_vec(), flate2::Compression::default());
    for part in [&serde_json::to_vec(manifest)?[..]].into_iter().chain(files.iter().map(Arc::as_ref)) {
        stream.write_u64::<LE>(part.len() as u64)?;
        stream.write_all(part)?;
    }
    stream.finish()
}

fn compiled(fighter: &Character) -> Result<Arc<[u8]>, Refusal> {
    let mut file = Cursor::new(Vec::new());
    let compiled = vsc::compile(&only_what_plays(fighter), &mut file, Path::new(&fighter.name), &Progress::default())?;
    Ok(file.get_ref()[..compiled.bytes as usize].into())
}

/// Without notes, spare pictures and sounds, or the files that it was converted from.
fn only_what_plays(fighter: &Character) -> Character {
    let mut documents: Vec<_> =
        [ENDING, INTRO, WIN].iter().filter_map(|name| fighter.scene_named(name)).cloned().collect();
    documents.sort_by(|one, other| vscc_core::names::natural_order(&one.file, &other.file));
    let mut lean = Character { documents, imports: Vec::new(), ..fighter.clone() };
    let (mut pictures, mut sounds) = (lean.used_pictures(), lean.used_sounds());
    for scene in scene::all(&lean) {
        pictures.extend(scene.pictures);
        sounds.extend(scene.sounds);
    }
    fighter.pictures.iter().filter(|(id, _)| !pictures.contains(id)).for_each(|(id, _)| drop(lean.pictures.remove(id)));
    fighter.sounds.iter().filter(|(id, _)| !sounds.contains(id)).for_each(|(id, _)| drop(lean.sounds.remove(id)));
    lean
}

/// `file` names what carried it, for the problem.
pub fn unpack(bytes: &[u8], file: &str) -> Result<Game, Problem> {
    let damaged = |error| Problem::new(file, format_args!("the game in it is damaged ({error})"), "get a new copy");
    read(bytes).map_err(damaged)
}

fn read(bytes: &[u8]) -> io::Result<Game> {
    let mut stream = ZlibDecoder::new(bytes.strip_prefix(MAGIC).ok_or(io::ErrorKind::InvalidData)?);
    let mut next_part = || -> io::Result<Vec<u8>> {
        let (length, mut part) = (stream.read_u64::<LE>()?, Vec::new());
        let is_whole = stream.by_ref().take(length).read_to_end(&mut part)? as u64 == length;
        if is_whole { Ok(part) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
    };
    let mut manifest: Manifest = serde_json::from_slice(&next_part()?)?;
    for (_, asset) in manifest.assets() {
        let (Asset::Picture(Picture { contents, .. }) | Asset::Music(vscc_core::Sound { contents, .. })) = asset;
        *contents = Contents::from_bytes(next_part()?);
    }
    let Manifest { title, author, picture, music, rounds_to_win, seconds, level, fighters, stages } = manifest;
    let fighter = |_| vsc::from_bytes(&next_part()?, &title).map_err(|problem| io::Error::other(problem.cause));
    let fighters = (0..fighters).map(fighter).collect::<io::Result<_>>()?;
    // The stream's checksum is tested only at its end.
    io::copy(&mut stream, &mut io::sink())?;
    let stage = |venue| match venue {
        Venue::BuiltIn(keyword) => built_in::named(&keyword),
        Venue::Own(stage) => Some(Arc::new(stage)),
    };
    let rules = Rules { rounds_to_win, seconds, level: Level::ALL.get(level).copied().unwrap_or_default() };
    Ok(Game { title, author, picture, music, rules, fighters, stages: stages.into_iter().filter_map(stage).collect() })
}

#[cfg(test)]
mod tests {
    use vscc_core::{Document, Point};

    use super::*;
    use crate::Layer;

    fn game() -> Game {
        let mut fighter = vscc_sample::fighter();
        let spare = Picture::new("spare.png", Contents::from_bytes(*b"never shown"), Point::default());
        fighter.add_pictures(vec![spare]).unwrap();
        fighter.documents.push(Document { file: "notes.txt".into(), contents: Contents::from_bytes(*b"private") });
        let layers: Vec<Layer> = built_in::temple().layers[1..].to_vec();
        let stages = vec![built_in::rooftops(), Arc::new(Stage { floor: 400, ..Stage::of("Weeds", layers) })];
        let rules = Rules { rounds_to_win: 3, seconds: None, level: Level::Expert };
        Game { stages, rules, ..Game::new("豪鬼 & co", vec![fighter]) }
    }

    #[test]
    fn a_game_comes_back_and_plays_alike_without_what_it_does_not_use() {
        let game = game();
        let back = unpack(&pack(&game, &Progress::default()).unwrap(), "game").unwrap();
        assert_eq!((&back.title, back.rules, &back.stages[0]), (&game.title, game.rules, &game.stages[0]));
        let [before, after] = [&game, &back].map(|game| game.stages[1].layers[0].pictures[0].sprite().unwrap());
        assert!(before == after && back.stages[1].floor == 400);
        let files: Vec<_> = back.fighters[0].files().map(|(name, _)| name.to_owned()).collect();
        assert!(
            files.iter().any(|it| it == "WIN.SCN") && !files.iter().any(|it| it == "notes.txt" || it == "spare.png")
        );
        assert_eq!(back.checksum(7), game.checksum(7));
        assert_ne!(game.checksum(8), game.checksum(7));
    }

    #[test]
    fn damage_anywhere_is_noticed() {
        let bytes = pack(&game(), &Progress::default()).unwrap();
        for at in [0, 40, bytes.len() / 2, bytes.len() - 1] {
            let mut changed = bytes.clone();
            changed[at] ^= 0x10;
            for damaged in [&changed[..], &bytes[..at]] {
                assert!(unpack(damaged, "game").is_err_and(|problem| problem.cause.contains("damaged")), "at {at}");
            }
        }
    }

    #[test]
    fn bad_music_is_refused_by_name() {
        let music = Music::File(vscc_core::Sound::new("song.ogg", Contents::from_bytes(*b"OggS, but no more")));
        let refusal = pack(&Game { music, title: "Duel".into(), ..game() }, &Progress::default()).unwrap_err();
        assert!(refusal.to_string().starts_with("Duel's song.ogg: "), "{refusal}");
    }
}
