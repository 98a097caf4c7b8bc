//! What would block Compile.
//!
//! Of the five preconditions of the 1997 design, the first is that the user asks, and the third, that the list of moves
//! has no empty slots, always holds. The others are checked here: no bad picture or sound, no frame that refers to a
//! blank slot, and every required move complete.

use rayon::prelude::*;
use vscc_media::Audio;

use crate::names::TextKind;
use crate::{Character, ContentsError, Move, MoveId, Picture, PictureId, Problem, Role, Site, Sound, SoundId, valid};

/// Every problem, in the order of the preconditions. It reads every file that has not been decoded yet.
pub fn check(character: &Character) -> Vec<Problem> {
    let pictures: Vec<_> = character.pictures.iter().collect();
    let sounds: Vec<_> = character.sounds.iter().collect();
    let pictures = pictures.into_par_iter().filter_map(|(id, picture)| {
        picture.contents.check_picture().err().map(|error| bad_picture(id, picture, &error))
    });
    let sounds = sounds.into_par_iter().filter_map(|(id, sound)| sound_bytes(id, sound).err());
    let mut problems: Vec<Problem> = pictures.chain(sounds).collect();
    problems.extend(mistakes(character));
    problems
}

/// The slots whose files Refresh did not find.
pub fn missing_files(character: &Character) -> Vec<Problem> {
    let pictures = character.pictures.iter().filter(|(_, picture)| picture.contents.is_missing());
    let sounds = character.sounds.iter().filter(|(_, sound)| sound.contents.is_missing());
    let pictures = pictures.map(|(id, picture)| bad_picture(id, picture, &ContentsError::Missing));
    pictures.chain(sounds.map(|(id, sound)| bad_sound(id, sound, &ContentsError::Missing))).collect()
}

/// The problems that are not in pictures or sounds. Whatever else can block Compile is added here.
pub fn mistakes(character: &Character) -> Vec<Problem> {
    [incomplete_parts(character), crate::scene::problems(character)].concat()
}

/// Blank slots in use and unfinished required moves, which no .VSC has.
pub(crate) fn incomplete_parts(character: &Character) -> Vec<Problem> {
    let mut problems = Vec::new();
    problems.extend(valid::within_limits(character).err().map(|limit| Problem::of(moves_file(), limit)));
    for (id, found) in character.moves.iter() {
        blank_slots(character, id, found, &mut problems);
    }
    if let Some(portrait) = character.portrait.filter(|&id| character.pictures.get(id).is_none()) {
        let cause = format_args!("the portrait is picture slot {}, which is blank", portrait.0);
        problems
            .push(Problem::new(text_file(TextKind::Gfx), cause, "choose another portrait, or none").at(Site::Portrait));
    }
    problems.extend(Role::REQUIRED.into_iter().filter_map(|role| incomplete(character, role)));
    problems
}

pub(crate) fn bad_picture(id: PictureId, picture: &Picture, error: &ContentsError) -> Problem {
    Problem::of(&picture.file, error).at(Site::Picture(id))
}

fn bad_sound(id: SoundId, sound: &Sound, error: &ContentsError) -> Problem {
    Problem::of(&sound.file, error).at(Site::Sound(id))
}

/// The file of a sound that can be played.
pub(crate) fn sound_bytes(id: SoundId, sound: &Sound) -> Result<std::sync::Arc<[u8]>, Problem> {
    let playable = sound.contents.bytes().and_then(|bytes| Ok(Audio::decode(&bytes).map(|_| bytes)?));
    playable.map_err(|error| bad_sound(id, sound, &error))
}

/// A character does not know its folder, so its text files go by their extensions: see `Directory::name_files`.
fn text_file(part: TextKind) -> String {
    format!(".{}", part.extension())
}

fn moves_file() -> String {
    text_file(TextKind::Mvs)
}

fn blank_slots(character: &Character, id: MoveId, found: &Move, problems: &mut Vec<Problem>) {
    for (index, frame) in found.frames.iter().enumerate() {
        let picture = frame.picture.filter(|&it| character.pictures.get(it).is_none()).map(|it| ("picture", it.0));
        let sounds = frame.sounds().filter(|&it| character.sounds.get(it).is_none()).map(|it| ("sound", it.0));
        for (kind, slot) in picture.into_iter().chain(sounds) {
            let cause =
                format_args!("frame {} of \"{}\" uses {kind} slot {slot}, which is blank", index + 1, found.name);
            let remedy = format_args!("choose another {kind} for it");
            problems.push(Problem::new(moves_file(), cause, remedy).at(Site::Frame(id, index)));
        }
    }
}

fn incomplete(character: &Character, role: Role) -> Option<Problem> {
    if character.moves.with_role(role).is_some() {
        return None;
    }
    let keyword = role.keyword();
    let (cause, remedy, site) = match character.moves.iter().find(|(_, found)| found.role() == Some(role)) {
        Some((id, _)) => ("has no picture", "choose a picture for one of its frames", Site::Move(id)),
        None => ("is missing", "add a move with that role and give it a picture", Site::Role(role)),
    };
    Some(Problem::new(moves_file(), format_args!("the required move \"{keyword}\" {cause}"), remedy).at(site))
}
