//! Compile: the six stages of the 1997 design.

use std::fs;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::colours::BodyPalette;
use super::records::{BLANK, Crop, Header, PREAMBLE_BYTES, PictureHead, Price};
use super::wire::{Wire, put_blob};
use super::{MAGIC, VERSION, tle};
use crate::karma::Scales;
use crate::names::{self, FreeNames};
use crate::recolour::Recolours;
use crate::wording::counted;
use crate::*;

/// About this much is encoded while the lot before it is written.
const LOT_BYTES: usize = 1 << 20;
const LARGEST_LOT: usize = 128;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Compiled {
    pub path: PathBuf,
    pub bytes: u64,
    pub moves: usize,
    pub pictures: usize,
    pub sounds: usize,
    pub scenes: usize,
    /// In the body palette.
    pub colours: usize,
    /// How many colours the body pictures had, if that was too many to keep exactly.
    pub quantised_from: Option<usize>,
    /// The pictures that had more than 255 colours by themselves.
    pub quantised_pictures: usize,
}

impl Compiled {
    /// One line, such as "30 moves, 120 pictures, 8 sounds, 31 body colours".
    pub fn summary(&self) -> String {
        let counts = [
            (self.moves, "move"),
            (self.pictures, "picture"),
            (self.sounds, "sound"),
            (self.scenes, "scene"),
            (self.colours, "body colour"),
        ];
        let summary = wording::tally(counts).collect::<Vec<_>>().join(", ");
        let body = self.quantised_from.map(|colours| format!(" (quantised from {})", counted(colours, "colour")));
        let pictures = wording::tally([(self.quantised_pictures, "picture")]);
        let pictures = pictures.map(|pictures| format!("; {pictures} of more than 255 colours quantised"));
        [summary].into_iter().chain(body).chain(pictures).collect()
    }
}

/// Checks the character and writes it to `path`. The old file stays until the new one is whole. Refresh first.
pub fn compile(character: &Character, path: &Path, progress: &Progress) -> Result<Compiled, Refusal> {
    // Files are checked as they are compiled, and all of them only once one is known to be bad.
    let is_ready = check::missing_files(character).is_empty() && check::mistakes(character).is_empty();
    let result = if is_ready { stages(character, path, progress) } else { Err(Refusal::Problems(Vec::new())) };
    result.map_err(|refusal| match refusal {
        Refusal::Problems(first) if first.iter().all(|it| matches!(it.site, Site::Picture(_) | Site::Sound(_))) => {
            Refusal::Problems(Some(check::check(character)).filter(|all| !all.is_empty()).unwrap_or(first))
        }
        other => other,
    })
}

fn stages(original: &Character, path: &Path, progress: &Progress) -> Result<Compiled, Refusal> {
    progress.enter(Stage::Header, 0)?;
    let character = &with_packed_names(valid::tidied(original));
    let mut header = Header {
        moves: character.moves.len() as u32,
        frames: character.moves.frame_count() as u32,
        picture_slots: character.pictures.span() as u32,
        sound_slots: character.sounds.span() as u32,
        ..Header::default()
    };
    let mut pointers = vec![BLANK; character.pictures.span() + character.sounds.span()];
    let mut output = Output::create(path, PREAMBLE_BYTES + head(&header, &pointers).len())?;
    header.character = output.put(character)?;

    progress.enter(Stage::MoveList, 0)?;
    let mut list = Vec::new();
    let mut places = Vec::new();
    for ((id, found), price) in character.moves.iter().zip(prices(character)?) {
        let record = output.position + list.len() as u64;
        id.put(&mut list);
        found.put(&mut list);
        price.put(&mut list);
        found.frames.len().put(&mut list);
        places.push((record, output.position + list.len() as u64));
        found.frames.iter().for_each(|frame| frame.put(&mut list));
    }
    header.move_list = output.write(&list)?;

    progress.enter(Stage::InputList, 0)?;
    list.clear();
    places.iter().for_each(|place| place.put(&mut list));
    character.moves.iter().for_each(|(_, found)| found.trigger.put(&mut list));
    header.input_list = output.write(&list)?;

    let (picture_pointers, sound_pointers) = pointers.split_at_mut(character.pictures.span());
    let body = character.body_pictures();
    progress.enter(Stage::Pictures, body.len() + character.pictures.count())?;
    let palette = BodyPalette::of(character, &body, progress)?;
    header.gfx_list = output.write(&palette_options(character, &palette)?)?;
    output
        .slots(&character.pictures, picture_pointers, progress, |id, picture| picture_record(id, picture, &palette))?;

    progress.enter(Stage::Sounds, character.sounds.count())?;
    header.sfx_list = output.position;
    output.slots(&character.sounds, sound_pointers, progress, sound_record)?;

    progress.enter(Stage::CleanUp, 0)?;
    header.scene_list = output.write(&scenes(character)?)?;
    header.length = output.position;
    output.finish(&head(&header, &pointers))?;
    Ok(Compiled {
        path: path.to_owned(),
        bytes: header.length,
        moves: character.moves.len(),
        pictures: character.pictures.count(),
        sounds: character.sounds.count(),
        scenes: character.documents.len(),
        colours: palette.colours.len(),
        quantised_pictures: character.pictures.iter().filter(|(_, it)| it.contents.is_quantised()).count(),
        quantised_from: Some(palette.colours_in_art()).filter(|&colours| colours > palette.colours.len()),
    })
}

