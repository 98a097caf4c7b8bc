//! Where one of a game's fighters or stages is.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use vscc_core::{Character, Problem, Refusal, names};
use vscc_game::{Stage, built_in};

use crate::{Folder, Kind, Stored, disk, load_stage, one_file};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Member {
    /// A stage, by one of [`built_in::KEYWORDS`].
    BuiltIn(&'static str),
    /// In the game's folder, from which `path` leads. A copy that vscc made knows the full path of its `original`.
    Inside { path: PathBuf, original: Option<PathBuf> },
    /// Elsewhere, by its full path.
    Followed(PathBuf),
}

impl Member {
    pub fn built_in(keyword: &str) -> Option<Self> {
        built_in::KEYWORDS.into_iter().find(|known| known.eq_ignore_ascii_case(keyword)).map(Self::BuiltIn)
    }

    /// What is at `path`, left where it is. Both paths are in full.
    pub fn at(path: &Path, game: &Path) -> Self {
        match path.strip_prefix(game) {
            Ok(inside) if path != game && game.is_absolute() => Self::Inside { path: inside.into(), original: None },
            _ => Self::Followed(path.into()),
        }
    }

    /// For a game in the folder `game`.
    pub fn path(&self, game: &Path) -> Option<PathBuf> {
        match self {
            Self::BuiltIn(_) => None,
            Self::Inside { path, .. } => Some(game.join(path)),
            Self::Followed(path) => Some(path.clone()),
        }
    }

    /// What it follows, or is a copy of.
    pub fn source(&self) -> Option<&Path> {
        match self {
            Self::BuiltIn(_) => None,
            Self::Inside { original, .. } => original.as_deref(),
            Self::Followed(path) => Some(path),
        }
    }

    /// The name of its folder, if vscc made that as a copy.
    pub(super) fn copy_name(&self) -> Option<&str> {
        let Self::Inside { path, original: Some(_) } = self else { return None };
        path.to_str().filter(|name| names::is_plain(name))
    }

    /// It is refused if any of its files are missing.
    pub fn fighter(&self, game: &Path) -> Result<Character, Refusal> {
        let path = self.present(game, Kind::Fighter)?;
        let fighter = crate::load(&path).map_err(|refusal| one_file::inside(&path, refusal.problems()))?;
        let missing = fighter.missing_files();
        if missing.is_empty() { Ok(fighter) } else { Err(one_file::inside(&path, missing)) }
    }

    pub fn stage(&self, game: &Path) -> Result<Arc<Stage>, Refusal> {
        match self {
            Self::BuiltIn(keyword) => crate::stage::named(Path::new(keyword)),
            _ => load_stage(&self.present(game, Kind::Stage)?).map(Arc::new),
        }
    }

    fn present(&self, game: &Path, kind: Kind) -> Result<PathBuf, Problem> {
        let path = self.path(game).unwrap_or_default();
        let cause = match Kind::of_path(&path) {
            _ if !path.exists() => format!("this {kind} of the game is missing"),
            Some((found, _)) if found == kind => return Ok(path),
            _ => format!("the game lists it as a {kind}, but it holds none"),
        };
        Err(Problem::new(path.display(), cause, format_args!("put the {kind} back, or take it out of the game")))
    }

    /// As the text file has it: its path, and that of its original.
    pub(super) fn spelled(&self, game: &Path) -> (String, Option<String>) {
        match self {
            Self::BuiltIn(keyword) => ((*keyword).into(), None),
            Self::Followed(path) => (route(game, path), None),
            Self::Inside { path, original } => {
                let path = Some(slashed(path))
                    .filter(|it| Self::built_in(it).is_none())
                    .unwrap_or(format!("./{}", slashed(path)));
                (path, original.as_ref().map(|original| route(game, original)))
            }
        }
    }

    pub(super) fn meant(path: &str, original: Option<&str>, game: &Path, kind: Kind) -> Self {
        let full = resolved(game, path);
        let place =
            if full.is_relative() { Self::Inside { path: full, original: None } } else { Self::at(&full, game) };
        match Self::built_in(path).filter(|_| kind == Kind::Stage).unwrap_or(place) {
            Self::Inside { path, .. } => Self::Inside { path, original: original.map(|it| resolved(game, it)) },
            other => other,
        }
    }
}

/// Writes a copy into a new folder in the game's. `original` is where it came from, in full.
pub fn copy_into<T: Stored>(game: &Path, work: &T, original: Option<&Path>) -> Result<Member, Refusal> {
    let mut taken = disk::free_names_in(game).map_err(|error| Problem::reading(game, &error))?;
    // With a dot, the name might be taken for that of a text file.
    let name = taken.take(&work.name().replace('.', "_"));
    Folder::create(&game.join(&name), &work.detached())?;
    Ok(Member::Inside { path: name.into(), original: original.map(Into::into) })
}

/// The way from one folder to a path, so that both can be moved together. It is the full path if they share no folder
/// but the root.
fn route(from: &Path, to: &Path) -> String {
    let shared = from.components().zip(to.components()).take_while(|(one, other)| one == other).map(|(part, _)| part);
    let shared: PathBuf = shared.collect();
    match (from.strip_prefix(&shared), to.strip_prefix(&shared)) {
        (Ok(up), Ok(down)) if shared.parent().is_some() => {
            slashed(&up.iter().map(|_| Path::new("..")).chain(down.iter().map(Path::new)).collect::<PathBuf>())
        }
        _ => slashed(to),
    }
}

fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// Either kind of slash will do. `game` has no links in it, so `..` can be worked out without the disk.
fn resolved(game: &Path, typed: &str) -> PathBuf {
    let mut path = PathBuf::new();
    for part in game.join(typed.replace('\\', "/")).components() {
        match part {
            Component::ParentDir => _ = path.pop(),
            Component::CurDir => {}
            _ => path.push(part),
        }
    }
    path
}
