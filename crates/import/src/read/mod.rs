//! Reading the files of a pack into clips: runs of poses that have a name and a place, and as yet no purpose.

pub(crate) mod aseprite;
mod atlas;
mod keyframes;
mod pictures;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use vscc_core::names::{is_hidden, natural_order};
use vscc_media::{Audio, Key, Kind, NotAColour};
use vscc_project::directory::holds_character;

use crate::characters::{self, Candidate};
use crate::names::{Name, Vocabulary};
use crate::{ArtFrame, CellSize, Cut, Doubt, Layout, Pose};

/// Larger sounds are music.
const LARGEST_SOUND: u64 = 4 << 20;
const LARGEST_TEXT: u64 = 64 << 20;

/// The user's corrections to how pictures are cut.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cutting {
    pub cell: Option<CellSize>,
    pub background: Option<Key>,
}

/// A colour, or `none`.
pub fn parse_background(text: &str) -> Result<Key, NotAColour> {
    if text.trim().eq_ignore_ascii_case("none") { Ok(Key::None) } else { text.parse().map(Key::Colour) }
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error("{}: {problem}", .file.display())]
    File { file: PathBuf, problem: String },
    /// There may still be files that can be imported as they are.
    #[error("{}: no pictures or sounds were found; choose pictures, Aseprite files, atlases or a folder of them", .0.display())]
    Nothing(PathBuf),
    #[error("there is no character \"{wanted}\" in this pack; choose one of: {}", .found.join(", "))]
    NoSuchCharacter { wanted: String, found: Vec<String> },
    #[error(transparent)]
    Different(#[from] vscc_core::sources::DifferentSource),
    #[error(transparent)]
    Limit(#[from] vscc_core::limits::LimitReached),
}

impl Error {
    fn in_file(file: &Path, problem: impl Display) -> Self {
        Self::File { file: file.to_owned(), problem: problem.to_string() }
    }

    fn unreadable(file: &Path, cause: &std::io::Error) -> Self {
        Self::in_file(file, format!("it cannot be read ({cause}); check its name and permissions"))
    }
}

/// The formats that art comes in. If an animation comes in several, the earliest here is preferred.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Form {
    Atlas,
    Pictures,
    Aseprite,
    Gif,
}

#[derive(Clone, Debug)]
pub(crate) struct Clip {
    /// The folders that it is in, and the file if that has many clips.
    pub place: Vec<String>,
    pub name: Name,
    pub form: Form,
    pub frames: Vec<ArtFrame>,
    /// How many frames are in each row, if it is a sheet.
    pub rows: Vec<usize>,
    /// The frame number in each file's name, if it is numbered pictures.
    pub numbers: Vec<u64>,
    pub sheet: Option<Arc<Sheet>>,
    pub files: Vec<PathBuf>,
    /// They are shown only if this clip's character is the one imported.
    pub doubts: Vec<Doubt>,
}

impl Clip {
    fn new(place: Vec<String>, name: Name, form: Form, frames: Vec<ArtFrame>) -> Self {
        let (rows, numbers, files, doubts) = Default::default();
        Self { place, name, form, frames, rows, numbers, sheet: None, files, doubts }
    }

    pub fn poses(&self) -> impl Iterator<Item = &Pose> {
        self.frames.iter().map(|frame| &frame.pose).filter(|pose| !pose.is_blank())
    }
}

/// One numbered picture, before it joins its sequence.
struct NumberedPicture {
    place: Vec<String>,
    name: Name,
    frame: ArtFrame,
    file: Option<PathBuf>,
}

/// Pictures whose names differ only in the frame number are one clip, in numeric order.
fn sequences(stills: Vec<NumberedPicture>, form: Form) -> Vec<Clip> {
    let mut grouped = BTreeMap::<_, (Vec<(u64, ArtFrame)>, Vec<PathBuf>)>::new();
    for pose_only in stills {
        let (name, number) = pose_only.name.without_frame_number();
        let (frames, files) = grouped.entry((pose_only.place, name.words)).or_default();
        frames.push((number.unwrap_or(0), pose_only.frame));
        files.extend(pose_only.file);
    }
    let clip = |((place, words), (mut frames, files)): (_, (Vec<(u64, ArtFrame)>, _))| {
        frames.sort_by_key(|(number, _)| *number);
        // The same frame saved in two formats.
        frames.dedup_by(|a, b| a.0 == b.0 && a.1.pose.fingerprint == b.1.pose.fingerprint);
        let (numbers, frames) = frames.into_iter().unzip();
        Clip { numbers, files, ..Clip::new(place, Name { words }, form, frames) }
    };
    grouped.into_iter().map(clip).collect()
}

