//! Which sprites and palettes go in the sprite file, and under which numbers.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use vscc_core::recolour::Recolours;
use vscc_core::vsc::BodyPalette;
use vscc_core::{Character, PALETTE_OPTIONS, Picture, PictureId, Point, Progress, Refusal};
use vscc_media::{PortraitSource, Rgb, Sprite};

use super::air::Action;
use super::gauges;
use super::localcoord::Localcoord;
use super::palettes::{Placed, SharedPalettes};
use super::plan::Plan;
use super::portraits;
use super::report::Notes;
use super::roles::Roles;
use super::sff::{Key, Packed, Position, Sff};
use super::stock_poses::{self, StockPose};

const PLAYER_PALETTES: u16 = 1;
/// Palettes of pictures that are not recoloured are numbered from here.
const OTHER_PALETTES: u16 = 2;
/// Groups from here on have a meaning to the engines, or are kept for them.
const RESERVED_GROUPS: u16 = 5000;
/// The first group for pictures that no action below RESERVED_GROUPS shows.
const SPARE_GROUPS: u16 = 10_000;
/// The engines' numbers are signed, so a group stays far short of 16 bits.
const GROUP_SIZE: u16 = 10_000;
/// An unused picture with a longer side is a sheet or a photograph, which would only fill the engines' memory.
const LARGEST_UNUSED: u16 = 1024;
/// Only this many pictures are held unpacked at once.
const BATCH: usize = 64;

pub struct Sprites {
    pub sff: Sff,
    pub keys: FxHashMap<PictureId, Key>,
    /// The body palette in each option.
    pub options: [Vec<Rgb>; PALETTE_OPTIONS],
}

pub fn collect(
    plan: &Plan,
    roles: &Roles,
    actions: &[Action],
    progress: &Progress,
    notes: &mut Notes,
) -> Result<Sprites, Refusal> {
    let character = plan.character;
    let body = character.body_pictures();
    progress.begin(body.len() + character.pictures.count());
    let palette = BodyPalette::of(character, &body, progress)?;
    if palette.colours_in_art() > palette.colours.len() {
        notes.add("The body pictures have more than 255 colours between them, and are reduced to that", "");
    }
    let recolours = Recolours::of(character);
    let options = std::array::from_fn(|option| recolours.palette(option, &palette.with_clear()));
    let mut builder = SffBuilder {
        character,
        body: &palette,
        sff: Sff::default(),
        palettes: SharedPalettes::default(),
        has_dithered: false.into(),
    };
    for (number, colours) in (1..).zip(&options) {
        builder.sff.add_palette(Key(PLAYER_PALETTES, number), Vec::clone(colours));
    }

    let keys = numbered(character, actions);
    let mut pictures: Vec<_> = character.pictures.iter().map(|(id, picture)| (keys[&id], id, picture)).collect();
    pictures.sort_unstable_by_key(|&(key, ..)| key);
    let (used, mut positions) = (character.used_pictures(), FxHashMap::default());
    for batch in pictures.chunks(BATCH) {
        let sprites =
            batch.par_iter().map(|&(_, id, picture)| progress.step().and_then(|()| builder.indexed(id, picture)));
        let mut kept = Vec::new();
        for (&(key, id, picture), (sprite, is_body)) in batch.iter().zip(sprites.collect::<Result<Vec<_>, _>>()?) {
            if sprite.width.max(sprite.height) > LARGEST_UNUSED && !used.contains(&id) {
                notes.add("These large pictures are in no move, and are left out", &picture.file);
            } else {
                kept.push((key, id, axis(picture, &sprite), builder.place(&sprite, is_body), sprite));
            }
        }
        let packed: Vec<Packed> = kept.par_iter().map(|(.., placed, sprite)| pack(sprite, placed)).collect();
        for ((key, id, axis, placed, _), pixels) in kept.into_iter().zip(packed) {
            positions.insert(id, builder.sff.add(key, axis, pixels, placed.palette));
        }
    }
    for pose in stock_poses::all(roles) {
        builder.add_stock_pose(&pose, &positions)?;
    }
    if gauges::shown(character).next().is_some() {
        let (width, height) = gauges::SIZE;
        for (key, colour) in gauges::PARTS {
            let (pixels, colours) = (vec![1; usize::from(width * height)], vec![Rgb::default(), colour]);
            let sprite = Sprite { width, height, pixels, colours, ..Sprite::default() };
            let placed = builder.place(&sprite, false);
            builder.sff.add(key, Point::default(), pack(&sprite, &placed), placed.palette);
        }
    }
    builder.add_portraits(Localcoord::of(plan))?;
    for (colours, count) in builder.palettes.colours().zip(0..=u16::MAX) {
        builder.sff.add_palette(Key(OTHER_PALETTES + count / GROUP_SIZE, count % GROUP_SIZE), colours);
    }
    if builder.has_dithered.into_inner() {
        notes.add("Half-clear pixels become a pattern of solid and clear ones", "");
    }
    Ok(Sprites { sff: builder.sff, keys, options })
}