fn head(header: &Header, pointers: &[u64]) -> Vec<u8> {
    let mut bytes = Vec::new();
    header.put(&mut bytes);
    pointers.iter().for_each(|pointer| pointer.put(&mut bytes));
    bytes
}

/// With only its scenes for documents, and each file under the name that unpacking gives it: one of its own, and for a
/// picture that of a PNG. Doing this twice changes nothing more.
fn with_packed_names(mut character: Character) -> Character {
    character.documents.retain(Document::is_scene);
    character.documents.sort_by(|a, b| names::natural_order(&a.file, &b.file));
    let mut free = FreeNames::default();
    let mut own =
        |name: &str| if names::is_plain(name) && free.reserve(name) { name.to_owned() } else { free.take(name) };
    for scene in &mut character.documents {
        scene.file = own(&scene.file);
    }
    character.documents.sort_by(|a, b| names::natural_order(&a.file, &b.file));
    for (id, sound) in character.sounds.clone().iter() {
        character.sounds.set(id, Sound { file: own(&sound.file), ..sound.clone() });
    }
    let pictures = character.pictures.clone();
    let (pngs, others): (Vec<_>, Vec<_>) = pictures.iter().partition(|(_, it)| names::has_extension(&it.file, "png"));
    for (id, picture) in pngs.into_iter().chain(others) {
        let is_png = names::has_extension(&picture.file, "png");
        let short = if is_png { picture.file.clone() } else { format!("{}.png", names::split(&picture.file).0) };
        let file = match names::is_plain(&short) && free.reserve(&short) {
            true => short,
            false => free.take(&if is_png { short } else { format!("{}.png", picture.file) }),
        };
        character.pictures.set(id, Picture { file, ..picture.clone() });
    }
    character
}

/// In the order of the moves. A follow-up's hits are in the price of the move that leads to it.
fn prices(character: &Character) -> Result<Vec<Price>, Refusal> {
    let mut measured = character.clone();
    // Without standing boxes the first figure is the measure, and it must be cropped as it will be once unpacked.
    if let Some((id, first)) = character.pictures.iter().next() {
        let contents = Contents::from_sprite(super::colours::sprite_of(id, first)?);
        measured.pictures.set(id, Picture::new(&first.file, contents, first.origin));
    }
    let mut scores: FxHashMap<_, _> = Scales::default().all(&measured).into_iter().collect();
    let scores = character.moves.iter().map(|(id, _)| scores.remove(&id).unwrap_or_default());
    Ok(scores.map(|score| Price { damage: score.damage, karma: score.karma, hits: score.hits }).collect())
}

fn palette_options(character: &Character, palette: &BodyPalette) -> Result<Vec<u8>, Refusal> {
    let recolours = Recolours::of(&palette.as_unpacked(character)?);
    let mut bytes = vec![palette.colours.len() as u8];
    for option in 0..PALETTE_OPTIONS {
        palette.colours.iter().for_each(|&colour| recolours.colour(option, colour).put(&mut bytes));
    }
    Ok(bytes)
}

fn picture_record(id: PictureId, picture: &Picture, palette: &BodyPalette) -> Result<Vec<u8>, Refusal> {
    let sprite = palette.sprite(id, picture)?;
    let remapped = palette.remapped(id, &sprite);
    let encoded = tle::encode(remapped.as_ref().unwrap_or(&sprite.pixels), sprite.width);
    let head = PictureHead {
        file: picture.file.clone(),
        origin: picture.origin,
        body: picture.body,
        source: picture.source.clone(),
        crop: Crop::of(&sprite),
        colours: remapped.is_none().then(|| sprite.colours.get(1..).unwrap_or_default().to_vec()),
    };
    let mut record = Vec::new();
    head.put(&mut record);
    record.reserve_exact(encoded.iter().map(|one| size_of::<u32>() + one.len()).sum());
    encoded.iter().for_each(|one| put_blob(one, &mut record));
    Ok(record)
}

fn sound_record(id: SoundId, sound: &Sound) -> Result<Vec<u8>, Refusal> {
    let mut record = Vec::new();
    sound.file.put(&mut record);
    sound.source.put(&mut record);
    put_blob(&check::sound_bytes(id, sound)?, &mut record);
    Ok(record)
}

