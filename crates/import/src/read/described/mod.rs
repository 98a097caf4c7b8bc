//! Files that say where the frames are and what they are called. Each format is parsed into a [`Description`].

mod game_maker;
mod gdx;
mod godot;
mod json;
mod openbor;
mod unity;
mod xml;

use std::collections::BTreeSet;
use std::path::PathBuf;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use vscc_core::Ticks;
use vscc_core::limits::{LimitReached, MAX_ITEMS};
use vscc_media::{Bitmap, Key, Kind, MAX_PIXELS, Pixels, guess_keys};

use super::files::{Contents, File, Pictures};
use super::{Clip, Collected, Cutting, Error, Form, NumberedPicture, listed, sequences};
use crate::cut::{Analysis, Hints, in_rows};
use crate::names::Name;
use crate::pose::{Marks, turned_anticlockwise};
use crate::{Area, ArtFrame, Doubt, Pose, Remedy, median};

const NO_FRAMES: &str = "it describes no frames; choose the file that does, or the folder that has the pictures";
/// An OpenBOR character with fewer animations than this is unfinished, so the other pictures beside it count.
const FEWEST_ANIMATIONS: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Json,
    Sparrow,
    Plist,
    Gdx,
    UnityMeta,
    UnityClip,
    Godot,
    GameMaker,
    OpenBor,
}

impl Format {
    /// From a file's extension and the start of its text.
    pub fn of(extension: &str, start: &str, is_named: bool) -> Option<Self> {
        Some(match extension {
            "json" => Self::Json,
            "atlas" | "pack" => Self::Gdx,
            "tres" | "tscn" => Self::Godot,
            "yy" if start.is_empty() || start.contains("GMSprite") || start.contains("bbox") => Self::GameMaker,
            "xml" if start.is_empty() => Self::Sparrow,
            "meta" if start.is_empty() || start.contains("TextureImporter") => Self::UnityMeta,
            "anim" if start.contains("AnimationClip") => Self::UnityClip,
            "plist" => Self::Plist,
            _ if start.contains("<TextureAtlas") => Self::Sparrow,
            _ if is_named && start.trim_start().starts_with('{') => Self::Json,
            "txt" if gdx::is_atlas(start) => Self::Gdx,
            "txt" if openbor::is_model(start) => Self::OpenBor,
            _ => return None,
        })
    }

    const fn name(self) -> &'static str {
        match self {
            Self::Json => "an Aseprite or TexturePacker atlas",
            Self::Sparrow => "a Sparrow atlas",
            Self::Plist => "a cocos atlas",
            Self::Gdx => "a libGDX atlas",
            Self::UnityMeta => "a list of Unity sprites",
            Self::UnityClip => "a Unity animation",
            Self::Godot => "Godot animations",
            Self::GameMaker => "a GameMaker sprite",
            Self::OpenBor => "an OpenBOR character",
        }
    }
}

/// One frame, as a description gives it.
#[derive(Clone, Default)]
struct Piece {
    name: String,
    /// As it is written. Empty for the description's namesake.
    picture: String,
    /// As it lies in the picture; `None` for all of it.
    region: Option<Area>,
    /// A cell of `region`: its column and the number of columns, and then its row and the number of rows.
    cell: Option<[(i32, i32); 2]>,
    /// Whether `region` counts upward from the bottom of the picture.
    is_from_below: bool,
    /// The anticlockwise quarter turns that put it upright.
    turns: u8,
    /// Where it was on its canvas before it was trimmed, and that canvas's size.
    trimmed: Option<((i32, i32), (i32, i32))>,
    /// In fractions of the canvas, from its top left.
    pivot: Option<(f32, f32)>,
    ticks: Option<Ticks>,
    marks: Marks,
}

#[derive(Default)]
struct Description {
    pieces: Vec<Piece>,
    /// Each one's name and pieces. If there are none, the names of the pieces group them.
    animations: Vec<(String, Vec<usize>)>,
    /// The names of animations that a fighter has no use for.
    unused: Vec<String>,
}

impl Description {
    fn of(pieces: Vec<Piece>) -> Self {
        Self { pieces, ..Self::default() }
    }

