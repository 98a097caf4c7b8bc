//! Reading the files of a pack into clips: runs of poses that have a name and a place, and as yet no purpose.

pub(crate) mod aseprite;
mod described;
mod files;
mod keyframes;
mod pictures;
mod piskel;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;
use vscc_media::{Audio, Key, NotAColour};

use crate::characters::{self, Candidate};
use crate::names::Name;
use crate::{ArtFrame, CellSize, Cut, Doubt, Layout, Pose, Remedy};
use files::{Contents, File};

/// The usual extensions of what a pack may have besides pictures and sounds.
pub const EXTENSIONS: [&str; 14] =
    ["zip", "ase", "aseprite", "piskel", "json", "xml", "atlas", "plist", "meta", "anim", "tres", "tscn", "yy", "txt"];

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
    #[error("{name} looks like another character than {fighter}")]
    AnotherCharacter { name: String, fighter: String },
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
    Described,
    Pictures,
    /// Aseprite and Piskel.
    Drawing,
    /// GIF, PNG and WebP.
    Animated,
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

    /// The frames of each row. Empty unless it is a sheet.
    pub fn in_rows(&self) -> Vec<Vec<ArtFrame>> {
        let mut frames = self.frames.iter().cloned();
        self.rows.iter().map(|&length| frames.by_ref().take(length).collect()).collect()
    }

    /// Part of the same sheet.
    pub fn with_rows(&self, rows: Vec<Vec<ArtFrame>>) -> Self {
        Self { rows: rows.iter().map(Vec::len).collect(), frames: rows.concat(), ..self.clone() }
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

/// `walk_a` and `walk_b` are frames 0 and 1.
fn number_lettered_frames(stills: &mut [NumberedPicture]) {
    let lettered = |still: &NumberedPicture| match still.name.words.split_last()? {
        (last, start @ [_, ..]) if last.len() == 1 => Some((start.to_vec(), last.as_bytes()[0].checked_sub(b'a')?)),
        _ => None,
    };
    let all: FxHashSet<_> = stills.iter().filter_map(lettered).collect();
    for still in stills {
        let Some((start, letter)) = lettered(still) else { continue };
        if (0..=letter.max(1)).all(|earlier| all.contains(&(start.clone(), earlier))) {
            still.name.words = [start, vec![letter.to_string()]].concat();
        }
    }
}

/// Pictures whose names differ only in the frame number are one clip, in numeric order.
fn sequences(mut stills: Vec<NumberedPicture>, form: Form) -> Vec<Clip> {
    number_lettered_frames(&mut stills);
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
    fn pass_over(&mut self, reason: &str, names: &[String]) {
        self.notes.extend(passed_over(reason, names));
    }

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

pub(crate) fn passed_over(reason: &str, names: &[String]) -> Option<String> {
    (!names.is_empty()).then(|| format!("Passed over, as {reason}: {}.", listed(names)))
}

/// The first few names, for a note.
fn listed(names: &[String]) -> String {
    const SHOWN: usize = 8;
    let more = (names.len() > SHOWN).then(|| format!(" and {} more", names.len() - SHOWN));
    names[..names.len().min(SHOWN)].join(", ") + &more.unwrap_or_default()
}

impl Pack {
    /// A named file that cannot be read is an error; one that was only found in a folder is a note.
    pub fn read(paths: &[PathBuf], cutting: Cutting) -> Result<Self, Error> {
        let mut collected = Collected::default();
        let (mut files, depth) = files::gather(paths, &mut collected)?;
        let name = files.first().map(|file| characters::label(&file.folders())).unwrap_or_default();
        described::read_all(&mut files, cutting, &mut collected)?;

        let (packaging, mut art): (Vec<&File>, Vec<&File>) =
            files.iter().filter(|file| file.contents.is_art()).partition(|file| file.is_packaging());
        if art.is_empty() && collected.clips.is_empty() {
            art = packaging;
        } else {
            collected.pass_over("they are not the fighter", &Vec::from_iter(packaging.iter().map(|file| file.name())));
        }
        art.sort_by(|a, b| a.path.parent().cmp(&b.path.parent()));
        for folder in art.chunk_by(|a, b| a.path.parent() == b.path.parent()) {
            pictures::read_folder(folder, cutting, &mut collected)?;
        }

        if let Some(cell) = cutting.cell.filter(|_| collected.clips.iter().all(|clip| clip.sheet.is_none())) {
            let text = format!("no picture was cut into cells of {cell}, as all are smaller or already have frames");
            collected.doubts.push(Doubt::new(text, Remedy::Cell));
        }

        let (mut sounds, mut closed) = (Vec::new(), Vec::new());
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
                Contents::Closed(reason) if file.is_named => return Err(Error::in_file(&file.path, reason)),
                Contents::Closed(reason) => closed.push((file, reason)),
                Contents::Zip => closed.push((file, "it lies among unpacked art; import it by itself")),
                _ => {}
            }
        }
        let blank = collected.clips.iter().find_map(|clip| clip.files.first().cloned());
        collected.clips.retain(|clip| clip.poses().next().is_some());
        if collected.clips.is_empty() && (sounds.is_empty() || !collected.faults.is_empty()) {
            let blank = blank.map(|file| Error::in_file(&file, "it is empty: every pixel is clear; draw on it first"));
            let closed = closed.first().map(|(file, reason)| Error::in_file(&file.path, reason));
            let nothing = Error::Nothing(paths.first().cloned().unwrap_or_default());
            return Err(collected.faults.into_iter().next().or(blank).or(closed).unwrap_or(nothing));
        }
        collected.pass_over("they cannot be opened here", &Vec::from_iter(closed.iter().map(|(file, _)| file.name())));
        collected.notes.extend(collected.faults.iter().map(|fault| format!("Passed over {fault}.")));
        let Collected { clips, notes, doubts, .. } = collected;
        Ok(Self { characters: characters::candidates(clips, depth), name, sounds, notes, doubts })
    }
}

fn read_sound(file: &File) -> Result<SoundFile, Error> {
    let bytes = file.bytes()?;
    Audio::decode(&bytes).map_err(|problem| Error::in_file(&file.path, problem))?;
    Ok(SoundFile { path: file.source(), file: file.name(), bytes: bytes.as_ref().into() })
}
