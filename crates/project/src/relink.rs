//! Giving a slot another file.

use std::path::Path;

use vscc_core::files::unused;
use vscc_core::names::FreeNames;
use vscc_core::{Character, Contents, Picture, PictureId, Problem, Sound, SoundId};
use vscc_media::{Audio, Bitmap};

/// Makes a picture slot show the file at `path`, with its origin and frames as they are. If that file is only a
/// renamed one, which Refresh gave an unused slot, that slot is blanked.
pub fn relink_picture(character: &mut Character, id: PictureId, path: &Path) -> Result<(), Problem> {
    let bytes = read(path)?;
    let bitmap = Bitmap::decode(&bytes).map_err(|error| Problem::of(path.display(), error))?;
    let Some(old) = character.pictures.remove(id) else { return Ok(()) };
    let (file, contents) = file_for(character, path, bytes);
    let twins = unused(character).pictures.into_iter();
    for twin in twins.filter(|&twin| character.pictures.get(twin).is_some_and(|it| it.file == file)).collect::<Vec<_>>()
    {
        character.pictures.remove(twin);
    }
    let keys_something = bitmap.sprite(old.key) != bitmap.sprite(vscc_media::Key::None);
    let key = if keys_something { old.key } else { bitmap.guess_key() };
    character.pictures.set(id, Picture { file, contents, key, source: None, ..(*old).clone() });
    Ok(())
}

/// As `relink_picture`.
pub fn relink_sound(character: &mut Character, id: SoundId, path: &Path) -> Result<(), Problem> {
    let bytes = read(path)?;
    Audio::decode(&bytes).map_err(|error| Problem::of(path.display(), error))?;
    character.sounds.remove(id);
    let (file, contents) = file_for(character, path, bytes);
    let twins = unused(character).sounds.into_iter();
    for twin in twins.filter(|&twin| character.sounds.get(twin).is_some_and(|it| it.file == file)).collect::<Vec<_>>() {
        character.sounds.remove(twin);
    }
    character.sounds.set(id, Sound::new(file, contents));
    Ok(())
}

fn read(path: &Path) -> Result<Vec<u8>, Problem> {
    vscc_core::read::whole(path).map_err(|error| Problem::of(path.display(), error))
}

/// The character's own file if it has this one already, and otherwise a copy under a free name.
fn file_for(character: &Character, path: &Path, bytes: Vec<u8>) -> (String, Contents) {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let own =
        character.files().find(|(file, contents)| *file == name && contents.bytes().is_ok_and(|it| *it == *bytes));
    match own {
        Some((file, contents)) => (file.to_owned(), contents.clone()),
        None => (FreeNames::of(character).take(&name), Contents::from_bytes(bytes)),
    }
}
