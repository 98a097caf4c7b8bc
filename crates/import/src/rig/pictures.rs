//! Poses into picture slots. A slot stays with its pose, wherever that has moved to in the art.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use vscc_core::limits::LimitReached;
use vscc_core::names::{FreeNames, digest};
use vscc_core::sources::Look;
use vscc_core::{Character, Contents, Picture, PictureId, Point, Source};
use vscc_media::Sprite;

use super::earlier::Earlier;
use super::follow::Poses;
use super::pairing::Pairing;
use crate::{Animation, Pose};

/// Separates the frames listed in a slot's `Source::item`. It cannot occur in their names.
pub const SEPARATOR: char = '|';
/// The most frames that a slot lists. Enough for any real art.
const MOST_LISTED: usize = 64;

/// `Kick` for the frame `Kick #2`.
pub fn clip_of(item: &str) -> Option<&str> {
    Some(item.rsplit_once(" #").filter(|(_, number)| number.parse::<u32>().is_ok())?.0)
}

/// Hashes the pixels and not the file, so that re-saving a picture in another program does not count as an edit.
pub fn digest_of(sprite: &Sprite) -> u64 {
    let sizes = [sprite.canvas_width, sprite.canvas_height, sprite.left, sprite.top, sprite.width];
    let colours = sprite.colours.iter().flat_map(|colour| colour.channels());
    let head: Vec<u8> =
        sizes.into_iter().flat_map(u16::to_le_bytes).chain(colours).chain(sprite.alphas.clone()).collect();
    digest(&head) ^ digest(&sprite.pixels).rotate_left(1)
}

#[derive(Default)]
pub struct Placement {
    /// The slot for each frame of the art.
    pub slots: FxHashMap<String, PictureId>,
    /// For each animation.
    pub poses: Vec<Poses>,
    pub added: usize,
    pub updated: usize,
    /// The files that the user has edited, and whose art has changed too.
    pub kept: Vec<String>,
}

struct Wanted<'a> {
    item: &'a str,
    file: String,
    pose: &'a Pose,
    origin: Point,
    digest: u64,
}

/// Equal for poses with the same pixels at the same offset from the origin. Those share a slot.
type Appearance = (u64, i32, i32);

fn appearance(pose: &Pose, origin: Point) -> Appearance {
    let figure = pose.figure();
    (pose.fingerprint, figure.left - i32::from(origin.x), figure.top - i32::from(origin.y))
}

fn wanted_by<'a>(animation: &'a Animation, origins: &[Point]) -> Vec<Wanted<'a>> {
    let stem = animation.name.to_lowercase().replace(' ', "-");
    let frames = animation.frames.par_iter().zip(origins).enumerate();
    let wanted = frames.filter(|(_, (frame, _))| !frame.pose.is_blank()).map(|(at, (frame, &origin))| {
        let (file, digest) = (format!("{stem}-{}.png", at + 1), digest_of(&frame.pose.sprite));
        Wanted { item: &frame.item, file, pose: &frame.pose, origin, digest }
    });
    wanted.collect()
}

