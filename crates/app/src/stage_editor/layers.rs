//! Edits of one layer, and the order of them all.

use vscc_core::{Point, Ticks};
use vscc_game::{Depth, Layer, Stage};
use vscc_media::{Key, Rgb, guess_keys, is_clear};

use super::files;
use crate::context::Context;
use crate::outside;

#[derive(Clone, Copy)]
pub enum LayerEdit {
    Forward,
    Backward,
    Depth(Depth),
    Ticks(u16),
    /// Whether its background is clear.
    Keyed(bool),
    /// The colour that it has at this place on the stage becomes clear.
    KeyAt(Point),
    Duplicate,
    Split,
    Join,
    Replace,
    EditOutside,
}

impl LayerEdit {
    /// Returns where the layer is afterwards.
    pub fn apply(self, mut index: usize, cx: &mut Context) -> usize {
        let Some(first) = cx.stage.current().layers.get(index).map(|layer| layer.pictures.first()) else {
            return index;
        };
        let label = match self {
            Self::Forward | Self::Backward | Self::Depth(_) => "Order of layers",
            Self::Ticks(_) => "Ticks",
            Self::Keyed(_) | Self::KeyAt(_) => "Clear colour",
            Self::Duplicate => "Duplicate layer",
            Self::Split => "Split layer",
            Self::Join => "Join layers",
            Self::Replace => {
                files::replace(index, cx);
                return index;
            }
            Self::EditOutside => {
                if let Some(file) = first.map(|picture| picture.file.clone()) {
                    outside::edit_file_of::<Stage>(cx, file, outside::Editor::Picture, |_| {});
                }
                return index;
            }
        };
        cx.change(label, |stage: &mut Stage| index = self.change(&mut stage.layers, index));
        index
    }

    fn change(self, layers: &mut Vec<Layer>, index: usize) -> usize {
        let layer = &mut layers[index];
        match self {
            Self::Forward | Self::Backward => return step(layers, index, matches!(self, Self::Forward)),
            Self::Depth(depth) => {
                layer.depth = depth;
                return sort(layers, index);
            }
            Self::Ticks(ticks) => layer.ticks = Ticks(ticks),
            Self::Keyed(false) => layer.pictures.iter_mut().for_each(|picture| picture.key = Key::None),
            Self::Keyed(true) => guess_key(layer),
            Self::KeyAt(at) => {
                let colour = colour_at(layer, at);
                layer.pictures.iter_mut().for_each(|picture| picture.key = colour.map_or(picture.key, Key::Colour));
            }
            Self::Duplicate => {
                let copy = Layer { at: Point::clamped(i32::from(layer.at.x) + 16, layer.at.y.into()), ..layer.clone() };
                layers.insert(index + 1, copy);
                return index + 1;
            }
            Self::Split => {
                let mut whole = layer.clone();
                whole.pictures.dedup();
                let stills = whole.pictures.iter().map(|it| Layer { pictures: vec![it.clone()], ..whole.clone() });
                layers.splice(index..=index, stills);
            }
            Self::Join if index > 0 => {
                let joined = layers.remove(index);
                layers[index - 1].pictures.extend(joined.pictures);
                return index - 1;
            }
            Self::Join | Self::Replace | Self::EditOutside => {}
        }
        index
    }
}

/// The layers by number from front to back, with None for the fighters among them.
pub fn listed(stage: &Stage) -> Vec<Option<usize>> {
    let at = |depth| (0..stage.layers.len()).rev().filter(move |&index| stage.layers[index].depth == depth).map(Some);
    at(Depth::Front).chain([None]).chain(at(Depth::Behind)).collect()
}

/// Puts those in front last, and says where the one at `index` went.
fn sort(layers: &mut [Layer], index: usize) -> usize {
    let rank = |at: usize| (layers[at].depth == Depth::Front, at);
    let sorted = (0..layers.len()).filter(|&other| rank(other) < rank(index)).count();
    layers.sort_by_key(|layer| layer.depth == Depth::Front);
    sorted
}

/// Past the next layer, or past the fighters if they come first.
fn step(layers: &mut [Layer], index: usize, is_forward: bool) -> usize {
    let index = sort(layers, index);
    let next = if is_forward { Some(index + 1) } else { index.checked_sub(1) };
    match next.filter(|&next| layers.get(next).is_some_and(|it| it.depth == layers[index].depth)) {
        Some(next) => {
            layers.swap(index, next);
            next
        }
        None => {
            layers[index].depth = if is_forward { Depth::Front } else { Depth::Behind };
            index
        }
    }
}

/// As for sprites. Where that finds no background, the colour of the top left corner.
fn guess_key(layer: &mut Layer) {
    let bitmaps: Vec<_> = layer.pictures.iter().map(|picture| picture.contents.bitmap().ok()).collect();
    let keys = guess_keys(&Vec::from_iter(bitmaps.iter().flatten().map(|bitmap| bitmap.border())));
    let readable = layer.pictures.iter_mut().zip(&bitmaps).filter_map(|(picture, it)| Some((picture, it.as_ref()?)));
    for ((picture, bitmap), key) in readable.zip(keys) {
        picture.key = if key == Key::None { Key::Colour(Rgb::of(bitmap.pixel(0, 0))) } else { key };
    }
}

fn colour_at(layer: &Layer, at: Point) -> Option<Rgb> {
    let (bounds, bitmap) = (layer.bounds()?, layer.pictures.first()?.contents.bitmap().ok()?);
    let [x, y] = [i32::from(at.x) - bounds.left, i32::from(at.y) - bounds.top].map(u16::try_from);
    Some(bitmap.pixel(x.ok()?, y.ok()?)).filter(|&pixel| !is_clear(pixel)).map(Rgb::of)
}

/// Whether the layer shows anything at a place on the stage.
pub fn covers(layer: &Layer, at: Point, tick: u32) -> bool {
    let pixel = || {
        let picture = layer.picture_at(tick)?;
        let sprite = picture.sprite().ok()?;
        let inside = |at: i16, place: i16, origin: i16, start: u16, length: u16| {
            let offset = i32::from(at) - i32::from(place) + i32::from(origin) - i32::from(start);
            usize::try_from(offset).ok().filter(|&offset| offset < length.into())
        };
        let x = inside(at.x, layer.at.x, picture.origin.x, sprite.left, sprite.width)?;
        let y = inside(at.y, layer.at.y, picture.origin.y, sprite.top, sprite.height)?;
        sprite.pixels.get(y * usize::from(sprite.width) + x).copied()
    };
    pixel().is_some_and(|index| index != 0)
}