/// A picture goes in the group of the first action that shows it, as authors number theirs.
fn numbered(character: &Character, actions: &[Action]) -> FxHashMap<PictureId, Key> {
    let mut keys = FxHashMap::default();
    for action in actions {
        let Some(group) = u16::try_from(action.number).ok().filter(|&group| group < RESERVED_GROUPS) else { continue };
        let mut numbers = 0..GROUP_SIZE;
        for picture in action.frames.iter().filter_map(|frame| frame.picture) {
            if !keys.contains_key(&picture) {
                keys.extend(numbers.next().map(|number| (picture, Key(group, number))));
            }
        }
    }
    for (id, _) in character.pictures.iter() {
        keys.entry(id).or_insert(Key(SPARE_GROUPS + id.0 / GROUP_SIZE, id.0 % GROUP_SIZE));
    }
    keys
}

fn pack(sprite: &Sprite, placed: &Placed) -> Packed {
    Packed::new(sprite.width, sprite.height, &placed.remapped(&sprite.pixels))
}

fn axis(picture: &Picture, sprite: &Sprite) -> Point {
    let Point { x, y } = picture.origin;
    Point::clamped(i32::from(x) - i32::from(sprite.left), i32::from(y) - i32::from(sprite.top))
}

struct SffBuilder<'a> {
    character: &'a Character,
    body: &'a BodyPalette,
    sff: Sff,
    palettes: SharedPalettes,
    has_dithered: AtomicBool,
}

impl<'a> SffBuilder<'a> {
    /// The sprite in the palette that it will have, and whether that is the body's.
    fn indexed(&self, id: PictureId, picture: &Picture) -> Result<(Arc<Sprite>, bool), Refusal> {
        let mut sprite = self.body.sprite(id, picture)?;
        if sprite.is_soft() {
            // M.U.G.E.N 1.0 has no alpha in its sprites.
            sprite = Arc::new(sprite.dithered());
            self.has_dithered.store(true, Relaxed);
        }
        Ok(match self.body.remapped(id, &sprite) {
            Some(pixels) => {
                (Arc::new(Sprite { pixels, colours: self.body.with_clear(), alphas: Vec::new(), ..*sprite }), true)
            }
            None => (sprite, false),
        })
    }

    /// The body's palette is 0, which the engines replace with the chosen option. The shared ones follow the options.
    fn place(&mut self, sprite: &Sprite, is_body: bool) -> Placed {
        if is_body {
            return Placed { palette: 0, indices: std::array::from_fn(|index| index as u8) };
        }
        let placed = self.palettes.place(&sprite.colours);
        Placed { palette: PALETTE_OPTIONS + placed.palette, ..placed }
    }

    fn add_stock_pose(&mut self, pose: &StockPose, positions: &FxHashMap<PictureId, Position>) -> Result<(), Refusal> {
        let Some((id, picture)) = self.picture(pose.frame.picture) else { return Ok(()) };
        let (sprite, is_body) = self.indexed(id, picture)?;
        let size = (i32::from(sprite.width), i32::from(sprite.height));
        let (mut origin, mut pixels) = (axis(picture, &sprite), sprite.pixels.clone());
        let (flip, flip_vertical) = (pose.frame.flip, pose.frame.flip_vertical);
        if flip_vertical {
            pixels.reverse();
            origin = Point::clamped(origin.x.into(), size.1 - i32::from(origin.y));
        }
        // Reversing all the pixels has mirrored the rows too.
        if flip != flip_vertical {
            pixels.chunks_exact_mut(sprite.width.max(1).into()).for_each(<[u8]>::reverse);
        }
        if flip {
            origin = Point::clamped(size.0 - i32::from(origin.x), origin.y.into());
        }
        let mut original = positions.get(&id).copied().filter(|_| !flip && !flip_vertical);
        for (group, &anchor) in (pose.key.0..).zip(pose.anchors) {
            let (key, axis) = (Key(group, pose.key.1), pose.axis(anchor, origin, size));
            match original {
                Some(original) => self.sff.link(key, axis, original),
                None => {
                    let placed = self.place(&sprite, is_body);
                    let packed = Packed::new(sprite.width, sprite.height, &placed.remapped(&pixels));
                    original = Some(self.sff.add(key, axis, packed, placed.palette));
                }
            }
        }
        Ok(())
    }

    fn picture(&self, id: Option<PictureId>) -> Option<(PictureId, &'a Picture)> {
        Some((id?, self.character.pictures.get(id?)?))
    }

    fn add_portraits(&mut self, localcoord: Localcoord) -> Result<(), Refusal> {
        let standing = self.character.standing_frame();
        let (source, id) = match self.character.portrait {
            Some(id) => (PortraitSource::Portrait, Some(id)),
            None => (PortraitSource::Figure, standing.and_then(|frame| frame.picture)),
        };
        let Some((id, picture)) = self.picture(id) else { return Ok(()) };
        let (mut sprite, is_body) = self.indexed(id, picture)?;
        if source == PortraitSource::Figure && standing.is_some_and(|frame| frame.flip) {
            let Sprite { width, pixels, .. } = Arc::make_mut(&mut sprite);
            pixels.chunks_exact_mut((*width).max(1).into()).for_each(<[u8]>::reverse);
        }
        let placed = self.place(&sprite, is_body);
        for (key, Sprite { width, height, pixels, .. }) in portraits::both(&sprite, source, localcoord) {
            self.sff.add(key, Point::default(), Packed::new(width, height, &placed.remapped(&pixels)), placed.palette);
        }
        Ok(())
    }
}
