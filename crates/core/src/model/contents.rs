//! The bytes behind a slot, wherever they are now.

use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use vscc_media::{Audio, Bitmap, Key, Sprite};

use crate::read;
use crate::vsc::PackedPicture;

/// One version of one file. Clones share it, so when Save writes it out or moves it to the trash, every undo snapshot
/// still finds it. Two are equal only if one is a clone of the other.
#[derive(Clone)]
pub struct Contents(Arc<Mutex<State>>);

struct State {
    place: Place,
    sprite: Option<(Key, Result<Arc<Sprite>, ContentsError>)>,
    audio: Option<Result<Arc<Audio>, ContentsError>>,
    /// The sprite that was last decoded had too many colours to keep them all.
    is_quantised: bool,
    /// Files that an import is moving here, with their digests.
    moved_sources: Vec<(PathBuf, u64)>,
}

#[derive(Clone, Debug)]
pub enum Place {
    Disk(PathBuf),
    /// Refresh did not find it.
    Missing,
    /// Held until Save writes it.
    Bytes(Arc<[u8]>),
    /// As `Bytes`, but made by whichever thread first asks for them.
    Deferred(Arc<LazyLock<Arc<[u8]>, MakeBytes>>),
    /// Held until Save writes it as a PNG.
    Sprite(Arc<Sprite>),
    /// In a .VSC that has been read, until Save writes it as a PNG.
    Packed(Arc<PackedPicture>),
}

type MakeBytes = Box<dyn FnOnce() -> Arc<[u8]> + Send>;

/// Cause and remedy. The caller names the file.
#[derive(Clone, Debug, thiserror::Error)]
pub enum ContentsError {
    #[error("the file is missing; restore it, relink it or delete its entry")]
    Missing,
    #[error("the file cannot be read ({0}); check its permissions")]
    Unreadable(Arc<std::io::Error>),
    #[error(transparent)]
    Damaged(#[from] vscc_media::Error),
}

impl From<std::io::Error> for ContentsError {
    fn from(error: std::io::Error) -> Self {
        match error.kind() {
            std::io::ErrorKind::NotFound => Self::Missing,
            _ => Self::Unreadable(Arc::new(error)),
        }
    }
}

impl State {
    fn at(place: Place) -> Self {
        Self { place, sprite: None, audio: None, is_quantised: false, moved_sources: Vec::new() }
    }
}

impl Contents {
    pub fn at(place: Place) -> Self {
        Self(Arc::new(Mutex::new(State::at(place))))
    }

    pub fn from_bytes(bytes: impl Into<Arc<[u8]>>) -> Self {
        Self::at(Place::Bytes(bytes.into()))
    }

    /// A PNG that is encoded when it is first read. Until then it holds on to the pixels.
    pub fn png_of(bitmap: Arc<Bitmap>) -> Self {
        Self::at(Place::Deferred(Arc::new(LazyLock::new(Box::new(move || bitmap.to_png().into())))))
    }

    pub fn from_sprite(sprite: impl Into<Arc<Sprite>>) -> Self {
        Self::at(Place::Sprite(sprite.into()))
    }

    pub fn place(&self) -> Place {
        self.state().place.clone()
    }

    /// Records that the same bytes are now elsewhere.
    pub fn relocate(&self, place: Place) {
        self.state().place = place;
    }

    /// Records that the file changed outside, so that it is decoded again.
    pub fn reload(&self, place: Place) {
        *self.state() = State::at(place);
    }

    pub fn is_missing(&self) -> bool {
        matches!(self.state().place, Place::Missing)
    }

    /// Its file, if it has one now.
    pub fn path(&self) -> Option<PathBuf> {
        match self.place() {
            Place::Disk(path) => Some(path),
            _ => None,
        }
    }

    /// For an import that moves: once a Save has written these contents, it removes the file at `path`, provided that
    /// its `names::digest` is still `digest`. If the import is undone first, nothing is removed.
    pub fn remove_source_after_save(&self, path: PathBuf, digest: u64) {
        self.state().moved_sources.push((path, digest));
    }

    pub fn take_moved_sources(&self) -> Vec<(PathBuf, u64)> {
        std::mem::take(&mut self.state().moved_sources)
    }

    /// Takes the bytes into memory, as their file is about to go.
    pub fn hold(&self) {
        if self.path().is_some() {
            self.relocate(self.bytes().map_or(Place::Missing, Place::Bytes));
        }
    }

