//! JSON atlases as Aseprite and TexturePacker write them, and with the comments and loose commas of hand edits.

use serde::{Deserialize, Deserializer};
use serde_json::Value;
use vscc_core::Ticks;

use super::{Description, Parsed, Piece, pixels};
use crate::Area;
use crate::names::Name;
use crate::read::aseprite::Tag;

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
    #[serde(alias = "anchor")]
    pivot: Option<Offset>,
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

impl AtlasFrame {
    fn piece(self, picture: &str) -> Piece {
        let [x, y, w, h] = [self.frame.x, self.frame.y, self.frame.w, self.frame.h].map(i32::from);
        let place = (pixels(self.sprite_source_size.x.into()), pixels(self.sprite_source_size.y.into()));
        Piece {
            name: self.filename,
            picture: picture.to_owned(),
            region: Some(if self.rotated { Area::sized(x, y, h, w) } else { Area::sized(x, y, w, h) }),
            turns: self.rotated.into(),
            trimmed: Some((place, self.source_size.map_or((w, h), |size| (size.w.into(), size.h.into())))),
            pivot: self.pivot.map(|pivot| (pivot.x, pivot.y)),
            ticks: self.duration.map(|millis| Ticks::from_millis(millis as u32)),
            ..Piece::default()
        }
    }
}

pub fn parse(text: &str) -> Parsed {
    let atlas: Value = jsonc_parser::parse_to_serde_value(text, &Default::default()).map_err(|it| it.to_string())?;
    let mut description = Description::default();
    for page in atlas["textures"].as_array().map_or(std::slice::from_ref(&atlas), Vec::as_slice) {
        let picture = page["image"].as_str().or(page["meta"]["image"].as_str()).unwrap_or_default();
        let entries = entries(&page["frames"]).map_err(|cause| cause.to_string())?;
        description.pieces.extend(entries.into_iter().map(|entry| entry.piece(picture)));
    }
    let tags = Option::<Vec<FrameTag>>::deserialize(&atlas["meta"]["frameTags"]).map_err(|cause| cause.to_string())?;
    for FrameTag { name, from, to, direction } in tags.into_iter().flatten() {
        let direction = direction.to_lowercase();
        let (reverse, ping_pong) = (direction.contains("reverse"), direction.contains("ping"));
        let tag = Tag { name, first: from.into(), last: to.into(), reverse, ping_pong };
        description.animations.extend(tag.played(description.pieces.len()).map(|played| (tag.name, played)));
    }
    Ok(description)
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
        list @ Value::Array(_) => Vec::deserialize(list),
        _ => Ok(Vec::new()),
    }
}
