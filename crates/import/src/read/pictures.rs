//! The pictures of one folder, read together so that they can agree on their background and their cells.

use std::sync::Arc;

use rayon::prelude::*;
use vscc_core::Ticks;
use vscc_core::limits::{LimitReached, MAX_ITEMS};
use vscc_media::{Bitmap, Border, CLEAR, Key, PictureFormat, Rgb, decode_animation, guess_keys};

use super::{
    Clip, Collected, Contents, Cutting, Error, File, Form, NumberedPicture, Sheet, aseprite, read_bytes, sequences,
};
use crate::cut::{Analysis, Cuts, Hints};
use crate::names::Name;
use crate::{ArtFrame, CellSize, Layout, Pose, commonest};

/// The squared RGB distance by which JPEG noise shifts a flat background.
const JPEG_NOISE: u32 = 40 * 40;

/// How far a picture has been processed. Each moves on as early as it can, to free its bitmap.
enum Stage {
    Opaque(Bitmap),
    Analysed(Box<Analysis>),
    Single(Pose, Key),
    Clips(Vec<Clip>),
}

/// Frames that share a canvas, with their background taken away.
pub fn poses_of(frames: &[Bitmap], cutting: Cutting) -> Vec<Pose> {
    let keys = match cutting.background {
        Some(key) => vec![key; frames.len()],
        None => guess_keys(&frames.iter().map(Bitmap::border).collect::<Vec<_>>()),
    };
    frames.par_iter().zip(keys).map(|(frame, key)| Pose::new(frame.sprite(key), true)).collect()
}

fn hints_for(file: &File, cutting: Cutting) -> Hints {
    let (_, named) = Name::parse(&file.stem());
    Hints { stated: cutting.cell, named_size: named.size, named_count: named.count, usual: None }
}

fn analyse(file: &File, bitmap: Bitmap, key: Key, cutting: Cutting) -> Stage {
    let analysis = Analysis::of(bitmap, key, cutting.background.is_some());
    match analysis.is_one_figure(hints_for(file, cutting)) {
        true => Stage::Single(analysis.whole(), analysis.key),
        false => Stage::Analysed(Box::new(analysis)),
    }
}

/// Makes a JPEG's background transparent: every pixel close to the colour of the corners.
fn without_jpeg_background(bitmap: Bitmap, background: Option<Key>) -> Bitmap {
    let corners = [0, bitmap.width - 1].into_iter().flat_map(|x| [(x, 0), (x, bitmap.height - 1)]);
    let corners: Vec<Rgb> = corners.map(|(x, y)| Rgb::of(bitmap.pixel(x, y))).collect();
    let agreed = |colour: &Rgb| corners.iter().filter(|other| other.distance(*colour) < JPEG_NOISE).count() >= 3;
    let colour_to_clear = match background {
        Some(Key::Colour(colour)) => Some(colour),
        Some(_) => None,
        None => corners.iter().copied().find(agreed),
    };
    let Some(colour_to_clear) = colour_to_clear else { return bitmap };
    let cleared = |&pixel| if Rgb::of(pixel).distance(colour_to_clear) < JPEG_NOISE { CLEAR } else { pixel };
    let pixels: Vec<_> = bitmap.rgba().iter().map(cleared).collect();
    let is_flat = background.is_none() && pixels.iter().all(|&pixel| pixel == CLEAR);
    if is_flat { bitmap } else { Bitmap::from_rgba(bitmap.width, bitmap.height, pixels) }
}

