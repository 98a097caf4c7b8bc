//! The picture and sound arrays. A slot keeps its number for life; deleting leaves a blank.

use std::marker::PhantomData;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::{As, TryFromInto};
use vscc_media::{Audio, HALF_OPAQUE, Key, Sprite};

use super::stored::{self, BackgroundKeys, is_default};
use super::{Contents, ContentsError, Point, Rect};
use crate::limits::{LimitReached, MAX_ITEMS};

pub trait SlotId: Copy + Ord {
    /// What the slots hold, for messages.
    const PLURAL: &'static str;
    fn from_number(number: u16) -> Self;
    fn number(self) -> u16;
}

macro_rules! slot_id {
    ($name:ident, $format:literal) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
        #[serde(transparent)]
        #[schemars(extend("format" = $format))]
        pub struct $name(pub u16);

        impl SlotId for $name {
            const PLURAL: &'static str = concat!($format, "s");

            fn from_number(number: u16) -> Self {
                Self(number)
            }

            fn number(self) -> u16 {
                self.0
            }
        }
    };
}

slot_id!(PictureId, "picture");
slot_id!(SoundId, "sound");

/// Where an import got something, so that importing again can find it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a source such as { from = \"pack\", item = \"kick\", digest = \"0\" }")]
pub struct Source {
    /// The pack, sheet or .def. A name, never a full path: characters get shared.
    pub from: String,
    /// Which part of it.
    pub item: String,
    /// A hash of what the import wrote. If the thing no longer matches, the user has edited it.
    #[serde(with = "stored::digest")]
    #[schemars(with = "String")]
    pub digest: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a picture such as { file = \"kick.png\", origin = [40, 90] }")]
pub struct Picture {
    /// Its name inside the character's directory.
    #[serde(deserialize_with = "stored::file_name")]
    pub file: String,
    #[serde(skip)]
    pub contents: Contents,
    /// The point between the feet, from the picture's top-left corner, y down. It lies between pixels, so a figure
    /// that stands on the bottom edge has `y` equal to the picture's height.
    #[serde(default, skip_serializing_if = "is_default")]
    pub origin: Point,
    #[serde(flatten, with = "As::<TryFromInto<BackgroundKeys>>")]
    #[schemars(with = "BackgroundKeys")]
    pub key: Key,
    /// Whether it shares the body palette and is recoloured. By default it is if the fighter's own frames use it.
    #[serde(skip_serializing_if = "is_default")]
    pub body: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    pub source: Option<Source>,
}

impl Picture {
    pub fn new(file: impl Into<String>, contents: Contents, origin: Point) -> Self {
        Self { file: file.into(), contents, origin, key: Key::None, body: None, source: None }
    }

    pub fn sprite(&self) -> Result<Arc<Sprite>, ContentsError> {
        self.contents.sprite(self.key)
    }

    /// Where `sprite`, this picture's, lies about the origin, y up.
    pub fn bounds(&self, sprite: &Sprite) -> Rect {
        let left = i32::from(sprite.left) - i32::from(self.origin.x);
        let top = i32::from(self.origin.y) - i32::from(sprite.top);
        let far = Point::clamped(left + i32::from(sprite.width), top - i32::from(sprite.height));
        Rect::between(Point::clamped(left, top), far)
    }

    /// The box around its visible pixels, if it can be read and has any.
    pub fn figure(&self) -> Option<Rect> {
        self.sprite().ok().filter(|sprite| sprite.width > 0).map(|sprite| self.bounds(&sprite))
    }

    /// As `figure`, but around the pixels that are at least half opaque: the fighter without a glow or a shadow.
    pub fn solid_figure(&self) -> Option<Rect> {
        let sprite = self.sprite().ok()?;
        Some(sprite.at_least(HALF_OPAQUE)).filter(|solid| solid.width > 0).map(|solid| self.bounds(&solid))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a sound such as { file = \"hit.wav\" }")]
pub struct Sound {
    /// Its name inside the character's directory.
    #[serde(deserialize_with = "stored::file_name")]
    pub file: String,
    #[serde(skip)]
    pub contents: Contents,
    #[serde(skip_serializing_if = "is_default")]
    pub source: Option<Source>,
}

impl Sound {
    pub fn new(file: impl Into<String>, contents: Contents) -> Self {
        Self { file: file.into(), contents, source: None }
    }

    pub fn audio(&self) -> Result<Arc<Audio>, ContentsError> {
        self.contents.audio()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slots<Id, T: Eq> {
    /// Never ends in a blank, so that equal contents compare equal.
    entries: Arc<Vec<Option<Arc<T>>>>,
    id: PhantomData<Id>,
}

impl<Id, T: Eq> Default for Slots<Id, T> {
    fn default() -> Self {
        Self { entries: Arc::default(), id: PhantomData }
    }
}

impl<Id: SlotId, T: Clone + Eq> Slots<Id, T> {
    pub fn get(&self, id: Id) -> Option<&T> {
        self.entries.get(usize::from(id.number()))?.as_deref()
    }

    pub fn get_mut(&mut self, id: Id) -> Option<&mut T> {
        Arc::make_mut(&mut self.entries).get_mut(usize::from(id.number()))?.as_mut().map(Arc::make_mut)
    }

    /// The filled slots, in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Id, &T)> {
        let numbered = self.entries.iter().enumerate();
        numbered.filter_map(|(number, entry)| Some((Id::from_number(number as u16), entry.as_deref()?)))
    }

    /// The number of filled slots.
    pub fn count(&self) -> usize {
        self.entries.iter().flatten().count()
    }

    /// One past the last filled slot.
    pub fn span(&self) -> usize {
        self.entries.len()
    }

    /// Fills exactly this slot, replacing what was there.
    pub fn set(&mut self, id: Id, item: T) {
        let (entries, number) = (Arc::make_mut(&mut self.entries), usize::from(id.number()));
        if entries.len() <= number {
            entries.resize(number + 1, None);
        }
        entries[number] = Some(Arc::new(item));
    }

    /// Leaves a blank. Frames that refer to it block Compile until they are given something else.
    pub fn remove(&mut self, id: Id) -> Option<Arc<T>> {
        let entries = Arc::make_mut(&mut self.entries);
        let removed = entries.get_mut(usize::from(id.number()))?.take();
        while entries.last().is_some_and(Option::is_none) {
            entries.pop();
        }
        removed
    }

    /// Puts all of `items`, or none, in the lowest blanks that nothing refers to.
    pub(super) fn add(&mut self, items: Vec<T>, referred_to: impl Fn(Id) -> bool) -> Result<Vec<Id>, LimitReached> {
        let all = (0..MAX_ITEMS as u16).map(Id::from_number);
        let ids: Vec<Id> = all.filter(|&id| self.get(id).is_none() && !referred_to(id)).take(items.len()).collect();
        if ids.len() < items.len() {
            return Err(LimitReached { what: Id::PLURAL, limit: MAX_ITEMS });
        }
        for (&id, item) in ids.iter().zip(items) {
            self.set(id, item);
        }
        Ok(ids)
    }
}
