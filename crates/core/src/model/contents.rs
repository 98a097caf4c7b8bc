//! The bytes behind a slot, wherever they are now.

use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use vscc_media::{Audio, Bitmap, Key, Sprite};

/// One version of one file. Clones share it, so when Save writes it out or moves it to the trash, every undo snapshot
/// still finds it. Two are equal only if one is a clone of the other.
#[derive(Clone)]
pub struct Contents(Arc<Mutex<State>>);

struct State {
    place: Place,
    sprite: Option<(Key, Result<Arc<Sprite>, ContentsError>)>,
    audio: Option<Result<Arc<Audio>, ContentsError>>,
}

#[derive(Clone, Debug)]
pub enum Place {
    Disk(PathBuf),
    /// Refresh did not find it.
    Missing,
    /// Held until Save writes it.
    Bytes(Arc<[u8]>),
    /// Held until Save writes it as a PNG.
    Sprite(Arc<Sprite>),
}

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

impl Contents {
    pub fn at(place: Place) -> Self {
        Self(Arc::new(Mutex::new(State { place, sprite: None, audio: None })))
    }

    pub fn from_bytes(bytes: impl Into<Arc<[u8]>>) -> Self {
        Self::at(Place::Bytes(bytes.into()))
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
        *self.state() = State { place, sprite: None, audio: None };
    }

    pub fn is_missing(&self) -> bool {
        matches!(self.state().place, Place::Missing)
    }

    pub fn bytes(&self) -> Result<Arc<[u8]>, ContentsError> {
        match self.place() {
            Place::Disk(path) => std::fs::read(path).map(Arc::from).map_err(|error| match error.kind() {
                std::io::ErrorKind::NotFound => ContentsError::Missing,
                _ => ContentsError::Unreadable(Arc::new(error)),
            }),
            Place::Missing => Err(ContentsError::Missing),
            Place::Bytes(bytes) => Ok(bytes),
            Place::Sprite(sprite) => Ok(sprite.to_png().into()),
        }
    }

    pub fn bitmap(&self) -> Result<Bitmap, ContentsError> {
        Ok(Bitmap::decode(&self.bytes()?)?)
    }

    /// Decoded once and kept.
    pub fn sprite(&self, key: Key) -> Result<Arc<Sprite>, ContentsError> {
        if let Some((_, sprite)) = self.state().sprite.as_ref().filter(|(kept, _)| *kept == key) {
            return sprite.clone();
        }
        let sprite = match (self.place(), key) {
            (Place::Sprite(sprite), Key::None) => Ok(sprite),
            _ => self.bitmap().map(|bitmap| Arc::new(bitmap.sprite(key))),
        };
        self.state().sprite = Some((key, sprite.clone()));
        sprite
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

impl PartialEq for Contents {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Contents {}

impl fmt::Debug for Contents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place() {
            Place::Disk(path) => write!(f, "{}", path.display()),
            Place::Missing => f.write_str("missing"),
            Place::Bytes(bytes) => write!(f, "{} bytes", bytes.len()),
            Place::Sprite(sprite) => write!(f, "{}x{} sprite", sprite.width, sprite.height),
        }
    }
}