    /// Drops the frames whose pictures are missing, if those are few, and names them.
    fn drop_missing(&mut self, file: &File, pictures: &Pictures<'_>) -> Vec<String> {
        let named: BTreeSet<&str> = self.pieces.iter().map(|piece| piece.picture.as_str()).collect();
        let is_missing = |written: &&&str| named.len() > 2 && find_picture(file, written, pictures, false).is_err();
        let missing: Vec<String> = named.iter().filter(is_missing).map(|&written| written.to_owned()).collect();
        if missing.is_empty() || missing.len() * 2 > named.len() {
            return Vec::new();
        }
        let is_there = |piece: &Piece| missing.binary_search(&piece.picture).is_err();
        let Self { pieces, animations, unused } = std::mem::take(self);
        self.unused = unused;
        if animations.is_empty() {
            self.pieces.extend(pieces.iter().filter(|piece| is_there(piece)).cloned());
        }
        for (name, played) in animations {
            self.add(name, played.into_iter().map(|at| pieces[at].clone()).filter(is_there));
        }
        missing
    }

    fn add(&mut self, name: String, pieces: impl IntoIterator<Item = Piece>) {
        let first = self.pieces.len();
        self.pieces.extend(pieces);
        self.animations.push((name, (first..self.pieces.len()).collect()));
    }
}

/// What is wrong with a description, to go in brackets.
type Parsed<T = Description> = Result<T, String>;

/// A coordinate, kept small enough that sums of a few cannot overflow.
fn pixels(number: f64) -> i32 {
    number.round().clamp(-1e6, 1e6) as i32
}

/// The numbers in text such as `{{1,2},{3,4}}` or `Rect2(1, 2, 3, 4)`.
fn numbers<const COUNT: usize>(text: &str) -> Parsed<[i32; COUNT]> {
    let found: Vec<i32> =
        text.split(['{', '}', '(', ')', ',']).filter_map(|it| it.trim().parse().ok()).map(pixels).collect();
    found.try_into().map_err(|_| format!("\"{text}\" is not {COUNT} numbers"))
}

/// Reads the descriptions among `files`, and takes their pictures out of the list.
pub(super) fn read_all(files: &mut Vec<File>, cutting: Cutting, collected: &mut Collected) -> Result<(), Error> {
    let format_of = |file: &File| if let Contents::Description(format) = file.contents { Some(format) } else { None };
    let (pictures, mut sprites) = (Pictures::among(files), unity::Sprites::default());
    let mut descriptions: Vec<(&File, Format)> = files.iter().filter_map(|it| Some((it, format_of(it)?))).collect();
    descriptions.iter().filter(|(_, format)| *format == Format::UnityMeta).for_each(|(file, _)| sprites.learn(file));
    descriptions.sort_by_key(|(_, format)| *format == Format::UnityMeta);
    // Beside a character for players, OpenBOR's other models are its mounts, magic and copies.
    let is_player = |file: &File| file.text().is_ok_and(|text| openbor::is_player(&text));
    if descriptions.iter().any(|(file, format)| *format == Format::OpenBor && is_player(file)) {
        let is_other =
            |(file, format): &mut (&File, _)| *format == Format::OpenBor && !file.is_named && !is_player(file);
        let others: Vec<String> = descriptions.extract_if(.., is_other).map(|(file, _)| file.name()).collect();
        collected.pass_over("they are not for players", &others);
    }
    let mut decoded = Decoded::default();
    let (mut used, mut owned) = (FxHashSet::default(), FxHashSet::default());
    let (mut read, mut empty) = (Vec::<(Format, Vec<String>)>::new(), Vec::new());
    for (file, format) in descriptions {
        let is_animated = format == Format::UnityMeta && used.contains(&file.path.with_extension(""));
        let outcome = parse(file, format, &sprites, &pictures).and_then(|mut description| {
            // Slices that are only numbered add nothing to the animations that use them.
            description.pieces.retain(|piece| !is_animated || Name::of(&piece.name).has_action());
            let missing = description.drop_missing(file, &pictures);
            if !missing.is_empty() {
                let text = format!("{} names pictures that are missing: {}", file.name(), listed(&missing));
                collected.doubts.push(Doubt::new(text, Remedy::Files));
            }
            let (frames, sources) = decoded.frames(file, format, &description.pieces, &pictures, cutting)?;
            Ok((description, frames, sources))
        });
        if let (Err(Error::File { problem, .. }), false) = (&outcome, file.is_named) {
            collected.doubts.push(Doubt::new(format!("{} could not be used: {problem}", file.name()), Remedy::Files));
        }
        let Some((description, frames, sources)) = collected.tolerate(file, outcome)? else { continue };
        if frames.is_empty() && !is_animated {
            match file.is_named && format != Format::OpenBor {
                true => collected.faults.push(Error::in_file(&file.path, NO_FRAMES)),
                false => empty.push(file.name()),
            }
            continue;
        }
        match read.iter_mut().find(|(known, _)| *known == format) {
            Some((_, names)) => names.push(file.name()),
            None => read.push((format, vec![file.name()])),
        }
        if !description.unused.is_empty() {
            collected.notes.push(format!(
                "Of {}, a fighter has no use for {}.",
                file.name(),
                listed(&description.unused)
            ));
        }
        if format == Format::GameMaker
            || (format == Format::OpenBor && description.animations.len() >= FEWEST_ANIMATIONS)
        {
            owned.extend(sources.iter().filter_map(|picture| Some(picture.path.parent()?.to_owned())));
        }
        let on_disk: Vec<PathBuf> = sources.iter().chain([file]).map(File::source).collect();
        let clips = clips_of(file, format, description, frames).into_iter();
        collected.clips.extend(clips.map(|clip| Clip { files: on_disk.clone(), ..clip }));
        used.extend(sources.into_iter().map(|picture| picture.path));
    }
    collected.notes.extend(read.iter().map(|(format, names)| format!("Read as {}: {}.", format.name(), listed(names))));
    collected.pass_over("they describe no frames", &empty);
    // The other pictures there are an OpenBOR character's icons and palettes, or a GameMaker sprite's layers.
    let is_leftover = |file: &File| file.contents.is_art() && file.path.ancestors().any(|it| owned.contains(it));
    files.retain(|file| !used.contains(&file.path) && !is_leftover(file));
    Ok(())
}

