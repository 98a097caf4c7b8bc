//! The resources and scenes of Godot 3 and 4: their SpriteFrames, or else the tracks of an AnimationPlayer.

mod player;

use rustc_hash::FxHashMap;
use serde_json::Value;
use vscc_core::Ticks;

use super::{Description, Parsed, Piece, numbers};
use crate::Area;
use player::Scene;

/// How many files deep a scene may be built on others.
const DEEPEST: u8 = 3;

/// By what stands for each in [`as_json`].
type Textures = FxHashMap<String, Piece>;
/// Gives the text of the file at a `res://` path.
pub type Load<'a> = &'a dyn Fn(&str) -> Option<String>;

/// What stands between `[` and `]`, and the lines under it.
struct Section<'a> {
    heading: &'a str,
    body: &'a str,
}

impl<'a> Section<'a> {
    fn attribute(&self, key: &str) -> Option<&'a str> {
        let (_, value) = self.heading.split_once(&format!(" {key}="))?;
        value.strip_prefix('"').map_or(value.split(' ').next(), |quoted| quoted.split('"').next())
    }

    /// The rest of the section, from a property's value on.
    fn starting_at(&self, key: &str) -> Option<&'a str> {
        Some(self.body.split_once(&format!("\n{key} = "))?.1)
    }

    fn property(&self, key: &str) -> Option<&'a str> {
        self.starting_at(key)?.lines().next()
    }
}

/// Godot's values are JSON but for `&"name"` and calls such as `SubResource("id")`, which become `"SubResource id"`.
fn as_json(value: &str) -> String {
    let (mut json, mut rest) = (String::new(), value);
    while let Some((before, after)) = rest.split_once("Resource(") {
        let (before, kind) = before.split_at_checked(before.len().saturating_sub(3)).unwrap_or((before, ""));
        let (id, after) = after.split_once(')').unwrap_or_default();
        json.extend([before, "\"", kind, "Resource ", id.trim_matches([' ', '"']), "\""]);
        rest = after;
    }
    (json + rest).replace("&\"", "\"")
}

fn sections(text: &str) -> Vec<Section<'_>> {
    let sections = text.split("\n[").filter_map(|section| {
        let (heading, body) = section.split_at(section.find('\n').unwrap_or(section.len()));
        Some(Section { heading: heading.strip_suffix(']')?, body })
    });
    sections.collect()
}

fn textures(sections: &[Section<'_>]) -> Parsed<Textures> {
    let mut textures = Textures::default();
    for (section, id) in sections.iter().filter_map(|section| Some((section, section.attribute("id")?))) {
        if let Some(path) = section.attribute("path") {
            textures.insert(format!("ExtResource {id}"), Piece { picture: path.to_owned(), ..Piece::default() });
        } else if let Some(atlas) = section.property("atlas").and_then(|it| textures.get(as_json(it).trim_matches('"')))
        {
            let region = section.property("region").map(numbers).transpose()?;
            let margin = section.property("margin").map(numbers).transpose()?;
            let piece = Piece {
                name: id.to_owned(),
                region: region.map(|[x, y, width, height]| Area::sized(x, y, width, height)),
                trimmed: region
                    .zip(margin)
                    .map(|([.., w, h], [x, y, wider, higher])| ((x, y), (w + wider, h + higher))),
                ..atlas.clone()
            };
            textures.insert(format!("SubResource {id}"), piece);
        }
    }
    Ok(textures)
}

fn sprite_frames(sections: &[Section<'_>], textures: &Textures) -> Parsed {
    // A scene may also have the frames of effects, and the fighter's are the most.
    let mut most: Vec<Value> = Vec::new();
    for list in sections.iter().filter_map(|section| section.starting_at("animations")) {
        let json = as_json(list);
        let list = serde_json::Deserializer::from_str(&json).into_iter::<Vec<Value>>().next().transpose();
        most = std::cmp::max_by_key(list.map_err(|cause| cause.to_string())?.unwrap_or_default(), most, Vec::len);
    }
    let mut description = Description::default();
    for animation in &most {
        let speed = animation["speed"].as_f64().filter(|speed| *speed > 0.0);
        let piece = |frame: &Value| {
            let texture = textures.get(frame.as_str().or(frame["texture"].as_str())?)?;
            let millis = speed.map(|speed| 1000.0 * frame["duration"].as_f64().unwrap_or(1.0) / speed);
            Some(Piece { ticks: millis.map(|millis| Ticks::from_millis(millis as u32)), ..texture.clone() })
        };
        let pieces = animation["frames"].as_array().into_iter().flatten().filter_map(piece);
        description.add(animation["name"].as_str().unwrap_or_default().to_owned(), pieces);
    }
    Ok(description)
}

/// Adds a file to `scene`, after those that it is built on. Gives the SpriteFrames that has most animations.
fn read(text: &str, load: Load<'_>, depth: u8, scene: &mut Scene) -> Parsed {
    let text = text.split(['\n', '\r']).map(str::trim).flat_map(|line| ["\n", line]).collect::<String>();
    let sections = sections(&text);
    let root = sections.iter().find(|section| section.heading.starts_with("node "));
    let base = root.and_then(|root| Some(as_json(root.heading.split_once(" instance=")?.1)));
    let is_part = |section: &&Section<'_>| {
        let is_base = |(base, id): (&String, &str)| base.starts_with(&format!("\"ExtResource {id}\""));
        matches!(section.attribute("type"), Some("SpriteFrames" | "AnimationLibrary" | "Animation"))
            || base.as_ref().zip(section.attribute("id")).is_some_and(is_base)
    };
    let parts = sections.iter().filter(is_part).filter_map(|section| section.attribute("path"));
    let mut found = Vec::new();
    for text in
        parts.filter(|path| depth < DEEPEST && scene.is_new(path)).collect::<Vec<_>>().into_iter().filter_map(load)
    {
        found.push(read(&text, load, depth + 1, scene)?);
    }
    let textures = textures(&sections)?;
    scene.add(&sections, &textures);
    found.push(sprite_frames(&sections, &textures)?);
    Ok(found.into_iter().max_by_key(|description| description.animations.len()).unwrap_or_default())
}

pub fn parse(text: &str, load: Load<'_>) -> Parsed {
    let mut scene = Scene::default();
    let listed = read(text, load, 0, &mut scene)?;
    Ok(std::cmp::max_by_key(scene.played(), listed, |description| description.animations.len()))
}