fn scenes(character: &Character) -> Result<Vec<u8>, Problem> {
    let mut list = Vec::new();
    character.documents.len().put(&mut list);
    for scene in &character.documents {
        scene.file.put(&mut list);
        vscc_media::text(&scene.contents.bytes().map_err(|error| Problem::of(&scene.file, error))?).put(&mut list);
    }
    Ok(list)
}

/// The new file. Dropping it leaves the old one.
struct Output<'a> {
    path: &'a Path,
    file: AtomicWriteFile,
    position: u64,
    /// Of all that follows the header.
    checksum: crc32fast::Hasher,
}

impl<'a> Output<'a> {
    fn create(path: &'a Path, header_bytes: usize) -> Result<Self, Problem> {
        if !may_replace(path) {
            return Err(Problem::new(
                path.display(),
                "it is there already, and is not a .VSC file",
                "give another name",
            ));
        }
        let position = header_bytes as u64;
        let opened = disk::attempt(path).and_then(|()| AtomicWriteFile::open(path));
        let opened = opened.and_then(|mut file| file.seek(io::SeekFrom::Start(position)).map(|_| file));
        let file = opened.map_err(|error| Problem::writing(path, &error))?;
        Ok(Self { path, file, position, checksum: crc32fast::Hasher::new() })
    }

    /// Says where the bytes begin.
    fn write(&mut self, bytes: &[u8]) -> Result<u64, Problem> {
        let written = disk::attempt(self.path).and_then(|()| self.file.write_all(bytes));
        written.map_err(|error| Problem::writing(self.path, &error))?;
        self.checksum.update(bytes);
        let start = self.position;
        self.position += bytes.len() as u64;
        Ok(start)
    }

    fn put(&mut self, value: &impl Wire) -> Result<u64, Problem> {
        let mut bytes = Vec::new();
        value.put(&mut bytes);
        self.write(&bytes)
    }

    /// Encodes in parallel and writes in order, a lot at a time, so that memory does not grow with the number of slots.
    fn slots<Id: SlotId + Sync + Send, T: Clone + Eq + Sync>(
        &mut self,
        slots: &Slots<Id, T>,
        pointers: &mut [u64],
        progress: &Progress,
        encode: impl Fn(Id, &T) -> Result<Vec<u8>, Refusal> + Sync,
    ) -> Result<(), Refusal> {
        let filled: Vec<(Id, &T)> = slots.iter().collect();
        let (mut waiting, mut encoded) = (&filled[..], Vec::<(Id, Vec<u8>)>::new());
        let mut joined = Vec::new();
        while !waiting.is_empty() || !encoded.is_empty() {
            let largest = encoded.iter().map(|(_, record)| record.len()).max().unwrap_or(LOT_BYTES);
            let count = (LOT_BYTES / largest).min(LARGEST_LOT).max(rayon::current_num_threads());
            let (lot, rest) = waiting.split_at(count.min(waiting.len()));
            let write = || {
                joined.clear();
                for (id, record) in encoded {
                    pointers[usize::from(id.number())] = self.position + joined.len() as u64;
                    joined.extend_from_slice(&record);
                }
                let start = self.write(&joined)?;
                disk::start_flushing(self.file.as_file(), start..self.position);
                Ok::<_, Problem>(())
            };
            let next = || lot.par_iter().map(|&(id, slot)| progress.step().and_then(|()| Ok((id, encode(id, slot)?))));
            let (written, next) = rayon::join(write, || next().collect::<Result<_, _>>());
            written?;
            (waiting, encoded) = (rest, next?);
        }
        Ok(())
    }

    fn finish(mut self, head: &[u8]) -> Result<(), Problem> {
        let mut checksum = crc32fast::Hasher::new();
        checksum.update(head);
        checksum.combine(&self.checksum);
        let start = [&MAGIC[..], &VERSION.to_le_bytes(), &checksum.finalize().to_le_bytes(), head].concat();
        let path = self.path;
        let written = disk::attempt(path).and_then(|()| self.file.rewind()).and_then(|()| self.file.write_all(&start));
        let committed = written.and_then(|()| disk::attempt(path)).and_then(|()| self.file.commit());
        committed.map_err(|error| Problem::writing(path, &error))
    }
}

/// A slip in `-o` must not cost a picture, a text file or a device.
fn may_replace(path: &Path) -> bool {
    let Ok(found) = fs::metadata(path) else { return true };
    let mut start = [0; MAGIC.len()];
    let mut is_compiled =
        || fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == MAGIC;
    found.is_file() && (found.len() == 0 || names::has_extension(&path.to_string_lossy(), "vsc") || is_compiled())
}
