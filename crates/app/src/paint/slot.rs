//! Between the sheet on the easel and the character's picture slot.

use vscc_core::limits::LimitReached;
use vscc_core::{Character, Contents, ContentsError, Picture, PictureId, names};
use vscc_media::{Bitmap, PictureFormat, Rgb, is_clear};
use vscc_widgets::point;

use super::sheet::{Ink, Sheet};
use crate::files::Files;

pub fn sheet_of(picture: &Picture) -> Result<Sheet, ContentsError> {
    let origin = point(picture.origin.x.into(), picture.origin.y.into());
    Ok(Sheet { bitmap: picture.contents.bitmap()?, key: picture.key, origin })
}

/// Gives the slot the sheet's key and origin and, if `is_repainted`, its pixels, to be written at Save.
///
/// The file keeps its format. Where that would lose something, a PNG takes the slot and the original moves, untouched,
/// to a slot of its own; the words to tell the user so are returned.
pub fn store(
    character: &mut Character,
    files: &Files,
    id: PictureId,
    sheet: &Sheet,
    is_repainted: bool,
) -> Result<Option<String>, LimitReached> {
    let Some(original) = character.pictures.get(id).cloned() else { return Ok(None) };
    let origin = vscc_core::Point::clamped(sheet.origin.x, sheet.origin.y);
    let mut picture = Picture { key: sheet.key, origin, ..original.clone() };
    let mut news = None;
    if is_repainted {
        let format = original.contents.bytes().ok().and_then(|bytes| PictureFormat::rewritable(&bytes));
        let file = format.and_then(|format| sheet.bitmap.encode(format).ok());
        if file.is_none() {
            picture.file = png_name(character, files, &original.file);
            news = Some(format!(
                "{} cannot hold this edit and is left as it was. {} takes its place.",
                original.file, picture.file
            ));
            if !original.contents.is_missing() {
                character.add_pictures(vec![Picture { source: None, body: None, ..original }])?;
            }
        }
        picture.contents = Contents::from_bytes(file.unwrap_or_else(|| sheet.bitmap.to_png()));
    }
    character.pictures.set(id, picture);
    Ok(news)
}

/// Adds a PNG to the character, named after `like`.
pub fn add(character: &mut Character, files: &Files, like: &str, sheet: &Sheet) -> Result<PictureId, LimitReached> {
    let origin = vscc_core::Point::clamped(sheet.origin.x, sheet.origin.y);
    let picture = Picture::new(png_name(character, files, like), Contents::from_bytes(sheet.bitmap.to_png()), origin);
    Ok(character.add_pictures(vec![Picture { key: sheet.key, ..picture }])?[0])
}

/// A clear sheet of the size and origin of `like`, or else one for a fighter of the usual height.
pub fn blank(like: Option<&Sheet>) -> Sheet {
    let (size, origin) =
        like.map_or(((128, 128), point(64, 120)), |it| ((it.bitmap.width, it.bitmap.height), it.origin));
    Sheet { bitmap: Bitmap::clear(size.0, size.1), key: vscc_media::Key::None, origin }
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
    for &id in &others {
        if let Some(Ok(mut sheet)) = character.pictures.get(id).map(sheet_of) {
            sheet.replace(old, new);
            store(character, files, id, &sheet, true)?;
        }
    }
    for option in std::sync::Arc::make_mut(&mut character.palettes) {
        if let Some(swapped) = option.swaps.get(&Rgb::of(old)).copied().filter(|_| !is_clear(new)) {
            option.swaps.entry(Rgb::of(new)).or_insert(swapped);
        }
    }
    Ok(others.len())
}

fn png_name(character: &Character, files: &Files, like: &str) -> String {
    files.free_names(character).take(&format!("{}.png", names::split(like).0))
}