/// `items` names each animation's move.
pub fn place(
    character: &mut Character,
    names: &mut FreeNames,
    earlier: &Earlier,
    (animations, items): (&[Animation], &[String]),
    origins: &[Vec<Point>],
) -> Result<Placement, LimitReached> {
    let wanted: Vec<_> = animations.par_iter().zip(origins).map(|(it, origins)| wanted_by(it, origins)).collect();
    let clips: FxHashSet<&str> = wanted.iter().flatten().map(|new| clip_of(new.item).unwrap_or(new.item)).collect();
    let is_given = |item: &str| clips.contains(clip_of(item).unwrap_or(item));
    let mut placed = Placement::default();
    let mut by_appearance = place_unchanged(character, earlier, &wanted, &mut placed);

    // A slot is not repainted while it serves an unchanged pose, or a strip that is not in this import.
    let absent = earlier.made.iter().filter(|made| !items.contains(&made.item)).flat_map(|made| &made.poses);
    let serves_others =
        |id: &&PictureId| earlier.slots.get(id).is_some_and(|it| !it.items.iter().all(|it| is_given(it)));
    let mut taken: FxHashSet<PictureId> = placed.slots.values().chain(absent.filter(serves_others)).copied().collect();
    let uses = [&earlier.slot_of_item, &placed.slots].map(uses_in_clips);
    for (wanted, item) in wanted.iter().zip(items) {
        let mut old = earlier.poses_of(item).unwrap_or_default().to_vec();
        old.retain(|id| earlier.slots.contains_key(id));
        let pairing = pair(earlier, &old, wanted, &placed, &uses);
        for (new, id) in wanted.iter().zip(&pairing.old_of).filter_map(|(new, at)| Some((new, old[(*at)?]))) {
            repaint(character, new, id, &mut taken, &mut by_appearance, &mut placed);
        }
        placed.poses.push(Poses { old, pairing, ..Poses::default() });
    }
    // A portrait, or poses that the user has grouped, are in no animation's list and go by their place in the art.
    let listed: FxHashSet<PictureId> = placed.poses.iter().flat_map(|poses| &poses.old).copied().collect();
    for new in wanted.iter().flatten() {
        if let Some(&id) = earlier.slot_of_item.get(new.item).filter(|id| !listed.contains(id)) {
            repaint(character, new, id, &mut taken, &mut by_appearance, &mut placed);
        }
    }

    let unplaced: Vec<_> = wanted.iter().flatten().filter(|new| !placed.slots.contains_key(new.item)).collect();
    let (mut seen_items, mut seen, mut fresh) = (FxHashSet::default(), FxHashSet::default(), Vec::new());
    for new in unplaced.iter().filter(|new| seen_items.insert(new.item)) {
        let key = appearance(new.pose, new.origin);
        if !by_appearance.contains_key(&key) && seen.insert(key) {
            let source = Some(Source { from: earlier.from.clone(), item: String::new(), digest: new.digest });
            let contents = Contents::from_sprite(new.pose.sprite.clone());
            fresh.push((key, Picture { source, ..Picture::new(names.take(&new.file), contents, new.origin) }));
        }
    }
    let (keys, pictures): (Vec<_>, Vec<_>) = fresh.into_iter().unzip();
    placed.added = pictures.len();
    by_appearance.extend(keys.into_iter().zip(character.add_pictures(pictures)?));
    for new in unplaced {
        if let Some(&id) = by_appearance.get(&appearance(new.pose, new.origin)) {
            placed.slots.entry(new.item.to_owned()).or_insert(id);
        }
    }
    list_items(character, earlier, &wanted, &placed, is_given);
    describe_changes(earlier, &wanted, &mut placed);
    Ok(placed)
}

