//! JSON atlases as Aseprite and TexturePacker write them, and with the comments and loose commas of hand edits.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use vscc_core::Ticks;
use vscc_core::limits::{LimitReached, MAX_ITEMS};
use vscc_media::{Bitmap, Kind, MAX_PIXELS};

use super::aseprite::{Tag, tagged};
use super::{Clip, Collected, Contents, Cutting, Error, File, Form, NumberedPicture, read_bytes, sequences, text_of};
use crate::names::Name;
use crate::pose::turned_anticlockwise;
use crate::{ArtFrame, Pose};

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct Region {
    #[serde(deserialize_with = "whole")]
    x: u16,
    #[serde(deserialize_with = "whole")]
    y: u16,
    #[serde(deserialize_with = "whole")]
    w: u16,
    #[serde(deserialize_with = "whole")]
    h: u16,
}

/// Some exporters write 16 as 16.0.
fn whole<'de, D: Deserializer<'de>>(from: D) -> Result<u16, D::Error> {
    let number = f64::deserialize(from)?;
    let whole = Some(number as u16).filter(|&whole| f64::from(whole) == number);
    whole.ok_or_else(|| serde::de::Error::custom(format_args!("{number} is not a whole number from 0 to 65535")))
}

/// A packer that extrudes or pads can put the trimmed part a little outside the source.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct Offset {
    x: f32,
    y: f32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct AtlasFrame {
    #[serde(default)]
    filename: String,
    frame: Region,
    /// Stored a quarter turn clockwise. `frame` has the size before the turn.
    #[serde(default)]
    rotated: bool,
    #[serde(default)]
    sprite_source_size: Offset,
    source_size: Option<Region>,
    duration: Option<f32>,
}

#[derive(Deserialize)]
struct FrameTag {
    name: String,
    #[serde(deserialize_with = "whole")]
    from: u16,
    #[serde(deserialize_with = "whole")]
    to: u16,
    #[serde(default)]
    direction: String,
}

/// Reads the atlases among `files`, or beside a named picture, and takes their pictures out of the list.
pub fn read_all(files: &mut Vec<File>, cutting: Cutting, collected: &mut Collected) -> Result<(), Error> {
    let named = files.iter().filter(|file| file.is_named && file.contents == Contents::Picture);
    let beside = named.map(|file| file.path.with_extension("json")).filter(|path| path.is_file());
    let unlisted = beside.filter(|path| files.iter().all(|file| file.path != *path));
    let beside: Vec<File> = unlisted.filter_map(|path| File::at(path, false).ok()).collect();
    let mut used = Vec::new();
    for file in files.iter().chain(&beside).filter(|file| file.contents == Contents::Atlas) {
        let known = used.len();
        let outcome = read(file, cutting, &mut used);
        let clips = collected.tolerate(file, outcome)?;
        let sources = || used[known..].iter().chain([&file.path]).cloned();
        collected.clips.extend(clips.into_iter().flatten().map(|clip| Clip { files: sources().collect(), ..clip }));
    }
    files.retain(|file| !used.contains(&file.path));
    Ok(())
}

fn read(file: &File, cutting: Cutting, used: &mut Vec<PathBuf>) -> Result<Vec<Clip>, Error> {
    let fault = |cause: &dyn std::fmt::Display| {
        let problem = format!("this is not an Aseprite or TexturePacker atlas ({cause}); export it again as JSON");
        Error::in_file(&file.path, problem)
    };
    let text = vscc_media::text(&read_bytes(&file.path)?);
    let atlas: Value = jsonc_parser::parse_to_serde_value(&text, &Default::default()).map_err(|cause| fault(&cause))?;
    let pages = atlas["textures"].as_array().map_or(std::slice::from_ref(&atlas), Vec::as_slice);
    let mut frames: Vec<(String, ArtFrame)> = Vec::new();
    for page in pages {
        let entries = entries(&page["frames"]).map_err(|cause| fault(&cause))?;
        let image = page["image"].as_str().or(page["meta"]["image"].as_str());
        let path = find_picture(&file.path, image.unwrap_or_default())?;
        let cut_out = cut(&path, &entries, cutting, file)?;
        frames.extend(entries.into_iter().map(|entry| entry.filename).zip(cut_out));
        used.push(path);
    }
    let tags = Option::<Vec<FrameTag>>::deserialize(&atlas["meta"]["frameTags"]).map_err(|cause| fault(&cause))?;
    let tag = |FrameTag { name, from, to, direction }| {
        let direction = direction.to_lowercase();
        let (reverse, ping_pong) = (direction.contains("reverse"), direction.contains("ping"));
        Tag { name, first: from.into(), last: to.into(), reverse, ping_pong }
    };
    let tags: Vec<Tag> = tags.into_iter().flatten().map(tag).collect();
    if !tags.is_empty() {
        return Ok(tagged(file, frames.into_iter().map(|(_, frame)| frame).collect(), &tags, Form::Atlas));
    }
    let pose_only = |(name, frame): (String, ArtFrame)| {
        let mut place = file.inside();
        place.extend(name.split(['/', '\\']).map(str::to_owned));
        let last = place.pop().unwrap_or_default();
        let is_extension = |ending: &str| Kind::of_extension(ending).is_some() || ending.starts_with("ase");
        let stem =
            last.rsplit_once('.').filter(|(_, ending)| is_extension(ending)).map_or(last.as_str(), |(stem, _)| stem);
        NumberedPicture { place, name: Name::of(stem), frame, file: None }
    };
    Ok(sequences(frames.into_iter().map(pose_only).collect(), Form::Atlas))
}