    pub fn bytes(&self) -> Result<Arc<[u8]>, ContentsError> {
        match self.place() {
            Place::Disk(path) => Ok(read::whole(&path)?.into()),
            Place::Missing => Err(ContentsError::Missing),
            Place::Bytes(bytes) => Ok(bytes),
            Place::Deferred(bytes) => Ok(Arc::clone(&**bytes)),
            Place::Sprite(sprite) => Ok(sprite.to_png().into()),
            Place::Packed(packed) => Ok(packed.sprite().to_png().into()),
        }
    }

    pub fn bitmap(&self) -> Result<Bitmap, ContentsError> {
        match self.place() {
            Place::Disk(path) => Ok(Bitmap::decode(&read::whole(&path)?)?),
            Place::Sprite(sprite) => Ok(sprite.to_bitmap()),
            Place::Packed(packed) => Ok(packed.sprite().to_bitmap()),
            Place::Missing | Place::Bytes(_) | Place::Deferred(_) => Ok(Bitmap::decode(&self.bytes()?)?),
        }
    }

    /// Decoded once and kept.
    pub fn sprite(&self, key: Key) -> Result<Arc<Sprite>, ContentsError> {
        let sprite = self.sprite_once(key);
        self.state().sprite = Some((key, sprite.clone()));
        sprite
    }

    /// As `sprite`, but not kept: for going through every picture without filling memory.
    pub fn sprite_once(&self, key: Key) -> Result<Arc<Sprite>, ContentsError> {
        if let Some((_, sprite)) = self.state().sprite.as_ref().filter(|(kept, _)| *kept == key) {
            return sprite.clone();
        }
        match (self.place(), key) {
            (Place::Sprite(sprite), Key::None) => Ok(sprite),
            (Place::Packed(packed), Key::None) => Ok(Arc::new(packed.sprite())),
            _ => {
                let (sprite, is_quantised) = self.bitmap()?.sprite_and_loss(key);
                self.state().is_quantised = is_quantised;
                Ok(Arc::new(sprite))
            }
        }
    }

    /// For a version that only undo will want again.
    pub fn forget_sprite(&self) {
        self.state().sprite = None;
    }

    pub fn keep_sprite(&self, key: Key, (sprite, is_quantised): (Sprite, bool)) {
        let mut state = self.state();
        (state.sprite, state.is_quantised) = (Some((key, Ok(Arc::new(sprite)))), is_quantised);
    }

    /// Known once it has been decoded.
    pub(crate) fn is_quantised(&self) -> bool {
        self.state().is_quantised
    }

    /// Whether it is a picture that can be read.
    pub(crate) fn check_picture(&self) -> Result<(), ContentsError> {
        let is_known_good = matches!(
            &*self.state(),
            State { sprite: Some((_, Ok(_))), .. } | State { place: Place::Sprite(_) | Place::Packed(_), .. }
        );
        if is_known_good { Ok(()) } else { self.bitmap().map(drop) }
    }

    /// Decoded once and kept.
    pub fn audio(&self) -> Result<Arc<Audio>, ContentsError> {
        if let Some(audio) = &self.state().audio {
            return audio.clone();
        }
        let audio = self.bytes().and_then(|bytes| Ok(Arc::new(Audio::decode(&bytes)?)));
        self.state().audio = Some(audio.clone());
        audio
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Default for Contents {
    fn default() -> Self {
        Self::at(Place::Missing)
    }
}

impl PartialEq for Contents {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Contents {}

impl std::hash::Hash for Contents {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        Arc::as_ptr(&self.0).hash(hasher);
    }
}

impl fmt::Debug for Contents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place() {
            Place::Disk(path) => write!(f, "{}", path.display()),
            Place::Missing => f.write_str("missing"),
            Place::Bytes(bytes) => write!(f, "{} bytes", bytes.len()),
            Place::Deferred(_) => f.write_str("deferred bytes"),
            Place::Sprite(sprite) => write!(f, "{}x{} sprite", sprite.width, sprite.height),
            Place::Packed(_) => f.write_str("compiled picture"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_deferred_png_lets_go_of_its_pixels_once_it_is_read() {
        let bitmap = Arc::new(Bitmap::from_rgba(2, 1, vec![[1, 2, 3, 255]]));
        let contents = Contents::png_of(bitmap.clone());
        assert_eq!(Arc::strong_count(&bitmap), 2);
        assert_eq!(contents.bitmap().unwrap(), *bitmap);
        assert_eq!(Arc::strong_count(&bitmap), 1);
    }
}