/// Gives each pose that the fighter already has its slot.
fn place_unchanged(
    character: &mut Character,
    earlier: &Earlier,
    wanted: &[Vec<Wanted<'_>>],
    placed: &mut Placement,
) -> FxHashMap<Appearance, PictureId> {
    let slots = || earlier.slots.iter().rev();
    let by_digest: FxHashMap<_, _> = slots().map(|(&id, slot)| (slot.digest, id)).collect();
    let shown = slots().filter_map(|(&id, slot)| Some((appearance(&slot.shown.as_ref()?.0, slot.origin), id)));
    let (shown, mut by_appearance): (FxHashMap<_, _>, _) = (shown.collect(), FxHashMap::default());
    for new in wanted.iter().flatten() {
        let key = appearance(new.pose, new.origin);
        let own = earlier.slot_of_item.get(new.item).filter(|id| earlier.slots[id].digest == new.digest);
        let Some(&id) = own.or(by_digest.get(&new.digest)).or(shown.get(&key)) else { continue };
        if let Some(old) = character.pictures.get_mut(id).filter(|_| earlier.slots[&id].shown.is_none()) {
            update(old, new, placed);
        }
        by_appearance.entry(key).or_insert(id);
        placed.slots.entry(new.item.to_owned()).or_insert(id);
    }
    by_appearance
}

/// How many frames of each clip show each slot.
type Uses = FxHashMap<(String, PictureId), usize>;

fn uses_in_clips(slots: &FxHashMap<String, PictureId>) -> Uses {
    let mut uses = Uses::default();
    slots.iter().for_each(|(item, &id)| *uses.entry((clip_of(item).unwrap_or(item).to_owned(), id)).or_default() += 1);
    uses
}

/// `uses` are those of the last import, and of the poses that are unchanged in this one.
fn pair(earlier: &Earlier, old: &[PictureId], wanted: &[Wanted<'_>], placed: &Placement, uses: &[Uses; 2]) -> Pairing {
    let slots: Vec<_> = wanted.iter().map(|new| placed.slots.get(new.item)).collect();
    let mut pairing = Pairing::of_equals(old.len(), wanted.len(), |before, now| slots[now] == Some(&old[before]));
    let clip = wanted.first().and_then(|new| clip_of(new.item)).unwrap_or_default();
    let counts = |id: PictureId| uses.each_ref().map(|uses| uses.get(&(clip.to_owned(), id)).copied().unwrap_or(0));
    let is_still_there = |&at: &usize| matches!(counts(old[at]), [before, now] if now >= before.max(1));
    let was_there =
        |&at: &usize| slots[at].is_some_and(|&id| matches!(counts(id), [before, now] if before >= now.max(1)));
    pairing.regrouped =
        [(0..old.len()).filter(is_still_there).collect(), (0..wanted.len()).filter(was_there).collect()];
    if pairing.new_of.contains(&None) && pairing.old_of.contains(&None) {
        let looks: Vec<Look> = wanted.iter().map(|new| Look::of(&new.pose.sprite)).collect();
        let shown = |before: usize| earlier.slots[&old[before]].shown.as_ref();
        pairing.add_repainted(|before, now| shown(before).map(|(_, it)| it.likeness(&looks[now])).unwrap_or_default());
    }
    pairing
}

/// Puts a changed pose into its old slot, unless either is spoken for.
fn repaint(
    character: &mut Character,
    new: &Wanted<'_>,
    id: PictureId,
    taken: &mut FxHashSet<PictureId>,
    by_appearance: &mut FxHashMap<Appearance, PictureId>,
    placed: &mut Placement,
) {
    let key = appearance(new.pose, new.origin);
    if !placed.slots.contains_key(new.item) && !by_appearance.contains_key(&key) && taken.insert(id) {
        character.pictures.get_mut(id).into_iter().for_each(|old| update(old, new, placed));
        by_appearance.insert(key, id);
        placed.slots.insert(new.item.to_owned(), id);
    }
}

/// Notes in each slot which frames of the art it now shows.
fn list_items(
    character: &mut Character,
    earlier: &Earlier,
    wanted: &[Vec<Wanted<'_>>],
    placed: &Placement,
    is_given: impl Fn(&str) -> bool,
) {
    let mut lists = FxHashMap::<PictureId, Vec<&str>>::default();
    for (id, slot) in &earlier.slots {
        let items = slot.items.iter().map(String::as_str);
        lists.insert(*id, items.filter(|item| !is_given(item) || placed.slots.get(*item) == Some(id)).collect());
    }
    for (new, id) in wanted.iter().flatten().filter_map(|new| Some((new, *placed.slots.get(new.item)?))) {
        let list = lists.entry(id).or_default();
        list.extend((list.len() < MOST_LISTED && !list.contains(&new.item)).then_some(new.item));
    }
    for (id, list) in lists {
        if let Some(source) = character.pictures.get_mut(id).and_then(|picture| picture.source.as_mut()) {
            source.item = list.join(&SEPARATOR.to_string());
        }
    }
}

/// Completes `Placement::poses`, now that every pose has its slot.
fn describe_changes(earlier: &Earlier, wanted: &[Vec<Wanted<'_>>], placed: &mut Placement) {
    for (poses, wanted) in placed.poses.iter_mut().zip(wanted) {
        poses.new = wanted.iter().map(|new| placed.slots[new.item]).collect();
        let is_redrawn = |(new, old): &(&Wanted<'_>, &Option<usize>)| {
            old.map(|old| &earlier.slots[&poses.old[old]]).is_some_and(|slot| {
                slot.digest != new.digest
                    && slot.shown.as_ref().is_none_or(|(pose, _)| pose.fingerprint != new.pose.fingerprint)
            })
        };
        poses.redrawn = wanted.iter().zip(&poses.pairing.old_of).filter(is_redrawn).count();
    }
}

fn update(old: &mut Picture, new: &Wanted<'_>, placed: &mut Placement) {
    let (shown, digest) = (old.sprite().ok(), new.digest);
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
