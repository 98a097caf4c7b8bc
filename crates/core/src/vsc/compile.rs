//! Compile: the six stages of the 1997 design.

use std::io::{Seek, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use vscc_media::{MAX_COLOURS, Rgb};

use super::colours::BodyPalette;
use super::output::Output;
use super::records::{BLANK, Header, PREAMBLE_BYTES};
use super::slots::{self, Stop};
use super::wire::Wire;
use crate::karma::Scorer;
use crate::names::{self, FreeNames};
use crate::recolour::Recolours;
use crate::reprice::Price;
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

/// Checks the character and writes it to `file`, which is empty. `path` names that in messages. The caller cuts
/// the file to `Compiled::bytes`, as pictures may be written twice, and be repainted in between.
pub fn compile(
    character: &Character,
    file: impl Write + Seek + Send,
    path: &Path,
    progress: &Progress,
) -> Result<Compiled, Refusal> {
    // Files are checked as they are compiled, and all of them only once one is known to be bad.
    let is_ready = check::missing_files(character).is_empty() && check::mistakes(character).is_empty();
    let result = if is_ready { stages(character, file, path, progress) } else { Err(Refusal::Problems(Vec::new())) };
    result.map_err(|refusal| match refusal {
        Refusal::Problems(first) if first.iter().all(|it| matches!(it.site, Site::Picture(_) | Site::Sound(_))) => {
            Refusal::Problems(Some(check::check(character)).filter(|all| !all.is_empty()).unwrap_or(first))
        }
        other => other,
    })
}

fn stages(
    original: &Character,
    file: impl Write + Seek + Send,
    path: &Path,
    progress: &Progress,
) -> Result<Compiled, Refusal> {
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
    let moves: Vec<_> = character.moves.iter().collect();
    let frames = moves.par_iter().map(|(_, found)| {
        let mut bytes = Vec::new();
        found.frames.iter().for_each(|frame| frame.put(&mut bytes));
        bytes
    });
    for (((id, found), price), frames) in moves.iter().zip(prices(character)?).zip(frames.collect::<Vec<_>>()) {
        let record = end_of(&lists);
        id.put(&mut lists);
        found.put(&mut lists);
        price.put(&mut lists);
        found.frames.len().put(&mut lists);
        places.push((record, end_of(&lists)));
        lists.extend(frames);
    }

    progress.enter(Stage::InputList, 0)?;
    header.input_list = end_of(&lists);
    places.iter().for_each(|place| place.put(&mut lists));
    character.moves.iter().for_each(|(_, found)| found.trigger.put(&mut lists));

    progress.enter(Stage::Pictures, 0)?;
    header.gfx_list = end_of(&lists);
    let mut output = Output::new(file, path, header.gfx_list + PALETTES_BYTES as u64)?;
    let (palette, mut pointers) = pictures(character, &mut output, progress)?;
    lists.extend(palette_options(character, &palette)?);

    progress.enter(Stage::Sounds, character.sounds.count())?;
    header.sfx_list = output.position();
    pointers.extend(slots::write_sounds(&character.sounds, &mut output, progress)?);

    progress.enter(Stage::CleanUp, 0)?;
    header.scene_list = output.write(&scenes(character)?)?;
    header.length = output.position();
    output.finish(&[head(&header, &pointers), lists].concat())?;
    Ok(Compiled {
        path: path.to_owned(),
        bytes: header.length,
        moves: character.moves.len(),
        pictures: character.pictures.count(),
        sounds: character.sounds.count(),
        scenes: character.documents.len(),
        colours: palette.colours.len(),
        quantised_pictures: character.pictures.iter().filter(|(_, it)| it.contents.is_quantised()).count(),
        quantised_from: palette.is_quantised().then(|| palette.colours_in_art()),
    })
}

/// Gives a pointer for each slot. Each picture is read once, unless the body's colours must be quantised.
fn pictures(
    character: &Character,
    output: &mut Output<impl Write + Seek + Send>,
    progress: &Progress,
) -> Result<(BodyPalette, Vec<u64>), Refusal> {
    let (body, start) = (character.body_pictures(), output.position());
    let mut surveyed = body.len().min(slots::SURVEYED_PICTURES);
    // It goes round a third time only if a file is repainted meanwhile.
    loop {
        progress.begin(surveyed + character.pictures.count());
        let mut palette = BodyPalette::of_first(surveyed, character, &body, progress)?;
        if surveyed == body.len() || !palette.is_quantised() {
            match slots::write_pictures(&character.pictures, &mut palette, output, progress) {
                Ok(pointers) => return Ok((palette, pointers)),
                Err(Stop::Refused(refusal)) => return Err(refusal),
                Err(Stop::PaletteFull) => output.restart(start)?,
            }
        }
        surveyed = body.len();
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
    Ok(scores.map(Price::from).collect())
}

fn palette_options(character: &Character, palette: &BodyPalette) -> Result<Vec<u8>, Refusal> {
    let recolours = Recolours::of(&palette.as_unpacked(character)?);
    let options = (0..PALETTE_OPTIONS).flat_map(|option| {
        let recolours = &recolours;
        let colours = palette.colours.iter().map(move |&colour| recolours.colour(option, colour));
        colours.chain(std::iter::repeat(Rgb::default())).take(MAX_COLOURS)
    });
    Ok([MAX_COLOURS as u8].into_iter().chain(options.flat_map(Rgb::channels)).collect())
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
