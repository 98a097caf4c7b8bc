//! Unity's slices of a picture, in its `.meta` file, and the `.anim` clips that play them.

use std::path::PathBuf;

use rustc_hash::FxHashMap;
use vscc_core::Ticks;
use yaml_rust2::parser::Parser;
use yaml_rust2::{Event, Yaml, YamlLoader};

use super::{Description, File, Parsed, Piece, pixels};
use crate::Area;

/// The id of a picture that is one sprite. Older versions number slices from it in twos.
const FIRST_SPRITE: i64 = 21_300_000;
const SLICED: i64 = 2;
const CUSTOM_PIVOT: i64 = 9;
const DEEPEST: i32 = 64;

/// The file's one object. Unity's directives and tags are left out, as they are not quite YAML.
fn object(text: &str) -> Parsed<Yaml> {
    let lines = text
        .lines()
        .flat_map(|line| line.split('\r'))
        .filter(|line| !line.starts_with('%') && !line.starts_with("---"));
    let text: String = lines.flat_map(|line| [line, "\n"]).collect();
    // The loader uses the stack for each level, and copies every alias. Unity writes neither.
    let (mut parser, mut depth) = (Parser::new_from_str(&text), 0);
    loop {
        match parser.next_token().map_err(|cause| cause.to_string())?.0 {
            Event::MappingStart(..) | Event::SequenceStart(..) if depth < DEEPEST => depth += 1,
            Event::MappingStart(..) | Event::SequenceStart(..) | Event::Alias(_) => {
                return Err("it is nested too deeply".into());
            }
            Event::MappingEnd | Event::SequenceEnd => depth -= 1,
            Event::StreamEnd => break,
            _ => {}
        }
    }
    Ok(YamlLoader::load_from_str(&text).map_err(|cause| cause.to_string())?.pop().unwrap_or(Yaml::Null))
}

fn items(list: &Yaml) -> &[Yaml] {
    list.as_vec().map_or(&[], Vec::as_slice)
}

fn decimal(value: &Yaml) -> Option<f64> {
    value.as_f64().or(value.as_i64().map(|whole| whole as f64))
}

/// A name or a guid may look like a number.
fn word(value: &Yaml) -> String {
    match value {
        Yaml::String(text) | Yaml::Real(text) => text.clone(),
        other => other.as_i64().map(|whole| whole.to_string()).unwrap_or_default(),
    }
}

fn slice(sprite: &Yaml, whole: &Piece) -> Parsed<Piece> {
    let name = word(&sprite["name"]);
    let [Some(x), Some(y), Some(width), Some(height)] =
        ["x", "y", "width", "height"].map(|key| decimal(&sprite["rect"][key]).map(pixels))
    else {
        return Err(format!("sprite \"{name}\" lacks a position or a size"));
    };
    let is_custom = sprite["alignment"].as_i64() == Some(CUSTOM_PIVOT);
    let pivot = decimal(&sprite["pivot"]["x"]).zip(decimal(&sprite["pivot"]["y"])).filter(|_| is_custom);
    let (region, pivot) = (Some(Area::sized(x, y, width, height)), pivot.map(|(x, y)| (x as f32, 1.0 - y as f32)));
    Ok(Piece { name, region, is_from_below: true, pivot, ..whole.clone() })
}

/// What the `.meta` files of a pack say.
#[derive(Default)]
pub struct Sprites {
    slices: FxHashMap<PathBuf, Parsed<Vec<Piece>>>,
    /// By the guid of the picture and the sprite's id in it.
    by_id: FxHashMap<(String, i64), Piece>,
}

impl Sprites {
    pub fn learn(&mut self, meta: &File) {
        let slices = meta.text().map_err(|error| error.to_string()).and_then(|text| self.read(&text, meta));
        self.slices.insert(meta.path.clone(), slices);
    }

    fn read(&mut self, text: &str, file: &File) -> Parsed<Vec<Piece>> {
        let meta = object(text)?;
        let (guid, importer) = (word(&meta["guid"]), &meta["TextureImporter"]);
        let whole = Piece { picture: file.path.with_extension("").to_string_lossy().into(), ..Piece::default() };
        let is_sliced = importer["spriteMode"].as_i64() == Some(SLICED);
        let sprites = if is_sliced { items(&importer["spriteSheet"]["sprites"]) } else { &[] };
        let slices = sprites.iter().map(|sprite| slice(sprite, &whole)).collect::<Parsed<Vec<_>>>()?;
        let old = importer["fileIDToRecycleName"].as_hash().into_iter().flatten();
        let newer = items(&importer["internalIDToNameTable"]).iter().map(|row| (&row["first"][213], &row["second"]));
        let ids: FxHashMap<String, i64> =
            old.chain(newer).filter_map(|(id, name)| Some((word(name), id.as_i64()?))).collect();
        self.by_id.insert((guid.clone(), FIRST_SPRITE), whole);
        for ((sprite, slice), counted) in sprites.iter().zip(&slices).zip((FIRST_SPRITE..).step_by(2)) {
            let id = sprite["internalID"].as_i64().filter(|&id| id != 0).or(ids.get(&slice.name).copied());
            self.by_id.insert((guid.clone(), id.unwrap_or(counted)), slice.clone());
        }
        Ok(slices)
    }

    pub(super) fn slices(&self, meta: &File) -> Parsed {
        self.slices.get(&meta.path).cloned().unwrap_or(Ok(Vec::new())).map(Description::of)
    }

    /// A clip's keys for pictures that are not in the pack are passed over.
    pub(super) fn clip(&self, text: &str, name: String) -> Parsed {
        let file = object(text)?;
        let curves = items(&file["AnimationClip"]["m_PPtrCurves"]).iter();
        let curves = curves.filter(|curve| curve["attribute"].as_str() == Some("m_Sprite"));
        let keys = curves.min_by_key(|curve| word(&curve["path"]).len()).map_or(&[][..], |it| items(&it["curve"]));
        let stop = decimal(&file["AnimationClip"]["m_AnimationClipSettings"]["m_StopTime"]);
        let ends = keys.iter().skip(1).map(|key| decimal(&key["time"])).chain([stop]);
        let piece = |(key, end): (&Yaml, Option<f64>)| {
            let sprite = self.by_id.get(&(word(&key["value"]["guid"]), key["value"]["fileID"].as_i64()?))?;
            let seconds = end.zip(decimal(&key["time"])).map(|(end, start)| end - start).filter(|_| keys.len() > 1);
            Some(Piece {
                ticks: seconds.map(|seconds| Ticks::from_millis((seconds * 1000.0) as u32)),
                ..sprite.clone()
            })
        };
        let mut description = Description::default();
        description.add(name, keys.iter().zip(ends).filter_map(piece));
        Ok(description)
    }
}
