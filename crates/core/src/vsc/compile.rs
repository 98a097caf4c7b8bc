//! Compile: the six stages of the 1997 design.

use std::iter::repeat;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use vscc_media::{MAX_COLOURS, Rgb};

use super::colours::BodyPalette;
use super::output::Output;
use super::records::{BLANK, Header, PREAMBLE_BYTES, Price};
use super::slots::{Stop, write_pictures, write_sounds};
use super::wire::Wire;
use crate::karma::Scorer;
use crate::names::{self, FreeNames};
use crate::recolour::Recolours;
use crate::wording::counted;
use crate::*;

/// The palettes have room for every colour, as they come before the pictures and are known only after them.
const PALETTES_BYTES: usize = 1 + PALETTE_OPTIONS * MAX_COLOURS * 3;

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
    header.character = (PREAMBLE_BYTES
        + head(&header, &vec![BLANK; character.pictures.span() + character.sounds.span()]).len())
        as u64;
    let mut lists = Vec::new();
    let end_of = |lists: &[u8]| header.character + lists.len() as u64;
    character.put(&mut lists);

    progress.enter(Stage::MoveList, 0)?;
    header.move_list = end_of(&lists);
    let mut places = Vec::new();
    for ((id, found), price) in character.moves.iter().zip(prices(character)?) {
        let record = end_of(&lists);
        id.put(&mut lists);
        found.put(&mut lists);
        price.put(&mut lists);
        found.frames.len().put(&mut lists);
        places.push((record, end_of(&lists)));
        found.frames.iter().for_each(|frame| frame.put(&mut lists));
    }

    progress.enter(Stage::InputList, 0)?;
    header.input_list = end_of(&lists);
    places.iter().for_each(|place| place.put(&mut lists));
    character.moves.iter().for_each(|(_, found)| found.trigger.put(&mut lists));

    progress.enter(Stage::Pictures, character.pictures.count())?;
    header.gfx_list = end_of(&lists);
    let (mut output, palette, mut pointers) =
        pictures(character, path, header.gfx_list + PALETTES_BYTES as u64, progress)?;
    let palettes = palette_options(character, &palette)?;

    progress.enter(Stage::Sounds, character.sounds.count())?;
    header.sfx_list = output.position();
    pointers.extend(write_sounds(character, &mut output, progress)?);

    progress.enter(Stage::CleanUp, 0)?;
    header.scene_list = output.position();
    output.write(&[scenes(character)?])?;
    header.length = output.position();
    output.finish(vec![head(&header, &pointers), lists, palettes])?;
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

/// Begins the file, with its pictures from byte `start`. They are read once, unless the body's must be quantised.
fn pictures<'a>(
    character: &Character,
    path: &'a Path,
    start: u64,
    progress: &Progress,
) -> Result<(Output<'a>, BodyPalette, Vec<u64>), Refusal> {
    let body = character.body_pictures();
    let mut palette = BodyPalette::empty(&body);
    loop {
        let mut output = Output::create(path, start)?;
        match write_pictures(character, &mut palette, &mut output, progress) {
            Ok(pointers) => return Ok((output, palette, pointers)),
            Err(Stop::Refused(refusal)) => return Err(refusal),
            // It happens again only if a file is repainted meanwhile.
            Err(Stop::PaletteFull) => {
                progress.begin(body.len() + character.pictures.count());
                palette = BodyPalette::of(character, &body, progress)?;
            }
        }
    }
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
    let mut scores: FxHashMap<_, _> = Scorer::default().all(&measured).into_iter().collect();
    let scores = character.moves.iter().map(|(id, _)| scores.remove(&id).unwrap_or_default());
    Ok(scores.map(|score| Price { damage: score.damage, karma: score.karma, hits: score.hits }).collect())
}

fn palette_options(character: &Character, palette: &BodyPalette) -> Result<Vec<u8>, Refusal> {
    let recolours = Recolours::of(&palette.as_unpacked(character)?);
    let options = (0..PALETTE_OPTIONS).into_par_iter().flat_map_iter(|option| {
        let colours = palette.colours.iter().map(|&colour| recolours.colour(option, colour));
        colours.chain(repeat(Rgb::default())).take(MAX_COLOURS).flat_map(Rgb::channels).collect::<Vec<_>>()
    });
    Ok(rayon::iter::once(MAX_COLOURS as u8).chain(options).collect())
}

fn scenes(character: &Character) -> Result<Vec<u8>, Problem> {
    let mut list = Vec::new();
    character.documents.len().put(&mut list);
    for scene in &character.documents {
        scene.file.put(&mut list);
        scene.text()?.put(&mut list);
    }
    Ok(list)
}
