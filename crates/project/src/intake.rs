//! Looking at files that are new to a character: what each is, and the key and origin of each picture.

use std::cmp::Reverse;
use std::path::Path;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use vscc_core::{Budget, Character, Contents, Picture, Point, Problem, names, read};
use vscc_media::{Audio, Bitmap, Border, Error, Key, Kind, Palette, Sprite, guess_keys};

const NOTE_EXTENSIONS: [&str; 8] = ["txt", "text", "md", "nfo", "diz", "me", "1st", "scn"];
const NOTE_NAMES: [&str; 6] = ["readme", "license", "licence", "copying", "credits", "authors"];
const UNFINISHED_EXTENSIONS: [&str; 5] = ["bak", "tmp", "part", "crdownload", "swp"];
/// The feet are looked for in this part of the figure's height.
const FEET_FRACTION: u16 = 8;

pub(crate) enum Found {
    Picture(Pose),
    Sound,
    Document,
}

/// A new picture, judged alone.
pub(crate) struct Pose {
    border: Border,
    key: Key,
    stance: Stance,
    /// And whether it is quantised.
    sprite: Option<(Sprite, bool)>,
}

#[derive(Clone, Copy)]
struct Stance {
    canvas: (u16, u16),
    feet: Option<Point>,
}

impl Stance {
    fn of(sprite: &Sprite) -> Self {
        Self { canvas: (sprite.canvas_width, sprite.canvas_height), feet: between_the_feet(sprite) }
    }
}

/// Whether a file of this name is a note or a scene, unless it holds a picture or a sound.
pub fn is_note(name: &str) -> bool {
    let is_among = |known: &[&str], word: &str| known.iter().any(|known| known.eq_ignore_ascii_case(word));
    match names::split(name) {
        (_, "") => is_among(&NOTE_NAMES, &names::unnumbered(name)),
        (_, extension) => is_among(&NOTE_EXTENSIONS, extension),
    }
}

/// Reads a file and says what it is, or why it has no place in a character. Decoded pictures are kept while the
/// budget lasts.
pub(crate) fn examine(name: &str, path: &Path, length: u64, budget: &Budget) -> Result<(Found, Vec<u8>), Problem> {
    if UNFINISHED_EXTENSIONS.iter().any(|extension| names::has_extension(name, extension)) {
        return Err(Problem::new(name, "it is a backup or an unfinished copy", "rename it to use it"));
    }
    let bytes = if is_note(name) { read::whole(path) } else { read::if_media(path, length) };
    let bytes = bytes.map_err(|error| Problem::of(name, error))?;
    let claimed = Kind::of_extension(names::split(name).1);
    let found = match Kind::of(&bytes).filter(|kind| *kind != Kind::Palette).or(claimed) {
        Some(Kind::Picture) => Bitmap::decode(&bytes).map(|bitmap| Found::Picture(Pose::of(&bitmap, budget))),
        Some(Kind::Sound) => Audio::decode(&bytes).map(|_| Found::Sound),
        Some(Kind::Palette) => Palette::decode(&bytes).map(|_| Found::Document),
        None if is_note(name) => Ok(Found::Document),
        None => {
            let cause = "it is not a picture, sound, palette, scene or text note of a kind that vscc reads";
            return Err(Problem::new(name, cause, "save it as PNG, WAV or TXT, or keep it elsewhere"));
        }
    };
    let found = found.or_else(|error: Error| if is_note(name) { Ok(Found::Document) } else { Err(error) });
    Ok((found.map_err(|error| Problem::of(name, error))?, bytes))
}

impl Pose {
    fn of(bitmap: &Bitmap, budget: &Budget) -> Self {
        let border = bitmap.border();
        let key = guess_keys(std::slice::from_ref(&border))[0];
        let (sprite, is_quantised) = bitmap.sprite_and_loss(key);
        let stance = Stance::of(&sprite);
        Self {
            border,
            key,
            stance,
            sprite: budget.spend(sprite.pixels.len() + sprite.alphas.len()).then_some((sprite, is_quantised)),
        }
    }
}