fn entries(frames: &Value) -> Result<Vec<AtlasFrame>, serde_json::Error> {
    let named =
        |(name, entry): (&String, &Value)| Ok(AtlasFrame { filename: name.clone(), ..AtlasFrame::deserialize(entry)? });
    match frames {
        Value::Object(by_name) => {
            let mut entries = by_name.iter().map(named).collect::<Result<Vec<_>, _>>()?;
            // Tags count frames in order, which a program that sorts keys has lost unless the names give it.
            let parts = |entry: &AtlasFrame| Name::of(&entry.filename).without_frame_number();
            if entries.windows(2).all(|pair| parts(&pair[0]).0 == parts(&pair[1]).0) {
                entries.sort_by_cached_key(|entry| parts(entry).1);
            }
            Ok(entries)
        }
        Value::Null => Err(serde::de::Error::missing_field("frames")),
        list => Vec::deserialize(list),
    }
}

/// Exporters write paths of the artist's own computer, so only the file name counts, in any letter case.
/// It is looked for in the atlas's folder and the one subfolder that it names, and nowhere else.
fn find_picture(atlas: &Path, image: &str) -> Result<PathBuf, Error> {
    let mut parts = image.rsplit(['/', '\\']);
    let (wanted, subfolder) = (parts.next().unwrap_or_default(), parts.next());
    let find = |folder: &Path, name: &str| {
        let paths = std::fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
        let alike = paths.filter(|path| text_of(path.file_name()).to_lowercase() == name.to_lowercase());
        alike.max_by_key(|path| text_of(path.file_name()) == name)
    };
    let folder = atlas.parent().unwrap_or(Path::new("."));
    let below = subfolder.and_then(|name| find(&find(folder, name)?, wanted));
    let namesake = || find(folder, &text_of(atlas.with_extension("png").file_name()));
    let missing = || Error::in_file(atlas, format!("its picture \"{wanted}\" is missing; put it in the same folder"));
    below.or_else(|| find(folder, wanted)).filter(|path| path.is_file()).or_else(namesake).ok_or_else(missing)
}

fn cut(picture: &Path, entries: &[AtlasFrame], cutting: Cutting, atlas: &File) -> Result<Vec<ArtFrame>, Error> {
    if entries.len() > MAX_ITEMS {
        return Err(Error::in_file(&atlas.path, LimitReached { what: "pictures", limit: MAX_ITEMS }));
    }
    if entries.iter().map(|entry| usize::from(entry.frame.w) * usize::from(entry.frame.h)).sum::<usize>() > MAX_PIXELS {
        return Err(Error::in_file(&atlas.path, vscc_media::Error::AnimationTooLarge));
    }
    let sheet = Bitmap::decode(&read_bytes(picture)?).map_err(|problem| Error::in_file(picture, problem))?;
    let key = cutting.background.unwrap_or_else(|| sheet.guess_key());
    let frame = |entry: &AtlasFrame| {
        let Region { x, y, w, h } = entry.frame;
        let (across, down) = if entry.rotated { (h, w) } else { (w, h) };
        let stored = sheet.cropped(x, y, across, down);
        if (stored.width, stored.height) != (across, down) {
            let problem =
                format!("frame \"{}\" lies outside its picture; export the two again together", entry.filename);
            return Err(Error::in_file(&atlas.path, problem));
        }
        let canvas = entry.source_size.unwrap_or(entry.frame);
        Bitmap::checked_size(canvas.w.into(), canvas.h.into())
            .map_err(|problem| Error::in_file(&atlas.path, problem))?;
        let part = if entry.rotated { turned_anticlockwise(&stored) } else { stored };
        let place = (entry.sprite_source_size.x as i32, entry.sprite_source_size.y as i32);
        let pose = Pose::on_canvas(&part, key, place, (canvas.w.into(), canvas.h.into()), true);
        Ok(ArtFrame::new(pose, entry.duration.map(|millis| Ticks::from_millis(millis as u32))))
    };
    entries.par_iter().map(frame).collect()
}
