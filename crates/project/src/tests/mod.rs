//! Tests of the directory, the text files, Import, Compile and the journal, on real folders.

mod compiling;
mod directory;
mod faults;
mod fixtures;
mod import;
mod in_place;
mod journal;
mod mutation;
mod stages_and_games;
mod text;
mod versions;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempDir;
use vscc_core::names::TextKind;
use vscc_core::*;
use vscc_media::{Audio, Bitmap, Key, PictureFormat, Rgb};

use crate::{Directory, Opened, Overwrite, Refreshed, Saved, compiled, load};

const MAGENTA: Rgb = Rgb(255, 0, 255);

/// An opaque 12x10 picture: magenta, with a 4x6 figure of two colours that depend on `shade`, `left` from the edge.
fn pose_at(left: u16, shade: u8) -> Bitmap {
    let index = |at: u16| match (at % 12, at / 12) {
        (x, y @ 2..8) if (left..left + 4).contains(&x) => 1 + u8::from((x + y) % 3 == 0),
        _ => 0,
    };
    let palette = [MAGENTA, Rgb(shade, 40, 40), Rgb(20, 20, shade)].map(Rgb::opaque);
    Bitmap::from_indices(12, 10, (0..120).map(index).collect(), palette.into())
}

fn pcx(shade: u8) -> Vec<u8> {
    pose_at(4, shade).encode(PictureFormat::Pcx).unwrap()
}

fn png(shade: u8) -> Vec<u8> {
    pose_at(4, shade).to_png()
}

fn wav(level: i16) -> Vec<u8> {
    Audio { rate: 11_025, channels: 1, samples: vec![level, -level, level, 0] }.to_wav()
}

fn picture(file: &str, bytes: Vec<u8>) -> Picture {
    Picture { key: Key::Colour(MAGENTA), ..Picture::new(file, Contents::from_bytes(bytes), Point::new(6, 8)) }
}

fn document(file: &str, text: &str) -> Document {
    Document { file: file.into(), contents: Contents::from_bytes(text.as_bytes()) }
}

fn plain(ticks: u16) -> Frame {
    Frame {
        picture: Some(PictureId(0)),
        ticks: Ticks(ticks),
        targets: vec![Rect::new(-20, 0, 20, 100)],
        ..Frame::default()
    }
}

fn attacking(ticks: u16) -> Frame {
    Frame { boxes: vec![Rect::new(10, 60, 60, 80)], ..plain(ticks) }
}

/// It compiles, and every attribute of version 1 has a value other than its default somewhere.
#[allow(clippy::needless_update, reason = "so that a new attribute needs no change here")]
fn complete() -> Character {
    let source = |item: &str| Some(Source { from: "pack".into(), item: item.into(), digest: u64::MAX - 1 });
    let mut character = Character {
        author: "Zoë \"Z\" \\ 波\nsecond line".into(),
        life: 1200,
        gravity: Speed(101),
        body_width: Some(30),
        art_scale: Percent(150),
        portrait: Some(PictureId(3)),
        ..Character::new("Évery")
    };
    let options = Arc::make_mut(&mut character.palettes);
    options[0].swaps.insert(Rgb(200, 40, 40), Rgb(1, 2, 3));
    options[6].automatic = false;
    character.pictures.set(PictureId(0), Picture { source: source("stand"), ..picture("stand.pcx", pcx(200)) });
    character.pictures.set(PictureId(1), Picture { key: Key::Index(0), ..picture("high kick.png", png(180)) });
    character.pictures.set(PictureId(3), Picture { key: Key::None, ..picture("face.png", png(10)) });
    character.pictures.set(PictureId(4), Picture { body: Some(false), ..picture("flame.png", png(90)) });
    character.pictures.set(PictureId(5), Picture { body: Some(true), ..picture("spare.png", png(70)) });
    character.sounds.set(SoundId(0), Sound::new("hit.wav", Contents::from_bytes(wav(900))));
    character
        .sounds
        .set(SoundId(2), Sound { source: source("block"), ..Sound::new("block.wav", Contents::from_bytes(wav(5))) });
    character.set_document(document("INTRO.SCN", "wait 30\n"));
    character.set_document(document("notes.txt", "Paint the belt.\n"));
    for role in Role::ALL {
        character.moves.add(Move { frames: vec![plain(4)], ..Move::for_role(role) }).unwrap();
    }

    let (flame, toss, kick) = (MoveId(20), MoveId(21), MoveId(30));
    let looped = |repeat| Some(Loop { first: 0, last: 0, repeat });
    let follow_up = |name: &str, frame| Move { frames: vec![frame], ..Move::new(name, Trigger::Player(vec![])) };
    let burning = Frame { picture: Some(PictureId(4)), ..attacking(2) };
    let flame_move = Move { lifetime: Ticks(40), looping: looped(Repeat::WhileHeld), ..follow_up("Flame", burning) };
    character.moves.set(flame, flame_move);
    let grabbing = Frame { contact: Contact::Grab, hold: Some(Point::new(0, 0)), ..attacking(3) };
    let toss_move = Move { damage: Damage::Pinned(70), rank: Rank::Special, ..follow_up("Toss", grabbing) };
    character.moves.set(toss, Move { looping: looped(Repeat::UntilLanded), ..toss_move });
    let hit = Hit {
        share: 2,
        impact: Velocity::new(-300, 1025),
        knocks_down: true,
        weight: Weight::Heavy,
        hit_stun: Some(Ticks(20)),
        block_stun: Some(Ticks(0)),
        freeze: Some(Ticks(9)),
        hit_sound: Some(SoundId(0)),
        block_sound: Some(SoundId(2)),
        guard: Some(Guard::Overhead),
        ..Hit::default()
    };
    let busy = Frame {
        picture: Some(PictureId(1)),
        ticks: Ticks(7),
        sound: Some(SoundId(2)),
        flip: true,
        flip_vertical: true,
        turn: true,
        opacity: Percent(50),
        offset: Point::new(-3, 4),
        zero_x: true,
        zero_y: true,
        speed_change: Velocity::new(1, -512),
        shift: Point::new(5, 0),
        targets: vec![Rect::new(-9, 0, 9, 50), Rect::new(-4, 50, 4, 60)],
        contact: Contact::Attack,
        boxes: vec![Rect::new(9, 20, 40, 30)],
        new_hit: true,
        hit: Some(hit),
        cancel: true,
        spawn: Some(Spawn { projectile: flame, offset: Point::new(30, 40) }),
        hold: Some(Point::new(20, 10)),
        ends_move: true,
        ..Frame::default()
    };
    let guarding = Frame { contact: Contact::Block, hit: Some(Hit::default()), ..attacking(1) };
    let kick_move = Move {
        name: "Side Kick".into(),
        trigger: Trigger::Player(["236B", "[4]6A+Z"].map(|input| input.parse().unwrap()).into()),
        environments: Environment::CROUCH | Environment::AIR,
        frames: vec![Frame::default(), guarding, busy],
        looping: Some(Loop { first: 0, last: 1, repeat: Repeat::Times(3) }),
        next: Some(MoveId(5)),
        on_hit: Some(toss),
        rank: Rank::Super,
        meter_cost: 1000,
        meter_gain: 20,
        friction: Friction(32),
        lifetime: Ticks(90),
        damage: Damage::Adjusted(-12),
        source: source("kick"),
        amended: true,
        pinned: true,
        flags: vec!["The trigger is a guess.".into()],
        ..Move::default()
    };
    character.moves.set(kick, kick_move);
    character
}