/// A picture that was cut into several poses.
#[derive(Debug, PartialEq, Eq)]
pub struct Sheet {
    pub file: String,
    pub width: u16,
    pub height: u16,
    pub background: Key,
    pub layout: Layout,
    pub cuts: Vec<Cut>,
    /// The number of captions, logos and specks that are in no pose.
    pub shapes_left_out: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct SoundFile {
    pub path: PathBuf,
    pub file: String,
    pub bytes: Arc<[u8]>,
}

/// Everything usable in some files and folders.
#[derive(Clone, Debug)]
pub struct Pack {
    /// The most complete first. Empty if there are only sounds.
    pub characters: Vec<Candidate>,
    pub(crate) name: String,
    pub(crate) sounds: Vec<SoundFile>,
    /// What was guessed about the files, or passed over.
    pub(crate) notes: Vec<String>,
    pub(crate) doubts: Vec<Doubt>,
}

struct File {
    path: PathBuf,
    /// The user named it, and did not just name its folder.
    is_named: bool,
    contents: Contents,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Contents {
    Picture,
    Aseprite,
    Sound,
    Atlas,
    Keyframes,
    Archive,
    Other(&'static str),
}

/// What has been read so far.
#[derive(Default)]
struct Collected {
    clips: Vec<Clip>,
    notes: Vec<String>,
    doubts: Vec<Doubt>,
    /// Errors in files that were only found in a folder. They stop the import only if nothing else can be read.
    faults: Vec<Error>,
}

impl Collected {
    fn tolerate<T>(&mut self, file: &File, outcome: Result<T, Error>) -> Result<Option<T>, Error> {
        match outcome {
            Ok(value) => Ok(Some(value)),
            Err(fault) if file.is_named => Err(fault),
            Err(fault) => {
                self.faults.push(fault);
                Ok(None)
            }
        }
    }
}

fn read_bytes(path: &Path) -> Result<Vec<u8>, Error> {
    std::fs::read(path).map_err(|cause| Error::unreadable(path, &cause))
}

fn text_of(part: Option<&std::ffi::OsStr>) -> String {
    part.unwrap_or_default().to_string_lossy().into_owned()
}

impl File {
    fn at(path: PathBuf, is_named: bool) -> Result<Self, Error> {
        let mut start = Vec::new();
        let sniff = |opened: std::fs::File| {
            let length = opened.metadata()?.len();
            opened.take(Kind::SNIFF_BYTES as u64).read_to_end(&mut start).map(|_| length)
        };
        let length = std::fs::File::open(&path).and_then(sniff).map_err(|cause| Error::unreadable(&path, &cause))?;
        let text = if length <= LARGEST_TEXT { vscc_media::text(&start) } else { String::new() };
        let extension = text_of(path.extension()).to_lowercase();
        let contents = match Kind::of(&start).or(Kind::of_extension(&extension)) {
            _ if aseprite::is_aseprite(&start) || matches!(extension.as_str(), "ase" | "aseprite") => {
                Contents::Aseprite
            }
            Some(Kind::Picture) => Contents::Picture,
            Some(Kind::Sound) if length <= LARGEST_SOUND || is_named => Contents::Sound,
            Some(Kind::Sound) => Contents::Other("it is long enough to be music; import it as it is"),
            Some(Kind::Palette) => Contents::Other("it is a palette; import it as it is"),
            None if extension == "json" || (is_named && text.trim_start().starts_with('{')) => Contents::Atlas,
            None if keyframes::is_table(&text) => Contents::Keyframes,
            None if matches!(extension.as_str(), "zip" | "rar" | "7z") => Contents::Archive,
            None => Contents::Other("it is not a picture, sound, Aseprite file, atlas or keyframe table"),
        };
        Ok(Self { path, is_named, contents })
    }

    fn name(&self) -> String {
        text_of(self.path.file_name())
    }

    fn stem(&self) -> String {
        text_of(self.path.file_stem())
    }

    fn folders(&self) -> Vec<String> {
        let folders = self.path.parent().into_iter().flat_map(Path::iter).skip(1);
        folders.map(|folder| text_of(Some(folder))).collect()
    }

    /// The `Clip::place` for clips inside this file: its folders and then its own name.
    fn inside(&self) -> Vec<String> {
        [self.folders(), vec![self.stem()]].concat()
    }

    fn is_packaging(&self) -> bool {
        let name = Name::of(&self.stem());
        !self.is_named && name.has(Vocabulary::PACKAGING) && !name.has_action()
    }
}

/// Links to folders are not followed, as they can go round in a circle.
fn list(folder: &Path, found: &mut Vec<PathBuf>) -> Result<(), Error> {
    let entries = std::fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    for entry in entries.map_err(|cause| Error::unreadable(folder, &cause))? {
        let (name, path) = (text_of(Some(&entry.file_name())), entry.path());
        if is_hidden(&name) {
            continue;
        }
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            // The fighter that is being made may be inside its own pack.
            if !holds_character(&path) {
                list(&path, found)?;
            }
        } else if path.is_file() {
            found.push(path);
        }
    }
    Ok(())
}

/// The files in natural order, and how many folders deep the shallowest of `paths` is.
fn gather(paths: &[PathBuf], collected: &mut Collected) -> Result<(Vec<File>, usize), Error> {
    let (mut files, mut depth) = (Vec::new(), usize::MAX);
    for given in paths {
        let real = |path: &Path| path.canonicalize().map_err(|cause| Error::unreadable(given, &cause));
        let path = real(given)?;
        if path.is_dir() {
            let mut found = Vec::new();
            list(&path, &mut found)?;
            for file in found.into_par_iter().map(|path| File::at(path, false)).collect::<Vec<_>>() {
                file.map_or_else(|fault| collected.faults.push(fault), |file| files.push(file));
            }
            depth = depth.min(path.iter().count().saturating_sub(1));
        } else if path.is_file() {
            // A link keeps its own name, which may be the only one that says what it is.
            let folder = given.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
            let file = File::at(real(folder)?.join(given.file_name().unwrap_or_default()), true)?;
            depth = depth.min(file.folders().len());
            files.push(file);
        }
    }
    files.sort_by(|a, b| natural_order(&a.path.to_string_lossy(), &b.path.to_string_lossy()));
    files.dedup_by(|a, b| a.path == b.path);
    Ok((files, depth))
}

impl Pack {
    /// A named file that cannot be read is an error; one that was only found in a folder is a note.
    pub fn read(paths: &[PathBuf], cutting: Cutting) -> Result<Self, Error> {
        let mut collected = Collected::default();
        let (mut files, depth) = gather(paths, &mut collected)?;
        let name = files.first().map(|file| characters::label(&file.folders())).unwrap_or_default();
        atlas::read_all(&mut files, cutting, &mut collected)?;

        let is_art = |file: &&File| matches!(file.contents, Contents::Picture | Contents::Aseprite);
        let (packaging, mut art): (Vec<&File>, Vec<&File>) =
            files.iter().filter(is_art).partition(|file| file.is_packaging());
        if art.is_empty() && collected.clips.is_empty() {
            art = packaging;
        } else if !packaging.is_empty() {
            let names: Vec<String> = packaging.iter().map(|file| file.name()).collect();
            collected.notes.push(format!("Passed over, as they are not the fighter: {}.", names.join(", ")));
        }
        art.sort_by(|a, b| a.path.parent().cmp(&b.path.parent()));
        for folder in art.chunk_by(|a, b| a.path.parent() == b.path.parent()) {
            pictures::read_folder(folder, cutting, &mut collected)?;
        }

        let mut sounds = Vec::new();
        for file in &files {
            match file.contents {
                Contents::Keyframes => {
                    let outcome = keyframes::apply(file, &mut collected.clips);
                    collected.tolerate(file, outcome)?;
                }
                Contents::Sound => sounds.extend(collected.tolerate(file, read_sound(file))?),
                Contents::Other(reason) if file.is_named => {
                    collected.notes.push(format!("Passed over {}: {reason}.", file.name()))
                }
                Contents::Archive if file.is_named => {
                    return Err(Error::in_file(&file.path, "it is an archive; unpack it first"));
                }
                _ => {}
            }
        }
        collected.clips.retain(|clip| clip.poses().next().is_some());
        if collected.clips.is_empty() && (sounds.is_empty() || !collected.faults.is_empty()) {
            let nothing = Error::Nothing(paths.first().cloned().unwrap_or_default());
            return Err(collected.faults.into_iter().next().unwrap_or(nothing));
        }
        collected.notes.extend(collected.faults.iter().map(|fault| format!("Passed over {fault}.")));
        let Collected { clips, notes, doubts, .. } = collected;
        Ok(Self { characters: characters::candidates(clips, depth), name, sounds, notes, doubts })
    }
}

fn read_sound(file: &File) -> Result<SoundFile, Error> {
    let bytes = read_bytes(&file.path)?;
    Audio::decode(&bytes).map_err(|problem| Error::in_file(&file.path, problem))?;
    Ok(SoundFile { path: file.path.clone(), file: file.name(), bytes: bytes.into() })
}
