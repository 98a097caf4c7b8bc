//! Making a stage's layers, a title picture and music of the user's files.

use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use vscc_core::names::{self, FreeNames};
use vscc_core::{Contents, Picture, Point, Problem, Refusal, Sound, Ticks, read};
use vscc_game::{Depth, Layer, Music, Stage};
use vscc_media::{AnimationFrame, Bitmap, Border, Key, Kind, Rgba, decode_animation, guess_keys, is_clear};

use crate::{Folder, Stored, disk, one_file};

/// A long pause in an animation is its picture so many times over, at most.
const MOST_REPEATS: u16 = 120;
/// Numbered pictures are an animation if they share this many percent of their colours, and otherwise layers.
const LEAST_LIKENESS: usize = 60;

/// Gives new files their names in a folder.
pub struct Namer {
    names: FreeNames,
    /// The folder, and the names that its work uses already.
    home: Option<(PathBuf, FreeNames)>,
}

impl Namer {
    pub fn new<T: Stored>(folder: Option<&Folder<T>>, work: &T) -> Self {
        let names = folder.map_or_else(|| work.free_names(), |folder| folder.free_names(work));
        Self { names, home: folder.map(|folder| (folder.path().to_owned(), work.free_names())) }
    }

    /// A file that lies unused in the folder keeps its name. Every name gets an extension that is no text file's.
    fn name_for(&mut self, path: &Path, extension: &str) -> String {
        let name = file_name(path);
        let holder = std::path::absolute(path).ok().and_then(|path| disk::real_path(path.parent()?).ok());
        match &mut self.home {
            _ if !name.contains('.') || crate::Kind::of_text_file(&name).is_some() => {
                self.names.take(&format!("{name}.{extension}"))
            }
            Some((home, used)) if holder.as_ref() == Some(home) && names::portable(&name) == name => {
                if used.reserve(&name) { name } else { self.names.take(&name) }
            }
            _ => self.names.take(&name),
        }
    }
}

/// One picture file, which may be an animation.
struct Source {
    path: PathBuf,
    /// Each with how long it is shown.
    frames: Vec<(Contents, Border, Ticks)>,
    size: (u16, u16),
    colours: Vec<usize>,
}

/// Adds pictures in front of those that the stage has, and says how many layers they make. A sound becomes its music.
/// A folder stands for the files in it. The first pictures of a stage also set its floor and walls.
pub fn add(stage: &mut Stage, paths: &[PathBuf], namer: &mut Namer) -> Result<usize, Refusal> {
    let (sounds, pictures): (Vec<_>, Vec<_>) = expanded(paths)?.into_iter().partition(|path| is_sound(path));
    let music = sounds.first().map(|path| music(path, namer)).transpose()?;
    let mut layers = read_layers(&pictures, namer)?;
    let (count, is_first) = (layers.len(), stage.layers.is_empty());
    if is_first && count > 0 {
        layers[0].pictures.iter_mut().for_each(|picture| picture.key = Key::None);
        let Stage { floor, left_wall, right_wall, fighter_height, .. } = Stage::of("", layers.clone());
        *stage = Stage { floor, left_wall, right_wall, fighter_height, ..stage.clone() };
    }
    let frame = if is_first { Stage::of("", layers.clone()) } else { stage.clone() }.bounds();
    for mut layer in layers {
        // Scenery stands on the bottom edge, and a prop on the floor.
        if let Some(own) = layer.bounds() {
            let is_prop = own.width() < frame.width() / 2 && own.height() < frame.height() * 3 / 4;
            let bottom = if is_prop { stage.floor.into() } else { frame.bottom };
            layer.at = Point::clamped(frame.left + (frame.width() - own.width()) / 2, bottom - own.height());
        }
        stage.layers.push(layer);
    }
    stage.music = music.unwrap_or_else(|| stage.music.clone());
    Ok(count)
}

/// For a stage that is made of these files.
pub fn name_after(paths: &[PathBuf]) -> String {
    paths.first().map(|path| names::split(&file_name(path)).0.to_owned()).unwrap_or_default()
}

/// The pictures as one layer, whatever they look like.
pub fn one_layer(paths: &[PathBuf], namer: &mut Namer) -> Result<Layer, Refusal> {
    Ok(layer_of(&sources(&expanded(paths)?)?, namer))
}

/// A picture that is shown whole. Of an animation, the first frame.
pub fn picture(path: &Path, namer: &mut Namer) -> Result<Picture, Problem> {
    let contents = Contents::from_bytes(bytes_of(path)?);
    contents.sprite(Key::None).map_err(|error| Problem::of(path.display(), error))?;
    Ok(Picture::new(namer.name_for(path, "png"), contents, Point::default()))
}

pub fn music(path: &Path, namer: &mut Namer) -> Result<Music, Problem> {
    let contents = Contents::from_bytes(bytes_of(path)?);
    one_file::check_music(&contents).map_err(|error| Problem::of(path.display(), error))?;
    Ok(Music::File(Sound::new(namer.name_for(path, "wav"), contents)))
}

/// By its contents, or failing that its extension.
pub fn kind_of(path: &Path) -> Option<Kind> {
    let mut start = Vec::new();
    let file = fs::File::open(path).ok().filter(|_| path.is_file())?;
    std::io::Read::read_to_end(&mut std::io::Read::take(file, Kind::SNIFF_BYTES as u64), &mut start).ok()?;
    Kind::of(&start).or(Kind::of_extension(names::split(&file_name(path)).1))
}

