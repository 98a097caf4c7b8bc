//! Poses into picture slots. A slot remembers which frames of the art it shows, so that changed art finds it again.

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use vscc_core::limits::LimitReached;
use vscc_core::names::{FreeNames, digest};
use vscc_core::{Character, Contents, Picture, PictureId, Point, Source};
use vscc_media::Sprite;

use crate::{Animation, ArtFrame, Pose};

/// Separates the frames listed in a slot's `Source::item`. It cannot occur in their names.
const SEPARATOR: char = '|';

/// Hashes the pixels and not the file, so that re-saving a picture in another program does not count as an edit.
fn digest_of(sprite: &Sprite) -> u64 {
    let sizes = [sprite.canvas_width, sprite.canvas_height, sprite.left, sprite.top, sprite.width];
    let colours = sprite.colours.iter().flat_map(|colour| colour.channels());
    let head: Vec<u8> =
        sizes.into_iter().flat_map(u16::to_le_bytes).chain(colours).chain(sprite.alphas.clone()).collect();
    digest(&head) ^ digest(&sprite.pixels).rotate_left(1)
}

/// Which slot shows each frame of the art that came from `from`.
pub fn slots_from(character: &Character, from: &str) -> FxHashMap<String, PictureId> {
    let sources = character.pictures.iter().filter_map(|(id, picture)| Some((id, picture.source.as_ref()?)));
    let own = sources.filter(|(_, source)| source.from == from);
    own.flat_map(|(id, source)| source.item.split(SEPARATOR).map(move |item| (item.to_owned(), id))).collect()
}

/// The name under which these animations were imported before, though their folder may have been renamed since.
pub fn source_name(character: &Character, name: &str, animations: &[Animation]) -> String {
    let mut names: Vec<&str> =
        character.pictures.iter().filter_map(|(_, picture)| Some(picture.source.as_ref()?.from.as_str())).collect();
    names.sort_unstable();
    names.dedup();
    let is_same_art = |from: &&str| {
        let slots = slots_from(character, from);
        let frames = animations.iter().flat_map(|animation| &animation.frames);
        let sprite_of = |item: &String| character.pictures.get(*slots.get(item)?)?.sprite().ok();
        let is_alike = |frame: &&ArtFrame| {
            sprite_of(&frame.item).is_some_and(|old| {
                (old.canvas_width, old.canvas_height) == frame.pose.canvas()
                    && old.firm().height.abs_diff(frame.pose.firm.height) <= old.height / 8
            })
        };
        let total = frames.clone().count();
        total > 2 && frames.filter(is_alike).count() * 4 >= total * 3
    };
    if names.contains(&name) { name } else { names.iter().copied().find(is_same_art).unwrap_or(name) }.to_owned()
}

#[derive(Default)]
pub struct Placement {
    /// The slot for each frame of the art.
    pub slots: FxHashMap<String, PictureId>,
    pub added: usize,
    pub updated: usize,
    /// The files that the user has edited, and whose art has changed too.
    pub kept: Vec<String>,
}

struct Wanted<'a> {
    item: String,
    file: String,
    pose: &'a Pose,
    origin: Point,
}

impl Wanted<'_> {
    /// Equal for poses with the same pixels at the same offset from the origin. Those share a slot.
    fn appearance(&self) -> (u64, i32, i32) {
        let figure = self.pose.figure();
        (self.pose.fingerprint, figure.left - i32::from(self.origin.x), figure.top - i32::from(self.origin.y))
    }
}