fn parse(file: &File, format: Format, sprites: &unity::Sprites, pictures: &Pictures<'_>) -> Result<Description, Error> {
    let parsed = match format {
        Format::Json => json::parse(&file.text()?),
        Format::Sparrow => xml::sparrow(&file.text()?),
        Format::Plist => xml::plist(&file.bytes()?),
        Format::Gdx => gdx::parse(&file.text()?),
        Format::UnityMeta => sprites.slices(file),
        Format::UnityClip => sprites.clip(&file.text()?, file.stem()),
        Format::Godot => godot::parse(&file.text()?, &|path| pictures.find(file, path)?.text().ok()),
        Format::GameMaker => game_maker::parse(&file.text()?, file.stem()),
        Format::OpenBor => openbor::parse(&file.text()?),
    };
    let remedy = "export it again, or correct it";
    parsed.map_err(|cause| Error::in_file(&file.path, format!("this is not {} ({cause}); {remedy}", format.name())))
}

/// The pictures of the last description. The next often has the same ones.
#[derive(Default)]
struct Decoded(FxHashMap<PathBuf, Bitmap>);

impl Decoded {
    /// A frame for each piece, and the pictures that they came from.
    fn frames(
        &mut self,
        file: &File,
        format: Format,
        pieces: &[Piece],
        pictures: &Pictures<'_>,
        cutting: Cutting,
    ) -> Result<(Vec<ArtFrame>, Vec<File>), Error> {
        if pieces.len() > MAX_ITEMS {
            return Err(Error::in_file(&file.path, LimitReached { what: "pictures", limit: MAX_ITEMS }));
        }
        let (mut sources, mut places) = (Vec::new(), FxHashMap::default());
        for written in pieces.iter().map(|piece| piece.picture.as_str()) {
            if !places.contains_key(written) {
                places.insert(written, sources.len());
                sources.push(find_picture(file, written, pictures, places.len() == 1)?);
            }
        }
        let decode = |picture: &File| {
            let decoded = self.0.get(&picture.path).cloned().map(Ok);
            decoded.unwrap_or_else(|| Bitmap::decode(&picture.bytes()?).map_err(|it| Error::in_file(&picture.path, it)))
        };
        let bitmaps = sources.par_iter().map(decode).collect::<Result<Vec<_>, _>>()?;
        let guessed = guess_keys(&bitmaps.iter().map(Bitmap::border).collect::<Vec<_>>());
        let key_of = |at: usize| match cutting.background {
            None if format == Format::OpenBor && has_index_zero_at_its_edge(&bitmaps[at]) => Key::Index(0),
            stated => stated.unwrap_or(guessed[at]),
        };
        let region_of = |piece: &Piece| piece.region_in(&bitmaps[places[piece.picture.as_str()]]);
        if pieces.iter().map(|piece| region_of(piece).size() as usize).sum::<usize>() > MAX_PIXELS {
            return Err(Error::in_file(&file.path, vscc_media::Error::AnimationTooLarge));
        }
        let cut = |piece: &Piece| {
            let at = places[piece.picture.as_str()];
            piece.cut(&bitmaps[at], key_of(at)).map_err(|problem| Error::in_file(&file.path, problem))
        };
        let mut frames = pieces.par_iter().map(cut).collect::<Result<Vec<_>, _>>()?;
        use_pivots(pieces, &mut frames);
        self.0 = sources.iter().map(|picture| picture.path.clone()).zip(bitmaps).collect();
        Ok((frames, sources))
    }
}