fn is_sound(path: &Path) -> bool {
    kind_of(path) == Some(Kind::Sound)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn bytes_of(path: &Path) -> Result<Vec<u8>, Problem> {
    fs::metadata(path).map_err(|error| Problem::reading(path, &error))?;
    read::whole(path).map_err(|error| Problem::of(path.display(), error))
}

fn expanded(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Problem> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let entries = fs::read_dir(path).map_err(|error| Problem::reading(path, &error))?.flatten();
        let is_wanted = |file: &PathBuf| !names::is_hidden(&file_name(file)) && kind_of(file) == Some(Kind::Picture);
        let mut inside: Vec<PathBuf> = entries.map(|entry| entry.path()).filter(is_wanted).collect();
        if inside.is_empty() {
            return Err(Problem::new(path.display(), "the folder has no pictures", "give the folder that they are in"));
        }
        inside.sort_by(|a, b| names::natural_order(&file_name(a), &file_name(b)));
        files.append(&mut inside);
    }
    Ok(files)
}

fn sources(files: &[PathBuf]) -> Result<Vec<Source>, Refusal> {
    let read: Vec<_> = files.par_iter().map(|path| Source::read(path)).collect();
    let problems: Vec<Problem> = read.iter().filter_map(|source| source.as_ref().err().cloned()).collect();
    if problems.is_empty() { Ok(read.into_iter().flatten().collect()) } else { Err(Refusal::Problems(problems)) }
}

fn read_layers(files: &[PathBuf], namer: &mut Namer) -> Result<Vec<Layer>, Refusal> {
    let mut layers = Vec::new();
    for series in sources(files)?.chunk_by_mut(|one, next| one.series().is_some() && one.series() == next.series()) {
        // Frames go by their numbers, though a shell puts 10 before 2. Layers go as they were given.
        let alike = series.windows(2).filter(|pair| pair[0].likeness(&pair[1]) >= LEAST_LIKENESS).count();
        let is_animation = 2 * alike >= series.len();
        if is_animation {
            series.sort_by(|a, b| names::natural_order(&file_name(&a.path), &file_name(&b.path)));
        }
        layers.extend(series.chunks(if is_animation { series.len() } else { 1 }).map(|files| layer_of(files, namer)));
    }
    Ok(layers)
}

fn layer_of(sources: &[Source], namer: &mut Namer) -> Layer {
    let frames =
        || sources.iter().flat_map(|source| source.frames.iter().enumerate().map(move |frame| (source, frame)));
    let keys = guess_keys(&Vec::from_iter(frames().map(|(_, (_, (_, border, _)))| border.clone())));
    let ticks = frames().map(|(_, (_, (.., ticks)))| *ticks).min().unwrap_or(Layer::USUAL_TICKS);
    let mut pictures = Vec::new();
    for ((source, (number, (contents, _, shown))), key) in frames().zip(keys) {
        let file = match source.frames.len() {
            1 => namer.name_for(&source.path, "png"),
            _ => namer.names.take(&format!("{}-{}.png", names::split(&file_name(&source.path)).0, number + 1)),
        };
        let picture = Picture { key, ..Picture::new(file, contents.clone(), Point::default()) };
        let repeats = (shown.0.saturating_add(ticks.0 / 2) / ticks.0).min(MOST_REPEATS);
        pictures.extend(std::iter::repeat_n(picture, repeats.into()));
    }
    Layer { pictures, ticks, at: Point::default(), depth: Depth::Behind }
}

impl Source {
    fn read(path: &Path) -> Result<Self, Problem> {
        let bytes = bytes_of(path)?;
        let decoded = decode_animation(&bytes).map_err(|error| Problem::of(path.display(), error))?;
        let frame = |AnimationFrame { bitmap, delay }: &AnimationFrame| {
            (Contents::from_bytes(bitmap.to_png()), bitmap.border(), Ticks::from_millis(delay.as_millis() as u32))
        };
        let frames = match &decoded[..] {
            [still] => vec![(Contents::from_bytes(bytes), still.bitmap.border(), Layer::USUAL_TICKS)],
            several => several.par_iter().map(frame).collect(),
        };
        let first = decoded.first().map(|frame| &frame.bitmap);
        let size = first.map_or((0, 0), |first| (first.width, first.height));
        Ok(Self { path: path.into(), frames, size, colours: first.map(histogram).unwrap_or_default() })
    }

    /// What the frames of one animation share, if its name has a number.
    fn series(&self) -> Option<(Option<&Path>, String, (u16, u16))> {
        let name = file_name(&self.path).to_lowercase();
        let unnumbered = name.replace(|symbol: char| symbol.is_ascii_digit(), "");
        (self.frames.len() == 1 && unnumbered != name).then(|| (self.path.parent(), unnumbered, self.size))
    }

    /// In percent.
    fn likeness(&self, other: &Self) -> usize {
        let shared: usize = self.colours.iter().zip(&other.colours).map(|(one, other)| one.min(other)).sum();
        let [own, theirs] = [self, other].map(|source| source.colours.iter().sum::<usize>());
        (shared as u64 * 100).checked_div(own.max(theirs) as u64).map_or(100, |percent| percent as usize)
    }
}

/// How many pixels of the figure have each colour, to four bits a channel.
fn histogram(bitmap: &Bitmap) -> Vec<usize> {
    let sprite = bitmap.sprite(bitmap.guess_key());
    let bin = |pixel: Rgba| pixel[..3].iter().fold(0, |bin, channel| bin << 4 | usize::from(channel >> 4));
    let mut counts = vec![0; 1 << 12];
    sprite.rgba(&sprite.colours).filter(|&pixel| !is_clear(pixel)).for_each(|pixel| counts[bin(pixel)] += 1);
    counts
}