fn open(file: &File, cutting: Cutting) -> Result<(Stage, Border), Error> {
    let bytes = read_bytes(&file.path)?;
    let fault = |problem| Error::in_file(&file.path, problem);
    let finished = |clips| Ok((Stage::Clips(clips), Border::default()));
    let bitmap = match PictureFormat::of(&bytes) {
        None if file.contents == Contents::Aseprite => {
            let mut drawing = aseprite::decode(&bytes).map_err(fault)?;
            if drawing.frames.len() > 1 || !drawing.tags.is_empty() {
                let poses = poses_of(&drawing.frames, cutting).into_iter().zip(drawing.durations);
                let frames = poses.map(|(pose, ticks)| ArtFrame::new(pose, Some(ticks))).collect();
                return finished(aseprite::tagged(file, frames, &drawing.tags, Form::Aseprite));
            }
            drawing.frames.pop().unwrap_or_else(|| Bitmap::clear(1, 1))
        }
        Some(PictureFormat::Gif) if PictureFormat::rewritable(&bytes).is_none() => {
            let frames = decode_animation(&bytes).map_err(fault)?.into_iter();
            let (bitmaps, delays): (Vec<_>, Vec<_>) = frames.map(|frame| (frame.bitmap, frame.delay)).unzip();
            let ticks =
                delays.iter().map(|delay| (!delay.is_zero()).then(|| Ticks::from_millis(delay.as_millis() as u32)));
            let frames =
                poses_of(&bitmaps, cutting).into_iter().zip(ticks).map(|(pose, ticks)| ArtFrame::new(pose, ticks));
            return finished(vec![Clip::new(file.folders(), Name::of(&file.stem()), Form::Gif, frames.collect())]);
        }
        Some(PictureFormat::Jpeg) => {
            without_jpeg_background(Bitmap::decode(&bytes).map_err(fault)?, cutting.background)
        }
        _ => Bitmap::decode(&bytes).map_err(fault)?,
    };
    drop(bytes);
    let border = if cutting.background.is_some() { Border::default() } else { bitmap.border() };
    let stage = match border == Border::default() {
        true => analyse(file, bitmap, cutting.background.unwrap_or_default(), cutting),
        false => Stage::Opaque(bitmap),
    };
    Ok((stage, border))
}

/// One picture file, either cut into poses or kept as a single pose.
struct CutPicture<'a> {
    file: &'a File,
    name: Name,
    size: (u16, u16),
    key: Key,
    cuts: Option<(Cuts, Box<Analysis>)>,
    single: Option<Pose>,
}

pub fn read_folder(files: &[&File], cutting: Cutting, collected: &mut Collected) -> Result<(), Error> {
    let (mut stages, mut borders) = (Vec::new(), Vec::new());
    for (&file, opened) in files.iter().zip(files.par_iter().map(|file| open(file, cutting)).collect::<Vec<_>>()) {
        if let Some((stage, border)) = collected.tolerate(file, opened)? {
            stages.push((file, stage));
            borders.push(border);
        }
    }
    let keyed = stages.into_par_iter().zip(guess_keys(&borders)).map(|((file, stage), key)| match stage {
        Stage::Opaque(bitmap) => (file, analyse(file, bitmap, key, cutting)),
        further => (file, further),
    });
    let stages: Vec<(&File, Stage)> = keyed.collect();
    let cell_of = |(file, stage): &(&File, Stage)| match stage {
        Stage::Analysed(analysis) => analysis.cell(hints_for(file, cutting)),
        _ => None,
    };
    let cells: Vec<CellSize> = stages.iter().filter_map(cell_of).collect();
    let usual = commonest(cells.iter().copied()).filter(|usual| cells.iter().filter(|cell| *cell == usual).count() > 1);

    let mut pieces = Vec::new();
    for (file, stage) in stages {
        let (size, key, cuts, single) = match stage {
            Stage::Analysed(analysis) => match analysis.cut(Hints { usual, ..hints_for(file, cutting) }) {
                Some(cuts) => (analysis.size(), analysis.key, Some((cuts, analysis)), None),
                None => (analysis.size(), analysis.key, None, Some(analysis.whole())),
            },
            Stage::Single(pose, key) => (pose.canvas(), key, None, Some(pose)),
            Stage::Clips(clips) => {
                collected.clips.extend(clips.into_iter().map(|clip| Clip { files: vec![file.path.clone()], ..clip }));
                continue;
            }
            Stage::Opaque(_) => continue,
        };
        pieces.push(CutPicture { file, name: Name::of(&file.stem()), size, key, cuts, single });
    }
    if cutting.cell.is_none() {
        keep_frames_whole(&mut pieces);
    }
    let keyed = pieces.iter().filter(|piece| piece.single.is_some()).filter_map(|piece| describe_key(piece.key));
    for note in keyed.map(|key| format!("Single pictures were read with {key}.")).collect::<Vec<_>>() {
        if !collected.notes.contains(&note) {
            collected.notes.push(note);
        }
    }
    let mut stills = Vec::new();
    for piece in pieces {
        let (place, file) = (piece.file.folders(), Some(piece.file.path.clone()));
        match piece.single {
            Some(pose) => stills.push(NumberedPicture { place, name: piece.name, frame: pose.into(), file }),
            None => collected.clips.extend(sheet_clip(piece)?),
        }
    }
    collected.clips.extend(sequences(stills, Form::Pictures));
    Ok(())
}