/// The point on the canvas, y down, that is level with the figure's lowest pixel and halfway across its feet.
pub fn between_the_feet(sprite: &Sprite) -> Option<Point> {
    let sprite = sprite.firm();
    let rows = sprite.pixels.rchunks_exact(sprite.width.max(1).into());
    let extent = |row: &[u8]| Some((row.iter().position(|&it| it != 0)?, row.iter().rposition(|&it| it != 0)? + 1));
    let extents = rows.take(sprite.height.div_ceil(FEET_FRACTION).into()).filter_map(extent);
    let (left, right) = extents.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
    let bottom = i32::from(sprite.top) + i32::from(sprite.height);
    Some(Point::clamped(i32::from(sprite.left) + (left + right) as i32 / 2, bottom))
}

/// One origin for poses on one canvas: the ground is where most of them stand, and x is the median of those.
pub fn shared_origin(feet: impl IntoIterator<Item = Point>) -> Option<Point> {
    let mut feet: Vec<Point> = feet.into_iter().collect();
    feet.sort_unstable_by_key(|point| (point.y, point.x));
    let grounded = feet.chunk_by(|a, b| a.y == b.y).max_by_key(|level| level.len())?;
    Some(grounded[grounded.len() / 2])
}

/// Gives pictures that came together their keys, and one origin for each size of canvas.
pub(crate) fn pictures_from(batch: Vec<(String, Contents, Pose)>, character: &Character) -> Vec<Picture> {
    let keys = guess_keys(&batch.iter().map(|(.., pose)| pose.border.clone()).collect::<Vec<_>>());
    let keyed = batch.into_par_iter().zip(keys).map(|((file, contents, pose), key)| {
        let mut stance = pose.stance;
        if key != pose.key {
            stance = contents.sprite_once(key).map_or(stance, |sprite| Stance::of(&sprite));
        } else if let Some(sprite) = pose.sprite {
            contents.keep_sprite(key, sprite);
        }
        (Picture { key, ..Picture::new(file, contents, Point::default()) }, stance)
    });
    let keyed: Vec<(Picture, Stance)> = keyed.collect();
    if keyed.is_empty() {
        return Vec::new();
    }

    let mut feet = FxHashMap::<(u16, u16), Vec<Point>>::default();
    for (_, stance) in &keyed {
        feet.entry(stance.canvas).or_default().extend(stance.feet);
    }
    let mut origins = origins_in_use(character);
    for (canvas @ (width, height), feet) in feet {
        let bottom_centre = Point::clamped((width / 2).into(), height.into());
        origins.entry(canvas).or_insert_with(|| shared_origin(feet).unwrap_or(bottom_centre));
    }
    keyed.into_iter().map(|(picture, stance)| Picture { origin: origins[&stance.canvas], ..picture }).collect()
}

/// The commonest origin on each size of canvas. One picture is read for each origin.
fn origins_in_use(character: &Character) -> FxHashMap<(u16, u16), Point> {
    let mut users = FxHashMap::<Point, (usize, u16, &Picture)>::default();
    for (id, picture) in character.pictures.iter().filter(|(_, picture)| !picture.contents.is_missing()) {
        users.entry(picture.origin).or_insert((0, id.0, picture)).0 += 1;
    }
    let mut users: Vec<_> = users.into_values().collect();
    users.sort_unstable_by_key(|&(count, slot, _)| (count, Reverse(slot)));
    let sized = users.into_par_iter().filter_map(|(.., picture)| {
        let sprite = picture.contents.sprite_once(picture.key).ok()?;
        Some(((sprite.canvas_width, sprite.canvas_height), picture.origin))
    });
    sized.collect::<Vec<_>>().into_iter().collect()
}