/// It may be written without its extension, and the first may have been renamed along with its description.
fn find_picture(file: &File, written: &str, pictures: &Pictures<'_>, is_first: bool) -> Result<File, Error> {
    let stems = [Some(written.to_owned()), is_first.then(|| file.stem())].into_iter().flatten();
    let extended =
        stems.flat_map(|stem| Kind::Picture.extensions().iter().map(move |ending| format!("{stem}.{ending}")));
    let mut names = std::iter::once(written.to_owned()).chain(extended);
    names.find_map(|name| pictures.find(file, &name)).ok_or_else(|| {
        let wanted = written.rsplit(['/', '\\']).next().unwrap_or_default();
        Error::in_file(&file.path, format!("its picture \"{wanted}\" is missing; put it in the same folder"))
    })
}

/// OpenBOR never draws a palette's first colour, but a picture from another program may have the figure in it.
fn has_index_zero_at_its_edge(bitmap: &Bitmap) -> bool {
    let Pixels::Indexed { indices, .. } = &bitmap.pixels else { return false };
    indices.chunks(bitmap.width.max(1).into()).any(|row| row.starts_with(&[0]) || row.ends_with(&[0]))
}

impl Piece {
    fn region_in(&self, picture: &Bitmap) -> Area {
        let height = i32::from(picture.height);
        let whole = match self.region {
            Some(area) if self.is_from_below => Area { top: height - area.bottom, bottom: height - area.top, ..area },
            Some(area) => area,
            None => Area::sized(0, 0, picture.width.into(), height),
        };
        let Some([(column, columns), (row, rows)]) = self.cell else { return whole };
        let (width, height) = (whole.width() / columns, whole.height() / rows);
        Area::sized(whole.left + column * width, whole.top + row * height, width, height)
    }

    fn cut(&self, picture: &Bitmap, key: Key) -> Result<ArtFrame, String> {
        let region = self.region_in(picture);
        let inside = region.overlap(Area::sized(0, 0, picture.width.into(), picture.height.into()));
        // A rectangle drawn by hand may stray a little over the edge.
        if inside.size() * 4 < region.size() * 3 {
            return Err(format!("frame \"{}\" lies outside its picture; export the two again together", self.name));
        }
        let [left, top, width, height] =
            [inside.left, inside.top, inside.width(), inside.height()].map(|it| it.clamp(0, u16::MAX.into()) as u16);
        let part =
            (0..self.turns).fold(picture.cropped(left, top, width, height), |part, _| turned_anticlockwise(&part));
        let (place, canvas) = self.trimmed.unwrap_or(((0, 0), (part.width.into(), part.height.into())));
        Bitmap::checked_size(canvas.0.max(0) as u32, canvas.1.max(0) as u32).map_err(|problem| problem.to_string())?;
        let pose = Pose::on_canvas(&part, key, place, canvas, true);
        Ok(ArtFrame { marks: self.marks.clone(), ..ArtFrame::new(pose, self.ticks) })
    }
}