/// All that a character is, in a form that is equal whenever the files' bytes are.
#[derive(Clone, Debug, PartialEq)]
struct Essence(String, BTreeMap<String, Option<u64>>);

fn essence(character: &Character) -> Essence {
    let digest = |contents: &Contents| contents.bytes().ok().map(|bytes| names::digest(&bytes));
    let files = character.files().map(|(name, contents)| (name.to_owned(), digest(contents))).collect();
    let pictures: Vec<_> =
        character.pictures.iter().map(|(id, it)| (id, &it.file, it.origin, it.key, it.body, &it.source)).collect();
    let sounds: Vec<_> = character.sounds.iter().map(|(id, it)| (id, &it.file, &it.source)).collect();
    let rest =
        Character { pictures: Slots::default(), sounds: Slots::default(), documents: vec![], ..character.clone() };
    Essence(format!("{rest:?} {pictures:?} {sounds:?}"), files)
}

/// A saved `complete()`, in a folder named Fighter with room beside it.
struct Bench {
    scratch: TempDir,
    path: PathBuf,
    directory: Directory,
    character: Character,
}

impl Bench {
    fn new() -> Self {
        let scratch = TempDir::new().unwrap();
        let path = crate::disk::real_path(scratch.path()).unwrap().join("Fighter");
        Directory::create(&path, &complete()).unwrap();
        let Opened { directory, character, .. } = Directory::open(&path).unwrap();
        Self { scratch, path, directory, character }
    }

    fn beside(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// As a paint program or a text editor would, some time later.
    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        write(&self.path.join(".new"), bytes);
        fs::rename(self.path.join(".new"), self.path.join(name)).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path.join(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    fn refresh(&mut self) -> Refreshed {
        self.directory.refresh(&mut self.character).unwrap()
    }

    fn save(&mut self) -> Result<Saved, Refusal> {
        self.directory.save(&self.character, Overwrite::No)
    }

    fn on_disk(&self) -> Essence {
        essence(&load(&self.path).unwrap())
    }

    fn repaint(&mut self, slot: u16, bytes: Vec<u8>) {
        self.character.pictures.get_mut(PictureId(slot)).unwrap().contents = Contents::from_bytes(bytes);
    }
}

fn write(path: &Path, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

/// Every file under `folder`, hidden ones too.
fn tree(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let of_entry = |entry: std::io::Result<fs::DirEntry>| match entry.unwrap().path() {
        path if path.is_dir() => tree(&path),
        path => BTreeMap::from([(path.clone(), fs::read(path).unwrap())]),
    };
    fs::read_dir(folder).unwrap().flat_map(of_entry).collect()
}

fn compiled(character: &Character) -> Vec<u8> {
    let scratch = TempDir::new().unwrap();
    let path = scratch.path().join("out.VSC");
    compiled::compile(character, &path, &Progress::default()).unwrap();
    fs::read(path).unwrap()
}

fn files_of(problems: &[Problem]) -> Vec<&str> {
    problems.iter().map(|problem| &*problem.file).collect()
}

/// The picture that a scene gets by this name.
fn picture_named(character: &Character, name: &str) -> Option<PictureId> {
    scene::Scene::parse(&format!("background \"{name}\""), character).pictures.into_iter().next()
}
