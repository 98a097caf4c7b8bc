//! The files of a pack, in folders or in zips, and what each holds.

use std::borrow::Cow;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use vscc_core::names::{is_hidden, natural_order};
use vscc_media::{Kind, is_zip, unzip};
use vscc_project::directory::holds_character;

use super::described::Format;
use super::{Collected, Error, aseprite, keyframes};
use crate::names::{Name, Vocabulary};

/// Larger sounds are music.
const LARGEST_SOUND: u64 = 4 << 20;
const LARGEST_TEXT: u64 = 64 << 20;
/// Enough to get past the comments at the top of a text file.
const SNIFF_BYTES: usize = 4 * Kind::SNIFF_BYTES;
/// A zip that lies among more pictures than this is taken to be their download, or something else.
const MOST_PICTURES_BESIDE_A_ZIP: usize = 3;

#[derive(Clone)]
pub(super) struct File {
    /// In a zip, as if that had been unpacked to a folder of its own name.
    pub path: PathBuf,
    /// The user named it, and did not just name its folder.
    pub is_named: bool,
    pub contents: Contents,
    /// The zip that it is in, and its bytes.
    packed: Option<(PathBuf, Arc<[u8]>)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Contents {
    Picture,
    Aseprite,
    Piskel,
    Sound,
    Description(Format),
    Keyframes,
    Zip,
    /// Art in a form that cannot be read, and what to do about it.
    Closed(&'static str),
    Other(&'static str),
}

impl Contents {
    fn of(path: &Path, start: &[u8], length: u64, is_named: bool) -> Self {
        let extension = text_of(path.extension()).to_lowercase();
        match (Kind::of(start).or(Kind::of_extension(&extension)), extension.as_str()) {
            _ if aseprite::is_aseprite(start) => Self::Aseprite,
            (_, "ase" | "aseprite") => Self::Aseprite,
            (Some(Kind::Picture), _) => Self::Picture,
            (Some(Kind::Sound), _) if length <= LARGEST_SOUND || is_named => Self::Sound,
            (Some(Kind::Sound), _) => Self::Other("it is long enough to be music; import it as it is"),
            (Some(Kind::Palette), _) => Self::Other("it is a palette; import it as it is"),
            (_, "rar" | "7z" | "unitypackage") => Self::Closed("it is an archive other than a zip; unpack it first"),
            (_, "psd" | "xcf" | "kra" | "ora" | "pxo" | "pyxel" | "svg" | "ai" | "eps" | "fla") => {
                Self::Closed("it is a paint program's own file; export its frames as PNG")
            }
            (_, "scml" | "spine" | "skel") => Self::Closed("it is a skeletal animation; export its frames as PNG"),
            _ if extension == "zip" || (is_named && is_zip(start)) => Self::Zip,
            _ => {
                let text = if length <= LARGEST_TEXT { vscc_media::unicode_text(start) } else { String::new() };
                match Format::of(&extension, &text, is_named) {
                    _ if extension == "piskel" && !text.is_empty() => Self::Piskel,
                    Some(format) => Self::Description(format),
                    None if keyframes::is_table(&text) => Self::Keyframes,
                    None => Self::Other("it is not a picture, a sound or a description of frames"),
                }
            }
        }
    }

    pub fn is_art(self) -> bool {
        matches!(self, Self::Picture | Self::Aseprite | Self::Piskel)
    }
}

pub(super) fn text_of(part: Option<&std::ffi::OsStr>) -> String {
    part.unwrap_or_default().to_string_lossy().into_owned()
}

impl File {
    pub fn at(path: PathBuf, is_named: bool) -> Result<Self, Error> {
        let mut start = Vec::new();
        let sniff = |opened: std::fs::File| {
            let length = opened.metadata()?.len();
            opened.take(SNIFF_BYTES as u64).read_to_end(&mut start).map(|_| length)
        };
        let length = std::fs::File::open(&path).and_then(sniff).map_err(|cause| Error::unreadable(&path, &cause))?;
        Ok(Self { contents: Contents::of(&path, &start, length, is_named), path, is_named, packed: None })
    }

    pub fn bytes(&self) -> Result<Cow<'_, [u8]>, Error> {
        match &self.packed {
            Some((_, bytes)) => Ok(Cow::Borrowed(bytes)),
            None => std::fs::read(&self.path).map(Cow::Owned).map_err(|cause| Error::unreadable(&self.path, &cause)),
        }
    }

    pub fn text(&self) -> Result<String, Error> {
        Ok(vscc_media::text(&self.bytes()?))
    }

    /// The file on disk that it is, or is in.
    pub fn source(&self) -> PathBuf {
        self.packed.as_ref().map_or(&self.path, |(zip, _)| zip).clone()
    }

    pub fn name(&self) -> String {
        text_of(self.path.file_name())
    }

    pub fn stem(&self) -> String {
        text_of(self.path.file_stem())
    }

    pub fn folders(&self) -> Vec<String> {
        let folders = self.path.parent().into_iter().flat_map(Path::iter).skip(1);
        folders.map(|folder| text_of(Some(folder))).collect()
    }

    /// The `Clip::place` for a picture. One at another scale, such as `walk@2x`, is as if in a folder of that scale.
    pub fn place(&self) -> Vec<String> {
        let stem = self.stem();
        let scale = stem.rsplit_once('@').map(|(_, scale)| scale).filter(|scale| scale.ends_with('x'));
        self.folders().into_iter().chain(scale.map(|scale| format!("@{scale}"))).collect()
    }

    /// The `Clip::place` for clips inside this file: its folders and then its own name.
    pub fn inside(&self) -> Vec<String> {
        [self.folders(), vec![self.stem()]].concat()
    }

    pub fn is_packaging(&self) -> bool {
        let name = Name::of(&self.stem());
        !self.is_named && name.has(Vocabulary::PACKAGING) && !name.has_action()
    }

    fn unzipped(&self) -> Result<Vec<Self>, Error> {
        let entries = unzip(&self.bytes()?).map_err(|problem| Error::in_file(&self.path, problem))?;
        let file = |entry: vscc_media::ArchiveEntry| {
            let path = self.path.with_extension("").join(entry.path);
            let start = &entry.bytes[..entry.bytes.len().min(SNIFF_BYTES)];
            let contents = Contents::of(&path, start, entry.bytes.len() as u64, false);
            Self { path, is_named: false, contents, packed: Some((self.source(), entry.bytes.into())) }
        };
        Ok(entries.into_iter().map(file).collect())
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
pub(super) fn gather(paths: &[PathBuf], collected: &mut Collected) -> Result<(Vec<File>, usize), Error> {
    let (mut files, mut depth) = (Vec::new(), usize::MAX);
    for given in paths {
        let real = |path: &Path| vscc_project::disk::real_path(path).map_err(|cause| Error::unreadable(given, &cause));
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
            depth = depth.min(file.folders().len() + usize::from(file.contents == Contents::Zip));
            if file.contents == Contents::Picture {
                files.extend(descriptions_beside(&file.path));
            }
            files.push(file);
        }
    }
    // Twice, for a download that wraps another zip.
    for _ in 0..2 {
        let has_art = files.iter().filter(|file| file.contents.is_art()).count() > MOST_PICTURES_BESIDE_A_ZIP;
        let opens = |file: &mut File| file.contents == Contents::Zip && (file.is_named || !has_art);
        for zip in files.extract_if(.., opens).collect::<Vec<_>>() {
            files.extend(collected.tolerate(&zip, zip.unzipped())?.into_iter().flatten());
        }
    }
    files.sort_by(|a, b| {
        natural_order(&a.path.to_string_lossy(), &b.path.to_string_lossy()).then(b.is_named.cmp(&a.is_named))
    });
    files.dedup_by(|a, b| a.path == b.path);
    Ok((files, depth))
}

fn descriptions_beside(picture: &Path) -> impl Iterator<Item = File> {
    let namesakes = ["json", "xml", "atlas", "plist", "tres"].map(|extension| picture.with_extension(extension));
    let paths = namesakes.into_iter().chain([picture.with_added_extension("meta")]).filter(|path| path.is_file());
    paths.filter_map(|path| File::at(path, false).ok()).filter(|file| matches!(file.contents, Contents::Description(_)))
}

/// Finds the pictures that descriptions name, and the files that a Godot scene is built on.
pub(super) struct Pictures<'a>(FxHashMap<String, Vec<&'a File>>);

impl<'a> Pictures<'a> {
    pub fn among(files: &'a [File]) -> Self {
        let mut by_name = FxHashMap::<_, Vec<_>>::default();
        let is_wanted =
            |file: &&File| matches!(file.contents, Contents::Picture | Contents::Description(Format::Godot));
        for file in files.iter().filter(is_wanted) {
            by_name.entry(file.name().to_lowercase()).or_default().push(file);
        }
        Self(by_name)
    }

    /// Descriptions give paths of the artist's own computer or game, so the best match for the path's end is taken, in
    /// any letter case. Outside the pack it is looked for only below the description's folder, or below its game's.
    pub fn find(&self, from: &File, written: &str) -> Option<File> {
        let parts = written.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | "..") && !part.contains(':'));
        let parts: Vec<String> = parts.map(str::to_lowercase).collect();
        let fit = |file: &&&File| {
            let own = file.path.iter().rev().map(|part| text_of(Some(part)).to_lowercase());
            let matched = own.zip(parts.iter().rev()).take_while(|(own, part)| own == *part).count();
            let shared = file.path.iter().zip(&from.path).take_while(|(own, theirs)| own == theirs).count();
            (matched, shared, std::cmp::Reverse(file.path.iter().count()))
        };
        let on_disk = || {
            let folder = from.path.parent().filter(|_| from.packed.is_none())?;
            let game = folder.ancestors().find(|above| match parts[0].as_str() {
                "data" if above.ends_with("data") => true,
                _ => written.starts_with("res://") && above.join("project.godot").is_file(),
            });
            let ends = (0..parts.len()).map(|skipped| &parts[skipped..]);
            let mut places = ends.flat_map(|end| game.into_iter().chain([folder]).map(move |root| (root, end)));
            let path = places.find_map(|(root, end)| end.iter().try_fold(root.to_owned(), |at, part| entry(&at, part)));
            File::at(path.filter(|path| path.is_file())?, false).ok()
        };
        let listed = self.0.get(parts.last()?).into_iter().flatten().max_by_key(fit);
        listed.map(|&file| file.clone()).or_else(on_disk)
    }
}

fn entry(folder: &Path, lower_case: &str) -> Option<PathBuf> {
    let mut paths = std::fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
    paths.find(|path| text_of(path.file_name()).to_lowercase() == lower_case)
}