/// Pivots become origins if they are at the feet. One that is the same on frames of every size is only a default.
fn use_pivots(pieces: &[Piece], frames: &mut [ArtFrame]) {
    let origin = |(piece, frame): (&Piece, &ArtFrame)| {
        let ((x, y), (width, height)) = (piece.pivot?, frame.pose.canvas());
        Some((pixels(f64::from(x) * f64::from(width)), pixels(f64::from(y) * f64::from(height))))
    };
    let Some(origins) = pieces.iter().zip(&*frames).map(origin).collect::<Option<Vec<_>>>() else { return };
    let is_default = pieces.windows(2).all(|pair| pair[0].pivot == pair[1].pivot)
        && frames.windows(2).any(|pair| pair[0].pose.canvas() != pair[1].pose.canvas());
    let is_astray = |(frame, (_, y)): (&ArtFrame, &(i32, i32))| {
        (frame.pose.figure().bottom - y).abs() > frame.pose.height() / 16 + 1
    };
    if !is_default && median(&mut frames.iter().zip(&origins).map(is_astray).collect::<Vec<_>>()) == Some(false) {
        frames.iter_mut().zip(origins).for_each(|(frame, origin)| frame.marks.origin = Some(origin));
    }
}

fn clips_of(file: &File, format: Format, description: Description, frames: Vec<ArtFrame>) -> Vec<Clip> {
    // Unity has a file for each animation, GameMaker a folder, and the others one file for each character.
    let mut place =
        if matches!(format, Format::UnityClip | Format::GameMaker) { file.folders() } else { file.inside() };
    place.pop_if(|_| format == Format::GameMaker);
    if !description.animations.is_empty() {
        let clip = |(name, pieces): &(String, Vec<usize>)| {
            let frames = pieces.iter().filter_map(|&at| frames.get(at).cloned()).collect();
            Clip::new(place.clone(), Name::of(name), Form::Described, frames)
        };
        return description.animations.iter().map(clip).collect();
    }
    let numbered = |(piece, frame): (&Piece, &ArtFrame)| {
        let mut place = place.clone();
        place.extend(piece.name.split(['/', '\\']).map(str::to_owned));
        let name = Name::of(without_extension(&place.pop().unwrap_or_default()));
        NumberedPicture { place, name, frame: frame.clone(), file: None }
    };
    let mut clips = sequences(description.pieces.iter().zip(&frames).map(numbered).collect(), Form::Described);
    clips.iter_mut().for_each(cut_strip);
    // Frames that are only numbered are a strip or a sheet, named after their file.
    if let [clip] = &mut clips[..] {
        let own = Name::of(without_extension(&file.stem()));
        if own.has_action() || !clip.name.has_action() {
            clip.name = own;
        }
        if clip.place == place {
            (clip.place, clip.form) = (file.folders(), Form::Pictures);
        }
        // Unlike a packer, Unity leaves the frames where the artist put them.
        if format == Format::UnityMeta && !clip.name.has_action() {
            let upright = |area: Area| Area { top: -area.bottom, bottom: -area.top, ..area };
            let placed = description.pieces.iter().map(|piece| upright(piece.region.unwrap_or_default())).zip(frames);
            let rows = in_rows(placed.collect(), |(area, _)| *area);
            clip.rows = rows.iter().map(Vec::len).collect();
            (clip.frames, clip.numbers) = (rows.into_iter().flatten().map(|(_, frame)| frame).collect(), Vec::new());
        }
    }
    clips
}

/// A packer takes a whole strip for one frame.
fn cut_strip(clip: &mut Clip) {
    let [ArtFrame { pose, .. }] = &clip.frames[..] else { return };
    let is_strip = pose.figure().width() > pose.height() * 3 / 2 && pose.pieces() > 1;
    let cuts = is_strip.then(|| Analysis::of(pose.sprite.to_bitmap(), Key::None, true).cut(Hints::default())).flatten();
    if let Some(cuts) = cuts {
        clip.frames = cuts.rows.into_iter().flatten().map(|cut| cut.pose.into()).collect();
        clip.numbers.clear();
    }
}

fn without_extension(name: &str) -> &str {
    let is_extension = |ending: &str| Kind::of_extension(ending).is_some() || ending.starts_with("ase");
    name.rsplit_once('.').filter(|(_, ending)| is_extension(ending)).map_or(name, |(stem, _)| stem)
}
