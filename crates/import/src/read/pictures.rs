//! The pictures of one folder, read together so that they can agree on their background and their cells.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use vscc_core::Ticks;
use vscc_core::limits::{LimitReached, MAX_ITEMS};
use vscc_media::{Bitmap, Border, Key, PictureFormat, decode_animation, guess_keys, is_animated};

use super::files::{Contents, File};
use super::{Clip, Collected, Cutting, Error, Form, NumberedPicture, Sheet, aseprite, piskel, sequences};
use crate::cut::{Analysis, Cuts, Hints, without_noisy_background};
use crate::names::Name;
use crate::{ArtFrame, CellSize, Doubt, Layout, Pose, Remedy, commonest, median};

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

fn open(file: &File, cutting: Cutting) -> Result<(Stage, Border), Error> {
    let bytes = file.bytes()?;
    let fault = |problem| Error::in_file(&file.path, problem);
    let finished = |clips| Ok((Stage::Clips(clips), Border::default()));
    let bitmap = match PictureFormat::of(&bytes) {
        None if file.contents != Contents::Picture => {
            let decode = if file.contents == Contents::Piskel { piskel::decode } else { aseprite::decode };
            let mut drawing = decode(&bytes).map_err(fault)?;
            if drawing.frames.len() > 1 || !drawing.tags.is_empty() {
                let poses = poses_of(&drawing.frames, cutting).into_iter().zip(drawing.durations);
                let frames = poses.map(|(pose, ticks)| ArtFrame::new(pose, ticks)).collect();
                return finished(aseprite::tagged(file, frames, &drawing.tags));
            }
            drawing.frames.pop().unwrap_or_else(|| Bitmap::clear(1, 1))
        }
        _ if is_animated(&bytes) => {
            let frames = decode_animation(&bytes).map_err(fault)?.into_iter();
            let (bitmaps, delays): (Vec<_>, Vec<_>) = frames.map(|frame| (frame.bitmap, frame.delay)).unzip();
            let ticks =
                delays.iter().map(|delay| (!delay.is_zero()).then(|| Ticks::from_millis(delay.as_millis() as u32)));
            let frames =
                poses_of(&bitmaps, cutting).into_iter().zip(ticks).map(|(pose, ticks)| ArtFrame::new(pose, ticks));
            return finished(vec![Clip::new(file.place(), Name::of(&file.stem()), Form::Animated, frames.collect())]);
        }
        format => {
            let is_lossy = format == Some(PictureFormat::Jpeg);
            without_noisy_background(Bitmap::decode(&bytes).map_err(fault)?, is_lossy, cutting.background)
        }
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
                collected.clips.extend(clips.into_iter().map(|clip| Clip { files: vec![file.source()], ..clip }));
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
        let (place, file) = (piece.file.place(), Some(piece.file.source()));
        match piece.single {
            Some(pose) => stills.push(NumberedPicture { place, name: piece.name, frame: pose.into(), file }),
            None => collected.clips.extend(sheet_clip(piece)?),
        }
    }
    collected.clips.extend(sequences(stills, Form::Pictures));
    Ok(())
}

/// Undoes the cuts in a numbered picture about the size of the single frames that it is numbered with, and doubtful cuts
/// in any other among single frames. It is one frame, in which the fighter throws something or falls to bits.
fn keep_frames_whole(pieces: &mut [CutPicture<'_>]) {
    let (mut votes, mut runs) = (FxHashMap::<_, i32>::default(), FxHashMap::<_, (i32, usize)>::default());
    let area = |piece: &CutPicture<'_>| usize::from(piece.size.0) * usize::from(piece.size.1);
    let run_of =
        |piece: &CutPicture<'_>| Some(piece.name.without_frame_number()).filter(|(_, number)| number.is_some());
    for piece in pieces.iter() {
        *votes.entry(piece.size).or_default() += if piece.single.is_some() { 2 } else { -1 };
        if let Some((name, _)) = run_of(piece) {
            let (lead, largest) = runs.entry(name).or_default();
            *lead += if piece.single.is_some() { 1 } else { -1 };
            *largest = piece.single.as_ref().map_or(0, |_| area(piece)).max(*largest);
        }
    }
    for piece in pieces.iter_mut() {
        let run = run_of(piece).and_then(|(name, _)| runs.get(&name)).filter(|(lead, _)| *lead > 0);
        let is_among_frames = votes[&piece.size] >= 0;
        let is_frame = run.is_some_and(|&(_, largest)| is_among_frames || area(piece) <= largest * 2);
        let is_doubtful = |cuts: &Cuts| cuts.layout == Layout::Loose || cuts.rows.iter().flatten().count() < 4;
        let is_plausible =
            is_among_frames || run.is_some_and(|&(lead, largest)| lead > 2 && area(piece) <= largest * 6);
        if let Some((_, analysis)) = piece.cuts.take_if(|(cuts, _)| is_frame || (is_plausible && is_doubtful(cuts))) {
            piece.single = Some(analysis.whole());
        }
    }
}

/// Poses that touch come out as one, which is several times as wide as the others and as heavy.
fn doubt_about(sheet: &Sheet) -> Option<Doubt> {
    let typical =
        |measure: fn(&Pose) -> i64| median(&mut sheet.cuts.iter().map(|it| measure(&it.pose)).collect::<Vec<_>>());
    let (width, mass) = (typical(|pose| pose.figure().width().into())?, typical(|pose| pose.mass.into())?);
    let is_several = |pose: &Pose| i64::from(pose.figure().width()) > width * 3 && i64::from(pose.mass) > mass * 3;
    let joined = sheet.cuts.iter().filter(|cut| is_several(&cut.pose)).count();
    let text = format!("{}: some of its poses may have been cut out together", sheet.file);
    (sheet.layout == Layout::Loose && joined * 12 > sheet.cuts.len()).then(|| Doubt::new(text, Remedy::Cell))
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
    let clip = Clip::new(piece.file.place(), piece.name, Form::Pictures, frames);
    let doubts = Vec::from_iter(doubt_about(&sheet));
    Ok(Some(Clip { rows, doubts, sheet: Some(Arc::new(sheet)), files: vec![piece.file.source()], ..clip }))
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