/// Undoes doubtful cuts in pictures that are the same size as single frames beside them. Such a picture is one frame,
/// in which the fighter throws something or falls to bits.
fn keep_frames_whole(pieces: &mut [CutPicture<'_>]) {
    let mut votes = rustc_hash::FxHashMap::<_, i32>::default();
    for piece in pieces.iter() {
        *votes.entry(piece.size).or_default() += if piece.single.is_some() { 2 } else { -1 };
    }
    for piece in pieces.iter_mut().filter(|piece| votes[&piece.size] >= 0) {
        let is_doubtful = |cuts: &Cuts| cuts.layout == Layout::Loose || cuts.rows.iter().flatten().count() < 4;
        if let Some((_, analysis)) = piece.cuts.take_if(|(cuts, _)| is_doubtful(cuts)) {
            piece.single = Some(analysis.whole());
        }
    }
}

fn sheet_clip(piece: CutPicture<'_>) -> Result<Option<Clip>, Error> {
    let Some((Cuts { layout, rows, left_out }, _)) = piece.cuts else { return Ok(None) };
    let lengths: Vec<usize> = rows.iter().map(Vec::len).collect();
    let cuts: Vec<_> = rows.into_iter().flatten().collect();
    if cuts.len() > MAX_ITEMS {
        return Err(Error::in_file(&piece.file.path, LimitReached { what: "pictures", limit: MAX_ITEMS }));
    }
    let frames = cuts.iter().map(|cut| cut.pose.clone().into()).collect();
    let ((width, height), file) = (piece.size, piece.file.name());
    let sheet = Sheet { file, width, height, background: piece.key, layout, cuts, shapes_left_out: left_out };
    // A vertical strip is one row on its side.
    let rows = if lengths.iter().all(|&length| length == 1) { vec![lengths.len()] } else { lengths };
    let clip = Clip::new(piece.file.folders(), piece.name, Form::Pictures, frames);
    Ok(Some(Clip { rows, sheet: Some(Arc::new(sheet)), files: vec![piece.file.path.clone()], ..clip }))
}

fn describe_key(key: Key) -> Option<String> {
    match key {
        Key::None => None,
        Key::Colour(colour) => Some(format!("{colour} as the background")),
        Key::Index(index) => Some(format!("colour {index} as the background")),
    }
}

impl Sheet {
    /// How it was cut, as the end of a sentence.
    pub fn describe(&self) -> String {
        let how = match self.layout {
            Layout::Grid(cell) => format!("cut into cells of {cell}"),
            Layout::Ruled => "cut along the cells drawn on it".to_owned(),
            Layout::Loose => "cut by connected pixels".to_owned(),
        };
        let left_out =
            (self.shapes_left_out > 0).then(|| format!("{} letters and stray shapes left out", self.shapes_left_out));
        [Some(how), describe_key(self.background), left_out].into_iter().flatten().collect::<Vec<_>>().join(", with ")
    }
}