pub fn place(
    character: &mut Character,
    names: &mut FreeNames,
    from: &str,
    animations: &[Animation],
    origins: &[Vec<Point>],
) -> Result<Placement, LimitReached> {
    let mut wanted = Vec::new();
    for (animation, origins) in animations.iter().zip(origins) {
        let stem = animation.name.to_lowercase().replace(' ', "-");
        let shown = (1..).zip(animation.frames.iter().zip(origins)).filter(|(_, (frame, _))| !frame.pose.is_blank());
        for (number, (frame, &origin)) in shown {
            let file = format!("{stem}-{number}.png");
            wanted.push(Wanted { item: frame.item.clone(), file, pose: &frame.pose, origin });
        }
    }
    let mut listed = rustc_hash::FxHashSet::default();
    wanted.retain(|wanted| listed.insert(wanted.item.clone()));
    let digests: Vec<u64> = wanted.par_iter().map(|wanted| digest_of(&wanted.pose.sprite)).collect();
    let earlier = slots_from(character, from);
    let mut placed = Placement::default();
    let mut by_look = FxHashMap::default();

    // When a slot is shared by several frames of the art, it is updated from the first one listed.
    for (new, &digest) in wanted.iter().zip(&digests) {
        let leads = |id: &&PictureId| {
            source_of(character, **id).and_then(|old| old.item.split(SEPARATOR).next()) == Some(&new.item)
        };
        let Some(&id) = earlier.get(&new.item).filter(leads) else { continue };
        if let Some(old) = character.pictures.get_mut(id) {
            update(old, new, digest, &mut placed);
        }
        by_look.entry(new.appearance()).or_insert(id);
        placed.slots.insert(new.item.clone(), id);
    }
    let mut fresh = Vec::new();
    let mut fresh_looks = rustc_hash::FxHashSet::default();
    for (new, &digest) in wanted.iter().zip(&digests) {
        let is_unchanged = |id: &&PictureId| source_of(character, **id).is_some_and(|old| old.digest == digest);
        if let Some(&id) = earlier.get(&new.item).filter(is_unchanged) {
            placed.slots.entry(new.item.clone()).or_insert(id);
        } else if !placed.slots.contains_key(&new.item)
            && !by_look.contains_key(&new.appearance())
            && fresh_looks.insert(new.appearance())
        {
            let source = Some(Source { from: from.to_owned(), item: new.item.clone(), digest });
            let contents = Contents::from_sprite(new.pose.sprite.clone());
            fresh.push((
                new.appearance(),
                Picture { source, ..Picture::new(names.take(&new.file), contents, new.origin) },
            ));
        }
    }
    let (looks, pictures): (Vec<_>, Vec<_>) = fresh.into_iter().unzip();
    placed.added = pictures.len();
    by_look.extend(looks.into_iter().zip(character.add_pictures(pictures)?));
    for new in &wanted {
        let Some(&id) = placed.slots.get(&new.item).or(by_look.get(&new.appearance())) else { continue };
        placed.slots.insert(new.item.clone(), id);
        let before = earlier.get(&new.item).copied();
        if before != Some(id) {
            edit_source_list(character, before, |items| items.retain(|item| *item != new.item));
            edit_source_list(character, Some(id), |items| {
                items.extend((items.first() != Some(&new.item)).then(|| new.item.clone()))
            });
        }
    }
    Ok(placed)
}

fn source_of(character: &Character, id: PictureId) -> Option<&Source> {
    character.pictures.get(id)?.source.as_ref()
}

fn edit_source_list(character: &mut Character, id: Option<PictureId>, edit: impl FnOnce(&mut Vec<String>)) {
    /// Enough for any real art, and it keeps a sheet of one pose over and over from taking long.
    const MOST_LISTED: usize = 64;
    let Some(source) = id.and_then(|id| character.pictures.get_mut(id)?.source.as_mut()) else { return };
    let mut items = source.item.split(SEPARATOR).map(str::to_owned).collect();
    edit(&mut items);
    items.truncate(MOST_LISTED);
    source.item = items.join(&SEPARATOR.to_string());
}

fn update(old: &mut Picture, new: &Wanted<'_>, digest: u64, placed: &mut Placement) {
    let shown = old.sprite().ok();
    let Some(source) = old.source.as_mut().filter(|source| source.digest != digest || shown.is_none()) else { return };
    if shown.as_ref().is_some_and(|sprite| ![source.digest, digest].contains(&digest_of(sprite))) {
        return placed.kept.push(old.file.clone());
    }
    // The user may have moved the origin, which holds for as long as the canvas does.
    if shown.is_none_or(|sprite| (sprite.canvas_width, sprite.canvas_height) != new.pose.canvas()) {
        old.origin = new.origin;
    }
    source.digest = digest;
    (old.contents, old.key) = (Contents::from_sprite(new.pose.sprite.clone()), Default::default());
    placed.updated += 1;
}
