//! Copies the image being painted from and to the character's picture slot.

use std::sync::Arc;

use vscc_core::limits::LimitReached;
use vscc_core::{Character, Contents, ContentsError, Picture, PictureId, names};
use vscc_media::{Bitmap, Key, PictureFormat, Rgb, is_clear};
use vscc_widgets::{Point, point};

use super::image::{Image, Ink};
use crate::files::Files;

pub fn image_of(picture: &Picture) -> Result<Image, ContentsError> {
    let origin = point(picture.origin.x.into(), picture.origin.y.into());
    Ok(Image { bitmap: picture.contents.bitmap()?, key: picture.key, origin })
}

pub fn set_key_and_origin(character: &mut Character, id: PictureId, key: Key, origin: Point) {
    if let Some(picture) = character.pictures.get_mut(id) {
        (picture.key, picture.origin) = (key, vscc_core::Point::clamped(origin.x, origin.y));
    }
}

/// Gives the slot new pixels, to be written at Save.
///
/// The file keeps its format. Where that would lose something, a PNG takes the slot and the original moves, untouched,
/// to a slot of its own; the words to tell the user so are returned.
pub fn store(
    character: &mut Character,
    files: &Files,
    id: PictureId,
    bitmap: Arc<Bitmap>,
) -> Result<Option<String>, LimitReached> {
    let Some(original) = character.pictures.get(id).cloned() else { return Ok(None) };
    let (mut picture, mut news) = (original.clone(), None);
    // Asking for the old bytes also compresses them, so that undo does not keep every version uncompressed.
    let format = original.contents.bytes().ok().and_then(|bytes| PictureFormat::rewritable(&bytes));
    original.contents.forget_sprite();
    // A PNG can hold any image, so it is encoded later. Another format is tried now, in case it cannot.
    let is_png = format == Some(PictureFormat::Png);
    let file = format.filter(|_| !is_png).and_then(|format| bitmap.encode(format).ok());
    if !is_png && file.is_none() {
        picture.file = png_name(character, files, &original.file);
        news = Some(format!(
            "{} cannot hold this edit and is left as it was. {} takes its place.",
            original.file, picture.file
        ));
        if !original.contents.is_missing() {
            character.add_pictures(vec![Picture { source: None, body: None, ..original }])?;
        }
    }
    picture.contents = file.map_or_else(|| Contents::png_of(bitmap), Contents::from_bytes);
    character.pictures.set(id, picture);
    Ok(news)
}

/// Adds a PNG to the character, named after `like`.
pub fn add(character: &mut Character, files: &Files, like: &str, image: &Image) -> Result<PictureId, LimitReached> {
    let origin = vscc_core::Point::clamped(image.origin.x, image.origin.y);
    let picture = Picture::new(png_name(character, files, like), Contents::from_bytes(image.bitmap.to_png()), origin);
    Ok(character.add_pictures(vec![Picture { key: image.key, ..picture }])?[0])
}

/// A clear image of the size and origin of `like`, or else one for a fighter of the usual height.
pub fn blank(like: Option<&Image>) -> Image {
    let (size, origin) =
        like.map_or(((128, 128), point(64, 120)), |it| ((it.bitmap.width, it.bitmap.height), it.origin));
    Image { bitmap: Bitmap::clear(size.0, size.1), key: Key::None, origin }
}

/// Replaces a colour in every picture but `except`, and says in how many. Palette options follow the colour.
pub fn replace_everywhere(
    character: &mut Character,
    files: &Files,
    except: PictureId,
    old: Ink,
    new: Ink,
) -> Result<usize, LimitReached> {
    let has_colour = |picture: &Picture| {
        picture.sprite().is_ok_and(|it| it.colours.iter().skip(1).any(|&colour| colour == Rgb::of(old)))
    };
    let others = character.pictures.iter().filter(|&(id, picture)| id != except && has_colour(picture));
    let others: Vec<PictureId> = others.map(|(id, _)| id).collect();
    let mut replaced = 0;
    for id in others {
        // The sprite of a photograph may list a colour that none of its pixels has.
        if let Some(Ok(mut image)) = character.pictures.get(id).map(image_of)
            && image.replace(old, new)
        {
            store(character, files, id, Arc::new(image.bitmap))?;
            set_key_and_origin(character, id, image.key, image.origin);
            // Encodes it now, or every picture would be in memory raw.
            character.pictures.get(id).map(|picture| picture.contents.bytes());
            replaced += 1;
        }
    }
    for option in Arc::make_mut(&mut character.palettes) {
        if let Some(swapped) = option.swaps.get(&Rgb::of(old)).copied().filter(|_| !is_clear(new)) {
            option.swaps.entry(Rgb::of(new)).or_insert(swapped);
        }
    }
    Ok(replaced)
}

fn png_name(character: &Character, files: &Files, like: &str) -> String {
    files.free_names(character).take(&format!("{}.png", names::split(like).0))
}
